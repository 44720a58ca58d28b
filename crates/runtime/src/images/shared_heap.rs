//! Ordinary allocations in memory that the images of one machine share.
//!
//! A component of a coarray may lead to any of them, and other images then reach it with a load. Only a program that
//! has such references pays for that, and only if the linker has given `free` and its kin to this module, since code
//! of any origin may free what Fortran has allocated.

use std::ffi::{CStr, c_void};
use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use super::arena::Arena;
use super::locked;
use crate::check::leaks;
use crate::system::loader::{self, Search};

crate::implements! { abi::images: NOTE_INDIRECT_ACCESS = rflang2_prif_note_indirect_access(); }

/// Holds the size of a block, and keeps what follows aligned.
const HEADER: usize = 16;

static IS_WANTED: AtomicBool = AtomicBool::new(false);
static HEAP: OnceLock<(Range<usize>, Mutex<Arena>)> = OnceLock::new();

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_note_indirect_access() {
    IS_WANTED.store(true, Relaxed);
}

pub(super) fn offer(room: Range<usize>) {
    // SAFETY: an address is an integer of that size.
    let address = |name| unsafe { loader::function::<usize>(name, Search::All) };
    if IS_WANTED.load(Relaxed) && address(c"free") == address(c"rflang2_prif_free") {
        HEAP.get_or_init(|| (room.clone(), Mutex::new(Arena::new([room]))));
    }
}

/// None if there is no such heap, or it is full.
#[inline]
pub fn take(bytes: usize) -> Option<*mut c_void> {
    take_from(&HEAP.get()?.1, bytes)
}

fn take_from(arena: &Mutex<Arena>, bytes: usize) -> Option<*mut c_void> {
    // With as much to spare as `malloc` may have, which the lists of small blocks count on.
    let size = HEADER + bytes.max(1).checked_next_multiple_of(HEADER)? + HEADER;
    let header: *mut usize = ptr::with_exposed_provenance_mut(locked(arena).take(size)?);
    // SAFETY: the block is new, and starts with its header.
    unsafe {
        header.write(size);
        Some(header.byte_add(HEADER).cast())
    }
}

/// The arena and the whole block, if the memory is from here.
///
/// # Safety
/// It is null or in use.
#[inline]
unsafe fn block_of(memory: *mut c_void) -> Option<(&'static Mutex<Arena>, Range<usize>)> {
    let (_, arena) = HEAP.get().filter(|(room, _)| room.contains(&memory.addr()))?;
    let start = memory.addr() - HEADER;
    // SAFETY: the caller's promise.
    Some((arena, start..start + unsafe { *memory.byte_sub(HEADER).cast::<usize>() }))
}

/// A function that the program would have called but for this module.
struct Next(&'static CStr, AtomicUsize);

impl Next {
    /// None while it is being looked for, which may free memory too.
    ///
    /// # Safety
    /// `F` points to a function of its type.
    #[inline]
    unsafe fn get<F>(&self) -> Option<F> {
        thread_local!(static IS_LOOKING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
        if self.1.load(Relaxed) == 0 && !IS_LOOKING.replace(true) {
            // SAFETY: an address is an integer of that size.
            self.1.store(unsafe { loader::function(self.0, Search::Later) }.unwrap_or(0), Relaxed);
            IS_LOOKING.set(false);
        }
        // SAFETY: the caller's promise.
        unsafe { std::mem::transmute_copy(&self.1.load(Relaxed)) }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_free(memory: *mut c_void) {
    static FREE: Next = Next(c"free", AtomicUsize::new(0));
    leaks::forget(memory);
    // SAFETY: here and below, the caller keeps the rules of C's function.
    unsafe {
        match block_of(memory) {
            Some((arena, block)) => locked(arena).give(block),
            None => FREE.get().map_or((), |free: unsafe extern "C" fn(*mut c_void)| free(memory)),
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_realloc(memory: *mut c_void, bytes: usize) -> *mut c_void {
    static REALLOC: Next = Next(c"realloc", AtomicUsize::new(0));
    type Realloc = unsafe extern "C" fn(*mut c_void, usize) -> *mut c_void;
    leaks::forget(memory);
    // SAFETY: as above.
    unsafe {
        let of_c = |memory| REALLOC.get().map_or(ptr::null_mut(), |realloc: Realloc| realloc(memory, bytes));
        let Some((arena, block)) = block_of(memory) else { return of_c(memory) };
        let moved = take_from(arena, bytes).unwrap_or_else(|| of_c(ptr::null_mut()));
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(memory, bytes.min(block.len() - HEADER));
            locked(arena).give(block);
        }
        moved
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_usable_size(memory: *mut c_void) -> usize {
    static USABLE_SIZE: Next = Next(c"malloc_usable_size", AtomicUsize::new(0));
    // SAFETY: as above.
    unsafe {
        match block_of(memory) {
            Some((_, block)) => block.len() - HEADER,
            None => USABLE_SIZE.get().map_or(0, |size: unsafe extern "C" fn(*mut c_void) -> usize| size(memory)),
        }
    }
}
