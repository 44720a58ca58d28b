//! The intrinsic procedures that are not generated in line.

pub mod character;
pub mod clock;
pub mod command;
pub mod floating;
pub mod gnu;
pub mod matmul;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
pub mod power;
pub mod random;
