//! One file's text, and the lines and columns in it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::Span;

/// A place as the user knows it, after `#line` directives. Lines and columns count from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub path: &'a Path,
    pub line: u32,
    pub column: u32,
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

/// From the line with index `from` on, lines are numbered from `line` in `path`.
#[derive(Debug)]
struct Renumbering {
    from: usize,
    line: u32,
    path: PathBuf,
}

/// One reading of a file: a file that is included twice has two.
#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// Usually UTF-8, but any bytes may occur.
    pub text: Arc<[u8]>,
    /// The address of the first byte.
    pub start: u32,
    /// The line that included this file, or `Span::NONE`.
    pub included_at: Span,
    line_starts: OnceLock<Vec<u32>>,
    renumberings: Vec<Renumbering>,
}

impl SourceFile {
    pub(crate) fn new(path: PathBuf, text: Arc<[u8]>, start: u32, included_at: Span) -> SourceFile {
        SourceFile { path, text, start, included_at, line_starts: OnceLock::new(), renumberings: Vec::new() }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.iter().zip(1..).filter(|(byte, _)| **byte == b'\n').map(|(_, next)| next);
            std::iter::once(0).chain(breaks).collect()
        })
    }

    /// The physical line that holds a byte, counted from 0.
    pub fn line_index(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// The bytes of a physical line, with its line feed.
    pub fn line_range(&self, index: usize) -> Option<Range<usize>> {
        let starts = self.line_starts();
        let end = starts.get(index + 1).map_or(self.text.len(), |&start| start as usize);
        Some(*starts.get(index)? as usize..end)
    }

    pub fn locate(&self, offset: usize) -> Location<'_> {
        let offset = offset.min(self.text.len());
        let index = self.line_index(offset);
        let before = &self.text[self.line_starts()[index] as usize..offset];
        let column = 1 + str::from_utf8(before).map_or(before.len(), |text| text.chars().count()) as u32;
        match self.renumberings[..self.renumberings.partition_point(|it| it.from <= index)].last() {
            Some(it) => Location { path: &it.path, line: it.line.saturating_add((index - it.from) as u32), column },
            None => Location { path: &self.path, line: index as u32 + 1, column },
        }
    }

    /// Gives the line after the one at `offset` the number `line`, as `#line` does. Calls must come in source order.
    pub fn renumber(&mut self, offset: usize, line: u32, path: Option<PathBuf>) {
        let path = path.unwrap_or_else(|| self.locate(offset).path.to_owned());
        self.renumberings.push(Renumbering { from: self.line_index(offset) + 1, line, path });
    }
}
