//! Which files are connected, and to which units.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::file::{Identity, identity};

/// A file is known to be connected for as long as this lasts.
pub struct Claim(Key);

/// The file, and a number that puts its connections in order.
type Key = (Identity, u64);

struct Holder {
    unit: i32,
    may_write: bool,
}

fn claims() -> MutexGuard<'static, BTreeMap<Key, Holder>> {
    static CLAIMS: Mutex<BTreeMap<Key, Holder>> = Mutex::new(BTreeMap::new());
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Claim {
    pub fn new(file: Identity, unit: i32, may_write: bool) -> Claim {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let key = (file, COUNT.fetch_add(1, Ordering::Relaxed));
        claims().insert(key, Holder { unit, may_write });
        Claim(key)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        claims().remove(&self.0);
    }
}

/// The first unit to which a file was connected, by whatever name.
pub fn unit_of(path: &Path) -> Option<i32> {
    let file = identity(&std::fs::metadata(path).ok()?);
    claims().range((file, 0)..=(file, u64::MAX)).next().map(|(_, holder)| holder.unit)
}

/// The units that may write to a file.
pub fn writers(file: Identity) -> Vec<i32> {
    let claims = claims();
    let holders = claims.range((file, 0)..=(file, u64::MAX)).map(|(_, holder)| holder);
    holders.filter(|holder| holder.may_write).map(|holder| holder.unit).collect()
}
