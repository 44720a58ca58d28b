//! What a debugger is told of the source: its types, variables, procedures and modules.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::{Location, SymbolId};

/// An index into [`Program::types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Signed,
    Unsigned,
    Float,
    Complex,
    Boolean,
    Character,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Constant(i64),
    /// The `I64` at this offset in the object.
    Stored(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dimension {
    pub lower: Quantity,
    /// Absent if nothing records it.
    pub count: Option<Quantity>,
    /// In bytes. Absent if the elements are adjacent.
    pub stride: Option<Quantity>,
}

/// Where the elements of an array are. Unless they are inside it, the object starts with their address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Elements {
    Inside,
    Elsewhere,
    /// These two have no elements while the address is null.
    Allocated,
    Associated,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub name: String,
    pub offset: u64,
    pub size: u64,
    pub ty: TypeId,
}

/// Sizes are in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Basic {
        name: String,
        size: u64,
        encoding: Encoding,
    },
    Pointer(Option<TypeId>),
    /// If its size is stored, the object starts with the address of the characters.
    Text(Quantity),
    /// The first dimension varies fastest.
    Array {
        element: TypeId,
        dimensions: Vec<Dimension>,
        elements: Elements,
    },
    Record {
        name: String,
        size: u64,
        members: Vec<Member>,
    },
    /// A record as its own members refer to it.
    Incomplete(String),
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub location: Location,
    pub ty: TypeId,
}

/// A variable whose address an [`Op::Describe`](crate::Op::Describe) gives.
#[derive(Clone, Debug)]
pub struct Local {
    pub variable: Variable,
    /// Its position among the arguments, from 1; otherwise 0.
    pub argument: u32,
    /// An index into [`Procedure::constructs`].
    pub construct: Option<usize>,
}

/// A variable in a global.
#[derive(Clone, Debug)]
pub struct Static {
    pub variable: Variable,
    pub symbol: SymbolId,
    pub offset: u64,
    pub common_block: Option<String>,
}

/// Statements that have variables of their own.
#[derive(Clone, Copy, Debug)]
pub struct Construct {
    /// It comes earlier in the list.
    pub parent: Option<usize>,
    pub first: Location,
    pub last: Location,
}

#[derive(Clone, Debug, Default)]
pub struct Procedure {
    pub is_main: bool,
    /// The module that it belongs to.
    pub module: Option<String>,
    /// The modules whose variables it sees.
    pub imports: Vec<String>,
    pub result: Option<TypeId>,
    pub locals: Vec<Local>,
    pub statics: Vec<Static>,
    pub constructs: Vec<Construct>,
}

/// A module that this file defines.
#[derive(Clone, Debug)]
pub struct Module {
    pub name: String,
    pub location: Location,
    pub statics: Vec<Static>,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Each comes after those that it refers to.
    pub types: IndexSet<Type, FxBuildHasher>,
    pub modules: Vec<Module>,
}

impl Program {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        TypeId(self.types.insert_full(ty).0 as u32)
    }
}
