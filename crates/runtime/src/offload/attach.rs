//! Makes the device's copies of pointers and allocatables refer to the device's data.
//!
//! libomptarget can do that too. But it then gives the host's descriptor its old contents after each copy from the
//! device, even if the data has been deallocated since, and it skips `always` copies of the structure around it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use smallvec::SmallVec;

use super::libomptarget::Device;

/// The bytes of a handle, which start with the address of its data.
type Contents = SmallVec<[u8; 96]>;

const WORD: usize = size_of::<usize>();

/// What was last written to each attached handle, by its device and its address on the host. It saves a transfer for each
/// component in each launch.
pub struct Attached(BTreeMap<(i64, usize), Contents>);

/// Devices whose numbers differ by this share a lock.
const LOCKS: usize = 16;

static ATTACHED: [Mutex<Attached>; LOCKS] = [const { Mutex::new(Attached(BTreeMap::new())) }; LOCKS];

pub struct Handle {
    address: *mut u8,
    bytes: usize,
}

impl Handle {
    /// # Safety
    /// The storage lasts as long as the result.
    pub unsafe fn new(address: *mut u8, bytes: usize) -> Handle {
        Handle { address, bytes }
    }

    pub fn address(&self) -> usize {
        self.address.expose_provenance()
    }

    pub fn contents(&self) -> Contents {
        // SAFETY: the promise to `new`.
        unsafe { std::slice::from_raw_parts(self.address, self.bytes) }.into()
    }

    pub fn restore(&self, contents: &Contents) {
        if self.contents() != *contents {
            // SAFETY: the promise to `new`, and what has changed can be written.
            unsafe { self.address.copy_from_nonoverlapping(contents.as_ptr(), self.bytes) };
        }
    }
}

/// What a directive has done to the device's copy of a handle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Unchanged,
    /// It may now hold what the host's does.
    Copied,
    /// It is new.
    Undefined,
}

impl Attached {
    /// It also keeps other threads from mapping anything, since what is copied depends on what was there a moment before.
    pub fn lock(device: &Device) -> MutexGuard<'static, Attached> {
        ATTACHED[device.number as usize % LOCKS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `translate` gives what corresponds on the device to the address of some data.
    pub fn refresh(
        &mut self,
        device: &Device,
        handle: &Handle,
        storage: Storage,
        translate: impl Fn(usize) -> Option<usize>,
    ) {
        let Some(copy) = device.address_of(handle.address()) else { return };
        let mut contents = handle.contents();
        let data = usize::from_ne_bytes(*contents.first_chunk::<WORD>().expect("a handle starts with an address"));
        let key = (device.number, handle.address());
        let is_stale = match translate(data) {
            Some(data) => {
                contents[..WORD].copy_from_slice(&data.to_ne_bytes());
                self.0.insert(key, contents.clone()).is_none_or(|old| old != contents) || storage != Storage::Unchanged
            }
            // Only a part of the data may be there, and have been attached when it was named.
            None if data != 0 && storage == Storage::Unchanged => false,
            None => self.0.remove(&key).is_some() || storage == Storage::Undefined,
        };
        if is_stale {
            device.write(copy, &contents);
        }
    }

    /// Those that lie in some storage.
    ///
    /// # Safety
    /// The storage lasts as long as the results.
    pub unsafe fn within(&self, device: &Device, span: &Range<usize>) -> impl Iterator<Item = Handle> {
        let found = self.0.range((device.number, span.start)..(device.number, span.end));
        found.map(|(&(_, address), contents)| Handle {
            address: std::ptr::with_exposed_provenance_mut(address),
            bytes: contents.len().min(span.end - address),
        })
    }

    /// Forgets those in some storage that is no longer mapped.
    pub fn forget(&mut self, device: &Device, span: &Range<usize>) {
        let keys = (device.number, span.start)..(device.number, span.end);
        if self.0.range(keys.clone()).next().is_some_and(|(key, _)| device.address_of(key.1).is_none()) {
            self.0.extract_if(keys, |_, _| true).for_each(drop);
        }
    }
}
