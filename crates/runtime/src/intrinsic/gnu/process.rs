//! The process, its user and its host.

use std::ffi::{CStr, OsStr, c_void};
use std::io::Error;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use super::{outcome, set_name, set_status, system_name};
use crate::argument::Argument;
use crate::intrinsic::command::start_command;
use crate::program::stop::{report, terminate};

crate::implements! { abi::intrinsics: SIGNAL = rflang_signal(_, _); }

crate::implements! { abi::intrinsics::described:
    ABORT = rflang_abort();
    EXIT = rflang_exit(_);
    SYSTEM = rflang_system(_, _);
    SLEEP = rflang_sleep(_);
    KILL = rflang_kill(_, _, _);
    GETPID = rflang_getpid();
    GETUID = rflang_getuid();
    GETGID = rflang_getgid();
    GETLOG = rflang_getlog(_);
    HOSTNM = rflang_hostnm(_, _);
    PUTENV = rflang_putenv(_, _);
    IERRNO = rflang_ierrno();
    GERROR = rflang_gerror(_);
    PERROR = rflang_perror(_);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_abort() -> ! {
    crate::io::flush_all();
    std::process::abort()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_exit(status: Argument) -> ! {
    terminate(status.integer().unwrap_or(0) as i32)
}

/// Gives the status as the C function does.
#[unsafe(no_mangle)]
pub extern "C" fn rflang_system(command: Argument, status: Argument) -> i64 {
    let result = start_command(command).and_then(|mut child| child.wait());
    status.set_integer(result.map_or(-1, |status| status.into_raw().into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_sleep(seconds: Argument) {
    std::thread::sleep(Duration::from_secs(seconds.integer().unwrap_or(0).max(0) as u64));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang_signal(number: i32, handler: *const c_void) -> i64 {
    // SAFETY: the program vouches for its handler.
    unsafe { libc::signal(number, handler.expose_provenance()) as i64 }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_kill(pid: Argument, signal: Argument, status: Argument) -> i64 {
    let [pid, signal] = [pid, signal].map(|argument| argument.integer().unwrap_or(0) as i32);
    // SAFETY: it takes any numbers.
    set_status(status, outcome(unsafe { libc::kill(pid, signal) }))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_getpid() -> i64 {
    std::process::id().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_getuid() -> i64 {
    // SAFETY: it has no conditions.
    unsafe { libc::getuid() }.into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_getgid() -> i64 {
    // SAFETY: it has no conditions.
    unsafe { libc::getgid() }.into()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_getlog(name: Argument) {
    let mut buffer = [0; 4096];
    let mut found = std::ptr::null_mut();
    // SAFETY: the entry is plain data, and its name is a C string in `buffer` if a user was found.
    unsafe {
        let mut entry: libc::passwd = std::mem::zeroed();
        libc::getpwuid_r(libc::geteuid(), &mut entry, buffer.as_mut_ptr(), buffer.len(), &mut found);
        name.set_text(if found.is_null() { b"" } else { CStr::from_ptr(entry.pw_name).to_bytes() });
    }
}

/// The text that a C function has left in a zeroed buffer.
fn before_null(buffer: &[u8]) -> Vec<u8> {
    buffer.iter().copied().take_while(|&byte| byte != 0).collect()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_hostnm(name: Argument, status: Argument) -> i64 {
    let mut buffer = [0_u8; 256];
    // SAFETY: the buffer has this size.
    let result = outcome(unsafe { libc::gethostname(buffer.as_mut_ptr().cast(), buffer.len()) });
    set_status(status, set_name(name, result.map(|()| before_null(&buffer))))
}

/// `NAME=VALUE` sets a variable, and `NAME` removes it.
#[unsafe(no_mangle)]
pub extern "C" fn rflang_putenv(assignment: Argument, status: Argument) -> i64 {
    let text = system_name(assignment);
    let mut parts = text.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
    let Some(name) = parts.next().filter(|name| !name.is_empty()) else {
        return status.set_integer(libc::EINVAL.into());
    };
    // SAFETY: as in C, the program must not read the environment on another thread meanwhile.
    unsafe {
        match parts.next() {
            Some(value) => std::env::set_var(name, value),
            None => std::env::remove_var(name),
        }
    }
    status.set_integer(0)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_ierrno() -> i64 {
    Error::last_os_error().raw_os_error().unwrap_or(0).into()
}

fn last_error_message() -> Vec<u8> {
    let mut buffer = [0_u8; 256];
    // SAFETY: the buffer has this size.
    unsafe { libc::strerror_r(rflang_ierrno() as i32, buffer.as_mut_ptr().cast(), buffer.len()) };
    before_null(&buffer)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_gerror(message: Argument) {
    message.set_text(&last_error_message());
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_perror(prefix: Argument) {
    let message = last_error_message();
    let prefix = system_name(prefix);
    report(&[prefix.as_bytes(), if prefix.is_empty() { b"" } else { b": " }, &message, b"\n"]);
}
