//! What one `-fc1` command line asks for.

use std::path::PathBuf;

use options::table::actions::{Action, Query};
use options::table::inputs::{Input, Language};
use options::{Options, Tool};
use target::{Arch, Triple};

use crate::offload::Device;
use crate::report::Reporter;
use crate::{Level, Reported, Status, output};

pub struct CompilerInvocation {
    pub(crate) options: Options,
    /// As it was written, which is how the output records it.
    pub(crate) triple_as_written: String,
    pub(crate) triple: Triple,
    pub(crate) devices: Vec<Device>,
    pub(crate) plugins: Vec<codegen::Plugin>,
    pub(crate) resource_directory: Option<PathBuf>,
    /// The result of COMPILER_OPTIONS.
    pub(crate) command_line: String,
}

impl CompilerInvocation {
    /// Reads the arguments after `-fc1` and sets up what they ask of the whole process. `Err` means that there is
    /// nothing to compile, since a fault was reported or a question answered.
    pub fn new(
        arguments: &[String],
        default_resources: impl FnOnce() -> Option<PathBuf>,
    ) -> Result<CompilerInvocation, Status> {
        let options::Parsed { options, errors } = options::parse(Tool::Fc1, arguments);
        let messages = options.messages.clone();
        let mut reporter = Reporter::new(&messages);
        errors.iter().for_each(|error| reporter.message(Level::Error, error));
        options.warnings.iter().for_each(|warning| reporter.message(Level::Warning, warning));

        let triple_as_written = options.target.triple.clone().unwrap_or_else(codegen::target::host_triple);
        let resource_directory = options.toolchain.resource_directory.as_ref().map(PathBuf::from);
        let mut invocation = CompilerInvocation {
            triple: Triple::new(codegen::target::normalize_triple(&triple_as_written)),
            triple_as_written,
            devices: Vec::new(),
            plugins: Vec::new(),
            resource_directory: resource_directory.or_else(default_resources),
            command_line: without_file_names(arguments, &options),
            options,
        };
        let outcome = if errors.is_empty() { invocation.prepare(&mut reporter) } else { Err(Reported) };
        output::to_standard_error(&reporter.finish());
        match outcome {
            Ok(true) => Ok(invocation),
            Ok(false) => Err(Status::Success),
            Err(Reported) => Err(Status::Failure),
        }
    }

    /// Returns whether there is something to compile.
    fn prepare(&mut self, reporter: &mut Reporter<'_>) -> Result<bool, Reported> {
        if let Some(query) = &self.options.actions.query {
            let answer = self.answer(query).map_err(|error| reporter.backend_error(error))?;
            return output::write("-", answer.as_bytes()).map(|()| false).map_err(|error| reporter.error(error));
        }
        // Plugins come first, since they may add options to LLVM's parser.
        let backend = &self.options.codegen;
        let loaded = backend.loaded_libraries.iter().try_for_each(|path| codegen::load_library(path));
        loaded.map_err(|error| reporter.backend_error(error))?;
        let plugins = backend.plugins.iter().map(|path| codegen::Plugin::load(path)).collect::<Result<_, _>>();
        self.plugins = plugins.map_err(|error| reporter.backend_error(error))?;
        if self.has_backend_arguments() {
            let timers = self.options.messages.time_report.then(|| "-time-passes".to_owned());
            let llvm_arguments: Vec<_> = backend.llvm_arguments.iter().cloned().chain(timers).collect();
            codegen::forward_options("rflang", &llvm_arguments, &self.own_mlir_arguments())
                .map_err(|error| reporter.backend_error(error))?;
        }

        let action = self.options.actions.action();
        if action.suffix().is_some() {
            codegen::target::check_triple(&self.triple_as_written).map_err(|error| reporter.backend_error(error))?;
        }
        self.devices = Device::all(&self.options, &self.triple).map_err(|text| reporter.error(text))?;
        self.check_vector_scale().map_err(|text| reporter.error(text))?;
        match self.options.inputs.files.len() {
            _ if action == Action::InitOnly => {
                reporter.message(Level::Warning, "Use `-init-only` for testing purposes only");
                Ok(false)
            }
            2.. if self.options.actions.output.as_deref().is_some_and(|output| output != "-") => {
                Err(reporter.error("cannot specify -o when generating multiple output files"))
            }
            _ => Ok(true),
        }
    }

