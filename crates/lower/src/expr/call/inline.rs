//! Functions whose body is an expression: statement functions and specific intrinsics.

use tree::{Call, Callee, CharacteristicsId, Expr, ProcedureKind};

use crate::expr::Evaluator;
use crate::expr::designator::Designated;
use crate::expr::variable::Variable;
use crate::memory::{ElementType, Scalar};
use crate::query::{self, entities};
use crate::value::ArrayValue;

impl<'a> Evaluator<'a> {
    pub(super) fn inline_body(&self, call: &Call) -> Option<&'a Expr> {
        let Callee::Procedure(callee) = &call.callee else { return None };
        match &self.program[query::named_procedure(self.program, callee)?].as_procedure()?.kind {
            ProcedureKind::StatementFunction(body) => Some(body),
            _ => None,
        }
    }

    pub(super) fn inline_call(&mut self, id: CharacteristicsId, body: &Expr, args: &[ArrayValue]) -> Scalar {
        let program = self.program;
        let mut saved = Vec::new();
        for (dummy, argument) in entities(&program[id]).zip(args) {
            let object = program[dummy].as_object().expect("a dummy data object");
            let ty =
                ElementType { parameters: argument.ty.parameters, ..self.declared_type(object, argument.ty.length) };
            let place = self.temporary(ty, &[]);
            self.construct_all(&place, argument);
            self.own(&place);
            let variable = Variable { storage: Designated::Place(place), presence: None };
            saved.push((dummy, self.bind(dummy, variable)));
        }
        let mut value = self.scalar_now(body);
        if let Some(result) =
            program[id].result.and_then(|id| program[id].as_object()).filter(|_| body.ty.is_character())
        {
            let ty = self.declared_type(result, value.place().ty.length);
            let padded = self.temporary(ty, &[]);
            self.construct(&padded, &value);
            value = Scalar::Memory(padded);
        } else if body.ty.derived().is_some() {
            // The body may be a variable, and assignment takes over the components of a result.
            value = Scalar::Memory(self.copy_of(&ArrayValue::in_memory(value.place().clone())));
        }
        for (dummy, variable) in saved {
            self.rebind(dummy, variable);
        }
        value
    }
}
