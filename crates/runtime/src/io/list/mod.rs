//! List-directed formatting (F2018 13.10), whose values namelist formatting shares.

mod input;
mod output;

pub use input::ListInput;
pub use output::{ListOutput, Value};
