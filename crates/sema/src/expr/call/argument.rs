//! The rules for one actual argument and its dummy argument (F2018 15.5.2).

use source::Diagnostic;
use tree::{ASSUMED_RANK, Argument, Attributes, Dummy, Expr, ExprKind, ProcedureKind, Shape, SymbolId, Type};

use super::association::Actual;
use crate::conformance::{Passing, check_data_argument, check_null_argument, check_procedure_argument};
use crate::expr::Expressions;
use crate::expr::definable::Definition;
use crate::expr::literal::{hollerith_as, hollerith_in_whole_elements};
use crate::wording::{argument_name, with_declaration};

impl Expressions<'_> {
    pub(super) fn check_argument(
        &mut self,
        procedure: SymbolId,
        dummy: Dummy,
        actual: Actual,
        passing: Passing,
    ) -> Option<Argument> {
        let (dummy, value) = match (dummy, actual.value) {
            (Dummy::AlternateReturn, label @ Argument::AlternateReturn(_)) => return Some(label),
            (Dummy::Entity(dummy), Argument::Expr(value) | Argument::ByReference(value)) => (dummy, value),
            (Dummy::Entity(dummy), Argument::ByValue(value)) if self.env.program[dummy].has(Attributes::VALUE) => {
                (dummy, value)
            }
            (Dummy::Entity(_), by_value @ Argument::ByValue(_)) => return Some(by_value),
            (dummy, _) => {
                let expected =
                    if dummy == Dummy::AlternateReturn { "an alternate return" } else { "no alternate return" };
                self.env.error(
                    actual.span,
                    format!("'{}' has {expected} in this position", self.env.program[procedure].name),
                );
                return None;
            }
        };
        if matches!(value.kind, ExprKind::Conditional(_)) {
            return self.check_conditional_argument(procedure, dummy, value, passing);
        }
        let (ty, rank) = self.env.program.type_and_rank(dummy);
        let value = match (actual.hollerith, value.ty) {
            (Some(_), _) if rank > 0 && ty.is_numeric() => {
                return Some(Argument::ByReference(hollerith_in_whole_elements(value)));
            }
            (Some(written), _) => hollerith_as(&self.env, written, ty).unwrap_or(value),
            (_, Type::Boz) if matches!(ty, Type::Integer(_) | Type::Unsigned(_) | Type::Real(_)) => {
                self.env.converted(value, ty)
            }
            _ if passing == Passing::Elementwise && value.rank > 0 => self.require_value(value),
            _ => value,
        };
        if value.is_error() || ty == Type::Error {
            return None;
        }
        let fault = match (ty, value.ty) {
            _ if matches!(value.kind, ExprKind::Null(_)) => check_null_argument(self.env.program, dummy, &value),
            (Type::Procedure, _) => check_procedure_argument(self.env.program, dummy, &value),
            // Only the execution part of its subprogram, which is still to come, can show it to be a procedure.
            (_, Type::Procedure) | (Type::None, _)
                if self.env.program.may_become_procedure(dummy) && !ty.is_polymorphic() =>
            {
                Ok(())
            }
            _ => check_data_argument(self.env.program, dummy, &value, passing),
        };
        if let Err(fault) = fault {
            let message = format!("{} {fault}", argument_name(self.env.program, procedure, dummy));
            self.env.report(with_declaration(self.env.program, Diagnostic::error(value.span, message), dummy));
            return None;
        }
        if matches!(value.kind, ExprKind::Null(_)) {
            self.resolver().lend_type_to_null(dummy);
            return Some(match value.ty {
                _ if !self.env.program[dummy].is_allocatable_or_pointer() && rank != ASSUMED_RANK => Argument::Absent,
                Type::None => Argument::Expr(Expr { ty, rank, ..value }),
                _ => Argument::Expr(value),
            });
        }
        self.warn_of_short_string(procedure, dummy, &value);
        let is_valid = self.check_passable(&value) && self.check_defined_argument(procedure, dummy, &value, passing);
        is_valid.then_some(Argument::Expr(value))
    }

    /// F2018 C1534.
    pub(in crate::expr) fn check_passable(&mut self, actual: &Expr) -> bool {
        let procedure =
            self.env.program.whole_symbol(actual).and_then(|symbol| self.env.program[symbol].as_procedure());
        let is_elemental = procedure.is_some_and(|procedure| {
            self.env.program[procedure.characteristics].is_elemental
                && !matches!(procedure.kind, ProcedureKind::SpecificIntrinsic(_) | ProcedureKind::Indirect)
        });
        if is_elemental {
            self.env.reject(actual, "is elemental, so it can be neither passed nor pointed at");
        }
        !is_elemental
    }

    fn warn_of_short_string(&mut self, procedure: SymbolId, dummy: SymbolId, actual: &Expr) {
        let object = self.env.program[dummy].as_object().filter(|object| matches!(object.shape, Shape::Scalar));
        let Some(needed) = object.and_then(|object| object.ty.constant_length()) else { return };
        if let Some(given) = tree::shape::length(self.env.program, actual).filter(|&given| given < needed) {
            let message = format!(
                "{} has length {needed}, but is given only {given}",
                argument_name(self.env.program, procedure, dummy)
            );
            self.env.report(with_declaration(
                self.env.program,
                Diagnostic::warning("short-character-actual", actual.span, message),
                dummy,
            ));
        }
    }

    fn check_defined_argument(
        &mut self,
        procedure: SymbolId,
        dummy: SymbolId,
        actual: &Expr,
        passing: Passing,
    ) -> bool {
        let entity = &self.env.program[dummy];
        if !entity.has(Attributes::INTENT_OUT) {
            return true;
        }
        let definition = if entity.is_allocatable_or_pointer() { Definition::Association } else { Definition::Value };
        let intent = if entity.is_intent_out() { "OUT" } else { "INOUT" };
        if !entity.is_intent_out()
            && self
                .env
                .program
                .whole_symbol(actual)
                .is_some_and(|it| self.surroundings.loop_with_variable(it).is_some())
        {
            let message = format!(
                "{} is INTENT(INOUT), but must not change this loop variable",
                argument_name(self.env.program, procedure, dummy)
            );
            self.env.report(Diagnostic::warning("index-var-redefinition", actual.span, message));
            return true;
        }
        let obstacle = self.obstacle(actual, definition);
        let what = match &obstacle {
            Some(obstacle) => &obstacle.text,
            None if self.env.program.has_vector_subscript(actual) && passing == Passing::Whole => {
                "a section with a vector subscript"
            }
            None => return true,
        };
        let message =
            format!("{} is INTENT({intent}) and cannot take {what}", argument_name(self.env.program, procedure, dummy));
        match obstacle {
            Some(obstacle) => self.report_obstacle(Diagnostic::error(actual.span, message), obstacle),
            None => self.env.error(actual.span, message),
        }
        false
    }
}
