//! Coarray inquiries, atomics and collectives, for a program of one image.

use abi::function::Function;
use abi::images as prif;
use ir::{AtomicOp, BinaryOp, Comparison, Value};
use tree::Status;
use tree::intrinsic::Intrinsic;

use super::Reference;
use super::argument::{define, dimension, leading_integers, number_or_default};
use super::operands::Operands;
use super::traversal::pick;
use crate::memory::Place;
use crate::query::stored_type;
use crate::value::{ArrayValue, Values};

/// NUM_IMAGES, THIS_IMAGE and TEAM_NUMBER.
pub(super) fn team_inquiry(lower: &mut dyn Operands, reference: &Reference, function: &Function) -> ArrayValue {
    // A team that is given by its number is a sibling of the current one, which with one image is that team itself.
    let team = lower.team(reference.optional(0).filter(|team| team.ty.derived().is_some()));
    let answer = lower.runtime_value(function, &[team]);
    reference.result(lower, answer)
}

pub(super) fn get_team(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let current = lower.b.i32(prif::level::CURRENT);
    let level = number_or_default(lower, reference.optional(0), current);
    let (team, result) =
        (lower.runtime_value(&prif::GET_TEAM, &[level]), lower.temporary(reference.element_type(), &[]));
    lower.b.store(result.address, team);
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

/// A collective subroutine, whose last three arguments are an image, STAT and ERRMSG.
pub(super) fn collective(lower: &mut dyn Operands, reference: &Reference) {
    let [.., image, stat, errmsg] = reference.args else { unreachable!("not a collective subroutine") };
    let first = lower.b.i64(1);
    let image = number_or_default(lower, image.as_ref(), first);
    let code = lower.runtime_value(&prif::COLLECTIVE, &[image]);
    let failure = format!("{} names an image that does not exist", reference.name());
    lower.image_status(&Status { stat: stat.clone(), errmsg: errmsg.clone() }, code, &failure);
}

/// Defines STAT as zero.
fn succeed(lower: &mut dyn Operands, reference: &Reference, stat_position: usize) {
    let success = lower.b.i32(0);
    define(lower, reference.optional(stat_position), success);
}

/// The threads of the image may use an atomic variable at the same time.
fn access(lower: &mut Values, op: AtomicOp, atom: &Place, values: &[Value]) -> Value {
    let ty = stored_type(atom.ty.base).expect("an integer or a logical");
    let values = values.iter().map(|&value| lower.b.convert(ty, value));
    let operands = [atom.address].into_iter().chain(values).collect();
    lower.b.atomic(op, ty, operands, true)
}

pub(super) fn event_query(lower: &mut dyn Operands, reference: &Reference) {
    let event = lower.place(reference.arg(0));
    let count = lower.b.atomic(AtomicOp::Load, ir::Type::I64, vec![event.address], true);
    define(lower, reference.optional(1), count);
    succeed(lower, reference, 2);
}

pub(super) fn atomic_define(lower: &mut dyn Operands, reference: &Reference) {
    let atom = lower.place(reference.arg(0));
    let value = lower.number(reference.arg(1));
    access(lower, AtomicOp::Exchange, &atom, &[value]);
    succeed(lower, reference, 2);
}

pub(super) fn atomic_ref(lower: &mut dyn Operands, reference: &Reference) {
    let atom = lower.place(reference.arg(1));
    let value = access(lower, AtomicOp::Load, &atom, &[]);
    define(lower, reference.optional(0), value);
    succeed(lower, reference, 2);
}

/// The atomic operations, and those that fetch the old value too.
pub(super) fn atomic(lower: &mut dyn Operands, reference: &Reference, op: BinaryOp) {
    let atom = lower.place(reference.arg(0));
    let value = lower.number(reference.arg(1));
    let again = lower.b.label();
    lower.b.place_label(again);
    let old = access(lower, AtomicOp::Load, &atom, &[]);
    let value = lower.convert_like(old, value);
    let new = lower.b.binary(op, old, value);
    let found = access(lower, AtomicOp::CompareExchange, &atom, &[old, new]);
    let has_changed = lower.b.compare(Comparison::Ne, found, old);
    lower.b.goto_if(has_changed, again);
    let fetches = reference.args.len() > 3;
    if fetches {
        define(lower, reference.optional(2), old);
    }
    succeed(lower, reference, if fetches { 3 } else { 2 });
}

pub(super) fn atomic_cas(lower: &mut dyn Operands, reference: &Reference) {
    let atom = lower.place(reference.arg(0));
    let [expected, new] = [2, 3].map(|position| lower.number(reference.arg(position)));
    let old = access(lower, AtomicOp::CompareExchange, &atom, &[expected, new]);
    define(lower, reference.optional(1), old);
    succeed(lower, reference, 4);
}
