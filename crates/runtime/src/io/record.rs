//! The current record of a formatted transfer, and the channel through which records come and go.

use super::error::{Code, Result};
use super::item::Item;
use super::list::ListInput;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// The file is positioned between records.
    #[default]
    Between,
    Reading,
    Writing,
}

/// The characters of an input record that is read where it lies, since a statement may need very few of them.
#[derive(Clone, Copy)]
struct Borrowed {
    bytes: &'static [u8],
    wide: &'static [u32],
}

pub struct Record {
    /// One for each character, so that numeric editing need not know about encodings.
    pub bytes: Vec<u8>,
    /// Where it is not zero, the code of a character that `bytes` can only approximate. It may be shorter.
    pub wide: Vec<u32>,
    /// It stands for `bytes` and `wide`, which are then empty.
    borrowed: Option<Borrowed>,
    /// An input record goes on beyond what has been loaded.
    pub is_partial: bool,
    /// The next input record can be found without loading this one, as in an internal file or with direct access.
    pub has_fixed_length: bool,
    pub position: usize,
    pub left_tab_limit: usize,
    /// The characters before `bytes`, which non-advancing output has already stored.
    pub stored: usize,
    /// The most characters that an output record may have.
    pub limit: usize,
    /// Whether the file can hold characters beyond 255.
    pub is_unicode: bool,
    pub state: State,
    /// What data edit descriptors have read from all the records, for SIZE=.
    pub characters_read: usize,
    /// How far list-directed input has come, while a parent and its child statements take turns at it.
    pub shared_list: Option<Box<ListInput>>,
}

impl Default for Record {
    fn default() -> Record {
        Record {
            bytes: Vec::new(),
            wide: Vec::new(),
            borrowed: None,
            is_partial: false,
            has_fixed_length: false,
            position: 0,
            left_tab_limit: 0,
            stored: 0,
            limit: Record::UNLIMITED,
            is_unicode: false,
            state: State::Between,
            characters_read: 0,
            shared_list: None,
        }
    }
}

impl Record {
    pub const UNLIMITED: usize = isize::MAX as usize;

    #[inline]
    pub fn new(bytes: Vec<u8>, limit: usize, is_unicode: bool) -> Record {
        Record { bytes, limit, is_unicode, ..Record::default() }
    }

    pub fn reset(&mut self, state: State) {
        (self.borrowed, self.is_partial) = (None, false);
        self.bytes.clear();
        self.wide.clear();
        (self.position, self.left_tab_limit, self.stored, self.state) = (0, 0, 0, state);
    }

    /// How many more characters may be written.
    #[inline]
    pub fn room(&self) -> usize {
        self.limit.saturating_sub(self.stored + self.position)
    }

    /// The next output field, filled with blanks.
    #[inline(always)]
    pub fn field(&mut self, width: usize) -> Result<&mut [u8]> {
        if width > self.room() {
            return self.overflow();
        }
        let (start, end) = (self.position, self.position + width);
        if width == 0 {
            return Ok(&mut []);
        }
        if start < self.bytes.len() {
            self.erase(start, end);
        }
        if end > self.bytes.len() {
            self.bytes.resize(end, b' ');
        }
        self.position = end;
        Ok(&mut self.bytes[start..end])
    }

    #[cold]
    fn erase(&mut self, start: usize, end: usize) {
        self.bytes.iter_mut().take(end).skip(start).for_each(|byte| *byte = b' ');
        self.wide.iter_mut().take(end).skip(start).for_each(|code| *code = 0);
    }

    #[cold]
    fn overflow<T>(&self) -> Result<T> {
        Code::EndOfRecord.fail(format!("End of record: the output does not fit in {} characters", self.limit))
    }

    #[inline]
    pub fn put(&mut self, text: &[u8]) -> Result {
        if self.position == self.bytes.len() && text.len() <= self.room() {
            self.bytes.extend_from_slice(text);
            self.position += text.len();
            return Ok(());
        }
        // As much as fits is written, which helps whoever looks at the result of a failed statement.
        let fitting = text.len().min(self.room());
        self.field(fitting)?.copy_from_slice(&text[..fitting]);
        if fitting < text.len() { self.overflow() } else { Ok(()) }
    }

    /// Writes all the characters of an item of any kind.
    #[inline]
    pub fn put_characters(&mut self, item: Item) -> Result {
        if item.character_size() == 1 {
            return self.put(item.storage());
        }
        item.characters().try_for_each(|code| self.put_code(code))
    }

    fn put_code(&mut self, code: u32) -> Result {
        self.put(&[u8::try_from(code).unwrap_or(b'?')])?;
        if self.is_unicode && code > 0x7f {
            self.set_wide(self.position - 1, code);
        }
        Ok(())
    }

    fn set_wide(&mut self, index: usize, code: u32) {
        self.wide.resize(self.wide.len().max(index + 1), 0);
        self.wide[index] = code;
    }

