//! Intrinsic assignment to an allocatable variable (F2023 10.2.1.3).

use tree::{Attributes, Designator, Expr, ExprKind, Part, Type};

use crate::emit::Control;
use crate::expr::Context;
use crate::plan::Order;
use crate::query::{self, Subject};
use crate::stmt::Statements;

impl Statements<'_> {
    /// Whether assignment to a variable allocates it.
    pub fn is_reallocated(&self, variable: &Expr) -> bool {
        let Some((symbol, designator)) = query::handle_symbol(self.program, variable).zip(variable.as_designator())
        else {
            return false;
        };
        let is_coindexed = designator.parts.iter().any(|part| matches!(part, Part::ImageSelector { .. }));
        let is_allowed = self.options.realloc_lhs || variable.rank == 0 || variable.ty.is_polymorphic();
        symbol.has(Attributes::ALLOCATABLE) && !is_coindexed && is_allowed
    }

    pub(super) fn assignment_to_allocatable(&mut self, variable: &Expr, value: &Expr) {
        let keeps_address = variable
            .as_designator()
            .and_then(Designator::whole_symbol)
            .is_some_and(|id| query::is_coarray(self.program, id));
        if !keeps_address && self.can_take_result(variable, value) {
            let result = self.handle(value).expect("a result");
            let handle = self.handle(variable).expect("a variable");
            if self.may_move(variable) {
                return self.take_result(&handle, &result);
            }
            let old = self.dereference(&handle);
            let new = self.dereference(&result);
            let fits = self.fits(&old, &new.ty, &new.shape());
            let bytes = self.byte_count(&new);
            let copy = |lower: &mut Self| lower.copy_data(&old, &new, bytes);
            return self.if_else(fits, copy, |lower| lower.take_result(&handle, &result));
        }
        if !keeps_address && self.append(variable, value) {
            return;
        }
        let has_length = variable.ty.is_character() || self.parameter_count(variable.ty) > 0;
        let keeps_storage = self.is_plain_data(variable.ty) && !has_length;
        let from = self.array_in(value, Context::Assigned);
        let bounds = self.bounds_of(value, &from);
        let (from, source) =
            self.protect(variable, value, from, if keeps_storage { Order::InStep } else { Order::Any });
        let handle = self.handle(variable).expect("the variable is allocatable");
        // A scalar gives no shape to allocate.
        let is_checked = self.options.checks.pointer || self.options.checks.memory;
        if let Some(designator) = variable.as_designator().filter(|_| is_checked && from.rank() < variable.rank) {
            let data = self.dereference(&handle);
            self.require_data(Subject::whole(designator), &handle, &data);
        }
        self.reallocate_and_assign(&handle, &from, &bounds, source);
    }

    /// Whether no pointer or associate name could notice that the data of a variable has moved.
    fn may_move(&self, variable: &Expr) -> bool {
        let base = |expr: &Expr| expr.as_designator().and_then(|designator| designator.symbols().next());
        let (Some(designator), Some(id)) = (variable.as_designator(), base(variable)) else { return false };
        let visible = Attributes::TARGET | Attributes::POINTER | Attributes::DUMMY;
        self.is_unshared_local(id)
            && !designator.symbols().any(|id| self.program[id].attributes.intersects(visible))
            && !self.overlaps().selectors.iter().any(|(&name, selector)| name == id || base(selector) == Some(id))
    }

    /// Whether the variable may take over the storage of an allocatable function result.
    fn can_take_result(&self, variable: &Expr, value: &Expr) -> bool {
        let (Some(to), Some(from)) =
            (query::handle_symbol(self.program, variable), query::handle_symbol(self.program, value))
        else {
            return false;
        };
        let is_deferred = to.as_object().is_some_and(|to| !matches!(to.ty.length, Some(tree::Length::Explicit(_))));
        matches!(value.kind, ExprKind::Call(_))
            && from.has(Attributes::ALLOCATABLE)
            && (variable.ty, variable.rank) == (value.ty, value.rank)
            && !matches!(variable.ty, Type::Class(_) | Type::Unlimited)
            && (self.may_move(variable) || self.is_plain_data(variable.ty))
            && is_deferred
            && !self.involves_finalization(value.ty)
            && !self.has_defined_assignment(value.ty)
    }
}
