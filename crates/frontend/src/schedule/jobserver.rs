//! Shares the processors with `make`, which hands out a token for each job beyond a process's first.
//!
//! The `jobserver` crate is not used, since it can only be set up through `unsafe` code.

use std::fs::File;
use std::io::{Read, Write};

/// The right to run some more threads. Dropping it gives the tokens back.
pub(super) struct Tokens {
    count: usize,
    borrowed: Option<(File, Vec<u8>)>,
}

impl Tokens {
    /// Takes up to `wanted` of those that are free now; all of them if there is no `make` to ask.
    pub fn take(wanted: usize) -> Tokens {
        let flags = std::env::var("MAKEFLAGS").unwrap_or_default();
        let Some(address) = flags.split(' ').rev().find_map(|flag| flag.strip_prefix("--jobserver-auth=")) else {
            return Tokens { count: wanted, borrowed: None };
        };
        let borrowed = open(address).filter(|_| wanted > 0).map(|mut pipe| {
            let mut tokens = vec![0; wanted];
            let count = pipe.read(&mut tokens).unwrap_or(0);
            tokens.truncate(count);
            (pipe, tokens)
        });
        Tokens { count: borrowed.as_ref().map_or(0, |(_, tokens)| tokens.len()), borrowed }
    }

    pub fn count(&self) -> usize {
        self.count
    }
}

impl Drop for Tokens {
    fn drop(&mut self) {
        if let Some((pipe, tokens)) = &mut self.borrowed {
            let _ = pipe.write_all(tokens);
        }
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
