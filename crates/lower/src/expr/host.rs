//! Host association (F2023 19.5.1.4).
//!
//! A host builds a frame with two words for each entity that the plan says is captured: an address, and a character
//! length or the address of the length parameters. The cobounds of dummy coarrays follow. Its internal procedures get the
//! frame in the static chain. A main program needs none, since what it shares is static.

use ir::Value;
use rustc_hash::FxHashMap;
use tree::{Attributes, Length, Object, ScopeId, Shape, Symbol, SymbolId};

use super::Evaluator;
use super::designator::Designated;
use super::image::Cobounds;
use super::variable::Variable;
use crate::emit::Control;
use crate::memory::{ElementType, Handle, Lasts, Parameters, Reach, Strides};
use crate::query;

const ENTRY_SIZE: u64 = 16;

/// What the current function knows of the frame.
#[derive(Default)]
pub(super) struct HostFrame {
    address: Option<Value>,
    /// In an internal procedure, the scope of its host.
    host: Option<ScopeId>,
    /// Those that the host has to give back.
    trampolines: FxHashMap<SymbolId, Value>,
}

impl HostFrame {
    /// For a part of the function that becomes a function of its own.
    pub fn for_region(&self) -> HostFrame {
        HostFrame { trampolines: FxHashMap::default(), ..*self }
    }
}

/// Whether an address and a length do not say all there is to know.
fn needs_descriptor(object: &Object) -> bool {
    object.ty.base.is_polymorphic()
        || object.ty.base == tree::Type::Assumed
        || object.shape.constant_extents().is_none()
}

/// How many codimensions have their cobounds in the frame, an entry for each.
fn fixed_corank(symbol: &Symbol) -> usize {
    match symbol.as_object().map(|object| &object.coshape) {
        Some(Shape::Explicit(bounds)) if symbol.has(Attributes::DUMMY) => bounds.len(),
        _ => 0,
    }
}

