//! The procedures of ISO_C_BINDING. A `c_ptr` or a `c_funptr` is an address and nothing else.

use ir::{Comparison, Value};
use tree::{Expr, Type};

use super::Reference;
use super::argument::{Optional, leading_integers, leading_integers_or, number_or_default};
use super::operands::Operands;
use crate::emit::Control;
use crate::memory::{ElementType, Place};
use crate::value::{ArrayValue, Values};

/// Of a variable or a procedure.
pub(super) fn address_of(lower: &mut dyn Operands, expr: &Expr) -> Value {
    if expr.ty == Type::Procedure { lower.procedure_address(expr) } else { lower.place(expr).address }
}

pub(super) fn c_address(lower: &mut dyn Operands, expr: &Expr) -> Value {
    let holder = lower.place(expr);
    lower.load_content(&holder, ir::Type::Ptr)
}

/// C_LOC and C_FUNLOC.
pub(super) fn c_loc(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let address = address_of(lower, reference.arg(0));
    let result = lower.temporary(reference.element_type(), &[]);
    lower.store_bits(&result, address);
    ArrayValue::in_memory(result)
}

pub(super) fn c_associated(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let address = c_address(lower, reference.arg(0));
    let mut answer = lower.b.is_nonzero(address);
    if let Some(other) = Optional::at(lower, reference, 1) {
        let lower: &mut Values = lower;
        let read = |lower: &mut Values| {
            let holder = other.value.element(lower, &[]);
            lower.load_content(holder.place(), ir::Type::Ptr)
        };
        let other = lower.choose(other.is_present, ir::Type::Ptr, read, |_| address);
        let same = lower.b.compare(Comparison::Eq, address, other);
        answer = lower.b.and(answer, same);
    }
    reference.result(lower, answer)
}

pub(super) fn c_f_pointer(lower: &mut dyn Operands, reference: &Reference) {
    let address = c_address(lower, reference.arg(0));
    let handle = lower.handle(reference.arg(1)).expect("a pointer");
    lower.note_punning();
    let rank = handle.rank.expect("FPTR has no assumed rank");
    let shape = reference.optional(2).map_or(Vec::new(), |shape| leading_integers(lower, shape, rank));
    let shape: Vec<Value> = shape.into_iter().map(|extent| lower.at_least_zero(extent)).collect();
    let ones = vec![lower.b.i64(1); rank];
    let bounds = leading_integers_or(lower, reference.optional(3), ones);
    // A deferred length stays as it is.
    let length = if handle.base.is_character() { lower.dereference(&handle).ty.length } else { None };
    let ty = ElementType { parameters: handle.parameters, ..lower.element_type(handle.base, length) };
    let mut target = lower.contiguous_at(ty, address, &shape);
    target.dims.iter_mut().zip(bounds).for_each(|(dim, bound)| dim.lower = bound);
    lower.associate(&handle, &target);
}

pub(super) fn c_f_procpointer(lower: &mut dyn Operands, reference: &Reference) {
    let address = c_address(lower, reference.arg(0));
    let pointer = lower.procedure_pointer(reference.arg(1)).expect("a procedure pointer");
    lower.b.store(pointer, address);
}

/// The characters before the first null one, and no more than `limit`. None after those is read.
fn c_string_length(lower: &mut Values, address: Value, limit: Value) -> Value {
    let counter = lower.counter();
    let one = lower.b.i64(1);
    let null = lower.b.int(ir::Type::Int(8), 0);
    let goes_on = |lower: &mut Values| {
        let length = lower.b.load(ir::Type::I64, counter);
        let is_inside = lower.b.compare(Comparison::Lt, length, limit);
        let next = |lower: &mut Values| {
            let next = lower.b.offset(address, length, 1);
            lower.b.load(ir::Type::Int(8), next)
        };
        let code = lower.choose(is_inside, ir::Type::Int(8), next, |_| null);
        lower.b.is_nonzero(code)
    };
    lower.repeat_while(goes_on, |lower| _ = lower.advance(counter, one));
    lower.b.load(ir::Type::I64, counter)
}

pub(super) fn c_f_strpointer(lower: &mut dyn Operands, reference: &Reference) {
    let (address, size) = if reference.arg(0).rank == 0 {
        (c_address(lower, reference.arg(0)), lower.b.i64(0))
    } else {
        let array = lower.place(reference.arg(0));
        (array.address, array.dims[0].extent)
    };
    lower.note_punning();
    let limit = number_or_default(lower, reference.optional(2), size);
    let length = c_string_length(lower, address, limit);
    let handle = lower.handle(reference.arg(1)).expect("a pointer");
    lower.associate(&handle, &Place::scalar(ElementType::character(1, length), address));
}
