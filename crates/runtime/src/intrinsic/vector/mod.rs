//! The mathematical functions that vectorised code calls on x86-64.
//!
//! glibc's vector functions are right only when rounding to nearest, and on the way to a special result they signal
//! exceptions that the scalar ones do not. So each has a guard here, which gives it the usual cases and computes the
//! others lane by lane. The caller passes glibc's function, so that only a program that uses it needs it.

#![allow(improper_ctypes_definitions, reason = "C passes vectors in registers, where Rust would use memory")]

mod domain;
mod power;

use std::arch::asm;
use std::arch::x86_64::{__m128, __m128d, __m256, __m256d};
use std::array::from_fn;
use std::mem::transmute;

use domain::{double, single};

/// Only to nearest do 0.75 and 0.25 round to different integers. On AMD's processors that is quicker than reading MXCSR.
#[inline(always)]
fn rounds_to_nearest() -> bool {
    static FRACTIONS: [f32; 2] = [0.75, 0.25];
    let above: u32;
    let below: u32;
    // SAFETY: it only reads the two numbers. The compiler would fold the conversions if it could see them.
    unsafe {
        asm!(
            "cvtss2si {above:e}, dword ptr [{fractions}]",
            "cvtss2si {below:e}, dword ptr [{fractions} + 4]",
            fractions = in(reg) &FRACTIONS,
            above = out(reg) above,
            below = out(reg) below,
            options(readonly, nostack, preserves_flags),
        );
    }
    above != below
}

/// Defines a guard for each vector type. `shim/vector_math.cpp` forms the same names.
macro_rules! guards {
    ($scalar:ident($($x:ident),+), $domain:ident: $f32x4:ident, $f32x8:ident, $f64x2:ident $(, $f64x4:ident)?) => {
        guards!(@one $f32x4, "sse2", __m128, [f32; 4], single::$domain, $scalar($($x),+));
        guards!(@one $f32x8, "avx2", __m256, [f32; 8], single::$domain, $scalar($($x),+));
        guards!(@one $f64x2, "sse2", __m128d, [f64; 2], double::$domain, $scalar($($x),+));
        guards!(@wide [$($f64x4)?], double::$domain, $scalar($($x),+));
    };
    (@wide [], $($rest:tt)*) => {};
    (@wide [$name:ident], $($rest:tt)*) => { guards!(@one $name, "avx2", __m256d, [f64; 4], $($rest)*); };
    (@one $name:ident, $feature:literal, $vector:ty, [$real:ty; $lanes:literal], $is_usual:path, $scalar:ident($($x:ident),+)) => {
        #[unsafe(no_mangle)]
        #[target_feature(enable = $feature)]
        pub extern "C" fn $name($($x: $vector,)+ glibc: extern "C" fn($($x: $vector),+) -> $vector) -> $vector {
            #[cold]
            #[inline(never)]
            #[target_feature(enable = $feature)]
            extern "C" fn one_by_one($($x: $vector),+) -> $vector {
                // SAFETY: a vector is its lanes, and any bits are valid.
                unsafe {
                    $(let $x = transmute::<$vector, [$real; $lanes]>($x);)+
                    transmute::<[$real; $lanes], $vector>(from_fn(|lane| <$real>::$scalar($($x[lane]),+)))
                }
            }

            let is_usual = {
                // SAFETY: as above.
                $(let $x = unsafe { transmute::<$vector, [$real; $lanes]>($x) };)+
                (0..$lanes).fold(true, |all, lane| all & $is_usual($($x[lane]),+))
            };
            if is_usual && rounds_to_nearest() { glibc($($x),+) } else { one_by_one($($x),+) }
        }
    };
}

guards!(exp(x), of_exponential: rflang2_exp_f32x4, rflang2_exp_f32x8, rflang2_exp_f64x2, rflang2_exp_f64x4);
guards!(ln(x), of_logarithm: rflang2_log_f32x4, rflang2_log_f32x8, rflang2_log_f64x2, rflang2_log_f64x4);
guards!(sin(x), of_angle: rflang2_sin_f32x4, rflang2_sin_f32x8, rflang2_sin_f64x2, rflang2_sin_f64x4);
guards!(cos(x), of_angle: rflang2_cos_f32x4, rflang2_cos_f32x8, rflang2_cos_f64x2, rflang2_cos_f64x4);
guards!(tan(x), of_angle: rflang2_tan_f32x4, rflang2_tan_f32x8, rflang2_tan_f64x2, rflang2_tan_f64x4);
// `power` has the one for four doubles.
guards!(powf(x, y), of_power: rflang2_pow_f32x4, rflang2_pow_f32x8, rflang2_pow_f64x2);
