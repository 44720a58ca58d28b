//! `-fcheck=mem` and `-fcheck=dangling`. Storage whose life has ended is freed only once nothing points into it, so a
//! pointer to it is recognised however old it is.

use std::ops::Range;
use std::ptr;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::shadow::Shadow;
use super::{GRANULE, disguised, leaks};
use crate::program::storage::rflang2_free;
use crate::system::{heap, pages, process, scan};

crate::implements! { abi::check:
    QUARANTINE = rflang2_quarantine(_, _, _);
    DEATH_OF = rflang2_death_of(_, _);
}

/// Overwrites the pointers in a dead block, which would keep others in quarantine.
const POISON: u8 = 0xdb;
/// What a block costs besides its bytes.
const OVERHEAD: usize = 48;
/// A search for pointers reads all memory. It waits for this share of that to be dead, so its cost for each byte is bounded.
const SHARE_OF_MEMORY: usize = 3;
const LEAST_BETWEEN_SEARCHES: usize = 1 << 20;
/// Where the system allows no search, everything is freed after this many bytes.
const WITHOUT_SEARCH: usize = 64 << 20;

struct Block {
    disguised_start: usize,
    bytes: usize,
    death: i32,
}

impl Block {
    fn addresses(&self) -> Range<usize> {
        disguised(self.disguised_start)..disguised(self.disguised_start) + self.bytes
    }

    fn granules(&self) -> Range<usize> {
        self.addresses().start / GRANULE..self.addresses().end.div_ceil(GRANULE)
    }

    fn free(self) {
        DEAD.remove(self.granules());
        // SAFETY: it came from `malloc`, and only the quarantine knew it.
        unsafe { rflang2_free(ptr::with_exposed_provenance_mut(self.addresses().start)) };
    }
}

struct Quarantine {
    blocks: Vec<Block>,
    bytes_until_search: usize,
}

static DEAD: Shadow = Shadow::new();
static QUARANTINE: Mutex<Quarantine> =
    Mutex::new(Quarantine { blocks: Vec::new(), bytes_until_search: LEAST_BETWEEN_SEARCHES });

fn quarantine() -> MutexGuard<'static, Quarantine> {
    QUARANTINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Valgrind and its like would take the blocks for leaks, since their addresses are disguised.
extern "C" fn free_all() {
    if let Ok(mut quarantine) = QUARANTINE.try_lock() {
        quarantine.blocks.drain(..).for_each(Block::free);
    }
}

impl Quarantine {
    fn free_what_is_forgotten(&mut self) {
        let mut known = Vec::new();
        // Most words are nowhere near.
        let starts = self.blocks.iter().map(|block| block.disguised_start);
        let ends = self.blocks.iter().map(|block| block.disguised_start + block.bytes);
        let span = starts.min().unwrap_or(0)..ends.max().unwrap_or(0);
        let searched = scan::for_each_word(scan::Stack::InUse, |_, word| {
            if span.contains(&disguised(word)) && DEAD.contains(word / GRANULE) {
                known.push(disguised(word));
            }
        });
        known.sort_unstable();
        let is_forgotten = |block: &mut Block| {
            let first = known.get(known.partition_point(|&address| address < block.disguised_start));
            first.is_none_or(|&address| address >= block.disguised_start + block.bytes)
        };
        self.blocks.extract_if(.., is_forgotten).for_each(Block::free);
        self.bytes_until_search =
            searched.map_or(WITHOUT_SEARCH, |bytes| (bytes / SHARE_OF_MEMORY).max(LEAST_BETWEEN_SEARCHES));
    }
}

/// # Safety
/// `memory` is null or has at least `bytes` from `malloc`, and the program is done with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_quarantine(memory: *mut u8, bytes: i64, death: i32) {
    if memory.is_null() {
        return;
    }
    static AT_EXIT: Once = Once::new();
    AT_EXIT.call_once(|| process::at_exit(free_all));
    leaks::forget_entry(memory.cast());
    let block = Block { disguised_start: disguised(memory.expose_provenance()), bytes: bytes.max(1) as usize, death };
    // The pages of a very large block go back to the system at once.
    let is_discarded = block.bytes >= heap::MAPPING_THRESHOLD;
    // SAFETY: the caller's promise. Even a block of no bytes has room for one.
    unsafe { if is_discarded { pages::discard(block.addresses()) } else { memory.write_bytes(POISON, block.bytes) } }
    let mut quarantine = quarantine();
    match quarantine.bytes_until_search.checked_sub(block.bytes + OVERHEAD) {
        Some(left) => quarantine.bytes_until_search = left,
        None => quarantine.free_what_is_forgotten(),
    }
    DEAD.insert(block.granules());
    quarantine.blocks.push(block);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_death_of(address: *const u8, bytes: i64) -> i32 {
    #[cold]
    fn look_up(address: usize) -> i32 {
        quarantine().blocks.iter().find(|block| block.addresses().contains(&address)).map_or(0, |block| block.death)
    }
    if bytes > 0 && DEAD.contains(address.addr() / GRANULE) { look_up(address.addr()) } else { 0 }
}
