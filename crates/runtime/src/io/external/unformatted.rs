//! Unformatted records and streams.
//!
//! A sequential record is one or more subrecords, each between two markers that hold its length. The
//! first marker is negative if another subrecord follows, and the second if another precedes. This is gfortran's form.

use abi::type_code::Category;

use super::{Access, Connection};
use crate::io::error::{Code, Error, Result};
use crate::io::habits::{longest_subrecord, marker_bytes};
use crate::io::item::Item;

#[derive(Default)]
pub struct Subrecord {
    /// The offset of its data.
    start: u64,
    /// The bytes that may yet be transferred.
    left: u64,
    is_continued: bool,
    is_continuation: bool,
}

fn corrupt() -> Error {
    Code::CorruptFile
        .error("the file ends inside a record, or it is not an unformatted sequential file of this byte order")
}

impl Connection {
    pub(super) fn start_unformatted(&mut self, is_input: bool) -> Result {
        self.record_start = self.file.offset();
        let left = if self.access == Access::Direct { self.record_length.unwrap_or(0) } else { u64::MAX };
        self.subrecord = Subrecord { start: self.record_start, left, ..Subrecord::default() };
        match (self.access, is_input) {
            (Access::Sequential, true) if self.file.available()?.is_empty() => Err(self.end_of_file()),
            (Access::Sequential, true) => self.start_input_subrecord(),
            (Access::Sequential, false) => {
                self.is_record_unmarked = true;
                self.start_output_subrecord(false)
            }
            (Access::Direct, true) if self.file.is_at_end() && self.record_start >= self.file.size()? => {
                Err(self.missing_record())
            }
            _ => Ok(()),
        }
    }

    /// Transfers a `block` of elements that have `element_bytes` each.
    #[inline]
    pub fn transfer_unformatted(&mut self, mut block: Item, element_bytes: usize, is_input: bool) -> Result {
        let swapped = match block.category {
            _ if !self.swaps_bytes => 1,
            Category::Character => block.kind.into(),
            Category::Complex => element_bytes / 2,
            _ => element_bytes,
        };
        let swap = |bytes: &mut [u8]| bytes.chunks_exact_mut(swapped).for_each(<[u8]>::reverse);
        if is_input {
            self.read_data(block.storage_mut())?;
            if swapped > 1 {
                swap(block.storage_mut());
            }
            Ok(())
        } else if swapped > 1 {
            block.storage().chunks(16 << 10).try_for_each(|chunk| {
                let mut chunk = chunk.to_vec();
                swap(&mut chunk);
                self.write_data(&chunk)
            })
        } else {
            self.write_data(block.storage())
        }
    }

    pub fn end_unformatted(&mut self, is_input: bool) -> Result {
        match (self.access, is_input) {
            (Access::Stream, _) => Ok(()),
            (Access::Direct, _) => {
                self.next_record += 1;
                if is_input { Ok(()) } else { self.file.write_repeated(0, self.subrecord.left) }
            }
            (Access::Sequential, true) => {
                self.end_input_subrecord()?;
                while self.subrecord.is_continued {
                    self.start_input_subrecord()?;
                    self.end_input_subrecord()?;
                }
                Ok(())
            }
            (Access::Sequential, false) => {
                self.end_output_subrecord(false)?;
                self.is_record_unmarked = false;
                self.file.truncate()
            }
        }
    }

    /// Takes back a record whose statement will never end, since the file could not be read to its end otherwise.
    pub(super) fn abandon_unmarked_record(&mut self) -> Result {
        if std::mem::take(&mut self.is_record_unmarked) { self.file.abandon_from(self.record_start) } else { Ok(()) }
    }

    #[inline]
    fn read_data(&mut self, mut into: &mut [u8]) -> Result {
        loop {
            let (piece, rest) = into.split_at_mut(self.subrecord.left.min(into.len() as u64) as usize);
            let count = self.file.read(piece)?;
            self.subrecord.left -= count as u64;
            if count < piece.len() {
                return Err(match self.access {
                    Access::Stream => Error::end_of_file(),
                    Access::Direct => self.missing_record(),
                    Access::Sequential => corrupt(),
                });
            }
            if rest.is_empty() {
                return Ok(());
            }
            if !self.subrecord.is_continued {
                return Code::ShortRecord.fail("the input list needs more data than the record has");
            }
            self.end_input_subrecord()?;
            self.start_input_subrecord()?;
            into = rest;
        }
    }

