//! The typed tree: the program as analysis leaves it, and all that lowering sees.
//!
//! Names are resolved to the entities themselves, generics to specifics, defined operations to calls; conversions are
//! explicit and constant expressions are folded. Array expressions stay whole. Nothing here says how data is stored.

mod advice;
mod compatibility;
mod constant;
mod contiguity;
mod expr;
pub mod intrinsic;
pub mod io;
pub mod layout;
mod lifetime;
pub mod measures;
pub mod openmp;
mod procedure;
mod properties;
mod same_type;
mod scoping;
pub mod sequence;
pub mod shape;
mod stmt;
mod symbol;
mod types;
mod walk;

use std::ops::{Index, IndexMut};

pub use advice::{Advice, Unrolling};
pub use constant::*;
pub use contiguity::contiguity;
pub use expr::*;
use la_arena::{Arena, Idx};
pub use procedure::*;
pub use stmt::*;
pub use symbol::*;
pub use types::*;

use target::Target;

pub type ScopeId = Idx<Scope>;
pub type SymbolId = Idx<Symbol>;
pub type DerivedTypeId = Idx<DerivedType>;
pub type CharacteristicsId = Idx<Characteristics>;
pub type StorageId = Idx<Storage>;

/// One source file, and what it uses of other modules.
#[derive(Debug, Default)]
pub struct Program {
    pub target: Target,
    pub evaluation: Option<measures::Evaluation>,
    pub scopes: Arena<Scope>,
    pub symbols: Arena<Symbol>,
    pub derived_types: Arena<DerivedType>,
    pub characteristics: Arena<Characteristics>,
    pub storage: Arena<Storage>,
    /// The program units of this file, in order.
    pub units: Vec<Unit>,
    /// One of the modules that it uses, directly or not, is gfortran's.
    pub may_meet_gfortran: bool,
    /// OpenMP's REQUIRES has UNIFIED_SHARED_MEMORY, here or in a module that is used.
    pub requires_unified_memory: bool,
    /// For the variables in OpenMP's declarative ALLOCATE. No handle needs a local variable.
    pub allocators: std::collections::HashMap<SymbolId, openmp::Allocator>,
    /// By the span of the statement that it is for.
    pub advice: std::collections::HashMap<source::Span, Advice>,
}

macro_rules! index_by_id {
    ($($field:ident: $ty:ty),*) => {$(
        impl Index<Idx<$ty>> for Program {
            type Output = $ty;

            fn index(&self, id: Idx<$ty>) -> &$ty {
                &self.$field[id]
            }
        }

        impl IndexMut<Idx<$ty>> for Program {
            fn index_mut(&mut self, id: Idx<$ty>) -> &mut $ty {
                &mut self.$field[id]
            }
        }
    )*};
}

index_by_id!(
    scopes: Scope, symbols: Symbol, derived_types: DerivedType, characteristics: Characteristics, storage: Storage
);

/// A program unit or a subprogram.
#[derive(Debug)]
pub struct Unit {
    /// Its kind says what sort of unit this is.
    pub scope: ScopeId,
    /// For a subprogram, the procedure that it defines and then those of its ENTRY statements.
    pub procedures: Vec<SymbolId>,
    /// The execution part. The END statement is its last statement: a [`StmtKind::Return`].
    pub body: Block,
    /// Module or internal subprograms.
    pub contains: Vec<Unit>,
    pub span: source::Span,
}

impl Unit {
    /// Each unit, followed by those that it contains.
    pub fn with_contained(units: &[Unit]) -> Vec<&Unit> {
        units.iter().flat_map(|unit| [unit].into_iter().chain(Unit::with_contained(&unit.contains))).collect()
    }
}
