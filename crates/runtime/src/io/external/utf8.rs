//! Records of files with `ENCODING='UTF-8'`, in which a character may take several bytes.

use crate::io::error::{Code, Result};
use crate::io::record::Record;

/// A place in an input record. It moves from one request to the next, so that each costs only the distance.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// In characters.
    index: usize,
    /// In bytes.
    offset: u64,
}

impl Cursor {
    /// The bytes before the character with this index.
    pub fn offset_of(&mut self, record: &Record, index: usize) -> u64 {
        if !record.has_wide_codes() {
            return index as u64;
        }
        while self.index < index {
            self.advance(record);
        }
        while self.index > index {
            self.retreat(record);
        }
        self.offset
    }

    /// The index of the character that starts after so many bytes, or of the record's end.
    pub fn index_at(&mut self, record: &Record, offset: u64) -> Option<usize> {
        let length = record.text().len();
        if !record.has_wide_codes() {
            return (offset <= length as u64).then_some(offset as usize);
        }
        while self.offset < offset && self.index < length {
            self.advance(record);
        }
        while self.offset > offset {
            self.retreat(record);
        }
        (self.offset == offset).then_some(self.index)
    }

    fn advance(&mut self, record: &Record) {
        self.offset += encoded_length(record, self.index);
        self.index += 1;
    }

    fn retreat(&mut self, record: &Record) {
        self.index -= 1;
        self.offset -= encoded_length(record, self.index);
    }
}

fn encoded_length(record: &Record, index: usize) -> u64 {
    record.wide_code(index).map_or(1, |code| u64::from((code.ilog2() - 1) / 5 + 1))
}

/// The first `count` characters in UTF-8, in its original form that reaches 31 bits. Default characters stay as they are.
pub fn encode(record: &Record, count: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(count);
    for (index, &byte) in record.text()[..count].iter().enumerate() {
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

pub fn decode(record: &mut Record) -> Result {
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
