//! The syntax tree: what was written, with no knowledge of what names mean.
//!
//! Names are in lower case. Constructs are nested, DO loops that end on a label included. A statement that did not
//! parse is left out, so the tree of a file with syntax errors is incomplete and should not be analysed.

mod construct;
mod declaration;
mod derived_type;
mod expr;
mod io;
pub mod openmp;
mod statement;
mod unit;

pub use construct::*;
pub use declaration::*;
pub use derived_type::*;
pub use expr::*;
pub use io::*;
pub use statement::*;
pub use unit::*;

use source::Span;

/// An immutable string that is cheap to clone and dereferences to `str`.
pub type Ident = smol_str::SmolStr;

/// One occurrence of a name, in lower case.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: Ident,
    pub span: Span,
}

impl Name {
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// One occurrence of a statement label, from 1 to 99999.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub value: u32,
    pub span: Span,
}

/// A statement with its label. For a construct or a definition, these describe its first statement.
#[derive(Clone, Debug)]
pub struct Stmt<T> {
    pub label: Option<Label>,
    pub span: Span,
    pub kind: T,
}

/// A statement that only divides or ends something: ELSE, CONTAINS or any END. The parser has checked its name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marker {
    pub label: Option<Label>,
    pub span: Span,
}

/// A `!dir$` line. One that stands where no statement could, such as in a type definition, is dropped.
#[derive(Clone, Debug)]
pub struct Directive {
    /// What follows the sentinel, in lower case, with each run of blanks reduced to one.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sentinel {
    /// `!dir$`
    Compiler,
    /// `!$omp`, seen only when OpenMP is enabled.
    OpenMp,
}
