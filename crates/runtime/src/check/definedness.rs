//! `-fcheck=undefined`. A byte is undefined while it holds its part of a pattern and is watched.
//!
//! So whatever changes it defines it, in any language. Checked code has only to say when it stores the pattern itself.

use std::ffi::{CStr, c_char};
use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use abi::check::PATTERN;
use abi::descriptor::Header;
use smallvec::SmallVec;

use super::shadow::Shadow;
use crate::descriptor::Descriptor;
use crate::program::stop::{fail, optional_c_string};
use crate::system::loader::{self, Search};

crate::implements! { abi::check:
    UNDEFINE = rflang2_undefine(_, _);
    UNDEFINE_COMMON = rflang2_undefine_common(_, _, _, _, _);
    DEFINE = rflang2_define(_, _);
    STORED = rflang2_stored(_, _);
    COPY = rflang2_copy_watched(_, _, _);
    COPY_NUMBER = rflang2_copy_number(_, _, _);
    FIRST_UNDEFINED = rflang2_first_undefined(_, _, _);
    USED_UNDEFINED = rflang2_used_undefined(_, _, _, _, _, _);
    BEGIN_WATCHING = rflang2_begin_watching();
    NOTE_UNCHECKED = rflang2_note_unchecked();
}

static WATCHED: Shadow = Shadow::new();
static IS_ANY_WATCHED: AtomicBool = AtomicBool::new(false);

/// One of the three below, in which it only rises.
static TRUST: AtomicU8 = AtomicU8::new(UNKNOWN);
const UNKNOWN: u8 = 0;
/// Nothing could have stored a byte of the pattern, without telling, that is read alone.
const ALL_CHECKED: u8 = 1;
/// Only a whole word is evidence.
const MIXED: u8 = 2;

fn is_all_checked() -> bool {
    TRUST.load(Relaxed) == ALL_CHECKED
}

const PERIOD: usize = size_of_val(&PATTERN);
const CHUNK: usize = 8;

/// The pattern from an address on, with the first byte lowest.
#[inline]
fn pattern_at(address: usize) -> u64 {
    let word = u64::from(u32::from_le_bytes(PATTERN.to_ne_bytes()));
    (word << 32 | word).rotate_right(8 * (address % PERIOD) as u32)
}

fn range_of(address: *const u8, bytes: i64) -> Range<usize> {
    address.expose_provenance()..address.addr() + bytes.max(0) as usize
}

/// Such text has no byte of the pattern, which is quick to tell.
///
/// # Safety
/// The bytes can be read.
#[inline]
unsafe fn is_ascii(address: *const u8, bytes: i64) -> bool {
    // SAFETY: the caller's promise.
    bytes <= 0 || unsafe { std::slice::from_raw_parts(address, bytes as usize) }.is_ascii()
}

/// The addresses of the bytes that hold the pattern.
///
/// # Safety
/// The range can be read while the iterator is in use.
#[inline]
unsafe fn with_pattern(range: Range<usize>) -> impl Iterator<Item = usize> {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let (pattern, mut next, mut found) = (pattern_at(range.start), range.start, 0_u64);
    std::iter::from_fn(move || {
        while found == 0 {
            let (chunk, left) = (ptr::with_exposed_provenance::<u8>(next), range.end.checked_sub(next)?);
            // SAFETY: the caller's promise. What is past the end counts as zeros, which the pattern has none of.
            let bytes = unsafe {
                match left {
                    CHUNK.. => u64::from_le_bytes(chunk.cast::<[u8; CHUNK]>().read()),
                    _ => (0..left).rfold(0, |bytes, index| bytes << 8 | u64::from(*chunk.add(index))),
                }
            };
            let difference = bytes ^ pattern;
            found = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
            next += CHUNK;
        }
        let address = next - CHUNK + found.trailing_zeros() as usize / 8;
        found &= found - 1;
        Some(address)
    })
}

/// # Safety
/// The range can be written.
#[inline]
unsafe fn undefine(range: Range<usize>) {
    if range.is_empty() {
        return;
    }
    let pattern = pattern_at(range.start).to_le_bytes();
    // SAFETY: the caller's promise.
    let storage = unsafe { std::slice::from_raw_parts_mut(ptr::with_exposed_provenance_mut(range.start), range.len()) };
    let (chunks, rest) = storage.as_chunks_mut();
    chunks.fill(pattern);
    rest.iter_mut().zip(pattern).for_each(|(byte, new)| *byte = new);
    if !is_any_watched() {
        IS_ANY_WATCHED.store(true, Relaxed);
    }
    WATCHED.insert(range);
}

