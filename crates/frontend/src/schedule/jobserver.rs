//! Shares the processors with `make`, which hands out a token for each job beyond a process's first.
//!
//! The `jobserver` crate is not used, since it can only be set up through `unsafe` code.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How many more threads may run, if `make` agrees.
static SPARE: LazyLock<AtomicUsize> = LazyLock::new(|| {
    let requested = std::env::var("RFLANG_JOBS").ok().and_then(|count| count.parse().ok());
    AtomicUsize::new(requested.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get) - 1)
});

pub(super) fn spare_threads() -> usize {
    SPARE.load(Ordering::Relaxed)
}

/// The right to run one more thread. Dropping it gives it back.
pub(super) struct Token {
    borrowed: Option<(File, [u8; 1])>,
}

impl Token {
    /// None if there is none free now.
    pub fn take() -> Option<Token> {
        SPARE.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |spare| spare.checked_sub(1)).ok()?;
        let mut token = Token { borrowed: None };
        let flags = std::env::var("MAKEFLAGS").unwrap_or_default();
        if let Some(address) = flags.split(' ').rev().find_map(|flag| flag.strip_prefix("--jobserver-auth=")) {
            let (mut pipe, mut byte) = (open(address)?, [0]);
            pipe.read_exact(&mut byte).ok()?;
            token.borrowed = Some((pipe, byte));
        }
        Some(token)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        if let Some((pipe, byte)) = &mut self.borrowed {
            let _ = pipe.write_all(byte);
        }
        SPARE.fetch_add(1, Ordering::Relaxed);
    }
}

/// `address` is `fifo:PATH`, or `READ,WRITE` with two descriptors that `make` may have closed for this recipe.
#[cfg(unix)]
fn open(address: &str) -> Option<File> {
    use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};

    let path = match address.strip_prefix("fifo:") {
        Some(path) => path.to_owned(),
        None => {
            let (read, write) = address.split_once(',')?;
            let [read, write] = [read, write].map(|descriptor| format!("/proc/self/fd/{descriptor}"));
            (std::fs::read_link(&read).ok()? == std::fs::read_link(write).ok()?).then_some(read)?
        }
    };
    let is_pipe = std::fs::metadata(&path).ok()?.file_type().is_fifo();
    is_pipe.then(|| File::options().read(true).write(true).custom_flags(libc::O_NONBLOCK).open(path).ok())?
}

#[cfg(not(unix))]
fn open(_: &str) -> Option<File> {
    None
}
