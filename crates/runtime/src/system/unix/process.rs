//! The process: its arguments, its environment, its children, its user and its end.

pub use std::env::{args_os, remove_var, set_var, var_os};
use std::ffi::{CStr, OsStr, c_char};
use std::hash::{BuildHasher, RandomState};
use std::io::{Error, Result};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
pub use std::process::{Child, abort, exit, id};
use std::process::{Command, ExitStatus};

pub use libc::{EINVAL as INVALID_ARGUMENT, ERANGE as RESULT_TOO_LARGE};

use super::outcome;
pub use crate::system::common::{at_exit, exit_from_handler, flush_c_streams};

/// The command name and the arguments.
///
/// # Safety
/// These are the arguments of `main`.
pub unsafe fn arguments_of_main(argc: i32, argv: *const *const c_char) -> Vec<Vec<u8>> {
    // SAFETY: `argv` holds `argc` C strings.
    (0..argc.max(0) as usize).map(|index| unsafe { CStr::from_ptr(*argv.add(index)) }.to_bytes().to_vec()).collect()
}

/// They differ from one call to the next, and from one run to the next.
pub fn unpredictable_bits() -> u64 {
    RandomState::new().hash_one(())
}

/// A program's characters as the name of a file or a variable, or as a command.
pub fn os_str(text: &[u8]) -> &OsStr {
    OsStr::from_bytes(text)
}

/// It does not get the `hidden` environment variables.
pub fn start_shell<'n>(command: &OsStr, hidden: impl Iterator<Item = &'n str>) -> Result<Child> {
    let mut shell = Command::new("/bin/sh");
    hidden.fold(&mut shell, |shell, name| shell.env_remove(name)).arg("-c").arg(command).spawn()
}

/// As a shell reports it, for a child that a signal has ended too.
pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or_default()
}

/// The shell reserves two exit codes for commands that it could not run.
pub fn means_invalid_command(exit_code: i32) -> bool {
    matches!(exit_code, 126 | 127)
}

/// As C's `system` gives it.
pub fn wait_status(status: ExitStatus) -> i32 {
    status.into_raw()
}

pub fn user_id() -> u32 {
    // SAFETY: it has no conditions.
    unsafe { libc::getuid() }
}

pub fn group_id() -> u32 {
    // SAFETY: it has no conditions.
    unsafe { libc::getgid() }
}

pub fn user_name() -> Option<Vec<u8>> {
    type Find =
        unsafe extern "C" fn(libc::uid_t, *mut libc::passwd, *mut libc::c_char, usize, *mut *mut libc::passwd) -> i32;
    // To name the function would make every static link warn, and a static program cannot use it.
    // SAFETY: that is its type.
    let Some(find) = (unsafe { super::loader::function::<Find>(c"getpwuid_r", super::loader::Search::All) }) else {
        return std::env::var_os("LOGNAME").map(std::ffi::OsString::into_encoded_bytes);
    };
    let mut buffer = [0; 4096];
    let mut found = std::ptr::null_mut();
    // SAFETY: the entry is plain data, and its name is a C string in `buffer` if a user was found.
    unsafe {
        let mut entry: libc::passwd = std::mem::zeroed();
        find(libc::geteuid(), &mut entry, buffer.as_mut_ptr(), buffer.len(), &mut found);
        (!found.is_null()).then(|| CStr::from_ptr(entry.pw_name).to_bytes().to_vec())
    }
}

pub fn host_name() -> Result<Vec<u8>> {
    let mut buffer = [0_u8; 256];
    // SAFETY: the buffer has this size.
    outcome(unsafe { libc::gethostname(buffer.as_mut_ptr().cast(), buffer.len()) })?;
    Ok(before_null(&buffer))
}

/// C's `errno`.
pub fn last_error_number() -> i32 {
    Error::last_os_error().raw_os_error().unwrap_or(0)
}

/// The value of `errno` that stands for an error.
pub fn error_number(error: &Error) -> Option<i32> {
    error.raw_os_error()
}

/// The reverse of [`error_number`].
pub fn error_of(number: i32) -> Error {
    Error::from_raw_os_error(number)
}

/// What went wrong, in the words of the C library.
pub fn cause(error: &Error) -> String {
    crate::system::common::without_number(error)
}

pub fn error_message(number: i32) -> Vec<u8> {
    let mut buffer = [0_u8; 256];
    // SAFETY: the buffer has this size.
    unsafe { libc::strerror_r(number, buffer.as_mut_ptr().cast(), buffer.len()) };
    before_null(&buffer)
}

/// The text that a C function has left in a zeroed buffer.
fn before_null(buffer: &[u8]) -> Vec<u8> {
    buffer.iter().copied().take_while(|&byte| byte != 0).collect()
}
