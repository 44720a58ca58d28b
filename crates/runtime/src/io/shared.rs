//! One set of units for a process, though the program and each of its libraries may have their own copy of the runtime.
//!
//! The copy that was loaded first serves all.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::exports::{ENTRIES_VERSION, Entries, OWN_ENTRIES};
use crate::system::loader;

loader::publish!(OWN_ENTRIES: Entries, ENTRIES_VERSION);

static ENTRIES: AtomicPtr<Entries> = AtomicPtr::new(ptr::null_mut());

/// Those of the copy that has the units.
#[inline]
pub fn entries() -> &'static Entries {
    chosen_entries().unwrap_or_else(choose)
}

/// None before the first call of [`entries`].
#[inline]
pub fn chosen_entries() -> Option<&'static Entries> {
    // SAFETY: the table is constant, and its object is never unloaded.
    unsafe { ENTRIES.load(Ordering::Relaxed).as_ref() }
}

#[cold]
fn choose() -> &'static Entries {
    let first = loader::first_published(ENTRIES_VERSION, (&raw const OWN_ENTRIES).cast());
    // SAFETY: each copy publishes a table of its version, and this one stays loaded.
    let entries = first.map_or(&OWN_ENTRIES, |table| unsafe { &*table.cast() });
    ENTRIES.store(ptr::from_ref(entries).cast_mut(), Ordering::Relaxed);
    entries
}
