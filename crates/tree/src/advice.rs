//! What compiler directives ask for the statement after them. It never changes what a conforming program does.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// No dependence hinders vectorising, unless it can be proved.
    pub ivdep: bool,
    pub vectorize: Option<bool>,
    pub unroll: Option<Unrolling>,
    /// The loop is not to be reordered with others.
    pub keeps_nest: bool,
    /// For the procedures that it references.
    pub inline: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrolling {
    Freely,
    /// By one is not at all.
    By(u32),
}
