//! List-directed formatting (F2018 13.10), whose values namelist formatting shares.

mod input;
mod output;

pub use input::{ListInput, assign_plain};
pub use output::{ListOutput, Value};
