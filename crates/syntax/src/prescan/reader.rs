//! Walks through the lines of a file and of the files that it includes.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use source::{Diagnostic, Diagnostics, FileId, Severity, SourceMap, Span};

use super::include_line::{continued_name, included_name};
use super::line::{Fields, Line, LineKind, MARGIN};
use super::rewrite::Rewritten;
use super::vendor;
use super::{encoding, inline_directive};
use crate::characters::skip_blanks;
use crate::preprocessor::{Conditionals, Effect, Failure, Macros, Site, obey};
use crate::{Form, Options, limits};

/// Receives the lines that are left after preprocessing.
pub(super) trait Sink {
    /// Whether an INCLUDE line is replaced by its file.
    fn reads_include_lines(&self) -> bool;

    fn line(&mut self, line: &Line<'_>, fields: &Fields, sources: &SourceMap, diagnostics: &mut Diagnostics);

    /// The lines that follow have another form.
    fn change_form(&mut self, form: Form, cause: FormChange, diagnostics: &mut Diagnostics);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FormChange {
    Directive,
    EndOfIncludedFile,
}

/// A position between the lines of one file.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub file: FileId,
    pub text: &'a [u8],
    /// The address of the first byte.
    pub address: u32,
    pub next: usize,
}

impl<'a> Cursor<'a> {
    /// The rest of the current line, without its line end.
    pub fn next_line(&mut self) -> Option<Range<usize>> {
        let rest = self.text.get(self.next..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        let start = self.next;
        self.next += length + 1;
        Some(start..start + rest[..length].strip_suffix(b"\r").map_or(length, <[u8]>::len))
    }

    pub fn line(&self, range: Range<usize>) -> Line<'a> {
        Line { start: self.address + range.start as u32, text: &self.text[range], origins: None }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.address + range.start as u32, self.address + range.end as u32)
    }

    /// The end of the C comment that starts at an offset, if it has one.
    pub fn comment_end(&self, start: usize) -> Option<usize> {
        memchr::memmem::find(&self.text[start + 2..], b"*/").map(|offset| start + offset + 4)
    }
}

pub(super) struct Reader<'a, S> {
    pub sink: S,
    pub options: &'a Options,
    /// That of the options, until a directive chooses another.
    pub form: Form,
    pub sources: &'a mut SourceMap,
    diagnostics: &'a mut Diagnostics,
    pub macros: Macros,
    /// The quote of a character literal that the last line of code left open.
    pub open_quote: Option<u8>,
    /// For `-E`, the options under which the most lines are code. Its output may be compiled with them.
    pub later_options: Option<&'a Options>,
    /// Like `open_quote`, for the lines that only those options make code.
    later_quote: Option<u8>,
    /// Whether a line of fixed form has been seen that a continuation line could continue.
    has_initial_line: bool,
    pub included_files: Vec<PathBuf>,
    /// Set once a limit has been exceeded.
    pub stopped: bool,
    seen: FxHashSet<PathBuf>,
    /// The files that said `#pragma once`.
    read_once: FxHashSet<PathBuf>,
    depth: usize,
    inclusions: usize,
    bytes: usize,
    errors: usize,
}

impl<'a, S: Sink> Reader<'a, S> {
    pub fn new(sink: S, options: &'a Options, sources: &'a mut SourceMap, diagnostics: &'a mut Diagnostics) -> Self {
        Reader {
            sink,
            options,
            form: options.form,
            sources,
            macros: Macros::new(options, diagnostics),
            diagnostics,
            open_quote: None,
            later_options: None,
            later_quote: None,
            has_initial_line: false,
            included_files: Vec::new(),
            stopped: false,
            seen: FxHashSet::default(),
            read_once: FxHashSet::default(),
            depth: 0,
            inclusions: 0,
            bytes: 0,
            errors: 0,
        }
    }

    pub fn read(&mut self, path: &Path, bytes: Vec<u8>, included_at: Span) {
        let mut bytes = encoding::decode(&bytes);
        encoding::normalize_ends(&mut bytes);
        if !self.count_bytes(bytes.len(), included_at) {
            return;
        }
        let file = self.sources.add_file(path, bytes, included_at);
        let (text, address) = (self.sources.file(file).text.clone(), self.sources.file(file).start);
        let mut cursor = Cursor { file, text: &text, address, next: 0 };
        if let Some(error) = encoding::wide_text_error(&text, cursor.span(0..0)) {
            self.diagnostics.push(error);
            self.stopped = true;
        }
        let mut conditionals = Conditionals::default();
        while !self.stopped
            && let Some(range) = cursor.next_line()
        {
            let reported = self.diagnostics.as_slice().len();
            if let Some(hash) = self.directive_start(&text[range.clone()]) {
                self.directive(&mut cursor, range.start + hash..range.end, &mut conditionals);
            } else if conditionals.is_active() {
                self.source_line(&mut cursor, range.clone());
            }
            self.count_errors(reported, cursor.span(range.start..range.start));
        }
        if let Some(span) = conditionals.unclosed().filter(|_| !self.stopped) {
            self.diagnostics.push(Diagnostic::error(span, "this conditional has no #endif"));
        }
    }

