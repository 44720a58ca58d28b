//! References to intrinsic procedures: what depends on the place of the reference. The table has the rest.

use fold::reference::{self, Meaning, Role};
use source::{Diagnostic, Span};
use tree::intrinsic::{Intrinsic, Named};
use tree::{Argument, Expr, ExprKind, IntrinsicCall, StmtKind, Type};

use super::association::Actual;
use super::conditional::{Chosen, split_intrinsic};
use crate::expr::Expressions;
use crate::expr::definable::Definition;

/// Fails with the place of an argument that is not a plain expression.
fn plain_actuals(actuals: Vec<Actual>) -> Result<Vec<reference::Actual>, Span> {
    let plain = |actual: Actual| match actual.value {
        Argument::Expr(value) => Ok(reference::Actual { keyword: actual.keyword.map(|it| it.as_str().into()), value }),
        _ => Err(actual.span),
    };
    actuals.into_iter().map(plain).collect()
}

impl Expressions<'_> {
    pub(super) fn intrinsic_accepts(&mut self, named: Named, actuals: &[Actual], role: Role) -> bool {
        plain_actuals(actuals.to_vec())
            .is_ok_and(|actuals| reference::accepts(&self.env.fold_context(), named, &actuals, role))
    }

    fn intrinsic_actuals(&mut self, named: Named, actuals: Vec<Actual>, span: Span) -> Option<Vec<reference::Actual>> {
        self.env.revision().check_revision_of_intrinsic(named.name(), span);
        if named.is_extension() {
            let message = format!("'{}' is not a standard intrinsic procedure", named.name());
            self.env.report(Diagnostic::portability("nonstandard-intrinsic", span, message));
        }
        let refuse = |span| {
            self.env.error(span, format!("the arguments of the intrinsic '{}' must be expressions", named.name()))
        };
        let actuals = plain_actuals(actuals).map_err(refuse).ok()?;
        self.check_choice_count(actuals.iter().map(|actual| &actual.value), span).then_some(actuals)
    }

    fn chosen_values(&mut self, actuals: Vec<reference::Actual>) -> Option<Vec<reference::Actual>> {
        let with_value = |actual: reference::Actual| {
            let value = Some(self.chosen_value(actual.value)).filter(|value| !value.is_error())?;
            Some(reference::Actual { value, ..actual })
        };
        actuals.into_iter().map(with_value).collect()
    }

    pub(super) fn intrinsic_function(&mut self, named: Named, actuals: Vec<Actual>, span: Span) -> Expr {
        if !named.is_function() {
            return self.env.invalid(span, format!("the intrinsic '{}' is a subroutine, not a function", named.name()));
        }
        let Some(actuals) = self.intrinsic_actuals(named, actuals, span) else { return Expr::error(span) };
        self.chosen_intrinsic_function(named, actuals, span)
    }

    fn chosen_intrinsic_function(&mut self, named: Named, actuals: Vec<reference::Actual>, span: Span) -> Expr {
        if let Some((condition, [chosen, other])) = split_intrinsic(named, &actuals) {
            let chosen = self.chosen_intrinsic_function(named, chosen, span);
            if chosen.is_error() {
                return chosen;
            }
            let other = self.chosen_intrinsic_function(named, other, span);
            return match (self.conditional_type(&chosen, &other, span), chosen.rank) {
                (Type::Error, _) => Expr::error(span),
                (ty, rank) => {
                    self.env.folded(ExprKind::Conditional(Box::new([condition, chosen, other])), ty, rank, span)
                }
            };
        }
        let Some(mut actuals) = self.chosen_values(actuals) else { return Expr::error(span) };
        if let Some(result) = self.intrinsic_of_enumeration(named, &mut actuals, span) {
            return result;
        }
        let result = reference::function(&mut self.env.fold_context(), named, actuals, span);
        if let ExprKind::Intrinsic(call) = &result.kind {
            self.check_intrinsic_effects(call, span);
        }
        result
    }

    pub(super) fn intrinsic_subroutine(&mut self, named: Named, actuals: Vec<Actual>, span: Span) -> Option<Chosen> {
        if !named.is_subroutine() {
            self.env.error(span, format!("the intrinsic '{}' is a function, not a subroutine", named.name()));
            return None;
        }
        let actuals = self.intrinsic_actuals(named, actuals, span)?;
        self.chosen_intrinsic_subroutine(named, actuals, span)
    }

    fn chosen_intrinsic_subroutine(
        &mut self,
        named: Named,
        actuals: Vec<reference::Actual>,
        span: Span,
    ) -> Option<Chosen> {
        if let Some((condition, [chosen, other])) = split_intrinsic(named, &actuals) {
            let chosen = self.chosen_intrinsic_subroutine(named, chosen, span)?;
            return Some(Chosen::Either(
                condition,
                Box::new([chosen, self.chosen_intrinsic_subroutine(named, other, span)?]),
            ));
        }
        let call = reference::subroutine(&mut self.env.fold_context(), named, actuals, span)?;
        self.check_intrinsic_effects(&call, span);
        Some(Chosen::One(StmtKind::IntrinsicCall(call)))
    }

    fn check_intrinsic_effects(&mut self, call: &IntrinsicCall, span: Span) {
        if !call.id.is_pure() {
            self.check_impure_reference(call.id.name(), None, span);
        }
        if matches!(call.id, Intrinsic::Associated | Intrinsic::MoveAlloc | Intrinsic::CLoc)
            && let Some(coindexed) =
                call.args.iter().take(2).flatten().find(|argument| self.env.program.is_coindexed(argument))
        {
            self.env.reject(coindexed, &format!("is coindexed, so it cannot be an argument of '{}'", call.id.name()));
        }
        if let (Intrinsic::CFStrpointer, [Some(string), ..]) = (call.id, &call.args[..])
            && !self.env.program.is_simply_contiguous(string)
        {
            self.env.reject(string, "is not simply contiguous, so it cannot be the string of 'c_f_strpointer'");
        }
        for (position, argument) in call.args.iter().enumerate().filter(|(position, _)| call.id.defines(*position)) {
            let definition = match (call.id, position) {
                (Intrinsic::CFPointer | Intrinsic::CFProcpointer | Intrinsic::CFStrpointer, 1)
                | (Intrinsic::MoveAlloc, 0 | 1) => Definition::Association,
                _ => Definition::Value,
            };
            let Some(argument) = argument else { continue };
            if call.id.name().starts_with("co_") && self.env.program.is_coindexed(argument) {
                self.env.reject(argument, &format!("is coindexed, so '{}' cannot define it", call.id.name()));
            }
            if self.check_definition(argument, definition)
                && self.env.program.has_vector_subscript(argument)
                && !call.id.is_elemental()
            {
                self.env.reject(argument, &format!("has a vector subscript, so '{}' cannot define it", call.id.name()));
            }
        }
    }
}
