//! Host association.
//!
//! Internal procedures are lowered before their host, and note what they use of it. The host then builds a frame with
//! two words for each such entity: an address and a character length. A main program needs none, since what it shares
//! is static.

use indexmap::IndexSet;
use ir::Value;
use rustc_hash::FxHashMap;
use tree::{Attributes, Length, Object, ProcedureKind, ScopeId, ScopeKind, Shape, SymbolId};

use super::Variable;
use crate::Lower;
use crate::expr::Designated;
use crate::value::Handle;

#[derive(Default)]
pub(crate) struct Host {
    /// Set while its internal procedures are lowered.
    scope: Option<ScopeId>,
    /// Variables, and internal procedures whose address is taken.
    captured: IndexSet<SymbolId>,
}

/// What the current function knows of the frame.
#[derive(Default)]
pub(crate) struct HostFrame {
    address: Option<Value>,
    /// Those that the host has to give back.
    trampolines: FxHashMap<SymbolId, Value>,
}

impl HostFrame {
    /// For a part of the function that becomes a function of its own.
    pub fn for_region(&self) -> HostFrame {
        HostFrame { address: self.address, trampolines: FxHashMap::default() }
    }
}

const ENTRY_SIZE: u64 = 16;

/// Whether an address and a length do not say all there is to know.
fn needs_descriptor(object: &Object) -> bool {
    object.ty.base.is_polymorphic()
        || object.ty.base == tree::Type::Assumed
        || object.shape.constant_extents().is_none()
}

