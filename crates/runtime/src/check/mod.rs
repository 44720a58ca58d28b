//! The run-time side of `-fcheck`.

pub mod definedness;
pub mod leaks;
mod quarantine;
mod shadow;

use std::ffi::{CStr, c_char};

use abi::calls::{LoneScalar, Profile};

use crate::program::stop::{fail, optional_c_string};

crate::implements! { abi::check:
    FAILED = rflang2_check_failed(_, _, _, _, _);
    COMPARE_CALL = rflang2_compare_call(_, _, _);
}

/// `malloc` starts each block at a multiple of this.
const GRANULE: usize = 16;

/// An address in a form that a search for pointers does not take for one, or the reverse. The order is kept.
fn disguised(address: usize) -> usize {
    address ^ (1 << (usize::BITS - 2))
}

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
/// All three are C strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_compare_call(
    place: *const c_char,
    reference: *const c_char,
    definition: *const c_char,
) {
    // SAFETY: the caller's promise.
    let profile = |text| Profile::parse(&unsafe { CStr::from_ptr(text) }.to_string_lossy());
    let Some((reference, definition)) = profile(reference).zip(profile(definition)) else { return };
    if let Some(disagreement) = definition.disagreement(&reference, LoneScalar::IsOneElement) {
        // SAFETY: the caller's promise.
        fail(unsafe { optional_c_string(place) }, disagreement.message);
    }
}
