//! An array-valued function that writes its result straight into the variable that it is assigned to.

use tree::{Attributes, Base, Designator, Expr, ExprKind, ProcedureKind, ScopeKind, Shape, SymbolId};

use crate::Lower;
use crate::array::overlap::Order;
use crate::value::stored_type;

impl Lower<'_> {
    /// Does `variable = value` with no temporary, if nothing could tell. Otherwise it does nothing, and says so.
    pub fn assign_result_in_place(&mut self, variable: &Expr, value: &Expr) -> bool {
        let (Some(Designator { base: Base::Symbol(id), parts }), ExprKind::Call(call)) =
            (variable.as_designator(), &value.kind)
        else {
            return false;
        };
        let is_safe = self.options.optimize
            && !self.options.checks.bounds
            && parts.is_empty()
            && (variable.ty, variable.rank) == (value.ty, value.rank)
            && stored_type(value.ty).is_some()
            && !self.is_handle(value)
            && !self.is_elemental_reference(call)
            && self.is_hidden_array(*id)
            && !self.reads_other_part(variable, value, Order::Any);
        if is_safe {
            let destination = self.place(variable);
            self.reference(call, Some(destination));
        }
        is_safe
    }

    /// Whether only the running instance of its own procedure has a name for a variable.
    pub fn is_unshared_local(&self, id: SymbolId) -> bool {
        let scope = &self.program[self.program[id].scope];
        let is_internal = |&id: &SymbolId| {
            self.program[id].as_procedure().is_some_and(|it| matches!(it.kind, ProcedureKind::Internal))
        };
        let is_local = match scope.kind {
            ScopeKind::MainProgram => true,
            ScopeKind::Subprogram | ScopeKind::Block => !self.is_static(id),
            _ => false,
        };
        is_local && !scope.symbols.iter().any(is_internal)
    }

    /// Whether a variable is a contiguous array that no other procedure can reach unless it is given it.
    fn is_hidden_array(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        let exposed = Attributes::DUMMY | Attributes::TARGET | Attributes::VOLATILE | Attributes::ASYNCHRONOUS;
        self.is_unshared_local(id)
            && !symbol.attributes.intersects(exposed)
            && symbol.as_object().is_some_and(|object| {
                matches!(object.shape, Shape::Explicit(_)) && object.storage.is_none() && object.cray_pointer.is_none()
            })
    }
}
