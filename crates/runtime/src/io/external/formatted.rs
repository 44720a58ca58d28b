//! Formatted records in external files.

use super::utf8::{Cursor, decode, encode};
use super::{Access, CarriageControl, Connection, Endfile, Unit};
use crate::io::error::{Code, Error, Result};
use crate::io::record::{Medium, Record, State};
use crate::system::file::{LINE_END, byte_at};

/// A record is loaded in pieces of this size, as far as it is needed.
const PIECE: usize = 2 << 10;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

impl Medium for Connection {
    fn read_record(&mut self, record: &mut Record, length: usize) -> Result {
        match self.access {
            Access::Stream => self.read_stream_record(record, length),
            Access::Sequential | Access::Direct => self.read_from_file(record, length),
        }
    }

    fn extend_record(&mut self, record: &mut Record, length: usize) -> Result {
        if self.access == Access::Direct {
            return self.read_direct(record, length);
        }
        self.read_towards_line_end(record, length)?;
        if !record.is_partial {
            record.bytes.pop_if(|last| *last == b'\r');
        }
        Ok(())
    }

    fn skip_rest(&mut self, record: &mut Record) -> Result {
        match self.access {
            Access::Direct => self.file.seek(self.record_start + record.limit as u64),
            Access::Sequential | Access::Stream => self.extend_record(record, Record::UNLIMITED),
        }
    }

    fn write_record(&mut self, record: &Record) -> Result {
        if self.carriage_control != CarriageControl::List && self.access != Access::Direct {
            return self.write_for_printer(record);
        }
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
        self.end_line()?;
        self.file.truncate()?;
        self.file.end_record()
    }

    fn has_more_records(&self) -> bool {
        true
    }
}

impl Connection {
    /// Reads from the position to the end of its record, or else at least `length` characters.
    #[inline]
    pub(super) fn read_from_file(&mut self, record: &mut Record, length: usize) -> Result {
        (self.record_start, self.cursor) = (self.file.offset(), Cursor::default());
        // Only whole records are decoded.
        let length = if self.is_utf8 { Record::UNLIMITED } else { length };
        if self.access == Access::Direct {
            self.read_direct(record, length)?;
            self.next_record += 1;
        } else {
            self.read_line(record, length)?;
        }
        if self.is_utf8 && !record.bytes.is_ascii() {
            decode(record)?;
        }
        Ok(())
    }

    /// The offset after the last line end that is before `end`. It leaves the file positioned anywhere.
    pub(super) fn line_start(&mut self, mut end: u64) -> Result<u64> {
        let mut chunk = [0; 4096];
        // Most lines are short, and are still in the buffer.
        let mut length = 256;
        while end > self.file.earliest() {
            let start = end.saturating_sub(length).max(self.file.earliest());
            self.file.seek(start)?;
            let count = self.file.read(&mut chunk[..(end - start) as usize])?;
            if let Some(line_end) = memchr::memrchr(self.terminator, &chunk[..count]) {
                return Ok(start + line_end as u64 + 1);
            }
            (end, length) = (start, chunk.len() as u64);
        }
        Ok(0)
    }

