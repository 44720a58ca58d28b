//! The intermediate representation between lowering and code generation.
//!
//! It is small and structured: loops and conditionals nest, and plain branches serve GO TO. Fortran's types and
//! descriptors are gone by now; what Fortran guarantees remains, as flags and attributes. A finished function
//! becomes a [`graph::Graph`], which is verified and simplified before code generation reads it.

mod builder;
pub mod debug;
mod function;
pub mod graph;
mod module;
mod op;
pub mod openmp;
mod outline;
mod partition;
mod print;
mod specialize;
mod types;

pub use builder::Builder;
pub use function::{Block, Function, Inlining, Inst, Label, Slot, Value, ValueData, ValueDef, any_inst, for_each_inst};
pub use module::{Global, Linkage, Location, Module, Piece, PieceData, SignatureId, Symbol, SymbolId, SymbolKind};
pub use op::{Access, AliasSet, AtomicOp, BinaryOp, Comparison, MathFn, Op, UnaryOp};
pub use partition::Part;
pub use specialize::specialize;
pub use types::{Aggregate, Float, Param, ParamAttributes, Passing, Returns, Signature, Type};
