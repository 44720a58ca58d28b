//! The intrinsic functions of enum and enumeration types, whose values are structures of one integer.

use ir::Comparison;
use tree::Enumeration;
use tree::intrinsic::Intrinsic;

use super::Reference;
use super::argument::{define, number_or_ordinal};
use super::operands::Operands;
use crate::emit::Control;
use crate::memory::{ElementLoops, Scalar};
use crate::value::ArrayValue;

pub(super) fn with_ordinal(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let ty = reference.element_type();
    let ordinals = lower.array(reference.arg(0));
    lower.elemental(ty, vec![ordinals], move |lower, ordinal| {
        let (ordinal, result) = (lower.load(&ordinal[0]), lower.temporary(ty, &[]));
        lower.store_bits(&result, ordinal);
        Scalar::Memory(result)
    })
}

/// NEXT and PREVIOUS. A value that has no such neighbour stays as it is.
pub(super) fn neighbour(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let Some(Enumeration::Ordered { count }) = lower.program.enumeration(reference.ty) else {
        unreachable!("the argument is of an enumeration type")
    };
    let (step, limit, end) = if reference.id == Intrinsic::Next { (1, count, "last") } else { (-1, 1, "first") };
    let values = lower.array(reference.arg(0));
    let result = lower.copy_of(&values);
    let (status, success) = (lower.b.slot(4, 4), lower.b.i32(0));
    lower.b.store(status, success);
    lower.for_each_element(&result, |lower, element| {
        let ordinal = number_or_ordinal(lower, &Scalar::Memory(element.clone()));
        let is_at_limit = lower.b.compare_int(Comparison::Eq, ordinal, limit.into());
        let (moved, failure) = (lower.b.add_int(ordinal, step), lower.b.i32(1));
        lower.if_else(is_at_limit, |lower| lower.b.store(status, failure), |lower| lower.store_bits(element, moved));
    });
    let status = lower.b.load(ir::Type::I32, status);
    let stat = reference.optional(1);
    let is_reported = stat.map(|stat| lower.dummy_presence(stat)).map(|presence| lower.is_present(presence));
    let is_reported = is_reported.unwrap_or_else(|| lower.b.bool(false));
    let is_fatal = lower.b.select(is_reported, success, status);
    let is_fatal = lower.b.is_nonzero(is_fatal);
    lower.if_then(is_fatal, |lower| {
        lower.fail(&format!("{} of the {end} value of an enumeration type", reference.name()))
    });
    define(lower, stat, status);
    ArrayValue::in_memory(result)
}
