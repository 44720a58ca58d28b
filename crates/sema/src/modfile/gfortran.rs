//! Declares what a module file of gfortran's holds.
//!
//! Each entity is declared once, in a scope that has the name of its own module, whichever file brings it first. The scope
//! that USE gets only has names for them.

use std::path::Path;

use fold::reference;
use gfortran::{Entity, Meaning, Part};
use source::{Severity, Span};
use syntax::ast;
use tree::{Attributes, Generic, GfortranTable, ScopeId, ScopeKind, SymbolId, SymbolKind};

use super::catalogue::{Key, ModuleId};
use super::failure::Failure;
use super::{Loader, builtin};
use crate::{Conventions, DefaultKinds};

impl Loader<'_, '_> {
    pub(super) fn open_gfortran_file(&mut self, module: ModuleId) -> Result<ScopeId, Failure> {
        let known = &self.pending.modules.catalogue[module];
        let (name, span, path) = (known.version.key.stem.clone(), known.used_at, &self.path_of(module));
        let text = known.text.unpacked().ok_or_else(|| self.damage_to(module))?;
        let known = &self.pending.modules.gfortran_entities;
        let translation = gfortran::translate(text.bytes(), &|entity| known.contains_key(entity))
            .map_err(|fault| Failure::Gfortran(path.to_owned(), fault))?;
        let not_understood = |reason| Failure::NotUnderstood(path.to_owned(), reason);
        for part in &translation.parts {
            self.declare_part(part, translation.version, path, span).map_err(not_understood)?;
        }
        let scope = self.gfortran_scope(&name, translation.version);
        for (name, meaning) in &translation.names {
            if let Some(symbol) = self.symbol_for(name, meaning, scope, span) {
                self.env.tables.scopes[scope].table.insert(name.as_str().into(), symbol);
            }
            self.env.program[scope].uses_ieee |=
                matches!(meaning, Meaning::Standard(it) if it.module.starts_with("ieee_"));
        }
        self.pending.modules.give_scope(module, scope);
        Ok(scope)
    }

    fn gfortran_scope(&mut self, name: &str, version: u8) -> ScopeId {
        let scope = self.env.at(self.env.tables.global).new_scope(ScopeKind::Module, name);
        self.env.program[scope].is_compiled = true;
        self.env.program[scope].gfortran_version = Some(version);
        let conventions = Conventions { unsigned: true, ..Conventions::default() };
        self.env.set_kinds(scope, DefaultKinds { conventions, ..DefaultKinds::default() });
        scope
    }

    /// A failure gives the first message about the part's text.
    fn declare_part(&mut self, part: &Part, version: u8, path: &Path, span: Span) -> Result<(), String> {
        let Some(ast::ProgramUnit::Module(module)) = self.parse_and_keep(path, part.text.as_bytes()) else {
            return Err("it describes what is not Fortran".to_owned());
        };
        let scope = self.gfortran_scope(module.name.as_str(), version);
        for (name, meaning) in &part.imports {
            let symbol = self.symbol_for(name, meaning, scope, span).ok_or_else(|| format!("it lacks '{name}'"))?;
            self.env.tables.scopes[scope].table.insert(name.as_str().into(), symbol);
        }
        let reported = self.env.diagnostics.as_slice().len();
        let body = &module.body;
        self.declarations().turn_to(scope, |it| it.specification_part(&body.specification, &body.subprograms));
        if let Some(error) =
            self.env.diagnostics.split_off(reported).into_iter().find(|it| it.severity == Severity::Error)
        {
            return Err(error.message);
        }
        let declared = |this: &Self, name: &str| {
            this.env.tables.scopes[scope].table.get(name).copied().ok_or_else(|| format!("it lacks '{name}'"))
        };
        for entity in &part.entities {
            let symbol = declared(self, &entity.name)?;
            self.pending.modules.gfortran_entities.insert(entity.clone(), symbol);
            self.name_parent_component(symbol);
        }
        for (name, table) in &part.tables {
            if let SymbolKind::DerivedType(id) = self.env.program[declared(self, name)?].kind {
                let bindings = table.bindings.iter().map(|name| name.as_str().into()).collect();
                self.env.program[id].gfortran_table = Some(GfortranTable { symbol: table.symbol.clone(), bindings });
            }
        }
        for (member, name) in &part.equivalences {
            if let Some((storage, _)) = self.env.program[declared(self, member)?].as_object().and_then(|it| it.storage)
                && self.env.program[storage].common.is_none()
            {
                self.env.program[storage].binding_label.get_or_insert_with(|| name.clone());
            }
        }
        Ok(())
    }

