//! The options that change what a program means, and where its modules are.

use std::path::PathBuf;

use target::Target;

pub use fold::{Conventions, DefaultKinds};

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    pub kinds: DefaultKinds,
    /// Where to look for the user's modules, in order. The caller includes the current directory.
    pub module_directories: Vec<PathBuf>,
    /// Where to look for intrinsic modules that are not built in.
    pub intrinsic_module_directories: Vec<PathBuf>,
    /// Where the system keeps those of installed libraries. They come last.
    pub system_module_directories: Vec<PathBuf>,
    /// Where module files are written.
    pub module_output_directory: PathBuf,
    /// With its dot.
    pub module_suffix: String,
    /// Debug information will describe types, and the types that their pointers lead to.
    pub describes_types: bool,
    /// `-fimplicit-none`
    pub implicit_none: bool,
    /// `-fimplicit-none-ext`
    pub implicit_none_external: bool,
    /// `-fno-automatic`: save the local variables of subprograms that are not recursive.
    pub save_locals: bool,
    /// `-fmodule-private`
    pub private_modules: bool,
    /// SIGN takes a negative zero as positive.
    pub unsigned_zero: bool,
    /// A module file has the private entities even of a module with no separate module procedure.
    pub whole_module_files: bool,
    /// `-std=legacy`.
    pub legacy: bool,
    /// `-fdec`.
    pub dec: bool,
    /// `.and.` and the others take integers.
    pub logical_operators_on_bits: bool,
    /// A character literal may stand where a Hollerith constant may.
    pub characters_as_hollerith: bool,
    /// `-fsave-main-program`
    pub save_main_program: bool,
    /// The date of the OpenMP specification, as `_OPENMP` has it, if OpenMP is enabled.
    pub openmp: Option<u32>,
    /// `-fdo-concurrent-to-openmp=`
    pub concurrency: Concurrency,
    /// The kinds of device that target regions are compiled for.
    pub devices: Vec<abi::device::Kind>,
    /// The first part of the triple, which the trait ARCH of OpenMP names.
    pub architecture: String,
    /// The optimiser may assume that no real is infinite.
    pub no_infinities: bool,
    /// The year of the standard whose successors' features are reported.
    pub standard: Option<u16>,
    /// The result of COMPILER_OPTIONS.
    pub command_line: String,
    /// Fill [`Analysis::references`](crate::Analysis::references).
    pub record_references: bool,
    /// Fill [`Analysis::expression_texts`](crate::Analysis::expression_texts).
    pub record_expressions: bool,
}

/// What runs DO CONCURRENT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concurrency {
    OneThread,
    Threads,
    Device,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            target: Target::default(),
            kinds: DefaultKinds::default(),
            module_directories: vec![PathBuf::from(".")],
            intrinsic_module_directories: Vec::new(),
            system_module_directories: Vec::new(),
            module_output_directory: PathBuf::from("."),
            module_suffix: ".mod".to_owned(),
            describes_types: false,
            implicit_none: false,
            implicit_none_external: false,
            save_locals: false,
            private_modules: false,
            unsigned_zero: false,
            whole_module_files: false,
            legacy: false,
            dec: false,
            logical_operators_on_bits: false,
            characters_as_hollerith: false,
            save_main_program: false,
            openmp: None,
            concurrency: Concurrency::OneThread,
            devices: Vec::new(),
            architecture: "x86_64".into(),
            no_infinities: false,
            standard: None,
            command_line: String::new(),
            record_references: false,
            record_expressions: false,
        }
    }
}
