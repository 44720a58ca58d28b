//! What is known at compile time of the extents, bounds and lengths of an expression.

use crate::intrinsic::{Intrinsic, RankRule};
use crate::measures::{specified, specified_length};
use crate::{
    ASSUMED_RANK, Base, BinaryOp, Call, Designator, Expr, ExprKind, IntrinsicCall, ListItem, Object, Part, Program,
    Shape, Subscript, SymbolId,
};

/// For each dimension, a value if it is known.
pub type Extents = Vec<Option<i64>>;

/// One for each dimension; none at all for an assumed rank.
pub fn extents(program: &Program, expr: &Expr) -> Vec<Option<i64>> {
    if expr.rank == 0 || expr.rank == ASSUMED_RANK {
        return Vec::new();
    }
    let known = match &expr.kind {
        ExprKind::Constant(value) => Some(value.dimensions.iter().map(|dimension| Some(dimension.extent)).collect()),
        ExprKind::Designator(designator) => designator_extents(program, designator),
        ExprKind::Parentheses(operand) | ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => {
            Some(extents(program, operand))
        }
        ExprKind::Binary(_, left, right) => Some(conforming(program, expr.rank, [&**left, &**right])),
        ExprKind::Call(call) if program[call.characteristics].is_elemental => {
            Some(conforming(program, expr.rank, call.args.iter().filter_map(|argument| argument.as_expr())))
        }
        ExprKind::Call(call) => result(program, call).map(|result| declared(program, result, &[]).1),
        ExprKind::Intrinsic(call) => intrinsic_extents(program, call, expr.rank),
        ExprKind::ArrayConstructor(array) => Some(vec![item_count(program, &array.items)]),
        ExprKind::Conditional(parts) => {
            let pairs = extents(program, &parts[1]).into_iter().zip(extents(program, &parts[2]));
            Some(pairs.map(|(first, second)| first.filter(|_| first == second)).collect())
        }
        _ => None,
    };
    known.filter(|known| known.len() == expr.rank).unwrap_or_else(|| vec![None; expr.rank])
}

pub fn constant_extents(program: &Program, expr: &Expr) -> Option<Vec<i64>> {
    if expr.rank == ASSUMED_RANK { None } else { extents(program, expr).into_iter().collect() }
}

pub fn size(program: &Program, expr: &Expr) -> Option<i64> {
    constant_extents(program, expr)?.into_iter().try_fold(1_i64, i64::checked_mul)
}

/// The number of values in `first:last:stride`. A stride of zero gives none.
pub fn trip_count(first: i64, last: i64, stride: i64) -> i64 {
    let count = (i128::from(last) - i128::from(first) + i128::from(stride)).checked_div(stride.into()).unwrap_or(0);
    count.clamp(0, i64::MAX.into()) as i64
}

/// As LBOUND gives them.
pub fn lower_bounds(program: &Program, expr: &Expr) -> Vec<Option<i64>> {
    let extents = extents(program, expr);
    let whole = whole_array(program, expr);
    let declared_lower = match (&expr.kind, whole) {
        (ExprKind::Constant(value), _) => value.dimensions.iter().map(|dimension| Some(dimension.lower)).collect(),
        (_, Some(object)) => {
            declared(
                program,
                object,
                &expr.as_designator().map_or(Vec::new(), |whole| enclosing_parameters(program, whole)),
            )
            .0
        }
        _ => vec![Some(1); extents.len()],
    };
    let assumed_size = whole.filter(|object| object.shape.is_assumed_size()).map(|_| extents.len() - 1);
    let bound = |(dimension, (lower, extent))| match (lower, extent) {
        (Some(1), _) | (_, Some(0)) => Some(1),
        (_, None) if assumed_size != Some(dimension) => None,
        _ => lower,
    };
    declared_lower.into_iter().zip(extents).enumerate().map(bound).collect()
}

/// The array variable or component that the expression names whole.
pub fn whole_array<'a>(program: &'a Program, expr: &Expr) -> Option<&'a Object> {
    let object = program[expr.as_designator()?.whole_symbol()?].as_object()?;
    (expr.rank > 0 && object.shape.rank() != Some(0)).then_some(object)
}

fn result<'a>(program: &'a Program, call: &Call) -> Option<&'a Object> {
    program[program[call.characteristics].result?].as_object()
}

/// The length parameters of an entity, from those of the structure that it is a component of.
fn own_parameters(program: &Program, id: SymbolId, enclosing: &[Option<i64>]) -> Vec<Option<i64>> {
    let lengths = program[id].as_object().map_or(&[][..], |object| &object.ty.length_parameters);
    lengths.iter().map(|length| specified_length(program, length, enclosing)).collect()
}

