//! Finds out whether a launcher has started the program, and joins the images if so.

use std::ffi::{c_char, c_int};

use super::mpi::{self, Communicator, Launcher, Library};
use super::segments::Segments;
use super::transport::{Alone, Network, OneMachine, Transport};
use super::{WORLD, World, coarray, ending, reach, teams, world};
use crate::system::loader::{self, Search};
use crate::system::{clock, process, signal};

loader::weakly_linked!(MANY_IMAGES: &'static u8 = "rflang2_many_images");

/// Before a main program, so that no image waits for another to make its first use of coarrays.
pub fn start() {
    if launcher().is_some() {
        world();
    }
}

/// None unless the program is to be one of several images.
fn launcher() -> Option<Launcher> {
    MANY_IMAGES.and_then(|_| Launcher::of_this_process()).filter(|launcher| launcher.size > 1)
}

#[cold]
pub(super) fn launch() -> &'static World {
    let joined = match launcher() {
        Some(launcher) => join(&launcher),
        None => World { me: 0, count: 1, transport: Box::new(Alone), objects: Segments::default(), mark: 0 },
    };
    reach::set_memory(joined.transport.near(), joined.transport.own_coarrays());
    teams::begin(&joined);
    let world = WORLD.get_or_init(|| joined);
    if world.count > 1 {
        crate::check::definedness::rflang2_note_unchecked();
        ending::prepare(world);
    }
    world
}

fn join(launcher: &Launcher) -> World {
    // What MPI loads may differ from one machine to the next.
    let objects = loader::objects();
    let all = Communicator::of_world(signal::keeping_handlers(|| Library::start(launcher)));
    if all.size != launcher.size {
        let (asked, found) = (launcher.size, all.size);
        super::fail(format_args!("the launcher started {asked} images, but MPI knows of {found}. {}", mpi::ADVICE));
    }
    let objects = Segments::exchanged(&all, objects);
    let mark =
        all.gather(&[clock::since_1970().as_nanos() as usize ^ (process::id() as usize).reverse_bits()])[0] as u64;
    let (me, count, statics) = (all.rank, all.size, coarray::static_coarrays());
    let on_one_machine = all.all_agree(!is_network_forced()).then(|| OneMachine::connect(all, &statics)).flatten();
    let transport: Box<dyn Transport> = match on_one_machine {
        Some(transport) => Box::new(transport),
        None => Box::new(Network::connect(all, statics)),
    };
    World { me, count, transport, objects, mark }
}

fn is_network_forced() -> bool {
    const NAME: &str = "RFLANG_COARRAY_TRANSPORT";
    match process::var_os(NAME) {
        Some(value) if value == "network" => true,
        Some(value) if value != "auto" && !value.is_empty() => {
            super::fail(format_args!("{NAME} is '{}', but must be 'auto' or 'network'", value.display()))
        }
        _ => false,
    }
}

// The images need MPI for longer than the program does, so its own calls to start and to end MPI do nothing.

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_mpi_init(argc: *mut c_int, argv: *mut *mut *mut c_char) -> c_int {
    // SAFETY: here and below, the function of that name has this type.
    unsafe { unless_started(c"PMPI_Init", |init: unsafe extern "C" fn(_, _) -> c_int| init(argc, argv)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_mpi_init_thread(
    argc: *mut c_int,
    argv: *mut *mut *mut c_char,
    required: c_int,
    provided: *mut c_int,
) -> c_int {
    // SAFETY: as above, and `provided` is the caller's variable.
    unsafe {
        let init = |init: unsafe extern "C" fn(_, _, _, _) -> c_int| init(argc, argv, required, provided);
        let code = unless_started(c"PMPI_Init_thread", init);
        Library::started().inspect(|library| *provided = library.thread_level);
        code
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_prif_mpi_finalize() -> c_int {
    // SAFETY: as above.
    unsafe { unless_started(c"PMPI_Finalize", |finalize: unsafe extern "C" fn() -> c_int| finalize()) }
}

/// # Safety
/// `F` points to a function of the type that MPI's has.
unsafe fn unless_started<F>(name: &std::ffi::CStr, call: impl FnOnce(F) -> c_int) -> c_int {
    start();
    if Library::started().is_some() {
        return 0;
    }
    // SAFETY: the caller's promise.
    let function = unsafe { loader::function(name, Search::Later) };
    call(function.unwrap_or_else(|| super::fail("the program calls MPI, but was linked without it")))
}
