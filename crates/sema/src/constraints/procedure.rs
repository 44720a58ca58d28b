//! The constraints on procedures and their dummy arguments.

use source::Diagnostic;
use syntax::ast::{self, Prefix};
use tree::{
    Attributes, Characteristics, CharacteristicsId, Dummy, Facts, Length, Object, ProcedureKind, ScopeId, ScopeKind,
    Shape, Symbol, SymbolId, Type,
};

use super::Constraints;
use super::object::{first_problem, has_length, is_coarray};
use crate::conformance::characteristics_difference;
use crate::decl::is_separate;

impl Constraints<'_> {
    /// A procedure that the current specification part declares.
    pub fn check_procedure_entity(&mut self, symbol: SymbolId) {
        let entity = &self.program[symbol];
        let Some(procedure) = entity.as_procedure() else { return };
        let is_dummy = entity.has(Attributes::DUMMY);
        let is_pointer = entity.has(Attributes::POINTER);
        let has_intent = entity.attributes.intersects(Attributes::INTENT_IN | Attributes::INTENT_OUT);
        let is_abstract = matches!(procedure.kind, ProcedureKind::AbstractInterface);
        let problem = first_problem([
            (has_intent && !(is_dummy && is_pointer), "is not a dummy procedure pointer, so it cannot have an INTENT"),
            (entity.has(Attributes::OPTIONAL) && !is_dummy, "is not a dummy argument, so it cannot be OPTIONAL"),
            (
                entity.has(Attributes::BIND_C) && !self.program[procedure.characteristics].is_bind_c(),
                "has BIND(C), so its interface must have BIND(C) too",
            ),
            (entity.has(Attributes::SAVE) && !is_pointer, "is a procedure but not a pointer, so it cannot have SAVE"),
            (
                entity.has(Attributes::RESULT) && !is_pointer,
                "is a function result and a procedure, so it must be a pointer",
            ),
            (
                (is_dummy || is_pointer) && self.program[procedure.characteristics].is_elemental,
                "is a dummy procedure or a procedure pointer, so it cannot be elemental",
            ),
            (
                is_pointer && !matches!(procedure.kind, ProcedureKind::Indirect) && !is_abstract,
                "is a module procedure, so it cannot be a pointer",
            ),
            (
                is_pointer && !is_dummy && self.has_assumed_length_result(procedure.characteristics),
                "is a pointer and not a dummy argument, so its result cannot have the length '*'",
            ),
        ]);
        self.report_problem(symbol, problem);
        if is_pointer && is_abstract {
            let message = format!("'{}' is an abstract interface, so POINTER does not apply", entity.name);
            self.report(Diagnostic::warning("redundant-attribute", entity.span, message));
        }
    }

    pub(super) fn has_assumed_length_result(&self, id: CharacteristicsId) -> bool {
        let result = self.program[id].result.and_then(|result| self.program[result].as_object());
        result.is_some_and(|it| matches!(it.ty.length, Some(Length::Assumed)))
    }

    /// A procedure of the current subprogram or interface body.
    pub fn check_subprogram(&mut self, symbol: SymbolId, subprogram: &ast::Subprogram) {
        let Some(procedure) = self.program[symbol].as_procedure() else { return };

        let characteristics = self.program[procedure.characteristics].clone();
        if !self.program[symbol].is(Facts::ENTRY) {
            self.check_prefixes(subprogram, &characteristics);
        }
        for &dummy in &characteristics.dummies {
            match dummy {
                Dummy::Entity(dummy) => self.report_problem(dummy, self.dummy_problem(dummy, &characteristics)),
                Dummy::AlternateReturn if characteristics.is_elemental || characteristics.is_bind_c() => {
                    let span = self.program[symbol].span;
                    self.error(span, "an elemental or BIND(C) subroutine cannot have an alternate return");
                }
                Dummy::AlternateReturn => {}
            }
        }
        if let Some(result) = characteristics.result {
            let problem = self.result_problem(&self.program[result], &characteristics, &procedure.kind);
            self.report_problem(result, problem.or_else(|| self.entry_result_problem(&self.program[result])));
        }
    }

    fn check_prefixes(&mut self, subprogram: &ast::Subprogram, characteristics: &Characteristics) {
        let has = |prefix| subprogram.prefixes.iter().any(|&(given, _)| given == prefix);
        let host =
            self.program[self.env.scope].parent.filter(|_| self.program[self.env.scope].kind == ScopeKind::Subprogram);
        let host_procedure = host.and_then(|host| self.env.tables.scopes[host].procedures.first());
        let host = host_procedure.and_then(|&host| self.program[host].as_procedure());
        let host = host.map(|host| &self.program[host.characteristics]);
        let is_in_module =
            |scope: ScopeId| matches!(self.program[scope].kind, ScopeKind::Module | ScopeKind::Submodule);
        let problem = first_problem([
            (has(Prefix::Pure) && has(Prefix::Impure), "cannot be both PURE and IMPURE"),
            (has(Prefix::Recursive) && has(Prefix::NonRecursive), "cannot be both RECURSIVE and NON_RECURSIVE"),
            (characteristics.is_elemental && characteristics.is_bind_c(), "cannot be both ELEMENTAL and BIND(C)"),
            (has(Prefix::Simple) && has(Prefix::Pure), "cannot be both SIMPLE and PURE"),
            (has(Prefix::Simple) && has(Prefix::Impure), "cannot be both SIMPLE and IMPURE"),
            (
                host.is_some_and(|it| it.is_simple) && !characteristics.is_simple,
                "is inside a simple procedure, so it must be simple",
            ),
            (
                host.is_some_and(|it| it.is_pure) && !characteristics.is_pure,
                "is inside a pure procedure, so it must be pure",
            ),
            (
                is_separate(subprogram) && !self.program[self.env.scope].parent.is_some_and(is_in_module),
                "is not in a module or a submodule, so it cannot have the MODULE prefix",
            ),
        ]);
        if let Some(problem) = problem {
            self.error(subprogram.heading.name.span, format!("'{}' {problem}", subprogram.heading.name));
        }
    }

    fn dummy_problem(&self, dummy: SymbolId, owner: &Characteristics) -> Option<&'static str> {
        let entity = &self.program[dummy];
        let Some(object) = entity.as_object() else {
            let own = &self.program[entity.as_procedure()?.characteristics];
            return first_problem([
                (owner.is_elemental, "is a dummy argument of an elemental procedure, so it cannot be a procedure"),
                (owner.is_simple && !own.is_simple, "is a dummy procedure of a simple procedure, so it must be simple"),
                (owner.is_pure && !own.is_pure, "is a dummy procedure of a pure procedure, so it must be pure"),
            ]);
        };
        let ty = object.ty.base;
        let has_value = entity.has(Attributes::VALUE);
        let has_intent = entity.attributes.intersects(Attributes::INTENT_IN | Attributes::INTENT_OUT) || has_value;
        let is_pure_data = owner.is_pure && !entity.has(Attributes::POINTER) && ty != Type::Error;
        let is_function = owner.result.is_some();
        let has_descriptor = has_length(object, |length| !matches!(length, Length::Explicit(_)))
            || matches!(object.shape, Shape::Assumed(_) | Shape::AssumedRank);
        first_problem([
            (
                owner.is_elemental && !matches!(object.shape, Shape::Scalar),
                "is a dummy argument of an elemental procedure, so it must be a scalar",
            ),
            (
                owner.is_elemental && (entity.is_allocatable_or_pointer() || is_coarray(entity)),
                "is a dummy argument of an elemental procedure, so it cannot be allocatable, a pointer or a coarray",
            ),
            (
                is_pure_data && is_function && !entity.is_intent_in() && !has_value,
                "is a dummy argument of a pure function, so it must have INTENT(IN) or VALUE",
            ),
            (
                (is_pure_data || owner.is_elemental && ty != Type::Error) && !has_intent,
                "is a dummy argument of a pure or elemental procedure, so it must have an INTENT or VALUE",
            ),
            (
                is_pure_data && entity.is_intent_out() && ty.is_polymorphic(),
                "is an INTENT(OUT) dummy argument of a pure procedure, so it cannot be polymorphic",
            ),
            (
                owner.is_bind_c() && has_value && entity.has(Attributes::OPTIONAL),
                "is a dummy argument of a BIND(C) procedure, so it cannot be both OPTIONAL and VALUE",
            ),
            (
                owner.is_bind_c() && entity.has(Attributes::POINTER | Attributes::CONTIGUOUS),
                "is a dummy argument of a BIND(C) procedure, so it cannot be a CONTIGUOUS pointer",
            ),
            (
                owner.is_bind_c()
                    && entity.is_allocatable_or_pointer()
                    && matches!(object.ty.length, Some(Length::Explicit(_) | Length::Assumed)),
                "is an allocatable or pointer dummy argument of a BIND(C) procedure, so its length must be deferred",
            ),
            (
                owner.is_bind_c() && ty.is_polymorphic(),
                "is a dummy argument of a BIND(C) procedure, so it cannot be polymorphic",
            ),
            (
                owner.is_bind_c() && ty.is_character() && !has_descriptor && object.ty.constant_length() != Some(1),
                "is a dummy argument of a BIND(C) procedure, so its length must be 1, assumed or deferred",
            ),
        ])
    }

    fn result_problem(&self, result: &Symbol, owner: &Characteristics, kind: &ProcedureKind) -> Option<&'static str> {
        let is_external = !matches!(kind, ProcedureKind::Module { .. } | ProcedureKind::Internal);
        let object = result.as_object()?;
        let is_plain = matches!(object.shape, Shape::Scalar) && !result.is_allocatable_or_pointer();
        let is_assumed = has_length(object, |length| matches!(length, Length::Assumed));
        first_problem([
            (
                owner.is_elemental && !is_plain,
                "is the result of an elemental function, so it must be a scalar that is not allocatable or a pointer",
            ),
            (
                owner.is_bind_c() && !is_plain,
                "is the result of a BIND(C) function, so it must be a scalar that is not allocatable or a pointer",
            ),
            (
                owner.is_bind_c() && object.ty.base.is_character() && object.ty.constant_length() != Some(1),
                "is the result of a BIND(C) function, so its length must be 1",
            ),
            (is_assumed && !is_external, "is the result of a module or internal function, so its length cannot be '*'"),
            (
                is_assumed && (!is_plain || owner.is_pure || owner.is_elemental),
                "has an assumed length, so it cannot be an array, a pointer or the result of a pure function",
            ),
        ])
    }

    /// The results of a function and its entries are one variable, or else scalars that share storage (F2018 15.6.2.6).
    fn entry_result_problem(&self, result: &Symbol) -> Option<&'static str> {
        let first = &self.program[self.owner_of(result)?.result?];
        let one = first.as_object()?;
        let other = result.as_object()?;
        let dynamic = Attributes::POINTER | Attributes::ALLOCATABLE;
        let is_plain = |entity: &Symbol, object: &Object| {
            matches!(object.shape, Shape::Scalar)
                && !entity.is_allocatable_or_pointer()
                && object.ty.base.kind().is_some()
                && !object.ty.base.is_character()
        };
        let is_same = self.program.is_same_type(one.ty.base, other.ty.base)
            && one.shape.rank() == other.shape.rank()
            && first.attributes & dynamic == result.attributes & dynamic
            && one.shape.constant_extents().zip(other.shape.constant_extents()).is_none_or(|(one, other)| one == other);
        let is_valid = is_same
            || is_plain(first, one) && is_plain(result, other)
            || [one.ty.base, other.ty.base].contains(&Type::Error);
        (!is_valid).then_some("differs from the function's own result, so both must be numeric or logical scalars")
    }

    /// Compares a separate module subprogram with its interface (F2018 C1549).
    pub fn check_separate_procedure(&mut self, symbol: SymbolId, interface: SymbolId) {
        let [Some(actual), Some(expected)] = [symbol, interface].map(|it| self.program[it].as_procedure()) else {
            return;
        };
        let actual = actual.characteristics;
        let expected = expected.characteristics;
        let difference = characteristics_difference(self.program, expected, actual, None)
            .or_else(|| self.dummy_name_difference(&self.program[expected], &self.program[actual]))
            .or_else(|| {
                let is_same = self.program[expected].is_elemental == self.program[actual].is_elemental;
                let labels_differ = self.program[symbol].has(Attributes::BIND_C)
                    && self.program[symbol].binding_label != self.program[interface].binding_label;
                first_problem([
                    (!is_same, "only one of them is elemental"),
                    (self.program[expected].is_pure != self.program[actual].is_pure, "only one of them is pure"),
                    (self.program[expected].is_simple != self.program[actual].is_simple, "only one of them is simple"),
                    (labels_differ, "their binding labels differ"),
                ])
                .map(str::to_owned)
            });
        if let Some(difference) = difference {
            let entity = &self.program[symbol];
            let declared = self.program[interface].span;
            let message = format!("'{}' does not match its interface: {difference}", entity.name);
            self.report(Diagnostic::error(entity.span, message).secondary(declared, "the interface is here"));
        }
    }

    pub(super) fn dummy_name_difference(&self, expected: &Characteristics, actual: &Characteristics) -> Option<String> {
        expected.dummies.iter().zip(&actual.dummies).find_map(|pair| match pair {
            (&Dummy::Entity(expected), &Dummy::Entity(actual)) => {
                let expected = &self.program[expected].name;
                let actual = &self.program[actual].name;
                (expected != actual).then(|| format!("the dummy argument '{actual}' must be named '{expected}'"))
            }
            _ => None,
        })
    }
}
