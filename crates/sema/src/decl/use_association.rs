//! USE and IMPORT statements, and what a module makes public.

use rustc_hash::FxHashSet;
use source::{Diagnostic, Span};
use syntax::ast::{self, Declaration};
use tree::{Attributes, Generic, Name, ProcedureKind, ScopeId, ScopeKind, SymbolId, SymbolKind};

use super::names::HostAccess;
use crate::checker::Checker;

impl Checker<'_> {
    /// Takes the USE statements of the current scope together, since a rename in one hides a name from all.
    pub(super) fn use_statements(&mut self, part: &ast::SpecificationPart) {
        let mut uses: Vec<(&ast::Use, ScopeId)> = Vec::new();
        let mut is_incomplete = false;
        let had_limit = self.decl.diagnostic_limit.is_some();
        for statement in part {
            let Declaration::Use(statement) = &statement.kind else { continue };
            let name = &statement.module;
            let Some(module) = self.module_named(name, statement.nature) else {
                is_incomplete = true;
                continue;
            };
            if uses.iter().any(|(other, scope)| other.module.text == name.text && *scope != module) {
                let message = format!("both the intrinsic and the non-intrinsic module '{name}' are used here");
                self.report(Diagnostic::portability("module-natures", name.span, message));
            }
            uses.push((statement, module));
            self.names_mut().used_modules.push((name.span, module));
        }
        if is_incomplete && !had_limit {
            self.decl.diagnostic_limit = Some(self.diagnostics.as_slice().len());
        }
        for &(statement, module) in &uses {
            let used = &self.program[module];
            if used.is_intrinsic && used.name.starts_with("ieee_") || used.uses_ieee && !statement.only {
                self.program[self.scope].uses_ieee = true;
            }
            statement.items.iter().for_each(|item| self.use_item(module, item));
            if !statement.only {
                let items = uses.iter().filter(|(_, other)| *other == module).flat_map(|(other, _)| &other.items);
                let renamed = items.filter(|item| item.local.is_some()).map(|item| item.remote.kind.to_string());
                self.use_all(module, &renamed.collect(), statement.module.span);
            }
        }
    }

    fn use_all(&mut self, module: ScopeId, renamed: &FxHashSet<String>, span: Span) {
        let names = &self.decl.scopes[module];
        let public = || names.table.iter().filter(|(name, _)| names.is_public(name));
        let public = self.decl.exports.names(module, || public().map(|(name, &id)| (name.clone(), id)).collect());
        let table = &mut self.decl.scopes[self.scope].table;
        if renamed.is_empty()
            && let Some(clashes) = self.decl.exports.share(module, table)
        {
            return clashes.into_iter().for_each(|name| _ = self.use_name(name.clone(), public[&name], span));
        }
        for (name, &symbol) in public.iter().filter(|(name, _)| !renamed.contains(&***name)) {
            _ = self.use_name(name.clone(), symbol, span);
        }
    }

    fn use_item(&mut self, module: ScopeId, item: &ast::UseItem) {
        let (remote, span) = (item.remote.kind.to_string(), item.remote.span);
        let local = item.local.as_ref().unwrap_or(&item.remote);
        let is_reduction = self.use_reductions(module, item);
        let (names, module_name) = (&self.decl.scopes[module], &self.program[module].name);
        let found = names.table.get(remote.as_str()).copied();
        let diagnostic = match found {
            Some(_) if names.is_public(&remote) => None,
            Some(_) => Some(Diagnostic::error(span, format!("'{remote}' is PRIVATE in module '{module_name}'"))),
            None if is_reduction => return,
            // A module may export an operator that only its types bind.
            None if remote.contains('(') && names.access.contains_key(remote.as_str()) => return,
            None => {
                let diagnostic =
                    Diagnostic::error(span, format!("module '{module_name}' has nothing named '{remote}'"));
                let public = names.table.keys().map(|name| &**name).filter(|name| names.is_public(name));
                Some(match super::closest(&remote, public) {
                    Some(similar) => diagnostic.help(format!("did you mean '{similar}'?")),
                    None => diagnostic,
                })
            }
        };
        diagnostic.into_iter().for_each(|diagnostic| self.report(diagnostic));
        let name = local.kind.to_string();
        let symbol = found.unwrap_or_else(|| self.erroneous_symbol(&ast::Name { text: name.as_str().into(), span }));
        self.record_reference(span, symbol);
        if let Err(local_entity) = self.use_name(name.as_str().into(), symbol, span) {
            self.already_declared(&name, local.span, local_entity);
        }
    }

    /// Gives a module's entity a name here. An entity of the current scope that has the name keeps it.
    fn use_name(&mut self, name: Name, symbol: SymbolId, span: Span) -> Result<(), SymbolId> {
        let earlier = self.names_mut().table.insert_if_new(name.clone(), symbol);
        if earlier == symbol || self.is_same_procedure(earlier, symbol) && !self.is_own_procedure(earlier) {
            return Ok(());
        }
        if self.program[earlier].attributes.intersects(Attributes::DUMMY | Attributes::RESULT) {
            return Err(earlier);
        }
        let kind = match (self.merged_generic(earlier, symbol), &self.program[earlier].kind) {
            _ if self.is_own_procedure(earlier) => {
                if self.program[symbol].as_generic().is_some() {
                    self.names_mut().table.insert(name, symbol);
                }
                return Ok(());
            }
            (Some(generic), _) => SymbolKind::Generic(generic),
            (None, SymbolKind::Ambiguous(..)) => return Ok(()),
            (None, _) => match self.program[symbol].kind {
                SymbolKind::Ambiguous(first, second) => SymbolKind::Ambiguous(first, second),
                _ => SymbolKind::Ambiguous(earlier, symbol),
            },
        };
        let merged = self.hidden_symbol(&name, span, kind);
        self.names_mut().table.insert(name, merged);
        Ok(())
    }

    fn is_own_procedure(&self, symbol: SymbolId) -> bool {
        self.names().procedures.contains(&symbol)
    }

    /// Whether two modules have each declared one intrinsic or external procedure.
    fn is_same_procedure(&self, first: SymbolId, second: SymbolId) -> bool {
        let (first, second) = (&self.program[first], &self.program[second]);
        match (&first.kind, &second.kind) {
            (SymbolKind::Intrinsic(first), SymbolKind::Intrinsic(second)) => first == second,
            (SymbolKind::Procedure(one), SymbolKind::Procedure(other)) => {
                matches!((&one.kind, &other.kind), (ProcedureKind::External, ProcedureKind::External))
                    && first.name == second.name
                    && (first.binding_label == second.binding_label
                        || [first, second].iter().any(|it| self.program[it.scope].is_intrinsic))
            }
            _ => false,
        }
    }

    fn merged_generic(&self, first: SymbolId, second: SymbolId) -> Option<Generic> {
        self.program[first].as_generic().or(self.program[second].as_generic())?;
        let (mut merged, other) = (self.as_generic_part(first)?, self.as_generic_part(second)?);
        if let (Some(one), Some(other)) = (merged.homonym, other.homonym)
            && one != other
            && (self.program[one].is_derived_type() || self.program[other].is_derived_type())
        {
            return None;
        }
        let known: FxHashSet<_> = merged.specifics.iter().copied().collect();
        merged.specifics.extend(other.specifics.into_iter().filter(|specific| !known.contains(specific)));
        merged.homonym = merged.homonym.or(other.homonym);
        merged.intrinsic = merged.intrinsic.or(other.intrinsic);
        Some(merged)
    }

    pub(super) fn import_statement(&mut self, import: &ast::Import, span: Span) {
        let host = self.program[self.scope].parent.filter(|&host| host != self.decl.global);
        let Some(host) = host else { return self.error(span, "IMPORT may appear only in a scope that has a host") };
        let is_interface = self.program[self.scope].kind == ScopeKind::InterfaceBody;
        let (names, is_limited) = match import {
            ast::Import::All => (&[][..], false),
            ast::Import::None => (&[][..], true),
            ast::Import::Names(names) => (names.as_slice(), false),
            ast::Import::Only(names) => (names.as_slice(), true),
        };
        let access = &mut self.names_mut().host;
        match access {
            _ if names.is_empty() && !is_limited => *access = HostAccess::All,
            HostAccess::All if is_limited => *access = HostAccess::Only(FxHashSet::default()),
            _ => {}
        }
        if let HostAccess::Only(imported) = access {
            imported.extend(names.iter().map(|name| name.as_str().into()));
        }
        for name in names {
            let is_missing = self.in_scope(host, |checker| checker.find(name.as_str()).is_none());
            // The host may still be in the middle of its declarations.
            if is_missing && !(is_interface && self.decl.scopes[host].is_open) {
                self.error(name.span, format!("the host has nothing named '{name}' to import"));
            }
        }
    }

    /// Settles what the current module makes public.
    pub(super) fn apply_access(&mut self, part: &ast::SpecificationPart) {
        for statement in part {
            let Declaration::Access(access, specs) = &statement.kind else { continue };
            for spec in specs {
                let ast::GenericKind::Name(text) = &spec.kind else { continue };
                if self.names().table.contains_key(text.as_str()) || self.has_reduction(self.scope, &spec.kind) {
                    continue;
                }
                let mut used = self.names().used_modules.iter().map(|&(_, module)| module);
                match used.find(|&module| *self.program[module].name == **text) {
                    Some(module) => self.set_module_access(module, *access),
                    None => _ = self.lookup_or_declare(&ast::Name { text: text.clone(), span: spec.span }),
                }
            }
        }
        for symbol in self.program[self.scope].symbols.clone() {
            if !self.names().is_public(&self.program[symbol].name) {
                self.program[symbol].attributes |= Attributes::PRIVATE;
            }
        }
    }

    /// `public :: module` sets the default for the entities of that module.
    fn set_module_access(&mut self, module: ScopeId, access: ast::Access) {
        let exported: FxHashSet<_> = self.decl.scopes[module].table.iter().map(|(_, &symbol)| symbol).collect();
        let names = self.names_mut();
        for (name, _) in names.table.iter().filter(|(_, symbol)| exported.contains(symbol)) {
            names.access.entry(name.clone()).or_insert(access);
        }
    }
}
