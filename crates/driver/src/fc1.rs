//! The command line of the `-fc1` job for one input.

use std::path::Path;

use options::Keyword;
use options::table::actions::{Action, Phase};
use options::table::codegen::{DebugInfo, OptLevel};
use options::table::inputs::{Input, Language};
use options::table::messages::Colour;

use crate::job::Arguments;
use crate::toolchain::Toolchain;
use crate::{Driver, Result};

/// The action that takes an input to the driver's last phase, or as far as the linker.
pub fn action(options: &options::Options) -> Action {
    let as_ir = options.actions.emit_llvm || options.codegen.effective_lto().is_some();
    match options.actions.phase {
        Phase::Preprocess => Action::Preprocess,
        Phase::Check => Action::SyntaxOnly,
        Phase::Assembly if as_ir => Action::EmitLlvm,
        Phase::Assembly => Action::EmitAssembly,
        Phase::Object | Phase::Link if as_ir => Action::EmitBitcode,
        Phase::Object | Phase::Link => Action::EmitObject,
    }
}

/// The arguments that the jobs of all inputs have.
pub fn common_arguments(driver: &Driver, toolchain: &dyn Toolchain) -> Result<Arguments> {
    let options = &driver.options;
    let code = &driver.options.codegen;
    let mut arguments = Arguments::default();
    arguments.extend(["-fc1", "-triple", driver.target.effective.as_str()]);
    // An action among the arguments of `-Xflang`, such as a dump, replaces the driver's.
    let is_action = |argument: &String| Action::KEYWORDS.iter().any(|(word, _)| word == argument);
    arguments.push_if(!options.actions.for_fc1.iter().any(is_action), action(options).keyword());
    arguments.extend(toolchain.compile_arguments()?);
    arguments.extend(&options.forwarded);
    arguments.push_if(driver.console.colour == Colour::Always, "-fcolor-diagnostics");
    arguments.extend(driver.target.fc1_arguments(options)?);
    arguments.extend(options.float.fc1_arguments());
    arguments.extend(code.level.map(|level| format!("-O{}", level.keyword())));
    arguments.push_if(code.stack_arrays, "-fstack-arrays");
    for (setting, name) in [(code.vectorize_loops, "vectorize-loops"), (code.vectorize_slp, "vectorize-slp")] {
        arguments.extend(setting.map(|on| format!("-{}{name}", if on { "" } else { "no-" })));
    }
    arguments.push_if(code.vector_library.is_none() && has_libmvec(driver), "-fveclib=glibc");
    arguments.extend(code.effective_lto().map(|mode| format!("-flto={}", mode.keyword())));
    if code.debug_info != DebugInfo::None {
        arguments.push(format!("-debug-info-kind={}", code.debug_info.keyword()));
        arguments.extend(code.dwarf_version.map(|version| format!("-dwarf-version={version}")));
    }
    code.llvm_arguments.iter().for_each(|argument| arguments.extend(["-mllvm", argument]));
    if let Ok(directory) = driver.resources.directory() {
        arguments.push("-resource-dir");
        arguments.push_path("", directory);
    }
    arguments.extend(&options.actions.for_fc1);
    Ok(arguments)
}

/// Whether optimised code may call glibc's vector mathematics, which `-lm` brings in, as gfortran's does.
fn has_libmvec(driver: &Driver) -> bool {
    let optimizes = driver.options.codegen.level.unwrap_or_default() != OptLevel::O0;
    optimizes && driver.target.triple.library_name() == "x86_64-linux-gnu"
}

/// The arguments that are one input's own. `output` is `None` for an action that writes no file.
pub fn input_arguments(
    options: &options::Options,
    input: &Input,
    language: Language,
    output: Option<&str>,
) -> Arguments {
    let mut arguments = Arguments::default();
    let rules = &options.dependencies;
    let named_output = options.actions.output.as_deref();
    let is_fortran = language != Language::LlvmIr;
    if is_fortran && (rules.instead_of_compiling || rules.beside_output) {
        let is_linking = options.actions.phase == Phase::Link;
        let file = match (&rules.file, named_output.filter(|&output| !is_linking && output != "-")) {
            (Some(file), _) => file.clone(),
            (None, output) if rules.instead_of_compiling => output.unwrap_or("-").to_owned(),
            (None, Some(output)) => Path::new(output).with_extension("d").to_string_lossy().into_owned(),
            (None, None) => input.name_with_suffix("d"),
        };
        arguments.extend(["-dependency-file", &file]);
        arguments.push_if(rules.skip_system_files, "-no-sys-header-deps");
        if is_linking && rules.targets.is_empty() {
            arguments.extend(["-MQ", named_output.unwrap_or(&input.name_with_suffix("o"))]);
        }
    }
    if options.codegen.coverage {
        let kept = output.filter(|&output| options.actions.phase != Phase::Link && output != "-");
        let notes = kept.map_or(input.name_with_suffix("gcno").into(), |it| Path::new(it).with_extension("gcno"));
        arguments.push_path("-coverage-notes-file=", notes);
    }
    output.inspect(|output| arguments.extend(["-o", output]));
    arguments.extend(["-x", language.keyword()]);
    arguments.push_if(input.path.starts_with('-') && !input.is_stdin(), "--");
    arguments.push(&input.path);
    arguments
}
