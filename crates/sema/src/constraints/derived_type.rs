//! The constraints on derived types, their components and their bindings.

use rustc_hash::FxHashMap;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{
    Attributes, Binding, CharacteristicsId, DerivedTypeId, Dummy, Expr, ExprKind, Facts, Length, ProcedureKind,
    ScopeKind, Shape, Symbol, SymbolId, Type,
};

use super::Constraints;
use super::object::{first_problem, has_length, is_coarray};
use crate::conformance::characteristics_difference;
use crate::decl::parent_name;
use crate::environment::Member;

const INTRINSIC_TYPES: [&str; 6] = ["integer", "real", "complex", "logical", "character", "doubleprecision"];

fn uses_parameter(expr: &Expr) -> bool {
    let mut is_found = matches!(expr.kind, ExprKind::LengthParameter(None, _));
    expr.for_each_operand(&mut |operand| is_found |= uses_parameter(operand));
    is_found
}

impl Constraints<'_> {
    pub fn check_derived_type(&mut self, id: DerivedTypeId, syntax: &ast::DerivedTypeDef) {
        if let Some(problem) = self.definition_problem(id, syntax) {
            self.error(syntax.name.span, format!("type '{}' {problem}", syntax.name));
        }
        self.check_components(id);
        for statement in &syntax.bindings {
            match &statement.kind {
                ast::Binding::Specific { interface, bindings, .. } => {
                    bindings.iter().for_each(|(name, _)| self.check_binding(id, name, interface.as_ref()));
                }
                ast::Binding::Generic(generic) => self.check_generic_binding(id, &generic.spec),
                ast::Binding::Final(_) => {}
            }
        }
        self.check_finals(id);
        let ty = &self.program[id];
        if !ty.is_abstract && !self.program[ty.symbol].is(Facts::ERRONEOUS) {
            let inherited = ty.parent.map_or(0, |parent| self.program[parent].bindings.len());
            if let Some(binding) = ty.bindings[..inherited].iter().find(|binding| binding.is_deferred) {
                let message = format!("type '{}' does not override the deferred binding '{}'", ty.name, binding.name);
                let help = "bind a procedure to that name, or declare the type ABSTRACT";
                self.report(Diagnostic::error(syntax.name.span, message).help(help));
            }
        }
    }

    fn definition_problem(&self, id: DerivedTypeId, syntax: &ast::DerivedTypeDef) -> Option<&'static str> {
        let ty = &self.program[id];
        let is_fixed = ty.is_sequence || ty.is_bind_c();
        let is_in_module = self.program[ty.scope].kind == ScopeKind::Module;
        let has_private = syntax.private_components.is_some() || syntax.private_bindings.is_some();
        // A polymorphic variable of the parent type would hide such a component.
        let adds = |test: &dyn Fn(&Symbol) -> bool| {
            let has = |id: DerivedTypeId| self.program.has_subobject_component(Type::Derived(id), &test);
            ty.parent
                .is_some_and(|parent| has(id) && !has(parent) && !self.program.is_lock_or_event(Type::Derived(parent)))
        };
        let has_own_coarray = ty.components.iter().any(|&it| is_coarray(&self.program[it]));
        first_problem([
            (has_own_coarray && adds(&is_coarray), "has a coarray component, so its parent type must have one"),
            (adds(&|part| self.is_lock(part)), "has a lock or an event, so its parent type must have one"),
            (INTRINSIC_TYPES.contains(&&*ty.name), "has the name of an intrinsic type"),
            (ty.is_sequence && ty.is_bind_c(), "cannot have both SEQUENCE and BIND(C)"),
            (is_fixed && parent_name(syntax).is_some(), "has SEQUENCE or BIND(C), so it cannot extend another"),
            (is_fixed && ty.is_abstract, "has SEQUENCE or BIND(C), so it cannot be ABSTRACT"),
            (
                is_fixed && !syntax.bindings.is_empty(),
                "has SEQUENCE or BIND(C), so it cannot have type-bound procedures",
            ),
            (ty.is_bind_c() && !syntax.parameter_names.is_empty(), "has BIND(C), so it cannot have type parameters"),
            (
                ty.parent.is_some_and(|parent| self.program[parent].is_sequence || self.program[parent].is_bind_c()),
                "cannot extend a type that has SEQUENCE or BIND(C)",
            ),
            (has_private && !is_in_module, "is not in a module, so it cannot have a PRIVATE statement"),
        ])
    }

    fn check_components(&mut self, id: DerivedTypeId) {
        let parent = self.program[id].parent;
        let mut seen = FxHashMap::default();
        for (index, component) in self.program[id].components.clone().into_iter().enumerate() {
            let name = self.program[component].name.clone();
            let span = self.program[component].span;
            if let Some(first) = seen.insert(name.clone(), component) {
                self.report(self.env.redeclaration(&name, span, first));
            } else if index == 0 && parent.is_some() {
                continue;
            } else if self.env.names().table.contains_key(&name) {
                self.error(span, format!("'{name}' is already a parameter of the type"));
            } else if let Some((member, true)) = parent.and_then(|parent| self.env.find_member(parent, &name)) {
                self.check_hiding(component, &member);
            }
            self.check_specification_exprs(component);
            self.report_problem(component, self.component_problem(id, component));
            self.warn_of_object(component);
            let entity = &self.program[component];
            if let Some(procedure) = entity.as_procedure().filter(|_| !entity.is(Facts::ERRONEOUS))
                && let Some(position) = procedure.pass
            {
                self.check_passed_object(id, &name, span, procedure.characteristics, position);
            }
        }
    }

    /// For a component that has the name of one that its type inherits, or of a binding.
    fn check_hiding(&mut self, component: SymbolId, inherited: &Member) {
        let entity = &self.program[component];
        let message = format!("'{}' is already a component or a binding of the parent type", entity.name);
        let other =
            if let Member::Component(path) = inherited { path.last().map(|&it| &self.program[it]) } else { None };
        // A parent component is as accessible as its type (F2023 7.5.7.2).
        let of_private_type = other.and_then(|it| it.as_object()?.ty.base.derived()).is_some_and(|id| {
            let ty = &self.program[id];
            ty.name == entity.name && self.program[ty.symbol].has(Attributes::PRIVATE) && !self.env.is_within(ty.scope)
        });
        if entity.as_procedure().is_some() && other.is_some_and(|it| it.as_procedure().is_some()) {
            self.report(Diagnostic::warning("portability", entity.span, message));
        } else if !of_private_type {
            self.error(entity.span, message);
        }
    }

    fn component_problem(&self, id: DerivedTypeId, component: SymbolId) -> Option<&'static str> {
        let ty = &self.program[id];
        let entity = &self.program[component];
        let Some(object) = entity.as_object() else {
            return ty.is_bind_c().then_some("is in a BIND(C) type, so it cannot be a procedure pointer");
        };
        if object.ty.base == Type::Error {
            return None;
        }
        let is_dynamic = entity.is_allocatable_or_pointer();
        let inner = object.ty.base.derived().filter(|_| !is_dynamic).map(|id| &self.program[id]);
        self.shape_problem(entity, object).or_else(|| self.type_problem(entity, object)).or(first_problem([
            (
                object
                    .specification_expressions()
                    .into_iter()
                    .any(|it| it.as_constant().is_none() && !it.is_error() && !uses_parameter(it)),
                "must have bounds and lengths that are constant, or depend on length parameters",
            ),
            (ty.is_bind_c() && is_dynamic, "is in a BIND(C) type, so it cannot be allocatable or a pointer"),
            (
                ty.is_bind_c() && inner.is_some_and(|it| !it.is_bind_c() && !it.is_sequence),
                "is in a BIND(C) type, so its type must have BIND(C) too",
            ),
            (
                ty.is_sequence && inner.is_some_and(|it| it.is_extensible()),
                "is in a SEQUENCE type, so its type must have SEQUENCE too",
            ),
            (
                is_coarray(entity)
                    && !(entity.has(Attributes::ALLOCATABLE) && matches!(object.coshape, Shape::Deferred(_))),
                "is a coarray component, so it must be allocatable, with a deferred coshape",
            ),
        ]))
    }

    fn check_binding(&mut self, id: DerivedTypeId, name: &ast::Name, interface: Option<&ast::Name>) {
        let has_interface = interface.is_some();
        let ty = &self.program[id];
        let Some(binding) = ty.bindings.iter().rfind(|binding| *binding.name == *name.text).cloned() else { return };
        let Some(procedure) = self.program[binding.procedure].as_procedure() else { return };
        let characteristics = procedure.characteristics;
        let is_bindable = matches!(procedure.kind, ProcedureKind::Module { .. } | ProcedureKind::External);
        let is_other_member = |(member, accessible)| accessible && !matches!(member, Member::Binding(_));
        let problem = first_problem([
            (binding.is_deferred && !has_interface, "is DEFERRED, so it needs an interface: procedure(interface)"),
            (has_interface && !binding.is_deferred, "names an interface, so it must be DEFERRED"),
            (
                binding.is_deferred && self.has_assumed_length_result(characteristics),
                "is DEFERRED, so its result cannot have the length '*'",
            ),
            (binding.is_deferred && !ty.is_abstract, "is DEFERRED, so its type must be ABSTRACT"),
            (binding.is_deferred && !binding.is_overridable, "cannot be both DEFERRED and NON_OVERRIDABLE"),
            (!binding.is_deferred && !is_bindable, "must be bound to a module procedure or an external procedure"),
            (
                self.env.find_member(id, name.as_str()).is_some_and(is_other_member),
                "has the name of a component or a generic",
            ),
        ]);
        if let Some(problem) = problem {
            return self.error(name.span, format!("the binding '{name}' {problem}"));
        }
        if binding.pass.is_some_and(|at| !self.check_passed_object(id, name.as_str(), name.span, characteristics, at)) {
            return;
        }
        if let (Some(parent), Some(index)) = (self.program[id].parent, self.env.overridden_binding(id, name.as_str()))
            && let Some(problem) = self.override_problem(&self.program[parent].bindings[index], &binding)
        {
            let parent = &self.program[parent].name;
            self.error(name.span, format!("the binding '{name}' cannot override that of type '{parent}': {problem}"));
        }
    }

    fn override_problem(&self, old: &Binding, new: &Binding) -> Option<String> {
        let expected = self.program[old.procedure].as_procedure()?.characteristics;
        let actual = self.program[new.procedure].as_procedure()?.characteristics;
        let problem = first_problem([
            (!old.is_overridable, "that one is NON_OVERRIDABLE"),
            (new.is_deferred && !old.is_deferred, "only this one is DEFERRED"),
            (new.is_private && !old.is_private, "that one is PUBLIC and this one PRIVATE"),
            (old.pass != new.pass, "their passed-object dummy arguments differ"),
            (self.program[expected].is_elemental != self.program[actual].is_elemental, "only one of them is elemental"),
        ]);
        problem
            .map(str::to_owned)
            .or_else(|| characteristics_difference(self.program, expected, actual, new.pass))
            .or_else(|| self.dummy_name_difference(&self.program[expected], &self.program[actual]))
    }

    /// F2018 C760. False after an error.
    fn check_passed_object(
        &mut self,
        id: DerivedTypeId,
        name: &str,
        span: Span,
        interface: CharacteristicsId,
        position: usize,
    ) -> bool {
        let Some(&Dummy::Entity(dummy)) = self.program[interface].dummies.get(position) else {
            self.error(span, format!("'{name}' has no dummy argument for the passed object, so it needs NOPASS"));
            return false;
        };
        let ty = &self.program[id];
        let entity = &self.program[dummy];
        let base = entity.as_object().map_or(Type::Procedure, |object| object.ty.base);
        let is_extensible = ty.is_extensible();
        let is_own = |other: DerivedTypeId| {
            self.program[other].symbol == ty.symbol || self.program.is_same_derived_type(other, id)
        };
        let problem = match entity.as_object() {
            _ if matches!(base, Type::Error | Type::None) => return false,
            Some(object) if base.derived().is_some_and(is_own) && base.is_polymorphic() == is_extensible => {
                first_problem([
                    (!matches!(object.shape, Shape::Scalar), "must be a scalar"),
                    (entity.has(Attributes::ALLOCATABLE), "cannot be allocatable"),
                    (entity.has(Attributes::POINTER) && !entity.is_intent_in(), "cannot be a pointer"),
                    (
                        has_length(object, |length| !matches!(length, Length::Assumed)),
                        "must have '*' for each length parameter",
                    ),
                ])
                .map(str::to_owned)
            }
            _ => Some(format!("must be declared {}({})", if is_extensible { "CLASS" } else { "TYPE" }, ty.name)),
        };
        if let Some(problem) = &problem {
            let message = format!("the passed-object dummy argument '{}' of '{name}' {problem}", entity.name);
            self.report(Diagnostic::error(span, message).secondary(entity.span, "declared here"));
        }
        if problem.is_none() && entity.has(Attributes::POINTER) {
            let message = format!("the passed-object dummy argument of '{name}' is a pointer");
            self.report(Diagnostic::portability("portability", span, message));
        }
        problem.is_none()
    }

    fn check_finals(&mut self, id: DerivedTypeId) {
        let mut ranks = Vec::new();
        for subroutine in self.program.final_subroutines(id).collect::<Vec<_>>() {
            let entity = &self.program[subroutine];
            let Some(procedure) = entity.as_procedure() else { continue };
            let characteristics = &self.program[procedure.characteristics];
            let dummy = match characteristics.dummies[..] {
                [Dummy::Entity(dummy)] if characteristics.result.is_none() => Some(&self.program[dummy]),
                _ => None,
            };
            let problem = match dummy.and_then(|dummy| Some((dummy, dummy.as_object()?))) {
                None => Some("must be a subroutine with one dummy argument"),
                Some((_, object)) if matches!(object.ty.base, Type::Error | Type::None) => None,
                Some((dummy, object)) => {
                    let is_repeated = ranks.contains(&object.shape.rank());
                    ranks.push(object.shape.rank());
                    let others =
                        Attributes::OPTIONAL | Attributes::VALUE | Attributes::POINTER | Attributes::ALLOCATABLE;
                    first_problem([
                        (
                            !matches!(procedure.kind, ProcedureKind::Module { .. } | ProcedureKind::External),
                            "must be a module procedure",
                        ),
                        (
                            object.ty.base != Type::Derived(id),
                            "must have a dummy argument of its type, declared with TYPE",
                        ),
                        (
                            dummy.attributes.intersects(others) || dummy.is_intent_out(),
                            "cannot have an OPTIONAL, VALUE, INTENT(OUT), allocatable or pointer dummy argument",
                        ),
                        (is_repeated, "has a dummy argument of the same rank as another's"),
                    ])
                }
            };
            if let Some(problem) = problem {
                self.error(entity.span, format!("the final subroutine '{}' {problem}", entity.name));
            } else if matches!(procedure.kind, ProcedureKind::External) {
                let message = format!("the final subroutine '{}' should be a module procedure", entity.name);
                self.report(Diagnostic::portability("portability", entity.span, message));
            }
        }
    }
}
