//! Shares the pieces of one task among the threads that are free.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::jobserver::{self, Token};
use super::spawn;

/// The results, in the order of the items.
pub(crate) fn map_on_free_threads<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let count = items.len();
    let waiting = Mutex::new(items.into_iter().enumerate());
    let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let help = || match Token::take() {
        Some(_token) => std::iter::from_fn(take).map(|(index, item)| (index, work(item))).collect(),
        None => Vec::new(),
    };
    let mut results = Vec::new();
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        while let Some((index, item)) = take() {
            // Each time, since other jobs may have ended.
            helpers.extend((0..jobserver::spare_threads().min(count - index - 1)).filter_map(|_| spawn(scope, help)));
            results.push((index, work(item)));
        }
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
