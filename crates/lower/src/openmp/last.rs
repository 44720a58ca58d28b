//! Lastprivate variables.

use ir::Comparison;
use tree;
use tree::openmp::{Construct, Last};

use super::private::{Originals, as_plain_number};
use super::strip::Strip;
use crate::Lower;
use crate::expr::Designated;
use crate::stmt::Range;

impl Lower<'_> {
    /// If the strip ends with the last iteration, gives the lastprivate variables their values.
    pub(super) fn after_last(
        &mut self,
        construct: &Construct,
        strip: Strip,
        all: Strip,
        originals: &Originals,
        ranges: &[Range],
    ) {
        let end = self.b.add(strip.first, strip.count);
        let is_last = self.b.compare(Comparison::Eq, end, all.count);
        self.if_then(is_last, |lower| {
            for private in construct.privates.iter().filter(|private| private.last == Last::Iteration) {
                if let Some(range) = ranges.iter().find(|range| range.variable == private.variable) {
                    lower.set_loop_variable(range, range.count);
                }
                let copy = lower.variable(private.variable).storage;
                lower.assign_instance(&originals[&private.variable], &copy);
            }
        });
    }

    /// A data environment in which the last assignments to conditional lastprivate variables are kept track of.
    pub(super) fn with_last_values(
        &mut self,
        construct: &Construct,
        is_shared: bool,
        body: impl FnOnce(&mut Self, &Originals),
    ) {
        self.with_privates(construct, |lower, originals| {
            let (mut tracked, never) = (Vec::new(), lower.b.i64(-1));
            let conditional: Vec<_> = construct.privates.iter().filter(|it| it.last == Last::Assigned).collect();
            if conditional.is_empty() {
                return body(lower, originals);
            }
            // For each variable, the start of the latest strip whose value the original has been given.
            let table = lower.word_array(&vec![never; conditional.len()]);
            let table = if is_shared { lower.broadcast(table, |_| {}) } else { table };
            for (offset, private) in (0..).step_by(8).zip(conditional) {
                let (own, latest) = (lower.b.variable(never), lower.b.field(table, offset));
                let copy = lower.variable(private.variable);
                let value = as_plain_number(&copy).map(|place| lower.temporary(place.ty, &[]));
                let Some(value) = value else {
                    return lower.not_yet_implemented("a conditional LASTPRIVATE clause on this variable");
                };
                lower.frame.openmp.assigned.insert(private.variable, (own, value.clone()));
                tracked.push((&originals[&private.variable], own, latest, value));
            }
            body(lower, originals);
            for (original, own, latest, value) in tracked {
                lower.critical(".reduction", |lower| {
                    let [position, known] = [own, latest].map(|slot| lower.b.load(ir::Type::I64, slot));
                    let is_later = lower.b.compare(Comparison::Gt, position, known);
                    lower.if_then(is_later, |lower| {
                        lower.b.store(latest, position);
                        lower.assign_instance(original, &Designated::Place(value));
                    });
                });
            }
        });
    }

    pub(super) fn in_strip(&mut self, strip: Strip, body: impl FnOnce(&mut Self)) {
        let outside = self.frame.openmp.position.replace(strip.first);
        body(self);
        self.frame.openmp.position = outside;
    }

    /// Follows each assignment. A thread may get its strips in any order, so it keeps the value from the latest.
    pub fn note_assignment(&mut self, assignment: &tree::Assignment) {
        let (tree::Assignment::Intrinsic { variable, .. }, Some(position)) = (assignment, self.frame.openmp.position)
        else {
            return;
        };
        let id = variable.as_designator().filter(|it| it.parts.is_empty()).and_then(tree::Designator::whole_symbol);
        let Some((latest, kept)) = id.and_then(|id| self.frame.openmp.assigned.get(&id)).cloned() else { return };
        let known = self.b.load(ir::Type::I64, latest);
        let is_later = self.b.compare(Comparison::Ge, position, known);
        self.if_then(is_later, |lower| {
            lower.b.store(latest, position);
            let value = lower.scalar(variable);
            lower.construct(&kept, &value);
        });
    }
}
