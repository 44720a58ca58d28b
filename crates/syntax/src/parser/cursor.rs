//! Reading tokens, and looking ahead, within one statement.

use source::{Diagnostic, Span};

use super::{Parsed, Parser, fail};
use crate::ast::{Ident, Label, Name};
use crate::characters::{continues_name, decimal, skip, starts_name};

const LONGEST_NAME: usize = 63;

impl<'a> Parser<'a> {
    /// The byte at an index, or 0 beyond the statement.
    pub(super) fn byte(&self, index: usize) -> u8 {
        self.text.get(index).copied().unwrap_or(0)
    }

    pub(super) fn peek(&self) -> u8 {
        self.byte(self.position)
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    pub(super) fn at(&self, token: &str) -> bool {
        self.rest().starts_with(token.as_bytes())
    }

    pub(super) fn at_end(&self) -> bool {
        self.position == self.text.len()
    }

    pub(super) fn after_blank(&self, index: usize) -> usize {
        index + usize::from(self.byte(index) == b' ')
    }

    /// Takes everything before `end` as read.
    pub(super) fn move_to(&mut self, end: usize) {
        self.token_end = end;
        self.position = self.after_blank(end);
    }

    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.cooked.address + start as u32, self.cooked.address + end as u32)
    }

    /// From `start` to the end of the last token.
    pub(super) fn span_from(&self, start: usize) -> Span {
        self.span(start, self.token_end.max(start))
    }

    pub(super) fn ident(&self, start: usize, end: usize) -> Ident {
        Ident::new(str::from_utf8(&self.text[start..end]).unwrap_or_default())
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let found = self.at(token);
        if found {
            self.move_to(self.position + token.len());
        }
        found
    }

    pub(super) fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.expected(&format!("'{token}'")) }
    }

    pub(super) fn expect_end(&self) -> Parsed<()> {
        match self.peek() {
            _ if self.at_end() => Ok(()),
            b')' => fail(self.next_token_span(), "this ')' has no '('"),
            _ => self.expected("the end of the statement"),
        }
    }

    fn next_token_end(&self) -> usize {
        match self.peek() {
            b'\'' | b'"' => self.literal_end(self.position),
            0x80.. => skip(self.text, self.position, |byte| !byte.is_ascii()),
            _ => self.name_end(self.position).max(self.position + 1).min(self.text.len()),
        }
    }

    pub(super) fn next_token_span(&self) -> Span {
        self.span(self.position, self.next_token_end())
    }

    pub(super) fn expected<T>(&self, what: &str) -> Parsed<T> {
        let token = &self.text[self.position..self.next_token_end()];
        let found = match (self.peek(), str::from_utf8(token)) {
            _ if self.at_end() => "the end of the statement".to_owned(),
            (b'\'' | b'"', _) => "a character literal".to_owned(),
            (crate::prescan::HOLLERITH, _) => "a Hollerith constant".to_owned(),
            (b' '..=b'~' | 0x80.., Ok(token)) => format!("'{}'", token.chars().take(LONGEST_NAME).collect::<String>()),
            (byte, _) => format!("the byte 0x{byte:02x}"),
        };
        fail(self.next_token_span(), format!("expected {what}, but found {found}"))
    }

    /// Where a keyword that starts at `index` ends. A blank in it is optional.
    pub(super) fn keyword_end(&self, mut index: usize, keyword: &str) -> Option<usize> {
        for letter in keyword.bytes() {
            if self.byte(index) == letter {
                index += 1;
            } else if letter != b' ' {
                return None;
            }
        }
        (self.fixed_form || !starts_name(self.byte(index))).then_some(index)
    }

    /// Where the token after a keyword at `index` starts.
    pub(super) fn after_keyword(&self, index: usize, keyword: &str) -> Option<usize> {
        self.keyword_end(index, keyword).map(|end| self.after_blank(end))
    }

    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        self.keyword_end(self.position, keyword).map(|end| self.move_to(end)).is_some()
    }

    /// Reads a keyword and the punctuation after it, or neither.
    pub(super) fn keyword_before(&mut self, keyword: &str, punctuation: u8) -> bool {
        let next = self.after_keyword(self.position, keyword).filter(|&next| self.byte(next) == punctuation);
        next.map(|next| self.move_to(next + 1)).is_some()
    }

    pub(super) fn expect_keyword(&mut self, keyword: &str) -> Parsed<()> {
        if self.keyword(keyword) { Ok(()) } else { self.expected(&keyword.to_ascii_uppercase()) }
    }

    /// Reads the first of several keywords that is present, and gives its meaning.
    pub(super) fn one_of<T: Clone>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(keyword, _)| self.keyword(keyword)).map(|(_, meaning)| meaning.clone())
    }

    pub(super) fn name_end(&self, index: usize) -> usize {
        skip(self.text, index, continues_name)
    }

    pub(super) fn digits_end(&self, index: usize) -> usize {
        skip(self.text, index, |byte| byte.is_ascii_digit())
    }

    /// Where the token after a name at `index` starts.
    pub(super) fn after_name(&self, index: usize) -> Option<usize> {
        starts_name(self.byte(index)).then(|| self.after_blank(self.name_end(index)))
    }

    /// Every name of an entity is made here, so that [`Program::names`](crate::ast::Program::names) has it.
    pub(super) fn noted_name(&mut self, text: Ident, span: Span) -> Name {
        if !self.names.contains(&text) {
            self.names.insert(text.clone());
        }
        Name { text, span }
    }

    pub(super) fn optional_name(&mut self) -> Option<Name> {
        let start = self.position;
        starts_name(self.peek()).then_some(())?;
        self.move_to(self.name_end(start));
        let name = self.noted_name(self.ident(start, self.token_end), self.span_from(start));
        if name.text.len() > LONGEST_NAME {
            self.extension("long-names", name.span, "a name of more than 63 characters");
        }
        Some(name)
    }

    pub(super) fn name(&mut self) -> Parsed<Name> {
        self.optional_name().map_or_else(|| self.expected("a name"), Ok)
    }

    pub(super) fn names(&mut self) -> Parsed<Vec<Name>> {
        self.list(Self::name)
    }

    /// Whether `name =` comes next.
    pub(super) fn at_name_and_equals(&self) -> bool {
        self.after_name(self.position).is_some_and(|next| self.is_equals(next))
    }

    /// Whether the `=` of an assignment is at an index, and not `==` or `=>`.
    pub(super) fn is_equals(&self, index: usize) -> bool {
        self.byte(index) == b'=' && !matches!(self.byte(index + 1), b'=' | b'>')
    }

    /// Reads `name =` if it is there.
    pub(super) fn argument_keyword(&mut self) -> Option<Name> {
        let name = self.at_name_and_equals().then(|| self.optional_name())?;
        self.eat("=");
        name
    }

    pub(super) fn unsigned(&mut self, what: &str) -> Parsed<(u32, Span)> {
        let (start, end) = (self.position, self.digits_end(self.position));
        if start == end {
            return self.expected(what);
        }
        self.move_to(end);
        let span = self.span(start, end);
        decimal(&self.text[start..end])
            .map_or_else(|| fail(span, format!("this is too large for {what}")), |value| Ok((value, span)))
    }

    pub(super) fn label_reference(&mut self) -> Parsed<Label> {
        match self.unsigned("a label")? {
            (value @ 1..=99999, span) => Ok(Label { value, span }),
            (_, span) => fail(span, "a label must be between 1 and 99999"),
        }
    }

    /// One item or more, with commas between them.
    pub(super) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn enclosed<T>(
        &mut self,
        open: &str,
        close: &str,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let start = self.position;
        self.expect(open)?;
        let value = self.nested(inner)?;
        if self.eat(close) { Ok(value) } else { self.unclosed(start, open, close) }
    }

    #[cold]
    fn unclosed<T>(&self, start: usize, open: &str, close: &str) -> Parsed<T> {
        if !self.at_end() {
            return self.expected(&format!("'{close}'"));
        }
        let message = format!("this '{open}' has no '{close}'");
        Err(Box::new(Diagnostic::error(self.span(start, start + open.len()), message)))
    }

    pub(super) fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.enclosed("(", ")", inner)
    }

    /// Parses something only if a token comes next, which is left for `inner` to read.
    pub(super) fn if_at<T>(&mut self, token: &str, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.at(token).then(|| inner(self)).transpose()
    }

    /// Parses something only if a token introduces it.
    pub(super) fn after<T>(&mut self, token: &str, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.eat(token).then(|| inner(self)).transpose()
    }

    /// The index after the quote that closes the one at `index`. A doubled quote looks like two literals.
    pub(super) fn literal_end(&self, index: usize) -> usize {
        memchr::memchr(self.text[index], &self.text[index + 1..]).map_or(self.text.len(), |length| index + length + 2)
    }

    /// The first index from `index` on, outside literals and inner brackets, that is wanted or closes a bracket.
    pub(super) fn find_outside_brackets(&self, mut index: usize, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut depth = 0;
        loop {
            match *self.text.get(index)? {
                b'\'' | b'"' => index = self.literal_end(index) - 1,
                b'(' | b'[' => depth += 1,
                b')' | b']' if depth > 0 => depth -= 1,
                b')' | b']' => return Some(index),
                _ if depth == 0 && wanted(index) => return Some(index),
                _ => {}
            }
            index += 1;
        }
    }

    /// Where the token after the brackets that open at `index` starts.
    pub(super) fn after_group(&self, index: usize) -> Option<usize> {
        matches!(self.byte(index), b'(' | b'[').then_some(())?;
        self.find_outside_brackets(index + 1, |_| false).map(|close| self.after_blank(close + 1))
    }
}
