//! The interaction between an input/output list and a format (F2018 13.4).

use std::cell::RefCell;
use std::rc::Rc;

use abi::type_code::Category;
use format::{Format, Item as FormatItem};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::edit;
use super::error::{Code, Error, Result, quoted};
use super::item::Item;
use super::modes::Modes;
use super::record::{Channel, Record};

/// A program that builds endless formats must not keep them all.
const MOST_KEPT: usize = 2048;

thread_local! {
    static PARSED: RefCell<FxHashMap<Box<[u8]>, Rc<Format>>> = RefCell::default();
}

pub fn parse_with_values(text: &[u8], values: &[i64]) -> Result<Format> {
    let is_legacy = super::habits::has(abi::io::habit::LEGACY);
    format::parse_with_values(text, values).and_then(|it| it.admitted(is_legacy)).map_err(|problem| {
        let (column, text) = (problem.offset + 1, quoted(text.trim_ascii_end()));
        Code::Format.error(format!("{}, at character {column} of {text}", problem.message))
    })
}

/// Each thread keeps what it has parsed.
pub fn parse(text: &[u8]) -> Result<Rc<Format>> {
    if let Ok(Some(format)) = PARSED.try_with(|parsed| parsed.borrow().get(text).cloned()) {
        return Ok(format);
    }
    let format = Rc::new(parse_with_values(text, &[])?);
    // A thread that is ending has lost its table, and does without.
    let _ = PARSED.try_with(|parsed| {
        let mut parsed = parsed.borrow_mut();
        if parsed.len() == MOST_KEPT {
            parsed.clear();
        }
        parsed.insert(text.into(), format.clone());
    });
    Ok(format)
}

pub struct FormatControl {
    format: Rc<Format>,
    is_input: bool,
    pub is_advancing: bool,
    /// After `$`, reversion starts no new record either.
    keeps_record: bool,
    next: usize,
    /// How many times the data edit descriptor at `next` has been used.
    uses: u32,
    /// For each open group, how many more times it is to be repeated.
    groups: SmallVec<[u32; 4]>,
}

impl FormatControl {
    #[inline(always)]
    pub fn new(format: Rc<Format>, is_input: bool, is_advancing: bool) -> FormatControl {
        FormatControl { format, is_input, is_advancing, keeps_record: false, next: 0, uses: 0, groups: SmallVec::new() }
    }

    pub fn transfer(&mut self, channel: &mut Channel, modes: &mut Modes, item: Item) -> Result {
        if item.category == Category::Complex {
            return item.parts().into_iter().try_for_each(|part| self.transfer(channel, modes, part));
        }
        let FormatItem::Data { repeat, edit } = *self.next_data_edit(channel, modes)? else {
            return Code::Format.fail(format!("the DT edit descriptor cannot transfer a {} item", item.type_name()));
        };
        self.count_use(repeat);
        if edit.kind == format::EditKind::Q {
            return self.characters_left(channel, item);
        }
        if !self.is_input {
            return edit::output::write(&mut channel.record, &edit, modes, item);
        }
        let record = channel.load_next(self.wanted(&channel.record, edit::input::widest_field(&edit, item)))?;
        let field = edit::input::read(record, &edit, modes, item)?;
        channel.record.characters_read += field.characters;
        if field.is_short && (modes.no_padding || !self.is_advancing) { Err(Error::end_of_record()) } else { Ok(()) }
    }

    /// Q editing. Output passes over the item.
    #[cold]
    fn characters_left(&self, channel: &mut Channel, item: Item) -> Result {
        if item.category != Category::Integer {
            return Code::Format.fail(format!("the Q edit descriptor cannot transfer a {} item", item.type_name()));
        }
        if self.is_input {
            let record = channel.load_next(Record::UNLIMITED)?;
            item.set_bits(record.text().len().saturating_sub(record.position) as u128);
        }
        Ok(())
    }

    /// Goes on with the same format, whose expressions have other values.
    pub fn replace(&mut self, format: Format) {
        self.format = Rc::new(format);
        let repeat = match self.format.items.get(self.next) {
            Some(FormatItem::Data { repeat, .. } | FormatItem::Defined { repeat, .. }) => *repeat,
            _ => 0,
        };
        if self.uses > 0 && self.uses >= repeat {
            (self.next, self.uses) = (self.next + 1, 0);
        }
    }

