//! Values known at compile time.

use std::rc::Rc;

use super::{Designator, SymbolId, Type};

/// The bits of a real in the IEEE (or x87) format of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Real(pub u128);

#[derive(Clone, Debug)]
pub enum Scalar {
    /// Also a BOZ literal.
    Integer(i128),
    Real(Real),
    Complex(Real, Real),
    /// As stored: 1 for true and 0 for false, unless TRANSFER or a Hollerith constant made it.
    Logical(i128),
    /// One code for each character.
    Character(Rc<[u32]>),
    /// One for each component, as [`Object::init`](super::Object::init) would be. None leaves it undefined.
    Structure(Rc<[Option<Constant>]>),
    /// A disassociated pointer or an unallocated component.
    Null,
    /// An initial data target: a saved variable, with constant subscripts.
    Target(Rc<Designator>),
    /// An initial procedure target.
    Procedure(SymbolId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConstantDimension {
    pub lower: i64,
    pub extent: i64,
}

/// A scalar or an array. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Constant {
    pub ty: Type,
    /// Of each element, for a character type; otherwise 0.
    pub length: i64,
    pub dimensions: Vec<ConstantDimension>,
    /// In array element order.
    pub elements: Rc<[Scalar]>,
}

impl Constant {
    pub fn scalar(ty: Type, value: Scalar) -> Constant {
        let length = if let Scalar::Character(text) = &value { text.len() as i64 } else { 0 };
        Constant { ty, length, dimensions: Vec::new(), elements: Rc::new([value]) }
    }

    pub fn as_scalar(&self) -> Option<&Scalar> {
        if self.dimensions.is_empty() { self.elements.first() } else { None }
    }
}
