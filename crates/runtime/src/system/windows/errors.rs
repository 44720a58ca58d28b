//! The errors of Windows as C's numbers and messages, which programs compare with.

use std::ffi::CStr;
use std::fmt;
use std::io::{Error, ErrorKind};

use crate::system::common::without_number;

unsafe extern "C" {
    safe fn _errno() -> *mut i32;
}

/// A value of `errno`.
#[derive(Debug)]
struct Number(i32);

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&error_message(self.0)))
    }
}

impl std::error::Error for Number {}

fn number_of_kind(kind: ErrorKind) -> Option<i32> {
    Some(match kind {
        ErrorKind::NotFound => libc::ENOENT,
        ErrorKind::PermissionDenied => libc::EACCES,
        ErrorKind::AlreadyExists => libc::EEXIST,
        ErrorKind::NotADirectory => libc::ENOTDIR,
        ErrorKind::DirectoryNotEmpty => libc::ENOTEMPTY,
        ErrorKind::ReadOnlyFilesystem => libc::EROFS,
        ErrorKind::StorageFull => libc::ENOSPC,
        ErrorKind::FileTooLarge => libc::EFBIG,
        ErrorKind::CrossesDevices => libc::EXDEV,
        ErrorKind::BrokenPipe => libc::EPIPE,
        ErrorKind::InvalidFilename => libc::EINVAL,
        ErrorKind::OutOfMemory => libc::ENOMEM,
        _ => return None,
    })
}

/// The value of `errno` that stands for an error. It sets `errno` too, as a failed call on Unix has.
pub fn error_number(error: &Error) -> Option<i32> {
    let own = error.get_ref().and_then(|inner| inner.downcast_ref()).map(|&Number(number)| number);
    // SAFETY: the C library keeps that variable for this thread.
    own.or(number_of_kind(error.kind())).inspect(|&number| unsafe { *_errno() = number })
}

/// The reverse of [`error_number`].
pub fn error_of(number: i32) -> Error {
    Error::other(Number(number))
}

/// What went wrong, in the words of the C library if it has any.
pub fn cause(error: &Error) -> String {
    match error.raw_os_error().and(number_of_kind(error.kind())) {
        Some(number) => Number(number).to_string(),
        None => without_number(error).trim_end_matches('.').to_owned(),
    }
}

/// C's `errno`.
pub fn last_error_number() -> i32 {
    // SAFETY: the C library keeps that variable for this thread.
    unsafe { *_errno() }
}

pub fn error_message(number: i32) -> Vec<u8> {
    // SAFETY: it gives a C string for any number, in a buffer of this thread.
    unsafe { CStr::from_ptr(libc::strerror(number)) }.to_bytes().to_vec()
}
