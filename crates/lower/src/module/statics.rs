//! Static data: module variables, saved variables and common blocks.

use indexmap::IndexMap;
use ir::{Global, Linkage, SymbolKind};
use rustc_hash::FxHashMap;
use tree::layout::{self, Layout};
use tree::{Attributes, Constant, Facts, ProcedureKind, ScopeId, StorageId, SymbolId, Type};

use super::ModuleBuilder;
use super::global::GlobalEntity;
use super::image::Image;
use crate::query::{self, alignment, is_data_entity, shared_storage};

#[derive(Default)]
pub(super) struct Statics {
    variables: FxHashMap<SymbolId, ir::SymbolId>,
    storage: FxHashMap<StorageId, ir::SymbolId>,
    pub globals: IndexMap<ir::SymbolId, GlobalEntity>,
    /// Small constants by their bytes, size and alignment.
    pub literals: FxHashMap<(Vec<u8>, u64, u64), ir::SymbolId>,
    /// Array constants by the address of their elements, which the copy keeps alive.
    pub arrays: FxHashMap<(usize, usize, Type, i64), (ir::SymbolId, Constant)>,
    /// Those that the file defines, with their sizes.
    pub coarrays: Vec<(ir::SymbolId, u64)>,
    /// Whether the file reaches through a component of a coindexed object.
    pub has_indirect_access: bool,
    /// The values in each constant list of length parameters.
    pub parameter_lists: FxHashMap<ir::SymbolId, Box<[i64]>>,
}

/// Arrays are aligned for vector instructions. The x86-64 psABI (3.1.2) promises that to C from this size on.
pub(super) const VECTOR_SIZE: u64 = 16;

