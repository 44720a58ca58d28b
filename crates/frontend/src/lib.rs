//! The frontend driver. A [`CompilerInvocation`] is what an `-fc1` command line asks for; [`execute`] gives each of
//! its inputs a `CompilerInstance` and runs the requested action on it.

mod action;
mod crash;
mod dependencies;
mod fir;
mod inlining;
mod instance;
mod invocation;
mod macros;
pub mod offload;
pub mod output;
mod report;
mod schedule;
mod settings;
mod timer;

pub use abi::openmp::HEADER as OMP_LIB_HEADER;
pub use fir::has_fir_input;
pub use invocation::CompilerInvocation;
pub use report::{Level, headline};
pub use schedule::{execute, join_jobserver};

/// How a piece of work ended. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Failure = 1,
    /// A bug in the compiler. The value is `EX_SOFTWARE`.
    InternalError = 70,
}

/// A failure that the user has been told about.
#[derive(Clone, Copy, Debug)]
pub struct Reported;
