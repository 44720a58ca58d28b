//! Internal files.

use std::cell::Cell;

use abi::descriptor::{Dimension, Header};

use super::error::{Error, Result};
use super::item::Item;
use super::record::{Channel, Medium, Record};
use crate::descriptor::Descriptor;
use crate::received::Receiver;

/// How many more characters of a wide kind are converted than are asked for, so that a short record is whole at once.
const LOOK_AHEAD: usize = 256;

thread_local! {
    /// The record buffer of the last internal file, for the next.
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Keeps the buffer of a file that is done with, unless it has grown large.
pub fn recycle(record: &mut Record) {
    if record.bytes.capacity() <= 4096 {
        record.bytes.clear();
        // A thread that is ending has no use for it.
        let _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut record.bytes)));
    }
}

pub struct InternalFile {
    first: Item,
    /// The element that is being read.
    current: Item,
    /// Of an array.
    layout: Option<(Header, Vec<Dimension>)>,
    records: usize,
    next: usize,
    /// It takes the record, of whatever length, in place of the variable.
    receiver: Option<Receiver>,
}

impl InternalFile {
    #[inline(always)]
    pub fn scalar(variable: Item) -> Channel<InternalFile> {
        let bytes = SPARE.try_with(Cell::take).unwrap_or_default();
        let mut record = Record::new(bytes, variable.length(), variable.kind > 1);
        record.has_fixed_length = true;
        Channel {
            record,
            medium: InternalFile {
                first: variable,
                current: variable,
                layout: None,
                records: 1,
                next: 0,
                receiver: None,
            },
        }
    }

    pub fn array(first: Item, array: Descriptor<'_>) -> Channel<InternalFile> {
        let mut channel = InternalFile::scalar(first);
        channel.medium.layout = Some((*array.header, array.dimensions.to_vec()));
        channel.medium.records = array.size();
        channel
    }

    fn next_element(&mut self) -> Result<Item> {
        if self.next == self.records {
            return Err(Error::end_of_file());
        }
        self.next += 1;
        let Some((header, dimensions)) = &self.layout else { return Ok(self.first) };
        let address = Descriptor { header, dimensions, type_info: std::ptr::null() }.element(self.next - 1);
        // SAFETY: it is an element of the same array as the first.
        Ok(unsafe { self.first.at(address) })
    }
}

impl Channel<InternalFile> {
    pub fn write_to(&mut self, receiver: Receiver) {
        (self.medium.receiver, self.record.limit) = (Some(receiver), Record::UNLIMITED);
    }
}

impl Medium for InternalFile {
    fn read_record(&mut self, record: &mut Record, length: usize) -> Result {
        self.current = self.next_element()?;
        if self.current.kind > 1 {
            return self.extend_record(record, length);
        }
        // SAFETY: the variable outlives the statement, which protects the record from each input item.
        unsafe { record.borrow(self.current.storage(), &[]) };
        Ok(())
    }

    fn extend_record(&mut self, record: &mut Record, length: usize) -> Result {
        let piece = self.current.substring(record.bytes.len(), length.saturating_add(LOOK_AHEAD));
        piece.characters().for_each(|code| record.push_code(code));
        record.is_partial = record.bytes.len() < self.current.length();
        Ok(())
    }

    fn skip_rest(&mut self, _record: &mut Record) -> Result {
        Ok(())
    }

    fn write_record(&mut self, record: &Record) -> Result {
        let mut element = self.next_element()?;
        if let Some(receiver) = self.receiver {
            let (length, size) = (record.bytes.len(), element.character_size());
            element.bytes = length * size;
            // SAFETY: the storage has that many bytes.
            element = unsafe { element.at(receiver.reserve(length, size)) };
        }
        record.assign(0..record.bytes.len(), element);
        Ok(())
    }

    fn has_more_records(&self) -> bool {
        self.next + 1 < self.records
    }
}
