//! Allocation, copying through descriptors, and type extension.

use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{ptr, slice};

use abi::descriptor::Header;
use abi::program::SPARE_HEADER;
use abi::type_info::TypeInfo;

use super::stop::{fail, optional_c_string};
use super::{large_blocks, small_blocks};
use crate::check::{definedness, leaks};
use crate::descriptor::Descriptor;
use crate::images::shared_heap;
use crate::system::{heap, pages};

crate::implements! { abi::program:
    ALLOCATE = rflang2_allocate(_, _);
    TRY_ALLOCATE = rflang2_try_allocate(_);
    FREE = rflang2_free(_);
    FREE_SIZED = rflang2_free_sized(_, _);
    REALLOCATE = rflang2_reallocate(_, _, _);
    GROW = rflang2_grow(_, _, _);
    BORROW_SPARE = rflang2_borrow_spare(_, _, _);
    RETURN_SPARE = rflang2_return_spare(_, _);
    WILL_FILL = rflang2_will_fill(_, _, _);
    IS_CONTIGUOUS = rflang2_is_contiguous(_);
    GATHER = rflang2_gather(_, _);
    SCATTER = rflang2_scatter(_, _);
    EXTENDS = rflang2_extends(_, _);
    IS_SAME_TYPE = rflang2_is_same_type(_, _);
    DESCENT = rflang2_descent(_, _);
}

const SMALLEST_WITH_ROOM: i64 = 512;

