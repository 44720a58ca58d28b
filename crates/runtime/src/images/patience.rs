//! How an image waits: it spins for a moment, then lets others have its processor, and at last sleeps.

use std::time::Duration;

use crate::system::clock::Instant;
use crate::system::thread::{sleep, yield_now};

const SPINS: u32 = 100;

/// A sleep takes about this share of the time waited so far, so that it adds little to any wait.
const SHARE_OF_A_SLEEP: u32 = 32;
const SHORTEST_SLEEP: Duration = Duration::from_micros(100);
const LONGEST_SLEEP: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Patience {
    rounds: u32,
    yielding_since: Option<Instant>,
}

impl Patience {
    /// Between two looks at what is awaited.
    pub fn wait(&mut self) {
        if self.rounds < SPINS {
            self.rounds += 1;
            return std::hint::spin_loop();
        }
        match self.yielding_since.get_or_insert_with(Instant::now).elapsed() / SHARE_OF_A_SLEEP {
            pause if pause < SHORTEST_SLEEP => yield_now(),
            pause => sleep(pause.min(LONGEST_SLEEP)),
        }
    }

    /// Whether the wait is long enough already for a slow test not to matter.
    pub fn is_tried(&self) -> bool {
        self.rounds == SPINS
    }
}

/// For what a program may call in a loop of its own until another image has done something.
pub fn pause_now_and_then() {
    thread_local!(static CALLS: std::cell::Cell<u8> = const { std::cell::Cell::new(0) });
    if CALLS.replace(CALLS.get().wrapping_add(1)) == u8::MAX {
        yield_now();
    }
}
