//! TARGET and TEAMS, which start initial threads of their own. On the host, the thread that meets them stands in.

use ir::openmp::{Body, Clause, Directive};
use ir::{BinaryOp, Inlining};
use tree::openmp::{Construct, Task, Teams};
use tree::{Block, Expr};

use crate::construct::Constructs;
use crate::emit::Control;
use crate::openmp::libomp;

impl Constructs<'_> {
    pub(super) fn target(&mut self, construct: &Construct, task: Option<&Task>, thread_limit: Option<&Expr>) {
        let limit = thread_limit.map(|limit| self.positive_clause(limit));
        let region = |lower: &mut Self| {
            if let Some(limit) = limit {
                let limit = lower.b.binary_int(BinaryOp::Min, limit, i32::MAX.into());
                let limit = lower.b.convert(ir::Type::I32, limit);
                lower.libomp(&libomp::SET_THREAD_LIMIT, &[limit]);
            }
            lower.as_initial_thread(&construct.body);
        };
        match task {
            Some(task) => {
                let clauses = self.task_clauses(task);
                self.task_with(construct, clauses, |lower, _| region(lower));
            }
            None => self.with_data_environment(construct, region),
        }
    }

    /// Inside a parallel region, a team of one keeps the loops, barriers and tasks of the block from the other threads.
    fn as_initial_thread(&mut self, block: &Block) {
        let body = self.outlined(None, Inlining::Never, |lower| {
            lower.enclosing.is_cancellable = false;
            lower.block(block);
        });
        let is_nested = self.is_in_parallel_region();
        let direct = body.clone();
        let inactive = vec![(Clause::NumThreads, self.b.i64(1))];
        self.if_else(
            is_nested,
            |lower| lower.directive(Directive::Parallel(None), inactive, Some(body)),
            |lower| lower.call_body(direct),
        );
    }

    /// There is one team, which is the thread itself, unless a clause asks for something else.
    pub(super) fn teams(&mut self, teams: &Teams, block: impl FnOnce(&mut Self)) {
        if teams.num_teams.is_none() && teams.thread_limit.is_none() {
            let yes = self.b.bool(true);
            let outside = self.enclosing.is_only_team.replace(yes);
            block(self);
            self.enclosing.is_only_team = outside;
            return;
        }
        let clauses = self.league_size(teams);
        // A target region may be inside a parallel one, where libomp cannot start a league.
        let is_nested = self.is_in_parallel_region();
        let body = self.outlined(None, Inlining::Never, |lower| {
            lower.enclosing.is_only_team = Some(is_nested);
            block(lower);
        });
        let direct = body.clone();
        self.if_else(
            is_nested,
            |lower| lower.call_body(direct),
            |lower| lower.directive(Directive::Teams, clauses, Some(body)),
        );
    }

    fn call_body(&mut self, body: Body) {
        self.call(body.callee, body.signature, body.args);
    }
}
