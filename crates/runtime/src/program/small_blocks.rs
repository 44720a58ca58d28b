//! Each thread keeps the small blocks that it frees, since strings and components come and go with every statement.
//!
//! The blocks remain those of `malloc`, so C may free them. Only glibc's allocator is served: a block's size is read
//! from its header, and a checker such as Valgrind must see every release.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

/// glibc rounds a block and its header up to this.
const GRAIN: usize = 16;
const HEADER: usize = size_of::<usize>();
/// No block with pages of its own is this small.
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
                    unsafe { libc::free(block) };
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
    (bytes.saturating_add(HEADER + GRAIN - 1) / GRAIN).max(2)
}

/// # Safety
/// `block` is in use, and came from glibc's `malloc`.
unsafe fn grains_of(block: *mut c_void) -> usize {
    // SAFETY: the word before it holds its size, above a few flags.
    unsafe { *ptr::with_exposed_provenance::<usize>(block.addr() - HEADER) / GRAIN }
}

fn is_glibc_allocator() -> bool {
    #[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
    // SAFETY: a header is read only from a block whose size is one that no other allocator gives.
    return [1, 25, 100].into_iter().all(|bytes| unsafe {
        let block = std::hint::black_box(libc::malloc(bytes));
        let size = libc::malloc_usable_size(block) + HEADER;
        let fits = size.is_multiple_of(GRAIN) && size >= grains_for(bytes) * GRAIN && grains_of(block) * GRAIN == size;
        libc::free(block);
        fits
    });
    #[cfg(not(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64")))]
    false
}

#[inline]
pub fn take(bytes: i64) -> Option<*mut c_void> {
    LISTS.with(|lists| lists.pop(grains_for(bytes as usize)))
}

/// # Safety
/// `block` came from `malloc`, and is not used again.
#[inline]
pub unsafe fn give(block: *mut c_void) {
    LISTS.with(|lists| {
        // SAFETY: the caller's promise, and a thread keeps blocks only if they are glibc's.
        unsafe {
            if lists.state.get() != State::Keeping {
                return pass(block);
            }
            let grains = grains_of(block);
            match lists.room.get(grains) {
                Some(room) if room.get() > 0 => {
                    if lists.first[grains].get() == block {
                        freed_twice();
                    }
                    room.update(|room| room - 1);
                    *block.cast() = lists.first[grains].replace(block);
                }
                _ => libc::free(block),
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
    // SAFETY: it is glibc's. A block with pages of its own has a header of a whole grain.
    is_known.then(|| unsafe { grains_of(block) }).map(|it| it * GRAIN - if it < SIZES { HEADER } else { GRAIN })
}

#[cold]
fn freed_twice() -> ! {
    super::stop::fail(None, "the same storage was deallocated twice")
}

#[cold]
unsafe fn pass(block: *mut c_void) {
    static IS_GLIBC: LazyLock<bool> = LazyLock::new(is_glibc_allocator);
    // SAFETY: as for `give`.
    unsafe { libc::free(block) };
    LISTS.with(|lists| {
        if lists.state.get() == State::Undecided {
            let keeps = *IS_GLIBC && RELEASE.try_with(|_| ()).is_ok();
            lists.room.iter().zip(1..).for_each(|(room, size)| room.set((MOST_GRAINS / size).min(64) as u8));
            lists.state.set(if keeps { State::Keeping } else { State::Passing });
        }
    });
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;

    #[test]
    fn a_kept_block_is_large_enough_for_whoever_takes_it() {
        // SAFETY: each block is given once, and not used until it is taken.
        unsafe { (0..1200).for_each(|bytes| give(libc::malloc(bytes))) };
        let taken: Vec<_> = (-2..1200).filter_map(|bytes| Some((bytes, take(bytes)?))).collect();
        assert!(!taken.is_empty());
        for (bytes, block) in taken {
            // SAFETY: it is a block of `malloc`'s, in use.
            assert!(bytes >= 0 && unsafe { libc::malloc_usable_size(block) } as i64 >= bytes);
            // SAFETY: as above.
            unsafe { libc::free(block) };
        }
    }
}
