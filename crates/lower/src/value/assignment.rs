//! Intrinsic assignment of a value that does not overlap its variable (F2023 10.2.1.3).

use std::mem::offset_of;

use abi::type_info::TypeInfo;
use tree::Type;

use super::Values;
use super::array::ArrayValue;
use crate::emit::Control;
use crate::memory::{Place, Scalar};
use crate::module::Routine;
use crate::query::stored_type;

/// Whose the allocatable components of an assigned value are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Shared,
    /// A temporary's, so the variable may take them over.
    Expiring,
}

impl Values<'_> {
    /// Intrinsic assignment to a variable that the value does not overlap.
    pub fn assign_array(&mut self, to: &Place, from: &ArrayValue) {
        self.finalize(to);
        self.assign_elements(&ArrayValue::in_memory(to.clone()), from, Source::Shared);
    }

    /// Intrinsic assignment to a scalar variable, which a value of derived type must not overlap.
    pub fn assign_scalar(&mut self, to: &Place, from: &Scalar) {
        self.finalize(to);
        self.assign_element(to, from, Source::Shared);
    }

    pub fn assign_elements(&mut self, to: &ArrayValue, from: &ArrayValue, source: Source) {
        if let Some(place) = to.place.as_ref().filter(|place| self.is_plain_data(place.ty.base)) {
            return self.construct_all(place, from);
        }
        let shape = self.common_shape([to, from]);
        self.for_each_index(&shape, |lower, indexes| {
            let value = from.element(lower, indexes);
            let element = to.element(lower, indexes);
            lower.assign_element(element.place(), &value, source);
        });
    }

    /// Gives raw storage for a scalar a value, with allocatable components of its own.
    pub fn construct(&mut self, to: &Place, from: &Scalar) {
        match (to.ty.base, from) {
            (Type::Character(_), _) => self.copy_characters(to, from.place()),
            (ty, Scalar::Memory(from)) if stored_type(ty).is_some() && ty == from.ty.base => self.copy_number(to, from),
            (ty, _) if stored_type(ty).is_some() => {
                let value = self.load(from);
                self.store(to, value);
            }
            _ => {
                let bytes = self.element_size(&to.ty);
                self.copy_data(to, from.place(), bytes);
                self.duplicate(to);
            }
        }
    }

    /// Intrinsic assignment of one element, apart from its finalization.
    pub fn assign_element(&mut self, to: &Place, from: &Scalar, source: Source) {
        if !self.is_plain_data(to.ty.base) {
            let some = self.b.i64(1);
            self.check_definable(to, some);
        }
        match to.ty.base {
            ty if self.is_plain_data(ty) => self.construct(to, from),
            Type::Derived(id) if source == Source::Expiring && self.may_take_components(id) => {
                // A finalizable variable has been destroyed already.
                if !self.traits(id).is_finalizable {
                    self.destroy(to);
                }
                let size = self.element_size(&to.ty);
                self.copy_data(to, from.place(), size);
                self.fill_data(from.place(), 0, size);
            }
            Type::Derived(id) => self.call_routine(id, Routine::Assign, to, &[from.place().address]),
            _ => {
                let dynamic = self.dynamic_type(&to.ty);
                let from = from.place();
                let is_derived = self.b.is_nonzero(dynamic.info);
                let assign = |lower: &mut Self| {
                    let assign = lower.table_entry(dynamic.info, offset_of!(TypeInfo, assign));
                    lower.dispatch_on_object(assign, to, &[from.address]);
                };
                self.if_else(is_derived, assign, |lower| lower.copy_data(to, from, dynamic.size));
            }
        }
    }
}
