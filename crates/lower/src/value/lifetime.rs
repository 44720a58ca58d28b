//! Derived types: initialization, copying, finalization, and the tables that make these dynamic.

use std::mem::offset_of;

use abi::images as prif;
use abi::type_info::TypeInfo;
use ir::{Returns, Value};
use tree::{DerivedTypeId, SymbolId, Type};

use super::Values;
use super::call::Target;
use super::call_record::Notes;
use crate::emit::Control;
use crate::memory::{ElementLoops, ElementType, Handle, Place};
use crate::module::Routine;

impl Values<'_> {
    /// Gives raw storage of any rank its default initialization.
    pub fn initialize(&mut self, place: &Place) {
        match place.ty.base {
            Type::Derived(id)
                if self.traits(id).has_default_value
                    && (self.has_varying_size(place.ty.base) || self.options.checks.undefined) =>
            {
                self.for_each_element(place, |lower, it| lower.call_routine(id, Routine::Initialize, it, &[]));
            }
            Type::Derived(id) if self.traits(id).has_default_value => self.copy_default_value(id, place),
            Type::Class(_) | Type::Unlimited => self.dynamic_for_each(place, offset_of!(TypeInfo, initialize), &[]),
            _ => {}
        }
    }

    /// The same where the program has yet to define whatever has no default value.
    pub fn initialize_as_undefined(&mut self, place: &Place) {
        if !matches!(place.ty.base, Type::Derived(id) if self.traits(id).has_default_value) {
            self.undefine(place);
        }
        self.initialize(place);
    }

    pub fn copy_default_value(&mut self, id: DerivedTypeId, place: &Place) {
        let default = self.default_value(id);
        let size = self.element_size(&place.ty);
        match default.map(|symbol| Place::scalar(place.ty, self.b.symbol(symbol))) {
            Some(default) => self.for_each_element(place, |lower, to| lower.copy_data(to, &default, size)),
            None => self.for_each_element(place, |lower, to| lower.fill_data(to, 0, size)),
        }
    }

    /// After a bytewise copy of an entity of any rank, gives it allocatable components of its own.
    pub fn duplicate(&mut self, place: &Place) {
        let here = self.b.i64(prif::OWN_IMAGE);
        self.duplicate_from(place, here);
    }

    /// The same where the original is on an image.
    pub fn duplicate_from(&mut self, place: &Place, image: Value) {
        match place.ty.base {
            Type::Derived(id) if self.traits(id).has_allocatable => {
                self.for_each_element(place, |lower, element| {
                    lower.call_routine(id, Routine::Duplicate, element, &[image])
                });
            }
            Type::Class(_) | Type::Unlimited => self.dynamic_for_each(place, offset_of!(TypeInfo, duplicate), &[image]),
            _ => {}
        }
    }

    /// Whether that has anything to do for a type, as a `Bool`.
    pub fn is_duplicated(&mut self, ty: &ElementType) -> Value {
        let is_known = matches!(ty.base, Type::Derived(id) if self.traits(id).has_allocatable);
        let answer = self.b.bool(is_known);
        if !ty.base.is_polymorphic() {
            return answer;
        }
        let (answer, yes) = (self.b.variable(answer), self.b.bool(true));
        self.with_table_entry(ty, offset_of!(TypeInfo, duplicate), |lower, _| lower.b.store(answer, yes));
        self.b.load(ir::Type::Bool, answer)
    }

    /// After a bytewise copy of an allocatable's handle, gives it data of its own.
    pub fn duplicate_data(&mut self, handle: &Handle) {
        let here = self.b.i64(prif::OWN_IMAGE);
        self.duplicate_data_from(handle, here);
    }

    /// The same where the original is on an image.
    pub fn duplicate_data_from(&mut self, handle: &Handle, image: Value) {
        let is_allocated = self.has_data(handle);
        self.if_then(is_allocated, |lower| {
            let is_remote = lower.b.compare_int(ir::Comparison::Ne, image, prif::OWN_IMAGE.into());
            if handle.has_addendum {
                lower
                    .if_then(is_remote, |lower| _ = lower.runtime(&prif::TRANSLATE_ADDENDUM, &[image, handle.address]));
            }
            let shared = lower.dereference(handle);
            let bytes = lower.byte_count(&shared);
            let room = lower.with_room_for_parameters(&shared.ty, bytes);
            let address = if handle.is_coarray {
                let place = lower.source_place();
                lower.runtime_value(&prif::COPY_COARRAY, &[room, shared.address, place])
            } else {
                lower.allocate_bytes(room)
            };
            let own = lower.attach_parameters(Place { address, ..shared.clone() });
            let get = |lower: &mut Self| {
                let args = [image, shared.address, address, bytes, lower.b.null()];
                lower.runtime(&prif::GET, &args);
            };
            lower.if_else(is_remote, get, |lower| lower.copy_data(&own, &shared, bytes));
            lower.relocate(handle, &own);
            lower.duplicate_from(&own, image);
        });
    }

    /// Finalizes an entity of any rank, and deallocates its allocatable components.
    pub fn destroy(&mut self, place: &Place) {
        let finalize = self.b.i32(1);
        self.destroy_with(place, finalize);
    }

    /// Deallocates the allocatable components of an entity of any rank, and finalizes nothing.
    pub fn discard(&mut self, place: &Place) {
        if self.has_allocatable_parts(place.ty.base) {
            let finalize = self.b.i32(0);
            self.destroy_with(place, finalize);
        }
    }

    /// `finalize` is an `I32`.
    pub fn destroy_with(&mut self, place: &Place, finalize: Value) {
        match place.ty.base {
            Type::Derived(id) if self.traits(id).has_final_subroutine => {
                let symbol = self.routine_symbol(id, Routine::Destroy);
                let descriptor = self.descriptor(place);
                let destroy = self.b.symbol(symbol);
                self.call_address(destroy, vec![descriptor, finalize], Returns::Nothing);
            }
            Type::Derived(id) if self.needs_destruction(place.ty.base) => {
                self.for_each_element(place, |lower, element| {
                    lower.call_routine(id, Routine::Release, element, &[finalize]);
                })
            }
            Type::Class(_) | Type::Unlimited => {
                self.with_table_entry(&place.ty, offset_of!(TypeInfo, destroy), |lower, destroy| {
                    let descriptor = lower.descriptor(place);
                    lower.with_record(destroy, &Notes::default(), |lower| {
                        lower.call_address(destroy, vec![descriptor, finalize], Returns::Nothing)
                    });
                });
            }
            _ => {}
        }
    }

    /// What intrinsic assignment does to its variable first.
    pub fn finalize(&mut self, place: &Place) {
        if self.is_finalizable(place.ty.base) {
            self.destroy(place);
        }
    }

    /// The procedure that the binding with this index has in the dynamic type.
    pub fn binding_target(&mut self, ty: &ElementType, index: usize) -> Target {
        let id = ty.base.derived().expect("a type with bindings");
        let binding = &self.program[id].bindings[index];
        // gfortran's table may lack a binding that cannot be overridden.
        if matches!(ty.base, Type::Derived(_)) || !binding.is_overridable && self.is_gfortrans(binding.procedure) {
            return self.procedure_target(binding.procedure);
        }
        let info = self.dynamic_type(ty).info;
        let Some(position) = self.gfortran_bindings(id).iter().position(|&it| it == Some(index)) else {
            if self.is_gfortrans(self.program[id].symbol) {
                self.not_yet_implemented("a binding that gfortran's module file gives no place in its type's table");
            }
            return Target::at(self.table_entry(info, abi::type_info::binding_offset(index)));
        };
        let bindings = self.table_entry(info, offset_of!(TypeInfo, gfortran_bindings));
        let gfortran_version = self.program.ancestors(id).find_map(|it| self.gfortran_version(self.program[it].symbol));
        Target { gfortran_version, ..Target::at(self.table_entry(bindings, position * size_of::<usize>())) }
    }

    /// For a procedure that is neither internal nor indirect.
    pub fn procedure_target(&mut self, procedure: SymbolId) -> Target {
        let symbol = self.procedure_symbol(procedure);
        Target { gfortran_version: self.gfortran_version(procedure), ..Target::at(self.b.symbol(symbol)) }
    }

    pub(super) fn table_entry(&mut self, table: Value, offset: usize) -> Value {
        let entry = self.b.field(table, offset as u64);
        let access = self.descriptor_access();
        self.b.load_with(ir::Type::Ptr, entry, access)
    }

    /// Runs `body` if the dynamic type is a derived type whose table has an entry at `offset`.
    fn with_table_entry(&mut self, ty: &ElementType, offset: usize, body: impl FnOnce(&mut Self, Value)) {
        let info = self.dynamic_type(ty).info;
        self.if_nonzero(info, |lower| {
            let entry = lower.table_entry(info, offset);
            lower.if_nonzero(entry, |lower| body(lower, entry));
        });
    }

    fn dynamic_for_each(&mut self, place: &Place, offset: usize, others: &[Value]) {
        self.with_table_entry(&place.ty, offset, |lower, routine| {
            lower.for_each_element(place, |lower, element| lower.dispatch_on_object(routine, element, others));
        });
    }

    /// Has the allocatable components of a temporary freed at the end of the scope, with no finalization.
    pub fn own(&mut self, place: &Place) {
        if self.has_allocatable_parts(place.ty.base) {
            let place = place.clone();
            self.defer(move |lower| lower.discard(&place));
        }
    }

    /// Calls a routine of the type `id` that works on one object.
    pub fn call_routine(&mut self, id: DerivedTypeId, routine: Routine, object: &Place, others: &[Value]) {
        let symbol = self.routine_symbol(id, routine);
        let callee = self.b.symbol(symbol);
        self.call_on_object(callee, object, others);
    }

    /// The routine in a table may be that of an unchecked file.
    pub(super) fn dispatch_on_object(&mut self, routine: Value, object: &Place, others: &[Value]) {
        self.with_record(routine, &Notes::default(), |lower| lower.call_on_object(routine, object, others));
    }

    fn call_on_object(&mut self, routine: Value, object: &Place, others: &[Value]) {
        let own = [object.address, self.parameters_address(&object.ty)];
        self.call_address(routine, [&own, others].concat(), Returns::Nothing);
    }
}
