//! The arguments for which glibc's vector functions signal nothing but INEXACT. The tests are on bits, and so signal
//! nothing themselves, and have no branches, so that they vectorise.

macro_rules! domains {
    ($module:ident, $real:ty, $bits:ty, least: $least:expr, angle: $angle:expr) => {
        pub mod $module {
            /// The logarithm to base 2 of a result that is well inside the range of normal numbers.
            const LARGEST_SCALE: $real = (<$real>::MAX_EXP - 8) as $real;

            /// Positive numbers have the order of their bits, and NaNs and negative numbers lie beyond them.
            #[inline(always)]
            fn is_between(x: $real, least: $real, most: $real) -> bool {
                x.to_bits().wrapping_sub(least.to_bits()) <= most.to_bits() - least.to_bits()
            }

            /// The powers of a smaller argument, which a series forms, would underflow.
            #[inline(always)]
            fn is_within(x: $real, most: $real) -> bool {
                is_between(x.abs(), $least, most) | (x.to_bits() << 1 == 0)
            }

            #[inline(always)]
            pub fn of_exponential(x: $real) -> bool {
                is_within(x, LARGEST_SCALE * std::f64::consts::LN_2 as $real)
            }

            #[inline(always)]
            pub fn of_logarithm(x: $real) -> bool {
                is_between(x, <$real>::MIN_POSITIVE, <$real>::MAX)
            }

            /// glibc itself takes a larger angle to the scalar function, but only after it has tried.
            #[inline(always)]
            pub fn of_angle(x: $real) -> bool {
                is_within(x, $angle)
            }

            #[inline(always)]
            pub fn of_power(x: $real, y: $real) -> bool {
                let fraction_bits = <$real>::MANTISSA_DIGITS - 1;
                let exponent = (x.abs().to_bits() >> fraction_bits) as i32 - (<$real>::MAX_EXP - 1);
                let factor = <$real>::from_bits(<$bits>::min(y.abs().to_bits(), LARGEST_SCALE.to_bits()));
                let scale = factor * (exponent.abs() + 1) as $real;
                of_logarithm(x) & is_within(y, LARGEST_SCALE) & (scale < LARGEST_SCALE)
            }
        }
    };
}

domains!(single, f32, u32, least: 1e-9, angle: 8192.0);
domains!(double, f64, u64, least: 1e-70, angle: 8_388_608.0);
