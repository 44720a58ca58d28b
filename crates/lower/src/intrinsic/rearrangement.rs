//! The functions each of whose elements is an element of an argument, found from its indexes. They need no temporary.

use ir::{BinaryOp, Builder, Comparison, UnaryOp, Value};
use tree::Type;

use super::Reference;
use super::argument::{self, Optional, dimension, fail_if, select, select_place};
use super::operands::Operands;
use super::scalar::numeric::modulo;
use super::traversal::{inserted, pick, removed, replaced};
use crate::emit::Control;
use crate::memory::{ElementType, Scalar};
use crate::query::{number_type, stored_type};
use crate::value::{ArrayValue, Values};

pub(super) fn transpose(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let matrix = lower.array(reference.arg(0));
    let shape = vec![matrix.shape[1], matrix.shape[0]];
    ArrayValue::new(matrix.ty, shape, move |lower, indexes| matrix.element(lower, &[indexes[1], indexes[0]]))
}

pub(super) fn for_dimension(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let vector = lower.array(reference.arg(0));
    let indexes = vec![lower.index(reference.arg(1)); vector.rank()];
    let element = vector.number(lower, &indexes);
    reference.result(lower, element)
}

pub(super) fn spread(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let mut source = lower.array(reference.arg(0));
    if source.rank() > 0 {
        // Each element is needed once for each copy.
        source = ArrayValue::in_memory(lower.materialize(&source));
    }
    let rank = lower.b.i64(reference.rank as i64);
    let dim = dimension(lower, reference, 1, rank);
    let copies = lower.index(reference.arg(2));
    let copies = lower.at_least_zero(copies);
    let shape = inserted(&mut lower.b, &source.shape, dim, copies);
    ArrayValue::new(source.ty, shape, move |lower, indexes| {
        let indexes = removed(&mut lower.b, indexes, dim);
        source.element(lower, &indexes)
    })
}

/// Under `-fcheck=bounds`, an array argument must have the shape without the dimension `dim`.
fn check_across(
    lower: &mut Values,
    reference: &Reference,
    keyword: &str,
    given: &ArrayValue,
    shape: &[Value],
    dim: Value,
) {
    if lower.options.checks.bounds && given.rank() > 0 {
        for (&found, wanted) in given.shape.iter().zip(removed(&mut lower.b, shape, dim)) {
            let message =
                || format!("{keyword}= of {} has the extent {{}}, where the array has {{}}", reference.name());
            lower.check_equal([Some(found), Some(wanted)], message);
        }
    }
}

/// How one dimension is shifted: indexes from `first` up to `end` stay inside the array when `amount` is added.
#[derive(Clone, Copy)]
struct Window {
    amount: Value,
    first: Value,
    end: Value,
}

/// The arguments SHIFT and DIM.
struct Shift {
    /// `I64` values, no larger than the extent either way.
    amounts: ArrayValue,
    dim: Value,
    shape: Vec<Value>,
    /// For a scalar SHIFT, worked out before any loop.
    fixed: Option<Vec<Window>>,
}

impl Shift {
    /// `reduce` takes a shift and the extent, and gives an equivalent shift that is small enough.
    fn new(
        lower: &mut dyn Operands,
        reference: &Reference,
        shape: &[Value],
        dim_position: usize,
        reduce: fn(&mut Builder, Value, Value) -> Value,
    ) -> Shift {
        let given = lower.array(reference.arg(1));
        let rank = lower.b.i64(shape.len() as i64);
        let dim = dimension(lower, reference, dim_position, rank);
        check_across(lower, reference, "SHIFT", &given, shape, dim);
        let extent = pick(&mut lower.b, shape, dim);
        let amounts = lower.elemental(ElementType::plain(Type::Integer(8)), vec![given], move |lower, x| {
            let shift = lower.load(&x[0]);
            let shift = lower.b.convert(ir::Type::I64, shift);
            Scalar::Number(reduce(&mut lower.b, shift, extent))
        });
        let mut shift = Shift { amounts, dim, shape: shape.to_vec(), fixed: None };
        match shift.amounts.rank() {
            0 => shift.fixed = Some(shift.windows(lower, &[])),
            _ => shift.amounts = ArrayValue::in_memory(lower.copy_of(&shift.amounts)),
        }
        shift
    }

