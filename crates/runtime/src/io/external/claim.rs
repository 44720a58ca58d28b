//! Which files are connected, and to which units. Units that have the same file take turns at it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Permission;
use crate::system::file::{Identity, identity, metadata};

/// A file is known to be connected for as long as this lasts.
pub struct Claim {
    key: Key,
    unit: i32,
    changes: Arc<Changes>,
    /// The count of changes when this unit last used the file.
    seen: u64,
}

/// The file, and a number that puts its connections in order.
type Key = (Identity, u64);

/// The statements that have changed a file, through any of its units.
#[derive(Default)]
struct Changes {
    count: AtomicU64,
    last_unit: AtomicI32,
}

struct Holder {
    unit: i32,
    may_write: bool,
    changes: Arc<Changes>,
}

fn claims() -> MutexGuard<'static, BTreeMap<Key, Holder>> {
    static CLAIMS: Mutex<BTreeMap<Key, Holder>> = Mutex::new(BTreeMap::new());
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn holders(claims: &BTreeMap<Key, Holder>, file: Identity) -> impl Iterator<Item = &Holder> {
    claims.range((file, 0)..=(file, u64::MAX)).map(|(_, holder)| holder)
}

impl Claim {
    pub fn new(file: Identity, unit: i32, permission: Permission) -> Claim {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let key = (file, COUNT.fetch_add(1, Ordering::Relaxed));
        let mut claims = claims();
        let changes = holders(&claims, file).next().map(|holder| holder.changes.clone()).unwrap_or_default();
        let may_write = permission != Permission::Read;
        claims.insert(key, Holder { unit, may_write, changes: changes.clone() });
        let seen = changes.count.load(Ordering::Relaxed);
        Claim { key, unit, changes, seen }
    }

    /// The unit that changed the file last, if that was since this one used it.
    #[inline]
    pub fn take_turn(&mut self) -> Option<i32> {
        let count = self.changes.count.load(Ordering::Relaxed);
        (std::mem::replace(&mut self.seen, count) != count).then(|| self.changes.last_unit.load(Ordering::Relaxed))
    }

    /// Statements of two threads that overlap have no order, so the count need not be exact for them.
    #[inline]
    pub fn note_change(&mut self) {
        self.seen = self.changes.count.load(Ordering::Relaxed) + 1;
        self.changes.count.store(self.seen, Ordering::Relaxed);
        self.changes.last_unit.store(self.unit, Ordering::Relaxed);
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        claims().remove(&self.key);
    }
}

/// The first unit to which a file was connected, by whatever name.
pub fn unit_of(path: &Path) -> Option<i32> {
    let file = identity(&metadata(path).ok()?);
    holders(&claims(), file).next().map(|holder| holder.unit)
}

/// The units that may write to a file.
pub fn writers(file: Identity) -> Vec<i32> {
    holders(&claims(), file).filter(|holder| holder.may_write).map(|holder| holder.unit).collect()
}

/// The units that may write to any named file.
pub fn all_writers() -> Vec<i32> {
    claims().values().filter(|holder| holder.may_write).map(|holder| holder.unit).collect()
}
