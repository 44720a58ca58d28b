//! The GNU extensions. Most report failure with the C library's error number.

pub mod file;
pub mod process;
pub mod random;
pub mod time;

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use crate::argument::Argument;

/// A name as the system takes it: without trailing blanks, and ending at a null character if there is one.
fn system_name(argument: Argument) -> OsString {
    let mut text = argument.trimmed_text().unwrap_or_default();
    text.truncate(text.iter().position(|&byte| byte == 0).unwrap_or(text.len()));
    OsString::from_vec(text)
}

/// Defines `status` as zero or the error number, and gives that value.
fn set_status(status: Argument, result: std::io::Result<()>) -> i64 {
    status.set_integer(result.err().map_or(0, |error| error.raw_os_error().unwrap_or(libc::EINVAL)).into())
}

/// The outcome of a C function that gives zero or sets `errno`.
fn outcome(result: i32) -> std::io::Result<()> {
    if result == 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) }
}

/// Assigns a name that must fit.
fn set_name(variable: Argument, name: std::io::Result<Vec<u8>>) -> std::io::Result<()> {
    variable.set_text(b"");
    if variable.set_text(&name?) { Ok(()) } else { Err(std::io::Error::from_raw_os_error(libc::ERANGE)) }
}
