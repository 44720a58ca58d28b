//! Literal constants.

use super::expr::DotWord;
use super::{Parsed, Parser, fail};
use crate::ast::{ExprKind, KindParam};
use crate::characters::{continues_name, decimal, starts_name};
use crate::prescan::HOLLERITH;

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'\'' | b'"')
}

fn radix_of(letter: u8) -> Option<u32> {
    match letter {
        b'b' => Some(2),
        b'o' => Some(8),
        b'z' | b'x' => Some(16),
        _ => None,
    }
}

impl Parser<'_> {
    /// `None` if something else comes next.
    pub(super) fn literal(&mut self) -> Parsed<Option<ExprKind>> {
        let (start, first) = (self.position, self.peek());
        let word_end = self.name_end(start);
        let literal = match first {
            HOLLERITH => {
                self.position += 1;
                let bytes = self.quoted();
                self.extension("hollerith", self.span_from(start), "a Hollerith constant");
                ExprKind::Hollerith(bytes)
            }
            b'\'' | b'"' => {
                let bytes = self.quoted();
                let letter = self.token_end;
                match radix_of(self.byte(letter)).filter(|_| !continues_name(self.byte(letter + 1))) {
                    Some(radix) => {
                        self.move_to(letter + 1);
                        self.extension("boz-spelling", self.span_from(start), "a letter after a BOZ literal");
                        self.boz(start, radix, &bytes)?
                    }
                    None => ExprKind::Character { bytes, kind: None },
                }
            }
            _ if is_quote(self.byte(word_end)) && word_end > start + 1 && self.text[word_end - 1] == b'_' => {
                let (text, span) = (self.ident(start, word_end - 1), self.span(start, word_end - 1));
                let kind = match decimal(text.as_bytes()) {
                    Some(value) => KindParam::Number(value, span),
                    None if starts_name(first) => KindParam::Name(self.noted_name(text, span)),
                    None => return fail(span, "this is not a kind"),
                };
                self.position = word_end;
                ExprKind::Character { bytes: self.quoted(), kind: Some(kind) }
            }
            _ if is_quote(self.byte(start + 1))
                && let Some(radix) = radix_of(first) =>
            {
                self.position += 1;
                let digits = self.quoted();
                if first == b'x' {
                    self.extension("boz-spelling", self.span_from(start), "X for a hexadecimal literal");
                }
                self.boz(start, radix, &digits)?
            }
            b'0'..=b'9' => self.number()?,
            b'.' if self.byte(start + 1).is_ascii_digit() => self.number()?,
            b'.' if let Some((DotWord::Logical(value), end)) = self.dot_word(start) => {
                ExprKind::Logical { value, kind: self.kind_suffix(end)? }
            }
            _ => return Ok(None),
        };
        Ok(Some(literal))
    }

    fn quoted(&mut self) -> Vec<u8> {
        let (quote, mut bytes, mut start) = (self.peek(), Vec::new(), self.position);
        loop {
            let end = self.literal_end(start);
            bytes.extend_from_slice(self.text.get(start + 1..end - 1).unwrap_or_default());
            if self.byte(end) != quote {
                self.move_to(end);
                return bytes;
            }
            bytes.push(quote);
            start = end;
        }
    }

    fn boz(&self, start: usize, radix: u32, text: &[u8]) -> Parsed<ExprKind> {
        let significant = text.iter().filter(|&&byte| byte != b' ' || !self.fixed_form);
        let digits: String = significant.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
        match digits.chars().find(|digit| !digit.is_digit(radix)) {
            Some(digit) => fail(self.span_from(start), format!("{digit:?} is not a digit in base {radix}")),
            None if digits.is_empty() => fail(self.span_from(start), "a BOZ literal needs at least one digit"),
            None => Ok(ExprKind::Boz { radix, digits: digits.into() }),
        }
    }

    fn number(&mut self) -> Parsed<ExprKind> {
        let start = self.position;
        let integer_end = self.digits_end(start);
        if self.byte(integer_end) == b'u' {
            let digits = self.ident(start, integer_end);
            return Ok(ExprKind::Unsigned { digits, kind: self.kind_suffix(integer_end + 1)? });
        }
        let mut end = integer_end;
        // The dot of `1.eq.n` belongs to the operator.
        if self.byte(end) == b'.' && self.dot_word(end).is_none() {
            end = self.digits_end(end + 1);
        }
        if let letter @ (b'e' | b'd' | b'q') = self.byte(end) {
            let digits = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            if self.byte(digits).is_ascii_digit() {
                end = self.digits_end(digits);
                if letter == b'q' {
                    self.extension("quad-exponent", self.span(start, end), "the exponent letter Q");
                }
            } else if self.options.dec.is_on && !continues_name(self.byte(end + 1)) {
                self.extension("default-exponent", self.span(start, end + 1), "an exponent with no digits");
                let text = format!("{}0", self.ident(start, end + 1)).into();
                return Ok(ExprKind::Real { text, kind: self.kind_suffix(end + 1)? });
            }
        }
        let (text, kind) = (self.ident(start, end), self.kind_suffix(end)?);
        Ok(if end == integer_end { ExprKind::Integer { digits: text, kind } } else { ExprKind::Real { text, kind } })
    }

    /// Passes a literal that ends at an index, and the kind after it.
    fn kind_suffix(&mut self, end: usize) -> Parsed<Option<KindParam>> {
        self.move_to(end);
        if self.byte(end) != b'_' {
            return Ok(None);
        }
        self.move_to(end + 1);
        match self.optional_name() {
            Some(name) => Ok(Some(KindParam::Name(name))),
            None => self.unsigned("a kind").map(|(value, span)| Some(KindParam::Number(value, span))),
        }
    }
}
