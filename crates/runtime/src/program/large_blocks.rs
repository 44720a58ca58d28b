//! Each thread keeps the very large temporaries that it needs again and again.
//!
//! `malloc` would give such a block back to the system, and each call of a procedure with a large automatic array would
//! then pay for new pages. What is kept goes back as soon as the thread asks for much of anything else, or starts
//! to fill a new array, so the peak of its memory hardly grows. Until then the system may take its pages at need.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;

use crate::system::{heap, pages};

/// `malloc` reuses a smaller block by itself.
pub const LEAST: usize = heap::MAPPING_THRESHOLD;
const MOST_BLOCKS: usize = 16;

#[derive(Default)]
struct Blocks {
    kept: Vec<(usize, *mut c_void)>,
    /// The latest sizes that were freed. Only one that comes again is kept.
    seen: Vec<usize>,
}

thread_local! {
    static BLOCKS: RefCell<Blocks> = RefCell::default();
    /// The bytes that may yet be taken from `malloc` while blocks are kept. Zero if none is.
    static ALLOWANCE: Cell<usize> = const { Cell::new(0) };
}

impl Blocks {
    fn release(&mut self) {
        // SAFETY: the list owns them.
        self.kept.drain(..).for_each(|(_, block)| unsafe { heap::free(block) });
    }
}

impl Drop for Blocks {
    fn drop(&mut self) {
        self.release();
    }
}

/// Called for each request that is about to go to `malloc`.
#[inline]
pub fn take(bytes: usize) -> Option<*mut c_void> {
    if ALLOWANCE.get() == 0 { None } else { take_or_release(bytes) }
}

#[cold]
fn take_or_release(bytes: usize) -> Option<*mut c_void> {
    let found = BLOCKS.try_with(|blocks| {
        let mut blocks = blocks.borrow_mut();
        if let Some(position) = blocks.kept.iter().position(|kept| kept.0 == bytes) {
            return Some(blocks.kept.swap_remove(position).1);
        }
        ALLOWANCE.set(ALLOWANCE.get().saturating_sub(bytes));
        if ALLOWANCE.get() == 0 {
            blocks.release();
        }
        None
    });
    found.ok().flatten()
}

/// Called before a large array is defined, with an address in it. ALLOCATE took no pages for it, but this may.
pub fn make_room_to_fill(address: usize) {
    if ALLOWANCE.get() != 0 && !pages::is_resident(address) {
        ALLOWANCE.set(0);
        _ = BLOCKS.try_with(|blocks| blocks.borrow_mut().release());
    }
}

/// # Safety
/// `block` came from `malloc` with at least this size, and is not used again.
#[cold]
pub unsafe fn give(block: *mut c_void, bytes: usize) {
    let is_kept = BLOCKS.try_with(|blocks| {
        let mut blocks = blocks.borrow_mut();
        if !blocks.seen.contains(&bytes) {
            blocks.seen.truncate(MOST_BLOCKS - 1);
            blocks.seen.insert(0, bytes);
            return false;
        }
        let has_room = blocks.kept.len() < MOST_BLOCKS;
        if has_room {
            // SAFETY: the caller's promise.
            unsafe { pages::offer(block.addr()..block.addr() + bytes) };
            blocks.kept.push((bytes, block));
            ALLOWANCE.set(LEAST / 4);
        }
        has_room
    });
    if is_kept != Ok(true) {
        // SAFETY: the caller's promise.
        unsafe { heap::free(block) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_comes_again_is_kept_until_other_memory_is_wanted() {
        // SAFETY: each block is given once, and not used.
        let free_one = || unsafe { give(heap::malloc(LEAST), LEAST) };
        free_one();
        assert_eq!(take(LEAST), None);
        free_one();
        let block = take(LEAST).expect("it was kept");
        // SAFETY: it was taken, and is not used.
        unsafe { give(block, LEAST) };
        assert_eq!(take(LEAST / 2), None);
        assert_eq!(take(LEAST), None);
    }
}
