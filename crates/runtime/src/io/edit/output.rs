//! Output editing, apart from that of reals.

use abi::type_code::Category;
use format::{DataEdit, EditKind};

use super::{effective_kind, radix_bits, real_output, with_default_width};
use crate::io::error::Result;
use crate::io::item::Item;
use crate::io::modes::Modes;
use crate::io::record::Record;

/// The item is not complex.
pub fn write(record: &mut Record, edit: &DataEdit, modes: &Modes, item: Item) -> Result {
    let kind = effective_kind(edit, item)?;
    let edit = with_default_width(edit, kind, item);
    let width = edit.width.unwrap_or(0) as usize;
    let least = if edit.kind == EditKind::G { 1 } else { edit.digits.unwrap_or(1) as usize };
    match kind {
        EditKind::I => integer(record, width, least, modes, item),
        EditKind::B | EditKind::O | EditKind::Z => {
            whole_number(record, width, least, None, &radix_digits(item, radix_bits(kind)))
        }
        EditKind::L => logical(record, width.max(1), item),
        EditKind::A if width == 0 => record.put_characters(item),
        EditKind::A => {
            record.field(width.saturating_sub(item.length()))?;
            record.put_characters(item.substring(0, width))
        }
        EditKind::AT => {
            let length = item.characters().rposition(|code| code != b' '.into()).map_or(0, |last| last + 1);
            record.put_characters(item.substring(0, length))
        }
        _ => real_output::write(record, &edit, modes, item),
    }
}

pub fn logical(record: &mut Record, width: usize, item: Item) -> Result {
    record.field(width)?[width - 1] = if item.bits() == 0 { b'F' } else { b'T' };
    Ok(())
}

/// `Iw.m`.
pub fn integer(record: &mut Record, width: usize, least: usize, modes: &Modes, item: Item) -> Result {
    let (magnitude, is_negative) = match item.category {
        Category::Unsigned => (item.bits(), false),
        _ => (item.integer().unsigned_abs(), item.integer() < 0),
    };
    let mut buffer = itoa::Buffer::new();
    let digits = match u64::try_from(magnitude) {
        Ok(0) => "",
        Ok(magnitude) => buffer.format(magnitude),
        Err(_) => buffer.format(magnitude),
    };
    whole_number(record, width, least, modes.sign_of(is_negative), digits.as_bytes())
}

/// Zero has no `digits`.
#[inline]
fn whole_number(record: &mut Record, width: usize, least: usize, sign: Option<u8>, digits: &[u8]) -> Result {
    let count = digits.len().max(least);
    let sign = sign.filter(|_| count > 0);
    let length = count + usize::from(sign.is_some());
    let Some(text) = right_justified(record, if width == 0 { length.max(1) } else { width }, length)? else {
        return Ok(());
    };
    let (zeros, end) = text.split_at_mut(length - digits.len());
    if !zeros.is_empty() {
        zeros.fill(b'0');
        zeros[0] = sign.unwrap_or(b'0');
    }
    end.copy_from_slice(digits);
    Ok(())
}

/// The last `length` characters of a new field, or none if they do not fit and it is filled with asterisks.
#[inline]
pub fn right_justified(record: &mut Record, width: usize, length: usize) -> Result<Option<&mut [u8]>> {
    let field = record.field(width)?;
    if length > width {
        field.fill(b'*');
        return Ok(None);
    }
    Ok(Some(&mut field[width - length..]))
}

/// The storage of an item of any size as an unsigned number.
fn radix_digits(item: Item, bits: u32) -> Vec<u8> {
    let value = match item.bytes {
        ..=16 => num_bigint::BigUint::from(item.bits()),
        _ => num_bigint::BigUint::from_bytes_le(item.storage()),
    };
    if value.bits() == 0 { Vec::new() } else { value.to_str_radix(1 << bits).to_ascii_uppercase().into_bytes() }
}
