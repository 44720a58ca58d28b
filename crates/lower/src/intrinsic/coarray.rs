//! Coarray inquiries and atomic subroutines. The inquiries about cosubscripts know of one image only.

use abi::function::Function;
use abi::images as prif;
use ir::{Comparison, Value};
use tree::Status;
use tree::intrinsic::Intrinsic;

use super::Reference;
use super::argument::{define, dimension, leading_integers, number_or_default};
use super::operands::Operands;
use super::traversal::pick;
use crate::memory::Place;
use crate::query::stored_type;
use crate::value::ArrayValue;

/// NUM_IMAGES, THIS_IMAGE and TEAM_NUMBER.
pub(super) fn team_inquiry(lower: &mut dyn Operands, reference: &Reference, function: &Function) -> ArrayValue {
    let team = lower.team(reference.optional(0));
    let answer = lower.runtime_value(function, &[team]);
    reference.result(lower, answer)
}

pub(super) fn get_team(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let current = lower.b.i32(prif::level::CURRENT);
    let level = number_or_default(lower, reference.optional(0), current);
    let team = lower.runtime_value(&prif::GET_TEAM, &[level]);
    let result = lower.temporary(reference.element_type(), &[]);
    lower.store_bits(&result, team);
    ArrayValue::in_memory(result)
}

/// LCOBOUND, UCOBOUND, COSHAPE, and THIS_IMAGE of a coarray.
pub(super) fn cobound_inquiry(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let bounds = lower.cobounds(reference.arg(0));
    let answer = |(first, last)| match reference.id {
        Intrinsic::Ucobound => last,
        Intrinsic::Coshape => {
            let span = lower.b.sub(last, first);
            lower.b.add_int(span, 1)
        }
        _ => first,
    };
    let answers: Vec<Value> = bounds.into_iter().map(answer).collect();
    if reference.rank > 0 {
        return reference.vector(lower, &answers);
    }
    let corank = lower.b.i64(answers.len() as i64);
    let dim = dimension(lower, reference, 1, corank);
    let answer = pick(&mut lower.b, &answers, dim);
    reference.result(lower, answer)
}

pub(super) fn image_index(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let bounds = lower.cobounds(reference.arg(0));
    let subscripts = leading_integers(lower, reference.arg(1), bounds.len());
    let is_first = bounds.into_iter().zip(subscripts).fold(lower.b.bool(true), |all, ((first, _), subscript)| {
        let is_first = lower.b.compare(Comparison::Eq, first, subscript);
        lower.b.and(all, is_first)
    });
    reference.result(lower, is_first)
}

/// Defines STAT, the last argument, with what the library gave.
fn report(lower: &mut dyn Operands, reference: &Reference, code: Value) {
    let stat = reference.args.last().cloned().flatten();
    let failure = format!("{} names an image that does not exist", reference.name());
    lower.image_status(&Status { stat, errmsg: None }, code, &failure);
}

pub(super) fn event_query(lower: &mut dyn Operands, reference: &Reference) {
    let event = lower.place(reference.arg(0));
    let count = lower.b.slot(8, 8);
    let code = lower.runtime_value(&prif::EVENT_QUERY, &[event.address, count]);
    let count = lower.b.load(ir::Type::I64, count);
    define(lower, reference.optional(1), count);
    report(lower, reference, code);
}

/// Where an atomic subroutine has its arguments.
pub(super) struct Positions {
    atom: usize,
    operands: &'static [usize],
    /// That which gets the value that the atom had.
    old: Option<usize>,
}

pub(super) const REFERENCE: Positions = Positions { atom: 1, operands: &[], old: Some(0) };
pub(super) const UPDATE: Positions = Positions { atom: 0, operands: &[1], old: None };
pub(super) const FETCH: Positions = Positions { atom: 0, operands: &[1], old: Some(2) };
pub(super) const SWAP: Positions = Positions { atom: 0, operands: &[2, 3], old: Some(1) };

pub(super) fn atomic(lower: &mut dyn Operands, reference: &Reference, function: &Function, positions: Positions) {
    let (image, Place { address, ty, .. }) = lower.image_and_place(reference.arg(positions.atom));
    let bytes = lower.layout(ty.base).size;
    let stored = stored_type(ty.base).expect("an integer or a logical");
    let mut args = vec![image, address, lower.b.i64(bytes as i64)];
    for &position in positions.operands {
        let operand = lower.number(reference.arg(position));
        let operand = lower.b.convert(stored, operand);
        let slot = lower.b.slot(bytes, bytes);
        lower.b.store(slot, operand);
        args.push(slot);
    }
    let old = if positions.old.is_some() { lower.b.slot(bytes, bytes) } else { lower.b.null() };
    args.push(old);
    let code = lower.runtime_value(function, &args);
    if let Some(position) = positions.old {
        let old = lower.b.load(stored, old);
        define(lower, reference.optional(position), old);
    }
    report(lower, reference, code);
}
