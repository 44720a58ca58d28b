//! The passes that bring loops into the form that the dependence test reads. They reorder nothing.

pub(crate) mod conditionals;
mod contents;
pub(crate) mod forward;
mod induction;
pub(crate) mod records;
pub(crate) mod unroll;
