//! Actual arguments that may be absent, and choices between values.

use ir::{Access, Comparison, Value};
use tree::{Expr, ExprKind, ListItem, Scalar as Constant};

use super::Reference;
use super::operands::Operands;
use crate::emit::Control;
use crate::memory::{DynamicType, ElementType, Lasts, Parameters, Place, Scalar};
use crate::query::{self, number_type, stored_type};
use crate::value::{ArrayValue, Values};

/// An actual argument that may turn out to be absent when the program runs.
#[derive(Clone)]
pub(super) struct Optional {
    /// A numeric scalar has been read, as zero if it is absent. Anything else may be read only if it is present.
    pub value: ArrayValue,
    /// A `Bool`.
    pub is_present: Value,
}

impl Optional {
    pub fn new(lower: &mut dyn Operands, expr: &Expr) -> Optional {
        let variable = if let ExprKind::Convert(operand) = &expr.kind { operand } else { expr };
        if lower.dummy_presence(variable).is_none() && !query::is_handle(lower.program, variable) {
            return Optional { value: lower.array(expr), is_present: lower.b.bool(true) };
        }
        let (mut value, presence) = lower.optional_argument(variable);
        let ty = expr.ty;
        let is_present = lower.is_present(presence);
        if variable.ty != ty {
            let from = variable.ty;
            let element = ElementType { base: ty, ..value.ty };
            value = lower.elemental(element, vec![value], move |lower, x| lower.convert(from, ty, &x[0]));
        }
        let mut argument = Optional { value, is_present };
        if expr.rank == 0 && stored_type(ty).is_some() {
            let zero = lower.b.zero(number_type(ty));
            let number = argument.number_or(lower, &[], zero);
            argument.value = ArrayValue::scalar(ElementType::plain(ty), Scalar::Number(number));
        }
        argument
    }

    pub fn at(lower: &mut dyn Operands, reference: &Reference, position: usize) -> Option<Optional> {
        reference.optional(position).map(|expr| Optional::new(lower, expr))
    }

    /// An element, converted to the type of `default`.
    pub fn number_or(&self, lower: &mut Values, indexes: &[Value], default: Value) -> Value {
        let ty = lower.b.ty(default);
        let given = |lower: &mut Values| {
            let element = self.value.element(lower, indexes);
            let number = number_or_ordinal(lower, &element);
            lower.convert_number(ty, number)
        };
        lower.choose(self.is_present, ty, given, |_| default)
    }

    pub fn element_or(&self, lower: &mut Values, indexes: &[Value], default: &Scalar) -> Scalar {
        if stored_type(self.value.ty.base).is_some() {
            let default = lower.load(default);
            return Scalar::Number(self.number_or(lower, indexes, default));
        }
        let element = self.value.element(lower, indexes);
        select(lower, self.is_present, &element, default)
    }
}

/// An element of an argument that may not have been given at all.
pub(super) fn number_or(lower: &mut Values, argument: &Option<Optional>, indexes: &[Value], default: Value) -> Value {
    argument.as_ref().map_or(default, |argument| argument.number_or(lower, indexes, default))
}

/// A number, or as an `I32` the ordinal of a value of an enum type or of a like type.
pub(super) fn number_or_ordinal(lower: &mut Values, scalar: &Scalar) -> Value {
    match scalar {
        Scalar::Memory(place) if let Some(id) = place.ty.base.derived() => {
            let kind = lower.program.ordinal_type(id).kind().expect("an ordinal is an integer");
            let ordinal = lower.load_content(place, ir::Type::Int(8 * kind));
            lower.b.convert(ir::Type::I32, ordinal)
        }
        _ => lower.load(scalar),
    }
}

/// Defines an optional numeric argument, if it is present.
pub(super) fn define(lower: &mut dyn Operands, argument: Option<&Expr>, value: Value) {
    let Some(argument) = argument else { return };
    let (variable, presence) = lower.optional_argument(argument);
    let is_present = lower.is_present(presence);
    lower.if_then(is_present, |lower| {
        let element = variable.element(lower, &[]);
        lower.store(element.place(), value);
    });
}

/// One of two scalars of the same type. Numbers may both be read.
pub(super) fn select(lower: &mut Values, condition: Value, if_true: &Scalar, if_false: &Scalar) -> Scalar {
    match (if_true, if_false) {
        (Scalar::Memory(if_true), Scalar::Memory(if_false))
            if stored_type(if_true.ty.base).is_none() || !lower.choices.reads_ahead =>
        {
            Scalar::Memory(select_place(lower, condition, if_true, if_false))
        }
        (Scalar::Number(number), _) | (_, Scalar::Number(number)) if !lower.choices.reads_ahead => {
            let ty = lower.b.ty(*number);
            Scalar::Number(lower.choose(condition, ty, |lower| lower.load(if_true), |lower| lower.load(if_false)))
        }
        _ => {
            let if_true = lower.load(if_true);
            let if_false = lower.load(if_false);
            Scalar::Number(lower.b.select(condition, if_true, if_false))
        }
    }
}

