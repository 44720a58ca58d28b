//! Lowering: from the typed tree to the IR. Storage, temporaries and calling conventions are decided here.

mod array;
mod assign;
mod call;
mod check;
mod cleanup;
mod context;
mod control;
mod data;
mod debug;
mod derived;
mod expr;
mod intrinsic;
mod io;
mod names;
mod openmp;
mod options;
mod stmt;
mod symbolic;
mod trip_count;
mod unit;
mod value;
mod walk;

pub use abi::intrinsics::ieee::flag as exception;
use context::Lower;
pub use options::{Checks, Fill, Options, RealFill};
use source::{Diagnostic, SourceMap};
use tree::Program;

/// Lowers a program that has no errors. It fails only on what is not yet implemented, and on symbols that clash.
pub fn lower(program: &Program, sources: &SourceMap, options: &Options) -> Result<ir::Module, Vec<Diagnostic>> {
    let mut lower = Lower::new(program, sources, options);
    lower.program_units();
    lower.mark_weak_symbols();
    lower.module.changes_rounding = lower.effects.anywhere().contains(analysis::Effects::CHANGES_ROUNDING);
    if options.optimize {
        ir::specialize(&mut lower.module);
    }
    if lower.diagnostics.is_empty() { Ok(lower.module) } else { Err(lower.diagnostics) }
}
