//! Input editing of reals (F2018 13.7.2.3.2).

use abi::intrinsics::ieee::flag;
use format::Blank;
use target::{RealFormat, Sign};

use super::input::{bad_value, has_inner_tab, is_blank, split_sign, trim_start};
use crate::intrinsic::floating::rflang2_ieee_signal;
use crate::io::decimal::{Magnitude, Significand, decode, encode, specialize};
use crate::io::error::Result;
use crate::io::item::Item;
use crate::io::modes::Modes;

/// The last `implied_places` digits are a fraction if there is no decimal symbol.
pub fn read(text: &[u8], implied_places: u32, modes: &Modes, item: Item) -> Result {
    let (is_negative, number) = split_sign(trim_start(text));
    let mut significand = Significand::default();
    let bits = match decimal(number, implied_places, modes, &mut significand) {
        Some(power) => Some(specialize(
            item.kind,
            #[inline(always)]
            |format| signal_overflow(significand.to_real(is_negative, power, format, modes.round), format),
        )),
        None => other_form(number.trim_ascii(), is_negative, modes, RealFormat::of_kind(item.kind)),
    };
    item.set_bits(bits.ok_or_else(|| bad_value(text, item))?);
    Ok(())
}

/// Passes on the result of converting a finite number.
#[inline(always)]
fn signal_overflow(bits: u128, format: RealFormat) -> u128 {
    if decode(format, bits).1 == Magnitude::Infinite {
        rflang2_ieee_signal(flag::OVERFLOW);
    }
    bits
}

/// Collects the digits of a decimal number, and gives the power of ten by which to multiply them.
#[inline]
fn decimal(mut text: &[u8], implied_places: u32, modes: &Modes, significand: &mut Significand) -> Option<i64> {
    let (mut count, mut point) = (0i64, None);
    let power = loop {
        let digits = significand.push_digits(text);
        count += digits as i64;
        text = &text[digits..];
        let Some((&byte, rest)) = text.split_first() else { break -i64::from(modes.scale) };
        match byte {
            _ if byte == modes.decimal_symbol() && point.is_none() => point = Some(count),
            b'E' | b'e' | b'D' | b'd' | b'Q' | b'q' => break exponent(rest, modes.blank)?,
            b'+' | b'-' => break exponent(text, modes.blank)?,
            _ if !is_blank(byte) && !byte.is_ascii_digit() => return None,
            b'\t' | b'\r' if !trim_start(rest).is_empty() => return None,
            _ if is_blank(byte) && modes.blank == Blank::Null => {}
            _ => {
                significand.push(byte.saturating_sub(b'0'));
                count += 1;
            }
        }
        text = rest;
    };
    Some(power - point.map_or(implied_places.into(), |point| count - point))
}

#[inline]
fn exponent(text: &[u8], blank: Blank) -> Option<i64> {
    let (is_negative, digits) = split_sign(trim_start(text));
    let has_sign = digits.len() < trim_start(text).len();
    if text.is_empty() || (has_sign && (digits.is_empty() || blank == Blank::Null && trim_start(digits).is_empty())) {
        return None;
    }
    let mut magnitude = 0i64;
    for &byte in digits {
        let digit = match byte {
            b'0'..=b'9' => byte - b'0',
            _ if !is_blank(byte) || has_inner_tab(text) => return None,
            _ if blank == Blank::Zero => 0,
            _ => continue,
        };
        magnitude = (10 * magnitude + i64::from(digit)).min(1 << 40);
    }
    Some(if is_negative { -magnitude } else { magnitude })
}

/// An infinity, a NaN or a hexadecimal significand.
#[cold]
fn other_form(text: &[u8], is_negative: bool, modes: &Modes, format: RealFormat) -> Option<u128> {
    let sign = Sign::negative_if(is_negative);
    match text.to_ascii_uppercase().as_slice() {
        b"INF" | b"INFINITY" => Some(format.infinity(sign)),
        b"NAN" => Some(format.quiet_nan(sign)),
        [b'N', b'A', b'N', b'(', inside @ .., b')'] => {
            inside.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').then(|| format.quiet_nan(sign))
        }
        [b'0', b'X', number @ ..] => {
            hexadecimal(number, is_negative, modes, format).map(|bits| signal_overflow(bits, format))
        }
        _ => None,
    }
}

fn hexadecimal(text: &[u8], is_negative: bool, modes: &Modes, format: RealFormat) -> Option<u128> {
    let letter = text.iter().position(|&byte| byte == b'P')?;
    let mut power = exponent(&text[letter + 1..], Blank::Null)?;
    let (mut value, mut is_inexact, mut is_fraction, mut has_digits) = (0u128, false, false, false);
    for &byte in &text[..letter] {
        if byte == modes.decimal_symbol() && !is_fraction {
            is_fraction = true;
            continue;
        }
        let digit = char::from(byte).to_digit(16)?;
        has_digits = true;
        power -= 4 * i64::from(is_fraction);
        if value >> 124 == 0 {
            value = value << 4 | u128::from(digit);
        } else {
            is_inexact |= digit != 0;
            power += 4;
        }
    }
    has_digits.then(|| encode(format, is_negative, value, power.clamp(-99_999, 99_999) as i32, is_inexact, modes.round))
}
