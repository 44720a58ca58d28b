//! The only way from the runtime to the operating system and the C library.
//!
//! Nothing outside this module names `libc`, or those parts of `std` that reach the system; `cargo xtask tidy` checks
//! that. A port supplies the modules that are chosen below. They know nothing of units, formats or arguments.

mod common;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod port;

#[cfg(all(windows, target_env = "gnu"))]
pub use port::mathematics;
pub use port::{clock, file, heap, loader, pages, process, scan, sharing, signal, streams, thread};
