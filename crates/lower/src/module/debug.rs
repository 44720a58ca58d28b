//! Describes modules and static variables for a debugger, under `-g`.

use ir::debug::{self, TypeId};
use tree::{ScopeId, SymbolId};

use super::ModuleBuilder;
use crate::query::{self, is_data_entity, shared_storage};

impl ModuleBuilder<'_> {
    pub fn debug_variable(&mut self, id: SymbolId, ty: TypeId) -> debug::Variable {
        let symbol = &self.program[id];
        let location = self.location_of(symbol.span).or_else(|| self.location_of(self.span())).unwrap_or_default();
        debug::Variable { name: symbol.name.to_string(), location, ty }
    }

    pub fn debug_static(&mut self, id: SymbolId) -> Option<debug::Static> {
        let symbol = &self.program[id];
        if !is_data_entity(symbol) || !self.is_static(id) || symbol.cray_pointer.is_some() {
            return None;
        }
        let common = shared_storage(symbol).and_then(|(storage, _)| self.program[storage].common.as_deref());
        let common_block = common.map(|name| if name.is_empty() { "__BLNK__" } else { name }.to_owned());
        let ty = self.declared_debug_type(id, &[])?;
        let (symbol, offset) = self.static_location(id);
        Some(debug::Static { variable: self.debug_variable(id, ty), symbol, offset, common_block })
    }

    pub fn describe_module(&mut self, scope: ScopeId) {
        if self.options.debug && query::is_module_scope(self.program, scope) {
            let scope = &self.program[scope];
            let location = self.location_of(self.span()).unwrap_or_default();
            let statics = scope.symbols.iter().filter_map(|&id| self.debug_static(id)).collect();
            self.module.debug.modules.push(debug::Module { name: scope.name.to_string(), location, statics });
        }
    }
}
