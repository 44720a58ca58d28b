//! A quick way to the commonest functions of kinds 4 and 8, for long tables: 112-bit fixed point.
//!
//! It answers only when its error cannot affect the rounding, so the result is that of the slow way.

use tree::intrinsic::Intrinsic::{self, Cos, Exp, Log, Sin, Sqrt};

use super::{Float, Round};

const FRACTION_BITS: i128 = 112;
const ONE: i128 = 1 << FRACTION_BITS;
const HALF_PI: i128 = 0x1_921f_b544_42d1_8469_898c_c517_01b8;
const LN_2: i128 = 0xb172_17f7_d1cf_79ab_c9e3_b398_03f3;

/// In the last place: far more than reducing an argument below 1024 and summing a series can lose.
const ERROR: i128 = 1 << 14;

fn multiply(a: i128, b: i128) -> i128 {
    const HALF: i128 = FRACTION_BITS / 2;
    let split = |x: i128| (x >> HALF, x & ((1 << HALF) - 1));
    let (a_high, a_low) = split(a);
    let (b_high, b_low) = split(b);
    a_high * b_high + ((a_high * b_low + a_low * b_high) >> HALF)
}

/// The sum of a series in which each term is the one before times `factor`, over the next divisor.
fn series(first: i128, factor: i128, divisors: impl Iterator<Item = i128>) -> i128 {
    let terms = divisors.scan(first, |term, divisor| {
        *term = multiply(*term, factor) / divisor;
        (term.abs() > 1).then_some(*term)
    });
    first + terms.sum::<i128>()
}

/// The nearest multiple of `unit`, and what is left.
fn reduce(x: i128, unit: i128) -> (i128, i128) {
    let count = (x + unit / 2).div_euclid(unit);
    (count, x - count * unit)
}

fn to_fixed(x: Float) -> i128 {
    x.convert(8).scale(FRACTION_BITS).to_integer(16, Round::TowardZero).0
}

pub(super) fn function(id: Intrinsic, x: Float) -> Option<Float> {
    let approximate = (matches!(x.kind, 4 | 8) && x.is_finite()).then(|| x.to_f64())?;
    let (value, exponent) = match id {
        // IEEE arithmetic leaves the host no choice here, and rounding twice does no harm to a square root.
        Sqrt if approximate > 0.0 => {
            return Some(Float { kind: 8, bits: approximate.sqrt().to_bits().into() }.convert(x.kind));
        }
        Sin | Cos if approximate.abs() < 1024.0 => {
            let (quadrant, rest) = reduce(to_fixed(x), HALF_PI);
            let quadrant = quadrant + i128::from(id == Cos);
            let (first, power) = if quadrant % 2 == 0 { (rest, 1) } else { (ONE, 0) };
            let sum = series(first, -multiply(rest, rest), (power..).step_by(2).map(|n| (n + 1) * (n + 2)));
            (if quadrant.rem_euclid(4) < 2 { sum } else { -sum }, 0)
        }
        // The result is then normal, so scaling it is exact.
        Exp if approximate.abs() < if x.kind == 4 { 80.0 } else { 700.0 } => {
            let (exponent, rest) = reduce(to_fixed(x), LN_2);
            (series(ONE, rest, 1..), exponent)
        }
        Log if approximate > 0.0 => {
            let exponent = i128::from(x.exponent());
            let fraction = x.scale(-exponent);
            // One step of Newton's method, of second order, from a guess whose last digits do not matter.
            let guess = (fraction.to_f64().ln() * ONE as f64) as i128;
            let excess = multiply(to_fixed(fraction), series(ONE, -guess, 1..)) - ONE;
            (exponent * LN_2 + guess + excess - multiply(excess, excess) / 2, 0)
        }
        _ => return None,
    };
    let [low, high] = [-ERROR, ERROR].map(|error| Float::from_integer(x.kind, value + error));
    (low == high).then(|| low.scale(exponent - FRACTION_BITS))
}
