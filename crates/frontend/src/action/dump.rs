//! The actions that print what a phase made.

use sema::Analysis;
use source::SourceMap;
use syntax::ast;

use super::FrontendAction;
use crate::Reported;
use crate::instance::CompilerInstance;

pub(super) struct ProvenanceAction;

impl FrontendAction for ProvenanceAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let cooked = instance.prescan(bytes)?;
        instance.write_text(syntax::dump_provenance(&cooked, &instance.sources).as_bytes())
    }
}

/// Prints a program that has been parsed, but not checked.
pub(super) struct SyntaxDumpAction(pub fn(&ast::Program, &SourceMap) -> Vec<u8>);

impl FrontendAction for SyntaxDumpAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let tree = instance.parse(bytes)?;
        instance.write_text(&self.0(&tree, &instance.sources))
    }
}

/// Prints a program that has been checked.
pub(super) struct DumpAction(pub fn(&ast::Program, &Analysis, &SourceMap) -> Vec<u8>);

impl FrontendAction for DumpAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let tree = instance.parse(bytes)?;
        let analysis = instance.analyze(&tree)?;
        instance.write_text(&self.0(&tree, &analysis, &instance.sources))
    }
}

/// `-fdebug-unparse`
pub(super) struct UnparseAction;

impl FrontendAction for UnparseAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let tree = instance.parse(bytes)?;
        let analysis = instance.analyze(&tree)?;
        instance.write_text(&syntax::unparse_as_flang(&tree, analysis.expression_texts))
    }
}

/// Prints the parse tree and the symbols, which are most wanted when the program has errors.
pub(super) struct DumpAllAction;

impl FrontendAction for DumpAllAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let tree = instance.parse(bytes)?;
        let (mut analysis, outcome) = instance.check_despite_errors(&tree);
        let heading = |title: &str| format!("==== Flang: {title} dump ====\n").into_bytes();
        let sources = &instance.sources;
        let parts =
            [heading("parse tree"), parse_tree(&tree, sources), heading("symbols"), symbols(&tree, &analysis, sources)];
        instance.write_text(&parts.concat())?;
        outcome.and_then(|()| instance.write_module_files(&mut analysis, |_| None))
    }
}

pub(super) fn parse_tree(tree: &ast::Program, _: &SourceMap) -> Vec<u8> {
    syntax::dump_parse_tree(tree).into()
}

pub(super) fn unparse(tree: &ast::Program, _: &SourceMap) -> Vec<u8> {
    syntax::unparse(tree, &mut |_| Vec::new())
}

pub(super) fn parsing_log(tree: &ast::Program, sources: &SourceMap) -> Vec<u8> {
    syntax::dump_parsing_log(tree, sources).into()
}

pub(super) fn measure(tree: &ast::Program, _: &SourceMap) -> Vec<u8> {
    let (nodes, bytes) = syntax::measure(tree);
    format!("Parse tree comprises {nodes} objects and occupies {bytes} total bytes.\n").into()
}

pub(super) fn pft(_: &ast::Program, analysis: &Analysis, sources: &SourceMap) -> Vec<u8> {
    sema::dump::pft(&analysis.program, sources).into()
}

pub(super) fn symbols(_: &ast::Program, analysis: &Analysis, _: &SourceMap) -> Vec<u8> {
    sema::dump_symbols(&analysis.program).into()
}

pub(super) fn unparse_with_symbols(tree: &ast::Program, analysis: &Analysis, _: &SourceMap) -> Vec<u8> {
    let references = &analysis.references;
    syntax::unparse(tree, &mut |statement| {
        let first = references.partition_point(|reference| reference.span.start < statement.start);
        let mut seen = std::collections::HashSet::new();
        references[first..]
            .iter()
            .take_while(|reference| reference.span.start < statement.end)
            .filter(|reference| seen.insert(reference.text.split(' ').next()))
            .map(|reference| format!("!{}: {}", if reference.is_definition { "DEF" } else { "REF" }, reference.text))
            .collect()
    })
}

pub(super) fn unparse_with_modules(tree: &ast::Program, analysis: &Analysis, sources: &SourceMap) -> Vec<u8> {
    [analysis.modules.listing(), unparse(tree, sources)].concat()
}
