//! The clauses of TARGET and TEAMS that have a meaning on the host.

use syntax::ast::openmp::{self as ast, Association, ClauseKind, Directive, Leaf, Modifier};
use tree::openmp::{ConstructKind as Kind, Teams};

use super::Clauses;
use super::compound::is_plain_computation;

impl Clauses<'_, '_> {
    pub(super) fn target_clauses(&mut self, directive: &Directive) -> Kind {
        self.condition(directive, Leaf::Target);
        let thread_limit = match directive.leaves.contains(&Leaf::Teams) {
            true => None,
            false => self.positive_clause(directive, ClauseKind::ThreadLimit),
        };
        // A thread limit lasts as long as the task that sets it.
        let needs_task =
            thread_limit.is_some() || directive.has(ClauseKind::Depend) || directive.has(ClauseKind::InReduction);
        Kind::Target { task: needs_task.then(|| self.undeferred_task(directive)), thread_limit }
    }

    pub(super) fn teams_clauses(&mut self, written: &ast::Construct) -> Teams {
        let directive = &written.directive;
        let least_teams = match directive.clause(ClauseKind::NumTeams).and_then(|clause| clause.modifiers.first()) {
            Some(Modifier::Expr(bound)) => Some(self.exprs().integer_expr(bound, "the lower bound of NUM_TEAMS")),
            _ => None,
        };
        Teams {
            condition: self.condition(directive, Leaf::Teams),
            least_teams,
            num_teams: self.positive_clause(directive, ClauseKind::NumTeams),
            thread_limit: self.positive_clause(directive, ClauseKind::ThreadLimit),
            is_plain_loop: directive.association() == Association::Loop && is_plain_computation(&written.body),
        }
    }
}
