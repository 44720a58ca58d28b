//! Data environments: the private copies that stand for variables within a construct.

use ir::Comparison;
use tree::openmp::{Construct, Last, Private};

use crate::construct::Constructs;
use crate::emit::Control;
use crate::expr::{Designated, Variable};
use crate::openmp::{Originals, Strip, as_plain_number};

/// Who meets a construct together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Runners {
    OneThread,
    Team,
}

impl Constructs<'_> {
    /// Runs `body` with the private variables and the reductions of a construct.
    pub(super) fn with_data_environment(&mut self, construct: &Construct, body: impl FnOnce(&mut Self)) {
        self.with_privates(construct, |lower, _| body(lower));
    }

    pub(super) fn with_privates(&mut self, construct: &Construct, body: impl FnOnce(&mut Self, &Originals)) {
        self.with_copies(construct, |lower, private, original| lower.scoped_copy(construct, private, original), body);
    }

    /// `make` gives each private copy, and has it ended with the scope.
    pub(super) fn with_copies(
        &mut self,
        construct: &Construct,
        mut make: impl FnMut(&mut Self, &Private, &Variable) -> Variable,
        body: impl FnOnce(&mut Self, &Originals),
    ) {
        if construct.privates.is_empty() && construct.reductions.is_empty() {
            return body(self, &Originals::default());
        }
        let originals: Originals =
            construct.privates.iter().map(|it| (it.variable, self.variable(it.variable))).collect();
        let outside = self.save_names();
        let enclosing = self.enclosing.clone();
        self.scoped(|lower| {
            // The subscripts of a reduction's section belong to the outside.
            let mut copies = lower.begin_reductions(construct);
            for private in &construct.privates {
                copies.push((private.variable, make(lower, private, &originals[&private.variable])));
                lower.enclosing.originals.remove(&private.variable);
            }
            let names: Vec<_> = copies.iter().map(|&(id, _)| id).collect();
            for (id, copy) in copies {
                lower.bind(id, copy);
                lower.set_selector(id, None);
                lower.enclosing.assigned.remove(&id);
            }
            lower.described_construct(names, |lower| {
                if construct.reductions.iter().any(|reduction| reduction.has_tasks) {
                    lower.taskgroup(|lower| body(lower, &originals));
                } else {
                    body(lower, &originals);
                }
            });
        });
        self.restore_names(outside);
        self.enclosing = enclosing;
    }

    /// A data environment in which the last assignments to conditional lastprivate variables are kept track of.
    pub(super) fn with_last_values(
        &mut self,
        construct: &Construct,
        runners: Runners,
        body: impl FnOnce(&mut Self, &Originals),
    ) {
        self.with_privates(construct, |lower, originals| {
            let mut tracked = Vec::new();
            let never = lower.b.i64(-1);
            let is_conditional = |it: &&Private| matches!(it.last, Last::Assigned | Last::AnyAssigned);
            let conditional: Vec<_> = construct.privates.iter().filter(is_conditional).collect();
            if conditional.is_empty() {
                return body(lower, originals);
            }
            // For each variable, the start of the latest strip whose value the original has been given.
            let table = lower.word_array(&vec![never; conditional.len()]);
            let is_ordered = conditional.iter().any(|it| it.last == Last::Assigned);
            let table = if runners == Runners::Team && is_ordered { lower.broadcast(table, |_| {}) } else { table };
            for (offset, private) in (0..).step_by(8).zip(conditional) {
                let own = lower.b.variable(never);
                let latest = lower.b.field(table, offset);
                let copy = lower.variable(private.variable);
                let value = as_plain_number(&copy).map(|place| lower.temporary(place.ty, &[]));
                let Some(value) = value else {
                    return lower.not_yet_implemented("a conditional LASTPRIVATE clause on this variable");
                };
                lower.enclosing.assigned.insert(private.variable, (own, value.clone()));
                tracked.push((&originals[&private.variable], own, latest, value));
            }
            body(lower, originals);
            for (original, own, latest, value) in tracked {
                let offer = |lower: &mut Self| {
                    let [position, known] = [own, latest].map(|slot| lower.b.load(ir::Type::I64, slot));
                    let is_later = lower.b.compare(Comparison::Gt, position, known);
                    lower.if_then(is_later, |lower| {
                        lower.b.store(latest, position);
                        lower.assign_instance(original, &Designated::Place(value));
                    });
                };
                if is_ordered { lower.critical(".reduction", offer) } else { offer(lower) }
            }
        });
    }

    pub(super) fn in_strip(&mut self, strip: Strip, body: impl FnOnce(&mut Self)) {
        let outside = self.enclosing.position.replace(strip.first);
        body(self);
        self.enclosing.position = outside;
    }
}
