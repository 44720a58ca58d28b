//! Loop constructs and SECTIONS. A strip of iterations is an ordinary loop, which the optimiser vectorises.

use ir::openmp::{self, Clause, Directive};
use ir::{BinaryOp, Comparison, Inlining, Value};
use tree::openmp::{
    Cancelled, Construct, ConstructKind, Distribution, Last, LoopSharing, Ordered, Schedule, ScheduleKind,
};
use tree::{Block, ConstructId, DoControl, LoopControl, Program, Stmt, StmtKind, Type};

use super::cancel::is_cancelled;
use super::environment::Runners;
use crate::construct::Constructs;
use crate::emit::Control;
use crate::expr::{CountedLoops, Range};
use crate::memory::Scalar;
use crate::openmp::{Originals, Strip, libomp};

/// The collapsed loops of a construct.
struct Nest<'t> {
    construct: &'t Construct,
    /// Outermost first. No count is negative.
    ranges: Vec<Range>,
    innermost: ConstructId,
    body: &'t Block,
    is_simd: bool,
    /// For each linear variable: its first value and its step.
    linear: Vec<(tree::SymbolId, Value, Value)>,
}

/// The DO construct in a block, and those nested in it.
pub(super) fn nested_loops(block: &Block) -> impl Iterator<Item = (ConstructId, &LoopControl, &Block)> {
    fn as_loop(statement: &Stmt) -> Option<(ConstructId, &LoopControl, &Block)> {
        let StmtKind::Construct(id, construct) = &statement.kind else { return None };
        let tree::Construct::Do { control: DoControl::Counted(control), body, .. } = &**construct else { return None };
        Some((*id, control, body))
    }
    std::iter::successors(block.iter().find_map(as_loop), |(.., body)| body.iter().find_map(as_loop))
}

/// Whether a loop defines a shared scalar in its own limits, as one over a growing list does. Each thread evaluates those.
pub(super) fn changes_own_limits(program: &Program, construct: &Construct) -> bool {
    let ConstructKind::Loop { collapse, .. } = construct.kind else { return false };
    let controls = nested_loops(&construct.body).take(collapse).map(|it| it.1);
    let limits: Vec<_> = controls.flat_map(|it| [&it.start, &it.end].into_iter().chain(&it.step)).collect();
    let is_copied = |id| {
        construct.privates.iter().any(|it| it.variable == id)
            || construct.reductions.iter().any(|it| program.base_symbol(&it.variable) == Some(id))
    };
    analysis::accesses(program, &construct.body).definitions.into_iter().any(|(id, _)| {
        matches!(program.type_and_rank(id), (Type::Integer(_), 0))
            && !is_copied(id)
            && limits.iter().any(|limit| analysis::reads_value(program, limit, id))
    })
}

