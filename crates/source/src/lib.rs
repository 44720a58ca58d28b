//! Source files, spans with their origin through macros and includes, and diagnostics as data.

mod diagnostic;
mod span;

pub use diagnostic::{Diagnostic, Diagnostics, Label, Severity};
pub use span::Span;
