//! Calls of procedures that gfortran compiled. The arguments are made ready in our way, and converted just for the call.

use abi::descriptor::attribute;
use ir::{BinaryOp, Param, Value};
use tree::{Attributes, Characteristics, CharacteristicsId, Convention, SymbolId};

use super::Values;
use super::argument::{Arguments, CopyOut};
use super::call::{Storage, Target};
use crate::emit::Control;
use crate::memory::{Field, Foreign, ForeignLength, Strides};
use crate::module::Side;
use crate::plan::{Delivery, Form, Hidden, LengthForm, Mechanism, Passed, ResultForm};
use crate::query::entities;

impl Values<'_> {
    /// A procedure of the other side, as one that `side` can call.
    pub fn bridged(&mut self, procedure: Value, id: CharacteristicsId, side: Side) -> Value {
        if !self.needs_bridge(id) {
            return procedure;
        }
        let bridge = self.bridge_symbol(id, None, side);
        let args = [self.b.symbol(bridge), procedure, self.b.i32((side == Side::Gfortran).into())];
        self.runtime_value(&abi::gfortran::BRIDGE, &args)
    }

    /// A procedure pointer for `side`, in place of one of the other side. `after` gives that one the final target.
    pub fn bridged_pointer(&mut self, pointer: Value, dummy: SymbolId, side: Side, after: &mut CopyOut) -> Value {
        let id = crate::query::characteristics_of(self.program, dummy);
        let is_present = self.b.is_nonzero(pointer);
        let readable = self.or_zeros(pointer, Some(is_present));
        let target = self.b.load(ir::Type::Ptr, readable);
        let target = self.bridged(target, id, side);
        let own = self.b.variable(target);
        if !self.program[dummy].is_intent_in() {
            after.push(Box::new(move |lower| {
                lower.if_then(is_present, |lower| {
                    let target = lower.b.load(ir::Type::Ptr, own);
                    let target = lower.bridged(target, id, side.other());
                    lower.b.store(pointer, target);
                });
            }));
        }
        self.b.select(is_present, own, pointer)
    }

    /// What gfortran records at `address` of a dummy argument or a result. `length` is the hidden argument.
    pub fn foreign_entity(&self, id: SymbolId, address: Value, length: Option<Value>) -> Foreign {
        let symbol = &self.program[id];
        let object = symbol.as_object().expect("a data object");
        let attribute = match symbol.is_allocatable_or_pointer() {
            true if symbol.has(Attributes::POINTER) => attribute::POINTER,
            true => attribute::ALLOCATABLE,
            false => attribute::OTHER,
        };
        let length = match LengthForm::of(object).zip(length) {
            Some((LengthForm::Value, length)) => ForeignLength::Fixed(length),
            Some((LengthForm::Address, address)) => ForeignLength::Deferred(address),
            None => ForeignLength::None,
        };
        Foreign { address, base: object.ty.base, rank: object.shape.rank(), attribute, length }
    }

    /// Gives what a call in our way would.
    pub fn call_gfortran(
        &mut self,
        target: &Target,
        characteristics: &Characteristics,
        arguments: &Arguments,
        storage: &Storage,
    ) -> Option<Value> {
        let convention = characteristics.convention;
        let delivery = self.delivery(characteristics);
        let mut signature = self.gfortran_result_signature(characteristics, delivery);
        let mut after = CopyOut::new();
        let mut values = self.exported_result(characteristics, storage, delivery, &mut after);
        let result_record = values.first().copied();
        let mut dummies = entities(characteristics);
        let mut exported = Vec::new();
        for (&passed, &mechanism) in arguments.passed.iter().zip(&arguments.mechanisms) {
            let dummy = dummies.next();
            signature.params.push(match dummy.map(|dummy| self.gfortran_form(dummy, convention)) {
                Some(Form::Structure(ty)) => self.param(Mechanism::Structure(ty)),
                _ => self.param(mechanism),
            });
            exported.push(dummy.map_or(passed, |dummy| self.exported_argument(dummy, convention, passed, &mut after)));
        }
        values.extend(exported.iter().map(|passed| passed.value));
        for which in Hidden::IN_ORDER {
            for value in exported.iter().filter_map(|passed| passed.hidden(which)) {
                signature.params.push(Param::scalar(self.b.ty(value)));
                values.push(value);
            }
        }
        let signature = self.module.intern_signature(signature);
        let value = self.call(target.address, signature, values);
        after.into_iter().for_each(|convert_back| convert_back(self));
        match (self.gfortran_result(characteristics), delivery, result_record) {
            (ResultForm::Described, Delivery::Value(ty, _), Some(record)) => Some(self.b.load(ty, record)),
            _ => value,
        }
    }

    /// What is passed before the actual arguments.
    fn exported_result(
        &mut self,
        characteristics: &Characteristics,
        storage: &Storage,
        delivery: Delivery,
        after: &mut CopyOut,
    ) -> Vec<Value> {
        let form = self.gfortran_result(characteristics);
        let Some(id) =
            characteristics.result.filter(|_| matches!(form, ResultForm::Described | ResultForm::Polymorphic))
        else {
            return storage.arguments(delivery);
        };
        let object = self.program[id].as_object().expect("a data result");
        let address = self.foreign_slot(object.ty.base, object.shape.rank());
        let zero = self.b.i64(0);
        let (descriptor, known_length) = match storage {
            Storage::Data(place) => (self.descriptor(place), place.ty.length),
            Storage::Handle(handle) => (self.cleared_descriptor(handle.rank), handle.length),
            Storage::None => unreachable!("such a result has storage"),
        };
        let length = LengthForm::of(object).map(|form| match form {
            LengthForm::Value => known_length.unwrap_or(zero),
            LengthForm::Address => self.b.variable(zero),
        });
        let foreign = self.foreign_entity(id, address, length);
        if form == ResultForm::Described {
            self.export_descriptor(&foreign, descriptor);
        }
        if let &Storage::Handle(handle) = storage
            && !handle.is_plain
        {
            after.push(Box::new(move |lower| lower.import_descriptor(handle.address, &foreign)));
        }
        [address].into_iter().chain(length).collect()
    }

    fn exported_argument(
        &mut self,
        dummy: SymbolId,
        convention: Convention,
        passed: Passed,
        after: &mut CopyOut,
    ) -> Passed {
        let symbol = &self.program[dummy];
        let form = self.gfortran_form(dummy, convention);
        let presence = symbol.has(Attributes::OPTIONAL).then(|| self.is_passed(passed));
        if symbol.has(Attributes::ALLOCATABLE) && symbol.is_intent_out() && convention != Convention::C {
            self.deallocate_argument(dummy, passed.value, presence);
        }
        let length = self.exported_length(dummy, convention, passed, presence);
        let is_changeable = symbol.is_allocatable_or_pointer() && !symbol.is_intent_in();
        let is_present = self.is_present(presence);
        let descriptor = passed.value;
        let value = match form {
            Form::Same | Form::Structure(_) => return Passed { length, ..passed },
            Form::Procedure(id) => self.bridged(passed.value, id, Side::Gfortran),
            Form::ProcedurePointer(_) => self.bridged_pointer(passed.value, dummy, Side::Gfortran, after),
            Form::CDescriptor => {
                let even = self.with_even_strides(dummy, descriptor, presence, after);
                let copy = self.descriptor_slot(None);
                self.if_then(is_present, |lower| _ = lower.runtime(&abi::gfortran::EXPORT_C_DESCRIPTOR, &[copy, even]));
                if is_changeable {
                    after.push(Box::new(move |lower| {
                        let import = &abi::gfortran::IMPORT_C_DESCRIPTOR;
                        lower.if_then(is_present, |lower| _ = lower.runtime(import, &[descriptor, copy]));
                    }));
                }
                self.b.select(is_present, copy, descriptor)
            }
            Form::Described => {
                let even = self.with_even_strides(dummy, descriptor, presence, after);
                let unplaced = self.foreign_entity(dummy, descriptor, length);
                let foreign = Foreign { address: self.foreign_slot(unplaced.base, unplaced.rank), ..unplaced };
                let size = tree::layout::gfortran_handle_size(foreign.base, foreign.rank);
                // A deferred length lies apart, and may be all that changes.
                let is_watched = is_changeable
                    && foreign.attribute == attribute::POINTER
                    && !matches!(foreign.length, ForeignLength::Deferred(_));
                if is_watched {
                    let size = self.b.i64(size as i64);
                    self.b.fill(foreign.address, 0, size);
                }
                self.if_then(is_present, |lower| lower.export_descriptor(&foreign, even));
                if is_changeable {
                    let before = is_watched.then(|| self.snapshot(foreign.address, size));
                    after.push(Box::new(move |lower| {
                        let has_changed = lower.has_changed(before);
                        let is_written = lower.b.and(is_present, has_changed);
                        lower.if_then(is_written, |lower| lower.import_descriptor(descriptor, &foreign));
                    }));
                }
                self.b.select(is_present, foreign.address, descriptor)
            }
        };
        Passed { value, length, presence: None }
    }

    fn is_passed(&mut self, passed: Passed) -> Value {
        self.b.is_nonzero(passed.presence.unwrap_or(passed.value))
    }

    /// In gfortran's convention, the caller does this for INTENT(OUT).
    fn deallocate_argument(&mut self, dummy: SymbolId, address: Value, presence: Option<Value>) {
        let declared = self.program[dummy].as_object().and_then(|object| object.ty.constant_length());
        let length = declared.map(|length| self.b.i64(length));
        let handle = crate::memory::Handle { length, ..self.handle_without_length(dummy, address) };
        let is_present = self.is_present(presence);
        self.if_then(is_present, |lower| lower.deallocate_if_allocated(&handle));
    }

    fn exported_length(
        &mut self,
        dummy: SymbolId,
        convention: Convention,
        passed: Passed,
        presence: Option<Value>,
    ) -> Option<Value> {
        let zero = self.b.i64(0);
        if self.gfortran_length(dummy, convention)? == LengthForm::Address {
            return Some(self.b.variable(zero));
        }
        let Some(object) = self.program[dummy].as_object().filter(|_| passed.length.is_none()) else {
            return passed.length.or(Some(zero));
        };
        if let Some(length) = object.ty.constant_length() {
            return Some(self.b.i64(length));
        }
        let readable = self.or_zeros(passed.value, presence);
        let size = self.load_field(readable, Field::ElementSize);
        Some(self.b.binary_int(BinaryOp::Div, size, object.ty.base.kind()?.into()))
    }

    /// The descriptor of a copy, if a stride is no whole number of elements. Only a pointer can have such a stride there.
    fn with_even_strides(
        &mut self,
        dummy: SymbolId,
        descriptor: Value,
        presence: Option<Value>,
        after: &mut CopyOut,
    ) -> Value {
        let symbol = &self.program[dummy];
        let object = symbol.as_object().expect("a data object");
        let rank = object.shape.rank();
        if symbol.is_allocatable_or_pointer() || rank == Some(0) || self.stride_scale(object.ty.base) > 1 {
            return descriptor;
        }
        let readable = self.or_zeros(descriptor, presence);
        let size = self.load_field(readable, Field::ElementSize);
        let one = self.b.i64(1);
        let unit = self.b.max(size, one);
        let is_uneven = self.has_uneven_stride(readable, None, unit);
        let readable = self.or_zeros(readable, Some(is_uneven));
        let actual = self.read_descriptor(readable, object.ty.base, None, None, Strides::Any);
        let (packed, Some((is_copy, _))) = self.pack(&actual) else { return descriptor };
        if !symbol.is_intent_in() {
            after.push(Box::new(move |lower| lower.if_then(is_copy, |lower| lower.unpack(&actual, packed.address))));
        }
        self.b.select(is_copy, packed.assumed_rank.expect("it is like its original"), descriptor)
    }
}
