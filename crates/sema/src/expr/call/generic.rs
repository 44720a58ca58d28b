//! Choosing the specific procedure of a generic name, a defined operator or defined assignment (F2018 15.5.5).

use fold::reference::Role;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{ASSUMED_RANK, Argument, Call, Dummy, Expr, ExprKind, ProcedureKind, SymbolId, SymbolKind};

use super::Resolution;
use super::association::Actual;
use super::candidate::{Candidate, choose, explain, only_undecided};
use super::type_bound::binding_callee;
use crate::constraints::Constraints;
use crate::expr::Expressions;

impl Expressions<'_> {
    pub(super) fn resolve_generic_name(
        &mut self,
        name: &ast::Name,
        actuals: &[Actual],
        role: Role,
        span: Span,
    ) -> Option<Resolution> {
        let mut tried = Vec::new();
        let mut declared_intrinsic = None;
        for generic in self.env.generics_and_intrinsics(name.as_str()) {
            if let SymbolKind::Intrinsic(named) = self.env.program[generic].kind {
                if self.intrinsic_accepts(named, actuals, role) {
                    return Some(Resolution::Intrinsic(named));
                }
                declared_intrinsic = Some(named);
                continue;
            }
            let first = tried.len();
            tried.extend(self.resolver().specifics(generic).into_iter().map(Candidate::plain));
            let chosen = choose(self.env.program, &tried[first..], actuals, role).map(|index| tried[first + index]);
            self.refuse_partial_generic(&tried[first..], chosen, actuals, span)?;
            if let Some(chosen) = chosen {
                self.check_only_choice(name, &tried[first..], chosen.procedure, actuals, role);
                return Some(Resolution::Specific(chosen.procedure));
            }
            if let Some(named) = self.env.program[generic].as_generic().and_then(|generic| generic.intrinsic) {
                if self.intrinsic_accepts(named, actuals, role) {
                    return Some(Resolution::Intrinsic(named));
                }
                declared_intrinsic = Some(named);
            }
        }
        if let Some(ty) = self.env.find_type(name.as_str()).filter(|_| role == Role::Function) {
            return Some(Resolution::Constructor(ty));
        }
        if let Some(named) = declared_intrinsic.or_else(|| self.env.intrinsic_named(name.as_str()))
            && (tried.is_empty() || self.intrinsic_accepts(named, actuals, role))
        {
            return Some(Resolution::Intrinsic(named));
        }
        if let Some(index) = only_undecided(self.env.program, &tried, actuals, role) {
            return Some(Resolution::Specific(tried[index].procedure));
        }
        self.report_no_specific(name, &tried, actuals, role, span);
        None
    }

    /// No module has compared the specifics that only USE brings together.
    fn check_only_choice(
        &mut self,
        name: &ast::Name,
        all: &[Candidate],
        chosen: SymbolId,
        actuals: &[Actual],
        role: Role,
    ) {
        let program = &*self.env.program;
        let is_external =
            |id: SymbolId| program[id].as_procedure().is_some_and(|it| matches!(it.kind, ProcedureKind::External));
        let is_apart = |it: &&Candidate| {
            let (one, other) = (&program[it.procedure], &program[chosen]);
            one.scope != other.scope && !(is_external(chosen) && is_external(it.procedure) && one.name == other.name)
        };
        let others: Vec<Candidate> = all.iter().filter(is_apart).copied().collect();
        let Some(rival) = choose(program, &others, actuals, role).map(|index| others[index].procedure) else { return };
        if Constraints::apply(&mut self.env, |it| it.are_ambiguous(name.as_str(), chosen, rival)) {
            let [first, second] = [chosen, rival].map(|id| self.env.program[id].name.clone());
            let message = format!("the generic '{name}' is ambiguous: this reference fits '{first}' and '{second}'");
            self.env.error_unless_legacy(name.span, message);
        }
    }

    /// A generic of gfortran's may lack specific procedures that cannot be used. One of those might come before anything but
    /// a match of the ranks.
    fn refuse_partial_generic(
        &mut self,
        candidates: &[Candidate],
        chosen: Option<Candidate>,
        actuals: &[Actual],
        span: Span,
    ) -> Option<()> {
        let lacking = &self.env.tables.lacking_siblings;
        let Some(obstacle) = candidates.iter().find_map(|it| lacking.get(&it.procedure)) else { return Some(()) };
        let has_array = actuals.iter().any(|actual| actual.value.as_expr().is_some_and(|it| it.rank != 0));
        let program = &*self.env.program;
        let is_elemental = |it: Candidate| {
            program[it.procedure].as_procedure().is_some_and(|it| program[it.characteristics].is_elemental)
        };
        if chosen.is_some_and(|it| !has_array || !is_elemental(it)) {
            return Some(());
        }
        let what =
            format!("this use of a generic that gfortran compiled, since one of its procedures involves {obstacle}");
        self.env.report(Diagnostic::not_yet_implemented(span, &what));
        None
    }

    pub(super) fn report_no_specific(
        &mut self,
        name: &ast::Name,
        tried: &[Candidate],
        actuals: &[Actual],
        role: Role,
        span: Span,
    ) {
        let sort = if role == Role::Function { "function" } else { "subroutine" };
        let diagnostic =
            Diagnostic::error(span, format!("no specific {sort} of the generic '{name}' fits these arguments"));
        let diagnostic = explain(self.env.program, diagnostic, tried, actuals, role);
        self.env.report(diagnostic);
    }

    /// The candidates for an operation or an assignment: a list for each scope, innermost first. The type-bound ones
    /// are in the first.
    fn operation_candidates(&mut self, generic: &ast::GenericKind, operands: &[Expr]) -> Vec<Vec<Candidate>> {
        let interfaces = self.env.generics(generic).into_iter();
        let mut scopes: Vec<Vec<Candidate>> = interfaces
            .map(|generic| self.resolver().specifics(generic).into_iter().map(Candidate::plain).collect())
            .collect();
        for (position, operand) in operands.iter().enumerate() {
            let Some(ty) = operand.ty.derived() else { continue };
            for index in self.resolver().generic_bindings(ty, generic) {
                let binding = &self.env.program[ty].bindings[index];
                if binding.pass == Some(position) {
                    scopes.resize_with(scopes.len().max(1), Vec::new);
                    scopes[0]
                        .push(Candidate { binding: Some((position, index)), ..Candidate::plain(binding.procedure) });
                }
            }
        }
        scopes
    }

    /// The outer `None` says that nothing fits; the inner one that an error was reported.
    fn operation_call(
        &mut self,
        generic: &ast::GenericKind,
        operands: &[Expr],
        role: Role,
        span: Span,
    ) -> Option<Option<Call>> {
        let scopes = self.operation_candidates(generic, operands);
        if scopes.is_empty() {
            return None;
        }
        let actuals: Vec<Actual> = operands.iter().cloned().map(Actual::positional).collect();
        let choice = |scope: &[Candidate]| Some(scope[choose(self.env.program, scope, &actuals, role)?]);
        let (scope, chosen) = scopes.iter().find_map(|scope| Some((scope, choice(scope)?)))?;
        if self.refuse_partial_generic(scope, Some(chosen), &actuals, span).is_none() {
            return Some(None);
        }
        Some(match chosen.binding {
            Some((position, index)) => {
                let callee = binding_callee(self.env.program, &operands[position], index, span)?;
                self.checked_call(callee, chosen.procedure, actuals, None, span)
            }
            None => self.direct_call(chosen.procedure, actuals, span, span),
        })
    }

    /// None if no function defines the operation for these operands.
    pub(in crate::expr) fn defined_operation(
        &mut self,
        generic: &ast::GenericKind,
        operands: &[Expr],
        span: Span,
    ) -> Option<Expr> {
        let call = self.operation_call(generic, operands, Role::Function, span)?;
        Some(self.function_result(call, span))
    }

    /// The outer `None` says that no subroutine defines the assignment; the inner one that an error was reported.
    pub fn defined_assignment(&mut self, operands: &[Expr; 2], span: Span) -> Option<Option<Call>> {
        let Some(mut call) = self.operation_call(&ast::GenericKind::Assignment, operands, Role::Subroutine, span)?
        else {
            return Some(None);
        };
        // A pointer or an allocatable dummy argument needs the entity itself, not a copy of its value.
        let takes_value = matches!(self.env.program[call.characteristics].dummies.get(1),
            Some(Dummy::Entity(dummy)) if !self.env.program[*dummy].is_allocatable_or_pointer());
        if let Some(Argument::Expr(value)) = call.args.get_mut(1)
            && takes_value
            && self.env.program.is_variable(value)
            && value.rank != ASSUMED_RANK
        {
            *value = Expr { kind: ExprKind::Parentheses(Box::new(value.clone())), ..*value };
        }
        Some(Some(call))
    }

    pub fn explain_operation(
        &mut self,
        diagnostic: Diagnostic,
        generic: &ast::GenericKind,
        operands: &[Expr],
    ) -> Diagnostic {
        let tried = self.operation_candidates(generic, operands).concat();
        let actuals: Vec<Actual> = operands.iter().cloned().map(Actual::positional).collect();
        let role = if *generic == ast::GenericKind::Assignment { Role::Subroutine } else { Role::Function };
        explain(self.env.program, diagnostic, &tried, &actuals, role)
    }
}
