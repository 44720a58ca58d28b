//! What the process inherits, and how it ends: LLVM ends it by itself on a fatal error and for `-mllvm --help`, and a
//! signal may.

#![allow(unsafe_code, reason = "the C library is called")]

use std::ffi::c_int;

// SAFETY: these are the C library's declarations, and any function may be registered for the exit.
unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> c_int;
    fn signal(number: c_int, handler: usize) -> usize;
}

/// Has `handler` called however the process exits.
pub fn at_exit(handler: extern "C" fn()) {
    atexit(handler);
}

/// Whether the process was started with this signal ignored. It must be asked before a handler is installed.
pub fn is_signal_ignored(number: c_int) -> bool {
    const IGNORE: usize = 1;
    // SAFETY: the action is put back as it was.
    unsafe {
        let previous = signal(number, IGNORE);
        signal(number, previous);
        previous == IGNORE
    }
}

/// The jobserver that the environment names. It must be asked for before the process opens any file.
pub fn inherited_jobserver() -> Result<jobserver::Client, jobserver::FromEnvError> {
    // SAFETY: the descriptors are checked to be open pipes, and are duplicated, not taken over.
    unsafe { jobserver::Client::from_env_ext(true) }.client
}
