//! A set of addresses, as one bit for each. It takes memory only near those that have been in it, and no lock.

use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};

use crate::system::pages;

const WORD: usize = u64::BITS as usize;
/// So many bits share a note of whether any is set.
const GROUP: usize = 1 << 12;
const LEAF: usize = 1 << 20;
/// Two levels of this width above the leaves cover addresses of 48 bits.
const FAN: usize = 1 << 14;

struct Leaf {
    is_used: [AtomicBool; LEAF / GROUP],
    words: [AtomicU64; LEAF / WORD],
}

pub struct Shadow([AtomicPtr<[AtomicPtr<Leaf>; FAN]>; FAN]);

#[inline]
fn existing<T>(link: &AtomicPtr<T>) -> Option<&T> {
    // SAFETY: a table is never unmapped once it is linked.
    unsafe { link.load(Acquire).as_ref() }
}

/// All zeros must be a `T`.
#[cold]
fn create<T>(link: &AtomicPtr<T>) -> &T {
    let fail = |error| crate::program::stop::fail(None, format_args!("not enough memory for the checks: {error}"));
    let new = pages::map(size_of::<T>()).unwrap_or_else(fail);
    if link.compare_exchange(ptr::null_mut(), new.cast(), AcqRel, Acquire).is_err() {
        // SAFETY: another thread was first, so nothing knows of it.
        unsafe { pages::unmap(new.addr()..new.addr() + size_of::<T>()) };
    }
    existing(link).expect("it has just been linked")
}

/// The parts of a range between the multiples of `size`.
#[inline]
fn pieces(mut range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let piece = range.start..range.end.min((range.start | (size - 1)) + 1);
        range.start = piece.end;
        (!piece.is_empty()).then_some(piece)
    })
}

impl Leaf {
    /// The words of a range within the leaf, each with the bits that belong to it.
    #[inline]
    fn words(&self, range: Range<usize>) -> impl Iterator<Item = (&AtomicU64, u64)> {
        pieces(range, WORD)
            .map(|bits| (&self.words[bits.start % LEAF / WORD], u64::MAX >> (WORD - bits.len()) << (bits.start % WORD)))
    }
}

// A word is read before it is changed, since it mostly needs no change. Other threads may be changing its other bits.
impl Shadow {
    pub const fn new() -> Shadow {
        Shadow([const { AtomicPtr::new(ptr::null_mut()) }; FAN])
    }

    #[inline]
    fn leaf(&self, index: usize) -> Option<&Leaf> {
        existing(&existing(self.0.get(index / LEAF / FAN)?)?[index / LEAF % FAN])
    }

    #[cold]
    fn new_leaf(&self, index: usize) -> Option<&Leaf> {
        let top = self.0.get(index / LEAF / FAN)?;
        Some(create(&existing(top).unwrap_or_else(|| create(top))[index / LEAF % FAN]))
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.leaf(index).is_some_and(|leaf| leaf.words[index % LEAF / WORD].load(Relaxed) >> (index % WORD) & 1 != 0)
    }

    #[inline]
    pub fn insert(&self, range: Range<usize>) {
        for group in pieces(range, GROUP) {
            let Some(leaf) = self.leaf(group.start).or_else(|| self.new_leaf(group.start)) else { return };
            let is_used = &leaf.is_used[group.start % LEAF / GROUP];
            if !is_used.load(Relaxed) {
                is_used.store(true, Relaxed);
            }
            for (word, bits) in leaf.words(group) {
                match bits {
                    u64::MAX => word.store(bits, Relaxed),
                    _ if word.load(Relaxed) & bits != bits => _ = word.fetch_or(bits, Relaxed),
                    _ => {}
                }
            }
        }
    }

    #[inline]
    pub fn remove(&self, range: Range<usize>) {
        for group in pieces(range, GROUP) {
            let Some(leaf) = self.leaf(group.start) else { continue };
            let is_used = &leaf.is_used[group.start % LEAF / GROUP];
            if !is_used.load(Relaxed) {
                continue;
            } else if group.len() == GROUP {
                is_used.store(false, Relaxed);
            }
            for (word, bits) in leaf.words(group) {
                match bits {
                    u64::MAX => word.store(0, Relaxed),
                    _ if word.load(Relaxed) & bits != 0 => _ = word.fetch_and(!bits, Relaxed),
                    _ => {}
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_may_cross_words_groups_and_leaves() {
        static SHADOW: Shadow = Shadow::new();
        let (all, hole) = (LEAF - 3 * GROUP - 5..LEAF + 70, LEAF - 2 * GROUP - 1..LEAF + 3);
        SHADOW.insert(all.clone());
        SHADOW.remove(hole.clone());
        for index in all.start - 100..all.end + 100 {
            assert_eq!(SHADOW.contains(index), all.contains(&index) && !hole.contains(&index), "{index}");
        }
        assert!(!SHADOW.contains(usize::MAX));
    }
}
