//! USE and IMPORT statements, and what a module makes public.

use rustc_hash::FxHashSet;
use source::{Diagnostic, Span};
use syntax::ast::{self, Declaration};
use tree::{Attributes, Generic, Name, ProcedureKind, Program, ScopeId, ScopeKind, SymbolId, SymbolKind};

use super::Declarations;
use super::generic::as_generic_part;
use crate::environment::{DeclaredReduction, HostAccess};
use crate::modfile::is_unsigned_kind;
use crate::wording::closest;

impl Declarations<'_, '_> {
    /// Takes the USE statements of the current scope together, since a rename in one hides a name from all.
    pub(super) fn use_statements(&mut self, part: &ast::SpecificationPart) {
        let mut uses: Vec<(&ast::Use, ScopeId)> = Vec::new();
        let mut is_incomplete = false;
        let had_limit = self.env.tables.diagnostic_limit.is_some();
        for statement in part {
            let Declaration::Use(statement) = &statement.kind else { continue };
            let name = &statement.module;
            let Some(module) = self.loader().module_named(name, statement.nature) else {
                is_incomplete = true;
                continue;
            };
            if uses.iter().any(|(other, scope)| other.module.text == name.text && *scope != module) {
                let message = format!("both the intrinsic and the non-intrinsic module '{name}' are used here");
                self.env.report(Diagnostic::portability("module-natures", name.span, message));
            }
            uses.push((statement, module));
            self.env.names_mut().used_modules.push((name.span, module));
        }
        if is_incomplete && !had_limit {
            self.env.tables.diagnostic_limit = Some(self.env.diagnostics.as_slice().len());
        }
        for &(statement, module) in &uses {
            let used = &self.env.program[module];
            if used.is_intrinsic && used.name.starts_with("ieee_") || used.uses_ieee && !statement.only {
                self.env.program[self.env.scope].uses_ieee = true;
            }
            if !self.env.is_compiled() {
                self.loader().declare_for_items(module, &statement.items);
            }
            statement.items.iter().for_each(|item| self.use_item(module, item));
            if !statement.only {
                self.env.names_mut().wholly_used.push(module);
                let items = uses.iter().filter(|(_, other)| *other == module).flat_map(|(other, _)| &other.items);
                let renamed = items.filter(|item| item.local.is_some()).map(|item| item.remote.kind.to_string());
                let mut hidden: FxHashSet<_> = renamed.collect();
                if self.env.program[module].is_intrinsic && !self.env.kinds().conventions.unsigned {
                    let names = self.env.tables.scopes[module].table.keys();
                    hidden.extend(names.filter(|name| is_unsigned_kind(name)).map(|name| name.to_string()));
                }
                self.use_all(module, &hidden, statement.module.span);
            }
        }
    }

    fn use_all(&mut self, module: ScopeId, hidden: &FxHashSet<String>, span: Span) {
        if !self.pending.exports.has(module) {
            self.loader().declare_for_whole_use(module);
        }
        let names = &self.env.tables.scopes[module];
        let public = || names.table.iter().filter(|(name, _)| names.is_public(name));
        let public = self.pending.exports.names(module, || public().map(|(name, &id)| (name.clone(), id)).collect());
        let table = &mut self.env.tables.scopes[self.env.scope].table;
        if hidden.is_empty()
            && let Some(clashes) = self.pending.exports.share(module, table)
        {
            return clashes.into_iter().for_each(|name| _ = self.use_name(name.clone(), public[&name], span));
        }
        for (name, &symbol) in public.iter().filter(|(name, _)| !hidden.contains(&***name)) {
            _ = self.use_name(name.clone(), symbol, span);
        }
    }

    fn use_item(&mut self, module: ScopeId, item: &ast::UseItem) {
        let remote = item.remote.kind.to_string();
        let span = item.remote.span;
        let local = item.local.as_ref().unwrap_or(&item.remote);
        let is_reduction = self.use_reductions(module, item);
        let names = &self.env.tables.scopes[module];
        let module_name = &self.env.program[module].name;
        let found = names.table.get(remote.as_str()).copied();
        let diagnostic = match found {
            Some(_) if self.env.is_compiled() || names.is_public(&remote) => None,
            Some(_) => Some(Diagnostic::error(span, format!("'{remote}' is PRIVATE in module '{module_name}'"))),
            None if is_reduction => return,
            // A module may export an operator that only its types bind.
            None if remote.contains('(') && (self.env.is_compiled() || names.access.contains_key(remote.as_str())) => {
                return;
            }
            None => {
                let diagnostic =
                    Diagnostic::error(span, format!("module '{module_name}' has nothing named '{remote}'"));
                let public = names.table.keys().map(|name| &**name).filter(|name| names.is_public(name));
                Some(match closest(&remote, public.chain(names.offered.iter().map(ast::Ident::as_str))) {
                    Some(similar) => diagnostic.help(format!("did you mean '{similar}'?")),
                    None => diagnostic,
                })
            }
        };
        diagnostic.into_iter().for_each(|diagnostic| self.env.report(diagnostic));
        let name = local.kind.to_string();
        let symbol =
            found.unwrap_or_else(|| self.env.erroneous_symbol(&ast::Name { text: name.as_str().into(), span }));
        self.env.record_reference(span, symbol);
        if let Err(local_entity) = self.use_name(name.as_str().into(), symbol, span) {
            self.env.already_declared(&name, local.span, local_entity);
        }
    }

