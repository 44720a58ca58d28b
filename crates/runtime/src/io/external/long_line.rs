//! Keeps a long line of a formatted stream, so that a READ with POS= that needs its end does not load it again.

use super::Connection;
use super::utf8::Cursor;
use crate::io::error::Result;
use crate::io::record::Record;

/// Loading a shorter line costs about as much as repositioning the file.
const LEAST_LENGTH: usize = 4 << 10;

pub struct LongLine {
    record: Record,
    /// The offset of its first character.
    start: u64,
    /// The offset of the next line.
    end: u64,
    /// The file may have changed. The line is not freed yet, since the current record may still borrow it.
    is_stale: bool,
}

impl Connection {
    #[inline]
    pub fn forget_long_line(&mut self) {
        if let Some(line) = &mut self.long_line {
            line.is_stale = true;
        }
    }

    /// Fills an empty record, in which the position is then that of the file.
    pub(super) fn read_stream_record(&mut self, record: &mut Record, length: usize) -> Result {
        let offset = self.file.offset();
        if self.lend_long_line(record, offset)? {
            return Ok(());
        }
        // Only a program that comes back to a line gains by keeping it.
        let is_return = offset < self.furthest_read;
        self.read_from_file(record, length)?;
        let (start, end) = (self.record_start, self.file.offset());
        self.furthest_read = self.furthest_read.max(end);
        if is_return && !record.is_partial && record.bytes.len() >= LEAST_LENGTH && self.file.is_seekable() {
            // What is before the position need not be valid text, and then the line is not kept.
            self.long_line = self.read_whole_line(offset).ok().map(Box::new);
            (self.record_start, self.cursor) = (start, Cursor::default());
            self.file.seek(end)?;
        }
        Ok(())
    }

    fn read_whole_line(&mut self, offset: u64) -> Result<LongLine> {
        let start = self.line_start(offset)?;
        self.file.seek(start)?;
        let mut record = Record::default();
        self.read_from_file(&mut record, Record::UNLIMITED)?;
        Ok(LongLine { record, start: self.record_start, end: self.file.offset(), is_stale: false })
    }

    /// False if no character of the line starts at the offset.
    fn lend_long_line(&mut self, record: &mut Record, offset: u64) -> Result<bool> {
        let is_around = |line: &&LongLine| !line.is_stale && (line.start..line.end).contains(&offset);
        let Some(line) = self.long_line.as_deref().filter(is_around) else { return Ok(false) };
        if self.record_start != line.start {
            (self.record_start, self.cursor) = (line.start, Cursor::default());
        }
        let Some(index) = self.cursor.index_at(&line.record, offset - line.start) else { return Ok(false) };
        self.file.seek(line.end)?;
        // SAFETY: the line is replaced only while the next record is read, for which this one is reset first.
        unsafe { record.borrow(&line.record.bytes, &line.record.wide) };
        (record.position, record.left_tab_limit) = (index, index);
        Ok(true)
    }
}
