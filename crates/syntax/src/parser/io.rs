//! Input/output statements and FORMAT.

use source::Span;

use super::{Parsed, Parser, fail};
use crate::ast::{Argument, ArgumentValue, Expr, ExprKind, Format, Io, IoKind, Label, Name};
use crate::characters::decimal;

fn keyword(text: &str, span: Span) -> Option<Name> {
    Some(Name { text: text.into(), span })
}

impl Parser<'_> {
    pub(super) fn io_statement(&mut self, kind: IoKind) -> Parsed<Io> {
        use IoKind::*;
        let after_list = self.after_group(self.position);
        let mut has_comma = false;
        let mut specifiers = match kind {
            Print | Read if kind == Print || self.at_short_read(after_list) => {
                let unit = Argument { keyword: None, value: ArgumentValue::Star, span: self.span_from(self.key_start) };
                let format = self.lone_specifier()?;
                if !self.at_end() {
                    self.expect(",")?;
                    has_comma = true;
                }
                vec![unit, format]
            }
            Backspace | Endfile | Rewind | Flush
                if !self.at("(") || after_list.is_some_and(|next| next < self.text.len()) =>
            {
                vec![self.lone_specifier()?]
            }
            Open => self.parenthesized(|parser| parser.list(Self::open_specifier))?,
            _ => self.parenthesized(Self::arguments)?,
        };
        let is_in_memory = matches!(kind, Encode | Decode);
        let is_transfer = is_in_memory || matches!(kind, Read | Write | Print);
        if is_in_memory
            || ["type", "accept"].iter().any(|word| self.text[self.key_start..].starts_with(word.as_bytes()))
        {
            self.extension("dec-io", self.statement_span, "this input/output statement");
        }
        if is_in_memory && specifiers.iter().take(3).filter(|it| it.keyword.is_none()).count() < 3 {
            return fail(
                self.statement_span,
                "expected a number of characters, a format and a variable, in this order",
            );
        }
        let starts_with_unit = specifiers[0].keyword.as_ref().is_none_or(|keyword| keyword.text == "unit");
        for (index, specifier) in specifiers.iter_mut().enumerate() {
            match (&specifier.keyword, index) {
                (Some(_), _) => {}
                (None, 0..3) if is_in_memory => {
                    specifier.keyword = keyword(["size", "fmt", "unit"][index], specifier.span)
                }
                (None, 0) => specifier.keyword = keyword("unit", specifier.span),
                (None, 1) if is_transfer && starts_with_unit => specifier.keyword = keyword("fmt", specifier.span),
                _ => return fail(specifier.span, "this specifier needs a keyword"),
            }
            convert_label(specifier)?;
        }
        if matches!(kind, Read | Write) && !has_comma && self.at(",") {
            self.extension("io-list-comma", self.next_token_span(), "a comma before the list of items");
            has_comma = self.eat(",");
        }
        let has_items = has_comma || !self.at_end() && (is_transfer || kind == Inquire);
        let format = specifiers.iter().find(|it| it.keyword.as_ref().is_some_and(|keyword| keyword.text == "fmt"));
        let format_expressions = match format.and_then(Argument::as_expr) {
            Some(Expr { kind: ExprKind::Character { bytes, .. }, span }) if self.options.dec.is_on => {
                self.format_expressions(bytes, span.start + 1)?
            }
            _ => Vec::new(),
        };
        Ok(Io {
            kind,
            specifiers,
            items: if has_items { self.list(Self::list_item)? } else { Vec::new() },
            format_expressions,
        })
    }

    /// DEC's READONLY, SHARED and NOSHARED have no value. They are read as the specifiers that have one.
    fn open_specifier(&mut self) -> Parsed<Argument> {
        let start = self.position;
        let is_first = self.text[..start].trim_ascii_end().ends_with(b"(");
        let stands_alone = self.after_name(start).is_some_and(|next| matches!(self.byte(next), b',' | b')'));
        let words =
            [("readonly", ("readonly", "YES")), ("shared", ("share", "DENYNONE")), ("noshared", ("share", "DENYRW"))];
        let Some((name, value)) = (stands_alone && !is_first).then(|| self.one_of(&words)).flatten() else {
            return self.argument();
        };
        let value = self.finish_expr(start, ExprKind::Character { bytes: value.into(), kind: None });
        Ok(Argument { keyword: keyword(name, value.span), span: value.span, value: ArgumentValue::Expr(value) })
    }

    /// Tells `read (format), x` and `read (a)//b, x` from READ with a list of specifiers.
    fn at_short_read(&self, after_list: Option<usize>) -> bool {
        let Some(next) = after_list else { return !self.at("(") };
        let first_end = self.find_outside_brackets(self.position + 1, |index| matches!(self.text[index], b',' | b'='));
        let is_one_item = first_end.is_some_and(|end| self.text[end] == b')');
        let first = self.byte(self.after_blank(self.position + 1));
        is_one_item
            && match self.byte(next) {
                b'/' => true,
                b',' => !first.is_ascii_digit(),
                _ => false,
            }
    }

    /// A format or a unit without parentheses.
    fn lone_specifier(&mut self) -> Parsed<Argument> {
        let start = self.position;
        let value = if self.eat("*") { ArgumentValue::Star } else { ArgumentValue::Expr(self.expr()?) };
        Ok(Argument { keyword: None, value, span: self.span_from(start) })
    }

    /// Where the format that opens at an index ends.
    pub(super) fn format_end(&self, mut index: usize) -> Option<usize> {
        let mut depth = 0;
        (self.byte(index) == b'(').then_some(())?;
        loop {
            index = match *self.text.get(index)? {
                b'\'' | b'"' => self.literal_end(index),
                b'0'..=b'9' => match self.digits_end(index) {
                    end if self.byte(end) == b'h' => end + 1 + decimal(&self.text[index..end])? as usize,
                    end => end,
                },
                b')' if depth == 1 => return Some(index + 1),
                byte => {
                    depth += i32::from(byte == b'(') - i32::from(byte == b')');
                    index + 1
                }
            };
        }
    }

    pub(super) fn format_statement(&mut self) -> Parsed<Format> {
        let start = self.position;
        let end = match self.format_end(start) {
            _ if self.label.is_none() => return fail(self.statement_span, "a FORMAT statement needs a label"),
            Some(end) => end,
            None if self.at("(") => return fail(self.next_token_span(), "this '(' has no ')'"),
            None => return self.expected("'('"),
        };
        self.move_to(end);
        let (text, span) = (self.text[start..end].to_vec(), self.span(start, end));
        Ok(Format { expressions: self.format_expressions(&text, span.start)?, text, span })
    }
}

fn convert_label(specifier: &mut Argument) -> Parsed<()> {
    if let Some("fmt" | "err" | "end" | "eor") = specifier.keyword.as_ref().map(Name::as_str)
        && let Some(&Expr { kind: ExprKind::Integer { ref digits, kind: None }, span }) = specifier.as_expr()
    {
        match digits.parse() {
            Ok(value @ 1..=99999) => specifier.value = ArgumentValue::Label(Label { value, span }),
            _ => return fail(span, "a label must be between 1 and 99999"),
        }
    } else if let ArgumentValue::Label(label) = specifier.value {
        return fail(label.span, "expected ',' or ')' after '*'");
    }
    Ok(())
}
