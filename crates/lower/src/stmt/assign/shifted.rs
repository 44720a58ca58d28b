//! Assignment of a value that reads its own variable a constant distance away, as shifts and stencils do.
//!
//! A temporary for the whole value is not needed. A vector is defined towards the elements that it reads. An array of
//! higher rank is computed a slice of its last dimension at a time, and each is stored once nothing reads the old one.

use ir::{BinaryOp, Comparison, Value};
use tree::{Expr, ExprKind};

use crate::emit::Control;
use crate::plan::{Order, shift_between};
use crate::query::{stored_type, walk};
use crate::stmt::Statements;
use crate::value::ArrayValue;

/// With more slices waiting, little would be saved.
const LONGEST_DELAY: i64 = 3;

/// How far behind and ahead of the element being defined the value reads, in the last dimension.
#[derive(Clone, Copy, Default)]
struct Reach {
    behind: i64,
    ahead: i64,
}

impl Statements<'_> {
    /// Says whether it has done the assignment.
    pub(super) fn assign_shifted(&mut self, variable: &Expr, value: &Expr) -> bool {
        if !self.choices.shifts_in_place
            || stored_type(variable.ty).is_none()
            || !self.overlaps().conflicts(variable, value, Order::InStep)
            || walk::any(value, |operand| self.program.is_coindexed(operand))
        {
            return false;
        }
        let is_served = |reach: &Reach| match variable.rank {
            1 => reach.behind == 0 || reach.ahead == 0,
            _ => reach.behind <= LONGEST_DELAY,
        };
        let Some(reach) = self.reach(variable, value).filter(is_served) else { return false };
        let from = self.array(value);
        let to = self.array_unread(variable);
        self.check_assigned_shape(variable, &to, &from);
        match self.common_shape([&to, &from])[..] {
            [count] => self.assign_in_order(&to, &from, count, reach.behind > 0),
            ref shape => self.assign_by_slices(&to, &from, shape, reach.behind),
        }
        true
    }

    fn reach(&self, variable: &Expr, value: &Expr) -> Option<Reach> {
        if !self.overlaps().conflicts(variable, value, Order::InStep) {
            return Some(Reach::default());
        }
        let operands: Vec<&Expr> = match &value.kind {
            ExprKind::Designator(_) if value.rank == variable.rank => {
                let shift = shift_between(variable, value)?;
                return Some(Reach { behind: shift.saturating_neg().max(0), ahead: shift.max(0) });
            }
            ExprKind::Parentheses(operand) | ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => vec![operand],
            ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Intrinsic(call) if call.id.is_elemental() => call.args.iter().flatten().collect(),
            _ => return None,
        };
        operands.into_iter().try_fold(Reach::default(), |all, operand| {
            let reach = self.reach(variable, operand)?;
            Some(Reach { behind: all.behind.max(reach.behind), ahead: all.ahead.max(reach.ahead) })
        })
    }

    fn assign_in_order(&mut self, to: &ArrayValue, from: &ArrayValue, count: Value, is_backwards: bool) {
        let last = self.b.add_int(count, -1);
        self.repeat(count, |lower, step| {
            let index = [if is_backwards { lower.b.sub(last, step) } else { step }];
            lower.copy_element(to, &index, from, &index);
        });
    }

    fn assign_by_slices(&mut self, to: &ArrayValue, from: &ArrayValue, shape: &[Value], delay: i64) {
        let (&count, slice) = shape.split_last().expect("the variable is an array");
        let waiting = self.b.i64(delay + 1);
        let ring = ArrayValue::in_memory(self.temporary(to.ty, &[slice, &[waiting]].concat()));
        let copy_slice = |lower: &mut Self, to: &ArrayValue, to_index, from: &ArrayValue, from_index| {
            lower.for_each_independent(slice, |lower, indexes| {
                lower.copy_element(to, &[indexes, &[to_index]].concat(), from, &[indexes, &[from_index]].concat());
            });
        };
        let steps = self.b.add_int(count, delay.into());
        self.repeat(steps, |lower, step| {
            let has_more = lower.b.compare(Comparison::Lt, step, count);
            lower.if_then(has_more, |lower| {
                let position = lower.b.binary(BinaryOp::Rem, step, waiting);
                copy_slice(lower, &ring, position, from, step);
            });
            let is_due = lower.b.compare_int(Comparison::Ge, step, delay.into());
            lower.if_then(is_due, |lower| {
                let due = lower.b.add_int(step, (-delay).into());
                let position = lower.b.binary(BinaryOp::Rem, due, waiting);
                copy_slice(lower, to, due, &ring, position);
            });
        });
    }

    fn copy_element(&mut self, to: &ArrayValue, to_indexes: &[Value], from: &ArrayValue, from_indexes: &[Value]) {
        let value = from.element(self, from_indexes);
        let element = to.element(self, to_indexes);
        self.construct(element.place(), &value);
    }
}
