//! A program of one image, which needs no MPI.

use std::io::Result;
use std::ops::Range;

use super::{Blocks, Change, Channel, State, Transport};
use crate::images::Rank;

pub struct Alone;

impl Transport for Alone {
    fn near(&self) -> Range<usize> {
        0..usize::MAX
    }

    fn own_coarrays(&self) -> Range<usize> {
        0..0
    }

    fn corresponding(&self, _: Rank, own: usize) -> Option<usize> {
        Some(own)
    }

    unsafe fn get(&self, _: Rank, blocks: Blocks, buffer: *mut u8) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { blocks.gather(buffer) };
        Ok(())
    }

    unsafe fn put(&self, _: Rank, blocks: Blocks, buffer: *const u8) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { blocks.scatter(buffer) };
        Ok(())
    }

    unsafe fn update(&self, _: Rank, address: usize, bytes: usize, change: Change) -> u128 {
        // SAFETY: the caller's promise.
        unsafe { change.apply(address, bytes) }
    }

    fn send(&self, _: Rank, _: Channel, _: &[u8]) {
        unreachable!("no image sends to itself")
    }

    fn receive(&self, _: Rank, _: Channel, _: &mut [u8]) -> bool {
        unreachable!("no image sends to itself")
    }

    fn state_of(&self, _: Rank) -> State {
        State::Running
    }

    fn announce(&self, _: State) {}

    fn announce_abort(&self, _: u8) {}

    fn watch(&self, _: &dyn Fn(u8)) {}
}
