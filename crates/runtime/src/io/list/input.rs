//! List-directed input, and the values of namelist input.

use abi::type_code::Category;
use format::Blank;

use crate::io::edit::input::{self, bad_value, is_blank};
use crate::io::edit::real_input;
use crate::io::error::{Code, Result};
use crate::io::item::Item;
use crate::io::modes::Modes;
use crate::io::namelist::is_past_values;
use crate::io::record::{Channel, Record, State};

/// A value that is kept for a repeat count, or that may span records.
#[derive(Default)]
enum Constant {
    #[default]
    Null,
    Plain(Vec<u32>),
    Delimited(Vec<u32>),
    Complex([Vec<u8>; 2]),
}

#[derive(Default)]
pub struct ListInput {
    /// Comments are skipped, and a few more characters end a value.
    is_namelist: bool,
    /// A child statement of namelist input is reading, and the next name ends its values.
    stops_at_name: bool,
    /// The separator that follows the last value has not been read yet.
    pub needs_separator: bool,
    /// For messages.
    pub items: usize,
    is_terminated: bool,
    repeats_left: u64,
    repeated: Constant,
}

impl ListInput {
    pub fn namelist() -> ListInput {
        ListInput { is_namelist: true, ..ListInput::default() }
    }

    /// Leaves the state with the record, for child statements to go on from.
    pub fn share(&mut self, record: &mut Record) {
        let state = std::mem::replace(self, ListInput { items: self.items, ..ListInput::default() });
        record.shared_list = Some(Box::new(ListInput { stops_at_name: state.is_namelist, ..state }));
    }

    /// Goes on from where other statements have come to.
    pub fn take_shared(&mut self, record: &mut Record) {
        if let Some(shared) = record.shared_list.take() {
            *self = ListInput { items: self.items, ..*shared };
        }
    }

    /// As [`ListInput::take_shared`], for the namelist statement, which finds names and the slash for itself.
    pub fn resume_namelist(&mut self, record: &mut Record) {
        self.take_shared(record);
        (self.stops_at_name, self.is_terminated) = (false, false);
    }

    /// Notes that a child statement has read up to the position in some other way.
    pub fn note_other_input(&mut self, record: &Record, modes: &Modes) {
        let read = &record.text()[..record.position.min(record.text().len())];
        self.needs_separator = read.trim_ascii_end().last() != Some(&modes.separator());
    }

    pub fn has_repeats(&self) -> bool {
        self.repeats_left > 0
    }

    /// Drops what is left of a repeat count. False if values are lost by that.
    pub fn drop_repeats(&mut self) -> bool {
        std::mem::take(&mut self.repeats_left) == 0 || matches!(self.repeated, Constant::Null)
    }

    /// The next character that is not blank, in this or a later record, which is left unread.
    #[inline(always)]
    pub fn peek(&self, channel: &mut Channel, modes: &Modes) -> Result<u8> {
        loop {
            if channel.record.state != State::Reading || channel.record.is_partial {
                self.load_value(channel, modes)?;
            }
            let record = &mut channel.record;
            let rest = record.rest();
            // A line feed in an internal file separates values too, and ends a comment.
            match rest.iter().position(|&byte| !is_blank(byte) && byte != b'\n').map(|blanks| (blanks, rest[blanks])) {
                Some((blanks, byte)) if byte != b'!' || !self.is_namelist => {
                    record.position += blanks;
                    return Ok(byte);
                }
                Some((blanks, _)) if let Some(length) = memchr::memchr(b'\n', &rest[blanks..]) => {
                    record.position += blanks + length;
                }
                _ => channel.skip_record()?,
            }
        }
    }

    /// Loads a record to beyond the end of the next value. Namelist input needs the whole of it.
    #[inline(never)]
    fn load_value(&self, channel: &mut Channel, modes: &Modes) -> Result {
        let has_value =
            |rest: &[u8]| !self.is_namelist && rest.trim_ascii_start().iter().any(|&byte| self.ends_value(byte, modes));
        channel.load_for_list()?;
        while channel.record.is_partial && !has_value(channel.record.rest()) {
            channel.load_next(2 * channel.record.rest().len() + 1)?;
        }
        Ok(())
    }