impl Lower<'_> {
    pub(super) fn with_host(&mut self, scope: ScopeId, internal_procedures: impl FnOnce(&mut Self)) {
        self.host = Host { scope: Some(scope), captured: IndexSet::new() };
        internal_procedures(self);
        self.host.scope = None;
    }

    pub fn takes_frame(&self, procedure: SymbolId) -> bool {
        let symbol = &self.program[procedure];
        symbol.as_procedure().is_some_and(|procedure| matches!(procedure.kind, ProcedureKind::Internal))
            && self.program[symbol.scope].kind != ScopeKind::MainProgram
    }

    pub fn host_frame(&mut self) -> Value {
        self.frame.host.address.unwrap_or_else(|| self.b.null())
    }

    pub(super) fn receive_frame(&mut self, address: Value) {
        self.frame.host.address = Some(address);
    }

    /// Whether a variable is reached through the frame.
    pub(super) fn is_from_host(&mut self, id: SymbolId) -> bool {
        let scope = self.program[id].scope;
        if self.host.scope != Some(scope) {
            return false;
        }
        if self.program[scope].kind == ScopeKind::MainProgram {
            self.statics.shared_with_internals.insert(id);
            return false;
        }
        !self.is_static(id)
    }

    fn frame_entry(&mut self, id: SymbolId) -> (Value, Value) {
        let (index, frame) = (self.host.captured.insert_full(id).0 as u64, self.host_frame());
        let entry = self.b.field(frame, index * ENTRY_SIZE);
        (entry, self.b.field(entry, 8))
    }

    pub(super) fn host_variable(&mut self, id: SymbolId) -> Variable {
        let variable = self.in_preamble(|lower| {
            let (address, length) = lower.frame_entry(id);
            let (address, length) = (lower.b.load(ir::Type::Ptr, address), lower.b.load(ir::Type::I64, length));
            let presence = lower.program[id].has(Attributes::OPTIONAL).then(|| lower.b.is_nonzero(address));
            Variable { storage: lower.captured_storage(id, address, length, presence), presence }
        });
        self.frame.variables.insert(id, variable.clone());
        variable
    }

    fn captured_storage(&mut self, id: SymbolId, address: Value, length: Value, presence: Option<Value>) -> Designated {
        let symbol = &self.program[id];
        let Some(object) = symbol.as_object() else {
            let is_pointer = symbol.has(Attributes::POINTER);
            return if is_pointer {
                Designated::ProcedurePointer(address)
            } else {
                Designated::Procedure(address, Some(length))
            };
        };
        let length = match (&object.ty.length, object.ty.constant_length()) {
            (_, Some(constant)) => Some(self.b.i64(constant)),
            (None | Some(Length::Deferred), _) => None,
            _ => Some(length),
        };
        if symbol.is_allocatable_or_pointer() {
            return Designated::Handle(Handle {
                length,
                access: self.variable_access(id, true),
                ..self.handle_without_length(id, address)
            });
        }
        if !needs_descriptor(object) {
            let ty = self.element_type(object.ty.base, length);
            return Designated::Place(self.declared_place(id, ty, address, true));
        }
        let descriptor = self.or_zeros(address, presence);
        let is_contiguous = symbol.has(Attributes::CONTIGUOUS) || matches!(object.shape, Shape::Explicit(_));
        let mut place = self.read_descriptor(descriptor, object.ty.base, length, object.shape.rank(), is_contiguous);
        for (index, dim) in place.dims.iter_mut().enumerate() {
            let declared = match &object.shape {
                Shape::Explicit(bounds) => bounds[index].lower.as_i64(),
                Shape::Assumed(bounds) => bounds[index].as_i64(),
                _ => None,
            };
            dim.lower = declared.map_or(dim.lower, |bound| self.b.i64(bound));
        }
        place.access = self.variable_access(id, true);
        Designated::Place(place)
    }

    /// Sets storage aside for the frame, before anything can need its address.
    pub(super) fn reserve_frame(&mut self) {
        if !self.host.captured.is_empty() {
            self.frame.host.address = Some(self.b.slot(self.host.captured.len() as u64 * ENTRY_SIZE, 8));
        }
    }

    /// Fills the frame, once the host's variables exist.
    pub(super) fn fill_frame(&mut self) {
        for id in self.host.captured.clone() {
            let (address, length) =
                if self.takes_frame(id) { (self.trampoline(id), None) } else { self.shared_entity(id) };
            let (address_field, length_field) = self.frame_entry(id);
            self.b.store(address_field, address);
            if let Some(length) = length {
                self.b.store(length_field, length);
            }
        }
    }

    fn shared_entity(&mut self, id: SymbolId) -> (Value, Option<Value>) {
        let variable = self.frame.variables[&id].clone();
        match variable.storage {
            Designated::Place(place) if self.program[id].as_object().is_some_and(needs_descriptor) => {
                let (descriptor, null) = (self.descriptor(&place), self.b.null());
                let address =
                    variable.presence.map_or(descriptor, |presence| self.b.select(presence, descriptor, null));
                (address, place.ty.length)
            }
            Designated::Place(place) => (place.address, place.ty.length),
            Designated::Handle(handle) => (handle.address, handle.length),
            Designated::Procedure(address, length) => (address, length),
            Designated::ProcedurePointer(pointer) => (pointer, None),
            Designated::Scattered(_) => unreachable!("a name has no subscripts"),
        }
    }

    /// The address of code that calls an internal procedure with the frame of this instance of its host.
    pub fn trampoline(&mut self, procedure: SymbolId) -> Value {
        if self.host.scope.is_some() {
            let (entry, _) = self.frame_entry(procedure);
            return self.b.load(ir::Type::Ptr, entry);
        }
        let symbol = self.procedure_symbol(procedure);
        let code = self.b.symbol(symbol);
        let Some(frame) = self.frame.host.address else { return code };
        if let Some(&known) = self.frame.host.trampolines.get(&procedure) {
            return known;
        }
        let new = self.in_preamble(|lower| lower.runtime_value(&abi::program::ACQUIRE_TRAMPOLINE, &[code, frame]));
        self.frame.host.trampolines.insert(procedure, new);
        new
    }

    pub fn release_trampolines(&mut self) {
        let mut trampolines: Vec<Value> = self.frame.host.trampolines.values().copied().collect();
        trampolines.sort_by_key(|value| value.0);
        for trampoline in trampolines {
            self.runtime(&abi::program::RELEASE_TRAMPOLINE, &[trampoline]);
        }
    }
}
