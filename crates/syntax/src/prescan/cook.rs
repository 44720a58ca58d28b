//! Joins lines into statements, and removes what only the source form needed.

use std::ops::Range;

use source::{Diagnostic, Diagnostics, SourceMap, Span};

use super::escape::unescape;
use super::line::{Fields, Line, LineKind};
use super::reader::{FormChange, Sink};
use super::{Cooked, HOLLERITH, Statement, vendor};
use crate::ast::Sentinel;
use crate::characters::{blank_length, continues_name, decimal, is_blank, skip, skip_blanks};
use crate::{Form, Options};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Code,
    /// `escaped`: the last byte was a backslash that takes the next one.
    Literal {
        quote: u8,
        escaped: bool,
    },
    /// `quoted`: outside FORMAT statements the string is rewritten, as [`HOLLERITH`] says.
    Hollerith {
        left: u32,
        quoted: bool,
    },
}

/// A directive waits here until the statement before it is known to have ended.
struct PendingDirective {
    sentinel: Sentinel,
    text: Vec<(u8, u32)>,
    continued: bool,
}

impl PendingDirective {
    /// Only OpenMP changes what a program means, so other directives may be lost.
    fn reject(&self, message: &str, diagnostics: &mut Diagnostics) {
        let last = self.text.iter().rfind(|(byte, _)| !is_blank(*byte)).filter(|_| self.sentinel == Sentinel::OpenMp);
        last.into_iter()
            .for_each(|&(_, origin)| diagnostics.push(Diagnostic::error(Span::new(origin, origin + 1), message)));
    }
}

pub(super) struct Cooker<'a> {
    options: &'a Options,
    form: Form,
    text: Vec<u8>,
    origins: Vec<u32>,
    statements: Vec<Statement>,
    /// Where the open statement starts in `text`.
    start: usize,
    /// Where the text of the last literal or Hollerith string starts and, once it is closed, ends.
    literal: Range<usize>,
    context: Context,
    /// The `&` that ended the last line of free form.
    ampersand: Option<Span>,
    cut_off: Span,
    directives: Vec<PendingDirective>,
}

impl Sink for Cooker<'_> {
    fn reads_include_lines(&self) -> bool {
        true
    }

    fn line(&mut self, line: &Line<'_>, fields: &Fields, _: &SourceMap, diagnostics: &mut Diagnostics) {
        if let Some(replacement) = vendor::replacement(line, fields) {
            let span = line.span(skip_blanks(line.text, 0)..line.text.len());
            diagnostics
                .push(Diagnostic::warning("ignored-directive", span, "this directive is ignored").help(replacement));
        }
        match (fields.kind, self.form) {
            (LineKind::Comment, _) => {}
            (LineKind::Directive(sentinel), _) => self.directive_line(sentinel, line, fields),
            (LineKind::BadLabel, _) => diagnostics.push(
                Diagnostic::error(line.span(fields.label.clone()), "only a label can stand in columns 1 to 5")
                    .help("statements of fixed form start in column 7; for free form, use -ffree-form"),
            ),
            (LineKind::Code, Form::Free) => self.free_line(line, fields, diagnostics),
            (LineKind::Code, Form::Fixed) => self.fixed_line(line, fields, diagnostics),
        }
    }

    fn change_form(&mut self, form: Form, _: FormChange, diagnostics: &mut Diagnostics) {
        self.end_lines("the source form changes where a continuation line is expected", diagnostics);
        self.form = form;
    }
}

impl<'a> Cooker<'a> {
    pub fn new(options: &'a Options, capacity: usize) -> Cooker<'a> {
        Cooker {
            options,
            form: options.form,
            text: Vec::with_capacity(capacity),
            origins: Vec::with_capacity(capacity),
            statements: Vec::new(),
            start: 0,
            literal: 0..0,
            context: Context::Code,
            ampersand: None,
            cut_off: Span::NONE,
            directives: Vec::new(),
        }
    }

    pub fn finish(mut self, sources: &mut SourceMap, diagnostics: &mut Diagnostics) -> Cooked {
        self.end_lines("the file ends where a continuation line is expected", diagnostics);
        let address = sources.add_derived(self.origins);
        Cooked { text: self.text, address, statements: self.statements, included_files: Vec::new() }
    }

    /// No later line can continue what is open. `unfinished` is the error if one had to.
    fn end_lines(&mut self, unfinished: &str, diagnostics: &mut Diagnostics) {
        if let Some(ampersand) = self.ampersand.take() {
            diagnostics.push(Diagnostic::error(ampersand, unfinished));
            self.context = Context::Code;
        }
        self.end_statement(diagnostics);
        self.flush_directives(diagnostics);
    }

    fn push(&mut self, byte: u8, origin: u32) {
        self.text.push(byte);
        self.origins.push(origin);
    }

    fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.origins.truncate(length);
    }