    fn count_errors(&mut self, since: usize, span: Span) {
        if self.diagnostics.as_slice()[since..].iter().any(|it| it.severity == Severity::Error) {
            self.errors += 1;
            if self.errors > limits::ERRORS.value && !self.stopped {
                self.fail(Failure::limit(&limits::ERRORS, span));
            }
        }
    }

    fn count_bytes(&mut self, bytes: usize, span: Span) -> bool {
        self.bytes += bytes;
        // The cooked text needs addresses too.
        if self.bytes > limits::SOURCE_BYTES.value || !self.sources.has_room(self.bytes + bytes) {
            self.fail(Failure::limit(&limits::SOURCE_BYTES, span));
        }
        !self.stopped
    }

    fn fail(&mut self, failure: Failure) {
        self.stopped |= matches!(failure, Failure::Limit(_));
        self.diagnostics.push(failure.into_diagnostic());
    }

    /// The index of the `#` that makes a line a preprocessor directive.
    pub fn directive_start(&self, text: &[u8]) -> Option<usize> {
        let first = skip_blanks(text, 0);
        let continues = self.form == Form::Fixed && first == MARGIN - 1 && !text[..first].contains(&b'\t');
        (text.get(first) == Some(&b'#') && !continues).then_some(first)
    }

    fn directive(&mut self, cursor: &mut Cursor<'_>, range: Range<usize>, conditionals: &mut Conditionals) {
        let span = cursor.span(range.clone());
        let text = directive_text(cursor, range.start + 1..range.end);
        let site = Site { sources: self.sources, span };
        match obey(&text, site, &mut self.macros, conditionals, self.diagnostics) {
            Ok(Effect::None) => {}
            Ok(Effect::Include { name, beside_includer }) => self.include(cursor.file, &name, beside_includer, span),
            Ok(Effect::Once) => {
                self.read_once.insert(identity(&self.sources.file(cursor.file).path));
            }
            Ok(Effect::Renumber { line, path }) => {
                let offset = (cursor.next - 1).min(cursor.text.len());
                self.sources.file_mut(cursor.file).renumber(offset, line, path);
            }
            Err(failure) => self.fail(failure),
        }
    }

    fn source_line(&mut self, cursor: &mut Cursor<'_>, range: Range<usize>) {
        let line = cursor.line(range.clone());
        if self.options.dec.continued_include
            && self.sink.reads_include_lines()
            && self.open_quote.is_none()
            && let Some(name) = continued_name(&line, cursor, self.form, self.options)
        {
            return self.include(cursor.file, &String::from_utf8_lossy(&name), true, cursor.span(range));
        }
        let fields = Fields::of(&line, self.form, self.options);
        let (rewritten, options) = match (self.rewrite(cursor, range.start, &line, &fields), self.later_options) {
            (Ok(None), Some(later)) if fields.kind == LineKind::Comment => {
                (self.rewrite_comment(cursor, range.start, &line, later), later)
            }
            (Ok(rewritten), _) => (rewritten, self.options),
            (Err(failure), _) => return self.fail(failure),
        };
        let Some((text, origins)) = rewritten else { return self.deliver(cursor.file, &line, &fields) };
        let line = Line { text: &text, start: line.start, origins: Some(&origins) };
        if self.count_bytes(text.len(), cursor.span(range)) {
            self.deliver(cursor.file, &line, &Fields::of(&line, self.form, options));
        }
    }

    /// Replaces the macros in a comment that `later` makes code or a directive. It may be mere prose, so it is left
    /// alone if that fails, or would swallow a line of code.
    pub fn rewrite_comment(
        &mut self,
        cursor: &mut Cursor<'_>,
        offset: usize,
        line: &Line<'_>,
        later: &'a Options,
    ) -> Option<Rewritten> {
        let fields = Fields::of(line, self.form, later);
        if !matches!(fields.kind, LineKind::Code | LineKind::Directive(_)) {
            return None;
        }
        let mut ahead = cursor.clone();
        let options = std::mem::replace(&mut self.options, later);
        std::mem::swap(&mut self.open_quote, &mut self.later_quote);
        let rewritten = self.rewrite(&mut ahead, offset, line, &fields);
        std::mem::swap(&mut self.open_quote, &mut self.later_quote);
        self.options = options;

        let rewritten = rewritten.ok()??;
        let mut joined = cursor.clone();
        while joined.next < ahead.next {
            let range = joined.next_line()?;
            (Fields::of(&joined.line(range), self.form, options).kind == LineKind::Comment).then_some(())?;
        }
        *cursor = ahead;
        Some(rewritten)
    }

    fn deliver(&mut self, file: FileId, line: &Line<'_>, fields: &Fields) {
        match inline_directive::split(line, fields).filter(|_| self.form == Form::Free) {
            None => self.deliver_piece(file, line, fields),
            Some(pieces) => {
                for piece in pieces.into_iter().map(|range| line.part(range)) {
                    self.deliver_piece(file, &piece, &Fields::of(&piece, self.form, self.options));
                }
            }
        }
    }

