//! Complex arithmetic and the elementary functions of complex numbers.

use std::ops::{Add, Div, Mul, Neg, Sub};

use tree::intrinsic::Intrinsic::{self, *};
use tree::{Kind, Scalar};

use super::{Float, Wide};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Complex {
    pub re: Float,
    pub im: Float,
}

type Parts = (Wide, Wide);

impl Complex {
    pub fn from_real(re: Float) -> Complex {
        Complex { re, im: Float::zero(re.kind) }
    }

    fn round((re, im): &Parts, kind: Kind) -> Complex {
        Complex { re: re.round(kind), im: im.round(kind) }
    }

    fn wide(self) -> Parts {
        (Wide::new(self.re), Wide::new(self.im))
    }

    pub fn conjugate(self) -> Complex {
        Complex { re: self.re, im: -self.im }
    }

    fn swapped(self) -> Complex {
        Complex { re: self.im, im: self.re }
    }

    pub fn is_zero(self) -> bool {
        self.re.is_zero() && self.im.is_zero()
    }

    pub fn is_finite(self) -> bool {
        self.re.is_finite() && self.im.is_finite()
    }

    /// None for an infinity or a NaN.
    pub fn integer_power(self, exponent: i128) -> Option<Complex> {
        if !self.is_finite() || (self.is_zero() && exponent < 0) {
            return None;
        }
        let mut base = self.wide();
        let one = (base.0.number(1), base.0.number(0));
        let mut result = None;
        let mut bits = exponent.unsigned_abs();
        while bits != 0 {
            if bits & 1 == 1 {
                result = Some(result.map_or_else(|| base.clone(), |result| product(&result, &base)));
            }
            base = product(&base, &base);
            bits >>= 1;
        }
        let result = result.unwrap_or_else(|| one.clone());
        Some(Complex::round(&if exponent < 0 { quotient(&one, &result) } else { result }, self.re.kind))
    }

    pub fn power(self, exponent: Complex) -> Option<Complex> {
        if let (whole, true) = exponent.re.to_integer(4, super::Round::TowardZero)
            && exponent.re.is_integer()
            && exponent.im.is_zero()
        {
            return self.integer_power(whole);
        }
        let zero = Float::zero(self.re.kind);
        if !self.is_finite() || !exponent.is_finite() {
            None
        } else if self.is_zero() {
            (exponent.re > zero).then_some(Complex::from_real(zero))
        } else if exponent == Complex::from_real(Float::from_integer(zero.kind, 1).scale(-1)) {
            function(Sqrt, self)
        } else {
            Some(Complex::round(&exp(&product(&exponent.wide(), &log(&self.wide()))), zero.kind))
        }
    }
}

fn product((a, b): &Parts, (c, d): &Parts) -> Parts {
    (a * c - b * d, a * d + b * c)
}

fn quotient((a, b): &Parts, (c, d): &Parts) -> Parts {
    let norm = c.square() + d.square();
    ((a * c + b * d) / &norm, (b * c - a * d) / norm)
}

fn exp((x, y): &Parts) -> Parts {
    let magnitude = x.exp();
    (&magnitude * y.cos(), magnitude * y.sin())
}

fn log((x, y): &Parts) -> Parts {
    ((x.square() + y.square()).ln() / 2, y.atan2(x))
}

/// The real part of the arc sine as its sine, and the imaginary part, in the first quadrant.
fn arc_parts(x: &Wide, y: &Wide) -> Parts {
    let one = x.number(1);
    let mean = ((x + 1).hypot(y) + (x - 1).hypot(y)) / 2;
    let is_real = mean <= one || (y.is_zero() && *x <= one);
    let ratio = x / &mean;
    let ratio = if ratio > one || (y.is_zero() && *x >= one) { one } else { ratio };
    (ratio, if is_real { x.number(0) } else { mean.acosh() })
}

