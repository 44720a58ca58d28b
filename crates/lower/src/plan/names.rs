//! The names of symbols in object files.
//!
//! Scopes are spelt `M` for a module, `G` for one of gfortran's, `S` for a submodule and `F` for a program unit or subprogram; entities `P` for a
//! procedure, `E` for a variable and `T` for a type. Names in the source are in lower case, so nothing is ambiguous.

use rustc_hash::FxHashSet;
use tree::{Attributes, DerivedTypeId, ProcedureKind, Program, ScopeId, ScopeKind, Storage, SymbolId};

use super::Plan;
use crate::options::Options;
use crate::query::{self, entities};

pub(crate) const MAIN_PROGRAM: &str = "_QQmain";

/// The subprograms that have the name of the main program or of an earlier one, as a binding label allows.
pub(super) fn namesakes(program: &Program) -> FxHashSet<ScopeId> {
    let scopes = |kind| program.units.iter().map(|unit| unit.scope).filter(move |&id| program[id].kind == kind);
    let mut names: FxHashSet<_> = scopes(ScopeKind::MainProgram).map(|id| &program[id].name).collect();
    scopes(ScopeKind::Subprogram).filter(|&id| !names.insert(&program[id].name)).collect()
}

fn external_name(name: &str, options: &Options) -> String {
    match options.underscoring {
        true if options.second_underscore && name.contains('_') => format!("{name}__"),
        true => format!("{name}_"),
        false => name.to_owned(),
    }
}

/// None for an equivalence set.
pub(super) fn common_name(storage: &Storage, options: &Options) -> Option<String> {
    match (&storage.binding_label, storage.common.as_deref()?) {
        (Some(label), _) => Some(label.clone()),
        (None, "") => Some("__BLNK__".to_owned()),
        (None, name) => Some(external_name(name, options)),
    }
}

impl Plan<'_> {
    fn scope_path(&self, id: ScopeId) -> String {
        let scope = &self.program[id];
        let outer = || scope.parent.map_or_else(|| "_Q".to_owned(), |parent| self.scope_path(parent));
        match scope.kind {
            ScopeKind::Global => "_Q".to_owned(),
            ScopeKind::Module if scope.is_intrinsic => format!("_QI{}", scope.name),
            ScopeKind::Module if scope.gfortran_version.is_some() => format!("_QG{}", scope.name),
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

    /// Without an underscore, such a name is that of libomp's entry point for C, which takes its arguments by value.
    fn is_fortran_entry_of_libomp(&self, procedure: SymbolId) -> bool {
        let mut dummies = entities(&self.program[query::characteristics_of(self.program, procedure)]);
        abi::openmp::is_routine(&self.program[procedure].name)
            && !dummies.any(|dummy| self.program[dummy].has(Attributes::VALUE))
    }

    pub fn procedure_name(&self, id: SymbolId) -> String {
        let symbol = &self.program[id];
        match (&symbol.binding_label, &symbol.as_procedure().expect("a procedure").kind) {
            (_, ProcedureKind::Module { interface: Some(interface) }) if *interface != id => {
                self.procedure_name(*interface)
            }
            (Some(label), ProcedureKind::External | ProcedureKind::Module { .. }) => label.clone(),
            (_, ProcedureKind::External) if self.is_gfortrans(id) => format!("{}_", symbol.name),
            (_, ProcedureKind::Module { .. }) if self.is_gfortrans(id) => self.gfortran_name(id),
            (_, ProcedureKind::External)
                if (!self.options.underscoring || self.options.second_underscore)
                    && self.is_fortran_entry_of_libomp(id) =>
            {
                format!("{}_", symbol.name)
            }
            (_, ProcedureKind::External) => external_name(&symbol.name, self.options),
            (_, ProcedureKind::SpecificIntrinsic(body)) => {
                format!("_QQintrinsic.{}.{}", symbol.name, body.ty.kind().unwrap_or_default())
            }
            _ => format!("{}P{}", self.scope_path(symbol.scope), symbol.name),
        }
    }

    pub fn variable_name(&self, id: SymbolId) -> String {
        let symbol = &self.program[id];
        match &symbol.binding_label {
            Some(label) => label.clone(),
            None if self.is_gfortrans(id) => self.gfortran_name(id),
            None => format!("{}E{}", self.scope_path(symbol.scope), symbol.name),
        }
    }

    fn gfortran_name(&self, id: SymbolId) -> String {
        format!("__{}_MOD_{}", self.program[self.program[id].scope].name, self.program[id].name)
    }

    /// The variable in which gfortran keeps the deferred length of one of a module's.
    pub fn gfortran_length_name(&self, id: SymbolId) -> String {
        format!("_F.{}_MOD_{}", self.program[self.program[id].scope].name, self.program[id].name)
    }

    pub fn storage_name(&self, storage: &Storage) -> String {
        common_name(storage, self.options).or_else(|| storage.binding_label.clone()).unwrap_or_else(|| {
            let first = storage.members.iter().min_by_key(|&&member| &self.program[member].name);
            self.variable_name(*first.expect("an equivalence set has members"))
        })
    }

    /// Of what the instances of a type with kind parameters share.
    pub fn definition_name(&self, id: DerivedTypeId) -> String {
        format!("{}T{}.definition", self.scope_path(self.program[id].scope), self.program[id].name)
    }

    pub fn type_name(&self, id: DerivedTypeId) -> String {
        let ty = &self.program[id];
        let kinds: String = ty.kind_parameters.iter().map(|(_, value)| format!("K{value}").replace('-', "N")).collect();
        format!("{}T{}{kinds}", self.scope_path(ty.scope), ty.name)
    }
}
