//! DO loops, and the loop control that they share with implied DOs.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{
    Attributes, Block, Construct, ConstructId, DeclaredType, DoControl, Expr, LoopControl, Object, Shape, StmtKind,
    Type,
};

use super::{ConstructKind, LabelUse, construct_statement};
use crate::checker::Checker;

/// The start, end and step of a loop.
pub(crate) type Limits = (Expr, Expr, Option<Expr>);

impl Checker<'_> {
    pub(super) fn do_construct(&mut self, written: &ast::Do, span: Span) -> Option<StmtKind> {
        let kind = match written.control {
            ast::LoopControl::Concurrent(..) => ConstructKind::DoConcurrent,
            _ if self.exec.regions.is_associated(span) => ConstructKind::OpenMpLoop,
            _ => ConstructKind::Do,
        };
        let construct = self.new_construct(kind, written.name.as_ref(), span);
        if let Some(label) = written.terminal_label {
            self.label(label, LabelUse::Terminal);
        }
        let body = |checker: &mut Self| checker.loop_body(construct, written, span);
        let (control, body) = match &written.control {
            ast::LoopControl::Forever => (DoControl::Forever, body(self)),
            ast::LoopControl::While(condition) => {
                (DoControl::While(self.logical_expr(condition, "the condition of DO WHILE")), body(self))
            }
            ast::LoopControl::Counted(bounds) => {
                let (control, body) = self.do_loop(bounds, body);
                (DoControl::Counted(control), body)
            }
            ast::LoopControl::Concurrent(header, locality) => self.do_concurrent(header, locality, body),
        };
        let statement = construct_statement(construct, Construct::Do { control, body, is_entered: false })?;
        Some(self.on_threads(statement, written, span))
    }

    fn deleted_feature(&mut self, span: Span, feature: &str) {
        self.report(Diagnostic::portability("real-do-controls", span, format!("{feature} is a deleted feature")));
    }

    fn loop_body(&mut self, construct: ConstructId, written: &ast::Do, span: Span) -> Block {
        self.inside(construct, |checker| {
            let mut body = checker.loop_statements(&written.body, span);
            if let Some(end) = written.end {
                checker.labelled_end(end, &mut body);
            }
            body
        })
    }

    /// Analyses `variable = start, end, step` and then `body`, in which the variable may not be defined.
    pub(crate) fn do_loop<T>(
        &mut self,
        bounds: &ast::LoopBounds,
        body: impl FnOnce(&mut Self) -> T,
    ) -> (LoopControl, T) {
        let name = &bounds.variable;
        let counter = self.reference(name, &[], name.span);
        let fits = matches!(counter.ty, Type::Integer(_) | Type::Real(_));
        let counter = self.require_scalar(counter, fits, "a DO variable", "integer");
        if matches!(counter.ty, Type::Real(_)) {
            self.deleted_feature(name.span, "a real DO variable");
        }
        self.check_definable(&counter);
        let variable = self.program.base_symbol(&counter).unwrap_or_else(|| self.erroneous_symbol(name));
        self.note_loop_variable(variable);
        let mut limit = |written: &ast::Expr| {
            let limit = self.expr(written);
            if matches!((limit.ty, counter.ty), (Type::Real(_), Type::Integer(_))) {
                self.deleted_feature(limit.span, "a real limit of a DO loop");
            }
            let fits = matches!(limit.ty, Type::Integer(_) | Type::Real(_));
            let limit = self.require_scalar(limit, fits, "a limit of a DO loop", "integer");
            self.assignment_conversion(limit, counter.ty)
        };
        let (start, end, step) = (limit(&bounds.start), limit(&bounds.end), bounds.step.as_ref().map(limit));
        if let Some(step) = step.as_ref().filter(|step| step.as_i64() == Some(0)) {
            self.report(Diagnostic::warning("zero-do-step", step.span, "the step of this loop is zero"));
        }
        self.exec.loop_variables.push((variable, name.span));
        let body = body(self);
        self.exec.loop_variables.pop();
        (LoopControl { variable, start, end, step }, body)
    }

    /// The type of an index of FORALL, DO CONCURRENT or an array constructor.
    pub(crate) fn index_type(&mut self, spec: Option<&ast::TypeSpec>, name: &ast::Name) -> Type {
        let ty = match spec {
            Some(spec) => self.type_spec(spec).base,
            None => self.type_of_name(name).base,
        };
        if matches!(ty, Type::Integer(_) | Type::Error) {
            return ty;
        }
        self.invalid(name.span, format!("the index '{name}' must be an integer, not {}", self.describe_type(ty))).ty
    }

    pub(crate) fn index_limits(&mut self, bounds: &ast::LoopBounds, ty: Type) -> Limits {
        let mut limit = |written: &ast::Expr| {
            let limit = self.integer_expr(written, "a limit of an index");
            self.assignment_conversion(limit, ty)
        };
        let (start, end, step) = (limit(&bounds.start), limit(&bounds.end), bounds.step.as_ref().map(limit));
        match step {
            Some(step) if step.as_i64() == Some(0) => {
                (start, end, Some(self.invalid(step.span, "a step cannot be zero")))
            }
            step => (start, end, step),
        }
    }

    /// Declares an index in the current `Construct` scope.
    pub(crate) fn declare_index(&mut self, name: &ast::Name, ty: Type, (start, end, step): Limits) -> LoopControl {
        let object = Object::new(DeclaredType::plain(ty), Shape::Scalar);
        LoopControl { variable: self.declare_construct_entity(name, object, Attributes::empty()), start, end, step }
    }
}
