//! How the IR and descriptors spell Fortran's types.

use abi::type_code::{Category, TypeCode};
use ir::Float;
use tree::{Kind, Program, Type};

pub(crate) fn float_format(kind: Kind) -> Float {
    match kind {
        2 => Float::F16,
        3 => Float::Bf16,
        4 => Float::F32,
        8 => Float::F64,
        10 => Float::F80,
        _ => Float::F128,
    }
}

/// How a numeric or logical type is stored. None for the other types.
pub(crate) fn stored_type(ty: Type) -> Option<ir::Type> {
    match ty {
        Type::Integer(kind) | Type::Unsigned(kind) | Type::Logical(kind) => Some(ir::Type::Int(8 * kind)),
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

pub(crate) fn type_code(program: &Program, ty: Type) -> TypeCode {
    match ty {
        Type::Integer(kind) => TypeCode::intrinsic(Category::Integer, kind),
        Type::Unsigned(kind) => TypeCode::intrinsic(Category::Unsigned, kind),
        Type::Real(kind) => TypeCode::intrinsic(Category::Real, kind),
        Type::Complex(kind) => TypeCode::intrinsic(Category::Complex, kind),
        Type::Logical(kind) => TypeCode::intrinsic(Category::Logical, kind),
        Type::Character(kind) => TypeCode::intrinsic(Category::Character, kind),
        Type::Derived(id) | Type::Class(id) => match &*program[id].name {
            "c_ptr" if program[program[id].scope].is_intrinsic => TypeCode::C_PTR,
            "c_funptr" if program[program[id].scope].is_intrinsic => TypeCode::C_FUNPTR,
            _ => TypeCode::STRUCT,
        },
        _ => TypeCode::OTHER,
    }
}