    /// Moves past the last value's separator, and gives the first character of what follows.
    #[inline]
    pub fn start_value(&mut self, channel: &mut Channel, modes: &Modes) -> Result<u8> {
        let first = self.peek(channel, modes)?;
        if std::mem::take(&mut self.needs_separator) && first == modes.separator() {
            channel.record.position += 1;
            return self.peek(channel, modes);
        }
        Ok(first)
    }

    /// Whether a defined input procedure is to be called, now that the record is positioned for it.
    pub fn before_defined(&mut self, channel: &mut Channel, modes: &Modes) -> Result<bool> {
        self.items += 1;
        if !self.is_terminated && !self.has_repeats() {
            let first = self.start_value(channel, modes)?;
            self.is_terminated = first == b'/' || (self.stops_at_name && is_past_values(channel.record.rest()));
        }
        Ok(!self.is_terminated)
    }

    pub fn read(&mut self, channel: &mut Channel, modes: &Modes, item: Item) -> Result {
        self.items += 1;
        if self.is_terminated {
            return Ok(());
        }
        if self.repeats_left > 0 {
            self.repeats_left -= 1;
            return assign(&self.repeated, modes, item);
        }
        let first = self.start_value(channel, modes)?;
        self.needs_separator = true;
        self.is_terminated = first == b'/' || (self.stops_at_name && is_past_values(channel.record.rest()));
        if self.is_terminated || first == modes.separator() {
            return Ok(());
        }
        let repeat = repeat_count(&mut channel.record)?;
        if repeat.is_none() && !matches!(first, b'\'' | b'"' | b'(') {
            let record = &mut channel.record;
            let (start, length) = (record.position, self.plain_length(record.rest(), modes));
            record.position += length;
            if item.category == Category::Character {
                record.assign(start..start + length, item);
                return Ok(());
            }
            let text = &record.text()[start..start + length];
            // Whatever follows T or F is ignored, and must not be the next assignment.
            if self.is_namelist && text.contains(&b'=') {
                return Err(bad_value(text, item));
            }
            return assign_plain(text, modes, item);
        }
        self.repeated = self.constant(channel, modes, item)?;
        self.repeats_left = repeat.unwrap_or(1) - 1;
        assign(&self.repeated, modes, item)
    }

    /// The characters that end a value, all of which have codes below 64, as a set of bits.
    #[inline]
    fn terminators(&self, modes: &Modes) -> u64 {
        let set = |bytes: &[u8]| bytes.iter().fold(0, |set, byte| set | 1 << byte);
        set(b" \t\r\n/") | 1 << modes.separator() | if self.is_namelist { set(b"!&$") } else { 0 }
    }

    fn ends_value(&self, byte: u8, modes: &Modes) -> bool {
        self.plain_length(&[byte], modes) == 0
    }

    #[inline]
    pub fn plain_length(&self, text: &[u8], modes: &Modes) -> usize {
        let terminators = self.terminators(modes);
        text.iter().position(|&byte| byte < 64 && terminators >> byte & 1 == 1).unwrap_or(text.len())
    }

    fn constant(&self, channel: &mut Channel, modes: &Modes, item: Item) -> Result<Constant> {
        let record = &mut channel.record;
        let constant = match record.rest().first().copied() {
            Some(delimiter @ (b'\'' | b'"')) => Constant::Delimited(delimited(channel, delimiter)?),
            Some(b'(') if item.category != Category::Character => {
                record.position += 1;
                let real = self.complex_part(channel, modes, modes.separator(), item)?;
                Constant::Complex([real, self.complex_part(channel, modes, b')', item)?])
            }
            _ => {
                let start = record.position;
                record.position += self.plain_length(record.rest(), modes);
                let text = &record.text()[start..record.position];
                if self.is_namelist && text.contains(&b'=') {
                    return Err(bad_value(text, item));
                }
                let codes: Vec<u32> = (start..record.position).map(|index| record.code(index)).collect();
                if codes.is_empty() { Constant::Null } else { Constant::Plain(codes) }
            }
        };
        match channel.record.rest() {
            rest @ [next, ..] if !self.ends_value(*next, modes) => Err(bad_value(rest, item)),
            _ => Ok(constant),
        }
    }

