//! Memory that is mapped in whole pages.

use std::io::{Error, Result};
use std::ops::Range;
use std::ptr;

use windows_sys::Win32::System::Diagnostics::Debug::FlushInstructionCache;
use windows_sys::Win32::System::Memory::{
    MEM_COMMIT, MEM_RELEASE, MEM_RESERVE, MEM_RESET, PAGE_EXECUTE_READ, PAGE_READWRITE, VirtualAlloc, VirtualFree,
    VirtualProtect,
};
use windows_sys::Win32::System::SystemInformation::GetPhysicallyInstalledSystemMemory;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::outcome;

/// Zeroed pages that can be read and written.
pub fn map(bytes: usize) -> Result<*mut u8> {
    // SAFETY: the mapping is new.
    let start = unsafe { VirtualAlloc(ptr::null(), bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE) };
    if start.is_null() { Err(Error::last_os_error()) } else { Ok(start.cast()) }
}

/// Large pages need a privilege here, and cannot be had for memory that is in use.
pub fn prefer_huge(_addresses: Range<usize>) {}

/// Lets the system take pages back if it runs short of memory before they are next written.
///
/// # Safety
/// Nothing needs the data between these addresses.
pub unsafe fn offer(addresses: Range<usize>) {
    let start = addresses.start.next_multiple_of(size());
    let bytes = addresses.end.saturating_sub(start) / size() * size();
    // SAFETY: the caller's promise.
    unsafe { VirtualAlloc(ptr::with_exposed_provenance(start), bytes, MEM_RESET, PAGE_READWRITE) };
}

/// The same for any pages, which is all that can be done to a part of the heap.
pub use offer as discard;

/// Whether the page at an address is in memory. True, since only [`prefer_huge`] would act on it.
pub fn is_resident(_address: usize) -> bool {
    true
}

/// Lets the code in some pages run. They can no longer be written.
///
/// # Safety
/// They are whole pages from [`map`].
pub unsafe fn make_executable(start: *mut u8, bytes: usize) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        outcome(VirtualProtect(start.cast(), bytes, PAGE_EXECUTE_READ, &mut 0))?;
        outcome(FlushInstructionCache(GetCurrentProcess(), start.cast(), bytes))
    }
}

/// It is the same on every processor that Windows runs on.
pub fn size() -> usize {
    4 << 10
}

/// The bytes of the machine's memory.
pub fn installed() -> usize {
    let mut kibibytes = 0;
    // SAFETY: it fills the variable.
    unsafe { GetPhysicallyInstalledSystemMemory(&mut kibibytes) };
    (kibibytes as usize * 1024).max(size())
}

/// Like [`map`]. Windows promises no more memory than it has.
pub fn reserve(bytes: usize) -> Result<usize> {
    map(bytes).map(<*mut u8>::expose_provenance)
}

/// # Safety
/// They are a whole mapping, which nothing uses any more.
pub unsafe fn unmap(addresses: Range<usize>) {
    // SAFETY: the caller's promise.
    unsafe { VirtualFree(ptr::with_exposed_provenance_mut(addresses.start), 0, MEM_RELEASE) };
}
