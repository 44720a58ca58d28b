//! Numbers with far more digits than any kind. A function is computed in these and rounded once.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt::Write;
use std::ops::{Add, Div, Mul, Neg, Sub};

use astro_float_num::{BigFloat, Consts, RoundingMode, Sign, WORD_BIT_SIZE};
use tree::Kind;

use super::{Float, Model, Round};

/// The spare digits make rounding needless, and without it no operation has to repeat itself to decide a tie.
const UNROUNDED: RoundingMode = RoundingMode::None;

/// The exponential of a larger number overflows in every kind, even after multiplying by the smallest value.
const EXPONENTIAL_LIMIT: i128 = 40_000;

thread_local! {
    static CONSTANTS: RefCell<Consts> = RefCell::new(Consts::new().expect("a few words of memory"));
}

#[derive(Clone, Debug)]
pub(crate) struct Wide {
    value: BigFloat,
    /// In bits. An operation has the larger precision of its operands.
    pub precision: usize,
}

macro_rules! functions {
    ($($name:ident($argument:ident)),*) => {$(
        pub fn $name(&self) -> Wide {
            let x = self.$argument();
            self.with(CONSTANTS.with_borrow_mut(|constants| x.value.$name(self.precision, UNROUNDED, constants)))
        }
    )*};
}

impl Wide {
    functions!(ln(clone), sin(clone), cos(clone), tan(clone), asin(clone), acos(clone), atan(clone));
    functions!(asinh(clone), acosh(clone), atanh(clone), exp(clamped), sinh(clamped), cosh(clamped), tanh(clamped));

    /// Enough that losing all the digits of the kind to cancellation does no harm.
    pub fn precision_for(kind: Kind) -> usize {
        2 * Model::of(kind).digits as usize + 64
    }

    pub fn new(x: Float) -> Wide {
        let precision = Wide::precision_for(x.kind);
        let magnitude = if x.is_nan() {
            BigFloat::nan(None)
        } else if x.is_infinite() {
            astro_float_num::INF_POS
        } else {
            let (significand, _) =
                x.convert(16).abs().scale((120 - x.exponent()).into()).to_integer(16, Round::TowardZero);
            let mut value = BigFloat::from_i128(significand, 128);
            if significand != 0 {
                value.set_exponent(x.exponent());
            }
            value
        };
        Wide { value: magnitude, precision }.with_sign(x.is_negative())
    }

    pub fn round(&self, kind: Kind) -> Float {
        let magnitude = match self.value.as_raw_parts() {
            _ if self.value.is_nan() => return Float::nan(kind),
            _ if self.is_zero() => Float::zero(kind),
            Some((words, _, _, exponent, _)) => {
                let mut text = String::from("0x0.");
                for word in words.iter().rev() {
                    let _ = write!(text, "{word:0width$x}", width = WORD_BIT_SIZE / 4);
                }
                let _ = write!(text, "p{}", exponent.clamp(-20_000, 20_000));
                Float::parse(kind, &text).unwrap_or(Float::nan(kind))
            }
            None => Float::infinity(kind),
        };
        magnitude.with_sign(self.is_negative())
    }

    fn with(&self, value: BigFloat) -> Wide {
        Wide { value, precision: self.precision }
    }

    /// An integer with the precision of `self`.
    pub fn number(&self, value: i128) -> Wide {
        self.with(BigFloat::from_i128(value, 128))
    }

    pub fn pi(&self) -> Wide {
        self.with(CONSTANTS.with_borrow_mut(|constants| constants.pi(self.precision, UNROUNDED)))
    }

    pub fn with_extra_bits(&self, bits: usize) -> Wide {
        Wide { value: self.value.clone(), precision: self.precision + bits }
    }

    fn clamped(&self) -> Wide {
        let limit = self.number(EXPONENTIAL_LIMIT);
        if self.abs() > limit { limit.with_sign(self.is_negative()) } else { self.clone() }
    }

    pub fn is_zero(&self) -> bool {
        self.value.is_zero()
    }

    /// Also of a negative zero.
    pub fn is_negative(&self) -> bool {
        self.value.sign() == Some(Sign::Neg)
    }

    pub fn with_sign(mut self, negative: bool) -> Wide {
        if self.is_negative() != negative {
            self.value.inv_sign();
        }
        self
    }

    pub fn abs(&self) -> Wide {
        self.clone().with_sign(false)
    }

    pub fn exponent(&self) -> i64 {
        self.value.exponent().unwrap_or(0).into()
    }

    /// Whether adding `self` would leave a sum as it is, so that a series may stop.
    pub fn is_negligible_in(&self, sum: &Wide) -> bool {
        self.is_zero() || self.value.is_nan() || self.exponent() < sum.exponent() - sum.precision as i64
    }

    pub fn sqrt(&self) -> Wide {
        self.with(self.value.sqrt(self.precision, UNROUNDED))
    }

    pub fn square(&self) -> Wide {
        self * self
    }

    pub fn hypot(&self, other: &Wide) -> Wide {
        match (self.is_zero(), other.is_zero()) {
            (true, _) => other.abs(),
            (_, true) => self.abs(),
            _ => (self.square() + other.square()).sqrt(),
        }
    }

    /// The angle of the point `(x, self)`.
    pub fn atan2(&self, x: &Wide) -> Wide {
        let acute = match (self.is_zero(), x.is_zero()) {
            (true, _) => self.abs(),
            (_, true) => self.pi() / 2,
            _ => (self / x).abs().atan(),
        };
        if x.is_negative() { self.pi() - acute } else { acute }.with_sign(self.is_negative())
    }

    pub fn powi(&self, exponent: u32) -> Wide {
        self.with(self.value.powi(exponent as usize, self.precision, UNROUNDED))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $has_product_sign:literal),*) => {$(
        impl $trait<&Wide> for &Wide {
            type Output = Wide;

            fn $method(self, other: &Wide) -> Wide {
                let precision = self.precision.max(other.precision);
                let result = Wide { value: self.value.$method(&other.value, precision, UNROUNDED), precision };
                // The library's zeros do not get the signs of IEEE arithmetic.
                match result.is_zero() {
                    true => result.with_sign($has_product_sign && self.is_negative() != other.is_negative()),
                    false => result,
                }
            }
        }

        operators!(@ $trait $method: Wide, Wide; Wide, &Wide; &Wide, Wide);
        operators!(@integer $trait $method: Wide, &Wide);
    )*};
    (@ $trait:ident $method:ident: $($left:ty, $right:ty);*) => {$(
        impl $trait<$right> for $left {
            type Output = Wide;

            fn $method(self, other: $right) -> Wide {
                <&Wide as $trait<&Wide>>::$method(&self, &other)
            }
        }
    )*};
    (@integer $trait:ident $method:ident: $($left:ty),*) => {$(
        impl $trait<i128> for $left {
            type Output = Wide;

            fn $method(self, other: i128) -> Wide {
                let other = self.number(other);
                self.$method(other)
            }
        }
    )*};
}

operators!(Add add false, Sub sub false, Mul mul true, Div div true);

impl Neg for Wide {
    type Output = Wide;

    fn neg(mut self) -> Wide {
        self.value.inv_sign();
        self
    }
}

impl PartialEq for Wide {
    fn eq(&self, other: &Wide) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Wide {
    fn partial_cmp(&self, other: &Wide) -> Option<Ordering> {
        self.value.cmp(&other.value).map(|difference| difference.cmp(&0))
    }
}
