//! What `-fc1` can do with an input.

mod codegen;
mod definition;
mod dump;
mod middle;

use ::codegen::OutputKind;
use options::Tool;
use options::table::actions::Action;
use options::table::inputs::Language;

use self::codegen::CodeGenAction;
use self::definition::{DefinitionAction, SymbolsSourcesAction};
use self::dump::{DumpAction, DumpAllAction, ProvenanceAction, SyntaxDumpAction, UnparseAction};
use self::middle::DumpIrAction;
pub(crate) use self::middle::run as run_passes;
use crate::Reported;
use crate::instance::CompilerInstance;

pub(crate) trait FrontendAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported>;
}

fn create(action: Action) -> Box<dyn FrontendAction> {
    match action {
        Action::Preprocess => Box::new(PreprocessAction),
        Action::SyntaxOnly | Action::InitOnly => Box::new(SyntaxOnlyAction),
        Action::EmitMlir => Box::new(CodeGenAction(OutputKind::Mlir)),
        Action::EmitLlvm => Box::new(CodeGenAction(OutputKind::LlvmIr)),
        Action::EmitBitcode => Box::new(CodeGenAction(OutputKind::Bitcode)),
        Action::EmitAssembly => Box::new(CodeGenAction(OutputKind::Assembly)),
        Action::EmitObject => Box::new(CodeGenAction(OutputKind::Object)),
        Action::DumpProvenance => Box::new(ProvenanceAction),
        Action::DumpParseTreeNoSema => Box::new(SyntaxDumpAction(dump::parse_tree)),
        Action::UnparseNoSema => Box::new(SyntaxDumpAction(dump::unparse)),
        Action::DumpParsingLog => Box::new(SyntaxDumpAction(dump::parsing_log)),
        Action::MeasureParseTree => Box::new(SyntaxDumpAction(dump::measure)),
        Action::DumpParseTree => Box::new(DumpAction(|tree, _, sources| dump::parse_tree(tree, sources))),
        Action::Unparse => Box::new(UnparseAction),
        Action::DumpPft => Box::new(DumpAction(dump::pft)),
        Action::DumpSymbols => Box::new(DumpAction(dump::symbols)),
        Action::DumpAll => Box::new(DumpAllAction),
        Action::GetDefinition => Box::new(DefinitionAction),
        Action::GetSymbolsSources => Box::new(SymbolsSourcesAction),
        Action::TestIo => Box::new(CopyAction),
        Action::DumpIr => Box::new(DumpIrAction),
        Action::UnparseWithSymbols => Box::new(DumpAction(dump::unparse_with_symbols)),
        Action::UnparseWithModules => Box::new(DumpAction(dump::unparse_with_modules)),
    }
}

/// Performs the invocation's action on the instance's input.
pub(crate) fn execute(instance: &mut CompilerInstance<'_>) -> Result<(), Reported> {
    let action = instance.invocation.options.actions.action();
    let input = instance.input;
    let path = &input.path;
    match (input.language(Tool::Fc1), action.suffix()) {
        (None, Some(_)) => {
            return Err(instance.reporter.error(format!("cannot tell the language of '{path}'; name it with '-x'")));
        }
        (Some(Language::OwnIr), _) if action == Action::DumpIr => {}
        (Some(Language::LlvmIr | Language::Mlir | Language::OwnIr), None) => {
            return Err(instance
                .reporter
                .error(format!("'{path}' is not Fortran, so it can only be compiled to code")));
        }
        _ => {}
    }
    if instance.output_path().is_some_and(|output| crate::output::is_same_file(&output, path)) {
        return Err(instance.reporter.error(format!("input file '{path}' is the same as the output file")));
    }
    let result = instance.read_input().and_then(|bytes| create(action).execute(instance, bytes));
    result.and_then(|()| instance.write_dependencies()).inspect_err(|_| instance.remove_output())
}

impl CompilerInstance<'_> {
    /// After a failure, what an earlier compilation left would pass for the result of this one.
    pub(crate) fn remove_output(&self) {
        self.output_path().inspect(|output| crate::output::remove(output));
    }

    /// The file that the action writes. It lies beside the input unless `-o` names it.
    pub(crate) fn output_path(&self) -> Option<String> {
        let actions = &self.invocation.options.actions;
        match (&actions.output, actions.action()) {
            (_, Action::SyntaxOnly) => None,
            (Some(output), _) => Some(output.clone()),
            (None, _) if self.input.is_stdin() => None,
            (None, action) => {
                let beside = std::path::Path::new(&self.input.path).with_extension(action.suffix()?);
                Some(beside.to_string_lossy().into_owned())
            }
        }
        .filter(|output| output != "-")
    }
}

struct PreprocessAction;

impl FrontendAction for PreprocessAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let source = &instance.invocation.options.source;
        if source.no_reformat && !source.print_macros {
            let cooked = instance.prescan(bytes)?;
            return instance.write_text(&cooked.listing());
        }
        let listing = match (source.print_macros, source.no_line_markers) {
            (true, _) => syntax::Listing::Macros,
            (false, true) => syntax::Listing::Plain,
            (false, false) => syntax::Listing::WithLineMarkers,
        };
        let text = instance.preprocess(bytes, listing)?;
        instance.write_text(&text)
    }
}

/// `-test-io`
struct CopyAction;

impl FrontendAction for CopyAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        instance.write(instance.output_path().as_deref().unwrap_or("-"), &bytes)
    }
}

struct SyntaxOnlyAction;

impl FrontendAction for SyntaxOnlyAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let tree = instance.parse(bytes)?;
        let analysis = instance.analyze(&tree)?;
        instance.discard((tree, analysis));
        Ok(())
    }
}