    fn check_vector_scale(&self) -> Result<(), String> {
        let scale = self.options.architecture.vector_scale;
        if scale != Default::default() && !matches!(self.triple.arch(), Arch::AArch64 | Arch::RiscV32 | Arch::RiscV64) {
            let name = self.triple.arch_name();
            return Err(format!("`-mvscale-max` and `-mvscale-min` are not supported for this architecture: {name}"));
        }
        let most = if self.triple.arch() == Arch::AArch64 { 16 } else { 1024 };
        if scale.min.max(scale.max) > Some(most) {
            return Err(format!(
                "`-mvscale-min` and `-mvscale-max` cannot be greater than {most} for this architecture"
            ));
        }
        match scale.min.zip(scale.max) {
            Some((min, max)) if min > max => Err("`-mvscale-min` cannot be greater than `-mvscale-max`".to_owned()),
            _ => Ok(()),
        }
    }

    /// Those of `-mmlir` that are for this process. `rflang-fir` knows flang's too, and gets them all.
    fn own_mlir_arguments(&self) -> Vec<String> {
        // Builds for flang ask with these for what rflang does anyway.
        const NEEDLESS: [&str; 3] = ["fdynamic-heap-array", "allow-assumed-rank", "unsafe-cray-pointers"];
        let arguments = &self.options.codegen.mlir_arguments;
        let is_fir = |input: &Input| {
            let is_mlir = input.language(Tool::Fc1) == Some(Language::Mlir);
            is_mlir
                && (input.is_stdin()
                    || std::fs::read(&input.path).is_ok_and(|text| crate::fir::is_flangs(&input.path, &text)))
        };
        let has_only_fir = !arguments.is_empty() && self.options.inputs.files.iter().all(is_fir);
        let is_own = |argument: &&String| match argument.trim_start_matches('-') {
            name if has_only_fir => ["mlir-", "help", "version"].iter().any(|start| name.starts_with(start)),
            name => !NEEDLESS.contains(&name),
        };
        arguments.iter().filter(is_own).cloned().collect()
    }

    /// Whether the option parsers of LLVM and MLIR are told anything.
    pub(crate) fn has_backend_arguments(&self) -> bool {
        let backend = &self.options.codegen;
        self.options.messages.time_report || !backend.llvm_arguments.is_empty() || !self.own_mlir_arguments().is_empty()
    }

    fn answer(&self, query: &Query) -> codegen::Result<String> {
        Ok(match query {
            Query::Help { hidden } => options::help(Tool::Fc1, *hidden),
            Query::SupportedCpus => codegen::target::supported_cpus(self.triple.as_str())?.join("\n") + "\n",
            _ => format!("{}\nLLVM version {}\n", options::banner(), codegen::target::llvm_version()),
        })
    }
}

/// The names of temporary files would make each build of a program differ from the last.
fn without_file_names(arguments: &[String], options: &Options) -> String {
    const NAMES_A_FILE: [&str; 9] = [
        "-o",
        "-x",
        "-resource-dir",
        "-dependency-file",
        "-MQ",
        "-opt-record-file",
        "-split-dwarf-file",
        "-split-dwarf-output",
        "-record-command-line",
    ];
    let mut kept = Vec::new();
    let mut rest = arguments.iter().map(String::as_str);
    while let Some(argument) = rest.next() {
        if NAMES_A_FILE.contains(&argument) {
            rest.next();
        } else if !options.inputs.files.iter().any(|input| input.path == argument) {
            kept.push(argument);
        }
    }
    kept.join(" ")
}
