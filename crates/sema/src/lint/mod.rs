//! Warnings about valid programs, and the checks that need a whole file. They only read the finished tree. The frontend
//! decides which are shown.

mod external;
mod one_path;
mod uninitialized;
mod unused;

use rustc_hash::FxHashSet;
use source::{Diagnostic, SourceMap};
use tree::{Program, SymbolId, Unit};

struct Linter<'c> {
    program: &'c Program,
    sources: &'c SourceMap,
    referenced: &'c FxHashSet<SymbolId>,
    is_legacy: bool,
    found: Vec<Diagnostic>,
}

impl Linter<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.found.push(diagnostic);
    }
}

/// `referenced` has the entities that the source names, even where folding has left no trace of that.
pub(crate) fn lint(
    program: &Program,
    sources: &SourceMap,
    referenced: &FxHashSet<SymbolId>,
    is_legacy: bool,
) -> Vec<Diagnostic> {
    let mut linter = Linter { program, sources, referenced, is_legacy, found: Vec::new() };
    linter.check_external_references(&program.units);
    linter.warn_of_unused_entities(&program.units);
    Unit::with_contained(&program.units).into_iter().for_each(|unit| linter.warn_of_uninitialized_variables(unit));
    linter.found
}