    fn ends_in_blank(&self) -> bool {
        self.text.len() > self.literal.end.max(self.start) && self.text.last() == Some(&b' ')
    }

    fn push_blank(&mut self, origin: u32) {
        if self.text.len() > self.start && !self.ends_in_blank() {
            self.push(b' ', origin);
        }
    }

    fn free_line(&mut self, line: &Line<'_>, fields: &Fields, diagnostics: &mut Diagnostics) {
        let mut start = skip_blanks(line.text, fields.body.start);
        let leads_with_ampersand = line.text[start] == b'&';
        if self.ampersand.take().is_none() {
            self.flush_directives(diagnostics);
        } else {
            self.drop_directives(diagnostics);
            if leads_with_ampersand {
                start += 1;
            } else if self.context == Context::Code {
                // A doubled quote may be split, since a blank there could mean nothing.
                if self.literal.end != self.text.len() || self.text.last() != Some(&line.text[start]) {
                    self.push_blank(line.origin(start));
                }
            } else {
                let message = "a continued character literal should resume after '&'";
                diagnostics.push(Diagnostic::portability("continuation", line.span(start..start + 1), message));
            }
        }
        self.characters(line, start..fields.body.end, diagnostics);
        if self.ampersand.is_none() {
            self.end_statement(diagnostics);
        }
    }

    fn fixed_line(&mut self, line: &Line<'_>, fields: &Fields, diagnostics: &mut Diagnostics) {
        let mut digits = fields.label.clone().filter(|&index| line.text[index].is_ascii_digit());
        if fields.continues {
            self.drop_directives(diagnostics);
            if let Some(digit) = digits.next() {
                let message = "a continuation line cannot have a label";
                diagnostics.push(Diagnostic::error(line.span(digit..fields.label.end), message));
            }
        } else {
            self.end_statement(diagnostics);
            self.flush_directives(diagnostics);
            digits.for_each(|index| self.push(line.text[index], line.origin(index)));
            self.push_blank(line.origin(fields.label.end));
        }
        let end = fields.body.end;
        let has_comment = self.characters(line, fields.body.clone(), diagnostics);
        if !has_comment && self.cut_off.is_none() && !is_card_number(&line.text[end..]) {
            self.cut_off = line.span(end..line.text.len());
        }
        for _ in 0..fields.padding {
            if self.context == Context::Code {
                break;
            }
            self.string_byte(b' ', line.origin(end));
        }
    }

    /// Adds the statement field of a line. Returns whether a comment ends it.
    fn characters(&mut self, line: &Line<'_>, range: Range<usize>, diagnostics: &mut Diagnostics) -> bool {
        let (text, free) = (&line.text[..range.end], self.form == Form::Free);
        let mut next = range.start;
        while let Some(&byte) = text.get(next) {
            let (index, origin) = (next, line.origin(next));
            next += 1;
            if byte == b'&' && free {
                let following = text.get(skip_blanks(text, next));
                if following.is_none() || following == Some(&b'!') && self.context == Context::Code {
                    self.ampersand = Some(line.span(index..next));
                    break;
                }
            }
            if self.context != Context::Code {
                self.string_byte(byte, origin);
                continue;
            }
            match byte {
                b'!' => return true,
                b';' => self.end_statement(diagnostics),
                b'\'' | b'"' => {
                    self.push(byte, origin);
                    self.open_string(Context::Literal { quote: byte, escaped: false });
                }
                b'h' | b'H' if self.start_hollerith(origin) => {}
                _ if byte.is_ascii_graphic() => self.push(byte.to_ascii_lowercase(), origin),
                _ => match blank_length(&text[index..]) {
                    0 => self.push(byte, origin),
                    length => {
                        next = index + length;
                        if free {
                            self.push_blank(origin);
                        }
                    }
                },
            }
        }
        false
    }

    fn open_string(&mut self, context: Context) {
        self.context = context;
        self.literal = self.text.len()..self.text.len();
    }

