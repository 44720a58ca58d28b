//! Conversions and comparisons that may not give what the writer expects.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Expr, Real, Scalar, Type};

use super::Expressions;
use crate::wording::describe_type;

fn real_value(expr: &Expr) -> Option<Real> {
    if let Scalar::Real(value) = expr.as_constant()?.as_scalar()? { Some(*value) } else { None }
}

impl Expressions<'_> {
    /// A default real literal has lost its further digits by the time that it is converted to `ty`.
    pub fn warn_of_widened_literal(&mut self, written: &ast::Expr, ty: Type) {
        let (Type::Real(kind) | Type::Complex(kind), default) = (ty, self.env.kinds().real) else { return };
        match &written.kind {
            ast::ExprKind::Unary(_, operand) => self.warn_of_widened_literal(operand, ty),
            ast::ExprKind::Real { text, kind: None } if kind > default && !text.contains(['d', 'q']) => {
                let reported = self.env.diagnostics.as_slice().len();
                let [narrow, wide] = [default, kind]
                    .map(|kind| fold::literal::real(&mut self.env.fold_context(), text, kind, written.span));
                let widened = self.env.converted(narrow, Type::Real(kind));
                self.env.diagnostics.split_off(reported);
                if real_value(&widened) != real_value(&wide) {
                    let message =
                        format!("{text} has only the precision of the default kind, though it is used as kind {kind}");
                    self.env.report(
                        Diagnostic::warning("literal-precision", written.span, message)
                            .help("give it a kind parameter"),
                    );
                }
            }
            _ => {}
        }
    }

    /// `value` is about to be converted and assigned to `variable`.
    pub fn warn_of_lossy_assignment(&mut self, variable: &Expr, value: &Expr) {
        if let Type::Character(_) = variable.ty {
            let length = |expr| tree::shape::length(self.env.program, expr);
            if let Some((room, needed)) = length(variable).zip(length(value)).filter(|(room, needed)| room < needed) {
                let message = format!("a string of length {needed} is cut to {room} in this assignment");
                self.env.report(Diagnostic::warning("character-truncation", value.span, message));
            }
        }
        let may_lose = match (value.ty, variable.ty) {
            (Type::Real(_) | Type::Complex(_), Type::Integer(_)) | (Type::Complex(_), Type::Real(_)) => true,
            (Type::Integer(from), Type::Integer(to))
            | (Type::Real(from) | Type::Complex(from), Type::Real(to) | Type::Complex(to)) => to < from,
            _ => false,
        };
        if may_lose && !self.survives_conversion(value, variable.ty) {
            let from = describe_type(self.env.program, value.ty);
            let to = describe_type(self.env.program, variable.ty);
            self.env.report(Diagnostic::warning(
                "conversion",
                value.span,
                format!("the conversion from {from} to {to} may change the value"),
            ));
        }
    }

    fn survives_conversion(&mut self, value: &Expr, ty: Type) -> bool {
        let Some(original) = value.as_constant() else { return false };
        let reported = self.env.diagnostics.as_slice().len();
        let there = self.env.converted(value.clone(), ty);
        let back = self.env.converted(there, value.ty);
        self.env.diagnostics.split_off(reported);
        back.as_constant().is_some_and(|back| {
            fold::bytes::encode(self.env.program, back) == fold::bytes::encode(self.env.program, original)
        })
    }

    /// Both operands have their common type. A test for zero is usually meant to be exact.
    pub(super) fn warn_of_real_equality(&mut self, operands: [&Expr; 2], span: Span) {
        let is_zero = |operand: &Expr| {
            matches!(
                operand.as_constant().and_then(|it| it.as_scalar()),
                Some(Scalar::Real(Real(0)) | Scalar::Complex(Real(0), Real(0)))
            )
        };
        if matches!(operands[0].ty, Type::Real(_) | Type::Complex(_)) && !operands.into_iter().any(is_zero) {
            self.env.report(Diagnostic::warning(
                "compare-reals",
                span,
                "this comparison of floating-point values is exact",
            ));
        }
    }
}
