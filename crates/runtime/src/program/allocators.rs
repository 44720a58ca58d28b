//! Storage for OpenMP's ALLOCATE directive and clause.
//!
//! It comes from C's heap like any other, since DEALLOCATE, an assignment or C may free it. So an allocator only lends a
//! block for a moment, which shows whether it has one and how it aligns it.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::LazyLock;

use abi::program::PLAIN_ALLOCATOR;

use super::storage::out_of_memory;
use crate::system::heap;
use crate::system::loader::{Search, function};

crate::implements! { abi::program:
    ALLOCATE_ALIGNED = rflang2_allocate_aligned(_, _, _, _);
    TRY_ALLOCATE_ALIGNED = rflang2_try_allocate_aligned(_, _, _);
}

type Lend = extern "C" fn(usize, usize) -> *mut c_void;
type Return = unsafe extern "C" fn(*mut c_void, usize);

/// None if the allocator has no such block.
fn alignment_by(allocator: usize, bytes: usize) -> Option<usize> {
    // SAFETY: these are the types of the functions.
    static LIBOMP: LazyLock<Option<(Lend, Return)>> =
        LazyLock::new(|| unsafe { function(c"omp_alloc", Search::All).zip(function(c"omp_free", Search::All)) });
    // With no libomp, the program has made no allocator.
    let Some((lend, give_back)) = LIBOMP.filter(|_| allocator != PLAIN_ALLOCATOR as usize) else { return Some(1) };
    let block = Some(lend(bytes, allocator)).filter(|block| !block.is_null())?;
    // SAFETY: the allocator has just given it.
    unsafe { give_back(block, allocator) };
    Some(1 << block.addr().trailing_zeros())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_try_allocate_aligned(bytes: i64, alignment: usize, allocator: usize) -> *mut c_void {
    let take = || {
        let bytes = usize::try_from(bytes).ok()?.max(1);
        Some(heap::aligned(alignment_by(allocator, bytes)?.max(alignment), bytes))
    };
    take().unwrap_or(ptr::null_mut())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_allocate_aligned(
    bytes: i64,
    alignment: usize,
    allocator: usize,
    place: *const c_char,
) -> *mut c_void {
    let memory = rflang2_try_allocate_aligned(bytes, alignment, allocator);
    if memory.is_null() {
        // SAFETY: `place` is the caller's.
        unsafe { out_of_memory(bytes, place) }
    }
    memory
}
