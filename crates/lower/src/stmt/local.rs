//! The storage of local variables, and the start of their lives.

use ir::{Access, Value};
use tree::layout::{self, Layout};
use tree::{Attributes, Expr, ScopeKind, StorageId, SymbolId};

use super::Statements;
use crate::expr::{Designated, Variable};
use crate::memory::Reach;
use crate::query::{alignment, shared_storage, stored_type};
use crate::value::ArrayValue;

/// The most stack that one local variable takes.
const LARGEST_ON_STACK: u64 = 64 * 1024;

impl Statements<'_> {
    /// Makes a local variable, which lasts until the end of the innermost cleanup scope. `sets` holds the storage of
    /// the equivalence sets of its scope.
    pub fn declare_local(&mut self, id: SymbolId, sets: &mut Vec<(StorageId, Value)>) {
        let program = self.program;
        let symbol = &program[id];
        let is_pointee = symbol.cray_pointer.is_some();
        let layout = layout::of_symbol(self.program, id);
        let may_dangle = self.options.checks.dangling
            && self.may_be_target(id)
            && symbol.as_object().is_some()
            && !(symbol.is_allocatable_or_pointer() || is_pointee);
        let placement = self.placement(program.allocators.get(&id));
        let address = match (shared_storage(symbol), layout) {
            (Some((set, offset)), _) => {
                let known = sets.iter().find(|(known, _)| *known == set).map(|&(_, base)| base);
                let base = known.unwrap_or_else(|| {
                    let layout = Layout { size: self.program[set].size, align: self.program[set].align.max(1) };
                    let base = self.local_storage(id, layout);
                    sets.push((set, base));
                    base
                });
                self.b.field(base, offset)
            }
            (None, Some(layout)) if !placement.is_ordinary() => {
                let bytes = self.b.i64(layout.size as i64);
                self.placed_temporary(bytes, layout.align, placement)
            }
            (None, Some(layout)) if may_dangle => {
                let bytes = self.b.i64(layout.size as i64);
                self.storage_for_target(bytes)
            }
            (None, Some(layout)) if !is_pointee => self.local_storage(id, layout),
            (None, _) => self.b.null(),
        };
        // LLVM tells slots apart by itself, except in the function of an OpenMP construct.
        let owns_storage = symbol.has(Attributes::ALLOCATABLE)
            || symbol.as_object().is_some_and(|it| self.has_allocatable_parts(it.ty.base));
        let reach =
            if layout.is_none() || owns_storage || self.options.openmp { Reach::OwnName } else { Reach::AnyName };
        let mut variable = self.variable_at(id, address, reach);
        if let (Designated::Place(place), None, false) = (&mut variable.storage, layout, is_pointee) {
            place.address = if placement.handle.is_some() || placement.alignment > 0 {
                let bytes = self.byte_count(place);
                let bytes = self.with_room_for_parameters(&place.ty, bytes);
                let natural = self.type_alignment(place.ty.base);
                let address = self.placed_temporary(bytes, natural, placement);
                let storage = self.contiguous_at(place.ty, address, &place.shape());
                self.attach_parameters(storage).address
            } else if may_dangle {
                let bytes = self.byte_count(place);
                self.storage_for_target(bytes)
            } else {
                self.scoped_storage(place.ty, &place.shape()).address
            };
            // The stack under an automatic object of a construct may serve others later.
            if self.program[symbol.scope].kind != ScopeKind::Subprogram {
                place.access = Access { volatile: place.access.volatile, ..Access::default() };
            }
        }
        if !(is_pointee && self.options.checks.undefined) {
            self.begin_life(&variable.storage);
        }
        self.end_life_with_scope(&variable.storage);
        // Programs that count on it are wrong, but a main program's variables are zero with every other compiler.
        if let (ScopeKind::MainProgram, Designated::Place(place)) = (self.program[symbol.scope].kind, &variable.storage)
            && let Some(ty) = stored_type(place.ty.base).filter(|_| !is_pointee && !self.options.checks.undefined)
        {
            let zero = self.b.zero(ty);
            self.store(place, zero);
        }
        if let (Designated::Place(place), false) = (&variable.storage, is_pointee) {
            self.fill_variable(symbol, place);
        }
        self.bind(id, variable);
    }

    /// Storage whose address no other variable gets while a pointer has it.
    fn storage_for_target(&mut self, bytes: Value) -> Value {
        let address = self.allocate_bytes(bytes);
        self.defer(move |lower| lower.quarantine(address, bytes, abi::check::death::SCOPE_ENDED));
        address
    }

    fn local_storage(&mut self, id: SymbolId, layout: Layout) -> Value {
        let layout = Layout { align: alignment(self.program, id, layout.align), ..layout };
        if layout.size <= LARGEST_ON_STACK || self.options.stack_arrays {
            return self.b.slot(layout.size, layout.align);
        }
        let bytes = self.b.i64(layout.size as i64);
        if self.options.recursive {
            return self.temporary_bytes(bytes, layout.align);
        }
        // Static storage costs nothing to enter, and old programs count on it without saying SAVE.
        let size = abi::program::SPARE_HEADER as u64 + layout.size;
        let args = [self.spare_storage(id, Layout { size, align: 16 }), bytes, self.source_place()];
        let address = self.runtime_value(&abi::program::BORROW_SPARE, &args);
        self.defer(move |lower| {
            lower.runtime(&abi::program::RETURN_SPARE, &[args[0], address]);
        });
        address
    }

    /// Finalizes and deallocates a variable at the end of the innermost cleanup scope.
    fn end_life_with_scope(&mut self, storage: &Designated) {
        match storage.clone() {
            Designated::Place(place) if self.needs_destruction(place.ty.base) => {
                self.defer(move |lower| lower.destroy(&place));
            }
            Designated::Handle(handle) if handle.is_allocatable => {
                self.defer(move |lower| lower.deallocate_if_allocated(&handle));
            }
            _ => {}
        }
    }

    /// Gives raw storage its initial state.
    pub fn begin_life(&mut self, storage: &Designated) {
        match storage {
            Designated::Place(place) => self.initialize_as_undefined(place),
            Designated::Handle(handle) => {
                self.clear_handle(handle);
                if !handle.is_allocatable {
                    self.undefine_association(handle.address);
                }
            }
            &Designated::ProcedurePointer(pointer) => {
                let null = self.b.null();
                self.b.store(pointer, null);
                self.undefine_association(pointer);
            }
            Designated::Scattered(_) | Designated::Procedure(..) => {}
        }
        self.keep_pointers_in_memory(storage);
    }

    /// The search for leaks must find them, even if the program never reads them again.
    pub fn keep_pointers_in_memory(&mut self, storage: &Designated) {
        let address = match storage {
            _ if !self.options.checks.leaks => return,
            Designated::Handle(handle) => handle.address,
            Designated::Place(place) if place.ty.base.derived().is_some() => place.address,
            _ => return,
        };
        self.runtime(&abi::program::EXPOSE, &[address]);
    }

    /// For a main program or a BLOCK construct.
    pub fn declare_locals(&mut self, scope: tree::ScopeId) {
        let mut sets = Vec::new();
        for id in self.dynamic_variables(self.program[scope].symbols.iter().copied()) {
            self.declare_local(id, &mut sets);
        }
    }

    pub fn concurrent_local(&mut self, local: SymbolId, initial: Option<&Expr>) {
        let symbol = &self.program[local];
        let Some(outside) = initial.filter(|_| symbol.as_object().is_some()) else {
            return self.declare_local(local, &mut Vec::new());
        };
        let storage = match self.handle(outside) {
            Some(original) => {
                let copy = self.temporary_handle(&original);
                self.copy_handle(&copy, &original);
                Designated::Handle(copy)
            }
            None => {
                let original = self.place(outside);
                let copy = self.copy_of(&ArrayValue::in_memory(original.clone()));
                Designated::Place(copy.with_bounds_of(&original))
            }
        };
        self.bind(local, Variable { storage, presence: None });
    }
}
