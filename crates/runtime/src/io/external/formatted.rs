//! Formatted records in external files.

use super::{Access, Connection, Endfile, Unit};
use crate::io::error::{Code, Error, Result};
use crate::io::record::{Medium, Record, State};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

impl Medium for Connection {
    fn read_record(&mut self, record: &mut Record) -> Result {
        self.record_start = self.file.offset();
        if self.access == Access::Direct {
            self.read_direct(&mut record.bytes)?;
        } else {
            self.read_line(&mut record.bytes)?;
        }
        if self.is_utf8 && !record.bytes.is_ascii() {
            decode(record)?;
        }
        Ok(())
    }

    fn write_record(&mut self, record: &Record) -> Result {
        let start = self.file.offset();
        if self.access == Access::Direct
            && !record.wide.is_empty()
            && encode(record, record.bytes.len()).len() > record.limit
        {
            return Code::DirectRecordFull.fail(format!("the output does not fit in RECL={} bytes", record.limit));
        }
        self.write_characters(record, record.bytes.len())?;
        if let (Access::Direct, Some(length)) = (self.access, self.record_length) {
            self.next_record += 1;
            return self.file.write_repeated(b' ', length.saturating_sub(self.file.offset() - start));
        }
        self.file.write(&[self.terminator])?;
        self.file.truncate()?;
        self.file.end_record()
    }

    fn has_more_records(&self) -> bool {
        true
    }
}

impl Connection {
    fn read_direct(&mut self, bytes: &mut Vec<u8>) -> Result {
        bytes.resize(self.record_length.unwrap_or(0) as usize, b' ');
        if self.file.read(bytes)? == 0 {
            return Err(self.missing_record());
        }
        self.next_record += 1;
        self.file.seek(self.record_start + bytes.len() as u64)
    }

    pub(super) fn missing_record(&self) -> Error {
        Code::BadSpecifier.error(format!("record {} is beyond the end of the file", self.next_record))
    }

    pub(super) fn end_of_file(&mut self) -> Error {
        // A terminal may give more after the end of its input.
        if self.access == Access::Sequential && self.file.is_seekable() && !self.file.is_standard() {
            self.endfile = Endfile::After;
        }
        Error::end_of_file()
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> Result {
        let is_terminated = loop {
            let available = self.file.available()?;
            let end = memchr::memchr(self.terminator, available);
            let length = end.unwrap_or(available.len());
            line.extend_from_slice(&available[..length]);
            self.file.consume(length + usize::from(end.is_some()));
            if end.is_some() || length == 0 {
                break end.is_some();
            }
        };
        let is_whole_file = self.record_start == 0 && !is_terminated;
        if is_whole_file && self.terminator == b'\n' && line.contains(&b'\r') && self.file.seek(0).is_ok() {
            self.terminator = b'\r';
            line.clear();
            return self.read_line(line);
        }
        if self.record_start == 0 && line.starts_with(BYTE_ORDER_MARK) {
            line.drain(..BYTE_ORDER_MARK.len());
            self.record_start = BYTE_ORDER_MARK.len() as u64;
        }
        if line.is_empty() && !is_terminated {
            return Err(self.end_of_file());
        }
        line.pop_if(|last| *last == b'\r');
        Ok(())
    }

    /// Writes the first `count` characters of a record.
    #[inline]
    fn write_characters(&mut self, record: &Record, count: usize) -> Result {
        if record.wide.is_empty() {
            self.file.write(&record.bytes[..count])
        } else {
            self.file.write(&encode(record, count))
        }
    }
}

impl Unit {
    /// Ends a non-advancing output statement. No later statement can change what is before the position.
    pub fn store_partial_record(&mut self) -> Result {
        let record = &mut self.record;
        let count = record.position.min(record.limit.saturating_sub(record.stored));
        record.bytes.resize(record.bytes.len().max(count), b' ');
        let outcome = self.medium.write_characters(record, count);
        record.bytes.drain(..count);
        record.wide.drain(..count.min(record.wide.len()));
        (record.stored, record.position, record.left_tab_limit) = (record.stored + count, record.position - count, 0);
        outcome?;
        if self.medium.access == Access::Sequential { self.medium.file.truncate() } else { Ok(()) }
    }

    /// The position in bytes, which after non-advancing input is within the record that has been read whole.
    pub fn offset(&self) -> u64 {
        let record = &self.record;
        match record.state {
            State::Reading => {
                self.medium.record_start + encode(record, record.position.min(record.bytes.len())).len() as u64
            }
            State::Writing => self.medium.file.offset() + record.position as u64,
            State::Between => self.medium.file.offset(),
        }
    }

    /// Lets output go on from where non-advancing input has stopped.
    pub(super) fn write_within_record(&mut self) -> Result {
        let (offset, position, length) = (self.offset(), self.record.position, self.record.bytes.len());
        self.record.reset(State::Writing);
        (self.record.stored, self.record.position) = (position.min(length), position.saturating_sub(length));
        self.medium.file.seek(offset)
    }
}

/// The first `count` characters in UTF-8, in its original form that reaches 31 bits. Default characters stay as they are.
fn encode(record: &Record, count: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(count);
    for (index, &byte) in record.bytes[..count].iter().enumerate() {
        match record.wide_code(index) {
            None => bytes.push(byte),
            Some(1..0x8000_0000) => {
                let code = record.code(index);
                let following = (code.ilog2() - 1) / 5;
                bytes.push((0xff80u32 >> following | code >> (6 * following)) as u8);
                bytes.extend((0..following).rev().map(|group| 0x80 | (code >> (6 * group) & 0x3f) as u8));
            }
            Some(_) => bytes.push(b'?'),
        }
    }
    bytes
}

fn decode(record: &mut Record) -> Result {
    let mut bytes = std::mem::take(&mut record.bytes).into_iter();
    while let Some(first) = bytes.next() {
        let code = match first.leading_ones() {
            0 => Some(first.into()),
            length @ 2..=6 => (1..length)
                .try_fold(u32::from(first & 0x7f >> length), |code, _| {
                    bytes.next().filter(|byte| byte & 0xc0 == 0x80).map(|byte| code << 6 | u32::from(byte & 0x3f))
                })
                .filter(|code| *code > 0x7f && (code.ilog2() - 1) / 5 == length - 1),
            _ => None,
        };
        let column = record.bytes.len() + 1;
        record.push_code(code.ok_or_else(|| Code::BadValue.error(format!("character {column} is not valid UTF-8")))?);
    }
    Ok(())
}
