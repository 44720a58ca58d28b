//! Applying elemental procedures to arrays, and those that have optional arguments or take any type.

use ir::{BinaryOp, Value};
use tree::intrinsic::Intrinsic;
use tree::{Relation, shape};

use super::argument::{self, Optional, number_or_ordinal, select, select_place};
use super::operands::Operands;
use super::scalar::{bits, numeric};
use super::{Reference, converted};
use crate::emit::Control;
use crate::memory::{ElementType, Scalar};
use crate::query::number_type;
use crate::value::{ArrayValue, Values};

/// A function of the numbers in the arguments that are given, none of which may be absent.
pub(super) fn map(
    lower: &mut dyn Operands,
    reference: &Reference,
    function: impl Fn(&mut Values, &[Value]) -> Value + 'static,
) -> ArrayValue {
    let ty = reference.ty;
    let operands = reference.args.iter().flatten().map(|arg| lower.array(arg)).collect();
    lower.elemental(reference.element_type(), operands, move |lower, elements| {
        let numbers: Vec<Value> = elements.iter().map(|element| number_or_ordinal(lower, element)).collect();
        let result = function(lower, &numbers);
        converted(lower, ty, result)
    })
}

/// A numeric or logical function of `count` arguments and an optional one after them. `function` gets the elements of
/// the first, and a way to read the element of the last with a default.
pub(super) fn map_with_optional(
    lower: &mut dyn Operands,
    reference: &Reference,
    count: usize,
    function: impl Fn(&mut Values, &[Scalar], &dyn Fn(&mut Values, Value) -> Value) -> Value + 'static,
) -> ArrayValue {
    let operands: Vec<ArrayValue> = (0..count).map(|position| lower.array(reference.arg(position))).collect();
    let ty = reference.ty;
    let last = Optional::at(lower, reference, count);
    lower.check_conformable(&operands);
    // An array that may be absent gives the shape only if it is the only array.
    let shaping = last.iter().map(|last| &last.value).filter(|_| operands.iter().all(|operand| operand.rank() == 0));
    let shape = lower.common_shape(operands.iter().chain(shaping));
    ArrayValue::new(reference.element_type(), shape, move |lower, indexes| {
        let elements: Vec<Scalar> = operands.iter().map(|operand| operand.element(lower, indexes)).collect();
        let result = function(lower, &elements, &|lower, default| argument::number_or(lower, &last, indexes, default));
        converted(lower, ty, result)
    })
}

pub(super) fn cmplx(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    map_with_optional(lower, reference, 1, |lower, x, y_or| {
        let re = lower.load(&x[0]);
        let zero = lower.zero_like(re);
        let im = y_or(lower, zero);
        lower.b.complex(re, im)
    })
}

/// MOD and MODULO.
pub(super) fn remainder(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    if reference.ty.is_unsigned() {
        return map(lower, reference, |lower, x| lower.unsigned_remainder(x[0], x[1]));
    }
    let id = reference.id;
    map(lower, reference, move |lower, x| {
        lower.check_divisor(x[0], x[1]);
        match id {
            Intrinsic::Mod => lower.b.binary(BinaryOp::Rem, x[0], x[1]),
            _ => numeric::modulo(&mut lower.b, x[0], x[1]),
        }
    })
}

pub(super) fn ishftc(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    map_with_optional(lower, reference, 2, |lower, x, size_or| {
        let i = lower.load(&x[0]);
        let shift = lower.load(&x[1]);
        let shift = bits::count_for(&mut lower.b, i, shift);
        let width = bits::width(&mut lower.b, i);
        let size = size_or(lower, width);
        bits::ishftc(&mut lower.b, i, shift, size)
    })
}

pub(super) fn out_of_range(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let x = lower.array(reference.arg(0));
    let from = reference.arg(0).ty;
    let mold = reference.arg(1).ty;
    let no = lower.b.bool(false);
    let round = argument::number_or_default(lower, reference.optional(2), no);
    lower.elemental(reference.element_type(), vec![x], move |lower, x| {
        let x = lower.load(&x[0]);
        Scalar::Number(match from.is_unsigned() || mold.is_unsigned() {
            true => numeric::out_of_unsigned_range(&mut lower.b, x, from, mold, round),
            false => numeric::out_of_range(&mut lower.b, x, number_type(mold), round),
        })
    })
}

