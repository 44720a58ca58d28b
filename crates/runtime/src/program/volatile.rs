//! What keeps the optimiser from remembering a VOLATILE variable.

use std::ffi::c_void;

crate::implements! { abi::program: EXPOSE = rflang2_expose(_); }

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_expose(_variable: *mut c_void) {}