/// The length parameters of the structure whose component a designator ends in.
fn enclosing_parameters(program: &Program, designator: &Designator) -> Vec<Option<i64>> {
    let mut symbols = designator.symbols();
    symbols.next_back();
    symbols.fold(base_parameters(designator), |enclosing, id| own_parameters(program, id, &enclosing))
}

/// Those of the constant that a designator starts with, if it does.
fn base_parameters(designator: &Designator) -> Vec<Option<i64>> {
    let Base::Constant(value) = &designator.base else { return Vec::new() };
    value.parameters.iter().copied().map(Some).collect()
}

/// The lower bounds and the extents that a declaration gives.
fn declared(program: &Program, object: &Object, parameters: &[Option<i64>]) -> (Extents, Extents) {
    match &object.shape {
        Shape::Explicit(bounds) => (bounds.iter())
            .map(|bounds| {
                let lower = specified(program, &bounds.lower, parameters);
                let upper = bounds.upper.as_ref().and_then(|upper| specified(program, upper, parameters));
                (lower, lower.zip(upper).map(|(lower, upper)| trip_count(lower, upper, 1)))
            })
            .unzip(),
        Shape::Assumed(lower) => (lower.iter().map(Expr::as_i64).collect(), vec![None; lower.len()]),
        Shape::Deferred(rank) if object.selector.dimensions.len() == *rank => {
            object.selector.dimensions.iter().copied().unzip()
        }
        Shape::Deferred(rank) => (vec![None; *rank], vec![None; *rank]),
        Shape::Scalar | Shape::AssumedRank => (Vec::new(), Vec::new()),
    }
}

/// The shape of an elemental operation, from whichever operands tell.
fn conforming<'a>(program: &Program, rank: usize, operands: impl IntoIterator<Item = &'a Expr>) -> Extents {
    let mut known = vec![None; rank];
    for operand in operands {
        if known.contains(&None) {
            known.iter_mut().zip(extents(program, operand)).for_each(|(known, extent)| *known = known.or(extent));
        }
    }
    known
}

fn designator_extents(program: &Program, designator: &Designator) -> Option<Extents> {
    let mut parameters = base_parameters(designator);
    let mut of_symbol = |id: SymbolId| {
        let own = own_parameters(program, id, &parameters);
        Some(declared(program, program[id].as_object()?, &std::mem::replace(&mut parameters, own)))
    };
    let (mut lower, mut extent) = match &designator.base {
        Base::Symbol(id) => of_symbol(*id)?,
        Base::Constant(value) => value.dimensions.iter().map(|d| (Some(d.lower), Some(d.extent))).unzip(),
    };
    for part in &designator.parts {
        match part {
            Part::Component(id) if extent.is_empty() => (lower, extent) = of_symbol(*id)?,
            Part::Component(_) => break,
            Part::Subscripts(subscripts) => {
                let dimensions = subscripts.iter().zip(lower.iter().zip(&extent));
                extent = dimensions
                    .filter_map(|(subscript, (&lower, &extent))| subscript_extent(program, subscript, lower, extent))
                    .collect();
            }
            _ => {}
        }
    }
    Some(extent)
}

/// None for a scalar subscript.
fn subscript_extent(
    program: &Program,
    subscript: &Subscript,
    first: Option<i64>,
    extent: Option<i64>,
) -> Option<Option<i64>> {
    match subscript {
        Subscript::Scalar(_) => None,
        Subscript::Vector(vector) => Some(size(program, vector)),
        Subscript::Triplet { lower: None, upper: None, stride: None } => Some(extent),
        Subscript::Triplet { lower, upper, stride } => Some((|| {
            let or = |given: &Option<Box<Expr>>, default: Option<i64>| given.as_ref().map_or(default, |e| e.as_i64());
            let last = first.zip(extent).and_then(|(first, extent)| first.checked_add(extent - 1));
            Some(trip_count(or(lower, first)?, or(upper, last)?, or(stride, Some(1)).filter(|&stride| stride != 0)?))
        })()),
    }
}

fn item_count(program: &Program, items: &[ListItem<Expr>]) -> Option<i64> {
    items.iter().try_fold(0_i64, |count, item| {
        count.checked_add(match item {
            ListItem::Single(value) => size(program, value)?,
            ListItem::ImpliedDo(control, body) => {
                let step = control.step.as_ref().map_or(Some(1), Expr::as_i64).filter(|&step| step != 0)?;
                trip_count(control.start.as_i64()?, control.end.as_i64()?, step)
                    .checked_mul(item_count(program, body)?)?
            }
        })
    })
}