/// MAX and MIN.
pub(super) fn extreme(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let operands: Vec<Optional> = (reference.args.iter().flatten().enumerate())
        .map(|(position, arg)| match position {
            0 | 1 => Optional { value: lower.array(arg), is_present: lower.b.bool(true) },
            _ => Optional::new(lower, arg),
        })
        .collect();
    let is_certain = |operand: &&Optional| lower.b.as_bool(operand.is_present) == Some(true);
    let certain: Vec<&ArrayValue> = operands.iter().filter(is_certain).map(|operand| &operand.value).collect();
    let mut shape = lower.common_shape(certain.iter().copied());
    lower.check_conformable(certain);
    if shape.len() != reference.rank {
        shape = lower.common_shape(operands.iter().map(|operand| &operand.value));
    }
    let is_max = reference.id == Intrinsic::Max;
    let better = if is_max { Relation::Gt } else { Relation::Lt };
    if reference.ty.is_character() {
        return extreme_string(lower, operands, shape, better);
    }
    let ty = reference.ty;
    let op = if is_max { BinaryOp::Max } else { BinaryOp::Min };
    ArrayValue::new(reference.element_type(), shape, move |lower, indexes| {
        let first = operands[0].value.number(lower, indexes);
        let best = operands[1..].iter().fold(first, |best, operand| {
            let next = operand.number_or(lower, indexes, best);
            if ty.is_unsigned() { lower.unsigned_extreme(better, best, next) } else { lower.b.binary(op, best, next) }
        });
        converted(lower, ty, best)
    })
}

fn extreme_string(lower: &mut Values, operands: Vec<Optional>, shape: Vec<Value>, better: Relation) -> ArrayValue {
    let length = operands.iter().fold(lower.b.i64(0), |longest, operand| {
        let length = lower.b.select(operand.is_present, operand.value.ty.length.expect("a string"), longest);
        lower.b.max(longest, length)
    });
    let ty = ElementType { length: Some(length), ..operands[0].value.ty };
    ArrayValue::new(ty, shape, move |lower, indexes| {
        let first = operands[0].value.element(lower, indexes);
        let best = operands[1..].iter().fold(first, |best, operand| {
            let next = operand.element_or(lower, indexes, &best);
            let is_better = lower.compare_characters(better, next.place(), best.place());
            Scalar::Memory(select_place(lower, is_better, next.place(), best.place()))
        });
        let result = lower.temporary(ty, &[]);
        lower.construct(&result, &best);
        Scalar::Memory(result)
    })
}

pub(super) fn merge(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    // `merge(x, 0, present(x))` does not conform, but programs do it.
    let [if_true, if_false] = [0, 1].map(|position| match reference.arg(position) {
        variable if !lower.choices.reads_ahead && variable.as_designator().is_some() => {
            lower.optional_argument(variable).0
        }
        expr => Optional::new(lower, expr).value,
    });
    let message = || "the strings of MERGE have the lengths {} and {}".to_owned();
    let are_present = [0, 1].iter().all(|&position| !shape::may_be_absent(lower.program, reference.optional(position)));
    lower.check_equal([if_true.ty.length.filter(|_| are_present), if_false.ty.length], message);
    let mask = lower.array(reference.arg(2));
    lower.elemental(if_true.ty, vec![if_true, if_false, mask], |lower, x| {
        let condition = lower.load(&x[2]);
        select(lower, condition, &x[0], &x[1])
    })
}

pub(super) fn mvbits(lower: &mut dyn Operands, reference: &Reference) {
    let to = lower.array_unread(reference.arg(3));
    // The other arguments may be parts of TO.
    let [from, from_position, length, to_position] = [0, 1, 2, 4].map(|position| {
        let value = lower.array(reference.arg(position));
        if value.rank() == 0 { value } else { ArrayValue::in_memory(lower.copy_of(&value)) }
    });
    lower.for_each_index(&to.shape, |lower, indexes| {
        let element = to.element(lower, indexes);
        let before = lower.load(&element);
        let [from, from_position, length, to_position] =
            [&from, &from_position, &length, &to_position].map(|operand| {
                let value = operand.number(lower, indexes);
                bits::count_for(&mut lower.b, before, value)
            });
        let after = bits::mvbits(&mut lower.b, [from, from_position, length, before, to_position]);
        lower.store(element.place(), after);
    });
}
