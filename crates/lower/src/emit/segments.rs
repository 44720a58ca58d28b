//! Running an innermost loop in segments, so that a comparison of its index with a limit is constant within each.
//!
//! A shifted array is then a plain section in every segment, and the loop vectorizes. The body is emitted only once.

use ir::{BinaryOp, Block, Comparison, Inst, Loop, LoopTraits, Op, Value};

use super::Emitter;
use super::control::Control;

/// An innermost loop whose body is being emitted.
pub(crate) struct Segments {
    index: Value,
    independent: bool,
    /// The first index of the current segment, once there is a limit.
    start: Option<Value>,
    limits: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Iterations {
    Ordered,
    /// None reaches memory that another defines.
    Independent,
}

/// How the columns of the arrays in a loop nest lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Columns {
    /// Each begins where the one before ends, and the indexes serve only as their subscripts.
    Contiguous,
    Anywhere,
}

impl Emitter<'_> {
    /// `index < limit`, as a `Bool`.
    pub fn is_before(&mut self, index: Value, limit: Value) -> Value {
        // Values are numbered as they are made, so one that is older than the index does not change in the loop.
        let is_invariant = limit.0 < index.0 || self.b.as_int(limit).is_some();
        let is_wanted = is_invariant && self.choices.segments_shifted_loops;
        let open = self.region.segments.last_mut().filter(|open| open.index == index);
        let Some(open) = open.filter(|_| is_wanted) else {
            return self.b.compare(Comparison::Lt, index, limit);
        };
        if !open.limits.contains(&limit) {
            open.limits.push(limit);
        }
        let start = *open.start.get_or_insert_with(|| self.b.loop_index());
        self.b.compare(Comparison::Lt, start, limit)
    }

    /// The loop that runs `body` for `count` values of the index.
    fn segmented_loop(&mut self, segments: Segments, count: Value, mut body: Block) -> Block {
        let location = self.b.location;
        let traits = LoopTraits { independent: segments.independent, ..LoopTraits::NONE };
        self.b.open_block();
        match segments.start {
            None => self.b.push(Op::Loop(Loop { count, index: segments.index, body, traits })),
            Some(start) => {
                let next = self.counter();
                let most = self.b.i64(segments.limits.len() as i64 + 1);
                self.repeat(most, |lower, _| {
                    let b = &mut lower.b;
                    let op = Op::Load { address: next, access: Default::default() };
                    b.append(vec![Inst { op, result: Some(start), location }]);
                    let end = segments.limits.iter().fold(count, |end, &limit| {
                        let is_ahead = b.compare(Comparison::Lt, start, limit);
                        let sooner = b.min(end, limit);
                        b.select(is_ahead, sooner, end)
                    });
                    b.store(next, end);
                    let count = b.sub(end, start);
                    let index = b.loop_index();
                    let op = Op::Binary(BinaryOp::Add, start, index);
                    body.insert(0, Inst { op, result: Some(segments.index), location });
                    b.push(Op::Loop(Loop { count, index, body, traits }));
                });
            }
        }
        self.b.close_block()
    }

    pub(super) fn open_loop_nest(&mut self, index: Value, iterations: Iterations) {
        let independent = iterations == Iterations::Independent && self.choices.marks_independent_loops;
        self.region.segments.push(Segments { index, independent, start: None, limits: Vec::new() });
    }

    /// Puts a loop for each dimension around `body`.
    pub(super) fn close_loop_nest(&mut self, shape: &[Value], indexes: &[Value], columns: Columns, mut body: Block) {
        let segments = self.region.segments.pop().expect("a nest is open");
        if body.is_empty() {
            return;
        }
        let contiguous = columns == Columns::Contiguous && segments.start.is_none();
        body = self.segmented_loop(segments, shape[0], body);
        for (&count, &index) in shape.iter().zip(indexes).skip(1) {
            let op = Op::Loop(Loop { count, index, body, traits: LoopTraits { contiguous, ..LoopTraits::NONE } });
            body = vec![Inst { op, result: None, location: self.b.location }];
        }
        self.b.append(body);
    }
}
