//! Coarray inquiries, atomics and collectives, for a program of one image in the initial team.

use ir::{BinaryOp, Comparison, Value};
use sema::intrinsic::Intrinsic;
use sema::tree::{Expr, Shape};

use super::Reference;
use super::argument::{define, dimension, leading_integers};
use super::traversal::pick;
use crate::Lower;
use crate::array::ArrayValue;
use crate::value::Scalar;

pub(super) fn constant(lower: &mut Lower, reference: &Reference, value: i64) -> ArrayValue {
    let value = lower.b.i64(value);
    reference.result(lower, value)
}

pub(super) fn get_team(lower: &mut Lower, reference: &Reference) -> ArrayValue {
    let team = lower.temporary(reference.element_type(), &[]);
    let bytes = lower.byte_count(&team);
    lower.b.fill(team.address, 0, bytes);
    ArrayValue::in_memory(team)
}

/// The lower and upper cobounds. With one image, the last codimension has one cosubscript.
fn cobounds(lower: &mut Lower, coarray: &Expr) -> Vec<(Value, Value)> {
    let program = lower.program;
    let mut objects = coarray.as_designator().into_iter().flat_map(|designator| designator.symbols());
    let coshape = objects
        .find_map(|id| program[id].as_object().map(|object| &object.coshape).filter(|shape| shape.rank() != Some(0)));
    let Some(Shape::Explicit(bounds)) = coshape else {
        lower.not_yet_implemented("the cobounds of an allocatable coarray");
        return vec![(lower.b.i64(1), lower.b.i64(1)); coshape.and_then(Shape::rank).unwrap_or(1)];
    };
    let evaluate = |bounds: &sema::tree::Bounds| {
        let first = lower.index(&bounds.lower);
        (first, bounds.upper.as_ref().map_or(first, |upper| lower.index(upper)))
    };
    bounds.iter().map(evaluate).collect()
}

/// LCOBOUND, UCOBOUND, COSHAPE, and THIS_IMAGE of a coarray.
pub(super) fn cobound_inquiry(lower: &mut Lower, reference: &Reference) -> ArrayValue {
    let bounds = cobounds(lower, reference.arg(0));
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

pub(super) fn image_index(lower: &mut Lower, reference: &Reference) -> ArrayValue {
    let bounds = cobounds(lower, reference.arg(0));
    let subscripts = leading_integers(lower, reference.arg(1), bounds.len());
    let is_first = bounds.into_iter().zip(subscripts).fold(lower.b.bool(true), |all, ((first, _), subscript)| {
        let is_first = lower.b.compare(Comparison::Eq, first, subscript);
        lower.b.and(all, is_first)
    });
    reference.result(lower, is_first)
}

/// Defines STAT= as zero. That is all that a collective subroutine has to do.
pub(super) fn succeed(lower: &mut Lower, reference: &Reference, stat_position: usize) {
    let success = lower.b.i32(0);
    define(lower, reference.optional(stat_position), success);
}

/// ATOMIC_DEFINE, ATOMIC_REF and EVENT_QUERY.
pub(super) fn copy(lower: &mut Lower, reference: &Reference) {
    let (to, from) = if reference.id == Intrinsic::EventQuery { (1, 0) } else { (0, 1) };
    let value = lower.scalar(reference.arg(from));
    let value = super::argument::number_or_ordinal(lower, &value);
    define(lower, reference.optional(to), value);
    succeed(lower, reference, 2);
}

/// The atomic operations, and those that fetch the old value too.
pub(super) fn atomic(lower: &mut Lower, reference: &Reference, op: BinaryOp) {
    let (atom, value) = (lower.place(reference.arg(0)), lower.number(reference.arg(1)));
    let old = lower.load_stored(&atom);
    let value = lower.b.convert(lower.b.ty(old), value);
    let new = lower.b.binary(op, old, value);
    lower.store(&atom, new);
    let fetches = reference.args.len() > 3;
    if fetches {
        define(lower, reference.optional(2), old);
    }
    succeed(lower, reference, if fetches { 3 } else { 2 });
}

pub(super) fn atomic_cas(lower: &mut Lower, reference: &Reference) {
    let atom = lower.place(reference.arg(0));
    let old = lower.load(&Scalar::Memory(atom.clone()));
    let (expected, new) = (lower.number(reference.arg(2)), lower.number(reference.arg(3)));
    let matches = lower.b.compare(Comparison::Eq, old, expected);
    lower.if_then(matches, |lower| lower.store(&atom, new));
    define(lower, reference.optional(1), old);
    succeed(lower, reference, 4);
}
