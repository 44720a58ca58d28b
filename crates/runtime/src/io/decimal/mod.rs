//! Correctly rounded conversion between binary reals of every kind and decimal digits, in every rounding mode.
//!
//! Only integer arithmetic is used, so the floating-point environment neither matters nor changes. Each direction
//! tries exact 128-bit arithmetic, then a close power of ten, and takes big integers only if that leaves a doubt.

mod from_digits;
mod powers;
mod to_digits;

use format::Round;
pub use from_digits::Significand;
use target::{RealFormat, Sign};
pub use to_digits::Digits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Magnitude {
    /// `significand * 2**exponent`.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    NaN,
}

/// What has been cut off a number, in units of the last place that is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Zero,
    BelowHalf,
    Half,
    AboveHalf,
}

impl Rest {
    /// `is_inexact` says that a little more follows the remainder.
    #[inline]
    fn new(is_zero: bool, against_half: std::cmp::Ordering, is_inexact: bool) -> Rest {
        match against_half {
            _ if is_zero && !is_inexact => Rest::Zero,
            std::cmp::Ordering::Less => Rest::BelowHalf,
            std::cmp::Ordering::Equal if !is_inexact => Rest::Half,
            _ => Rest::AboveHalf,
        }
    }

    /// Shifts right by at least one bit.
    #[inline]
    pub fn shift_out(value: u128, bits: u32, is_inexact: bool) -> (u128, Rest) {
        if bits > 128 {
            return (0, Rest::new(value == 0, std::cmp::Ordering::Less, is_inexact));
        }
        let lost = value << (128 - bits);
        (value >> (bits - 1) >> 1, Rest::new(lost == 0, lost.cmp(&(1 << 127)), is_inexact))
    }

    /// Whether the magnitude goes up by one in the last place.
    #[inline]
    pub fn rounds_away(self, mode: Round, is_negative: bool, is_odd: bool) -> bool {
        match mode {
            Round::Nearest | Round::ProcessorDefined => self == Rest::AboveHalf || (self == Rest::Half && is_odd),
            Round::Compatible => matches!(self, Rest::Half | Rest::AboveHalf),
            Round::Up => self != Rest::Zero && !is_negative,
            Round::Down => self != Rest::Zero && is_negative,
            Round::Zero => false,
        }
    }
}

/// Calls `action` with the format of a kind, in a way that makes it a constant for the usual kinds.
#[inline(always)]
pub fn specialize<T>(kind: u8, action: impl Fn(RealFormat) -> T) -> T {
    match kind {
        8 => action(RealFormat::of_kind(8)),
        4 => action(RealFormat::of_kind(4)),
        _ => action(RealFormat::of_kind(kind)),
    }
}

/// Whether a real is negative, and its magnitude.
#[inline(always)]
pub fn decode(format: RealFormat, bits: u128) -> (bool, Magnitude) {
    let above = (bits >> format.stored_bits) as i32;
    let fraction = bits & (format.leading_bit() - 1);
    let magnitude = match above & format.special_exponent() {
        0 => Magnitude::Finite { significand: fraction, exponent: format.least_exponent() },
        biased if biased < format.special_exponent() => Magnitude::Finite {
            significand: fraction | format.leading_bit(),
            exponent: format.least_exponent() + biased - 1,
        },
        _ if fraction == 0 => Magnitude::Infinite,
        _ => Magnitude::NaN,
    };
    (above >> format.exponent_bits & 1 == 1, magnitude)
}

/// Rounds `value * 2**exponent`. If it `is_inexact`, a little more follows, and it has more bits than the format.
#[inline(always)]
pub fn encode(
    format: RealFormat,
    is_negative: bool,
    value: u128,
    exponent: i32,
    is_inexact: bool,
    mode: Round,
) -> u128 {
    let sign = Sign::negative_if(is_negative);
    if value == 0 {
        return format.pack(sign, 0, 0);
    }
    let length = 128 - value.leading_zeros() as i32;
    let mut last_place = (exponent + length - format.precision as i32).max(format.least_exponent());
    let (mut significand, rest) = match last_place - exponent {
        excess @ 1.. => Rest::shift_out(value, excess as u32, is_inexact),
        excess => (value << -excess, Rest::Zero),
    };
    significand += u128::from(rest.rounds_away(mode, is_negative, significand & 1 == 1));
    if significand >> format.precision != 0 {
        significand >>= 1;
        last_place += 1;
    }
    let biased = if significand < format.leading_bit() { 0 } else { last_place - format.least_exponent() + 1 };
    if biased < format.special_exponent() {
        format.pack(sign, biased, significand)
    } else if Rest::AboveHalf.rounds_away(mode, is_negative, false) {
        format.infinity(sign)
    } else {
        format.huge(sign)
    }
}

#[cfg(test)]
mod tests;
