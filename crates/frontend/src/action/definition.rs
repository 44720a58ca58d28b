//! The actions that tell an editor where names are declared.

use sema::Reference;
use source::{SourceMap, Span};

use super::FrontendAction;
use crate::Reported;
use crate::instance::CompilerInstance;

/// `-fget-symbols-sources`
pub(super) struct SymbolsSourcesAction;

impl FrontendAction for SymbolsSourcesAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let tree = instance.parse(bytes)?;
        let analysis = instance.analyze(&tree)?;
        let mut entities: Vec<_> = analysis.references.iter().filter(|it| it.is_definition).collect();
        entities.sort_by_key(|it| &analysis.program[it.symbol].name);
        let lines: String = entities.iter().map(|it| declaration(&analysis.program, it, &instance.sources)).collect();
        instance.write_text(lines.as_bytes())
    }
}

/// `-fget-definition`
pub(super) struct DefinitionAction;

impl FrontendAction for DefinitionAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let [line, start, end] = instance.invocation.options.actions.name_at;
        let text = String::from_utf8_lossy(&bytes);
        let columns = text.lines().nth((line as usize).wrapping_sub(1)).unwrap_or_default().chars().zip(1..);
        let chosen: String = columns.filter(|(_, column)| (start..end).contains(column)).map(|(it, _)| it).collect();
        let tree = instance.parse(bytes)?;
        let analysis = instance.analyze(&tree)?;

        let mut answer = format!("String range: >{chosen}<\n");
        let is_chosen = |reference: &&Reference| {
            let is_in_input = instance.sources.include_chain(reference.span).next().is_none();
            is_in_input && extent(reference.span, &instance.sources).is_some_and(|it| it == (line, start, end))
        };
        let found = analysis.references.iter().find(is_chosen);
        if let Some(reference) = found {
            answer += &format!("Found symbol name: {}\n", analysis.program[reference.symbol].name);
            answer += &declaration(&analysis.program, reference, &instance.sources);
        }
        instance.write_text(answer.as_bytes())?;
        found.map(drop).ok_or_else(|| instance.reporter.error("Symbol not found"))
    }
}

/// The line of a name, its first column and the one after it.
fn extent(span: Span, sources: &SourceMap) -> Option<(u32, u32, u32)> {
    let (first, last) = (sources.locate(span)?, sources.locate(Span::new(span.end - 1, span.end))?);
    Some((first.line, first.column, last.column + 1))
}

/// `NAME: FILE, LINE, START-END`, or the module in place of that for what a module file declares.
fn declaration(program: &tree::Program, reference: &Reference, sources: &SourceMap) -> String {
    let entity = &program[reference.symbol];
    let module = program.enclosing(entity.scope).map(|scope| &program[scope]).filter(|it| it.is_compiled).last();
    match (module, sources.locate(entity.span), extent(entity.span, sources)) {
        (None, Some(place), Some((line, start, end))) => {
            format!("{}: {}, {line}, {start}-{end}\n", entity.name, place.path.display())
        }
        _ => format!("{}: {}\n", entity.name, module.map_or("intrinsic", |it| &it.name)),
    }
}
