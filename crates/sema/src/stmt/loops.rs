//! DO loops, and the loop control that they share with implied DOs.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Block, Construct, ConstructId, DoControl, LoopControl, StmtKind, Type};

use super::labels::LabelUse;
use super::nesting::ConstructKind;
use super::surroundings::ActiveLoop;
use super::{Statements, construct_statement};

impl Statements<'_, '_> {
    pub(super) fn do_construct(&mut self, written: &ast::Do, span: Span) -> Option<StmtKind> {
        let kind = match written.control {
            ast::LoopControl::Concurrent(..) => ConstructKind::DoConcurrent,
            _ if self.execution.regions.is_associated(span) => ConstructKind::OpenMpLoop,
            _ => ConstructKind::Do,
        };
        let construct = self.new_construct(kind, written.name.as_ref(), span);
        if let Some(label) = written.terminal_label {
            self.label(label, LabelUse::Terminal);
        }
        let body = |this: &mut Self| this.loop_body(construct, written, span);
        let (control, body) = match &written.control {
            ast::LoopControl::Forever => (DoControl::Forever, body(self)),
            ast::LoopControl::While(condition) => {
                (DoControl::While(self.exprs().logical_expr(condition, "the condition of DO WHILE")), body(self))
            }
            ast::LoopControl::Counted(bounds) => {
                let (control, body) = self.do_loop(bounds, body);
                (DoControl::Counted(control), body)
            }
            ast::LoopControl::Concurrent(header, locality) => self.do_concurrent(header, locality, body),
        };
        construct_statement(construct, Construct::Do { control, body, is_entered: false })
    }

    fn deleted_feature(&mut self, span: Span, feature: &str) {
        self.env.report(Diagnostic::portability("real-do-controls", span, format!("{feature} is a deleted feature")));
    }

    fn loop_body(&mut self, construct: ConstructId, written: &ast::Do, span: Span) -> Block {
        self.inside(construct, |this| {
            let mut body = this.openmp().loop_statements(&written.body, span);
            if let Some(end) = written.end {
                this.labelled_end(end, &mut body);
            }
            body
        })
    }

    /// Analyses `variable = start, end, step` and then `body`, in which the variable may not be defined.
    pub(super) fn do_loop<T>(
        &mut self,
        bounds: &ast::LoopBounds,
        body: impl FnOnce(&mut Self) -> T,
    ) -> (LoopControl, T) {
        let name = &bounds.variable;
        let counter = self.exprs().reference(name, &[], name.span);
        let fits = matches!(counter.ty, Type::Integer(_) | Type::Real(_));
        let counter = self.env.require_scalar(counter, fits, "a DO variable", "integer");
        if matches!(counter.ty, Type::Real(_)) {
            self.deleted_feature(name.span, "a real DO variable");
        }
        self.exprs().check_definable(&counter);
        let variable = self.env.program.base_symbol(&counter).unwrap_or_else(|| self.env.erroneous_symbol(name));
        self.execution.regions.note_loop_variable(self.env.program, variable);
        let mut limit = |written: &ast::Expr| {
            let limit = self.exprs().expr(written);
            if matches!((limit.ty, counter.ty), (Type::Real(_), Type::Integer(_))) {
                self.deleted_feature(limit.span, "a real limit of a DO loop");
            }
            let fits = matches!(limit.ty, Type::Integer(_) | Type::Real(_));
            let limit = self.env.require_scalar(limit, fits, "a limit of a DO loop", "integer");
            self.exprs().assignment_conversion(limit, counter.ty)
        };
        let start = limit(&bounds.start);
        let end = limit(&bounds.end);
        let step = bounds.step.as_ref().map(limit);
        if let Some(step) = step.as_ref().filter(|step| step.as_i64() == Some(0)) {
            self.env.report(Diagnostic::warning("zero-do-step", step.span, "the step of this loop is zero"));
        }
        self.execution
            .loops
            .push(ActiveLoop { variables: smallvec::smallvec![(variable, name.span)], ..ActiveLoop::default() });
        let body = body(self);
        self.execution.loops.pop();
        (LoopControl { variable, start, end, step }, body)
    }
}
