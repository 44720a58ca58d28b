//! The IR as text. `docs/ir.md` gives the syntax.
//!
//! Printing what has been read gives the same text again. The text leaves out what `-g` adds for a debugger.

mod body;
mod operation;
mod parser;
mod print;
mod print_body;
mod read;
mod token;

pub(crate) use print_body::Printer;
pub use read::read;

/// Why a text is not IR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub line: usize,
    pub text: String,
}
