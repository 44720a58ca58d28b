//! Fortran source text to syntax tree, and back.

pub mod ast;
mod characters;
mod limits;
mod options;
mod parser;
mod preprocessor;
mod prescan;
mod unparse;

use std::path::Path;

pub use options::{DebugLines, Dec, Form, MacroOption, Options};
pub use parser::parse;
pub use prescan::escape::wide_characters;
pub use prescan::{Cooked, Listing, Preprocessed, dump_provenance, preprocess, prescan};
use source::{Diagnostics, SourceMap};
pub use unparse::{
    dump_parse_tree, dump_parsing_log, measure, unparse, unparse_as_flang, unparse_declaration, unparse_unit,
};

/// Prescans and parses free-form text with its OpenMP directives, as for a module file.
pub fn parse_text(path: &Path, text: &[u8], sources: &mut SourceMap, diagnostics: &mut Diagnostics) -> ast::Program {
    let options = Options { openmp_directives: true, alternative_parameter_statement: true, ..Options::default() };
    parse(&prescan(path, text.to_vec(), &options, sources, diagnostics), &options, diagnostics)
}
