//! Data with gaps, such as a row of a matrix or one component of an array of structures.
//!
//! libomptarget maps only whole ranges. So it would take the next row for present, and could not map that beside the first.
//! A kernel therefore gets such data in storage of its own, unless a data directive has put those very elements there.

use std::collections::BTreeMap;
use std::ops::Range;
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use abi::offload::map::{ENCLOSING, FROM, PRESENT, TO};
use rustc_hash::FxHashSet;

use super::attach::Handle;
use super::item::Item;
use super::libomptarget::Device;

/// The pieces of each mapped range that has gaps, in ascending order, by its device and its start.
pub struct Gaps(BTreeMap<(i64, usize), Vec<Range<usize>>>);

impl Gaps {
    pub fn lock() -> MutexGuard<'static, Gaps> {
        static GAPS: Mutex<Gaps> = Mutex::new(Gaps(BTreeMap::new()));
        GAPS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a range that is about to be mapped.
    pub fn note(&mut self, device: &Device, span: &Range<usize>, items: &[Item]) {
        if items.iter().all(|item| !item.stretches.is_empty()) {
            let mut pieces: Vec<_> = items.iter().flat_map(Item::pieces).cloned().collect();
            pieces.sort_by_key(|piece| piece.start);
            self.0.insert((device.number, span.start), pieces);
        }
    }

    /// Takes one that may just have been unmapped.
    pub fn forget(&mut self, device: &Device, span: &Range<usize>) {
        let is_gone =
            |&(number, start): &(i64, usize), _: &mut _| number == device.number && device.address_of(start).is_none();
        let first = self.start_before(device.number, span.start).unwrap_or(span.start);
        self.0.extract_if((device.number, first)..(device.number, span.end), is_gone).for_each(drop);
    }

    fn start_before(&self, device: i64, address: usize) -> Option<usize> {
        self.0.range((device, 0)..=(device, address)).next_back().map(|(key, _)| key.1)
    }

    /// Whether libomptarget would take an item for present, in whole or in part, though it is not.
    pub fn holds(&self, device: &Device, item: &Item) -> bool {
        let Range { start, end } = item.span;
        self.has(device.number, start) || self.has(device.number, end - 1) && device.address_of(start).is_none()
    }

    pub fn has(&self, device: i64, address: usize) -> bool {
        self.start_before(device, address).is_some_and(|start| {
            let pieces = &self.0[&(device, start)];
            let after = pieces.partition_point(|piece| piece.start <= address);
            after < pieces.len() && pieces[after - 1].end <= address
        })
    }
}

/// Items that overlap, in storage that libomptarget does not know of.
pub struct Loose {
    span: Range<usize>,
    items: Vec<Item>,
    copy: usize,
}

/// Takes them from the list of a kernel, and copies them to the device.
pub fn take_loose(device: &Device, items: &mut Vec<Item>, handles: &[Handle]) -> Vec<Loose> {
    let gaps = Gaps::lock();
    if gaps.0.is_empty() && items.iter().all(|item| item.stretches.is_empty()) {
        return Vec::new();
    }
    let is_present = |address| device.address_of(address).is_some() && !gaps.has(device.number, address);
    let is_absent = |item: &Item| !is_present(item.span.start) && !is_present(item.span.end - 1);
    let is_candidate = |item: &Item| {
        (!item.stretches.is_empty() || gaps.has(device.number, item.span.start))
            && is_absent(item)
            && !item.has(PRESENT | ENCLOSING)
            && !handles.iter().any(|handle| item.span.contains(&handle.address()))
    };
    let (mut loose, mut others): (Vec<_>, Vec<_>) = std::mem::take(items).into_iter().partition(is_candidate);
    // What shares its variable or some new storage with another item must stay with that.
    let wholes: FxHashSet<_> = others.iter().map(|item| item.whole).collect();
    let is_tied = |item: &mut Item| {
        let overlaps = |other: &&Item| other.span.start < item.span.end && item.span.start < other.span.end;
        wholes.contains(&item.whole) || others.iter().filter(overlaps).any(is_absent)
    };
    let tied: Vec<_> = loose.extract_if(.., is_tied).collect();
    others.extend(tied);
    *items = others;

    loose.sort_by_key(|item| item.span.start);
    let mut groups: Vec<Loose> = Vec::new();
    for item in loose {
        match groups
            .last_mut()
            .filter(|last| item.span.start < last.span.end || last.items.iter().any(|it| it.whole == item.whole))
        {
            Some(last) => {
                last.span.end = last.span.end.max(item.span.end);
                last.items.push(item);
            }
            None => groups.push(Loose { span: item.span.clone(), items: vec![item], copy: 0 }),
        }
    }
    for group in &mut groups {
        group.copy = device.allocate(group.span.len() + ALIGNMENT) + group.span.start % ALIGNMENT;
        if group.items.iter().any(|item| item.has(TO)) {
            device.upload(group.copy, &group.span);
        }
    }
    groups
}

/// A copy keeps the remainder of its address by this.
const ALIGNMENT: usize = 16;

impl Loose {
    /// What corresponds on the device to the `whole` of each item.
    pub fn addresses(&self) -> impl Iterator<Item = (usize, usize)> {
        let distance = self.copy.wrapping_sub(self.span.start);
        self.items.iter().map(move |item| (item.whole, item.whole.wrapping_add(distance)))
    }

    pub fn finish(self, device: &Device) {
        let mut written = self.items.iter().filter(|item| item.has(FROM)).flat_map(Item::pieces).peekable();
        if written.peek().is_some() {
            let contents = device.read(self.copy, self.span.len());
            for piece in written {
                let bytes = &contents[piece.start - self.span.start..][..piece.len()];
                // SAFETY: the program has listed this storage as one that the kernel defines.
                unsafe { ptr::with_exposed_provenance_mut::<u8>(piece.start).copy_from(bytes.as_ptr(), bytes.len()) };
            }
        }
        device.free(self.copy - self.span.start % ALIGNMENT);
    }
}
