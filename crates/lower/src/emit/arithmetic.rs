//! Arithmetic on values of the IR: counters, conversions and powers.

use ir::{Comparison, MathFn, Value};
use tree::UnaryOp;

use super::Emitter;
use super::control::Control;

/// The largest constant exponent of an integer that is multiplied out in line.
const LARGEST_EXPANDED_EXPONENT: i128 = 128;

impl Emitter<'_> {
    /// Adds to the integer in a slot, and gives what it held before.
    pub fn advance(&mut self, slot: Value, amount: Value) -> Value {
        let before = self.b.load(self.b.ty(amount), slot);
        let after = self.b.add(before, amount);
        self.b.store(slot, after);
        before
    }

    /// A slot that holds an `I64` zero.
    pub fn counter(&mut self) -> Value {
        let zero = self.b.i64(0);
        self.b.variable(zero)
    }

    pub fn product(&mut self, factors: &[Value]) -> Value {
        factors.iter().fold(self.b.i64(1), |product, &factor| self.b.mul(product, factor))
    }

    pub fn at_least_zero(&mut self, value: Value) -> Value {
        self.b.binary_int(ir::BinaryOp::Max, value, 0)
    }

    /// The position in array element order of the element with these indexes, from zero.
    pub fn linear_index(&mut self, shape: &[Value], indexes: &[Value]) -> Value {
        shape.iter().zip(indexes).rev().fold(self.b.i64(0), |position, (&extent, &index)| {
            let position = self.b.mul(position, extent);
            self.b.add(position, index)
        })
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
                let re = self.convert_number(ir::Type::Float(float), value);
                let im = self.b.float_bits(float, 0);
                self.b.complex(re, im)
            }
            (ir::Type::Int(_), ir::Type::Bool) => self.b.is_nonzero(value),
            _ => self.b.convert(ty, value),
        }
    }

    pub fn unary(&mut self, op: UnaryOp, value: Value) -> Value {
        if let (UnaryOp::Negate, ty @ ir::Type::Int(_), true) = (op, self.b.ty(value), self.checks_overflow()) {
            let zero = self.b.zero(ty);
            return self.checked(ir::BinaryOp::WrappingSub, zero, value);
        }
        self.b.unary(if op == UnaryOp::Negate { ir::UnaryOp::Neg } else { ir::UnaryOp::Not }, value)
    }

    pub fn power(&mut self, base: Value, exponent: Value) -> Value {
        // A power of a real of 16 bits is rounded only once.
        let (ty, base, exponent) = (self.b.ty(base), self.b.widened(base), self.b.widened(exponent));
        let power = match (self.b.ty(base), self.b.ty(exponent), self.b.as_int(exponent)) {
            (_, _, Some(exponent @ 1..=LARGEST_EXPANDED_EXPONENT)) => self.multiply_out(base, exponent),
            (ir::Type::Int(_), ..) => self.integer_power(base, exponent),
            (_, ir::Type::Int(_), _) => self.b.math(MathFn::PowInt, &[base, exponent]),
            _ => self.b.math(MathFn::Pow, &[base, exponent]),
        };
        self.b.convert(ty, power)
    }

    /// One multiplication of a power.
    fn factor(&mut self, a: Value, b: Value) -> Value {
        match self.b.ty(a) {
            ir::Type::Int(_) => self.checked(ir::BinaryOp::WrappingMul, a, b),
            _ => self.b.mul(a, b),
        }
    }

    /// By squaring from the lowest bit, in the order in which a variable exponent is used.
    fn multiply_out(&mut self, base: Value, exponent: i128) -> Value {
        let mut square = base;
        let mut result = None;
        for bit in 0..=exponent.ilog2() {
            if bit > 0 {
                square = self.factor(square, square);
            }
            if exponent >> bit & 1 == 1 {
                result = Some(result.map_or(square, |result| self.factor(result, square)));
            }
        }
        result.expect("the exponent is positive")
    }

    fn integer_power(&mut self, base: Value, exponent: Value) -> Value {
        let ty = self.b.ty(base);
        let zero = self.b.int(ty, 0);
        let one = self.b.int(ty, 1);
        // A negative power is zero unless the base is 1 or -1, and then only its lowest bit counts.
        let is_negative = self.b.compare_int(Comparison::Lt, exponent, 0);
        let magnitude = self.b.unary(ir::UnaryOp::Abs, base);
        let is_large = self.b.compare(Comparison::Ne, magnitude, one);
        let vanishes = self.b.and(is_negative, is_large);
        let first = self.b.select(vanishes, zero, one);
        let parity = self.b.binary_int(ir::BinaryOp::And, exponent, 1);
        let bits = self.b.select(is_negative, parity, exponent);
        self.power_by_squaring([first, base, bits], Self::factor)
    }

    /// `first * base**bits`, where `bits` has no sign.
    pub(super) fn power_by_squaring(
        &mut self,
        [first, base, bits]: [Value; 3],
        times: fn(&mut Self, Value, Value) -> Value,
    ) -> Value {
        use ir::BinaryOp::{And, ShiftRightLogical};
        let (ty, exponent_type) = (self.b.ty(base), self.b.ty(bits));
        let one = self.b.int(ty, 1);
        let [result, square, rest] = [first, base, bits].map(|value| self.b.variable(value));
        let has_bits = |lower: &mut Self| {
            let bits = lower.b.load(exponent_type, rest);
            lower.b.is_nonzero(bits)
        };
        self.repeat_while(has_bits, |lower| {
            let b = &mut lower.b;
            let product = b.load(ty, result);
            let factor = b.load(ty, square);
            let bits = b.load(exponent_type, rest);
            let lowest = b.binary_int(And, bits, 1);
            let is_set = b.is_nonzero(lowest);
            let multiplier = b.select(is_set, factor, one);
            // The last square is not needed, and might overflow.
            let bits = b.binary_int(ShiftRightLogical, bits, 1);
            let is_last = b.is_zero(bits);
            let factor = b.select(is_last, one, factor);
            let next =
                [(result, times(lower, product, multiplier)), (square, times(lower, factor, factor)), (rest, bits)];
            next.into_iter().for_each(|(slot, value)| lower.b.store(slot, value));
        });
        self.b.load(ty, result)
    }

    /// A `Bool`, which is true for what cannot be absent.
    pub fn is_present(&mut self, presence: Option<Value>) -> Value {
        presence.unwrap_or_else(|| self.b.bool(true))
    }

    /// A slot that holds 64-bit values, one after another.
    pub fn word_array(&mut self, values: &[Value]) -> Value {
        let array = self.b.slot(8 * values.len() as u64, 8);
        for (offset, &value) in (0..).step_by(8).zip(values) {
            let element = self.b.field(array, offset);
            self.b.store(element, value);
        }
        array
    }

    /// Zero, in the type of `model`.
    pub fn zero_like(&mut self, model: Value) -> Value {
        self.b.zero(self.b.ty(model))
    }

    /// `value` in the type of `model`.
    pub fn convert_like(&mut self, model: Value, value: Value) -> Value {
        self.b.convert(self.b.ty(model), value)
    }
}
