//! Files and directories.

use std::ffi::CString;
use std::fs::{self, File, Metadata};
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};

use super::{outcome, set_name, set_status, system_name};
use crate::argument::Argument;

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
    let wanted = mode.text().unwrap_or_default().iter().try_fold(libc::F_OK, |wanted, letter| {
        match letter.to_ascii_lowercase() {
            b'r' => Some(wanted | libc::R_OK),
            b'w' => Some(wanted | libc::W_OK),
            b'x' => Some(wanted | libc::X_OK),
            b' ' => Some(wanted),
            _ => None,
        }
    });
    let (Some(wanted), Ok(name)) = (wanted, CString::new(system_name(name).into_vec())) else { return -1 };
    // SAFETY: the name is a C string.
    set_status(Argument::ABSENT, outcome(unsafe { libc::access(name.as_ptr(), wanted) }))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_chdir(name: Argument, status: Argument) -> i64 {
    set_status(status, std::env::set_current_dir(system_name(name)))
}

/// The mode is defined as whatever the `chmod` utility takes.
#[unsafe(no_mangle)]
pub extern "C" fn rflang_chmod(name: Argument, mode: Argument, status: Argument) -> i64 {
    let result = Command::new("chmod").arg("--").args([mode, name].map(system_name)).stderr(Stdio::null()).status();
    status.set_integer((!result.is_ok_and(|exit| exit.success())).into())
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_getcwd(name: Argument, status: Argument) -> i64 {
    set_status(status, set_name(name, std::env::current_dir().map(|path| path.into_os_string().into_vec())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_link(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, fs::hard_link(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_symlnk(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, std::os::unix::fs::symlink(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_rename(path1: Argument, path2: Argument, status: Argument) -> i64 {
    set_status(status, fs::rename(system_name(path1), system_name(path2)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_unlink(path: Argument, status: Argument) -> i64 {
    set_status(status, fs::remove_file(system_name(path)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_umask(mask: Argument, old: Argument) -> i64 {
    // SAFETY: it takes any number.
    old.set_integer(unsafe { libc::umask(mask.integer().unwrap_or(0) as libc::mode_t) }.into())
}

fn describe(file: std::io::Result<Metadata>, values: Argument, status: Argument) -> i64 {
    let result = file.map(|file| {
        let (mode, uid, gid) = (file.mode().into(), file.uid().into(), file.gid().into());
        let identity = [file.dev(), file.ino(), mode, file.nlink(), uid, gid, file.rdev(), file.size()];
        let rest = [file.atime(), file.mtime(), file.ctime(), file.blksize() as i64, file.blocks() as i64];
        values.set_integers(identity.into_iter().map(u64::cast_signed).chain(rest));
    });
    set_status(status, result)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_stat(name: Argument, values: Argument, status: Argument) -> i64 {
    describe(fs::metadata(system_name(name)), values, status)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_lstat(name: Argument, values: Argument, status: Argument) -> i64 {
    describe(fs::symlink_metadata(system_name(name)), values, status)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang_fstat(file: i32, values: Argument) -> i64 {
    if file < 0 {
        return libc::EBADF.into();
    }
    // SAFETY: a unit keeps the file open, and this view never closes it.
    let file = ManuallyDrop::new(unsafe { File::from_raw_fd(file) });
    describe(file.metadata(), values, Argument::ABSENT)
}
