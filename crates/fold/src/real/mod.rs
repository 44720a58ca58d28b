//! Reals of every kind, computed in software so that the host's arithmetic never shows.

pub(crate) mod complex;
pub(crate) mod elementary;
mod fixed;
pub(crate) mod special;
#[cfg(test)]
mod tests;
mod wide;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

pub(crate) use rustc_apfloat::Round;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert, Status};
pub use target::Model;
pub(crate) use wide::Wide;

use tree::{Kind, Real, Scalar};

/// Evaluates the body with `$format` as the software type of a kind.
macro_rules! with_format {
    ($kind:expr, $format:ident => $body:expr) => {
        with_format!(@ $kind, $format, $body, 2 => Half, 3 => BFloat, 4 => Single, 8 => Double, 10 => X87DoubleExtended, _ => Quad)
    };
    (@ $kind:expr, $format:ident, $body:expr, $($pattern:pat => $ty:ty),*) => {
        match $kind {
            $($pattern => {
                type $format = $ty;
                $body
            })*
        }
    };
}

/// A real with its kind. The operands of an operation have one kind.
#[derive(Clone, Copy, Debug)]
pub struct Float {
    pub kind: Kind,
    pub bits: u128,
}

macro_rules! predicates {
    ($($name:ident),*) => {$(
        pub fn $name(self) -> bool {
            with_format!(self.kind, F => F::from_bits(self.bits).$name())
        }
    )*};
}

macro_rules! constants {
    ($($name:ident: $format:ident => $value:expr;)*) => {$(
        pub fn $name(kind: Kind) -> Float {
            Float { kind, bits: with_format!(kind, $format => $value.to_bits()) }
        }
    )*};
}

impl Float {
    predicates!(is_nan, is_signaling, is_infinite, is_finite, is_zero, is_denormal, is_negative, is_integer);

    constants! {
        zero: F => F::ZERO;
        infinity: F => F::INFINITY;
        nan: F => F::NAN;
        signaling_nan: F => F::snan(None);
        huge: F => F::largest();
        tiny: F => F::smallest_normalized();
    }

    pub fn new(kind: Kind, real: Real) -> Float {
        Float { kind, bits: real.0 }
    }

    fn with_bits(self, bits: u128) -> Float {
        Float { kind: self.kind, bits }
    }

    pub fn real(self) -> Real {
        Real(self.bits)
    }

    pub fn from_integer(kind: Kind, value: i128) -> Float {
        Float { kind, bits: with_format!(kind, F => F::from_i128(value).value.to_bits()) }
    }

    pub fn from_unsigned(kind: Kind, value: u128) -> Float {
        Float { kind, bits: with_format!(kind, F => F::from_u128(value).value.to_bits()) }
    }

    /// Correctly rounded from a decimal or hexadecimal number as C writes it.
    pub fn parse(kind: Kind, text: &str) -> Option<Float> {
        let fast = match kind {
            4 => text.parse::<f32>().ok().map(|value| value.to_bits().into()),
            8 => text.parse::<f64>().ok().map(|value| value.to_bits().into()),
            _ => None,
        };
        let slow =
            || with_format!(kind, F => Some(F::from_str_r(text, Round::NearestTiesToEven).ok()?.value.to_bits()));
        Some(Float { kind, bits: fast.or_else(slow)? })
    }

    pub fn convert(self, kind: Kind) -> Float {
        if kind == self.kind {
            return self;
        }
        let bits = with_format!(self.kind, From => with_format!(kind, To => {
            FloatConvert::<To>::convert(From::from_bits(self.bits), &mut false).value.to_bits()
        }));
        Float { kind, bits }
    }

    /// The nearest integer in a direction, saturated, and whether it fits in that kind.
    pub fn to_integer(self, kind: Kind, round: Round) -> (i128, bool) {
        let width = 8 * usize::from(kind);
        let result = with_format!(self.kind, F => F::from_bits(self.bits).to_i128_r(width, round, &mut false));
        (result.value, !result.status.contains(Status::INVALID_OP))
    }

    /// As [`Float::to_integer`].
    pub fn to_unsigned(self, kind: Kind, round: Round) -> (u128, bool) {
        let width = 8 * usize::from(kind);
        let result = with_format!(self.kind, F => F::from_bits(self.bits).to_u128_r(width, round, &mut false));
        (result.value, !result.status.contains(Status::INVALID_OP))
    }

    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(8).bits as u64)
    }

    pub fn round(self, round: Round) -> Float {
        self.with_bits(with_format!(self.kind, F => F::from_bits(self.bits).round_to_integral(round).value.to_bits()))
    }

    /// With the sign of `self`, as MOD has it.
    pub fn remainder(self, divisor: Float) -> Float {
        self.with_bits(with_format!(self.kind, F => {
            F::from_bits(self.bits).c_fmod(F::from_bits(divisor.bits)).value.to_bits()
        }))
    }

    pub fn next_up(self) -> Float {
        self.with_bits(with_format!(self.kind, F => F::from_bits(self.bits).next_up().value.to_bits()))
    }

    pub fn scale(self, exponent: i128) -> Float {
        let exponent = exponent.clamp(-100_000, 100_000) as i32;
        self.with_bits(with_format!(self.kind, F => F::from_bits(self.bits).scalbn(exponent).to_bits()))
    }

    pub fn neighbour(self, is_downward: bool) -> Float {
        self.negated_if(is_downward).next_up().negated_if(is_downward)
    }

    /// As EXPONENT gives it, for a finite value.
    pub fn exponent(self) -> i32 {
        if self.is_zero() || !self.is_finite() {
            return 0;
        }
        with_format!(self.kind, F => F::from_bits(self.bits).ilogb() + 1)
    }

    pub fn with_sign(self, negative: bool) -> Float {
        if self.is_negative() == negative { self } else { -self }
    }

    pub fn negated_if(self, condition: bool) -> Float {
        if condition { -self } else { self }
    }

    pub fn abs(self) -> Float {
        self.with_sign(false)
    }

    /// Decimal digits and an exponent that read back as exactly this finite value.
    pub fn to_decimal(self) -> String {
        match self.kind {
            4 => format!("{:e}", f32::from_bits(self.bits as u32)),
            8 => format!("{:e}", f64::from_bits(self.bits as u64)),
            _ if self.is_zero() => format!("{:e}", self.to_f64()),
            _ => with_format!(self.kind, F => format!("{:0.40}", F::from_bits(self.bits))),
        }
    }
}

impl From<Float> for Scalar {
    fn from(value: Float) -> Scalar {
        Scalar::Real(value.real())
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Float {
            type Output = Float;

            fn $method(self, other: Float) -> Float {
                self.with_bits(with_format!(self.kind, F => {
                    F::from_bits(self.bits).$method(F::from_bits(other.bits)).value.to_bits()
                }))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Float {
    type Output = Float;

    fn neg(self) -> Float {
        self.with_bits(self.bits ^ (1 << with_format!(self.kind, F => F::BITS - 1)))
    }
}

impl PartialEq for Float {
    fn eq(&self, other: &Float) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Float) -> Option<Ordering> {
        with_format!(self.kind, F => F::from_bits(self.bits).partial_cmp(&F::from_bits(other.bits)))
    }
}
