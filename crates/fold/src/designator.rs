//! Parts of constants: elements, sections, components, substrings and complex parts.

use source::Span;
use tree::shape::trip_count;
use tree::{
    Attributes, Base, Constant, ConstantDimension, Designator, Expr, Part, Program, Scalar, Shape, Subscript, SymbolId,
    Type, measures,
};

use super::Context;

/// What the parts so far select. At most one part gives it a rank.
struct Selection {
    /// The shape that an earlier part gave.
    extents: Vec<i64>,
    /// For each element of that shape, the value of the last part, which is an array only if subscripts may follow.
    values: Vec<Constant>,
}

pub(super) fn value(context: &mut Context, designator: &Designator, span: Span) -> Option<Constant> {
    let program = context.program;
    let mut current = match &designator.base {
        Base::Constant(constant) => constant.clone(),
        Base::Symbol(id) if program[*id].has(Attributes::PARAMETER) => {
            let init = program[*id].as_object()?.init.as_ref()?;
            declared_shape(program, *id, init, &[])?
        }
        Base::Symbol(_) => return None,
    };
    let mut parts = designator.parts.iter().peekable();
    while let Some(part) = parts.next() {
        current = match part {
            Part::Subscripts(subscripts) => section(context, &current, subscripts, span)?,
            Part::Component(id) => {
                let subscripts = parts.next_if(|next| matches!(next, Part::Subscripts(_)));
                let mut selection = component(program, &current, *id)?;
                if let Some(Part::Subscripts(subscripts)) = subscripts {
                    for value in &mut selection.values {
                        *value = section(context, value, subscripts, span)?;
                    }
                }
                gather(program, selection, *id, &current.parameters)?
            }
            Part::Substring { start, end } => substring(context, &current, start.as_deref(), end.as_deref(), span)?,
            Part::Re | Part::Im => current.try_map(Type::Real(current.ty.kind()?), |element| match element {
                Scalar::Complex(re, im) => Some(Scalar::Real(if matches!(part, Part::Re) { *re } else { *im })),
                _ => None,
            })?,
            Part::ImageSelector { .. } => return None,
        };
    }
    Some(current)
}

/// The value of a named constant or a component, with the bounds of its declaration.
fn declared_shape(program: &Program, id: SymbolId, value: &Constant, enclosing: &[i64]) -> Option<Constant> {
    let object = program[id].as_object()?;
    let Shape::Explicit(_) = object.shape else { return Some(value.clone()) };
    let dimensions = measures::of_object(program, object, enclosing)?.dimensions;
    let elements = match value.as_scalar() {
        Some(element) => {
            let size = dimensions.iter().try_fold(1_i64, |size, it| size.checked_mul(it.extent))?;
            (size <= super::SIZE_LIMIT).then(|| std::iter::repeat_n(element.clone(), size as usize).collect())?
        }
        None => value.elements.clone(),
    };
    Some(Constant { dimensions, elements, ..value.clone() })
}

fn component(program: &Program, parent: &Constant, id: SymbolId) -> Option<Selection> {
    if program[id].is_allocatable_or_pointer() {
        return None;
    }
    // The name, since another definition of a SEQUENCE type has other symbols.
    let components = &program[parent.ty.derived()?].components;
    let index = components.iter().position(|&other| program[other].name == program[id].name)?;
    let values = parent.elements.iter().map(|element| match element {
        Scalar::Structure(values) => declared_shape(program, id, values.get(index)?.as_ref()?, &parent.parameters),
        _ => None,
    });
    Some(Selection { extents: parent.extents(), values: values.collect::<Option<_>>()? })
}

fn gather(program: &Program, mut selection: Selection, id: SymbolId, enclosing: &[i64]) -> Option<Constant> {
    if selection.extents.is_empty() {
        return selection.values.pop();
    }
    let object = program[id].as_object()?;
    let measures::Measures { length, parameters, .. } = measures::of_object(program, object, enclosing)?;
    let elements: Vec<Scalar> =
        selection.values.iter().map(|value| value.as_scalar().cloned()).collect::<Option<_>>()?;
    Some(Constant { parameters, ..Constant::array(object.ty.base, length, &selection.extents, elements) })
}

/// The values that a subscript takes.
fn indices(dimension: ConstantDimension, subscript: &Subscript) -> Option<Vec<i128>> {
    match subscript {
        Subscript::Scalar(index) | Subscript::Vector(index) => {
            index.as_constant()?.elements.iter().map(Scalar::as_integer).collect()
        }
        Subscript::Triplet { lower, upper, stride } => {
            let or = |given: &Option<Box<Expr>>, default: i64| given.as_ref().map_or(Some(default), |e| e.as_i64());
            let first = or(lower, dimension.lower)?;
            let stride = or(stride, 1).filter(|&stride| stride != 0)?;
            let count = trip_count(first, or(upper, dimension.lower + (dimension.extent - 1))?, stride);
            // One more than the array has is enough to be out of bounds.
            let steps = 0..i128::from(count.min(dimension.extent + 1));
            Some(steps.map(|step| i128::from(first) + step * i128::from(stride)).collect())
        }
    }
}

fn section(context: &mut Context, array: &Constant, subscripts: &[Subscript], span: Span) -> Option<Constant> {
    if subscripts.len() != array.dimensions.len() {
        return None;
    }
    let pairs = || array.dimensions.iter().zip(subscripts);
    let lists: Vec<_> = pairs().map(|(dimension, subscript)| indices(*dimension, subscript)).collect::<Option<_>>()?;
    let extents: Vec<i64> = (subscripts.iter().zip(&lists))
        .filter(|(subscript, _)| !matches!(subscript, Subscript::Scalar(_)))
        .map(|(_, list)| list.len() as i64)
        .collect();
    let mut offsets = vec![0_usize; usize::from(context.allow_size(&extents, span)? > 0)];
    let mut stride = 1;
    for (number, (dimension, list)) in array.dimensions.iter().zip(lists).enumerate() {
        let mut wider = Vec::with_capacity(offsets.len() * list.len());
        for index in list.into_iter().filter(|_| !offsets.is_empty()) {
            let lower = dimension.lower;
            let upper = dimension.lower + (dimension.extent - 1);
            if index < lower.into() || index > upper.into() {
                let number = number + 1;
                let message = format!("subscript {index} is outside the bounds {lower}:{upper} of dimension {number}");
                return context.error(span, message);
            }
            let step = (index - i128::from(lower)) as usize * stride;
            wider.extend(offsets.iter().map(|offset| offset + step));
        }
        offsets = wider;
        stride *= dimension.extent as usize;
    }
    let elements: Vec<Scalar> =
        offsets.iter().map(|&offset| array.elements.get(offset).cloned()).collect::<Option<_>>()?;
    Some(Constant {
        parameters: array.parameters.clone(),
        ..Constant::array(array.ty, array.length, &extents, elements)
    })
}

fn substring(
    context: &mut Context,
    parent: &Constant,
    start: Option<&Expr>,
    end: Option<&Expr>,
    span: Span,
) -> Option<Constant> {
    let start = start.map_or(Some(1), Expr::as_i64)?;
    let end = end.map_or(Some(parent.length), Expr::as_i64)?;
    if start <= end && (start < 1 || end > parent.length) {
        return context.error(span, format!("substring {start}:{end} is outside a string of length {}", parent.length));
    }
    let range = if start <= end { start as usize - 1..end as usize } else { 0..0 };
    let result =
        parent.try_map(parent.ty, |text| Some(Scalar::Character(text.as_text()?.get(range.clone())?.into())))?;
    Some(Constant { length: range.len() as i64, ..result })
}
