//! Every read and write of the program's data, so that what must attend them all, such as VOLATILE, is added here.
//!
//! Descriptors, counters and the other storage that only the compiler knows of do not come this way.

use ir::Value;
use tree::Type;

use super::Memory;
use super::element::ElementType;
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
        let stored = self.load_used(place);
        if matches!(place.ty.base, Type::Logical(_)) { self.b.is_nonzero(stored) } else { stored }
    }

    /// Like [`Memory::load_stored`], where the program needs the value, and does not only move it.
    pub fn load_used(&mut self, place: &Place) -> Value {
        let length = place.ty.length.map(|_| self.b.i64(1));
        self.check_defined(&place.part(ElementType { length, ..place.ty }, place.address));
        self.load_stored(place)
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
        self.store_bits(place, value);
    }

    /// The one component of a type of an intrinsic module, such as the address in a C_PTR.
    pub fn load_content(&mut self, place: &Place, ty: ir::Type) -> Value {
        self.check_defined(place);
        let access = self.access(place);
        self.b.load_with(ty, place.address, access)
    }

    /// Stores a value as it is: a character, or what [`Memory::load_content`] would give.
    pub fn store_bits(&mut self, place: &Place, bits: Value) {
        let size = self.b.ty(bits).size();
        let (access, bytes) = (self.access(place), self.b.i64(size as i64));
        self.check_definable(place, bytes);
        self.b.store_with(place.address, bits, access);
        if self.options.checks.undefined {
            self.runtime(&abi::check::STORED, &[place.address, bytes]);
        }
    }

    /// Copies a number with all its bits to a place of the same type. It may be undefined, and half a complex one counts as all.
    pub fn copy_number(&mut self, to: &Place, from: &Place) {
        if !(self.watches(to) && self.watches(from)) {
            let bits = self.load_stored(from);
            return self.store(to, bits);
        }
        if let Type::Complex(10..) = to.ty.base {
            return [false, true].into_iter().for_each(|is_imaginary| {
                let [to, from] = [to, from].map(|it| self.complex_part(it.clone(), is_imaginary));
                self.copy_number(&to, &from);
            });
        }
        let bytes = self.element_size(&to.ty);
        self.check_definable(to, bytes);
        self.runtime(&abi::check::COPY_NUMBER, &[to.address, from.address, bytes]);
    }

    /// Copies bytes from the start of one place to the start of another, which is the same or does not overlap it.
    pub fn copy_data(&mut self, to: &Place, from: &Place, bytes: Value) {
        if self.options.checks.undefined {
            return self.move_data(to, from, bytes);
        }
        self.check_definable(to, bytes);
        self.b.copy(to.address, from.address, bytes);
    }

    /// Like [`Memory::copy_data`], for places that may overlap.
    pub fn move_data(&mut self, to: &Place, from: &Place, bytes: Value) {
        self.check_definable(to, bytes);
        if !self.options.checks.undefined {
            self.b.copy_overlapping(to.address, from.address, bytes);
        } else if self.b.as_int(bytes) != Some(0) {
            self.runtime(&abi::check::COPY, &[to.address, from.address, bytes]);
        }
    }

    /// Sets bytes from the start of a place.
    pub fn fill_data(&mut self, to: &Place, byte: u8, bytes: Value) {
        self.check_definable(to, bytes);
        self.b.fill(to.address, byte, bytes);
    }
}
