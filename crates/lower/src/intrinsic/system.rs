//! The procedures that deal with storage, the clock, the environment and the operating system.

use abi::function::Function;
use abi::intrinsics as library;
use ir::{Returns, Value};
use tree::{Expr, Type};

use super::Reference;
use super::argument::define;
use super::operands::Operands;
use crate::emit::Control;
use crate::memory::{ElementLoops, ElementType};
use crate::value::{ArrayValue, Receiver};

/// A descriptor for each parameter of `function`, which is null for an argument that is absent.
/// The receivers are for the strings of deferred length that a standard subroutine defines.
fn descriptors(lower: &mut dyn Operands, reference: &Reference, function: &Function) -> (Vec<Value>, Vec<Receiver>) {
    let null = lower.b.null();
    let mut receivers = Vec::new();
    let mut describe = |position: usize, expr: &Expr| {
        if reference.id.defines(position)
            && !reference.id.signature().is_extension
            && let Some(receiver) = lower.receiver_for(expr)
        {
            let descriptor = lower.receiving_descriptor(&receiver);
            receivers.push(receiver);
            return descriptor;
        }
        let (argument, presence) = lower.optional_argument(expr);
        let place = lower.materialize(&argument);
        if !reference.id.defines(position) && place.ty.base.kind().is_some() {
            let is_present = lower.is_present(presence);
            lower.if_then(is_present, |lower| lower.check_defined(&place));
        }
        let descriptor = lower.descriptor(&place);
        presence.map_or(descriptor, |is_present| lower.b.select(is_present, descriptor, null))
    };
    let argument = |position| reference.optional(position).map_or(null, |expr| describe(position, expr));
    ((0..function.parameters.len()).map(argument).collect(), receivers)
}

pub(super) fn described_subroutine(lower: &mut dyn Operands, reference: &Reference, subroutine: &Function) {
    let (args, receivers) = descriptors(lower, reference, subroutine);
    lower.runtime(subroutine, &args);
    receivers.iter().for_each(|receiver| lower.assign_received(receiver));
}

pub(super) fn described_function(lower: &mut dyn Operands, reference: &Reference, function: &Function) -> ArrayValue {
    let (mut args, _) = descriptors(lower, reference, function);
    if let Type::Character(kind) = reference.ty {
        // FDATE and CTIME define their last argument.
        let length = lower.b.i64(library::DATE_LENGTH as i64);
        let date = lower.temporary(ElementType::character(kind, length), &[]);
        args.pop();
        args.push(lower.descriptor(&date));
        lower.runtime(function, &args);
        return ArrayValue::in_memory(date);
    }
    let value = lower.runtime_value(function, &args);
    reference.result(lower, value)
}

pub(super) fn move_alloc(lower: &mut dyn Operands, reference: &Reference) {
    let [from, to] = [0, 1].map(|position| lower.handle(reference.arg(position)).expect("it is allocatable"));
    // FROM lets go first, since it may be a component of TO.
    let data = lower.dereference(&from);
    lower.nullify(&from);
    lower.deallocate_if_allocated(&to);
    lower.associate(&to, &data);
    lower.hold_coarray(&to);
    if to.is_coarray {
        let code = lower.runtime_value(&abi::images::SYNC_ALL, &[]);
        let [stat, errmsg] = [2, 3].map(|position| reference.optional(position).cloned());
        return lower.image_status(&tree::Status { stat, errmsg }, code, "MOVE_ALLOC");
    }
    let success = lower.b.i32(0);
    define(lower, reference.optional(2), success);
}

pub(super) fn random_number(lower: &mut dyn Operands, reference: &Reference) {
    /// For more numbers than this, one call that draws them all is faster.
    const MOST_ONE_BY_ONE: i128 = 4;
    let harvest = lower.place(reference.arg(0));
    let count = lower.element_count(&harvest);
    let is_few = lower.b.as_int(count).is_some_and(|count| count <= MOST_ONE_BY_ONE);
    let draw = match harvest.ty.base {
        Type::Real(4) if is_few => library::RANDOM_REAL4,
        Type::Real(8) if is_few => library::RANDOM_REAL8,
        _ => {
            let descriptor = lower.descriptor(&harvest);
            lower.runtime(&library::described::RANDOM_NUMBER, &[descriptor]);
            return;
        }
    };
    lower.for_each_element(&harvest, |lower, element| {
        let value = lower.runtime_value(&draw, &[]);
        lower.store(element, value);
    });
}

pub(super) fn random_init(lower: &mut dyn Operands, reference: &Reference) {
    let args = [0, 1].map(|position| lower.number(reference.arg(position)));
    lower.runtime(&library::RANDOM_INIT, &args);
}

fn integer_as_address(lower: &mut dyn Operands, expr: &Expr) -> Value {
    let value = lower.index(expr);
    lower.b.bitcast(ir::Type::Ptr, value)
}

pub(super) fn loc(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let address = super::c_binding::address_of(lower, reference.arg(0));
    let value = lower.b.bitcast(ir::Type::I64, address);
    reference.result(lower, value)
}

pub(super) fn malloc(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let bytes = lower.index(reference.arg(0));
    let address = lower.call_named("malloc", vec![bytes], Returns::NewMemory).expect("it has a result");
    let value = lower.b.bitcast(ir::Type::I64, address);
    reference.result(lower, value)
}

pub(super) fn free(lower: &mut dyn Operands, reference: &Reference) {
    let address = integer_as_address(lower, reference.arg(0));
    lower.free(address);
}

pub(super) fn signal(lower: &mut dyn Operands, reference: &Reference) -> Value {
    let number = lower.number(reference.arg(0));
    let handler = reference.arg(1);
    let handler = match handler.ty {
        Type::Procedure => lower.procedure_address(handler),
        _ => integer_as_address(lower, handler),
    };
    lower.runtime_value(&library::SIGNAL, &[number, handler])
}
