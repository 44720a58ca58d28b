//! Who gets which iterations. They are numbered from zero and handed out in strips of consecutive ones.

use ir::{BinaryOp, Comparison, Value};
use tree::openmp::Division;

use super::{Threads, libomp};

/// Tasks for each thread, where TASKLOOP does not say: enough to even out their lengths.
const TASKS_PER_THREAD: i128 = 10;

#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub first: Value,
    pub count: Value,
}

/// The strips of a TASKLOOP, one for each task.
#[derive(Clone, Copy)]
pub(crate) struct TaskStrips {
    pub count: Value,
    /// Of all but the last. Without it they are as even as they can be.
    length: Option<Value>,
}

impl Threads<'_> {
    pub fn strips_of_length(&mut self, part: Strip, length: Value) -> Value {
        // Rounding up by an addition would overflow for a chunk of `huge(1_8)`.
        let whole = self.b.div(part.count, length);
        let rest = self.b.binary(BinaryOp::Rem, part.count, length);
        let partial = self.b.binary_int(BinaryOp::Min, rest, 1);
        self.b.add(whole, partial)
    }

    pub fn strip_of_length(&mut self, part: Strip, length: Value, index: Value) -> Strip {
        let skipped = self.b.mul(index, length);
        let left = self.b.sub(part.count, skipped);
        let count = if self.b.as_int(length) == Some(1) { length } else { self.b.min(left, length) };
        Strip { first: self.b.add(part.first, skipped), count }
    }

    /// One of `shares` strips whose lengths differ by one at most, the longer ones first.
    pub fn even_share(&mut self, part: Strip, shares: Value, index: Value) -> Strip {
        let least = self.b.div(part.count, shares);
        let longer = self.b.binary(BinaryOp::Rem, part.count, shares);
        let skipped = self.b.mul(index, least);
        let extra = self.b.min(index, longer);
        let skipped = self.b.add(skipped, extra);
        let is_longer = self.b.compare(Comparison::Lt, index, longer);
        let one_more = self.b.convert(ir::Type::I64, is_longer);
        Strip { first: self.b.add(part.first, skipped), count: self.b.add(least, one_more) }
    }

    pub fn task_strips(&mut self, all: Strip, division: &Division) -> TaskStrips {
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

    pub fn strip_of_task(&mut self, all: Strip, strips: TaskStrips, index: Value) -> Strip {
        match strips.length {
            Some(length) => self.strip_of_length(all, length, index),
            None => self.even_share(all, strips.count, index),
        }
    }
}