    #[inline]
    fn write_data(&mut self, mut bytes: &[u8]) -> Result {
        if let (Some(length), Access::Direct | Access::Sequential) = (self.record_length, self.access) {
            let markers = if self.access == Access::Sequential { marker_bytes() } else { 0 };
            if self.file.offset() - self.record_start - markers + bytes.len() as u64 > length {
                let code = if self.access == Access::Direct { Code::DirectRecordFull } else { Code::ShortRecord };
                return code.fail(format!("the output does not fit in a record of RECL={length} bytes"));
            }
        }
        while bytes.len() as u64 > self.subrecord.left {
            let (piece, rest) = bytes.split_at(self.subrecord.left as usize);
            self.file.write(piece)?;
            self.end_output_subrecord(true)?;
            self.start_output_subrecord(true)?;
            bytes = rest;
        }
        self.subrecord.left -= bytes.len() as u64;
        self.file.write(bytes)
    }

    fn read_marker(&mut self) -> Result<i64> {
        let (mut bytes, size) = ([0; 8], marker_bytes() as usize);
        if self.file.read(&mut bytes[..size])? < size {
            return Err(corrupt());
        }
        if self.swaps_bytes == cfg!(target_endian = "little") {
            bytes[..size].reverse();
        }
        let marker = i64::from_le_bytes(bytes);
        let marker = if size == 4 { (marker as i32).into() } else { marker };
        if marker.unsigned_abs() > 1 << 62 { Err(corrupt()) } else { Ok(marker) }
    }

    fn write_marker(&mut self, length: u64, is_negative: bool) -> Result {
        let mut bytes = if is_negative { -(length as i64) } else { length as i64 }.to_le_bytes();
        let bytes = &mut bytes[..marker_bytes() as usize];
        if self.swaps_bytes == cfg!(target_endian = "little") {
            bytes.reverse();
        }
        self.file.write(bytes)
    }

    fn start_input_subrecord(&mut self) -> Result {
        let marker = self.read_marker()?;
        let (start, left) = (self.file.offset(), marker.unsigned_abs());
        self.subrecord = Subrecord { start, left, is_continued: marker < 0, is_continuation: false };
        Ok(())
    }

    fn end_input_subrecord(&mut self) -> Result {
        let end = self.file.offset() + self.subrecord.left;
        while !self.file.is_seekable() && self.file.offset() < end {
            let count = (self.file.available()?.len() as u64).min(end - self.file.offset());
            if count == 0 {
                return Err(corrupt());
            }
            self.file.consume(count as usize);
        }
        self.file.seek(end)?;
        self.subrecord.left = 0;
        if self.read_marker()?.unsigned_abs() == end - self.subrecord.start { Ok(()) } else { Err(corrupt()) }
    }

    fn start_output_subrecord(&mut self, is_continuation: bool) -> Result {
        self.write_marker(0, false)?;
        self.subrecord =
            Subrecord { start: self.file.offset(), left: longest_subrecord(), is_continued: false, is_continuation };
        Ok(())
    }

    fn end_output_subrecord(&mut self, is_continued: bool) -> Result {
        let (start, end) = (self.subrecord.start, self.file.offset());
        self.file.seek(start - marker_bytes())?;
        self.write_marker(end - start, is_continued)?;
        self.file.seek(end)?;
        self.write_marker(end - start, self.subrecord.is_continuation)
    }

    pub(super) fn backspace_unformatted(&mut self) -> Result {
        loop {
            let end = self.file.offset();
            self.file.seek(end.checked_sub(marker_bytes()).ok_or_else(corrupt)?)?;
            let marker = self.read_marker()?;
            self.file.seek(end.checked_sub(marker.unsigned_abs() + 2 * marker_bytes()).ok_or_else(corrupt)?)?;
            if marker >= 0 {
                return Ok(());
            }
        }
    }
}
