//! Output files, which are written whole or not at all, and temporary files, which an interrupt does not leave behind.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The directories to remove on an interrupt. The lock is also held while an output is half written.
static TEMPORARY_DIRECTORIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn lock() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_DIRECTORIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A directory that is removed with its contents when this is dropped, or by [`abandon`].
pub fn temporary_directory(parent: &Path) -> io::Result<tempfile::TempDir> {
    let mut directories = lock();
    let directory = tempfile::Builder::new().prefix("rflang-").tempdir_in(parent)?;
    directories.push(directory.path().to_owned());
    Ok(directory)
}

/// Removes the temporary files of a process that is about to end, and keeps it from making more.
pub fn abandon() {
    let directories = lock();
    for directory in directories.iter() {
        let _ = fs::remove_dir_all(directory);
    }
    std::mem::forget(directories);
}

/// Writes a file, or standard output if `path` is `-`. The error is a whole message.
pub fn write(path: &str, bytes: &[u8]) -> Result<(), String> {
    if path == "-" {
        let mut out = Blocking(io::stdout().lock());
        return match out.write_all(bytes).and_then(|()| out.flush()) {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.map_err(|error| format!("unable to write to standard output: {}", reason(&error))),
        };
    }
    replace(Path::new(path), bytes).map_err(|error| {
        let is_full = matches!(
            error.kind(),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge
        );
        format!("unable to {} output file '{path}': '{}'", if is_full { "write" } else { "open" }, reason(&error))
    })
}

/// Unlike `eprint!`, this does not panic if nobody is reading.
pub fn to_standard_error(text: &str) {
    let _ = Blocking(io::stderr().lock()).write_all(text.as_bytes());
}

/// Waits for a slow reader, although a build tool may have handed over a pipe that is set not to block.
struct Blocking<W>(W);

impl<W: Write> Blocking<W> {
    fn retry<T>(&mut self, mut attempt: impl FnMut(&mut W) -> io::Result<T>) -> io::Result<T> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    std::thread::sleep(std::time::Duration::from_millis(1));
                }
                outcome => return outcome,
            }
        }
    }
}

impl<W: Write> Write for Blocking<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(W::flush)
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device, a pipe or a link is written to, not replaced.
    if fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let _writing = lock();
    // Created by hand so that it gets the permissions of an ordinary file.
    let mut temporary =
        tempfile::Builder::new().prefix(".rflang-").make_in(directory, |path| File::create_new(path))?;
    temporary.as_file_mut().write_all(bytes)?;
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Removes the output of a job that failed, if it is an ordinary file.
pub fn remove(path: &str) {
    if fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file()) {
        let _ = fs::remove_file(path);
    }
}

/// Whether both names lead to one ordinary file.
pub fn is_same_file(first: &str, second: &str) -> bool {
    fs::canonicalize(first).is_ok_and(|first| first.is_file() && fs::canonicalize(second).is_ok_and(|it| it == first))
}

/// The system's words for an error, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
