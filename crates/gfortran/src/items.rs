//! The text of a file: words, numbers, strings and parenthesised lists of them.

use crate::Fault;

/// Each operator of an expression takes one level, and each reference to a function three.
const DEEPEST: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Item<'t> {
    Word(&'t str),
    Number(i64),
    /// As written between the quotes, with its escapes.
    Text(&'t str),
    List(Box<[Item<'t>]>),
}

pub(crate) fn parse(text: &[u8]) -> Result<Vec<Item<'_>>, Fault> {
    let text = str::from_utf8(text).map_err(|_| Fault::Damaged)?;
    let bytes = text.as_bytes();
    let mut items = Vec::new();
    let mut starts = Vec::new();
    let mut position = 0;
    while let Some(&first) = bytes.get(position) {
        let start = position;
        position += 1;
        match first {
            b' ' | b'\n' | b'\r' => {}
            b'(' if starts.len() < DEEPEST => starts.push(items.len()),
            b')' => {
                let list = items.drain(starts.pop().ok_or(Fault::Damaged)?..).collect();
                items.push(Item::List(list));
            }
            b'\'' => {
                position = end_of_string(text, position).ok_or(Fault::Truncated)?;
                items.push(Item::Text(&text[start + 1..position - 1]));
            }
            b'-' | b'0'..=b'9' | b'A'..=b'Z' => {
                let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
                position += bytes[position..].iter().take_while(is_part).count();
                let word = &text[start..position];
                items.push(match first {
                    b'A'..=b'Z' => Item::Word(word),
                    _ => Item::Number(word.parse().map_err(|_| Fault::Damaged)?),
                });
            }
            _ => return Err(Fault::Damaged),
        }
    }
    if starts.is_empty() { Ok(items) } else { Err(Fault::Truncated) }
}

/// Just after its closing quote.
fn end_of_string(text: &str, mut position: usize) -> Option<usize> {
    loop {
        position += text[position..].find('\'')? + 1;
        if !text[position..].starts_with('\'') {
            return Some(position);
        }
        position += 1;
    }
}

/// Reads the items of a list in turn. One of another sort than is asked for means that the file is damaged.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor<'f>(pub &'f [Item<'f>]);

impl<'f> Cursor<'f> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn item(&mut self) -> Result<&'f Item<'f>, Fault> {
        self.0.split_off_first().ok_or(Fault::Damaged)
    }

    pub fn skip(&mut self, count: usize) -> Result<(), Fault> {
        (0..count).try_for_each(|_| self.item().map(|_| ()))
    }

    pub fn word(&mut self) -> Result<&'f str, Fault> {
        if let Item::Word(word) = self.item()? { Ok(word) } else { Err(Fault::Damaged) }
    }

    pub fn number(&mut self) -> Result<i64, Fault> {
        if let Item::Number(number) = self.item()? { Ok(*number) } else { Err(Fault::Damaged) }
    }

    pub fn text(&mut self) -> Result<&'f str, Fault> {
        if let Item::Text(text) = self.item()? { Ok(text) } else { Err(Fault::Damaged) }
    }

    /// A string that can stand in Fortran text as one name, or is empty.
    pub fn name(&mut self) -> Result<&'f str, Fault> {
        let is_name = |text: &&str| text.bytes().all(|it| it.is_ascii_alphanumeric() || b"_$.@".contains(&it));
        Some(self.text()?).filter(is_name).ok_or(Fault::Damaged)
    }

    pub fn list(&mut self) -> Result<Cursor<'f>, Fault> {
        if let Item::List(list) = self.item()? { Ok(Cursor(list)) } else { Err(Fault::Damaged) }
    }

    /// Reads all that is left.
    pub fn each<T, E>(mut self, mut read: impl FnMut(&mut Self) -> Result<T, E>) -> Result<Vec<T>, E> {
        let mut all = Vec::new();
        while !self.is_empty() {
            all.push(read(&mut self)?);
        }
        Ok(all)
    }

    /// Reads all that is left, which are lists.
    pub fn each_list<T, E: From<Fault>>(self, mut read: impl FnMut(Self) -> Result<T, E>) -> Result<Vec<T>, E> {
        self.each(|rest| read(rest.list()?))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.0.contains(&Item::Word(word))
    }
}
