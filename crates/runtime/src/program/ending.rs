//! Lets one thread end the program while others are running.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// The thread that is ending the program, or zero.
static ENDER: AtomicUsize = AtomicUsize::new(0);

/// Long enough for any exit. It is not for ever, since an exit handler may be waiting for the thread.
const DELAY: Duration = Duration::from_secs(10);

/// A number that no other running thread has, and never zero.
#[inline]
pub fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

/// Writes buffered output. If another thread is ending the program already, its message and status are the only ones.
pub fn begin() {
    let _ = ENDER.compare_exchange(0, this_thread(), Ordering::Relaxed, Ordering::Relaxed);
    // The units that this thread has locked are beyond the other's reach.
    crate::io::flush_all();
    give_way();
}

/// Keeps a thread from starting output that would be cut off in the middle of a record.
#[inline]
pub fn give_way() {
    let ender = ENDER.load(Ordering::Relaxed);
    if ender != 0 && ender != this_thread() {
        wait();
    }
}

#[cold]
fn wait() {
    std::thread::sleep(DELAY);
    ENDER.store(0, Ordering::Relaxed);
}
