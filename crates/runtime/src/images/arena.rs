//! Hands out parts of a range of addresses. Its choices depend only on which parts are in use, so images that allocate
//! alike get the same offsets, whatever their teams did in between.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::system::{heap, pages};

#[derive(Default)]
pub struct Arena {
    /// The size of each free part by its start.
    by_start: BTreeMap<usize, usize>,
    /// The size and the start of each.
    by_size: BTreeSet<(usize, usize)>,
}

impl Arena {
    /// No block spans two ranges that are apart.
    pub fn new(ranges: impl IntoIterator<Item = Range<usize>>) -> Arena {
        let mut arena = Arena::default();
        ranges.into_iter().for_each(|range| arena.add(range));
        arena
    }

    /// The start of the smallest free part that is large enough.
    pub fn take(&mut self, bytes: usize) -> Option<usize> {
        let &(size, start) = self.by_size.range((bytes, 0)..).next()?;
        self.remove(start);
        self.add(start + bytes..start + size);
        Some(start)
    }

    /// # Safety
    /// The block came from [`Arena::take`], and nothing needs its data.
    pub unsafe fn give(&mut self, mut block: Range<usize>) {
        if block.len() >= heap::MAPPING_THRESHOLD {
            // SAFETY: the caller's promise.
            unsafe { pages::discard(block.clone()) };
        }
        if let Some((&start, _)) =
            self.by_start.range(..block.start).next_back().filter(|it| it.0 + it.1 == block.start)
        {
            self.remove(start);
            block.start = start;
        }
        block.end += self.remove(block.end);
        self.add(block);
    }

    fn add(&mut self, part: Range<usize>) {
        if !part.is_empty() {
            self.by_start.insert(part.start, part.len());
            self.by_size.insert((part.len(), part.start));
        }
    }

    /// Gives its size, which is zero if no free part starts there.
    fn remove(&mut self, start: usize) -> usize {
        self.by_start.remove(&start).inspect(|&size| _ = self.by_size.remove(&(size, start))).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_past_leaves_no_trace() {
        let mut arena = Arena::new([0..100, 110..400]);
        let blocks = [60, 60, 30, 200].map(|bytes| (arena.take(bytes).unwrap(), bytes));
        assert_eq!(blocks.map(|it| it.0), [0, 110, 60, 170]);
        assert_eq!(arena.take(31), None);
        for (start, bytes) in [2, 1, 0, 3].map(|index| blocks[index]) {
            // SAFETY: such small blocks are not touched.
            unsafe { arena.give(start..start + bytes) };
        }
        assert_eq!(arena.by_start, [(0, 100), (110, 290)].into());
    }
}
