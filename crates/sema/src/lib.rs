//! Semantic analysis: from the AST to the typed tree. Every error of the user's is found here.
//!
//! Each module is one part, with a type that borrows only what the part may touch. `docs/architecture.md` lists them.

mod conformance;
mod constraints;
mod decl;
pub mod dump;
mod environment;
mod expr;
mod lint;
mod modfile;
mod openmp;
mod options;
mod resolve;
mod revision;
mod rewrite;
mod stmt;
mod unit;
mod wording;

use source::{Diagnostics, SourceMap};
use syntax::ast;
use tree::Program;

use crate::decl::{Pending, Trees};
use crate::environment::{Environment, Tables};
use crate::modfile::Loader;
use crate::unit::Units;

pub use crate::dump::{Reference, dump_symbols};
pub use crate::modfile::{Bodies, Catalogue, Inlinable, ModuleFile, WriteError, with_first_line, write_module_files};
pub use crate::options::{Concurrency, Conventions, DefaultKinds, Options};

#[derive(Debug)]
pub struct Analysis {
    /// Fit to be lowered only if there was no error.
    pub program: Program,
    /// For [`write_module_files`]. Empty after an error.
    pub module_files: Vec<ModuleFile>,
    pub modules: Catalogue,
    /// In source order, if [`Options::record_references`] is set.
    pub references: Vec<Reference>,
    /// Each outermost expression as analysed, if [`Options::record_expressions`] is set. What follows CALL stands under
    /// the span of its first name.
    pub expression_texts: rustc_hash::FxHashMap<source::Span, String>,
}

/// Checks a file that has no syntax errors.
pub fn analyze(
    file: &ast::Program,
    options: &Options,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Analysis {
    let mut program =
        Program { target: options.target.clone(), evaluation: Some(fold::specification_value), ..Program::default() };
    let mut tables = Tables::new(&mut program, options);
    let trees = Trees::default();
    let mut pending = Pending::new(sources, &trees, file);
    let mut env =
        Environment { scope: tables.global, program: &mut program, tables: &mut tables, options, diagnostics };

    let reported = env.diagnostics.as_slice().len();
    Units::new(env.reborrow(), &mut pending).program_units(file);
    if !env.diagnostics.has_errors() {
        Loader::new(env.reborrow(), &mut pending).read_for_lowering();
        rewrite::rewrite(&mut env);
    }
    // Declarations are analysed out of order, and those of a parameterized type once for each instance.
    let mut found = env.diagnostics.split_off(reported);
    found.sort_by_key(|diagnostic| diagnostic.primary.span.start);
    found.dedup();
    found.into_iter().for_each(|diagnostic| env.report(diagnostic));
    env.revision().check_revision_of_units(file);
    program.may_meet_gfortran = pending.modules.involves_gfortran();
    let (mut module_files, modules) = pending.modules.into_files();

    // After an error the tree has gaps, which would mislead the lints.
    if !diagnostics.has_errors() {
        lint::lint(&program, sources, &tables.referenced, options.legacy)
            .into_iter()
            .for_each(|it| diagnostics.push(it));
    }
    if diagnostics.has_errors() {
        module_files.clear();
    }
    let references = dump::describe_references(&program, tables.references.unwrap_or_default());
    let expression_texts = tables.expression_texts.unwrap_or_default();
    Analysis { program, module_files, modules, references, expression_texts }
}
