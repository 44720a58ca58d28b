//! The process: its arguments, its environment, its children, its user and its end.

pub use std::env::{args_os, remove_var, set_var, var_os};
use std::ffi::{OsStr, OsString, c_char};
use std::io::Result;
use std::os::windows::process::CommandExt;
pub use std::process::{Child, id};
use std::process::{Command, ExitStatus};

pub use libc::{EINVAL as INVALID_ARGUMENT, ERANGE as RESULT_TOO_LARGE};
use windows_sys::Win32::Security::Authentication::Identity::RtlGenRandom;
use windows_sys::Win32::System::SystemInformation::{ComputerNameDnsHostname, GetComputerNameExW};

pub use super::errors::{cause, error_message, error_number, error_of, last_error_number};
use super::outcome;
pub use crate::system::common::{at_exit, exit_from_handler, flush_c_streams};

/// The command name and the arguments. Those of `main` have lost what the user's code page lacks.
///
/// # Safety
/// These are the arguments of `main`.
pub unsafe fn arguments_of_main(_argc: i32, _argv: *const *const c_char) -> Vec<Vec<u8>> {
    args_os().map(OsString::into_encoded_bytes).collect()
}

/// They differ from one call to the next, and from one run to the next.
pub fn unpredictable_bits() -> u64 {
    let mut bits = 0_u64;
    // The standard library's source is in a DLL that Wine 8 lacks.
    // SAFETY: it fills so many bytes.
    unsafe { RtlGenRandom((&raw mut bits).cast(), size_of::<u64>() as u32) };
    bits
}

const NOT_UTF_8: &str = "<not UTF-8>";

/// A program's characters as the name of a file or a variable, or as a command. Text that is not UTF-8 becomes what no
/// file or command can be, so that the failure names its cause.
pub fn os_str(text: &[u8]) -> &OsStr {
    str::from_utf8(text).unwrap_or(NOT_UTF_8).as_ref()
}

/// It does not get the `hidden` environment variables.
pub fn start_shell<'n>(command: &OsStr, hidden: impl Iterator<Item = &'n str>) -> Result<Child> {
    if command == NOT_UTF_8 {
        return Err(std::io::Error::other("the command is not UTF-8"));
    }
    let mut shell = Command::new(var_os("COMSPEC").unwrap_or("cmd.exe".into()));
    // With `/s` the shell removes the outer quotes, and leaves all others.
    let line = OsString::from_iter(["/d /s /c \"".as_ref(), command, "\"".as_ref()]);
    hidden.fold(&mut shell, |shell, name| shell.env_remove(name)).raw_arg(line).spawn()
}

pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or_default()
}

/// The shell reserves an exit code for a command that it could not find.
pub fn means_invalid_command(exit_code: i32) -> bool {
    exit_code == 9009
}

/// As C's `system` gives it.
pub fn wait_status(status: ExitStatus) -> i32 {
    exit_code(status)
}

/// The standard library's `exit` would skip the handlers of [`at_exit`].
pub fn exit(status: i32) -> ! {
    // SAFETY: it has no conditions.
    unsafe { libc::exit(status) }
}

/// As C's `abort`, without its dialogue box.
pub fn abort() -> ! {
    // SAFETY: these have no conditions.
    unsafe {
        libc::raise(libc::SIGABRT);
        libc::_exit(3)
    }
}

/// Users have no numbers here.
pub fn user_id() -> u32 {
    0
}

pub fn group_id() -> u32 {
    0
}

pub fn user_name() -> Option<Vec<u8>> {
    var_os("USERNAME").map(OsString::into_encoded_bytes)
}

pub fn host_name() -> Result<Vec<u8>> {
    let mut name = [0; 256];
    let mut length = name.len() as u32;
    // SAFETY: the buffer has this length.
    outcome(unsafe { GetComputerNameExW(ComputerNameDnsHostname, name.as_mut_ptr(), &mut length) })?;
    Ok(String::from_utf16_lossy(&name[..length as usize]).into_bytes())
}
