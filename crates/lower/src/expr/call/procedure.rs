//! Procedures as values.

use ir::Value;
use tree::{Attributes, Call, Callee, Designator, DispatchObject, Expr, ExprKind, SymbolId};

use crate::emit::Control;
use crate::expr::designator::Designated;
use crate::expr::{Context, Evaluator};
use crate::memory::ElementType;
use crate::module::Side;
use crate::query;
use crate::value::{Returned, Target};

impl Evaluator<'_> {
    /// An address at which any procedure can be called with only its own arguments.
    pub fn procedure_symbol_address(&mut self, id: SymbolId) -> Value {
        if query::is_indirect(self.program, id) {
            let storage = self.variable(id).storage;
            return self.designated_procedure(storage).0;
        }
        if query::takes_frame(self.program, id) {
            return self.trampoline(id);
        }
        let symbol = self.procedure_symbol(id);
        self.b.symbol(symbol)
    }

    fn designated_procedure(&mut self, designated: Designated) -> (Value, Option<Value>) {
        match designated {
            Designated::Procedure(address, length) => (address, length),
            Designated::ProcedurePointer(pointer) => (self.b.load(ir::Type::Ptr, pointer), None),
            _ => unreachable!("not a procedure"),
        }
    }

    /// Null for `NULL()`, a disassociated pointer and an absent argument.
    pub fn procedure_address(&mut self, expr: &Expr) -> Value {
        self.procedure_value(expr, Context::Ordinary).0
    }

    /// The procedure or the procedure pointer that an expression designates, if that is gfortran's.
    pub fn gfortran_holder(&self, expr: &Expr) -> Option<SymbolId> {
        let holder = match &expr.kind {
            ExprKind::Call(call) => self.program[call.characteristics].result.filter(|_| self.calls_gfortran(call)),
            _ => expr.as_designator()?.whole_symbol(),
        };
        holder.filter(|&id| self.is_gfortrans(id))
    }

    fn calls_gfortran(&self, call: &Call) -> bool {
        !matches!(&call.callee, Callee::Procedure(callee) if self.gfortran_holder(callee).is_none())
    }

    /// The address of a procedure, for a pointer of either side to hold.
    pub fn procedure_address_for(&mut self, pointer: SymbolId, expr: &Expr) -> Value {
        let address = self.procedure_address(expr);
        let id = query::characteristics_of(self.program, pointer);
        match self.side_of(pointer) {
            Side::Ours => address,
            side => self.bridged(address, id, side),
        }
    }

    /// An address to be called in our way, and the length of the result of a character function.
    pub fn procedure_value(&mut self, expr: &Expr, context: Context) -> (Value, Option<Value>) {
        let (address, length) = self.held_procedure(expr, context);
        match self.gfortran_holder(expr).map(|holder| query::characteristics_of(self.program, holder)) {
            Some(id) => (self.bridged(address, id, Side::Ours), length),
            None => (address, length),
        }
    }

    /// The same, to be called in the way of what holds it.
    fn held_procedure(&mut self, expr: &Expr, context: Context) -> (Value, Option<Value>) {
        let (address, length) = match (&expr.kind, query::named_procedure(self.program, expr)) {
            (_, Some(id)) => (self.procedure_symbol_address(id), None),
            (ExprKind::Designator(designator), None) => {
                let mut designated = self.designate(designator, context);
                if let (Designated::ProcedurePointer(pointer), Some(presence)) =
                    (&mut designated, self.dummy_presence(expr))
                {
                    let nothing = self.zeros();
                    *pointer = self.b.select(presence, *pointer, nothing);
                }
                self.designated_procedure(designated)
            }
            (ExprKind::Call(call), None) => match self.function_reference(call) {
                Returned::Procedure(address) => (address, None),
                _ => unreachable!("the result is a procedure pointer"),
            },
            (ExprKind::Conditional(parts), None) => {
                let condition = self.scoped(|lower| lower.number(&parts[0]));
                let [first, second] =
                    [1, 2].map(|index| move |lower: &mut Self| lower.procedure_address(&parts[index]));
                (self.choose(condition, ir::Type::Ptr, first, second), None)
            }
            (ExprKind::Parentheses(inner), None) => self.procedure_value(inner, context),
            _ => (self.b.null(), None),
        };
        let result = expr.as_designator().and_then(Designator::whole_symbol).and_then(|id| self.character_result(id));
        let declared = result.map(|result| result.ty.constant_length());
        let length = match declared {
            Some(Some(length)) => Some(self.b.i64(length)),
            Some(None) => Some(length.unwrap_or_else(|| self.b.i64(0))),
            None => None,
        };
        (address, length)
    }

    /// Where a procedure pointer is. None, with nothing evaluated, for any other expression.
    pub fn procedure_pointer(&mut self, expr: &Expr) -> Option<Value> {
        let designator = expr.as_designator()?;
        let symbol = &self.program[designator.whole_symbol()?];
        if !symbol.has(Attributes::POINTER) || symbol.as_procedure().is_none() {
            return None;
        }
        match self.designate(designator, Context::Ordinary) {
            Designated::ProcedurePointer(pointer) => Some(pointer),
            _ => None,
        }
    }

    /// `argument_type` gives the type of the actual argument in a position.
    pub(super) fn callee(&mut self, call: &Call, argument_type: &dyn Fn(usize) -> ElementType) -> Target {
        match &call.callee {
            Callee::Procedure(callee) => match query::named_procedure(self.program, callee) {
                Some(id) => {
                    let symbol = self.procedure_symbol(id);
                    let frame = query::takes_frame(self.program, id).then(|| self.host_frame());
                    Target { frame, gfortran_version: self.gfortran_version(id), ..Target::at(self.b.symbol(symbol)) }
                }
                None => {
                    let (address, length) = self.held_procedure(callee, Context::Ordinary);
                    self.check_callee(callee, address);
                    let gfortran_version = self.gfortran_holder(callee).and_then(|id| self.gfortran_version(id));
                    Target { length, gfortran_version, ..Target::at(address) }
                }
            },
            Callee::Binding { object: DispatchObject::Passed(position), index } => {
                self.binding_target(&argument_type(*position), *index)
            }
            Callee::Binding { object: DispatchObject::Unpassed(object), index } => {
                let object = self.place_in(object, Context::Inquiry);
                let ty = ElementType { dynamic: Some(self.inquired_type(&object)), ..object.ty };
                self.binding_target(&ty, *index)
            }
        }
    }
}
