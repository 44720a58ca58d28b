//! The standard streams, and transfers. A parent process may hand a stream over closed, or set not to block.

use std::ffi::c_int;
use std::io::{Error, ErrorKind, IsTerminal, Result};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd};
use std::path::Path;

use super::file::Handle;
pub use crate::system::common::{wait_for_line, write_to_standard_error};

/// A signal's handler runs only between two writes to a disk, so none may take long.
const LONGEST_WRITE: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
pub enum Stream {
    Input = libc::STDIN_FILENO,
    Output = libc::STDOUT_FILENO,
    Error = libc::STDERR_FILENO,
}

impl Stream {
    /// The stream for output that a file's name stands for.
    pub fn named(name: &Path) -> Option<Stream> {
        match name.as_os_str().as_encoded_bytes() {
            b"/dev/stdout" | b"/dev/fd/1" | b"/proc/self/fd/1" => Some(Stream::Output),
            b"/dev/stderr" | b"/dev/fd/2" | b"/proc/self/fd/2" => Some(Stream::Error),
            _ => None,
        }
    }

    pub fn handle(self) -> ManuallyDrop<Handle> {
        // SAFETY: the descriptor is never closed through this handle.
        ManuallyDrop::new(unsafe { Handle::from_raw_fd(self as c_int) })
    }

    pub fn is_terminal(self) -> bool {
        self.handle().is_terminal()
    }
}

/// Connects each standard descriptor that is closed to `/dev/null`. Otherwise the next file to be opened would get its
/// number, and with it all that the program prints.
pub fn reserve_standard_streams() {
    for descriptor in [libc::STDIN_FILENO, libc::STDOUT_FILENO, libc::STDERR_FILENO] {
        // SAFETY: the name is a C string, and no descriptor but the new one is closed.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) < 0 {
                // It gets the lowest free number, unless another thread has just taken that.
                let null = libc::open(c"/dev/null".as_ptr(), libc::O_RDWR);
                if null > libc::STDERR_FILENO {
                    libc::close(null);
                }
            }
        }
    }
}

/// Makes a system call that transfers bytes, as if the descriptor were one that blocks.
fn blocking(descriptor: c_int, events: i16, mut call: impl FnMut() -> isize) -> Result<usize> {
    loop {
        if let Ok(count) = usize::try_from(call()) {
            return Ok(count);
        }
        let error = Error::last_os_error();
        if error.kind() != ErrorKind::WouldBlock {
            return Err(error);
        }
        // SAFETY: the list has one entry.
        if unsafe { libc::poll(&mut libc::pollfd { fd: descriptor, events, revents: 0 }, 1, -1) } < 0 {
            return Err(Error::last_os_error());
        }
    }
}

/// Waits for at least one byte or the end of the file. A signal may interrupt it.
pub fn read(handle: &Handle, into: &mut [u8]) -> Result<usize> {
    let descriptor = handle.as_raw_fd();
    // SAFETY: there is room for so many bytes.
    blocking(descriptor, libc::POLLIN, || unsafe { libc::read(descriptor, into.as_mut_ptr().cast(), into.len()) })
}

/// Writes at least one byte. A signal may interrupt it.
pub fn write(handle: &Handle, bytes: &[u8]) -> Result<usize> {
    let descriptor = handle.as_raw_fd();
    let length = bytes.len().min(LONGEST_WRITE);
    // SAFETY: there are so many bytes.
    match blocking(descriptor, libc::POLLOUT, || unsafe { libc::write(descriptor, bytes.as_ptr().cast(), length) })? {
        0 => Err(ErrorKind::WriteZero.into()),
        count => Ok(count),
    }
}

/// What C has printed comes out before what Fortran prints after it.
pub fn flush_c_output() {
    unsafe extern "C" {
        #[cfg_attr(target_vendor = "apple", link_name = "__stdoutp")]
        static stdout: *mut libc::FILE;
    }
    // SAFETY: the C library keeps this stream for the life of the program.
    unsafe { libc::fflush(stdout) };
}
