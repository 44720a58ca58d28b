//! Types, array specifications and derived type definitions.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::{ConstantDimension, DerivedTypeId, Expr, Name, Program, ScopeId, SymbolId};
use crate::layout::RecordLayout;
pub use target::Kind;
use target::Target;

/// A type with its kind parameters. Length parameters belong to the entity: see [`DeclaredType`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Integer(Kind),
    /// An extension, whose arithmetic is modular. It mixes with no other type, so it does not count as numeric.
    Unsigned(Kind),
    Real(Kind),
    Complex(Kind),
    Logical(Kind),
    Character(Kind),
    Derived(DerivedTypeId),
    Class(DerivedTypeId),
    /// `CLASS(*)`.
    Unlimited,
    /// `TYPE(*)`.
    Assumed,
    /// A BOZ literal that has not met its type yet. Lowering never sees one.
    Boz,
    /// Of a procedure designator or a procedure pointer.
    Procedure,
    /// Of `NULL()` with no mold, and of an entity whose type is not known yet.
    None,
    /// Of something whose error was reported. It silences further errors.
    Error,
}

impl Type {
    /// Whether the target has an intrinsic type's kind. True of every other type.
    pub fn exists_on(self, target: &Target) -> bool {
        match self {
            Type::Integer(kind) | Type::Unsigned(kind) => Target::INTEGER_KINDS.contains(&kind),
            Type::Real(kind) | Type::Complex(kind) => {
                target.real_kinds.contains(&kind) || Target::HALF_KINDS.contains(&kind)
            }
            Type::Logical(kind) => Target::LOGICAL_KINDS.contains(&kind),
            Type::Character(kind) => Target::CHARACTER_KINDS.contains(&kind) || kind == Target::UCS_2_KIND,
            _ => true,
        }
    }

    pub fn kind(self) -> Option<Kind> {
        match self {
            Type::Integer(kind)
            | Type::Unsigned(kind)
            | Type::Real(kind)
            | Type::Complex(kind)
            | Type::Logical(kind)
            | Type::Character(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Type::Integer(_) | Type::Real(_) | Type::Complex(_))
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Type::Unsigned(_))
    }

    /// Whether it has the arithmetic operations.
    pub fn is_arithmetic(self) -> bool {
        self.is_numeric() || self.is_unsigned()
    }

    pub fn is_character(self) -> bool {
        matches!(self, Type::Character(_))
    }

    pub fn is_polymorphic(self) -> bool {
        matches!(self, Type::Class(_) | Type::Unlimited)
    }

    /// The declared type, if that is a derived type.
    pub fn derived(self) -> Option<DerivedTypeId> {
        match self {
            Type::Derived(id) | Type::Class(id) => Some(id),
            _ => None,
        }
    }
}

/// The value of a length type parameter.
#[derive(Clone, Debug)]
pub enum Length {
    /// An integer of any kind. A negative character length means zero.
    Explicit(Box<Expr>),
    /// `*`. A named constant has the explicit length of its value instead.
    Assumed,
    /// `:`.
    Deferred,
}

#[derive(Clone, Debug)]
pub struct DeclaredType {
    pub base: Type,
    /// Present exactly for character types.
    pub length: Option<Length>,
    /// One for each of [`DerivedType::length_parameters`].
    pub length_parameters: Vec<Length>,
}

impl DeclaredType {
    /// A type with no length parameters.
    pub fn plain(base: Type) -> DeclaredType {
        DeclaredType { base, length: None, length_parameters: Vec::new() }
    }

    /// Whether a length parameter of a derived type is `*`.
    pub fn assumes_length_parameter(&self) -> bool {
        self.length_parameters.iter().any(|parameter| matches!(parameter, Length::Assumed))
    }

    /// The length parameters of a derived type, if all are constant.
    pub fn constant_parameters(&self) -> Option<Box<[i64]>> {
        let value = |length: &Length| if let Length::Explicit(value) = length { value.as_i64() } else { None };
        self.length_parameters.iter().map(value).collect()
    }

    pub fn constant_length(&self) -> Option<i64> {
        match &self.length {
            Some(Length::Explicit(length)) => length.as_i64().map(|length| length.max(0)),
            _ => None,
        }
    }
}

/// The bounds of one dimension: integers of any kind.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub lower: Expr,
    /// Absent in the last dimension of an assumed-size array, and in the last codimension.
    pub upper: Option<Expr>,
}

#[derive(Clone, Debug, Default)]
pub enum Shape {
    #[default]
    Scalar,
    /// Explicit shape or assumed size. An implied shape is made explicit.
    Explicit(Vec<Bounds>),
    /// Assumed shape, with these lower bounds.
    Assumed(Vec<Expr>),
    /// Of this rank: a pointer, an allocatable or an associate name.
    Deferred(usize),
    AssumedRank,
}

impl Shape {
    /// None for an assumed rank.
    pub fn rank(&self) -> Option<usize> {
        match self {
            Shape::Scalar => Some(0),
            Shape::Explicit(bounds) => Some(bounds.len()),
            Shape::Assumed(lower) => Some(lower.len()),
            Shape::Deferred(rank) => Some(*rank),
            Shape::AssumedRank => None,
        }
    }

    pub fn is_assumed_size(&self) -> bool {
        matches!(self, Shape::Explicit(bounds) if bounds.last().is_some_and(|last| last.upper.is_none()))
    }

