//! Output editing of reals (F2018 13.7.2.3, 13.7.5.2).

use format::{DataEdit, EditKind, LeadingZero};

use super::output::right_justified;
use crate::io::decimal::{Digits, Magnitude, Rest, decode, specialize};
use crate::io::error::{Code, Result};
use crate::io::habits;
use crate::io::item::Item;
use crate::io::modes::Modes;
use crate::io::record::Record;

/// The `w`, `d` and `e` of a G edit descriptor that shows any value of a kind, with enough digits to read it back.
pub fn natural_form(kind: u8) -> (usize, usize, u32) {
    match kind {
        ..=3 => (12, 5, 2),
        4 => (16, 9, 2),
        8 => (25, 17, 3),
        10 => (30, 21, 4),
        _ => (45, 36, 4),
    }
}

pub fn write(record: &mut Record, edit: &DataEdit, modes: &Modes, item: Item) -> Result {
    let width = edit.width.unwrap_or(0) as usize;
    let Some(mut editor) = Editor::new(record, width, modes, item)? else { return Ok(()) };
    let (_, natural_digits, natural_exponent) = natural_form(item.kind);
    let digits = edit.digits.map_or(natural_digits, |digits| digits as usize);
    editor.exponent_digits = edit.exponent;
    match edit.kind {
        EditKind::F => editor.fixed(digits),
        EditKind::ES => editor.exponential(b'E', 1, digits),
        EditKind::EN => editor.engineering(digits),
        EditKind::EX => editor.hexadecimal(digits),
        EditKind::G if width == 0 => {
            editor.exponent_digits = edit.exponent.or(Some(natural_exponent));
            let keeps_precision = edit.digits.is_none() && modes.scale > 0;
            editor.general(digits, digits - usize::from(keeps_precision), modes.scale)
        }
        EditKind::G => editor.general(digits, digits, modes.scale),
        EditKind::D => editor.exponential(b'D', modes.scale, digits),
        _ => editor.exponential(b'E', modes.scale, digits),
    }
}

/// List-directed output, in a field of the kind's natural width or with no blanks. `extra_digit` is for the exponential
/// form of a part of a complex value.
pub fn write_listed(record: &mut Record, is_padded: bool, extra_digit: bool, modes: &Modes, item: Item) -> Result {
    let (width, digits, exponent) = natural_form(item.kind);
    let Some(mut editor) = Editor::new(record, if is_padded { width } else { 0 }, modes, item)? else { return Ok(()) };
    editor.exponent_digits = Some(exponent);
    editor.general(digits, digits - usize::from(!extra_digit), 1)
}

/// Writes one finite value.
struct Editor<'a> {
    record: &'a mut Record,
    modes: &'a Modes,
    /// Zero for as few characters as possible.
    width: usize,
    exponent_digits: Option<u32>,
    is_negative: bool,
    significand: u128,
    exponent: i32,
}

/// What follows the digits of a number.
#[derive(Clone, Copy)]
enum Suffix {
    Blanks(usize),
    Exponent { letter: Option<u8>, value: i32, digits: usize },
}

