//! What one entry of a subprogram passes for the dummy arguments of the others.

use ir::Value;
use rustc_hash::FxHashMap;
use tree::{Attributes, Characteristics, SymbolId};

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
    let with_length = |characteristics| -> Vec<SymbolId> {
        entities(characteristics).filter(|&dummy| lower.has_hidden_length(dummy, all.is_bind_c)).collect()
    };
    let [own_with_length, all_with_length] = [own, all].map(with_length);
    let (params, lengths) = params.split_at(params.len() - own_with_length.len());
    let (result, values) = params.split_at(params.len() - entities(own).count());
    let values: FxHashMap<_, _> = entities(own).zip(values.iter().copied()).collect();
    let lengths: FxHashMap<_, _> = own_with_length.into_iter().zip(lengths.iter().copied()).collect();

    let zeros = stand_in_storage(lower, entities(all), all.is_bind_c);
    let mut args = result.to_vec();
    for dummy in entities(all) {
        args.push(values.get(&dummy).copied().unwrap_or_else(|| stand_in(lower, dummy, all.is_bind_c, zeros)));
    }
    let no_length = lower.b.i64(0);
    args.extend(all_with_length.iter().map(|dummy| lengths.get(dummy).copied().unwrap_or(no_length)));
    args
}

/// Zeros, enough for the descriptor of any of these dummy arguments, or its value if that is what travels.
pub(super) fn stand_in_storage(lower: &mut Emitter, dummies: impl Iterator<Item = SymbolId>, is_bind_c: bool) -> Value {
    let structures = dummies.filter_map(|dummy| match lower.mechanism(dummy, is_bind_c) {
        Mechanism::Structure(ty) => Some(lower.layout(ty).size),
        _ => None,
    });
    let size = structures.fold(abi::descriptor::size(abi::descriptor::MAX_RANK, true) as u64, u64::max);
    let slot = lower.b.slot(size, 16);
    let bytes = lower.b.i64(size as i64);
    lower.b.fill(slot, 0, bytes);
    slot
}

/// What is passed for a dummy argument of another entry. It must not be used, but the specification expressions of
/// others may mention it.
pub(super) fn stand_in(lower: &mut Emitter, dummy: SymbolId, is_bind_c: bool, zeros: Value) -> Value {
    match lower.mechanism(dummy, is_bind_c) {
        Mechanism::Value(ty) => lower.b.zero(ty),
        _ if lower.program[dummy].has(Attributes::OPTIONAL) => lower.b.null(),
        _ => zeros,
    }
}
