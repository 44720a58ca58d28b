//! Coarray inquiries and atomic subroutines.

use abi::function::Function;
use abi::images as prif;
use ir::{Comparison, Value};
use tree::Status;
use tree::intrinsic::Intrinsic;

use super::Reference;
use super::argument::{define, dimension, leading_integers, number_or_default};
use super::operands::Operands;
use super::traversal::pick;
use crate::emit::Control;
use crate::memory::{ElementType, Place};
use crate::query::stored_type;
use crate::value::{ArrayValue, Values};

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
    let answers: Vec<Value> = match reference.id {
        Intrinsic::Lcobound => bounds.into_iter().map(|(first, _)| first).collect(),
        Intrinsic::ThisImageCosubscripts => {
            let team = lower.team(reference.optional(2));
            let index = lower.runtime_value(&prif::THIS_IMAGE, &[team]);
            let position = lower.b.add_int(index, -1);
            lower.cosubscripts_for(&bounds, position)
        }
        id => {
            let team = lower.team(None);
            let images = lower.runtime_value(&prif::NUM_IMAGES, &[team]);
            let bounds = lower.with_last_cobound(bounds, images).into_iter();
            bounds.map(|bounds| if id == Intrinsic::Coshape { lower.coextent(bounds) } else { bounds.1 }).collect()
        }
    };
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
    let team = lower.team(reference.optional(2));
    let images = lower.runtime_value(&prif::NUM_IMAGES, &[team]);
    let bounds = lower.with_last_cobound(bounds, images);
    let are_within = bounds.iter().zip(&subscripts).fold(lower.b.bool(true), |all, (&(first, last), &subscript)| {
        let (above, below) =
            (lower.b.compare(Comparison::Ge, subscript, first), lower.b.compare(Comparison::Le, subscript, last));
        let is_within = lower.b.and(above, below);
        lower.b.and(all, is_within)
    });
    let none = lower.b.i64(0);
    let index_if_any = |lower: &mut Values| {
        let position = lower.position_for(&bounds, &subscripts);
        let (exists, index) = (lower.b.compare(Comparison::Lt, position, images), lower.b.add_int(position, 1));
        lower.b.select(exists, index, none)
    };
    let lower: &mut Values = lower;
    let index = lower.choose(are_within, ir::Type::I64, index_if_any, |_| none);
    reference.result(lower, index)
}

pub(super) fn image_status(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let (indexes, team, ty) = (lower.array(reference.arg(0)), lower.team(reference.optional(1)), reference.ty);
    lower.elemental(reference.element_type(), vec![indexes], move |lower, index| {
        let args = [lower.load(&index[0]), team, lower.source_place()];
        let status = lower.runtime_value(&prif::IMAGE_STATUS, &args);
        super::converted(lower, ty, status)
    })
}

/// FAILED_IMAGES and STOPPED_IMAGES.
pub(super) fn images_with_status(lower: &mut dyn Operands, reference: &Reference, status: i32) -> ArrayValue {
    let (team, status, ty) = (lower.team(reference.optional(0)), lower.b.i32(status), reference.ty);
    let images = lower.runtime_value(&prif::NUM_IMAGES, &[team]);
    let list = lower.temporary(ElementType::plain(tree::Type::Integer(8)), &[images]);
    let count = lower.runtime_value(&prif::IMAGES_WITH_STATUS, &[status, team, list.address]);
    ArrayValue::new(reference.element_type(), vec![count], move |lower, indexes| {
        let entry = lower.element_at(&list, indexes);
        let index = lower.load_stored(&entry);
        super::converted(lower, ty, index)
    })
}

/// Defines STAT, the last argument, with what the library gave.
fn report(lower: &mut dyn Operands, reference: &Reference, code: Value) {
    let stat = reference.args.last().cloned().flatten();
    lower.image_status(&Status { stat, errmsg: None }, code, &reference.name());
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
