//! The elemental functions of IEEE_ARITHMETIC.

use abi::intrinsics::ieee::{class, round};
use ir::{Builder, Comparison, MathFn, Type, UnaryOp, Value};

use super::format::{Format, Parts, Sign};
use super::model::finite_exponent;

/// The value paired with `key`, or else `default`.
fn look_up(b: &mut Builder, key: Value, cases: &[(i32, Value)], default: Value) -> Value {
    cases.iter().fold(default, |rest, &(case, value)| {
        let is_case = b.compare_int(Comparison::Eq, key, case.into());
        b.select(is_case, value, rest)
    })
}

pub fn class(b: &mut Builder, x: Value) -> Value {
    let Parts { format, negative, magnitude } = Parts::of(b, x);
    let by_least_magnitude = [
        (1, class::NEGATIVE_SUBNORMAL, class::POSITIVE_SUBNORMAL),
        (format.tiny_magnitude(), class::NEGATIVE_NORMAL, class::POSITIVE_NORMAL),
        (format.infinite_magnitude(), class::NEGATIVE_INF, class::POSITIVE_INF),
        (format.infinite_magnitude() + 1, class::SIGNALING_NAN, class::SIGNALING_NAN),
        (format.quiet_magnitude(), class::QUIET_NAN, class::QUIET_NAN),
    ];
    let by_sign = |b: &mut Builder, if_negative, if_positive| {
        let if_negative = b.i32(if_negative);
        let if_positive = b.i32(if_positive);
        b.select(negative, if_negative, if_positive)
    };
    let zero = by_sign(b, class::NEGATIVE_ZERO, class::POSITIVE_ZERO);
    by_least_magnitude.into_iter().fold(zero, |below, (least, if_negative, if_positive)| {
        let reaches = b.compare_int(Comparison::Ge, magnitude, least);
        let class = by_sign(b, if_negative, if_positive);
        b.select(reaches, class, below)
    })
}

pub fn value(b: &mut Builder, format: Format, class: Value) -> Value {
    let subnormal = format.tiny_magnitude() >> 1;
    let normal = format.magnitude(1, 0);
    let cases = [
        (class::SIGNALING_NAN, Sign::Plus, format.infinite_magnitude() | format.tiny_magnitude() >> 2),
        (class::NEGATIVE_INF, Sign::Minus, format.infinite_magnitude()),
        (class::NEGATIVE_NORMAL, Sign::Minus, normal),
        (class::NEGATIVE_SUBNORMAL, Sign::Minus, subnormal),
        (class::NEGATIVE_ZERO, Sign::Minus, 0),
        (class::POSITIVE_ZERO, Sign::Plus, 0),
        (class::POSITIVE_SUBNORMAL, Sign::Plus, subnormal),
        (class::POSITIVE_NORMAL, Sign::Plus, normal),
        (class::POSITIVE_INF, Sign::Plus, format.infinite_magnitude()),
    ];
    let cases = cases.map(|(class, sign, magnitude)| (class, format.constant(b, sign, magnitude)));
    let quiet = format.nan(b);
    look_up(b, class, &cases, quiet)
}

pub fn is_nan(b: &mut Builder, x: Value) -> Value {
    Parts::of(b, x).is_nan(b)
}

pub fn is_signaling(b: &mut Builder, x: Value) -> Value {
    let class = class(b, x);
    b.compare_int(Comparison::Eq, class, class::SIGNALING_NAN.into())
}

pub fn unordered(b: &mut Builder, x: Value, y: Value) -> Value {
    let x = is_nan(b, x);
    let y = is_nan(b, y);
    b.or(x, y)
}

pub fn is_negative(b: &mut Builder, x: Value) -> Value {
    let parts = Parts::of(b, x);
    let is_nan = parts.is_nan(b);
    let is_number = b.not(is_nan);
    b.and(parts.negative, is_number)
}

pub fn is_normal(b: &mut Builder, x: Value) -> Value {
    let parts = Parts::of(b, x);
    let is_below_tiny = parts.is_below_tiny(b);
    let is_zero = parts.is_zero(b);
    let is_finite = parts.is_finite(b);
    b.select(is_below_tiny, is_zero, is_finite)
}

