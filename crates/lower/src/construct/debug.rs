//! Describes procedures, constructs and their variables for a debugger, under `-g`.

use indexmap::IndexSet;
use ir::debug::{self, Elements, TypeId};
use ir::{Location, Op, Value};
use tree::{Block, Characteristics, ScopeId, ScopeKind, SymbolId};

use super::Constructs;
use crate::emit::Control;
use crate::expr::{Designated, Names};
use crate::memory::Format;
use crate::memory::Place;
use crate::module::{Described, ShownType, deferred_elements};
use crate::query::{self, entities, stored_type};

impl Constructs<'_> {
    fn description(&mut self) -> &mut debug::Procedure {
        self.b.function.debug.get_or_insert_default()
    }

    /// Describes a main program or a subprogram whose variables exist by now, and whose statements `body` lowers.
    pub fn described_unit(
        &mut self,
        scope: ScopeId,
        interface: Option<&Characteristics>,
        body: impl FnOnce(&mut Self),
    ) {
        if !self.options.debug {
            return body(self);
        }
        let program = self.program;
        let hosts: Vec<_> = std::iter::successors(program[scope].parent, |&host| program[host].parent).collect();
        let modules: Vec<_> =
            hosts.iter().copied().filter(|&host| query::is_module_scope(self.program, host)).collect();
        let result = interface.and_then(|interface| interface.result).filter(|&id| {
            let is_number =
                |object: &tree::Object| object.shape.rank() == Some(0) && stored_type(object.ty.base).is_some();
            program[id].as_object().is_some_and(is_number) && !program[id].is_allocatable_or_pointer()
        });
        *self.description() = debug::Procedure {
            is_main: program[scope].kind == ScopeKind::MainProgram,
            module: modules.first().map(|&module| program[module].name.to_string()),
            result: result.and_then(|id| self.declared_debug_type(id, &[])),
            ..debug::Procedure::default()
        };
        let dummies: Vec<_> = interface.into_iter().flat_map(entities).collect();
        (1..).zip(&dummies).for_each(|(position, &dummy)| self.describe_local(dummy, position));
        let others = program[scope].symbols.iter().filter(|id| !dummies.contains(id));
        others.for_each(|&id| self.describe_local(id, 0));
        let start = self.b.location;

        body(self);

        let end = std::mem::replace(&mut self.b.location, start);
        let mut imports: IndexSet<_> = modules.into_iter().collect();
        for id in self.take_visible() {
            if query::is_module_scope(self.program, program[id].scope) {
                imports.insert(program[id].scope);
            } else if let Some(description) = self.debug_static(id) {
                self.description().statics.push(description);
            } else if hosts.contains(&program[id].scope) {
                self.in_preamble(|lower| lower.describe_local(id, 0));
            }
        }
        self.description().imports = imports.into_iter().map(|module| program[module].name.to_string()).collect();
        self.b.location = end;
    }

    /// Lowers a part of a procedure that becomes a function of its own, and describes that function. `outside` has
    /// the variables that exist when it starts.
    pub(super) fn described_region(
        &mut self,
        outside: &Names,
        body: impl FnOnce(&mut Self),
    ) -> Option<Box<debug::Procedure>> {
        let Some(host) = self.b.function.debug.take() else {
            body(self);
            return None;
        };
        self.description().module = host.module.clone();
        let start = self.b.location;
        body(self);
        let end = std::mem::replace(&mut self.b.location, start);
        self.restore_names(outside.clone());
        let mut imports = IndexSet::new();
        for id in self.take_visible() {
            let scope = self.program[id].scope;
            if self.bound(id).is_some() {
                self.in_preamble(|lower| lower.describe_local(id, 0));
            } else if query::is_module_scope(self.program, scope) {
                imports.insert(self.program[scope].name.to_string());
            } else if let Some(description) = self.debug_static(id) {
                self.description().statics.push(description);
            }
        }
        self.description().imports = imports.into_iter().collect();
        self.b.location = end;
        self.b.function.debug.replace(host)
    }

    /// Lowers the statements of a construct that has these variables, which exist by now.
    pub(super) fn described_block(&mut self, variables: impl IntoIterator<Item = SymbolId>, body: &Block) {
        self.described_construct(variables, |lower| lower.block(body));
    }

    pub(super) fn described_construct(
        &mut self,
        variables: impl IntoIterator<Item = SymbolId>,
        body: impl FnOnce(&mut Self),
    ) {
        if self.b.function.debug.is_none() {
            return body(self);
        }
        let parent = self.described;
        let opening = self.b.location;
        let index = self.description().constructs.len();
        self.description().constructs.push(debug::Construct { parent, first: opening, last: opening });
        self.described = Some(index);
        variables.into_iter().for_each(|id| self.describe_local(id, 0));
        self.b.open_block();
        body(self);
        let mut code = self.b.close_block();
        self.described = parent;

        let mut locations = Vec::new();
        ir::for_each_inst(&mut code, &mut |inst| locations.push(inst.location));
        let key = |location: &Location| (location.line, location.column);
        locations.retain(|location| location.file == opening.file && key(location) > key(&opening));
        if let Some((first, last)) =
            locations.iter().copied().min_by_key(key).zip(locations.iter().copied().max_by_key(key))
        {
            self.description().constructs[index] = debug::Construct { parent, first, last };
        }
        self.b.append(code);
    }

    /// A static variable is only noted, to be described with the unit.
    fn describe_local(&mut self, id: SymbolId, argument: u32) {
        self.note_use_for_debugger(id);
        let is_pointee = self.program[id].cray_pointer.is_some();
        let Some(variable) = self.bound(id).filter(|_| !is_pointee) else { return };
        let (address, ty) = match variable.storage.clone() {
            Designated::Place(place) if place.assumed_rank.is_none() => self.view_of_place(&place),
            Designated::Handle(handle) => {
                let Some(rank) = handle.rank.filter(|_| handle.format == Format::Ours) else { return };
                let declared = self.program[id].as_object().and_then(|object| object.ty.constant_parameters());
                let length = self.constant_i64(handle.length);
                let ty = ShownType { base: handle.base, length, parameters: declared.unwrap_or_default() };
                let elements = deferred_elements(handle.is_allocatable);
                let described = Described { ty, rank, is_assumed_size: false, elements };
                (handle.address, self.descriptor_type(described))
            }
            Designated::Procedure(code, _) => (self.b.variable(code), self.procedure_pointer_type()),
            Designated::ProcedurePointer(address) => (address, self.procedure_pointer_type()),
            Designated::Place(_) | Designated::Scattered(_) => return,
        };
        let local = debug::Local { variable: self.debug_variable(id, ty), argument, construct: self.described };
        let locals = &mut self.description().locals;
        locals.push(local);
        let local = locals.len() - 1;
        self.b.push(Op::Describe { address, local });
    }

    fn constant_i64(&self, value: Option<Value>) -> Option<i64> {
        self.b.as_int(value?).map(|constant| constant as i64)
    }

    /// The object that a debugger looks at, and its type: the place itself, or else a descriptor made for the purpose.
    fn view_of_place(&mut self, place: &Place) -> (Value, TypeId) {
        let base = place.ty.base;
        let length = self.constant_i64(place.ty.length);
        let parameters = self.constant_parameters(place.ty.parameters);
        let has_constant_size = place.ty.dynamic.is_none() && (parameters.is_some() || !self.has_varying_size(base));
        let ty = ShownType { base, length, parameters: parameters.unwrap_or_default() };
        let bounds =
            place.dims.iter().map(|dim| self.constant_i64(Some(dim.lower)).zip(self.constant_i64(Some(dim.extent))));
        let is_plain = place.dims.is_empty() || (place.is_contiguous && has_constant_size);
        if let Some(bounds) =
            bounds.collect::<Option<Vec<_>>>().filter(|_| is_plain && length.is_some() == base.is_character())
        {
            return (place.address, self.constant_shape_type(&ty, &bounds));
        }
        let rank = place.dims.len();
        let last_extent = self.constant_i64(place.dims.last().map(|dim| dim.extent));
        let is_assumed_size = last_extent == Some(abi::descriptor::ASSUMED_SIZE_EXTENT);
        let descriptor = self.b.slot(abi::descriptor::size_with_addendum(rank) as u64, 8);
        self.write_descriptor(descriptor, place, abi::descriptor::attribute::OTHER);
        (descriptor, self.descriptor_type(Described { ty, rank, is_assumed_size, elements: Elements::Elsewhere }))
    }
}
