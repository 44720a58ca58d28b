//! Loads and stores of the program's data.

use ir::Value;
use tree::Type;

use super::Memory;
use super::place::Place;
use crate::query::stored_type;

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

impl Memory<'_> {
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
}
