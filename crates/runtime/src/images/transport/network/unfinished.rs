//! The puts that may still be on their way. MPI keeps no order between them and later calls, but a program sees its own
//! writes, so an access that overlaps one waits for it.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::images::Rank;

/// More would only let MPI's queues grow.
const MOST_FOR_AN_IMAGE: usize = 1024;

/// For each image, the end of each range by its start. They do not overlap.
#[derive(Default)]
pub struct Unfinished(FxHashMap<Rank, BTreeMap<usize, usize>>);

impl Unfinished {
    /// If so, they are forgotten, and the caller waits for all that go to that image.
    pub fn must_arrive_before(&mut self, rank: Rank, access: &Range<usize>) -> bool {
        let is_due = self.0.get(&rank).is_some_and(|puts| {
            puts.len() >= MOST_FOR_AN_IMAGE
                || puts.range(..access.end).next_back().is_some_and(|(_, &end)| end > access.start)
        });
        is_due && self.0.remove(&rank).is_some()
    }

    pub fn add(&mut self, rank: Rank, put: Range<usize>) {
        self.0.entry(rank).or_default().insert(put.start, put.end);
    }

    /// The images that have any.
    pub fn take_all(&mut self) -> impl Iterator<Item = Rank> {
        self.0.drain().map(|(rank, _)| rank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_overlap_waits() {
        let mut unfinished = Unfinished::default();
        unfinished.add(1, 10..20);
        unfinished.add(1, 30..40);
        assert!(!unfinished.must_arrive_before(1, &(20..30)) && !unfinished.must_arrive_before(2, &(10..20)));
        assert!(unfinished.must_arrive_before(1, &(0..11)));
        assert_eq!(unfinished.take_all().count(), 0);
    }
}
