//! Rounding, remainders, signs and ranges.

use ir::{BinaryOp, Builder, Comparison, MathFn, Type, UnaryOp, Value};

use super::format::{Format, Parts, Sign};

pub fn is_real(b: &Builder, value: Value) -> bool {
    matches!(b.ty(value), Type::Float(_))
}

pub fn bit_size(ty: Type) -> i128 {
    8 * i128::from(ty.size())
}

pub fn huge_integer(ty: Type) -> i128 {
    i128::MAX >> (128 - bit_size(ty))
}

/// An integer of any kind as one of the type `ty`, saturating at `limit` either side of zero.
pub fn clamp(b: &mut Builder, ty: Type, value: Value, limit: i128) -> Value {
    if limit >= huge_integer(b.ty(value)) {
        return b.convert(ty, value);
    }
    let value = b.binary_int(BinaryOp::Min, value, limit);
    let value = b.binary_int(BinaryOp::Max, value, -limit);
    b.convert(ty, value)
}

fn is_negative(b: &mut Builder, value: Value) -> Value {
    let zero = b.zero(b.ty(value));
    b.compare(Comparison::Lt, value, zero)
}

/// Truncates, and adds or subtracts one if the part cut off passes a test. This is exact in every rounding mode, and
/// needs no instruction that older processors lack.
fn to_integer(b: &mut Builder, ty: Type, a: Value, steps: &[(BinaryOp, Comparison, Value)]) -> Value {
    let mut result = b.convert(ty, a);
    let whole = b.convert(b.ty(a), result);
    let rest = b.sub(a, whole);
    for &(step, comparison, threshold) in steps {
        let is_due = b.compare(comparison, rest, threshold);
        let amount = b.convert(ty, is_due);
        result = b.binary(step, result, amount);
    }
    result
}

pub fn floor(b: &mut Builder, ty: Type, a: Value) -> Value {
    let zero = b.zero(b.ty(a));
    to_integer(b, ty, a, &[(BinaryOp::WrappingSub, Comparison::Lt, zero)])
}

pub fn ceiling(b: &mut Builder, ty: Type, a: Value) -> Value {
    let zero = b.zero(b.ty(a));
    to_integer(b, ty, a, &[(BinaryOp::WrappingAdd, Comparison::Gt, zero)])
}

pub fn nint(b: &mut Builder, ty: Type, a: Value) -> Value {
    let format = Format::of(b, a);
    let [up, down] = [Sign::Plus, Sign::Minus].map(|sign| format.constant(b, sign, format.magnitude(1, -1)));
    to_integer(b, ty, a, &[(BinaryOp::WrappingAdd, Comparison::Ge, up), (BinaryOp::WrappingSub, Comparison::Le, down)])
}

pub fn conjugate(b: &mut Builder, z: Value) -> Value {
    let re = b.unary(UnaryOp::Re, z);
    let im = b.unary(UnaryOp::Im, z);
    let im = b.unary(UnaryOp::Neg, im);
    b.complex(re, im)
}

pub fn dim(b: &mut Builder, x: Value, y: Value) -> Value {
    let difference = b.binary(if is_real(b, x) { BinaryOp::Sub } else { BinaryOp::WrappingSub }, x, y);
    let is_below = b.compare(Comparison::Le, x, y);
    let zero = b.zero(b.ty(x));
    b.select(is_below, zero, difference)
}

pub fn modulo(b: &mut Builder, a: Value, p: Value) -> Value {
    if let Some(p) = b.as_int(p).filter(|&p| p > 0 && p.count_ones() == 1) {
        return b.binary_int(BinaryOp::And, a, p - 1);
    }
    let remainder = b.binary(BinaryOp::Rem, a, p);
    let zero = b.zero(b.ty(a));
    let remainder_negative = is_negative(b, remainder);
    let p_negative = is_negative(b, p);
    let signs_differ = b.binary(BinaryOp::Xor, remainder_negative, p_negative);
    let is_nonzero = b.compare(Comparison::Ne, remainder, zero);
    let is_due = b.and(signs_differ, is_nonzero);
    let correction = b.select(is_due, p, zero);
    let result = b.add(remainder, correction);
    if is_real(b, a) { b.math(MathFn::CopySign, &[result, p]) } else { result }
}

