//! The mathematical functions that C libraries lack.

use ir::{BinaryOp, Builder, Comparison, Float, MathFn, UnaryOp, Value};

use super::format::Format;

/// Constants as a significand and a power of two.
const PI: (u128, i32) = (0xc90f_daa2_2168_c234_c4c6_628b_80dc_1cd1, -126);
const DEGREE: (u128, i32) = (0x8efa_3512_94e9_c8ae_0ec5_f66e_9485_c4d9, -133);
const RECIPROCAL_SQRT_PI: (u128, i32) = (0x906e_ba82_14db_688d_71d4_8a7f_6bfe_c344, -128);

fn constant(b: &mut Builder, format: Format, (significand, exponent): (u128, i32)) -> Value {
    format.scaled(b, significand, exponent)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AngleUnit {
    Degree,
    HalfTurn,
}

impl AngleUnit {
    /// `2^power` half turns.
    fn half_turns(self, b: &mut Builder, format: Format, power: i32) -> Value {
        format.scaled(b, if self == AngleUnit::Degree { 180 } else { 1 }, power)
    }

    /// An inverse trigonometric function, with its result in this unit.
    pub fn inverse(self, b: &mut Builder, function: MathFn, args: &[Value]) -> Value {
        let radians = b.math(function, args);
        let format = Format::of(b, radians);
        let pi = constant(b, format, PI);
        let half_turn = self.half_turns(b, format, 0);
        // Dividing first keeps the right angles exact.
        let fraction = b.div(radians, pi);
        b.mul(fraction, half_turn)
    }

    /// The sine and the cosine. The argument is reduced exactly, so that results that can be exact are.
    pub fn sine_and_cosine(self, b: &mut Builder, x: Value) -> (Value, Value) {
        let format = Format::of(b, x);
        let [turn, quarter, eighth] = [1, -1, -2].map(|power| self.half_turns(b, format, power));
        let absolute = b.unary(UnaryOp::Abs, x);
        let angle = b.binary(BinaryOp::Rem, absolute, turn);
        let quadrant = b.div(angle, quarter);
        let quadrant = b.math(MathFn::Round, &[quadrant]);
        let axis = b.mul(quadrant, quarter);
        let rest = b.sub(angle, axis);

        let unit = constant(b, format, if self == AngleUnit::Degree { DEGREE } else { PI });
        let radians = b.mul(rest, unit);
        let mut sine = b.math(MathFn::Sin, &[radians]);
        let mut cosine = b.math(MathFn::Cos, &[radians]);
        let mut exact = vec![(eighth, cosine)];
        if self == AngleUnit::Degree {
            exact.push((format.whole(b, 30), format.scaled(b, 1, -1)));
        }
        let distance = b.unary(UnaryOp::Abs, rest);
        for (at, value) in exact {
            let is_there = b.compare(Comparison::Eq, distance, at);
            let value = b.math(MathFn::CopySign, &[value, rest]);
            sine = b.select(is_there, value, sine);
        }

        let zero = b.zero(format.ty());
        let mut turned = (sine, cosine);
        for count in 1..4 {
            // Subtraction, unlike negation, keeps a zero positive.
            turned = (turned.1, b.sub(zero, turned.0));
            let count = format.whole(b, count);
            let is_there = b.compare(Comparison::Eq, quadrant, count);
            (sine, cosine) = (b.select(is_there, turned.0, sine), b.select(is_there, turned.1, cosine));
        }
        let one = format.whole(b, 1);
        let sign = b.math(MathFn::CopySign, &[one, x]);
        (b.mul(sine, sign), cosine)
    }

    pub fn tangent(self, b: &mut Builder, x: Value) -> Value {
        let (sine, cosine) = self.sine_and_cosine(b, x);
        b.div(sine, cosine)
    }
}

pub fn bessel(b: &mut Builder, function: MathFn, order: Value, x: Value) -> Value {
    let order = b.convert(ir::Type::I32, order);
    b.math(function, &[x, order])
}

/// `exp(x²) erfc(x)` as written while both factors are in range, and by its asymptotic series beyond.
pub fn erfc_scaled(b: &mut Builder, x: Value) -> Value {
    const TERMS: i32 = 12;
    // The factors would overflow half precision.
    let x = b.widened(x);
    let format = Format::of(b, x);
    let threshold = match format.float {
        Float::F80 | Float::F128 => 100,
        Float::F64 => 25,
        Float::F32 | Float::F16 | Float::Bf16 => 9,
    };
    let [one, floor, threshold] = [1, -2 * threshold, threshold].map(|value| format.whole(b, value));
    let is_large = b.compare(Comparison::Gt, x, threshold);
    let overflows = b.compare(Comparison::Lt, x, floor);

    let small = b.select(is_large, threshold, x);
    let small = b.select(overflows, floor, small);
    // The exponential magnifies the rounding error of the square, so that error is put back.
    let square = b.mul(small, small);
    let negated = b.unary(UnaryOp::Neg, square);
    let error = b.math(MathFn::Fma, &[small, small, negated]);
    let correction = b.add(one, error);
    let growth = b.math(MathFn::Exp, &[square]);
    let decay = b.math(MathFn::Erfc, &[small]);
    let direct = b.mul(growth, decay);
    let direct = b.mul(direct, correction);

    let large = b.select(is_large, x, threshold);
    let reciprocal = b.div(one, large);
    let ratio = b.mul(reciprocal, reciprocal);
    let series = (1..=TERMS).rev().fold(one, |tail, term| {
        let factor = format.scaled(b, 2 * term as u128 - 1, -1);
        let factor = b.mul(factor, ratio);
        let tail = b.mul(factor, tail);
        b.sub(one, tail)
    });
    let leading = constant(b, format, RECIPROCAL_SQRT_PI);
    let leading = b.div(leading, large);
    let asymptotic = b.mul(leading, series);
    b.select(is_large, asymptotic, direct)
}
