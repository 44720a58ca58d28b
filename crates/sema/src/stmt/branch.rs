//! The statements that branch, return or stop.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Expr, Label, ScopeKind, StmtKind, Type};

use super::LabelUse;
use crate::checker::Checker;

impl Checker<'_> {
    fn branch_targets(&mut self, labels: &[ast::Label]) -> Vec<Label> {
        labels.iter().map(|&label| self.label(label, LabelUse::Branch)).collect()
    }

    pub(super) fn arithmetic_if(&mut self, value: &ast::Expr, labels: [ast::Label; 3]) -> Option<StmtKind> {
        let value = self.expr(value);
        let fits = matches!(value.ty, Type::Integer(_) | Type::Real(_));
        let value = Box::new(self.require_scalar(value, fits, "the value of an arithmetic IF", "integer or real"));
        Some(StmtKind::ArithmeticIf { value, labels: labels.map(|label| self.label(label, LabelUse::Branch)) })
    }

    pub(super) fn computed_go_to(&mut self, labels: &[ast::Label], index: &ast::Expr) -> Option<StmtKind> {
        let selector = Box::new(self.integer_expr(index, "the index of a computed GO TO"));
        Some(StmtKind::ComputedGoTo { selector, labels: self.branch_targets(labels) })
    }

    fn label_variable(&mut self, name: &ast::Name) -> Expr {
        let variable = self.reference(name, &[], name.span);
        let fits = matches!(variable.ty, Type::Integer(4..)) && self.program.is_variable(&variable);
        self.require_scalar(variable, fits, "what holds a label", "integer variable of at least 32 bits")
    }

    pub(super) fn assign_label(&mut self, label: ast::Label, variable: &ast::Name) -> Option<StmtKind> {
        let variable = Box::new(self.label_variable(variable));
        let label = self.label(label, LabelUse::Assign);
        self.check_definable(&variable).then_some(StmtKind::AssignLabel { variable, label })
    }

    pub(super) fn assigned_go_to(&mut self, name: &ast::Name, labels: &[ast::Label]) -> Option<StmtKind> {
        let variable = Box::new(self.label_variable(name));
        if labels.is_empty() {
            self.exec.labels.unlisted_go_tos.insert(variable.span, self.exec.nesting.place);
        }
        let labels = self.branch_targets(labels);
        Some(StmtKind::AssignedGoTo { variable, labels })
    }

    pub(super) fn return_statement(&mut self, alternate: Option<&ast::Expr>, span: Span) -> Option<StmtKind> {
        self.check_outside_sealed_construct("RETURN", span);
        if self.program[self.unit_scope()].kind == ScopeKind::MainProgram {
            self.report(Diagnostic::portability("program-return", span, "RETURN in a main program is an extension"));
        }
        let Some(alternate) = alternate else { return Some(StmtKind::Return(None)) };
        if self.current_characteristics().is_none_or(|characteristics| characteristics.result.is_some()) {
            self.error(alternate.span, "only a subroutine has alternate returns");
            return None;
        }
        Some(StmtKind::Return(Some(Box::new(self.integer_expr(alternate, "an alternate return")))))
    }

    fn stop_code(&mut self, code: Option<&ast::Expr>) -> Option<Box<Expr>> {
        let code = self.expr(code?);
        let fits = matches!(code.ty, Type::Integer(_) | Type::Character(1));
        Some(Box::new(self.require_scalar(code, fits, "a stop code", "integer or default string")))
    }

    pub(super) fn stop(
        &mut self,
        is_error: bool,
        code: Option<&ast::Expr>,
        quiet: Option<&ast::Expr>,
        span: Span,
    ) -> Option<StmtKind> {
        if !is_error && self.in_pure_procedure() {
            self.report(Diagnostic::error(span, "a pure procedure cannot STOP").help("use ERROR STOP"));
        } else if !is_error {
            self.check_outside_sealed_construct("STOP", span);
        }
        let code = self.stop_code(code);
        let quiet = quiet.map(|quiet| Box::new(self.logical_expr(quiet, "QUIET=")));
        Some(StmtKind::Stop { is_error, code, quiet })
    }

    pub(super) fn pause(&mut self, code: Option<&ast::Expr>, span: Span) -> Option<StmtKind> {
        if self.in_pure_procedure() {
            self.error(span, "a pure procedure cannot PAUSE");
        }
        Some(StmtKind::Pause(self.stop_code(code)))
    }
}
