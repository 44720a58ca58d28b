//! Files and folders by name.

pub use std::env::{current_dir, set_current_dir};
use std::ffi::OsStr;
use std::fs::{File, OpenOptions};
pub use std::fs::{create_dir, hard_link, remove_dir, remove_file, rename};
use std::io::{Error, ErrorKind, Result};
use std::os::windows::fs::{FileExt, OpenOptionsExt, symlink_dir, symlink_file};
use std::path::{Path, PathBuf};

use windows_sys::Win32::Foundation::{ERROR_SHARING_VIOLATION, GENERIC_READ, GENERIC_WRITE};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_TEMPORARY, FILE_FLAG_BACKUP_SEMANTICS, FILE_FLAG_DELETE_ON_CLOSE, FILE_FLAG_OPEN_REPARSE_POINT,
};

use super::errors::error_of;
pub use super::handle::{Handle, close, descriptor};
use super::process::unpredictable_bits;
pub use super::status::{Identity, Metadata, has_positions, identity, is_null_device, status_fields};
use super::streams::Stream;
pub use crate::system::common::{Creation, Rights};

/// What ends each line of a text file that the program writes.
pub const LINE_END: &[u8] = b"\r\n";

/// Programs name Unix's devices, which would be files in a folder `dev` here.
fn open_with(options: &OpenOptions, name: &Path) -> Result<Handle> {
    let file = match Stream::named(name) {
        Some(stream) => stream.handle().try_clone(),
        None if name == "/dev/stdin" => Stream::Input.handle().try_clone(),
        None if name == "/dev/null" => options.open("NUL"),
        None => options.open(name),
    };
    // Another program has the file open, and may still allow reading.
    let is_in_use = |error: &Error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32);
    file.map(Handle::new).map_err(|it| if is_in_use(&it) { Error::new(ErrorKind::PermissionDenied, it) } else { it })
}

fn metadata_with(flags: u32, name: &Path) -> Result<Metadata> {
    open_with(File::options().access_mode(0).custom_flags(FILE_FLAG_BACKUP_SEMANTICS | flags), name)?.metadata()
}

pub fn metadata(name: impl AsRef<Path>) -> Result<Metadata> {
    metadata_with(0, name.as_ref())
}

pub fn symlink_metadata(name: impl AsRef<Path>) -> Result<Metadata> {
    metadata_with(FILE_FLAG_OPEN_REPARSE_POINT, name.as_ref())
}

pub fn symlink(original: impl AsRef<Path>, link: impl AsRef<Path>) -> Result<()> {
    if original.as_ref().is_dir() { symlink_dir(original, link) } else { symlink_file(original, link) }
}

pub fn temp_dir() -> PathBuf {
    std::env::var_os("TMPDIR").map_or_else(std::env::temp_dir, PathBuf::from)
}

/// Fails unless the file exists and the user has these rights to it.
pub fn check_rights(name: &Path, rights: Rights) -> Result<()> {
    if metadata(name)?.is_dir() {
        return Ok(());
    }
    let is_program = |suffix: &OsStr| ["exe", "com", "bat", "cmd"].iter().any(|it| suffix.eq_ignore_ascii_case(it));
    if rights.execute && !name.extension().is_some_and(is_program) {
        return Err(error_of(libc::EACCES));
    }
    open(name, rights, Creation::Never).map(drop)
}

/// Truncates nothing, and refuses a folder.
pub fn open(name: &Path, rights: Rights, creation: Creation) -> Result<(Handle, Metadata)> {
    let bit = |is_wanted, bit| if is_wanted { bit } else { 0 };
    let mut options = File::options();
    // The mode decides the rights. `write` only lets a file be created that is just to be read.
    options.access_mode(bit(rights.read, GENERIC_READ) | bit(rights.write, GENERIC_WRITE)).write(true);
    options.create(matches!(creation, Creation::IfMissing)).create_new(matches!(creation, Creation::Always));
    let handle =
        open_with(&options, name).map_err(|error| if name.is_dir() { error_of(libc::EISDIR) } else { error })?;
    let metadata = handle.metadata()?;
    Ok((handle, metadata))
}

/// A new file that goes away however the program ends.
pub fn open_nameless(folder: &Path) -> Result<Handle> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE).attributes(FILE_ATTRIBUTE_TEMPORARY);
    open_with(&options, &folder.join(format!("rflang-{:016x}", unpredictable_bits())))
}

/// # Safety
/// `descriptor` is negative, or stays open during the call.
pub unsafe fn metadata_of_descriptor(descriptor: i32) -> Result<Metadata> {
    // SAFETY: the caller's promise.
    unsafe { Handle::of_descriptor(descriptor) }?.metadata()
}

/// None if it is no terminal.
pub fn terminal_name(descriptor: i32) -> Option<Vec<u8>> {
    // SAFETY: a unit keeps it open.
    unsafe { Handle::of_descriptor(descriptor) }.ok()?.is_console.then(|| b"CON".to_vec())
}

pub fn byte_at(name: &Path, offset: u64) -> Result<u8> {
    let mut byte = [0];
    if File::open(name)?.seek_read(&mut byte, offset)? == 1 {
        Ok(byte[0])
    } else {
        Err(ErrorKind::UnexpectedEof.into())
    }
}

/// Whether the owner may write a file after a mode of `chmod`. None if that is no mode.
fn may_write_after(mode: &str, mut may_write: bool) -> Option<bool> {
    if let Ok(bits) = u32::from_str_radix(mode, 8) {
        return Some(bits & 0o200 != 0);
    }
    for clause in mode.split(',') {
        let (users, actions) = clause.split_at(clause.find(['+', '-', '='])?);
        let mut operator = '=';
        for letter in actions.chars().filter(|_| users.is_empty() || users.contains(['u', 'a'])) {
            match letter {
                '+' | '-' => operator = letter,
                '=' => (operator, may_write) = (letter, false),
                'w' => may_write = operator != '-',
                _ => {}
            }
        }
    }
    Some(may_write)
}

/// `mode` is what Unix's `chmod` takes, but a file can only be read-only or not. Says whether that worked.
pub fn change_mode(name: &OsStr, mode: &OsStr) -> bool {
    let change = || {
        let mut permissions = std::fs::metadata(name).ok()?.permissions();
        permissions.set_readonly(!may_write_after(mode.to_str()?, !permissions.readonly())?);
        std::fs::set_permissions(name, permissions).ok()
    };
    change().is_some()
}

/// Sets the permissions that the new files of C lack, and gives those that they lacked before.
pub fn replace_creation_mask(mask: i64) -> i64 {
    unsafe extern "C" {
        safe fn _umask(mask: i32) -> i32;
    }
    _umask(mask as i32 & (libc::S_IREAD | libc::S_IWRITE)).into()
}

/// Takes a file from the owner of a descriptor, who is left with the null device under that number.
pub fn take_descriptor(descriptor: i32) -> Result<Handle> {
    // SAFETY: it is open, and is only borrowed.
    let mut own = unsafe { Handle::of_descriptor(descriptor) }?.try_clone()?;
    let null = open_with(File::options().read(true).write(true), "NUL".as_ref())?;
    // SAFETY: both are open.
    if unsafe { libc::dup2(self::descriptor(&null), descriptor) } < 0 {
        return Err(error_of(libc::EBADF));
    }
    // A connection starts at the beginning. A pipe has none to go to.
    _ = std::io::Seek::rewind(&mut own);
    close(null).map(|()| Handle::new(own))
}
