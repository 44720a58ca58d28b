//! Coindexed reads and writes, and the collective subroutines.

use abi::descriptor::Header;
use abi::images::{EVERY_IMAGE, stat};

use super::{THIS_IMAGE, on_image, status};
use crate::program::storage::{rflang2_gather, rflang2_scatter};

crate::implements! { abi::images:
    GET = rflang2_prif_get(_, _, _, _);
    PUT = rflang2_prif_put(_, _, _, _);
    GET_STRIDED = rflang2_prif_get_strided(_, _, _);
    PUT_STRIDED = rflang2_prif_put_strided(_, _, _);
    CO_BROADCAST = rflang2_prif_co_broadcast(_, _);
    CO_SUM = rflang2_prif_co_sum(_, _);
    CO_MIN = rflang2_prif_co_min(_, _);
    CO_MAX = rflang2_prif_co_max(_, _);
    CO_REDUCE = rflang2_prif_co_reduce(_, _, _, _);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_get(image: i64, address: *const u8, buffer: *mut u8, bytes: usize) -> i32 {
    // SAFETY: here and below, the buffer is a temporary of the size of the data.
    on_image(image, || unsafe { buffer.copy_from_nonoverlapping(address, bytes) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_put(image: i64, address: *mut u8, buffer: *const u8, bytes: usize) -> i32 {
    // SAFETY: as above.
    on_image(image, || unsafe { address.copy_from_nonoverlapping(buffer, bytes) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_get_strided(image: i64, section: *const Header, buffer: *mut u8) -> i32 {
    // SAFETY: as above.
    on_image(image, || unsafe { rflang2_gather(section, buffer) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_put_strided(image: i64, section: *const Header, buffer: *mut u8) -> i32 {
    // SAFETY: as above.
    on_image(image, || unsafe { rflang2_scatter(section, buffer) })
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_co_broadcast(_data: *const Header, source_image: i64) -> i32 {
    status(source_image == THIS_IMAGE, stat::NO_SUCH_IMAGE)
}

/// Over one image, the result of any operation is the data itself.
fn reduce(result_image: i64) -> i32 {
    status(matches!(result_image, THIS_IMAGE | EVERY_IMAGE), stat::NO_SUCH_IMAGE)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_co_sum(_data: *const Header, result_image: i64) -> i32 {
    reduce(result_image)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_co_min(_data: *const Header, result_image: i64) -> i32 {
    reduce(result_image)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_co_max(_data: *const Header, result_image: i64) -> i32 {
    reduce(result_image)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_prif_co_reduce(
    _data: *const Header,
    result_image: i64,
    _combine: *const (),
    _operation: *const (),
) -> i32 {
    reduce(result_image)
}
