//! Reads all that the process has written to its own memory. Only Linux allows that.

use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;

use super::pages;
pub use crate::system::common::Stack;

const WORD: usize = size_of::<usize>();
const BUFFER: usize = 32 << 10;
const PAGES_AT_ONCE: usize = 512;
/// In an entry of the map of pages: it is in memory, or in swap.
const IS_TOUCHED: u64 = 3 << 62;

/// The private mappings that can be written. One that is far larger than the machine is a sanitizer's.
fn mappings() -> Option<Vec<Range<usize>>> {
    let largest = 64 * pages::installed();
    let parse = |line: &[u8]| {
        let (addresses, rest) = line.utf8_chunks().next()?.valid().split_once(' ')?;
        let (start, end) =
            addresses.split_once('-').filter(|_| matches!(rest.as_bytes(), [b'r', b'w', _, b'p', ..]))?;
        Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
    };
    let text = std::fs::read("/proc/self/maps").ok()?;
    Some(text.split(|&byte| byte == b'\n').filter_map(parse).filter(|it| it.len() <= largest).collect())
}

/// Gives `visit` the address and the value of each word, and says how many bytes there were. Other threads may change or
/// unmap memory meanwhile, which is why the system does the reading.
#[inline(never)]
pub fn for_each_word(stack: Stack, mut visit: impl FnMut(usize, usize)) -> Option<usize> {
    let (memory, page_map) = (File::open("/proc/self/mem").ok()?, File::open("/proc/self/pagemap").ok()?);
    let (mut buffer, mut entries) = ([0_u8; BUFFER], [[0_u8; 8]; PAGES_AT_ONCE]);
    let (own, page, mut total) = (buffer.as_ptr_range().end.addr().next_multiple_of(WORD), pages::size(), 0);
    for mapping in mappings()? {
        let first = match stack {
            _ if !mapping.contains(&own) => mapping.start,
            Stack::InUse => own,
            Stack::None => continue,
        };
        for window in mapping.clone().step_by(PAGES_AT_ONCE * page) {
            let entries = &mut entries[..PAGES_AT_ONCE.min((mapping.end - window) / page)];
            page_map.read_exact_at(entries.as_flattened_mut(), (window / page * 8) as u64).ok()?;
            let is_touched = |entry: &[u8; 8]| u64::from_ne_bytes(*entry) & IS_TOUCHED != 0;
            let mut end = window;
            for run in entries.chunk_by(|one, other| is_touched(one) == is_touched(other)) {
                let start = end.max(first);
                end += run.len() * page;
                for address in (start..end).step_by(BUFFER).filter(|_| is_touched(&run[0])) {
                    let wanted = &mut buffer[..BUFFER.min(end - address)];
                    let read = memory.read_at(wanted, address as u64).unwrap_or(0);
                    total += read;
                    let words = wanted[..read].as_chunks().0.iter().map(|&word| usize::from_ne_bytes(word));
                    words.enumerate().for_each(|(index, word)| visit(address + index * WORD, word));
                }
            }
        }
    }
    Some(total)
}