pub fn sign(b: &mut Builder, a: Value, sign: Value) -> Value {
    if is_real(b, a) {
        return b.math(MathFn::CopySign, &[a, sign]);
    }
    let positive = b.unary(UnaryOp::Abs, a);
    let negative = b.unary(UnaryOp::Neg, positive);
    let is_negative = is_negative(b, sign);
    b.select(is_negative, negative, positive)
}

/// Whether a real with no fraction is a value of an integer type.
pub fn fits_integer(b: &mut Builder, whole: Value, ty: Type) -> Value {
    let whole = b.widened(whole);
    let format = Format::of(b, whole);
    let limit = format.magnitude(1, bit_size(ty) as i32 - 1);
    let [above, least] = [Sign::Plus, Sign::Minus].map(|sign| format.constant(b, sign, limit));
    let is_low_enough = b.compare(Comparison::Lt, whole, above);
    let is_high_enough = b.compare(Comparison::Ge, whole, least);
    b.and(is_low_enough, is_high_enough)
}

fn rounded_or_truncated(b: &mut Builder, x: Value, round: Value) -> Value {
    let rounded = b.math(MathFn::Round, &[x]);
    let truncated = b.math(MathFn::Trunc, &[x]);
    b.select(round, rounded, truncated)
}

/// The largest integer that half precision rounds to a finite value.
const LARGEST_FOR_HALF: i128 = 65519;

/// OUT_OF_RANGE where one of the two types is unsigned.
pub fn out_of_unsigned_range(b: &mut Builder, x: Value, from: tree::Type, mold: tree::Type, round: Value) -> Value {
    let largest = |ty| match ty {
        tree::Type::Unsigned(kind) => tree::largest_unsigned(kind),
        tree::Type::Integer(kind) => tree::largest_unsigned(kind) / 2,
        // What is above it is rounded to infinity.
        tree::Type::Real(2) => LARGEST_FOR_HALF.cast_unsigned(),
        tree::Type::Real(3) => u128::MAX - (1 << 119),
        tree::Type::Real(4) => u128::MAX - (1 << 103),
        _ => u128::MAX,
    };
    if is_real(b, x) {
        let whole = rounded_or_truncated(b, x, round);
        let format = Format::of(b, x);
        let limit = format.magnitude(1, largest(mold).count_ones() as i32).min(format.infinite_magnitude());
        let limit = format.constant(b, Sign::Plus, limit);
        let zero = b.zero(b.ty(x));
        let is_low_enough = b.compare(Comparison::Lt, whole, limit);
        let is_high_enough = b.compare(Comparison::Ge, whole, zero);
        let fits = b.and(is_low_enough, is_high_enough);
        return b.not(fits);
    }
    // A negative integer looks larger than the largest of its type.
    let limit = b.int(b.ty(x), largest(mold).min(largest(from)).cast_signed());
    b.compare(Comparison::UnsignedLt, limit, x)
}

pub fn out_of_range(b: &mut Builder, x: Value, mold: Type, round: Value) -> Value {
    let x = b.widened(x);
    match (b.ty(x), mold) {
        // No other real has less range than an integer.
        (Type::Int(17..), Type::Float(ir::Float::F16)) => {
            let (is_above, is_below) = (
                b.compare_int(Comparison::Gt, x, LARGEST_FOR_HALF),
                b.compare_int(Comparison::Lt, x, -LARGEST_FOR_HALF),
            );
            b.or(is_above, is_below)
        }
        (Type::Int(from), Type::Int(to)) if from > to => {
            let narrow = b.convert(mold, x);
            let back = b.convert(b.ty(x), narrow);
            b.compare(Comparison::Ne, back, x)
        }
        (Type::Float(_), Type::Int(_)) => {
            let whole = rounded_or_truncated(b, x, round);
            let fits = fits_integer(b, whole, mold);
            b.not(fits)
        }
        (Type::Float(from), Type::Float(to)) if Format::new(from).precision > Format::new(to).precision => {
            // Half a unit above HUGE is where rounding starts to overflow.
            let Format { precision, max_exponent, .. } = Format::new(to);
            let parts = Parts::of(b, x);
            let limit = parts.format.magnitude((2 << precision) - 1, max_exponent - precision - 1);
            let overflows = b.compare_int(Comparison::Ge, parts.magnitude, limit);
            let is_finite = parts.is_finite(b);
            b.and(overflows, is_finite)
        }
        _ => b.bool(false),
    }
}
