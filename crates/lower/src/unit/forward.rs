//! What one entry of a subprogram passes for the dummy arguments of the others.

use ir::Value;
use rustc_hash::FxHashMap;
use tree::{Attributes, Characteristics, Convention, SymbolId};

use crate::emit::Emitter;
use crate::plan::Mechanism;
use crate::query::entities;

/// The arguments for `all`, from the parameters of a procedure that has only those of `own`.
pub(super) fn forwarded_arguments(
    lower: &mut Emitter,
    own: &Characteristics,
    params: &[Value],
    all: &Characteristics,
) -> Vec<Value> {
    let own_hidden = lower.hidden_arguments(own);
    let (params, hidden) = params.split_at(params.len() - own_hidden.len());
    let (result, values) = params.split_at(params.len() - entities(own).count());
    let values: FxHashMap<_, _> = entities(own).zip(values.iter().copied()).collect();
    let hidden: FxHashMap<_, _> = own_hidden.into_iter().zip(hidden.iter().copied()).collect();

    let zeros = stand_in_storage(lower, entities(all), all.convention);
    let mut args = result.to_vec();
    for dummy in entities(all) {
        args.push(values.get(&dummy).copied().unwrap_or_else(|| stand_in(lower, dummy, all.convention, zeros)));
    }
    for (dummy, which) in lower.hidden_arguments(all) {
        args.push(hidden.get(&(dummy, which)).copied().unwrap_or_else(|| lower.b.zero(which.ty())));
    }
    args
}

/// Zeros, enough for the descriptor of any of these dummy arguments, or its value if that is what travels.
pub(super) fn stand_in_storage(
    lower: &mut Emitter,
    dummies: impl Iterator<Item = SymbolId>,
    convention: Convention,
) -> Value {
    let structures = dummies.filter_map(|dummy| Some(lower.passed_aggregate(lower.mechanism(dummy, convention))?.size));
    let size = structures.fold(abi::descriptor::size_with_addendum(abi::descriptor::MAX_RANK) as u64, u64::max);
    let slot = lower.b.slot(size, 16);
    let bytes = lower.b.i64(size as i64);
    lower.b.fill(slot, 0, bytes);
    slot
}

/// What is passed for a dummy argument of another entry. It must not be used, but the specification expressions of
/// others may mention it.
pub(super) fn stand_in(lower: &mut Emitter, dummy: SymbolId, convention: Convention, zeros: Value) -> Value {
    match lower.mechanism(dummy, convention) {
        Mechanism::Value(ty, _) => lower.b.zero(ty),
        mechanism if mechanism.is_by_value() => zeros,
        _ if lower.program[dummy].has(Attributes::OPTIONAL) => lower.b.null(),
        _ => zeros,
    }
}
