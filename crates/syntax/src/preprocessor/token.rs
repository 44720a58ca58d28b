//! Preprocessing tokens, by Fortran's rules for literals.

use std::ops::Range;

use smallvec::SmallVec;

use super::Macros;
use crate::characters::{continues_name, decimal, is_blank, skip, starts_name};

/// Stands for `/**/` in the text of a directive: it separates tokens and leaves no blank.
pub(crate) const EMPTY_COMMENT: u8 = b'\n';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Name,
    /// A name that was met within its own expansion, and is never replaced.
    SpentName,
    Number,
    Literal,
    Blank,
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub text: SmallVec<[u8; 16]>,
    /// The address of the first byte, or 0 in a directive.
    pub origin: u32,
    /// Whether the other bytes follow the first in a file, or share its address.
    pub origin_is_linear: bool,
}

impl Token {
    pub fn from_file(kind: TokenKind, text: &[u8], origin: u32) -> Token {
        Token { kind, text: SmallVec::from_slice(text), origin, origin_is_linear: true }
    }

    pub fn made(kind: TokenKind, text: &[u8], origin: u32) -> Token {
        Token { kind, text: SmallVec::from_slice(text), origin, origin_is_linear: false }
    }

    pub fn origin_of(&self, index: usize) -> u32 {
        self.origin + if self.origin_is_linear { index as u32 } else { 0 }
    }

    pub fn is(&self, text: &str) -> bool {
        *self.text == *text.as_bytes()
    }

    pub fn spelling(&self) -> String {
        String::from_utf8_lossy(&self.text).into_owned()
    }
}

/// The tokens without the blanks at either end.
pub(super) fn trim(mut tokens: &[Token]) -> &[Token] {
    while let [Token { kind: TokenKind::Blank, .. }, rest @ ..] | [rest @ .., Token { kind: TokenKind::Blank, .. }] =
        tokens
    {
        tokens = rest;
    }
    tokens
}

pub(super) fn text_of(tokens: &[Token]) -> Vec<u8> {
    tokens.iter().flat_map(|token| token.text.iter().copied()).collect()
}

/// The tokens of a directive.
pub(super) fn tokenize(text: &[u8], macros: &Macros) -> Vec<Token> {
    let mut lexer = Lexer { text, position: 0, open_quote: None, backslash_escapes: false, hollerith: false };
    let tokens = std::iter::from_fn(|| lexer.next(macros)).filter(|(_, range)| text[range.clone()] != [EMPTY_COMMENT]);
    tokens.map(|(kind, range)| Token::made(kind, &text[range], 0)).collect()
}

pub(crate) struct Lexer<'a> {
    text: &'a [u8],
    position: usize,
    /// The quote of a literal that the text starts in or, once it has been read, ends in.
    pub open_quote: Option<u8>,
    backslash_escapes: bool,
    hollerith: bool,
}

impl<'a> Lexer<'a> {
    pub fn for_fortran(text: &'a [u8], open_quote: Option<u8>, backslash_escapes: bool) -> Lexer<'a> {
        Lexer { text, position: 0, open_quote, backslash_escapes, hollerith: true }
    }

    pub fn next(&mut self, macros: &Macros) -> Option<(TokenKind, Range<usize>)> {
        let (text, start) = (self.text, self.position);
        let first = *text.get(start)?;
        let (kind, end) = match first {
            _ if let Some(quote) = self.open_quote => (TokenKind::Literal, self.literal_end(quote, start)),
            b'\'' | b'"' => (TokenKind::Literal, self.literal_end(first, start + 1)),
            b'0'..=b'9' => self.number(start, macros),
            b'#' if text.get(start + 1) == Some(&b'#') => (TokenKind::Other, start + 2),
            _ if starts_name(first) => (TokenKind::Name, skip(text, start, continues_name)),
            _ if is_blank(first) => (TokenKind::Blank, skip(text, start, is_blank)),
            _ => (TokenKind::Other, start + 1),
        };
        self.position = end;
        Some((kind, start..end))
    }

    fn literal_end(&mut self, quote: u8, mut index: usize) -> usize {
        while let Some(&byte) = self.text.get(index) {
            index += if byte == b'\\' && self.backslash_escapes { 2 } else { 1 };
            if byte == quote {
                self.open_quote = None;
                return index;
            }
        }
        self.open_quote = Some(quote);
        self.text.len()
    }

    fn number(&self, start: usize, macros: &Macros) -> (TokenKind, usize) {
        let text = self.text;
        let digits_end = skip(text, start, |byte| byte.is_ascii_digit());
        if self.hollerith
            && matches!(text.get(digits_end), Some(b'h' | b'H'))
            && matches!(text[..start].trim_ascii_end().last(), Some(b'(' | b',' | b'/' | b'='))
            && let Some(count) = decimal(&text[start..digits_end])
        {
            return (TokenKind::Literal, text.len().min(digits_end + 1 + count as usize));
        }
        // The kind in `1.0_WP` may be a macro, with or without its underscore.
        let has_bare_point = matches!(text[digits_end..], [b'.', b'_', ..] | [b'.', b'e' | b'E', b'0'..=b'9', ..]);
        let end = skip(text, digits_end + usize::from(has_bare_point), |byte| byte.is_ascii_alphanumeric());
        let has_kind = text.get(end) == Some(&b'_') && !macros.contains(&text[end..skip(text, end, continues_name)]);
        (TokenKind::Number, end + usize::from(has_kind))
    }
}
