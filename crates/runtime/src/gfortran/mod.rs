//! Working with code that gfortran compiled.

mod c_descriptor;
pub mod c_functions;
mod closure;
pub mod descriptor;
mod exported_type;
mod imported_type;
mod intrinsic_type;

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

/// Addresses that are made once and then last, by the addresses that they are made from.
struct Registry<K>(RwLock<BTreeMap<K, usize>>);

impl<K: Ord> Registry<K> {
    const fn new() -> Self {
        Registry(RwLock::new(BTreeMap::new()))
    }

    fn get(&self, key: &K) -> Option<usize> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).copied()
    }

    /// No lock is held while `make` runs, so it may use the registry. Of two that race, the first to end wins.
    fn get_or_make(&self, key: K, make: impl FnOnce() -> usize) -> usize {
        self.get(&key).unwrap_or_else(|| {
            let made = make();
            *self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(made)
        })
    }
}
