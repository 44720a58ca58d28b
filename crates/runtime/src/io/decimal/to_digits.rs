//! From binary to decimal.

use format::Round;
use num_bigint::BigUint;
use smallvec::SmallVec;

use super::Rest;
use super::powers::{POWERS_OF_FIVE, approximate_product, fraction, is_doubtful};

/// The number `0.digits * 10**exponent`, and a rest. The first digit is not zero, and zero has no digits.
#[derive(Clone, Debug)]
pub struct Digits {
    pub digits: SmallVec<[u8; 24]>,
    pub exponent: i32,
    rest: Rest,
}

impl Digits {
    /// `significand * 2**exponent`, down to this many places after the decimal point.
    #[inline]
    pub fn to_place(significand: u128, exponent: i32, places: i64) -> Digits {
        if significand == 0 {
            return Digits { digits: SmallVec::new(), exponent: 0, rest: Rest::Zero };
        }
        // All the digits beyond are zero.
        let places = places.min((-exponent).max(0).into()).max(-100_000) as i32;
        let (digits, rest) = match scale(significand, exponent, places) {
            Some((0, rest)) => (SmallVec::new(), rest),
            Some((whole, rest)) => (SmallVec::from_slice(itoa::Buffer::new().format(whole).as_bytes()), rest),
            None => scale_exactly(significand, exponent, places),
        };
        Digits { exponent: digits.len() as i32 - places, digits, rest }
    }

    /// The same with at least `count` significant digits, apart from trailing zeros.
    #[inline]
    pub fn significant(significand: u128, exponent: i32, count: i64) -> Digits {
        const LOG10_OF_2: i64 = 1_292_913_986; // times 2**32
        let leading_bit = i64::from(exponent) + 127 - i64::from(significand.leading_zeros());
        Digits::to_place(significand, exponent, count - 1 - ((leading_bit * LOG10_OF_2) >> 32))
    }

    pub fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    /// Keeps `count` digits at most. A carry out of the first one raises the exponent.
    #[inline]
    pub fn round(&mut self, count: usize, mode: Round, is_negative: bool) {
        if let Some([first, others @ ..]) = self.digits.get(count..) {
            let is_inexact = self.rest != Rest::Zero || others.iter().any(|&digit| digit != b'0');
            self.rest = Rest::new(*first == b'0', first.cmp(&b'5'), is_inexact);
            self.digits.truncate(count);
        }
        let is_odd = self.digits.last().is_some_and(|digit| digit & 1 == 1);
        if std::mem::replace(&mut self.rest, Rest::Zero).rounds_away(mode, is_negative, is_odd) {
            while self.digits.last() == Some(&b'9') {
                self.digits.pop();
            }
            if let Some(last) = self.digits.last_mut() {
                *last += 1;
            } else {
                self.digits.push(b'1');
                self.exponent += 1;
            }
        }
    }
}

/// The whole part of `significand * 2**exponent * 10**power`, if machine integers settle it.
#[inline]
fn scale(significand: u128, exponent: i32, power: i32) -> Option<(u64, Rest)> {
    let significand = u64::try_from(significand).ok()?;
    let (whole, rest) = if let Some(&fives) = POWERS_OF_FIVE.get(power as usize) {
        let product = u128::from(significand) * u128::from(fives);
        match exponent + power {
            twos @ ..0 => Rest::shift_out(product, twos.unsigned_abs(), false),
            twos if (twos as u32) < product.leading_zeros() => (product << twos, Rest::Zero),
            _ => return None,
        }
    } else {
        let (product, twos) = approximate_product(significand, power)?;
        match -(exponent + twos) {
            lost @ 64..=129 if !is_doubtful(product, lost.min(128) as u32) => {
                Rest::shift_out(product, lost as u32, true)
            }
            130.. => (0, Rest::BelowHalf),
            _ => return None,
        }
    };
    Some((u64::try_from(whole).ok()?, rest))
}

#[cold]
fn scale_exactly(significand: u128, exponent: i32, power: i32) -> (SmallVec<[u8; 24]>, Rest) {
    let (numerator, denominator) = fraction(significand.into(), power, exponent + power);
    let whole = &numerator / &denominator;
    let twice_the_rest = (numerator - &whole * &denominator) << 1u8;
    let rest = Rest::new(twice_the_rest == BigUint::ZERO, twice_the_rest.cmp(&denominator), false);
    let digits = if whole == BigUint::ZERO { Vec::new() } else { whole.to_string().into_bytes() };
    (digits.into(), rest)
}
