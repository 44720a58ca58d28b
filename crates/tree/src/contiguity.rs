//! Whether an array is contiguous (F2023 8.5.7), as far as its declaration and constant subscripts tell.

use crate::{Base, Designator, Expr, ExprKind, Part, Program, Subscript, shape};

/// None if only the running program can tell. A value that is not a variable counts as contiguous.
pub fn contiguity(program: &Program, array: &Expr) -> Option<bool> {
    let designator = match array.as_designator() {
        _ if array.rank == 0 || !program.is_variable(array) => return Some(true),
        None => return program.is_simply_contiguous(array).then_some(true),
        Some(_) if program.has_vector_subscript(array) => return Some(false),
        Some(designator) => designator,
    };
    if array.ty.is_character() && shape::length(program, array) == Some(0) {
        return Some(true);
    }
    let (whole, rest) = ranked_part(program, designator, array)?;
    if whole.ty.is_character() && shape::length(program, &whole) == Some(0) {
        return Some(true);
    }
    let (subscripts, later) = match rest {
        [Part::Subscripts(subscripts), later @ ..] => (Some(subscripts), later),
        _ => (None, rest),
    };
    let extents = shape::extents(program, array);
    let has_several = extents.iter().all(|it| it.is_some_and(|it| it > 0)) && extents.iter().any(|&it| it > Some(1));
    let of_elements = subscripts.map_or(Some(true), |it| of_section(it, &shape::extents(program, &whole), &extents));
    let of_parts = fills_elements(program, &whole, later, array);
    let entity = &program[program.last_symbol(&whole)?];
    let of_whole = match entity.as_object().filter(|object| object.is_associate) {
        Some(name) => name.selector.is_contiguous.filter(|&it| it || rest.is_empty()),
        None => program.is_declared_contiguous(entity).then_some(true),
    };
    // An array that lies backwards in memory has sections that do not.
    let may_turn = of_whole != Some(true) && subscripts.is_some_and(|all| all.iter().any(may_run_backwards));
    if has_several && (of_parts == Some(false) || of_elements == Some(false) && !may_turn) {
        return Some(false);
    }
    of_whole.filter(|_| of_elements == Some(true) && of_parts == Some(true))
}

/// The whole array of which `array` has its rank, and the parts after its name.
fn ranked_part<'d>(program: &Program, designator: &'d Designator, array: &Expr) -> Option<(Expr, &'d [Part])> {
    let Base::Symbol(base) = designator.base else { return None };
    let components = designator.parts.iter().enumerate().filter_map(|(position, part)| match part {
        Part::Component(id) => Some((position + 1, *id)),
        _ => None,
    });
    std::iter::once((0, base)).chain(components).find_map(|(count, id)| {
        let (ty, rank) = program.type_and_rank(id);
        let (parts, rest) = designator.parts.split_at(count);
        let is_element = matches!(rest.first(), Some(Part::Subscripts(all)) if all.iter().all(is_scalar));
        let kind = ExprKind::Designator(Designator { base: Base::Symbol(base), parts: parts.to_vec() });
        (rank > 0 && !is_element).then_some((Expr { kind, ty, rank, span: array.span }, rest))
    })
}

fn may_run_backwards(subscript: &Subscript) -> bool {
    matches!(subscript, Subscript::Triplet { stride: Some(stride), .. } if stride.as_i64().is_none_or(|step| step < 0))
}

fn is_scalar(subscript: &Subscript) -> bool {
    matches!(subscript, Subscript::Scalar(_))
}

/// Whether a section of a contiguous array is contiguous, given the extents of both.
fn of_section(subscripts: &[Subscript], whole: &[Option<i64>], section: &[Option<i64>]) -> Option<bool> {
    let mut section = section.iter().copied();
    // Whether the dimensions so far are taken whole.
    let mut is_whole = Some(true);
    let mut is_certain = true;
    for (subscript, &available) in subscripts.iter().zip(whole) {
        let (extent, step, is_colon) = match subscript {
            Subscript::Triplet { lower, upper, stride } => {
                let step = stride.as_ref().map_or(Some(1), |stride| stride.as_i64());
                (section.next()?, step, lower.is_none() && upper.is_none() && step == Some(1))
            }
            _ => (Some(1), Some(1), false),
        };
        if extent != Some(1) {
            if extent > Some(1) && (is_whole == Some(false) || step.is_some_and(|step| step != 1)) {
                return Some(false);
            }
            is_certain &= is_whole == Some(true) && step == Some(1);
        }
        let takes_all = if is_colon { Some(true) } else { extent.zip(available).map(|(taken, all)| taken == all) };
        is_whole = if [is_whole, takes_all].contains(&Some(false)) { Some(false) } else { is_whole.and(takes_all) };
    }
    is_certain.then_some(true)
}

/// Whether the components and substrings `parts`, which make `array`, leave out nothing of an element of `whole`.
fn fills_elements(program: &Program, whole: &Expr, parts: &[Part], array: &Expr) -> Option<bool> {
    match parts {
        [] | [Part::Substring { start: None, end: None }] => Some(true),
        // All of the one character, or nothing.
        [Part::Substring { .. }] if shape::length(program, whole).is_some_and(|length| length <= 1) => Some(true),
        _ => Some(shape::element_size(program, whole)? == shape::element_size(program, array)?),
    }
}
