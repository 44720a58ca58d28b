//! The `omp_target_` routines of `omp_lib`. libomptarget has them for devices; without it, there is only the host.

use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

use super::INITIAL_DEVICE;
use super::gaps::Gaps;
use super::libomptarget::Library;
use crate::system::heap;
use crate::system::loader::{Search, function};

const FAILURE: i32 = -1;

/// The number by which libomptarget knows a device.
fn plain(device: i32) -> i32 {
    if i64::from(device) == INITIAL_DEVICE { Library::find().map_or(0, Library::device_count) as i32 } else { device }
}

/// Defines a function that calls its namesake in libomptarget if there is one, and otherwise evaluates an expression.
/// The last parameters are the numbers of devices, and the host is then the only valid one.
macro_rules! routines {
    ($($own:ident = $name:literal($($parameter:ident: $ty:ty),*; $($device:ident),*) -> $result:ty,
        or $failure:expr, $alone:expr;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, reason = "not every expression needs it")]
        pub unsafe extern "C" fn $own($($parameter: $ty,)* $($device: i32),*) -> $result {
            type Found = unsafe extern "C" fn($($ty,)* $(routines!(@i32 $device)),*) -> $result;
            static FOUND: LazyLock<Option<Found>> = LazyLock::new(|| {
                // SAFETY: that is the type of the function.
                unsafe { function($name, Search::All) }
            });
            // SAFETY: the caller keeps OpenMP's rules for the addresses.
            unsafe {
                match *FOUND {
                    Some(found) => found($($parameter,)* $(plain($device)),*),
                    None if $(plain($device) == 0)&&* => $alone,
                    None => $failure,
                }
            }
        }
    )*};
    (@i32 $device:ident) => { i32 };
}

routines! {
    rflang2_omp_target_alloc = c"omp_target_alloc"(bytes: usize; device) -> *mut u8,
        or ptr::null_mut(), if bytes == 0 { ptr::null_mut() } else { heap::malloc(bytes).cast() };
    rflang2_omp_target_free = c"omp_target_free"(memory: *mut u8; device) -> (), or (), heap::free(memory.cast());
    rflang2_omp_target_is_in_range = c"omp_target_is_present"(address: *const u8; device) -> i32, or 0, 1;
    rflang2_omp_target_is_accessible = c"omp_target_is_accessible"(address: *const u8, bytes: usize; device) -> i32, or 0, 1;
    rflang2_omp_get_mapped_ptr = c"omp_get_mapped_ptr"(address: *const u8; device) -> *const u8, or ptr::null(), address;
    rflang2_omp_target_associate_ptr =
        c"omp_target_associate_ptr"(host: *const u8, copy: *const u8, bytes: usize, offset: usize; device) -> i32,
        or FAILURE, FAILURE;
    rflang2_omp_target_disassociate_ptr = c"omp_target_disassociate_ptr"(host: *const u8; device) -> i32, or FAILURE, FAILURE;
    rflang2_omp_target_memcpy =
        c"omp_target_memcpy"(to: *mut u8, from: *const u8, bytes: usize, to_offset: usize, from_offset: usize; target, source) -> i32,
        or FAILURE, {
            to.add(to_offset).copy_from(from.add(from_offset), bytes);
            0
        };
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_omp_target_is_present(address: *const u8, device: i32) -> i32 {
    let is_in_gap = Gaps::lock().has(device.into(), address.addr());
    // SAFETY: the caller's promise.
    if is_in_gap { 0 } else { unsafe { rflang2_omp_target_is_in_range(address, device) } }
}

/// The arrays have `rank` elements each, and the last subscript varies fastest, as in C.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_omp_target_memcpy_rect(
    to: *mut u8,
    from: *const u8,
    element_bytes: usize,
    rank: i32,
    volume: *const usize,
    to_offsets: *const usize,
    from_offsets: *const usize,
    to_extents: *const usize,
    from_extents: *const usize,
    target: i32,
    source: i32,
) -> i32 {
    if to.is_null() && from.is_null() {
        return i32::MAX;
    } else if to.is_null() || from.is_null() || rank < 1 {
        return FAILURE;
    }
    // SAFETY: the caller's promise.
    let [volume, to_offsets, from_offsets, to_extents, from_extents] =
        [volume, to_offsets, from_offsets, to_extents, from_extents]
            .map(|array| unsafe { std::slice::from_raw_parts(array, rank as usize) });
    let (length, outer) = volume.split_last().expect("there is a dimension");
    let start = |mut row: usize, offsets: &[usize], extents: &[usize]| {
        let (mut bytes, mut stride) = (0, element_bytes);
        for dimension in (0..volume.len()).rev() {
            let count = outer.get(dimension).copied().unwrap_or(1);
            bytes += (offsets[dimension] + row % count) * stride;
            (row, stride) = (row / count, stride * extents[dimension]);
        }
        bytes
    };
    let copy = |row| {
        let (to_offset, from_offset) = (start(row, to_offsets, to_extents), start(row, from_offsets, from_extents));
        // SAFETY: the caller's promise.
        unsafe { rflang2_omp_target_memcpy(to, from, length * element_bytes, to_offset, from_offset, target, source) }
    };
    (0..outer.iter().product()).filter(|_| *length > 0).map(copy).find(|&status| status != 0).unwrap_or(0)
}

/// Like a task with a depend object, an asynchronous copy waits for its earlier siblings and then runs at once.
fn meet_dependences(count: i32) {
    // SAFETY: that is the type of the function.
    let wait: Option<extern "C" fn()> = unsafe { function(c"GOMP_taskwait", Search::All) };
    wait.filter(|_| count > 0).inspect(|wait| wait());
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_omp_target_memcpy_async(
    to: *mut u8,
    from: *const u8,
    bytes: usize,
    to_offset: usize,
    from_offset: usize,
    target: i32,
    source: i32,
    dependences: i32,
    _objects: *const c_void,
) -> i32 {
    meet_dependences(dependences);
    // SAFETY: the caller's promise.
    unsafe { rflang2_omp_target_memcpy(to, from, bytes, to_offset, from_offset, target, source) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_omp_target_memcpy_rect_async(
    to: *mut u8,
    from: *const u8,
    element_bytes: usize,
    rank: i32,
    volume: *const usize,
    to_offsets: *const usize,
    from_offsets: *const usize,
    to_extents: *const usize,
    from_extents: *const usize,
    target: i32,
    source: i32,
    dependences: i32,
    _objects: *const c_void,
) -> i32 {
    meet_dependences(dependences);
    // SAFETY: the caller's promise.
    unsafe {
        rflang2_omp_target_memcpy_rect(
            to,
            from,
            element_bytes,
            rank,
            volume,
            to_offsets,
            from_offsets,
            to_extents,
            from_extents,
            target,
            source,
        )
    }
}
