//! Powers of five and of ten.

use num_bigint::BigUint;

/// Those that fit in 63 bits.
pub static POWERS_OF_FIVE: [u64; 28] = {
    let mut powers = [1; 28];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = 5 * powers[index - 1];
        index += 1;
    }
    powers
};

const REACH: usize = 350;

/// Significands of 128 bits. Each step loses less than one part in 2**123, so each is right to one part in 2**114.
static POWERS_OF_TEN: ([u128; 2 * REACH + 1], [i16; 2 * REACH + 1]) = {
    let (mut significands, mut exponents) = ([1u128 << 127; 2 * REACH + 1], [-127; 2 * REACH + 1]);
    let mut step = 1;
    while step <= REACH {
        let (up, down) = (REACH + step, REACH - step);
        let (larger, smaller) = ((significands[up - 1] >> 4) * 10, significands[down + 1] / 10);
        significands[up] = larger << larger.leading_zeros();
        exponents[up] = exponents[up - 1] + 4 - larger.leading_zeros() as i16;
        significands[down] = smaller << smaller.leading_zeros();
        exponents[down] = exponents[down + 1] - smaller.leading_zeros() as i16;
        step += 1;
    }
    (significands, exponents)
};

/// The error of [`approximate_product`] is less than this.
pub const TOLERANCE: u128 = 1 << 16;

/// A number of 127 or 128 bits and a binary exponent that come close to `value * 10**power`. `value` is not zero.
#[inline]
pub fn approximate_product(value: u64, power: i32) -> Option<(u128, i32)> {
    let index = usize::try_from(power + REACH as i32).ok()?;
    let (factor, exponent) = (*POWERS_OF_TEN.0.get(index)?, POWERS_OF_TEN.1[index]);
    let zeros = value.leading_zeros();
    let value = u128::from(value << zeros);
    let product = value * (factor >> 64) + ((value * u128::from(factor as u64)) >> 64);
    Some((product, i32::from(exponent) + 64 - zeros as i32))
}

/// Whether the error of an approximate product could change how it is rounded when it loses this many bits.
#[inline]
pub fn is_doubtful(product: u128, lost_bits: u32) -> bool {
    let below_half = (1 << (lost_bits - 1)) - 1;
    product.wrapping_add(TOLERANCE) & below_half <= 2 * TOLERANCE
}

/// `value * 5**fives * 2**twos` as a numerator and a denominator.
pub fn fraction(value: BigUint, fives: i32, twos: i32) -> (BigUint, BigUint) {
    let power = BigUint::from(5u8).pow(fives.unsigned_abs());
    let (numerator, denominator) = if fives >= 0 { (value * power, 1u8.into()) } else { (value, power) };
    (numerator << twos.max(0), denominator << (-twos).max(0))
}
