//! Tasks. One may run after its creator has moved on, so it takes along what it needs of its private variables.

use ir::openmp::{Clause, Directive};
use ir::{AtomicOp, Type, Value};
use rustc_hash::FxHashMap;
use tree::SymbolId;
use tree::openmp::{Construct, Private, Task};

use crate::construct::Constructs;
use crate::emit::Control;
use crate::expr::Variable;
use crate::openmp::{Clauses, Lifetime, Originals, Prepared, Start, as_plain_number};

impl Constructs<'_> {
    pub(super) fn task(&mut self, construct: &Construct, task: &Task) {
        let mut clauses = self.task_clauses(task);
        let Some(event) = task.event else {
            return self.task_with(construct, clauses, |lower, _| lower.block(&construct.body));
        };
        // Two words: the event, and whether one of its two readers is done.
        let (bytes, zero) = (self.b.i64(16), self.b.i64(0));
        let cell = self.allocate_bytes(bytes);
        let is_read = self.second_word(cell);
        self.b.store(is_read, zero);
        clauses.push((Clause::Event, cell));
        self.task_with(construct, clauses, |lower, _| {
            lower.take_event(cell, event);
            lower.block(&construct.body);
        });
        self.take_event(cell, event);
    }

    fn second_word(&mut self, cell: Value) -> Value {
        let one = self.b.i64(1);
        self.b.offset(cell, one, 8)
    }

    /// Either the task or its creator may be the last to come, and frees the cell.
    fn take_event(&mut self, cell: Value, variable: SymbolId) {
        let (event, place) = (self.b.load(Type::I64, cell), self.symbol_place(variable));
        self.store(&place, event);
        let operands = vec![self.second_word(cell), self.b.i64(1)];
        let was_read = self.b.atomic(AtomicOp::Exchange, Type::I64, operands, true);
        let is_first = self.b.is_zero(was_read);
        let is_last = self.b.not(is_first);
        self.if_then(is_last, |lower| lower.free(cell));
    }

    pub(super) fn task_with(
        &mut self,
        construct: &Construct,
        clauses: Clauses,
        body: impl FnOnce(&mut Self, &Originals),
    ) {
        let prepared =
            construct.privates.iter().filter_map(|it| Some((it.variable, self.prepare_private(construct, it)?)));
        let prepared: FxHashMap<_, _> = prepared.collect();
        let make = |lower: &mut Self, private: &Private, original: &Variable| match prepared.get(&private.variable) {
            Some(Prepared::OnHeap(copy)) => {
                lower.own_copy(copy, Lifetime::Task);
                Variable::clone(copy)
            }
            Some(&Prepared::Number(value)) => {
                let copy = lower.private_copy(construct, private.variable, original, Start::Fresh, Lifetime::Scope);
                lower.store(as_plain_number(&copy).expect("it is like its original"), value);
                copy
            }
            None => lower.scoped_copy(construct, private, original),
        };
        self.directive_with_block(Directive::Task, clauses, |lower| {
            lower.enclosing.is_cancellable = false;
            lower.with_copies(construct, make, |lower, originals| {
                lower.with_cancellation(|lower| body(lower, originals))
            });
        });
    }
}
