//! Blocks of statements: constructs, branches, and the scopes that a debugger sees.
//!
//! Constructs and OpenMP's directives nest in each other, so they are one layer.

mod advice;
mod associate;
mod block;
mod branch;
mod debug;
mod directive;
mod entries;
mod loops;
mod select;

use ir::Value;

use self::branch::Branches;
pub(crate) use self::entries::Entries;
use crate::emit::{Emitter, layer};
use crate::openmp::Threads;

pub(crate) struct Constructs<'a> {
    threads: Threads<'a>,
    branches: Branches,
    /// The innermost construct that is described for a debugger, by its position in the function's description.
    described: Option<usize>,
}

layer!(Constructs defers, threads: Threads<'a>);

impl<'a> Constructs<'a> {
    pub fn new(emitter: Emitter<'a>) -> Constructs<'a> {
        Constructs { threads: Threads::new(emitter), branches: Branches::default(), described: None }
    }

    /// Returns from the function, and adds it to the module.
    pub fn finish(self, result: Option<Value>) -> ir::SymbolId {
        self.threads.finish(result)
    }
}
