//! How entities are held while they are lowered: what their elements are, and where.
//!
//! Lengths, bounds, extents, strides and indexes are `I64` values. The builder folds them, so what is constant in the
//! source is constant here.

mod alias;
mod descriptor;
mod handle;
mod place;
mod temporary;

use abi::type_code::{Category, TypeCode};
pub(crate) use alias::AliasSets;
pub(crate) use descriptor::{DimField, Field};
pub(crate) use handle::Handle;
use ir::{Float, Value};
pub(crate) use place::{Dim, Place};
use tree::layout;
use tree::{Kind, Type};

use crate::Lower;

/// A type as it is known at run time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DynamicType {
    /// Bytes in one element.
    pub size: Value,
    /// The `I8` type code of a descriptor.
    pub code: Value,
    /// The table of a derived type, or null.
    pub info: Value,
}

/// A type with its length parameter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ElementType {
    pub base: Type,
    /// In characters, for a character type. Never negative.
    pub length: Option<Value>,
    /// For a polymorphic or an assumed type.
    pub dynamic: Option<DynamicType>,
}

impl ElementType {
    /// A type that is neither character nor polymorphic.
    pub fn plain(base: Type) -> ElementType {
        ElementType { base, length: None, dynamic: None }
    }

    pub fn character(kind: Kind, length: Value) -> ElementType {
        ElementType { base: Type::Character(kind), length: Some(length), dynamic: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Scalar {
    /// A numeric value, or a logical one as a `Bool`.
    Number(Value),
    /// A scalar of any type. It is read when it is used.
    Memory(Place),
}

impl Scalar {
    /// Of a character or derived-type value, or of an element of a variable.
    pub fn place(&self) -> &Place {
        match self {
            Scalar::Memory(place) => place,
            Scalar::Number(_) => panic!("a number has no place"),
        }
    }
}

pub(crate) fn float_format(kind: Kind) -> Float {
    match kind {
        4 => Float::F32,
        8 => Float::F64,
        10 => Float::F80,
        _ => Float::F128,
    }
}

/// How a numeric or logical type is stored. None for the other types.
pub(crate) fn stored_type(ty: Type) -> Option<ir::Type> {
    match ty {
        Type::Integer(kind) | Type::Logical(kind) => Some(ir::Type::Int(8 * kind)),
        Type::Real(kind) => Some(ir::Type::Float(float_format(kind))),
        Type::Complex(kind) => Some(ir::Type::Complex(float_format(kind))),
        _ => None,
    }
}

/// The type of a [`Scalar::Number`].
pub(crate) fn number_type(ty: Type) -> ir::Type {
    match ty {
        Type::Logical(_) => ir::Type::Bool,
        _ => stored_type(ty).unwrap_or_else(|| panic!("{ty:?} is not a numeric or logical type")),
    }
}

impl Lower<'_> {
    /// A type whose dynamic type, if it is polymorphic, is its declared type.
    pub fn element_type(&mut self, base: Type, length: Option<Value>) -> ElementType {
        let dynamic = match base {
            Type::Class(id) => Some(self.dynamic_type(&ElementType::plain(Type::Derived(id)))),
            Type::Unlimited | Type::Assumed => {
                let code = self.b.int(ir::Type::I8, TypeCode::OTHER.0.into());
                Some(DynamicType { size: self.b.i64(0), code, info: self.b.null() })
            }
            _ => None,
        };
        ElementType { base, length, dynamic }
    }

    pub fn layout(&self, ty: Type) -> layout::Layout {
        layout::of_type(self.program, ty)
    }

    /// Bytes in one element.
    pub fn element_size(&mut self, ty: &ElementType) -> Value {
        let unit = self.layout(ty.base).size;
        match (ty.dynamic, ty.length) {
            (Some(dynamic), _) => dynamic.size,
            (None, Some(length)) => self.b.mul_int(length, unit.into()),
            (None, None) => self.b.i64(unit as i64),
        }
    }

    pub fn type_code(&self, ty: Type) -> TypeCode {
        match ty {
            Type::Integer(kind) => TypeCode::intrinsic(Category::Integer, kind),
            Type::Real(kind) => TypeCode::intrinsic(Category::Real, kind),
            Type::Complex(kind) => TypeCode::intrinsic(Category::Complex, kind),
            Type::Logical(kind) => TypeCode::intrinsic(Category::Logical, kind),
            Type::Character(kind) => TypeCode::intrinsic(Category::Character, kind),
            Type::Derived(id) | Type::Class(id) => match &*self.program[id].name {
                "c_ptr" if self.program[self.program[id].scope].is_intrinsic => TypeCode::C_PTR,
                "c_funptr" if self.program[self.program[id].scope].is_intrinsic => TypeCode::C_FUNPTR,
                _ => TypeCode::STRUCT,
            },
            _ => TypeCode::OTHER,
        }
    }

    /// The dynamic type of any element, polymorphic or not.
    pub fn dynamic_type(&mut self, ty: &ElementType) -> DynamicType {
        if let Some(dynamic) = ty.dynamic {
            return dynamic;
        }
        let info = match ty.base.derived() {
            Some(id) => self.type_table(id),
            None => self.b.null(),
        };
        let code = self.b.int(ir::Type::I8, self.type_code(ty.base).0.into());
        DynamicType { size: self.element_size(ty), code, info }
    }

    /// The value of a numeric or logical scalar.
    pub fn load(&mut self, scalar: &Scalar) -> Value {
        let place = match scalar {
            Scalar::Number(value) => return *value,
            Scalar::Memory(place) => place,
        };
        let stored = self.load_stored(place);
        if matches!(place.ty.base, Type::Logical(_)) { self.b.is_nonzero(stored) } else { stored }
    }

    /// The bits of a numeric or logical scalar, or of the first character of a string.
    pub fn load_stored(&mut self, place: &Place) -> Value {
        let ty = match place.ty.base {
            Type::Character(kind) => ir::Type::Int(8 * kind),
            ty => stored_type(ty).unwrap_or_else(|| panic!("cannot load a {ty:?}")),
        };
        let access = self.access(place);
        self.b.load_with(ty, place.address, access)
    }

    /// Stores a number, converted to the numeric or logical type of the place.
    pub fn store(&mut self, place: &Place, value: Value) {
        let ty = stored_type(place.ty.base).unwrap_or_else(|| panic!("cannot store a {:?}", place.ty.base));
        let value = self.convert_number(ty, value);
        let access = self.access(place);
        self.b.store_with(place.address, value, access);
    }

    /// Converts between any two numeric types, and between integers and `Bool`.
    pub fn convert_number(&mut self, ty: ir::Type, value: Value) -> Value {
        match (self.b.ty(value), ty) {
            (from, to) if from == to => value,
            (ir::Type::Complex(_), ir::Type::Complex(_)) => self.b.convert(ty, value),
            (ir::Type::Complex(_), _) => {
                let re = self.b.unary(ir::UnaryOp::Re, value);
                self.convert_number(ty, re)
            }
            (_, ir::Type::Complex(float)) => {
                let (re, im) = (self.convert_number(ir::Type::Float(float), value), self.b.float_bits(float, 0));
                self.b.complex(re, im)
            }
            (ir::Type::Int(_), ir::Type::Bool) => self.b.is_nonzero(value),
            _ => self.b.convert(ty, value),
        }
    }
}
