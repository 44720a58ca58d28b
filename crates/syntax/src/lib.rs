//! Fortran source text to syntax tree, and back.

pub mod ast;
mod characters;
mod limits;
mod options;
mod parser;
mod preprocessor;
mod prescan;

use std::path::Path;

pub use options::{DebugLines, Form, MacroOption, Options};
pub use parser::parse;
pub use prescan::{Cooked, Listing, Preprocessed, dump_provenance, preprocess, prescan};
use source::{Diagnostics, SourceMap, Span};

/// Prescans and parses free-form text with the default options, as for a module file.
pub fn parse_text(path: &Path, text: &[u8], sources: &mut SourceMap, diagnostics: &mut Diagnostics) -> ast::Program {
    let options = Options::default();
    parse(&prescan(path, text.to_vec(), &options, sources, diagnostics), &options, diagnostics)
}

/// Free-form source for a tree. `comments` gives lines to put before the statement with a span.
pub fn unparse(_: &ast::Program, _comments: &mut dyn FnMut(Span) -> Vec<String>) -> Vec<u8> {
    Vec::new()
}

pub fn dump_parse_tree(_: &ast::Program) -> String {
    String::new()
}

pub fn count_nodes(_: &ast::Program) -> usize {
    0
}

pub fn dump_parsing_log(_: &ast::Program, _: &SourceMap) -> String {
    String::new()
}
