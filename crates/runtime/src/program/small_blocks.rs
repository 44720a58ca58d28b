//! Each thread keeps the small blocks that it frees, since strings and components come and go with every statement.
//!
//! The blocks remain those of `malloc`, so C may free them. Every block in the list for `n` grains has at least
//! `n * GRAIN - OVERHEAD` usable bytes. Blocks are kept only if the allocator says that it rounds sizes up in that way,
//! so that the size that was asked for tells the list. A checker such as Valgrind does not, and sees every release.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

use crate::system::heap;

/// Allocators make their small blocks in steps of this size.
const GRAIN: usize = 16;
/// What glibc keeps of each block for itself. With the same steps, a block comes back to the list that it was taken for.
const OVERHEAD: usize = size_of::<usize>();
const LEAST_GRAINS: usize = 2;
const SIZES: usize = 192;
/// For each size.
const MOST_GRAINS: usize = 512;

/// For each size in grains, a list that is linked through the blocks' first words.
struct Lists {
    first: [Cell<*mut c_void>; SIZES],
    room: [Cell<u8>; SIZES],
    state: Cell<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Undecided,
    Keeping,
    Passing,
}

/// Empties the lists when its thread ends. They have no destructor of their own, which each use would have to check.
struct Release;

thread_local! {
    static LISTS: Lists = const {
        Lists {
            first: [const { Cell::new(ptr::null_mut()) }; SIZES],
            room: [const { Cell::new(0) }; SIZES],
            state: Cell::new(State::Undecided),
        }
    };
    static RELEASE: Release = const { Release };
}

impl Drop for Release {
    fn drop(&mut self) {
        LISTS.with(|lists| {
            lists.state.set(State::Passing);
            for grains in 0..SIZES {
                while let Some(block) = lists.pop(grains) {
                    // SAFETY: the list owned it.
                    unsafe { heap::free(block) };
                }
            }
        });
    }
}

impl Lists {
    #[inline]
    fn pop(&self, grains: usize) -> Option<*mut c_void> {
        let block = Some(self.first.get(grains)?.get()).filter(|block| !block.is_null())?;
        // SAFETY: a block in a list starts with the address of the next.
        self.first[grains].set(unsafe { *block.cast() });
        self.room[grains].update(|room| room + 1);
        Some(block)
    }
}

fn grains_for(bytes: usize) -> usize {
    (bytes.saturating_add(OVERHEAD + GRAIN - 1) / GRAIN).max(LEAST_GRAINS)
}

/// Whether the least size for a list gives a block that is large enough for that list. An allocator's steps do not
/// get finer between these.
fn allocator_rounds_alike() -> bool {
    [LEAST_GRAINS, LEAST_GRAINS + 1, SIZES - 1].into_iter().all(|grains| {
        let wanted = grains * GRAIN - OVERHEAD;
        let least = if grains == LEAST_GRAINS { 1 } else { wanted - GRAIN + 1 };
        // SAFETY: the block is asked about while it is in use.
        unsafe {
            let block = std::hint::black_box(heap::malloc(least));
            let fits = !block.is_null() && heap::usable_size(block) >= wanted;
            heap::free(block);
            fits
        }
    })
}

#[inline]
pub fn take(bytes: i64) -> Option<*mut c_void> {
    LISTS.with(|lists| lists.pop(grains_for(bytes as usize)))
}

/// # Safety
/// `block` came from `malloc`, and is not used again.
#[inline]
pub unsafe fn give(block: *mut c_void) {
    // SAFETY: the caller's promise.
    unsafe { keep(block, || (heap::usable_size(block) + OVERHEAD) / GRAIN) }
}

/// # Safety
/// As for [`give`], and `malloc` was asked for at least `bytes`.
#[inline]
pub unsafe fn give_sized(block: *mut c_void, bytes: usize) {
    // SAFETY: the caller's promise.
    unsafe { keep(block, || grains_for(bytes)) }
}

/// # Safety
/// As for [`give`], and the block is large enough for the list that `grains` gives.
#[inline]
unsafe fn keep(block: *mut c_void, grains: impl FnOnce() -> usize) {
    LISTS.with(|lists| {
        // SAFETY: the caller's promise. No list has room for a block that is too small for the link.
        unsafe {
            if lists.state.get() != State::Keeping {
                return pass(block);
            }
            let grains = grains();
            match lists.room.get(grains) {
                Some(room) if room.get() > 0 => {
                    if lists.first[grains].get() == block {
                        freed_twice();
                    }
                    room.update(|room| room - 1);
                    *block.cast() = lists.first[grains].replace(block);
                }
                _ => heap::free(block),
            }
        }
    });
}

/// The bytes that a block is known to have room for.
///
/// # Safety
/// `block` is null or came from `malloc`, and is in use.
pub unsafe fn capacity(block: *mut c_void) -> Option<usize> {
    let is_known = !block.is_null() && LISTS.with(|lists| lists.state.get() == State::Keeping);
    // SAFETY: the caller's promise.
    is_known.then(|| unsafe { heap::usable_size(block) })
}

#[cold]
fn freed_twice() -> ! {
    super::stop::fail(None, "the same storage was deallocated twice")
}

#[cold]
unsafe fn pass(block: *mut c_void) {
    static ROUNDS_ALIKE: LazyLock<bool> = LazyLock::new(allocator_rounds_alike);
    // SAFETY: as for `give`.
    unsafe { heap::free(block) };
    LISTS.with(|lists| {
        if lists.state.get() == State::Undecided {
            let keeps = *ROUNDS_ALIKE && RELEASE.try_with(|_| ()).is_ok();
            for grains in LEAST_GRAINS..SIZES {
                lists.room[grains].set((MOST_GRAINS / (grains + 1)).min(64) as u8);
            }
            lists.state.set(if keeps { State::Keeping } else { State::Passing });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_block_is_large_enough_for_whoever_takes_it() {
        // SAFETY: each block is given once, and not used until it is taken.
        unsafe {
            (0..1200).for_each(|bytes| give_sized(heap::malloc(bytes), bytes));
            (0..1200).for_each(|bytes| give(heap::malloc(bytes)));
        }
        let taken: Vec<_> = (-2..1200).filter_map(|bytes| Some((bytes, take(bytes)?))).collect();
        assert!(!taken.is_empty());
        for (bytes, block) in taken {
            // SAFETY: it is a block of `malloc`'s, in use.
            assert!(bytes >= 0 && unsafe { heap::usable_size(block) } as i64 >= bytes);
            // SAFETY: as above.
            unsafe { heap::free(block) };
        }
    }
}
