//! Private copies of variables, and the transfer of values between a copy and its original.

use ir::{Access, Value};
use rustc_hash::FxHashMap;
use tree::openmp::{Construct, Private};
use tree::{SymbolId, Type};

use crate::Lower;
use crate::array::ArrayValue;
use crate::assign::Source;
use crate::expr::Designated;
use crate::unit::{Variable, alignment};
use crate::value::{Handle, Place, stored_type};

/// The variables that private copies hide.
pub(super) type Originals = FxHashMap<SymbolId, Variable>;

/// How long the storage of a copy lasts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lifetime {
    /// Until the end of the innermost cleanup scope.
    Scope,
    /// Until a task frees it.
    Task,
}

/// A scalar of a numeric or logical type that is always there.
pub(super) fn as_plain_number(variable: &Variable) -> Option<&Place> {
    match &variable.storage {
        Designated::Place(place) if place.dims.is_empty() && place.assumed_rank.is_none() => {
            Some(place).filter(|place| variable.presence.is_none() && stored_type(place.ty.base).is_some())
        }
        _ => None,
    }
}

/// The start of the storage of a variable itself, not of what it points to.
pub(super) fn address_of(storage: &Designated) -> Value {
    match storage {
        Designated::Place(place) => place.address,
        Designated::Handle(handle) => handle.address,
        Designated::ProcedurePointer(address) | Designated::Procedure(address, _) => *address,
        Designated::Scattered(_) => unreachable!("a name has no subscripts"),
    }
}

/// A variable that is laid out in the same way at another address.
pub(super) fn moved_to(storage: &Designated, address: Value) -> Designated {
    match storage {
        Designated::Place(place) => Designated::Place(Place { address, ..place.clone() }),
        Designated::Handle(handle) => Designated::Handle(Handle { address, ..*handle }),
        _ => Designated::ProcedurePointer(address),
    }
}

