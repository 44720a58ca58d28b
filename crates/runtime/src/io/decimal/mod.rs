//! Correctly rounded conversion between binary reals of every kind and decimal digits, in every rounding mode.
//!
//! Only integer arithmetic is used, so the floating-point environment neither matters nor changes. Each direction
//! tries exact 128-bit arithmetic, then a close power of ten, and takes big integers only if that leaves a doubt.

mod from_digits;
mod powers;
mod to_digits;

use format::Round;
pub use from_digits::Significand;
pub use to_digits::Digits;

/// The layout of a kind of real.
#[derive(Clone, Copy, Debug)]
pub struct RealFormat {
    /// With the leading bit.
    pub precision: u32,
    exponent_bits: u32,
    /// Bits below the exponent. Only the x87 format stores the leading one.
    stored_bits: u32,
}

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

impl RealFormat {
    /// Calls `action` with the format of a kind, in a way that makes it a constant for the usual kinds.
    #[inline(always)]
    pub fn specialize<T>(kind: u8, action: impl Fn(RealFormat) -> T) -> T {
        match kind {
            8 => action(RealFormat::of_kind(8)),
            4 => action(RealFormat::of_kind(4)),
            _ => action(RealFormat::of_kind(kind)),
        }
    }

    #[inline]
    pub fn of_kind(kind: u8) -> RealFormat {
        let (precision, exponent_bits, stored_bits) = match kind {
            2 => (11, 5, 10),
            3 => (8, 8, 7),
            4 => (24, 8, 23),
            8 => (53, 11, 52),
            10 => (64, 15, 64),
            _ => (113, 15, 112),
        };
        RealFormat { precision, exponent_bits, stored_bits }
    }

    fn special_exponent(self) -> i32 {
        (1 << self.exponent_bits) - 1
    }

    /// Of the last place of a subnormal number.
    fn least_exponent(self) -> i32 {
        3 - (1 << (self.exponent_bits - 1)) - self.precision as i32
    }

    fn leading_bit(self) -> u128 {
        1 << (self.precision - 1)
    }

    /// Whether it is negative, and its magnitude.
    #[inline(always)]
    pub fn decode(self, bits: u128) -> (bool, Magnitude) {
        let above = (bits >> self.stored_bits) as i32;
        let fraction = bits & (self.leading_bit() - 1);
        let magnitude = match above & self.special_exponent() {
            0 => Magnitude::Finite { significand: fraction, exponent: self.least_exponent() },
            biased if biased < self.special_exponent() => Magnitude::Finite {
                significand: fraction | self.leading_bit(),
                exponent: self.least_exponent() + biased - 1,
            },
            _ if fraction == 0 => Magnitude::Infinite,
            _ => Magnitude::NaN,
        };
        (above >> self.exponent_bits & 1 == 1, magnitude)
    }

    #[inline]
    fn pack(self, is_negative: bool, biased: i32, significand: u128) -> u128 {
        let above = u128::from(is_negative) << self.exponent_bits | biased as u128;
        above << self.stored_bits | significand & ((1 << self.stored_bits) - 1)
    }

    pub fn infinity(self, is_negative: bool) -> u128 {
        self.pack(is_negative, self.special_exponent(), self.leading_bit())
    }

    pub fn nan(self, is_negative: bool) -> u128 {
        self.infinity(is_negative) | self.leading_bit() >> 1
    }

    /// Rounds `value * 2**exponent`. If it `is_inexact`, a little more follows, and it has more bits than the format.
    #[inline(always)]
    pub fn encode(self, is_negative: bool, value: u128, exponent: i32, is_inexact: bool, mode: Round) -> u128 {
        if value == 0 {
            return self.pack(is_negative, 0, 0);
        }
        let length = 128 - value.leading_zeros() as i32;
        let mut last_place = (exponent + length - self.precision as i32).max(self.least_exponent());
        let (mut significand, rest) = match last_place - exponent {
            excess @ 1.. => Rest::shift_out(value, excess as u32, is_inexact),
            excess => (value << -excess, Rest::Zero),
        };
        significand += u128::from(rest.rounds_away(mode, is_negative, significand & 1 == 1));
        if significand >> self.precision != 0 {
            significand >>= 1;
            last_place += 1;
        }
        let biased = if significand < self.leading_bit() { 0 } else { last_place - self.least_exponent() + 1 };
        if biased < self.special_exponent() {
            self.pack(is_negative, biased, significand)
        } else if Rest::AboveHalf.rounds_away(mode, is_negative, false) {
            self.infinity(is_negative)
        } else {
            self.pack(is_negative, self.special_exponent() - 1, u128::MAX)
        }
    }
}

#[cfg(test)]
mod tests;
