//! Finds a group in a file that also has other groups, comments and prose.

use super::designator::{name_length, starts_assignment};
use crate::io::edit::input::{is_blank, trim_start};
use crate::io::error::{Code, Result};
use crate::io::record::Channel;

/// Whether only blanks are between the start of a line and the end of the text. An internal file may hold line feeds.
pub fn starts_line(before: &[u8]) -> bool {
    matches!(before.iter().rfind(|&&byte| !is_blank(byte)), None | Some(b'\n'))
}

/// Whether the text has only blanks and a comment before the end of its line.
pub fn ends_line(after: &[u8]) -> bool {
    matches!(trim_start(after), [] | [b'\n' | b'!', ..])
}

/// Moves past `&name`.
pub fn find_group(channel: &mut Channel, name: &str) -> Result {
    let mut search = Search { name: name.as_bytes(), is_in_group: false, constant: None, has_hidden_group: false };
    loop {
        let record = match channel.load() {
            Err(_) if search.has_hidden_group => return search.unclosed(),
            outcome => outcome?,
        };
        if matches!(record.text(), [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Code::BadValue.fail("the file is in UTF-16; save it as UTF-8 or ASCII");
        }
        let start = record.position.min(record.text().len());
        match search.scan(record.text(), start)? {
            Some(end) => {
                record.position = end;
                return Ok(());
            }
            None => {
                search.end_line();
                channel.skip_record()?;
            }
        }
    }
}

/// A character constant in another group, whose contents mean nothing.
#[derive(Clone, Copy)]
struct Constant {
    delimiter: u8,
    /// It comes straight after `=`. Any other quote may be one of prose, and counts only to the end of its line.
    may_continue: bool,
}

struct Search<'a> {
    name: &'a [u8],
    is_in_group: bool,
    constant: Option<Constant>,
    /// A line within `constant` starts with the wanted group.
    has_hidden_group: bool,
}

impl Search<'_> {
    /// The position after the group's name, if that is in this record.
    fn scan(&mut self, text: &[u8], mut position: usize) -> Result<Option<usize>> {
        while let (before, [byte, after @ ..]) = text.split_at(position) {
            position += 1;
            match (*byte, self.constant) {
                (b'\n', _) => self.end_line(),
                (b'&' | b'$', Some(_)) => self.has_hidden_group |= starts_line(before) && self.is_wanted(after),
                (byte, Some(constant)) if byte == constant.delimiter => match after.first() {
                    Some(&next) if next == byte => position += 1,
                    // This quote opens a constant, so the earlier one lacks its partner.
                    Some(next) if self.has_hidden_group && !is_separator(*next) => return self.unclosed(),
                    _ => (self.constant, self.has_hidden_group) = (None, false),
                },
                (_, Some(_)) => {}
                (b'!' | b'#', None) if *byte == b'!' || starts_line(before) => {
                    position += memchr::memchr(b'\n', after).unwrap_or(after.len());
                }
                (b'&' | b'$', None) => {
                    let (found, rest) = after.split_at(name_length(after));
                    let next = trim_start(rest);
                    let is_prose = !starts_line(before) && name_length(next) > 0 && !starts_assignment(next);
                    if self.is_wanted(after) && !is_prose {
                        return Ok(Some(position + found.len()));
                    }
                    let is_group = !found.is_empty() && !found.eq_ignore_ascii_case(b"end");
                    self.is_in_group = is_group && (starts_line(before) || starts_assignment(next));
                }
                (b'/', None) => self.is_in_group = false,
                (delimiter @ (b'\'' | b'"'), None) if self.is_in_group => {
                    let is_in_word = before.last().is_some_and(u8::is_ascii_alphanumeric);
                    let may_continue = before.trim_ascii_end().ends_with(b"=");
                    self.constant = (!is_in_word).then_some(Constant { delimiter, may_continue });
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn end_line(&mut self) {
        self.constant = self.constant.filter(|constant| constant.may_continue);
    }

    /// Whether the text starts with the whole name.
    fn is_wanted(&self, text: &[u8]) -> bool {
        let (found, rest) = text.split_at(name_length(text));
        found.eq_ignore_ascii_case(self.name) && rest.first().is_none_or(|&next| is_separator(next))
    }

    fn unclosed<T>(&self) -> Result<T> {
        let name = String::from_utf8_lossy(self.name);
        Code::BadValue.fail(format!("a character value before the namelist group '{name}' lacks its closing quote"))
    }
}

fn is_separator(byte: u8) -> bool {
    is_blank(byte) || b"\n,;/!&$".contains(&byte)
}