#[cold]
pub(super) unsafe fn out_of_memory(bytes: i64, place: *const c_char) -> ! {
    // SAFETY: `place` is a constant of the program.
    let place = unsafe { optional_c_string(place) };
    match bytes {
        ..0 => fail(place, "the size to allocate is too large to represent"),
        _ => fail(place, format_args!("not enough memory to allocate {bytes} bytes")),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_try_allocate(bytes: i64) -> *mut c_void {
    small_blocks::take(bytes).unwrap_or_else(|| {
        let Ok(bytes) = usize::try_from(bytes) else { return ptr::null_mut() };
        // SAFETY: any size may be asked for.
        large_blocks::take(bytes)
            .or_else(|| shared_heap::take(bytes))
            .unwrap_or_else(|| unsafe { heap::malloc(bytes.max(1)) })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_free(memory: *mut c_void) {
    if !memory.is_null() {
        leaks::forget(memory);
        // SAFETY: it came from `malloc`, and the program has done with it.
        unsafe { small_blocks::give(memory) }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_free_sized(memory: *mut c_void, bytes: usize) {
    leaks::forget(memory);
    // SAFETY: it came from `malloc` with at least that size, and the program has done with it.
    unsafe {
        if bytes < large_blocks::LEAST {
            small_blocks::give_sized(memory, bytes)
        } else {
            large_blocks::give(memory, bytes)
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_allocate(bytes: i64, place: *const c_char) -> *mut c_void {
    let memory = rflang2_try_allocate(bytes);
    if memory.is_null() {
        // SAFETY: `place` is the caller's.
        unsafe { out_of_memory(bytes, place) }
    }
    memory
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_reallocate(memory: *mut c_void, bytes: i64, place: *const c_char) -> *mut c_void {
    leaks::forget(memory);
    // SAFETY: `memory` is null or came from `malloc`, and `place` is the caller's.
    unsafe {
        let old = memory;
        let memory = usize::try_from(bytes).map_or(ptr::null_mut(), |bytes| heap::realloc(memory, bytes.max(1)));
        if memory.is_null() {
            out_of_memory(bytes, place)
        } else if memory != old {
            definedness::define(memory.cast(), bytes as usize);
        }
        memory
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_grow(memory: *mut c_void, bytes: i64, place: *const c_char) -> *mut c_void {
    // SAFETY: `memory` is null or came from `malloc`, and `place` is the caller's.
    unsafe {
        let Some(capacity) = small_blocks::capacity(memory) else { return rflang2_reallocate(memory, bytes, place) };
        if bytes as usize <= capacity {
            return memory;
        }
        // The spare room makes the time linear in the final size. A small block gets none, so that the size that it is
        // freed with leads back to the list that it came from.
        let roomy = if bytes < SMALLEST_WITH_ROOM { bytes } else { bytes.saturating_add(bytes / 8) };
        let Some(grown) = small_blocks::take(roomy) else { return rflang2_reallocate(memory, roomy, place) };
        grown.copy_from_nonoverlapping(memory, capacity);
        definedness::define(grown.cast(), capacity);
        rflang2_free(memory);
        grown
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_borrow_spare(spare: *mut c_void, bytes: i64, place: *const c_char) -> *mut c_void {
    // SAFETY: `spare` is static, and its header is used for nothing but this flag.
    unsafe {
        let is_taken = AtomicBool::from_ptr(spare.cast()).swap(true, Ordering::Acquire);
        if is_taken { rflang2_allocate(bytes, place) } else { spare.byte_add(SPARE_HEADER) }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_return_spare(spare: *mut c_void, memory: *mut c_void) {
    // SAFETY: `memory` came from `rflang2_borrow_spare` for this `spare`.
    unsafe {
        if memory == spare.byte_add(SPARE_HEADER) {
            AtomicBool::from_ptr(spare.cast()).store(false, Ordering::Release);
        } else {
            heap::free(memory);
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_will_fill(start: usize, end: usize, bytes: usize) {
    // Gaps as small as the halo of a grid leave no page untouched, so the huge pages take no more memory.
    let span = end.saturating_sub(start);
    if bytes >= span - span / 8 {
        pages::prefer_huge(start..end);
    }
    large_blocks::make_room_to_fill(start + span / 2);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_is_contiguous(descriptor: *const Header) -> i32 {
    // SAFETY: it is a whole descriptor.
    unsafe { Descriptor::new(descriptor) }.is_contiguous().into()
}

/// Calls `copy(element, packed, bytes)` for each stretch of adjacent elements and its place in `buffer`.
#[inline(always)]
fn for_each_stretch(array: Descriptor, buffer: *mut u8, copy: impl Fn(*mut u8, *mut u8, usize)) {
    if array.element_bytes() == 0 || array.size() == 0 {
        return;
    }
    let (mut array, bytes) = array.stretches();
    let (count, stride) = array.dimensions.split_off_first().map_or((1, 0), |row| (row.extent as usize, row.stride));
    // A constant size turns each copy into a move.
    match bytes {
        4 => for_each_in_rows(array, (count, stride), buffer, 4, copy),
        8 => for_each_in_rows(array, (count, stride), buffer, 8, copy),
        16 => for_each_in_rows(array, (count, stride), buffer, 16, copy),
        _ => for_each_in_rows(array, (count, stride), buffer, bytes, copy),
    }
}

/// Each element of `starts` begins a row of `count` stretches, `stride` bytes apart.
#[inline(always)]
fn for_each_in_rows(
    starts: Descriptor,
    (count, stride): (usize, i64),
    mut packed: *mut u8,
    bytes: usize,
    copy: impl Fn(*mut u8, *mut u8, usize),
) {
    for mut element in starts.elements() {
        // Unrolled, each copy would take steps too long for the processor to prefetch.
        let end = packed.wrapping_add(count * bytes);
        while std::hint::black_box(packed) != end {
            copy(element, packed, bytes);
            (element, packed) = (element.wrapping_offset(stride as isize), packed.wrapping_add(bytes));
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_gather(descriptor: *const Header, buffer: *mut u8) {
    // SAFETY: `buffer` is apart from the elements, and has room for them all.
    unsafe {
        if definedness::is_any_watched() {
            let copy = |element: *mut u8, packed: *mut u8, bytes| {
                definedness::rflang2_copy_watched(packed, element, bytes as i64)
            };
            return for_each_stretch(Descriptor::new(descriptor), buffer, copy);
        }
        for_each_stretch(Descriptor::new(descriptor), buffer, |element, packed, bytes| {
            packed.copy_from_nonoverlapping(element, bytes);
        });
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_scatter(descriptor: *const Header, buffer: *mut u8) {
    let has_changed = Cell::new(false);
    // SAFETY: `buffer` is apart from the elements, and holds as many.
    unsafe {
        if definedness::is_any_watched() {
            let copy = |element: *mut u8, packed: *mut u8, bytes| definedness::copy_if_changed(element, packed, bytes);
            return for_each_stretch(Descriptor::new(descriptor), buffer, copy);
        }
        for_each_stretch(Descriptor::new(descriptor), buffer, |element, packed, bytes| {
            if has_changed.get() || slice::from_raw_parts(element, bytes) != slice::from_raw_parts(packed, bytes) {
                has_changed.set(true);
                element.copy_from_nonoverlapping(packed, bytes);
            }
        });
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_extends(extension: Option<&TypeInfo>, base: Option<&TypeInfo>) -> i32 {
    // SAFETY: a type table that is not null lasts as long as the program.
    let mut ancestors = std::iter::successors(extension, |it| unsafe { it.parent.as_ref() });
    ancestors.any(|ancestor| rflang2_is_same_type(Some(ancestor), base) != 0).into()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_descent(extension: Option<&TypeInfo>, base: Option<&TypeInfo>) -> i32 {
    let definition = base.map(|it| it.definition).filter(|it| !it.is_null());
    // SAFETY: a type table that is not null lasts as long as the program.
    let mut ancestors = std::iter::successors(extension, |it| unsafe { it.parent.as_ref() });
    let is_base = |it: &TypeInfo| Some(it.definition) == definition || rflang2_is_same_type(Some(it), base) != 0;
    ancestors.position(is_base).map_or(-1, |steps| steps as i32)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_is_same_type(one: Option<&TypeInfo>, other: Option<&TypeInfo>) -> i32 {
    let identity = |it: &TypeInfo| match (it.gfortran_table.addr(), it.fingerprint) {
        (0, 0) => std::ptr::from_ref(it).addr(),
        (0, shared) | (shared, _) => shared,
    };
    one.zip(other).is_some_and(|(one, other)| identity(one) == identity(other)).into()
}

#[cfg(test)]
mod tests {
    use abi::descriptor::Dimension;

    use super::*;

    #[repr(C)]
    struct Matrix(Header, [Dimension; 2]);

    fn section(first: *mut i32, dimensions: [(i64, i64); 2]) -> Matrix {
        let header =
            Header { base_addr: first.cast(), elem_len: 4, version: 0, rank: 2, type_code: 0, attribute: 0, flags: 0 };
        Matrix(header, dimensions.map(|(extent, stride)| Dimension { lower_bound: 1, extent, stride }))
    }

    #[test]
    fn sections_are_gathered_and_scattered() {
        let mut array: [i32; 9] = std::array::from_fn(|index| index as i32);
        let mut buffer = [0_i32; 4];
        let columns = section(array.as_mut_ptr(), [(2, 4), (2, 24)]);
        let reversed = section(array.as_mut_ptr().wrapping_add(2), [(2, -8), (2, 12)]);
        // SAFETY: both sections lie in `array`, and have four elements.
        unsafe {
            rflang2_gather(&columns.0, buffer.as_mut_ptr().cast());
            rflang2_scatter(&reversed.0, buffer.as_mut_ptr().cast());
        }
        assert_eq!(buffer, [0, 1, 6, 7]);
        assert_eq!(array, [1, 1, 0, 7, 4, 6, 6, 7, 8]);
    }

    #[test]
    fn only_an_impossible_size_gives_null() {
        assert!(rflang2_try_allocate(-1).is_null());
        let memory = rflang2_try_allocate(0);
        assert!(!memory.is_null());
        // SAFETY: it came from `malloc`.
        unsafe { heap::free(memory) };
    }
}
