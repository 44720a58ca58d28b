//! The data of one directive.
//!
//! Items that overlap form one block, which is what libomptarget allocates and counts references to. So a directive counts
//! once, however often it names some storage. The items are members of their blocks, and say what is copied.

use std::ffi::CStr;
use std::ops::Range;

use abi::offload::map::{ALWAYS, DELETE, ENCLOSING, FROM, IMPLICIT, PRESENT, TO};
use rustc_hash::FxHashMap;

use super::attach::{Attached, Handle, Storage};
use super::gaps::{self, Gaps, Loose};
use super::item::Item;
use super::libomptarget::{Device, Entries, MEMBER, RETURNS_ADDRESS};
use crate::descriptor::Descriptor;
use crate::program::stop::fail;

struct Block {
    span: Range<usize>,
    /// Positions in the list.
    items: Range<usize>,
}

pub struct List {
    pub device: Device,
    pub handles: Vec<Handle>,
    items: Vec<Item>,
    /// In ascending order, once all items are there.
    blocks: Vec<Block>,
    loose: Vec<Loose>,
    /// What the `whole` of each item corresponds to, once they are mapped.
    addresses: FxHashMap<usize, usize>,
}

impl List {
    pub fn new(device: Device) -> List {
        List {
            device,
            handles: Vec::new(),
            items: Vec::new(),
            blocks: Vec::new(),
            loose: Vec::new(),
            addresses: FxHashMap::default(),
        }
    }

    pub fn add(&mut self, whole: usize, data: Descriptor, how: i32, name: &'static CStr) {
        self.items.extend(Item::new(whole, data, how, name));
    }

    fn form_blocks(&mut self, is_for_kernel: bool) {
        let mut reaches = FxHashMap::<usize, usize>::default();
        for item in self.items.iter().filter(|_| is_for_kernel) {
            reaches.entry(item.whole).and_modify(|end| *end = item.span.end.max(*end)).or_insert(item.span.end);
        }
        self.items.sort_by_key(|item| item.span.start);
        for (position, item) in self.items.iter().enumerate() {
            let end = reaches.get(&item.whole).copied().unwrap_or(item.span.end);
            match self.blocks.last_mut().filter(|block| item.span.start < block.span.end) {
                Some(block) => (block.span.end, block.items.end) = (block.span.end.max(end), position + 1),
                None => self.blocks.push(Block { span: item.span.start..end, items: position..position + 1 }),
            }
        }
    }

    fn items_of(&self, block: &Block) -> &[Item] {
        &self.items[block.items.clone()]
    }

    /// Adds the entry of a block, before those of its items.
    fn push_block(&self, entries: &mut Entries, block: &Block, extra: i64) {
        let items = self.items_of(block);
        let implicit = items.iter().fold(IMPLICIT, |all, item| all & item.how);
        entries.push(&block.span, i64::from(implicit) | extra, items[0].name);
    }

    /// Whether all of some storage lies in one piece on the device.
    fn is_contained(&self, span: &Range<usize>) -> bool {
        let [first, last] = [span.start, span.end - 1].map(|address| self.device.address_of(address));
        first.is_some() && last == first.map(|first| first + span.len() - 1)
    }

    fn check_presence(&self) {
        self.check_not_required(self.items.iter().filter(|item| item.has(PRESENT) && !self.is_contained(&item.span)));
    }

