//! The numeric functions.

use std::cmp::Ordering;

use tree::{Scalar, Type, largest_unsigned};

use super::Call;
use crate::real::complex::Complex;
use crate::real::{Float, Round, elementary};
use crate::{conversion, operator};

/// Whose sign a remainder has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SignOf {
    Dividend,
    Divisor,
}

pub(crate) fn abs(call: &mut Call) -> Option<Scalar> {
    match call.scalar(0)? {
        Scalar::Integer(value) => call.overflowing_result(value.overflowing_abs()),
        Scalar::Real(_) => Some(call.float(0)?.abs().into()),
        _ => {
            let z = call.complex(0)?;
            call.real_result(elementary::hypot(z.re, z.im))
        }
    }
}

pub(crate) fn aimag(call: &mut Call) -> Option<Scalar> {
    Some(call.complex(0)?.im.into())
}

pub(crate) fn conjg(call: &mut Call) -> Option<Scalar> {
    Some(call.complex(0)?.conjugate().into())
}

pub(crate) fn cmplx(call: &mut Call) -> Option<Scalar> {
    Some(Complex { re: call.float(0)?, im: call.float(1)? }.into())
}

pub(crate) fn aint(call: &mut Call) -> Option<Scalar> {
    Some(call.float(0)?.round(Round::TowardZero).into())
}

pub(crate) fn anint(call: &mut Call) -> Option<Scalar> {
    Some(call.float(0)?.round(Round::NearestTiesToAway).into())
}

fn to_integer(call: &mut Call, round: Round) -> Option<Scalar> {
    let value = call.float(0)?;
    Some(conversion::to_integer(call.context, value, call.ty.kind()?, round, call.span))
}

pub(crate) fn ceiling(call: &mut Call) -> Option<Scalar> {
    to_integer(call, Round::TowardPositive)
}

pub(crate) fn floor(call: &mut Call) -> Option<Scalar> {
    to_integer(call, Round::TowardNegative)
}

pub(crate) fn nint(call: &mut Call) -> Option<Scalar> {
    to_integer(call, Round::NearestTiesToAway)
}

pub(crate) fn dim(call: &mut Call) -> Option<Scalar> {
    if let (Some(x), Some(y)) = (call.integer(0), call.integer(1)) {
        return call.overflowing_result(if x > y { x.overflowing_sub(y) } else { (0, false) });
    }
    let x = call.float(0)?;
    let y = call.float(1)?;
    call.real_result(if x <= y { Float::zero(x.kind) } else { x - y })
}

/// Whether `candidate` replaces `best` in a search for an extreme. Any number replaces a NaN.
pub(super) fn is_better(ty: Type, candidate: &Scalar, best: &Scalar, wanted: Ordering) -> bool {
    let is_number = |value| operator::compare(ty, value, value).is_some();
    operator::compare(ty, candidate, best).map_or_else(|| is_number(candidate), |order| order == wanted)
}

fn extreme(call: &mut Call, wanted: Ordering) -> Option<Scalar> {
    let values = || (0..call.args.len()).filter_map(|position| call.scalar(position));
    let best = values().reduce(|best, value| if is_better(call.ty, value, best, wanted) { value } else { best })?;
    Some(best.with_length(values().filter_map(Scalar::as_text).map(<[u32]>::len).max().unwrap_or(0)))
}

pub(crate) fn max(call: &mut Call) -> Option<Scalar> {
    extreme(call, Ordering::Greater)
}

pub(crate) fn min(call: &mut Call) -> Option<Scalar> {
    extreme(call, Ordering::Less)
}

pub(crate) fn merge(call: &mut Call) -> Option<Scalar> {
    let length = call.constant(0)?.length as usize;
    Some(call.scalar(if call.flag(2) { 0 } else { 1 })?.with_length(length))
}

fn modulus(call: &mut Call, sign: SignOf) -> Option<Scalar> {
    let has_sign_of_divisor = sign == SignOf::Divisor;
    if call.scalar(1)?.as_bits() == Some(0) || call.float(1).is_some_and(Float::is_zero) {
        call.warn(1, "is zero");
        return call.float(0).filter(|_| call.context.is_required).map(|a| Float::nan(a.kind).into());
    }
    if let (Scalar::Unsigned(a), Scalar::Unsigned(p)) = (call.scalar(0)?, call.scalar(1)?) {
        return Some(Scalar::Unsigned(a % p));
    }
    if let (Some(a), Some(p)) = (call.integer(0), call.integer(1)) {
        let rest = a.wrapping_rem(p);
        return Some(Scalar::Integer(if has_sign_of_divisor && rest != 0 && (rest < 0) != (p < 0) {
            rest + p
        } else {
            rest
        }));
    }
    let a = call.float(0)?;
    let p = call.float(1)?;
    let rest = a.remainder(p);
    call.real_result(match has_sign_of_divisor && rest.is_negative() != p.is_negative() {
        true if rest.is_zero() => -rest,
        true => rest + p,
        false => rest,
    })
}

pub(crate) fn remainder(call: &mut Call) -> Option<Scalar> {
    modulus(call, SignOf::Dividend)
}

pub(crate) fn modulo(call: &mut Call) -> Option<Scalar> {
    modulus(call, SignOf::Divisor)
}

pub(crate) fn sign(call: &mut Call) -> Option<Scalar> {
    if let (Some(a), Some(b)) = (call.integer(0), call.integer(1)) {
        return call.overflowing_result(if (a < 0) == (b < 0) { (a, false) } else { a.overflowing_neg() });
    }
    Some(call.float(0)?.with_sign(call.float(1)?.is_negative()).into())
}

pub(crate) fn out_of_range(call: &mut Call) -> Option<Scalar> {
    let round = if call.flag(2) { Round::NearestTiesToAway } else { Round::TowardZero };
    let is_outside = match (call.scalar(0)?, call.arg(1)?.ty) {
        (&Scalar::Integer(x), Type::Integer(kind)) => operator::wrap(x, kind) != x,
        (&Scalar::Integer(x), Type::Unsigned(kind)) => x < 0 || x.cast_unsigned() > largest_unsigned(kind),
        (&Scalar::Integer(x), mold) => Float::from_integer(mold.kind()?, x).is_infinite(),
        (&Scalar::Unsigned(x), Type::Integer(kind)) => x > operator::huge(kind).cast_unsigned(),
        (&Scalar::Unsigned(x), Type::Unsigned(kind)) => x > largest_unsigned(kind),
        (&Scalar::Unsigned(x), mold) => Float::from_unsigned(mold.kind()?, x).is_infinite(),
        (_, Type::Integer(kind)) => !call.float(0)?.to_integer(kind, round).1,
        (_, Type::Unsigned(kind)) => !call.float(0)?.to_unsigned(kind, round).1,
        (_, mold) => call.float(0)?.is_finite() && call.float(0)?.convert(mold.kind()?).is_infinite(),
    };
    Some(Scalar::logical(is_outside))
}
