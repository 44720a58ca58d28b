//! The size of a league of teams, and the place of this team in it.

use ir::openmp::Clause;
use ir::{BinaryOp, Value};
use tree::openmp::Teams;

use super::{Clauses, Threads, libomp};

/// Each team is a thread, and programs for accelerators ask for many thousands.
const MOST_TEAMS: i128 = 256;

impl Threads<'_> {
    pub fn league_size(&mut self, teams: &Teams) -> Clauses {
        let processors = self.ask_libomp(&libomp::NUM_PROCS);
        let one = self.b.i64(1);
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
    pub fn place_in_league(&mut self) -> (Value, Value) {
        let is_only_team = self.enclosing.is_only_team.unwrap_or_else(|| self.b.bool(false));
        let teams = self.ask_libomp(&libomp::NUM_TEAMS);
        let team = self.ask_libomp(&libomp::TEAM_NUM);
        let zero = self.b.i64(0);
        let one = self.b.i64(1);
        (self.b.select(is_only_team, one, teams), self.b.select(is_only_team, zero, team))
    }

    pub fn is_in_parallel_region(&mut self) -> Value {
        let level = self.ask_libomp(&libomp::LEVEL);
        self.b.is_nonzero(level)
    }
}
