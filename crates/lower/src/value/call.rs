//! The call itself, once its arguments are ready to travel, and its result.

use ir::{Param, Passing, Value};
use tree::{Characteristics, CharacteristicsId, Type};

use super::Values;
use super::argument::Arguments;
use super::array::ArrayValue;
use crate::memory::{ElementType, Field, Handle, Place, Scalar};
use crate::module::Temporary;
use crate::plan::{Delivery, Hidden};

/// What the specification of a function says of its result, for one reference.
#[derive(Clone)]
pub(crate) enum ResultSpec {
    /// There is none, or it needs no storage.
    None,
    /// With its shape.
    Data(ElementType, Vec<Value>),
    /// Like this one, whose address means nothing.
    Handle(Handle),
    /// The result is to go here, in place of a temporary.
    Destination(Place),
}

/// What is called.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub address: Value,
    /// The host's frame, for an internal procedure that is called by name.
    pub frame: Option<Value>,
    /// The length of the result, for a dummy character function.
    pub length: Option<Value>,
    /// If it is called in gfortran's way, the version of the module file that says so.
    pub gfortran_version: Option<u8>,
}

impl Target {
    pub fn at(address: Value) -> Target {
        Target { address, frame: None, length: None, gfortran_version: None }
    }
}

pub(crate) enum Returned {
    Nothing,
    /// A number, or data of any rank in memory.
    Scalar(Scalar),
    Handle(Handle),
    Procedure(Value),
}

/// Where a result will be.
pub(crate) enum Storage {
    None,
    Data(Place),
    Handle(Handle),
}

impl Storage {
    /// What is passed before the actual arguments.
    pub fn arguments(&self, delivery: Delivery) -> Vec<Value> {
        match (self, delivery) {
            (Storage::None, _) | (_, Delivery::Value(..)) => Vec::new(),
            (Storage::Data(place), _) => [place.address].into_iter().chain(place.ty.length).collect(),
            (Storage::Handle(handle), _) => vec![handle.address],
        }
    }
}

impl Values<'_> {
    pub fn returned_scalar(&mut self, returned: Returned) -> Scalar {
        match returned {
            Returned::Scalar(scalar) => scalar,
            Returned::Handle(handle) => {
                let data = self.dereference(&handle);
                self.check_result(&handle, &data);
                Scalar::Memory(data)
            }
            Returned::Nothing | Returned::Procedure(_) => unreachable!("the result is not data"),
        }
    }

    /// Takes charge of the result once the call has given `value`.
    fn receive(&mut self, characteristics: &Characteristics, storage: Storage, value: Option<Value>) -> Returned {
        match (storage, value) {
            (Storage::None, None) => Returned::Nothing,
            (Storage::None, Some(value)) => match characteristics.result.map(|id| self.program[id].as_object()) {
                Some(None) => Returned::Procedure(value),
                Some(Some(result)) if matches!(result.ty.base, Type::Logical(_)) => {
                    Returned::Scalar(Scalar::Number(self.b.is_nonzero(value)))
                }
                // Under `-ff2c` it has come as a `real(8)`.
                Some(Some(result)) if result.ty.base == Type::Real(4) => {
                    Returned::Scalar(Scalar::Number(self.b.convert(ir::Type::Float(ir::Float::F32), value)))
                }
                _ => Returned::Scalar(Scalar::Number(value)),
            },
            (Storage::Data(place), value) => {
                if let Some(character) = value {
                    self.store_bits(&place, character);
                }
                if self.needs_destruction(place.ty.base) {
                    let result = place.clone();
                    self.defer(move |lower| lower.destroy(&result));
                }
                Returned::Scalar(Scalar::Memory(place))
            }
            (Storage::Handle(handle), value) => {
                if let Some(address) = value {
                    self.store_field(handle.address, Field::Address, address);
                }
                if handle.is_allocatable {
                    self.defer(move |lower| lower.deallocate_if_allocated(&handle));
                }
                Returned::Handle(handle)
            }
        }
    }

    /// Calls a procedure with operands, as [`Values::array_arguments`] passes them.
    pub fn call_with(
        &mut self,
        callee: &Target,
        id: CharacteristicsId,
        operands: &[ArrayValue],
        result: &ResultSpec,
    ) -> Returned {
        let arguments = self.array_arguments(id, operands);
        self.emit_call(callee, id, arguments, result)
    }

    fn result_storage(&mut self, result: &ResultSpec) -> Storage {
        match result {
            ResultSpec::None => Storage::None,
            ResultSpec::Data(ty, shape) => {
                if !shape.is_empty() {
                    self.note_temporary(Temporary::FunctionResult);
                }
                Storage::Data(self.temporary(*ty, shape))
            }
            ResultSpec::Handle(handle) => {
                Storage::Handle(Handle { address: self.scoped_slot(handle.size(), 8), ..*handle })
            }
            ResultSpec::Destination(place) => Storage::Data(place.clone()),
        }
    }

    pub fn emit_call(
        &mut self,
        target: &Target,
        id: CharacteristicsId,
        arguments: Arguments,
        result: &ResultSpec,
    ) -> Returned {
        let characteristics = &self.program[id];
        let storage = self.result_storage(result);
        let is_gfortrans = target.gfortran_version.is_some();
        if is_gfortrans && let Some(obstacle) = self.gfortran_obstacle(characteristics, target.gfortran_version) {
            self.not_yet_implemented(format_args!("a call of gfortran's code with {obstacle}"));
        }
        let value =
            self.with_record(target.address, &arguments.notes, |lower| match is_gfortrans && lower.needs_bridge(id) {
                true => lower.call_gfortran(target, characteristics, &arguments, &storage),
                false => lower.call_in_our_way(target, characteristics, &arguments, &storage),
            });
        arguments.after.into_iter().for_each(|copy_out| copy_out(self));
        self.receive(characteristics, storage, value)
    }

    fn call_in_our_way(
        &mut self,
        target: &Target,
        characteristics: &Characteristics,
        arguments: &Arguments,
        storage: &Storage,
    ) -> Option<Value> {
        let delivery = match self.delivery(characteristics) {
            Delivery::Nothing if arguments.has_alternate_return => Delivery::AlternateReturn,
            delivery => delivery,
        };
        let passed = &arguments.passed;
        let mut signature = self.result_signature(delivery);
        let mut values = storage.arguments(delivery);
        signature.params.extend(arguments.mechanisms.iter().map(|&mechanism| self.param(mechanism)));
        values.extend(passed.iter().map(|passed| passed.value));
        for which in Hidden::IN_ORDER {
            for value in passed.iter().filter_map(|passed| passed.hidden(which)) {
                signature.params.push(Param::scalar(which.ty()));
                values.push(value);
            }
        }
        signature.params.extend(target.frame.map(|_| Param { passing: Passing::StaticChain }));
        values.extend(target.frame);
        let signature = self.module.intern_signature(signature);
        self.call(target.address, signature, values)
    }
}
