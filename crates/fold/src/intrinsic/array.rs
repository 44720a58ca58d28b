//! The functions that rearrange arrays, and TRANSFER.

use tree::{Constant, Scalar, Type};

use super::Call;
use crate::{bytes, shape};

/// An array seen as the one-dimensional sections along one of its dimensions.
pub(super) struct Lines {
    /// From one element of a line to the next.
    stride: usize,
    pub length: usize,
    /// The shape without that dimension: one element for each line.
    pub across: Vec<i64>,
}

impl Lines {
    /// With no dimension, the whole array is one line.
    pub fn new(array: &Constant, dimension: Option<usize>) -> Lines {
        let Some(dimension) = dimension else {
            return Lines { stride: 1, length: array.elements.len(), across: Vec::new() };
        };
        let mut across = array.extents();
        let length = across.remove(dimension) as usize;
        Lines { stride: across[..dimension].iter().product::<i64>() as usize, length, across }
    }

    pub fn count(&self) -> usize {
        self.across.iter().product::<i64>() as usize
    }

    pub fn offset(&self, line: usize, index: usize) -> usize {
        line % self.stride + self.stride * (index + self.length * (line / self.stride))
    }
}

/// An array with the type and the length of the first argument.
fn like_first(call: &Call, extents: &[i64], elements: impl Iterator<Item = Option<Scalar>>) -> Option<Constant> {
    let length = call.constant(0)?.length;
    let elements: Vec<Scalar> =
        elements.map(|element| Some(element?.with_length(length as usize))).collect::<Option<_>>()?;
    Some(Constant::array(call.ty, length, extents, elements))
}

/// `source` gives, from an index plus the shift and a line's length, the index to copy, or none for the boundary.
fn shifted(
    call: &mut Call,
    dim_position: usize,
    boundary: Option<&Constant>,
    source: fn(i128, i128) -> Option<i128>,
) -> Option<Constant> {
    let array = call.constant(0)?;
    let lines = Lines::new(array, call.dimension(dim_position, array.dimensions.len())?.or(Some(0)));
    let mut elements = vec![None; array.elements.len()];
    for line in (0..lines.count()).take_while(|_| lines.length > 0) {
        let shift = call.constant(1)?.broadcast(line)?.as_integer()?;
        for index in 0..lines.length {
            elements[lines.offset(line, index)] =
                match source(shift.saturating_add(index as i128), lines.length as i128) {
                    Some(from) => array.elements.get(lines.offset(line, from as usize)),
                    None => boundary?.broadcast(line),
                };
        }
    }
    like_first(call, &array.extents(), elements.into_iter().map(Option::<&Scalar>::cloned))
}

pub(crate) fn for_dimension(call: &mut Call) -> Option<Constant> {
    let position = usize::try_from(call.integer(1)?).ok()?;
    Some(Constant::scalar(call.ty, call.constant(0)?.broadcast(position)?.clone()))
}

pub(crate) fn cshift(call: &mut Call) -> Option<Constant> {
    shifted(call, 2, None, |index, length| Some(index.rem_euclid(length)))
}

pub(crate) fn eoshift(call: &mut Call) -> Option<Constant> {
    let default = match call.ty {
        Type::Character(_) => Some(Constant::scalar(call.ty, Scalar::Character([].into()))),
        ty => bytes::decode(call.program(), &[], ty, 0, None),
    };
    let boundary = call.constant(2).or(default.as_ref());
    shifted(call, 3, boundary, |index, length| (0..length).contains(&index).then_some(index))
}

pub(super) fn is_selected(mask: Option<&Constant>, offset: usize) -> bool {
    mask.is_none_or(|mask| mask.broadcast(offset).and_then(Scalar::as_logical) == Some(true))
}

pub(crate) fn pack(call: &mut Call) -> Option<Constant> {
    let array = call.constant(0)?;
    let mask = call.constant(1);
    let selected = array.elements.iter().enumerate().filter(|&(offset, _)| is_selected(mask, offset));
    let mut elements: Vec<&Scalar> = selected.map(|(_, element)| element).collect();
    if let Some(vector) = call.constant(2) {
        let Some(rest) = vector.elements.get(elements.len()..) else {
            return call.error(2, &format!("must have at least the {} elements that 'mask' selects", elements.len()));
        };
        elements.extend(rest);
    }
    like_first(call, &[elements.len() as i64], elements.iter().map(|&element| Some(element.clone())))
}