    /// Adds a character to an input record.
    pub fn push_code(&mut self, code: u32) {
        self.bytes.push(u8::try_from(code).unwrap_or(b'?'));
        if code > 0x7f {
            self.set_wide(self.bytes.len() - 1, code);
        }
    }

    /// Makes these the characters of an empty input record.
    ///
    /// # Safety
    /// They stay as they are until the record is reset or has made its own copy.
    #[inline]
    pub unsafe fn borrow(&mut self, bytes: &[u8], wide: &[u32]) {
        // SAFETY: the caller's promise.
        self.borrowed =
            Some(unsafe { Borrowed { bytes: &*std::ptr::from_ref(bytes), wide: &*std::ptr::from_ref(wide) } });
    }

    /// Copies borrowed characters if input into this storage would change them, as `read (line, *) line` does.
    #[inline(always)]
    pub fn protect_from(&mut self, address: *const u8, bytes: usize) {
        if let Some(borrowed) = self.borrowed {
            let text = borrowed.bytes.as_ptr_range();
            if address < text.end && text.start < address.wrapping_add(bytes) {
                self.copy_borrowed();
            }
        }
    }

    #[cold]
    fn copy_borrowed(&mut self) {
        if let Some(borrowed) = self.borrowed.take() {
            (self.bytes, self.wide) = (borrowed.bytes.to_vec(), borrowed.wide.to_vec());
        }
    }

    /// One byte for each character.
    #[inline]
    pub fn text(&self) -> &[u8] {
        self.borrowed.map_or(&self.bytes, |borrowed| borrowed.bytes)
    }

    #[inline]
    fn wide_codes(&self) -> &[u32] {
        self.borrowed.map_or(&self.wide, |borrowed| borrowed.wide)
    }

    pub fn has_wide_codes(&self) -> bool {
        !self.wide_codes().is_empty()
    }

    pub fn wide_code(&self, index: usize) -> Option<u32> {
        self.wide_codes().get(index).copied().filter(|&code| code != 0)
    }

    pub fn code(&self, index: usize) -> u32 {
        self.wide_code(index).unwrap_or(self.text()[index].into())
    }

    /// What is left of an input record.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        self.text().get(self.position..).unwrap_or_default()
    }

    /// Assigns a range of an input record to a character item.
    pub fn assign(&self, range: std::ops::Range<usize>, item: Item) {
        let text = self.text();
        let range = range.start.min(text.len())..range.end.min(text.len());
        if !self.has_wide_codes() {
            item.set_text(&text[range]);
        } else {
            item.set_characters(range.map(|index| self.code(index)));
        }
    }
}

/// A file as formatted transfers see it.
pub trait Medium {
    /// Fills an empty record with the next one. It may stay partial once it has `length` characters.
    fn read_record(&mut self, record: &mut Record, length: usize) -> Result;
    /// Loads more of a partial record, until it has `length` characters or is whole.
    fn extend_record(&mut self, record: &mut Record, length: usize) -> Result;
    /// Moves past what has not been loaded of a partial record.
    fn skip_rest(&mut self, record: &mut Record) -> Result;
    /// Stores a finished record.
    fn write_record(&mut self, record: &Record) -> Result;
    /// Whether output may go on in another record after the current one.
    fn has_more_records(&self) -> bool;
}

pub struct Channel<M: ?Sized = dyn Medium> {
    pub record: Record,
    pub medium: M,
}

impl<M: Medium + ?Sized> Channel<M> {
    /// Makes sure that there is a current input record, and that it is whole.
    #[inline]
    pub fn load(&mut self) -> Result<&mut Record> {
        self.load_next(Record::UNLIMITED)
    }

    /// As [`Channel::load`], when only `count` characters from the position on are needed.
    #[inline(always)]
    pub fn load_next(&mut self, count: usize) -> Result<&mut Record> {
        if self.record.state != State::Reading {
            self.record.reset(State::Between);
            self.medium.read_record(&mut self.record, count)?;
            self.record.state = State::Reading;
        } else if self.record.is_partial {
            let length = self.record.position.saturating_add(count);
            if length > self.record.bytes.len() {
                self.medium.extend_record(&mut self.record, length)?;
            }
        }
        Ok(&mut self.record)
    }

    /// Makes sure that there is a current input record. A line is loaded whole, since the statement must find its end.
    #[inline]
    pub fn load_for_list(&mut self) -> Result<&mut Record> {
        self.load_next(if self.record.has_fixed_length { 0 } else { Record::UNLIMITED })
    }

    /// Moves past the current input record, or past the next if there is none.
    pub fn skip_record(&mut self) -> Result {
        if self.load_next(0)?.is_partial {
            self.medium.skip_rest(&mut self.record)?;
        }
        self.record.reset(State::Between);
        Ok(())
    }

    /// Ends the current output record, leaving the file between records.
    pub fn end_record(&mut self) -> Result {
        let result = self.medium.write_record(&self.record);
        self.record.reset(State::Between);
        result
    }

    /// Ends the current output record and starts another.
    pub fn new_record(&mut self) -> Result {
        self.end_record()?;
        self.record.state = State::Writing;
        Ok(())
    }
}
