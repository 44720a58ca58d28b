//! A function that writes an array or a structure straight into the variable that it is assigned to.

use tree::{Attributes, Base, Designator, Expr, ExprKind, Shape, SymbolId, Type};

use crate::plan::Order;
use crate::query::{self, stored_type};
use crate::stmt::Statements;

impl Statements<'_> {
    /// Does `variable = value` with no temporary, if nothing could tell. Otherwise it does nothing, and says so.
    pub(super) fn assign_result_in_place(&mut self, variable: &Expr, value: &Expr) -> bool {
        let (Some(Designator { base: Base::Symbol(id), parts }), ExprKind::Call(call)) =
            (variable.as_designator(), &value.kind)
        else {
            return false;
        };
        let is_safe = self.choices.results_in_place
            && parts.is_empty()
            && (variable.ty, variable.rank) == (value.ty, value.rank)
            && (stored_type(value.ty).is_some() || self.is_plain_structure(value.ty))
            && !query::is_handle(self.program, value)
            && !query::is_elemental_reference(self.program, call)
            && self.is_hidden(*id)
            && !self.overlaps().reads_other_part(variable, value, Order::Any)
            && !has_operand(value, variable);
        if is_safe {
            let destination = self.place(variable);
            self.reference(call, Some(destination));
        }
        is_safe
    }

    fn is_plain_structure(&self, ty: Type) -> bool {
        matches!(ty, Type::Derived(_)) && self.is_plain_data(ty) && !self.has_parameters(ty)
    }

    /// Whether a variable is contiguous, and no other procedure can reach it unless it is given it.
    fn is_hidden(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        let exposed = Attributes::DUMMY
            | Attributes::TARGET
            | Attributes::POINTER
            | Attributes::VOLATILE
            | Attributes::ASYNCHRONOUS;
        self.is_unshared_local(id)
            && !symbol.attributes.intersects(exposed)
            && symbol.as_object().is_some_and(|object| {
                matches!(object.shape, Shape::Scalar | Shape::Explicit(_))
                    && object.storage.is_none()
                    && symbol.cray_pointer.is_none()
            })
    }
}

fn has_operand(value: &Expr, wanted: &Expr) -> bool {
    let mut found = query::is_same(value, wanted);
    value.for_each_operand(&mut |operand| found = found || has_operand(operand, wanted));
    found
}
