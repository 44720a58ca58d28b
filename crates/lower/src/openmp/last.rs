//! The values that lastprivate variables end with.

use ir::{BinaryOp, Comparison, Value};
use tree::openmp::{Construct, Last};

use super::Threads;
use super::copy::Originals;
use super::strip::Strip;
use crate::emit::Control;
use crate::expr::Range;

impl Threads<'_> {
    /// If the strip ends with the last iteration, gives the lastprivate variables their values.
    pub fn after_last(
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

    /// Follows each assignment. A thread may get its strips in any order, so it keeps the value from the latest.
    pub fn note_assignment(&mut self, assignment: &tree::Assignment) {
        let (tree::Assignment::Intrinsic { variable, .. }, Some(position)) = (assignment, self.enclosing.position)
        else {
            return;
        };
        let id = variable.as_designator().filter(|it| it.parts.is_empty()).and_then(tree::Designator::whole_symbol);
        let Some((latest, kept)) = id.and_then(|id| self.enclosing.assigned.get(&id)).cloned() else { return };
        let known = self.b.load(ir::Type::I64, latest);
        let is_later = self.b.compare(Comparison::Ge, position, known);
        self.if_then(is_later, |lower| {
            lower.b.store(latest, position);
            let value = lower.scalar(variable);
            lower.construct(&kept, &value);
        });
    }

    /// `start + number * step`, in the type of `start`.
    pub fn nth_value(&mut self, start: Value, step: Value, number: Value) -> Value {
        let ty = self.b.ty(start);
        let step = self.b.convert(ty, step);
        let number = self.b.convert(ty, number);
        let distance = self.b.binary(BinaryOp::WrappingMul, number, step);
        self.b.binary(BinaryOp::WrappingAdd, start, distance)
    }

    pub fn set_loop_variable(&mut self, range: &Range, number: Value) {
        let variable = self.symbol_place(range.variable);
        let value = self.nth_value(range.start, range.step, number);
        self.store(&variable, value);
    }
}
