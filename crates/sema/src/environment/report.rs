//! Reporting errors. Those about an expression give the one that stands in for it.

use source::{Diagnostic, Span};
use tree::{Expr, SymbolId};

use super::Environment;
use crate::wording::{describe, subject, with_declaration, with_declaration_of};

impl Environment<'_> {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    /// Reports an error, and gives the expression that stands in for the faulty one.
    pub fn invalid(&mut self, span: Span, message: impl Into<String>) -> Expr {
        self.error(span, message);
        Expr::error(span)
    }

    /// Reports "'x' `problem`", with the declaration of x.
    pub fn reject(&mut self, expr: &Expr, problem: &str) -> Expr {
        let diagnostic = Diagnostic::error(expr.span, format!("{} {problem}", subject(self.program, expr)));
        let diagnostic = with_declaration_of(self.program, diagnostic, expr);
        self.report(diagnostic);
        Expr::error(expr.span)
    }

    /// `fits` says whether the expression has the type that `expected` names.
    pub fn require_scalar(&mut self, expr: Expr, fits: bool, what: &str, expected: &str) -> Expr {
        if expr.is_error() || (fits && expr.rank == 0) {
            return expr;
        }
        let message = format!("{what} must be a scalar {expected}, not {}", describe(self.program, &expr));
        let diagnostic = with_declaration_of(self.program, Diagnostic::error(expr.span, message), &expr);
        self.report(diagnostic);
        Expr::error(expr.span)
    }

    pub fn reject_listed(&mut self, symbol: SymbolId, span: Span, problem: &str, place: impl std::fmt::Display) {
        let message = format!("'{}' {problem}, so it cannot be in {place}", self.program[symbol].name);
        self.report(with_declaration(self.program, Diagnostic::error(span, message), symbol));
    }

    /// For what gfortran and flang both refuse, but old compilers took: an error, unless the program is said to be old.
    pub fn unless_legacy(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        match self.options.legacy || self.options.dec {
            true => Diagnostic::warning("legacy", span, message),
            false => Diagnostic::error(span, message).help("-std=legacy accepts this"),
        }
    }

    pub fn error_unless_legacy(&mut self, span: Span, message: impl Into<String>) {
        self.report(self.unless_legacy(span, message));
    }

    pub fn unsupported(&mut self, span: Span, what: &str) {
        self.report(Diagnostic::not_yet_implemented(span, what));
    }

    pub fn missing_parameter(&mut self, ty: SymbolId, name: &str, span: Span) {
        self.error(span, format!("the parameter '{name}' of type '{}' needs a value", self.program[ty].name));
    }
}
