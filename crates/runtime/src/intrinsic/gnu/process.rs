//! The process, its user and its host.

use std::ffi::c_void;
use std::time::Duration;

use super::{set_name, set_status, system_name};
use crate::argument::Argument;
use crate::intrinsic::command::start_command;
use crate::program::stop::{report, terminate};
use crate::system::process::{self, INVALID_ARGUMENT, os_str};
use crate::system::{signal, thread};

crate::implements! { abi::intrinsics: SIGNAL = rflang2_signal(_, _); }

crate::implements! { abi::intrinsics::described:
    ABORT = rflang2_abort();
    EXIT = rflang2_exit(_);
    SYSTEM = rflang2_system(_, _);
    SLEEP = rflang2_sleep(_);
    KILL = rflang2_kill(_, _, _);
    GETPID = rflang2_getpid();
    GETUID = rflang2_getuid();
    GETGID = rflang2_getgid();
    GETLOG = rflang2_getlog(_);
    HOSTNM = rflang2_hostnm(_, _);
    PUTENV = rflang2_putenv(_, _);
    IERRNO = rflang2_ierrno();
    GERROR = rflang2_gerror(_);
    PERROR = rflang2_perror(_);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_abort() -> ! {
    crate::io::flush_all();
    process::abort()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_exit(status: Argument) -> ! {
    terminate(status.integer().unwrap_or(0) as i32)
}

/// Gives the status as the C function does.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_system(command: Argument, status: Argument) -> i64 {
    let result = start_command(command).and_then(|mut child| child.wait());
    status.set_integer(result.map_or(-1, |status| process::wait_status(status).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_sleep(seconds: Argument) {
    thread::sleep(Duration::from_secs(seconds.integer().unwrap_or(0).max(0) as u64));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_signal(number: i32, handler: *const c_void) -> i64 {
    // SAFETY: the program vouches for its handler.
    unsafe { signal::replace_handler(number, handler) as i64 }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_kill(pid: Argument, number: Argument, status: Argument) -> i64 {
    let value = |argument: Argument| argument.integer().unwrap_or(0) as i32;
    set_status(status, signal::send(value(pid), value(number)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_getpid() -> i64 {
    process::id().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_getuid() -> i64 {
    process::user_id().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_getgid() -> i64 {
    process::group_id().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_getlog(name: Argument) {
    name.set_text(&process::user_name().unwrap_or_default());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_hostnm(name: Argument, status: Argument) -> i64 {
    set_status(status, set_name(name, process::host_name()))
}

/// `NAME=VALUE` sets a variable, and `NAME` removes it.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_putenv(assignment: Argument, status: Argument) -> i64 {
    let text = system_name(assignment);
    let mut parts = text.as_encoded_bytes().splitn(2, |&byte| byte == b'=').map(os_str);
    let Some(name) = parts.next().filter(|name| !name.is_empty()) else {
        return status.set_integer(INVALID_ARGUMENT.into());
    };
    // SAFETY: as in C, the program must not read the environment on another thread meanwhile.
    unsafe {
        match parts.next() {
            Some(value) => process::set_var(name, value),
            None => process::remove_var(name),
        }
    }
    status.set_integer(0)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_ierrno() -> i64 {
    process::last_error_number().into()
}

fn last_error_message() -> Vec<u8> {
    process::error_message(process::last_error_number())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_gerror(message: Argument) {
    message.set_text(&last_error_message());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_perror(prefix: Argument) {
    let message = last_error_message();
    let prefix = system_name(prefix);
    report(&[prefix.as_encoded_bytes(), if prefix.is_empty() { b"" } else { b": " }, &message, b"\n"]);
}
