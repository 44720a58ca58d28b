//! The software arithmetic against the host's, and against identities that hold to the last digits of every kind.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tree::Kind;
use tree::intrinsic::Intrinsic::{self, *};

use super::complex::{self, Complex};
use super::{Float, Model, Wide, elementary, fixed, special};

const KINDS: [Kind; 4] = [4, 8, 10, 16];

fn double(value: f64) -> Float {
    Float { kind: 8, bits: value.to_bits().into() }
}

fn of(id: Intrinsic, x: Float) -> Float {
    elementary::function(id, x).unwrap()
}

/// Whether two values agree to so many units in the last place of the larger of `scale` and themselves.
fn is_close(a: Float, b: Float, scale: Float, units: i128) -> bool {
    let exponent = [a, b, scale].iter().filter(|x| !x.is_zero()).map(|x| x.exponent()).max().unwrap_or(0);
    let bound = Float::from_integer(a.kind, units).scale((exponent - Model::of(a.kind).digits).into());
    a == b || (a.is_nan() && b.is_nan()) || (a - b).abs() <= bound
}

fn any_double() -> impl Strategy<Value = f64> {
    let edges = vec![0.0, -0.0, 1.0, -1.0, 0.5, 2.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, f64::MAX, 5e-324];
    prop_oneof![-1.0..1.0, -40.0..40.0, any::<u64>().prop_map(f64::from_bits), prop::sample::select(edges)]
}

fn any_kind() -> impl Strategy<Value = Kind> {
    prop::sample::select(&KINDS[..])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn exact_operations_are_the_hosts(a in any_double(), b in any_double()) {
        let x = double(a);
        let y = double(b);
        let pairs = [(x + y, a + b), (x * y, a * b), (x / y, a / b), (x.remainder(y), a % b), (of(Sqrt, x), a.sqrt())];
        for (folded, host) in pairs {
            prop_assert!(folded.to_f64().to_bits() == host.to_bits() || (folded.is_nan() && host.is_nan()));
        }
    }

    #[test]
    fn functions_are_close_to_the_hosts(a in any_double(), b in any_double()) {
        let x = double(a);
        let y = double(b);
        let pairs = [
            (of(Exp, x), a.exp()), (of(Log, x), a.ln()), (of(Log10, x), a.log10()),
            (of(Sin, x), a.sin()), (of(Cos, x), a.cos()), (of(Tan, x), a.tan()),
            (of(Asin, x), a.asin()), (of(Acos, x), a.acos()), (of(Atan, x), a.atan()),
            (of(Sinh, x), a.sinh()), (of(Cosh, x), a.cosh()), (of(Tanh, x), a.tanh()),
            (elementary::atan2(Atan2, x, y), a.atan2(b)), (elementary::hypot(x, y), a.hypot(b)),
            (elementary::power(x, y), a.powf(b)),
        ];
        for (index, (folded, host)) in pairs.into_iter().enumerate() {
            prop_assert!(is_close(folded, double(host), double(0.0), 3), "{index}: {} for {host:e}", folded.to_f64());
            prop_assert!(host.is_nan() || folded.is_negative() == host.is_sign_negative(), "sign of {index}");
        }
    }

    #[test]
    fn the_quick_way_rounds_as_the_slow_one(a in prop_oneof![any_double(), -1100.0..1100.0], scale in -60..=0_i128) {
        for x in [4, 8].into_iter().flat_map(|kind| [0, scale].map(|scale| double(a).convert(kind).scale(scale))) {
            let w = Wide::new(x);
            type Function = fn(&Wide) -> Wide;
            let slow: [(_, Function); 5] =
                [(Sin, Wide::sin), (Cos, Wide::cos), (Exp, Wide::exp), (Log, Wide::ln), (Sqrt, Wide::sqrt)];
            for (id, slow) in slow {
                if let Some(quick) = fixed::function(id, x) {
                    prop_assert_eq!(quick.bits, slow(&w).round(x.kind).bits, "{:?}", id);
                }
            }
        }
    }

    #[test]
    fn a_value_survives_widening_and_printing(kind in any_kind(), a in any_double(), exponent in -16_500..16_500_i128) {
        let x = (double(a).convert(kind) / Float::from_integer(kind, 3)).scale(exponent % (1 << kind));
        prop_assume!(x.is_finite());
        prop_assert_eq!(Wide::new(x).round(kind).bits, x.bits);
        prop_assert_eq!(Float::parse(kind, &x.to_decimal()).unwrap().bits, x.bits);
    }

    #[test]
    fn a_complex_function_undoes_its_inverse(kind in any_kind(), re in -3.0..3.0, im in -3.0..3.0) {
        let z = Complex { re: double(re).convert(kind), im: double(im).convert(kind) };
        let scale = Float::from_integer(kind, 8);
        for (inverse, direct) in [(Log, Exp), (Asin, Sin), (Acos, Cos), (Atan, Tan), (Asinh, Sinh), (Acosh, Cosh), (Atanh, Tanh)] {
            let back = complex::function(direct, complex::function(inverse, z).unwrap()).unwrap();
            prop_assert!(is_close(back.re, z.re, scale, 4) && is_close(back.im, z.im, scale, 4), "{inverse:?}");
        }
    }
}

#[test]
fn the_special_functions_keep_their_identities() {
    for kind in KINDS {
        let number = |value| Float::from_integer(kind, value);
        let zero = number(0);
        let one = number(1);
        let pi = of(Acos, number(-1));
        for x in [0.125, 1.75, 9.5, 23.25, 400.5].map(|x| double(x).convert(kind)) {
            assert!(is_close(of(Erf, x) + of(Erfc, x), one, zero, 2));
            assert!(is_close(of(LogGamma, x + one), of(LogGamma, x) + of(Log, x), one, 4));
            let [j, y] = [special::bessel_j, special::bessel_y].map(|f| [2, 3].map(|order| f(order, x).unwrap()));
            assert!(is_close(j[1] * y[0] - j[0] * y[1], number(2) / (pi * x), zero, 8), "{x:?}");
        }
        assert!(is_close(of(Gamma, one / number(-2)), number(-2) * of(Sqrt, pi), zero, 2));
        assert_eq!(of(Gamma, number(11)), number(3_628_800));
    }
}

#[test]
fn exact_results_are_exact() {
    for kind in KINDS {
        let number = |value| Float::from_integer(kind, value);
        assert_eq!([Cos, Exp].map(|id| of(id, number(0))), [number(1); 2]);
        assert_eq!(of(Log, number(1)).bits, 0);
        assert_eq!(of(Sind, number(30)), number(1) / number(2));
        assert_eq!(of(Cosd, number(450)), number(0));
        assert_eq!(of(Acosd, number(-1)), number(180));
        assert_eq!(of(Log10, number(1000)), number(3));
        assert_eq!(elementary::power(number(49), number(1) / number(2)), number(7));
        assert_eq!(elementary::integer_power(number(10), -7), Float::parse(kind, "1e-7").unwrap());
        let root = complex::function(Sqrt, Complex { re: number(-4), im: -number(0) }).unwrap();
        assert_eq!(root, Complex { re: number(0), im: number(-2) });
    }
}

#[test]
fn the_software_types_have_the_formats_of_the_target() {
    for kind in KINDS {
        let format = target::RealFormat::of_kind(kind);
        assert_eq!(Float::huge(kind).bits, format.huge(target::Sign::Positive));
        assert_eq!(Float::tiny(kind).bits, format.exact(1, format.model().min_exponent - 1));
        assert_eq!(Float::signaling_nan(kind).bits, format.signaling_nan(target::Sign::Positive));
    }
}
