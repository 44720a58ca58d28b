//! REQUIRES, which holds for a whole file.

use source::{Diagnostic, Span};
use syntax::ast::openmp::{ClauseKind, Directive, Leaf};

use super::Clauses;

#[derive(Default)]
pub(crate) struct Requirements {
    /// Each clause so far, with its keyword. Those of the modules in use count.
    clauses: Vec<(ClauseKind, Option<&'static str>)>,
    first_device_directive: Option<Span>,
    first_atomic_without_order: Option<Span>,
}

impl Requirements {
    pub(super) fn has(&self, kind: ClauseKind) -> bool {
        self.clauses.iter().any(|&(own, _)| own == kind)
    }

    pub(super) fn memory_order(&self) -> Option<&'static str> {
        self.clauses.iter().find_map(|&(_, keyword)| keyword)
    }

    /// Notes a directive whose meaning a later REQUIRES would change.
    pub(super) fn note(&mut self, directive: &Directive) {
        use ClauseKind::{AcqRel, Acquire, Relaxed, Release, SeqCst};
        let has_order = [SeqCst, AcqRel, Acquire, Release, Relaxed].into_iter().any(|it| directive.has(it));
        let first = match directive.outermost() {
            Leaf::Atomic if !has_order => &mut self.first_atomic_without_order,
            Leaf::DeclareTarget => &mut self.first_device_directive,
            leaf if leaf.allows(ClauseKind::Device) && leaf != Leaf::Dispatch => &mut self.first_device_directive,
            _ => return,
        };
        first.get_or_insert(directive.span);
    }
}

impl Clauses<'_, '_> {
    pub(super) fn requires(&mut self, directive: &Directive) {
        for clause in &directive.clauses {
            let known = &self.env.tables.requirements;
            let is_order = clause.kind == ClauseKind::AtomicDefaultMemOrder;
            let (earlier, what) = match is_order {
                true => (known.first_atomic_without_order, "ATOMIC without a memory order"),
                false => (known.first_device_directive, "directive for a device"),
            };
            // That clause only permits more, so what came before means the same.
            let earlier = earlier.filter(|_| clause.kind != ClauseKind::DynamicAllocators);
            let is_late = |first: &Span| first.start < clause.span.start && !known.has(clause.kind);
            if is_order && known.memory_order().is_some_and(|order| Some(order) != clause.keyword) {
                self.env.error(clause.span, "another REQUIRES has given a different default memory order");
            } else if let Some(first) = earlier.filter(is_late).filter(|_| !self.env.is_compiled()) {
                let message = format!("REQUIRES with {} must come before any {what} in its file", clause.kind);
                self.env.report(Diagnostic::error(clause.span, message).secondary(first, "the first is here"));
            }
            self.env.program.requires_unified_memory |= clause.kind == ClauseKind::UnifiedSharedMemory;
            self.env.tables.requirements.clauses.push((clause.kind, clause.keyword));
        }
    }
}
