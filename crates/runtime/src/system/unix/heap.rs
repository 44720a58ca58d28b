//! C's heap. All that a program allocates is on it, so that C may free what Fortran has allocated, and the reverse.

pub use std::alloc::System;
use std::ffi::c_void;

pub use libc::{free, malloc, qsort, realloc};

/// Like [`malloc`], at a multiple of a power of two.
pub fn aligned(alignment: usize, bytes: usize) -> *mut c_void {
    let mut block = std::ptr::null_mut();
    // SAFETY: it writes only `block`, and leaves that as it is if it fails.
    unsafe { libc::posix_memalign(&mut block, alignment.max(size_of::<usize>()), bytes) };
    block
}

/// The bytes of a block that may be used, which are at least those that were asked for. Zero if that is not known.
///
/// # Safety
/// `block` came from [`malloc`], and is in use.
#[inline]
pub unsafe fn usable_size(block: *mut c_void) -> usize {
    // SAFETY: the caller's promise.
    unsafe {
        cfg_select! {
            target_os = "linux" => { libc::malloc_usable_size(block) }
            target_vendor = "apple" => { libc::malloc_size(block) }
            _ => { 0 }
        }
    }
}

/// Array temporaries come and go in every time step. By default glibc gives their pages back to the system each time,
/// and faulting them in again can take longer than the arithmetic. The user's own tuning is left alone.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let settings = ["GLIBC_TUNABLES", "MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"];
        if settings.iter().all(|name| std::env::var_os(name).is_none()) {
            // SAFETY: these only set limits. The first is the most that glibc allows.
            unsafe {
                libc::mallopt(libc::M_MMAP_THRESHOLD, MAPPING_THRESHOLD as _);
                libc::mallopt(libc::M_TRIM_THRESHOLD, 256 << 20);
            }
        }
    }
}

/// From this size on, `malloc` maps each block afresh. glibc allows no higher setting.
pub const MAPPING_THRESHOLD: usize = 32 << 20;
