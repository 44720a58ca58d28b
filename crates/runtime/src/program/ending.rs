//! Lets one thread end the program while others are running.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::io::buffers;
use crate::system::signal::{self, Signal};
use crate::system::thread::{sleep, this_thread};

/// The thread that is ending the program, or zero.
static ENDER: AtomicUsize = AtomicUsize::new(0);

/// Long enough for any exit. It is not for ever, since an exit handler may be waiting for the thread.
const DELAY: Duration = Duration::from_secs(10);

/// Writes buffered output. If another thread is ending the program already, its message and status are the only ones.
pub extern "C" fn begin() {
    let _ = ENDER.compare_exchange(0, this_thread(), Ordering::Relaxed, Ordering::Relaxed);
    if must_give_way() {
        // The units that this thread has locked are beyond the other's reach.
        buffers::save_own();
        give_way();
    }
    buffers::save_all(interrupt);
}

/// Whether output that this thread started now would be cut off in the middle of a record.
#[inline]
pub fn must_give_way() -> bool {
    let ender = ENDER.load(Ordering::Relaxed);
    ender != 0 && ender != this_thread()
}

#[cold]
pub fn give_way() {
    sleep(DELAY);
    ENDER.store(0, Ordering::Relaxed);
}

/// Has a thread that is still within a statement save its units and give way.
fn interrupt(thread: usize) {
    extern "C" fn handle(_: Signal) {
        if must_give_way() {
            buffers::save_own();
            give_way();
        }
    }
    // SAFETY: the thread is running, since it holds a unit.
    unsafe { signal::interrupt(thread, handle) };
}
