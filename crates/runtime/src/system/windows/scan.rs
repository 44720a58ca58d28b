//! Reads all the memory that the process can write.

use std::ptr;

use windows_sys::Win32::System::Diagnostics::Debug::ReadProcessMemory;
use windows_sys::Win32::System::Memory::{
    MEM_COMMIT, MEMORY_BASIC_INFORMATION, PAGE_READWRITE, PAGE_WRITECOPY, VirtualQuery,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

pub use crate::system::common::Stack;

const WORD: usize = size_of::<usize>();
const BUFFER: usize = 32 << 10;

/// The pages from that of an address on that are alike. None beyond the last.
fn region_at(address: usize) -> Option<MEMORY_BASIC_INFORMATION> {
    let mut region = MEMORY_BASIC_INFORMATION::default();
    // SAFETY: it takes any address, and fills the structure.
    (unsafe { VirtualQuery(ptr::without_provenance(address), &mut region, size_of_val(&region)) } != 0)
        .then_some(region)
}

/// Gives `visit` the address and the value of each word, and says how many bytes there were. Other threads may change or
/// unmap memory meanwhile, which is why the system does the reading.
#[inline(never)]
pub fn for_each_word(stack: Stack, mut visit: impl FnMut(usize, usize)) -> Option<usize> {
    let mut buffer = [0_usize; BUFFER / WORD];
    let (own, mut total) = (buffer.as_ptr_range().end.addr(), 0);
    let own_stack = region_at(own)?.AllocationBase;
    let regions = std::iter::successors(region_at(0), |last| region_at(last.BaseAddress.addr() + last.RegionSize));
    for region in regions.filter(|it| it.State == MEM_COMMIT && matches!(it.Protect, PAGE_READWRITE | PAGE_WRITECOPY)) {
        let (start, end) = (region.BaseAddress.addr(), region.BaseAddress.addr() + region.RegionSize);
        let first = match stack {
            _ if region.AllocationBase != own_stack => start,
            Stack::InUse => start.max(own),
            Stack::None => continue,
        };
        for address in (first..end).step_by(BUFFER) {
            let (from, to, mut read) = (ptr::without_provenance(address), buffer.as_mut_ptr().cast(), 0);
            // SAFETY: the buffer has room.
            unsafe { ReadProcessMemory(GetCurrentProcess(), from, to, BUFFER.min(end - address), &mut read) };
            total += read;
            buffer[..read / WORD].iter().enumerate().for_each(|(index, &word)| visit(address + index * WORD, word));
        }
    }
    Some(total)
}
