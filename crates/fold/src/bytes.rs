//! Constants as the target stores them.

use target::Target;
use tree::{Constant, Kind, Program, Real, Scalar, SymbolId, Type, layout};

use super::operator::wrap;

/// None if it holds an address.
pub fn encode(program: &Program, constant: &Constant) -> Option<Vec<u8>> {
    let size = stride(program, constant.ty, constant.length);
    let mut bytes = vec![0; size * constant.elements.len()];
    for (index, element) in constant.elements.iter().enumerate() {
        write(program, constant.ty, element, &mut bytes[index * size..][..size])?;
    }
    Some(bytes)
}

/// A scalar, or an array of `count` elements. Missing bytes are zero.
pub fn decode(program: &Program, bytes: &[u8], ty: Type, length: i64, count: Option<i64>) -> Option<Constant> {
    let length = if ty.is_character() { length } else { 0 };
    let size = stride(program, ty, length);
    let number = usize::try_from(count.unwrap_or(1)).ok()?;
    let mut padded = bytes.to_vec();
    padded.resize(size.checked_mul(number)?, 0);
    let elements = (0..number).map(|index| read(program, ty, &padded[index * size..][..size]));
    Some(Constant::array(ty, length, count.as_slice(), elements.collect::<Option<Vec<_>>>()?))
}

/// The bytes from one element to the next.
fn stride(program: &Program, ty: Type, length: i64) -> usize {
    layout::of_type(program, ty).size as usize * if ty.is_character() { length as usize } else { 1 }
}

fn put(target: &Target, bits: u128, bytes: &mut [u8]) {
    bytes.copy_from_slice(&bits.to_le_bytes()[..bytes.len()]);
    if target.big_endian {
        bytes.reverse();
    }
}

fn get(target: &Target, bytes: &[u8]) -> u128 {
    let append = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
    if target.big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
}

fn write(program: &Program, ty: Type, value: &Scalar, bytes: &mut [u8]) -> Option<()> {
    let target = &program.target;
    match value {
        Scalar::Integer(_) if ty == Type::Boz => return None,
        Scalar::Integer(value) | Scalar::Logical(value) => put(target, *value as u128, bytes),
        Scalar::Unsigned(value) => put(target, *value, bytes),
        Scalar::Real(value) => put(target, value.0, bytes),
        Scalar::Complex(re, im) => {
            let (first, second) = bytes.split_at_mut(bytes.len() / 2);
            put(target, re.0, first);
            put(target, im.0, second);
        }
        Scalar::Character(text) => {
            for (&code, bytes) in text.iter().zip(bytes.chunks_mut(ty.kind()?.into())) {
                put(target, code.into(), bytes);
            }
        }
        Scalar::Structure(values) => {
            let id = ty.derived()?;
            let places = program[id].components.iter().zip(&layout::of_record(program, id).offsets);
            for ((&component, &offset), value) in places.zip(values.iter()) {
                let Some(value) = value else { continue };
                let size = layout::of_symbol(program, component)?.size as usize;
                write_component(program, component, value, bytes.get_mut(offset as usize..)?.get_mut(..size)?)?;
            }
        }
        Scalar::Null | Scalar::Target(_) | Scalar::Procedure(_) => return None,
    }
    Some(())
}

fn write_component(program: &Program, id: SymbolId, value: &Constant, bytes: &mut [u8]) -> Option<()> {
    if let Some(Scalar::Null) = value.as_scalar() {
        // A descriptor has more to say than its null address.
        return program[id].as_object().is_none_or(layout::is_plain_handle).then_some(());
    }
    let size = stride(program, value.ty, value.length);
    if size > 0 {
        for (index, bytes) in bytes.chunks_exact_mut(size).enumerate() {
            write(program, value.ty, value.broadcast(index)?, bytes)?;
        }
    }
    Some(())
}

fn read(program: &Program, ty: Type, bytes: &[u8]) -> Option<Scalar> {
    let target = &program.target;
    // The x87 format leaves six bytes unused, and bfloat16 has two.
    let real = |kind: Kind, bytes: &[u8]| Real(get(target, &bytes[..if kind == 3 { 2 } else { kind.into() }]));
    Some(match ty {
        Type::Integer(kind) => Scalar::Integer(wrap(get(target, bytes) as i128, kind)),
        Type::Unsigned(_) => Scalar::Unsigned(get(target, bytes)),
        Type::Logical(kind) => Scalar::Logical(wrap(get(target, bytes) as i128, kind)),
        Type::Real(kind) => Scalar::Real(real(kind, bytes)),
        Type::Complex(kind) => Scalar::Complex(real(kind, bytes), real(kind, &bytes[bytes.len() / 2..])),
        Type::Character(kind) => {
            Scalar::Character(bytes.chunks(kind.into()).map(|code| get(target, code) as u32).collect())
        }
        Type::Derived(id) => {
            let places = program[id].components.iter().zip(&layout::of_record(program, id).offsets);
            let values = places.map(|(&id, &offset)| read_component(program, id, &bytes[offset as usize..]).map(Some));
            Scalar::Structure(values.collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

fn read_component(program: &Program, id: SymbolId, bytes: &[u8]) -> Option<Constant> {
    let object = program[id].as_object().filter(|_| !program[id].is_allocatable_or_pointer())?;
    let bytes = &bytes[..layout::of_symbol(program, id)?.size as usize];
    let extents = object.shape.constant_extents()?;
    let length = object.ty.constant_length().unwrap_or(0);
    let flat = decode(program, bytes, object.ty.base, length, Some(extents.iter().product()))?;
    Some(Constant::array(flat.ty, flat.length, &extents, flat.elements))
}
