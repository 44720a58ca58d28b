//! One address space for all the text of a compilation.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::{Location, SourceFile, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

impl FileId {
    /// Its place in [`SourceMap::files`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Bytes of one file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRange {
    pub file: FileId,
    pub range: Range<usize>,
}

/// One use of a macro in a file. What macros nested in it produce is counted as its own.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub name: String,
    pub use_site: Span,
    /// `Span::NONE` for a macro that is predefined or comes from the command line.
    pub definition: Span,
}

#[derive(Debug)]
enum Region {
    File(FileId),
    /// One address, shared by all the bytes that the macro produced.
    Expansion(Expansion),
    /// Text derived from other text: the address that each byte came from.
    Derived(Vec<u32>),
}

/// Gives addresses to files, macro expansions and derived text, and traces any address back to a file.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
    /// Each with its first address, in ascending order.
    regions: Vec<(u32, Region)>,
    last_address: u32,
}

impl SourceMap {
    pub fn new() -> SourceMap {
        SourceMap::default()
    }

    /// Whether `length` more bytes can have addresses. Adding text that does not fit is a bug.
    pub fn has_room(&self, length: usize) -> bool {
        length < (u32::MAX - self.last_address) as usize
    }

    /// One more address than `length` is taken, so that the end of a region has an address.
    fn add_region(&mut self, length: usize, region: Region) -> u32 {
        assert!(self.has_room(length), "the address space of source text is full");
        let start = self.last_address + 1;
        self.last_address = start + length as u32;
        self.regions.push((start, region));
        start
    }

    pub fn add_file(&mut self, path: impl Into<PathBuf>, text: impl Into<Arc<[u8]>>, included_at: Span) -> FileId {
        let (id, text) = (FileId(self.files.len() as u32), text.into());
        let start = self.add_region(text.len(), Region::File(id));
        self.files.push(SourceFile::new(path.into(), text, start, included_at));
        id
    }

    /// Returns the address that stands as the origin of every byte the macro produced.
    pub fn add_expansion(&mut self, expansion: Expansion) -> u32 {
        self.add_region(0, Region::Expansion(expansion))
    }

    /// Adds text whose byte `i` came from `origins[i]`, in a file or an expansion. Returns its first address.
    pub fn add_derived(&mut self, origins: Vec<u32>) -> u32 {
        self.add_region(origins.len(), Region::Derived(origins))
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.index()]
    }

    pub fn file_mut(&mut self, id: FileId) -> &mut SourceFile {
        &mut self.files[id.index()]
    }

    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The file or expansion that an address came from, and the offset in it.
    fn origin(&self, address: u32) -> Option<(&Region, usize)> {
        let (start, region) = self.regions[..self.regions.partition_point(|it| it.0 <= address)].last()?;
        let offset = (address - start) as usize;
        match region {
            Region::Derived(origins) => self.origin(*origins.get(offset).or(origins.last())?),
            _ => Some((region, offset)),
        }
    }

    fn resolve_address(&self, address: u32) -> Option<FileRange> {
        match self.origin(address)? {
            (Region::File(file), offset) => {
                let length = self.file(*file).text.len();
                Some(FileRange { file: *file, range: offset.min(length)..(offset + 1).min(length) })
            }
            (Region::Expansion(expansion), _) => self.resolve(expansion.use_site),
            (Region::Derived(_), _) => None,
        }
    }

    /// The text in a file that a span stands for; for what a macro produced, the use of the macro.
    ///
    /// A span that ends in another file is cut down to its start.
    pub fn resolve(&self, span: Span) -> Option<FileRange> {
        let mut result = self.resolve_address(span.start)?;
        if span.end > span.start
            && let Some(last) = self.resolve_address(span.end - 1).filter(|last| last.file == result.file)
        {
            result.range.end = result.range.end.max(last.range.end);
        }
        Some(result)
    }

    /// Where a span starts.
    pub fn locate(&self, span: Span) -> Option<Location<'_>> {
        let FileRange { file, range } = self.resolve_address(span.start)?;
        Some(self.file(file).locate(range.start))
    }

    /// The use of a macro that produced the start of a span.
    pub fn expansion(&self, span: Span) -> Option<&Expansion> {
        match self.origin(span.start)? {
            (Region::Expansion(expansion), _) => Some(expansion),
            _ => None,
        }
    }

    /// The INCLUDE lines and `#include` directives that led to a span, the innermost first.
    pub fn include_chain(&self, span: Span) -> impl Iterator<Item = Span> {
        let including = |span: &Span| {
            let included_at = self.file(self.resolve_address(span.start)?.file).included_at;
            (!included_at.is_none()).then_some(included_at)
        };
        std::iter::successors(including(&span), including)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(sources: &SourceMap, address: u32) -> String {
        sources.locate(Span::new(address, address + 1)).unwrap().to_string()
    }

    #[test]
    fn derived_text_is_traced_through_macros_and_includes() {
        let mut sources = SourceMap::new();
        let main = sources.add_file("main.f90", &b"x\ninclude 'a'\n"[..], Span::NONE);
        let line = Span::new(sources.file(main).start + 2, sources.file(main).start + 13);
        let included = sources.add_file("a", "é = LEN\n".as_bytes(), line);
        let start = sources.file(included).start;
        let use_site = Span::new(start + 5, start + 8);
        let expansion = sources.add_expansion(Expansion { name: "LEN".into(), use_site, definition: Span::NONE });
        let derived = sources.add_derived(vec![start + 3, expansion, expansion]);

        assert_eq!(place(&sources, derived), "a:1:3");
        assert_eq!(place(&sources, derived + 2), "a:1:5");
        let whole = Span::new(derived, derived + 3);
        assert_eq!(sources.resolve(whole), Some(FileRange { file: included, range: 3..8 }));
        assert!(sources.expansion(whole).is_none());
        assert_eq!(sources.expansion(Span::new(derived + 1, derived + 2)).unwrap().name, "LEN");
        assert_eq!(sources.include_chain(whole).collect::<Vec<_>>(), [line]);
        assert_eq!(sources.locate(Span::NONE), None);
    }

    #[test]
    fn renumbering_applies_from_the_next_line() {
        let mut sources = SourceMap::new();
        let file = sources.add_file("out.f", &b"a\nb\nc\nd\ne\n"[..], Span::NONE);
        sources.file_mut(file).renumber(2, 40, Some("in.F".into()));
        sources.file_mut(file).renumber(6, 7, None);
        let start = sources.file(file).start;
        let places: Vec<_> = (1..5).map(|line| place(&sources, start + 2 * line)).collect();
        assert_eq!(places, ["out.f:2:1", "in.F:40:1", "in.F:41:1", "in.F:7:1"]);
    }
}
