//! Entities that nothing refers to, and procedures that hide an intrinsic.

use fold::reference::{self, Meaning};
use rustc_hash::FxHashSet;
use source::Diagnostic;
use tree::{Attributes, Facts, ProcedureKind, ScopeKind, Symbol, SymbolKind, Unit};

use super::Linter;

impl Linter<'_> {
    pub(super) fn warn_of_unused_entities(&mut self, units: &[Unit]) {
        let own: FxHashSet<_> = Unit::with_contained(units).iter().map(|unit| unit.scope).collect();
        let scopes = || self.program.scopes.iter().filter(|(id, _)| own.contains(&self.program.unit_of(*id)));
        // A declaration may serve only to give an index, or the argument of a statement function, its type.
        let indexes: FxHashSet<_> = scopes()
            .filter(|(_, scope)| scope.kind == ScopeKind::Construct)
            .flat_map(|(id, scope)| scope.symbols.iter().map(move |&symbol| (id, symbol)))
            .map(|(id, symbol)| (self.program.unit_of(id), &*self.program[symbol].name))
            .collect();
        let mut warnings = Vec::new();
        for (id, scope) in scopes()
            .filter(|(_, it)| matches!(it.kind, ScopeKind::MainProgram | ScopeKind::Subprogram | ScopeKind::Block))
        {
            let cray_pointers: Vec<_> = scope.symbols.iter().filter_map(|&it| self.program[it].cray_pointer).collect();
            for symbol in scope.symbols.iter().filter(|it| !self.referenced.contains(it) && !cray_pointers.contains(it))
            {
                let entity = &self.program[*symbol];
                // A header such as mpif.h serves many programs, and none uses all of it.
                if entity.has(Attributes::PARAMETER) && self.sources.include_chain(entity.span).next().is_some() {
                    continue;
                }
                if let Some((name, sort)) =
                    unused_sort(entity).filter(|_| !indexes.contains(&(self.program.unit_of(id), &*entity.name)))
                {
                    warnings.push(Diagnostic::warning(
                        name,
                        entity.span,
                        format!("the {sort} '{}' is never used", entity.name),
                    ));
                }
            }
        }
        let procedures =
            units.iter().flat_map(|unit| [unit].into_iter().chain(&unit.contains)).flat_map(|unit| &unit.procedures);
        for entity in procedures.map(|&procedure| &self.program[procedure]) {
            let is_function = entity.as_procedure().is_some_and(|it| self.program[it.characteristics].result.is_some());
            if reference::lookup(&entity.name)
                .is_some_and(|named| !named.is_extension() && named.is_function() == is_function)
            {
                let message = format!("'{}' is also the name of an intrinsic procedure", entity.name);
                warnings.push(Diagnostic::warning("intrinsic-shadow", entity.span, message));
            }
        }
        warnings.into_iter().for_each(|warning| self.report(warning));
    }
}

/// The name of the warning and what it calls the entity, if it is one whose disuse is worth a word.
fn unused_sort(entity: &Symbol) -> Option<(&'static str, &'static str)> {
    let shared = Facts::IN_COMMON | Facts::IN_EQUIVALENCE | Facts::IN_NAMELIST;
    match &entity.kind {
        _ if entity.facts.intersects(shared) || entity.has(Attributes::RESULT) => None,
        _ if entity.has(Attributes::DUMMY) => Some(("unused-dummy-argument", "dummy argument")),
        SymbolKind::Object(_) if entity.has(Attributes::PARAMETER) => Some(("unused-parameter", "named constant")),
        SymbolKind::Object(_) => Some(("unused-variable", "variable")),
        SymbolKind::Procedure(it) if matches!(it.kind, ProcedureKind::Internal) => {
            Some(("unused-function", "internal procedure"))
        }
        _ => None,
    }
}
