//! The SELECTED_ functions, of arguments that are not constant.

use std::f64::consts::LOG10_2;

use ir::{Builder, Comparison, Value};
use target::Target;

use super::Reference;
use super::argument::number_or_default;
use super::operands::Operands;
use super::scalar::format::Format;
use crate::query::float_format;
use crate::value::ArrayValue;

/// The whole decimal digits in so many bits.
fn decimal(bits: i32) -> i128 {
    (f64::from(bits) * LOG10_2) as i128
}

/// The result paired with the first condition that holds, or else `default`.
fn first_of(b: &mut Builder, cases: &[(Value, i32)], default: i32) -> Value {
    cases.iter().rev().fold(b.i32(default), |rest, &(holds, result)| {
        let result = b.i32(result);
        b.select(holds, result, rest)
    })
}

fn smallest_kind(
    lower: &mut dyn Operands,
    reference: &Reference,
    kinds: &[u8],
    capacity: fn(i32) -> i128,
) -> ArrayValue {
    let wanted = lower.index(reference.arg(0));
    let case = |&kind: &u8| (lower.b.compare_int(Comparison::Le, wanted, capacity(8 * i32::from(kind))), kind.into());
    let cases: Vec<_> = kinds.iter().map(case).collect();
    let kind = first_of(&mut lower.b, &cases, -1);
    reference.result(lower, kind)
}

pub(super) fn selected_int_kind(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    smallest_kind(lower, reference, &Target::INTEGER_KINDS, |bits| decimal(bits - 1))
}

pub(super) fn selected_unsigned_kind(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    smallest_kind(lower, reference, &Target::INTEGER_KINDS, decimal)
}

pub(super) fn selected_logical_kind(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    smallest_kind(lower, reference, &Target::LOGICAL_KINDS, i128::from)
}

pub(super) fn selected_real_kind(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let [precision, range, radix] = [(0, 0), (1, 0), (2, 2)].map(|(position, default)| {
        let default = lower.b.i64(default);
        number_or_default(lower, reference.optional(position), default)
    });
    let real_kinds = &lower.program.target.real_kinds;
    let b = &mut lower.b;
    let mut cases = vec![(b.compare_int(Comparison::Ne, radix, 2), -5)];
    let mut any_precision = b.bool(false);
    let mut any_range = b.bool(false);
    for &kind in real_kinds {
        let format = Format::new(float_format(kind));
        let has_precision = b.compare_int(Comparison::Le, precision, decimal(format.precision - 1));
        let has_range = b.compare_int(Comparison::Le, range, decimal(1 - format.min_exponent()));
        cases.push((b.and(has_precision, has_range), kind.into()));
        (any_precision, any_range) = (b.or(any_precision, has_precision), b.or(any_range, has_range));
    }
    cases.extend([(b.and(any_precision, any_range), -4), (any_range, -1), (any_precision, -2)]);
    let kind = first_of(b, &cases, -3);
    reference.result(lower, kind)
}

pub(super) fn selected_char_kind(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let name = lower.place(reference.arg(0));
    let kind = lower.runtime_value(&abi::intrinsics::SELECTED_CHAR_KIND, &[name.address, name.length()]);
    reference.result(lower, kind)
}
