//! The complex functions that programs call too often to take them through quadruple precision.

use crate::system::mathematics::{Complex, cexp, csqrt};

impl Complex {
    fn is_finite(self) -> bool {
        self.re.is_finite() && self.im.is_finite()
    }

    fn times(self, factor: f64) -> Complex {
        Complex { re: self.re * factor, im: self.im * factor }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_cexp(z: Complex) -> Complex {
    const BELOW_OVERFLOW: f64 = 709.0;
    if !z.im.is_finite() || z.re.is_nan() {
        return cexp(z);
    }
    if z.im == 0.0 {
        return Complex { re: libm::exp(z.re), im: z.im };
    }
    let (im, re) = libm::sincos(z.im);
    // A part may be finite though the modulus is not.
    let steps = if z.re < BELOW_OVERFLOW { 1 } else { 4 };
    let factor = libm::exp(z.re / f64::from(steps));
    (0..steps).fold(Complex { re, im }, |product, _| product.times(factor))
}

/// MinGW's is right unless the sum of a part and the modulus overflows.
#[unsafe(no_mangle)]
pub extern "C" fn rflang2_csqrt(z: Complex) -> Complex {
    let is_huge = z.is_finite() && z.re.abs().max(z.im.abs()) > f64::MAX / 4.0;
    if is_huge { csqrt(z.times(0.25)).times(2.0) } else { csqrt(z) }
}
