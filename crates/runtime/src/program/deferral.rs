//! Puts off a signal that asks the program to end, until the input/output statement that it interrupted is complete.

use std::cell::Cell;
use std::sync::atomic::{AtomicI32, Ordering, compiler_fence};

use crate::system::signal::Signal;

thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });

/// The signal that has been put off, or zero.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// While a thread has one, the signals that it gets are put off.
pub struct Deferral(());

impl Deferral {
    #[inline]
    pub fn begin() -> Deferral {
        DEPTH.set(DEPTH.get() + 1);
        compiler_fence(Ordering::SeqCst);
        Deferral(())
    }
}

impl Drop for Deferral {
    #[inline]
    fn drop(&mut self) {
        compiler_fence(Ordering::SeqCst);
        let depth = DEPTH.get() - 1;
        DEPTH.set(depth);
        compiler_fence(Ordering::SeqCst);
        if depth == 0 {
            obey_pending_signal();
        }
    }
}

pub fn is_active() -> bool {
    DEPTH.get() > 0
}

/// False if a signal has been put off already.
pub fn put_off(signal: Signal) -> bool {
    PENDING.compare_exchange(0, signal, Ordering::Relaxed, Ordering::Relaxed).is_ok()
}

/// Ends the program if a signal has been put off.
#[inline]
pub fn obey_pending_signal() {
    if PENDING.load(Ordering::Relaxed) != 0
        && let signal @ 1.. = PENDING.swap(0, Ordering::Relaxed)
    {
        super::signal::end_by(signal);
    }
}