    fn complex_part(&self, channel: &mut Channel, modes: &Modes, end: u8, item: Item) -> Result<Vec<u8>> {
        self.peek(channel, modes)?;
        let rest = channel.record.rest();
        let mut depth = 0;
        let length = rest.iter().position(|&byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth < 0 || self.ends_value(byte, modes)
        });
        let part = rest[..length.unwrap_or(rest.len())].to_vec();
        channel.record.position += part.len();
        if self.peek(channel, modes)? != end || part.is_empty() {
            return Err(bad_value(channel.record.text(), item));
        }
        channel.record.position += 1;
        Ok(part)
    }
}

/// Reads `r*` if that comes next.
#[inline(always)]
fn repeat_count(record: &mut Record) -> Result<Option<u64>> {
    let rest = record.rest();
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 || rest.get(digits) != Some(&b'*') {
        return Ok(None);
    }
    let count = str::from_utf8(&rest[..digits]).ok().and_then(|digits| digits.parse().ok()).filter(|&count| count > 0);
    record.position += digits + 1;
    count.map(Some).ok_or_else(|| Code::BadValue.error("a repeat count is zero or too large"))
}

fn delimited(channel: &mut Channel, delimiter: u8) -> Result<Vec<u32>> {
    let mut codes = Vec::new();
    channel.record.position += 1;
    loop {
        let record = channel.load_next(2)?;
        match *record.rest() {
            [] => channel.skip_record()?,
            [first, second, ..] if first == delimiter && second == delimiter => {
                codes.push(delimiter.into());
                record.position += 2;
            }
            [first, ..] => {
                record.position += 1;
                if first == delimiter {
                    return Ok(codes);
                }
                codes.push(record.code(record.position - 1));
            }
        }
    }
}

fn assign(constant: &Constant, modes: &Modes, item: Item) -> Result {
    let narrow = |codes: &[u32]| codes.iter().map(|&code| u8::try_from(code).unwrap_or(b'?')).collect::<Vec<u8>>();
    match (constant, item.category) {
        (Constant::Null, _) => Ok(()),
        (Constant::Plain(codes) | Constant::Delimited(codes), Category::Character) => {
            item.set_characters(codes.iter().copied());
            Ok(())
        }
        (Constant::Plain(codes), _) => assign_plain(&narrow(codes), modes, item),
        (Constant::Delimited(codes), _) => Err(bad_value(&[b"\"", &narrow(codes)[..], b"\""].concat(), item)),
        (Constant::Complex(parts), Category::Complex) => {
            parts.iter().zip(item.parts()).try_for_each(|(text, part)| assign_plain(text, modes, part))
        }
        (Constant::Complex([real, imaginary]), _) => {
            Err(bad_value(&[b"(", &real[..], &[modes.separator()], imaginary, b")"].concat(), item))
        }
    }
}

#[inline]
pub fn assign_plain(text: &[u8], modes: &Modes, item: Item) -> Result {
    match item.category {
        Category::Integer | Category::Unsigned => input::integer(text, Blank::Null, item),
        Category::Logical => input::logical(text, item),
        Category::Real if has_significand(text, modes) => {
            real_input::read(text, 0, &Modes { scale: 0, ..*modes }, item)
        }
        _ => Err(bad_value(text, item)),
    }
}

/// A field of an F edit descriptor may lack digits, but a lone sign or a word such as `e5` is no number in a list.
#[inline]
fn has_significand(text: &[u8], modes: &Modes) -> bool {
    match input::split_sign(text).1 {
        [b'0'..=b'9' | b'I' | b'i' | b'N' | b'n', ..] => true,
        [symbol, b'0'..=b'9', ..] => *symbol == modes.decimal_symbol(),
        _ => false,
    }
}
