//! Ranges of memory that every image has, each at an address of its own.

use std::ops::Range;

use super::Rank;
use super::mpi::Communicator;

#[derive(Default)]
pub struct Segments {
    own: Vec<Range<usize>>,
    /// Those of the first image, then those of the second, and so on.
    starts: Vec<usize>,
}

impl Segments {
    /// Every image calls it, with its ranges in the same order.
    pub fn exchanged(all: &Communicator, own: Vec<Range<usize>>) -> Segments {
        if all.gather(&[own.len()]).iter().any(|&count| count != own.len()) {
            super::fail("the images do not run the same program");
        }
        let starts = all.gather(&own.iter().map(|range| range.start).collect::<Vec<_>>());
        Segments { own, starts }
    }

    pub fn own(&self) -> &[Range<usize>] {
        &self.own
    }

    fn starts_on(&self, rank: Rank) -> impl Iterator<Item = (&Range<usize>, usize)> {
        self.own.iter().zip(self.starts.iter().copied().skip(rank * self.own.len()))
    }

    /// What corresponds on an image to an address of this one.
    pub fn to_theirs(&self, rank: Rank, address: usize) -> Option<usize> {
        self.starts_on(rank).find(|(own, _)| own.contains(&address)).map(|(own, start)| start + (address - own.start))
    }

    /// The reverse.
    pub fn to_own(&self, rank: Rank, address: usize) -> Option<usize> {
        let within = |(own, start): (&Range<usize>, usize)| own.clone().nth(address.checked_sub(start)?);
        self.starts_on(rank).find_map(within)
    }
}
