//! DEC's expressions in formats, as in `(<n>f8.2)`.

use std::ops::Range;

use super::{Parsed, Parser, fail};
use crate::Cooked;
use crate::ast::Expr;
use crate::characters::{decimal, is_blank, skip};
use crate::prescan::Statement;

/// Where the text between each `<` and its `>` is.
fn places(format: &[u8]) -> Vec<Range<usize>> {
    let (mut found, mut index) = (Vec::new(), 0);
    while let Some(&byte) = format.get(index) {
        index = match byte {
            b'\'' | b'"' => skip(format, index + 1, |other| other != byte) + 1,
            b'0'..=b'9' => match skip(format, index, |it| it.is_ascii_digit()) {
                end if matches!(format.get(end), Some(b'h' | b'H')) => {
                    end + 1 + decimal(&format[index..end]).unwrap_or(0) as usize
                }
                end => end,
            },
            b'<' => {
                let end = skip(format, index, |it| it != b'>');
                found.extend((end < format.len()).then_some(index + 1..end));
                end
            }
            _ => index + 1,
        };
    }
    found
}

impl Parser<'_> {
    /// Those of a format whose text is at `address`, in order.
    pub(super) fn format_expressions(&mut self, format: &[u8], address: u32) -> Parsed<Vec<Expr>> {
        let places = if format.contains(&b'<') { places(format) } else { Vec::new() };
        places
            .into_iter()
            .map(|place| self.format_expression(&format[place.clone()], address + place.start as u32))
            .collect()
    }

    /// The prescanner leaves a character literal as it was written, so the expression gets a parser of its own.
    fn format_expression(&mut self, written: &[u8], address: u32) -> Parsed<Expr> {
        let span = source::Span::new(address - 1, address + written.len() as u32 + 1);
        if !self.options.dec.is_on {
            return fail(span, "an expression in a format needs -fdec");
        }
        self.extension("variable-format", span, "an expression in a format");
        let text: Vec<u8> = written.iter().filter(|&&it| !is_blank(it)).map(u8::to_ascii_lowercase).collect();
        let statement =
            Statement { range: 0..text.len(), form: crate::Form::Fixed, sentinel: None, cut_off: source::Span::NONE };
        let cooked = Cooked { text, address, statements: vec![statement], included_files: Vec::new() };
        let mut parser = Parser::new(&cooked, self.options, self.diagnostics);
        (parser.text, parser.next_statement, parser.statement_span) = (&cooked.text, 1, span);
        let expr = parser.expr().and_then(|expr| parser.expect_end().map(|()| expr));
        let names = parser.names;
        self.names.extend(names);
        expr
    }
}