    pub fn constant_extents(&self) -> Option<Vec<i64>> {
        let extent = |bounds: &Bounds| {
            let difference = bounds.upper.as_ref()?.as_i64()?.checked_sub(bounds.lower.as_i64()?)?;
            Some(difference.checked_add(1)?.max(0))
        };
        match self {
            Shape::Scalar => Some(Vec::new()),
            Shape::Explicit(bounds) => bounds.iter().map(extent).collect(),
            _ => None,
        }
    }

    /// Those of a constant that has this shape and its bounds.
    pub fn constant_dimensions(&self) -> Option<Vec<ConstantDimension>> {
        let extents = self.constant_extents()?;
        let Shape::Explicit(bounds) = self else { return Some(Vec::new()) };
        let dimension =
            |(bounds, extent): (&Bounds, i64)| Some(ConstantDimension { lower: bounds.lower.as_i64()?, extent });
        bounds.iter().zip(extents).map(dimension).collect()
    }
}

/// A derived type definition with one set of values for its kind parameters.
///
/// Two ids may name the same SEQUENCE or BIND(C) type; they then have the same layout.
#[derive(Debug)]
pub struct DerivedType {
    pub name: Name,
    /// Where it is defined.
    pub scope: ScopeId,
    /// The symbol of its definition, which the instances of a type with kind parameters share.
    pub symbol: SymbolId,
    pub parent: Option<DerivedTypeId>,
    /// Objects and procedure pointers, in order. If the type has a parent, the first is the parent component, through
    /// which the inherited ones are reached. A default initialization is the component's `init`.
    pub components: Vec<SymbolId>,
    /// Inherited ones first.
    pub kind_parameters: Vec<(Name, i64)>,
    /// Inherited ones first.
    pub length_parameters: Vec<SymbolId>,
    /// The specific bindings, inherited ones first. One that overrides another has that one's index.
    pub bindings: Vec<Binding>,
    /// With the inherited ones.
    pub generics: Vec<GenericBinding>,
    /// What its FINAL statements name, for all values of the kind parameters: see [`Program::final_subroutines`].
    pub finals: Vec<SymbolId>,
    /// The boundaries of DEC's unions, each with the index of the component that follows it.
    pub overlays: Vec<(usize, Overlay)>,
    pub is_sequence: bool,
    pub convention: Convention,
    pub is_abstract: bool,
    /// If it stands for an enum type or an enumeration type. Its one component is then the ordinal.
    pub enumeration: Option<Enumeration>,
    /// For a type of gfortran's, if its module file names one.
    pub gfortran_table: Option<GfortranTable>,
    pub layout: OnceCell<Rc<RecordLayout>>,
    /// By the values of the length parameters, if the size depends on them.
    pub layouts: RefCell<HashMap<Box<[i64]>, Rc<RecordLayout>>>,
}

impl DerivedType {
    /// One with nothing in it.
    pub fn new(name: Name, scope: ScopeId, symbol: SymbolId) -> DerivedType {
        DerivedType {
            name,
            scope,
            symbol,
            parent: None,
            components: Vec::new(),
            kind_parameters: Vec::new(),
            length_parameters: Vec::new(),
            bindings: Vec::new(),
            generics: Vec::new(),
            finals: Vec::new(),
            overlays: Vec::new(),
            is_sequence: false,
            convention: Convention::Native,
            is_abstract: false,
            enumeration: None,
            gfortran_table: None,
            layout: OnceCell::new(),
            layouts: RefCell::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enumeration {
    /// An enum type, which may hold any `int`.
    Interoperable,
    /// An enumeration type, whose ordinals start at 1.
    Ordered { count: i64 },
}

impl Enumeration {
    pub const ORDINAL: Type = Type::Integer(4);
}

/// The maps of a union all start where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Union,
    Map,
    EndUnion,
}

/// The table that stands for a dynamic type in gfortran's code.
#[derive(Clone, Debug)]
pub struct GfortranTable {
    pub symbol: String,
    /// The bindings that it holds, in their order.
    pub bindings: Vec<Name>,
}

impl DerivedType {
    pub fn is_extensible(&self) -> bool {
        !self.is_sequence && !self.is_bind_c() && self.enumeration.is_none()
    }

    pub fn is_bind_c(&self) -> bool {
        self.convention == Convention::C
    }
}

/// Whose rules say how a procedure is called, or how a type is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Convention {
    #[default]
    Native,
    /// BIND(C).
    C,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub name: Name,
    /// The procedure, or the interface of a deferred binding.
    pub procedure: SymbolId,
    pub is_deferred: bool,
    pub is_overridable: bool,
    pub is_private: bool,
    /// The position of the passed-object dummy argument; none for NOPASS.
    pub pass: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct GenericBinding {
    /// A name, or a spelling such as `operator(+)`, `assignment(=)` or `write(formatted)`.
    pub name: Name,
    /// Indexes into [`DerivedType::bindings`].
    pub bindings: Vec<usize>,
    pub is_private: bool,
}

impl Program {
    /// Whether `extension` is `base` or extends it.
    pub fn extends(&self, extension: DerivedTypeId, base: DerivedTypeId) -> bool {
        std::iter::successors(Some(extension), |&id| self[id].parent).any(|id| id == base)
    }
}
