//! The functions of the IEEE modules that neither read nor change the floating-point status.

use std::cmp::Ordering;

use abi::intrinsics::ieee::{class, round};
use tree::{Constant, Scalar, Type};

use super::Call;
use crate::real::Float;

/// The value inside an argument of one of the modules' enumerations.
fn code(call: &Call, position: usize) -> Option<i32> {
    call.scalar(position)?.ordinal()?.try_into().ok()
}

pub(crate) fn ordinal(call: &mut Call) -> Option<Scalar> {
    Some(Scalar::Integer(code(call, 0)?.into()))
}

pub(crate) fn class(call: &mut Call) -> Option<Scalar> {
    let x = call.float(0)?;
    let (negative, positive) = match () {
        _ if x.is_signaling() => (class::SIGNALING_NAN, class::SIGNALING_NAN),
        _ if x.is_nan() => (class::QUIET_NAN, class::QUIET_NAN),
        _ if x.is_infinite() => (class::NEGATIVE_INF, class::POSITIVE_INF),
        _ if x.is_zero() => (class::NEGATIVE_ZERO, class::POSITIVE_ZERO),
        _ if x.is_denormal() => (class::NEGATIVE_SUBNORMAL, class::POSITIVE_SUBNORMAL),
        _ => (class::NEGATIVE_NORMAL, class::POSITIVE_NORMAL),
    };
    Some(Scalar::with_ordinal(if x.is_negative() { negative } else { positive }.into()))
}

/// A signaling NaN, or a step that signals overflow or underflow, is left to the program where that is possible.
fn step(call: &Call, from: Float, to: Float, signals: bool) -> Option<Scalar> {
    (call.context.is_required || !(signals || from.is_nan())).then(|| Scalar::Real(to.real()))
}

pub(crate) fn next_up(call: &mut Call) -> Option<Scalar> {
    call.float(0).and_then(|x| step(call, x, x.neighbour(false), false))
}

pub(crate) fn next_down(call: &mut Call) -> Option<Scalar> {
    call.float(0).and_then(|x| step(call, x, x.neighbour(true), false))
}

pub(crate) fn next_after(call: &mut Call) -> Option<Scalar> {
    let (x, y) = (call.float(0)?, call.float(1)?);
    let [from, to] = [x, y].map(|it| Scalar::Real(it.convert(16).real()));
    let result = match crate::compare(Type::Real(16), &from, &to) {
        None => Float::nan(x.kind),
        Some(Ordering::Equal) => return Some(Scalar::Real(x.real())),
        Some(order) => x.neighbour(order.is_gt()),
    };
    step(call, x, result, !result.is_finite() || result.is_denormal() || result.is_zero())
}

pub(crate) fn value(call: &mut Call) -> Option<Scalar> {
    let kind = call.ty.kind()?;
    let subnormal = Float::tiny(kind).scale(-1);
    let value = match code(call, 1)? {
        class::SIGNALING_NAN => Float::signaling_nan(kind),
        class::QUIET_NAN => Float::nan(kind),
        class::NEGATIVE_INF => -Float::infinity(kind),
        class::NEGATIVE_NORMAL => Float::from_integer(kind, -1),
        class::NEGATIVE_SUBNORMAL => -subnormal,
        class::NEGATIVE_ZERO => -Float::zero(kind),
        class::POSITIVE_ZERO => Float::zero(kind),
        class::POSITIVE_SUBNORMAL => subnormal,
        class::POSITIVE_NORMAL => Float::from_integer(kind, 1),
        class::POSITIVE_INF => Float::infinity(kind),
        _ => return None,
    };
    Some(value.into())
}

pub(crate) fn is_finite(call: &mut Call) -> Option<Scalar> {
    call.float(0).map(|x| Scalar::logical(x.is_finite()))
}

pub(crate) fn is_nan(call: &mut Call) -> Option<Scalar> {
    call.float(0).map(|x| Scalar::logical(x.is_nan()))
}

pub(crate) fn is_negative(call: &mut Call) -> Option<Scalar> {
    call.float(0).map(|x| Scalar::logical(x.is_negative() && !x.is_nan()))
}

pub(crate) fn is_normal(call: &mut Call) -> Option<Scalar> {
    call.float(0).map(|x| Scalar::logical(x.is_finite() && !x.is_denormal()))
}

pub(crate) fn signbit(call: &mut Call) -> Option<Scalar> {
    call.float(0).map(|x| Scalar::logical(x.is_negative()))
}

pub(crate) fn unordered(call: &mut Call) -> Option<Scalar> {
    Some(Scalar::logical(call.float(0)?.is_nan() || call.float(1)?.is_nan()))
}

pub(crate) fn support_rounding(call: &mut Call) -> Option<Scalar> {
    Some(Scalar::logical(!matches!(code(call, 0)?, round::AWAY | round::OTHER)))
}

/// What every kind of every target has.
pub(crate) fn supported(call: &mut Call) -> Option<Constant> {
    call.scalar_result(Scalar::logical(true))
}

pub(crate) fn support_halting(call: &mut Call) -> Option<Constant> {
    call.scalar_result(Scalar::logical(call.program().target.can_halt))
}

pub(crate) fn support_underflow_control(call: &mut Call) -> Option<Constant> {
    let is_in_hardware = matches!(call.kind_of(0), Some(4 | 8));
    call.scalar_result(Scalar::logical(call.program().target.has_underflow_control && is_in_hardware))
}
