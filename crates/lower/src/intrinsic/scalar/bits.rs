//! The bit procedures. A position or a count has the type of the integer that it is about, and may equal its width.

use ir::{BinaryOp, Builder, Comparison, UnaryOp, Value};

use super::numeric::bit_size;

/// A count of any kind in the type of `i`.
pub fn count_for(b: &mut Builder, i: Value, count: Value) -> Value {
    b.convert(b.ty(i), count)
}

/// Applies a function to an integer and a count of any kind.
pub fn with_count(b: &mut Builder, args: &[Value], function: fn(&mut Builder, Value, Value) -> Value) -> Value {
    let count = count_for(b, args[0], args[1]);
    function(b, args[0], count)
}

pub fn with_counts(b: &mut Builder, args: &[Value], function: fn(&mut Builder, Value, Value, Value) -> Value) -> Value {
    let [second, third] = [args[1], args[2]].map(|count| count_for(b, args[0], count));
    function(b, args[0], second, third)
}

pub fn width(b: &mut Builder, i: Value) -> Value {
    b.int(b.ty(i), bit_size(b.ty(i)))
}

fn shift_out(b: &mut Builder, op: BinaryOp, i: Value, count: Value) -> Value {
    let width = width(b, i);
    let zero = b.zero(b.ty(i));
    let keeps_some = b.compare(Comparison::UnsignedLt, count, width);
    if b.as_bool(keeps_some) == Some(false) {
        return zero;
    }
    let shifted = b.binary(op, i, count);
    b.select(keeps_some, shifted, zero)
}

pub fn shiftl(b: &mut Builder, i: Value, count: Value) -> Value {
    shift_out(b, BinaryOp::ShiftLeft, i, count)
}

pub fn shiftr(b: &mut Builder, i: Value, count: Value) -> Value {
    shift_out(b, BinaryOp::ShiftRightLogical, i, count)
}

pub fn shifta(b: &mut Builder, i: Value, count: Value) -> Value {
    let count = b.binary_int(BinaryOp::Min, count, bit_size(b.ty(i)) - 1);
    b.binary(BinaryOp::ShiftRightArithmetic, i, count)
}

pub fn ishft(b: &mut Builder, i: Value, shift: Value) -> Value {
    // A negative count shifts everything out, so at most one of the two counts.
    let opposite = b.unary(UnaryOp::Neg, shift);
    let left = shiftl(b, i, shift);
    let right = shiftr(b, i, opposite);
    b.or(left, right)
}

pub fn maskr(b: &mut Builder, count: Value) -> Value {
    let ones = b.int(b.ty(count), -1);
    let rest = shiftl(b, ones, count);
    b.not(rest)
}

pub fn maskl(b: &mut Builder, count: Value) -> Value {
    let ones = b.int(b.ty(count), -1);
    let rest = shiftr(b, ones, count);
    b.not(rest)
}

/// The integer with only this bit set. A position out of range wraps around, as it does in the processor.
fn bit(b: &mut Builder, position: Value) -> Value {
    let ty = b.ty(position);
    let one = b.int(ty, 1);
    let position = b.binary_int(BinaryOp::And, position, bit_size(ty) - 1);
    b.binary(BinaryOp::ShiftLeft, one, position)
}

pub fn btest(b: &mut Builder, i: Value, position: Value) -> Value {
    let bit = bit(b, position);
    let masked = b.and(i, bit);
    b.is_nonzero(masked)
}

pub fn ibset(b: &mut Builder, i: Value, position: Value) -> Value {
    let bit = bit(b, position);
    b.or(i, bit)
}

pub fn ibclr(b: &mut Builder, i: Value, position: Value) -> Value {
    let bit = bit(b, position);
    let others = b.not(bit);
    b.and(i, others)
}

pub fn poppar(b: &mut Builder, i: Value) -> Value {
    let ones = b.unary(UnaryOp::CountOnes, i);
    b.binary_int(BinaryOp::And, ones, 1)
}

pub fn ibits(b: &mut Builder, i: Value, position: Value, length: Value) -> Value {
    let shifted = shiftr(b, i, position);
    let mask = maskr(b, length);
    b.and(shifted, mask)
}

pub fn merge_bits(b: &mut Builder, i: Value, j: Value, mask: Value) -> Value {
    let difference = b.binary(BinaryOp::Xor, i, j);
    let changes = b.and(difference, mask);
    b.binary(BinaryOp::Xor, j, changes)
}

pub fn dshiftl(b: &mut Builder, i: Value, j: Value, shift: Value) -> Value {
    let width = width(b, i);
    let rest = b.sub(width, shift);
    let high = shiftl(b, i, shift);
    let low = shiftr(b, j, rest);
    b.or(high, low)
}

pub fn dshiftr(b: &mut Builder, i: Value, j: Value, shift: Value) -> Value {
    let width = width(b, i);
    let rest = b.sub(width, shift);
    dshiftl(b, i, j, rest)
}

pub fn ishftc(b: &mut Builder, i: Value, shift: Value, size: Value) -> Value {
    let is_right = b.compare_int(Comparison::Lt, shift, 0);
    let around = b.binary(BinaryOp::WrappingAdd, shift, size);
    let left = b.select(is_right, around, shift);
    let right = b.sub(size, left);
    let mask = maskr(b, size);
    let field = b.and(i, mask);
    let high = shiftl(b, field, left);
    let low = shiftr(b, field, right);
    let rotated = b.or(high, low);
    merge_bits(b, rotated, i, mask)
}

/// The value that MVBITS gives to `to`.
pub fn mvbits(b: &mut Builder, [from, from_position, length, to, to_position]: [Value; 5]) -> Value {
    let field = shiftr(b, from, from_position);
    let mask = maskr(b, length);
    let field = shiftl(b, field, to_position);
    let mask = shiftl(b, mask, to_position);
    merge_bits(b, field, to, mask)
}

/// An unsigned comparison of integers of any two kinds.
pub fn compare(b: &mut Builder, comparison: Comparison, i: Value, j: Value) -> Value {
    let ty = std::cmp::max_by_key(b.ty(i), b.ty(j), |ty| ty.size());
    let i = b.zero_extend(ty, i);
    let j = b.zero_extend(ty, j);
    b.compare(comparison, i, j)
}
