//! Constants as the target stores them.

use target::Target;
use tree::{Constant, Kind, Program, Real, Scalar, SymbolId, Type, layout, measures};

use super::operator::wrap;

/// None if it holds an address.
pub fn encode(program: &Program, constant: &Constant) -> Option<Vec<u8>> {
    let size = stride(program, constant);
    let mut bytes = vec![0; size * constant.elements.len()];
    for (index, element) in constant.elements.iter().enumerate() {
        write(program, constant, element, &mut bytes[index * size..][..size])?;
    }
    Some(bytes)
}

/// A scalar, or an array of `count` elements. Missing bytes are zero.
pub fn decode(program: &Program, bytes: &[u8], ty: Type, length: i64, count: Option<i64>) -> Option<Constant> {
    decode_as(program, bytes, Constant::array(ty, if ty.is_character() { length } else { 0 }, count.as_slice(), []))
}

/// Gives a constant, which has all but its elements, those that the bytes stand for.
pub(crate) fn decode_as(program: &Program, bytes: &[u8], mold: Constant) -> Option<Constant> {
    let size = stride(program, &mold);
    let number = usize::try_from(mold.extents().into_iter().try_fold(1, i64::checked_mul)?).ok()?;
    let mut padded = bytes.to_vec();
    padded.resize(size.checked_mul(number)?, 0);
    let elements = (0..number).map(|index| read(program, &mold, &padded[index * size..][..size]));
    Some(Constant { elements: elements.collect::<Option<_>>()?, ..mold })
}

/// The bytes from one element to the next.
fn stride(program: &Program, constant: &Constant) -> usize {
    layout::of_element(program, constant.ty, constant.length, &constant.parameters).size as usize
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

/// `value` is an element of `whole`.
fn write(program: &Program, whole: &Constant, value: &Scalar, bytes: &mut [u8]) -> Option<()> {
    let (target, ty) = (&program.target, whole.ty);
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
            let record = layout::of_instance(program, id, &whole.parameters);
            let places = program[id].components.iter().zip(&record.offsets);
            for ((&component, &offset), value) in places.zip(values.iter()) {
                let Some(value) = value else { continue };
                let size = layout::of_component(program, component, &whole.parameters)?.size as usize;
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
    let size = stride(program, value);
    if size > 0 {
        for (index, bytes) in bytes.chunks_exact_mut(size).enumerate() {
            write(program, value, value.broadcast(index)?, bytes)?;
        }
    }
    Some(())
}

/// An element of `whole`.
fn read(program: &Program, whole: &Constant, bytes: &[u8]) -> Option<Scalar> {
    let (target, ty) = (&program.target, whole.ty);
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
            let record = layout::of_instance(program, id, &whole.parameters);
            let places = program[id].components.iter().zip(&record.offsets);
            let values = places.map(|(&id, &offset)| {
                read_component(program, id, &whole.parameters, &bytes[offset as usize..]).map(Some)
            });
            Scalar::Structure(values.collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

fn read_component(program: &Program, id: SymbolId, enclosing: &[i64], bytes: &[u8]) -> Option<Constant> {
    let measures = measures::of_symbol(program, id, enclosing)?;
    let bytes = &bytes[..layout::of_component(program, id, enclosing)?.size as usize];
    let mold = Constant::array(program[id].as_object()?.ty.base, measures.length, &measures.extents(), []);
    decode_as(program, bytes, Constant { parameters: measures.parameters, ..mold })
}
