//! Semantic analysis: from the AST to the typed tree. Every error of the user's is found here.

mod call;
mod checker;
mod decl;
pub mod dump;
mod expr;
mod io;
mod lint;
mod modfile;
mod options;
mod stmt;

pub use decl::listing::{Reference, dump_symbols};
pub use modfile::{ModuleFile, UsedModule, WriteError, with_first_line, write_module_files};
pub use options::{DefaultKinds, Options};
use source::{Diagnostics, SourceMap};
use syntax::ast;

#[derive(Debug)]
pub struct Analysis {
    /// Fit to be lowered only if there was no error.
    pub program: tree::Program,
    /// For [`write_module_files`]. Empty after an error.
    pub module_files: Vec<ModuleFile>,
    /// The module files that were read, each after those that it uses.
    pub used_modules: Vec<UsedModule>,
    /// In source order, if [`Options::record_references`] is set.
    pub references: Vec<Reference>,
}

/// Checks a file that has no syntax errors.
pub fn analyze(
    file: &ast::Program,
    options: &Options,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Analysis {
    let trees = checker::Trees::default();
    let mut checker = checker::Checker::new(options, sources, diagnostics, &trees);
    checker.program_units(file);
    checker.check_revision_of_units(file);
    checker.lint();
    let module_files = checker.module_files();
    let references = checker.take_references();
    Analysis { program: checker.program, module_files, used_modules: checker.modules.files_read, references }
}