#[inline]
pub fn is_any_watched() -> bool {
    IS_ANY_WATCHED.load(Relaxed)
}

/// For what the runtime itself is about to write.
#[inline]
pub fn define(address: *const u8, bytes: usize) {
    if is_any_watched() {
        rflang2_define(address, bytes as i64);
    }
}

/// # Safety
/// Here and below, compiled code passes storage of the program, and `place` and the names are C strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_undefine(address: *mut u8, bytes: i64) {
    // SAFETY: the caller's promise.
    unsafe { undefine(range_of(address, bytes)) }
}

/// A block that a library defines, or that is older than the object that asks, may have been given zeros on purpose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_undefine_common(
    address: *mut u8,
    bytes: i64,
    symbol: *const c_char,
    mark: *const u8,
    user: *const u8,
) {
    let is_own = |object: &Range<usize>| object.contains(&address.addr()) && object.contains(&user.addr());
    // SAFETY: the caller's promise, and an address is an integer of that size.
    unsafe {
        if mark.is_null()
            && loader::objects().iter().any(is_own)
            && loader::function::<usize>(CStr::from_ptr(symbol), Search::Later).is_none()
            && std::slice::from_raw_parts(address, bytes as usize).iter().all(|&byte| byte == 0)
        {
            rflang2_undefine(address, bytes);
        }
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn rflang2_define(address: *const u8, bytes: i64) {
    WATCHED.remove(range_of(address, bytes));
}

/// Only the optimiser tells this from the last.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_stored(address: *const u8, bytes: i64) {
    WATCHED.remove(range_of(address, bytes));
}

/// # Safety
/// As for [`ptr::copy`].
unsafe fn copy_part(to: *mut u8, from: *const u8, bytes: usize) {
    let mut undefined = SmallVec::<[Range<usize>; 8]>::new();
    // SAFETY: the caller's promise.
    unsafe {
        for address in with_pattern(range_of(from, bytes as i64)).filter(|&address| WATCHED.contains(address)) {
            let target = address - from.addr() + to.expose_provenance();
            match undefined.last_mut().filter(|last| last.end == target) {
                Some(last) => last.end += 1,
                None => undefined.push(target..target + 1),
            }
        }
        to.copy_from(from, bytes);
        // Another part of the pattern would be written, so it must be certain that these bytes are no data.
        if to.addr() % PERIOD != from.addr() % PERIOD && !is_all_checked() {
            undefined.retain(|run| run.len() >= bytes.max(PERIOD));
        }
        let (mut start, end) = (to.addr(), to.addr() + bytes);
        for run in undefined.into_iter().chain(std::iter::once(end..end)) {
            if with_pattern(start..run.start).next().is_some() {
                WATCHED.remove(start..run.start);
            }
            start = run.end;
            undefine(run);
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_copy_watched(to: *mut u8, from: *const u8, bytes: i64) {
    const PART: usize = 4096;
    // SAFETY: the caller's promise.
    unsafe {
        let is_text = is_ascii(from, bytes);
        if is_text || with_pattern(range_of(from, bytes)).next().is_none() {
            to.copy_from(from, bytes.max(0) as usize);
            if !is_text
                && to.addr() % PERIOD != from.addr() % PERIOD
                && with_pattern(range_of(to, bytes)).next().is_some()
            {
                rflang2_stored(to, bytes);
            }
            return;
        }
    }
    let (bytes, is_backwards) = (bytes.max(0) as usize, to.addr() > from.addr());
    let count = bytes.div_ceil(PART);
    for start in (0..count).map(|index| PART * if is_backwards { count - 1 - index } else { index }) {
        // SAFETY: the caller's promise. In this order, no part overwrites what a later one reads.
        unsafe { copy_part(to.add(start), from.add(start), PART.min(bytes - start)) };
    }
}

/// For the way back from a copy, whose original may be a constant.
///
/// # Safety
/// As for [`ptr::copy`], unless the two are equal.
pub unsafe fn copy_if_changed(to: *mut u8, from: *const u8, bytes: usize) {
    // SAFETY: the caller's promise. No constant is watched.
    unsafe {
        if std::slice::from_raw_parts(to, bytes) != std::slice::from_raw_parts(from, bytes)
            || with_pattern(range_of(to, bytes as i64)).any(|address| WATCHED.contains(address))
        {
            rflang2_copy_watched(to, from, bytes as i64);
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_copy_number(to: *mut u8, from: *const u8, bytes: i64) {
    // SAFETY: the caller's promise.
    unsafe {
        if rflang2_first_undefined(from, bytes, bytes as usize).is_null() {
            to.copy_from(from, bytes as usize);
            rflang2_stored(to, bytes);
        } else {
            rflang2_undefine(to, bytes);
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_first_undefined(address: *const u8, bytes: i64, unit: usize) -> *const u8 {
    let range = range_of(address, bytes);
    // SAFETY: the caller's promise.
    if unit == 1 && unsafe { is_ascii(address, bytes) } {
        return ptr::null();
    }
    let needed = if is_all_checked() { unit } else { unit.max(PERIOD) };
    // SAFETY: the caller's promise.
    unsafe {
        let is_undefined =
            |at: usize| *ptr::with_exposed_provenance::<u8>(at) == pattern_at(at) as u8 && WATCHED.contains(at);
        let starts_run = |&at: &usize| {
            (at - range.start) & (unit - 1) == 0 && at + needed <= range.end && (at..at + needed).all(is_undefined)
        };
        ptr::with_exposed_provenance(with_pattern(range.clone()).find(starts_run).unwrap_or(0))
    }
}

/// The subscripts of the element that an address lies in.
fn subscripts_of(array: &Descriptor, address: *const u8) -> Vec<i64> {
    let backwards = array.dimensions.iter().filter(|it| it.stride < 0).map(|it| (it.extent - 1) * it.stride);
    let mut offset = address.addr() as i64 - array.base().addr() as i64 - backwards.sum::<i64>();
    let mut subscripts = Vec::new();
    for dimension in array.dimensions.iter().rev() {
        let steps = if dimension.extent == 1 { 0 } else { offset / dimension.stride.abs().max(1) };
        offset -= steps * dimension.stride.abs();
        subscripts
            .insert(0, dimension.lower_bound + if dimension.stride < 0 { dimension.extent - 1 - steps } else { steps });
    }
    subscripts
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_used_undefined(
    place: *const c_char,
    name: *const c_char,
    subscripts: *const i64,
    array: *const Header,
    address: *const u8,
    character: i64,
) -> ! {
    // SAFETY: the caller's promise, and there are as many subscripts as the name has places for.
    unsafe {
        let mut name = CStr::from_ptr(name).to_string_lossy().into_owned();
        for index in 0..name.matches("{}").count() {
            name = name.replacen("{}", &(*subscripts.add(index)).to_string(), 1);
        }
        if !array.is_null() {
            let found: Vec<_> = subscripts_of(&Descriptor::new(array), address).iter().map(i64::to_string).collect();
            name = name.replace("{*}", &found.join(", "));
        }
        let part = if character > 0 { format!("character {character} of ") } else { String::new() };
        fail(optional_c_string(place), format_args!("{part}{name} is undefined"))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_begin_watching() {
    TRUST.fetch_max(ALL_CHECKED, Relaxed);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_note_unchecked() {
    if TRUST.load(Relaxed) != MIXED {
        TRUST.store(MIXED, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_what_is_undefined_and_nothing_else() {
        let mut storage = vec![0_u32; 3000];
        let (start, bytes) = (storage.as_mut_ptr().cast::<u8>(), size_of_val(&storage[..]) as i64);
        // SAFETY: all lies in the storage.
        unsafe {
            rflang2_undefine(start, bytes);
            // The first half is defined as the very pattern.
            rflang2_define(start, 5000);
            assert_eq!(rflang2_first_undefined(start, bytes, 4), start.add(5000));
            rflang2_copy_watched(start.add(8), start, bytes - 8);
            assert_eq!(rflang2_first_undefined(start, bytes, 4), start.add(5008));
            rflang2_copy_watched(start, start.add(100), bytes - 100);
            assert_eq!(rflang2_first_undefined(start, bytes, 4), start.add(4908));
            rflang2_define(start, bytes);
        }
        assert!(storage.iter().all(|&word| word == PATTERN));
    }
}
