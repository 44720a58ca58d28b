//! Namelist input.

use std::ops::ControlFlow;

use abi::type_code::Category;

use super::Group;
use super::designator::{self, Part, name_length};
use crate::io::edit::input::trim_start;
use crate::io::error::{Code, Result, quoted};
use crate::io::list::{ListInput, assign_plain};
use crate::io::record::Record;
use crate::io::transfer::Transfer;

pub fn read(transfer: &mut Transfer, name: &str, group: &Group) -> Result {
    let mut reader = Reader { transfer, group, list: ListInput::namelist(), next_designator: None };
    reader.find_group(name)?;
    reader.pairs().map_err(|error| error.context(format_args!("in namelist group '{name}'")))
}

struct Reader<'a> {
    transfer: &'a mut Transfer,
    group: &'a Group,
    list: ListInput,
    /// One that had to be read to tell it from a value.
    next_designator: Option<Vec<u8>>,
}

impl Reader<'_> {
    /// Skips whatever comes before `&name`, other groups included.
    fn find_group(&mut self, name: &str) -> Result {
        let channel = self.transfer.channel();
        let (mut is_in_group, mut delimiter) = (false, None);
        loop {
            let first = if delimiter.is_some() { None } else { Some(self.list.peek(channel)?) };
            let record = channel.load()?;
            let Some((&byte, rest)) = record.rest().split_first() else {
                channel.skip_record()?;
                continue;
            };
            match first {
                Some(b'&' | b'$') => {
                    let found = &rest[..name_length(rest)];
                    if found.eq_ignore_ascii_case(name.as_bytes()) {
                        record.position += 1 + name.len();
                        return Ok(());
                    }
                    // An ampersand in the middle of a line of prose starts no group.
                    let starts_line = record.bytes[..record.position].trim_ascii().is_empty();
                    is_in_group = starts_line && !found.is_empty() && !found.eq_ignore_ascii_case(b"end");
                }
                Some(b'/') => is_in_group = false,
                Some(b'\'' | b'"') if is_in_group => delimiter = first,
                None if delimiter == Some(byte) => delimiter = None,
                _ => {}
            }
            record.position += 1;
        }
    }

    fn pairs(&mut self) -> Result {
        let mut last = Vec::new();
        loop {
            let separator = self.transfer.modes.separator();
            let channel = self.transfer.channel();
            match self.list.peek(channel)? {
                b'/' => {
                    channel.record.position += 1;
                    return Ok(());
                }
                b'&' | b'$' => {
                    let rest = &channel.record.rest()[1..];
                    let word = &rest[..name_length(rest)];
                    if !word.is_empty() && !word.eq_ignore_ascii_case(b"end") {
                        return Code::BadValue.fail(format!("'/' is missing before the group {}", quoted(word)));
                    }
                    channel.record.position += 1 + word.len();
                    return Ok(());
                }
                byte if byte == separator || byte == b',' => channel.record.position += 1,
                byte if byte.is_ascii_alphabetic() || self.next_designator.is_some() => {
                    last = self.designator_text()?;
                    self.pair(&last).map_err(|error| error.context(format_args!("for {}", quoted(&last))))?;
                }
                _ => {
                    let found = quoted(channel.record.rest().trim_ascii());
                    return Code::BadValue.fail(match last.is_empty() {
                        true => format!("expected a name, found {found}"),
                        false => format!("too many values for {}, at {found}", quoted(&last)),
                    });
                }
            }
        }
    }

    /// Reads up to and including `=`.
    fn designator_text(&mut self) -> Result<Vec<u8>> {
        let channel = self.transfer.channel();
        let text = self.next_designator.take().unwrap_or_else(|| take_designator(&mut channel.record));
        if self.list.peek(channel)? != b'=' {
            return Code::BadValue.fail(format!("expected '=' after {}", quoted(&text)));
        }
        channel.record.position += 1;
        Ok(text)
    }

    fn pair(&mut self, designator: &[u8]) -> Result {
        let parts = designator::parse(self.group, designator)?;
        self.list.needs_separator = false;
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
        let channel = self.transfer.channel();
        let item = part.entry.item(offset);
        if !self.list.has_repeats() {
            let first = self.list.start_value(channel, &modes)?;
            let rest = channel.record.rest();
            let is_name = first.is_ascii_alphabetic();
            let after = rest.get(designator_length(rest));
            if matches!(first, b'/' | b'&' | b'$') || (is_name && after == Some(&b'=')) {
                return Ok(false);
            }
            // At the end of a record, only what comes next tells a name from a value such as `T` or `NaN`.
            if is_name
                && matches!(after, None | Some(b'!'))
                && self.group.component(&rest[..name_length(rest)]).is_some()
            {
                let text = take_designator(&mut channel.record);
                let is_designator = self.list.peek(channel)? == b'=';
                if let Some(item) = item.filter(|_| !is_designator) {
                    self.list.needs_separator = true;
                    return assign_plain(&text, &modes, item).map(|()| true);
                }
                self.next_designator = Some(text);
                return Ok(false);
            }
            // The slash in a path such as `./out` would end the group unnoticed. A digit may start a repeat count.
            let is_bare = !matches!(first, b'\'' | b'"' | b'0'..=b'9') && first != modes.separator();
            if is_bare && item.is_some_and(|item| item.category == Category::Character) {
                return Code::BadValue.fail(format!("the character value {} needs quotes", quoted(rest.trim_ascii())));
            }
        }
        match (item, part.entry.defined) {
            (Some(item), _) => {
                let item = part.substring.as_ref().map_or(item, |range| item.substring(range.start, range.end));
                self.list.read(channel, &modes, item)?;
            }
            (None, Some(procedure)) => {
                procedure.call_on_element(self.transfer, part.entry.base.wrapping_offset(offset), part.entry.bytes)?;
                self.list.needs_separator = true;
            }
            (None, None) => {}
        }
        Ok(true)
    }
}

/// How much of the text has the form of a designator, with any blanks after it.
fn designator_length(text: &[u8]) -> usize {
    let mut rest = trim_start(&text[name_length(text)..]);
    loop {
        rest = match rest {
            [b'%', after @ ..] => {
                let after = trim_start(after);
                &after[name_length(after)..]
            }
            [b'(', ..] if let Some(end) = rest.iter().position(|&byte| byte == b')') => &rest[end + 1..],
            _ => return text.len() - rest.len(),
        };
        rest = trim_start(rest);
    }
}

fn take_designator(record: &mut Record) -> Vec<u8> {
    let text = record.rest()[..designator_length(record.rest())].to_vec();
    record.position += text.len();
    text.trim_ascii_end().to_vec()
}
