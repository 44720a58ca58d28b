//! An open file, which gets a descriptor of the C library only if the program asks for one.

use std::fs::File;
use std::io::{IsTerminal, Result};
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::os::windows::io::{FromRawHandle, IntoRawHandle};
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{CloseHandle, HANDLE};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_CHAR, GetFileType};

use super::errors::error_of;
use super::outcome;
use super::status::Metadata;

pub struct Handle {
    file: File,
    pub(super) is_console: bool,
    /// It owns a duplicate of the handle.
    descriptor: OnceLock<i32>,
}

impl Handle {
    pub(super) fn new(file: File) -> Handle {
        use std::os::windows::io::AsRawHandle;
        // The standard library takes the pipes of MSYS for terminals too.
        // SAFETY: it takes any handle.
        let is_console = unsafe { GetFileType(file.as_raw_handle()) } == FILE_TYPE_CHAR && file.is_terminal();
        Handle { file, is_console, descriptor: OnceLock::new() }
    }

    /// # Safety
    /// `raw` stays open for as long as the result is used. It is the handle of that descriptor.
    pub(super) unsafe fn borrow(raw: HANDLE, descriptor: i32) -> ManuallyDrop<Handle> {
        // SAFETY: it is never closed through this view.
        let file = unsafe { File::from_raw_handle(raw) };
        ManuallyDrop::new(Handle { descriptor: descriptor.into(), ..Handle::new(file) })
    }

    /// # Safety
    /// `descriptor` is negative, or stays open for as long as the result is used.
    pub(super) unsafe fn of_descriptor(descriptor: i32) -> Result<ManuallyDrop<Handle>> {
        // SAFETY: the caller's promise.
        match (descriptor >= 0).then(|| unsafe { libc::get_osfhandle(descriptor) }) {
            // SAFETY: as above.
            Some(raw @ 0..) => Ok(unsafe { Handle::borrow(raw as HANDLE, descriptor) }),
            _ => Err(error_of(libc::EBADF)),
        }
    }

    pub fn metadata(&self) -> Result<Metadata> {
        Ok(Metadata::of(self))
    }
}

impl Deref for Handle {
    type Target = File;

    fn deref(&self) -> &File {
        &self.file
    }
}

impl DerefMut for Handle {
    fn deref_mut(&mut self) -> &mut File {
        &mut self.file
    }
}

/// The number by which C knows the file, or -1.
pub fn descriptor(handle: &Handle) -> i32 {
    // SAFETY: the C library takes the duplicate over.
    let open = |duplicate: File| unsafe { libc::open_osfhandle(duplicate.into_raw_handle() as _, libc::O_NOINHERIT) };
    *handle.descriptor.get_or_init(|| handle.try_clone().map_or(-1, open))
}

/// Unlike dropping the handle, it reports failure, and closes the descriptor.
pub fn close(handle: Handle) -> Result<()> {
    // SAFETY: both are the handle's own.
    unsafe {
        if let Some(&descriptor @ 0..) = handle.descriptor.get() {
            libc::close(descriptor);
        }
        outcome(CloseHandle(handle.file.into_raw_handle()))
    }
}