    /// One for each dimension. All but that of DIM have the amount zero.
    fn windows(&self, lower: &mut Values, indexes: &[Value]) -> Vec<Window> {
        if let Some(fixed) = &self.fixed {
            return fixed.clone();
        }
        let across = removed(&mut lower.b, indexes, self.dim);
        let amount = self.amounts.number(lower, &across);
        let b = &mut lower.b;
        let zeros = vec![b.i64(0); self.shape.len()];
        let amounts = replaced(b, &zeros, self.dim, amount);
        let window =
            |(amount, &extent)| Window { amount, first: b.unary(UnaryOp::Neg, amount), end: b.sub(extent, amount) };
        amounts.into_iter().zip(&self.shape).map(window).collect()
    }
}

pub(super) fn cshift(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let array = lower.array(reference.arg(0));
    let shift = Shift::new(lower, reference, &array.shape, 2, |b, shift, extent| {
        let period = b.binary_int(BinaryOp::Max, extent, 1);
        modulo(b, shift, period)
    });
    ArrayValue::new(array.ty, array.shape.clone(), move |lower, indexes| {
        let mut source = indexes.to_vec();
        for (index, window) in source.iter_mut().zip(shift.windows(lower, indexes)) {
            if lower.b.as_int(window.amount) != Some(0) {
                let is_inside = lower.is_before(*index, window.end);
                let around = lower.b.unary(UnaryOp::Neg, window.end);
                let distance = lower.b.select(is_inside, window.amount, around);
                *index = lower.b.add(*index, distance);
            }
        }
        array.element(lower, &source)
    })
}

/// What EOSHIFT shifts in when it is not told. The other types must have a BOUNDARY.
fn default_boundary(lower: &mut Values, ty: ElementType) -> Option<Scalar> {
    if ty.base.is_character() {
        let blanks = lower.temporary(ty, &[]);
        lower.fill_blanks(&blanks);
        return Some(Scalar::Memory(blanks));
    }
    stored_type(ty.base).map(|_| Scalar::Number(lower.b.zero(number_type(ty.base))))
}

pub(super) fn eoshift(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let array = lower.array(reference.arg(0));
    let shift = Shift::new(lower, reference, &array.shape, 3, |b, shift, extent| {
        let shift = b.min(shift, extent);
        let least = b.unary(UnaryOp::Neg, extent);
        b.max(shift, least)
    });
    let boundary = Optional::at(lower, reference, 2);
    if let Some(boundary) = &boundary {
        let check =
            |lower: &mut Values| check_across(lower, reference, "BOUNDARY", &boundary.value, &array.shape, shift.dim);
        let values: &mut Values = lower;
        values.if_then(boundary.is_present, check);
    }
    let default = default_boundary(lower, array.ty);
    ArrayValue::new(array.ty, array.shape.clone(), move |lower, indexes| {
        let mut source = indexes.to_vec();
        let mut is_inside = lower.b.bool(true);
        let zero = lower.b.i64(0);
        for (index, window) in source.iter_mut().zip(shift.windows(lower, indexes)) {
            if window.amount != zero {
                let [is_early, is_not_late] = [window.first, window.end].map(|limit| lower.is_before(*index, limit));
                let b = &mut lower.b;
                let is_not_early = b.not(is_early);
                let fits = b.and(is_not_early, is_not_late);
                // Past the end, any element will do.
                let distance = b.select(fits, window.amount, zero);
                (*index, is_inside) = (b.add(*index, distance), b.and(is_inside, fits));
            }
        }
        let inside = array.element(lower, &source);
        let across = removed(&mut lower.b, indexes, shift.dim);
        let outside = match (&boundary, &default) {
            (Some(boundary), Some(default)) => boundary.element_or(lower, &across, default),
            (Some(boundary), None) => boundary.value.element(lower, &across),
            (None, default) => default.clone().expect("the type has a default boundary"),
        };
        select(lower, is_inside, &inside, &outside)
    })
}