    /// Gives a module's entity a name here. An entity of the current scope that has the name keeps it.
    pub fn use_name(&mut self, name: Name, symbol: SymbolId, span: Span) -> Result<(), SymbolId> {
        let earlier = self.env.names_mut().table.insert_if_new(name.clone(), symbol);
        if earlier == symbol || is_same_entity(self.env.program, earlier, symbol) && !self.is_own_procedure(earlier) {
            return Ok(());
        }
        if self.env.program[earlier].attributes.intersects(Attributes::DUMMY | Attributes::RESULT) {
            return Err(earlier);
        }
        let kind = match (merged_generic(self.env.program, earlier, symbol), &self.env.program[earlier].kind) {
            _ if self.is_own_procedure(earlier) => {
                if self.env.program[symbol].as_generic().is_some() {
                    self.env.names_mut().table.insert(name, symbol);
                }
                return Ok(());
            }
            (Some(generic), _) => SymbolKind::Generic(generic),
            (None, SymbolKind::Ambiguous(..)) => return Ok(()),
            (None, _) => match self.env.program[symbol].kind {
                SymbolKind::Ambiguous(first, second) => SymbolKind::Ambiguous(first, second),
                _ => SymbolKind::Ambiguous(earlier, symbol),
            },
        };
        let merged = self.env.hidden_symbol(&name, span, kind);
        self.env.names_mut().table.insert(name, merged);
        Ok(())
    }

    fn is_own_procedure(&self, symbol: SymbolId) -> bool {
        self.env.names().procedures.contains(&symbol)
    }

    pub(super) fn import_statement(&mut self, import: &ast::Import, span: Span) {
        let host = self.env.program[self.env.scope].parent.filter(|&host| host != self.env.tables.global);
        let Some(host) = host else { return self.env.error(span, "IMPORT may appear only in a scope that has a host") };
        let is_interface = self.env.program[self.env.scope].kind == ScopeKind::InterfaceBody;
        let (names, is_limited) = match import {
            ast::Import::All => (&[][..], false),
            ast::Import::None => (&[][..], true),
            ast::Import::Names(names) => (names.as_slice(), false),
            ast::Import::Only(names) => (names.as_slice(), true),
        };
        let access = &mut self.env.names_mut().host;
        match access {
            _ if names.is_empty() && !is_limited => *access = HostAccess::All,
            HostAccess::All if is_limited => *access = HostAccess::Only(FxHashSet::default()),
            _ => {}
        }
        if let HostAccess::Only(imported) = access {
            imported.extend(names.iter().map(|name| name.as_str().into()));
        }
        for name in names {
            let imported = self.env.at(host).find(name.as_str());
            let used = self
                .env
                .names()
                .table
                .get(name.as_str())
                .copied()
                .filter(|&it| self.env.program[it].scope != self.env.scope);
            let is_other = |(one, other): (SymbolId, SymbolId)| {
                one != other
                    && !is_same_entity(self.env.program, one, other)
                    && [one, other].iter().all(|&it| self.env.program[it].is_derived_type())
            };
            if imported.zip(used).is_some_and(is_other) && !self.env.is_compiled() {
                self.env
                    .error(name.span, format!("'{name}' cannot be imported, since USE gives the name to another type"));
            }
            let is_missing = imported.is_none();
            // The host may still be in the middle of its declarations.
            if is_missing && !(is_interface && self.env.tables.scopes[host].is_open) {
                self.env.error(name.span, format!("the host has nothing named '{name}' to import"));
            }
        }
    }