    /// A doubled quote closes one literal and opens another, which leaves the same text.
    fn string_byte(&mut self, byte: u8, origin: u32) {
        match self.context {
            Context::Literal { quote, escaped: false } if byte == quote => {
                if self.options.backslash_escapes {
                    self.replace_escapes(quote);
                }
                self.context = Context::Code;
            }
            Context::Literal { quote, escaped } => {
                let escaped = byte == b'\\' && !escaped && self.options.backslash_escapes;
                self.context = Context::Literal { quote, escaped };
            }
            Context::Hollerith { left, quoted } => {
                if quoted && byte == b'\'' {
                    self.push(byte, origin);
                }
                self.context = if left == 1 { Context::Code } else { Context::Hollerith { left: left - 1, quoted } };
                if quoted && left == 1 {
                    self.push(byte, origin);
                    return self.close_string(b'\'', origin);
                }
            }
            Context::Code => {}
        }
        self.close_string(byte, origin);
    }

    fn close_string(&mut self, byte: u8, origin: u32) {
        self.push(byte, origin);
        self.literal.end = self.text.len();
    }

    fn replace_escapes(&mut self, quote: u8) {
        let (text, origins) = (self.text.split_off(self.literal.start), self.origins.split_off(self.literal.start));
        let mut index = 0;
        while let Some(&byte) = text.get(index) {
            let origin = origins[index];
            index += 1;
            if byte == b'\\' {
                index += unescape(&text[index..], &mut self.text);
                if self.text.last() == Some(&quote) {
                    self.text.push(quote);
                }
            } else {
                self.text.push(byte);
            }
            self.origins.resize(self.text.len(), origin);
        }
    }

    /// Opens a Hollerith string if the `h` at `origin` follows a count.
    fn start_hollerith(&mut self, origin: u32) -> bool {
        let code = &self.text[self.literal.end.max(self.start)..];
        if !code.last().is_some_and(|&byte| byte.is_ascii_digit() || byte == b' ') {
            return false;
        }
        let in_format = is_format_statement(&self.text[self.start..]);
        let count_end = if in_format { code.trim_ascii_end() } else { code };
        let digits = count_end.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let Some(left @ 1..) = decimal(&count_end[count_end.len() - digits..]) else { return false };
        let count_start = self.text.len() - (code.len() - count_end.len()) - digits;
        if in_format {
            self.truncate(count_start + digits);
            self.push(b'h', origin);
        } else if can_precede_hollerith(&self.text[self.start..count_start]) {
            let count_origin = self.origins[count_start];
            self.truncate(count_start);
            self.push(HOLLERITH, count_origin);
            self.push(b'\'', origin);
        } else {
            return false;
        }
        self.open_string(Context::Hollerith { left, quoted: !in_format });
        true
    }

    fn end_statement(&mut self, diagnostics: &mut Diagnostics) {
        let cut_off = std::mem::take(&mut self.cut_off);
        if self.context != Context::Code {
            let message = match std::mem::replace(&mut self.context, Context::Code) {
                Context::Hollerith { .. } => "the statement ends before this Hollerith string has all its characters",
                _ => "this character literal has no closing quote",
            };
            let opening = self.origins[self.literal.start - 1];
            diagnostics.push(note_cut_off(Diagnostic::error(Span::new(opening, opening + 1), message), cut_off));
            self.truncate(self.start);
        }
        if self.ends_in_blank() {
            self.truncate(self.text.len() - 1);
        }
        self.add_statement(None, cut_off);
    }

    fn add_statement(&mut self, sentinel: Option<Sentinel>, cut_off: Span) {
        if let Some(&last) = self.origins[self.start..].last() {
            self.statements.push(Statement { range: self.start..self.text.len(), form: self.form, sentinel, cut_off });
            // Gives the end of the statement an address.
            self.push(b'\n', last);
            self.start = self.text.len();
        }
        self.literal = self.start..self.start;
    }

    fn directive_line(&mut self, sentinel: Sentinel, line: &Line<'_>, fields: &Fields) {
        let text = &line.text[..fields.body.end];
        let last = self.directives.last().filter(|last| last.sentinel == sentinel);
        let last = last.filter(|last| last.continued || fields.continues);
        let continues = last.is_some();
        let mut quote = last.and_then(|last| last.text.iter().fold(None, |quote, &(byte, _)| quote_after(quote, byte)));
        let comment = text[fields.body.start..].iter().position(|&byte| {
            quote = quote_after(quote, byte);
            byte == b'!' && quote.is_none()
        });
        let mut body = fields.body.start..comment.map_or(text.len(), |length| fields.body.start + length);
        let mut continued = false;
        if self.form == Form::Free {
            let first = skip_blanks(text, body.start);
            if text.get(first) == Some(&b'&') {
                body.start = first + 1;
            }
            if let [kept @ .., b'&'] = text[body.clone()].trim_ascii_end() {
                (body.end, continued) = (body.start + kept.len(), true);
            }
        }
        if !continues {
            self.directives.push(PendingDirective { sentinel, text: Vec::new(), continued });
        }
        if let Some(directive) = self.directives.last_mut() {
            directive.continued = continued;
            directive.text.extend(body.map(|index| (text[index], line.origin(index))));
        }
    }

