//! The element sequence that an actual argument offers (F2018 15.5.2.11).

use crate::{Attributes, Expr, Part, Program, Shape, Subscript};

/// The subscripts of an array element, or of the one that a substring is taken of.
pub fn element_subscripts(actual: &Expr) -> Option<&[Subscript]> {
    let is_selection = |part: &&Part| !matches!(part, Part::ImageSelector { .. } | Part::Substring { .. });
    match actual.as_designator()?.parts.iter().rfind(is_selection)? {
        Part::Subscripts(subscripts) => Some(subscripts),
        _ => None,
    }
}

/// How many elements it has, where constants tell.
pub fn length(program: &Program, actual: &Expr) -> Option<i64> {
    match element_subscripts(actual) {
        Some(subscripts) if actual.rank == 0 => elements_from(program, actual, subscripts),
        // Programs pass a column, and go on into the next.
        Some(all)
            if all.iter().any(|it| matches!(it, Subscript::Scalar(_))) && program.is_simply_contiguous(actual) =>
        {
            None
        }
        _ => crate::shape::size(program, actual),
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
