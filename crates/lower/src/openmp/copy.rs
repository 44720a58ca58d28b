//! Private copies of variables, and the transfer of values between a copy and its original.

use ir::{Access, BinaryOp, Comparison, Value};
use rustc_hash::FxHashMap;
use tree::openmp::{Construct, Private};
use tree::{SymbolId, Type};

use super::Threads;
use crate::emit::{Control, Placement};
use crate::expr::{Designated, Variable};
use crate::memory::{ElementLoops, ElementType, Handle, Place, Reach, Scalar, Strides};
use crate::query::stored_type;
use crate::value::{ArrayValue, Source};

/// The variables that private copies hide.
pub(crate) type Originals = FxHashMap<SymbolId, Variable>;

/// How long the storage of a copy lasts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lifetime {
    /// Until the end of the innermost cleanup scope.
    Scope,
    /// Until a task frees it.
    Task,
}

/// What a private copy starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    /// FIRSTPRIVATE.
    OriginalValue,
    Fresh,
}

impl Start {
    fn of(private: &Private) -> Start {
        if private.is_first { Start::OriginalValue } else { Start::Fresh }
    }
}

/// A scalar of a numeric or logical type that is always there.
pub(crate) fn as_plain_number(variable: &Variable) -> Option<&Place> {
    match &variable.storage {
        Designated::Place(place) if place.dims.is_empty() && place.assumed_rank.is_none() => {
            Some(place).filter(|place| variable.presence.is_none() && stored_type(place.ty.base).is_some())
        }
        _ => None,
    }
}

/// The start of the storage of a variable itself, not of what it points to.
fn address_of(storage: &Designated) -> Value {
    match storage {
        Designated::Place(place) => place.address,
        Designated::Handle(handle) => handle.address,
        Designated::ProcedurePointer(address) | Designated::Procedure(address, _) => *address,
        Designated::Scattered(_) => unreachable!("a name has no subscripts"),
    }
}

/// A variable that is laid out in the same way at another address.
fn moved_to(storage: &Designated, address: Value) -> Designated {
    match storage {
        Designated::Place(place) => Designated::Place(Place { address, watch: Default::default(), ..place.clone() }),
        Designated::Handle(handle) => Designated::Handle(Handle { address, ..*handle }),
        _ => Designated::ProcedurePointer(address),
    }
}

/// What the creator of a task prepares for a private variable.
pub(crate) enum Prepared {
    Number(ir::Value),
    OnHeap(Box<Variable>),
}