impl Constructs<'_> {
    pub(super) fn loop_construct(
        &mut self,
        construct: &Construct,
        sharing: &LoopSharing,
        collapse: usize,
        is_simd: bool,
        ends_region: bool,
    ) {
        let ranges = self.nested_ranges(&construct.body, collapse);
        let (innermost, _, body) = nested_loops(&construct.body).nth(collapse - 1).expect("the loops are nested");
        let counts: Vec<_> = ranges.iter().map(|range| range.count).collect();
        let all = Strip { first: self.b.i64(0), count: self.product(&counts) };
        let nest = Nest { construct, ranges, innermost, body, is_simd, linear: self.linear_variables(construct) };
        let run = |lower: &mut Self, strip: Strip, originals: &Originals| {
            lower.loop_strip(&nest, strip);
            lower.after_last(construct, strip, all, originals, &nest.ranges);
        };
        match sharing {
            LoopSharing::None => self.with_last_values(construct, Runners::OneThread, |lower, originals| {
                lower.if_nonzero(all.count, |lower| lower.in_strip(all, |lower| run(lower, all, originals)));
            }),
            LoopSharing::Threads { schedule, distribution, .. }
                if self.enclosing.kernel.is_some_and(|kernel| kernel.has_in_grid(construct)) =>
            {
                self.loop_of_grid(construct, all, schedule, distribution.as_ref(), run)
            }
            LoopSharing::Threads { schedule, ordered, nowait, distribution } => {
                let team_chunk = distribution.as_ref().and_then(|it| self.team_chunk(it));
                let chunk = schedule.chunk.as_ref().map(|chunk| self.positive_clause(chunk));
                let share = |lower: &mut Self, originals: &Originals| {
                    let among_threads = |lower: &mut Self, part: Strip| {
                        lower.share_strips(part, schedule, chunk, *ordered, |it, strip| run(it, strip, originals));
                    };
                    match distribution {
                        Some(_) => lower.distribute(all, team_chunk, among_threads),
                        None => among_threads(lower, all),
                    }
                };
                let doacross = match ordered {
                    Ordered::Doacross(depth) => Some(self.nested_ranges(&construct.body, *depth)),
                    _ => None,
                };
                self.barrier_unless(!changes_own_limits(self.program, construct));
                self.worksharing(construct, Cancelled::Do, *nowait || ends_region, |lower, originals| match doacross {
                    Some(ranges) => lower.with_doacross(ranges, |lower| share(lower, originals)),
                    None => share(lower, originals),
                });
            }
            LoopSharing::Teams(distribution) => {
                let chunk = self.team_chunk(distribution);
                self.with_last_values(construct, Runners::OneThread, |lower, originals| {
                    lower.distribute(all, chunk, |lower, strip| lower.in_strip(strip, |it| run(it, strip, originals)));
                });
            }
            LoopSharing::Tasks { task, division, nogroup } => {
                if construct.privates.iter().any(|private| private.last == Last::Assigned) {
                    self.not_yet_implemented("a conditional LASTPRIVATE clause on TASKLOOP");
                }
                let strips = self.task_strips(all, division);
                let clauses = self.task_clauses(task);
                let create = |lower: &mut Self| {
                    lower.repeat(strips.count, |lower, index| {
                        let strip = lower.strip_of_task(all, strips, index);
                        lower.task_with(construct, clauses, |lower, originals| run(lower, strip, originals));
                    })
                };
                if *nogroup {
                    create(self)
                } else {
                    self.directive_with_block(Directive::Taskgroup, Vec::new(), create)
                }
            }
        }
    }

    pub(super) fn sections(&mut self, construct: &Construct, nowait: bool) {
        let all = Strip { first: self.b.i64(0), count: self.b.i64(construct.body.len() as i64) };
        let schedule = Schedule { kind: ScheduleKind::Dynamic, chunk: None, is_monotonic: true };
        self.worksharing(construct, Cancelled::Sections, nowait, |lower, originals| {
            lower.share_strips(all, &schedule, None, Ordered::No, |lower, strip| {
                for (number, section) in (0..).zip(&construct.body) {
                    let is_chosen = lower.b.compare_int(Comparison::Eq, strip.first, number);
                    lower.if_then(is_chosen, |lower| lower.statement(section));
                }
                lower.after_last(construct, strip, all, originals, &[]);
            });
        });
    }

    pub(super) fn nested_ranges(&mut self, block: &Block, depth: usize) -> Vec<Range> {
        let controls = nested_loops(block).take(depth);
        let evaluate = |(_, control, _)| {
            let range = self.loop_range(control);
            Range { count: self.at_least_zero(range.count), ..range }
        };
        controls.map(evaluate).collect()
    }

    fn linear_variables(&mut self, construct: &Construct) -> Vec<(tree::SymbolId, Value, Value)> {
        let linear = construct.privates.iter().filter_map(|it| Some((it.variable, it.linear_step.as_ref()?)));
        let evaluate = |(id, step)| {
            let variable = self.symbol_place(id);
            (id, self.load(&Scalar::Memory(variable)), self.clause_value(step))
        };
        linear.map(evaluate).collect()
    }

    /// The data environment and the barriers of a construct whose strips `body` shares among the threads.
    fn worksharing(
        &mut self,
        construct: &Construct,
        sort: Cancelled,
        nowait: bool,
        body: impl FnOnce(&mut Self, &Originals),
    ) {
        let is_cancellable = is_cancelled(&construct.body, sort);
        let no = self.b.bool(false);
        let flag = is_cancellable.then(|| self.b.variable(no));
        let outside = std::mem::replace(&mut self.enclosing.loop_cancelled, flag);
        self.with_last_values(construct, Runners::Team, |lower, originals| {
            // No thread may write the last value before all have read the first.
            lower.barrier_unless(
                !construct.privates.iter().any(|it| it.is_first && !matches!(it.last, Last::None | Last::AnyAssigned)),
            );
            body(lower, originals);
        });
        self.enclosing.loop_cancelled = outside;
        // Only a plain barrier ends the cancellation of a loop.
        if is_cancellable {
            self.directive(Directive::Barrier, Vec::new(), None);
        }
        let lends_slots = construct.privates.iter().any(|private| private.last == Last::Assigned);
        self.barrier_unless(nowait && !lends_slots);
    }

    /// Runs a strip that is not empty, as runs of the innermost loop.
    fn loop_strip(&mut self, nest: &Nest, strip: Strip) {
        let (innermost, outer) = nest.ranges.split_last().expect("there is a loop");
        if outer.is_empty() {
            return self.innermost_run(nest, strip.first, strip);
        }
        let length = innermost.count;
        if self.b.as_int(strip.count) == Some(1) {
            let row = self.b.div(strip.first, length);
            self.set_outer_variables(outer, row);
            let skipped = self.b.binary(BinaryOp::Rem, strip.first, length);
            return self.innermost_run(nest, skipped, strip);
        }
        let end = self.b.add(strip.first, strip.count);
        let first_row = self.b.div(strip.first, length);
        let last = self.b.add_int(end, -1);
        let last_row = self.b.div(last, length);
        let rows = self.b.sub(last_row, first_row);
        let rows = self.b.add_int(rows, 1);
        self.repeat(rows, |lower, index| {
            let row = lower.b.add(first_row, index);
            lower.set_outer_variables(outer, row);
            let row_start = lower.b.mul(row, length);
            let row_end = lower.b.add(row_start, length);
            let first = lower.b.max(strip.first, row_start);
            let end = lower.b.min(end, row_end);
            let skipped = lower.b.sub(first, row_start);
            let count = lower.b.sub(end, first);
            lower.innermost_run(nest, skipped, Strip { first, count });
        });
    }

    /// For the run of the innermost loop that has this number.
    fn set_outer_variables(&mut self, outer: &[Range], row: Value) {
        let mut rest = row;
        for range in outer[1..].iter().rev() {
            let number = self.b.binary(BinaryOp::Rem, rest, range.count);
            self.set_loop_variable(range, number);
            rest = self.b.div(rest, range.count);
        }
        self.set_loop_variable(&outer[0], rest);
    }

    /// The iterations of `run`, which start after `skipped` of the innermost loop.
    fn innermost_run(&mut self, nest: &Nest, skipped: Value, run: Strip) {
        let whole = nest.ranges.last().expect("there is a loop");
        let range = Range { start: self.nth_value(whole.start, whole.step, skipped), count: run.count, ..*whole };
        let the_loop = |lower: &mut Self| {
            let counter = lower.b.variable(run.first);
            lower.range_loop(&range, |lower| {
                let one = lower.b.i64(1);
                let number = lower.advance(counter, one);
                for &(id, start, step) in &nest.linear {
                    let variable = lower.symbol_place(id);
                    let value = lower.nth_value(start, step, number);
                    lower.store(&variable, value);
                }
                lower.with_cycle(nest.innermost, |lower| lower.block(nest.body));
            });
        };
        if nest.is_simd { self.simd_loop(nest.construct, the_loop) } else { the_loop(self) }
    }

    /// Calls `body` in a function of its own, for each strip of `part` that this thread gets.
    pub(super) fn share_strips(
        &mut self,
        part: Strip,
        schedule: &Schedule,
        chunk: Option<Value>,
        ordered: Ordered,
        body: impl FnOnce(&mut Self, Strip),
    ) {
        let is_ordered = ordered == Ordered::Regions;
        let one = self.b.i64(1);
        let index = self.b.loop_index();
        let kind = match schedule.kind {
            ScheduleKind::Auto | ScheduleKind::Static => openmp::Schedule::Static,
            ScheduleKind::Dynamic => openmp::Schedule::Dynamic,
            ScheduleKind::Guided => openmp::Schedule::Guided,
            ScheduleKind::Runtime => openmp::Schedule::Runtime,
        };
        // The length of a strip, or none for one strip to each thread; and the strips in a chunk.
        let (length, chunk) = match (kind, chunk) {
            _ if is_ordered => (Some(one), chunk),
            (openmp::Schedule::Static, None) => (None, None),
            (_, None) => (Some(one), None),
            (_, Some(chunk)) => (Some(chunk), Some(one)),
        };
        let strips = match length {
            Some(length) => self.strips_of_length(part, length),
            None => self.ask_libomp(&libomp::NUM_THREADS),
        };
        let function = self.outlined(Some(index), Inlining::Always, |lower| {
            let strip = match length {
                Some(length) => lower.strip_of_length(part, length, index),
                None => lower.even_share(part, strips, index),
            };
            let mut runs = lower.b.is_nonzero(strip.count);
            if let Some(flag) = lower.enclosing.loop_cancelled {
                let is_cancelled = lower.b.load(ir::Type::Bool, flag);
                let goes_on = lower.b.not(is_cancelled);
                runs = lower.b.and(runs, goes_on);
            }
            lower.both_branches(runs, |it| it.with_cancellation(|it| it.in_strip(strip, |it| body(it, strip))), |_| {});
        });
        let clauses = [(Clause::Count, strips)].into_iter().chain(chunk.map(|chunk| (Clause::Chunk, chunk))).collect();
        let directive = Directive::Loop { schedule: kind, is_monotonic: schedule.is_monotonic, is_ordered };
        self.if_nonzero(part.count, |lower| lower.directive(directive, clauses, Some(function)));
    }

    /// None for one strip to each team. On a device, neighbouring teams may be neighbouring threads of the hardware.
    fn team_chunk(&mut self, distribution: &Distribution) -> Option<Value> {
        match &distribution.chunk {
            Some(chunk) => Some(self.positive_clause(chunk)),
            None => (self.enclosing.kernel.is_some() && !distribution.is_written).then(|| self.b.i64(1)),
        }
    }

    /// Calls `body` for each strip that this team gets. None is empty.
    pub(super) fn distribute(&mut self, all: Strip, chunk: Option<Value>, body: impl FnOnce(&mut Self, Strip)) {
        let (teams, team) = self.place_in_league();
        self.deal(all, chunk, [teams, team], body);
    }

    /// Calls `body` for each strip of one of several takers, who get them in turn. With no length, each gets one at most.
    pub(super) fn deal(
        &mut self,
        all: Strip,
        length: Option<Value>,
        [takers, taker]: [Value; 2],
        body: impl FnOnce(&mut Self, Strip),
    ) {
        let Some(length) = length else {
            let strip = self.even_share(all, takers, taker);
            return self.if_nonzero(strip.count, |lower| body(lower, strip));
        };
        let strips = if self.b.as_int(length) == Some(1) { all.count } else { self.strips_of_length(all, length) };
        let next = self.b.variable(taker);
        let is_left = |lower: &mut Self| {
            let index = lower.b.load(ir::Type::I64, next);
            lower.b.compare(Comparison::Lt, index, strips)
        };
        self.repeat_while(is_left, |lower| {
            let index = lower.advance(next, takers);
            let strip = lower.strip_of_length(all, length, index);
            body(lower, strip);
        });
    }

    fn with_doacross(&mut self, ranges: Vec<Range>, body: impl FnOnce(&mut Self)) {
        let mut bounds = Vec::new();
        for range in &ranges {
            // A loop with no iterations posts nothing, but libomp wants one.
            let last = self.b.add_int(range.count, -1);
            bounds.extend([self.b.i64(0), self.at_least_zero(last), self.b.i64(1)]);
        }
        let args = [self.b.i32(ranges.len() as i32), self.word_array(&bounds)];
        self.libomp(&libomp::DOACROSS_INIT, &args);
        let outside = std::mem::replace(&mut self.enclosing.doacross, ranges);
        body(self);
        self.enclosing.doacross = outside;
        self.libomp(&libomp::DOACROSS_FINI, &[]);
    }
}
