//! Keeps the table through which compiled code finds the data of other images.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use abi::images::{Member, Reach};

const WORD: usize = size_of::<usize>();

/// [`abi::images::REACH`]. It changes only in statements during which no other thread uses coarrays.
#[unsafe(export_name = "rflang2_prif_reach")]
pub static TABLE: [AtomicUsize; size_of::<Reach>() / WORD] = [const { AtomicUsize::new(0) }; _];

macro_rules! set {
    ($($field:ident: $value:expr),*) => {$(TABLE[std::mem::offset_of!(Reach, $field) / WORD].store($value, Relaxed);)*};
}

pub fn set_memory(near: Range<usize>, own: Range<usize>) {
    set!(near_start: near.start, near_size: near.len(), own_start: own.start, own_size: own.len());
}

pub fn set_team(members: &'static [Member]) {
    set!(members: members.as_ptr().expose_provenance());
    // A thread may be looking while another makes the first use of images.
    std::sync::atomic::fence(std::sync::atomic::Ordering::SeqCst);
    set!(count: members.len());
}
