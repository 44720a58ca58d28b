//! Conditional arguments (F2023 15.5.2.3).
//!
//! While a reference is checked, such an argument is a `Conditional` whose values may be any actual argument, with an
//! untyped `Null` for `.NIL.`. The reference then becomes a choice between references, so lowering never sees one.

use fold::reference::{self, Meaning};
use source::{Diagnostic, Span};
use syntax::ast;
use tree::intrinsic::Named;
use tree::{Argument, Attributes, Call, Dummy, Expr, ExprKind, StmtKind, SymbolId, Type};

use super::association::Actual;
use crate::conformance::Passing;
use crate::expr::Expressions;
use crate::wording::{argument_name, with_declaration};

/// Each conditional argument multiplies the references.
const MOST_REFERENCES: usize = 1024;

fn is_nil(expr: &Expr) -> bool {
    expr.ty == Type::None
}

/// What a conditional argument chooses among. Any other expression is its own only choice.
pub(super) fn choices(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Conditional(operands) => operands[1..].iter().flat_map(choices).collect(),
        _ => vec![expr],
    }
}

/// One that stands for all in type, rank and attributes.
pub(super) fn representative(expr: &Expr) -> &Expr {
    match expr.kind {
        ExprKind::Conditional(_) => choices(expr).into_iter().find(|choice| !is_nil(choice)).unwrap_or(expr),
        _ => expr,
    }
}

/// The first condition among the arguments, with the reference that is made if it holds and if it does not.
fn split_at_condition(call: &Call) -> Option<(Expr, [Call; 2])> {
    let (position, operands) = call.args.iter().enumerate().find_map(|(position, argument)| match argument {
        Argument::Expr(Expr { kind: ExprKind::Conditional(operands), .. }) => Some((position, operands)),
        _ => None,
    })?;
    let [condition, chosen, other] = (**operands).clone();
    let with = |choice: Expr| {
        let mut call = call.clone();
        call.args[position] = if is_nil(&choice) { Argument::Absent } else { Argument::Expr(choice) };
        call
    };
    Some((condition, [with(chosen), with(other)]))
}

/// A reference to a subroutine, or one for each outcome of a condition among its arguments.
pub(crate) enum Chosen {
    One(StmtKind),
    Either(Expr, Box<[Chosen; 2]>),
}

impl Chosen {
    pub(super) fn of_call(call: Call) -> Chosen {
        match split_at_condition(&call) {
            Some((condition, calls)) => Chosen::Either(condition, Box::new(calls.map(Chosen::of_call))),
            None => Chosen::One(StmtKind::Call(Box::new(call))),
        }
    }
}

/// As [`split_at_condition`], for an intrinsic procedure. An argument of which only the value counts is left whole.
pub(super) fn split_intrinsic(
    named: Named,
    actuals: &[reference::Actual],
) -> Option<(Expr, [Vec<reference::Actual>; 2])> {
    const OF_VARIABLES: [&str; 7] =
        ["allocated", "associated", "c_loc", "is_contiguous", "lbound", "present", "ubound"];
    let needs_variable = named.is_subroutine() || OF_VARIABLES.contains(&named.name());
    let (position, operands) = actuals.iter().enumerate().find_map(|(position, actual)| {
        let ExprKind::Conditional(operands) = &actual.value.kind else { return None };
        let has_no_value = choices(&actual.value).into_iter().any(|it| is_nil(it) || it.rank == tree::ASSUMED_RANK);
        (needs_variable || has_no_value).then_some((position, operands))
    })?;
    let [condition, chosen, other] = (**operands).clone();
    // A list may leave out DIM and go on by position.
    let is_skipped =
        |at: usize| actuals.get(at).is_some_and(|it| it.keyword.is_none() && !matches!(it.value.ty, Type::Integer(_)));
    let dummies = named.dummies().iter().enumerate().filter(|&(at, dummy)| dummy.name != "dim" || !is_skipped(at));
    let dummies: Vec<_> = dummies.map(|(_, dummy)| dummy).collect();
    let with = |value: Expr| {
        let mut actuals = actuals.to_vec();
        if !is_nil(&value) {
            actuals[position].value = value;
            return actuals;
        }
        for (later, actual) in actuals.iter_mut().enumerate().skip(position + 1).filter(|(_, it)| it.keyword.is_none())
        {
            actual.keyword = dummies.get(later).filter(|dummy| !dummy.is_repeated).map(|dummy| dummy.name.into());
        }
        actuals.remove(position);
        actuals
    };
    Some((condition, [with(chosen), with(other)]))
}

