//! Directives that stand after a semicolon, where the standard has only a comment.
//!
//! A macro has no other way to give one among its statements. In the source itself only IGNORE_TKR is taken so, as flang's
//! users write it: to take more would turn the rest of a conforming program's comment into code.

use std::ops::Range;

use super::line::{Fields, Line, LineKind};
use crate::characters::{skip_blanks, starts_with_ignoring_case, starts_with_sentinel};

/// A line of free form in pieces, of which each such directive is one. None if it has no such directive.
pub(super) fn split(line: &Line<'_>, fields: &Fields) -> Option<Vec<Range<usize>>> {
    let text = line.text;
    memchr::memchr(b';', text)?;
    // A continuation line may start within a literal.
    if fields.kind != LineKind::Code || text.get(skip_blanks(text, fields.body.start)) == Some(&b'&') {
        return None;
    }
    let is_directive = |start: usize| match &text[start..] {
        [b'!', rest @ ..] => starts_with_sentinel(rest) && (line.origins.is_some() || is_ignore_tkr(rest)),
        _ => false,
    };
    let (mut pieces, mut start, mut index) = (Vec::new(), 0, fields.body.start);
    let (mut quote, mut is_in_directive) = (None, false);
    while let Some(&byte) = text.get(index) {
        index += 1;
        match (quote, byte) {
            (None, b'\'' | b'"') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            (None, b'!') => break,
            (None, b';') => {
                let next = skip_blanks(text, index);
                let starts_directive = is_directive(next);
                if starts_directive || is_in_directive {
                    pieces.push(start..index - 1);
                    start = index;
                }
                is_in_directive = starts_directive;
                index = next + usize::from(starts_directive);
            }
            _ => {}
        }
    }
    (!pieces.is_empty()).then(|| pieces.into_iter().chain(std::iter::once(start..text.len())).collect())
}

fn is_ignore_tkr(comment: &[u8]) -> bool {
    starts_with_ignoring_case(comment, "dir$")
        && starts_with_ignoring_case(comment[4..].trim_ascii_start(), "ignore_tkr")
}
