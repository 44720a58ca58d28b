//! The standard streams, and transfers. The console takes and gives UTF-16.

use std::io::{ErrorKind, IsTerminal, Read, Result, Write};
use std::mem::ManuallyDrop;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr;

use windows_sys::Win32::System::Console::{
    GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle, WriteConsoleW,
};

use super::file::Handle;
use super::outcome;
pub use crate::system::common::{wait_for_line, write_to_standard_error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Input,
    Output,
    Error,
}

impl Stream {
    /// The stream for output that a file's name stands for.
    pub fn named(name: &Path) -> Option<Stream> {
        match name.as_os_str().as_encoded_bytes() {
            b"/dev/stdout" => Some(Stream::Output),
            b"/dev/stderr" => Some(Stream::Error),
            _ => None,
        }
    }

    fn number(self) -> u32 {
        [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE][self as usize]
    }

    pub fn handle(self) -> ManuallyDrop<Handle> {
        // SAFETY: the standard handles stay open.
        unsafe { Handle::borrow(GetStdHandle(self.number()), self as i32) }
    }

    pub fn is_terminal(self) -> bool {
        self.handle().is_terminal()
    }
}

/// Connects each standard stream that is missing to the null device. A program with no console has none of them.
pub fn reserve_standard_streams() {
    for stream in [Stream::Input, Stream::Output, Stream::Error] {
        // SAFETY: the new handle is never closed.
        unsafe {
            if GetStdHandle(stream.number()).addr().cast_signed() <= 0
                && let Ok(null) = std::fs::File::options().read(true).write(true).open("NUL")
            {
                SetStdHandle(stream.number(), ManuallyDrop::new(null).as_raw_handle());
            }
        }
    }
}

/// Waits for at least one byte or the end of the file.
pub fn read(handle: &Handle, into: &mut [u8]) -> Result<usize> {
    // The standard library makes UTF-8 of what is typed, and takes Ctrl-Z for the end.
    if handle.is_console && Stream::Input.handle().is_console {
        return std::io::stdin().read(into);
    }
    (&**handle).read(into)
}

/// Writes at least one byte.
pub fn write(handle: &Handle, bytes: &[u8]) -> Result<usize> {
    match if handle.is_console { write_to_console(handle, bytes) } else { (&**handle).write(bytes) }? {
        0 => Err(ErrorKind::WriteZero.into()),
        count => Ok(count),
    }
}

/// Writes the text up to the first byte that is not UTF-8. Such a byte is left to the console's code page.
fn write_to_console(handle: &Handle, bytes: &[u8]) -> Result<usize> {
    const PIECE: usize = 2 << 10;
    let Some(chunk) = bytes[..bytes.len().min(PIECE)].utf8_chunks().next() else { return Ok(0) };
    if chunk.valid().is_empty() {
        return (&**handle).write(chunk.invalid());
    }
    let mut wide = [0; PIECE];
    let length = wide.iter_mut().zip(chunk.valid().encode_utf16()).map(|(place, unit)| *place = unit).count();
    // SAFETY: there are so many units.
    outcome(unsafe { WriteConsoleW(handle.as_raw_handle(), wide.as_ptr(), length as u32, &mut 0, ptr::null()) })?;
    Ok(chunk.valid().len())
}

/// What C has printed comes out before what Fortran prints after it.
pub fn flush_c_output() {
    unsafe extern "C" {
        safe fn __acrt_iob_func(descriptor: u32) -> *mut libc::FILE;
    }
    // SAFETY: the C library keeps this stream for the life of the program.
    unsafe { libc::fflush(__acrt_iob_func(Stream::Output as u32)) };
}
