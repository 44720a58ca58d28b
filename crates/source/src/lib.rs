//! Source files, spans with their origin through macros and includes, and diagnostics as data.

mod current;
mod diagnostic;
mod file;
mod map;
mod span;

pub use current::{current, set_current};
pub use diagnostic::{Diagnostic, Diagnostics, Label, Severity};
pub use file::{Location, SourceFile};
pub use map::{Expansion, FileId, FileRange, SourceMap};
pub use span::Span;
