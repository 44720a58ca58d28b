//! The bit manipulation functions.

use tree::Scalar;
use tree::intrinsic::Intrinsic;

use super::Call;
use crate::operator::wrap;
use crate::unsigned;

/// The lowest `count` bits.
fn ones(count: u32) -> u128 {
    right(u128::MAX, 128 - count)
}

fn left(bits: u128, count: u32) -> u128 {
    bits.checked_shl(count).unwrap_or(0)
}

fn right(bits: u128, count: u32) -> u128 {
    bits.checked_shr(count).unwrap_or(0)
}

impl Call<'_, '_> {
    /// The bit size of the first argument.
    fn width(&self) -> Option<u32> {
        Some(8 * u32::from(self.kind_of(0)?))
    }

    /// Extended with zeros.
    fn bits(&self, position: usize) -> Option<u128> {
        Some(self.scalar(position)?.as_bits()? & ones(8 * u32::from(self.kind_of(position)?)))
    }

    fn count(&mut self, position: usize, most: u32) -> Option<u32> {
        Some(self.in_range(position, 0, most.into())? as u32)
    }

    /// A mask of more bits than the result has is taken for all of them.
    fn mask_width(&mut self, most: u32) -> Option<u32> {
        let count = self.integer(0)?;
        if count > most.into() {
            self.warn(0, &format!("should be at most {most}"));
        }
        Some(count.min(most.into()) as u32)
    }

    fn bit(&mut self, position: usize) -> Option<u128> {
        Some(1 << self.count(position, self.width()? - 1)?)
    }

    fn shift(&mut self, position: usize) -> Option<u32> {
        self.count(position, self.width()?)
    }

    /// The lowest bits, as a value of the result's type.
    pub(super) fn bits_result(&self, bits: u128) -> Option<Scalar> {
        unsigned::convert_from(bits, self.ty)
    }
}

pub(crate) fn compare(call: &mut Call) -> Option<Scalar> {
    let order = call.bits(0)?.cmp(&call.bits(1)?);
    Some(Scalar::logical(match call.row.id? {
        Intrinsic::Bge => order.is_ge(),
        Intrinsic::Bgt => order.is_gt(),
        Intrinsic::Ble => order.is_le(),
        _ => order.is_lt(),
    }))
}

pub(crate) fn btest(call: &mut Call) -> Option<Scalar> {
    Some(Scalar::logical(call.bits(0)? & call.bit(1)? != 0))
}

pub(crate) fn ibclr(call: &mut Call) -> Option<Scalar> {
    let bit = call.bit(1)?;
    call.bits_result(call.bits(0)? & !bit)
}

pub(crate) fn ibset(call: &mut Call) -> Option<Scalar> {
    let bit = call.bit(1)?;
    call.bits_result(call.bits(0)? | bit)
}

pub(crate) fn ibits(call: &mut Call) -> Option<Scalar> {
    let position = call.shift(1)?;
    let length = call.count(2, call.width()? - position)?;
    call.bits_result(right(call.bits(0)?, position) & ones(length))
}

pub(crate) fn iand(call: &mut Call) -> Option<Scalar> {
    call.bits_result(call.bits(0)? & call.bits(1)?)
}

pub(crate) fn ieor(call: &mut Call) -> Option<Scalar> {
    call.bits_result(call.bits(0)? ^ call.bits(1)?)
}

pub(crate) fn ior(call: &mut Call) -> Option<Scalar> {
    call.bits_result(call.bits(0)? | call.bits(1)?)
}

pub(crate) fn not(call: &mut Call) -> Option<Scalar> {
    call.bits_result(!call.bits(0)?)
}

pub(crate) fn merge_bits(call: &mut Call) -> Option<Scalar> {
    let mask = call.bits(2)?;
    call.bits_result(call.bits(0)? & mask | call.bits(1)? & !mask)
}

pub(crate) fn dshiftl(call: &mut Call) -> Option<Scalar> {
    let shift = call.shift(2)?;
    call.bits_result(left(call.bits(0)?, shift) | right(call.bits(1)?, call.width()? - shift))
}

pub(crate) fn dshiftr(call: &mut Call) -> Option<Scalar> {
    let shift = call.shift(2)?;
    call.bits_result(left(call.bits(0)?, call.width()? - shift) | right(call.bits(1)?, shift))
}

pub(crate) fn ishft(call: &mut Call) -> Option<Scalar> {
    let width = i128::from(call.width()?);
    let bits = call.bits(0)?;
    let shift = call.in_range(1, -width, width)?;
    call.bits_result(if shift < 0 { right(bits, -shift as u32) } else { left(bits, shift as u32) })
}

pub(crate) fn ishftc(call: &mut Call) -> Option<Scalar> {
    let width = i128::from(call.width()?);
    let size = if call.arg(2).is_some() { call.in_range(2, 1, width)? } else { width };
    let shift = call.in_range(1, -size, size)?.rem_euclid(size) as u32;
    let bits = call.bits(0)?;
    let mask = ones(size as u32);
    let rotated = left(bits, shift) | right(bits & mask, size as u32 - shift);
    call.bits_result(bits & !mask | rotated & mask)
}

pub(crate) fn shifta(call: &mut Call) -> Option<Scalar> {
    let signed = wrap(call.bits(0)?.cast_signed(), call.kind_of(0)?);
    let shift = call.shift(1)?.min(127);
    call.bits_result((signed >> shift).cast_unsigned())
}

pub(crate) fn shiftl(call: &mut Call) -> Option<Scalar> {
    let shift = call.shift(1)?;
    call.bits_result(left(call.bits(0)?, shift))
}

pub(crate) fn shiftr(call: &mut Call) -> Option<Scalar> {
    let shift = call.shift(1)?;
    call.bits_result(right(call.bits(0)?, shift))
}

pub(crate) fn maskl(call: &mut Call) -> Option<Scalar> {
    let width = 8 * u32::from(call.ty.kind()?);
    let count = call.mask_width(width)?;
    call.bits_result(!ones(width - count))
}

pub(crate) fn maskr(call: &mut Call) -> Option<Scalar> {
    let count = call.mask_width(8 * u32::from(call.ty.kind()?))?;
    call.bits_result(ones(count))
}

pub(crate) fn leadz(call: &mut Call) -> Option<Scalar> {
    call.integer_result(call.bits(0)?.leading_zeros() - (128 - call.width()?))
}

pub(crate) fn trailz(call: &mut Call) -> Option<Scalar> {
    call.integer_result(call.bits(0)?.trailing_zeros().min(call.width()?))
}

pub(crate) fn popcnt(call: &mut Call) -> Option<Scalar> {
    call.integer_result(call.bits(0)?.count_ones())
}

pub(crate) fn poppar(call: &mut Call) -> Option<Scalar> {
    call.integer_result(call.bits(0)?.count_ones() % 2)
}
