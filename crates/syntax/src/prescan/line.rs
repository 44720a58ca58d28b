//! One line of source, and the fields into which its form divides it.

use std::ops::Range;

use source::Span;

use crate::ast::Sentinel;
use crate::characters::{blank_length, is_blank, skip_blanks, starts_with_ignoring_case};
use crate::{DebugLines, Form, Options};

/// The columns of fixed form before the statement field.
pub(super) const MARGIN: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Without the line end.
    pub text: &'a [u8],
    /// The address at which the line starts in its file.
    pub start: u32,
    /// The address of each byte, if the preprocessor has rewritten the line.
    pub origins: Option<&'a [u32]>,
}

impl<'a> Line<'a> {
    /// Some of its text, as a line of its own.
    pub fn part(&self, range: Range<usize>) -> Line<'a> {
        let start = self.start + if self.origins.is_none() { range.start as u32 } else { 0 };
        Line { text: &self.text[range.clone()], start, origins: self.origins.map(|origins| &origins[range]) }
    }

    pub fn origin(&self, index: usize) -> u32 {
        match self.origins {
            None => self.start + index as u32,
            Some(origins) => origins.get(index).or(origins.last()).copied().unwrap_or(self.start),
        }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let start = self.origin(range.start);
        let length = if self.origins.is_some() { 1 } else { range.len() as u32 };
        Span::new(start, start + length)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Comment,
    Directive(Sentinel),
    Code,
    /// Fixed form with something other than a label in columns 1 to 5.
    BadLabel,
}

#[derive(Clone, Debug)]
pub(super) struct Fields {
    pub kind: LineKind,
    /// Empty in free form.
    pub label: Range<usize>,
    /// Whether column 6 of fixed form marks a continuation line.
    pub continues: bool,
    pub body: Range<usize>,
    /// The blanks that would fill the line up to the last column of fixed form.
    pub padding: usize,
}

impl Fields {
    fn plain(kind: LineKind, body: Range<usize>) -> Fields {
        Fields { kind, label: 0..0, continues: false, body, padding: 0 }
    }

    pub fn of(line: &Line<'_>, form: Form, options: &Options) -> Fields {
        match form {
            Form::Free => free_form(line.text, options),
            // What a macro produces may pass the last column.
            Form::Fixed => fixed_form(line.text, options.fixed_line_length.filter(|_| line.origins.is_none()), options),
        }
    }
}

/// The sentinel that follows a comment character. Each has four characters.
fn sentinel(text: &[u8], options: &Options) -> Option<Sentinel> {
    // GCC's other directives have no effect, so they stay comments.
    let mentions = |word: &[u8]| text.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word));
    let is_obeyed =
        || ["no_arg_check", "weak", "ivdep", "unroll", "vector", "inline"].iter().any(|word| mentions(word.as_bytes()));
    if starts_with_ignoring_case(text, "dir$") || starts_with_ignoring_case(text, "gcc$") && is_obeyed() {
        Some(Sentinel::Compiler)
    } else {
        (options.openmp_directives && starts_with_ignoring_case(text, "$omp")).then_some(Sentinel::OpenMp)
    }
}

fn free_form(text: &[u8], options: &Options) -> Fields {
    let (first, end) = (skip_blanks(text, 0), text.len());
    match &text[first..] {
        [] => Fields::plain(LineKind::Comment, end..end),
        [b'!', b'$', b' ' | b'\t' | b'&', ..] if options.conditional_lines => {
            let start = skip_blanks(text, first + 2);
            let kind = if matches!(text.get(start), None | Some(b'!')) { LineKind::Comment } else { LineKind::Code };
            Fields::plain(kind, first + 2..end)
        }
        [b'!', rest @ ..] => match sentinel(rest, options) {
            Some(sentinel) if matches!(rest.get(4), None | Some(b' ' | b'\t' | b'&')) => {
                Fields::plain(LineKind::Directive(sentinel), first + 5..end)
            }
            _ => Fields::plain(LineKind::Comment, end..end),
        },
        _ => Fields::plain(LineKind::Code, first..end),
    }
}

fn fixed_form(text: &[u8], last_column: Option<usize>, options: &Options) -> Fields {
    let comment = Fields::plain(LineKind::Comment, text.len()..text.len());
    let mut kind = LineKind::Code;
    let label_start = match text {
        [b'c' | b'C' | b'*' | b'!', rest @ ..] => match sentinel(rest, options) {
            Some(sentinel) => {
                kind = LineKind::Directive(sentinel);
                5
            }
            None if options.conditional_lines && is_conditional(rest) => 2,
            None => return comment,
        },
        [b'd' | b'D', ..] if options.debug_lines == DebugLines::Comments => return comment,
        [b'd' | b'D', ..] => 1,
        _ => 0,
    };

    let (mut index, mut column) = (label_start, label_start + 1);
    while column < MARGIN && index < text.len() && text[index] != b'\t' {
        match (text[index], blank_length(&text[index..])) {
            (b'!', _) if text[label_start..index].iter().all(|&byte| is_blank(byte)) => return comment,
            (b'0'..=b'9', _) => index += 1,
            (_, 0) => return Fields { label: index..index + 1, ..Fields::plain(LineKind::BadLabel, 0..text.len()) },
            (_, length) => index += length,
        }
        column += 1;
    }
    let label = label_start..index;
    let (continues, marker_length) = match &text[index..] {
        [] => (false, 0),
        [b'\t', b'1'..=b'9', ..] => (true, 2),
        [b'0', ..] => (false, 1),
        rest => (blank_length(rest) == 0, blank_length(rest).max(1)),
    };
    let start = index + marker_length;
    let (length, padding) = match last_column {
        Some(last) => fit(&text[start..], last.saturating_sub(MARGIN), options.latin1),
        None => (text.len() - start, 0),
    };
    let end = start + length;
    let is_empty = || matches!(text[..end].get(skip_blanks(&text[..end], start)), None | Some(b'!'));
    let is_marked = continues || text.get(index) == Some(&b'0');
    if !is_marked && is_empty() && !text[label.clone()].iter().any(u8::is_ascii_digit) {
        return comment;
    }
    Fields { kind, label, continues, body: start..end, padding: if options.pads_lines { padding } else { 0 } }
}

/// Whether the text after a comment character is `$` and a label field.
fn is_conditional(text: &[u8]) -> bool {
    let mut field = text.iter().skip(1).take(3).take_while(|&&byte| byte != b'\t');
    text.first() == Some(&b'$') && field.all(|byte| matches!(byte, b' ' | b'0'..=b'9'))
}

/// How many bytes of the text fit in a number of columns, and how many columns are left.
fn fit(text: &[u8], columns: usize, latin1: bool) -> (usize, usize) {
    if !latin1
        && !text.is_ascii()
        && let Ok(text) = str::from_utf8(text)
    {
        let length = text.char_indices().nth(columns).map_or(text.len(), |(index, _)| index);
        return (length, columns.saturating_sub(text.chars().count()));
    }
    (text.len().min(columns), columns.saturating_sub(text.len()))
}
