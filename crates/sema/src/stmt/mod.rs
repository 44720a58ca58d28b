//! Executable statements and constructs.

#[derive(Default)]
pub(crate) struct State {}
