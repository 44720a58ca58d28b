//! Warnings about valid programs, and the checks that need a whole file. The frontend decides which are shown.

mod external;
mod precision;
mod revision;
mod uninitialized;
mod unused;

use rustc_hash::FxHashSet;
use tree::{SymbolId, Unit};

use crate::checker::Checker;

/// The entities that an expression or a statement names. Folding leaves no trace of some in the tree.
pub(crate) type Referenced = FxHashSet<SymbolId>;

impl Checker<'_> {
    /// After an error the tree has gaps, which would mislead these checks.
    pub(crate) fn lint(&mut self) {
        if self.diagnostics.has_errors() {
            return;
        }
        let units = std::mem::take(&mut self.program.units);
        self.check_external_references(&units);
        self.warn_of_unused_entities(&units);
        Unit::with_contained(&units).into_iter().for_each(|unit| self.warn_of_uninitialized_variables(unit));
        self.program.units = units;
    }
}
