//! Procedures as values.

use ir::{SymbolKind, Value};
use tree::{Attributes, Base, Call, Callee, Designator, DispatchObject, Expr, ExprKind, ProcedureKind, SymbolId};

use super::Returned;
use crate::Lower;
use crate::expr::Designated;
use crate::value::ElementType;

/// What is called.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub address: Value,
    /// The host's frame, for an internal procedure that is called by name.
    pub frame: Option<Value>,
    /// The length of the result, for a dummy character function.
    pub length: Option<Value>,
}

impl Target {
    pub fn at(address: Value) -> Target {
        Target { address, frame: None, length: None }
    }
}

impl Lower<'_> {
    /// The procedure that an expression names, unless that is a dummy procedure or a pointer.
    pub fn named_procedure(&self, expr: &Expr) -> Option<SymbolId> {
        let Designator { base: Base::Symbol(id), parts } = expr.as_designator()? else { return None };
        (parts.is_empty() && !self.is_indirect(*id)).then_some(*id)
    }

    fn is_indirect(&self, id: SymbolId) -> bool {
        self.program[id].attributes.intersects(Attributes::DUMMY | Attributes::POINTER)
    }

    /// The symbol of a procedure that is not a dummy procedure or a pointer.
    pub fn procedure_symbol(&mut self, id: SymbolId) -> ir::SymbolId {
        let name = self.procedure_name(id);
        if let Some(index) = self.module.symbols.get_index_of(&name) {
            return ir::SymbolId(index as u32);
        }
        let procedure = self.program[id].as_procedure().expect("a procedure");
        if matches!(procedure.kind, ProcedureKind::SpecificIntrinsic(_)) {
            self.wanted_wrappers.push(id);
        }
        let signature = self.signature(&self.program[procedure.characteristics], self.takes_frame(id));
        let signature = self.module.intern_signature(signature);
        self.module.declare(&name, SymbolKind::Function(signature))
    }

    /// An address at which any procedure can be called with only its own arguments.
    pub fn procedure_symbol_address(&mut self, id: SymbolId) -> Value {
        if self.is_indirect(id) {
            let storage = self.variable(id).storage;
            return self.designated_procedure(storage).0;
        }
        if self.takes_frame(id) {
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
        self.procedure_value(expr).0
    }

    /// The address, and the length of the result of a character function.
    pub(super) fn procedure_value(&mut self, expr: &Expr) -> (Value, Option<Value>) {
        let (address, length) = match (&expr.kind, self.named_procedure(expr)) {
            (_, Some(id)) => (self.procedure_symbol_address(id), None),
            (ExprKind::Designator(designator), None) => {
                let mut designated = self.designate(designator);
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
            (ExprKind::Parentheses(inner), None) => self.procedure_value(inner),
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
        match self.designate(designator) {
            Designated::ProcedurePointer(pointer) => Some(pointer),
            _ => None,
        }
    }

    /// `argument_type` gives the type of the actual argument in a position.
    pub fn callee(&mut self, call: &Call, argument_type: &dyn Fn(usize) -> ElementType) -> Target {
        match &call.callee {
            Callee::Procedure(callee) => match self.named_procedure(callee) {
                Some(id) => {
                    let symbol = self.procedure_symbol(id);
                    let frame = self.takes_frame(id).then(|| self.host_frame());
                    Target { frame, ..Target::at(self.b.symbol(symbol)) }
                }
                None => {
                    let (address, length) = self.procedure_value(callee);
                    self.check_callee(callee, address);
                    Target { length, ..Target::at(address) }
                }
            },
            Callee::Binding { object: DispatchObject::Passed(position), index } => {
                Target::at(self.binding_address(&argument_type(*position), *index))
            }
            Callee::Binding { object: DispatchObject::Unpassed(object), index } => {
                let object = self.inquiring(|lower| lower.place(object));
                let ty = ElementType { dynamic: Some(self.inquired_type(&object)), ..object.ty };
                Target::at(self.binding_address(&ty, *index))
            }
        }
    }
}
