//! Start-up, termination, storage and procedure values.

mod aligned;
mod allocators;
pub mod backtrace;
pub mod deferral;
pub mod ending;
pub mod large_blocks;
pub mod length_parameters;
mod openmp;
pub mod signal;
mod small_blocks;
pub mod start;
pub mod stop;
pub mod storage;
pub mod trampoline;
pub mod variable_lock;
pub mod volatile;