fn intrinsic_extents(program: &Program, call: &IntrinsicCall, rank: usize) -> Option<Extents> {
    let arg = |position: usize| call.args.get(position)?.as_ref();
    let integer = |position| arg(position)?.as_i64();
    let integers = |position| -> Option<Extents> {
        let values = &arg(position)?.as_constant()?.elements;
        Some(values.iter().map(|value| value.as_integer()?.try_into().ok()).collect())
    };
    let of = |position| Some(extents(program, arg(position)?));
    let first_rank = || Some(vec![i64::try_from(arg(0)?.rank).ok()]);
    let corank = || Some(vec![Some(corank(program, arg(0)?) as i64)]);
    let row = call.id.signature();
    match call.id {
        _ if call.id.is_elemental() => {
            let operands = call.args.iter().enumerate().filter(|(position, _)| row.dummy(*position).is_elemental());
            Some(conforming(program, rank, operands.filter_map(|(_, operand)| operand.as_ref())))
        }
        Intrinsic::BesselJnRange | Intrinsic::BesselYnRange => {
            Some(vec![Some(trip_count(integer(0)?, integer(1)?, 1))])
        }
        Intrinsic::Lbound | Intrinsic::Ubound | Intrinsic::Shape => first_rank(),
        Intrinsic::Coshape | Intrinsic::Lcobound | Intrinsic::Ucobound | Intrinsic::ThisImageCosubscripts => corank(),
        Intrinsic::Matmul => {
            let mut rows = of(0)?;
            let columns = of(1)?;
            rows.pop();
            Some(rows.into_iter().chain(columns.into_iter().skip(1)).collect())
        }
        Intrinsic::Pack => of(2).filter(|_| !may_be_absent(program, arg(2))),
        Intrinsic::Reshape => integers(1),
        Intrinsic::Spread => {
            let mut result = of(0)?;
            let dimension = usize::try_from(integer(1)? - 1).ok().filter(|&dimension| dimension <= result.len())?;
            result.insert(dimension, integer(2).map(|copies| copies.max(0)));
            Some(result)
        }
        Intrinsic::Transfer => match arg(2) {
            Some(size) => Some(vec![size.as_i64()]),
            None => {
                let total = element_size(program, arg(0)?)?.checked_mul(size(program, arg(0)?)? as u64)?;
                let element = element_size(program, arg(1)?)?;
                Some(vec![Some(if element == 0 { 0 } else { total.div_ceil(element) as i64 })])
            }
        },
        Intrinsic::Transpose => Some(of(0)?.into_iter().rev().collect()),
        _ => match (row.rank, row.dim_position().and_then(arg)) {
            (RankRule::Like(position), _) => of(position),
            (RankRule::Located, None) => first_rank(),
            (RankRule::Reduced | RankRule::Located, Some(dim)) => {
                let mut result = of(0)?;
                let dimension =
                    usize::try_from(dim.as_i64()? - 1).ok().filter(|&dimension| dimension < result.len())?;
                result.remove(dimension);
                Some(result)
            }
            _ => None,
        },
    }
}

/// Whether an argument is one that an absent optional dummy argument may stand for.
pub fn may_be_absent(program: &Program, argument: Option<&Expr>) -> bool {
    match argument.map(|argument| &argument.kind) {
        Some(ExprKind::Convert(operand)) => may_be_absent(program, Some(operand)),
        Some(ExprKind::Designator(Designator { base: Base::Symbol(id), parts })) => {
            parts.is_empty() && program[*id].has(crate::Attributes::OPTIONAL)
        }
        _ => false,
    }
}

/// The coarray that the expression is, or is a part of.
pub fn coarray<'a>(program: &'a Program, expr: &Expr) -> Option<&'a Object> {
    let designator = expr.as_designator()?;
    if designator.parts.iter().any(|part| matches!(part, Part::ImageSelector { .. })) {
        return None;
    }
    for id in designator.symbols().rev() {
        match program[id].as_object()? {
            object if object.coshape.rank() != Some(0) => return Some(object),
            _ if program[id].is_allocatable_or_pointer() => break,
            _ => {}
        }
    }
    None
}

pub fn corank(program: &Program, expr: &Expr) -> usize {
    coarray(program, expr).and_then(|object| object.coshape.rank()).unwrap_or(0)
}

/// The bytes of one element.
pub fn element_size(program: &Program, expr: &Expr) -> Option<u64> {
    if expr.ty.is_polymorphic() || (expr.ty.kind().is_none() && expr.ty.derived().is_none()) {
        return None;
    }
    let count = if expr.ty.is_character() { length(program, expr)? } else { 1 };
    let is_varying = crate::layout::has_varying_size(program, expr.ty);
    let parameters = if is_varying { constant_parameters(program, expr)? } else { Box::default() };
    crate::layout::of_element(program, expr.ty, 1, &parameters).size.checked_mul(count as u64)
}

