//! The command line of the `-fc1` job for one input.

use std::path::Path;

use options::table::actions::{Action, Phase};
use options::table::codegen::{DebugInfo, OptLevel};
use options::table::inputs::{Input, Language};
use options::table::insight::SplitDwarf;
use options::table::messages::Colour;
use options::{Keyword, Options};
use target::System;

use crate::job::Arguments;
use crate::toolchain::{Toolchain, cuda};
use crate::{Driver, Result, assembler, offload, resources};

/// Whether LLVM IR takes the place of assembly and objects.
pub fn writes_ir(options: &Options) -> bool {
    options.actions.emit_llvm || options.codegen.lto.is_some() && !options.codegen.fat_objects
}

/// The action that takes an input to the driver's last phase, or as far as the assembler or the linker.
pub fn action(options: &Options, uses_assembler: bool) -> Action {
    let as_ir = writes_ir(options);
    match options.actions.phase {
        Phase::Preprocess => Action::Preprocess,
        Phase::Check => Action::SyntaxOnly,
        Phase::Assembly if as_ir => Action::EmitLlvm,
        Phase::Assembly => Action::EmitAssembly,
        Phase::Object | Phase::Link if as_ir => Action::EmitBitcode,
        Phase::Object | Phase::Link if uses_assembler => Action::EmitAssembly,
        Phase::Object | Phase::Link => Action::EmitObject,
    }
}

