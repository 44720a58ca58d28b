//! The functions that choose or tell a kind.

use target::Target;
use tree::{Constant, Kind, Scalar};

use super::{Call, model};
use crate::Model;

fn found(kind: Option<Kind>) -> Option<Scalar> {
    Some(Scalar::Integer(kind.map_or(-1, i128::from)))
}

pub(crate) fn kind(call: &mut Call) -> Option<Constant> {
    call.scalar_result(Scalar::Integer(call.kind_of(0)?.into()))
}

pub(crate) fn selected_char_kind(call: &mut Call) -> Option<Scalar> {
    let name: String = call.text(0)?.iter().filter_map(|&code| char::from_u32(code)).collect();
    found(match name.trim_end_matches(' ').to_ascii_lowercase().as_str() {
        "ascii" | "default" => Some(1),
        "ucs-2" => Some(2),
        "iso_10646" => Some(4),
        _ => None,
    })
}

pub(crate) fn selected_int_kind(call: &mut Call) -> Option<Scalar> {
    let range = call.integer(0)?;
    found(Target::INTEGER_KINDS.into_iter().find(|&kind| i128::from(model::integer_range(kind)) >= range))
}

pub(crate) fn selected_unsigned_kind(call: &mut Call) -> Option<Scalar> {
    let range = call.integer(0)?;
    found(Target::INTEGER_KINDS.into_iter().find(|&kind| i128::from(model::unsigned_range(kind)) >= range))
}

pub(crate) fn selected_logical_kind(call: &mut Call) -> Option<Scalar> {
    let bits = call.integer(0)?;
    found(Target::LOGICAL_KINDS.into_iter().find(|&kind| 8 * i128::from(kind) >= bits))
}

pub(crate) fn selected_real_kind(call: &mut Call) -> Option<Scalar> {
    let [precision, range] = [0, 1].map(|position| call.integer(position).unwrap_or(0));
    let has_precision = |&kind: &Kind| i128::from(Model::of(kind).precision()) >= precision;
    let has_range = |&kind: &Kind| i128::from(Model::of(kind).range()) >= range;
    let kinds = || call.program().target.real_kinds.iter().copied();
    Some(Scalar::Integer(match kinds().filter(has_precision).find(has_range) {
        _ if call.integer(2).is_some_and(|radix| radix != 2) => -5,
        Some(kind) => kind.into(),
        None => match (kinds().any(|kind| has_precision(&kind)), kinds().any(|kind| has_range(&kind))) {
            (false, true) => -1,
            (true, false) => -2,
            (false, false) => -3,
            (true, true) => -4,
        },
    }))
}

pub(crate) fn int_ptr_kind(call: &mut Call) -> Option<Constant> {
    call.scalar_result(Scalar::Integer(target::Target::ADDRESS_SIZE.into()))
}
