//! The actions that generate code, from Fortran, our IR, MLIR or LLVM IR.

use std::path::Path;

use codegen::{OutputKind, Session};
use opt::Stage;
use options::Tool;
use options::table::actions::SaveTemps;
use options::table::inputs::Language;

use super::{FrontendAction, middle};
use crate::instance::CompilerInstance;
use crate::report::Level;
use crate::{Reported, fir, offload, schedule};

pub(super) struct CodeGenAction(pub OutputKind);

/// What `-save-temps` keeps, in the order in which it is made.
const INTERMEDIATES: [(OutputKind, &str); 3] =
    [(OutputKind::Mlir, "mlir"), (OutputKind::Bitcode, "bc"), (OutputKind::Assembly, "s")];

impl FrontendAction for CodeGenAction {
    fn execute(&self, instance: &mut CompilerInstance<'_>, bytes: Vec<u8>) -> Result<(), Reported> {
        check_companions(instance)?;
        // Now, since a fatal error in LLVM does not return.
        instance.remove_output();
        if let Some(folder) = instance.invocation.folder_without_profile() {
            let text = format!(
                "'{}' has no 'default.profdata', so no profile is used; 'llvm-profdata merge' makes one",
                folder.display()
            );
            instance.reporter.message(Level::Warning, text);
        }
        let (options, settings) = offload::settings_of_output(instance.invocation);
        let name = &instance.input.path;
        let language = instance.input.language(Tool::Fc1);
        let session = match language {
            Some(Language::LlvmIr) => Session::from_llvm(name, &bytes, &options),
            Some(Language::Mlir) if !fir::is_flangs(name, &bytes) => Session::from_mlir(name, &bytes, &options),
            Some(Language::Mlir) if self.0 == OutputKind::Mlir => {
                let message = format!("'{name}' is FIR, which can be compiled only to LLVM IR or further");
                return Err(instance.reporter.error(message));
            }
            Some(Language::Mlir) => {
                Session::from_translated(name, &fir::translate(instance, &bytes, &options)?, &options)
            }
            _ => {
                let mut module = middle::ir_of_input(instance, bytes)?;
                middle::run(&mut module, Stage::WholeFile, &settings).map_err(|text| instance.reporter.error(text))?;
                let invocation = instance.invocation;
                let is_observed = invocation.has_backend_arguments() || invocation.options.actions.save_temps.is_some();
                if self.0 == OutputKind::Object
                    && !is_observed
                    && let Some(parts) = codegen::partition(&mut module, &options)
                {
                    return compile_in_parts(instance, parts, &options);
                }
                middle::run(&mut module, Stage::Part, &settings).map_err(|text| instance.reporter.error(text))?;
                instance.timer.lap("Passes on the IR");
                instance.reporter.backend_messages(options.remarks.select(&module))?;
                Session::from_ir(module, &options)
            }
        };
        let mut session = session.map_err(|error| instance.reporter.backend_error(error))?;
        instance.timer.lap("Building the module");

        for (kind, suffix) in INTERMEDIATES.into_iter().take_while(|&(kind, _)| (kind as u8) < (self.0 as u8)) {
            let exists = kind != OutputKind::Mlir || session.has_mlir();
            if let Some(path) = kept_file(instance, suffix).filter(|_| exists) {
                emit(instance, &mut session, kind, &path)?;
            }
        }
        let output = instance.output_path();
        emit(instance, &mut session, self.0, output.as_deref().unwrap_or("-"))?;
        let insight = &instance.invocation.options.insight;
        let companions =
            [(&insight.split_dwarf_output, session.take_split_dwarf()), (&insight.record_file, session.take_record())];
        for (path, bytes) in companions.into_iter().filter_map(|(path, bytes)| path.as_ref().zip(bytes)) {
            instance.write(path, &bytes)?;
        }
        // LLVM prints its timers when they are freed.
        if instance.is_last && !instance.invocation.has_backend_arguments() {
            session.leak();
        }
        Ok(())
    }
}

/// Refuses to write a file beside the output over the input or the output.
fn check_companions(instance: &mut CompilerInstance<'_>) -> Result<(), Reported> {
    let insight = &instance.invocation.options.insight;
    let others = [Some(instance.input.path.clone()), instance.output_path()];
    for file in [&insight.split_dwarf_output, &insight.record_file].into_iter().flatten().filter(|it| *it != "-") {
        if others.iter().flatten().any(|other| other == file || crate::output::is_same_file(other, file)) {
            return Err(instance.reporter.error(format!("'{file}' is also the input or the output file")));
        }
    }
    Ok(())
}

fn compile_in_parts(
    instance: &mut CompilerInstance<'_>,
    parts: Vec<ir::Part>,
    options: &codegen::Options,
) -> Result<(), Reported> {
    let mut objects = Vec::new();
    let settings = instance.invocation.opt_settings();
    let compile = |mut part: ir::Part| {
        middle::run(&mut part.module, Stage::Part, &settings).map(|()| codegen::compile_part(part, options))
    };
    for result in schedule::map_on_free_threads(parts, compile) {
        let result = result.map_err(|text| instance.reporter.error(text))?;
        let (object, messages) = result.map_err(|error| instance.reporter.backend_error(error))?;
        instance.reporter.backend_messages(messages)?;
        objects.push(object);
    }
    let object = codegen::merge_objects(&objects).map_err(|error| instance.reporter.backend_error(error))?;
    instance.write(instance.output_path().as_deref().unwrap_or("-"), &object)
}

fn emit(
    instance: &mut CompilerInstance<'_>,
    session: &mut Session,
    kind: OutputKind,
    path: &str,
) -> Result<(), Reported> {
    let result = session.emit(kind);
    instance.timer.lap("MLIR and LLVM");
    let warnings = instance.reporter.backend_messages(session.take_messages());
    let bytes = result.map_err(|error| instance.reporter.backend_error(error))?;
    warnings?;
    instance.write(path, &bytes)?;
    instance.timer.lap("Writing the output");
    Ok(())
}

/// Where `-save-temps` puts the file with this suffix. It never replaces the input.
pub(super) fn kept_file(instance: &CompilerInstance<'_>, suffix: &str) -> Option<String> {
    let actions = &instance.invocation.options.actions;
    let directory = match actions.save_temps? {
        SaveTemps::CurrentDirectory => None,
        SaveTemps::BesideOutput => actions.output.as_deref().and_then(|output| Path::new(output).parent()),
    };
    let path = directory.unwrap_or(Path::new("")).join(instance.input.name_with_suffix(suffix));
    Some(path.to_string_lossy().into_owned()).filter(|path| !crate::output::is_same_file(path, &instance.input.path))
}
