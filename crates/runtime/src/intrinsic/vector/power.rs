//! `x**y` for four double precision values at once, which vectorised loops call on a processor with AVX2.
//!
//! glibc's vector function spends most of its time on gathers from tables. This one has none: it takes `exp(y * log x)`
//! from two series, and carries the logarithm as the sum of two numbers. The error is below one unit in the last place.

use std::arch::x86_64::*;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use super::rounds_to_nearest;

type Vector = __m256d;

/// The error of the logarithm is multiplied by the exponent.
const LARGEST_EXPONENT: f64 = 32.0;
/// A result with a larger logarithm might not be a normal number.
const LARGEST_LOGARITHM: f64 = 700.0;
/// What `LN_2` lacks.
const LN_2_LOW: f64 = 2.319_046_813_846_299_6e-17;
/// A sum with this is rounded to a whole number, which its lowest bits hold.
const SHIFTER: f64 = (3_u64 << 51) as f64;
const FRACTION_BITS: i32 = 52;

/// `2 atanh(s) = 2s + s**3 * P(s**2)`.
const ATANH_SERIES: [f64; 10] = {
    let (mut terms, mut k) = ([0.0; 10], 0);
    while k < terms.len() {
        terms[k] = 2.0 / (2 * k + 3) as f64;
        k += 1;
    }
    terms
};

/// `exp(r) = 1 + r + r**2 * P(r)`.
const EXP_SERIES: [f64; 12] = {
    let (mut terms, mut k, mut factorial) = ([0.0; 12], 0, 1.0);
    while k < terms.len() {
        factorial *= (k + 2) as f64;
        terms[k] = 1.0 / factorial;
        k += 1;
    }
    terms
};

#[unsafe(no_mangle)]
#[target_feature(enable = "avx2")]
pub extern "C" fn rflang2_power_4(x: Vector, y: Vector) -> Vector {
    // SAFETY: the processor has been asked.
    if is_x86_feature_detected!("fma") && rounds_to_nearest() { unsafe { power(x, y) } } else { repair(x, y, x, 0) }
}

#[target_feature(enable = "avx2,fma")]
extern "C" fn power(x: Vector, y: Vector) -> Vector {
    // What is out of range is replaced, so that it raises no flag.
    let magnitude = |a| _mm256_andnot_pd(all(-0.0), a);
    let is_normal = is_between(x, f64::MIN_POSITIVE, f64::MAX);
    let is_usual = _mm256_and_pd(is_normal, is_between(magnitude(y), f64::EPSILON, LARGEST_EXPONENT));
    let factor = _mm256_and_pd(y, is_usual);
    let (high, low) = logarithm(_mm256_blendv_pd(all(1.0), x, is_usual));
    let product = _mm256_mul_pd(factor, high);
    let rest = _mm256_fmadd_pd(factor, low, _mm256_fmsub_pd(factor, high, product));
    let result = exponential(product, rest);
    match _mm256_movemask_pd(_mm256_and_pd(is_usual, is_between(magnitude(product), 0.0, LARGEST_LOGARITHM))) {
        0b1111 => result,
        good => repair(x, y, result, good),
    }
}

/// Computes the lanes whose bits are not in `good` one by one.
#[cold]
#[inline(never)]
#[target_feature(enable = "avx2")]
extern "C" fn repair(x: Vector, y: Vector, result: Vector, good: i32) -> Vector {
    let (x, y, result) = (lanes(x), lanes(y), lanes(result));
    vector(std::array::from_fn(|lane| if good >> lane & 1 == 1 { result[lane] } else { x[lane].powf(y[lane]) }))
}

