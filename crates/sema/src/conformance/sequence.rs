//! Sequence association: an actual argument for an explicit-shape or assumed-size dummy array (F2018 15.5.2.11).

use tree::sequence::{self, element_subscripts};
use tree::{Expr, Length, Object, Program, Symbol, Type};

use super::argument::{Fault, describe_mismatch, require};

pub(super) fn check_sequence_association(
    program: &Program,
    dummy: &Object,
    actual: &Expr,
    ignores_gaps: bool,
) -> Result<(), Fault> {
    if actual.rank == 0 && dummy.ty.base != Type::Assumed && !actual.ty.is_character() {
        if element_subscripts(actual).is_none() {
            return Err(describe_mismatch(program, dummy.ty.base, dummy.shape.rank().unwrap_or(1), actual));
        }
        let array = program.last_symbol(actual).map(|symbol| &program[symbol]);
        let is_associate = array.and_then(Symbol::as_object).is_some_and(|object| object.is_associate);
        require(
            ignores_gaps || is_associate || array.is_none_or(|array| program.is_declared_contiguous(array)),
            "is an array, so it cannot take an element of an array that may have gaps",
        )?;
        require(!actual.ty.is_polymorphic(), "is an array, so it cannot take a polymorphic scalar")?;
    }
    match needed_and_given(program, dummy, actual) {
        Some((needed, given)) if given < needed => {
            let unit = if actual.ty.is_character() { "characters" } else { "elements" };
            Err(format!("has {needed} {unit}, but is given only {given}"))
        }
        _ => Ok(()),
    }
}

/// The lengths of both sequences, where constants tell.
fn needed_and_given(program: &Program, dummy: &Object, actual: &Expr) -> Option<(i64, i64)> {
    let needed = dummy.shape.constant_extents()?.into_iter().try_fold(1, i64::checked_mul)?;
    let given = sequence::length(program, actual)?;
    match dummy.ty.length {
        None => Some((needed, given)).filter(|_| dummy.ty.base == actual.ty),
        Some(Length::Explicit(_)) => {
            let given = given.checked_mul(tree::shape::length(program, actual)?)?;
            Some((needed.checked_mul(dummy.ty.constant_length()?)?, given))
        }
        Some(_) => None,
    }
}
