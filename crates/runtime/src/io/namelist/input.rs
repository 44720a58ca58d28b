//! Namelist input.

use std::ops::ControlFlow;

use abi::type_code::Category;

use super::Group;
use super::designator::{self, Part, designator_length, name_length, starts_assignment};
use super::search::{ends_line, find_group, starts_line};
use crate::io::edit::input::{is_blank, trim_start};
use crate::io::error::{Code, Error, Result, quoted};
use crate::io::item::Item;
use crate::io::list::{ListInput, assign_plain};
use crate::io::record::Record;
use crate::io::transfer::Transfer;

pub fn read(transfer: &mut Transfer, name: &str, group: &Group) -> Result {
    find_group(transfer.channel(), name)?;
    let mut reader = Reader { transfer, group, list: ListInput::namelist(), next_designator: None, has_quotes: false };
    reader.pairs().map_err(|error| error.context(format_args!("in namelist group '{name}'")))
}

/// Whether the text starts with the next assignment, or with a mark that is no value.
pub fn is_past_values(text: &[u8]) -> bool {
    matches!(text, [b'/' | b'&' | b'$', ..]) || starts_assignment(text)
}

struct Reader<'a> {
    transfer: &'a mut Transfer,
    group: &'a Group,
    list: ListInput,
    /// One that had to be read to tell it from a value.
    next_designator: Option<Vec<u8>>,
    /// A value since the last `=` was in quotes, so that a word without them is more likely a mistake than a value.
    has_quotes: bool,
}

/// What an ampersand or a dollar sign in a group stands for.
enum Mark {
    /// With its length.
    End(usize),
    /// An ampersand at the end or the start of a line, as in source text.
    Continuation,
    Group,
}

impl Mark {
    /// The mark at the position.
    fn at(record: &Record) -> Mark {
        let (before, rest) = record.text().split_at(record.position);
        let after = &rest[1..];
        let next = trim_start(after);
        if next[..name_length(next)].eq_ignore_ascii_case(b"end") && !starts_assignment(next) {
            return Mark::End(rest.len() - next.len() + "end".len());
        }
        if after.first().is_some_and(u8::is_ascii_alphabetic) && !starts_assignment(after) {
            return Mark::Group;
        }
        if rest[0] == b'$' || (starts_line(before) && ends_line(after)) { Mark::End(1) } else { Mark::Continuation }
    }
}

