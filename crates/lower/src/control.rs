//! Conditionals and loops in the IR. Each branch and each body is a cleanup scope.

use ir::{Op, Value};

use crate::Lower;
use crate::array::Segments;

impl Lower<'_> {
    fn nested(&mut self, body: impl FnOnce(&mut Self)) -> ir::Block {
        self.b.open_block();
        self.scoped(body);
        self.b.close_block()
    }

    /// If the condition is a constant, only one of the branches is emitted.
    pub fn if_else(&mut self, condition: Value, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        match self.b.as_bool(condition) {
            Some(true) => self.scoped(then),
            Some(false) => self.scoped(otherwise),
            None => self.both_branches(condition, then, otherwise),
        }
    }

    /// Like [`Lower::if_else`], for branches that may hold labels.
    pub fn both_branches(&mut self, condition: Value, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let location = self.b.location;
        let (then_block, else_block) = (self.nested(then), self.nested(otherwise));
        self.b.location = location;
        if !then_block.is_empty() || !else_block.is_empty() {
            self.b.push(Op::If { condition, then_block, else_block });
        }
    }

    pub fn if_then(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        self.if_else(condition, then, |_| {});
    }

    /// Runs `then` if an address is not null or an integer is not zero.
    pub fn if_nonzero(&mut self, value: Value, then: impl FnOnce(&mut Self)) {
        let condition = self.b.is_nonzero(value);
        self.if_then(condition, then);
    }

    /// The value of one of two computations, of which only that one runs.
    pub fn choose(
        &mut self,
        condition: Value,
        ty: ir::Type,
        then: impl FnOnce(&mut Self) -> Value,
        otherwise: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        match self.b.as_bool(condition) {
            Some(true) => return self.scoped(then),
            Some(false) => return self.scoped(otherwise),
            None => {}
        }
        let slot = self.b.slot(ty.size(), ty.align());
        self.if_else(
            condition,
            |lower| {
                let value = then(lower);
                lower.b.store(slot, value);
            },
            |lower| {
                let value = otherwise(lower);
                lower.b.store(slot, value);
            },
        );
        self.b.load(ty, slot)
    }

    /// Runs `body` with an index from 0 to `count - 1`.
    pub fn repeat(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) {
        let index = self.b.loop_index();
        let body = self.nested(|lower| body(lower, index));
        if !body.is_empty() {
            self.b.push(Op::Loop { count, index, body, independent: false });
        }
    }

    /// Runs `body` for as long as `condition` holds.
    pub fn repeat_while(&mut self, condition: impl FnOnce(&mut Self) -> Value, body: impl FnOnce(&mut Self)) {
        let (head, done) = (self.b.label(), self.b.label());
        self.b.place_label(head);
        let holds = self.scoped(condition);
        let fails = self.b.not(holds);
        self.b.goto_if(fails, done);
        self.scoped(body);
        self.b.goto(head);
        self.b.place_label(done);
    }

    /// Runs `body` with the zero-based indexes of each element of a shape, in array element order.
    pub fn for_each_index(&mut self, shape: &[Value], body: impl FnOnce(&mut Self, &[Value])) {
        self.loop_nest(shape, false, body);
    }

    /// Like [`Lower::for_each_index`], where no element of a column reaches memory that another defines.
    pub fn for_each_independent(&mut self, shape: &[Value], body: impl FnOnce(&mut Self, &[Value])) {
        self.loop_nest(shape, self.options.optimize, body);
    }

    fn loop_nest(&mut self, shape: &[Value], independent: bool, body: impl FnOnce(&mut Self, &[Value])) {
        let indexes: Vec<Value> = shape.iter().map(|_| self.b.loop_index()).collect();
        let Some(&innermost) = indexes.first() else { return self.scoped(|lower| body(lower, &[])) };
        self.frame.segments.push(Segments::new(innermost, independent));
        let mut block = self.nested(|lower| body(lower, &indexes));
        if let Some(segments) = self.frame.segments.pop().filter(|_| !block.is_empty()) {
            block = self.segmented_loop(segments, shape[0], block);
        }
        for (&count, &index) in shape.iter().zip(&indexes).skip(1) {
            if !block.is_empty() {
                let op = Op::Loop { count, index, body: block, independent: false };
                block = vec![ir::Inst { op, result: None, location: self.b.location }];
            }
        }
        self.b.append(block);
    }

    /// Adds to the integer in a slot, and gives what it held before.
    pub fn advance(&mut self, slot: Value, amount: Value) -> Value {
        let before = self.b.load(self.b.ty(amount), slot);
        let after = self.b.add(before, amount);
        self.b.store(slot, after);
        before
    }

    /// A slot that holds an `I64` zero.
    pub fn counter(&mut self) -> Value {
        let zero = self.b.i64(0);
        self.b.variable(zero)
    }

    pub fn product(&mut self, factors: &[Value]) -> Value {
        factors.iter().fold(self.b.i64(1), |product, &factor| self.b.mul(product, factor))
    }

    pub fn at_least_zero(&mut self, value: Value) -> Value {
        self.b.binary_int(ir::BinaryOp::Max, value, 0)
    }
}
