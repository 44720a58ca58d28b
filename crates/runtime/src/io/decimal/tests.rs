use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn digits(kind: u8, bits: u128, count: usize, mode: Round) -> Option<(bool, Digits)> {
    let (is_negative, Magnitude::Finite { significand, exponent }) = decode(RealFormat::of_kind(kind), bits) else {
        return None;
    };
    let mut digits = Digits::significant(significand, exponent, count as i64);
    digits.round(count, mode, is_negative);
    Some((is_negative, digits))
}

fn real(kind: u8, is_negative: bool, digits: &[u8], power: i64, mode: Round) -> u128 {
    let mut significand = Significand::default();
    let taken = significand.push_digits(digits);
    digits[taken..].iter().for_each(|digit| significand.push(digit - b'0'));
    significand.to_real(is_negative, power, RealFormat::of_kind(kind), mode)
}

fn read_back(kind: u8, (is_negative, number): &(bool, Digits), mode: Round) -> u128 {
    real(kind, *is_negative, &number.digits, i64::from(number.exponent) - number.digits.len() as i64, mode)
}

/// Random bits, and the short decimal and binary fractions where ties and exact cases lie.
fn doubles() -> impl Strategy<Value = f64> {
    prop_oneof![
        any::<u64>().prop_map(f64::from_bits).prop_filter("finite", |value| value.is_normal()),
        (1..100_000, -30..30).prop_map(|(value, power)| f64::from(value) * 10f64.powi(power)),
        (1..100_000, -40..40).prop_map(|(value, power)| f64::from(value) * 2f64.powi(power)),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_real_written_and_read_back_is_the_same(bits: u128, choice in 0..6usize) {
        let (kind, width, count) = [(2, 16, 5), (3, 16, 4), (4, 32, 9), (8, 64, 17), (10, 80, 21), (16, 128, 36)][choice];
        let mut bits = bits >> (128 - width);
        if kind == 10 {
            bits = bits & !(1 << 63) | u128::from(bits >> 64 & 0x7fff != 0) << 63;
        }
        for (there, back) in [(Round::Nearest, Round::Nearest), (Round::Up, Round::Down), (Round::Down, Round::Up)] {
            if let Some(number) = digits(kind, bits, count + usize::from(there != back), there) {
                prop_assert_eq!(read_back(kind, &number, back), bits);
            }
        }
    }

    #[test]
    fn digits_agree_with_the_standard_library(value in doubles(), count in 1..25usize) {
        let (_, number) = digits(8, value.to_bits().into(), count, Round::Nearest).unwrap();
        let text = format!("{:0<count$}e{}", str::from_utf8(&number.digits).unwrap(), number.exponent - 1);
        prop_assert_eq!(text, format!("{:.*e}", count - 1, value.abs()).replace('.', ""));
    }

    #[test]
    fn reals_agree_with_the_standard_library(value: u128, shift in 0..128u32, power in -360..320i64) {
        let digits = (value >> shift).to_string();
        let text = format!("{digits}e{power}");
        let read = |kind| real(kind, false, digits.as_bytes(), power, Round::Nearest);
        prop_assert_eq!(read(8), text.parse::<f64>().unwrap().to_bits().into());
        prop_assert_eq!(read(4), text.parse::<f32>().unwrap().to_bits().into());
    }
}

#[test]
fn each_mode_rounds_a_tie_its_own_way() {
    let modes = [Round::Nearest, Round::Compatible, Round::Up, Round::Down, Round::Zero];
    let rounded = |value: f64| modes.map(|mode| digits(8, value.to_bits().into(), 1, mode).unwrap().1.digits[0]);
    assert_eq!(&rounded(2.5), b"23322");
    assert_eq!(&rounded(-2.5), b"23232");
    assert_eq!(&rounded(3.5e10), b"44433");
}

#[test]
fn overflow_and_underflow_follow_the_mode() {
    let read = |power, mode| f32::from_bits(real(4, false, b"1", power, mode) as u32);
    assert_eq!([read(39, Round::Nearest), read(i64::MAX, Round::Zero)], [f32::INFINITY, f32::MAX]);
    assert_eq!([read(-46, Round::Nearest), read(i64::MIN, Round::Up)], [0.0, f32::from_bits(1)]);
}
