//! The output of `-E`: the source in its own form and columns, so that it compiles again.

use std::path::{Path, PathBuf};

use source::{Diagnostics, SourceMap, Span};

use super::line::{Fields, Line, LineKind, MARGIN};
use super::reader::{FormChange, Reader, Sink};
use crate::{DebugLines, Form, Options};

/// A gap of more lines than this gets a line marker instead of empty lines.
const LONGEST_GAP: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// `-E`
    WithLineMarkers,
    /// `-E -P`
    Plain,
    /// `-E -dM`
    Macros,
}

#[derive(Debug, Default)]
pub struct Preprocessed {
    pub text: Vec<u8>,
    pub included_files: Vec<PathBuf>,
}

pub fn preprocess(
    path: &Path,
    bytes: Vec<u8>,
    options: &Options,
    listing: Listing,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Preprocessed {
    let markers = listing == Listing::WithLineMarkers;
    let mut lister = Lister { options, form: options.form, markers, text: Vec::new(), path: PathBuf::new(), line: 0 };
    lister.move_to(path, 1);
    let later =
        Options { conditional_lines: true, openmp_directives: true, debug_lines: DebugLines::Code, ..options.clone() };
    let mut reader = Reader::new(lister, options, sources, diagnostics);
    reader.later_options = Some(&later);
    reader.read(path, bytes, Span::NONE);
    let text = if listing == Listing::Macros { reader.macros.listing() } else { reader.sink.text };
    Preprocessed { text, included_files: reader.included_files }
}

struct Lister<'a> {
    options: &'a Options,
    form: Form,
    markers: bool,
    text: Vec<u8>,
    /// The place that a reader of the output would give to its next line.
    path: PathBuf,
    line: u32,
}

impl Lister<'_> {
    fn move_to(&mut self, path: &Path, line: u32) {
        if !self.markers {
            return;
        }
        match line.checked_sub(self.line) {
            Some(gap @ ..=LONGEST_GAP) if path == self.path => self.text.extend((0..gap).map(|_| b'\n')),
            _ => {
                let name = path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
                self.text.extend_from_slice(format!("# {line} \"{name}\"\n").as_bytes());
                self.path = path.to_owned();
            }
        }
        self.line = line;
    }

    fn write(&mut self, margin: &[u8], body: &[u8], place: Option<(&Path, u32)>) {
        if let Some((path, line)) = place {
            self.move_to(path, line);
        }
        self.text.extend_from_slice(margin);
        self.text.extend_from_slice(body);
        self.text.push(b'\n');
        self.line = self.line.saturating_add(1);
    }
}

impl Sink for Lister<'_> {
    fn reads_include_lines(&self) -> bool {
        self.options.lists_included_files
    }

    fn line(&mut self, line: &Line<'_>, fields: &Fields, sources: &SourceMap, _: &mut Diagnostics) {
        let place = sources.locate(Span::new(line.start, line.start)).map(|place| (place.path, place.line));
        let last_column = self.options.fixed_line_length.filter(|_| self.form == Form::Fixed);
        let width = last_column.map_or(0, |last| last.saturating_sub(MARGIN));
        if line.origins.is_none() || width == 0 || fields.body.len() <= width || fields.kind == LineKind::BadLabel {
            return self.write(&[], line.text, place);
        }
        // A macro has pushed the statement past the last column. A sentinel is repeated on each line.
        let mut continuation = *b"     &";
        continuation[..fields.label.start].copy_from_slice(&line.text[..fields.label.start]);
        for (index, piece) in line.text[fields.body.clone()].chunks(width).enumerate() {
            self.write(if index == 0 { &line.text[..fields.body.start] } else { &continuation }, piece, place);
        }
    }

    fn change_form(&mut self, form: Form, cause: FormChange, _: &mut Diagnostics) {
        self.form = form;
        // The output no longer shows where the file ended.
        if cause == FormChange::EndOfIncludedFile {
            self.write(&[], if form == Form::Free { b"!dir$ free" } else { b"!dir$ fixed" }, None);
        }
    }
}
