//! Constants as operands.

use ir::Value;
use tree::Constant;

use super::Memory;
use super::access::Scalar;
use super::element::ElementType;
use super::place::Place;
use crate::query::{float_format, number_type};

/// See `Choices::long_functions_load_reals`.
const VALUES_OF_LONG_FUNCTION: usize = 10_000;

impl Memory<'_> {
    pub fn scalar_constant(&mut self, constant: &Constant) -> Scalar {
        let format = float_format(constant.ty.kind().unwrap_or_default());
        let is_long = self.choices.long_functions_load_reals && self.b.function.values.len() > VALUES_OF_LONG_FUNCTION;
        Scalar::Number(match &constant.elements[0] {
            tree::Scalar::Real(_) | tree::Scalar::Complex(..) if is_long => {
                let place = self.constant_place(constant);
                self.load_stored(&place)
            }
            tree::Scalar::Integer(value) => self.b.int(number_type(constant.ty), *value),
            tree::Scalar::Unsigned(value) => self.b.int(number_type(constant.ty), value.cast_signed()),
            tree::Scalar::Logical(value @ (0 | 1)) => self.b.bool(*value == 1),
            tree::Scalar::Real(value) => self.b.float_bits(format, value.0),
            tree::Scalar::Complex(re, im) => {
                let re = self.b.float_bits(format, re.0);
                let im = self.b.float_bits(format, im.0);
                self.b.complex(re, im)
            }
            _ => return Scalar::Memory(self.constant_place(constant)),
        })
    }

    /// A constant in read-only memory.
    pub fn constant_place(&mut self, constant: &Constant) -> Place {
        let symbol = self.constant_symbol(constant);
        let length = constant.ty.is_character().then(|| self.b.i64(constant.length));
        let parameters: Vec<_> = constant.parameters.iter().map(|&value| self.b.i64(value)).collect();
        let ty =
            ElementType { length, parameters: self.parameter_list(&parameters), ..ElementType::plain(constant.ty) };
        let address = self.b.symbol(symbol);
        let shape: Vec<Value> = constant.dimensions.iter().map(|dim| self.b.i64(dim.extent.max(0))).collect();
        let mut place = self.contiguous_at(ty, address, &shape);
        for (dim, declared) in place.dims.iter_mut().zip(&constant.dimensions) {
            dim.lower = self.b.i64(declared.lower);
        }
        place
    }
}
