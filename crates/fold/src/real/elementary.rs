//! The elementary functions of reals, rounded to nearest. Outside its domain a function gives a NaN.

use tree::intrinsic::Intrinsic::{self, *};

use super::{Float, Wide, fixed, special};

/// A function of one real.
pub(crate) fn function(id: Intrinsic, x: Float) -> Option<Float> {
    let kind = x.kind;
    let is_odd = matches!(id, Sin | Sind | Sinpi | Sinh | Tan | Tand | Tanpi | Tanh | Erf | BesselJ1)
        || matches!(id, Asin | Asind | Asinpi | Asinh | Atan | Atand | Atanpi | Atanh);
    if x.is_nan() || (x.is_zero() && (is_odd || id == Sqrt)) {
        return Some(x);
    }
    if x.is_infinite() {
        return match id {
            Sqrt | Log | Log10 | Acosh | Gamma if !x.is_negative() => Some(x),
            Asinh => Some(x),
            LogGamma => Some(x.abs()),
            ErfcScaled | BesselJ0 | BesselJ1 | BesselY0 | BesselY1 if !x.is_negative() => Some(Float::zero(kind)),
            BesselJ0 | BesselJ1 => Some(Float::zero(kind)),
            Atan | Atand | Atanpi | Exp | Sinh | Cosh | Tanh | Erf | Erfc | ErfcScaled => {
                function(id, Float::huge(kind).with_sign(x.is_negative()))
            }
            _ => Some(Float::nan(kind)),
        };
    }
    if let Some(result) = fixed::function(id, x) {
        return Some(result);
    }
    let w = Wide::new(x);
    let value = match id {
        Log | Log10 if x.is_zero() => return Some(-Float::infinity(kind)),
        Atanh if x.abs() == Float::from_integer(kind, 1) => {
            return Some(Float::infinity(kind).with_sign(x.is_negative()));
        }
        Sqrt => w.sqrt(),
        Exp => w.exp(),
        Log => w.ln(),
        Log10 => w.ln() / w.number(10).ln(),
        Sin => w.sin(),
        Cos => w.cos(),
        Tan => w.tan(),
        Sinh => w.sinh(),
        Cosh => w.cosh(),
        Tanh => w.tanh(),
        Asin | Asind | Asinpi => in_unit(id, w.asin()),
        Acos | Acosd | Acospi => in_unit(id, w.acos()),
        Atan | Atand | Atanpi => in_unit(id, w.atan()),
        Asinh => w.asinh(),
        Acosh => w.acosh(),
        Atanh => w.atanh(),
        Sind | Cosd | Tand => return Some(periodic(id, x, 180)),
        Sinpi | Cospi | Tanpi => return Some(periodic(id, x, 1)),
        Erf => special::erf(x),
        Erfc => special::erfc(x),
        ErfcScaled => special::erfc_scaled(x),
        Gamma => return Some(special::gamma(x)),
        LogGamma => return Some(special::log_gamma(x)),
        BesselJ0 => return special::bessel_j(0, x),
        BesselJ1 => return special::bessel_j(1, x),
        BesselY0 => return special::bessel_y(0, x),
        BesselY1 => return special::bessel_y(1, x),
        _ => return None,
    };
    Some(value.round(kind))
}

/// An angle in the unit of an inverse trigonometric function.
fn in_unit(id: Intrinsic, radians: Wide) -> Wide {
    match id {
        Asind | Acosd | Atand | Atan2d => &radians * 180 / radians.pi(),
        Asinpi | Acospi | Atanpi | Atan2pi => &radians / radians.pi(),
        _ => radians,
    }
}

/// The sine, cosine or tangent of an angle whose unit divides a half turn exactly.
fn periodic(id: Intrinsic, x: Float, half_turn: i128) -> Float {
    let kind = x.kind;
    let zero = Float::zero(kind);
    let one = Float::from_integer(kind, 1);
    let half = Float::from_integer(kind, half_turn);
    let angle = x.remainder(half.scale(1));
    let quarter = half.scale(-1);
    if angle.remainder(quarter).is_zero() {
        let quadrant = (angle.abs() / quarter).to_f64() as usize % 4;
        let (sine, cosine) = [(zero, one), (one, zero), (zero, -one), (-one, zero)][quadrant];
        let sine = sine.negated_if(x.is_negative());
        return match id {
            Sind | Sinpi => sine,
            Cosd | Cospi => cosine,
            _ => sine / cosine,
        };
    }
    let angle = Wide::new(angle);
    let radians = &angle * angle.pi() / half_turn;
    match id {
        Sind | Sinpi => radians.sin(),
        Cosd | Cospi => radians.cos(),
        _ => radians.tan(),
    }
    .round(kind)
}

pub(crate) fn atan2(id: Intrinsic, y: Float, x: Float) -> Float {
    if y.is_nan() || x.is_nan() {
        return Float::nan(y.kind);
    }
    let is_finite = y.is_finite() && x.is_finite();
    // Beside an infinity, any finite coordinate is as good as zero.
    let direction =
        |part: Float| Float::from_integer(part.kind, part.is_infinite().into()).with_sign(part.is_negative());
    let [y, x] = [y, x].map(|part| if is_finite { part } else { direction(part) });
    in_unit(id, Wide::new(y).atan2(&Wide::new(x))).round(y.kind)
}

pub(crate) fn hypot(x: Float, y: Float) -> Float {
    if x.is_infinite() || y.is_infinite() {
        return Float::infinity(x.kind);
    }
    Wide::new(x).hypot(&Wide::new(y)).round(x.kind)
}

pub(crate) fn integer_power(base: Float, exponent: i128) -> Float {
    let kind = base.kind;
    let magnitude = match exponent {
        0 => return Float::from_integer(kind, 1),
        1 => return base,
        2 => return base * base,
        _ if base.is_nan() => return base,
        _ if base.is_zero() || base.is_infinite() => {
            if base.is_zero() == (exponent > 0) {
                Float::zero(kind)
            } else {
                Float::infinity(kind)
            }
        }
        -20_000..=20_000 => {
            let power = Wide::new(base.abs()).powi(exponent.unsigned_abs() as u32);
            if exponent < 0 { power.number(1) / power } else { power }.round(kind)
        }
        _ => (Wide::new(base.abs()).ln() * exponent).exp().round(kind),
    };
    magnitude.with_sign(base.is_negative() && exponent % 2 != 0)
}

pub(crate) fn power(base: Float, exponent: Float) -> Float {
    let kind = base.kind;
    let one = Float::from_integer(kind, 1);
    if let (whole, true) = exponent.to_integer(16, super::Round::TowardZero)
        && exponent.is_integer()
    {
        return integer_power(base, whole);
    }
    // Any exponent that is too large for an integer is even.
    let is_even = exponent.is_infinite() || exponent.is_integer();
    if base == one || (base == -one && is_even) {
        one
    } else if base.is_nan() || exponent.is_nan() {
        Float::nan(kind)
    } else if base.is_zero() || base.is_infinite() || is_even {
        if (base.abs() > one) == exponent.is_negative() { Float::zero(kind) } else { Float::infinity(kind) }
    } else {
        (Wide::new(base).ln() * Wide::new(exponent)).exp().round(kind)
    }
}
