//! The intermediate representation between lowering and code generation.
//!
//! It is small and structured: loops and conditionals nest, and plain branches serve GO TO. Fortran's types and
//! descriptors are gone by now; what Fortran guarantees remains, as flags and attributes. The passes of the crate
//! `opt` turn each function into a [`graph::Graph`], which code generation reads.

mod builder;
pub mod debug;
pub mod device;
mod excerpt;
mod function;
pub mod graph;
mod loops;
mod module;
mod op;
pub mod openmp;
mod outline;
mod partition;
mod remark;
pub mod text;
mod types;

pub use builder::Builder;
pub use excerpt::Definitions;
pub use function::{
    Block, Function, Inlining, Inst, Label, Slot, Value, ValueData, ValueDef, any_inst, for_each_inst, visit_insts,
};
pub use loops::{Loop, LoopTraits, Unroll};
pub use module::{Global, Linkage, Location, Module, Piece, PieceData, SignatureId, Symbol, SymbolId, SymbolKind};
pub use op::{Access, AliasSet, AtomicOp, BinaryOp, Comparison, MathFn, Op, Subscript, UnaryOp};
pub use partition::Part;
pub use remark::{Outcome, Remark};
pub use types::{Aggregate, Float, Param, ParamAttributes, Passing, Returns, Signature, Type};
