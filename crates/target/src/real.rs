//! The formats of the kinds of real. From the top, each has a sign bit, a biased exponent and a significand.

use crate::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RealFormat {
    /// Bits of the significand, with the leading one.
    pub precision: u32,
    pub exponent_bits: u32,
    /// Bits below the exponent. Only the x87 format stores the leading one.
    pub stored_bits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Positive,
    Negative,
}

impl Sign {
    #[inline]
    pub const fn negative_if(condition: bool) -> Sign {
        if condition { Sign::Negative } else { Sign::Positive }
    }
}

impl RealFormat {
    /// Kinds 2 and 3 are IEEE half precision and bfloat16.
    #[inline]
    pub const fn of_kind(kind: Kind) -> RealFormat {
        match kind {
            2 => RealFormat { precision: 11, exponent_bits: 5, stored_bits: 10 },
            3 => RealFormat { precision: 8, exponent_bits: 8, stored_bits: 7 },
            4 => RealFormat { precision: 24, exponent_bits: 8, stored_bits: 23 },
            8 => RealFormat { precision: 53, exponent_bits: 11, stored_bits: 52 },
            10 => RealFormat { precision: 64, exponent_bits: 15, stored_bits: 64 },
            _ => RealFormat { precision: 113, exponent_bits: 15, stored_bits: 112 },
        }
    }

    /// Bytes in memory, with padding.
    #[inline]
    pub const fn size(self) -> u64 {
        ((1 + self.exponent_bits + self.stored_bits) as u64 / 8).next_power_of_two()
    }

    #[inline]
    pub const fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The biased exponent of infinities and NaNs.
    #[inline]
    pub const fn special_exponent(self) -> i32 {
        (1 << self.exponent_bits) - 1
    }

    /// The power of two that is the last place of a subnormal number.
    #[inline]
    pub const fn least_exponent(self) -> i32 {
        2 - self.bias() - self.precision as i32
    }

    /// The leading bit of a normal number's significand, whether or not it is stored.
    #[inline]
    pub const fn leading_bit(self) -> u128 {
        1 << (self.precision - 1)
    }

    #[inline]
    pub const fn sign_bit(self) -> u128 {
        1 << (self.exponent_bits + self.stored_bits)
    }

    /// Joins the fields. Bits of `significand` that the format does not store are dropped.
    #[inline]
    pub const fn pack(self, sign: Sign, biased_exponent: i32, significand: u128) -> u128 {
        let above = (sign as u128) << self.exponent_bits | biased_exponent as u128;
        above << self.stored_bits | significand & ((1 << self.stored_bits) - 1)
    }

    /// The bits of `significand * 2**exponent`, which must be exact in this format, and normal or zero.
    #[inline]
    pub const fn exact(self, significand: u128, exponent: i32) -> u128 {
        let Some(top) = significand.checked_ilog2() else { return 0 };
        self.pack(Sign::Positive, exponent + top as i32 + self.bias(), significand << (self.precision - 1 - top))
    }

    /// The bits of the greatest normal number, or zero, that is not above `significand * 2**exponent`.
    pub fn truncated(self, significand: u128, exponent: i32) -> u128 {
        let Some(top) = significand.checked_ilog2() else { return 0 };
        let excess = (top + 1).saturating_sub(self.precision);
        match exponent + top as i32 + self.bias() {
            ..=0 => 0,
            biased if biased >= self.special_exponent() => self.huge(Sign::Positive),
            _ => self.exact(significand >> excess, exponent + excess as i32),
        }
    }

    /// The finite number of the greatest magnitude.
    pub const fn huge(self, sign: Sign) -> u128 {
        self.pack(sign, self.special_exponent() - 1, u128::MAX)
    }

    pub const fn infinity(self, sign: Sign) -> u128 {
        self.pack(sign, self.special_exponent(), self.leading_bit())
    }

    pub const fn quiet_nan(self, sign: Sign) -> u128 {
        self.infinity(sign) | self.leading_bit() >> 1
    }

    pub const fn signaling_nan(self, sign: Sign) -> u128 {
        self.infinity(sign) | self.leading_bit() >> 2
    }

    pub const fn model(self) -> Model {
        Model { digits: self.precision as i32, min_exponent: 2 - self.bias(), max_exponent: self.bias() + 1 }
    }
}

/// The standard's model of the reals of one kind (F2018 16.4). The radix is 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub digits: i32,
    pub min_exponent: i32,
    pub max_exponent: i32,
}

impl Model {
    pub const fn of(kind: Kind) -> Model {
        RealFormat::of_kind(kind).model()
    }

    /// In decimal digits, as PRECISION gives it.
    pub fn precision(self) -> i32 {
        (f64::from(self.digits - 1) * std::f64::consts::LOG10_2) as i32
    }

    /// In powers of ten, as RANGE gives it.
    pub fn range(self) -> i32 {
        (f64::from(self.max_exponent.min(1 - self.min_exponent)) * std::f64::consts::LOG10_2) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kind_8_is_the_hosts_double() {
        let double = RealFormat::of_kind(8);
        let model = Model { digits: 53, min_exponent: f64::MIN_EXP, max_exponent: f64::MAX_EXP };
        assert_eq!(double.model(), model);
        assert_eq!(double.exact(3, -3), 0.375f64.to_bits().into());
        assert_eq!(double.huge(Sign::Negative), f64::MIN.to_bits().into());
        assert_eq!(double.infinity(Sign::Positive), f64::INFINITY.to_bits().into());
        assert_eq!(double.least_exponent(), -1074);
    }

    #[test]
    fn wide_kinds_are_encoded() {
        assert_eq!(RealFormat::of_kind(10).exact(3, -3), 0x3ffd_c000 << 48);
        assert_eq!(RealFormat::of_kind(10).signaling_nan(Sign::Negative), 0xffff_a000 << 48);
        assert_eq!(RealFormat::of_kind(16).exact(3, -3), 0x3ffd_8000 << 96);
        assert_eq!(RealFormat::of_kind(16).exact(0, 5), 0);
        assert_eq!([2, 3, 4, 8, 10, 16].map(|kind| RealFormat::of_kind(kind).size()), [2, 2, 4, 8, 16, 16]);
    }
}