    /// For the directives between the lines of a statement.
    fn drop_directives(&mut self, diagnostics: &mut Diagnostics) {
        for directive in self.directives.drain(..) {
            directive.reject("an OpenMP directive cannot stand between the lines of a statement", diagnostics);
        }
    }

    fn flush_directives(&mut self, diagnostics: &mut Diagnostics) {
        for directive in std::mem::take(&mut self.directives) {
            if directive.continued {
                directive.reject("this directive ends with '&', but no '!$omp' line continues it", diagnostics);
            }
            let keeps_blanks = self.form == Form::Free || directive.sentinel == Sentinel::Compiler;
            let mut quote = None;
            for (byte, origin) in directive.text {
                quote = quote_after(quote, byte);
                match is_blank(byte) {
                    _ if quote.is_some() => self.push(byte, origin),
                    true if keeps_blanks => self.push_blank(origin),
                    true => {}
                    false => self.push(byte.to_ascii_lowercase(), origin),
                }
            }
            if self.ends_in_blank() {
                self.truncate(self.text.len() - 1);
            }
            self.add_statement(Some(directive.sentinel), Span::NONE);
        }
    }
}

/// A statement with each [`HOLLERITH`] constant as it was written.
pub(super) fn with_hollerith_counts(statement: &[u8]) -> Vec<u8> {
    let (mut text, mut rest, mut quote) = (Vec::new(), statement, None);
    while let [byte, after @ ..] = rest {
        rest = after;
        if let (HOLLERITH, None, [b'\'', inside @ ..]) = (*byte, quote, rest) {
            let mut characters = Vec::new();
            rest = inside;
            while let [b'\'', byte @ b'\'', after @ ..] | [byte @ (..=b'&' | b'('..), after @ ..] = rest {
                characters.push(*byte);
                rest = after;
            }
            rest = rest.get(1..).unwrap_or_default();
            text.extend(format!("{}h", characters.len()).bytes().chain(characters));
        } else {
            quote = quote_after(quote, *byte);
            text.push(*byte);
        }
    }
    text
}

/// The quote that opened the literal in which a directive is, after one more byte.
fn quote_after(quote: Option<u8>, byte: u8) -> Option<u8> {
    match quote {
        None => Some(byte).filter(|byte| matches!(byte, b'\'' | b'"')),
        Some(open) => quote.filter(|_| open != byte),
    }
}

/// Points out text beyond the last column, which is the likely cause of an error in its statement.
pub(crate) fn note_cut_off(diagnostic: Diagnostic, cut_off: Span) -> Diagnostic {
    if cut_off.is_none() {
        return diagnostic;
    }
    diagnostic
        .secondary(cut_off, "this text is beyond the last column, and is ignored")
        .help("continue the statement on another line, or use -ffixed-line-length=132")
}

/// Whether the text beyond the last column is nothing, a comment or what numbered a punched card.
fn is_card_number(text: &[u8]) -> bool {
    match text.trim_ascii() {
        [] | [b'!' | b'&', ..] => true,
        text => text.len() >= 4 && text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b' '),
    }
}

fn is_format_statement(statement: &[u8]) -> bool {
    let label_end = skip(statement, 0, |byte| byte.is_ascii_digit());
    let rest = statement[label_end..].trim_ascii_start().strip_prefix(b"format");
    label_end > 0 && rest.is_some_and(|rest| rest.trim_ascii_start().starts_with(b"("))
}

/// Tells the count of a Hollerith constant from the digits in `x1h`, `do 10 h = 1, n` and `real*8 h`.
fn can_precede_hollerith(text: &[u8]) -> bool {
    match text.trim_ascii_end() {
        [] => false,
        [before @ .., b'*'] => {
            let types = ["integer", "real", "complex", "logical", "character"];
            !types.iter().any(|name| before.trim_ascii_end().ends_with(name.as_bytes()))
        }
        [.., last] => !continues_name(*last),
    }
}
