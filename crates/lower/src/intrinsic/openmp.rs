//! The procedures that OpenMP's directives imply.

use abi::offload;

use super::Reference;
use super::c_binding::c_address;
use super::operands::Operands;
use crate::value::ArrayValue;

abi::functions! {
    DEFAULT_DEVICE = omp_get_default_device() -> I32;
    SET_DEFAULT_DEVICE = omp_set_default_device(number: I32);
    INIT_ALLOCATOR = omp_init_allocator(space: I64, count: I32, traits: Ptr) -> I64;
    DESTROY_ALLOCATOR = omp_destroy_allocator(allocator: I64);
}

pub(super) fn device_kind(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let kind = lower.runtime_value(&offload::DEVICE_KIND, &[]);
    reference.result(lower, kind)
}

pub(super) fn is_device(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let default = lower.b.i64(offload::DEFAULT_DEVICE);
    let number = reference.optional(0).map_or(default, |number| lower.index(number));
    let answer = lower.runtime_value(&offload::IS_DEVICE, &[number]);
    let answer = lower.b.is_nonzero(answer);
    reference.result(lower, answer)
}

pub(super) fn device_address(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let address = c_address(lower, reference.arg(0));
    let device = [lower.b.i64(offload::DEFAULT_DEVICE), lower.source_place()];
    let list = lower.runtime_value(&offload::OPEN, &device);
    let address = lower.runtime_value(&offload::DEVICE_ADDRESS, &[list, address]);
    lower.runtime(&offload::CLOSE, &[list]);
    let result = lower.temporary(reference.element_type(), &[]);
    lower.store_bits(&result, address);
    ArrayValue::in_memory(result)
}

pub(super) fn change_default_device(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let new = lower.index(reference.arg(0));
    let new = lower.b.convert(ir::Type::I32, new);
    let old = lower.runtime_value(&DEFAULT_DEVICE, &[]);
    lower.runtime(&SET_DEFAULT_DEVICE, &[new]);
    reference.result(lower, old)
}

pub(super) fn new_allocator(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let space = lower.index(reference.arg(0));
    let (mut count, mut address) = (lower.b.i32(0), lower.b.null());
    if let Some(traits) = reference.optional(1) {
        let traits = lower.array(traits);
        let traits = lower.materialize(&traits);
        let size = lower.element_count(&traits);
        (count, address) = (lower.b.convert(ir::Type::I32, size), traits.address);
    }
    let handle = lower.runtime_value(&INIT_ALLOCATOR, &[space, count, address]);
    reference.result(lower, handle)
}

pub(super) fn destroy_allocator(lower: &mut dyn Operands, reference: &Reference) {
    let handle = lower.index(reference.arg(0));
    lower.runtime(&DESTROY_ALLOCATOR, &[handle]);
}
