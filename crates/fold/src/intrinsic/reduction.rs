//! The reductions, the location functions and the products of vectors and matrices.

use std::cmp::Ordering;

use tree::intrinsic::Intrinsic;
use tree::{BinaryOp, Constant, Scalar, Type};

use super::Call;
use super::array::{Lines, is_selected};
use super::numeric::is_better;
use crate::operator::Operand;
use crate::real::{Float, Wide};
use crate::{bytes, conversion, operator};

/// The elements of one line that the mask selects, each with its index in the line.
type Selected<'a> = [(usize, &'a Scalar)];

/// Gives each line along DIM to a function. With DIM, there is also the shape of the results.
fn each_line<T>(
    call: &mut Call,
    mut each: impl FnMut(&mut Call, &Selected) -> Option<T>,
) -> Option<(Vec<T>, Option<Vec<i64>>)> {
    let array = call.constant(0)?;
    let dim_position = call.row.dim_position()?;
    let dimension = call.dimension(dim_position, array.dimensions.len())?;
    let mask = call.constant(dim_position + 1).filter(|_| call.row.dummy(dim_position + 1).name == "mask");
    let lines = Lines::new(array, dimension);
    call.context.allow_size(&lines.across, call.span)?;
    let results = (0..lines.count()).map(|line| {
        let selected: Vec<_> = (0..lines.length)
            .map(|index| (index, lines.offset(line, index)))
            .filter(|&(_, offset)| is_selected(mask, offset))
            .map(|(index, offset)| (index, &array.elements[offset]))
            .collect();
        each(call, &selected)
    });
    let results = results.collect::<Option<_>>()?;
    Some((results, dimension.map(|_| lines.across)))
}

fn reduce(call: &mut Call, each: impl FnMut(&mut Call, &Selected) -> Option<Scalar>) -> Option<Constant> {
    let (elements, extents) = each_line(call, each)?;
    let length = if call.ty.is_character() { call.constant(0)?.length } else { 0 };
    Some(Constant::array(call.ty, length, &extents.unwrap_or_default(), elements))
}

fn true_count(line: &Selected) -> usize {
    line.iter().filter(|(_, element)| element.as_logical() == Some(true)).count()
}

pub(crate) fn all(call: &mut Call) -> Option<Constant> {
    reduce(call, |_, line| Some(Scalar::logical(true_count(line) == line.len())))
}

pub(crate) fn any(call: &mut Call) -> Option<Constant> {
    reduce(call, |_, line| Some(Scalar::logical(true_count(line) > 0)))
}

pub(crate) fn count(call: &mut Call) -> Option<Constant> {
    reduce(call, |call, line| call.integer_result(true_count(line)))
}

pub(crate) fn parity(call: &mut Call) -> Option<Constant> {
    reduce(call, |_, line| Some(Scalar::logical(true_count(line) % 2 == 1)))
}

fn bitwise(call: &mut Call, identity: u128, op: fn(u128, u128) -> u128) -> Option<Constant> {
    reduce(call, |call, line| {
        call.bits_result(line.iter().try_fold(identity, |bits, (_, element)| Some(op(bits, element.as_bits()?)))?)
    })
}

pub(crate) fn iall(call: &mut Call) -> Option<Constant> {
    bitwise(call, u128::MAX, |a, b| a & b)
}

pub(crate) fn iany(call: &mut Call) -> Option<Constant> {
    bitwise(call, 0, |a, b| a | b)
}

pub(crate) fn iparity(call: &mut Call) -> Option<Constant> {
    bitwise(call, 0, |a, b| a ^ b)
}

/// An integer as a value of the result's type.
fn number(call: &mut Call, value: i128) -> Option<Scalar> {
    conversion::scalar(call.context, &Scalar::Integer(value), Type::Integer(1), call.ty, call.span)
}

fn apply(call: &mut Call, op: BinaryOp, left: &Scalar, right: &Scalar) -> Option<Scalar> {
    operator::apply(call.context, op, call.ty, left, right, call.span)
}

fn accumulate(call: &mut Call, identity: i128, op: BinaryOp) -> Option<Constant> {
    let identity = number(call, identity)?;
    reduce(call, |call, line| line.iter().try_fold(identity.clone(), |total, (_, next)| apply(call, op, &total, next)))
}

pub(crate) fn sum(call: &mut Call) -> Option<Constant> {
    accumulate(call, 0, BinaryOp::Add)
}

pub(crate) fn product(call: &mut Call) -> Option<Constant> {
    accumulate(call, 1, BinaryOp::Multiply)
}

pub(crate) fn norm2(call: &mut Call) -> Option<Constant> {
    let kind = call.ty.kind()?;
    reduce(call, |call, line| {
        let add = |total: Wide, (_, element): &(usize, &Scalar)| Some(total + Wide::new(element.float(kind)?).square());
        call.real_result(line.iter().try_fold(Wide::new(Float::zero(kind)), add)?.sqrt().round(kind))
    })
}

/// The first greatest or least element, or with `back` the last.
fn extreme<'a>(ty: Type, line: &Selected<'a>, wanted: Ordering, back: bool) -> Option<(usize, &'a Scalar)> {
    line.iter().copied().reduce(|best, next| {
        let is_tie = back && operator::compare(ty, next.1, best.1) == Some(Ordering::Equal);
        if is_tie || is_better(ty, next.1, best.1, wanted) { next } else { best }
    })
}

