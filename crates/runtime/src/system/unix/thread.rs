//! Threads, which the runtime never starts itself.

pub use std::thread::sleep;

pub use super::fault::prepare_for_stack_overflow;

/// Tells the running threads apart, and is never zero.
#[inline]
pub fn this_thread() -> usize {
    // SAFETY: it has no conditions.
    unsafe { libc::pthread_self() as usize }
}

/// Must come before the first parallel region. It does nothing in a program without libomp.
pub fn make_room_for_threadprivate() {
    #[cfg(target_os = "linux")]
    super::thread_stack::add_thread_local_storage();
}
