//! Files and folders, by name and by handle.

pub use std::env::{current_dir, set_current_dir, temp_dir};
use std::ffi::{CString, OsStr};
pub use std::fs::{
    File as Handle, Metadata, create_dir, hard_link, metadata, remove_dir, remove_file, rename, symlink_metadata,
};
use std::io::{Error, Result};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
pub use std::os::unix::fs::symlink;
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::process::{Command, Stdio};

use super::outcome;
pub use crate::system::common::{Creation, Rights};

/// What ends each line of a text file that the program writes.
pub const LINE_END: &[u8] = b"\n";

/// The same for all the names of one file: the device and the inode.
pub type Identity = (u64, u64);

pub fn identity(file: &Metadata) -> Identity {
    (file.dev(), file.ino())
}

/// False for a pipe or a terminal.
pub fn has_positions(file: &Metadata) -> bool {
    file.is_file() || file.file_type().is_block_device()
}

pub fn is_null_device(file: &Metadata) -> bool {
    metadata("/dev/null").is_ok_and(|null| identity(&null) == identity(file))
}

/// The fields of C's `struct stat`, in the order in which STAT gives them.
pub fn status_fields(file: &Metadata) -> [i64; 13] {
    [
        file.dev().cast_signed(),
        file.ino().cast_signed(),
        file.mode().into(),
        file.nlink().cast_signed(),
        file.uid().into(),
        file.gid().into(),
        file.rdev().cast_signed(),
        file.size().cast_signed(),
        file.atime(),
        file.mtime(),
        file.ctime(),
        file.blksize().cast_signed(),
        file.blocks().cast_signed(),
    ]
}

/// Fails unless the file exists and the user has these rights to it.
pub fn check_rights(name: &Path, rights: Rights) -> Result<()> {
    let bit = |is_wanted, bit| if is_wanted { bit } else { libc::F_OK };
    let mode = bit(rights.read, libc::R_OK) | bit(rights.write, libc::W_OK) | bit(rights.execute, libc::X_OK);
    let name = CString::new(name.as_os_str().as_bytes())?;
    // SAFETY: the name is a C string.
    outcome(unsafe { libc::access(name.as_ptr(), mode) })
}

/// Truncates nothing, and refuses a folder.
pub fn open(name: &Path, rights: Rights, creation: Creation) -> Result<(Handle, Metadata)> {
    // The standard library's own options would refuse to create a file that is only to be read.
    let flags = match creation {
        Creation::Never => 0,
        Creation::IfMissing => libc::O_CREAT,
        Creation::Always => libc::O_CREAT | libc::O_EXCL,
    };
    let handle = Handle::options().read(rights.read).write(rights.write).custom_flags(flags).open(name)?;
    let metadata = handle.metadata()?;
    if metadata.is_dir() { Err(Error::from_raw_os_error(libc::EISDIR)) } else { Ok((handle, metadata)) }
}

/// A new file that has no name, and so goes away however the program ends.
pub fn open_nameless(folder: &Path) -> Result<Handle> {
    let mut template = folder.join("rflang-XXXXXX\0").into_os_string().into_vec();
    // SAFETY: the template is a C string, and the descriptor is new.
    unsafe {
        let descriptor = libc::mkstemp(template.as_mut_ptr().cast());
        if descriptor < 0 {
            return Err(Error::last_os_error());
        }
        libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        libc::unlink(template.as_ptr().cast());
        Ok(Handle::from_raw_fd(descriptor))
    }
}

/// Unlike dropping the handle, it reports failure. Some file systems report a failed write only here.
pub fn close(handle: Handle) -> Result<()> {
    // SAFETY: the descriptor is the handle's own.
    outcome(unsafe { libc::close(handle.into_raw_fd()) })
}

/// The number by which C knows the file.
pub fn descriptor(handle: &Handle) -> i32 {
    handle.as_raw_fd()
}

/// # Safety
/// `descriptor` is negative, or stays open during the call.
pub unsafe fn metadata_of_descriptor(descriptor: i32) -> Result<Metadata> {
    if descriptor < 0 {
        return Err(Error::from_raw_os_error(libc::EBADF));
    }
    // SAFETY: the caller's promise, and this view never closes it.
    ManuallyDrop::new(unsafe { Handle::from_raw_fd(descriptor) }).metadata()
}

/// None if it is no terminal.
pub fn terminal_name(descriptor: i32) -> Option<Vec<u8>> {
    let mut name = vec![0u8; libc::PATH_MAX as usize];
    // SAFETY: it takes any number, and writes no more than it is told to.
    let is_found = unsafe { libc::ttyname_r(descriptor, name.as_mut_ptr().cast(), name.len()) } == 0;
    is_found.then(|| name.into_iter().take_while(|&byte| byte != 0).collect())
}

pub fn byte_at(name: &Path, offset: u64) -> Result<u8> {
    let mut byte = [0];
    Handle::open(name)?.read_exact_at(&mut byte, offset)?;
    Ok(byte[0])
}

/// `mode` is whatever the `chmod` utility takes. Says whether that worked.
pub fn change_mode(name: &OsStr, mode: &OsStr) -> bool {
    Command::new("chmod").arg("--").args([mode, name]).stderr(Stdio::null()).status().is_ok_and(|exit| exit.success())
}

/// Sets the permissions that new files lack, and gives those that they lacked before.
pub fn replace_creation_mask(mask: i64) -> i64 {
    // SAFETY: it takes any number.
    unsafe { libc::umask(mask as libc::mode_t) }.into()
}

/// Takes a file from the owner of a descriptor, who is left with the null device under that number.
pub fn take_descriptor(descriptor: i32) -> Result<Handle> {
    // SAFETY: it is open, and is only borrowed.
    let mut own = unsafe { std::os::fd::BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned().map(Handle::from)?;
    let null = Handle::options().read(true).write(true).open("/dev/null")?;
    // SAFETY: both are open.
    if unsafe { libc::dup2(null.as_raw_fd(), descriptor) } < 0 {
        return Err(Error::last_os_error());
    }
    // A connection starts at the beginning. A pipe has none to go to.
    _ = std::io::Seek::rewind(&mut own);
    Ok(own)
}
