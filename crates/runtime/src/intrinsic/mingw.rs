//! Functions of doubles that MinGW's library gets wrong. `codegen` calls these in their place.

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_sin(x: f64) -> f64 {
    libm::sin(x)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_cos(x: f64) -> f64 {
    libm::cos(x)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_lgamma(x: f64) -> f64 {
    libm::lgamma(x)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_fma(x: f64, y: f64, z: f64) -> f64 {
    libm::fma(x, y, z)
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_fmaf(x: f32, y: f32, z: f32) -> f32 {
    libm::fmaf(x, y, z)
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
