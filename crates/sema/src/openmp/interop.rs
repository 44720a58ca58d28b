//! INTEROP. No foreign runtime is on offer, so each object is OMP_INTEROP_NONE, and only the dependences are left.

use syntax::ast::openmp::{Clause, ClauseKind, Directive};
use tree::{Block, Expr, StmtKind, SymbolId, Type};

use super::combiner::assignment;
use super::{OpenMp, unlabelled};
use crate::environment::integer_constant;

/// OMP_INTEROP_KIND.
const KIND: u8 = 8;

pub(super) fn no_object(span: source::Span) -> Expr {
    integer_constant(0, KIND, span)
}

impl OpenMp<'_, '_> {
    pub(super) fn interop(&mut self, directive: &Directive) -> Option<StmtKind> {
        let span = directive.span;
        self.clauses().integer_clause(directive, ClauseKind::Device);
        let is_action = |it: &&Clause| matches!(it.kind, ClauseKind::Init | ClauseKind::Use | ClauseKind::Destroy);
        let actions: Vec<_> = directive.clauses.iter().filter(is_action).collect();
        let mut block = Block::new();
        if let Some(clause) = directive.clause(ClauseKind::Depend) {
            if actions.iter().all(|it| it.kind == ClauseKind::Init && !it.has_modifier("targetsync")) {
                self.env.error(clause.span, "INTEROP can have DEPEND only with an object for TARGETSYNC");
            }
            block.push(unlabelled(self.wait_for_dependences(directive)?, span));
        }
        let mut named = Vec::new();
        for clause in actions {
            let object = self.interop_object(clause, &mut named).filter(|_| clause.kind != ClauseKind::Use);
            block.extend(object.map(|object| assignment(object, no_object(span))));
        }
        self.grouped(block, span)
    }

    fn interop_object(&mut self, clause: &Clause, named: &mut Vec<SymbolId>) -> Option<Expr> {
        let kind = clause.kind;
        let has_type = kind != ClauseKind::Init || clause.has_modifier("target") || clause.has_modifier("targetsync");
        let Some(item) = clause.items.first().filter(|_| has_type) else {
            let what = if has_type { "an object" } else { "TARGET or TARGETSYNC" };
            self.env.error(clause.span, format!("{kind} needs {what} here"));
            return None;
        };
        let object = self.clauses().locator(item, clause)?;
        let program = &*self.env.program;
        let whole = program.whole_symbol(&object);
        let problem = match () {
            _ if (object.ty, object.rank) != (Type::Integer(KIND), 0) => "is not a scalar integer of OMP_INTEROP_KIND",
            _ if whole.is_some_and(|it| named.contains(&it)) => "is in another clause of this directive",
            _ if kind != ClauseKind::Use && whole.is_some_and(|it| program[it].is_intent_in()) => "is INTENT(IN)",
            _ => {
                named.extend(whole);
                return Some(object);
            }
        };
        self.env.reject(&object, &format!("{problem}, so it cannot be in {kind}"));
        None
    }
}
