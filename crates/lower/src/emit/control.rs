//! Conditionals and loops in the IR. Each branch and each body is a cleanup scope.

use std::any::Any;

use ir::{Loop, Op, Value};

use super::Emitter;
use super::segments::{Columns, Iterations};

/// Control flow for any layer: a body gets the same layer that its caller has.
pub(crate) trait Control<'a> {
    fn emitter(&mut self) -> &mut Emitter<'a>;

    /// Emits an action that this layer or a lower one has deferred.
    fn run_cleanup(&mut self, action: &dyn Any);

    /// Runs `body` as a scope. Its temporaries end with it, so its result must not refer to them.
    fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.emitter().cleanup_depth();
        let result = body(self);
        self.unwind_to(depth);
        self.emitter().region.cleanups.pop_to(depth);
        result
    }

    /// Emits the cleanups above `depth`, for a branch. They stay on the stack for the other ways out.
    fn unwind_to(&mut self, depth: usize) {
        for index in (depth..self.emitter().cleanup_depth()).rev() {
            if let Some(action) = self.emitter().region.cleanups.action_at(index) {
                self.scoped(|lower| lower.run_cleanup(&*action));
            }
        }
    }

    /// Emits code at the start of the function, so that its values are available everywhere.
    fn in_preamble<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        self.emitter().b.open_block();
        let result = emit(self);
        let block = self.emitter().b.close_block();
        self.emitter().region.preamble.extend(block);
        result
    }

    /// If the condition is a constant, only one of the branches is emitted.
    fn if_else(&mut self, condition: Value, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        match self.emitter().b.as_bool(condition) {
            Some(true) => self.scoped(then),
            Some(false) => self.scoped(otherwise),
            None => self.both_branches(condition, then, otherwise),
        }
    }

    /// Like [`Control::if_else`], for branches that may hold labels.
    fn both_branches(&mut self, condition: Value, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let location = self.emitter().b.location;
        let then_block = nested(self, then);
        let else_block = nested(self, otherwise);
        self.emitter().b.location = location;
        if !then_block.is_empty() || !else_block.is_empty() {
            self.emitter().b.push(Op::If { condition, then_block, else_block });
        }
    }

    fn if_then(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        self.if_else(condition, then, |_| {});
    }

    /// Runs `then` if an address is not null or an integer is not zero.
    fn if_nonzero(&mut self, value: Value, then: impl FnOnce(&mut Self)) {
        let condition = self.emitter().b.is_nonzero(value);
        self.if_then(condition, then);
    }

    /// The value of one of two computations, of which only that one runs.
    fn choose(
        &mut self,
        condition: Value,
        ty: ir::Type,
        then: impl FnOnce(&mut Self) -> Value,
        otherwise: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        match self.emitter().b.as_bool(condition) {
            Some(true) => return self.scoped(then),
            Some(false) => return self.scoped(otherwise),
            None => {}
        }
        let slot = self.emitter().b.slot(ty.size(), ty.align());
        self.if_else(
            condition,
            |lower| {
                let value = then(lower);
                lower.emitter().b.store(slot, value);
            },
            |lower| {
                let value = otherwise(lower);
                lower.emitter().b.store(slot, value);
            },
        );
        self.emitter().b.load(ty, slot)
    }

    /// Runs `body` with an index from 0 to `count - 1`.
    fn repeat(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) {
        let index = self.emitter().b.loop_index();
        let body = nested(self, |lower| body(lower, index));
        if !body.is_empty() {
            self.emitter().b.push(Op::Loop(Loop::new(count, index, body)));
        }
    }

    /// Runs `body` for as long as `condition` holds.
    fn repeat_while(&mut self, condition: impl FnOnce(&mut Self) -> Value, body: impl FnOnce(&mut Self)) {
        let head = self.emitter().b.label();
        let done = self.emitter().b.label();
        self.emitter().b.place_label(head);
        let holds = self.scoped(condition);
        let fails = self.emitter().b.not(holds);
        self.emitter().b.goto_if(fails, done);
        self.scoped(body);
        self.emitter().b.goto(head);
        self.emitter().b.place_label(done);
    }

    /// Runs `body` with the zero-based indexes of each element of a shape, in array element order.
    fn for_each_index(&mut self, shape: &[Value], body: impl FnOnce(&mut Self, &[Value])) {
        self.for_each_index_in(shape, Columns::Anywhere, body);
    }

    fn for_each_index_in(&mut self, shape: &[Value], columns: Columns, body: impl FnOnce(&mut Self, &[Value])) {
        loop_nest(self, shape, Iterations::Ordered, columns, body);
    }

    /// Like [`Control::for_each_index`], where no element of a column reaches memory that another defines.
    fn for_each_independent(&mut self, shape: &[Value], body: impl FnOnce(&mut Self, &[Value])) {
        self.for_each_independent_in(shape, Columns::Anywhere, body);
    }

    /// With contiguous columns, no element at all reaches memory that another defines.
    fn for_each_independent_in(&mut self, shape: &[Value], columns: Columns, body: impl FnOnce(&mut Self, &[Value])) {
        loop_nest(self, shape, Iterations::Independent, columns, body);
    }
}

fn nested<'a, L: Control<'a> + ?Sized>(lower: &mut L, body: impl FnOnce(&mut L)) -> ir::Block {
    lower.emitter().b.open_block();
    lower.scoped(body);
    lower.emitter().b.close_block()
}

fn loop_nest<'a, L: Control<'a> + ?Sized>(
    lower: &mut L,
    shape: &[Value],
    iterations: Iterations,
    columns: Columns,
    body: impl FnOnce(&mut L, &[Value]),
) {
    let indexes: Vec<Value> = shape.iter().map(|_| lower.emitter().b.loop_index()).collect();
    let Some(&innermost) = indexes.first() else { return lower.scoped(|lower| body(lower, &[])) };
    lower.emitter().open_loop_nest(innermost, iterations);
    let block = nested(lower, |lower| body(lower, &indexes));
    lower.emitter().close_loop_nest(shape, &indexes, columns, block);
}
