//! Who gets which iterations. They are numbered from zero and handed out in strips of consecutive ones.

use ir::openmp::{self, Clause, Directive};
use ir::{BinaryOp, Comparison, Inlining, Value};
use tree::openmp::{Division, Schedule, ScheduleKind};

use super::libomp;
use crate::Lower;

/// Tasks for each thread, where TASKLOOP does not say: enough to even out their lengths.
const TASKS_PER_THREAD: i128 = 10;

#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub first: Value,
    pub count: Value,
}

/// The strips of a TASKLOOP, one for each task.
#[derive(Clone, Copy)]
pub(super) struct TaskStrips {
    pub count: Value,
    /// Of all but the last. Without it they are as even as they can be.
    length: Option<Value>,
}

impl Lower<'_> {
    /// Calls `body` in a function of its own, for each strip of `part` that this thread gets.
    pub(super) fn share_strips(
        &mut self,
        part: Strip,
        schedule: &Schedule,
        chunk: Option<Value>,
        is_ordered: bool,
        body: impl FnOnce(&mut Self, Strip),
    ) {
        let (one, index) = (self.b.i64(1), self.b.loop_index());
        let kind = match schedule.kind {
            ScheduleKind::Static => openmp::Schedule::Static,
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
            if let Some(flag) = lower.frame.openmp.loop_cancelled {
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

    fn strips_of_length(&mut self, part: Strip, length: Value) -> Value {
        // Rounding up by an addition would overflow for a chunk of `huge(1_8)`.
        let (whole, rest) = (self.b.div(part.count, length), self.b.binary(BinaryOp::Rem, part.count, length));
        let partial = self.b.binary_int(BinaryOp::Min, rest, 1);
        self.b.add(whole, partial)
    }

    fn strip_of_length(&mut self, part: Strip, length: Value, index: Value) -> Strip {
        let skipped = self.b.mul(index, length);
        let left = self.b.sub(part.count, skipped);
        let count = if self.b.as_int(length) == Some(1) { length } else { self.b.min(left, length) };
        Strip { first: self.b.add(part.first, skipped), count }
    }

    /// One of `shares` strips whose lengths differ by one at most, the longer ones first.
    fn even_share(&mut self, part: Strip, shares: Value, index: Value) -> Strip {
        let (least, longer) = (self.b.div(part.count, shares), self.b.binary(BinaryOp::Rem, part.count, shares));
        let (skipped, extra) = (self.b.mul(index, least), self.b.min(index, longer));
        let skipped = self.b.add(skipped, extra);
        let is_longer = self.b.compare(Comparison::Lt, index, longer);
        let one_more = self.b.convert(ir::Type::I64, is_longer);
        Strip { first: self.b.add(part.first, skipped), count: self.b.add(least, one_more) }
    }

    /// Calls `body` for each strip that this team gets. None is empty.
    pub(super) fn distribute(&mut self, all: Strip, chunk: Option<Value>, body: impl FnOnce(&mut Self, Strip)) {
        let (teams, team) = self.place_in_league();
        let Some(length) = chunk else {
            let strip = self.even_share(all, teams, team);
            return self.if_nonzero(strip.count, |lower| body(lower, strip));
        };
        let strips = Strip { first: all.first, count: self.strips_of_length(all, length) };
        let own = self.even_share(strips, teams, team).count;
        self.repeat(own, |lower, round| {
            let before = lower.b.mul(round, teams);
            let index = lower.b.add(before, team);
            let strip = lower.strip_of_length(all, length, index);
            body(lower, strip);
        });
    }

    pub(super) fn task_strips(&mut self, all: Strip, division: &Division) -> TaskStrips {
        let wanted = match division {
            Division::StrictGrainsize(length) => {
                let length = self.positive_clause(length);
                return TaskStrips { count: self.strips_of_length(all, length), length: Some(length) };
            }
            Division::Grainsize(least) => {
                let least = self.positive_clause(least);
                let whole = self.b.div(all.count, least);
                self.b.binary_int(BinaryOp::Max, whole, 1)
            }
            Division::NumTasks(count) => self.positive_clause(count),
            Division::Unspecified => {
                let threads = self.ask_libomp(&libomp::NUM_THREADS);
                self.b.mul_int(threads, TASKS_PER_THREAD)
            }
        };
        TaskStrips { count: self.b.min(wanted, all.count), length: None }
    }

    pub(super) fn strip_of_task(&mut self, all: Strip, strips: TaskStrips, index: Value) -> Strip {
        match strips.length {
            Some(length) => self.strip_of_length(all, length, index),
            None => self.even_share(all, strips.count, index),
        }
    }
}
