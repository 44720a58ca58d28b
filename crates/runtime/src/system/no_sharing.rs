//! Stands for the module `sharing` on every system but Linux. The first step fails.

use std::io::{ErrorKind, Result};
use std::ops::Range;
use std::sync::atomic::AtomicU32;

pub use crate::system::common::Direction;

pub enum SharedMemory {}

impl SharedMemory {
    pub fn create(_bytes: usize) -> Result<SharedMemory> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn open(_process: usize, _key: usize) -> Result<SharedMemory> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn key(&self) -> usize {
        match *self {}
    }

    pub fn map(&self, _address: usize, _bytes: usize) -> Result<usize> {
        match *self {}
    }

    pub unsafe fn take_over(&self, _range: Range<usize>, _offset: usize) -> Result<()> {
        match *self {}
    }
}

pub fn admit_siblings() {}

pub unsafe fn copy_with(_process: usize, _: Direction, _blocks: &[usize], _length: usize, _: *mut u8) -> Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn wait_for(_word: &AtomicU32) {}

pub fn wake_all(_word: &AtomicU32) {}