    /// EXTENDS may have had to give the parent another name than its own.
    fn name_parent_component(&mut self, symbol: SymbolId) {
        let SymbolKind::DerivedType(id) = self.env.program[symbol].kind else { return };
        let Some(parent) = self.env.program[id].parent else { return };
        let component = self.env.program[id].components[0];
        let name = self.env.program[parent].name.clone();
        let by_name = self.env.tables.components.entry(id).or_default();
        by_name.remove(&std::mem::replace(&mut self.env.program[component].name, name.clone()));
        by_name.entry(name).or_insert(component);
    }

    /// Any symbol that must be made for it belongs to `scope`.
    fn symbol_for(&mut self, name: &str, meaning: &Meaning, scope: ScopeId, span: Span) -> Option<SymbolId> {
        match meaning {
            Meaning::Entity(entity) | Meaning::Standard(entity) => self.entity(entity, span),
            Meaning::Intrinsic(name) => {
                let named = reference::lookup(name)?;
                let symbol = self.env.at(scope).hidden_symbol(name, Span::NONE, SymbolKind::Intrinsic(named));
                self.env.program[symbol].attributes |= Attributes::INTRINSIC;
                Some(symbol)
            }
            Meaning::Generic { specifics, homonym, standard, obstacle } => {
                let mut specifics: Vec<_> = specifics.iter().filter_map(|entity| self.entity(entity, span)).collect();
                let homonym = homonym.as_ref().and_then(|entity| self.entity(entity, span));
                let mut intrinsic = None;
                match standard
                    .as_ref()
                    .and_then(|entity| self.entity(entity, span))
                    .map(|it| &self.env.program[it].kind)
                {
                    Some(SymbolKind::Generic(generic)) => specifics.extend(&generic.specifics),
                    Some(&SymbolKind::Intrinsic(named)) => intrinsic = Some(named),
                    _ => {}
                }
                if let Some(obstacle) = obstacle {
                    self.env.tables.lacking_siblings.extend(specifics.iter().map(|&it| (it, obstacle.clone())));
                }
                let kind = SymbolKind::Generic(Generic { specifics, homonym, intrinsic });
                Some(self.env.at(scope).hidden_symbol(name, Span::NONE, kind))
            }
            Meaning::Unusable(obstacle) => {
                let symbol = self.env.at(scope).erroneous_symbol(&ast::Name { text: name.into(), span: Span::NONE });
                self.env.tables.unusable.insert(symbol, obstacle.clone());
                Some(symbol)
            }
        }
    }

    /// What gfortran got from an intrinsic module must be the same entity as the program gets from ours.
    fn entity(&mut self, entity: &Entity, span: Span) -> Option<SymbolId> {
        let key = || Key { stem: entity.module.as_str().into(), is_intrinsic: true };
        let standard = builtin::exists(&entity.module).then(|| self.find_module(&key(), None, span).ok()).flatten();
        let standard = standard.and_then(|module| self.pending.modules.catalogue[module].scope);
        let own = standard.and_then(|scope| self.env.tables.scopes[scope].table.get(&entity.name));
        own.or_else(|| self.pending.modules.gfortran_entities.get(entity)).copied()
    }
}

/// The end of a message that names the file.
pub(super) fn describe(fault: &gfortran::Fault) -> String {
    match fault {
        gfortran::Fault::Truncated => "is truncated".to_owned(),
        gfortran::Fault::Damaged => "is damaged".to_owned(),
        gfortran::Fault::TooLarge => format!("unpacks to more than the limit of {} MiB", gfortran::MOST_BYTES >> 20),
        gfortran::Fault::OtherVersion(version) => {
            format!("is of gfortran's version {version}, and only versions 15 and 16 can be read")
        }
    }
}
