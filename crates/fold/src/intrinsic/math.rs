//! The mathematical functions.

use tree::intrinsic::Intrinsic;
use tree::{Constant, Scalar, Type};

use super::Call;
use crate::real::{Float, complex, elementary, special};

pub(crate) fn elementary(call: &mut Call) -> Option<Scalar> {
    let id = call.row.id?;
    call.context.allow_evaluation()?;
    if let Type::Complex(_) = call.ty {
        let z = call.complex(0)?;
        if call.is(Intrinsic::Log) && z.re.is_zero() && z.im.is_zero() && call.context.is_required {
            call.warn(0, "is outside the function's domain");
            let angle = elementary::atan2(Intrinsic::Atan2, z.im, z.re);
            return Some(complex::Complex { re: -Float::infinity(z.re.kind), im: angle }.into());
        }
        return call.floating_result(complex::function(id, z)?);
    }
    let x = call.float(0)?;
    let result = elementary::function(id, x)?;
    if x.is_finite() && (result.is_nan() || (x.is_zero() && result.is_infinite())) {
        call.warn(0, "is outside the function's domain");
        return Some(result.into());
    }
    call.real_result(result)
}

pub(crate) fn atan2(call: &mut Call) -> Option<Scalar> {
    let y = call.float(0)?;
    let x = call.float(1)?;
    call.context.allow_evaluation()?;
    if y.is_zero() && x.is_zero() {
        call.warn(1, "must not be zero when 'y' is zero");
    }
    Some(elementary::atan2(call.row.id?, y, x).into())
}

pub(crate) fn hypot(call: &mut Call) -> Option<Scalar> {
    call.real_result(elementary::hypot(call.float(0)?, call.float(1)?))
}

fn bessel_value(call: &mut Call, order: i128, x: Float) -> Option<Scalar> {
    call.context.allow_evaluation().filter(|()| x.is_finite())?;
    let is_first_kind = call.is(Intrinsic::BesselJn) || call.is(Intrinsic::BesselJnRange);
    call.real_result(if is_first_kind { special::bessel_j(order, x) } else { special::bessel_y(order, x) }?)
}

pub(crate) fn bessel(call: &mut Call) -> Option<Scalar> {
    let order = call.in_range(0, 0, i32::MAX.into())?;
    bessel_value(call, order, call.float(1)?)
}

pub(crate) fn bessel_range(call: &mut Call) -> Option<Constant> {
    let first = call.in_range(0, 0, i32::MAX.into())?;
    let last = call.in_range(1, 0, i32::MAX.into())?;
    let count = (last - first + 1).max(0) as i64;
    call.context.allow_size(&[count], call.span)?;
    let x = call.float(2)?;
    let elements: Vec<Scalar> = (first..=last).map(|order| bessel_value(call, order, x)).collect::<Option<_>>()?;
    Some(Constant::array(call.ty, 0, &[count], elements))
}
