//! The ways in which images reach each other.

mod alone;
mod change;
mod mailbox;
mod network;
mod one_machine;

use std::io::Result;
use std::ops::Range;
use std::sync::atomic::{Ordering, fence};

pub use self::alone::Alone;
pub use self::change::{Change, number_in, store_number};
pub use self::network::Network;
pub use self::one_machine::OneMachine;
use super::Rank;

/// Stretches of equal length in the memory of one image.
#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    pub starts: &'a [usize],
    pub length: usize,
}

impl Blocks<'_> {
    pub fn bytes(&self) -> usize {
        self.starts.len() * self.length
    }

    /// From the first byte in any of them to the last.
    pub fn span(&self) -> Range<usize> {
        let starts = || self.starts.iter().copied();
        starts().min().unwrap_or(0)..starts().max().map_or(0, |last| last + self.length)
    }

    /// # Safety
    /// They can be read here, and the buffer has room for them.
    pub unsafe fn gather(&self, buffer: *mut u8) {
        for (index, &start) in self.starts.iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { buffer.add(index * self.length).copy_from(std::ptr::with_exposed_provenance(start), self.length) };
        }
    }

    /// # Safety
    /// They can be written here, and the buffer holds as many bytes.
    pub unsafe fn scatter(&self, buffer: *const u8) {
        for (index, &start) in self.starts.iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe {
                buffer.add(index * self.length).copy_to(std::ptr::with_exposed_provenance_mut(start), self.length)
            };
        }
    }
}

/// The messages from one image to another keep their order within each of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Channel {
    /// SYNC IMAGES.
    Pair,
    /// What all images of a team do.
    Team,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Running,
    Stopped,
    Failed,
    /// Error termination has begun, and the image has written its output.
    Aborted,
}

impl State {
    fn from_code(code: u8) -> State {
        [State::Running, State::Stopped, State::Failed, State::Aborted][usize::from(code)]
    }

    /// Whether the other images go on without it.
    pub fn is_gone(self) -> bool {
        matches!(self, State::Stopped | State::Failed)
    }
}

/// Any thread may copy and update data. Only one at a time sends and receives.
pub trait Transport: Send + Sync {
    /// The addresses of any image that can be used here as they are.
    fn near(&self) -> Range<usize>;

    /// The room for allocatable coarrays, which has one size on every image. Empty if they come from C's heap.
    fn own_coarrays(&self) -> Range<usize>;

    /// Comes once for each part of that room, before its first use. False if that fails.
    fn expose(&self, _part: Range<usize>) -> bool {
        true
    }

    /// Where an image has what corresponds to data in a coarray of this one.
    fn corresponding(&self, rank: Rank, own: usize) -> Option<usize>;

    /// # Safety
    /// The buffer has room for the blocks, which take at most [`LARGEST_TRANSFER`] bytes.
    unsafe fn get(&self, rank: Rank, blocks: Blocks, buffer: *mut u8) -> Result<()>;

    /// Other images may see the data as late as the next [`Transport::end_segment`].
    ///
    /// # Safety
    /// As for [`Transport::get`].
    unsafe fn put(&self, rank: Rank, blocks: Blocks, buffer: *const u8) -> Result<()>;

    /// Gives what the atom was.
    ///
    /// # Safety
    /// That image has an integer of this size there.
    unsafe fn update(&self, rank: Rank, address: usize, bytes: usize, change: Change) -> u128;

    /// Completes what this image has written, and shows it what others have completed.
    fn end_segment(&self) {
        fence(Ordering::SeqCst);
    }

    /// The message is dropped if that image is gone.
    fn send(&self, to: Rank, channel: Channel, message: &[u8]);

    /// Whether a message has come. It must have the size of the buffer.
    fn receive(&self, from: Rank, channel: Channel, message: &mut [u8]) -> bool;

    /// Comes in each round of a wait.
    fn make_progress(&self) {}

    /// All that the image sent before it changed its state can be received.
    fn state_of(&self, rank: Rank) -> State;

    /// For [`State::Stopped`] or [`State::Failed`].
    fn announce(&self, state: State);

    /// Makes this image [`State::Aborted`], and tells the others the exit status. A signal handler may call it.
    fn announce_abort(&self, status: u8);

    /// Runs on a thread of its own. Once any image is aborted, it calls `on_alarm` again and again with the exit status.
    fn watch(&self, on_alarm: &dyn Fn(u8));

    /// Once every image is gone.
    fn close(&self) {}
}

/// MPI counts in 32 bits, and the system copies no more than this at once either.
pub const LARGEST_TRANSFER: usize = 1 << 30;