impl Lower<'_> {
    /// Runs `body` with the private variables and the reductions of a construct.
    pub(super) fn with_data_environment(&mut self, construct: &Construct, body: impl FnOnce(&mut Self)) {
        self.with_privates(construct, |lower, _| body(lower));
    }

    pub(super) fn with_privates(&mut self, construct: &Construct, body: impl FnOnce(&mut Self, &Originals)) {
        self.with_copies(construct, |lower, private, original| lower.scoped_copy(private, original), body);
    }

    /// `make` gives each private copy, and has it ended with the scope.
    pub(super) fn with_copies(
        &mut self,
        construct: &Construct,
        mut make: impl FnMut(&mut Self, &Private, &Variable) -> Variable,
        body: impl FnOnce(&mut Self, &Originals),
    ) {
        if construct.privates.is_empty() && construct.reductions.is_empty() {
            return body(self, &Originals::default());
        }
        let originals: Originals =
            construct.privates.iter().map(|it| (it.variable, self.variable(it.variable))).collect();
        let outside = (self.frame.variables.clone(), self.frame.selectors.clone(), self.frame.openmp.clone());
        self.scoped(|lower| {
            // The subscripts of a reduction's section belong to the outside.
            let mut copies = lower.begin_reductions(construct);
            for private in &construct.privates {
                copies.push((private.variable, make(lower, private, &originals[&private.variable])));
                lower.frame.openmp.originals.remove(&private.variable);
            }
            let names: Vec<_> = copies.iter().map(|&(id, _)| id).collect();
            for (id, copy) in copies {
                lower.frame.variables.insert(id, copy);
                lower.frame.selectors.remove(&id);
                lower.frame.openmp.assigned.remove(&id);
            }
            lower.described_construct(names, |lower| {
                if construct.reductions.iter().any(|reduction| reduction.has_tasks) {
                    lower.taskgroup(|lower| body(lower, &originals));
                } else {
                    body(lower, &originals);
                }
            });
        });
        (self.frame.variables, self.frame.selectors, self.frame.openmp) = outside;
    }

    pub(super) fn scoped_copy(&mut self, private: &Private, original: &Variable) -> Variable {
        let copy = self.private_copy(private.variable, original, private.is_first, Lifetime::Scope);
        self.own_copy(&copy, Lifetime::Scope);
        copy
    }

    pub(super) fn private_copy(
        &mut self,
        id: SymbolId,
        original: &Variable,
        is_first: bool,
        life: Lifetime,
    ) -> Variable {
        let storage = |lower: &mut Self, bytes: Value, align: u64| match life {
            Lifetime::Scope => lower.temporary_bytes(bytes, align),
            Lifetime::Task => lower.allocate_bytes(bytes),
        };
        let presence = self.is_present(original.presence);
        let copy = match &original.storage {
            Designated::Place(place) => {
                if place.assumed_rank.is_some() {
                    self.not_yet_implemented("a private variable of assumed rank");
                }
                let bytes = self.byte_count(place);
                let align = if place.ty.dynamic.is_some() { 16 } else { self.layout(place.ty.base).align };
                let address = storage(self, bytes, alignment(&self.program[id], align));
                let copy = self.contiguous_at(place.ty, address, &place.shape()).with_bounds_of(place);
                // Storage that is small enough to be a slot of its own is reached in no other way.
                let is_own = as_plain_number(original).is_some() && self.program[id].as_object().is_some();
                let access = if is_own { self.variable_access(id, true) } else { Place::BY_TYPE };
                let copy =
                    Place { access: Access { volatile: place.access.volatile, unaligned: false, ..access }, ..copy };
                self.if_then(presence, |lower| lower.begin_copy(&copy, place, is_first));
                Designated::Place(copy)
            }
            Designated::Handle(handle) => {
                let bytes = self.b.i64(handle.size() as i64);
                let copy = Handle { address: storage(self, bytes, 8), ..*handle };
                self.clear_handle(&copy);
                self.if_then(presence, |lower| lower.begin_handle_copy(&copy, handle, is_first));
                Designated::Handle(copy)
            }
            Designated::ProcedurePointer(pointer) => {
                let bytes = self.b.i64(8);
                let copy = storage(self, bytes, 8);
                self.if_then(presence, |lower| lower.b.copy(copy, *pointer, bytes, false));
                Designated::ProcedurePointer(copy)
            }
            Designated::Procedure(..) | Designated::Scattered(_) => return original.clone(),
        };
        let (address, null) = (address_of(&copy), self.b.null());
        if life == Lifetime::Task {
            let is_absent = self.b.not(presence);
            self.if_then(is_absent, |lower| lower.free(address));
        }
        Variable { storage: moved_to(&copy, self.b.select(presence, address, null)), presence: original.presence }
    }

    fn begin_copy(&mut self, copy: &Place, original: &Place, is_first: bool) {
        let value = ArrayValue::in_memory(original.clone());
        if self.involves_parameters(copy.ty.base) || (is_first && !self.has_defined_assignment(copy.ty.base)) {
            return self.construct_all(copy, &value);
        }
        self.initialize(copy);
        if is_first {
            return self.for_each_pair(copy, original, |lower, to, from| {
                lower.assign_element(to, &crate::value::Scalar::Memory(from.clone()), Source::Shared)
            });
        }
        self.allocate_components_like(copy, original);
    }

    /// An allocatable component of a private copy starts out allocated if the original's is.
    fn allocate_components_like(&mut self, copy: &Place, original: &Place) {
        let Some(id) = copy.ty.base.derived().filter(|&id| self.has_allocatable_parts(Type::Derived(id))) else {
            return;
        };
        self.for_each_pair(copy, original, |lower, to, from| {
            for &component in &lower.program[id].components {
                match (lower.component(to, component), lower.component(from, component)) {
                    (Designated::Place(to), Designated::Place(from)) => lower.allocate_components_like(&to, &from),
                    (Designated::Handle(to), Designated::Handle(from)) if to.is_allocatable => {
                        lower.copy_handle(&to, &from);
                        lower.duplicate_data(&to);
                    }
                    _ => {}
                }
            }
        });
    }

    fn begin_handle_copy(&mut self, copy: &Handle, original: &Handle, is_first: bool) {
        if !copy.is_allocatable {
            if is_first {
                self.copy_handle(copy, original);
            }
            return;
        }
        if copy.rank.is_none() {
            return self.not_yet_implemented("a private variable of assumed rank");
        }
        let is_allocated = self.has_data(original);
        self.if_then(is_allocated, |lower| {
            let data = lower.dereference(original);
            let bounds: Vec<_> = data.dims.iter().map(|dim| (dim.lower, dim.extent)).collect();
            let new = lower.allocate(copy, data.ty, &bounds);
            lower.begin_copy(&new, &data, is_first);
        });
    }

    fn copy_handle(&mut self, to: &Handle, from: &Handle) {
        let bytes = self.b.i64(to.size() as i64);
        self.b.copy(to.address, from.address, bytes, false);
    }

    /// Runs `body` on the corresponding elements of two entities of one shape.
    pub(super) fn for_each_pair(&mut self, a: &Place, b: &Place, body: impl FnOnce(&mut Self, &Place, &Place)) {
        self.for_each_index(&a.shape(), |lower, indexes| {
            let (a, b) = (lower.element_at(a, indexes), lower.element_at(b, indexes));
            body(lower, &a, &b);
        });
    }

    /// Ends the life of a private copy with the innermost cleanup scope.
    pub(super) fn own_copy(&mut self, copy: &Variable, life: Lifetime) {
        let Variable { storage, presence } = copy.clone();
        let presence = self.is_present(presence);
        self.defer(move |lower| {
            lower.if_then(presence, |lower| {
                match &storage {
                    Designated::Place(place) if lower.needs_destruction(place.ty.base) => lower.destroy(place, true),
                    Designated::Handle(handle) if handle.is_allocatable => lower.deallocate_if_allocated(handle),
                    Designated::Procedure(..) => return,
                    _ => {}
                }
                if life == Lifetime::Task {
                    lower.free(address_of(&storage));
                }
            })
        });
    }

    /// Assignment, or pointer assignment, between two instances of one variable.
    pub(super) fn assign_instance(&mut self, to: &Variable, from: &Designated) {
        let presence = self.is_present(to.presence);
        self.if_then(presence, |lower| match (&to.storage, from) {
            (Designated::Place(to), Designated::Place(from)) => {
                lower.assign_array(to, &ArrayValue::in_memory(from.clone()))
            }
            (Designated::Handle(to), Designated::Handle(from)) if to.is_allocatable => {
                let (is_allocated, data) = (lower.has_data(from), lower.dereference(from));
                let bounds: Vec<_> = data.dims.iter().map(|dim| (dim.lower, dim.extent)).collect();
                let assign = |lower: &mut Self| {
                    lower.reallocate_and_assign(to, &ArrayValue::in_memory(data), &bounds, Source::Shared)
                };
                lower.if_else(is_allocated, assign, |lower| lower.deallocate_if_allocated(to));
            }
            (Designated::Handle(to), Designated::Handle(from)) => lower.copy_handle(to, from),
            (Designated::ProcedurePointer(to), Designated::ProcedurePointer(from)) => {
                let target = lower.b.load(ir::Type::Ptr, *from);
                lower.b.store(*to, target);
            }
            _ => {}
        });
    }
}
