//! The designators of namelist input.

use std::ops::Range;

use abi::descriptor::Dimension;
use abi::type_code::Category;

use super::{Entry, Group, offset, size};
use crate::io::edit::input::trim_start;
use crate::io::error::{Code, Result, quoted};

/// The elements of an entry that a designator selects.
pub struct Part<'a> {
    pub entry: &'a Entry,
    /// Bytes from the entry's first element to the first element of `dimensions`.
    start: isize,
    dimensions: Vec<Dimension>,
    /// Positions in array element order.
    positions: Range<usize>,
    pub substring: Option<Range<usize>>,
    /// One element was named, and the rest of the array follows it in `positions`.
    is_element: bool,
}

impl<'a> Part<'a> {
    pub fn whole(entry: &'a Entry) -> Part<'a> {
        let (dimensions, positions) = (entry.dimensions.clone(), 0..size(&entry.dimensions));
        Part { entry, start: 0, dimensions, positions, substring: None, is_element: false }
    }

    pub fn offsets(&self) -> impl Iterator<Item = isize> {
        self.positions.clone().map(|position| self.start + offset(&self.dimensions, position))
    }

    fn is_array(&self) -> bool {
        !self.is_element && !self.dimensions.is_empty()
    }

    fn keep_to_element(&mut self) {
        if self.is_element {
            self.positions.end = self.positions.start + 1;
        }
    }

    fn subscript(&mut self, list: &[u8]) -> Result {
        let subscripts: Vec<&[u8]> = list.split(|&byte| byte == b',' || byte == b';').collect();
        if subscripts.len() != self.dimensions.len() {
            return Code::BadValue.fail(format!("the array has rank {}", self.dimensions.len()));
        }
        let (mut section, mut start, mut position, mut span) = (Vec::new(), 0, 0, 1);
        for (text, dimension) in subscripts.into_iter().zip(&self.dimensions) {
            let (lower, upper) = (dimension.lower_bound, dimension.lower_bound + dimension.extent - 1);
            let (first, last, stride) = match numbers(text)?[..] {
                [Some(only)] => (only, only, None),
                [first, last] => (first.unwrap_or(lower), last.unwrap_or(upper), Some(1)),
                [first, last, Some(stride @ (..=-1 | 1..))] => {
                    (first.unwrap_or(lower), last.unwrap_or(upper), Some(stride))
                }
                _ => return Code::BadValue.fail(format!("{} is not a valid subscript", quoted(text))),
            };
            let step = stride.unwrap_or(1);
            let extent = (last - first + step) / step;
            if extent <= 0 {
                return Code::BadValue.fail(format!("the section {} has no elements", quoted(text)));
            }
            if [first, first + (extent - 1) * step].iter().any(|subscript| !(lower..=upper).contains(subscript)) {
                return Code::BadValue
                    .fail(format!("the subscript {} is out of the range {lower}:{upper}", quoted(text)));
            }
            section.extend(stride.map(|_| Dimension {
                lower_bound: 1,
                extent,
                stride: step.wrapping_mul(dimension.stride),
            }));
            start += ((first - lower) * dimension.stride) as isize;
            position += (first - lower) as usize * span;
            span *= dimension.extent as usize;
        }
        if section.is_empty() {
            (self.positions.start, self.is_element) = (position, true);
        } else {
            (self.start, self.positions, self.dimensions) = (start, 0..size(&section), section);
        }
        Ok(())
    }

    fn take_substring(&mut self, range: &[u8]) -> Result {
        let item = self.entry.item(0).filter(|item| item.category == Category::Character && self.substring.is_none());
        let length = item.ok_or_else(|| Code::BadValue.error("it has too many parentheses"))?.length() as i64;
        match numbers(range)?[..] {
            [first, last]
                if 1 <= first.unwrap_or(1) && (first.unwrap_or(1)..=length).contains(&last.unwrap_or(length)) =>
            {
                self.substring = Some(first.unwrap_or(1) as usize - 1..last.unwrap_or(length) as usize);
                Ok(())
            }
            _ => Code::BadValue.fail(format!("{} is not a substring range within 1:{length}", quoted(range))),
        }
    }
}

/// What stands between the colons of a triplet.
fn numbers(text: &[u8]) -> Result<Vec<Option<i64>>> {
    let number = |text: &[u8]| {
        let number = String::from_utf8_lossy(text).parse::<i64>().ok().filter(|number| number.unsigned_abs() < 1 << 60);
        number.ok_or_else(|| Code::BadValue.error(format!("{} is not an integer", quoted(text))))
    };
    let pieces = text.split(|&byte| byte == b':').map(<[u8]>::trim_ascii);
    pieces.map(|text| (!text.is_empty()).then(|| number(text)).transpose()).collect()
}

pub fn name_length(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count()
}

/// How much of the text has the form of a designator, with any blanks after it.
pub fn designator_length(text: &[u8]) -> usize {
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

/// Whether the text starts with a designator and `=`.
pub fn starts_assignment(text: &[u8]) -> bool {
    text.first().is_some_and(u8::is_ascii_alphabetic) && text.get(designator_length(text)) == Some(&b'=')
}

pub fn parse<'a>(group: &'a Group, text: &[u8]) -> Result<Vec<Part<'a>>> {
    let mut parts: Vec<Part<'a>> = Vec::new();
    for text in text.split(|&byte| byte == b'%').map(<[u8]>::trim_ascii) {
        let (name, mut rest) = text.split_at(name_length(text));
        let Some(entry) = parts.last().map_or(group, |part| part.entry).component(name) else {
            let what = if parts.is_empty() { "the group has no object" } else { "there is no component" };
            return Code::BadValue.fail(format!("{what} named {}", quoted(name)));
        };
        let mut part = Part::whole(entry);
        let mut takes_subscripts = !entry.dimensions.is_empty();
        while !rest.is_empty() {
            let (Some(inside), Some(end)) = (rest.strip_prefix(b"("), rest.iter().position(|&byte| byte == b')'))
            else {
                return Code::BadValue.fail(format!("unexpected {}", quoted(rest)));
            };
            match std::mem::take(&mut takes_subscripts) {
                true => part.subscript(&inside[..end - 1])?,
                false => part.take_substring(&inside[..end - 1])?,
            }
            rest = rest[end + 1..].trim_ascii_start();
        }
        parts.push(part);
    }
    if parts.iter().filter(|part| part.is_array()).count() > 1 {
        return Code::BadValue.fail("more than one of its parts is an array");
    }
    // Values after an array element go on to the elements that follow it, as both gfortran and flang allow.
    let open = if parts.iter().any(Part::is_array) { None } else { parts.iter().rposition(|part| part.is_element) };
    parts.iter_mut().enumerate().filter(|(index, _)| Some(*index) != open).for_each(|(_, part)| part.keep_to_element());
    Ok(parts)
}
