//! How the options of the main program change input and output.

use std::sync::atomic::{AtomicI32, Ordering};

use abi::io::habit;

static HABITS: AtomicI32 = AtomicI32::new(0);
static LONGEST_SUBRECORD: AtomicI32 = AtomicI32::new(0);

pub extern "C" fn set(habits: i32, longest_subrecord: i32) {
    HABITS.store(habits, Ordering::Relaxed);
    LONGEST_SUBRECORD.store(longest_subrecord, Ordering::Relaxed);
}

/// `wanted` is one of [`habit`].
#[inline]
pub fn has(wanted: i32) -> bool {
    HABITS.load(Ordering::Relaxed) & wanted != 0
}

/// The size of what stands on either side of an unformatted record.
#[inline]
pub fn marker_bytes() -> u64 {
    if has(habit::LONG_MARKERS) { 8 } else { 4 }
}

pub fn longest_subrecord() -> u64 {
    match LONGEST_SUBRECORD.load(Ordering::Relaxed) {
        bytes @ 1.. => bytes as u64,
        _ if has(habit::LONG_MARKERS) => 1 << 62,
        _ => i32::MAX as u64 - 8,
    }
}
