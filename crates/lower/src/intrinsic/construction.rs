//! The functions that make new elements or must visit their arguments in order: PACK, UNPACK, TRANSFER, Bessel ranges.

use ir::{BinaryOp, Comparison, MathFn, Value};
use tree::Type;
use tree::intrinsic::Intrinsic;

use super::Reference;
use super::argument::{Optional, fail_if};
use super::operands::Operands;
use crate::emit::Control;
use crate::memory::{ElementType, Place, Scalar};
use crate::query::stored_type;
use crate::value::{ArrayValue, Values};

pub(super) fn pack(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let array = lower.array(reference.arg(0));
    let mask = lower.array(reference.arg(1));
    lower.check_conformable([&array, &mask]);
    let vector = Optional::at(lower, reference, 2);
    let zero = lower.b.i64(0);
    let one = lower.b.i64(1);
    let least = vector.as_ref().map_or(zero, |vector| lower.b.select(vector.is_present, vector.value.shape[0], zero));
    // Room for every element spares a pass over the mask, and pages that are not touched cost nothing.
    let size = lower.product(&array.shape);
    let capacity = lower.b.max(size, least);
    let mut result = lower.temporary(array.ty, &[capacity]);
    let count = lower.counter();
    let append = |lower: &mut Values, element: Scalar, step: Value| {
        let position = lower.advance(count, step);
        let next = lower.element_at(&result, &[position]);
        lower.construct(&next, &element);
    };
    lower.for_each_index(&array.shape, |lower, indexes| {
        let is_selected = mask.number(lower, indexes);
        if array.place.is_some() && stored_type(array.ty.base).is_some() {
            // Storing a number that is then overwritten is cheaper than a branch that is hard to predict.
            let element = array.element(lower, indexes);
            let step = lower.b.convert(ir::Type::I64, is_selected);
            return append(lower, element, step);
        }
        lower.if_then(is_selected, |lower| {
            let element = array.element(lower, indexes);
            append(lower, element, one);
        });
    });
    if let Some(vector) = &vector {
        let selected = lower.b.load(ir::Type::I64, count);
        let rest = lower.b.sub(least, selected);
        lower.repeat(rest, |lower, index| {
            let index = lower.b.add(selected, index);
            let element = vector.value.element(lower, &[index]);
            append(lower, element, one);
        });
    }
    result.dims[0].extent = lower.b.load(ir::Type::I64, count);
    lower.own(&result);
    // The size of VECTOR is often a constant, which the count never is.
    if let Some(vector) = vector {
        result.dims[0].extent = lower.b.select(vector.is_present, least, result.dims[0].extent);
    }
    ArrayValue::in_memory(result)
}

pub(super) fn unpack(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let [vector, mask, field] = [0, 1, 2].map(|position| lower.array(reference.arg(position)));
    let lower: &mut Values = lower;
    lower.check_conformable([&mask, &field]);
    let result = lower.temporary(vector.ty, &mask.shape);
    let count = lower.counter();
    let one = lower.b.i64(1);
    lower.for_each_index(&mask.shape, |lower, indexes| {
        let is_selected = mask.number(lower, indexes);
        let to = lower.element_at(&result, indexes);
        let copy = |lower: &mut Values, array: &ArrayValue, indexes: &[Value]| {
            let element = array.element(lower, indexes);
            lower.construct(&to, &element);
        };
        let from_vector = |lower: &mut Values| {
            let position = lower.advance(count, one);
            let is_past = lower.b.compare(Comparison::Ge, position, vector.shape[0]);
            fail_if(lower, is_past, || "VECTOR= of UNPACK has too few elements for MASK=".to_owned());
            copy(lower, &vector, &[position]);
        };
        lower.if_else(is_selected, from_vector, |lower| copy(lower, &field, indexes));
    });
    lower.own(&result);
    ArrayValue::in_memory(result)
}

/// Of a vector with a stride, only the elements that hold its first `bytes`, so that no more are gathered.
fn leading_part(lower: &mut Values, mut source: Place, bytes: Value) -> Place {
    if let ([dim], false) = (&mut source.dims[..], source.is_contiguous) {
        let size = lower.element_size(&source.ty);
        let size = lower.b.binary_int(BinaryOp::Max, size, 1);
        let whole = lower.b.div(bytes, size);
        let enough = lower.b.add_int(whole, 1);
        dim.extent = lower.b.min(dim.extent, enough);
    }
    source
}

pub(super) fn transfer(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let source = lower.place(reference.arg(0));
    let mold = reference.arg(1);
    let ty = if stored_type(mold.ty).is_some() { ElementType::plain(mold.ty) } else { lower.array_unread(mold).ty };
    let available = lower.byte_count(&source);
    let size = lower.element_size(&ty);
    let shape = match reference.optional(2) {
        Some(count) => {
            let count = lower.index(count);
            vec![lower.at_least_zero(count)]
        }
        None if reference.rank == 0 => Vec::new(),
        None => {
            let size = lower.b.binary_int(BinaryOp::Max, size, 1);
            let spare = lower.b.add_int(size, -1);
            let rounded = lower.b.add(available, spare);
            vec![lower.b.div(rounded, size)]
        }
    };
    let result = lower.temporary(ty, &shape);
    let wanted = lower.byte_count(&result);
    let copied = lower.b.min(available, wanted);
    if source.access.volatile {
        // A copy of bytes cannot be volatile.
        lower.runtime(&abi::program::EXPOSE, &[source.address]);
    }
    let source = leading_part(lower, source, copied);
    let source = lower.packed(&source);
    match source.ty.base {
        Type::Character(_) => lower.copy_data(&result, &source, copied),
        // The result counts as defined. Programs take a checksum of all the bytes of a structure, even of its padding.
        _ => lower.b.copy(result.address, source.address, copied),
    }
    // The rest is processor dependent, but the optimiser must not take the whole value for undefined.
    let end = lower.b.offset(result.address, copied, 1);
    let rest = lower.b.sub(wanted, copied);
    lower.fill_data(&result.part(result.ty, end), 0, rest);
    ArrayValue::in_memory(result)
}

pub(super) fn bessel_range(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let function = if reference.id == Intrinsic::BesselJnRange { MathFn::BesselJn } else { MathFn::BesselYn };
    let first = lower.index(reference.arg(0));
    let last = lower.index(reference.arg(1));
    let x = lower.number(reference.arg(2));
    let span = lower.b.sub(last, first);
    let count = lower.b.add_int(span, 1);
    ArrayValue::new(reference.element_type(), vec![lower.at_least_zero(count)], move |lower, indexes| {
        let order = lower.b.add(first, indexes[0]);
        let order = lower.b.convert(ir::Type::I32, order);
        Scalar::Number(lower.b.math(function, &[x, order]))
    })
}