    fn check_not_required<'i>(&self, mut absent: impl Iterator<Item = &'i Item>) {
        if let Some(item) = absent.find(|item| item.has(PRESENT)) {
            fail(self.device.place, format_args!("{} is not present on the device", item.name()));
        }
    }

    /// Removes the items that lie between the elements of mapped data.
    fn take_from_gaps(&mut self) -> Vec<Item> {
        let gaps = Gaps::lock();
        let taken: Vec<_> = self.items.extract_if(.., |item| gaps.holds(&self.device, item)).collect();
        drop(gaps);
        self.check_not_required(taken.iter());
        taken
    }

    pub fn enter(&mut self, is_for_kernel: bool) {
        let attached = &mut Attached::lock(&self.device);
        if is_for_kernel {
            self.loose = gaps::take_loose(&self.device, &mut self.items, &self.handles);
            self.addresses.extend(self.loose.iter().flat_map(Loose::addresses));
        }
        if let Some(name) = self.take_from_gaps().first().map(Item::name) {
            let what = "which lies between the elements of data on the device";
            fail(self.device.place, format_args!("not yet implemented: mapping {name}, {what}"));
        }
        self.form_blocks(is_for_kernel);
        self.check_presence();
        let mut entries = Entries::default();
        let mut storage = Vec::new();
        for block in &self.blocks {
            let items = self.items_of(block);
            let is_new = self.device.address_of(block.span.start).is_none();
            if !is_new && !self.is_contained(&block.span) && !items.iter().all(|item| item.has(IMPLICIT)) {
                fail(self.device.place, format_args!("only a part of {} is on the device", items[0].name()));
            }
            if is_new {
                Gaps::lock().note(&self.device, &block.span, items);
            }
            storage.push((entries.bases.len(), is_new));
            self.push_block(&mut entries, block, RETURNS_ADDRESS);
            let mut copied = 0;
            for item in items.iter().filter(|item| item.has(TO | ENCLOSING)) {
                let how = MEMBER | i64::from(TO | item.how & (ALWAYS | IMPLICIT));
                match item.has(ALWAYS) && !is_new {
                    true => item.pieces().iter().for_each(|piece| entries.push(piece, how, item.name)),
                    // One transfer is faster, and the gaps of new storage are free to take any value.
                    false if is_new && item.span.end > copied => {
                        entries.push(&(item.span.start.max(copied)..item.span.end), how, item.name);
                        copied = item.span.end;
                    }
                    false => {}
                }
            }
        }
        self.device.begin(&mut entries);
        for (block, &(entry, _)) in self.blocks.iter().zip(&storage) {
            let distance = entries.bases[entry].wrapping_sub(block.span.start);
            let wholes = self.items[block.items.clone()].iter().map(|item| item.whole);
            self.addresses.extend(wholes.map(|whole| (whole, whole.wrapping_add(distance))));
        }
        self.attach(attached, |position, items| {
            let is_new = storage[position].1;
            match items.iter().any(|item| item.has(TO | ENCLOSING) && (is_new || item.has(ALWAYS))) {
                true => Storage::Copied,
                false if is_new => Storage::Undefined,
                false => Storage::Unchanged,
            }
        });
    }

    pub fn exit(&mut self) {
        let attached = &mut Attached::lock(&self.device);
        self.loose.drain(..).for_each(|loose| loose.finish(&self.device));
        if self.blocks.is_empty() {
            self.take_from_gaps();
            self.form_blocks(false);
            self.check_presence();
        }
        let mut entries = Entries::default();
        for block in &self.blocks {
            let items = self.items_of(block);
            let delete = items.iter().fold(0, |any, item| any | item.how & DELETE);
            self.push_block(&mut entries, block, delete.into());
            let mut copied = 0;
            for item in items.iter().filter(|item| item.has(FROM)) {
                // libomptarget takes the members first, when it cannot yet tell that the block will go.
                let always = if delete != 0 { ALWAYS } else { item.how & ALWAYS };
                let how = MEMBER | i64::from(FROM | always | item.how & IMPLICIT);
                for piece in item.pieces().iter().filter(|piece| piece.end > copied || always != 0) {
                    entries.push(piece, how, item.name);
                }
                copied = if item.stretches.is_empty() { copied.max(item.span.end) } else { copied };
            }
        }
        self.keeping_handles(attached, || self.device.end(&mut entries));
        for block in &self.blocks {
            attached.forget(&self.device, &block.span);
            Gaps::lock().forget(&self.device, &block.span);
        }
    }

    pub fn update(&mut self) {
        let attached = &mut Attached::lock(&self.device);
        self.take_from_gaps();
        self.form_blocks(false);
        self.check_presence();
        let mut entries = Entries::default();
        for item in self.items.iter().filter(|item| item.has(TO | FROM)) {
            item.pieces().iter().for_each(|piece| entries.push(piece, (item.how & (TO | FROM)).into(), item.name));
        }
        self.keeping_handles(attached, || self.device.update(&mut entries));
        self.attach(
            attached,
            |_, items| if items.iter().any(|item| item.has(TO)) { Storage::Copied } else { Storage::Unchanged },
        );
    }

    pub fn device_address(&self, address: usize) -> Option<usize> {
        self.addresses.get(&address).copied().or_else(|| self.device.address_of(address))
    }

    fn block_around(&self, address: usize) -> Option<usize> {
        let position = self.blocks.partition_point(|block| block.span.end <= address);
        self.blocks.get(position).filter(|block| block.span.contains(&address)).map(|_| position)
    }

    /// `state` says what has become of a block, given its position and its items.
    fn attach(&self, attached: &mut Attached, state: impl Fn(usize, &[Item]) -> Storage) {
        let states: Vec<_> =
            self.blocks.iter().enumerate().map(|(at, block)| state(at, self.items_of(block))).collect();
        for handle in &self.handles {
            let storage = self.block_around(handle.address()).map_or(Storage::Unchanged, |position| states[position]);
            attached.refresh(&self.device, handle, storage, |data| self.device_address(data));
        }
    }

    /// What comes back from the device would leave its addresses in the host's handles.
    fn keeping_handles(&self, attached: &Attached, copy: impl FnOnce()) {
        let is_written: Vec<_> =
            self.blocks.iter().map(|it| self.items_of(it).iter().any(|item| item.has(FROM))).collect();
        let written = self.blocks.iter().zip(&is_written).filter(|it| *it.1);
        // SAFETY: the program has listed the storage. Another directive may have attached what this one does not name.
        let others: Vec<_> =
            written.flat_map(|(block, _)| unsafe { attached.within(&self.device, &block.span) }).collect();
        let listed = self.handles.iter().filter(|it| self.block_around(it.address()).is_some_and(|at| is_written[at]));
        let saved: Vec<_> = listed.chain(&others).map(|handle| (handle, handle.contents())).collect();
        copy();
        saved.into_iter().for_each(|(handle, contents)| handle.restore(&contents));
    }
}
