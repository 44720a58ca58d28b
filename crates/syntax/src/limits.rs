//! Bounds that keep time, memory and the depth of recursion in hand. `docs/source-forms.md` states them.

use source::{Diagnostic, Span};

pub(crate) struct Limit {
    pub value: usize,
    what: &'static str,
}

pub(crate) const INCLUDE_DEPTH: Limit = Limit { value: 100, what: "nested included files" };
pub(crate) const INCLUSIONS: Limit = Limit { value: 100_000, what: "inclusions in one compilation" };
pub(crate) const SOURCE_BYTES: Limit = Limit { value: 256 << 20, what: "bytes of source text" };
pub(crate) const MACRO_DEPTH: Limit = Limit { value: 256, what: "nested macro arguments" };
pub(crate) const MACRO_BYTES: Limit = Limit { value: 1_000_000, what: "bytes of macro expansion in one line" };
pub(crate) const MACRO_LINES: Limit = Limit { value: 1000, what: "lines in the arguments of a macro" };
pub(crate) const NESTING: Limit = Limit { value: 1000, what: "levels of nesting" };
pub(crate) const CHAIN: Limit = Limit { value: 20_000, what: "operations in a row" };
pub(crate) const ERRORS: Limit = Limit { value: 100, what: "syntax errors" };

impl Limit {
    pub fn exceeded(&self, span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("the limit of {} {} is exceeded", self.value, self.what))
    }
}
