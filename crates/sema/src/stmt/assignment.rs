//! Intrinsic, defined and masked assignment.

use fold::is_convertible;
use source::{Diagnostic, Span};
use syntax::ast::{self, Executable};
use tree::intrinsic::Intrinsic;
use tree::{ASSUMED_RANK, Assignment, Block, Construct, Expr, ExprKind, StmtKind, Type, shape};

use super::labels::LabelKind;
use super::nesting::ConstructKind;
use super::{Statements, construct_statement};
use crate::conformance::length_parameter_difference;
use crate::environment::integer_constant;
use crate::expr::hollerith_as;
use crate::wording::{contrast, describe};

impl Statements<'_, '_> {
    pub(super) fn assignment(
        &mut self,
        written: &ast::Assignment,
        mask: Option<&Expr>,
        span: Span,
    ) -> Option<StmtKind> {
        let variable = self.assignment_target(&written.target);
        let value = hollerith_as(&self.env, &written.value, variable.ty)
            .unwrap_or_else(|| self.exprs().any_expr(&written.value));
        if variable.is_error() || value.is_error() {
            return None;
        }
        if let Some(mask) = mask {
            if variable.rank == 0 {
                self.env.reject(&variable, "is a scalar, but WHERE assigns to arrays");
                return None;
            }
            self.exprs().check_conformable(mask, &variable, variable.span, "the mask and the variable").then_some(())?;
        }
        let is_intrinsic = is_convertible(value.ty, variable.ty)
            && (value.rank == 0 || value.rank == variable.rank)
            && variable.rank != ASSUMED_RANK;
        if is_intrinsic {
            self.exprs().warn_of_widened_literal(&written.value, variable.ty);
            self.exprs().warn_of_lossy_assignment(&variable, &value);
        }
        let operands = [variable, value];
        let defined = if is_intrinsic { None } else { self.exprs().defined_assignment(&operands, span) };
        let assignment = match defined {
            Some(call) => {
                let call = call?;
                if mask.is_some() && !self.env.program[call.characteristics].is_elemental {
                    self.env.error(span, "a defined assignment in WHERE must be elemental");
                }
                Assignment::Defined(call)
            }
            None if mask.is_some() && operands[0].ty.is_polymorphic() => {
                self.env.reject(&operands[0], "is polymorphic, so WHERE needs a defined assignment for it");
                return None;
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
            && self.env.find(name.as_str()).is_none_or(|symbol| self.env.program.may_become_procedure(symbol))
        {
            self.resolver().lookup_or_declare(name);
        }
        self.exprs().designator(target)
    }

    fn intrinsic_assignment(&mut self, operands: [Expr; 2], span: Span) -> Option<Assignment> {
        let [variable, value] = &operands;
        self.exprs().check_definable(variable).then_some(())?;
        if (variable.ty.derived().is_some() || value.ty.derived().is_some())
            && !self.env.program.is_type_compatible(variable.ty, value.ty)
            && !self.exprs().goes_with_enumeration(value.ty, variable.ty)
        {
            let [from, to] = contrast(self.env.program, (value.ty, value.rank), (variable.ty, variable.rank));
            let message = format!("cannot assign {from} to {to}");
            let diagnostic = self.exprs().explain_operation(
                Diagnostic::error(span, message),
                &ast::GenericKind::Assignment,
                &operands,
            );
            self.env.report(diagnostic);
            return None;
        }
        let [variable, value] = operands;
        let variable = self.exprs().require_value(variable);
        let value = self.exprs().assignment_conversion(value, variable.ty);
        if value.is_error() || !self.exprs().check_pure_copy(&value) || !self.check_assigned_type(&variable) {
            return None;
        }
        if let Some(difference) = length_parameter_difference(self.env.program, &variable, &value) {
            self.env.reject(&variable, &difference);
            return None;
        }
        if variable.rank == 0 && value.rank > 0 {
            self.env.reject(
                &variable,
                &format!("is a scalar here, so it cannot be assigned an array of rank {}", value.rank),
            );
            return None;
        }
        let value = self.fit_transfer(value, &variable);
        self.exprs().check_conformable(&variable, &value, span, "the two sides of the assignment").then_some(())?;
        Some(Assignment::Intrinsic { variable, value })
    }

    /// gfortran does not work out the size of a TRANSFER, so programs have such assignments in branches that never run.
    /// The result gets the size of the variable.
    fn fit_transfer(&mut self, mut value: Expr, variable: &Expr) -> Expr {
        let sizes = [&value, variable].map(|it| shape::size(self.env.program, it).filter(|_| it.rank == 1));
        if let (ExprKind::Intrinsic(call), [Some(own), Some(wanted)]) = (&mut value.kind, sizes)
            && let (Intrinsic::Transfer, [_, _, size @ None]) = (call.id, &mut call.args[..])
            && own != wanted
        {
            let message = format!("TRANSFER gives {own} elements, but the variable has {wanted}");
            self.env.report(Diagnostic::warning("transfer-extent", value.span, message));
            *size = Some(integer_constant(wanted, 8, value.span));
        }
        value
    }

    /// F2018 10.2.1.2.
    fn check_assigned_type(&mut self, variable: &Expr) -> bool {
        if let Some(construct) = self.execution.concurrent_construct()
            && let Some(subroutine) = self.env.program.impure_finalizer(variable.ty, variable.rank)
        {
            let (name, construct) = (&self.env.program[subroutine].name, construct.name());
            self.env
                .reject(variable, &format!("is finalized by the impure '{name}', so {construct} cannot assign to it"));
            return false;
        }
        let problem = match variable.ty {
            ty if self.env.program.is_lock_or_event(ty) => "is a lock or an event, so it cannot be assigned to",
            ty if !ty.is_polymorphic() => return true,
            _ if !self.env.program.is_allocatable(variable) => {
                "is polymorphic and not allocatable, so it needs a defined assignment"
            }
            _ if self.env.program.is_coindexed(variable) || self.env.program.coarray_of(variable).is_some() => {
                "is a polymorphic coarray, so it needs a defined assignment"
            }
            _ => return self.check_pure_deallocation(variable, "assigning to"),
        };
        self.env.reject(variable, problem);
        false
    }

    /// The first valid mask becomes `control`, whose shape all else in the construct must have.
    fn mask(&mut self, mask: &ast::Expr, control: &mut Option<Expr>) -> Expr {
        let mask = self.exprs().expr(mask);
        if !mask.is_error() && (mask.rank == 0 || !matches!(mask.ty, Type::Logical(_))) {
            return self.env.invalid(
                mask.span,
                format!("a mask must be a logical array, not {}", describe(self.env.program, &mask)),
            );
        }
        match control {
            Some(outer) => _ = self.exprs().check_conformable(outer, &mask, mask.span, "the masks"),
            None if mask.is_error() => {}
            None => *control = Some(mask.clone()),
        }
        mask
    }

    pub(super) fn where_statement(
        &mut self,
        mask: &ast::Expr,
        assignment: &ast::Stmt<Executable>,
        outer: Option<&Expr>,
        span: Span,
    ) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::Where, None, span);
        let mut control = outer.cloned();
        let mask = self.mask(mask, &mut control);
        let arm = (Some(mask), self.masked_block(std::slice::from_ref(assignment), control.as_ref()));
        construct_statement(construct, Construct::Where { arms: vec![arm] })
    }

    pub(super) fn where_construct(
        &mut self,
        written: &ast::Where,
        outer: Option<&Expr>,
        span: Span,
    ) -> Option<StmtKind> {
        let construct = self.new_construct(ConstructKind::Where, written.name.as_ref(), span);
        let mut control = outer.cloned();
        let mut arms: Vec<(Option<Expr>, Block)> = Vec::new();
        let was_in_where = std::mem::replace(&mut self.execution.is_in_where, true);
        for branch in &written.branches {
            let mask = self.mask(&branch.guard, &mut control);
            arms.push((Some(mask), self.masked_branch(construct, branch, control.as_ref())));
        }
        arms.extend(
            written.otherwise.as_ref().map(|branch| (None, self.masked_branch(construct, branch, control.as_ref()))),
        );
        self.execution.is_in_where = was_in_where;
        self.define_label(written.end.label, LabelKind::Other);
        construct_statement(construct, Construct::Where { arms })
    }
}
