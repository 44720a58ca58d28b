//! The constraints on variables and named constants.

use source::Diagnostic;
use tree::{Attributes, Characteristics, Facts, Length, Object, ScopeKind, Shape, Symbol, SymbolId, Type};

use super::Constraints;

/// Conditions, each with what is then wrong. The words follow the name of the entity.
pub(super) fn first_problem<const N: usize>(rules: [(bool, &'static str); N]) -> Option<&'static str> {
    rules.into_iter().find(|(is_broken, _)| *is_broken).map(|(_, problem)| problem)
}

pub(super) fn has_length(object: &Object, test: fn(&Length) -> bool) -> bool {
    object.ty.length.iter().chain(&object.ty.length_parameters).any(test)
}

pub(super) fn is_coarray(entity: &Symbol) -> bool {
    entity.as_object().is_some_and(|object| !matches!(object.coshape, Shape::Scalar))
}

impl Constraints<'_> {
    pub fn check_object(&mut self, symbol: SymbolId) {
        let entity = &self.program[symbol];
        let Some(object) = entity.as_object().filter(|object| object.ty.base != Type::Error) else { return };
        let problem = self
            .attribute_problem(entity, object)
            .or_else(|| self.shape_problem(entity, object))
            .or_else(|| self.type_problem(entity, object))
            .or_else(|| self.size_problem(entity, object))
            .or_else(|| self.automatic_problem(symbol))
            .or_else(|| self.coarray_problem(entity, object))
            .or_else(|| self.purity_problem(symbol));
        self.report_problem(symbol, problem);
        self.warn_of_object(symbol);
    }

    /// What the standard forbids, but does no harm.
    pub(super) fn warn_of_object(&mut self, symbol: SymbolId) {
        if self.is_invalid(symbol) {
            return;
        }
        let entity = &self.program[symbol];
        let Some(object) = entity.as_object().filter(|object| object.ty.base != Type::Error) else { return };
        let may_have_gaps = matches!(object.shape, Shape::Assumed(_) | Shape::AssumedRank)
            || matches!(object.shape, Shape::Deferred(_)) && entity.has(Attributes::POINTER);
        let is_initialized = (object.init.is_some() || !object.data.is_empty()) && !entity.has(Attributes::PARAMETER);
        let (name, problem) = match () {
            _ if entity.has(Attributes::CONTIGUOUS) && !may_have_gaps => (
                "redundant-attribute",
                "is not an array pointer or of assumed shape or rank, so CONTIGUOUS does not apply",
            ),
            _ if self.impure_finalizer_in_pure(symbol).is_some() => {
                let message =
                    format!("'{}' is in a pure procedure, so it should not be finalized by an impure one", entity.name);
                return self.report(Diagnostic::portability("impure-final", entity.span, message));
            }
            _ if is_initialized
                && self.program[entity.scope].kind == ScopeKind::BlockData
                && !entity.is(Facts::IN_COMMON) =>
            {
                if entity.is(Facts::IN_DATA) {
                    let message = format!("'{}' is not in COMMON, so BLOCK DATA cannot initialize it", entity.name);
                    return self.report(self.env.unless_legacy(entity.span, message));
                }
                ("block-data", "is not in COMMON, so its initial value has no effect")
            }
            _ => return,
        };
        self.report(Diagnostic::warning(name, entity.span, format!("'{}' {problem}", entity.name)));
    }

    pub(super) fn report_problem(&mut self, symbol: SymbolId, problem: Option<&str>) {
        let entity = &self.program[symbol];
        if let Some(problem) = problem.filter(|_| !self.is_erroneous(symbol)) {
            self.error(entity.span, format!("'{}' {problem}", entity.name));
            if self.program[symbol].as_object().is_some() {
                self.mark_invalid(symbol);
            }
        }
    }

    /// The characteristics of the subprogram or interface body that an entity belongs to.
    pub(super) fn owner_of(&self, entity: &Symbol) -> Option<&Characteristics> {
        let procedure = self.env.tables.scopes[self.program.unit_of(entity.scope)].procedures.first()?;
        Some(&self.program[self.program[*procedure].as_procedure()?.characteristics])
    }

    /// A dummy array may declare any size, as it has no storage of its own.
    fn size_problem(&self, entity: &Symbol, object: &Object) -> Option<&'static str> {
        let element = match object.ty.base {
            _ if entity.has(Attributes::DUMMY) || !matches!(object.shape, Shape::Explicit(_)) => return None,
            // Its layout may not be asked for yet.
            ty if ty.derived().is_some() => 1,
            ty => tree::layout::of_type(self.program, ty).size,
        };
        let factors = object.shape.constant_extents()?.into_iter().chain(object.ty.constant_length());
        let size = factors.fold(element, |size, factor| size.saturating_mul(factor.max(0) as u64));
        (size > 1 << 62).then_some("is too large: it exceeds the limit of 2**62 bytes")
    }

    fn attribute_problem(&self, entity: &Symbol, object: &Object) -> Option<&'static str> {
        let is_local = !entity.has(Attributes::DUMMY);
        let is_in_module = matches!(self.program[entity.scope].kind, ScopeKind::Module | ScopeKind::Submodule);
        let has_intent = entity.attributes.intersects(Attributes::INTENT_IN | Attributes::INTENT_OUT);
        let is_bound = entity.has(Attributes::BIND_C);
        first_problem([
            (is_local && has_intent, "is not a dummy argument, so it cannot have an INTENT"),
            (is_local && entity.has(Attributes::OPTIONAL), "is not a dummy argument, so it cannot be OPTIONAL"),
            (is_local && entity.has(Attributes::VALUE), "is not a dummy argument, so it cannot have VALUE"),
            (entity.has(Attributes::PROTECTED) && !is_in_module, "is not in a module, so it cannot be PROTECTED"),
            (
                entity.has(Attributes::PROTECTED) && entity.is(Facts::IN_COMMON),
                "is in COMMON, so it cannot be PROTECTED",
            ),
            (entity.has(Attributes::VOLATILE) && entity.is_intent_in(), "cannot be both INTENT(IN) and VOLATILE"),
            (is_bound && !is_in_module, "is not in a module, so it cannot have BIND(C)"),
            (is_bound && entity.is_allocatable_or_pointer(), "has BIND(C), so it cannot be allocatable or a pointer"),
            (
                is_bound && object.ty.constant_length().is_some_and(|length| length != 1),
                "has BIND(C), so its length must be 1",
            ),
            (is_bound && !self.is_interoperable_type(object.ty.base), "has BIND(C), so its type must have BIND(C) too"),
            (
                entity.is(Facts::CRAY_POINTEE) && (!is_local || entity.is_allocatable_or_pointer()),
                "is a Cray pointee, so it cannot be a dummy argument, allocatable or a pointer",
            ),
        ])
    }

    fn is_interoperable_type(&self, ty: Type) -> bool {
        !ty.is_polymorphic() && ty.derived().is_none_or(|id| self.program[id].is_bind_c())
    }

    pub(super) fn shape_problem(&self, entity: &Symbol, object: &Object) -> Option<&'static str> {
        let is_dummy = entity.has(Attributes::DUMMY);
        let is_dynamic = entity.is_allocatable_or_pointer();
        let has_value = entity.has(Attributes::VALUE);
        match &object.shape {
            Shape::Scalar => None,
            Shape::Explicit(_) | Shape::Assumed(_) if is_dynamic => {
                Some("is allocatable or a pointer, so its shape must be deferred, as in (:)")
            }
            Shape::Explicit(bounds) => first_problem([
                (bounds.iter().rev().skip(1).any(|it| it.upper.is_none()), "may have '*' only as its last upper bound"),
                (
                    object.shape.is_assumed_size() && !is_dummy && !entity.is(Facts::CRAY_POINTEE),
                    "is not a dummy argument, so it cannot have an assumed size",
                ),
                (object.shape.is_assumed_size() && has_value, "has VALUE, so it cannot have an assumed size"),
            ]),
            Shape::Deferred(_) if !is_dynamic => Some("has a deferred shape, so it must be allocatable or a pointer"),
            Shape::Assumed(_) if !is_dummy => Some("is not a dummy argument, so it cannot have an assumed shape"),
            Shape::AssumedRank if !is_dummy => Some("is not a dummy argument, so it cannot have an assumed rank"),
            Shape::AssumedRank if has_value || is_coarray(entity) => {
                Some("has an assumed rank, so it cannot have VALUE or be a coarray")
            }
            _ => None,
        }
    }

    pub(super) fn type_problem(&self, entity: &Symbol, object: &Object) -> Option<&'static str> {
        let ty = object.ty.base;
        let is_dummy = entity.has(Attributes::DUMMY);
        let is_dynamic = entity.is_allocatable_or_pointer();
        let is_assumed = has_length(object, |length| matches!(length, Length::Assumed));
        let may_assume = is_dummy || entity.has(Attributes::RESULT) || entity.is(Facts::CRAY_POINTEE);
        first_problem([
            (
                ty.is_polymorphic() && !is_dummy && !is_dynamic,
                "is polymorphic, so it must be a dummy argument, allocatable or a pointer",
            ),
            (
                matches!(ty, Type::Derived(id) if self.program[id].is_abstract),
                "cannot have an abstract type unless it is declared with CLASS",
            ),
            (ty == Type::Assumed && !is_dummy, "is not a dummy argument, so it cannot be TYPE(*)"),
            (
                ty == Type::Assumed && (is_dynamic || entity.has(Attributes::VALUE) || entity.is_intent_out()),
                "is TYPE(*), so it cannot be allocatable, a pointer, VALUE or INTENT(OUT)",
            ),
            (
                has_length(object, |length| matches!(length, Length::Deferred)) && !is_dynamic,
                "has a deferred length, so it must be allocatable or a pointer",
            ),
            (
                entity.is_intent_out() && object.shape.is_assumed_size() && self.program.has_default_initialization(ty),
                "is an INTENT(OUT) assumed-size array, so its type cannot have default initialization",
            ),
            (is_assumed && !may_assume, "is not a dummy argument or a named constant, so its length cannot be '*'"),
            (
                entity.is_intent_out() && object.shape.is_assumed_size() && ty.is_polymorphic(),
                "is an INTENT(OUT) assumed-size array, so it cannot be polymorphic",
            ),
        ])
    }

    fn automatic_problem(&self, symbol: SymbolId) -> Option<&'static str> {
        let entity = &self.program[symbol];
        let kind = self.program[entity.scope].kind;
        let is_automatic = self.program.is_automatic(symbol) && !entity.is(Facts::CRAY_POINTEE);
        let may_vary = matches!(kind, ScopeKind::Subprogram | ScopeKind::InterfaceBody | ScopeKind::Block);
        first_problem([
            (is_automatic && !may_vary, "is not in a procedure or a BLOCK, so its bounds and length must be constant"),
            (is_automatic && entity.is(Facts::EXPLICIT_SAVE), "is an automatic object, so it cannot have SAVE"),
        ])
    }

    fn coarray_problem(&self, entity: &Symbol, object: &Object) -> Option<&'static str> {
        let is_allocatable = entity.has(Attributes::ALLOCATABLE);
        let cobounds = match &object.coshape {
            Shape::Scalar => return self.coarray_component_problem(entity, object),
            Shape::Deferred(_) if is_allocatable => None,
            Shape::Explicit(bounds) if !is_allocatable => {
                let is_star_last =
                    bounds.iter().rev().enumerate().all(|(index, it)| it.upper.is_none() == (index == 0));
                (!is_star_last).then_some("must have '*' as its last upper cobound, and only there")
            }
            _ => Some("must have a deferred coshape, as in [:], exactly if it is allocatable"),
        };
        let is_static = entity.has(Attributes::SAVE)
            || self.env.tables.scopes[entity.scope].saves_all
            || !matches!(self.program[entity.scope].kind, ScopeKind::Subprogram | ScopeKind::Block);
        let rank = object.shape.rank().unwrap_or(0) + object.coshape.rank().unwrap_or(0);
        cobounds.or(first_problem([
            (entity.has(Attributes::RESULT), "is a function result, so it cannot be a coarray"),
            (
                entity.attributes.intersects(Attributes::POINTER | Attributes::VALUE),
                "is a coarray, so it cannot be a pointer or have VALUE",
            ),
            (
                !is_static && !is_allocatable && !entity.has(Attributes::DUMMY),
                "is a coarray, so it must be a dummy argument, allocatable or saved",
            ),
            (entity.has(Attributes::BIND_C), "is a coarray, so it cannot have BIND(C)"),
            (
                self.program.has_subobject_component(object.ty.base, &is_coarray),
                "is a coarray, so its type cannot have a coarray component",
            ),
            (is_allocatable && entity.is_intent_out(), "is an allocatable coarray, so it cannot be INTENT(OUT)"),
            (rank > tree::MAX_RANK, "has more than 15 dimensions and codimensions"),
        ]))
    }

    /// For an object that is not itself a coarray (F2018 C825, C1603, C1608).
    fn coarray_component_problem(&self, entity: &Symbol, object: &Object) -> Option<&'static str> {
        let ty = object.ty.base;
        let is_lock = |part: &Symbol| self.is_lock(part);
        let has_coarray = self.program.has_subobject_component(ty, &is_coarray);
        first_problem([
            (
                has_coarray && (entity.has(Attributes::POINTER) || entity.has(Attributes::RESULT)),
                "has a coarray component, so it cannot be a pointer or a function result",
            ),
            (has_coarray && entity.is_intent_out(), "has a coarray component, so it cannot be INTENT(OUT)"),
            (
                !has_coarray
                    && !entity.has(Attributes::DUMMY)
                    && (self.program.is_lock_or_event(ty) || self.program.has_subobject_component(ty, &is_lock)),
                "is or holds a LOCK_TYPE or an EVENT_TYPE, so it must be a coarray",
            ),
        ])
    }

    pub(super) fn is_lock(&self, entity: &Symbol) -> bool {
        !entity.has(Attributes::POINTER)
            && entity.as_object().is_some_and(|it| self.program.is_lock_or_event(it.ty.base))
    }

    /// The impure subroutine that finalizes a local variable of a pure procedure.
    fn impure_finalizer_in_pure(&self, symbol: SymbolId) -> Option<SymbolId> {
        let entity = &self.program[symbol];
        self.owner_of(entity).filter(|owner| owner.is_pure)?;
        let exempt = Attributes::DUMMY | Attributes::RESULT | Attributes::POINTER | Attributes::PARAMETER;
        let is_finalized =
            !entity.attributes.intersects(exempt) && self.program[entity.scope].kind != ScopeKind::InterfaceBody;
        let (ty, rank) = self.program.type_and_rank(symbol);
        self.program.impure_finalizer(ty, rank).filter(|_| is_finalized)
    }

    fn purity_problem(&self, symbol: SymbolId) -> Option<&'static str> {
        let entity = &self.program[symbol];
        self.owner_of(entity).filter(|owner| owner.is_pure)?;
        let is_local =
            !entity.has(Attributes::PARAMETER) && self.program[entity.scope].kind != ScopeKind::InterfaceBody;
        // Programs that gfortran builds break the rule with allocatables and with components.
        let is_own = |subroutine| {
            let ty = self.program.type_and_rank(symbol).0.derived();
            ty.is_some_and(|ty| self.program.final_subroutines(ty).any(|it| it == subroutine))
        };
        first_problem([
            (is_local && entity.has(Attributes::SAVE), "is in a pure procedure, so it cannot be saved or initialized"),
            (entity.has(Attributes::VOLATILE), "is in a pure procedure, so it cannot be VOLATILE"),
            (
                self.impure_finalizer_in_pure(symbol).is_some_and(is_own) && !entity.has(Attributes::ALLOCATABLE),
                "is in a pure procedure, so it cannot have an impure final subroutine",
            ),
        ])
    }
}
