//! The values of the length parameters of derived types (F2023 7.5.3).
//!
//! They are no part of an element. Like a character length, they come with its type: from a declaration, or from the
//! addendum of a descriptor. The size of an element and the offsets of its components are worked out from them.
//!
//! The list of values must last for as long as anything can reach the data. That of a variable is in a slot beside it.
//! Storage for an allocation or a temporary has a copy after its last element, which is moved and freed with it.

use std::mem::offset_of;

use abi::type_info::TypeInfo;
use ir::{BinaryOp, Comparison, Returns, Value, ValueDef};
use tree::{DerivedTypeId, layout};

use super::Memory;
use super::element::ElementType;
use super::place::Place;
use crate::emit::Control;
use crate::module::Routine;

const VALUE_SIZE: u64 = 8;

/// A list of `I64` values in memory, inherited parameters first. So it serves for the parent type too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameters {
    /// Null if a dynamic type has none, or an argument is absent.
    pub address: Value,
    pub lasts: Lasts,
    /// The bytes in an element of that type, where a descriptor has said so.
    pub size: Option<(DerivedTypeId, Value)>,
}

impl Parameters {
    pub fn at(address: Value, lasts: Lasts) -> Parameters {
        Parameters { address, lasts, size: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lasts {
    /// Until the function returns, though the data may stay.
    ThisFunction,
    WithTheData,
    Forever,
}

impl Memory<'_> {
    /// None for no values.
    pub fn parameter_list(&mut self, values: &[Value]) -> Option<Parameters> {
        if values.is_empty() {
            return None;
        }
        let constants: Option<Vec<i64>> = values.iter().map(|&value| Some(self.b.as_int(value)? as i64)).collect();
        if let Some(constants) = constants {
            let symbol = self.parameters_symbol(&constants);
            return Some(Parameters::at(self.b.symbol(symbol), Lasts::Forever));
        }
        let address = self.b.slot(VALUE_SIZE * values.len() as u64, VALUE_SIZE);
        for (index, &value) in (0..).zip(values) {
            let entry = self.b.field(address, VALUE_SIZE * index);
            self.b.store(entry, value);
        }
        Some(Parameters::at(address, Lasts::ThisFunction))
    }

    /// Zeros for the parameters of a type, until [`Memory::copy_parameters`] replaces them.
    pub fn blank_parameters(&mut self, ty: tree::Type) -> Parameters {
        let size = VALUE_SIZE * self.parameter_count(ty) as u64;
        let address = self.b.slot(size, VALUE_SIZE);
        let bytes = self.b.i64(size as i64);
        self.b.fill(address, 0, bytes);
        Parameters::at(address, Lasts::ThisFunction)
    }

    /// Copies the parameters of the declared type, if there is a list of them.
    pub fn copy_parameters(&mut self, to: Parameters, from: &ElementType) {
        let size = VALUE_SIZE * self.parameter_count(from.base) as u64;
        let bytes = self.b.i64(size as i64);
        let original = self.parameters_address(from);
        self.if_nonzero(original, |lower| lower.b.copy(to.address, original, bytes));
    }

    /// The values, if the list is a constant.
    pub fn constant_parameters(&self, parameters: Option<Parameters>) -> Option<Box<[i64]>> {
        let ValueDef::Symbol(list) = self.b.function.value(parameters?.address).def else { return None };
        self.listed_parameters(list)
    }

    /// The bytes in an element of a type whose size depends on its parameters. Without them there is no element.
    pub(super) fn varying_size(&mut self, id: DerivedTypeId, parameters: Option<Parameters>) -> Value {
        if let Some(values) = self.constant_parameters(parameters) {
            let size = layout::of_instance(self.program, id, &values).whole.size;
            return self.b.i64(size as i64);
        }
        match parameters {
            None => self.b.i64(0),
            Some(Parameters { size: Some((described, size)), .. }) if described == id => size,
            Some(Parameters { address, .. }) => {
                let symbol = self.routine_symbol(id, Routine::Size);
                let routine = self.b.symbol(symbol);
                self.call_address(routine, vec![address], Returns::Scalar(ir::Type::I64)).expect("it returns the size")
            }
        }
    }

    pub fn load_parameter(&mut self, parameters: Parameters, index: usize) -> Value {
        if let Some(value) = self.constant_parameters(Some(parameters)).and_then(|it| it.get(index).copied()) {
            return self.b.i64(value);
        }
        let entry = self.b.field(parameters.address, VALUE_SIZE * index as u64);
        let access = self.descriptor_access();
        self.b.load_with(ir::Type::I64, entry, access)
    }

    /// Null if there are none.
    pub fn parameters_address(&mut self, ty: &ElementType) -> Value {
        ty.parameters.map_or_else(|| self.b.null(), |parameters| parameters.address)
    }

    /// The bytes of a list that new storage needs a copy of, as an `I64`.
    fn bytes_to_copy(&mut self, ty: &ElementType) -> Option<Value> {
        let parameters = ty.parameters.filter(|parameters| parameters.lasts != Lasts::Forever)?;
        let exists = self.b.is_nonzero(parameters.address);
        let zero = self.b.i64(0);
        let count = match ty.dynamic {
            Some(dynamic) => {
                let is_derived = self.b.is_nonzero(dynamic.info);
                let has_any = self.b.and(exists, is_derived);
                let count = |lower: &mut Self| {
                    let entry = lower.b.field(dynamic.info, offset_of!(TypeInfo, length_parameter_count) as u64);
                    let access = lower.descriptor_access();
                    lower.b.load_with(ir::Type::I64, entry, access)
                };
                self.choose(has_any, ir::Type::I64, count, |_| zero)
            }
            None => {
                let count = self.parameter_count(ty.base);
                let count = self.b.i64(count as i64);
                self.b.select(exists, count, zero)
            }
        };
        Some(self.b.mul_int(count, VALUE_SIZE.into()))
    }

    /// The size of new storage for `bytes` of elements, with room for [`Memory::attach_parameters`]. A size that is too
    /// large wraps round to a negative one.
    pub fn with_room_for_parameters(&mut self, ty: &ElementType, bytes: Value) -> Value {
        let Some(list) = self.bytes_to_copy(ty) else { return bytes };
        // As much again is enough to align the list, and is nothing if there is none.
        let room = self.b.mul_int(list, 2);
        self.b.binary(BinaryOp::WrappingAdd, bytes, room)
    }

    /// Gives new contiguous storage its own copy of its length parameters.
    pub fn attach_parameters(&mut self, mut place: Place) -> Place {
        let Some((original, list)) = place.ty.parameters.zip(self.bytes_to_copy(&place.ty)) else { return place };
        let copy = |lower: &mut Self| {
            let bytes = lower.byte_count(&place);
            let end = lower.b.offset(place.address, bytes, 1);
            let end_bits = lower.b.bitcast(ir::Type::I64, end);
            let negated = lower.b.binary_int(BinaryOp::WrappingMul, end_bits, -1);
            let padding = lower.b.binary_int(BinaryOp::And, negated, (VALUE_SIZE - 1).into());
            let copy = lower.b.offset(end, padding, 1);
            lower.b.copy(copy, original.address, list);
            copy
        };
        let has_any = self.b.is_nonzero(list);
        let address = self.choose(has_any, ir::Type::Ptr, copy, |lower| lower.b.null());
        place.ty.parameters = Some(Parameters { address, lasts: Lasts::WithTheData, ..original });
        place
    }

    /// The same type, for what may reach the data after this function has returned, such as a pointer to a component.
    /// Nothing ends the life of that list, so the runtime keeps one for each combination of values.
    pub fn outlasting(&mut self, mut ty: ElementType) -> ElementType {
        if let Some(parameters) = ty.parameters.filter(|parameters| parameters.lasts == Lasts::ThisFunction) {
            let table = self.dynamic_type(&ty).info;
            let address = self.runtime_value(&abi::program::KEEP_PARAMETERS, &[table, parameters.address]);
            ty.parameters = Some(Parameters { address, lasts: Lasts::Forever, ..parameters });
        }
        ty
    }

    /// Whether two elements of one dynamic type have the same length parameters. It reads them only if `are_alike`,
    /// which it gives otherwise.
    pub(super) fn have_same_parameters(
        &mut self,
        first: &ElementType,
        second: &ElementType,
        are_alike: Value,
    ) -> Value {
        let Some((one, other)) = first.parameters.zip(second.parameters) else { return are_alike };
        let are_apart = self.b.compare(Comparison::Ne, one.address, other.address);
        let must_compare = self.b.and(are_alike, are_apart);
        let compare = |lower: &mut Self| {
            let table = lower.dynamic_type(first).info;
            let same = lower.runtime_value(&abi::program::SAME_PARAMETERS, &[table, one.address, other.address]);
            lower.b.is_nonzero(same)
        };
        self.choose(must_compare, ir::Type::Bool, compare, |_| are_alike)
    }
}
