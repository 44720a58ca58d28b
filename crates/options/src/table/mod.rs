//! The options, by group. To add one, add a row to its group, and a field to the struct beside it.

pub mod actions;
pub mod architecture;
pub mod checks;
pub mod codegen;
pub mod dependencies;
pub mod dialect;
pub mod float;
mod gcc;
mod gfortran;
pub mod hardening;
pub mod inputs;
pub mod insight;
pub mod language;
pub mod link;
pub mod messages;
pub mod modules;
pub mod offload;
pub mod source;
pub mod target;
pub mod toolchain;
mod unsupported;

use crate::row::Opt;

/// Everything that a command line says, for either driver.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub actions: actions::ActionOptions,
    pub inputs: inputs::InputOptions,
    pub source: source::SourceOptions,
    pub dependencies: dependencies::DependencyOptions,
    pub language: language::LanguageOptions,
    pub dialect: dialect::DialectOptions,
    pub offload: offload::OffloadOptions,
    pub modules: modules::ModuleOptions,
    pub messages: messages::MessageOptions,
    pub target: target::TargetOptions,
    pub architecture: architecture::ArchitectureOptions,
    pub codegen: codegen::CodegenOptions,
    pub insight: insight::InsightOptions,
    pub float: float::FloatOptions,
    pub environment: float::EnvironmentOptions,
    pub checks: checks::CheckOptions,
    pub hardening: hardening::HardeningOptions,
    pub link: link::LinkOptions,
    pub toolchain: toolchain::ToolchainOptions,
    /// The arguments that the driver hands to `-fc1` as they were written.
    pub forwarded: Vec<String>,
    /// Warnings about the command line itself.
    pub warnings: Vec<String>,
}

impl Options {
    pub(crate) fn add_input(&mut self, path: &str) {
        self.link.items.push(link::LinkItem::Input(self.inputs.files.len()));
        self.inputs.add(path);
    }
}

pub(crate) struct Group {
    pub title: &'static str,
    pub rows: &'static [Opt],
}

pub(crate) static GROUPS: &[Group] = &[
    Group { title: "Actions", rows: actions::ACTIONS },
    Group { title: "Dumps", rows: actions::DUMPS },
    Group { title: "Questions", rows: actions::QUERIES },
    Group { title: "Input language", rows: inputs::ROWS },
    Group { title: "Source form and preprocessing", rows: source::ROWS },
    Group { title: "Dependency files", rows: dependencies::ROWS },
    Group { title: "Language", rows: language::ROWS },
    Group { title: "Dialects and conventions of other compilers", rows: dialect::ROWS },
    Group { title: "Offloading", rows: offload::ROWS },
    Group { title: "Modules", rows: modules::ROWS },
    Group { title: "Messages", rows: messages::ROWS },
    Group { title: "Target", rows: target::ROWS },
    Group { title: "Single architectures", rows: architecture::ROWS },
    Group { title: "Position independence", rows: target::PIC },
    Group { title: "Optimisation", rows: codegen::OPTIMISATION },
    Group { title: "Code generation", rows: codegen::CODE },
    Group { title: "Profiles and coverage", rows: codegen::PROFILES },
    Group { title: "Records for other tools", rows: insight::ROWS },
    Group { title: "LLVM and MLIR", rows: codegen::BACKEND },
    Group { title: "Floating point", rows: float::ROWS },
    Group { title: "Checks at run time", rows: checks::ROWS },
    Group { title: "Hardening", rows: hardening::ROWS },
    Group { title: "Linking", rows: link::ROWS },
    Group { title: "Toolchains", rows: toolchain::ROWS },
    Group { title: "Accepted for gfortran's sake", rows: gfortran::ROWS },
    Group { title: "Accepted for GCC's sake", rows: gcc::ROWS },
    Group { title: "Rejected as not yet implemented", rows: unsupported::ROWS },
];

pub(crate) fn rows() -> impl Iterator<Item = &'static Opt> {
    GROUPS.iter().flat_map(|group| group.rows)
}
