//! The extensions of GNU and Intel. Most report failure with the C library's error number.

pub mod file;
pub mod ifport;
pub mod process;
pub mod random;
pub mod time;

use std::ffi::OsString;

use crate::argument::Argument;
use crate::system::process::{INVALID_ARGUMENT, RESULT_TOO_LARGE, error_number, error_of, os_str};

/// A name as the system takes it: without trailing blanks, and ending at a null character if there is one.
fn system_name(argument: Argument) -> OsString {
    let mut text = argument.trimmed_text().unwrap_or_default();
    text.truncate(text.iter().position(|&byte| byte == 0).unwrap_or(text.len()));
    os_str(&text).to_owned()
}

/// Defines `status` as zero or the error number, and gives that value.
fn set_status(status: Argument, result: std::io::Result<()>) -> i64 {
    status.set_integer(result.err().map_or(0, |error| error_number(&error).unwrap_or(INVALID_ARGUMENT)).into())
}

/// Assigns a name that must fit.
fn set_name(variable: Argument, name: std::io::Result<Vec<u8>>) -> std::io::Result<()> {
    variable.set_text(b"");
    if variable.set_text(&name?) { Ok(()) } else { Err(error_of(RESULT_TOO_LARGE)) }
}
