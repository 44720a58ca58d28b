//! The functions and inquiries of the numeric models.

use tree::{Constant, Kind, Scalar, Type, largest_unsigned};

use super::Call;
use crate::operator;
use crate::real::{Float, Model};

pub(crate) fn exponent(call: &mut Call) -> Option<Scalar> {
    let x = call.float(0)?;
    call.integer_result(if x.is_finite() { x.exponent().into() } else { operator::huge(call.ty.kind()?) })
}

/// `x` with another exponent; a NaN if it has none.
fn with_exponent(x: Float, exponent: i128) -> Float {
    if x.is_infinite() { Float::nan(x.kind) } else { x.scale(exponent.saturating_sub(x.exponent().into())) }
}

pub(crate) fn fraction(call: &mut Call) -> Option<Scalar> {
    Some(with_exponent(call.float(0)?, 0).into())
}

pub(crate) fn rrspacing(call: &mut Call) -> Option<Scalar> {
    let x = call.float(0)?;
    Some(with_exponent(x.abs(), Model::of(x.kind).digits.into()).into())
}

pub(crate) fn set_exponent(call: &mut Call) -> Option<Scalar> {
    call.real_result(with_exponent(call.float(0)?, call.integer(1)?))
}

pub(crate) fn scale(call: &mut Call) -> Option<Scalar> {
    call.real_result(call.float(0)?.scale(call.integer(1)?))
}

pub(crate) fn nearest(call: &mut Call) -> Option<Scalar> {
    let x = call.float(0)?;
    let direction = call.float(1)?;
    if direction.is_zero() {
        call.warn(1, "is zero");
    }
    call.real_result(x.neighbour(direction.is_negative()))
}

pub(crate) fn spacing(call: &mut Call) -> Option<Scalar> {
    let x = call.float(0)?;
    let model = Model::of(x.kind);
    let result = match () {
        _ if !x.is_finite() => Float::nan(x.kind),
        _ if x.is_zero() => Float::tiny(x.kind),
        _ => Float::from_integer(x.kind, 1).scale((x.exponent() - model.digits).max(model.min_exponent - 1).into()),
    };
    Some(result.into())
}

/// As RANGE gives it.
pub(super) fn integer_range(kind: Kind) -> i32 {
    operator::huge(kind).ilog10() as i32
}

pub(super) fn unsigned_range(kind: Kind) -> i32 {
    largest_unsigned(kind).ilog10() as i32
}

pub(crate) fn digits(call: &mut Call) -> Option<Constant> {
    let digits = match call.arg(0)?.ty {
        Type::Integer(kind) => 8 * i32::from(kind) - 1,
        Type::Unsigned(kind) => 8 * i32::from(kind),
        other => Model::of(other.kind()?).digits,
    };
    call.scalar_result(Scalar::Integer(digits.into()))
}

pub(crate) fn radix(call: &mut Call) -> Option<Constant> {
    call.scalar_result(Scalar::Integer(2))
}

pub(crate) fn range(call: &mut Call) -> Option<Constant> {
    let range = match call.arg(0)?.ty {
        Type::Integer(kind) => integer_range(kind),
        Type::Unsigned(kind) => unsigned_range(kind),
        other => Model::of(other.kind()?).range(),
    };
    call.scalar_result(Scalar::Integer(range.into()))
}

fn real_parameter(call: &mut Call, of: fn(Model) -> i32) -> Option<Constant> {
    call.scalar_result(Scalar::Integer(of(Model::of(call.kind_of(0)?)).into()))
}

pub(crate) fn precision(call: &mut Call) -> Option<Constant> {
    real_parameter(call, Model::precision)
}

pub(crate) fn maxexponent(call: &mut Call) -> Option<Constant> {
    real_parameter(call, |model| model.max_exponent)
}

pub(crate) fn minexponent(call: &mut Call) -> Option<Constant> {
    real_parameter(call, |model| model.min_exponent)
}

pub(crate) fn bit_size(call: &mut Call) -> Option<Constant> {
    call.scalar_result(Scalar::Integer(8 * i128::from(call.kind_of(0)?)))
}

pub(crate) fn epsilon(call: &mut Call) -> Option<Constant> {
    let kind = call.kind_of(0)?;
    call.scalar_result(Float::from_integer(kind, 1).scale((1 - Model::of(kind).digits).into()).into())
}

pub(crate) fn huge(call: &mut Call) -> Option<Constant> {
    call.scalar_result(match call.ty {
        Type::Integer(kind) => Scalar::Integer(operator::huge(kind)),
        Type::Unsigned(kind) => Scalar::Unsigned(largest_unsigned(kind)),
        other => Float::huge(other.kind()?).into(),
    })
}

pub(crate) fn tiny(call: &mut Call) -> Option<Constant> {
    call.scalar_result(Float::tiny(call.kind_of(0)?).into())
}
