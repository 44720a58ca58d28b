//! Input editing, apart from that of reals.

use abi::type_code::Category;
use format::{Blank, DataEdit, EditKind};

use super::{effective_kind, radix_bits, real_input, with_default_width};
use crate::io::error::{Code, Error, Result, quoted};
use crate::io::item::Item;
use crate::io::modes::Modes;
use crate::io::record::Record;

/// How much of a field the record had.
pub struct Field {
    pub characters: usize,
    pub is_short: bool,
}

/// No fewer characters than [`read`] will look at.
#[inline]
pub fn widest_field(edit: &DataEdit, item: Item) -> usize {
    // The widest default is that of B for sixteen bytes.
    edit.width.map_or(item.length().max(129), |width| width.max(1) as usize)
}

/// The item is not complex. It is left alone if the field is short and there is no padding.
pub fn read(record: &mut Record, edit: &DataEdit, modes: &Modes, item: Item) -> Result<Field> {
    let kind = effective_kind(edit, item)?;
    let edit = with_default_width(edit, kind, item);
    if kind == EditKind::AT || (edit.width == Some(0) && edit.kind != EditKind::L) {
        return Code::Format.fail(format!("the {:?} edit descriptor needs a positive width for input", edit.kind));
    }
    let width = edit.width.map_or(item.length(), |width| width.max(1) as usize);
    let start = record.position;
    let rest = record.rest();
    let mut text = &rest[..width.min(rest.len())];
    let mut field = Field { characters: text.len(), is_short: text.len() < width };
    let mut taken = width;
    // A separator ends a field early, so that old programs can read values with commas between them.
    if kind != EditKind::A
        && may_contain(text, modes.separator())
        && let Some(end) = memchr::memchr(modes.separator(), text)
    {
        (text, taken, field) = (&text[..end], end + 1, Field { characters: end + 1, is_short: false });
    }
    if field.is_short && modes.no_padding {
        return Ok(field);
    }
    let padded;
    if field.is_short && modes.blank == Blank::Zero && kind != EditKind::A {
        // The blanks that pad a record count as zeros too.
        padded = [text, &vec![b' '; (width - text.len()).min(u16::MAX.into())]].concat();
        text = &padded;
    }
    let outcome = match kind {
        EditKind::A => {
            record.assign(start + width.saturating_sub(item.length())..start + width, item);
            Ok(())
        }
        EditKind::I => integer(text, modes.blank, item),
        EditKind::B | EditKind::O | EditKind::Z => radix(text, modes.blank, radix_bits(kind), item),
        EditKind::L => logical(text, item),
        _ => real_input::read(text, edit.digits.unwrap_or(0), modes, item),
    };
    outcome.map_err(|error| if has_inner_tab(text) { two_values(text) } else { error })?;
    record.position += taken;
    Ok(field)
}

/// Rules a byte out of a field of the usual width in less time than a search takes to start.
#[inline]
fn may_contain(text: &[u8], byte: u8) -> bool {
    let has = |chunk: &[u8; 8]| chunk.iter().fold(false, |found, &other| found | (other == byte));
    match (text.first_chunk(), text.last_chunk()) {
        (Some(first), Some(last)) if text.len() <= 16 => has(first) || has(last),
        _ => true,
    }
}

/// Blanks within a number mean nothing, but a tab or a carriage return stands between two values.
#[cold]
#[inline(never)]
pub fn has_inner_tab(text: &[u8]) -> bool {
    memchr::memchr2(b'\t', b'\r', text.trim_ascii()).is_some()
}

#[cold]
fn two_values(text: &[u8]) -> Error {
    let problem = "has a tab or a carriage return between values, which only list-directed input can take";
    Code::BadValue.error(format!("the field {} {problem}", quoted(text)))
}

#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

#[inline]
pub fn trim_start(text: &[u8]) -> &[u8] {
    &text[text.iter().position(|&byte| !is_blank(byte)).unwrap_or(text.len())..]
}

/// Whether a number starts with a minus sign, and what follows any sign.
#[inline]
pub fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

#[cold]
pub fn bad_value(text: &[u8], item: Item) -> Error {
    let hint = if text.contains(&0) { "; it has a zero byte, as a binary or UTF-16 file has" } else { "" };
    Code::BadValue.error(format!("{} is not a valid {} value{hint}", quoted(text.trim_ascii()), item.type_name()))
}

#[cold]
fn overflow(text: &[u8], item: Item) -> Error {
    let (text, ty) = (quoted(text.trim_ascii()), item.type_name());
    Code::Overflow.error(format!("{text} is out of the range of {ty}({})", item.kind))
}

pub fn integer(text: &[u8], blank: Blank, item: Item) -> Result {
    let trimmed = trim_start(text);
    let (is_negative, digits) = split_sign(trimmed);
    if digits.is_empty() && !trimmed.is_empty() {
        return Err(bad_value(text, item));
    }
    // So many digits fit in 64 bits, and are usually all that there is.
    let (mut leading, mut count) = (0u64, 0);
    while count < 19
        && let Some(digit @ b'0'..=b'9') = digits.get(count)
    {
        (leading, count) = (10 * leading + u64::from(digit - b'0'), count + 1);
    }
    let mut magnitude = u128::from(leading);
    for &byte in &digits[count..] {
        let digit = match byte {
            b'0'..=b'9' => byte - b'0',
            _ if byte != b' ' && (!is_blank(byte) || has_inner_tab(text)) => return Err(bad_value(text, item)),
            _ if blank == Blank::Zero => 0,
            _ => continue,
        };
        let next = magnitude.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
        magnitude = next.ok_or_else(|| overflow(text, item))?;
    }
    let all_bits = u128::MAX >> (128 - item.bit_size());
    let largest = match item.category {
        // A minus sign negates it, as the operator does.
        Category::Unsigned => all_bits,
        _ => all_bits / 2 + u128::from(is_negative),
    };
    if magnitude > largest {
        return Err(overflow(text, item));
    }
    item.set_bits(if is_negative { magnitude.wrapping_neg() } else { magnitude });
    Ok(())
}

fn radix(text: &[u8], blank: Blank, bits: u32, item: Item) -> Result {
    let (is_negative, digits) = split_sign(trim_start(text));
    let mut value = 0u128;
    for &byte in digits {
        let digit = match char::from(byte).to_digit(1 << bits) {
            Some(digit) => digit,
            None if byte != b' ' && (!is_blank(byte) || has_inner_tab(text)) => return Err(bad_value(text, item)),
            None if blank == Blank::Zero => 0,
            None => continue,
        };
        if value >> (item.bit_size() - bits) != 0 {
            return Err(overflow(text, item));
        }
        value = value << bits | u128::from(digit);
    }
    item.set_bits(if is_negative { value.wrapping_neg() } else { value });
    Ok(())
}

pub fn logical(text: &[u8], item: Item) -> Result {
    let value = trim_start(text);
    match value.strip_prefix(b".").unwrap_or(value).first() {
        Some(b'T' | b't') => item.set_bits(1),
        Some(b'F' | b'f') => item.set_bits(0),
        _ => return Err(bad_value(text, item)),
    }
    Ok(())
}
