//! LLVM ends the process by itself on a fatal error, and for `-mllvm --help`.

#![allow(unsafe_code, reason = "the C library is called")]

// SAFETY: this is the C library's declaration, and any function may be registered.
unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> std::ffi::c_int;
}

/// Has `handler` called however the process exits.
pub fn at_exit(handler: extern "C" fn()) {
    atexit(handler);
}