pub fn logb(b: &mut Builder, x: Value) -> Value {
    let parts = Parts::of(b, x);
    let exponent = finite_exponent(b, parts);
    let exponent = b.add_int(exponent, -1);
    let exponent = b.convert(b.ty(x), exponent);
    let is_zero = parts.is_zero(b);
    let pole = parts.format.infinity(b, Sign::Minus);
    let finite = b.select(is_zero, pole, exponent);
    let is_finite = parts.is_finite(b);
    let absolute = b.unary(UnaryOp::Abs, x);
    b.select(is_finite, finite, absolute)
}

/// Which of the eight functions from IEEE_MAX to IEEE_MIN_NUM_MAG.
#[derive(Clone, Copy)]
pub struct Extreme {
    is_max: bool,
    by_magnitude: bool,
    /// A number is preferred to a NaN.
    skips_nan: bool,
}

impl Extreme {
    pub const MAX: Extreme = Extreme { is_max: true, by_magnitude: false, skips_nan: false };
    pub const MIN: Extreme = Extreme { is_max: false, ..Extreme::MAX };

    pub fn by_magnitude(self) -> Extreme {
        Extreme { by_magnitude: true, ..self }
    }

    pub fn skipping_nan(self) -> Extreme {
        Extreme { skips_nan: true, ..self }
    }

    pub fn of(self, b: &mut Builder, x: Value, y: Value) -> Value {
        let parts_x = Parts::of(b, x);
        let parts_y = Parts::of(b, y);
        // Comparing reals would signal for a quiet NaN.
        let [key_x, key_y] =
            [parts_x, parts_y].map(|parts| if self.by_magnitude { parts.magnitude } else { parts.rank(b) });
        let is_tie = b.compare(Comparison::Eq, key_x, key_y);
        let is_above = b.compare(Comparison::Gt, key_x, key_y);
        let x_is_greater = b.select(is_tie, parts_y.negative, is_above);
        let mut result = if self.is_max { b.select(x_is_greater, x, y) } else { b.select(x_is_greater, y, x) };
        // The comparison signals for a signaling NaN, and the bits hold even where NaNs are assumed away.
        let [x_is_nan, y_is_nan] = [(x, parts_x), (y, parts_y)].map(|(real, parts)| {
            let (by_bits, by_value) = (parts.is_nan(b), b.compare(Comparison::Ne, real, real));
            b.or(by_bits, by_value)
        });
        let gives_nan = if self.skips_nan {
            result = b.select(x_is_nan, y, result);
            result = b.select(y_is_nan, x, result);
            b.and(x_is_nan, y_is_nan)
        } else {
            b.or(x_is_nan, y_is_nan)
        };
        let nan = parts_x.format.nan(b);
        b.select(gives_nan, nan, result)
    }
}

pub fn next_after(b: &mut Builder, x: Value, y: Value) -> Value {
    let format = Format::of(b, x);
    let wide = std::cmp::max_by_key(format, Format::of(b, y), |format| format.precision).ty();
    let [from, to] = [x, y].map(|real| {
        let real = b.convert(wide, real);
        Parts::of(b, real).rank(b)
    });
    let is_below = b.compare(Comparison::Lt, to, from);
    let is_above = b.compare(Comparison::Gt, to, from);
    let down = format.infinity(b, Sign::Minus);
    let up = format.infinity(b, Sign::Plus);
    let is_nan = is_nan(b, y);
    let nan = format.nan(b);
    let direction = b.select(is_below, down, x);
    let direction = b.select(is_above, up, direction);
    let direction = b.select(is_nan, nan, direction);
    b.math(MathFn::NextAfter, &[x, direction])
}

/// To a whole number, in the mode that an `ieee_round_type` holds.
pub fn round(b: &mut Builder, x: Value, mode: Value) -> Value {
    let parts = Parts::of(b, x);
    let one = parts.format.whole(b, 1);
    let is_finite = parts.is_finite(b);
    let finite = b.select(is_finite, x, one);
    let excess = b.math(MathFn::Remainder, &[finite, one]);
    let even = b.sub(x, excess);
    let even = b.math(MathFn::CopySign, &[even, x]);
    let cases = [
        (round::TO_ZERO, MathFn::Trunc),
        (round::UP, MathFn::Ceil),
        (round::DOWN, MathFn::Floor),
        (round::AWAY, MathFn::Round),
    ];
    let cases = cases.map(|(mode, function)| (mode, b.math(function, &[x])));
    look_up(b, mode, &cases, even)
}

pub fn supports_rounding(b: &mut Builder, mode: Value) -> Value {
    let yes = b.bool(true);
    let no = b.zero(Type::Bool);
    look_up(b, mode, &[(round::AWAY, no), (round::OTHER, no)], yes)
}
