//! The arithmetic of UNSIGNED, which is modular and so never overflows.

use source::Span;
use tree::{BinaryOp, Kind, Scalar, Type, largest_unsigned};

use crate::Context;
use crate::operator::Operand;
use crate::real::complex::Complex;
use crate::real::{Float, Round};

/// None for a division by zero.
pub(super) fn arithmetic(op: BinaryOp, left: u128, right: u128) -> Option<u128> {
    match op {
        BinaryOp::Add => Some(left.wrapping_add(right)),
        BinaryOp::Subtract => Some(left.wrapping_sub(right)),
        BinaryOp::Multiply => Some(left.wrapping_mul(right)),
        BinaryOp::Divide => left.checked_div(right),
        _ => Some(power(left, right)),
    }
}

fn power(base: u128, exponent: u128) -> u128 {
    (0..u128::BITS - exponent.leading_zeros()).rev().fold(1_u128, |result, bit| {
        let square = result.wrapping_mul(result);
        if exponent >> bit & 1 == 1 { square.wrapping_mul(base) } else { square }
    })
}

/// An unsigned value as one of any arithmetic type. An integer keeps its lowest bits.
pub(super) fn convert_from(value: u128, to: Type) -> Option<Scalar> {
    Some(match to {
        Type::Unsigned(kind) => Scalar::unsigned(value, kind),
        Type::Integer(kind) => Scalar::Integer(crate::operator::wrap(value.cast_signed(), kind)),
        Type::Real(kind) => Float::from_unsigned(kind, value).into(),
        _ => Complex::from_real(Float::from_unsigned(to.kind()?, value)).into(),
    })
}

/// A number or a BOZ literal as an unsigned value.
pub(super) fn convert_to(context: &mut Context, value: &Scalar, from: Type, kind: Kind, span: Span) -> Option<Scalar> {
    if let Some(bits) = value.as_bits() {
        if from == Type::Boz && bits > largest_unsigned(kind) {
            context.warn(span, format!("the BOZ literal has more than {} bits", 8 * kind));
        }
        return Some(Scalar::unsigned(bits, kind));
    }
    let (value, fits) = value.complex(from.kind()?)?.re.to_unsigned(kind, Round::TowardZero);
    if !fits {
        context.warn(span, format!("conversion overflows UNSIGNED({kind})"));
    }
    Some(Scalar::Unsigned(value))
}
