//! A function as basic blocks with parameters: the form that is verified, simplified and turned into code.

pub mod dominators;
mod verify;

use smallvec::SmallVec;

use crate::{Function, Inst, Location, LoopTraits, SymbolId, Value};

pub use verify::verify_globals;

/// A way in which a module breaks the rules of the IR. It is the compiler's fault, unless the IR was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The function or global that has it.
    pub symbol: SymbolId,
    pub location: Location,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Edge {
    /// An index into [`Graph::blocks`].
    pub target: usize,
    /// One for each parameter of the target.
    pub args: Vec<Value>,
}

/// How a block chooses among its edges.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    Jump,
    /// The first edge if true, otherwise the second.
    Branch(Value),
    /// The end of the body of the loop with this index: round again if true, otherwise out.
    Latch(Value, usize),
    /// The first edge is the default, and each case has one after it.
    Switch(Value, Vec<i128>),
    Return(Option<Value>),
    #[default]
    Unreachable,
}

impl Exit {
    pub fn operand(&self) -> Option<Value> {
        match self {
            Exit::Branch(value) | Exit::Latch(value, _) | Exit::Switch(value, _) => Some(*value),
            Exit::Return(value) => *value,
            Exit::Jump | Exit::Unreachable => None,
        }
    }

    pub fn operand_mut(&mut self) -> Option<&mut Value> {
        match self {
            Exit::Branch(value) | Exit::Latch(value, _) | Exit::Switch(value, _) => Some(value),
            Exit::Return(value) => value.as_mut(),
            Exit::Jump | Exit::Unreachable => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct BasicBlock {
    pub params: Vec<Value>,
    /// None of them is a control operation.
    pub insts: Vec<Inst>,
    pub exit: Exit,
    pub exit_location: Location,
    pub edges: SmallVec<[Edge; 2]>,
    /// The innermost loop around it, as an index into [`Graph::loops`].
    pub in_loop: Option<usize>,
}

impl BasicBlock {
    /// The values that its exit and its edges use.
    pub fn outgoing(&self) -> impl Iterator<Item = Value> {
        self.exit.operand().into_iter().chain(self.edges.iter().flat_map(|edge| edge.args.iter().copied()))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub parent: Option<usize>,
    /// After the pass `independence`, the promise of an independent loop covers all its loads and stores.
    pub traits: LoopTraits,
}

#[derive(Clone, Debug)]
pub struct Graph {
    /// Its body is empty.
    pub function: Function,
    /// In the order of the source. The first is the entry, which no edge leads to; all can be reached from it.
    pub blocks: Vec<BasicBlock>,
    pub loops: Vec<Loop>,
}

impl Graph {
    /// The loops around a block, from the inside out.
    pub fn loops_around(&self, block: &BasicBlock) -> impl Iterator<Item = usize> {
        std::iter::successors(block.in_loop, |&inner| self.loops[inner].parent)
    }

    /// The blocks that can be reached, each after those that dominate it.
    pub fn reverse_postorder(&self) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut seen = vec![false; self.blocks.len()];
        let mut stack = vec![(0, self.blocks[0].edges.iter().rev())];
        while let Some((block, edges)) = stack.last_mut() {
            match edges.find(|edge| !seen[edge.target]) {
                Some(edge) => {
                    seen[edge.target] = true;
                    stack.push((edge.target, self.blocks[edge.target].edges.iter().rev()));
                }
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
        order.reverse();
        order
    }
}
