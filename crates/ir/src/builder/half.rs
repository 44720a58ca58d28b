//! Arithmetic on the two formats of 16 bits, which few processors have.
//!
//! Each operation is done in single precision and rounded. That has more than twice the digits, so a sum, a product, a
//! quotient or a square root is rounded as if once. No instruction but a move or a conversion ever has such a type.

use super::Builder;
use crate::{BinaryOp, Comparison, Float, Op, Type, UnaryOp, Value};

const I16: Type = Type::Int(16);
const SINGLE: Type = Type::Float(Float::F32);

pub(super) fn is_half(ty: Type) -> bool {
    matches!(ty, Type::Float(float) | Type::Complex(float) if float.size() == 2)
}

impl Builder {
    /// A value of such a type in single precision, and any other as it is.
    pub fn widened(&mut self, value: Value) -> Value {
        match self.ty(value) {
            Type::Float(Float::F16) => self.compute(SINGLE, Op::Convert(value)),
            // It is the upper half of a single.
            Type::Float(Float::Bf16) => {
                let bits = self.bitcast(I16, value);
                let bits = self.zero_extend(Type::I32, bits);
                let bits = self.binary_int(BinaryOp::ShiftLeft, bits, 16);
                self.bitcast(SINGLE, bits)
            }
            ty if is_half(ty) => self.map_parts(value, Self::widened),
            _ => value,
        }
    }

    /// Rounds the result of an operation to the format of its operand, if that has 16 bits.
    pub(super) fn narrowed_like(&mut self, result: Value, operand: Type) -> Value {
        match operand {
            Type::Float(float) | Type::Complex(float) if is_half(operand) => self.narrowed(result, float),
            _ => result,
        }
    }

    /// Conversion from or to such a type.
    pub(super) fn convert_half(&mut self, ty: Type, value: Value) -> Value {
        let value = self.widened(value);
        let float = match ty {
            Type::Float(float) | Type::Complex(float) if is_half(ty) => float,
            _ => return self.convert(ty, value),
        };
        let source = match self.ty(value) {
            Type::Float(source) | Type::Complex(source) => source,
            _ => Float::F128,
        };
        let value =
            self.convert(if ty == Type::Float(float) { Type::Float(source) } else { Type::Complex(source) }, value);
        self.narrowed(value, float)
    }

    fn map_parts(&mut self, value: Value, map: impl Fn(&mut Self, Value) -> Value) -> Value {
        let [re, im] = [UnaryOp::Re, UnaryOp::Im].map(|part| {
            let part = self.unary(part, value);
            map(self, part)
        });
        self.complex(re, im)
    }

    fn narrowed(&mut self, value: Value, to: Float) -> Value {
        if matches!(self.ty(value), Type::Complex(_)) {
            return self.map_parts(value, |builder, part| builder.narrowed(part, to));
        }
        let single = self.rounded_to_odd(value);
        if to == Float::F16 {
            return self.compute(Type::Float(to), Op::Convert(single));
        }
        // LLVM would call a function that only a recent libgcc has.
        let bits = self.bitcast(Type::I32, single);
        let upper = self.binary_int(BinaryOp::ShiftRightLogical, bits, 16);
        let is_odd = self.binary_int(BinaryOp::And, upper, 1);
        let half_unit = self.add_int(is_odd, 0x7fff);
        let rounded = self.binary(BinaryOp::WrappingAdd, bits, half_unit);
        let rounded = self.binary_int(BinaryOp::ShiftRightLogical, rounded, 16);
        let (is_nan, quiet) =
            (self.compare(Comparison::Ne, single, single), self.binary_int(BinaryOp::Or, upper, 0x40));
        let bits = self.select(is_nan, quiet, rounded);
        let bits = self.convert(I16, bits);
        self.bitcast(Type::Float(to), bits)
    }

    /// A single whose last bit is set unless it is exact, so that rounding it again is like rounding the value once.
    fn rounded_to_odd(&mut self, value: Value) -> Value {
        let ty = self.ty(value);
        if ty == SINGLE {
            return value;
        }
        let nearest = self.convert(SINGLE, value);
        let back = self.convert(ty, nearest);
        let bits = self.bitcast(Type::I32, nearest);
        let [exact, rounded] = [value, back].map(|it| self.unary(UnaryOp::Abs, it));
        let is_inexact = self.compare(Comparison::Ne, exact, rounded);
        let (is_too_large, below) =
            (self.compare(Comparison::Gt, rounded, exact), self.binary_int(BinaryOp::WrappingSub, bits, 1));
        let truncated = self.select(is_too_large, below, bits);
        let odd = self.binary_int(BinaryOp::Or, truncated, 1);
        let bits = self.select(is_inexact, odd, bits);
        self.bitcast(SINGLE, bits)
    }

    pub(super) fn next_half_after(&mut self, from: Value, toward: Value) -> Value {
        let ty = self.ty(from);
        let [bits, target] = [from, toward].map(|it| self.bitcast(I16, it));
        let (is_rising, is_negative) =
            (self.compare(Comparison::Lt, from, toward), self.compare_int(Comparison::Lt, bits, 0));
        let is_shrinking = self.binary(BinaryOp::Xor, is_rising, is_negative);
        let is_shrinking = self.not(is_shrinking);
        let [down, up] = [-1, 1].map(|step| self.binary_int(BinaryOp::WrappingAdd, bits, step));
        let next = self.select(is_shrinking, down, up);

        let (zero, sign) = (self.zero(ty), self.binary_int(BinaryOp::And, target, -0x8000));
        let (is_zero, least) = (self.compare(Comparison::Eq, from, zero), self.binary_int(BinaryOp::Or, sign, 1));
        let next = self.select(is_zero, least, next);
        let next = self.bitcast(ty, next);
        // `toward` if they are equal, and whichever is a NaN.
        let (is_falling, is_nan) =
            (self.compare(Comparison::Gt, from, toward), self.compare(Comparison::Ne, from, from));
        let (moves, unmoved) = (self.or(is_rising, is_falling), self.select(is_nan, from, toward));
        self.select(moves, next, unmoved)
    }
}
