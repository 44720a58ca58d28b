//! The constraints that span program units: each binding label and each external name stands for one entity.

use rustc_hash::{FxHashMap, FxHashSet};
use source::Diagnostic;
use tree::{Facts, ProcedureKind, ScopeKind, Symbol, SymbolId};

use super::Constraints;
use crate::conformance::characteristics_difference;

impl Constraints<'_> {
    pub fn check_global_entities(&mut self) {
        let mut found = Vec::new();
        let mut labels: FxHashMap<&str, &Symbol> = FxHashMap::default();
        let mut definitions: FxHashMap<&str, SymbolId> = FxHashMap::default();
        let own = || self.program.symbols.iter().filter(|(_, entity)| !self.program[entity.scope].is_compiled);
        for (symbol, entity) in own().filter(|(_, entity)| self.is_definition(entity)) {
            match &entity.binding_label {
                Some(label) => found.extend(labels.insert(label, entity).map(|first| {
                    let message = format!("the binding label '{label}' is already that of '{}'", first.name);
                    Diagnostic::error(entity.span, message).secondary(first.span, "first used here")
                })),
                None if entity.scope == self.env.tables.global => _ = definitions.insert(&entity.name, symbol),
                None => {}
            }
        }
        for (label, entity) in &labels {
            if let Some(&other) = self
                .env
                .tables
                .global_names
                .get(*label)
                .filter(|_| entity.as_procedure().is_some() && entity.is(Facts::EXPLICIT_LABEL))
            {
                let message =
                    format!("the binding label '{label}' is also the name of a program unit or an external procedure");
                let diagnostic = match definitions.contains_key(*label) {
                    true => self.env.unless_legacy(entity.span, message),
                    false => Diagnostic::warning("global-name", entity.span, message),
                };
                found.push(diagnostic.secondary(other, "defined here"));
            }
        }
        found.extend(self.procedures_named_as_blocks());
        for (_, entity) in
            own().filter(|(_, entity)| entity.scope != self.env.tables.global && entity.binding_label.is_none())
        {
            found.extend(
                definitions.get(&*entity.name).and_then(|&it| self.interface_mismatch(entity, &self.program[it])),
            );
        }
        found.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    fn procedures_named_as_blocks(&self) -> Vec<Diagnostic> {
        let blocks = self.program.storage.values().filter(|it| it.binding_label.is_none());
        let names: FxHashSet<&str> = blocks.filter_map(|it| it.common.as_deref()).collect();
        let clashes = |&(id, entity): &(SymbolId, &Symbol)| {
            names.contains(&*entity.name)
                && entity.binding_label.is_none()
                && entity.as_procedure().is_some_and(|it| {
                    let is_called = entity.is(Facts::SUBROUTINE) || self.program[it.characteristics].result.is_some();
                    matches!(it.kind, ProcedureKind::External) && is_called
                })
                && self.env.tables.referenced.contains(&id)
                && !self.program[entity.scope].is_compiled
        };
        let message =
            |entity: &Symbol| format!("'{}' is the name of a common block and of an external procedure", entity.name);
        self.program.symbols.iter().filter(clashes).map(|(_, it)| Diagnostic::error(it.span, message(it))).collect()
    }

    /// Whether this file gives an entity its storage or its code.
    fn is_definition(&self, entity: &Symbol) -> bool {
        match entity.as_procedure().map(|procedure| (procedure, &procedure.kind)) {
            None => entity.as_object().is_some(),
            Some((procedure, ProcedureKind::Module { interface: None })) => {
                let scope = self.env.tables.definitions.get(&procedure.characteristics);
                scope.is_some_and(|&scope| self.program[scope].kind == ScopeKind::Subprogram)
            }
            Some((_, ProcedureKind::Module { .. })) => true,
            Some(_) => entity.scope == self.env.tables.global,
        }
    }

    fn interface_mismatch(&self, declared: &Symbol, defined: &Symbol) -> Option<Diagnostic> {
        let interface =
            declared.as_procedure().filter(|it| matches!(it.kind, ProcedureKind::External))?.characteristics;
        self.program[interface].is_explicit.then_some(())?;
        let difference =
            characteristics_difference(self.program, interface, defined.as_procedure()?.characteristics, None)?;
        let message = format!("the interface of '{}' does not match its definition: {difference}", declared.name);
        Some(Diagnostic::warning("interface-mismatch", declared.span, message).secondary(defined.span, "defined here"))
    }
}