/// The arguments that the jobs of all inputs have.
pub fn common_arguments(driver: &Driver, toolchain: &dyn Toolchain) -> Result<Arguments> {
    let options = &driver.options;
    let code = &driver.options.codegen;
    let mut arguments = Arguments::default();
    arguments.extend(["-fc1", "-triple", driver.target.effective.as_str()]);
    // A dump or MLIR, for which the driver has no option, takes the place of its action.
    let is_replacement = |argument: &String| {
        let named = Action::KEYWORDS
            .iter()
            .find(|(word, _)| argument.starts_with(word) && (argument == word || word.ends_with('=')));
        named.is_some_and(|&(_, action)| action.suffix().is_none() || action == Action::EmitMlir)
    };
    let own = action(options, assembler::is_used(driver));
    arguments.push_if(!options.actions.for_fc1.iter().any(is_replacement), own.keyword());
    arguments.extend(toolchain.compile_arguments()?);
    if offload::only_gpu(driver).is_some() {
        arguments.extend(cuda::libdevice_arguments(driver)?);
    }
    arguments.extend(&options.forwarded);
    arguments.push_if(driver.console.colour == Colour::Always, "-fcolor-diagnostics");
    arguments.extend(driver.target.fc1_arguments(options)?);
    arguments.extend(options.float.fc1_arguments());
    arguments.extend(code.complex_range.arithmetic.map(|range| format!("-complex-range={}", range.keyword())));
    arguments.extend(options.architecture.reciprocal_estimates.iter().map(|list| format!("-mrecip={list}")));
    arguments.push_if(options.language.openmp, "-fopenmp");
    arguments.push_if(code.wrapping_integers, "-fwrapv");
    // flang needs this from `-O3`, and its tests look for it.
    arguments.push_if(code.version_loops.is_none() && code.level == Some(OptLevel::O3), "-fversion-loops-for-stride");
    arguments.extend(code.level.map(|level| format!("-O{}", level.keyword())));
    arguments.push_if(code.stack_arrays, "-fstack-arrays");
    for (setting, name) in [(code.vectorize_loops, "vectorize-loops"), (code.vectorize_slp, "vectorize-slp")] {
        arguments.extend(setting.map(|on| format!("-{}{name}", if on { "" } else { "no-" })));
    }
    arguments.push_if(code.vector_library.is_none() && has_libmvec(driver), "-fveclib=glibc");
    arguments.extend(code.lto.map(|mode| format!("-flto={}", mode.keyword())));
    arguments.push_if(code.lto.is_some() && code.fat_objects, "-ffat-lto-objects");
    if code.debug_info != DebugInfo::None {
        arguments.push(format!("-debug-info-kind={}", code.debug_info.keyword()));
        arguments.extend(code.dwarf_version.map(|version| format!("-dwarf-version={version}")));
    }
    code.llvm_arguments.iter().for_each(|argument| arguments.extend(["-mllvm", argument]));
    code.mlir_arguments.iter().for_each(|argument| arguments.extend(["-mmlir", argument]));
    if options.insight.records_command_line {
        let words =
            std::iter::once(resources::executable().display().to_string()).chain(driver.arguments.iter().cloned());
        let escaped: Vec<_> = words.map(|word| word.replace('\\', "\\\\").replace(' ', "\\ ")).collect();
        arguments.extend(["-record-command-line", &escaped.join(" ")]);
    }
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

/// A file that goes beside the output, or into the current directory if that is not kept.
fn companion(options: &Options, input: &Input, output: Option<&str>, suffix: &str) -> String {
    let Some(output) = output.filter(|&output| !matches!(output, "-" | "/dev/null")).map(Path::new) else {
        return input.name_with_suffix(suffix);
    };
    // The name of an object for a link already tells apart inputs of one name.
    let name = output.file_name().map(Path::new).filter(|_| options.actions.phase == Phase::Link);
    name.unwrap_or(output).with_extension(suffix).to_string_lossy().into_owned()
}

/// Where the debug information of an object is, if it is split.
pub fn split_dwarf_file(driver: &Driver, input: &Input, object: &str) -> Option<String> {
    let options = &driver.options;
    let has_any = options.codegen.debug_info == DebugInfo::Full && options.actions.phase >= Phase::Assembly;
    let can_split = driver.target.triple.system() == System::Elf && !writes_ir(options);
    Some(match options.insight.split_dwarf.filter(|_| has_any && can_split)? {
        SplitDwarf::Single if options.actions.phase == Phase::Object => object.to_owned(),
        // An object that is only linked does not last.
        SplitDwarf::Single | SplitDwarf::Split => companion(options, input, Some(object), "dwo"),
    })
}

/// The arguments that are one input's own. `output` is None for an action that writes no file. `-fc1` writes `written`, which
/// is the same unless an assembler follows.
pub fn input_arguments(
    driver: &Driver,
    input: &Input,
    language: Language,
    output: Option<&str>,
    written: Option<&str>,
) -> Arguments {
    let options = &driver.options;
    let mut arguments = Arguments::default();
    let rules = &options.dependencies;
    let named_output = options.actions.output.as_deref();
    let is_fortran = language.is_fortran();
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
        if (is_linking || written != output) && rules.targets.is_empty() {
            arguments.extend(["-MQ", named_output.unwrap_or(&input.name_with_suffix("o"))]);
        }
    }
    if options.codegen.coverage {
        arguments.push_path("-coverage-notes-file=", companion(options, input, output, "gcno"));
    }
    let insight = &options.insight;
    if insight.saves_record && options.actions.phase >= Phase::Assembly {
        let format = insight.record_format.as_deref().unwrap_or("yaml");
        let file =
            insight.record_file.clone().unwrap_or_else(|| companion(options, input, output, &format!("opt.{format}")));
        arguments.extend(["-opt-record-file", &file, "-opt-record-format", format]);
        insight.record_passes.iter().for_each(|pattern| arguments.extend(["-opt-record-passes", pattern]));
    }
    if let Some(file) = output.and_then(|object| split_dwarf_file(driver, input, object)) {
        arguments.extend(["-split-dwarf-file", &file]);
        if Some(&*file) != output && action(options, assembler::is_used(driver)) == Action::EmitObject {
            arguments.extend(["-split-dwarf-output", &file]);
        }
    }
    written.inspect(|written| arguments.extend(["-o", written]));
    arguments.extend(["-x", language.keyword()]);
    arguments.push_if(input.path.starts_with('-') && !input.is_stdin(), "--");
    arguments.push(&input.path);
    arguments
}
