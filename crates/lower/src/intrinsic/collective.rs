//! The collective subroutines.

use abi::function::Function;
use abi::images as prif;
use ir::{Linkage, Param, Returns, Signature, Value};
use tree::{CharacteristicsId, Status, Type};

use super::Reference;
use super::argument::number_or_default;
use super::operands::Operands;
use super::reduction::characteristics;
use crate::emit::{Control, Emitter};
use crate::memory::{Place, Strides};
use crate::plan::Delivery;
use crate::value::{ArrayValue, ResultSpec, Values};

pub(super) fn collective(lower: &mut dyn Operands, reference: &Reference, function: &Function) {
    call(lower, reference, function, &[]);
}

pub(super) fn co_reduce(lower: &mut dyn Operands, reference: &Reference) {
    let operation = lower.procedure_address(reference.arg(1));
    let interface = characteristics(lower, reference.arg(1));
    let combine = combiner(lower, interface, reference.arg(0).ty);
    call(lower, reference, &prif::CO_REDUCE, &[combine, operation]);
}

/// The data is the first argument of each, and the last three are an image, STAT and ERRMSG.
fn call(lower: &mut dyn Operands, reference: &Reference, function: &Function, further: &[Value]) {
    let [.., image, stat, errmsg] = reference.args else { unreachable!("not a collective subroutine") };
    let data = lower.place(reference.arg(0));
    let data = lower.descriptor(&data);
    let every_image = lower.b.i64(prif::EVERY_IMAGE);
    let image = number_or_default(lower, image.as_ref(), every_image);
    let code = lower.runtime_value(function, &[&[data, image], further].concat());
    let failure = format!("{} names an image that does not exist", reference.name());
    lower.image_status(&Status { stat: stat.clone(), errmsg: errmsg.clone() }, code, &failure);
}

/// The function through which the library calls an operation, whose convention only the compiler knows.
fn combiner(outer: &mut Values, interface: CharacteristicsId, ty: Type) -> Value {
    let name =
        format!("{}.combine.{}", outer.module.symbol_name(outer.b.function.symbol), outer.module.functions.len());
    let signature = Signature { params: vec![Param::scalar(ir::Type::Ptr); 4], returns: Returns::Nothing };
    let mut lower = Values::new(Emitter::new(outer.share(), &name, signature, Linkage::Internal));
    let [operation, data, left, right] = lower.b.params()[..] else { unreachable!("there are four parameters") };
    lower.scoped(|lower| {
        let declared = ty.derived().map_or(ty, Type::Derived);
        let ty = lower.read_descriptor(data, declared, None, None, Strides::Any).ty;
        let operands = [left, right].map(|address| ArrayValue::in_memory(Place::scalar(ty, address)));
        // The result has the type and the type parameters of the data (F2023 16.9.57).
        let is_number =
            matches!(lower.delivery(&lower.program[interface]), Delivery::Value(..)) && !declared.is_character();
        let result = if is_number { ResultSpec::None } else { ResultSpec::Data(ty, Vec::new()) };
        let returned = lower.call_with(&crate::value::Target::at(operation), interface, &operands, &result);
        let value = lower.returned_scalar(returned);
        lower.assign_scalar(&Place::scalar(ty, left), &value);
    });
    let symbol = lower.finish(None);
    outer.b.symbol(symbol)
}