impl Evaluator<'_> {
    pub fn host_frame(&mut self) -> Value {
        self.frame.address.unwrap_or_else(|| self.b.null())
    }

    pub fn receive_frame(&mut self, host: ScopeId, address: Value) {
        self.frame = HostFrame { address: Some(address), host: Some(host), ..HostFrame::default() };
    }

    /// Whether a variable is reached through the frame.
    pub(super) fn is_from_host(&self, id: SymbolId) -> bool {
        self.frame.host == Some(self.program[id].scope) && !self.is_static(id)
    }

    fn frame_entry(&mut self, id: SymbolId) -> (Value, Value) {
        let index = self.captures.position(self.program[id].scope, id).expect("the entity is captured") as u64;
        let frame = self.host_frame();
        let entry = self.b.field(frame, index * ENTRY_SIZE);
        (entry, self.b.field(entry, 8))
    }

    fn cobounds_in_frame(&mut self, id: SymbolId) -> Value {
        let captured = self.captures.of_host(self.program[id].scope);
        let earlier: usize =
            captured.iter().take_while(|&&it| it != id).map(|&it| fixed_corank(&self.program[it])).sum();
        let frame = self.host_frame();
        self.b.field(frame, (captured.len() + earlier) as u64 * ENTRY_SIZE)
    }

    /// Those that the host evaluated, if the coarray is a dummy argument of it.
    pub(super) fn host_cobounds(&mut self, id: SymbolId) -> Option<Cobounds> {
        let corank = fixed_corank(&self.program[id]);
        (corank > 0 && self.is_from_host(id)).then(|| {
            let list = self.cobounds_in_frame(id);
            self.load_cobounds(list, corank)
        })
    }

    pub(super) fn host_variable(&mut self, id: SymbolId) -> Variable {
        let variable = self.in_preamble(|lower| {
            let (address, length) = lower.frame_entry(id);
            let address = lower.b.load(ir::Type::Ptr, address);
            let length = lower.b.load(ir::Type::I64, length);
            let presence = lower.program[id].has(Attributes::OPTIONAL).then(|| lower.b.is_nonzero(address));
            Variable { storage: lower.captured_storage(id, address, length, presence), presence }
        });
        self.bind(id, variable.clone());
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
        let has_parameters = !object.ty.length_parameters.is_empty();
        let list = has_parameters.then(|| self.b.bitcast(ir::Type::Ptr, length));
        let parameters = list.map(|address| Parameters::at(address, Lasts::WithTheData));
        let length = match (&object.ty.length, object.ty.constant_length()) {
            (_, Some(constant)) => Some(self.b.i64(constant)),
            (None | Some(Length::Deferred), _) => None,
            _ => Some(length),
        };
        if symbol.is_allocatable_or_pointer() {
            return Designated::Handle(Handle {
                length,
                parameters,
                access: self.variable_access(id, Reach::OwnName),
                ..self.handle_without_length(id, address)
            });
        }
        if !needs_descriptor(object) {
            let ty = ElementType { parameters, ..self.element_type(object.ty.base, length) };
            return Designated::Place(self.declared_place(id, ty, address, Reach::OwnName));
        }
        let descriptor = self.or_zeros(address, presence);
        let is_contiguous = symbol.has(Attributes::CONTIGUOUS) || matches!(object.shape, Shape::Explicit(_));
        let strides = Strides::contiguous_if(is_contiguous);
        let mut place = self.read_descriptor(descriptor, object.ty.base, length, object.shape.rank(), strides);
        for (index, dim) in place.dims.iter_mut().enumerate() {
            let declared = match &object.shape {
                Shape::Explicit(bounds) => bounds[index].lower.as_i64(),
                Shape::Assumed(bounds) => bounds[index].as_i64(),
                _ => None,
            };
            dim.lower = declared.map_or(dim.lower, |bound| self.b.i64(bound));
        }
        place.access = self.variable_access(id, Reach::OwnName);
        Designated::Place(place)
    }

    /// Sets storage aside for the frame, before anything can need its address.
    pub fn reserve_frame(&mut self, scope: ScopeId) {
        let captured = self.captures.of_host(scope).into_iter();
        let entries: u64 = captured.map(|id| 1 + fixed_corank(&self.program[id]) as u64).sum();
        if entries > 0 {
            self.frame.address = Some(self.b.slot(entries * ENTRY_SIZE, 8));
        }
    }

    /// Fills the frame, once the host's variables exist.
    pub fn fill_frame(&mut self, scope: ScopeId) {
        for id in self.captures.of_host(scope) {
            let (address, length) =
                if query::takes_frame(self.program, id) { (self.trampoline(id), None) } else { self.shared_entity(id) };
            let (address_field, length_field) = self.frame_entry(id);
            self.b.store(address_field, address);
            if let Some(length) = length {
                self.b.store(length_field, length);
            }
            if let Some(cobounds) = self.names.cobounds.get(&id).cloned() {
                let list = self.cobounds_in_frame(id);
                self.store_cobounds(list, cobounds);
            }
        }
    }

    fn shared_entity(&mut self, id: SymbolId) -> (Value, Option<Value>) {
        let variable = self.names.variables[&id].clone();
        match variable.storage {
            Designated::Place(place) if self.program[id].as_object().is_some_and(needs_descriptor) => {
                let descriptor = self.descriptor(&place);
                let null = self.b.null();
                let address =
                    variable.presence.map_or(descriptor, |presence| self.b.select(presence, descriptor, null));
                (address, place.ty.length)
            }
            Designated::Place(place) => (place.address, self.length_word(place.ty.length, place.ty.parameters)),
            Designated::Handle(handle) => (handle.address, self.length_word(handle.length, handle.parameters)),
            Designated::Procedure(address, length) => (address, length),
            Designated::ProcedurePointer(pointer) => (pointer, None),
            Designated::Scattered(_) => unreachable!("a name has no subscripts"),
        }
    }

    fn length_word(&mut self, length: Option<Value>, parameters: Option<Parameters>) -> Option<Value> {
        length.or_else(|| Some(self.b.bitcast(ir::Type::I64, parameters?.address)))
    }

    /// The address of code that calls an internal procedure with the frame of this instance of its host.
    pub(super) fn trampoline(&mut self, procedure: SymbolId) -> Value {
        if self.frame.host.is_some() {
            let (entry, _) = self.frame_entry(procedure);
            return self.b.load(ir::Type::Ptr, entry);
        }
        let symbol = self.procedure_symbol(procedure);
        let code = self.b.symbol(symbol);
        let Some(frame) = self.frame.address else { return code };
        if let Some(&known) = self.frame.trampolines.get(&procedure) {
            return known;
        }
        let new = self.in_preamble(|lower| lower.runtime_value(&abi::program::ACQUIRE_TRAMPOLINE, &[code, frame]));
        self.frame.trampolines.insert(procedure, new);
        new
    }

    pub fn release_trampolines(&mut self) {
        let mut trampolines: Vec<Value> = self.frame.trampolines.values().copied().collect();
        trampolines.sort_by_key(|value| value.0);
        for trampoline in trampolines {
            self.runtime(&abi::program::RELEASE_TRAMPOLINE, &[trampoline]);
        }
    }
}
