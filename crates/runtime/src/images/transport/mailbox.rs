//! A queue of short messages from one process to another, in memory that both have. All zeros is an empty one.

use std::cell::UnsafeCell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

pub const LARGEST_MESSAGE: usize = 56;
const SLOTS: u64 = 6;

/// A message and its number share a cache line, so that it crosses between processors in one step.
#[repr(C, align(64))]
struct Slot {
    /// Counted from 1.
    number: AtomicU64,
    message: UnsafeCell<[u8; LARGEST_MESSAGE]>,
}

#[repr(C, align(64))]
struct SenderSide {
    sent: AtomicU64,
    /// What it last saw of `taken`.
    known_taken: AtomicU64,
}

#[repr(C)]
pub struct Mailbox {
    slots: [Slot; SLOTS as usize],
    sender: SenderSide,
    taken: AtomicU64,
}

impl Mailbox {
    /// False if there is no room.
    pub fn post(&self, message: &[u8]) -> bool {
        let SenderSide { sent, known_taken } = &self.sender;
        let count = sent.load(Relaxed);
        if count - known_taken.load(Relaxed) == SLOTS {
            known_taken.store(self.taken.load(Acquire), Relaxed);
        }
        if count - known_taken.load(Relaxed) == SLOTS {
            return false;
        }
        let slot = &self.slots[(count % SLOTS) as usize];
        // SAFETY: the receiver has done with this slot, and does not look again until it has its number.
        unsafe { (&mut *slot.message.get())[..message.len()].copy_from_slice(message) };
        slot.number.store(count + 1, Release);
        sent.store(count + 1, Relaxed);
        true
    }

    /// For the sender.
    pub fn is_empty(&self) -> bool {
        self.taken.load(Acquire) == self.sender.sent.load(Relaxed)
    }

    /// False if there is no message.
    pub fn take(&self, read: impl FnOnce(&[u8; LARGEST_MESSAGE])) -> bool {
        let count = self.taken.load(Relaxed);
        let slot = &self.slots[(count % SLOTS) as usize];
        let has_come = slot.number.load(Acquire) == count + 1;
        if has_come {
            // SAFETY: the sender leaves the slot alone until it is counted as taken.
            read(unsafe { &*slot.message.get() });
            self.taken.store(count + 1, Release);
        }
        has_come
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_queue_refuses_and_keeps_its_order() {
        // SAFETY: all zeros is an empty one.
        let mailbox: Mailbox = unsafe { std::mem::zeroed() };
        for round in 0..3 {
            assert_eq!((0..10).take_while(|&index| mailbox.post(&[round, index])).count() as u64, SLOTS);
            let is_next = |&index: &u8| mailbox.take(|message| assert_eq!(message[..2], [round, index]));
            assert_eq!((0..10).take_while(is_next).count() as u64, SLOTS);
            assert!(mailbox.is_empty());
        }
    }
}
