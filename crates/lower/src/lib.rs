//! Lowering: from the typed tree to the IR. Storage, temporaries and calling conventions are decided here.
//!
//! The modules are layers, listed from the lowest. Each has one type with its state, and imports only from those before
//! it. A layer dereferences to the one below, so a file may touch what the type that it imports does, and no more.

mod options;

mod query;

mod plan;

mod header;

mod module;

mod emit;

mod memory;

mod value;

mod intrinsic;

mod expr;

mod io;

mod stmt;

mod openmp;

mod construct;

mod unit;

pub use abi::intrinsics::ieee::flag as exception;
pub use abi::io::habit;
pub use header::{Declared, c_header};
pub use options::{Checks, Fill, Offloading, Options, RealFill, Repacking};
pub use plan::{ExternalReference, Externals, externals};
use source::{Diagnostic, SourceMap};
use tree::Program;

pub struct Lowered {
    pub module: ir::Module,
    /// Empty unless the options ask for offloading.
    pub manifest: ir::device::Manifest,
    pub warnings: Vec<Diagnostic>,
}

/// Lowers a program that has no errors. It fails only on what is not yet implemented, and on symbols that clash.
pub fn lower(program: &Program, sources: &SourceMap, options: &Options) -> Result<Lowered, Vec<Diagnostic>> {
    let plan = plan::Plan::new(program, options);
    module::build(&plan, sources, unit::lower_units)
}
