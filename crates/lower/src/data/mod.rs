//! Static data: module variables, saved variables, common blocks and constants.

mod common;
mod constant;
mod global;
mod image;

pub(crate) use common::redeclared_commons;
pub(crate) use image::Image;
use indexmap::IndexMap;
use ir::{Global, Linkage, SymbolKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use tree::layout::{self, Layout};
use tree::{Attributes, Constant, ScopeId, ScopeKind, StorageId, Symbol, SymbolId, Type};

use crate::Lower;
use crate::unit::alignment;
use crate::value::stored_type;

#[derive(Default)]
pub(crate) struct Statics {
    variables: FxHashMap<SymbolId, ir::SymbolId>,
    storage: FxHashMap<StorageId, ir::SymbolId>,
    /// Scalars of the main program that its internal procedures use.
    pub shared_with_internals: FxHashSet<SymbolId>,
    globals: IndexMap<ir::SymbolId, global::GlobalEntity>,
    /// Small constants by their bytes, size and alignment.
    literals: FxHashMap<(Vec<u8>, u64, u64), ir::SymbolId>,
    /// Array constants by the address of their elements, which the copy keeps alive.
    arrays: FxHashMap<(usize, usize, Type, i64), (ir::SymbolId, Constant)>,
}

/// The common block or equivalence set that a variable is in, and where.
pub(crate) fn shared_storage(symbol: &Symbol) -> Option<(StorageId, u64)> {
    symbol.as_object().map_or_else(|| symbol.as_procedure()?.storage, |object| object.storage)
}

/// Arrays are aligned for vector instructions. The x86-64 psABI (3.1.2) promises that to C from this size on.
const VECTOR_SIZE: u64 = 16;

impl Lower<'_> {
    /// Whether a variable or a procedure pointer lasts as long as the program.
    pub fn is_static(&self, id: SymbolId) -> bool {
        match shared_storage(&self.program[id]).map(|(storage, _)| &self.program[storage]) {
            Some(storage) => {
                storage.common.is_some()
                    || self.program[storage.scope].kind == ScopeKind::MainProgram
                    || storage.members.iter().any(|&member| self.is_saved(member))
            }
            None => self.is_saved(id),
        }
    }

    fn is_saved(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        let object = symbol.as_object();
        if symbol.attributes.intersects(Attributes::DUMMY | Attributes::RESULT)
            || object.is_some_and(|object| object.is_associate)
        {
            return false;
        }
        let is_implied = match self.program[symbol.scope].kind {
            ScopeKind::Module | ScopeKind::Submodule | ScopeKind::BlockData => true,
            // Nothing can tell that a plain number of the main program is in a register instead.
            ScopeKind::MainProgram => {
                let is_number = object.is_some_and(|x| x.shape.rank() == Some(0) && stored_type(x.ty.base).is_some());
                !is_number
                    || symbol.attributes.intersects(Attributes::TARGET | Attributes::POINTER | Attributes::ALLOCATABLE)
                    || self.statics.shared_with_internals.contains(&id)
            }
            ScopeKind::Construct => return false,
            _ => false,
        };
        let is_initialized = match object {
            Some(object) => object.init.is_some() || !object.data.is_empty(),
            None => symbol.as_procedure().is_some_and(|procedure| procedure.init.is_some()),
        };
        (is_implied || is_initialized || symbol.attributes.intersects(Attributes::SAVE | Attributes::THREADPRIVATE))
            && layout::of_symbol(self.program, id).is_some()
    }

    /// Whether this file defines what a scope declares.
    pub fn is_defined_here(&self, scope: ScopeId) -> bool {
        !self.is_module_scope(scope) || self.program.units.iter().any(|unit| unit.scope == scope)
    }

    /// The address of a static variable, which is defined the first time if it belongs to this file.
    pub fn static_address(&mut self, id: SymbolId) -> Value {
        let (symbol, offset) = self.static_location(id);
        let base = self.b.symbol(symbol);
        self.b.field(base, offset)
    }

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
        if let Some(&symbol) = self.statics.variables.get(&id) {
            return symbol;
        }
        let (symbol, scope) = (self.module.declare(&self.variable_name(id), SymbolKind::Data), self.program[id].scope);
        self.statics.variables.insert(id, symbol);
        if self.is_defined_here(scope) {
            let mut image = Image::default();
            self.put_variable(&mut image, 0, id);
            let layout = layout::of_symbol(self.program, id).expect("a static variable has a constant size");
            let layout = Layout { align: alignment(&self.program[id], layout.align), ..layout };
            match self.program[id].binding_label {
                Some(_) => {
                    self.statics.globals.entry(symbol).or_default().add_variable(&self.program[id], layout, image)
                }
                None => self.define_static(symbol, self.linkage_in(scope), layout, image),
            }
        }
        symbol
    }

    fn linkage_in(&self, scope: ScopeId) -> Linkage {
        if self.is_module_scope(scope) { Linkage::External } else { Linkage::Internal }
    }

    pub fn define_static(&mut self, symbol: ir::SymbolId, linkage: Linkage, layout: Layout, image: Image) {
        let (size, contents) = (layout.size, image.finish());
        let is_vector = linkage != Linkage::Common && size >= VECTOR_SIZE;
        let align = if is_vector { layout.align.max(VECTOR_SIZE) } else { layout.align };
        self.module.globals.push(Global { symbol, linkage, size, align, constant: false, contents });
    }

    /// Static storage for a local variable that is too large for the stack.
    pub fn spare_storage(&mut self, id: SymbolId, layout: Layout) -> Value {
        let name = self.variable_name(id);
        let is_new = !self.module.symbols.contains_key(&name);
        let symbol = self.module.declare(&name, SymbolKind::Data);
        if is_new {
            self.define_static(symbol, Linkage::Internal, layout, Image::default());
        }
        self.b.symbol(symbol)
    }

    fn put_variable(&mut self, image: &mut Image, offset: u64, id: SymbolId) {
        let symbol = &self.program[id];
        let is_local = !self.is_module_scope(symbol.scope) && shared_storage(symbol).is_none();
        let fill = self.fill_value(symbol).filter(|_| is_local);
        self.put_entity(image, offset, id, fill.as_ref());
        // Where DATA gives only substrings, old programs count on blanks around them.
        if let Some(object) = symbol.as_object()
            && let (Type::Character(1), Some(length), None) =
                (object.ty.base, object.ty.constant_length(), object.storage)
            && object.data.iter().any(|run| run.pointer.is_none() && run.value.length < length)
        {
            image.put_bytes(offset, vec![b' '], layout::of_symbol(self.program, id).map_or(0, |whole| whole.size));
        }
        for run in self.program[id].as_object().map_or(&[][..], |object| &object.data) {
            match run.pointer {
                Some(pointer) => self.put_entity(image, offset + run.offset, pointer, Some(&run.value)),
                None => self.put_constant(image, offset + run.offset, &run.value, run.count),
            }
        }
    }

    fn storage_symbol(&mut self, id: StorageId) -> ir::SymbolId {
        if let Some(&symbol) = self.statics.storage.get(&id) {
            return symbol;
        }
        let storage = &self.program[id];
        let symbol = self.module.declare(&self.storage_name(storage), SymbolKind::Data);
        self.statics.storage.insert(id, symbol);
        let (mut image, is_defined_here) = (Image::default(), self.is_defined_here(storage.scope));
        for &member in storage.members.iter().filter(|_| is_defined_here) {
            let offset = shared_storage(&self.program[member]).map_or(0, |(_, offset)| offset);
            self.put_variable(&mut image, offset, member);
        }
        let align = storage.members.iter().fold(storage.align.max(1), |least, &it| alignment(&self.program[it], least));
        let layout = Layout { size: storage.size, align };
        if storage.common.is_some() {
            let members: Vec<_> = storage.members.iter().map(|&member| &self.program[member]).collect();
            self.statics.globals.entry(symbol).or_default().add_common_block(&members, layout, image);
        } else if is_defined_here {
            self.define_static(symbol, self.linkage_in(storage.scope), layout, image);
        }
        symbol
    }

    /// Defines the static variables of a scope that other files may use or that they may expect to be initialized.
    pub fn define_shared_variables(&mut self, scope: ScopeId) {
        let program = self.program;
        for &id in program[scope].symbols.iter().filter(|&&id| crate::unit::is_variable(&program[id])) {
            let is_in_common =
                shared_storage(&program[id]).is_some_and(|(storage, _)| program[storage].common.is_some());
            let is_pointee = program[id].as_object().is_some_and(|object| object.cray_pointer.is_some());
            if is_in_common || (self.is_module_scope(scope) && !is_pointee) {
                self.b.open_block();
                self.static_address(id);
                self.b.close_block();
            }
        }
    }
}
