//! Assignment.

mod allocatable;
mod append;
mod destination;
mod shifted;

use tree::{Argument, Assignment, Call, Expr, ExprKind, Type};

use super::Statements;
use crate::emit::Control;
use crate::expr::Context;
use crate::module::Temporary;
use crate::plan::Order;
use crate::query::{self, stored_type};
use crate::value::{ArrayValue, Source};

impl Statements<'_> {
    pub fn assignment(&mut self, assignment: &Assignment) {
        match assignment {
            Assignment::Intrinsic { variable, value } => self.intrinsic_assignment(variable, value),
            Assignment::Defined(call) => self.defined_assignment(call),
            Assignment::Pointer { pointer, bounds, target } => self.pointer_assignment(pointer, bounds, target),
        }
    }

    fn intrinsic_assignment(&mut self, variable: &Expr, value: &Expr) {
        if self.is_reallocated(variable) {
            return self.assignment_to_allocatable(variable, value);
        }
        if variable.rank == 0 && variable.ty.derived().is_none() {
            // A logical variable is copied with all its bits, which TRANSFER may have put there.
            let value = match value.ty {
                Type::Logical(_) => self.scalar_in(value, Context::Assigned),
                // A copy is no use of the value.
                _ if self.options.checks.undefined => self.scalar_in(value, Context::Assigned),
                _ => self.scalar_now_in(value, Context::Assigned),
            };
            let to = self.place_in(variable, Context::Overwritten);
            return self.construct(&to, &value);
        }
        if self.assign_result_in_place(variable, value) || self.assign_shifted(variable, value) {
            return;
        }
        let order = if self.is_plain_data(variable.ty) { Order::InStep } else { Order::Any };
        let from = self.array_in(value, Context::Assigned);
        let (from, source) = self.protect(variable, value, from, order);
        let to = self
            .array_unread_in(variable, if order == Order::InStep { Context::Overwritten } else { Context::Ordinary });
        self.check_assigned_shape(variable, &to, &from);
        match &to.place {
            Some(place) => {
                self.finalize(place);
                self.assign_elements(&to, &from, source);
            }
            None => self.for_each_index(&to.shape, |lower, indexes| {
                let value = from.element(lower, indexes);
                let element = to.element(lower, indexes);
                lower.assign_scalar(element.place(), &value);
            }),
        }
    }

    /// The value, in a temporary if defining the variable in this order might change it.
    fn protect(&mut self, variable: &Expr, value: &Expr, from: ArrayValue, order: Order) -> (ArrayValue, Source) {
        // The whole value must exist before the variable is finalized.
        let is_late = from.place.is_none() && self.is_finalizable(variable.ty);
        let (from, is_temporary) = if is_late || self.overlaps().conflicts(variable, value, order) {
            if !is_late && value.rank > 0 {
                self.note_temporary(Temporary::Overlap);
            }
            (ArrayValue::in_memory(self.copy_of(&from)), true)
        } else {
            let is_temporary = match &value.kind {
                ExprKind::StructureConstructor(_) | ExprKind::ArrayConstructor(_) => true,
                ExprKind::Call(_) => !query::is_variable(self.program, value) && !self.involves_finalization(value.ty),
                _ => false,
            };
            (from, is_temporary)
        };
        let is_used_once = value.rank == variable.rank && value.ty == variable.ty;
        (from, if is_temporary && is_used_once { Source::Expiring } else { Source::Shared })
    }

    /// The value needs no copy of its own where the subroutine cannot change it through the variable.
    fn defined_assignment(&mut self, call: &Call) {
        if let [Argument::Expr(variable), Argument::Expr(Expr { kind: ExprKind::Parentheses(value), .. })] = &*call.args
            && (value.rank > 0 || stored_type(value.ty).is_none())
            && !self.overlaps().conflicts(variable, value, Order::Any)
        {
            let args = vec![Argument::Expr(variable.clone()), Argument::Expr((**value).clone())];
            self.subroutine_reference(&Call { args, callee: call.callee.clone(), ..*call });
            return;
        }
        self.subroutine_reference(call);
    }
}
