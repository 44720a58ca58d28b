//! The functions each of whose elements is an element of an argument, found from its indexes. They need no temporary.

use ir::{BinaryOp, Comparison, Value};
use sema::tree::Type;

use super::Reference;
use super::argument::{self, Optional, dimension, fail_if, select, select_place};
use super::scalar::numeric::modulo;
use super::traversal::{inserted, pick, removed, replaced};
use crate::Lower;
use crate::array::ArrayValue;
use crate::value::{ElementType, Scalar, number_type, stored_type};

pub(super) fn transpose(lower: &mut Lower, reference: &Reference) -> ArrayValue {
    let matrix = lower.array(reference.arg(0));
    let shape = vec![matrix.shape[1], matrix.shape[0]];
    ArrayValue::new(matrix.ty, shape, move |lower, indexes| matrix.element(lower, &[indexes[1], indexes[0]]))
}

pub(super) fn spread(lower: &mut Lower, reference: &Reference) -> ArrayValue {
    let mut source = lower.array(reference.arg(0));
    if source.rank() > 0 {
        // Each element is needed once for each copy.
        source = ArrayValue::in_memory(lower.materialize(&source));
    }
    let rank = lower.b.i64(reference.rank as i64);
    let (dim, copies) = (dimension(lower, reference, 1, rank), lower.index(reference.arg(2)));
    let copies = lower.at_least_zero(copies);
    let shape = inserted(&mut lower.b, &source.shape, dim, copies);
    ArrayValue::new(source.ty, shape, move |lower, indexes| {
        let indexes = removed(&mut lower.b, indexes, dim);
        source.element(lower, &indexes)
    })
}

/// The argument SHIFT as `I64` values, each passed through `adjust` once.
fn shifts(
    lower: &mut Lower,
    reference: &Reference,
    adjust: impl Fn(&mut Lower, Value) -> Value + 'static,
) -> ArrayValue {
    let (ty, given) = (ElementType::plain(Type::Integer(8)), lower.array(reference.arg(1)));
    let shifts = lower.elemental(ty, vec![given], move |lower, x| {
        let shift = lower.load(&x[0]);
        let shift = lower.b.convert(ir::Type::I64, shift);
        Scalar::Number(adjust(lower, shift))
    });
    match shifts.rank() {
        0 => ArrayValue::scalar(ty, shifts.element(lower, &[])),
        _ => ArrayValue::in_memory(lower.copy_of(&shifts)),
    }
}

pub(super) fn cshift(lower: &mut Lower, reference: &Reference) -> ArrayValue {
    let (array, rank) = (lower.array(reference.arg(0)), lower.b.i64(reference.rank as i64));
    let dim = dimension(lower, reference, 2, rank);
    let extent = pick(&mut lower.b, &array.shape, dim);
    let period = lower.b.binary_int(BinaryOp::Max, extent, 1);
    let shifts = shifts(lower, reference, move |lower, shift| modulo(&mut lower.b, shift, period));
    ArrayValue::new(array.ty, array.shape.clone(), move |lower, indexes| {
        let (index, across) = (pick(&mut lower.b, indexes, dim), removed(&mut lower.b, indexes, dim));
        let shift = shifts.number(lower, &across);
        let b = &mut lower.b;
        let ahead = b.add(index, shift);
        let (is_inside, around) = (b.compare(Comparison::Lt, ahead, extent), b.sub(ahead, extent));
        let source = b.select(is_inside, ahead, around);
        let indexes = replaced(b, indexes, dim, source);
        array.element(lower, &indexes)
    })
}

/// What EOSHIFT shifts in when it is not told. The other types must have a BOUNDARY.
fn default_boundary(lower: &mut Lower, ty: ElementType) -> Option<Scalar> {
    if ty.base.is_character() {
        let blanks = lower.temporary(ty, &[]);
        lower.fill_blanks(&blanks);
        return Some(Scalar::Memory(blanks));
    }
    stored_type(ty.base).map(|_| Scalar::Number(lower.b.zero(number_type(ty.base))))
}

