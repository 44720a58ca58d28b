//! Memory that is mapped in whole pages.

use std::io::{Error, Result};
use std::ops::Range;
use std::ptr;

use super::outcome;

/// Zeroed pages that can be read and written.
pub fn map(bytes: usize) -> Result<*mut u8> {
    let protection = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: the mapping is new.
    let start =
        unsafe { libc::mmap(ptr::null_mut(), bytes, protection, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0) };
    if start == libc::MAP_FAILED { Err(Error::last_os_error()) } else { Ok(start.cast()) }
}

/// Asks for huge pages where they lie wholly between two addresses. The system may decline.
pub fn prefer_huge(addresses: Range<usize>) {
    let (start, bytes) = whole_huge_pages(addresses);
    #[cfg(target_os = "linux")]
    if bytes > 0 {
        // SAFETY: the advice changes no data, and is refused for what is not mapped.
        unsafe { libc::madvise(start, bytes, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (start, bytes);
}

/// Lets the system take pages back if it runs short of memory before they are next written.
///
/// # Safety
/// Nothing needs the data between these addresses.
pub unsafe fn offer(addresses: Range<usize>) {
    let (start, bytes) = whole_huge_pages(addresses);
    // SAFETY: the caller's promise.
    unsafe { libc::madvise(start, bytes, libc::MADV_FREE) };
}

fn whole_huge_pages(addresses: Range<usize>) -> (*mut libc::c_void, usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = addresses.start.next_multiple_of(HUGE_PAGE);
    (ptr::without_provenance_mut(start), addresses.end.saturating_sub(start) / HUGE_PAGE * HUGE_PAGE)
}

/// Whether the page at an address is in memory. True if the system does not say.
pub fn is_resident(address: usize) -> bool {
    const LARGEST_PAGE: usize = 64 << 10;
    let mut state = 1;
    // SAFETY: the answer for one page is one byte.
    unsafe { libc::mincore(ptr::without_provenance_mut(address / LARGEST_PAGE * LARGEST_PAGE), 1, &raw mut state) };
    state & 1 != 0
}

/// Lets the code in some pages run. They can no longer be written.
///
/// # Safety
/// They are whole pages from [`map`].
pub unsafe fn make_executable(start: *mut u8, bytes: usize) -> Result<()> {
    unsafe extern "C" {
        #[cfg(target_vendor = "apple")]
        fn sys_icache_invalidate(start: *mut u8, bytes: usize);
        #[cfg(not(target_vendor = "apple"))]
        fn __clear_cache(start: *mut u8, end: *mut u8);
    }
    // SAFETY: the caller's promise.
    unsafe {
        outcome(libc::mprotect(start.cast(), bytes, libc::PROT_READ | libc::PROT_EXEC))?;
        // x86 makes new code visible to instruction fetch by itself.
        if cfg!(not(target_arch = "x86_64")) {
            #[cfg(target_vendor = "apple")]
            sys_icache_invalidate(start, bytes);
            #[cfg(not(target_vendor = "apple"))]
            __clear_cache(start, start.add(bytes));
        }
    }
    Ok(())
}

pub fn size() -> usize {
    // SAFETY: it has no conditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// The bytes of the machine's memory.
pub fn installed() -> usize {
    // SAFETY: it has no conditions.
    size() * unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) }.max(1) as usize
}

/// Like [`map`], for far more than will be used.
pub fn reserve(bytes: usize) -> Result<usize> {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: the mapping is new.
    match unsafe { libc::mmap(ptr::null_mut(), bytes, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) } {
        libc::MAP_FAILED => Err(Error::last_os_error()),
        start => Ok(start.expose_provenance()),
    }
}

/// # Safety
/// Nothing uses the pages any more.
pub unsafe fn unmap(addresses: Range<usize>) {
    // SAFETY: the caller's promise.
    unsafe { libc::munmap(ptr::with_exposed_provenance_mut(addresses.start), addresses.len()) };
}

/// Gives whole pages back to the system, whether they are shared or not.
///
/// # Safety
/// Nothing needs the data between these addresses.
pub unsafe fn discard(addresses: Range<usize>) {
    let start = addresses.start.next_multiple_of(size());
    let bytes = addresses.end.saturating_sub(start) / size() * size();
    // SAFETY: the caller's promise.
    let advise = |advice| outcome(unsafe { libc::madvise(ptr::with_exposed_provenance_mut(start), bytes, advice) });
    #[cfg(target_os = "linux")]
    if advise(libc::MADV_REMOVE).is_ok() {
        return;
    }
    _ = advise(libc::MADV_DONTNEED);
}
