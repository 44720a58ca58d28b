//! The functions that take a real apart as the standard's model does.

use ir::{BinaryOp, Builder, MathFn, Type, UnaryOp, Value};

use super::format::Parts;
use super::numeric::{bit_size, clamp};

/// The exponent of a finite value as an `I32`; zero for zero.
pub fn finite_exponent(b: &mut Builder, x: Parts) -> Value {
    let format = x.format;
    let biased = b.binary_int(BinaryOp::ShiftRightLogical, x.magnitude, format.fraction_bits().into());
    let biased = b.convert(Type::I32, biased);
    let normal = b.add_int(biased, (format.min_exponent() - 1).into());
    let zeros = b.unary(UnaryOp::LeadingZeros, x.magnitude);
    let zeros = b.convert(Type::I32, zeros);
    let top = b.i32(bit_size(format.integer()) as i32 + format.min_exponent() - format.precision);
    let subnormal = b.sub(top, zeros);
    let is_zero = x.is_zero(b);
    let is_below_tiny = x.is_below_tiny(b);
    let zero = b.i32(0);
    let small = b.select(is_zero, zero, subnormal);
    b.select(is_below_tiny, small, normal)
}

fn nan_unless_finite(b: &mut Builder, x: Parts, result: Value) -> Value {
    let is_finite = x.is_finite(b);
    let nan = x.format.nan(b);
    b.select(is_finite, result, nan)
}

/// `x` with another exponent, which is an `I32`.
fn with_exponent(b: &mut Builder, x: Value, exponent: Value) -> Value {
    let parts = Parts::of(b, x);
    let own = finite_exponent(b, parts);
    let power = b.sub(exponent, own);
    let result = b.math(MathFn::Scale, &[x, power]);
    nan_unless_finite(b, parts, result)
}

/// A power of two as an `I32`. Beyond the limit every result has overflowed or underflowed already.
fn power(b: &mut Builder, i: Value) -> Value {
    clamp(b, Type::I32, i, 1 << 20)
}

pub fn exponent(b: &mut Builder, x: Value) -> Value {
    let parts = Parts::of(b, x);
    let is_finite = parts.is_finite(b);
    let exponent = finite_exponent(b, parts);
    let huge = b.i32(i32::MAX);
    b.select(is_finite, exponent, huge)
}

pub fn fraction(b: &mut Builder, x: Value) -> Value {
    let zero = b.i32(0);
    with_exponent(b, x, zero)
}

pub fn set_exponent(b: &mut Builder, x: Value, i: Value) -> Value {
    let exponent = power(b, i);
    with_exponent(b, x, exponent)
}

pub fn scale(b: &mut Builder, x: Value, i: Value) -> Value {
    let power = power(b, i);
    b.math(MathFn::Scale, &[x, power])
}

pub fn rrspacing(b: &mut Builder, x: Value) -> Value {
    let precision = b.i32(super::format::Format::of(b, x).precision);
    let absolute = b.unary(UnaryOp::Abs, x);
    with_exponent(b, absolute, precision)
}

pub fn spacing(b: &mut Builder, x: Value) -> Value {
    let parts = Parts::of(b, x);
    let fraction_bits = parts.format.fraction_bits().into();
    let biased = b.binary_int(BinaryOp::ShiftRightLogical, parts.magnitude, fraction_bits);
    let biased = b.add_int(biased, -fraction_bits);
    let biased = b.binary_int(BinaryOp::Max, biased, 1);
    let magnitude = b.binary_int(BinaryOp::ShiftLeft, biased, fraction_bits);
    let result = Parts { magnitude, negative: b.bool(false), ..parts }.assemble(b);
    nan_unless_finite(b, parts, result)
}

pub fn nearest(b: &mut Builder, x: Value, direction: Value) -> Value {
    let downwards = Parts::of(b, direction).negative;
    neighbour(b, x, downwards)
}

/// The next value below `x` if `downwards`, or else above it. It signals no exception.
pub fn neighbour(b: &mut Builder, x: Value, downwards: Value) -> Value {
    let parts = Parts::of(b, x);
    let is_zero = parts.is_zero(b);
    let negative = b.select(is_zero, downwards, parts.negative);
    let shrinks = b.binary(BinaryOp::Xor, negative, downwards);
    let smaller = b.add_int(parts.magnitude, -1);
    let larger = b.binary_int(BinaryOp::Min, parts.magnitude, parts.format.infinite_magnitude() - 1);
    let larger = b.add_int(larger, 1);
    let magnitude = b.select(shrinks, smaller, larger);
    let result = Parts { negative, magnitude, ..parts }.assemble(b);
    let is_nan = parts.is_nan(b);
    b.select(is_nan, x, result)
}