/// One of two scalars in memory, neither of which is read.
pub(super) fn select_place(lower: &mut Values, condition: Value, if_true: &Place, if_false: &Place) -> Place {
    let mut ty = if_true.ty;
    if let Some((length, other)) = ty.length.zip(if_false.ty.length) {
        ty.length = Some(lower.b.select(condition, length, other));
    }
    if let Some(dynamic) = ty.dynamic {
        let other = lower.dynamic_type(&if_false.ty);
        ty.dynamic = Some(DynamicType {
            size: lower.b.select(condition, dynamic.size, other.size),
            code: lower.b.select(condition, dynamic.code, other.code),
            info: lower.b.select(condition, dynamic.info, other.info),
        });
        let [first, second] = [if_true, if_false].map(|place| lower.parameters_address(&place.ty));
        ty.parameters = Some(Parameters::at(lower.b.select(condition, first, second), Lasts::ThisFunction));
    }
    let access = Access { unaligned: if_true.access.unaligned || if_false.access.unaligned, ..Access::default() };
    Place { access, ..Place::scalar(ty, lower.b.select(condition, if_true.address, if_false.address)) }
}

/// The first elements of an integer array of rank one, as `I64` values. Those that are constants stay so.
pub(super) fn leading_integers(lower: &mut dyn Operands, expr: &Expr, count: usize) -> Vec<Value> {
    let known: Option<Vec<Value>> = match &expr.kind {
        ExprKind::Constant(constant) => (constant.elements.iter())
            .map(|element| if let Constant::Integer(value) = element { Some(lower.b.i64(*value as i64)) } else { None })
            .collect(),
        ExprKind::ArrayConstructor(constructor) => {
            let scalars = constructor.items.iter().map(|item| match item {
                ListItem::Single(item) if item.rank == 0 => Some(item),
                _ => None,
            });
            let scalars: Option<Vec<&Expr>> = scalars.collect();
            scalars.map(|scalars| scalars.into_iter().map(|item| lower.index(item)).collect())
        }
        _ => None,
    };
    if let Some(values) = known.as_ref().and_then(|values| values.get(..count)) {
        return values.to_vec();
    }
    let array = lower.array(expr);
    let element = |position| {
        let index = lower.b.i64(position as i64);
        let value = array.number(lower, &[index]);
        lower.b.convert(ir::Type::I64, value)
    };
    (0..count).map(element).collect()
}

/// Like [`leading_integers`], for an optional argument with a default for each element.
pub(super) fn leading_integers_or(lower: &mut dyn Operands, expr: Option<&Expr>, defaults: Vec<Value>) -> Vec<Value> {
    let Some(expr) = expr else { return defaults };
    if !query::is_variable(lower.program, expr) {
        return leading_integers(lower, expr, defaults.len());
    }
    let argument = Optional::new(lower, expr);
    let element = |(default, position)| {
        let index = lower.b.i64(position);
        argument.number_or(lower, &[index], default)
    };
    defaults.into_iter().zip(0..).map(element).collect()
}

/// Error termination if `is_wrong`.
pub(super) fn fail_if(lower: &mut Values, is_wrong: Value, message: impl FnOnce() -> String) {
    lower.if_then(is_wrong, |lower| lower.fail(&message()));
}

/// The argument DIM, which defaults to the first dimension, counted from zero and checked against a rank.
pub(super) fn dimension(lower: &mut dyn Operands, reference: &Reference, position: usize, rank: Value) -> Value {
    let one = lower.b.i64(1);
    let dim = number_or_default(lower, reference.optional(position), one);
    let dim = lower.b.binary(ir::BinaryOp::WrappingSub, dim, one);
    let is_wrong = lower.b.compare(Comparison::UnsignedLe, rank, dim);
    fail_if(lower, is_wrong, || format!("DIM= of {} is not a dimension of the array", reference.name()));
    if lower.b.as_int(rank) == Some(1) { lower.b.i64(0) } else { dim }
}

/// A scalar argument, converted to the type of `default`.
pub(crate) fn number_or_default(lower: &mut dyn Operands, expr: Option<&Expr>, default: Value) -> Value {
    let argument = expr.map(|expr| Optional::new(lower, expr));
    number_or(lower, &argument, &[], default)
}
