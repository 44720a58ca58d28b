//! `-fcheck=leaks`: when the program ends, what ALLOCATE gave it and nothing points into.
//!
//! Any word of memory that holds such an address counts as a pointer, so other languages may keep them too.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::shadow::Shadow;
use super::{GRANULE, disguised};
use crate::program::storage::rflang2_try_allocate;
use crate::system::scan::{self, Stack};
use crate::system::{process, streams};

crate::implements! { abi::check: ALLOCATE_TRACKED = rflang2_allocate_tracked(_, _); }

/// `malloc` keeps pointers to the header of the next block, which may lie in this many last bytes of one.
const SPARE: i64 = 8;

#[derive(Clone, Copy)]
struct Allocation {
    bytes: usize,
    place: &'static CStr,
}

static IS_TRACKING: AtomicBool = AtomicBool::new(false);
static HAS_MAIN_ENDED: AtomicBool = AtomicBool::new(false);
/// The starts of the blocks that have not been freed. `free` must not wait for a lock, since the table calls it too.
static ALLOCATED: Shadow = Shadow::new();
/// By the address, which is disguised. An entry may outlast its block.
static TABLE: Mutex<FxHashMap<usize, Allocation>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

fn granule_of(address: usize) -> std::ops::Range<usize> {
    address / GRANULE..address / GRANULE + 1
}

/// # Safety
/// `place` is a constant of the program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_allocate_tracked(bytes: i64, place: *const c_char) -> *mut c_void {
    let memory = rflang2_try_allocate(if bytes < 0 { bytes } else { bytes.saturating_add(SPARE) });
    if !memory.is_null() {
        if !IS_TRACKING.load(Relaxed) && !IS_TRACKING.swap(true, Relaxed) {
            process::at_exit(report);
        }
        // SAFETY: the caller's promise.
        let allocation = Allocation { bytes: bytes as usize, place: unsafe { CStr::from_ptr(place) } };
        TABLE.lock().unwrap_or_else(PoisonError::into_inner).insert(disguised(memory.addr()), allocation);
        ALLOCATED.insert(granule_of(memory.addr()));
    }
    memory
}

/// Comes before any block is freed or moved.
#[inline]
pub fn forget(memory: *mut c_void) {
    #[cold]
    fn remove(address: usize) {
        ALLOCATED.remove(granule_of(address));
    }
    if IS_TRACKING.load(Relaxed) {
        remove(memory.addr());
    }
}

/// The same for a block whose address will not be used again soon, where the table may be locked.
pub fn forget_entry(memory: *mut c_void) {
    if ALLOCATED.contains(memory.addr() / GRANULE) {
        forget(memory);
        TABLE.lock().unwrap_or_else(PoisonError::into_inner).remove(&disguised(memory.addr()));
    }
}

/// From now on, what the stack holds is stale.
pub fn note_end_of_main() {
    HAS_MAIN_ENDED.store(true, Relaxed);
    wipe_free_stack();
}

/// The work of ending copies structures from the stack to the heap, and old pointers in their gaps would hide leaks.
pub fn wipe_free_stack() {
    #[inline(never)]
    fn wipe() {
        std::hint::black_box(&mut [0_u8; 16 << 10]);
    }
    if IS_TRACKING.load(Relaxed) {
        wipe();
    }
}

/// After an error, the program has had no chance to tidy up.
pub fn cancel_report() {
    IS_TRACKING.store(false, Relaxed);
}

/// Which of the blocks can be reached. None if the system allows no search.
fn reachable(blocks: &[(usize, Allocation)]) -> Option<Vec<bool>> {
    let block_at = |address: usize| {
        let index = blocks.partition_point(|&(start, _)| start <= disguised(address)).checked_sub(1)?;
        (disguised(address) - blocks[index].0 < blocks[index].1.bytes.max(1)).then_some(index)
    };
    let (mut is_reached, mut links) = (vec![false; blocks.len()], Vec::new());
    let stack = if HAS_MAIN_ENDED.load(Relaxed) { Stack::None } else { Stack::InUse };
    scan::for_each_word(stack, |location, word| match block_at(word).map(|to| (block_at(location), to)) {
        Some((Some(from), to)) => links.push((from, to)),
        Some((None, to)) => is_reached[to] = true,
        None => {}
    })?;
    links.sort_unstable();
    let mut pending: Vec<usize> = (0..blocks.len()).filter(|&index| is_reached[index]).collect();
    while let Some(from) = pending.pop() {
        let own = links[links.partition_point(|link| link.0 < from)..].iter().take_while(|link| link.0 == from);
        pending.extend(own.map(|link| link.1).filter(|&to| !std::mem::replace(&mut is_reached[to], true)));
    }
    Some(is_reached)
}

extern "C" fn report() {
    // Other images may hold the only pointer.
    if !IS_TRACKING.load(Relaxed) || crate::images::index_among_many().is_some() {
        return;
    }
    let table = std::mem::take(&mut *TABLE.lock().unwrap_or_else(PoisonError::into_inner));
    let mut blocks: Vec<_> =
        table.into_iter().filter(|&(start, _)| ALLOCATED.contains(disguised(start) / GRANULE)).collect();
    blocks.sort_unstable_by_key(|&(start, _)| start);
    let mut lost = BTreeMap::<&CStr, (usize, usize)>::new();
    for ((_, allocation), _) in blocks.iter().zip(reachable(&blocks).unwrap_or_default()).filter(|it| !it.1) {
        let (bytes, count) = lost.entry(allocation.place).or_default();
        (*bytes, *count) = (*bytes + allocation.bytes, *count + 1);
    }
    let mut lost: Vec<_> = lost.into_iter().collect();
    lost.sort_by_key(|&(_, (bytes, _))| std::cmp::Reverse(bytes));
    for (place, (bytes, count)) in lost {
        let (place, plural) = (place.to_string_lossy(), if count == 1 { "" } else { "s" });
        let line = format!("{place}: leak: nothing points to {bytes} bytes in {count} allocation{plural} from here\n");
        streams::write_to_standard_error(line.as_bytes());
    }
}