    /// Adds to the record until it has `length` characters or is whole. Blanks stand for what the last record lacks.
    fn read_direct(&mut self, record: &mut Record, length: usize) -> Result {
        let loaded = record.bytes.len();
        let length = length.min(record.limit).max(loaded).max(1).next_multiple_of(PIECE).min(record.limit);
        record.bytes.resize(length, b' ');
        if self.file.read(&mut record.bytes[loaded..])? == 0 && loaded == 0 {
            return Err(self.missing_record());
        }
        record.is_partial = length < record.limit;
        self.file.seek(self.record_start + length as u64)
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

    /// Adds to the record until it has `length` characters or is whole. True if it has come to a terminator.
    #[inline]
    fn read_towards_line_end(&mut self, record: &mut Record, length: usize) -> Result<bool> {
        // A carriage return may turn out to be a part of the line's end.
        while record.bytes.len() < length || record.bytes.last() == Some(&b'\r') {
            let available = self.file.available()?;
            let piece = &available[..available.len().min(PIECE)];
            let end = memchr::memchr(self.terminator, piece);
            let count = end.unwrap_or(piece.len());
            record.bytes.extend_from_slice(&piece[..count]);
            self.file.consume(count + usize::from(end.is_some()));
            if end.is_some() || count == 0 {
                if end.is_none() && !record.bytes.is_empty() {
                    self.unterminated_end = Some(self.file.offset());
                }
                record.is_partial = false;
                return Ok(end.is_some());
            }
        }
        record.is_partial = true;
        Ok(false)
    }

    fn read_line(&mut self, record: &mut Record, length: usize) -> Result {
        let mut is_terminated = self.read_towards_line_end(record, length.max(PIECE) + BYTE_ORDER_MARK.len())?;
        if self.record_start == 0 && !is_terminated && self.terminator == b'\n' && record.bytes.contains(&b'\r') {
            if record.is_partial {
                is_terminated = self.read_towards_line_end(record, Record::UNLIMITED)?;
            }
            if !is_terminated && self.file.seek(0).is_ok() {
                self.terminator = b'\r';
                record.bytes.clear();
                return self.read_line(record, length);
            }
        }
        let line = &mut record.bytes;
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

    /// Notes whether the line before the position, which is the end of the file, lacks its terminator.
    pub(super) fn inspect_last_line(&mut self) {
        let end = self.file.offset();
        let has_lines = self.is_formatted && self.access == Access::Sequential && end > 0 && self.file.is_seekable();
        let Some(name) = self.name.as_ref().filter(|_| has_lines) else { return };
        // The unit's own descriptor may be for writing only.
        let is_unterminated = byte_at(name, end - 1).is_ok_and(|last| !b"\n\r".contains(&last));
        self.unterminated_end = is_unterminated.then_some(end);
    }

    /// A file whose lines end with a carriage return alone keeps to that.
    #[inline]
    fn end_line(&mut self) -> Result {
        self.file.write(if LINE_END.len() > 1 && self.terminator == b'\n' {
            LINE_END
        } else {
            std::slice::from_ref(&self.terminator)
        })
    }

    /// Keeps a new record from joining a last line that an editor has saved without a terminator.
    #[inline]
    pub(super) fn terminate_last_line(&mut self) -> Result {
        match self.unterminated_end.take() {
            Some(end) if end == self.file.offset() && self.access == Access::Sequential => self.end_line(),
            _ => Ok(()),
        }
    }

    /// Writes a record with the characters around it that gfortran writes for CARRIAGECONTROL=.
    #[cold]
    fn write_for_printer(&mut self, record: &Record) -> Result {
        let encoded = encode(record, record.bytes.len());
        let (before, text, after): (&[u8], _, &[u8]) = match &encoded[..] {
            all if self.carriage_control == CarriageControl::None => (b"", all, b""),
            [b'+', text @ ..] => (b"", text, b"\r"),
            [b'0', text @ ..] => (b"\n\n", text, b"\r"),
            [b'1', text @ ..] => (b"\x0c", text, b"\r"),
            [b'$', text @ ..] => (b"\n", text, b""),
            [0, text @ ..] => (b"", text, b""),
            [_, text @ ..] | text => (b"\n", text, b"\r"),
        };
        self.file.write(&[before, text, after].concat())?;
        self.file.truncate()?;
        self.file.end_record()
    }

    /// Writes the first `count` characters of a record.
    #[inline]
    fn write_characters(&mut self, record: &Record, count: usize) -> Result {
        if LINE_END.len() > 1 && self.access == Access::Stream {
            self.write_lines(&encode(record, count))
        } else if record.wide.is_empty() {
            self.file.write(&record.bytes[..count])
        } else {
            self.file.write(&encode(record, count))
        }
    }

    /// In a formatted stream, NEW_LINE ends a record as the system does (F2023 13.7.4).
    fn write_lines(&mut self, text: &[u8]) -> Result {
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            match piece.strip_suffix(b"\n").filter(|_| !piece.ends_with(LINE_END)) {
                Some(line) => self.file.write(line).and_then(|()| self.end_line())?,
                None => self.file.write(piece)?,
            }
        }
        Ok(())
    }
}

impl Unit {
    /// Ends a non-advancing output statement. No later statement can change what is before the position.
    pub fn store_partial_record(&mut self) -> Result {
        let record = &mut self.record;
        let count = record.position.min(record.limit.saturating_sub(record.stored));
        // After a tab far to the left, moving up all that is beyond the position would cost more than the statement.
        // A record for a printer is written whole, since its first character is no text.
        if record.bytes.len() > 2 * count + PIECE || self.medium.carriage_control == CarriageControl::Fortran {
            return Ok(());
        }
        record.bytes.resize(record.bytes.len().max(count), b' ');
        let outcome = self.medium.write_characters(record, count);
        record.bytes.drain(..count);
        record.wide.drain(..count.min(record.wide.len()));
        (record.stored, record.position, record.left_tab_limit) = (record.stored + count, record.position - count, 0);
        outcome?;
        if self.medium.access == Access::Sequential { self.medium.file.truncate() } else { Ok(()) }
    }

    /// Stores all of an output record that is left without being ended.
    pub fn store_unfinished_record(&mut self) -> Result {
        self.record.position = self.record.bytes.len();
        self.store_partial_record()
    }

    /// The position in bytes, which after non-advancing input is within what has been loaded of the record.
    pub fn offset(&mut self) -> u64 {
        let record = &self.record;
        match record.state {
            State::Reading => {
                self.medium.record_start
                    + self.medium.cursor.offset_of(record, record.position.min(record.text().len()))
            }
            State::Writing => self.medium.file.offset() + record.position as u64,
            State::Between => self.medium.file.offset(),
        }
    }

    /// Lets output go on from where non-advancing input has stopped.
    pub(super) fn write_within_record(&mut self) -> Result {
        let (offset, position, length) = (self.offset(), self.record.position, self.record.text().len());
        self.record.reset(State::Writing);
        self.medium.unterminated_end = None;
        (self.record.stored, self.record.position) = (position.min(length), position.saturating_sub(length));
        self.medium.file.seek(offset)
    }
}
