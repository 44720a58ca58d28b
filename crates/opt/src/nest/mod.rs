//! The analysis of loop nests: which memory they touch, and in what order they must touch it.
//!
//! The test is the same for every pass. Old programs break two rules on which it rests: they pass one array as two
//! arguments, and run a subscript past its extent. So a [`Guard`] tests both when the nest runs.

mod carried;
mod dependence;
mod extents;
mod guard;
mod linear;
mod reference;
mod region;
mod scalars;

pub(crate) use self::dependence::{Conflict, Dependence, Distance, may_run_backwards};
pub(crate) use self::guard::Guard;
pub(crate) use self::reference::{Reference, Step};
pub(crate) use self::region::{LoopId, Region};
