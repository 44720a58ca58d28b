//! Sequence association: an actual argument for an explicit-shape or assumed-size dummy array (F2018 15.5.2.11).

use tree::{Attributes, Expr, Length, Object, Part, Program, Shape, Subscript, Symbol, Type};

use super::argument::{Fault, describe_mismatch, require};

/// The subscripts of an array element, or of the one that a substring is taken of.
fn element_subscripts(actual: &Expr) -> Option<&[Subscript]> {
    let is_selection = |part: &&Part| !matches!(part, Part::ImageSelector { .. } | Part::Substring { .. });
    match actual.as_designator()?.parts.iter().rfind(is_selection)? {
        Part::Subscripts(subscripts) => Some(subscripts),
        _ => None,
    }
}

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
    let given = match element_subscripts(actual).filter(|_| actual.rank == 0) {
        Some(subscripts) => elements_from(program, actual, subscripts)?,
        // Programs pass a column, and go on into the next.
        None if element_subscripts(actual)
            .is_some_and(|all| all.iter().any(|it| matches!(it, Subscript::Scalar(_))))
            && program.is_simply_contiguous(actual) =>
        {
            return None;
        }
        None => tree::shape::size(program, actual)?,
    };
    match dummy.ty.length {
        None => Some((needed, given)).filter(|_| dummy.ty.base == actual.ty),
        Some(Length::Explicit(_)) => {
            let given = given.checked_mul(tree::shape::length(program, actual)?)?;
            Some((needed.checked_mul(dummy.ty.constant_length()?)?, given))
        }
        Some(_) => None,
    }
}

/// How many elements there are from this one to the end of its array. Old programs understate the size of a dummy
/// array, and run on from one variable of a common block into the next.
fn elements_from(program: &Program, element: &Expr, subscripts: &[Subscript]) -> Option<i64> {
    let array = &program[program.last_symbol(element)?];
    let object = array.as_object().filter(|object| object.storage.is_none() && !array.has(Attributes::DUMMY))?;
    let (Shape::Explicit(bounds), Some(Part::Subscripts(_))) = (&object.shape, element.as_designator()?.parts.last())
    else {
        return None;
    };
    let mut size = 1_i64;
    let mut before = 0_i64;
    for ((bounds, extent), subscript) in bounds.iter().zip(object.shape.constant_extents()?).zip(subscripts) {
        let Subscript::Scalar(index) = subscript else { return None };
        let index = index.as_i64()?.checked_sub(bounds.lower.as_i64()?).filter(|index| (0..extent).contains(index))?;
        before = before.checked_add(index.checked_mul(size)?)?;
        size = size.checked_mul(extent)?;
    }
    Some(size - before)
}
