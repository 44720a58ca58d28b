//! Threads.

pub use std::thread::{sleep, yield_now};

use windows_sys::Win32::System::Threading::GetCurrentThreadId;

pub use super::fault::prepare_for_stack_overflow;

/// Tells the running threads apart, and is never zero.
#[inline]
pub fn this_thread() -> usize {
    // SAFETY: it has no conditions.
    unsafe { GetCurrentThreadId() as usize }
}

/// Thread-local storage is on the heap here, and takes no room from a stack.
pub fn make_room_for_threadprivate() {}

pub fn start_in_background(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    std::thread::Builder::new().spawn(work).map(drop)
}
