//! Fortran source text to syntax tree, and back.

pub mod ast;
mod options;

use std::path::{Path, PathBuf};

pub use options::{DebugLines, Form, MacroOption, Options};
use source::{Diagnostic, Diagnostics, SourceMap, Span};

/// Source text without its form: a statement to a line, with no comments, continuations, includes or macros.
#[derive(Debug, Default)]
pub struct Cooked {
    /// In the order of their first inclusion.
    pub included_files: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// `-E`
    WithLineMarkers,
    /// `-E -P`
    Plain,
    /// `-E -dM`
    Macros,
}

#[derive(Debug, Default)]
pub struct Preprocessed {
    pub text: Vec<u8>,
    pub included_files: Vec<PathBuf>,
}

pub fn prescan(_path: &Path, _bytes: Vec<u8>, _: &Options, _: &mut SourceMap, diagnostics: &mut Diagnostics) -> Cooked {
    diagnostics.push(Diagnostic::not_yet_implemented(Span::NONE, "the prescanner"));
    Cooked::default()
}

pub fn preprocess(
    path: &Path,
    bytes: Vec<u8>,
    options: &Options,
    _: Listing,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Preprocessed {
    Preprocessed {
        text: Vec::new(),
        included_files: prescan(path, bytes, options, sources, diagnostics).included_files,
    }
}

pub fn parse(_: &Cooked, _: &Options, _: &mut Diagnostics) -> ast::Program {
    ast::Program::default()
}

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

pub fn dump_provenance(_: &Cooked, _: &SourceMap) -> String {
    String::new()
}

pub fn dump_parsing_log(_: &ast::Program, _: &SourceMap) -> String {
    String::new()
}
