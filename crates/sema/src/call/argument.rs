//! The rules for one actual argument and its dummy argument (F2018 15.5.2).

use source::Diagnostic;
use tree::{
    ASSUMED_RANK, Argument, Attributes, Dummy, Expr, ExprKind, Facts, Length, Object, ProcedureKind, Shape, Symbol,
    SymbolId, Type,
};

use super::Actual;
use crate::checker::Checker;
use crate::expr::Definition;

/// A clause whose subject is the dummy argument.
pub(super) type Fault = String;

pub(super) fn require(condition: bool, fault: &str) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(fault.to_owned()) }
}

impl Checker<'_> {
    pub(super) fn check_argument(
        &mut self,
        procedure: SymbolId,
        dummy: Dummy,
        actual: Actual,
        is_elemental: bool,
    ) -> Option<Argument> {
        let (dummy, value) = match (dummy, actual.value) {
            (Dummy::AlternateReturn, label @ Argument::AlternateReturn(_)) => return Some(label),
            (Dummy::Entity(dummy), Argument::Expr(value) | Argument::ByReference(value)) => (dummy, value),
            (Dummy::Entity(dummy), Argument::ByValue(value)) if self.program[dummy].has(Attributes::VALUE) => {
                (dummy, value)
            }
            (Dummy::Entity(_), by_value @ Argument::ByValue(_)) => return Some(by_value),
            (dummy, _) => {
                let expected =
                    if dummy == Dummy::AlternateReturn { "an alternate return" } else { "no alternate return" };
                self.error(actual.span, format!("'{}' has {expected} in this position", self.program[procedure].name));
                return None;
            }
        };
        if matches!(value.kind, ExprKind::Conditional(_)) {
            return self.check_conditional_argument(procedure, dummy, value, is_elemental);
        }
        let (ty, rank) = self.type_and_rank(dummy);
        let value = match (actual.hollerith, value.ty) {
            (Some(_), _) if rank > 0 && ty.is_numeric() => return Some(Argument::ByReference(value)),
            (Some(written), _) => self.hollerith_as(written, ty).unwrap_or(value),
            (_, Type::Boz) if matches!(ty, Type::Integer(_) | Type::Real(_)) => self.converted(value, ty),
            _ if is_elemental && value.rank > 0 => self.require_value(value),
            _ => value,
        };
        if value.is_error() || ty == Type::Error {
            return None;
        }
        let fault = match (ty, value.ty) {
            _ if matches!(value.kind, ExprKind::Null) => self.check_null_argument(dummy, &value),
            (Type::Procedure, _) => self.check_procedure_argument(dummy, &value),
            // Only the execution part of its subprogram, which is still to come, can show it to be a procedure.
            (_, Type::Procedure) | (Type::None, _) if self.may_become_procedure(dummy) && !ty.is_polymorphic() => {
                Ok(())
            }
            _ => self.check_data_argument(dummy, &value, is_elemental),
        };
        if let Err(fault) = fault {
            let message = format!("{} {fault}", self.argument_name(procedure, dummy));
            self.report(self.with_declaration(Diagnostic::error(value.span, message), dummy));
            return None;
        }
        if matches!(value.kind, ExprKind::Null) {
            return Some(match value.ty {
                _ if !self.program[dummy].is_allocatable_or_pointer() && rank != ASSUMED_RANK => Argument::Absent,
                Type::None => Argument::Expr(Expr { ty, rank, ..value }),
                _ => Argument::Expr(value),
            });
        }
        self.warn_of_short_string(procedure, dummy, &value);
        let is_valid =
            self.check_passable(&value) && self.check_defined_argument(procedure, dummy, &value, is_elemental);
        is_valid.then_some(Argument::Expr(value))
    }

    pub(super) fn argument_name(&self, procedure: SymbolId, dummy: SymbolId) -> String {
        format!("argument '{}' of '{}'", self.program[dummy].name, self.program[procedure].name)
    }

    fn check_null_argument(&self, dummy: SymbolId, null: &Expr) -> Result<(), Fault> {
        let (entity, (ty, rank)) = (&self.program[dummy], self.type_and_rank(dummy));
        let is_allowed = entity.is_allocatable_or_pointer() || entity.has(Attributes::OPTIONAL);
        require(
            is_allowed || (rank == ASSUMED_RANK && null.ty != Type::None),
            "is not a pointer, allocatable or optional, so it cannot be NULL()",
        )?;
        require(
            !entity.has(Attributes::INTENT_OUT) || !entity.is_allocatable_or_pointer(),
            "is defined, so it cannot be NULL()",
        )?;
        if null.ty == Type::None {
            let has_assumed_length = entity.as_object().is_some_and(|it| matches!(it.ty.length, Some(Length::Assumed)));
            return require(
                rank != ASSUMED_RANK && !(has_assumed_length && entity.is_allocatable_or_pointer()),
                "takes its rank or length from the actual argument, so NULL() needs a MOLD",
            );
        }
        let fits = (ty == null.ty || self.is_type_compatible(ty, null.ty))
            && (rank == null.rank || rank == ASSUMED_RANK || !entity.is_allocatable_or_pointer());
        if fits { Ok(()) } else { Err(self.describe_mismatch(ty, rank, null)) }
    }

    pub(super) fn describe_mismatch(&self, ty: Type, rank: usize, actual: &Expr) -> Fault {
        format!("must be {}, not {}", self.describe_type_and_rank(ty, rank), self.describe(actual))
    }

    fn check_procedure_argument(&self, dummy: SymbolId, actual: &Expr) -> Result<(), Fault> {
        if actual.ty != Type::Procedure {
            return Err(self.describe_mismatch(Type::Procedure, 0, actual));
        }
        let entity = &self.program[dummy];
        let needs_pointer = entity.has(Attributes::POINTER) && !entity.is_intent_in();
        require(!needs_pointer || self.program.is_pointer(actual), "must be a procedure pointer")?;
        match self.procedure_difference(dummy, actual) {
            Some(difference) => Err(format!("does not match {}: {difference}", self.subject(actual))),
            None => Ok(()),
        }
    }

    /// F2018 C1534.
    pub(crate) fn check_passable(&mut self, actual: &Expr) -> bool {
        let procedure = self.program.whole_symbol(actual).and_then(|symbol| self.program[symbol].as_procedure());
        let is_elemental = procedure.is_some_and(|procedure| {
            self.program[procedure.characteristics].is_elemental
                && !matches!(procedure.kind, ProcedureKind::SpecificIntrinsic(_) | ProcedureKind::Indirect)
        });
        if is_elemental {
            self.reject(actual, "is elemental, so it can be neither passed nor pointed at");
        }
        !is_elemental
    }

    pub(crate) fn check_data_argument(&self, id: SymbolId, actual: &Expr, is_elemental: bool) -> Result<(), Fault> {
        let dummy = &self.program[id];
        let Some(object) = dummy.as_object() else { return Ok(()) };
        let ty = object.ty.base;
        if !self.accepts_type(id, actual.ty) {
            let [wanted, found] = self.contrast_types(ty, actual.ty);
            return Err(format!("must be {wanted}, not {found}"));
        }
        if let (Type::Assumed, Some(derived)) = (ty, actual.ty.derived()) {
            let derived = &self.program[derived];
            let is_plain =
                derived.bindings.is_empty() && derived.finals.is_empty() && derived.length_parameters.is_empty();
            require(is_plain, "has an assumed type, so it cannot take one with parameters, bindings or finalizers")?;
        }
        if !object.ty.length_parameters.is_empty() {
            self.length_parameter_difference(&self.whole_entity(id, actual.span), actual).map_or(Ok(()), Err)?;
        }
        if !is_elemental && !self.ignores(id, Facts::IGNORES_RANK) {
            self.check_argument_rank(object, actual)?;
        }
        if dummy.is_allocatable_or_pointer() {
            self.check_allocatable_or_pointer_argument(dummy, object, actual)?;
        }
        if let Some(corank @ 1..) = object.coshape.rank() {
            let coarray = self.program.coarray_of(actual).ok_or("must be a coarray")?;
            require(
                !dummy.has(Attributes::ALLOCATABLE) || self.program.corank_of(coarray) == corank,
                "has another corank",
            )?;
            let needs_contiguity = dummy.has(Attributes::CONTIGUOUS) || matches!(object.shape, Shape::Explicit(_));
            require(!needs_contiguity || self.program.is_simply_contiguous(actual), "must be simply contiguous")?;
        }
        require(
            !(ty.is_polymorphic() && actual.ty.is_polymorphic() && self.program.is_coindexed(actual)),
            "is polymorphic, so it cannot take a coindexed polymorphic object",
        )?;
        let volatile = Attributes::VOLATILE | Attributes::ASYNCHRONOUS;
        if dummy.own_attributes().intersects(volatile)
            && !dummy.has(Attributes::VALUE)
            && self.program.any_part_has(actual, volatile)
        {
            require(
                self.program.is_simply_contiguous(actual)
                    || !self.program.is_declared_contiguous(dummy)
                    || is_elemental,
                "is VOLATILE or ASYNCHRONOUS and contiguous, so its actual argument must be simply contiguous",
            )?;
        }
        Ok(())
    }

    fn check_argument_rank(&self, dummy: &Object, actual: &Expr) -> Result<(), Fault> {
        let mismatch = || self.describe_mismatch(dummy.ty.base, dummy.shape.rank().unwrap_or(ASSUMED_RANK), actual);
        match &dummy.shape {
            Shape::AssumedRank => require(
                actual.ty != Type::Assumed
                    || self
                        .program
                        .whole_object(actual)
                        .is_none_or(|it| matches!(it.shape, Shape::Assumed(_) | Shape::AssumedRank)),
                "has an assumed rank, so an assumed-type actual argument must have an assumed shape or rank",
            ),
            Shape::Scalar if actual.rank > 0 => Err(format!("must be a scalar, not {}", self.describe(actual))),
            Shape::Explicit(_) if actual.rank == ASSUMED_RANK => Err(mismatch()),
            Shape::Explicit(_) => self.check_sequence_association(dummy, actual),
            shape if shape.rank() != Some(actual.rank) => Err(mismatch()),
            _ => require(
                !self.program.is_whole_assumed_size(actual),
                "has an assumed shape, so it cannot take an assumed-size array",
            ),
        }
    }

    /// F2018 15.5.2.5 to 15.5.2.7.
    fn check_allocatable_or_pointer_argument(
        &self,
        dummy: &Symbol,
        object: &Object,
        actual: &Expr,
    ) -> Result<(), Fault> {
        if dummy.has(Attributes::ALLOCATABLE) {
            require(self.program.is_allocatable(actual), "must be an allocatable variable")?;
            let loses_coarray =
                dummy.is_intent_out() && object.coshape.rank() == Some(0) && self.program.coarray_of(actual).is_some();
            require(!loses_coarray, "is INTENT(OUT) and allocatable but no coarray, so it cannot take a coarray")?;
            require(!self.program.is_coindexed(actual) || dummy.is_intent_in(), "cannot be coindexed")?;
        } else {
            require(
                !dummy.has(Attributes::CONTIGUOUS)
                    || self.program.is_pointer(actual)
                    || self.program.is_simply_contiguous(actual),
                "must be simply contiguous",
            )?;
            require(!self.program.is_coindexed(actual), "cannot be coindexed")?;
            if !self.program.is_pointer(actual) {
                require(dummy.is_intent_in(), "must be a pointer")?;
                return require(
                    self.program.is_target(actual) && !self.program.has_vector_subscript(actual),
                    "must be a pointer or a target",
                );
            }
        }
        let ty = object.ty.base;
        // The standard also forbids a polymorphic actual argument for a dummy argument that is not; no compiler does.
        let is_same = (actual.ty.is_polymorphic() || !ty.is_polymorphic()) && self.program.is_same_type(ty, actual.ty);
        if !is_same && !dummy.is_intent_in() {
            let [wanted, found] = self.contrast_types(ty, actual.ty);
            return Err(format!("must be exactly {wanted}, not {found}"));
        }
        if ty.is_character() {
            let is_deferred = matches!(object.ty.length, Some(Length::Deferred));
            require(
                is_deferred == self.program.has_deferred_length(actual),
                "and its actual argument must both have a deferred length, or neither",
            )?;
            if let (Some(needed), Some(given)) =
                (object.ty.constant_length(), tree::shape::length(&self.program, actual))
                && needed != given
            {
                return Err(format!("must have length {needed}, not {given}"));
            }
        }
        Ok(())
    }

    fn warn_of_short_string(&mut self, procedure: SymbolId, dummy: SymbolId, actual: &Expr) {
        let object = self.program[dummy].as_object().filter(|object| matches!(object.shape, Shape::Scalar));
        let Some(needed) = object.and_then(|object| object.ty.constant_length()) else { return };
        if let Some(given) = tree::shape::length(&self.program, actual).filter(|&given| given < needed) {
            let message =
                format!("{} has length {needed}, but is given only {given}", self.argument_name(procedure, dummy));
            self.report(
                self.with_declaration(Diagnostic::warning("short-character-actual", actual.span, message), dummy),
            );
        }
    }

    fn check_defined_argument(
        &mut self,
        procedure: SymbolId,
        dummy: SymbolId,
        actual: &Expr,
        is_elemental: bool,
    ) -> bool {
        let entity = &self.program[dummy];
        if !entity.has(Attributes::INTENT_OUT) {
            return true;
        }
        let definition = if entity.is_allocatable_or_pointer() { Definition::Association } else { Definition::Value };
        let intent = if entity.is_intent_out() { "OUT" } else { "INOUT" };
        if !entity.is_intent_out()
            && self.program.whole_symbol(actual).is_some_and(|it| self.exec.loop_with_variable(it).is_some())
        {
            let message = format!(
                "{} is INTENT(INOUT), but must not change this loop variable",
                self.argument_name(procedure, dummy)
            );
            self.report(Diagnostic::warning("index-var-redefinition", actual.span, message));
            return true;
        }
        let obstacle = self.obstacle(actual, definition);
        let what = match &obstacle {
            Some(obstacle) => &obstacle.text,
            None if self.program.has_vector_subscript(actual) && !is_elemental => "a section with a vector subscript",
            None => return true,
        };
        let message = format!("{} is INTENT({intent}) and cannot take {what}", self.argument_name(procedure, dummy));
        match obstacle {
            Some(obstacle) => self.report_obstacle(Diagnostic::error(actual.span, message), obstacle),
            None => self.error(actual.span, message),
        }
        false
    }
}
