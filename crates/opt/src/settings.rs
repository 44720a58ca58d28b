//! What the options ask of the passes.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// `-O0`
    #[default]
    Plain,
    Optimized,
    /// From `-O2`, unless size comes first. The passes on loops run.
    Thorough,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub level: Level,
    pub vectorizes: bool,
    pub unrolls: bool,
    pub interchanges: bool,
    pub blocks: bool,
    pub jams: bool,
    pub fuses: bool,
    pub distributes: bool,
    pub asks_for_huge_pages: bool,
    /// `-fwrapv`
    pub integers_wrap: bool,
    pub makes_remarks: bool,
}
