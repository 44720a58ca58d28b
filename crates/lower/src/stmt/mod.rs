//! The statements that neither branch nor hold a block of any kind of statement: assignment with WHERE and FORALL,
//! allocation, image control, and the declaration of local variables.

mod action;
mod allocate;
mod assign;
mod image;
mod local;
mod masked;

use ir::Value;

use crate::emit::{Emitter, layer};
use crate::expr::Evaluator;

/// It adds no state. It keeps expressions from reaching statements, and these statements from branching.
pub(crate) struct Statements<'a> {
    evaluator: Evaluator<'a>,
}

layer!(Statements<'a>, evaluator: Evaluator<'a>);

impl<'a> Statements<'a> {
    pub fn new(emitter: Emitter<'a>) -> Statements<'a> {
        Statements { evaluator: Evaluator::new(emitter) }
    }

    /// Returns from the function, and adds it to the module.
    pub fn finish(self, result: Option<Value>) -> ir::SymbolId {
        self.evaluator.finish(result)
    }
}
