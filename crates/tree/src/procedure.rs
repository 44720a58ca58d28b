//! Procedures and their characteristics.

use super::{CharacteristicsId, Constant, Convention, Expr, StorageId, SymbolId};

#[derive(Clone, Debug)]
pub struct Procedure {
    pub kind: ProcedureKind,
    pub characteristics: CharacteristicsId,
    /// For a procedure pointer: null, or its initial target.
    pub init: Option<Constant>,
    /// For a procedure pointer in a common block, its place there.
    pub storage: Option<(StorageId, u64)>,
    /// For a procedure pointer component, the position of the passed-object dummy argument.
    pub pass: Option<usize>,
}

impl Procedure {
    pub fn new(kind: ProcedureKind, characteristics: CharacteristicsId) -> Procedure {
        Procedure { kind, characteristics, init: None, storage: None, pass: None }
    }
}

#[derive(Clone, Debug)]
pub enum ProcedureKind {
    External,
    /// Named after the symbol's scope. For a separate module procedure, that is the scope of its interface: the
    /// subprogram that defines it has a symbol of its own, whose `interface` leads there.
    Module {
        interface: Option<SymbolId>,
    },
    Internal,
    /// A dummy procedure or a procedure pointer, which the attributes tell apart. It may be both.
    Indirect,
    AbstractInterface,
    /// The body has the result's type, but not yet its length.
    StatementFunction(Box<Expr>),
    /// A specific intrinsic function as an actual argument or a pointer target: a function of the symbol's name whose
    /// body is this expression of its dummy arguments.
    SpecificIntrinsic(Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dummy {
    /// A data object or a procedure.
    Entity(SymbolId),
    AlternateReturn,
}

/// What a caller knows of a procedure. It drives checking, generic resolution and the calling convention.
///
/// The symbols are those of the subprogram or interface body, so their specification expressions refer to each other.
#[derive(Clone, Debug, Default)]
pub struct Characteristics {
    /// If not, the dummy arguments are unknown.
    pub is_explicit: bool,
    pub dummies: Vec<Dummy>,
    /// Present for every function, even with an implicit interface: an object or a procedure pointer.
    pub result: Option<SymbolId>,
    pub is_pure: bool,
    /// It is pure too.
    pub is_simple: bool,
    pub is_elemental: bool,
    /// Declared RECURSIVE.
    pub is_recursive: bool,
    /// Declared NON_RECURSIVE.
    pub is_non_recursive: bool,
    pub convention: Convention,
}

impl Characteristics {
    pub fn is_bind_c(&self) -> bool {
        self.convention == Convention::C
    }
}
