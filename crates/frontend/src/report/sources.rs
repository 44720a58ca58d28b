//! The source map, as codespan-reporting reads it.
//!
//! The library wants UTF-8, prints it as it is, and shows whole lines. So it gets a copy of each file in which every byte
//! that could upset a terminal is replaced by one other byte, which keeps all offsets. It sees long lines through a window.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;

use codespan_reporting::files::{Error, Files};
use source::{FileId, SourceMap, Span};

/// The most bytes of a line that are shown.
const WINDOW: usize = 320;

pub(super) struct ShownSources<'a> {
    map: &'a SourceMap,
    /// For each file, its printable copy.
    texts: Vec<OnceCell<String>>,
}

/// Labels that have the same view are drawn together.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct View<'a> {
    file: FileId,
    /// As `#line` gives it.
    path: &'a Path,
    /// The bytes of each line before the window.
    hidden: usize,
}

impl<'a> ShownSources<'a> {
    pub fn new(map: &'a SourceMap) -> ShownSources<'a> {
        ShownSources { map, texts: vec![OnceCell::new(); map.files().len()] }
    }

    pub fn map(&self) -> &'a SourceMap {
        self.map
    }

    /// A view that shows the start of a span, and as much of the span as it shows.
    pub fn view(&self, span: Span) -> Option<(View<'a>, Range<usize>)> {
        let found = self.map.resolve(span)?;
        let file = self.map.file(found.file);
        let start = found.range.start;
        let first_line = file.line_index(start);
        let last_line = file.line_index(found.range.end.saturating_sub(1).max(start));
        let indent = start - file.line_range(first_line)?.start;
        let hidden = if indent < WINDOW * 3 / 4 { 0 } else { indent - WINDOW / 2 };
        let view = View { file: found.file, path: file.locate(start).path, hidden };
        let within = |offset: usize, line| {
            let window = self.window(view, line)?;
            Some(self.text(view.file).floor_char_boundary(offset.clamp(window.start, window.end)))
        };
        Some((view, within(start, first_line)?..within(found.range.end.max(start), last_line)?))
    }

    fn text(&self, file: FileId) -> &str {
        self.texts[file.index()].get_or_init(|| printable(&self.map.file(file).text))
    }

    fn window(&self, view: View<'_>, line: usize) -> Option<Range<usize>> {
        let file = self.map.file(view.file);
        let line = file.line_range(line)?;
        let end = line.start + file.text[line.clone()].trim_ascii_end().len();
        let boundary = |offset: usize| self.text(view.file).floor_char_boundary(offset.min(end));
        Some(boundary(line.start + view.hidden)..boundary(line.start + view.hidden + WINDOW))
    }
}

fn printable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character.is_control() && character != '\t' {
                true => text.extend(std::iter::repeat_n('?', character.len_utf8())),
                false => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    text
}

impl<'a, 'map: 'a> Files<'a> for ShownSources<'map> {
    type FileId = View<'map>;
    type Name = std::path::Display<'a>;
    type Source = &'a str;

    fn name(&'a self, view: View<'map>) -> Result<Self::Name, Error> {
        Ok(view.path.display())
    }

    fn source(&'a self, view: View<'map>) -> Result<&'a str, Error> {
        Ok(self.text(view.file))
    }

    fn line_index(&'a self, view: View<'map>, offset: usize) -> Result<usize, Error> {
        Ok(self.map.file(view.file).line_index(offset))
    }

    fn line_number(&'a self, view: View<'map>, line: usize) -> Result<usize, Error> {
        let file = self.map.file(view.file);
        let start = file.line_range(line).ok_or(Error::FileMissing)?.start;
        // `#line` allows zero, and the library does not.
        Ok(file.locate(start).line.max(1) as usize)
    }

    fn column_number(&'a self, view: View<'map>, _: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.map.file(view.file).locate(offset).column as usize)
    }

    fn line_range(&'a self, view: View<'map>, line: usize) -> Result<Range<usize>, Error> {
        self.window(view, line).ok_or(Error::FileMissing)
    }
}