impl ModuleBuilder<'_> {
    pub fn static_location(&mut self, id: SymbolId) -> (ir::SymbolId, u64) {
        let (symbol, offset) = match shared_storage(&self.program[id]) {
            Some((storage, offset)) => (self.storage_symbol(storage), offset),
            None => (self.static_symbol(id), 0),
        };
        if self.program[id].has(Attributes::THREADPRIVATE) {
            self.module.symbols[symbol.0 as usize].kind = SymbolKind::ThreadLocal;
        }
        (symbol, offset)
    }

    fn static_symbol(&mut self, id: SymbolId) -> ir::SymbolId {
        if let Some(&symbol) = self.state.statics.variables.get(&id) {
            return symbol;
        }
        let symbol = self.module.declare(&self.variable_name(id), SymbolKind::Data);
        let scope = self.program[id].scope;
        self.state.statics.variables.insert(id, symbol);
        if query::is_defined_here(self.program, scope) && !self.program[id].is(Facts::DEFINED_IN_C) {
            let mut image = Image::default();
            self.put_variable(&mut image, 0, id);
            let layout = layout::of_symbol(self.program, id).expect("a static variable has a constant size");
            let layout = Layout { align: alignment(self.program, id, layout.align), ..layout };
            if query::is_coarray(self.program, id) && !self.program[id].has(Attributes::ALLOCATABLE) {
                self.state.statics.coarrays.push((symbol, layout.size));
            }
            match self.program[id].binding_label {
                Some(_) => self.state.statics.globals.entry(symbol).or_default().add_variable(
                    &self.plan.program[id],
                    layout,
                    image,
                ),
                None => self.define_static(symbol, self.linkage_in(scope), layout, image),
            }
        }
        symbol
    }

    fn linkage_in(&self, scope: ScopeId) -> Linkage {
        if query::is_module_scope(self.program, scope) { Linkage::External } else { Linkage::Internal }
    }

    pub(super) fn define_static(&mut self, symbol: ir::SymbolId, linkage: Linkage, layout: Layout, image: Image) {
        let size = layout.size;
        let contents = image.finish();
        let is_vector = linkage != Linkage::Common && size >= VECTOR_SIZE;
        let align = if is_vector { layout.align.max(VECTOR_SIZE) } else { layout.align };
        self.module.globals.push(Global { symbol, linkage, size, align, constant: false, contents });
    }

    fn put_variable(&mut self, image: &mut Image, offset: u64, id: SymbolId) {
        let symbol = &self.program[id];
        let is_local = !query::is_module_scope(self.program, symbol.scope);
        let fill = self.fill_value(symbol).filter(|_| is_local);
        self.put_entity(image, offset, id, &[], fill.as_ref());
        self.put_data(image, offset, id);
    }

    fn put_data(&mut self, image: &mut Image, offset: u64, id: SymbolId) {
        let symbol = &self.program[id];
        // Where DATA gives only substrings, old programs count on blanks around them.
        if let Some(object) = symbol.as_object()
            && let (Type::Character(1), Some(length), None) =
                (object.ty.base, object.ty.constant_length(), object.storage)
            && object.data.iter().any(|run| run.pointer.is_none() && run.value.length < length)
        {
            image.put_bytes(offset, vec![b' '], layout::of_symbol(self.program, id).map_or(0, |whole| whole.size));
        }
        // Where values overlap, the first counts, as in gfortran.
        for run in self.program[id].as_object().map_or(&[][..], |object| &object.data).iter().rev() {
            match run.pointer {
                Some(pointer) => self.put_entity(image, offset + run.offset, pointer, &[], Some(&run.value)),
                None => self.put_constant(image, offset + run.offset, &run.value, run.count),
            }
        }
    }

    fn storage_symbol(&mut self, id: StorageId) -> ir::SymbolId {
        if let Some(&symbol) = self.state.statics.storage.get(&id) {
            return symbol;
        }
        let storage = &self.program[id];
        let symbol = self.module.declare(&self.storage_name(storage), SymbolKind::Data);
        self.state.statics.storage.insert(id, symbol);
        let mut image = Image::default();
        let is_defined_here = query::is_defined_here(self.program, storage.scope);
        // Explicit values come last, so that they override default ones.
        let program = self.program;
        let offset = |member: SymbolId| shared_storage(&program[member]).map_or(0, |(_, offset)| offset);
        let mut members = if is_defined_here { storage.members.clone() } else { Vec::new() };
        members.sort_by_key(|&member| program[member].as_object().is_some_and(|object| object.init.is_some()));
        members.iter().for_each(|&member| self.put_entity(&mut image, offset(member), member, &[], None));
        members.iter().for_each(|&member| self.put_data(&mut image, offset(member), member));
        let align = storage.members.iter().fold(storage.align.max(1), |least, &it| alignment(self.program, it, least));
        let layout = Layout { size: storage.size, align };
        if storage.common.is_some() {
            let members: Vec<_> = storage.members.iter().map(|&member| &self.program[member]).collect();
            self.state.statics.globals.entry(symbol).or_default().add_common_block(&members, layout, image);
        } else if is_defined_here {
            self.define_static(symbol, self.linkage_in(storage.scope), layout, image);
        }
        symbol
    }

    /// Defines the static variables of a scope that other files may use or that they may expect to be initialized.
    pub fn define_shared_variables(&mut self, scope: ScopeId) {
        let program = self.program;
        for &id in program[scope].symbols.iter().filter(|&&id| is_data_entity(&program[id])) {
            let is_in_common =
                shared_storage(&program[id]).is_some_and(|(storage, _)| program[storage].common.is_some());
            let is_pointee = program[id].cray_pointer.is_some();
            if is_in_common || (query::is_module_scope(self.program, scope) && !is_pointee) {
                self.static_location(id);
            }
        }
    }

    pub(super) fn mark_weak_symbols(&mut self) {
        for (id, entity) in self.program.symbols.iter().filter(|(_, entity)| entity.is(Facts::WEAK)) {
            // What a module defines always exists, and a weak reference would not draw it from an archive.
            let is_external = entity.as_procedure().is_some_and(|it| matches!(it.kind, ProcedureKind::External));
            if !is_external && !query::is_defined_here(self.program, entity.scope) {
                continue;
            }
            let name = if entity.as_procedure().is_some() { self.procedure_name(id) } else { self.variable_name(id) };
            if let Some(symbol) = self.module.symbols.get_mut(&name) {
                symbol.is_weak = true;
            }
        }
    }

    /// The coarray that keeps images out of one CRITICAL construct.
    pub fn new_guard(&mut self) -> ir::SymbolId {
        let name = format!("_QQcritical.{}", self.state.statics.coarrays.len());
        let guard = self.zeroed_static(&name, Linkage::Internal, Layout { size: 4, align: 4 });
        self.state.statics.coarrays.push((guard, 4));
        guard
    }

    /// The variables and the storage sequences that have been given a symbol, in a fixed order.
    pub fn static_entities(&self) -> (Vec<SymbolId>, Vec<(StorageId, ir::SymbolId)>) {
        fn in_order<K: Copy>(map: &FxHashMap<K, ir::SymbolId>) -> Vec<(K, ir::SymbolId)> {
            let mut entries: Vec<_> = map.iter().map(|(&key, &symbol)| (key, symbol)).collect();
            entries.sort_unstable_by_key(|entry| entry.1.0);
            entries
        }
        let Statics { variables, storage, .. } = &self.state.statics;
        (in_order(variables).into_iter().map(|entry| entry.0).collect(), in_order(storage))
    }

    pub fn note_indirect_access(&mut self) {
        self.state.statics.has_indirect_access = true;
    }

    /// The static coarrays, and whether there is indirect access.
    pub fn take_needs_of_images(&mut self) -> (Vec<(ir::SymbolId, u64)>, bool) {
        (std::mem::take(&mut self.state.statics.coarrays), self.state.statics.has_indirect_access)
    }

    /// Static storage that starts as zeros, which is defined the first time that its name is asked for.
    pub fn zeroed_static(&mut self, name: &str, linkage: Linkage, layout: Layout) -> ir::SymbolId {
        let is_new = !self.module.symbols.contains_key(name);
        let symbol = self.module.declare(name, SymbolKind::Data);
        if is_new {
            self.define_static(symbol, linkage, layout, Image::default());
        }
        symbol
    }
}
