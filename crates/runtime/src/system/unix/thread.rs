//! Threads.

pub use std::thread::{sleep, yield_now};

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

/// A thread that gets none of the signals that are sent to the process.
pub fn start_in_background(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    // SAFETY: the sets are plain data. The new thread inherits the mask.
    unsafe {
        let [mut sent, mut before]: [libc::sigset_t; 2] = std::mem::zeroed();
        libc::sigfillset(&mut sent);
        [libc::SIGSEGV, libc::SIGBUS].into_iter().for_each(|fault| _ = libc::sigdelset(&mut sent, fault));
        libc::pthread_sigmask(libc::SIG_BLOCK, &sent, &mut before);
        let outcome = std::thread::Builder::new().spawn(work);
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, std::ptr::null_mut());
        outcome.map(drop)
    }
}
