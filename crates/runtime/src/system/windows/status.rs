//! What is known of a file. The standard library does not tell its identity, or describe a device.

use std::hash::BuildHasher;
use std::os::windows::io::{AsRawHandle, RawHandle};

use rustc_hash::FxBuildHasher;
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_ATTRIBUTE_DIRECTORY, FILE_ATTRIBUTE_READONLY, FILE_TYPE_CHAR, FILE_TYPE_DISK,
    GetFileInformationByHandle, GetFileType, GetFinalPathNameByHandleW,
};

use super::clock::duration;
use super::handle::Handle;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    File,
    Folder,
    Console,
    /// Any other device for characters is taken for this one.
    Null,
    Pipe,
}

pub struct Metadata {
    kind: Kind,
    /// Zeros unless it is on a disk.
    information: BY_HANDLE_FILE_INFORMATION,
    /// It tells the files of one volume apart.
    index: u64,
}

fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn hash_of_name(handle: RawHandle) -> Option<u64> {
    let mut name = vec![0; 1 << 15];
    // SAFETY: the buffer has this length.
    let length = unsafe { GetFinalPathNameByHandleW(handle, name.as_mut_ptr(), name.len() as u32, 0) };
    name.get(..length as usize).filter(|it| !it.is_empty()).map(|it| FxBuildHasher.hash_one(it))
}

impl Metadata {
    pub(super) fn of(handle: &Handle) -> Metadata {
        let (raw, mut information) = (handle.as_raw_handle(), BY_HANDLE_FILE_INFORMATION::default());
        // SAFETY: it takes any handle.
        let kind = match unsafe { GetFileType(raw) } {
            // SAFETY: it fills the structure. Wine cannot for a file that a shell has opened, which is then as a pipe.
            FILE_TYPE_DISK if unsafe { GetFileInformationByHandle(raw, &mut information) } != 0 => {
                if information.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY == 0 { Kind::File } else { Kind::Folder }
            }
            FILE_TYPE_CHAR if handle.is_console => Kind::Console,
            FILE_TYPE_CHAR => Kind::Null,
            _ => Kind::Pipe,
        };
        let index = match join(information.nFileIndexHigh, information.nFileIndexLow) {
            // Some drives on a network give all their files one of these.
            0 | u64::MAX if matches!(kind, Kind::File | Kind::Folder) => hash_of_name(raw).unwrap_or(raw.addr() as u64),
            _ if kind == Kind::Pipe => raw.addr() as u64,
            index => index,
        };
        Metadata { kind, information, index }
    }

    pub fn is_file(&self) -> bool {
        self.kind == Kind::File
    }

    pub(super) fn is_dir(&self) -> bool {
        self.kind == Kind::Folder
    }

    /// On a folder, the attribute means something else.
    pub(super) fn is_read_only(&self) -> bool {
        self.is_file() && self.information.dwFileAttributes & FILE_ATTRIBUTE_READONLY != 0
    }

    pub fn len(&self) -> u64 {
        join(self.information.nFileSizeHigh, self.information.nFileSizeLow)
    }
}

/// The same for all the names of one file: the volume and the index.
pub type Identity = (u64, u64);

pub fn identity(file: &Metadata) -> Identity {
    match file.kind {
        Kind::File | Kind::Folder => (file.information.dwVolumeSerialNumber.into(), file.index),
        // The number of a volume has only 32 bits.
        Kind::Console | Kind::Null => (join(1, 0), file.kind as u64),
        Kind::Pipe => (join(2, 0), file.index),
    }
}

/// False for a pipe or a terminal.
pub fn has_positions(file: &Metadata) -> bool {
    file.is_file()
}

pub fn is_null_device(file: &Metadata) -> bool {
    file.kind == Kind::Null
}

/// The fields of C's `struct stat`, in the order in which STAT gives them. As in gfortran, there are no blocks.
pub fn status_fields(file: &Metadata) -> [i64; 13] {
    const SECONDS_FROM_1601_TO_1970: u64 = 11_644_473_600;
    let seconds = |time| duration(time).as_secs().saturating_sub(SECONDS_FROM_1601_TO_1970) as i64;
    let mode = match file.kind {
        Kind::File if file.is_read_only() => libc::S_IFREG | 0o444,
        Kind::File => libc::S_IFREG | 0o666,
        Kind::Folder => libc::S_IFDIR | 0o777,
        Kind::Console | Kind::Null => libc::S_IFCHR | 0o666,
        Kind::Pipe => 0o10666,
    };
    let ((volume, index), it) = (identity(file), &file.information);
    let [accessed, written, created] = [it.ftLastAccessTime, it.ftLastWriteTime, it.ftCreationTime].map(seconds);
    let (volume, index, links, size) = (volume as i64, index as i64, it.nNumberOfLinks.into(), file.len() as i64);
    [volume, index, mode.into(), links, 0, 0, 0, size, accessed, written, created, -1, -1]
}
