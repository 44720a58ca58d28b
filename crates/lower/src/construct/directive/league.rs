//! TARGET and TEAMS on the host. They start initial threads of their own, for which the thread that meets them stands in.

use ir::openmp::{Body, Clause, Directive};
use ir::{BinaryOp, Inlining, Value};
use tree::Block;
use tree::openmp::Teams;

use crate::construct::Constructs;
use crate::emit::Control;
use crate::openmp::libomp;

impl Constructs<'_> {
    pub(super) fn target_on_host(&mut self, block: &Block, thread_limit: Option<Value>) {
        if let Some(limit) = thread_limit {
            let limit = self.b.binary_int(BinaryOp::Min, limit, i32::MAX.into());
            let limit = self.b.convert(ir::Type::I32, limit);
            self.libomp(&libomp::SET_THREAD_LIMIT, &[limit]);
        }
        self.as_initial_thread(block);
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
