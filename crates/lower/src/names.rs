//! The names of symbols in object files.
//!
//! Scopes are spelt `M` for a module, `S` for a submodule and `F` for a program unit or subprogram; entities `P` for a
//! procedure, `E` for a variable and `T` for a type. Names in the source are in lower case, so nothing is ambiguous.

use rustc_hash::FxHashSet;
use sema::tree::{DerivedTypeId, ProcedureKind, Program, ScopeId, ScopeKind, Storage, SymbolId};

use crate::Lower;

pub(crate) const MAIN_PROGRAM: &str = "_QQmain";

/// The subprograms that have the name of the main program or of an earlier one, as a binding label allows.
pub(crate) fn namesakes(program: &Program) -> FxHashSet<ScopeId> {
    let scopes = |kind| program.units.iter().map(|unit| unit.scope).filter(move |&id| program[id].kind == kind);
    let mut names: FxHashSet<_> = scopes(ScopeKind::MainProgram).map(|id| &program[id].name).collect();
    scopes(ScopeKind::Subprogram).filter(|&id| !names.insert(&program[id].name)).collect()
}

impl Lower<'_> {
    fn scope_path(&self, id: ScopeId) -> String {
        let scope = &self.program[id];
        let outer = || scope.parent.map_or_else(|| "_Q".to_owned(), |parent| self.scope_path(parent));
        match scope.kind {
            ScopeKind::Global => "_Q".to_owned(),
            ScopeKind::Module if scope.is_intrinsic => format!("_QI{}", scope.name),
            ScopeKind::Module => format!("_QM{}", scope.name),
            ScopeKind::Submodule => format!("{}S{}", outer(), scope.name),
            ScopeKind::Subprogram if self.namesakes.contains(&id) => {
                format!("{}F{}B{}", outer(), scope.name, id.into_raw().into_u32())
            }
            ScopeKind::MainProgram | ScopeKind::BlockData | ScopeKind::Subprogram => {
                format!("{}F{}", outer(), scope.name)
            }
            ScopeKind::Block | ScopeKind::InterfaceBody => format!("{}B{}", outer(), id.into_raw().into_u32()),
            ScopeKind::DerivedType | ScopeKind::Construct => outer(),
        }
    }

    /// Whether other files can name what a scope declares.
    pub fn is_module_scope(&self, scope: ScopeId) -> bool {
        matches!(self.program[scope].kind, ScopeKind::Module | ScopeKind::Submodule)
    }

    fn external_name(&self, name: &str) -> String {
        if self.options.underscoring { format!("{name}_") } else { name.to_owned() }
    }

    pub fn procedure_name(&self, id: SymbolId) -> String {
        let symbol = &self.program[id];
        match (&symbol.binding_label, &symbol.as_procedure().expect("a procedure").kind) {
            (_, ProcedureKind::Module { interface: Some(interface) }) if *interface != id => {
                self.procedure_name(*interface)
            }
            (Some(label), ProcedureKind::External | ProcedureKind::Module { .. }) => label.clone(),
            (_, ProcedureKind::External) => self.external_name(&symbol.name),
            (_, ProcedureKind::SpecificIntrinsic(body)) => {
                format!("_QQintrinsic.{}.{}", symbol.name, body.ty.kind().unwrap_or_default())
            }
            _ => format!("{}P{}", self.scope_path(symbol.scope), symbol.name),
        }
    }

    pub fn variable_name(&self, id: SymbolId) -> String {
        let symbol = &self.program[id];
        symbol.binding_label.clone().unwrap_or_else(|| format!("{}E{}", self.scope_path(symbol.scope), symbol.name))
    }

    pub fn storage_name(&self, storage: &Storage) -> String {
        match (&storage.binding_label, &storage.common) {
            (Some(label), _) => label.clone(),
            (None, Some(name)) if name.is_empty() => "__BLNK__".to_owned(),
            (None, Some(name)) => self.external_name(name),
            (None, None) => {
                let first = storage.members.iter().min_by_key(|&&member| &self.program[member].name);
                self.variable_name(*first.expect("an equivalence set has members"))
            }
        }
    }

    pub fn type_name(&self, id: DerivedTypeId) -> String {
        let ty = &self.program[id];
        let kinds: String = ty.kind_parameters.iter().map(|(_, value)| format!("K{value}").replace('-', "N")).collect();
        format!("{}T{}{kinds}", self.scope_path(ty.scope), ty.name)
    }
}