    /// Settles what the current module makes public.
    pub(super) fn apply_access(&mut self, part: &ast::SpecificationPart) {
        for statement in part {
            let Declaration::Access(access, specs) = &statement.kind else { continue };
            for spec in specs {
                let ast::GenericKind::Name(text) = &spec.kind else { continue };
                if self.env.names().table.contains_key(text.as_str()) || self.has_reduction(self.env.scope, &spec.kind)
                {
                    continue;
                }
                let mut used = self.env.names().used_modules.iter().map(|&(_, module)| module);
                match used.find(|&module| *self.env.program[module].name == **text) {
                    Some(module) => self.set_module_access(module, *access),
                    None => _ = self.resolver().lookup_or_declare(&ast::Name { text: text.clone(), span: spec.span }),
                }
            }
        }
        for symbol in self.env.program[self.env.scope].symbols.clone() {
            if !self.env.is_compiled() && !self.env.names().is_public(&self.env.program[symbol].name) {
                self.env.program[symbol].attributes |= Attributes::PRIVATE;
            }
        }
    }

    /// `public :: module` sets the default for the entities of that module.
    fn set_module_access(&mut self, module: ScopeId, access: ast::Access) {
        let exported: FxHashSet<_> = self.env.tables.scopes[module].table.iter().map(|(_, &symbol)| symbol).collect();
        let names = self.env.names_mut();
        names.module_access.push((module, access));
        for (name, _) in names.table.iter().filter(|(_, symbol)| exported.contains(symbol)) {
            names.access.entry(name.clone()).or_insert(access);
        }
    }

    /// Whether a scope declares a reduction with an identifier, which need not be the name of an entity.
    fn has_reduction(&self, scope: ScopeId, identifier: &ast::GenericKind) -> bool {
        self.env.tables.reductions.iter().any(|it| it.scope == scope && it.identifier == *identifier)
    }

    /// Gives the reductions that an item of a USE statement names their local identifier. False if it names none.
    fn use_reductions(&mut self, module: ScopeId, item: &ast::UseItem) -> bool {
        if self.env.tables.reductions.is_empty() {
            return false;
        }
        let reach = self.env.at(module).scopes_in_reach();
        let local = item.local.as_ref();
        let named = self
            .env
            .tables
            .reductions
            .iter()
            .filter(|it| it.identifier == item.remote.kind && reach.contains(&it.scope));
        let identifier = &local.unwrap_or(&item.remote).kind;
        let renamed = |it: &DeclaredReduction| DeclaredReduction {
            identifier: identifier.clone(),
            scope: self.env.scope,
            ..it.clone()
        };
        let found: Vec<_> = named.map(renamed).collect();
        self.env.tables.reductions.extend_from_slice(&found);
        !found.is_empty()
    }
}

/// Whether two modules have each declared one intrinsic or external procedure, or have one constant of an intrinsic module
/// in different default kinds.
fn is_same_entity(program: &Program, first: SymbolId, second: SymbolId) -> bool {
    let first = &program[first];
    let second = &program[second];
    match (&first.kind, &second.kind) {
        (SymbolKind::Intrinsic(first), SymbolKind::Intrinsic(second)) => first == second,
        (SymbolKind::Object(_), SymbolKind::Object(_)) => {
            let (one, other) = (&program[first.scope], &program[second.scope]);
            one.is_intrinsic && other.is_intrinsic && one.name == other.name && first.name == second.name
        }
        (SymbolKind::Procedure(one), SymbolKind::Procedure(other)) => {
            matches!((&one.kind, &other.kind), (ProcedureKind::External, ProcedureKind::External))
                && first.name == second.name
                && (first.binding_label == second.binding_label
                    || [first, second].iter().any(|it| program[it.scope].is_intrinsic))
        }
        _ => false,
    }
}

fn merged_generic(program: &Program, first: SymbolId, second: SymbolId) -> Option<Generic> {
    program[first].as_generic().or(program[second].as_generic())?;
    let mut merged = as_generic_part(program, first)?;
    let other = as_generic_part(program, second)?;
    if let (Some(one), Some(other)) = (merged.homonym, other.homonym)
        && one != other
        && (program[one].is_derived_type() || program[other].is_derived_type())
    {
        return None;
    }
    // A procedure shares its name only with a generic that has it.
    let is_stranger = |alone: SymbolId, generic: &Generic| {
        let is_it = |&id: &SymbolId| id == alone || is_same_entity(program, id, alone);
        program[alone].as_procedure().is_some()
            && !generic.specifics.iter().chain(&generic.homonym).any(is_it)
            && generic.intrinsic.is_none()
    };
    if is_stranger(first, &other) || is_stranger(second, &merged) {
        return None;
    }
    let known: FxHashSet<_> = merged.specifics.iter().copied().collect();
    merged.specifics.extend(other.specifics.into_iter().filter(|specific| !known.contains(specific)));
    merged.homonym = match (merged.homonym, other.homonym) {
        (Some(one), Some(other)) if one != other && !is_same_entity(program, one, other) => None,
        (one, other) => one.or(other),
    };
    merged.intrinsic = merged.intrinsic.or(other.intrinsic);
    Some(merged)
}
