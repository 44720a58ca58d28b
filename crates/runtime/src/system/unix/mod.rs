//! The system as POSIX has it, with what Linux and glibc add.

pub mod clock;
mod fault;
pub mod file;
pub mod heap;
pub mod loader;
pub mod pages;
pub mod process;
pub mod scan;
#[cfg_attr(not(target_os = "linux"), path = "../no_sharing.rs")]
pub mod sharing;
pub mod signal;
pub mod streams;
pub mod thread;
#[cfg(target_os = "linux")]
mod thread_stack;

/// The outcome of a C function that gives zero or sets `errno`.
fn outcome(result: std::ffi::c_int) -> std::io::Result<()> {
    if result == 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) }
}
