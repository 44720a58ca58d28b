//! Coarrays, teams and all else that images do together. `docs/coarrays.md` describes the design.
//!
//! Inside this module an image is known by its [`Rank`]. All that crosses between images goes through a
//! [`Transport`]: on one machine shared memory, and otherwise MPI.

mod access;
mod arena;
mod atomic;
mod coarray;
mod collective;
pub mod ending;
mod events;
mod launch;
mod locks;
mod meeting;
mod mpi;
mod patience;
mod reach;
mod segments;
pub mod shared_heap;
mod status;
mod sync;
mod teams;
mod transport;

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use abi::images::OWN_IMAGE;

pub use self::launch::start;
use self::segments::Segments;
use self::transport::Transport;

/// An index in the initial team, less one.
type Rank = usize;

/// The images of the program.
struct World {
    me: Rank,
    count: usize,
    transport: Box<dyn Transport>,
    /// The program and its libraries, in which the tables of types lie.
    objects: Segments,
    /// A number that differs from one run to the next.
    mark: u64,
}

static WORLD: OnceLock<World> = OnceLock::new();

/// A main program in another language starts the images by its first use of them.
fn world() -> &'static World {
    WORLD.get().unwrap_or_else(|| {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _guard = locked(&ONE_AT_A_TIME);
        WORLD.get().unwrap_or_else(launch::launch)
    })
}

impl World {
    /// For an `image` of the entry points.
    fn rank_of(&self, image: i64) -> Rank {
        if image == OWN_IMAGE { self.me } else { image as Rank - 1 }
    }

    fn image_of(&self, rank: Rank) -> i64 {
        if rank == self.me { OWN_IMAGE } else { rank as i64 + 1 }
    }

    fn others(&self) -> impl Iterator<Item = Rank> {
        (0..self.count).filter(|&rank| rank != self.me)
    }
}

/// The index of this image in the initial team, unless it is the only one. It starts nothing.
pub fn index_among_many() -> Option<usize> {
    WORLD.get().filter(|world| world.count > 1).map(|world| world.me + 1)
}

/// The environment variables that would make a program which this one starts take itself for an image too.
pub fn variables_of_launcher() -> impl Iterator<Item = &'static str> {
    mpi::Launcher::variables().filter(|_| index_among_many().is_some())
}

/// A number that the images have in common and the next run will not have, unless there is only one image.
pub fn mark_of_run() -> Option<u64> {
    WORLD.get().filter(|world| world.count > 1).map(|world| world.mark)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A fault that no statement can answer for.
fn fail(message: impl std::fmt::Display) -> ! {
    crate::program::stop::fail(None, message)
}

/// # Safety
/// `place` is null or a constant of the program.
unsafe fn fail_at(place: *const std::ffi::c_char, message: impl std::fmt::Display) -> ! {
    // SAFETY: the caller's promise.
    crate::program::stop::fail(unsafe { crate::program::stop::optional_c_string(place) }, message)
}
