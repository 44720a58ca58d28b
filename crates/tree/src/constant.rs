//! Values known at compile time.

use std::rc::Rc;

use super::{Designator, Kind, SymbolId, Type};

/// The bits of a real in the IEEE (or x87) format of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Real(pub u128);

#[derive(Clone, Debug)]
pub enum Scalar {
    /// Also a BOZ literal.
    Integer(i128),
    Unsigned(u128),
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
    /// The length parameters of a derived type.
    pub parameters: Box<[i64]>,
    pub dimensions: Vec<ConstantDimension>,
    /// In array element order.
    pub elements: Rc<[Scalar]>,
}

impl Constant {
    pub fn scalar(ty: Type, value: Scalar) -> Constant {
        let length = if let Scalar::Character(text) = &value { text.len() as i64 } else { 0 };
        Constant { ty, length, parameters: Box::default(), dimensions: Vec::new(), elements: Rc::new([value]) }
    }

    pub fn as_scalar(&self) -> Option<&Scalar> {
        if self.dimensions.is_empty() { self.elements.first() } else { None }
    }

    /// With lower bounds of 1. No extents make a scalar.
    pub fn array(ty: Type, length: i64, extents: &[i64], elements: impl Into<Rc<[Scalar]>>) -> Constant {
        let dimensions = extents.iter().map(|&extent| ConstantDimension { lower: 1, extent }).collect();
        Constant { ty, length, parameters: Box::default(), dimensions, elements: elements.into() }
    }

    pub fn extents(&self) -> Vec<i64> {
        self.dimensions.iter().map(|dimension| dimension.extent).collect()
    }

    pub fn with_unit_bounds(&self) -> Constant {
        let mut rebased = self.clone();
        rebased.dimensions.iter_mut().for_each(|dimension| dimension.lower = 1);
        rebased
    }

    /// Characters cut short or padded with blanks; any other value as it is.
    pub fn with_length(&self, length: i64) -> Constant {
        if !self.ty.is_character() || length == self.length {
            return self.clone();
        }
        let elements = self.elements.iter().map(|element| element.with_length(length as usize)).collect();
        Constant { length, elements, ..self.clone() }
    }

    /// The element at a position in array element order. A scalar is at every position.
    pub fn broadcast(&self, index: usize) -> Option<&Scalar> {
        self.elements.get(if self.dimensions.is_empty() { 0 } else { index })
    }

    /// A value of the same shape and length, made element by element.
    pub fn try_map(&self, ty: Type, each: impl FnMut(&Scalar) -> Option<Scalar>) -> Option<Constant> {
        let elements: Vec<Scalar> = self.elements.iter().map(each).collect::<Option<_>>()?;
        Some(Constant::array(ty, self.length, &self.extents(), elements))
    }
}

pub fn largest_unsigned(kind: Kind) -> u128 {
    u128::MAX >> (128 - 8 * u32::from(kind))
}

impl Scalar {
    pub const BLANK: u32 = b' ' as u32;

    pub fn logical(value: bool) -> Scalar {
        Scalar::Logical(value.into())
    }

    /// The lowest bits, as many as the kind has.
    pub fn unsigned(bits: u128, kind: Kind) -> Scalar {
        Scalar::Unsigned(bits & largest_unsigned(kind))
    }

    /// A value of an enum or enumeration type, or of one of the IEEE modules' like types.
    pub fn with_ordinal(ordinal: i128) -> Scalar {
        Scalar::with_ordinal_of(crate::Enumeration::ORDINAL, ordinal)
    }

    /// The same for an enum type, whose integers may be shorter.
    pub fn with_ordinal_of(ty: Type, ordinal: i128) -> Scalar {
        Scalar::Structure([Some(Constant::scalar(ty, Scalar::Integer(ordinal)))].into())
    }

    pub fn ordinal(&self) -> Option<i128> {
        let Scalar::Structure(components) = self else { return None };
        components.first()?.as_ref()?.as_scalar()?.as_integer()
    }

    pub fn as_integer(&self) -> Option<i128> {
        if let Scalar::Integer(value) = self { Some(*value) } else { None }
    }

    /// The bits of an integer, extended with its sign, or of an unsigned value.
    pub fn as_bits(&self) -> Option<u128> {
        match *self {
            Scalar::Integer(value) => Some(value.cast_unsigned()),
            Scalar::Unsigned(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_logical(&self) -> Option<bool> {
        if let Scalar::Logical(value) = self { Some(*value != 0) } else { None }
    }

    pub fn as_text(&self) -> Option<&[u32]> {
        if let Scalar::Character(text) = self { Some(text) } else { None }
    }

    /// A character value cut short or padded with blanks; any other as it is.
    pub fn with_length(&self, length: usize) -> Scalar {
        match self {
            Scalar::Character(text) if text.len() != length => {
                Scalar::Character(text.iter().copied().chain(std::iter::repeat(Scalar::BLANK)).take(length).collect())
            }
            _ => self.clone(),
        }
    }
}
