//! Program units.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{ScopeId, ScopeKind, Unit};

use super::subprogram::{Role, is_separate};
use crate::checker::Checker;
use crate::modfile::ModuleUnit;

impl<'a> Checker<'a> {
    pub(crate) fn program_units(&mut self, file: &'a ast::Program) {
        let reported = self.diagnostics.as_slice().len();
        self.decl.units = file.units.iter().map(Some).collect();
        for (position, unit) in file.units.iter().enumerate().rev() {
            if let ast::ProgramUnit::Module(module) = unit {
                self.decl.module_positions.insert(module.name.as_str(), position);
            }
        }
        for position in 0..file.units.len() {
            self.unit_at(position);
            if let Some(limit) = self.decl.diagnostic_limit {
                self.diagnostics.split_off(limit.min(self.diagnostics.as_slice().len()));
                break;
            }
        }
        self.spread_threadprivate_blocks();
        if !self.diagnostics.has_errors() {
            self.check_global_entities();
        }
        // Declarations are analysed out of order, and those of a parameterized type once for each instance.
        let mut found = self.diagnostics.split_off(reported);
        found.sort_by_key(|diagnostic| diagnostic.primary.span.start);
        found.dedup();
        found.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    fn unit_at(&mut self, position: usize) {
        let unit = self.decl.units[position].take().and_then(|unit| self.program_unit(unit));
        self.program.units.extend(unit);
    }

    /// Analyses a module that comes later in the file than a unit that uses it. False if the file has no such module.
    pub(crate) fn take_module_early(&mut self, name: &str) -> bool {
        let Some(&position) = self.decl.module_positions.get(name) else { return false };
        self.in_context(self.decl.global, |checker| checker.unit_at(position));
        true
    }

    fn program_unit(&mut self, unit: &'a ast::ProgramUnit) -> Option<Unit> {
        match unit {
            ast::ProgramUnit::Main(main) => {
                Some(self.plain_unit(ScopeKind::MainProgram, main.name.as_ref(), &main.body, main.span))
            }
            ast::ProgramUnit::BlockData(data) => {
                data.name.iter().for_each(|name| self.declare_global(name.as_str(), name.span));
                Some(self.plain_unit(ScopeKind::BlockData, data.name.as_ref(), &data.body, data.span))
            }
            ast::ProgramUnit::Subprogram(subprogram) => {
                if is_separate(subprogram) {
                    self.error(subprogram.span, "a separate module procedure must be in a module or a submodule");
                    return None;
                }
                let scope = self.declare_subprogram(subprogram, Role::External);
                Some(self.subprogram_unit(scope, subprogram))
            }
            ast::ProgramUnit::Module(module) => {
                self.declare_global(module.name.as_str(), module.name.span);
                let unit = self.plain_unit(ScopeKind::Module, Some(&module.name), &module.body, module.span);
                self.module_defined(unit.scope, ModuleUnit::Module(module));
                Some(unit)
            }
            ast::ProgramUnit::Submodule(submodule) => {
                self.declare_global(&format!("{}:{}", submodule.ancestor, submodule.name), submodule.name.span);
                let parent = self.parent_of_submodule(submodule)?;
                let unit = self.in_scope(parent, |checker| {
                    checker.plain_unit(ScopeKind::Submodule, Some(&submodule.name), &submodule.body, submodule.span)
                });
                self.module_defined(unit.scope, ModuleUnit::Submodule(submodule));
                Some(unit)
            }
        }
    }

    /// A unit that is not a procedure.
    fn plain_unit(&mut self, kind: ScopeKind, name: Option<&ast::Name>, body: &'a ast::Body, span: Span) -> Unit {
        let scope = self.new_scope(kind, name.map_or("", ast::Name::as_str));
        self.decl.scopes[scope].is_compiled = false;
        self.in_context(scope, |checker| {
            checker.specification_part(&body.specification, &body.subprograms);
            checker.rest_of_unit(body, span)
        })
    }

    fn subprogram_unit(&mut self, scope: ScopeId, subprogram: &'a ast::Subprogram) -> Unit {
        self.complete_scope(scope);
        self.in_context(scope, |checker| checker.rest_of_unit(&subprogram.body, subprogram.span))
    }

    /// All that follows the specification part of the current unit.
    fn rest_of_unit(&mut self, body: &'a ast::Body, span: Span) -> Unit {
        let mut block = Vec::new();
        if matches!(self.program[self.scope].kind, ScopeKind::MainProgram | ScopeKind::Subprogram) {
            self.late_declarations(&body.specification, &body.execution);
            block = self.execution_part(body);
        }
        let mut contains = Vec::new();
        for (index, subprogram) in body.subprograms.iter().enumerate() {
            let scope = self.names().contained[index].or_else(|| self.declare_separate_procedure(subprogram));
            contains.extend(scope.map(|scope| self.subprogram_unit(scope, subprogram)));
        }
        self.settle_entities();
        Unit { scope: self.scope, procedures: self.names().procedures.clone(), body: block, contains, span }
    }

    pub(super) fn declare_global(&mut self, name: &str, span: Span) {
        if let Some(first) = self.decl.global_names.insert(name.into(), span) {
            let message = format!("'{name}' is already the name of a program unit or an external procedure");
            self.report(Diagnostic::error(span, message).secondary(first, "first defined here"));
        }
    }
}
