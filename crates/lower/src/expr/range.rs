//! Loop controls, of constructs and of implied DOs alike (F2023 11.1.7.4).

use std::ops::DerefMut;

use ir::{BinaryOp, Comparison, Value};
use tree::{
    Assignment, Base, Block, ConcurrentHeader, Expr, ExprKind, LoopControl, Part, StmtKind, Subscript, SymbolId,
};

use super::Evaluator;
use crate::emit::Control;
use crate::memory::{Place, Scalar};
use crate::query::walk;

/// A loop control whose expressions have been evaluated.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub variable: SymbolId,
    pub start: Value,
    pub step: Value,
    /// It may be negative.
    pub count: Value,
}

/// How often the assignments of a block use an index in a first subscript.
fn uses_as_first_subscript(body: &Block, index: SymbolId) -> usize {
    let is_index =
        |expr: &Expr| matches!(expr.as_designator().map(|x| &x.base), Some(Base::Symbol(id)) if *id == index);
    let mut uses = 0;
    for statement in body {
        let StmtKind::Assignment(assignment) = &statement.kind else { continue };
        let Assignment::Intrinsic { variable, value } = &**assignment else { continue };
        for expr in [variable, value] {
            walk::each(expr, &mut |expr| {
                if let ExprKind::Designator(designator) = &expr.kind
                    && let Some(Part::Subscripts(subscripts)) = designator.parts.last()
                    && let Some(Subscript::Scalar(first)) = subscripts.first()
                {
                    uses += usize::from(walk::any(first, is_index));
                }
            });
        }
    }
    uses
}

impl Evaluator<'_> {
    pub fn loop_range(&mut self, control: &LoopControl) -> Range {
        self.scoped(|lower| {
            let start = lower.number(&control.start);
            let end = lower.number(&control.end);
            let step = match &control.step {
                Some(step) => lower.number(step),
                None => {
                    let one = lower.b.i32(1);
                    lower.convert_like(start, one)
                }
            };
            lower.check_step(control.variable, step);
            Range { variable: control.variable, start, step, count: lower.trip_count(start, end, step) }
        })
    }

    pub fn step(&mut self, variable: &Place, step: Value) {
        let value = self.load(&Scalar::Memory(variable.clone()));
        let wraps = self.options.wrapv && matches!(self.b.ty(value), ir::Type::Int(_));
        let next = self.b.binary(if wraps { BinaryOp::WrappingAdd } else { BinaryOp::Add }, value, step);
        self.store(variable, next);
    }

    /// Outermost first. The order is free, so the index that walks through adjacent elements goes innermost.
    pub fn concurrent_ranges(&mut self, header: &ConcurrentHeader, body: &Block) -> Vec<Range> {
        let mut ranges: Vec<Range> = header.controls.iter().map(|control| self.loop_range(control)).collect();
        ranges.sort_by_cached_key(|range| uses_as_first_subscript(body, range.variable));
        ranges
    }

    /// Under `-fcheck=do`, the value that the body of a loop must leave in its variable.
    fn guard_variable(&mut self, variable: &Place) -> Option<Value> {
        self.options.checks.do_loops.then(|| self.load_stored(variable))
    }

    fn check_unchanged(&mut self, id: SymbolId, variable: &Place, before: Value) {
        let after = self.load_stored(variable);
        let has_changed = self.b.compare(Comparison::Ne, before, after);
        let name = &self.program[id].name;
        self.trap_if(has_changed, |_| match variable.ty.base {
            tree::Type::Real(_) => (format!("the DO variable '{name}' was changed inside its loop"), Vec::new()),
            _ => {
                (format!("the DO variable '{name}' was changed from {{}} to {{}} inside its loop"), vec![before, after])
            }
        });
    }
}

/// For [`Evaluator`] and any layer above it: a body gets the same layer that its caller has.
pub(crate) trait CountedLoops<'a>: Control<'a> {
    fn evaluator(&mut self) -> &mut Evaluator<'a>;

    fn counted_loop(&mut self, control: &LoopControl, body: impl FnOnce(&mut Self)) {
        let range = self.evaluator().loop_range(control);
        self.range_loop(&range, body);
    }

    fn range_loop(&mut self, range: &Range, body: impl FnOnce(&mut Self)) {
        let variable = self.evaluator().symbol_place(range.variable);
        let location = self.emitter().b.location;
        self.evaluator().store(&variable, range.start);
        self.repeat(range.count, |lower, _| {
            let before = lower.evaluator().guard_variable(&variable);
            lower.scoped(body);
            lower.emitter().b.location = location;
            if let Some(before) = before {
                lower.evaluator().check_unchanged(range.variable, &variable, before);
            }
            lower.evaluator().step(&variable, range.step);
        });
        self.emitter().b.location = location;
    }

    fn concurrent_loops(&mut self, ranges: &[Range], mask: Option<&Expr>, body: &mut dyn FnMut(&mut Self)) {
        match (ranges.split_first(), mask) {
            (Some((range, inner)), _) => self.range_loop(range, |lower| lower.concurrent_loops(inner, mask, body)),
            (None, Some(mask)) => {
                let holds = self.evaluator().condition(mask);
                self.both_branches(holds, body, |_| {});
            }
            (None, None) => body(self),
        }
    }
}

impl<'a> CountedLoops<'a> for Evaluator<'a> {
    fn evaluator(&mut self) -> &mut Evaluator<'a> {
        self
    }
}

impl<'a, L: Control<'a> + DerefMut<Target: CountedLoops<'a>>> CountedLoops<'a> for L {
    fn evaluator(&mut self) -> &mut Evaluator<'a> {
        (**self).evaluator()
    }
}