    fn deliver_piece(&mut self, file: FileId, line: &Line<'_>, fields: &Fields) {
        // An INCLUDE line of fixed form may start in any column.
        let body = match fields.kind {
            LineKind::Code if fields.continues => fields.body.start - 1..fields.body.end,
            _ => fields.body.clone(),
        };
        if self.sink.reads_include_lines()
            && matches!(fields.kind, LineKind::Code | LineKind::BadLabel)
            && let Some(name) = included_name(&line.text[body.clone()], self.form)
            && !line.text[fields.label.clone()].iter().any(u8::is_ascii_digit)
        {
            let span = line.span(skip_blanks(line.text, body.start)..body.end);
            return self.include(file, &String::from_utf8_lossy(&name), true, span);
        }
        if fields.kind == LineKind::Code && !std::mem::replace(&mut self.has_initial_line, true) && fields.continues {
            let marker = line.span(fields.body.start - 1..fields.body.start);
            self.diagnostics.push(Diagnostic::warning(
                "scanning",
                marker,
                "Statement should not begin with a continuation line",
            ));
        }
        self.sink.line(line, fields, self.sources, self.diagnostics);
        if let Some(form) = vendor::chosen_form(line, fields) {
            self.change_form(form, FormChange::Directive);
        }
    }

    fn change_form(&mut self, form: Form, cause: FormChange) {
        if std::mem::replace(&mut self.form, form) != form {
            self.has_initial_line = false;
            self.sink.change_form(form, cause, self.diagnostics);
        }
    }

    fn include(&mut self, includer: FileId, name: &str, beside_includer: bool, span: Span) {
        self.inclusions += 1;
        if self.depth == limits::INCLUDE_DEPTH.value {
            return self.fail(Failure::limit(&limits::INCLUDE_DEPTH, span));
        } else if self.inclusions > limits::INCLUSIONS.value {
            return self.fail(Failure::limit(&limits::INCLUSIONS, span));
        }
        let Some(path) = self.find(includer, name, beside_includer, span) else {
            let error = Diagnostic::error(span, format!("cannot find the included file '{name}'"));
            return self.diagnostics.push(error.help("name its directory with -I"));
        };
        if !self.read_once.is_empty() && self.read_once.contains(&identity(&path)) {
            return;
        }
        match std::fs::read(&path) {
            Ok(bytes) => {
                if self.seen.insert(path.clone()) {
                    self.included_files.push(path.clone());
                }
                let form = self.form;
                self.depth += 1;
                self.read(&path, bytes, span);
                self.depth -= 1;
                self.change_form(form, FormChange::EndOfIncludedFile);
            }
            Err(error) => {
                self.diagnostics.push(Diagnostic::error(span, format!("cannot read '{}': {error}", path.display())));
            }
        }
    }

    /// Looks beside the including file, in the include directories, beside the files further out, in the current
    /// directory, and among the installed headers.
    fn find(&self, includer: FileId, name: &str, beside_includer: bool, span: Span) -> Option<PathBuf> {
        let directory = |file: FileId| self.sources.file(file).path.parent();
        let first = directory(includer).filter(|_| beside_includer);
        let listed = self.options.include_directories.iter().map(PathBuf::as_path);
        // After `-E`, line markers tell where the source was.
        let original = std::iter::once(span).filter_map(|span| self.sources.locate(span)?.path.parent());
        let outer = self.sources.include_chain(span).filter_map(|line| directory(self.sources.resolve(line)?.file));
        let directories = first.into_iter().chain(listed).chain(original).chain(outer).chain([Path::new("")]);
        let installed = self.options.installed_directories.iter().map(PathBuf::as_path);
        directories.chain(installed).map(|directory| directory.join(name)).find(|path| path.is_file())
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A directive with its continuation lines and without its C comments.
fn directive_text(cursor: &mut Cursor<'_>, mut range: Range<usize>) -> Vec<u8> {
    let (mut text, mut quote) = (Vec::new(), None);
    while range.start < range.end {
        let (index, rest) = (range.start, &cursor.text[range.clone()]);
        range.start += 1;
        match rest {
            [b'\\', after @ ..] if after.trim_ascii().is_empty() => range = cursor.next_line().unwrap_or(0..0),
            [b'/', b'*', ..] if let Some(end) = cursor.comment_end(index).filter(|_| quote.is_none()) => {
                // An empty comment is how traditional preprocessors paste tokens.
                text.push(if end == index + 4 { crate::preprocessor::EMPTY_COMMENT } else { b' ' });
                cursor.next = end;
                range = cursor.next_line().unwrap_or(0..0);
            }
            _ => {
                if matches!(rest[0], b'\'' | b'"') && quote.is_none_or(|open| open == rest[0]) {
                    quote = quote.xor(Some(rest[0]));
                }
                text.push(rest[0]);
            }
        }
    }
    text
}
