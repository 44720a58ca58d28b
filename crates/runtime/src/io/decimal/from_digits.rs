//! From decimal to binary.

use format::Round;
use num_bigint::BigUint;

use super::powers::{POWERS_OF_FIVE, approximate_product, fraction, is_doubtful};
use target::RealFormat;

/// The digits of a number, as an integer.
#[derive(Default)]
pub struct Significand {
    leading: u64,
    /// The values of the digits that do not fit in `leading`.
    trailing: Vec<u8>,
}

/// Beyond ten to this power, or its inverse, every kind overflows or underflows.
const RANGE: i64 = 5100;

/// Their value, if all eight are digits. Neighbours are merged into pairs, then fours, then the whole.
#[inline(always)]
fn eight_digits(text: [u8; 8]) -> Option<u64> {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let digits = u64::from_le_bytes(text) ^ (0x30 * ONES);
    if (digits | digits.wrapping_add(6 * ONES)) & (0xf0 * ONES) != 0 {
        return None;
    }
    let pairs = (10 * digits + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (100 * pairs + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((10_000 * fours + (fours >> 32)) & 0xffff_ffff)
}

impl Significand {
    #[inline]
    pub fn push(&mut self, digit: u8) {
        if self.leading < 10u64.pow(18) {
            self.leading = 10 * self.leading + u64::from(digit);
        } else {
            self.trailing.push(digit);
        }
    }

    /// Takes the digits with which a text starts, and says how many they are.
    #[inline(always)]
    pub fn push_digits(&mut self, text: &[u8]) -> usize {
        let (mut leading, mut count) = (self.leading, 0);
        while leading < 10u64.pow(11)
            && let Some(value) = text[count..].first_chunk().and_then(|&chunk| eight_digits(chunk))
        {
            (leading, count) = (leading * 10u64.pow(8) + value, count + 8);
        }
        while leading < 10u64.pow(18)
            && let Some(digit @ b'0'..=b'9') = text.get(count)
        {
            (leading, count) = (10 * leading + u64::from(digit - b'0'), count + 1);
        }
        self.leading = leading;
        count
    }

    /// The bits of this number times `10**power`.
    #[inline(always)]
    pub fn to_real(&self, is_negative: bool, power: i64, format: RealFormat, mode: Round) -> u128 {
        // The power of `leading` alone.
        let power = power.saturating_add(self.trailing.len() as i64).clamp(-RANGE, RANGE) as i32;
        let (value, exponent, is_inexact) = match self.leading {
            0 => (0, 0, false),
            _ => self.scale(power, format.precision).unwrap_or_else(|| self.scale_exactly(power)),
        };
        super::encode(format, is_negative, value, exponent, is_inexact, mode)
    }

    #[inline(always)]
    fn scale(&self, power: i32, precision: u32) -> Option<(u128, i32, bool)> {
        if self.trailing.iter().any(|&digit| digit != 0) {
            return None;
        }
        let fives = POWERS_OF_FIVE.get(power.unsigned_abs() as usize).map(|&fives| u128::from(fives));
        if let Some(fives) = fives.filter(|_| power >= 0) {
            return Some((u128::from(self.leading) * fives, power, false));
        }
        if precision > 64 {
            return None;
        }
        let (product, exponent) = approximate_product(self.leading, power)?;
        if !is_doubtful(product, 127 - precision) {
            return Some((product, exponent, true));
        }
        // Nearly always the doubt is about a fraction that is exact in binary.
        let fives = fives? as u64;
        self.leading.is_multiple_of(fives).then(|| ((self.leading / fives).into(), power, false))
    }

    #[cold]
    fn scale_exactly(&self, power: i32) -> (u128, i32, bool) {
        // No midpoint between two reals has as many digits as this, so later ones only break ties.
        const DECISIVE: usize = 12_000;
        let (trailing, ignored) = self.trailing.split_at(self.trailing.len().min(DECISIVE));
        let value = trailing.iter().fold(BigUint::from(self.leading), |value, &digit| value * 10u8 + digit);
        let power = power - trailing.len() as i32;
        // The quotient gets between 120 and 127 bits.
        let twos = 124 - value.bits() as i32 - ((i64::from(power) * 152_170) >> 16) as i32;
        let (numerator, denominator) = fraction(value, power, twos);
        let quotient = &numerator / &denominator;
        let is_inexact = &quotient * denominator != numerator || ignored.iter().any(|&digit| digit != 0);
        (quotient.try_into().unwrap_or(u128::MAX), power - twos, is_inexact)
    }
}
