//! The teams and threads of a kernel: how many the host asks for, and how they share a loop.

use abi::device as primitives;
use abi::offload::Demand;
use ir::{BinaryOp, Comparison, Value};
use tree::intrinsic::Intrinsic;
use tree::openmp::{Construct, ConstructKind, Distribution, Schedule, ScheduleKind};
use tree::{Attributes, Block, Expr, ExprKind, Part, SymbolId};

use super::environment::Runners;
use super::loops::{changes_own_limits, nested_loops};
use crate::construct::Constructs;
use crate::expr::Designated;
use crate::openmp::{Levels, Originals, Strip};
use crate::query::{as_openmp, walk};

/// For a TEAMS region that says nothing of its size and shares out no loop.
const TEAMS_WITHOUT_LOOP: i64 = 256;

impl Constructs<'_> {
    /// The parallel region whose threads are running already.
    pub(super) fn threads_of_grid(&mut self, block: impl FnOnce(&mut Self)) {
        let [enter, leave] = [1, -1].map(|change| self.b.i32(change));
        self.runtime(&primitives::NEST, &[enter]);
        block(self);
        self.runtime(&primitives::NEST, &[leave]);
    }

    /// Neighbouring threads take neighbouring iterations, unless a clause says otherwise.
    pub(super) fn loop_of_grid(
        &mut self,
        construct: &Construct,
        all: Strip,
        schedule: &Schedule,
        distribution: Option<&Distribution>,
        run: impl Fn(&mut Self, Strip, &Originals),
    ) {
        // Only a procedure could tell which thread has which iteration.
        let is_watched = analysis::needs(self.program, &construct.body).calls_impure_procedure;
        let chunk = match &schedule.chunk {
            Some(chunk) => Some(self.positive_clause(chunk)),
            None => (schedule.kind != ScheduleKind::Static || !is_watched).then(|| self.b.i64(1)),
        };
        let team_chunk = distribution.and_then(|it| it.chunk.as_ref()).map(|it| self.positive_clause(it));
        let [teams, threads, position] =
            [primitives::TEAMS, primitives::THREADS, primitives::POSITION].map(|it| self.runtime_value(&it, &[]));
        self.with_last_values(construct, Runners::OneThread, |lower, originals| {
            let run = |lower: &mut Self, strip| lower.in_strip(strip, |lower| run(lower, strip, originals));
            let in_team = |lower: &mut Self, part| {
                let thread = lower.b.binary(BinaryOp::Rem, position, threads);
                lower.deal(part, chunk, [threads, thread], run);
            };
            match distribution {
                None => in_team(lower, all),
                Some(written) if written.is_written => lower.distribute(all, team_chunk, in_team),
                Some(_) => {
                    let size = lower.b.mul(teams, threads);
                    lower.deal(all, chunk, [size, position], run);
                }
            }
        });
    }

    /// The address of a [`Demand`]. The host has no value of the `unreadable` variables.
    pub(super) fn demand(
        &mut self,
        region: &Block,
        levels: &Levels,
        thread_limit: Option<Value>,
        unreadable: &[SymbolId],
    ) -> Value {
        let (none, one) = (self.b.i64(0), self.b.i64(1));
        let mut teams = one;
        let mut limits = Vec::from_iter(thread_limit);
        if let Some((_, clauses)) = levels.teams {
            teams = clauses.num_teams.as_ref().map_or(none, |it| self.positive_clause(it));
            teams = self.one_unless(clauses.condition.as_ref(), teams);
            limits.extend(clauses.thread_limit.as_ref().map(|it| self.positive_clause(it)));
        }
        let mut threads = one;
        if let Some([Construct { kind: ConstructKind::Parallel { condition, num_threads, .. }, .. }, _]) =
            levels.threads
        {
            limits.extend(num_threads.as_ref().map(|it| self.positive_clause(it)));
            threads = limits.into_iter().reduce(|a, b| self.b.min(a, b)).unwrap_or(none);
            threads = self.one_unless(condition.as_ref(), threads);
            // The iterations of a lone team may count on their order.
            if levels.distribute.is_some() {
                let is_alone = self.b.compare(Comparison::Eq, teams, one);
                threads = self.b.select(is_alone, one, threads);
            }
        }
        // No thread could wait until the others have read them.
        if levels.constructs().any(|it| changes_own_limits(self.program, it)) {
            (teams, threads) = (one, one);
        }
        let changed: Vec<_> = analysis::accesses(self.program, region).definitions.into_iter().map(|it| it.0).collect();
        let mut estimate = |construct: Option<&Construct>| {
            construct.and_then(|it| self.estimated_iterations(it, &[unreadable, &changed].concat())).unwrap_or(none)
        };
        let mut team_iterations = estimate(levels.distribute);
        let thread_iterations = estimate(levels.threads.map(|[_, the_loop]| the_loop));
        if !walk::any_statement(region, &|it| as_openmp(it).is_some_and(Construct::is_distributed)) {
            team_iterations = self.b.i64(TEAMS_WITHOUT_LOOP);
        }
        let is_composite = self.b.i64(levels.is_composite().into());
        let [heap_bytes, reduced_bytes] = self.costs_of_a_thread(levels);
        let words = [teams, threads, team_iterations, thread_iterations, is_composite, heap_bytes, reduced_bytes];
        const { assert!(size_of::<Demand>() == 7 * 8) };
        self.word_array(&words)
    }

    fn one_unless(&mut self, condition: Option<&Expr>, count: Value) -> Value {
        let Some(condition) = condition else { return count };
        let (holds, one) = (self.clause_value(condition), self.b.i64(1));
        self.b.select(holds, count, one)
    }

    /// By the host's values, which need not be the device's: any grid runs every iteration. So it evaluates only what
    /// cannot fail, and nothing that needs an `unknown` value.
    fn estimated_iterations(&mut self, construct: &Construct, unknown: &[SymbolId]) -> Option<Value> {
        let ConstructKind::Loop { collapse, .. } = construct.kind else { return None };
        let is_unfit = |part: &Expr| match &part.kind {
            ExprKind::Designator(it) => {
                it.parts.iter().any(|part| !matches!(part, Part::Component(_)))
                    || it.symbols().take(1).any(|id| !self.is_outside(id))
            }
            ExprKind::Binary(tree::BinaryOp::Divide, _, divisor) => divisor.as_constant().is_none(),
            ExprKind::Intrinsic(call) => !call.id.is_inquiry() && !matches!(call.id, Intrinsic::Max | Intrinsic::Min),
            other => !matches!(
                other,
                ExprKind::Constant(_)
                    | ExprKind::Parentheses(_)
                    | ExprKind::Convert(_)
                    | ExprKind::Unary(..)
                    | ExprKind::Binary(..)
            ),
        };
        let is_fit = |limit: &Expr| {
            !walk::any(limit, is_unfit) && !unknown.iter().any(|&id| analysis::reads_value(self.program, limit, id))
        };
        let mut controls = nested_loops(&construct.body).take(collapse).map(|it| it.1);
        controls
            .all(|it| {
                is_fit(&it.start) && is_fit(&it.end) && it.step.as_ref().is_none_or(|step| step.as_i64().is_some())
            })
            .then_some(())?;
        let counts: Vec<_> = self.nested_ranges(&construct.body, collapse).iter().map(|range| range.count).collect();
        let product = counts.into_iter().reduce(|a, b| self.b.binary(BinaryOp::WrappingMul, a, b))?;
        Some(self.b.binary_int(BinaryOp::Max, product, 1))
    }

    /// The bytes that its private copies take from the heap, and those that it combines with shared variables.
    fn costs_of_a_thread(&mut self, levels: &Levels) -> [Value; 2] {
        let [mut heap, mut reduced] = [self.b.i64(0); 2];
        let mut combined = Vec::new();
        for construct in levels.constructs() {
            let privates = construct.privates.iter().map(|it| (it.variable, false));
            let reductions =
                construct.reductions.iter().filter_map(|it| Some((self.program.base_symbol(&it.variable)?, true)));
            for (id, is_reduced) in privates.chain(reductions).filter(|it| self.is_outside(it.0)).collect::<Vec<_>>() {
                let is_pointer = self.program[id].has(Attributes::POINTER);
                let Some(bytes) = (is_reduced || !is_pointer).then(|| self.bytes_of_variable(id)).flatten() else {
                    continue;
                };
                let taken = if self.program[id].has(Attributes::ALLOCATABLE) {
                    bytes
                } else {
                    self.heap_bytes_of_temporary(bytes)
                };
                heap = self.b.add(heap, taken);
                if is_reduced && !combined.contains(&id) {
                    combined.push(id);
                    reduced = self.b.add(reduced, bytes);
                }
            }
        }
        [heap, reduced]
    }

    fn bytes_of_variable(&mut self, id: SymbolId) -> Option<Value> {
        let is_handle = matches!(self.variable(id).storage, Designated::Handle(_));
        let crate::openmp::Carried::Data { data, .. } = self.carry(id, |_, address| address)? else { return None };
        let bytes = self.byte_count(&data);
        let bytes = self.at_least_zero(bytes);
        let (exists, none) =
            (if is_handle { self.b.is_nonzero(data.address) } else { self.b.bool(true) }, self.b.i64(0));
        Some(self.b.select(exists, bytes, none))
    }
}
