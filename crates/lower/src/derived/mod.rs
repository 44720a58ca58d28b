//! Derived types: initialization, copying, finalization, and the tables that make these dynamic.

mod parameters;
mod routine;
mod table;
mod traits;

use std::cell::RefCell;
use std::mem::offset_of;

use abi::type_info::TypeInfo;
use ir::{Returns, Value};
use routine::Routine;
use rustc_hash::{FxHashMap, FxHashSet};
use tree::{DerivedTypeId, Type};

use crate::Lower;
use crate::assign::Source;
use crate::value::{ElementType, Handle, Place, Scalar};

/// What has been worked out or asked for so far.
#[derive(Default)]
pub(crate) struct Types {
    traits: RefCell<FxHashMap<DerivedTypeId, traits::Traits>>,
    /// The address of the default value, or none if that is all zeros.
    defaults: FxHashMap<DerivedTypeId, Option<ir::SymbolId>>,
    /// The tables and routines that have been asked for, by name.
    named: FxHashSet<String>,
    /// Those not defined yet. None stands for the table.
    wanted: Vec<(DerivedTypeId, Option<Routine>)>,
}

impl Lower<'_> {
    /// Gives raw storage of any rank its default initialization.
    pub fn initialize(&mut self, place: &Place) {
        match place.ty.base {
            Type::Derived(id) if self.traits(id).involves_parameters => {
                self.for_each_element(place, |lower, it| lower.call_routine(id, Routine::Initialize, &[it.address]));
            }
            Type::Derived(id) if self.traits(id).has_default_value => self.copy_default_value(id, place),
            Type::Class(_) | Type::Unlimited => self.dynamic_for_each(place, offset_of!(TypeInfo, initialize)),
            _ => {}
        }
    }

    fn copy_default_value(&mut self, id: DerivedTypeId, place: &Place) {
        let (default, size) = (self.default_value(id), self.element_size(&place.ty));
        match default.map(|symbol| self.b.symbol(symbol)) {
            Some(default) => self.for_each_element(place, |lower, to| lower.b.copy(to.address, default, size, false)),
            None => self.for_each_element(place, |lower, to| lower.b.fill(to.address, 0, size)),
        }
    }

    /// After a bytewise copy of an entity of any rank, gives it allocatable components of its own.
    pub fn duplicate(&mut self, place: &Place) {
        match place.ty.base {
            Type::Derived(id) if self.traits(id).has_allocatable => {
                self.for_each_element(place, |lower, element| {
                    lower.call_routine(id, Routine::Duplicate, &[element.address])
                });
            }
            Type::Class(_) | Type::Unlimited => self.dynamic_for_each(place, offset_of!(TypeInfo, duplicate)),
            _ => {}
        }
    }

    /// After a bytewise copy of an allocatable's handle, gives it data of its own.
    pub fn duplicate_data(&mut self, handle: &Handle) {
        let is_allocated = self.has_data(handle);
        self.if_then(is_allocated, |lower| {
            let shared = lower.dereference(handle);
            let bytes = lower.byte_count(&shared);
            let address = lower.allocate_bytes(bytes);
            lower.b.copy(address, shared.address, bytes, false);
            lower.store_field(handle.address, crate::value::Field::Address, address);
            lower.copy_cobounds(handle, shared.address);
            lower.duplicate(&Place { address, ..shared });
        });
    }

    /// Deallocates the allocatable components of an entity of any rank, finalizing it and them first if asked to.
    pub fn destroy(&mut self, place: &Place, finalize: bool) {
        if finalize || self.has_allocatable_parts(place.ty.base) {
            let finalize = self.b.i32(finalize.into());
            self.destroy_with(place, finalize);
        }
    }

    /// `finalize` is an `I32`.
    pub fn destroy_with(&mut self, place: &Place, finalize: Value) {
        match place.ty.base {
            Type::Derived(id) if self.traits(id).has_final_subroutine => {
                let descriptor = self.descriptor(place);
                self.call_routine(id, Routine::Destroy, &[descriptor, finalize]);
            }
            Type::Derived(id) if self.needs_destruction(place.ty.base) => {
                self.for_each_element(place, |lower, element| {
                    lower.call_routine(id, Routine::Release, &[element.address, finalize]);
                })
            }
            Type::Class(_) | Type::Unlimited => {
                self.with_table_entry(&place.ty, offset_of!(TypeInfo, destroy), |lower, destroy| {
                    let descriptor = lower.descriptor(place);
                    lower.call_address(destroy, vec![descriptor, finalize], Returns::Nothing);
                });
            }
            _ => {}
        }
    }

    /// What intrinsic assignment does to its variable first.
    pub fn finalize(&mut self, place: &Place) {
        if self.is_finalizable(place.ty.base) {
            self.destroy(place, true);
        }
    }

    /// Intrinsic assignment of one element, apart from its finalization.
    pub fn assign_element(&mut self, to: &Place, from: &Scalar, source: Source) {
        match to.ty.base {
            ty if self.is_plain_data(ty) => self.construct(to, from),
            Type::Derived(id) if source == Source::Expiring && self.may_take_components(id) => {
                // A finalizable variable has been destroyed already.
                if !self.traits(id).is_finalizable {
                    self.destroy(to, true);
                }
                let (from, size) = (from.place().address, self.element_size(&to.ty));
                self.b.copy(to.address, from, size, false);
                self.b.fill(from, 0, size);
            }
            Type::Derived(id) => self.call_routine(id, Routine::Assign, &[to.address, from.place().address]),
            _ => {
                let (dynamic, from) = (self.dynamic_type(&to.ty), from.place().address);
                let is_derived = self.b.is_nonzero(dynamic.info);
                let assign = |lower: &mut Self| {
                    let assign = lower.table_entry(dynamic.info, offset_of!(TypeInfo, assign));
                    lower.call_address(assign, vec![to.address, from], Returns::Nothing);
                };
                self.if_else(is_derived, assign, |lower| lower.b.copy(to.address, from, dynamic.size, false));
            }
        }
    }

    /// The procedure that the binding with this index has in the dynamic type.
    pub fn binding_address(&mut self, ty: &ElementType, index: usize) -> Value {
        if let Type::Derived(id) = ty.base {
            return self.procedure_symbol_address(self.program[id].bindings[index].procedure);
        }
        let info = self.dynamic_type(ty).info;
        self.table_entry(info, abi::type_info::binding_offset(index))
    }

    fn table_entry(&mut self, table: Value, offset: usize) -> Value {
        let (entry, access) = (self.b.field(table, offset as u64), self.descriptor_access());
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

    fn dynamic_for_each(&mut self, place: &Place, offset: usize) {
        self.with_table_entry(&place.ty, offset, |lower, routine| {
            lower.for_each_element(place, |lower, element| {
                lower.call_address(routine, vec![element.address], Returns::Nothing);
            });
        });
    }

    /// Defines the tables and routines that have been asked for. It says whether there were any.
    pub fn define_wanted_types(&mut self) -> bool {
        let wanted = std::mem::take(&mut self.types.wanted);
        for &(id, routine) in &wanted {
            match routine {
                Some(routine) => self.define_routine(id, routine),
                None => self.define_table(id),
            }
        }
        !wanted.is_empty()
    }
}
