//! The error, gamma and Bessel functions of finite reals, from their series.

use super::{Float, Wide};

/// The bits that a series for a function of size `exp(-x)` loses when its terms reach size 1.
fn bits_lost(x: f64) -> usize {
    (x * std::f64::consts::LOG2_E) as usize + 8
}

/// Adds terms, each made from the one before and its index, until they are negligible.
fn series(first: Wide, mut next: impl FnMut(&Wide, i128) -> Wide) -> Wide {
    let mut sum = first.clone();
    let mut term = first;
    for index in 1.. {
        term = next(&term, index);
        if term.is_negligible_in(&sum) {
            break;
        }
        sum = sum + &term;
    }
    sum
}

/// `exp(x**2) * erfc(x)` for `x >= 0`.
fn scaled_complement(x: Float) -> Wide {
    let w = Wide::new(x);
    let lost = bits_lost(x.to_f64().min(1e3).powi(2));
    if lost > w.precision + 32 {
        let twice_square = w.square() * 2;
        return series(w.number(1), |term, k| -(term * (2 * k - 1)) / &twice_square) / (&w * w.pi().sqrt());
    }
    let w = w.with_extra_bits(lost);
    w.square().exp() - scaled_erf(&w)
}

/// `exp(x**2) * erf(x)`, whose series has terms of one sign.
fn scaled_erf(x: &Wide) -> Wide {
    let twice_square = x.square() * 2;
    series(x.clone(), |term, k| term * &twice_square / (2 * k + 1)) * 2 / x.pi().sqrt()
}

pub(super) fn erf(x: Float) -> Wide {
    let w = Wide::new(x);
    if x.to_f64().abs() < 1.0 {
        return scaled_erf(&w) / w.square().exp();
    }
    (w.number(1) - erfc(x.abs())).with_sign(x.is_negative())
}

pub(super) fn erfc(x: Float) -> Wide {
    let tail = scaled_complement(x.abs()) / Wide::new(x).square().exp();
    if x.is_negative() { tail.number(2) - tail } else { tail }
}

pub(super) fn erfc_scaled(x: Float) -> Wide {
    let tail = scaled_complement(x.abs());
    if x.is_negative() { Wide::new(x).square().exp() * 2 - tail } else { tail }
}

/// The logarithm of the gamma function of `x > 0`, by Spouge's approximation.
fn positive_log_gamma(x: &Wide) -> Wide {
    // Each term gives 2.65 bits, and the terms cancel to half as many again.
    let terms = (x.precision * 2 / 5) as i128;
    let x = x.with_extra_bits(x.precision);
    let e = x.number(1).exp();
    let mut factor = x.number(terms - 1).exp();
    let mut sum = (x.pi() * 2).sqrt();
    for k in 1..terms {
        let base = x.number(terms - k);
        sum = sum + &factor * base.powi(k as u32) / base.sqrt() / (&x + k);
        factor = -factor / (&e * k);
    }
    let shifted = &x + terms;
    (&x + x.number(1) / 2) * shifted.ln() - shifted + (sum / x).ln()
}

/// The logarithm of the magnitude of the gamma function, and whether the function is negative.
fn signed_log_gamma(x: Float) -> (Wide, bool) {
    let w = Wide::new(x);
    if !x.is_negative() {
        return (positive_log_gamma(&w), false);
    }
    let sine = (Wide::new(x.remainder(Float::from_integer(x.kind, 2))) * w.pi()).sin();
    ((w.pi() / sine.abs()).ln() - positive_log_gamma(&(w.number(1) - &w)), sine.is_negative())
}

pub(super) fn gamma(x: Float) -> Float {
    if x.is_zero() {
        return Float::infinity(x.kind).with_sign(x.is_negative());
    }
    if x.is_integer() && x.is_negative() {
        return Float::nan(x.kind);
    }
    if x.is_integer() && x.to_f64() < 200.0 {
        return (1..x.to_f64() as i128).fold(Wide::new(x).number(1), |product, k| product * k).round(x.kind);
    }
    let (logarithm, is_negative) = signed_log_gamma(x);
    logarithm.exp().round(x.kind).with_sign(is_negative)
}