pub(crate) fn unpack(call: &mut Call) -> Option<Constant> {
    let vector = call.constant(0)?;
    let mask = call.constant(1)?;
    let field = call.constant(2)?;
    let offsets = 0..mask.elements.len();
    let needed = offsets.clone().filter(|&offset| is_selected(Some(mask), offset)).count();
    if needed > vector.elements.len() {
        return call.error(0, &format!("must have at least the {needed} elements that 'mask' selects"));
    }
    let mut values = vector.elements.iter();
    let element =
        |offset| if is_selected(Some(mask), offset) { values.next() } else { field.broadcast(offset) }.cloned();
    like_first(call, &mask.extents(), offsets.map(element))
}

fn integers(constant: &Constant) -> Option<Vec<i64>> {
    constant.elements.iter().map(|element| element.as_integer()?.try_into().ok()).collect()
}

pub(crate) fn reshape(call: &mut Call) -> Option<Constant> {
    let source = call.constant(0)?;
    let extents = integers(call.constant(1)?)?;
    if extents.iter().any(|&extent| extent < 0) {
        return call.error(1, "must not be negative");
    }
    let size = extents.iter().fold(1_i64, |size, &extent| size.saturating_mul(extent)) as usize;
    if size > source.elements.len() {
        call.context.allow_size(&extents, call.span)?;
    }
    let pad = call.constant(2).map_or(&[][..], |pad| &pad.elements);
    if size > source.elements.len() && pad.is_empty() {
        return call.error(0, &format!("must have at least {size} elements, as there is no padding"));
    }
    let order = match call.constant(3) {
        Some(order) => integers(order)?,
        None => (1..=extents.len() as i64).collect(),
    };
    if order.len() != extents.len() || (1..=order.len() as i64).any(|dimension| !order.contains(&dimension)) {
        return call.error(3, &format!("must be a permutation of 1 to {}", extents.len()));
    }
    let stride = |dimension: usize| extents[..dimension].iter().fold(1_usize, |s, &e| s.saturating_mul(e as usize));
    let steps: Vec<_> = order.iter().map(|&d| d as usize - 1).map(|d| (extents[d] as usize, stride(d))).collect();
    let mut elements = vec![None; size];
    for (position, value) in source.elements.iter().chain(pad.iter().cycle()).take(size).enumerate() {
        let place =
            |(rest, offset): (usize, usize), &(extent, stride)| (rest / extent, offset + rest % extent * stride);
        elements[steps.iter().fold((position, 0), place).1] = Some(value.clone());
    }
    like_first(call, &extents, elements.into_iter())
}

pub(crate) fn spread(call: &mut Call) -> Option<Constant> {
    let source = call.constant(0)?;
    let dimension = call.dimension(1, source.dimensions.len() + 1)??;
    let copies = i64::try_from(call.integer(2)?.max(0)).ok()?;
    let mut extents = source.extents();
    extents.insert(dimension, copies);
    let size = call.context.allow_size(&extents, call.span)?;
    let inner = extents[..dimension].iter().product::<i64>() as usize;
    let element =
        |offset: usize| source.elements.get(offset % inner + offset / (inner * copies as usize) * inner).cloned();
    like_first(call, &extents, (0..size).map(element))
}

pub(crate) fn transpose(call: &mut Call) -> Option<Constant> {
    let matrix = call.constant(0)?;
    let [rows, columns] = matrix.extents()[..] else { return None };
    let element = |offset: i64| matrix.elements.get((offset / columns + offset % columns * rows) as usize).cloned();
    like_first(call, &[columns, rows], (0..rows * columns).map(element))
}

pub(crate) fn transfer(call: &mut Call) -> Option<Constant> {
    let program = call.program();
    let mold = call.arg(1)?;
    let element_size = shape::element_size(program, mold)?;
    let source = bytes::encode(program, call.constant(0)?)?;
    let count = match call.arg(2) {
        Some(_) => Some(call.in_range(2, 0, i64::MAX.into())? as i64),
        None if mold.rank == 0 => None,
        None => Some(if element_size == 0 { 0 } else { (source.len() as u64).div_ceil(element_size) as i64 }),
    };
    call.context.allow_size(&[count.unwrap_or(1), element_size.div_ceil(16).max(1) as i64], call.span)?;
    let length = if mold.ty.is_character() { shape::length(program, mold)? } else { 0 };
    let parameters = shape::constant_parameters(program, mold)?;
    bytes::decode_as(
        program,
        &source,
        Constant { parameters, ..Constant::array(mold.ty, length, count.as_slice(), []) },
    )
}
