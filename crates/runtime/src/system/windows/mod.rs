//! The system as Windows has it, with the C library of MinGW or of Microsoft.
//!
//! Names, arguments and the console are in UTF-8, and error numbers are C's, so a program sees what it does on Unix.

pub mod clock;
mod errors;
mod fault;
pub mod file;
mod handle;
pub mod heap;
pub mod loader;
#[cfg(target_env = "gnu")]
pub mod mathematics;
pub mod pages;
pub mod process;
pub mod scan;
#[path = "../no_sharing.rs"]
pub mod sharing;
pub mod signal;
mod status;
pub mod streams;
pub mod thread;

/// The outcome of a function of Windows that gives false and sets the last error.
fn outcome(has_succeeded: i32) -> std::io::Result<()> {
    if has_succeeded != 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) }
}
