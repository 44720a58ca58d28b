//! The inquiry functions, where declarations settle the answer.

use tree::{ASSUMED_RANK, Constant, DerivedTypeId, Expr, ExprKind, Program, Scalar, Shape, Type, shape};

use super::Call;

fn integer(call: &mut Call, value: impl TryInto<i128>) -> Option<Constant> {
    let value = call.integer_result(value)?;
    call.scalar_result(value)
}

fn vector(call: &mut Call, values: &[Option<i64>]) -> Option<Constant> {
    let values: Vec<i64> = values.iter().copied().collect::<Option<_>>()?;
    let elements: Vec<Scalar> = values.into_iter().map(|value| call.integer_result(value)).collect::<Option<_>>()?;
    Some(Constant::array(call.ty, 0, &[elements.len() as i64], elements))
}

/// All the values, or the one that the second argument chooses.
fn per_dimension(call: &mut Call, values: &[Option<i64>]) -> Option<Constant> {
    match call.dimension(1, values.len())? {
        Some(dimension) => integer(call, values[dimension]?),
        None => vector(call, values),
    }
}

/// The first argument, if its rank is known.
fn ranked<'a>(call: &Call<'a, '_>) -> Option<&'a Expr> {
    call.arg(0).filter(|array| array.rank != ASSUMED_RANK)
}

pub(crate) fn len(call: &mut Call) -> Option<Constant> {
    integer(call, shape::length(call.program(), call.arg(0)?)?)
}

pub(crate) fn rank(call: &mut Call) -> Option<Constant> {
    integer(call, ranked(call)?.rank)
}

pub(crate) fn lbound(call: &mut Call) -> Option<Constant> {
    per_dimension(call, &shape::lower_bounds(call.program(), ranked(call)?))
}

pub(crate) fn ubound(call: &mut Call) -> Option<Constant> {
    let program = call.program();
    let array = ranked(call)?;
    let pairs = shape::lower_bounds(program, array).into_iter().zip(shape::extents(program, array));
    per_dimension(call, &pairs.map(|(lower, extent)| lower?.checked_add(extent? - 1)).collect::<Vec<_>>())
}

pub(crate) fn shape(call: &mut Call) -> Option<Constant> {
    vector(call, &shape::extents(call.program(), ranked(call)?))
}

pub(crate) fn size(call: &mut Call) -> Option<Constant> {
    let program = call.program();
    let array = ranked(call)?;
    match call.arg(1) {
        Some(_) => per_dimension(call, &shape::extents(program, array)),
        None => integer(call, shape::size(program, array)?),
    }
}

pub(crate) fn sizeof(call: &mut Call) -> Option<Constant> {
    let program = call.program();
    let object = ranked(call)?;
    integer(call, i128::from(shape::element_size(program, object)?) * i128::from(shape::size(program, object)?))
}

pub(crate) fn storage_size(call: &mut Call) -> Option<Constant> {
    integer(call, 8 * i128::from(shape::element_size(call.program(), call.arg(0)?)?))
}

pub(crate) fn is_contiguous(call: &mut Call) -> Option<Constant> {
    call.scalar_result(Scalar::logical(tree::contiguity(call.program(), call.arg(0)?)?))
}

/// ASSOCIATED and ALLOCATED, of NULL.
pub(crate) fn has_data(call: &mut Call) -> Option<Constant> {
    call.scalar_result(matches!(call.arg(0)?.kind, ExprKind::Null(_)).then_some(Scalar::logical(false))?)
}

/// Whether both arguments have declared types of which neither extends the other.
fn are_unrelated(call: &Call) -> bool {
    let [a, b] = [0, 1].map(|position| call.arg(position).and_then(|arg| arg.ty.derived()));
    a.zip(b).is_some_and(|(a, b)| !extends(call.program(), a, b) && !extends(call.program(), b, a))
}

/// Type parameters make no difference to these inquiries.
fn extends(program: &Program, ty: DerivedTypeId, base: DerivedTypeId) -> bool {
    program.extends(ty, base) || program.ancestors(ty).any(|id| program[id].symbol == program[base].symbol)
}

/// The types of both arguments, if neither is polymorphic.
fn fixed_types(call: &Call) -> Option<(DerivedTypeId, DerivedTypeId)> {
    let (Type::Derived(a), Type::Derived(b)) = (call.arg(0)?.ty, call.arg(1)?.ty) else { return None };
    Some((a, b))
}

pub(crate) fn same_type_as(call: &mut Call) -> Option<Constant> {
    let is_same = |(a, b)| extends(call.program(), a, b) && extends(call.program(), b, a);
    call.scalar_result(Scalar::logical(!are_unrelated(call) && is_same(fixed_types(call)?)))
}

pub(crate) fn extends_type_of(call: &mut Call) -> Option<Constant> {
    let is_extension = |(a, mold)| extends(call.program(), a, mold);
    call.scalar_result(Scalar::logical(!are_unrelated(call) && is_extension(fixed_types(call)?)))
}

/// The lower and upper cobounds that are declared. The last upper one depends on the number of images.
fn cobounds(call: &Call) -> Option<(shape::Extents, shape::Extents)> {
    let Shape::Explicit(bounds) = &shape::coarray(call.program(), call.arg(0)?)?.coshape else { return None };
    Some(bounds.iter().map(|bounds| (bounds.lower.as_i64(), bounds.upper.as_ref().and_then(Expr::as_i64))).unzip())
}

pub(crate) fn lcobound(call: &mut Call) -> Option<Constant> {
    per_dimension(call, &cobounds(call)?.0)
}

pub(crate) fn ucobound(call: &mut Call) -> Option<Constant> {
    per_dimension(call, &cobounds(call)?.1)
}

pub(crate) fn coshape(call: &mut Call) -> Option<Constant> {
    let (lower, upper) = cobounds(call)?;
    let extents = lower.into_iter().zip(upper).map(|(lower, upper)| upper?.checked_sub(lower?)?.checked_add(1));
    vector(call, &extents.collect::<Vec<_>>())
}
