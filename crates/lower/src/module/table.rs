//! The table of a derived type, and its default value.

use std::mem::offset_of;

use abi::type_info::{TypeInfo, binding_offset, fingerprint};
use ir::{Global, Linkage, SymbolKind};
use tree::layout::Layout;
use tree::{DerivedTypeId, SymbolId, Type};

use super::image::Image;
use super::procedure::Routine;
use super::{ModuleBuilder, Side, TypePart};
use crate::query;

impl ModuleBuilder<'_> {
    pub fn table_symbol(&mut self, id: DerivedTypeId) -> ir::SymbolId {
        let name = self.type_name(id);
        let symbol = self.module.declare(&name, SymbolKind::Data);
        if self.state.requested.insert(name) {
            self.state.wanted_for_types.push((id, TypePart::Table));
        }
        symbol
    }

    /// Every file that uses a module's type defines what it needs of it.
    pub fn type_linkage(&self, id: DerivedTypeId) -> Linkage {
        if query::is_module_scope(self.program, self.program[id].scope) { Linkage::LinkOnce } else { Linkage::Internal }
    }

    /// Whether a program and each of its libraries keep a table of their own for the type.
    pub fn has_several_tables(&self, id: DerivedTypeId) -> bool {
        !self.program.target.merges_definitions && self.type_linkage(id) == Linkage::LinkOnce
    }

    pub fn define_table(&mut self, id: DerivedTypeId) {
        let ty = &self.program[id];
        let traits = self.traits(id);
        let mut image = Image::default();
        let size = if self.has_varying_size(Type::Derived(id)) { 0 } else { self.layout(Type::Derived(id)).size };
        let size = self.integer_bytes(size.into(), 8);
        image.put_bytes(offset_of!(TypeInfo, size) as u64, size, 1);
        let count = self.integer_bytes(ty.length_parameters.len() as i128, 8);
        image.put_bytes(offset_of!(TypeInfo, length_parameter_count) as u64, count, 1);
        if let Some(parent) = ty.parent {
            image.put_address(offset_of!(TypeInfo, parent) as u64, self.table_symbol(parent), 0);
        }
        if self.has_several_tables(id) {
            let definition =
                (!ty.kind_parameters.is_empty()).then(|| (offset_of!(TypeInfo, definition), self.definition_name(id)));
            for (offset, name) in
                definition.into_iter().chain([(offset_of!(TypeInfo, fingerprint), self.type_name(id))])
            {
                image.put_bytes(offset as u64, self.integer_bytes(fingerprint(&name).into(), 8), 1);
            }
        } else if !ty.kind_parameters.is_empty() {
            let name = self.definition_name(id);
            let mark = self.zeroed_static(&name, self.type_linkage(id), tree::layout::Layout { size: 1, align: 1 });
            self.module.exported.extend((!query::is_defined_here(self.program, ty.scope)).then_some(mark));
            image.put_address(offset_of!(TypeInfo, definition) as u64, mark, 0);
        }
        for (offset, routine, is_needed) in [
            (offset_of!(TypeInfo, initialize), Routine::Initialize, traits.has_default_value),
            (offset_of!(TypeInfo, duplicate), Routine::Duplicate, traits.has_allocatable),
            (offset_of!(TypeInfo, assign), Routine::Assign, true),
            (offset_of!(TypeInfo, destroy), Routine::Destroy, traits.has_allocatable || traits.is_finalizable),
        ] {
            if is_needed {
                image.put_address(offset as u64, self.routine_symbol(id, routine), 0);
            }
        }
        let elsewhere = self.gfortran_bindings(id);
        self.put_gfortran_parts(&mut image, id, &elsewhere);
        for (index, binding) in ty.bindings.iter().enumerate().filter(|(_, binding)| !binding.is_deferred) {
            // A binding of gfortran's that cannot be overridden is called by name.
            if !elsewhere.contains(&Some(index)) && (binding.is_overridable || !self.is_gfortrans(binding.procedure)) {
                image.put_address(
                    binding_offset(index) as u64,
                    self.procedure_symbol_for(binding.procedure, Side::Ours),
                    0,
                );
            }
        }
        let symbol = self.table_symbol(id);
        let linkage = self.type_linkage(id);
        let size = binding_offset(ty.bindings.len()) as u64;
        let contents = image.finish();
        // The module may be in a shared library, and the address is the identity of the type.
        if !query::is_defined_here(self.program, ty.scope) {
            self.module.exported.push(symbol);
        }
        // An internal constant could be merged with the table of a type that looks the same.
        let constant = linkage != Linkage::Internal;
        self.module.globals.push(Global { symbol, linkage, size, align: 8, constant, contents });
    }

    /// `bindings` are the indexes of those that gfortran's table for the type has.
    fn put_gfortran_parts(&mut self, image: &mut Image, id: DerivedTypeId, bindings: &[Option<usize>]) {
        let ty = &self.program[id];
        if let Some(table) = &ty.gfortran_table {
            let table = self.module.declare(&table.symbol, SymbolKind::Data);
            image.put_address(offset_of!(TypeInfo, gfortran_table) as u64, table, 0);
            let first = size_of::<abi::gfortran::Table>() as i64;
            return image.put_address(offset_of!(TypeInfo, gfortran_bindings) as u64, table, first);
        }
        if bindings.is_empty() {
            return;
        }
        let mut addresses = Image::default();
        for (position, index) in bindings.iter().enumerate() {
            if let Some(binding) = index.map(|index| &ty.bindings[index]).filter(|binding| !binding.is_deferred) {
                addresses.put_address(
                    8 * position as u64,
                    self.procedure_symbol_for(binding.procedure, Side::Gfortran),
                    0,
                );
            }
        }
        let addresses = self.constant_global(addresses.finish(), 8 * bindings.len() as u64, 8);
        image.put_address(offset_of!(TypeInfo, gfortran_bindings) as u64, addresses, 0);
        let count = self.integer_bytes(bindings.len() as i128, 8);
        image.put_bytes(offset_of!(TypeInfo, gfortran_binding_count) as u64, count, 1);
    }

    /// None if it is all zeros.
    pub fn default_value(&mut self, id: DerivedTypeId) -> Option<ir::SymbolId> {
        if let Some(&symbol) = self.state.defaults.get(&id) {
            return symbol;
        }
        let mut image = Image::default();
        self.put_structure(&mut image, id, &[], &[]);
        let contents = image.finish();
        let layout = self.layout(Type::Derived(id));
        let symbol = (!contents.is_empty()).then(|| self.constant_global(contents, layout.size, layout.align));
        self.state.defaults.insert(id, symbol);
        symbol
    }

    /// The same for one component, whose storage has this constant layout.
    pub fn component_default(&mut self, component: SymbolId, layout: Layout) -> Option<ir::SymbolId> {
        let mut image = Image::default();
        self.put_entity(&mut image, 0, component, &[], None);
        let contents = image.finish();
        (!contents.is_empty()).then(|| self.constant_global(contents, layout.size, layout.align))
    }
}
