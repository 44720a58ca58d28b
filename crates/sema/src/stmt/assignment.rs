//! Intrinsic, defined and masked assignment.

use fold::is_convertible;
use source::{Diagnostic, Span};
use syntax::ast::{self, Executable};
use tree::{ASSUMED_RANK, Assignment, Attributes, Block, Construct, Expr, StmtKind, Type};

use super::{ConstructKind, LabelKind, construct_statement};
use crate::checker::Checker;

impl Checker<'_> {
    pub(super) fn assignment(&mut self, written: &ast::Assignment, span: Span) -> Option<StmtKind> {
        let variable = self.assignment_target(&written.target);
        let value = self.hollerith_as(&written.value, variable.ty).unwrap_or_else(|| self.any_expr(&written.value));
        if variable.is_error() || value.is_error() {
            return None;
        }
        if let Some(mask) = self.exec.mask.clone() {
            if variable.rank == 0 {
                self.reject(&variable, "is a scalar, but WHERE assigns to arrays");
                return None;
            }
            self.check_conformable(&mask, &variable, variable.span, "the mask and the variable").then_some(())?;
        }
        let is_intrinsic = is_convertible(value.ty, variable.ty)
            && (value.rank == 0 || value.rank == variable.rank)
            && variable.rank != ASSUMED_RANK;
        if is_intrinsic {
            self.warn_of_widened_literal(&written.value, variable.ty);
            self.warn_of_lossy_assignment(&variable, &value);
        }
        let operands = [variable, value];
        let defined = if is_intrinsic { None } else { self.defined_assignment(&operands, span) };
        let assignment = match defined {
            Some(call) => {
                let call = call?;
                if self.exec.mask.is_some() && !self.program[call.characteristics].is_elemental {
                    self.error(span, "a defined assignment in WHERE must be elemental");
                }
                Assignment::Defined(call)
            }
            None => self.intrinsic_assignment(operands, span)?,
        };
        Some(StmtKind::Assignment(Box::new(assignment)))
    }

    /// An undeclared `name(...)` to the left of `=` is far more likely a forgotten array than a function.
    fn assignment_target(&mut self, target: &ast::Expr) -> Expr {
        if let ast::ExprKind::Reference(ast::Reference { name, parts }) = &target.kind
            && let Some(ast::Part::Arguments(arguments, _)) = parts.first()
            && arguments.iter().all(|argument| argument.as_expr().is_some())
            && self.find(name.as_str()).is_none_or(|symbol| self.may_become_procedure(symbol))
        {
            self.lookup_or_declare(name);
        }
        self.designator(target)
    }

    fn intrinsic_assignment(&mut self, operands: [Expr; 2], span: Span) -> Option<Assignment> {
        let [variable, value] = &operands;
        self.check_definable(variable).then_some(())?;
        if (variable.ty.derived().is_some() || value.ty.derived().is_some())
            && !self.is_type_compatible(variable.ty, value.ty)
        {
            let [from, to] = self.contrast((value.ty, value.rank), (variable.ty, variable.rank));
            let message = format!("cannot assign {from} to {to}");
            let diagnostic =
                self.explain_operation(Diagnostic::error(span, message), &ast::GenericKind::Assignment, &operands);
            self.report(diagnostic);
            return None;
        }
        let [variable, value] = operands;
        let variable = self.require_value(variable);
        let value = self.assignment_conversion(value, variable.ty);
        if value.is_error() || !self.check_pure_copy(&value) || !self.check_assigned_type(&variable) {
            return None;
        }
        if let Some(difference) = self.length_parameter_difference(&variable, &value) {
            self.reject(&variable, &difference);
            return None;
        }
        if variable.rank == 0 && value.rank > 0 {
            self.reject(
                &variable,
                &format!("is a scalar here, so it cannot be assigned an array of rank {}", value.rank),
            );
            return None;
        }
        self.check_conformable(&variable, &value, span, "the two sides of the assignment").then_some(())?;
        Some(Assignment::Intrinsic { variable, value })
    }

    /// F2018 10.2.1.2.
    fn check_assigned_type(&mut self, variable: &Expr) -> bool {
        let problem = match variable.ty {
            ty if self.is_lock_or_event(ty) => "is a lock or an event, so it cannot be assigned to",
            ty if !ty.is_polymorphic() => return true,
            _ if !self.program.is_allocatable(variable) => {
                "is polymorphic and not allocatable, so it needs a defined assignment"
            }
            _ if self.program.is_coindexed(variable) || self.program.coarray_of(variable).is_some() => {
                "is a polymorphic coarray, so it needs a defined assignment"
            }
            _ => return self.check_pure_deallocation(variable, "assigning to"),
        };
        self.reject(variable, problem);
        false
    }

    /// A pure procedure may not copy the pointers out of an object that it may not modify (F2018 C1594).
    pub(crate) fn check_pure_copy(&mut self, value: &Expr) -> bool {
        let reason = self
            .program
            .base_symbol(value)
            .filter(|_| value.ty.derived().is_some())
            .and_then(|base| self.why_shared_with_impure_code(base));
        match reason {
            Some(reason)
                if self.program.has_subobject_component(value.ty, &|component| component.has(Attributes::POINTER)) =>
            {
                self.error(
                    value.span,
                    format!("a pure procedure cannot copy the pointer components of an object that {reason}"),
                );
                false
            }
            _ => true,
        }
    }

    fn mask(&mut self, mask: &ast::Expr) -> Expr {
        let mask = self.expr(mask);
        if !mask.is_error() && (mask.rank == 0 || !matches!(mask.ty, Type::Logical(_))) {
            return self.invalid(mask.span, format!("a mask must be a logical array, not {}", self.describe(&mask)));
        }
        match self.exec.mask.clone() {
            Some(outer) => _ = self.check_conformable(&outer, &mask, mask.span, "the masks"),
            None if mask.is_error() => {}
            None => self.exec.mask = Some(mask.clone()),
        }
        mask
    }

    fn masked<T>(&mut self, analyse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.exec.mask.clone();
        let result = analyse(self);
        self.exec.mask = outer;
        result
    }

    pub(super) fn where_statement(
        &mut self,
        mask: &ast::Expr,
        assignment: &ast::Stmt<Executable>,
        span: Span,
    ) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::Where, None, span);
        let arm =
            self.masked(|checker| (Some(checker.mask(mask)), checker.statements(std::slice::from_ref(assignment))));
        construct_statement(construct, Construct::Where { arms: vec![arm] })
    }

    pub(super) fn where_construct(&mut self, written: &ast::Where, span: Span) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::Where, written.name.as_ref(), span);
        let arms = self.masked(|checker| {
            let arm = |branch: &ast::Branch<ast::Expr>| {
                (Some(checker.mask(&branch.guard)), checker.branch_block(construct, branch))
            };
            let mut arms: Vec<(Option<Expr>, Block)> = written.branches.iter().map(arm).collect();
            arms.extend(written.otherwise.as_ref().map(|branch| (None, checker.branch_block(construct, branch))));
            arms
        });
        self.define_label(written.end.label, LabelKind::Other);
        construct_statement(construct, Construct::Where { arms })
    }
}
