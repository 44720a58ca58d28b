//! Tasks. One may run after its creator has moved on, so it takes along what it needs of its private variables.

use ir::openmp::{self, Clause, Directive};
use rustc_hash::FxHashMap;
use tree::openmp::{Construct, Dependence, Private, Task};

use super::private::{Lifetime, Originals, as_plain_number};
use super::region::Clauses;
use crate::Lower;
use crate::expr::Designated;
use crate::unit::Variable;
use crate::value::stored_type;

/// What the creator of a task prepares for a private variable.
enum Prepared {
    Number(ir::Value),
    OnHeap(Variable),
}

impl Lower<'_> {
    pub(super) fn task(&mut self, construct: &Construct, task: &Task) {
        let clauses = self.task_clauses(task);
        self.task_with(construct, clauses, |lower, _| lower.block(&construct.body));
    }

    pub(super) fn task_clauses(&mut self, task: &Task) -> Clauses {
        let mut clauses = self.clauses([
            (Clause::If, &task.condition),
            (Clause::Final, &task.is_final),
            (Clause::Priority, &task.priority),
        ]);
        for (kind, variable) in &task.dependences {
            let kind = match kind {
                Dependence::In => openmp::Dependence::In,
                Dependence::Out => openmp::Dependence::Out,
                Dependence::MutexInOutSet => openmp::Dependence::MutexInOutSet,
                Dependence::InOutSet => openmp::Dependence::InOutSet,
            };
            // Programs name elements just outside an array, to give the first task the same form as the rest.
            let address = self.scoped(|lower| {
                lower.inquiring(|lower| match lower.handle(variable).filter(|handle| handle.is_allocatable) {
                    Some(handle) => {
                        let (data, is_allocated) = (lower.data_address(&handle), lower.has_data(&handle));
                        lower.b.select(is_allocated, data, handle.address)
                    }
                    None => lower.place(variable).address,
                })
            });
            clauses.push((Clause::Depend(kind), address));
        }
        clauses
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
                copy.clone()
            }
            Some(&Prepared::Number(value)) => {
                let copy = lower.private_copy(private.variable, original, false, Lifetime::Scope);
                lower.store(as_plain_number(&copy).expect("it is like its original"), value);
                copy
            }
            None => lower.scoped_copy(private, original),
        };
        self.directive_with_block(Directive::Task, clauses, |lower| {
            lower.frame.openmp.is_cancellable = false;
            lower.with_copies(construct, make, |lower, originals| {
                lower.with_cancellation(|lower| body(lower, originals))
            });
        });
    }

    /// None if the copy does not depend on what the original holds.
    fn prepare_private(&mut self, private: &Private) -> Option<Prepared> {
        let original = self.variable(private.variable);
        let is_independent = match &original.storage {
            Designated::Place(place) => {
                !self.has_allocatable_parts(place.ty.base) && !self.involves_parameters(place.ty.base)
            }
            Designated::Handle(handle) => !handle.is_allocatable,
            _ => false,
        };
        if is_independent && !private.is_first {
            return None;
        }
        // libomp aligns what a task takes along to 8 bytes only.
        let fits = |ty: ir::Type| ty.size() <= 8 && !matches!(ty, ir::Type::Complex(_));
        Some(match as_plain_number(&original).filter(|place| stored_type(place.ty.base).is_some_and(fits)) {
            Some(place) => Prepared::Number(self.load_stored(place)),
            None => Prepared::OnHeap(self.private_copy(private.variable, &original, private.is_first, Lifetime::Task)),
        })
    }
}
