//! From an input to our IR, and through its passes.

use ir::graph::Fault;
use opt::{PASSES, Settings, Stage};
use options::Tool;
use options::table::inputs::Language;

use super::FrontendAction;
use super::codegen::kept_file;
use crate::instance::CompilerInstance;
use crate::{Reported, inlining, offload};

pub(super) struct DumpIrAction;

impl FrontendAction for DumpIrAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        let passes = match &instance.invocation.options.actions.dump_after {
            None => &[],
            Some(name) => {
                let last = PASSES.iter().position(|pass| pass.name == name);
                &PASSES[..=last.ok_or_else(|| instance.reporter.error(unknown_pass(name)))?]
            }
        };
        let mut module = ir_of_input(instance, bytes)?;
        for pass in passes {
            let result = pass.run(&mut module, &instance.invocation.opt_settings());
            result.map_err(|fault| instance.reporter.error(internal_error(&module, fault)))?;
        }
        instance.write_text(module.to_string().as_bytes())
    }
}

fn unknown_pass(name: &str) -> String {
    let names: Vec<_> = PASSES.iter().map(|pass| pass.name).collect();
    format!("there is no pass '{name}'; the passes are {}", names.join(", "))
}

/// The error is the text of a message.
pub(crate) fn run(module: &mut ir::Module, stage: Stage, settings: &Settings) -> Result<(), String> {
    opt::run(module, stage, settings).map_err(|fault| internal_error(module, fault))
}

fn internal_error(module: &ir::Module, fault: Fault) -> String {
    format!("internal error: {}", describe(module, fault))
}

fn describe(module: &ir::Module, Fault { symbol, location, text }: Fault) -> String {
    let file = module.files.get_index(location.file as usize).filter(|_| location.line != 0);
    let place = file.map(|file| format!(" at {file}:{}:{}", location.line, location.column));
    format!("the IR of '{}' is not valid{}: {text}", module.symbol_name(symbol), place.unwrap_or_default())
}

pub(super) fn ir_of_input(instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<ir::Module, Reported> {
    match instance.input.language(Tool::Fc1) {
        Some(Language::OwnIr) => read(&instance.input.path, &bytes).map_err(|text| instance.reporter.error(text)),
        _ => lower(instance, bytes),
    }
}

fn read(path: &str, bytes: &[u8]) -> Result<ir::Module, String> {
    let module = ir::text::read(path, &String::from_utf8_lossy(bytes))
        .map_err(|error| format!("{path}:{}: {}", error.line, error.text))?;
    opt::verify(&module).map_err(|fault| format!("{path}: {}", describe(&module, fault)))?;
    Ok(module)
}

fn lower(instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<ir::Module, Reported> {
    if let Some(path) = kept_file(instance, "i") {
        // A second instance, so that no warning is given twice. The real one finds the errors again.
        let mut preprocessor = CompilerInstance::new(instance.invocation, instance.input);
        if let Ok(text) = preprocessor.preprocess(bytes.clone(), syntax::Listing::WithLineMarkers) {
            instance.write(&path, &text)?;
        }
    }
    let tree = instance.parse(bytes)?;
    let mut analysis = instance.check(&tree)?;
    let mut lowered = lower::lower(&analysis.program, &instance.sources, &instance.invocation.lower_options());
    instance.timer.lap("Lowering");
    // Before other modules' procedures are copied in, which a device gets from their own files.
    let unit = lowered.as_mut().ok().and_then(|it| offload::take_unit(instance.invocation, it));
    share_procedures(instance, &mut analysis, lowered.as_mut().ok().map(|it| &mut it.module))?;
    instance.discard((tree, analysis));
    let lower::Lowered { module, manifest, warnings } =
        lowered.map_err(|found| instance.reporter.diagnostics(found, &instance.sources))?;
    instance.reporter.phase(warnings, &instance.sources, format!("Could not compile {}", instance.input.path))?;
    source::set_current(source::Span::NONE);
    offload::finish_file(instance, module, &manifest, unit)
}

/// Writes the module files, with the bodies of short procedures, and takes in those that the modules in use offer.
fn share_procedures(
    instance: &mut CompilerInstance<'_>,
    analysis: &mut sema::Analysis,
    module: Option<&mut ir::Module>,
) -> Result<(), Reported> {
    let Some(module) = module else { return instance.write_module_files(analysis, |_| None) };
    inlining::define_marks(module, analysis);
    let Some(dialect) = instance.invocation.inlining_dialect() else {
        return instance.write_module_files(analysis, |_| None);
    };
    let definitions = ir::Definitions::new(module);
    instance.write_module_files(analysis, |file| inlining::export(&definitions, file, &dialect))?;
    inlining::import(module, analysis, &dialect);
    Ok(())
}
