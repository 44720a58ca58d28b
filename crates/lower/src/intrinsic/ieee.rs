//! The procedures of the IEEE modules that touch the floating-point environment or make a derived type.

use abi::function::Function;
use abi::intrinsics as library;
use abi::intrinsics::ieee::flag;
use ir::{Comparison, MathFn, Value};
use tree::intrinsic::Intrinsic;

use super::Reference;
use super::argument::{Optional, define, number_or_ordinal};
use super::elemental::map;
use super::operands::Operands;
use super::scalar::format::{Format, Parts};
use super::scalar::{ieee as arithmetic, numeric};
use crate::emit::Control;
use crate::memory::Scalar;
use crate::query::number_type;
use crate::value::{ArrayValue, Values};

fn signal_if(lower: &mut Values, condition: Value, exception: i32) {
    lower.if_then(condition, |lower| {
        let exception = lower.b.i32(exception);
        lower.runtime(&library::IEEE_SIGNAL, &[exception]);
    });
}

pub(super) fn class(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let ty = reference.element_type();
    let x = lower.array(reference.arg(0));
    lower.elemental(ty, vec![x], move |lower, x| {
        let x = lower.load(&x[0]);
        let result = lower.temporary(ty, &[]);
        let class = arithmetic::class(&mut lower.b, x);
        lower.store_bits(&result, class);
        Scalar::Memory(result)
    })
}

/// X gives only its kind and its shape, and need not be defined.
pub(super) fn value(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let x = lower.array_unread(reference.arg(0));
    let classes = lower.array(reference.arg(1));
    let format = Format::of_type(number_type(reference.ty));
    ArrayValue::new(reference.element_type(), lower.common_shape([&x, &classes]), move |lower, indexes| {
        let class = classes.element(lower, indexes);
        let class = number_or_ordinal(lower, &class);
        Scalar::Number(arithmetic::value(&mut lower.b, format, class))
    })
}

pub(super) fn logb(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    map(lower, reference, |lower, x| {
        let is_zero = Parts::of(&mut lower.b, x[0]).is_zero(&mut lower.b);
        signal_if(lower, is_zero, flag::DIVIDE_BY_ZERO);
        arithmetic::logb(&mut lower.b, x[0])
    })
}

pub(super) fn rint(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let x = lower.array(reference.arg(0));
    let mode = Optional::at(lower, reference, 1);
    ArrayValue::new(x.ty, x.shape.clone(), move |lower, indexes| {
        let x = x.number(lower, indexes);
        let in_current_mode = |lower: &mut Values| lower.b.math(MathFn::Rint, &[x]);
        let Some(mode) = &mode else { return Scalar::Number(in_current_mode(lower)) };
        let in_given_mode = |lower: &mut Values| {
            let mode = mode.value.element(lower, indexes);
            let mode = number_or_ordinal(lower, &mode);
            arithmetic::round(&mut lower.b, x, mode)
        };
        Scalar::Number(lower.choose(mode.is_present, lower.b.ty(x), in_given_mode, in_current_mode))
    })
}

pub(super) fn int(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let ty = number_type(reference.ty);
    map(lower, reference, move |lower, x| {
        let b = &mut lower.b;
        let whole = arithmetic::round(b, x[0], x[1]);
        let fits = numeric::fits_integer(b, whole, ty);
        let negative = Parts::of(b, whole).negative;
        let huge = b.int(ty, numeric::huge_integer(ty));
        let least = b.not(huge);
        let is_invalid = b.not(fits);
        let limit = b.select(negative, least, huge);
        signal_if(lower, is_invalid, flag::INVALID);
        lower.choose(fits, ty, |lower| lower.b.convert(ty, whole), |_| limit)
    })
}

/// Which NaNs make a comparison invalid.
#[derive(Clone, Copy)]
pub(super) enum Invalid {
    AnyNan,
    SignalingNan,
}