fn lanes(vector: Vector) -> [f64; 4] {
    // SAFETY: they have the same size, and any bits are valid.
    unsafe { std::mem::transmute(vector) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn vector([a, b, c, d]: [f64; 4]) -> Vector {
    _mm256_setr_pd(a, b, c, d)
}

#[inline]
#[target_feature(enable = "avx2")]
fn all(value: f64) -> Vector {
    _mm256_set1_pd(value)
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_between(a: Vector, least: f64, most: f64) -> Vector {
    // LLVM may make a quiet comparison of reals a signaling one. Positive numbers have the order of their bits.
    let (bits, bits_of) =
        (_mm256_castpd_si256(a), |value: f64, step: i64| _mm256_set1_epi64x(value.to_bits() as i64 + step));
    _mm256_castsi256_pd(_mm256_and_si256(
        _mm256_cmpgt_epi64(bits, bits_of(least, -1)),
        _mm256_cmpgt_epi64(bits_of(most, 1), bits),
    ))
}

/// The rounded sum and its error, where `large` is zero or has the larger exponent.
#[inline]
#[target_feature(enable = "avx2")]
fn exact_sum(large: Vector, small: Vector) -> (Vector, Vector) {
    let sum = _mm256_add_pd(large, small);
    (sum, _mm256_add_pd(_mm256_sub_pd(large, sum), small))
}

/// Takes the terms in pairs, which halves the chain of operations that wait for each other.
#[inline]
#[target_feature(enable = "avx2,fma")]
fn polynomial<const N: usize>(terms: &[f64; N], x: Vector) -> Vector {
    let (square, pair) = (_mm256_mul_pd(x, x), |k: usize| _mm256_fmadd_pd(all(terms[k + 1]), x, all(terms[k])));
    (0..N / 2 - 1).rev().fold(pair(N - 2), |sum, k| _mm256_fmadd_pd(sum, square, pair(2 * k)))
}

/// Of positive normal numbers, as a rounded value and its error.
#[inline]
#[target_feature(enable = "avx2,fma")]
fn logarithm(x: Vector) -> (Vector, Vector) {
    // x = 2**e * m, with m between sqrt(1/2) and sqrt(2).
    let (bits_of, one) = (|value| _mm256_castpd_si256(all(value)), all(1.0));
    let moved = _mm256_add_epi64(_mm256_castpd_si256(x), _mm256_sub_epi64(bits_of(1.0), bits_of(FRAC_1_SQRT_2)));
    let biased = _mm256_or_si256(_mm256_srli_epi64::<FRACTION_BITS>(moved), bits_of(SHIFTER));
    let e = _mm256_sub_pd(_mm256_castsi256_pd(biased), all(SHIFTER + f64::from(f64::MAX_EXP - 1)));
    let fraction = _mm256_and_si256(moved, _mm256_set1_epi64x((1 << FRACTION_BITS) - 1));
    let m = _mm256_castsi256_pd(_mm256_add_epi64(fraction, bits_of(FRAC_1_SQRT_2)));

    // log m = 2 atanh(s), with s = f / (2 + f). The remainder of the division corrects it.
    let f = _mm256_sub_pd(m, one);
    let s = _mm256_div_pd(f, _mm256_add_pd(m, one));
    let remainder = _mm256_fnmadd_pd(s, f, _mm256_fnmadd_pd(s, all(2.0), f));
    let square = _mm256_mul_pd(s, s);
    let correction = _mm256_mul_pd(remainder, _mm256_sub_pd(_mm256_add_pd(one, square), s));

    let whole = _mm256_mul_pd(e, all(LN_2));
    let whole_error = _mm256_fmadd_pd(e, all(LN_2_LOW), _mm256_fmsub_pd(e, all(LN_2), whole));
    let (high, low) = exact_sum(whole, _mm256_add_pd(s, s));
    let low = _mm256_add_pd(low, _mm256_add_pd(whole_error, correction));
    exact_sum(high, _mm256_fmadd_pd(_mm256_mul_pd(s, square), polynomial(&ATANH_SERIES, square), low))
}

/// Of `high + low`. The result is meaningless if it would not be a normal number.
#[inline]
#[target_feature(enable = "avx2,fma")]
fn exponential(high: Vector, low: Vector) -> Vector {
    let shifted = _mm256_fmadd_pd(high, all(LOG2_E), all(SHIFTER));
    let n = _mm256_sub_pd(shifted, all(SHIFTER));
    let (r, r_low) = (_mm256_fnmadd_pd(n, all(LN_2), high), _mm256_fnmadd_pd(n, all(LN_2_LOW), low));
    let (head, head_error) = exact_sum(all(1.0), r);
    let rest =
        _mm256_fmadd_pd(_mm256_mul_pd(r, r), polynomial(&EXP_SERIES, r), _mm256_fmadd_pd(r_low, head, head_error));
    let value = _mm256_add_pd(head, _mm256_fmadd_pd(rest, r_low, rest));
    let scale = _mm256_slli_epi64::<FRACTION_BITS>(_mm256_castpd_si256(shifted));
    _mm256_castsi256_pd(_mm256_add_epi64(_mm256_castpd_si256(value), scale))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The scalar function stands in on a processor that never calls this one.
    fn powers(x: [f64; 4], y: [f64; 4]) -> [f64; 4] {
        if !is_x86_feature_detected!("avx2") {
            return std::array::from_fn(|lane| x[lane].powf(y[lane]));
        }
        // SAFETY: the processor has been asked.
        unsafe { wide_powers(x, y) }
    }

    #[target_feature(enable = "avx2")]
    fn wide_powers(x: [f64; 4], y: [f64; 4]) -> [f64; 4] {
        lanes(rflang2_power_4(vector(x), vector(y)))
    }

    #[test]
    fn exact_powers_are_exact() {
        for base in 1..2000_u64 {
            let [x, square, cube, fourth] = [1, 2, 3, 4].map(|exponent| base.pow(exponent) as f64);
            assert_eq!(powers([x, x, square, fourth], [1.0, 3.0, 0.5, 0.75]), [x, cube, x, cube]);
        }
        assert_eq!(
            powers([2.0, 10.0, 0.5, 3.0], [-31.0, 22.0, 32.0, 32.0]),
            [0.5_f64.powi(31), 1e22, 0.5_f64.powi(32), 3_u64.pow(32) as f64]
        );
    }

    #[test]
    fn special_values_are_as_for_one_power() {
        let values = [0.0, -0.0, 1.0, -1.0, -2.0, 0.5, 3.0, 1e-310, 1e-300, 1e300, f64::INFINITY, f64::NAN];
        for (x, y) in values.into_iter().flat_map(|x| values.map(|y| (x, y))) {
            let ([first, found, _, last], wanted) = (powers([9.0, x, x, 2.0], [0.5, y, y, 3.0]), x.powf(y));
            assert!(found.to_bits().abs_diff(wanted.to_bits()) <= 1 || (found.is_nan() && wanted.is_nan()), "{x}**{y}");
            assert_eq!((first, last), (3.0, 8.0));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_is_next_to_the_scalar_result(near in 0.5..2.0, logarithm in -710.0..710.0_f64, y in -34.0..34.0) {
            let (x, y) = ([near, logarithm.exp(), (logarithm / 30.0).exp(), near], [y, y / 30.0, y, y / 30.0]);
            for (lane, found) in powers(x, y).into_iter().enumerate() {
                prop_assert!(found.to_bits().abs_diff(x[lane].powf(y[lane]).to_bits()) <= 1);
            }
        }
    }
}
