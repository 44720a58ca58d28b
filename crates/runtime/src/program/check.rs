//! The run-time side of `-fcheck`.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::{CStr, c_char};
use std::sync::{Mutex, PoisonError};

use super::stop::{fail, optional_c_string};
use crate::system::heap::free;

crate::implements! { abi::check:
    FAILED = rflang2_check_failed(_, _, _, _, _);
    QUARANTINE = rflang2_quarantine(_, _);
    IS_FREED = rflang2_is_freed(_, _);
}

/// Fills freed storage, so that most references need no look-up to be found valid.
const POISON: u8 = 0xdb;
/// The oldest blocks are really freed once there are more bytes or more blocks than this.
const MOST_BYTES: usize = 64 << 20;
const MOST_BLOCKS: usize = 1 << 16;

struct Quarantine {
    /// The size of the block at each address.
    blocks: BTreeMap<usize, usize>,
    oldest_first: VecDeque<usize>,
    bytes: usize,
}

static FREED: Mutex<Quarantine> =
    Mutex::new(Quarantine { blocks: BTreeMap::new(), oldest_first: VecDeque::new(), bytes: 0 });

/// # Safety
/// `place` and `message` are C strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_check_failed(
    place: *const c_char,
    message: *const c_char,
    first: i64,
    second: i64,
    third: i64,
) -> ! {
    // SAFETY: the caller's promise.
    let (place, message) = unsafe { (optional_c_string(place), CStr::from_ptr(message).to_string_lossy()) };
    let fill = |message: String, value: i64| message.replacen("{}", &value.to_string(), 1);
    fail(place, [first, second, third].into_iter().fold(message.into_owned(), fill))
}

/// # Safety
/// `memory` has at least `bytes` from `malloc`, and the program is done with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_quarantine(memory: *mut u8, bytes: i64) {
    let bytes = bytes.max(0) as usize;
    if bytes > MOST_BYTES {
        // SAFETY: the caller's promise.
        return unsafe { free(memory.cast()) };
    }
    // SAFETY: the caller's promise.
    unsafe { memory.write_bytes(POISON, bytes) };
    let mut freed = FREED.lock().unwrap_or_else(PoisonError::into_inner);
    freed.blocks.insert(memory.expose_provenance(), bytes);
    freed.oldest_first.push_back(memory.addr());
    freed.bytes += bytes;
    while (freed.bytes > MOST_BYTES || freed.oldest_first.len() > MOST_BLOCKS)
        && let Some(oldest) = freed.oldest_first.pop_front()
    {
        if let Some(size) = freed.blocks.remove(&oldest) {
            freed.bytes -= size;
            // SAFETY: the block came from `malloc`, and only the quarantine knew it.
            unsafe { free(std::ptr::with_exposed_provenance_mut(oldest)) };
        }
    }
}

/// # Safety
/// `address` is null, or is about to be read by the program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_is_freed(address: *const u8, bytes: i64) -> i32 {
    // SAFETY: the caller's promise.
    if address.is_null() || bytes <= 0 || unsafe { address.read_volatile() } != POISON {
        return 0;
    }
    let freed = FREED.lock().unwrap_or_else(PoisonError::into_inner);
    let block = freed.blocks.range(..=address.addr()).next_back();
    block.is_some_and(|(start, size)| address.addr() < start + size).into()
}
