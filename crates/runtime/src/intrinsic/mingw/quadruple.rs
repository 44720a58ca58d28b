//! The square root of a `real(16)`, which libquadmath does not round correctly.

use abi::intrinsics::ieee::{flag, round};

use crate::intrinsic::floating::{rflang2_ieee_rounding, rflang2_ieee_signal};

const FRACTION_BITS: u32 = 112;
const BIAS: i32 = 16383;
const SIGN: u128 = 1 << 127;
const INFINITY: u128 = 0x7fff << FRACTION_BITS;
const QUIET: u128 = 1 << (FRACTION_BITS - 1);

/// GCC passes and returns this format by address.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_sqrtq<'r>(result: &'r mut u128, &x: &u128) -> &'r mut u128 {
    let magnitude = x & !SIGN;
    let is_nan = magnitude > INFINITY;
    *result = if magnitude == 0 || x == INFINITY || is_nan && x & QUIET != 0 {
        x
    } else if is_nan || x & SIGN != 0 {
        rflang2_ieee_signal(flag::INVALID);
        INFINITY | QUIET
    } else {
        root_of_positive(x)
    };
    result
}

/// Finds one bit at a time, as in long division.
fn root_of_positive(x: u128) -> u128 {
    let field = (x >> FRACTION_BITS) as i32;
    let significand = (x % (1 << FRACTION_BITS)) | (u128::from(field > 0) << FRACTION_BITS);
    let shift = FRACTION_BITS - significand.ilog2();
    let exponent = field.max(1) - BIAS - shift as i32;
    let (mut remainder, mut root) = (significand << shift << (exponent & 1), 0);
    for bit in (0..=FRACTION_BITS).rev().map(|place| 1 << place) {
        if let Some(rest) = remainder.checked_sub(2 * root + bit) {
            (remainder, root) = (rest, root + bit);
        }
        remainder *= 2;
    }
    if remainder != 0 {
        rflang2_ieee_signal(flag::INEXACT);
        // A root is never halfway between two numbers.
        root += u128::from(match rflang2_ieee_rounding() {
            round::UP => true,
            round::DOWN | round::TO_ZERO => false,
            _ => remainder > 2 * root,
        });
    }
    // The leading bit of the root adds one to the exponent.
    ((((exponent >> 1) + BIAS - 1) as u128) << FRACTION_BITS) + root
}