    /// How much of an input record to load for so many characters. An advancing statement must find the end of a line anyway.
    #[inline]
    pub fn wanted(&self, record: &Record, count: usize) -> usize {
        if self.is_advancing && !record.has_fixed_length { Record::UNLIMITED } else { count }
    }

    pub fn wants_defined(&mut self, channel: &mut Channel, modes: &mut Modes) -> Result<bool> {
        Ok(matches!(self.next_data_edit(channel, modes)?, FormatItem::Defined { .. }))
    }

    /// The `iotype` and `v_list` for an item with defined input/output.
    pub fn defined(&mut self, channel: &mut Channel, modes: &mut Modes) -> Result<(Vec<u8>, Vec<i32>)> {
        let FormatItem::Defined { repeat, iotype, values } = self.next_data_edit(channel, modes)?.clone() else {
            return Code::Format.fail("this item of derived type needs a DT edit descriptor");
        };
        self.count_use(repeat);
        Ok((iotype.into(), values.into()))
    }

    /// Goes on to where format control ends, now that there are no more items.
    pub fn finish(&mut self, channel: &mut Channel, modes: &mut Modes) -> Result {
        self.run(channel, modes, false)
    }

    #[inline]
    fn count_use(&mut self, repeat: u32) {
        self.uses += 1;
        if self.uses == repeat {
            (self.next, self.uses) = (self.next + 1, 0);
        }
    }

    #[inline]
    fn next_data_edit(&mut self, channel: &mut Channel, modes: &mut Modes) -> Result<&FormatItem> {
        while !self.format.items.get(self.next).is_some_and(FormatItem::is_data_edit) {
            if self.next == self.format.items.len() {
                self.revert(channel)?;
            }
            self.run(channel, modes, true)?;
        }
        Ok(&self.format.items[self.next])
    }

    fn revert(&mut self, channel: &mut Channel) -> Result {
        self.next = self.format.reversion;
        if !self.format.items[self.next..].iter().any(FormatItem::is_data_edit) {
            return Code::Format.fail("the format has no data edit descriptor left for this item");
        }
        match self.is_input {
            true => channel.skip_record(),
            false if self.keeps_record => Ok(()),
            false => channel.new_record(),
        }
    }

    /// Obeys items up to a data edit descriptor or the end of the format.
    fn run(&mut self, channel: &mut Channel, modes: &mut Modes, has_items: bool) -> Result {
        while let Some(item) = self.format.items.get(self.next) {
            let mut next = self.next + 1;
            match *item {
                FormatItem::Data { .. } | FormatItem::Defined { .. } => break,
                FormatItem::Colon if has_items => {}
                FormatItem::Colon => break,
                FormatItem::Literal(ref text) if self.is_input => {
                    return Code::Format
                        .fail(format!("the format of a READ has the character string {}", quoted(text)));
                }
                FormatItem::Literal(ref text) => channel.record.put(text)?,
                FormatItem::Group { repeat } => self.groups.push(repeat - 1),
                FormatItem::EndGroup { first } => match self.groups.last_mut() {
                    Some(left @ 1..) => (*left, next) = (*left - 1, first),
                    _ => _ = self.groups.pop(),
                },
                FormatItem::EndUnlimited { first } => next = first,
                FormatItem::Tab(_) | FormatItem::Left(_) | FormatItem::Right(_) => {
                    let record = if self.is_input {
                        channel.load_next(self.wanted(&channel.record, 0))?
                    } else {
                        &mut channel.record
                    };
                    record.position = match *item {
                        FormatItem::Tab(column) => record.left_tab_limit + column as usize,
                        FormatItem::Left(count) => record.position.saturating_sub(count as usize),
                        FormatItem::Right(count) => record.position + count as usize,
                        _ => record.position,
                    }
                    .max(record.left_tab_limit);
                }
                FormatItem::Slash { repeat } => {
                    (0..repeat)
                        .try_for_each(|_| if self.is_input { channel.skip_record() } else { channel.new_record() })?;
                }
                FormatItem::NoAdvance if self.is_input => {}
                FormatItem::NoAdvance => (self.is_advancing, self.keeps_record) = (false, true),
                FormatItem::Mode(change) => modes.change(change),
            }
            self.next = next;
        }
        Ok(())
    }
}