impl Expressions<'_> {
    pub(super) fn conditional_argument(
        &mut self,
        branches: &[(ast::Expr, ast::Expr)],
        otherwise: &ast::Expr,
        span: Span,
    ) -> Expr {
        let argument = self.conditional_chain(branches, otherwise, span);
        match argument.ty {
            Type::None => self.env.invalid(span, "a conditional argument needs a choice other than .NIL."),
            _ => argument,
        }
    }

    fn conditional_chain(&mut self, branches: &[(ast::Expr, ast::Expr)], otherwise: &ast::Expr, span: Span) -> Expr {
        let Some(((condition, chosen), rest)) = branches.split_first() else { return self.choice(otherwise) };
        let condition = self.logical_expr(condition, "a condition");
        let chosen = self.choice(chosen);
        let other = self.conditional_chain(rest, otherwise, span);
        let (ty, rank) = match (is_nil(&chosen), is_nil(&other)) {
            (false, false) => (self.conditional_type(&chosen, &other, span), chosen.rank),
            (true, _) => (other.ty, other.rank),
            (_, true) => (chosen.ty, chosen.rank),
        };
        if condition.is_error() || ty == Type::Error {
            return Expr::error(span);
        }
        Expr { kind: ExprKind::Conditional(Box::new([condition, chosen, other])), ty, rank, span }
    }

    fn choice(&mut self, written: &ast::Expr) -> Expr {
        if matches!(written.kind, ast::ExprKind::Nil) {
            return Expr { kind: ExprKind::Null(None), ty: Type::None, rank: 0, span: written.span };
        }
        let choice = self.any_expr(written);
        if self.env.program.is_variable(&choice) { choice } else { self.require_value(choice) }
    }

    /// A choice of a conditional expression. A bare pointer result would make that [a reference](tree::Program::function_result).
    pub(in crate::expr) fn value_of_choice(&mut self, choice: Expr) -> Expr {
        let span = choice.span;
        let is_reference = self.env.program.function_result(&choice).is_some() && self.env.program.is_pointer(&choice);
        if is_reference { self.env.parenthesize(choice, span) } else { choice }
    }

    /// A conditional argument where only its value matters. Any other expression is unchanged.
    pub(in crate::expr) fn chosen_value(&mut self, argument: Expr) -> Expr {
        let ExprKind::Conditional(operands) = argument.kind else { return argument };
        if operands.iter().any(|choice| is_nil(choice) || choice.rank == tree::ASSUMED_RANK) {
            return self
                .env
                .invalid(argument.span, "only an argument of a procedure can be .NIL. or have an assumed rank");
        }
        let operands = (*operands).map(|operand| {
            let value = self.chosen_value(operand);
            let value = self.require_value(value);
            self.value_of_choice(value)
        });
        if operands.iter().any(Expr::is_error) {
            return Expr::error(argument.span);
        }
        self.env.folded(ExprKind::Conditional(Box::new(operands)), argument.ty, argument.rank, argument.span)
    }

    pub(super) fn check_conditional_argument(
        &mut self,
        procedure: SymbolId,
        dummy: SymbolId,
        argument: Expr,
        passing: Passing,
    ) -> Option<Argument> {
        let entity = &self.env.program[dummy];
        let identifying = Attributes::TARGET | Attributes::OPTIONAL | Attributes::POINTER | Attributes::ALLOCATABLE;
        let needs_only_value =
            entity.is_intent_in() && !entity.attributes.intersects(identifying) && argument.rank == 0;
        for choice in choices(&argument) {
            if !is_nil(choice) {
                self.check_argument(procedure, Dummy::Entity(dummy), Actual::positional(choice.clone()), passing)?;
            } else if !self.env.program[dummy].has(Attributes::OPTIONAL) {
                let message = format!(
                    "{} is not optional, so it cannot be .NIL.",
                    argument_name(self.env.program, procedure, dummy)
                );
                self.env.report(with_declaration(self.env.program, Diagnostic::error(choice.span, message), dummy));
                return None;
            }
        }
        if !needs_only_value {
            return Some(Argument::Expr(argument));
        }
        let span = argument.span;
        let value = self.chosen_value(argument);
        Some(Argument::Expr(self.env.parenthesize(value, span)))
    }

    pub(super) fn check_choice_count<'e>(&mut self, arguments: impl Iterator<Item = &'e Expr>, span: Span) -> bool {
        let conditionals = arguments.filter(|it| matches!(it.kind, ExprKind::Conditional(_)));
        let count = conditionals.fold(1, |count: usize, argument| count.saturating_mul(choices(argument).len()));
        if count > MOST_REFERENCES {
            let message =
                format!("the conditional arguments of a reference may have at most {MOST_REFERENCES} combinations");
            self.env.error(span, message);
        }
        count <= MOST_REFERENCES
    }

    pub(super) fn chosen_function_reference(&mut self, call: Call, ty: Type, rank: usize, span: Span) -> Expr {
        let Some((condition, calls)) = split_at_condition(&call) else {
            return Expr { kind: ExprKind::Call(Box::new(call)), ty, rank, span };
        };
        let [chosen, other] = calls.map(|call| self.chosen_function_reference(call, ty, rank, span));
        Expr { kind: ExprKind::Conditional(Box::new([condition, chosen, other])), ty, rank, span }
    }
}
