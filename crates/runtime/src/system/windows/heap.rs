//! C's heap. All that a program allocates is on it, so that C may free what Fortran has allocated, and the reverse.

pub use std::alloc::System;
use std::ffi::c_void;

pub use libc::{free, malloc, realloc};

unsafe extern "C" {
    pub fn qsort(
        array: *mut c_void,
        count: usize,
        size: usize,
        compare: Option<unsafe extern "C" fn(*const c_void, *const c_void) -> i32>,
    );
}

/// Null, since [`free`] takes no block that this heap has aligned. The compiler asks for none.
pub fn aligned(_alignment: usize, _bytes: usize) -> *mut c_void {
    std::ptr::null_mut()
}

/// Zero, since this heap does not tell how much it has added to a block.
///
/// # Safety
/// `block` came from [`malloc`], and is in use.
#[inline]
pub unsafe fn usable_size(_block: *mut c_void) -> usize {
    0
}

/// This heap has no such setting.
pub fn keep_freed_memory() {}

/// From this size on, `malloc` maps each block afresh.
pub const MAPPING_THRESHOLD: usize = 1 << 20;
