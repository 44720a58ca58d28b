//! How images end: each by itself, or all at once on an error.
//!
//! An image that has stopped or failed stays until all have, since the others may still use its data.

use std::ffi::c_char;
use std::sync::OnceLock;
use std::time::Duration;

use super::mpi::Library;
use super::patience::Patience;
use super::transport::State;
use super::{WORLD, World, world};
use crate::program::stop;
use crate::system::clock::Instant;
use crate::system::{process, thread};

crate::implements! { abi::images: FAIL_IMAGE = rflang2_prif_fail_image(_); }

/// How long an image that has met an error waits for the others to write their output.
const TIME_TO_SAVE: Duration = Duration::from_secs(1);

/// How long they then wait for the launcher to end them.
const TIME_TO_BE_ENDED: Duration = Duration::from_secs(8);

fn many() -> Option<&'static World> {
    WORLD.get().filter(|world| world.count > 1)
}

pub(super) fn prepare(world: &'static World) {
    extern "C" fn at_exit() {
        leave(State::Stopped);
    }
    process::at_exit(at_exit);
    let watch = || world.transport.watch(&|status| follow(world, status));
    if let Err(error) = thread::start_in_background(watch) {
        super::fail(format_args!("cannot start a thread: {error}"));
    }
}

/// What an image does, again and again, once it has learnt of an error.
fn follow(world: &World, status: u8) {
    static SINCE: OnceLock<Instant> = OnceLock::new();
    if world.transport.state_of(world.me) == State::Running {
        crate::io::end_output();
        world.transport.announce_abort(status);
    }
    if SINCE.get_or_init(Instant::now).elapsed() > TIME_TO_BE_ENDED {
        process::exit_from_handler(status.into());
    }
}

fn leave(state: State) {
    let Some(world) = many().filter(|world| world.transport.state_of(world.me) == State::Running) else { return };
    let Some(library) = Library::started().filter(|library| !library.has_ended()) else { return };
    crate::io::flush_all();
    world.transport.end_segment();
    world.transport.announce(state);
    let mut patience = Patience::default();
    while !world.others().all(|rank| world.transport.state_of(rank).is_gone()) {
        world.transport.make_progress();
        patience.wait();
    }
    world.transport.close();
    library.end();
}

/// Lets the other images write their output, once this one has. A signal handler may call it.
pub fn warn_others(status: i32) {
    let Some(world) = many() else { return };
    world.transport.announce_abort(status as u8);
    let start = Instant::now();
    while world.others().any(|rank| world.transport.state_of(rank) == State::Running) && start.elapsed() < TIME_TO_SAVE
    {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Error termination of every image. It returns if there is no other.
pub fn abort_all(status: i32) {
    warn_others(status);
    if let Some(library) = many().and(Library::started()) {
        process::flush_c_streams();
        library.abort(status);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_fail_image(place: *const c_char) -> ! {
    if world().count == 1 {
        // SAFETY: it is a constant of the program.
        unsafe { super::fail_at(place, "the only image has failed") }
    }
    leave(State::Failed);
    stop::terminate(0)
}
