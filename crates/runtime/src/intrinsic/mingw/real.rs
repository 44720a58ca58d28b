//! The functions of doubles, and a fused multiply-add of singles.

use abi::intrinsics::ieee::flag;

use super::environment::quietly;
use crate::intrinsic::floating::rflang2_ieee_signal;

macro_rules! from_libm {
    ($($symbol:ident = $function:ident($($argument:ident),+): $real:ty;)+) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $symbol($($argument: $real),+) -> $real {
            libm::$function($($argument),+)
        }
    )+};
}

from_libm! {
    rflang2_exp = exp(x): f64;
    rflang2_log = log(x): f64;
    rflang2_log10 = log10(x): f64;
    rflang2_sin = sin(x): f64;
    rflang2_cos = cos(x): f64;
    rflang2_tan = tan(x): f64;
    rflang2_asin = asin(x): f64;
    rflang2_acos = acos(x): f64;
    rflang2_atan = atan(x): f64;
    rflang2_sinh = sinh(x): f64;
    rflang2_cosh = cosh(x): f64;
    rflang2_tanh = tanh(x): f64;
    rflang2_asinh = asinh(x): f64;
    rflang2_acosh = acosh(x): f64;
    rflang2_atanh = atanh(x): f64;
    rflang2_erf = erf(x): f64;
    rflang2_erfc = erfc(x): f64;
    rflang2_lgamma = lgamma(x): f64;
    rflang2_j0 = j0(x): f64;
    rflang2_j1 = j1(x): f64;
    rflang2_atan2 = atan2(y, x): f64;
    rflang2_hypot = hypot(x, y): f64;
    rflang2_fma = fma(x, y, z): f64;
    rflang2_fmaf = fmaf(x, y, z): f32;
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_jn(order: i32, x: f64) -> f64 {
    libm::jn(order, x)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_yn(order: i32, x: f64) -> f64 {
    signaling(libm::yn(order, x), x, 0.0)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_y0(x: f64) -> f64 {
    rflang2_yn(0, x)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_y1(x: f64) -> f64 {
    rflang2_yn(1, x)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_tgamma(x: f64) -> f64 {
    signaling(libm::tgamma(x), x, 0.0)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_pow(x: f64, y: f64) -> f64 {
    // The library scales a subnormal base up, and may do so before it has looked at the base.
    let would_overflow = x.abs().to_bits() > (f64::MAX / (1_u64 << f64::MANTISSA_DIGITS) as f64).to_bits();
    signaling(if would_overflow { quietly(|| libm::pow(x, y)) } else { libm::pow(x, y) }, x, y)
}

/// Raises the flag for a result that is not finite. Rust folds the operations by which the library would.
fn signaling(result: f64, x: f64, y: f64) -> f64 {
    if !result.is_finite() && x.is_finite() && y.is_finite() {
        rflang2_ieee_signal(match result.is_nan() {
            true => flag::INVALID,
            false if x == 0.0 => flag::DIVIDE_BY_ZERO,
            false => flag::OVERFLOW,
        });
    }
    result
}

/// On the bits, so that it neither depends on the rounding mode nor signals.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_round(x: f64) -> f64 {
    const FRACTION_BITS: i64 = f64::MANTISSA_DIGITS as i64 - 1;
    match (x.abs().to_bits() >> FRACTION_BITS) as i64 - i64::from(f64::MAX_EXP - 1) {
        ..-1 => 0_f64.copysign(x),
        -1 => 1_f64.copysign(x),
        FRACTION_BITS.. => x,
        exponent => {
            let unit = 1 << (FRACTION_BITS - exponent);
            f64::from_bits((x.to_bits() + unit / 2) & !(unit - 1))
        }
    }
}
