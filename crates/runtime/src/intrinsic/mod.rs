//! The intrinsic procedures that are not generated in line.

pub mod character;
pub mod clock;
pub mod command;
pub mod floating;
pub mod gnu;
pub mod matmul;
#[cfg(all(windows, target_env = "gnu"))]
pub mod mingw;
pub mod random;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
pub mod vector;