pub(crate) fn extreme_value(call: &mut Call) -> Option<Constant> {
    let is_maximum = call.is(Intrinsic::Maxval);
    let of_nothing = match call.ty {
        Type::Integer(kind) => {
            Scalar::Integer(if is_maximum { -operator::huge(kind) - 1 } else { operator::huge(kind) })
        }
        Type::Unsigned(kind) => Scalar::unsigned(if is_maximum { 0 } else { u128::MAX }, kind),
        Type::Real(kind) => Float::huge(kind).with_sign(is_maximum).into(),
        ty => {
            let code = if is_maximum { 0 } else { u32::MAX >> (32 - 8 * ty.kind()?) };
            Scalar::Character(vec![code; call.constant(0)?.length as usize].into())
        }
    };
    let wanted = if is_maximum { Ordering::Greater } else { Ordering::Less };
    reduce(call, |call, line| Some(extreme(call.ty, line, wanted, false).map_or(&of_nothing, |best| best.1).clone()))
}

/// `find` gives the index of an element in a line.
fn locate(call: &mut Call, find: impl Fn(&Selected) -> Option<usize>) -> Option<Constant> {
    let (found, extents) = each_line(call, |_, line| Some(find(line)))?;
    let subscripts: Vec<Option<usize>> = match &extents {
        Some(_) => found,
        None => {
            let mut rest = found[0];
            let next =
                |extent: i64| rest.inspect(|offset| rest = Some(offset / extent as usize)).map(|o| o % extent as usize);
            call.constant(0)?.extents().into_iter().map(next).collect()
        }
    };
    let extents = extents.unwrap_or_else(|| vec![subscripts.len() as i64]);
    let elements = subscripts.into_iter().map(|index| call.integer_result(index.map_or(0, |index| index + 1)));
    let elements: Vec<Scalar> = elements.collect::<Option<_>>()?;
    Some(Constant::array(call.ty, 0, &extents, elements))
}

pub(crate) fn extreme_location(call: &mut Call) -> Option<Constant> {
    let wanted = if call.is(Intrinsic::Maxloc) { Ordering::Greater } else { Ordering::Less };
    let ty = call.arg(0)?.ty;
    let back = call.flag(4);
    locate(call, |line| extreme(ty, line, wanted, back).map(|best| best.0))
}

pub(crate) fn findloc(call: &mut Call) -> Option<Constant> {
    let ty = call.arg(0)?.ty;
    let value = call.scalar(1)?;
    let back = call.flag(5);
    locate(call, |line| {
        let mut matches =
            line.iter().filter(|(_, element)| operator::compare(ty, element, value) == Some(Ordering::Equal));
        if back { matches.next_back() } else { matches.next() }.map(|found| found.0)
    })
}

/// Both arguments in the type of the result.
fn factors(call: &mut Call) -> Option<(Constant, Constant)> {
    let a = call.constant(0)?;
    let b = call.constant(1)?;
    Some((
        conversion::value(call.context, a, call.ty, call.span)?,
        conversion::value(call.context, b, call.ty, call.span)?,
    ))
}

fn sum_of_products<'a>(call: &mut Call, mut pairs: impl Iterator<Item = (&'a Scalar, &'a Scalar)>) -> Option<Scalar> {
    let (add, multiply) =
        if call.ty.is_arithmetic() { (BinaryOp::Add, BinaryOp::Multiply) } else { (BinaryOp::Or, BinaryOp::And) };
    let zero = bytes::decode(call.program(), &[], call.ty, 0, None)?.as_scalar()?.clone();
    pairs.try_fold(zero, |total, (a, b)| {
        let product = apply(call, multiply, a, b)?;
        apply(call, add, &total, &product)
    })
}

pub(crate) fn dot_product(call: &mut Call) -> Option<Constant> {
    let (mut a, b) = factors(call).filter(|(a, b)| a.elements.len() == b.elements.len())?;
    if let (Type::Complex(_), Type::Complex(kind)) = (call.arg(0)?.ty, a.ty) {
        a = a.try_map(a.ty, |element| Some(element.complex(kind)?.conjugate().into()))?;
    }
    let total = sum_of_products(call, a.elements.iter().zip(b.elements.iter()))?;
    call.scalar_result(total)
}

pub(crate) fn matmul(call: &mut Call) -> Option<Constant> {
    let (a, b) = factors(call)?;
    let mut extents = a.extents();
    let right = b.extents();
    let inner = extents.pop().filter(|inner| Some(inner) == right.first())?;
    let rows = extents.first().map_or(1, |&rows| rows as usize);
    extents.extend(&right[1..]);
    let size = call.context.allow_size(&extents, call.span)?;
    call.context.allow_size(&[size as i64, inner / 4], call.span)?;
    let inner = inner as usize;
    let element = |offset: usize| {
        let pairs = (0..inner).map(|k| (&a.elements[offset % rows + k * rows], &b.elements[k + offset / rows * inner]));
        sum_of_products(call, pairs)
    };
    let elements: Vec<Scalar> = (0..size).map(element).collect::<Option<_>>()?;
    Some(Constant::array(call.ty, 0, &extents, elements))
}