pub(super) fn eoshift(lower: &mut Lower, reference: &Reference) -> ArrayValue {
    let (array, rank) = (lower.array(reference.arg(0)), lower.b.i64(reference.rank as i64));
    let (shifts, boundary) = (shifts(lower, reference, |_, shift| shift), Optional::at(lower, reference, 2));
    let (dim, default) = (dimension(lower, reference, 3, rank), default_boundary(lower, array.ty));
    let extent = pick(&mut lower.b, &array.shape, dim);
    ArrayValue::new(array.ty, array.shape.clone(), move |lower, indexes| {
        let (index, across) = (pick(&mut lower.b, indexes, dim), removed(&mut lower.b, indexes, dim));
        let shift = shifts.number(lower, &across);
        let b = &mut lower.b;
        let ahead = b.binary(BinaryOp::WrappingAdd, index, shift);
        let is_inside = b.compare(Comparison::UnsignedLt, ahead, extent);
        // Past the end, any element will do.
        let source = b.select(is_inside, ahead, index);
        let indexes = replaced(b, indexes, dim, source);
        let inside = array.element(lower, &indexes);
        let outside = match (&boundary, &default) {
            (Some(boundary), Some(default)) => boundary.element_or(lower, &across, default),
            (Some(boundary), None) => boundary.value.element(lower, &across),
            (None, default) => default.clone().expect("the type has a default boundary"),
        };
        select(lower, is_inside, &inside, &outside)
    })
}

/// The elements in array element order, as an array of rank one.
fn flattened(lower: &mut Lower, array: &ArrayValue) -> ArrayValue {
    let place = match &array.place {
        Some(place) if array.rank() == 1 => place.clone(),
        _ => {
            let place = lower.materialize_contiguous(array);
            lower.flatten(&place)
        }
    };
    ArrayValue::in_memory(place)
}

/// The elements of `source`, and then those of `pad` over and over.
fn padded(lower: &mut Lower, source: &ArrayValue, pad: Optional) -> ArrayValue {
    let (source, zero) = (flattened(lower, source), lower.b.i64(0));
    let mut pad_array = pad.value;
    if let Some(mut place) = pad_array.place.clone() {
        place.dims.iter_mut().for_each(|dim| dim.extent = lower.b.select(pad.is_present, dim.extent, zero));
        pad_array = ArrayValue::in_memory(place);
    }
    let pad = flattened(lower, &pad_array);
    let (size, period) = (source.shape[0], lower.b.binary_int(BinaryOp::Max, pad.shape[0], 1));
    let (has_pad, unlimited) = (lower.b.is_nonzero(pad.shape[0]), lower.b.i64(i64::MAX));
    let available = lower.b.select(has_pad, unlimited, size);
    ArrayValue::new(source.ty, vec![available], move |lower, indexes| {
        let (is_inside, beyond) = (lower.b.compare(Comparison::Lt, indexes[0], size), lower.b.sub(indexes[0], size));
        let beyond = lower.b.binary(BinaryOp::Rem, beyond, period);
        let (own, beyond) = (lower.b.select(is_inside, indexes[0], zero), lower.b.select(is_inside, zero, beyond));
        let (inside, outside) = (source.element(lower, &[own]), pad.element(lower, &[beyond]));
        Scalar::Memory(select_place(lower, is_inside, inside.place(), outside.place()))
    })
}

pub(super) fn reshape(lower: &mut Lower, reference: &Reference) -> ArrayValue {
    let source = lower.array(reference.arg(0));
    let shape = argument::leading_integers(lower, reference.arg(1), reference.rank);
    let shape: Vec<Value> = shape.into_iter().map(|extent| lower.at_least_zero(extent)).collect();
    let sequence = match Optional::at(lower, reference, 2) {
        Some(pad) => padded(lower, &source, pad),
        None if source.rank() == 1 => source,
        None => flattened(lower, &source),
    };
    let size = lower.product(&shape);
    let is_short = lower.b.compare(Comparison::Lt, sequence.shape[0], size);
    fail_if(lower, is_short, || "SOURCE= of RESHAPE has too few elements for SHAPE=".to_owned());

    let natural = (1..=reference.rank).map(|dim| lower.b.i64(dim as i64)).collect();
    let order = argument::leading_integers_or(lower, reference.optional(3), natural);
    let b = &mut lower.b;
    let (mut strides, mut stride) = (vec![b.i64(0); shape.len()], b.i64(1));
    for dim in order {
        let dim = b.add_int(dim, -1);
        strides = replaced(b, &strides, dim, stride);
        let extent = pick(b, &shape, dim);
        stride = b.mul(stride, extent);
    }
    ArrayValue::new(sequence.ty, shape, move |lower, indexes| {
        let position = indexes.iter().zip(&strides).fold(lower.b.i64(0), |position, (&index, &stride)| {
            let term = lower.b.mul(index, stride);
            lower.b.add(position, term)
        });
        sequence.element(lower, &[position])
    })
}