/// A function of one complex number. None for an infinity or a NaN.
pub(crate) fn function(id: Intrinsic, z: Complex) -> Option<Complex> {
    if !z.is_finite() {
        return None;
    }
    let kind = z.re.kind;
    let swapped = |id| function(id, z.swapped()).map(Complex::swapped);
    // Every function here commutes with conjugation, which settles the side of a branch cut.
    let x = Wide::new(z.re);
    let y = Wide::new(z.im.abs());
    // These add the square of a part to 1, and then take the 1 away.
    let spread = 2 * (x.exponent().unsigned_abs() + y.exponent().unsigned_abs()) as usize;
    let extra = if matches!(id, Log | Asin | Acos | Acosh | Atanh) { spread } else { 0 };
    let x = x.with_extra_bits(extra);
    let y = y.with_extra_bits(extra);
    let is_left = x.is_negative();
    let parts = match id {
        Sin => return swapped(Sinh),
        Tan => return swapped(Tanh),
        Asinh => return swapped(Asin),
        Atan => return swapped(Atanh),
        Cos => return function(Cosh, Complex { re: -z.im, im: z.re }),
        Sqrt if z.is_zero() => (x.abs(), y),
        Sqrt => {
            let larger = ((x.hypot(&y) + x.abs()) / 2).sqrt();
            let smaller = y / (&larger * 2);
            if is_left { (smaller, larger) } else { (larger, smaller) }
        }
        Log if z.is_zero() => return None,
        Log => log(&(x, y)),
        Exp => exp(&(x, y)),
        Sinh => (x.sinh().with_sign(is_left) * y.cos(), x.cosh() * y.sin()),
        Cosh => (x.cosh() * y.cos(), x.sinh().with_sign(is_left) * y.sin()),
        Tanh => {
            let sinh = x.sinh().with_sign(is_left);
            let cosine = y.cos();
            let norm = sinh.square() + cosine.square();
            (sinh * x.cosh() / &norm, y.sin() * cosine / norm)
        }
        Asin | Acos | Acosh => {
            let (ratio, height) = arc_parts(&x.abs(), &y);
            match id {
                Asin => (ratio.asin().with_sign(is_left), height),
                Acos => (ratio.with_sign(is_left).acos(), -height),
                _ => (height, ratio.with_sign(is_left).acos()),
            }
        }
        Atanh if y.is_zero() && x.abs() == x.number(1) => return None,
        Atanh => {
            let ratio = ((&x + 1).square() + y.square()) / ((&x - 1).square() + y.square());
            ((ratio.ln() / 4).with_sign(is_left), (&y * 2).atan2(&(x.number(1) - x.square() - y.square())) / 2)
        }
        _ => return None,
    };
    let result = Complex::round(&parts, kind);
    Some(if z.im.is_negative() { result.conjugate() } else { result })
}

impl From<Complex> for Scalar {
    fn from(value: Complex) -> Scalar {
        Scalar::Complex(value.re.real(), value.im.real())
    }
}

impl Add for Complex {
    type Output = Complex;

    fn add(self, other: Complex) -> Complex {
        Complex { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Sub for Complex {
    type Output = Complex;

    fn sub(self, other: Complex) -> Complex {
        Complex { re: self.re - other.re, im: self.im - other.im }
    }
}

impl Neg for Complex {
    type Output = Complex;

    fn neg(self) -> Complex {
        Complex { re: -self.re, im: -self.im }
    }
}

/// Rounded step by step, as at run time.
impl Mul for Complex {
    type Output = Complex;

    fn mul(self, other: Complex) -> Complex {
        Complex { re: self.re * other.re - self.im * other.im, im: self.re * other.im + self.im * other.re }
    }
}

impl Div for Complex {
    type Output = Complex;

    fn div(self, other: Complex) -> Complex {
        if other.im.is_zero() {
            return Complex { re: self.re / other.re, im: self.im / other.re };
        }
        if self.is_finite() && (other.re.is_infinite() || other.im.is_infinite()) {
            return Complex::from_real(Float::zero(self.re.kind));
        }
        Complex::round(&quotient(&self.wide(), &other.wide()), self.re.kind)
    }
}