pub(super) fn log_gamma(x: Float) -> Float {
    if x.is_zero() || (x.is_integer() && x.is_negative()) {
        return Float::infinity(x.kind);
    }
    if [1, 2].iter().any(|&root| x == Float::from_integer(x.kind, root)) {
        return Float::zero(x.kind);
    }
    signed_log_gamma(x).0.round(x.kind)
}

/// Beyond this order, or this argument where Hankel's expansion does not apply, the series would take seconds.
const BESSEL_LIMIT: i128 = 5_000;

/// J and Y of a positive argument, if that is large enough for Hankel's expansion to reach full precision.
fn hankel(order: i128, x: Float) -> Option<(Wide, Wide)> {
    let w = Wide::new(x);
    if x.to_f64() < (w.precision as f64).max((order as f64).powi(2) / 2.0) {
        return None;
    }
    let mut sums = [w.number(1), w.number(0)];
    let mut term = w.number(1);
    for k in 1.. {
        term = term * (4 * order * order - (2 * k - 1) * (2 * k - 1)) / (&w * (8 * k));
        if term.is_negligible_in(&w.number(1)) {
            break;
        }
        let sum = &mut sums[k as usize % 2];
        *sum = if k % 4 < 2 { &*sum + &term } else { &*sum - &term };
    }
    let shift = w.pi() * (2 * (order % 4) + 1) / 4;
    let sine = w.sin();
    let cosine = w.cos();
    let (sine, cosine) = (&sine * shift.cos() - &cosine * shift.sin(), cosine * shift.cos() + sine * shift.sin());
    let amplitude = (w.number(2) / (w.pi() * &w)).sqrt();
    let [p, q] = sums;
    Some((&amplitude * (&p * &cosine - &q * &sine), amplitude * (p * sine + q * cosine)))
}

/// Half the argument, with the precision that the power series needs, and the first term of that series.
fn series_start(order: i128, x: Float) -> Option<(Wide, Wide)> {
    if order > BESSEL_LIMIT || x.to_f64() > BESSEL_LIMIT as f64 {
        return None;
    }
    let half = Wide::new(x).with_extra_bits(bits_lost(x.to_f64())) / 2;
    let first = (1..=order).fold(half.number(1), |term, k| term * &half / k);
    Some((half, first))
}

pub(crate) fn bessel_j(order: i128, x: Float) -> Option<Float> {
    if x.is_zero() {
        return Some(Float::from_integer(x.kind, (order == 0).into()));
    }
    let value = match hankel(order, x.abs()) {
        Some((j, _)) => j,
        None => {
            let (half, first) = series_start(order, x.abs())?;
            let ratio = -half.square();
            series(first, |term, k| term * &ratio / (k * (k + order)))
        }
    };
    Some(value.round(x.kind).negated_if(x.is_negative() && order % 2 == 1))
}

pub(crate) fn bessel_y(order: i128, x: Float) -> Option<Float> {
    if x.is_zero() {
        return Some(-Float::infinity(x.kind));
    }
    if x.is_negative() {
        return Some(Float::nan(x.kind));
    }
    if let Some((_, y)) = hankel(order, x) {
        return Some(y.round(x.kind));
    }
    let (half, first) = series_start(order, x)?;
    let one = half.number(1);
    let square = half.square();
    let mut sum = half.number(0);
    if order > 0 {
        let mut term = &one / (&first * order);
        for k in 1..=order {
            sum = sum - &term;
            term = term * &square / (k * (order - k).max(1));
        }
    }
    let mut weight = (1..=order).fold((half.ln() + euler(&Wide::new(x))) * 2, |weight, k| weight - &one / k);
    let mut term = first;
    for k in 1.. {
        sum = sum + &term * &weight;
        term = -(term * &square) / (k * (k + order));
        weight = weight - &one / k - &one / (k + order);
        if term.is_negligible_in(&sum) {
            break;
        }
    }
    Some((sum / half.pi()).round(x.kind))
}

/// Euler's constant to the precision of a number, by the method of Brent and McMillan.
fn euler(like: &Wide) -> Wide {
    let n = (like.precision / 5 + 2) as i128;
    let mut a = -like.number(n).ln();
    let mut b = like.number(1);
    let mut u = a.clone();
    let mut v = b.clone();
    for k in 1..=4 * n {
        b = b * (n * n) / (k * k);
        a = (a * (n * n) / k + &b) / k;
        u = u + &a;
        v = v + &b;
    }
    u / v
}
