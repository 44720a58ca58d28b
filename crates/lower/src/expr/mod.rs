//! Expressions, and what each name stands for in the current function.

mod allocator;
mod call;
mod coindexed;
mod conditional;
mod constructor;
mod designator;
mod dummy;
mod host;
mod image;
mod logical;
mod operands;
mod operation;
mod parameters;
mod pointer;
mod range;
mod status;
mod structure;
mod variable;
mod vector_bounds;

use indexmap::IndexSet;
use ir::Value;
use tree::{Attributes, SymbolId};

pub(crate) use self::coindexed::notifies;
pub(crate) use self::designator::Designated;
pub(crate) use self::dummy::Side;
use self::host::HostFrame;
pub(crate) use self::range::{CountedLoops, Range};
pub(crate) use self::variable::{Names, Variable};
use crate::emit::{Emitter, layer};
use crate::memory::Parameters;
use crate::plan::Overlaps;
use crate::value::Values;

/// What the user of an expression needs of it. An operand shares the context of its operation, but a subscript or an
/// argument of a function that is not elemental starts afresh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    Ordinary,
    /// An index, in which products are known not to overflow.
    Subscript,
    /// Under WHERE, where only some elements may be computed (F2023 10.2.3.2).
    Masked,
    /// The value of an intrinsic assignment, which is only read, so that no copy of coindexed data goes back.
    Assigned,
    /// The variable of one that defines all its bytes, so that a copy of coindexed data need not be fetched.
    Overwritten,
    /// A variable may be named that has no data, so there is nothing to check.
    Inquiry,
}

/// What [`Evaluator::enter_outlined`] has set aside.
pub(crate) struct Outside {
    pub names: Names,
    frame: HostFrame,
    visible: IndexSet<SymbolId>,
}

pub(crate) struct Evaluator<'a> {
    values: Values<'a>,
    names: Names,
    frame: HostFrame,
    /// The length parameters that the declaration of a component refers to, while it is evaluated.
    enclosing_parameters: Option<Parameters>,
    /// Under `-g`, the variables that a debugger should see: those of the function's scopes, and the others that it uses.
    visible: IndexSet<SymbolId>,
    shared_vectors: vector_bounds::SharedVectors,
    /// The argument of the inquiry in hand, by its identity. If it is coindexed, its data stays where it is.
    inquired: Option<*const tree::Designator>,
    /// Likewise the actual argument in hand, if its dummy argument may be an array.
    sequence: Option<*const tree::Designator>,
}

layer!(Evaluator<'a>, values: Values<'a>);

impl<'a> Evaluator<'a> {
    pub fn new(emitter: Emitter<'a>) -> Evaluator<'a> {
        Evaluator {
            values: Values::new(emitter),
            names: Names::default(),
            frame: HostFrame::default(),
            enclosing_parameters: None,
            visible: IndexSet::new(),
            shared_vectors: Vec::new(),
            inquired: None,
            sequence: None,
        }
    }

    /// Returns from the function, and adds it to the module.
    pub fn finish(self, result: Option<Value>) -> ir::SymbolId {
        self.values.finish(result)
    }

    pub fn overlaps(&self) -> Overlaps<'_> {
        Overlaps { program: self.program, selectors: &self.names.selectors }
    }

    /// Begins code that is to become a function of its own, which sees the same variables.
    pub fn enter_outlined(&mut self) -> Outside {
        let names = self.names.clone();
        // Another thread must find its own instance.
        let program = self.program;
        self.names.variables.retain(|&id, _| !program[id].has(Attributes::THREADPRIVATE));
        let frame = self.frame.for_region();
        Outside { names, frame: std::mem::replace(&mut self.frame, frame), visible: self.take_visible() }
    }

    pub fn leave_outlined(&mut self, outside: Outside) {
        self.release_trampolines();
        Outside { names: self.names, frame: self.frame, visible: self.visible } = outside;
    }

    pub fn note_use_for_debugger(&mut self, id: SymbolId) {
        if self.options.debug {
            self.visible.insert(id);
        }
    }

    pub fn take_visible(&mut self) -> IndexSet<SymbolId> {
        std::mem::take(&mut self.visible)
    }
}
