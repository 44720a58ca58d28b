//! Symbols as text, for `-fdebug-dump-symbols` and `-fdebug-unparse-with-symbols`.

use source::Span;

use crate::checker::Checker;
use crate::tree::Program;

/// One occurrence of a name.
#[derive(Clone, Debug)]
pub struct Reference {
    pub span: Span,
    /// The first occurrence of its entity.
    pub is_definition: bool,
    /// The path of the entity, such as `/main/x`; for a definition, also what it is.
    pub text: String,
}

pub fn dump_symbols(_: &Program) -> String {
    String::new()
}

impl Checker<'_> {
    pub(crate) fn take_references(&mut self) -> Vec<Reference> {
        Vec::new()
    }
}