/// Of a character expression.
pub fn length(program: &Program, expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Constant(value) => Some(value.length),
        ExprKind::Designator(designator) => designator_length(program, designator),
        ExprKind::Parentheses(operand) | ExprKind::Convert(operand) => length(program, operand),
        ExprKind::Binary(BinaryOp::Concatenate, left, right) => {
            length(program, left)?.checked_add(length(program, right)?)
        }
        ExprKind::Call(call) => result(program, call)?.ty.constant_length(),
        ExprKind::Intrinsic(call) => intrinsic_length(program, call.id, &call.args),
        ExprKind::ArrayConstructor(array) => match &array.length {
            Some(length) => length.as_i64().map(|length| length.max(0)),
            None => item_length(program, &array.items),
        },
        ExprKind::Conditional(parts) => {
            length(program, &parts[1]).filter(|&first| Some(first) == length(program, &parts[2]))
        }
        _ => None,
    }
}

/// The length of the values of an array constructor: that of the longest, as an extension.
pub fn item_length(program: &Program, items: &[ListItem<Expr>]) -> Option<i64> {
    let lengths = items.iter().map(|item| match item {
        ListItem::Single(value) => length(program, value),
        ListItem::ImpliedDo(_, body) => item_length(program, body),
    });
    lengths.collect::<Option<Vec<_>>>()?.into_iter().max()
}

fn designator_length(program: &Program, designator: &Designator) -> Option<i64> {
    let whole = || match (designator.symbols().next_back(), &designator.base) {
        (None, Base::Constant(value)) => Some(value.length),
        (last, _) => {
            let length = program[last?].as_object()?.ty.length.as_ref()?;
            Some(specified_length(program, length, &enclosing_parameters(program, designator))?.max(0))
        }
    };
    let Some(Part::Substring { start, end }) = designator.parts.last() else { return whole() };
    let variable = |bound: &Option<Box<Expr>>| match bound.as_ref()?.as_designator()? {
        Designator { base: Base::Symbol(id), parts } if parts.is_empty() => Some(*id),
        _ => None,
    };
    if variable(start).is_some() && variable(start) == variable(end) {
        return Some(1);
    }
    let start = start.as_ref().map_or(Some(1), |start| start.as_i64())?;
    Some(trip_count(start, end.as_ref().map_or_else(whole, |end| end.as_i64())?, 1))
}

pub fn intrinsic_length(program: &Program, id: Intrinsic, args: &[Option<Expr>]) -> Option<i64> {
    let of = |position: usize| length(program, args.get(position)?.as_ref()?);
    match id {
        Intrinsic::Char => Some(1),
        Intrinsic::Trim => None,
        Intrinsic::Ctime | Intrinsic::Fdate => Some(abi::intrinsics::DATE_LENGTH as i64),
        Intrinsic::Repeat => of(0)?.checked_mul(args[1].as_ref()?.as_i64()?.max(0)),
        Intrinsic::Transfer => of(1),
        Intrinsic::Merge => of(0).filter(|&first| of(1).is_none_or(|second| first == second)),
        Intrinsic::Max | Intrinsic::Min => (args.iter().flatten())
            .map(|operand| length(program, operand).filter(|_| !may_be_absent(program, Some(operand))))
            .try_fold(0, |longest, length| Some(length?.max(longest))),
        _ => of(0),
    }
}

/// The value of a length parameter of the declared type, if it is constant.
pub fn length_parameter(program: &Program, entity: &Expr, index: usize) -> Option<i64> {
    match &entity.kind {
        ExprKind::Constant(value) => value.parameters.get(index).copied(),
        ExprKind::Designator(designator) => {
            let of = |enclosing: Vec<_>, id| own_parameters(program, id, &enclosing);
            *designator.symbols().fold(base_parameters(designator), of).get(index)?
        }
        ExprKind::Parentheses(operand) => length_parameter(program, operand, index),
        ExprKind::Call(call) => specified_length(program, result(program, call)?.ty.length_parameters.get(index)?, &[]),
        ExprKind::StructureConstructor(values) => {
            values.get(program[entity.ty.derived()?].components.len() + index)?.as_ref()?.as_i64()
        }
        ExprKind::ArrayConstructor(array) => array.length_parameters.get(index)?.as_i64(),
        _ => None,
    }
}

/// All of them, or none.
pub fn constant_parameters(program: &Program, entity: &Expr) -> Option<Box<[i64]>> {
    let count = entity.ty.derived().map_or(0, |id| program[id].length_parameters.len());
    (0..count).map(|index| length_parameter(program, entity, index)).collect()
}
