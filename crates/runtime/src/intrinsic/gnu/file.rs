//! Files and directories.

use super::{set_name, set_status, system_name};
use crate::argument::Argument;
use crate::system::file::{self, Metadata, Rights};

crate::implements! { abi::intrinsics: FSTAT = rflang2_fstat(_, _); }

crate::implements! { abi::intrinsics::described:
    ACCESS = rflang2_access(_, _);
    CHDIR = rflang2_chdir(_, _);
    CHMOD = rflang2_chmod(_, _, _);
    GETCWD = rflang2_getcwd(_, _);
    LINK = rflang2_link(_, _, _);
    SYMLNK = rflang2_symlnk(_, _, _);
    RENAME = rflang2_rename(_, _, _);
    UNLINK = rflang2_unlink(_, _);
    UMASK = rflang2_umask(_, _);
    STAT = rflang2_stat(_, _, _);
    LSTAT = rflang2_lstat(_, _, _);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_access(name: Argument, mode: Argument) -> i64 {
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
pub extern "C" fn rflang2_chdir(name: Argument, status: Argument) -> i64 {
    set_status(status, file::set_current_dir(system_name(name)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_chmod(name: Argument, mode: Argument, status: Argument) -> i64 {
    let has_failed = !file::change_mode(&system_name(name), &system_name(mode));
    status.set_integer(has_failed.into())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_getcwd(name: Argument, status: Argument) -> i64 {
    set_status(status, set_name(name, file::current_dir().map(|path| path.into_os_string().into_encoded_bytes())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_link(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, file::hard_link(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_symlnk(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, file::symlink(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_rename(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, file::rename(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_unlink(path: Argument, status: Argument) -> i64 {
    set_status(status, file::remove_file(system_name(path)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_umask(mask: Argument, old: Argument) -> i64 {
    old.set_integer(file::replace_creation_mask(mask.integer().unwrap_or(0)))
}

fn describe(metadata: std::io::Result<Metadata>, values: Argument, status: Argument) -> i64 {
    set_status(status, metadata.map(|metadata| values.set_integers(file::status_fields(&metadata))))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_stat(name: Argument, values: Argument, status: Argument) -> i64 {
    describe(file::metadata(system_name(name)), values, status)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_lstat(name: Argument, values: Argument, status: Argument) -> i64 {
    describe(file::symlink_metadata(system_name(name)), values, status)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_fstat(descriptor: i32, values: Argument) -> i64 {
    // SAFETY: a unit keeps the file open.
    describe(unsafe { file::metadata_of_descriptor(descriptor) }, values, Argument::ABSENT)
}
