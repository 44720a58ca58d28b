//! Tasks. One may run after its creator has moved on, so it takes along what it needs of its private variables.

use ir::openmp::Directive;
use rustc_hash::FxHashMap;
use tree::openmp::{Construct, Private, Task};

use crate::construct::Constructs;
use crate::expr::Variable;
use crate::openmp::{Clauses, Lifetime, Originals, Prepared, Start, as_plain_number};

impl Constructs<'_> {
    pub(super) fn task(&mut self, construct: &Construct, task: &Task) {
        let clauses = self.task_clauses(task);
        self.task_with(construct, clauses, |lower, _| lower.block(&construct.body));
    }

    pub(super) fn task_with(
        &mut self,
        construct: &Construct,
        clauses: Clauses,
        body: impl FnOnce(&mut Self, &Originals),
    ) {
        let prepared = construct.privates.iter().filter_map(|it| Some((it.variable, self.prepare_private(it)?)));
        let prepared: FxHashMap<_, _> = prepared.collect();
        let make = |lower: &mut Self, private: &Private, original: &Variable| match prepared.get(&private.variable) {
            Some(Prepared::OnHeap(copy)) => {
                lower.own_copy(copy, Lifetime::Task);
                Variable::clone(copy)
            }
            Some(&Prepared::Number(value)) => {
                let copy = lower.private_copy(private.variable, original, Start::Fresh, Lifetime::Scope);
                lower.store(as_plain_number(&copy).expect("it is like its original"), value);
                copy
            }
            None => lower.scoped_copy(private, original),
        };
        self.directive_with_block(Directive::Task, clauses, |lower| {
            lower.enclosing.is_cancellable = false;
            lower.with_copies(construct, make, |lower, originals| {
                lower.with_cancellation(|lower| body(lower, originals))
            });
        });
    }
}
