//! The collective subroutines. The data is the first argument of each, and the last three are an image, STAT and ERRMSG.

use abi::images as prif;
use ir::{Comparison, Linkage, Param, Returns, Signature, Value};
use tree::intrinsic::Intrinsic;
use tree::{BinaryOp, CharacteristicsId, Relation, Status, Type};

use super::Reference;
use super::argument::number_or_default;
use super::operands::Operands;
use super::reduction::characteristics;
use crate::emit::{Control, Emitter};
use crate::memory::{ElementLoops, Place, Scalar, Strides};
use crate::plan::Delivery;
use crate::value::{ArrayValue, ResultSpec, Target, Values};

fn named_image(lower: &mut dyn Operands, reference: &Reference) -> Value {
    let none = lower.b.i64(prif::NO_INDEX);
    number_or_default(lower, reference.optional(reference.args.len() - 3), none)
}

fn report(lower: &mut dyn Operands, reference: &Reference, code: Value) {
    let [.., stat, errmsg] = reference.args else { unreachable!("not a collective subroutine") };
    lower.image_status(&Status { stat: stat.clone(), errmsg: errmsg.clone() }, code, &reference.name());
}

pub(super) fn co_broadcast(lower: &mut dyn Operands, reference: &Reference) {
    let (data, source) = (lower.place(reference.arg(0)), named_image(lower, reference));
    let code = if lower.has_allocatable_parts(data.ty.base) {
        broadcast_deeply(lower, &data, source)
    } else {
        let descriptor = lower.descriptor(&data);
        lower.runtime_value(&prif::CO_BROADCAST, &[descriptor, source])
    };
    report(lower, reference, code);
}

/// The other images get the source's bytes, and fetch what its allocatable components lead to while it waits.
fn broadcast_deeply(lower: &mut Values, data: &Place, source: Value) -> Value {
    let (count, size) = (lower.element_count(data), lower.element_size(&data.ty));
    let (copy, descriptor) = (lower.temporary(data.ty, &[count]), lower.descriptor(data));
    lower.runtime(&abi::program::GATHER, &[descriptor, copy.address]);
    let descriptor = lower.descriptor(&copy);
    let code = lower.runtime_value(&prif::CO_BROADCAST, &[descriptor, source]);
    let fetch = |lower: &mut Values| {
        let args = [source, lower.b.i64(prif::CURRENT_TEAM), lower.source_place()];
        let image = lower.runtime_value(&prif::INITIAL_TEAM_INDEX, &args);
        let is_other = lower.b.compare_int(Comparison::Ne, image, prif::OWN_IMAGE.into());
        lower.if_then(is_other, |lower| {
            lower.duplicate_from(&copy, image);
            lower.destroy(data);
            let position = lower.counter();
            lower.for_each_element(data, |lower, element| {
                let one = lower.b.i64(1);
                let index = lower.advance(position, one);
                let new = lower.element_at(&copy, &[index]);
                lower.copy_data(element, &new, size);
            });
        });
        lower.runtime_value(&prif::SYNC_ALL, &[])
    };
    let has_come = lower.b.is_zero(code);
    lower.choose(has_come, ir::Type::I32, fetch, |_| code)
}

/// CO_SUM, CO_MAX, CO_MIN and CO_REDUCE.
pub(super) fn reduction(lower: &mut dyn Operands, reference: &Reference) {
    let ty = reference.arg(0).ty;
    let (operation, combine) = match reference.id {
        Intrinsic::CoReduce => {
            let interface = characteristics(lower, reference.arg(1));
            let call = |lower: &mut Values, operation, left: &Place, right: &Place| {
                apply(lower, interface, operation, left, right)
            };
            (lower.procedure_address(reference.arg(1)), combiner(lower, ty, call))
        }
        id => {
            (lower.b.null(), combiner(lower, ty, |lower, _, left, right| combine_intrinsically(lower, id, left, right)))
        }
    };
    let (data, result_image) = (lower.place(reference.arg(0)), named_image(lower, reference));
    let descriptor = lower.descriptor(&data);
    let code = lower.runtime_value(&prif::CO_REDUCE, &[descriptor, result_image, combine, operation]);
    report(lower, reference, code);
}

fn combine_intrinsically(lower: &mut Values, id: Intrinsic, left: &Place, right: &Place) {
    let [old, new] = [left, right].map(|place| Scalar::Memory(place.clone()));
    if id == Intrinsic::CoSum {
        let sum = lower.binary(BinaryOp::Add, left.ty.base, &old, &new);
        return lower.construct(left, &sum);
    }
    let relation = if id == Intrinsic::CoMax { Relation::Gt } else { Relation::Lt };
    let is_beyond = lower.binary(BinaryOp::Compare(relation), left.ty.base, &new, &old);
    let is_beyond = lower.load(&is_beyond);
    lower.if_then(is_beyond, |lower| lower.construct(left, &new));
}

fn apply(lower: &mut Values, interface: CharacteristicsId, operation: Value, left: &Place, right: &Place) {
    let operands = [left, right].map(|place| ArrayValue::in_memory(place.clone()));
    // The result has the type and the type parameters of the data (F2023 16.9.57).
    let is_number =
        matches!(lower.delivery(&lower.program[interface]), Delivery::Value(..)) && !left.ty.base.is_character();
    let result = if is_number { ResultSpec::None } else { ResultSpec::Data(left.ty, Vec::new()) };
    let returned = lower.call_with(&Target::at(operation), interface, &operands, &result);
    let value = lower.returned_scalar(returned);
    lower.assign_scalar(left, &value);
}

/// The function through which the library combines elements, whose arithmetic and calls only the compiler knows.
/// `combine` gets the user's operation, an element to update, and another.
fn combiner(outer: &mut Values, ty: Type, combine: impl FnOnce(&mut Values, Value, &Place, &Place)) -> Value {
    let name =
        format!("{}.combine.{}", outer.module.symbol_name(outer.b.function.symbol), outer.module.functions.len());
    let params = [ir::Type::Ptr; 4].into_iter().chain([ir::Type::I64]).map(Param::scalar).collect();
    let mut lower = Values::new(Emitter::new(
        outer.share(),
        &name,
        Signature { params, returns: Returns::Nothing },
        Linkage::Internal,
    ));
    let [operation, data, left, right, count] = lower.b.params()[..] else { unreachable!("there are five parameters") };
    lower.scoped(|lower| {
        let ty = lower.read_descriptor(data, ty.derived().map_or(ty, Type::Derived), None, None, Strides::Any).ty;
        let [left, right] = [left, right].map(|address| lower.contiguous_at(ty, address, &[count]));
        lower.repeat(count, |lower, index| {
            let [left, right] = [&left, &right].map(|array| lower.element_at(array, &[index]));
            combine(lower, operation, &left, &right);
        });
    });
    let symbol = lower.finish(None);
    outer.b.symbol(symbol)
}
