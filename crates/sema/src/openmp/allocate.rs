//! The restrictions on the ALLOCATE and ALLOCATORS directives.

use source::Span;
use syntax::ast::openmp::{self as ast, ClauseKind, Directive, Item, Leaf};
use syntax::ast::{Executable, ExprKind};
use tree::{Facts, ScopeKind, StmtKind};

use super::{Clauses, OpenMp};

impl Clauses<'_, '_> {
    pub(super) fn allocate_directive(&mut self, directive: &Directive) {
        for (variable, _) in self.listed_variables(directive.items(), ClauseKind::Allocate) {
            if directive.has(ClauseKind::Align) {
                self.env.program[variable].facts |= Facts::ALIGNED;
            }
        }
    }

    /// The directive among declarations, for variables that are not allocatable.
    pub(super) fn declarative_allocate(&mut self, directive: &Directive) {
        self.allocate_directive(directive);
        if directive.items().is_empty() {
            self.env.error(directive.span, "an ALLOCATE directive needs a list, unless an ALLOCATE statement follows");
        }
        let is_main = self.env.program[self.env.scope].kind == ScopeKind::MainProgram;
        for name in directive.items().iter().filter_map(Item::as_name) {
            let Some(symbol) = self.env.find(name.as_str()) else { continue };
            let entity = &self.env.program[symbol];
            let is_saved = entity.has(tree::Attributes::SAVE) || self.env.has_static_storage(symbol) && !is_main;
            let problem = match () {
                _ if entity.scope != self.env.scope => "is not declared in this scope",
                _ if entity.is_allocatable_or_pointer() => "is allocatable or a pointer",
                _ if entity.is(Facts::IN_COMMON) => "is in a common block",
                _ if is_saved && !directive.has(ClauseKind::Allocator) && !self.env.options.save_locals => {
                    "is saved and has no ALLOCATOR"
                }
                _ => continue,
            };
            self.env.reject_listed(symbol, name.span, problem, "this ALLOCATE directive");
        }
    }
}

impl OpenMp<'_, '_> {
    pub(super) fn allocators(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let Executable::Allocate { objects, .. } = &written.body.first()?.kind else { return None };
        for clause in &written.directive.clauses {
            self.check_allocator_in_target(!clause.modifiers.is_empty(), clause.span);
            for (symbol, span) in self.clauses().listed_variables(&clause.items, clause.kind) {
                let name = &*self.env.program[symbol].name;
                if !objects.iter().any(|it| matches!(&it.kind, ExprKind::Reference(it) if it.name.as_str() == name)) {
                    self.env.reject_listed(symbol, span, "is not in the ALLOCATE statement", Leaf::Allocators);
                }
            }
        }
        self.statements().block(&written.body).pop().map(|statement| statement.kind)
    }

    pub(super) fn check_allocator_in_target(&mut self, has_allocator: bool, span: Span) {
        let is_in_target = self.execution.regions.open().any(|region| region.leaf() == Leaf::Target);
        if is_in_target && !has_allocator && !self.env.tables.requirements.has(ClauseKind::DynamicAllocators) {
            self.env.error(span, "in a TARGET region this needs an allocator, or REQUIRES DYNAMIC_ALLOCATORS");
        }
    }
}
