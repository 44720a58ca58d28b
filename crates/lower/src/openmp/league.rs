//! TARGET and TEAMS, which start initial threads of their own. On the host, the thread that meets them stands in.

use ir::openmp::{Body, Clause, Directive};
use ir::{BinaryOp, Inlining, Value};
use tree::openmp::{Construct, Task, Teams};
use tree::{Block, Expr};

use super::libomp;
use super::region::Clauses;
use crate::Lower;

/// Each team is a thread, and programs for accelerators ask for many thousands.
const MOST_TEAMS: i128 = 256;

impl Lower<'_> {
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
            lower.frame.openmp.is_cancellable = false;
            lower.block(block);
        });
        let (is_nested, direct) = (self.is_in_parallel_region(), body.clone());
        let inactive = vec![(Clause::If, self.b.bool(false))];
        self.if_else(
            is_nested,
            |lower| lower.directive(Directive::Parallel(None), inactive, Some(body)),
            |lower| lower.call_body(direct),
        );
    }

    /// There is one team, which is the thread itself, unless a clause asks for something else.
    pub(super) fn teams(&mut self, teams: &Teams, block: impl FnOnce(&mut Self)) {
        if teams.num_teams.is_none() && teams.thread_limit.is_none() {
            let outside = self.frame.openmp.is_only_team.replace(self.b.bool(true));
            block(self);
            self.frame.openmp.is_only_team = outside;
            return;
        }
        let clauses = self.league_size(teams);
        // A target region may be inside a parallel one, where libomp cannot start a league.
        let is_nested = self.is_in_parallel_region();
        let body = self.outlined(None, Inlining::Never, |lower| {
            lower.frame.openmp.is_only_team = Some(is_nested);
            block(lower);
        });
        let direct = body.clone();
        self.if_else(
            is_nested,
            |lower| lower.call_body(direct),
            |lower| lower.directive(Directive::Teams, clauses, Some(body)),
        );
    }

    fn league_size(&mut self, teams: &Teams) -> Clauses {
        let (processors, one) = (self.ask_libomp(&libomp::NUM_PROCS), self.b.i64(1));
        let asked = teams.num_teams.as_ref().map_or(one, |it| self.positive_clause(it));
        let most = match teams.is_plain_loop {
            true => processors,
            false => self.b.binary_int(BinaryOp::Max, processors, MOST_TEAMS),
        };
        let mut count = self.b.min(asked, most);
        if let Some(least) = &teams.least_teams {
            let least = self.positive_clause(least);
            count = self.b.max(count, least);
        }
        if let Some(condition) = &teams.condition {
            let holds = self.clause_value(condition);
            count = self.b.select(holds, count, one);
        }
        let mut clauses = vec![(Clause::NumTeams, count)];
        // It is only an upper bound, and libomp complains if it gives more threads than there are processors.
        if let Some(limit) = &teams.thread_limit {
            let limit = self.positive_clause(limit);
            let share = self.b.div(processors, count);
            let share = self.b.max(share, one);
            clauses.push((Clause::ThreadLimit, self.b.min(limit, share)));
        }
        clauses
    }

    /// The number of teams, and that of this one, as `I64`s.
    pub(super) fn place_in_league(&mut self) -> (Value, Value) {
        let is_only_team = self.frame.openmp.is_only_team.unwrap_or_else(|| self.b.bool(false));
        let (teams, team) = (self.ask_libomp(&libomp::NUM_TEAMS), self.ask_libomp(&libomp::TEAM_NUM));
        let (zero, one) = (self.b.i64(0), self.b.i64(1));
        (self.b.select(is_only_team, one, teams), self.b.select(is_only_team, zero, team))
    }

    fn is_in_parallel_region(&mut self) -> Value {
        let level = self.ask_libomp(&libomp::LEVEL);
        self.b.is_nonzero(level)
    }

    fn call_body(&mut self, body: Body) {
        self.b.call(&self.module, body.callee, body.signature, body.args);
    }
}
