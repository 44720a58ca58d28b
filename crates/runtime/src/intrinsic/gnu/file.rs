//! Files and directories.

use super::{set_name, set_status, system_name};
use crate::argument::Argument;
use crate::system::file::{self, Metadata, Rights};

crate::implements! { abi::intrinsics: FSTAT = rflang_fstat(_, _); }

crate::implements! { abi::intrinsics::described:
    ACCESS = rflang_access(_, _);
    CHDIR = rflang_chdir(_, _);
    CHMOD = rflang_chmod(_, _, _);
    GETCWD = rflang_getcwd(_, _);
    LINK = rflang_link(_, _, _);
    SYMLNK = rflang_symlnk(_, _, _);
    RENAME = rflang_rename(_, _, _);
    UNLINK = rflang_unlink(_, _);
    UMASK = rflang_umask(_, _);
    STAT = rflang_stat(_, _, _);
    LSTAT = rflang_lstat(_, _, _);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_access(name: Argument, mode: Argument) -> i64 {
    let mut rights = Rights::default();
    for letter in mode.text().unwrap_or_default() {
        match letter.to_ascii_lowercase() {
            b'r' => rights.read = true,
            b'w' => rights.write = true,
            b'x' => rights.execute = true,
            b' ' => {}
            _ => return -1,
        }
    }
    set_status(Argument::ABSENT, file::check_rights(system_name(name).as_ref(), rights))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_chdir(name: Argument, status: Argument) -> i64 {
    set_status(status, file::set_current_dir(system_name(name)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_chmod(name: Argument, mode: Argument, status: Argument) -> i64 {
    let has_failed = !file::change_mode(&system_name(name), &system_name(mode));
    status.set_integer(has_failed.into())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_getcwd(name: Argument, status: Argument) -> i64 {
    set_status(status, set_name(name, file::current_dir().map(|path| path.into_os_string().into_encoded_bytes())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_link(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, file::hard_link(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_symlnk(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, file::symlink(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_rename(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, file::rename(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_unlink(path: Argument, status: Argument) -> i64 {
    set_status(status, file::remove_file(system_name(path)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_umask(mask: Argument, old: Argument) -> i64 {
    old.set_integer(file::replace_creation_mask(mask.integer().unwrap_or(0)))
}

fn describe(metadata: std::io::Result<Metadata>, values: Argument, status: Argument) -> i64 {
    set_status(status, metadata.map(|metadata| values.set_integers(file::status_fields(&metadata))))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_stat(name: Argument, values: Argument, status: Argument) -> i64 {
    describe(file::metadata(system_name(name)), values, status)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_lstat(name: Argument, values: Argument, status: Argument) -> i64 {
    describe(file::symlink_metadata(system_name(name)), values, status)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang_fstat(descriptor: i32, values: Argument) -> i64 {
    // SAFETY: a unit keeps the file open.
    describe(unsafe { file::metadata_of_descriptor(descriptor) }, values, Argument::ABSENT)
}
