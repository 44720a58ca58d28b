//! The statements that branch, return or stop.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Expr, Label, ScopeKind, StmtKind, Type};

use super::Statements;
use super::labels::LabelUse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Termination {
    Normal,
    Error,
}

impl Statements<'_, '_> {
    pub fn branch_targets(&mut self, labels: &[ast::Label]) -> Vec<Label> {
        labels.iter().map(|&label| self.label(label, LabelUse::Branch)).collect()
    }

    pub(super) fn arithmetic_if(&mut self, value: &ast::Expr, labels: [ast::Label; 3]) -> Option<StmtKind> {
        let value = self.exprs().expr(value);
        let fits = matches!(value.ty, Type::Integer(_) | Type::Real(_));
        let value = Box::new(self.env.require_scalar(value, fits, "the value of an arithmetic IF", "integer or real"));
        Some(StmtKind::ArithmeticIf { value, labels: labels.map(|label| self.label(label, LabelUse::Branch)) })
    }

    pub(super) fn computed_go_to(&mut self, labels: &[ast::Label], index: &ast::Expr) -> Option<StmtKind> {
        let selector = Box::new(self.exprs().integer_expr(index, "the index of a computed GO TO"));
        Some(StmtKind::ComputedGoTo { selector, labels: self.branch_targets(labels) })
    }

    fn label_variable(&mut self, name: &ast::Name) -> Expr {
        let variable = self.exprs().reference(name, &[], name.span);
        let fits = matches!(variable.ty, Type::Integer(4..)) && self.env.program.is_variable(&variable);
        self.env.require_scalar(variable, fits, "what holds a label", "integer variable of at least 32 bits")
    }

    pub(super) fn assign_label(&mut self, label: ast::Label, variable: &ast::Name) -> Option<StmtKind> {
        let variable = Box::new(self.label_variable(variable));
        let label = self.label(label, LabelUse::Assign);
        self.exprs().check_definable(&variable).then_some(StmtKind::AssignLabel { variable, label })
    }

    pub(super) fn assigned_go_to(&mut self, name: &ast::Name, labels: &[ast::Label]) -> Option<StmtKind> {
        let variable = Box::new(self.label_variable(name));
        if labels.is_empty() {
            self.execution.labels.unlisted_go_tos.insert(variable.span, self.execution.nesting.place);
        }
        let labels = self.branch_targets(labels);
        Some(StmtKind::AssignedGoTo { variable, labels })
    }

    pub(super) fn return_statement(&mut self, alternate: Option<&ast::Expr>, span: Span) -> Option<StmtKind> {
        self.check_outside_sealed_construct("RETURN", span);
        if self.env.program[self.env.unit_scope()].kind == ScopeKind::MainProgram {
            self.env.report(Diagnostic::portability(
                "program-return",
                span,
                "RETURN in a main program is an extension",
            ));
        }
        let Some(alternate) = alternate else { return Some(StmtKind::Return(None)) };
        if self.env.current_characteristics().is_none_or(|characteristics| characteristics.result.is_some()) {
            self.env.error(alternate.span, "only a subroutine has alternate returns");
            return None;
        }
        Some(StmtKind::Return(Some(Box::new(self.exprs().integer_expr(alternate, "an alternate return")))))
    }

    fn stop_code(&mut self, code: Option<&ast::Expr>) -> Option<Box<Expr>> {
        let code = self.exprs().expr(code?);
        let fits = matches!(code.ty, Type::Integer(_) | Type::Character(1));
        Some(Box::new(self.env.require_scalar(code, fits, "a stop code", "integer or default string")))
    }

    pub(super) fn stop(
        &mut self,
        termination: Termination,
        code: Option<&ast::Expr>,
        quiet: Option<&ast::Expr>,
        span: Span,
    ) -> Option<StmtKind> {
        let is_error = termination == Termination::Error;
        if !is_error && self.env.in_pure_procedure() {
            self.env.report(Diagnostic::error(span, "a pure procedure cannot STOP").help("use ERROR STOP"));
        } else if !is_error {
            self.check_outside_sealed_construct("STOP", span);
        }
        let code = self.stop_code(code);
        let quiet = quiet.map(|quiet| Box::new(self.exprs().logical_expr(quiet, "QUIET=")));
        Some(StmtKind::Stop { is_error, code, quiet })
    }

    pub(super) fn pause(&mut self, code: Option<&ast::Expr>, span: Span) -> Option<StmtKind> {
        if self.env.in_pure_procedure() {
            self.env.error(span, "a pure procedure cannot PAUSE");
        }
        Some(StmtKind::Pause(self.stop_code(code)))
    }
}
