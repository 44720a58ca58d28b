//! The constructs that replace a loop nest with another: TILE and UNROLL.

use source::Span;
use syntax::ast::openmp::{self as ast, ClauseKind, Item};
use tree::{BinaryOp, Block, Construct, DoControl, LoopControl, Stmt, StmtKind, Type};

use super::loops::rectangular_nest;
use super::{OpenMp, unlabelled};
use crate::stmt::ConstructKind;

/// The control and the body of the counted loop in a block.
fn loop_in(block: &mut Block) -> Option<(&mut LoopControl, &mut Block)> {
    block.iter_mut().find_map(|statement| {
        let StmtKind::Construct(_, construct) = &mut statement.kind else { return None };
        let Construct::Do { control: DoControl::Counted(control), body, .. } = &mut **construct else { return None };
        Some((control, body))
    })
}

impl OpenMp<'_, '_> {
    /// Unrolling changes neither the order of the iterations nor their results, so the optimiser decides on it.
    pub(super) fn transformed_loop(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let span = written.directive.span;
        let sizes = written.directive.clause(ClauseKind::Sizes);
        let sizes = sizes.into_iter().flat_map(|clause| &clause.items).filter_map(Item::as_expr);
        let sizes: Vec<i64> =
            sizes.map(|it| self.clauses().positive_constant(it, ClauseKind::Sizes)).collect::<Option<_>>()?;
        self.check_loop_is_left(written);
        self.canonical_loops(written, 1)?;
        let id = self.statements().new_construct(ConstructKind::OpenMp, None, span);
        let mut nest = self.statements().inside(id, |it| it.block(&written.body));
        if rectangular_nest(&nest).len() < sizes.len() {
            let count = sizes.len();
            self.env.error(
                span,
                format!("TILE needs {count} perfectly nested loops whose limits do not depend on each other"),
            );
            return None;
        }
        let mut floors = Vec::new();
        let mut block = &mut nest;
        for size in sizes {
            let (control, body) = loop_in(block)?;
            floors.push(self.split_loop(control, size, span));
            block = body;
        }
        let nest = floors.into_iter().rfold(nest, |body, control| vec![self.counted_loop(control, body, span)]);
        nest.into_iter().next().map(|statement| statement.kind)
    }

    /// Makes a loop run over one tile, and gives the loop over the tiles.
    fn split_loop(&mut self, control: &mut LoopControl, size: i64, span: Span) -> LoopControl {
        let narrow = control.start.ty;
        // The step from tile to tile, and the distance to the end, may not fit the kind of the loop's own variable.
        let ty = if let Type::Integer(..8) = narrow { Type::Integer(8) } else { Type::Integer(16) };
        let variable = self.env.implied_loop_variable("tile", ty, span);
        self.execution.regions.note_loop_variable(self.env.program, variable);
        let [one, before_last, size] =
            [1, size - 1, size].map(|it| self.env.converted(self.env.default_integer(it, span), ty));
        let [start, end, step] = [control.start.clone(), control.end.clone(), control.step.clone().unwrap_or(one)]
            .map(|limit| self.env.converted(limit, ty));
        let first = self.env.program.whole_entity(variable, span);
        let distance = self.env.operation(BinaryOp::Subtract, end.clone(), first.clone());
        let steps_left = self.env.operation(BinaryOp::Divide, distance, step.clone());
        let steps = self.env.inquire("min", vec![steps_left, before_last], span);
        let length = self.env.operation(BinaryOp::Multiply, steps, step.clone());
        let last = self.env.operation(BinaryOp::Add, first.clone(), length);
        control.start = self.env.converted(first, narrow);
        control.end = self.env.converted(last, narrow);
        LoopControl { variable, start, end, step: Some(self.env.operation(BinaryOp::Multiply, step, size)) }
    }

    pub(super) fn counted_loop(&mut self, control: LoopControl, body: Block, span: Span) -> Stmt {
        let id = self.statements().new_construct(ConstructKind::Do, None, span);
        let construct = Construct::Do { control: DoControl::Counted(control), body, is_entered: false };
        unlabelled(StmtKind::Construct(id, Box::new(construct)), span)
    }
}