impl<'a> Editor<'a> {
    /// None after writing a value that is not finite.
    #[inline(always)]
    fn new(record: &'a mut Record, width: usize, modes: &'a Modes, item: Item) -> Result<Option<Editor<'a>>> {
        let bits = item.bits();
        match specialize(
            item.kind,
            #[inline(always)]
            |format| decode(format, bits),
        ) {
            (is_negative, Magnitude::Finite { significand, exponent }) => {
                Ok(Some(Editor { record, modes, width, exponent_digits: None, is_negative, significand, exponent }))
            }
            (_, Magnitude::NaN) => word(record, width, None, "NaN").map(|()| None),
            (is_negative, Magnitude::Infinite) => {
                let sign = modes.sign_of(is_negative);
                let name = if width >= 8 + usize::from(sign.is_some()) { "Infinity" } else { "Inf" };
                word(record, width, sign, name).map(|()| None)
            }
        }
    }

    #[inline]
    fn rounded(&self, count: usize) -> Digits {
        let mut number = Digits::significant(self.significand, self.exponent, count as i64);
        number.round(count, self.modes.round, self.is_negative);
        number
    }

    fn fixed(&mut self, digits: usize) -> Result {
        let scale = self.modes.scale;
        let mut number = Digits::to_place(self.significand, self.exponent, digits as i64 + i64::from(scale));
        number.round(usize::MAX, self.modes.round, self.is_negative);
        // A place far above every real is not rounded to exactly, but what rounds up is one unit in the last digit.
        let least_point = 1 - i32::try_from(digits).unwrap_or(i32::MAX);
        let point = if number.is_zero() { 0 } else { number.exponent.saturating_add(scale).max(least_point) };
        self.emit(&number, point, digits, Suffix::Blanks(0), self.width > 0)
    }

    fn exponential(&mut self, letter: u8, scale: i32, digits: usize) -> Result {
        let number = self.rounded(significant_digits(scale, digits)?);
        self.emit_exponential(&number, letter, scale, digits)
    }

    fn emit_exponential(&mut self, number: &Digits, letter: u8, scale: i32, digits: usize) -> Result {
        let fraction = if scale > 0 { digits + 1 - scale as usize } else { digits };
        let exponent = if number.is_zero() { 0 } else { number.exponent - scale };
        self.emit_with_exponent(number, scale, fraction, letter, exponent)
    }

    fn engineering(&mut self, digits: usize) -> Result {
        let whole_digits = |number: &Digits| if number.is_zero() { 1 } else { (number.exponent - 1).rem_euclid(3) + 1 };
        let mut number = Digits::significant(self.significand, self.exponent, digits as i64 + 3);
        number.round(digits + whole_digits(&number) as usize, self.modes.round, self.is_negative);
        let point = whole_digits(&number);
        self.emit_with_exponent(
            &number,
            point,
            digits,
            b'E',
            if number.is_zero() { 0 } else { number.exponent - point },
        )
    }

    /// `exponential_digits` is the `d` that applies if the value is too large or too small for the fixed form.
    fn general(&mut self, digits: usize, exponential_digits: usize, scale: i32) -> Result {
        if digits == 0 {
            return self.exponential(b'E', scale, 0);
        }
        let number = self.rounded(digits);
        let point = if number.is_zero() { 0 } else { number.exponent };
        if (0..=digits as i64).contains(&point.into()) {
            let blanks = match self.exponent_digits {
                _ if self.width == 0 => 0,
                None | Some(0) => 4,
                Some(digits) => digits as usize + 2,
            };
            let fraction = if number.is_zero() { digits - 1 } else { digits - point as usize };
            self.emit(&number, point, fraction, Suffix::Blanks(blanks), true)
        } else if significant_digits(scale, exponential_digits)? == digits {
            self.emit_exponential(&number, b'E', scale, exponential_digits)
        } else {
            self.exponential(b'E', scale, exponential_digits)
        }
    }

    fn emit_with_exponent(&mut self, number: &Digits, point: i32, fraction: usize, letter: u8, value: i32) -> Result {
        let needed = value.unsigned_abs().max(1).ilog10() as usize + 1;
        let (letter, digits) = match self.exponent_digits {
            Some(0) => (Some(letter), needed),
            None if self.width == 0 => (Some(letter), needed),
            Some(digits) => (Some(letter), digits as usize),
            None if needed <= 2 => (Some(letter), 2),
            None => (None, 3),
        };
        if needed > digits && self.width > 0 {
            return right_justified(self.record, self.width, usize::MAX).map(drop);
        }
        self.emit(number, point, fraction, Suffix::Exponent { letter, value, digits: digits.max(needed) }, true)
    }

    /// `point` digits of the number come before the decimal symbol; if it is negative, zeros come after the symbol.
    #[inline]
    fn emit(&mut self, number: &Digits, point: i32, fraction: usize, suffix: Suffix, prefers_zero: bool) -> Result {
        let has_minus = self.is_negative && !(number.is_zero() && habits::has(abi::io::habit::UNSIGNED_ZERO));
        let sign = self.modes.sign_of(has_minus);
        let whole = point.max(0) as usize;
        let suffix_length = match suffix {
            Suffix::Blanks(count) => count,
            Suffix::Exponent { letter, digits, .. } => usize::from(letter.is_some()) + 1 + digits,
        };
        let mut length = usize::from(sign.is_some()) + whole + 1 + fraction + suffix_length;
        let has_zero = whole == 0
            && match self.modes.leading_zero {
                _ if fraction == 0 => true,
                LeadingZero::Print => true,
                LeadingZero::Suppress => false,
                LeadingZero::ProcessorDefined => prefers_zero && (self.width == 0 || length < self.width),
            };
        length += usize::from(has_zero);
        let width = if self.width == 0 { length } else { self.width };
        let Some(text) = right_justified(self.record, width, length)? else { return Ok(()) };

        let (text, end) = text.split_at_mut(length - suffix_length);
        let symbol = text.len() - fraction - 1;
        text.fill(b'0');
        text[0] = sign.unwrap_or(b'0');
        text[symbol] = self.modes.decimal_symbol();
        let (before, after) = number.digits.split_at(whole.min(number.digits.len()));
        text[symbol - whole..][..before.len()].copy_from_slice(before);
        if !after.is_empty() {
            text[symbol + 1 + point.min(0).unsigned_abs() as usize..][..after.len()].copy_from_slice(after);
        }
        if let Suffix::Exponent { letter, value, digits } = suffix {
            let mut magnitude = value.unsigned_abs();
            for digit in end.iter_mut().rev().take(digits) {
                *digit = b'0' + (magnitude % 10) as u8;
                magnitude /= 10;
            }
            end[0] = letter.unwrap_or_default();
            end[usize::from(letter.is_some())] = if value < 0 { b'-' } else { b'+' };
        }
        Ok(())
    }

    /// With no `digits`, as many as the exact value needs.
    fn hexadecimal(&mut self, digits: usize) -> Result {
        const ALL_DIGITS: usize = 28;
        let (mut value, mut exponent) = (0, 0);
        if self.significand != 0 {
            let leading_bit = self.significand.ilog2();
            value = self.significand << (4 * ALL_DIGITS as u32 - leading_bit);
            exponent = self.exponent + leading_bit as i32;
        }
        if (1..ALL_DIGITS).contains(&digits) {
            let lost = 4 * (ALL_DIGITS - digits) as u32;
            let (kept, rest) = Rest::shift_out(value, lost, false);
            value = (kept + u128::from(rest.rounds_away(self.modes.round, self.is_negative, kept & 1 == 1))) << lost;
            if value >> (4 * ALL_DIGITS) > 1 {
                (value, exponent) = (value >> 1, exponent + 1);
            }
        }
        let all = format!("{value:029X}");
        let fraction = all[1..].trim_end_matches('0');
        let zeros = "0".repeat(digits.saturating_sub(fraction.len()));
        let magnitude = exponent.unsigned_abs().to_string();
        let exponent_digits = self.exponent_digits.filter(|&digits| digits > 0).map_or(magnitude.len(), |e| e as usize);
        if magnitude.len() > exponent_digits && self.width > 0 {
            return right_justified(self.record, self.width, usize::MAX).map(drop);
        }
        let padding = "0".repeat(exponent_digits.saturating_sub(magnitude.len()));
        let (symbol, sign) = (char::from(self.modes.decimal_symbol()), if exponent < 0 { '-' } else { '+' });
        let text = format!("0X{}{symbol}{fraction}{zeros}P{sign}{padding}{magnitude}", &all[..1]);
        word(self.record, self.width, self.modes.sign_of(self.is_negative), &text)
    }
}

/// Of the E and D forms.
#[inline]
fn significant_digits(scale: i32, digits: usize) -> Result<usize> {
    match i64::from(scale) {
        scale @ ..=0 if scale + digits as i64 > 0 => Ok((scale + digits as i64) as usize),
        scale @ 1.. if scale < digits as i64 + 2 => Ok(digits + 1),
        _ => {
            Code::Format.fail(format!("a scale factor of {scale} is out of range for an exponent form with d={digits}"))
        }
    }
}

#[cold]
fn word(record: &mut Record, width: usize, sign: Option<u8>, word: &str) -> Result {
    let text = [sign.as_slice(), word.as_bytes()].concat();
    if let Some(field) = right_justified(record, if width == 0 { text.len() } else { width }, text.len())? {
        field.copy_from_slice(&text);
    }
    Ok(())
}
