//! The beginning and the end of a Fortran main program.

use std::ffi::{OsString, c_char};
use std::sync::OnceLock;

use crate::system::{heap, process, thread};

crate::implements! { abi::program: START = rflang2_start(_, _, _); FINISH = rflang2_finish(); }

static ARGUMENTS: OnceLock<Vec<Vec<u8>>> = OnceLock::new();

/// The command name and the arguments. With a main program in another language, the C library has kept them.
pub fn arguments() -> &'static [Vec<u8>] {
    ARGUMENTS.get_or_init(|| process::args_os().map(OsString::into_encoded_bytes).collect())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_start(argc: i32, argv: *const *const c_char, convert: *const c_char) {
    // SAFETY: they are those of `main`.
    ARGUMENTS.get_or_init(|| unsafe { process::arguments_of_main(argc, argv) });
    // SAFETY: it is null or a constant of the program.
    unsafe { crate::io::start_program(convert) };
    // SAFETY: they are those of `main`.
    unsafe { crate::io::libgfortran::share_arguments(argc, argv) };
    crate::images::start();
    heap::keep_freed_memory();
    thread::make_room_for_threadprivate();
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_finish() {
    crate::check::leaks::note_end_of_main();
    crate::io::flush_all();
    crate::io::libgfortran::refuse_shared_units();
}
