//! References through an object: type-bound procedures and procedure pointer components.

use fold::reference::Role;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Call, Callee, DispatchObject, Expr, Program};

use super::candidate::{Candidate, choose, has_role, only_undecided};
use crate::environment::Member;
use crate::expr::Expressions;
use crate::expr::designator::is_procedure_member;

impl Expressions<'_> {
    pub(in crate::expr) fn member_function_reference(
        &mut self,
        object: Expr,
        name: &ast::Name,
        member: &Member,
        arguments: &[ast::Argument],
        span: Span,
    ) -> Expr {
        let call = self.member_call(object, name, member, arguments, Role::Function, span);
        self.function_result(call, span)
    }

    pub(super) fn member_subroutine_call(
        &mut self,
        object: Expr,
        name: &ast::Name,
        arguments: &[ast::Argument],
        span: Span,
    ) -> Option<Call> {
        let Some(ty) = object.ty.derived().filter(|_| object.as_designator().is_some()) else {
            if !object.is_error() {
                self.env
                    .reject(&object, &format!("is not an object of a derived type, so it has no procedure '{name}'"));
            }
            return None;
        };
        let member = self.resolver().member(ty, name)?;
        if !is_procedure_member(self.env.program, &member) {
            self.env.error(name.span, format!("'{name}' is not a procedure"));
            return None;
        }
        self.member_call(object, name, &member, arguments, Role::Subroutine, span)
    }

    fn member_call(
        &mut self,
        object: Expr,
        name: &ast::Name,
        member: &Member,
        arguments: &[ast::Argument],
        role: Role,
        span: Span,
    ) -> Option<Call> {
        if object.ty.is_polymorphic()
            && self.env.program.is_coindexed(&object)
            && self.env.program.whole_symbol(&object).is_some_and(|it| self.env.program.corank_of(it) == 0)
        {
            self.env.reject(&object, "is a polymorphic part of a coindexed object, so its procedures cannot be called");
            return None;
        }
        let actuals = self.actuals(arguments)?;
        let ty = object.ty.derived()?;
        let index = match member {
            Member::Binding(index) => *index,
            Member::Generic(indexes) => {
                let candidate = |&index: &usize| {
                    let binding = &self.env.program[ty].bindings[index];
                    Candidate {
                        procedure: binding.procedure,
                        passed: binding.pass.map(|at| (at, object.ty, object.rank)),
                        binding: None,
                    }
                };
                let candidates: Vec<Candidate> = indexes.iter().map(candidate).collect();
                let chosen = choose(self.env.program, &candidates, &actuals, role);
                let Some(chosen) = chosen.or_else(|| only_undecided(self.env.program, &candidates, &actuals, role))
                else {
                    self.report_no_specific(name, &candidates, &actuals, role, span);
                    return None;
                };
                indexes[chosen]
            }
            _ => {
                let pointer = self.select_member(object.clone(), name, member, &[]);
                let component = self.env.program.last_symbol(&pointer)?;
                if !self.check_role(component, role, name) {
                    return None;
                }
                let passed =
                    self.env.program[component].as_procedure()?.pass.map(|at| (at, self.fold_designator(object)));
                return self.checked_call(Callee::Procedure(pointer), component, actuals, passed, span);
            }
        };
        let binding = &self.env.program[ty].bindings[index];
        let procedure = binding.procedure;
        let pass = binding.pass;
        if !has_role(self.env.program, self.env.program[procedure].as_procedure()?.characteristics, role) {
            let problem =
                if role == Role::Function { "a subroutine, not a function" } else { "a function, not a subroutine" };
            self.env.error(name.span, format!("'{name}' is {problem}"));
            return None;
        }
        if pass.is_none() && object.rank > 0 {
            let message = format!("'{name}' is NOPASS, so in standard Fortran its object must be a scalar");
            self.env.report(Diagnostic::portability("nopass-scalar-base", object.span, message));
        }
        let object = self.fold_designator(object);
        let callee = binding_callee(self.env.program, &object, index, name.span)?;
        self.checked_call(callee, procedure, actuals, pass.map(|position| (position, object)), span)
    }
}

/// The procedure itself if the dynamic type cannot change it.
pub(super) fn binding_callee(program: &Program, object: &Expr, index: usize, span: Span) -> Option<Callee> {
    let binding = &program[object.ty.derived()?].bindings[index];
    let is_dynamic = binding.is_deferred || (object.ty.is_polymorphic() && binding.is_overridable);
    if !is_dynamic {
        return Some(Callee::Procedure(program.whole_entity(binding.procedure, span)));
    }
    let object = binding.pass.map_or_else(|| DispatchObject::Unpassed(object.clone()), DispatchObject::Passed);
    Some(Callee::Binding { object, index })
}