/// Whether the processor's own comparison signals depends on the kind and on the optimiser, so this compares integers.
pub(super) fn compare(
    lower: &mut dyn Operands,
    reference: &Reference,
    comparison: Comparison,
    invalid: Invalid,
) -> ArrayValue {
    map(lower, reference, move |lower, x| {
        let b = &mut lower.b;
        let is_unordered = arithmetic::unordered(b, x[0], x[1]);
        let [left, right] = [x[0], x[1]].map(|operand| Parts::of(b, operand).rank(b));
        let ordered = b.compare(comparison, left, right);
        let unordered = b.bool(comparison == Comparison::Ne);
        let answer = b.select(is_unordered, unordered, ordered);
        let is_invalid = match invalid {
            Invalid::AnyNan => is_unordered,
            Invalid::SignalingNan => {
                let [left, right] = [x[0], x[1]].map(|operand| arithmetic::is_signaling(b, operand));
                b.or(left, right)
            }
        };
        signal_if(lower, is_invalid, flag::INVALID);
        answer
    })
}

fn ordinal(lower: &mut dyn Operands, reference: &Reference) -> Value {
    let value = lower.scalar(reference.arg(0));
    number_or_ordinal(lower, &value)
}

pub(super) fn support_rounding(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let mode = ordinal(lower, reference);
    let answer = arithmetic::supports_rounding(&mut lower.b, mode);
    reference.result(lower, answer)
}

pub(super) fn get_rounding_mode(lower: &mut dyn Operands, reference: &Reference) {
    let variable = lower.place(reference.arg(0));
    let mode = lower.runtime_value(&library::IEEE_ROUNDING, &[]);
    lower.store_bits(&variable, mode);
}

pub(super) fn set_rounding_mode(lower: &mut dyn Operands, reference: &Reference) {
    let mode = ordinal(lower, reference);
    // No kind has another radix, so its mode has no effect.
    let two = lower.b.i64(2);
    let radix = super::argument::number_or_default(lower, reference.optional(1), two);
    let is_binary = lower.b.compare(ir::Comparison::Eq, radix, two);
    let lower: &mut crate::value::Values = lower;
    lower.if_then(is_binary, |lower| _ = lower.runtime(&library::IEEE_SET_ROUNDING, &[mode]));
}

pub(super) fn get_underflow_mode(lower: &mut dyn Operands, reference: &Reference) {
    let gradual = lower.runtime_value(&library::IEEE_GRADUAL_UNDERFLOW, &[]);
    define(lower, reference.optional(0), gradual);
}

pub(super) fn set_underflow_mode(lower: &mut dyn Operands, reference: &Reference) {
    let gradual = lower.number(reference.arg(0));
    lower.runtime(&library::IEEE_SET_GRADUAL_UNDERFLOW, &[gradual]);
}

/// IEEE_GET_FLAG and IEEE_GET_HALTING_MODE.
pub(super) fn get_flags(lower: &mut dyn Operands, reference: &Reference) {
    let function = if reference.id == Intrinsic::IeeeGetFlag { library::IEEE_FLAGS } else { library::IEEE_HALTING };
    let flags = lower.array(reference.arg(0));
    let answers = lower.array_unread(reference.arg(1));
    let set = lower.runtime_value(&function, &[]);
    lower.for_each_index(&answers.shape, |lower, indexes| {
        let flag = flags.element(lower, indexes);
        let answer = answers.element(lower, indexes);
        let flag = number_or_ordinal(lower, &flag);
        let member = lower.b.and(set, flag);
        let is_member = lower.b.is_nonzero(member);
        lower.store(answer.place(), is_member);
    });
}

/// IEEE_SET_FLAG and IEEE_SET_HALTING_MODE.
pub(super) fn set_flags(lower: &mut dyn Operands, reference: &Reference) {
    let function =
        if reference.id == Intrinsic::IeeeSetFlag { library::IEEE_SET_FLAGS } else { library::IEEE_SET_HALTING };
    let flags = lower.array(reference.arg(0));
    let values = lower.array(reference.arg(1));
    lower.for_each_index(&flags.shape, |lower, indexes| {
        let flag = flags.element(lower, indexes);
        let args = [number_or_ordinal(lower, &flag), values.number(lower, indexes)];
        lower.runtime(&function, &args);
    });
}

/// The subroutines that save and restore the status or the modes.
pub(super) fn transfer_status(lower: &mut dyn Operands, reference: &Reference, function: &Function) {
    let status = lower.place(reference.arg(0));
    lower.runtime(function, &[status.address]);
}