/// The elements in array element order, as an array of rank one.
fn flattened(lower: &mut Values, array: &ArrayValue) -> ArrayValue {
    let place = match &array.place {
        Some(place) if array.rank() == 1 => place.clone(),
        _ => {
            let place = lower.materialize_contiguous(array);
            lower.flatten(&place)
        }
    };
    ArrayValue::in_memory(place)
}

/// The elements of `source`, and then those of `pad` over and over.
fn padded(lower: &mut Values, source: &ArrayValue, pad: Optional) -> ArrayValue {
    let source = flattened(lower, source);
    let zero = lower.b.i64(0);
    let mut pad_array = pad.value;
    if let Some(mut place) = pad_array.place.clone() {
        place.dims.iter_mut().for_each(|dim| dim.extent = lower.b.select(pad.is_present, dim.extent, zero));
        pad_array = ArrayValue::in_memory(place);
    }
    let pad = flattened(lower, &pad_array);
    let size = source.shape[0];
    let period = lower.b.binary_int(BinaryOp::Max, pad.shape[0], 1);
    let has_pad = lower.b.is_nonzero(pad.shape[0]);
    let unlimited = lower.b.i64(i64::MAX);
    let available = lower.b.select(has_pad, unlimited, size);
    ArrayValue::new(source.ty, vec![available], move |lower, indexes| {
        let is_inside = lower.b.compare(Comparison::Lt, indexes[0], size);
        let beyond = lower.b.sub(indexes[0], size);
        let beyond = lower.b.binary(BinaryOp::Rem, beyond, period);
        let own = lower.b.select(is_inside, indexes[0], zero);
        let beyond = lower.b.select(is_inside, zero, beyond);
        let inside = source.element(lower, &[own]);
        let outside = pad.element(lower, &[beyond]);
        Scalar::Memory(select_place(lower, is_inside, inside.place(), outside.place()))
    })
}

/// ORDER= is a permutation if it has every dimension. That of a valid constant costs nothing.
fn require_permutation(lower: &mut Values, order: &[Value]) {
    for wanted in 1..=order.len() {
        let is_missing = order.iter().fold(lower.b.bool(true), |is_missing, &dim| {
            let differs = lower.b.compare_int(Comparison::Ne, dim, wanted as i128);
            lower.b.and(is_missing, differs)
        });
        fail_if(lower, is_missing, || format!("ORDER= of RESHAPE lacks the dimension {wanted}"));
    }
}

pub(super) fn reshape(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let source = lower.array(reference.arg(0));
    let shape = argument::leading_integers(lower, reference.arg(1), reference.rank);
    let shape: Vec<Value> = shape.into_iter().map(|extent| lower.at_least_zero(extent)).collect();
    let sequence = match Optional::at(lower, reference, 2) {
        Some(pad) => padded(lower, &source, pad),
        None if source.rank() == 1 => source,
        None => flattened(lower, &source),
    };
    let size = lower.product(&shape);
    let is_short = lower.b.compare(Comparison::Lt, sequence.shape[0], size);
    fail_if(lower, is_short, || "SOURCE= of RESHAPE has too few elements for SHAPE=".to_owned());

    let natural = (1..=reference.rank).map(|dim| lower.b.i64(dim as i64)).collect();
    let order = argument::leading_integers_or(lower, reference.optional(3), natural);
    require_permutation(lower, &order);
    let b = &mut lower.b;
    let mut strides = vec![b.i64(0); shape.len()];
    let mut stride = b.i64(1);
    for dim in order {
        let dim = b.add_int(dim, -1);
        strides = replaced(b, &strides, dim, stride);
        let extent = pick(b, &shape, dim);
        stride = b.mul(stride, extent);
    }
    ArrayValue::new(sequence.ty, shape, move |lower, indexes| {
        let position = indexes.iter().zip(&strides).fold(lower.b.i64(0), |position, (&index, &stride)| {
            let term = lower.b.mul(index, stride);
            lower.b.add(position, term)
        });
        sequence.element(lower, &[position])
    })
}