impl Reader<'_> {
    fn pairs(&mut self) -> Result {
        let mut last = Vec::new();
        loop {
            let separator = self.transfer.modes.separator();
            let first = self.peek()?;
            let record = &mut self.transfer.channel().record;
            match first {
                b'/' => {
                    record.position += 1;
                    return Ok(());
                }
                b'&' | b'$' => {
                    let Mark::End(length) = Mark::at(record) else {
                        let name = &record.rest()[1..];
                        let name = quoted(&name[..name_length(name)]);
                        return Code::BadValue.fail(format!("'/' is missing before the group {name}"));
                    };
                    record.position += length;
                    return Ok(());
                }
                byte if byte == separator || byte == b',' => record.position += 1,
                byte if byte.is_ascii_alphabetic() || self.next_designator.is_some() => {
                    last = self.designator_text()?;
                    self.pair(&last).map_err(|error| error.context(format_args!("for {}", quoted(&last))))?;
                }
                _ => {
                    let found = quoted_line(record.rest());
                    return Code::BadValue.fail(match last.is_empty() {
                        true => format!("expected a name, found {found}"),
                        false => format!("too many values for {}, at {found}", quoted(&last)),
                    });
                }
            }
        }
    }

    /// As [`ListInput::peek`], and past any continuation marks.
    fn peek(&mut self) -> Result<u8> {
        let modes = self.transfer.modes;
        let channel = self.transfer.channel();
        loop {
            let first = self.list.peek(channel, &modes)?;
            if first != b'&' || !matches!(Mark::at(&channel.record), Mark::Continuation) {
                return Ok(first);
            }
            channel.record.position += 1;
        }
    }

    /// As [`ListInput::start_value`], and past any continuation marks.
    fn start_value(&mut self) -> Result<u8> {
        let first = self.peek()?;
        if std::mem::take(&mut self.list.needs_separator) && first == self.transfer.modes.separator() {
            self.transfer.channel().record.position += 1;
            return self.peek();
        }
        Ok(first)
    }

    /// Reads up to and including `=`.
    fn designator_text(&mut self) -> Result<Vec<u8>> {
        let channel = self.transfer.channel();
        let text = self.next_designator.take().unwrap_or_else(|| take_designator(&mut channel.record));
        if self.peek()? != b'=' {
            // A file that is cut short in a list of subscripts ends there.
            let record = &mut self.transfer.channel().record;
            if record.rest().starts_with(b"(") && !record.rest().contains(&b')') {
                record.position += record.rest().len();
                self.peek()?;
            }
            return Code::BadValue.fail(format!("expected '=' after {}", quoted(&text)));
        }
        self.transfer.channel().record.position += 1;
        Ok(text)
    }

    fn pair(&mut self, designator: &[u8]) -> Result {
        let parts = designator::parse(self.group, designator)?;
        (self.list.needs_separator, self.has_quotes) = (false, false);
        let _ = self.values(&parts, 0)?;
        if self.list.drop_repeats() { Ok(()) } else { Code::BadValue.fail("the repeat count is too large") }
    }

    /// Reads into what `parts` select, until the values run out.
    fn values(&mut self, parts: &[Part<'_>], start: isize) -> Result<ControlFlow<()>> {
        let Some((part, inner)) = parts.split_first() else { return Ok(ControlFlow::Continue(())) };
        for offset in part.offsets().map(|offset| start + offset) {
            if !inner.is_empty() {
                if self.values(inner, offset)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            } else if part.entry.is_expanded() {
                for component in &part.entry.components {
                    if self.values(&[Part::whole(component)], offset)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            } else if !self.value(part, offset)? {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// False if no more values come.
    fn value(&mut self, part: &Part<'_>, offset: isize) -> Result<bool> {
        let modes = self.transfer.modes;
        let substring = |item: Item| part.substring.as_ref().map_or(item, |it| item.substring(it.start, it.end));
        let item = part.entry.item(offset).map(substring);
        let is_character = item.is_some_and(|item| item.category == Category::Character);
        if !self.list.has_repeats() {
            let first = self.start_value()?;
            let record = &self.transfer.channel().record;
            let rest = record.rest();
            // A defined input procedure may read a group of its own.
            let is_inner_group =
                item.is_none() && matches!(first, b'&' | b'$') && matches!(Mark::at(record), Mark::Group);
            if is_character && first == b'/' && starts_path(record) {
                return Err(needs_quotes(rest));
            }
            if is_past_values(rest) && !is_inner_group {
                return Ok(false);
            }
            if first.is_ascii_alphabetic()
                && ends_line(&rest[designator_length(rest)..])
                && self.group.component(&rest[..name_length(rest)]).is_some()
            {
                return self.name_or_value(item);
            }
            if is_character && first != modes.separator() {
                self.check_character_value()?;
            }
        }
        let channel = self.transfer.channel();
        match (item, part.entry.defined) {
            (Some(item), _) => {
                channel.record.protect_from(item.address(), item.bytes);
                self.list.read(channel, &modes, item)?;
            }
            (None, Some(procedure)) => {
                self.list.share(&mut channel.record);
                procedure.call_on_element(self.transfer, part.entry.base.wrapping_offset(offset), part.entry.bytes)?;
                self.list.resume_namelist(&mut self.transfer.channel().record);
            }
            (None, None) => {}
        }
        Ok(true)
    }

    /// At the end of a line, only what comes next tells a name from a value such as `T` or `NaN`. True for a value.
    fn name_or_value(&mut self, item: Option<Item>) -> Result<bool> {
        let text = take_designator(&mut self.transfer.channel().record);
        let is_designator = self.peek()? == b'=';
        let Some(item) = item.filter(|_| !is_designator) else {
            self.next_designator = Some(text);
            return Ok(false);
        };
        self.transfer.channel().record.protect_from(item.address(), item.bytes);
        self.list.needs_separator = true;
        match item.category {
            Category::Character if self.has_quotes => return Err(needs_quotes(&text)),
            Category::Character => item.set_text(&text),
            _ => assign_plain(&text, &self.transfer.modes, item)?,
        }
        Ok(true)
    }

    /// A character value may do without quotes only where it cannot be mistaken.
    fn check_character_value(&mut self) -> Result {
        let modes = self.transfer.modes;
        let record = &self.transfer.channel().record;
        let rest = record.rest();
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let value = rest[digits..].strip_prefix(b"*").filter(|_| digits > 0).unwrap_or(rest);
        if matches!(value, [b'\'' | b'"', ..]) {
            self.has_quotes = true;
            return Ok(());
        }
        let (word, after) = value.split_at(self.list.plain_length(value, &modes));
        let Some(&first) = word.first() else { return Ok(()) };
        // The slash in a path such as `out/a.txt` or `out/` would end the group unnoticed.
        let is_cut = match after {
            [b'/', beyond @ ..] if first.is_ascii_digit() => !ends_line(beyond) && !is_blank(beyond[0]),
            [b'/', beyond @ ..] => !ends_line(beyond) || !is_on_first_line(record),
            [b'&' | b'$', beyond @ ..] => {
                !ends_line(beyond) && !beyond[..name_length(beyond)].eq_ignore_ascii_case(b"end")
            }
            _ => false,
        };
        let is_plain =
            first.is_ascii_digit() || (!self.has_quotes && (first.is_ascii_alphabetic() || b"._+-".contains(&first)));
        if is_plain && !is_cut && !word.contains(&b'=') { Ok(()) } else { Err(needs_quotes(value)) }
    }
}

/// Whether the slash at the position is that of `name = /path`.
fn starts_path(record: &Record) -> bool {
    let (before, rest) = record.text().split_at(record.position);
    before.trim_ascii_end().ends_with(b"=") && rest.get(1).is_some_and(u8::is_ascii_alphanumeric)
}

/// Whether the group has begun on the current line, so that it may well end there.
fn is_on_first_line(record: &Record) -> bool {
    let before = &record.text()[..record.position];
    let line = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
    matches!(trim_start(line), [b'&' | b'$', name, ..] if name.is_ascii_alphabetic())
}

fn needs_quotes(text: &[u8]) -> Error {
    Code::BadValue.error(format!("the character value {} needs quotes", quoted_line(text)))
}

fn quoted_line(text: &[u8]) -> String {
    quoted(text[..memchr::memchr(b'\n', text).unwrap_or(text.len())].trim_ascii())
}

fn take_designator(record: &mut Record) -> Vec<u8> {
    let text = record.rest()[..designator_length(record.rest())].to_vec();
    record.position += text.len();
    text.trim_ascii_end().to_vec()
}
