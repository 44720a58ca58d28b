//! DISPATCH, which steers the choice of a variant for one call.

use source::Span;
use syntax::ast::openmp::{self as ast, ClauseKind};
use syntax::ast::{ArgumentValue, Executable, ExprKind};
use tree::intrinsic::Intrinsic;
use tree::{Block, Expr, StmtKind, Type};

use super::combiner::assignment;
use super::{OpenMp, implied_call, unlabelled};

/// What DISPATCH says of its call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dispatch {
    WithContext,
    NoContext,
    NoVariants,
}

/// The name of the procedure in a statement that DISPATCH can have.
fn dispatched_name(statement: &Executable) -> Option<Span> {
    match statement {
        Executable::Call(call) => Some(call.procedure.name.span),
        Executable::Assignment(assignment) => match &assignment.value.kind {
            ExprKind::Reference(reference) if !reference.parts.is_empty() => Some(reference.name.span),
            _ => None,
        },
        _ => None,
    }
}

impl OpenMp<'_, '_> {
    /// NOWAIT only permits. What IS_DEVICE_PTR names is no address of the host, so adjusting it changes nothing.
    pub(super) fn dispatch(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let (directive, span) = (&written.directive, written.directive.span);
        let ([statement], Some(name)) = (&written.body[..], dispatched_name(&written.body.first()?.kind)) else {
            self.env.error(span, "DISPATCH must be followed by a CALL, or by the assignment of a function's result");
            return None;
        };
        let device = self.clauses().integer_clause(directive, ClauseKind::Device);
        if let (Some(_), Executable::Call(call)) = (&device, &statement.kind)
            && call.arguments.iter().any(|it| matches!(it.value, ArgumentValue::Label(_)))
        {
            self.env.error(statement.span, "an alternate return cannot leave a DISPATCH construct that has DEVICE");
        }
        let mut block = Block::new();
        if directive.has(ClauseKind::Depend) {
            block.push(unlabelled(self.wait_for_dependences(directive)?, span));
        }
        self.execution.regions.dispatch = Some((name, Dispatch::WithContext));
        let usual = self.statements().block(&written.body);
        let mut arms = Vec::new();
        for (kind, mode) in
            [(ClauseKind::Novariants, Dispatch::NoVariants), (ClauseKind::Nocontext, Dispatch::NoContext)]
        {
            let Some(condition) = directive.clause(kind).and_then(ast::Clause::expr) else { continue };
            let condition = self.exprs().logical_expr(condition, &format!("the condition of {kind}"));
            self.execution.regions.dispatch = Some((name, mode));
            let call = self.statements().statement(&statement.kind, None, statement.span);
            arms.push((condition, Vec::from_iter(call.map(|it| unlabelled(it, statement.span)))));
        }
        self.execution.regions.dispatch = None;
        let call = self.choice(arms, usual, span);
        block.extend(match device {
            Some(number) => self.with_default_device(number, call, span),
            None => call,
        });
        self.grouped(block, span)
    }

    fn with_default_device(&mut self, number: Expr, mut block: Block, span: Span) -> Block {
        let ty = Type::Integer(4);
        let earlier = self.env.implied_loop_variable("device", ty, span);
        self.execution.regions.note_loop_variable(self.env.program, earlier);
        let earlier = self.env.program.whole_entity(earlier, span);
        let change =
            |new| assignment(earlier.clone(), implied_call(Intrinsic::ChangeDefaultDevice, vec![Some(new)], ty, span));
        block.insert(0, change(number));
        block.push(change(earlier.clone()));
        block
    }
}