impl Threads<'_> {
    pub fn scoped_copy(&mut self, construct: &Construct, private: &Private, original: &Variable) -> Variable {
        let copy = self.private_copy(construct, private.variable, original, Start::of(private), Lifetime::Scope);
        self.own_copy(&copy, Lifetime::Scope);
        copy
    }

    pub fn private_copy(
        &mut self,
        construct: &Construct,
        id: SymbolId,
        original: &Variable,
        start: Start,
        life: Lifetime,
    ) -> Variable {
        let placement = self.placement(construct.allocator_of(id));
        let storage = |lower: &mut Self, bytes: Value, align: u64| match life {
            Lifetime::Scope => lower.placed_temporary(bytes, align, placement),
            Lifetime::Task => lower.allocate_placed_bytes(bytes, placement),
        };
        let presence = self.is_present(original.presence);
        let copy = match &original.storage {
            Designated::Place(place) => {
                if place.assumed_rank.is_some() {
                    self.not_yet_implemented("a private variable of assumed rank");
                }
                let bytes = self.byte_count(place);
                let bytes = self.with_room_for_parameters(&place.ty, bytes);
                let align = if place.ty.dynamic.is_some() { 16 } else { self.type_alignment(place.ty.base) };
                let address = storage(self, bytes, align);
                let copy = self.contiguous_at(place.ty, address, &place.shape()).with_bounds_of(place);
                let copy = self.attach_parameters(copy);
                // Storage that is small enough to be a slot of its own is reached in no other way.
                let is_own = as_plain_number(original).is_some() && self.program[id].as_object().is_some();
                let access = if is_own { self.variable_access(id, Reach::OwnName) } else { Place::BY_TYPE };
                let copy =
                    Place { access: Access { volatile: place.access.volatile, unaligned: false, ..access }, ..copy };
                self.if_then(presence, |lower| lower.begin_copy(&copy, place, start));
                Designated::Place(copy)
            }
            Designated::Handle(handle) => {
                if handle.has_length_apart() {
                    self.not_yet_implemented("a private copy of a variable of deferred length that gfortran compiled");
                }
                let bytes = self.b.i64(handle.size() as i64);
                let mut copy = Handle { address: storage(self, bytes, 8), ..*handle };
                if let Some(id) = handle.base.derived().filter(|_| life == Lifetime::Task) {
                    let declared =
                        ElementType { parameters: handle.parameters, ..ElementType::plain(Type::Derived(id)) };
                    copy.parameters = self.outlasting(declared).parameters;
                }
                self.clear_handle(&copy);
                self.if_then(presence, |lower| lower.begin_handle_copy(&copy, handle, start, placement));
                Designated::Handle(copy)
            }
            Designated::ProcedurePointer(pointer) => {
                let bytes = self.b.i64(8);
                let copy = storage(self, bytes, 8);
                self.if_then(presence, |lower| lower.b.copy(copy, *pointer, bytes));
                Designated::ProcedurePointer(copy)
            }
            Designated::Procedure(..) | Designated::Scattered(_) => return original.clone(),
        };
        let address = address_of(&copy);
        let null = self.b.null();
        if life == Lifetime::Task {
            let is_absent = self.b.not(presence);
            self.if_then(is_absent, |lower| lower.free(address));
        }
        Variable { storage: moved_to(&copy, self.b.select(presence, address, null)), presence: original.presence }
    }

    fn begin_copy(&mut self, copy: &Place, original: &Place, start: Start) {
        let value = ArrayValue::in_memory(original.clone());
        if start == Start::OriginalValue && !self.has_defined_assignment(copy.ty.base) {
            return self.construct_all(copy, &value);
        }
        self.initialize_as_undefined(copy);
        if start == Start::OriginalValue {
            return self.for_each_pair(copy, original, |lower, to, from| {
                lower.assign_element(to, &Scalar::Memory(from.clone()), Source::Shared)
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

    fn begin_handle_copy(&mut self, copy: &Handle, original: &Handle, start: Start, placement: Placement) {
        if !copy.is_allocatable {
            if start == Start::OriginalValue {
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
            let bytes = lower.byte_count(&data);
            let bytes = lower.with_room_for_parameters(&data.ty, bytes);
            let address = lower.allocate_placed_bytes(bytes, placement);
            let new = lower.install(copy, data.ty, &bounds, address);
            lower.begin_copy(&new, &data, start);
        });
    }

    /// Ends the life of a private copy with the innermost cleanup scope.
    pub fn own_copy(&mut self, copy: &Variable, life: Lifetime) {
        let Variable { storage, presence } = copy.clone();
        let presence = self.is_present(presence);
        self.defer(move |lower| {
            lower.if_then(presence, |lower| {
                match &storage {
                    Designated::Place(place) if lower.needs_destruction(place.ty.base) => lower.destroy(place),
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
    pub fn assign_instance(&mut self, to: &Variable, from: &Designated) {
        let presence = self.is_present(to.presence);
        self.if_then(presence, |lower| match (&to.storage, from) {
            (Designated::Place(to), Designated::Place(from)) => {
                lower.assign_array(to, &ArrayValue::in_memory(from.clone()))
            }
            (Designated::Handle(to), Designated::Handle(from)) if to.is_allocatable => {
                let is_allocated = lower.has_data(from);
                let data = lower.dereference(from);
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

    /// A table that tells other threads where this thread's instances of some variables are.
    pub fn instance_table(&mut self, variables: &[SymbolId]) -> Value {
        let address = |&id| match self.variable(id).storage {
            Designated::Place(place) if !place.is_contiguous => self.descriptor(&place),
            storage => address_of(&storage),
        };
        let addresses: Vec<_> = variables.iter().map(address).collect();
        self.word_array(&addresses)
    }

    pub fn copy_instances(&mut self, variables: &[SymbolId], table: Value) {
        for (offset, &id) in (0..).step_by(8).zip(variables) {
            let (own, entry): (Variable, _) = (self.variable(id), self.b.field(table, offset));
            let address = self.b.load(ir::Type::Ptr, entry);
            let source = match &own.storage {
                Designated::Place(place) if !place.is_contiguous => {
                    let rank = Some(place.dims.len());
                    Designated::Place(self.read_descriptor(address, place.ty.base, place.ty.length, rank, Strides::Any))
                }
                storage => moved_to(storage, address),
            };
            let is_other = self.b.compare(Comparison::Ne, address_of(&source), address_of(&own.storage));
            self.if_then(is_other, |lower| lower.assign_instance(&own, &source));
        }
    }

    /// None if the copy does not depend on what the original holds.
    pub fn prepare_private(&mut self, construct: &Construct, private: &Private) -> Option<Prepared> {
        let original = self.variable(private.variable);
        let is_independent = match &original.storage {
            Designated::Place(place) => {
                !self.has_allocatable_parts(place.ty.base) && !self.has_parameters(place.ty.base)
            }
            Designated::Handle(handle) => !handle.is_allocatable && handle.parameters.is_none(),
            _ => false,
        };
        // The variable that holds an allocator may be gone when the task runs.
        let has_allocator = construct.allocator_of(private.variable).is_some();
        if is_independent && !private.is_first && !has_allocator {
            return None;
        }
        // libomp aligns what a task takes along to 8 bytes only.
        let fits = |ty: ir::Type| ty.size() <= 8 && !matches!(ty, ir::Type::Complex(_)) && !has_allocator;
        Some(match as_plain_number(&original).filter(|place| stored_type(place.ty.base).is_some_and(fits)) {
            Some(place) => Prepared::Number(self.load_stored(place)),
            None => Prepared::OnHeap(Box::new(self.private_copy(
                construct,
                private.variable,
                &original,
                Start::of(private),
                Lifetime::Task,
            ))),
        })
    }

    pub fn reduction_copy(
        &mut self,
        construct: &Construct,
        id: SymbolId,
        original: &Variable,
        part: &Place,
    ) -> Variable {
        let is_assumed_size = self.program[id].as_object().is_some_and(|object| object.shape.is_assumed_size());
        let copy = |lower: &mut Self, data: Place| {
            let data = Variable { storage: Designated::Place(data), presence: original.presence };
            let copy = lower.private_copy(construct, id, &data, Start::Fresh, Lifetime::Scope);
            lower.own_copy(&copy, Lifetime::Scope);
            copy
        };
        let storage = match &original.storage {
            // Only the section exists, at the place that it has in the whole.
            Designated::Place(whole) if is_assumed_size => {
                let section = address_of(&copy(self, part.clone()).storage);
                let [section, start, first] =
                    [section, whole.address, part.address].map(|address| self.b.bitcast(ir::Type::I64, address));
                let skipped = self.b.sub(first, start);
                let address = self.b.binary(BinaryOp::WrappingSub, section, skipped);
                let address = self.b.bitcast(ir::Type::Ptr, address);
                Designated::Place(Place {
                    address,
                    access: Access::default(),
                    watch: Default::default(),
                    ..whole.clone()
                })
            }
            Designated::Handle(pointer) if !pointer.is_allocatable => {
                let target = self.dereference(pointer);
                let private = self.temporary_handle(pointer);
                let target = copy(self, target).storage;
                let target = self.designated_place(target);
                self.associate(&private, &target);
                Designated::Handle(private)
            }
            _ => {
                let copy = self.private_copy(construct, id, original, Start::Fresh, Lifetime::Scope);
                self.own_copy(&copy, Lifetime::Scope);
                return copy;
            }
        };
        Variable { storage, presence: original.presence }
    }
}
