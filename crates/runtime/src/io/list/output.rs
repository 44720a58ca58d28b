//! List-directed output, in gfortran's columns.

use abi::type_code::Category;

use crate::io::edit::{output, real_output};
use crate::io::error::Result;
use crate::io::item::Item;
use crate::io::modes::{Delim, Modes};
use crate::io::record::{Channel, Record};

#[derive(Default)]
pub struct ListOutput {
    /// No blank separates character values that have no delimiters.
    follows_text: bool,
}

/// A numeric or logical value.
pub struct Value<'a>(pub Item, pub &'a Modes);

impl ListOutput {
    pub fn write(&mut self, channel: &mut Channel, modes: &Modes, item: Item) -> Result {
        if item.category == Category::Character {
            let delimiter = match modes.delim {
                Delim::Apostrophe => Some(b'\''),
                Delim::Quote => Some(b'"'),
                Delim::None | Delim::Unspecified => None,
            };
            if !std::mem::replace(&mut self.follows_text, delimiter.is_none()) || delimiter.is_some() {
                ListOutput::separate(channel, item.length().min(1))?;
            }
            return ListOutput::text(channel, item, delimiter);
        }
        self.follows_text = false;
        let value = Value(item, modes);
        let width = value.width();
        ListOutput::separate(channel, width)?;
        let record = &mut channel.record;
        if width <= record.room() && item.category != Category::Complex {
            return value.write(record, true);
        }
        // Where the record is too short for the usual column, the value alone may still fit.
        let text = value.text()?;
        record.field(width.min(record.room()).saturating_sub(text.len()))?;
        record.put(&text)
    }

    pub fn before_defined(&mut self, channel: &mut Channel) -> Result {
        self.follows_text = false;
        ListOutput::separate(channel, 0)
    }

    /// Writes a blank, in a new record if this one has no room for `width` more characters.
    #[inline]
    pub fn separate(channel: &mut Channel, width: usize) -> Result {
        ListOutput::make_room(channel, width + 1)?;
        channel.record.put(b" ")
    }

    #[inline]
    fn make_room(channel: &mut Channel, width: usize) -> Result {
        let record = &channel.record;
        if width > record.room() && record.stored + record.position > 0 && channel.medium.has_more_records() {
            channel.new_record()?;
        }
        Ok(())
    }

    /// Writes a character value, over as many records as it takes.
    pub fn text(channel: &mut Channel, item: Item, delimiter: Option<u8>) -> Result {
        let Some(delimiter) = delimiter else {
            let mut rest = item;
            while rest.length() > channel.record.room() && channel.record.limit > 1 && channel.medium.has_more_records()
            {
                let room = channel.record.room();
                channel.record.put_characters(rest.substring(0, room))?;
                channel.new_record()?;
                channel.record.put(b" ")?;
                rest = rest.substring(room, usize::MAX);
            }
            return channel.record.put_characters(rest);
        };
        let put = |channel: &mut Channel, text: &[u8]| {
            ListOutput::make_room(channel, text.len())?;
            channel.record.put(text)
        };
        put(channel, &[delimiter])?;
        for (index, code) in item.characters().enumerate() {
            if code == delimiter.into() {
                put(channel, &[delimiter; 2])?;
            } else {
                ListOutput::make_room(channel, 1)?;
                channel.record.put_characters(item.substring(index, index + 1))?;
            }
        }
        put(channel, &[delimiter])
    }
}

impl Value<'_> {
    /// Enough for any value of the type.
    #[inline]
    pub fn width(&self) -> usize {
        match (self.0.category, self.0.kind) {
            (Category::Integer | Category::Unsigned, 1) => 4,
            (Category::Integer | Category::Unsigned, 2) => 6,
            (Category::Integer | Category::Unsigned, 4) => 11,
            (Category::Integer, 8) => 20,
            (Category::Unsigned, 8) => 21,
            (Category::Integer | Category::Unsigned, _) => 40,
            (Category::Real, kind) => real_output::natural_form(kind).0,
            (Category::Complex, kind) => 2 * real_output::natural_form(kind).0 + 3,
            (Category::Logical | Category::Character, _) => 1,
        }
    }

    /// A complex value is never padded.
    pub fn write(&self, record: &mut Record, is_padded: bool) -> Result {
        let Value(item, modes) = *self;
        match item.category {
            Category::Integer | Category::Unsigned => {
                output::integer(record, if is_padded { self.width() } else { 0 }, 1, modes, item)
            }
            Category::Real => real_output::write_listed(record, is_padded, false, modes, item),
            Category::Complex => {
                for (before, part) in [b'(', modes.separator()].into_iter().zip(item.parts()) {
                    record.put(&[before])?;
                    real_output::write_listed(record, false, true, modes, part)?;
                }
                record.put(b")")
            }
            Category::Logical | Category::Character => output::logical(record, 1, item),
        }
    }

    /// With no blanks.
    pub fn text(&self) -> Result<Vec<u8>> {
        let mut record = Record::default();
        self.write(&mut record, false)?;
        Ok(record.bytes)
    }
}
