//! Shares the processors with `make`, which hands out a token for each job beyond a process's first.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};

use jobserver::{Acquired, Client, FromEnvError, FromEnvErrorKind};

/// How many more threads may run, if `make` agrees.
static SPARE: LazyLock<AtomicUsize> = LazyLock::new(|| {
    let requested = std::env::var("RFLANG_JOBS").ok().and_then(|count| count.parse().ok());
    AtomicUsize::new(requested.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get) - 1)
});

static CONNECTION: OnceLock<Result<Client, FromEnvError>> = OnceLock::new();

/// To be called before the process opens any file.
pub fn join_jobserver() {
    CONNECTION.get_or_init(codegen::inherited_jobserver);
}

pub(super) fn spare_threads() -> usize {
    SPARE.load(Ordering::Relaxed)
}

/// The right to run one more thread. Dropping it gives it back.
pub(super) struct Token {
    borrowed: Option<Acquired>,
}

impl Token {
    /// None if there is none free now.
    pub fn take() -> Option<Token> {
        SPARE.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |spare| spare.checked_sub(1)).ok()?;
        let mut token = Token { borrowed: None };
        match CONNECTION.get() {
            Some(Ok(client)) => token.borrowed = Some(client.try_acquire().ok()??),
            Some(Err(error)) => match error.kind() {
                FromEnvErrorKind::NoEnvVar | FromEnvErrorKind::NoJobserver => {}
                // `make` counts its jobs, but has kept its tokens from this recipe.
                _ => return None,
            },
            None => {}
        }
        Some(token)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        SPARE.fetch_add(1, Ordering::Relaxed);
    }
}
