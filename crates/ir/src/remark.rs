//! What lowering and the passes tell a user who asks what was optimised.

use crate::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// For `-Rpass`.
    Done,
    /// For `-Rpass-missed`.
    Missed,
}

#[derive(Clone, Debug)]
pub struct Remark {
    /// What the option's pattern is matched with.
    pub pass: &'static str,
    pub outcome: Outcome,
    pub location: Location,
    pub text: String,
}
