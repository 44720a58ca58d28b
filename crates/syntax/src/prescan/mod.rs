//! The prescanner: from files to statements that no longer show their source form.
//!
//! The reader walks through the lines of a file and of those it includes, and applies the preprocessor. It hands each
//! line either to the cooker, which builds statements, or to the lister, which writes the output of `-E`.

mod cook;
mod encoding;
pub(crate) mod escape;
mod include_line;
mod inline_directive;
mod line;
mod listing;
mod reader;
mod rewrite;
mod vendor;

use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use source::{Diagnostics, SourceMap, Span};

pub(crate) use cook::note_cut_off;
pub use listing::{Listing, Preprocessed, preprocess};

use crate::ast::Sentinel;
use crate::{Form, Options};

/// Stands before a Hollerith constant, which is rewritten with quotes. No other capital occurs outside literals.
pub(crate) const HOLLERITH: u8 = b'H';

/// Source text without its form: a statement to a line, with no comments, continuations, includes or macros.
///
/// Outside literals it is in lower case. Free form keeps one blank of each run; fixed form only one after a label.
#[derive(Debug, Default)]
pub struct Cooked {
    pub(crate) text: Vec<u8>,
    /// The address of the first byte.
    pub(crate) address: u32,
    pub(crate) statements: Vec<Statement>,
    /// In the order of their first inclusion.
    pub included_files: Vec<PathBuf>,
}

impl Cooked {
    /// The text of each statement, with its label.
    pub fn statement_texts(&self) -> impl Iterator<Item = &[u8]> {
        let statements = self.statements.iter().filter(|statement| statement.sentinel.is_none());
        statements.map(|statement| &self.text[statement.range.clone()])
    }

    /// The output of `-E -fno-reformat`: a statement or directive to a line.
    pub fn listing(&self) -> Vec<u8> {
        let mut listing = Vec::with_capacity(self.text.len());
        for statement in &self.statements {
            listing.extend_from_slice(match statement.sentinel {
                Some(Sentinel::OpenMp) => b"!$omp ",
                Some(Sentinel::Compiler) => b"!dir$ ",
                None => b"",
            });
            listing.extend(cook::with_hollerith_counts(&self.text[statement.range.clone()]));
            listing.push(b'\n');
        }
        listing
    }
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub range: Range<usize>,
    pub form: Form,
    /// Present for a directive.
    pub sentinel: Option<Sentinel>,
    /// Text that was dropped beyond the last column of fixed form, or `Span::NONE`.
    pub cut_off: Span,
}

pub fn prescan(
    path: &Path,
    bytes: Vec<u8>,
    options: &Options,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Cooked {
    let cooker = cook::Cooker::new(options, bytes.len().min(1 << 20));
    let mut reader = reader::Reader::new(cooker, options, sources, diagnostics);
    reader.read(path, bytes, Span::NONE);
    let reader::Reader { sink, included_files, stopped, .. } = reader;
    let cooked = if stopped { Cooked::default() } else { sink.finish(sources, diagnostics) };
    Cooked { included_files, ..cooked }
}

/// Each statement, and under it the runs of its text with the place that each came from.
pub fn dump_provenance(cooked: &Cooked, sources: &SourceMap) -> String {
    let span = |index: usize| Span::new(cooked.address + index as u32, cooked.address + index as u32 + 1);
    let origin = |index: usize| {
        let place = sources.locate(span(index));
        (place.map(|place| (place.path, place.line)), sources.expansion(span(index)).map(|it| it.use_site))
    };
    let mut dump = String::new();
    for statement in &cooked.statements {
        let _ = writeln!(dump, "{}", String::from_utf8_lossy(&cooked.text[statement.range.clone()]));
        let indices: Vec<usize> = statement.range.clone().collect();
        for run in indices.chunk_by(|&left, &right| origin(left) == origin(right)) {
            let (first, start) = (span(run[0]), run[0] - statement.range.start);
            let Some(place) = sources.locate(first) else { continue };
            let _ = write!(dump, "  {start}..{} from {place}", start + run.len());
            if let Some(expansion) = sources.expansion(first) {
                let _ = write!(dump, ", macro {}", expansion.name);
            }
            for place in sources.include_chain(first).filter_map(|line| sources.locate(line)) {
                let _ = write!(dump, ", included at {place}");
            }
            dump.push('\n');
        }
    }
    dump
}
