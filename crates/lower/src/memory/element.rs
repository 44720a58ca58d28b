//! The types of elements, as they are known at run time.

use abi::type_code::TypeCode;
use ir::Value;
use tree::{Kind, Type};

use super::Memory;
use super::parameters::Parameters;
use crate::query::type_code;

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

/// A type with its length parameters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ElementType {
    pub base: Type,
    /// In characters, for a character type. Never negative.
    pub length: Option<Value>,
    /// For a polymorphic or an assumed type.
    pub dynamic: Option<DynamicType>,
    /// For a derived type that has length parameters, or a dynamic type that may have.
    pub parameters: Option<Parameters>,
}

impl ElementType {
    /// A type that has no length parameters and is not polymorphic.
    pub fn plain(base: Type) -> ElementType {
        ElementType { base, length: None, dynamic: None, parameters: None }
    }

    pub fn character(kind: Kind, length: Value) -> ElementType {
        ElementType { length: Some(length), ..ElementType::plain(Type::Character(kind)) }
    }
}

impl Memory<'_> {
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
        ElementType { base, length, dynamic, parameters: None }
    }

    /// The part of an element that is of the type `base`: its declared type, an ancestor, or its dynamic type.
    pub fn part_of_type(&self, ty: &ElementType, base: Type) -> ElementType {
        let parameters = ty.parameters.filter(|_| self.parameter_count(base) > 0);
        ElementType { parameters, ..ElementType::plain(base) }
    }

    /// An element as a polymorphic entity with the declared type `base` sees it.
    pub fn as_polymorphic(&mut self, ty: &ElementType, base: Type) -> ElementType {
        ElementType { base, length: None, dynamic: Some(self.dynamic_type(ty)), ..*ty }
    }

    /// Bytes in one element.
    pub fn element_size(&mut self, ty: &ElementType) -> Value {
        if let Some(dynamic) = ty.dynamic {
            return dynamic.size;
        }
        if let Some(id) = ty.base.derived().filter(|_| self.has_varying_size(ty.base)) {
            return self.varying_size(id, ty.parameters);
        }
        let unit = self.layout(ty.base).size;
        match ty.length {
            Some(length) => self.b.mul_int(length, unit.into()),
            None => self.b.i64(unit as i64),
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
        let code = self.code_of(ty.base);
        DynamicType { size: self.element_size(ty), code, info }
    }

    /// The `I8` type code of a descriptor.
    pub(super) fn code_of(&mut self, ty: Type) -> Value {
        let code = type_code(self.program, ty);
        self.b.int(ir::Type::I8, code.0.into())
    }
}
