//! DO constructs, and the loops of implied DO lists and FORALL.

use ir::{BinaryOp, Comparison, Value};
use tree::{
    Assignment, Base, Block, ConcurrentHeader, ConstructId, DoControl, Expr, ExprKind, LoopControl, Part, StmtKind,
    Subscript, SymbolId,
};

use crate::expr::Designated;
use crate::value::{Place, Scalar};
use crate::{Lower, walk};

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

impl Lower<'_> {
    pub fn loop_range(&mut self, control: &LoopControl) -> Range {
        self.scoped(|lower| {
            let (start, end) = (lower.number(&control.start), lower.number(&control.end));
            let step = match &control.step {
                Some(step) => lower.number(step),
                None => {
                    let one = lower.b.i32(1);
                    lower.b.convert(lower.b.ty(start), one)
                }
            };
            lower.check_step(control.variable, step);
            Range { variable: control.variable, start, step, count: lower.trip_count(start, end, step) }
        })
    }

    pub fn counted_loop(&mut self, control: &LoopControl, body: impl FnOnce(&mut Self)) {
        let range = self.loop_range(control);
        self.range_loop(&range, body);
    }

    pub fn range_loop(&mut self, range: &Range, body: impl FnOnce(&mut Self)) {
        let (variable, location) = (self.symbol_place(range.variable), self.b.location);
        self.store(&variable, range.start);
        self.repeat(range.count, |lower, _| {
            lower.guarding_variable(range.variable, &variable, |lower| {
                lower.scoped(body);
                lower.b.location = location;
            });
            lower.step(&variable, range.step);
        });
        self.b.location = location;
    }

    fn step(&mut self, variable: &Place, step: Value) {
        let value = self.load(&Scalar::Memory(variable.clone()));
        let wraps = self.options.wrapv && matches!(self.b.ty(value), ir::Type::Int(_));
        let next = self.b.binary(if wraps { BinaryOp::WrappingAdd } else { BinaryOp::Add }, value, step);
        self.store(variable, next);
    }

    pub(super) fn do_construct(&mut self, id: ConstructId, control: &DoControl, body: &Block, is_entered: bool) {
        let iteration = |lower: &mut Self| lower.with_cycle(id, |lower| lower.block(body));
        match control {
            DoControl::Forever => self.repeat_while(|lower| lower.b.bool(true), iteration),
            DoControl::While(condition) => self.repeat_while(|lower| lower.number(condition), iteration),
            DoControl::Counted(control) if is_entered => self.entered_loop(control, iteration),
            DoControl::Counted(control) => self.counted_loop(control, iteration),
            DoControl::Concurrent { header, locals, .. } => {
                let ranges = self.concurrent_ranges(header, body);
                self.concurrent_loops(&ranges, header.mask.as_ref(), &mut |lower| {
                    for (local, outside) in locals {
                        lower.concurrent_local(*local, outside.as_ref());
                    }
                    iteration(lower);
                });
            }
        }
    }

    /// A loop that control leaves and enters again keeps its whole state in slots.
    fn entered_loop(&mut self, control: &LoopControl, body: impl FnOnce(&mut Self)) {
        let range = self.loop_range(control);
        let variable = self.symbol_place(range.variable);
        self.store(&variable, range.start);
        let (remaining, step) = (self.b.variable(range.count), self.b.variable(range.step));
        let goes_on = |lower: &mut Self| {
            let less = lower.b.i64(-1);
            let remaining = lower.advance(remaining, less);
            lower.b.compare_int(Comparison::Gt, remaining, 0)
        };
        self.repeat_while(goes_on, |lower| {
            body(lower);
            let (variable, step) = (lower.symbol_place(range.variable), lower.b.load(lower.b.ty(range.step), step));
            lower.step(&variable, step);
        });
    }

    /// Outermost first. The order is free, so the index that walks through adjacent elements goes innermost.
    pub fn concurrent_ranges(&mut self, header: &ConcurrentHeader, body: &Block) -> Vec<Range> {
        let mut ranges: Vec<Range> = header.controls.iter().map(|control| self.loop_range(control)).collect();
        ranges.sort_by_cached_key(|range| uses_as_first_subscript(body, range.variable));
        ranges
    }

    pub fn concurrent_loops(&mut self, ranges: &[Range], mask: Option<&Expr>, body: &mut dyn FnMut(&mut Self)) {
        match (ranges.split_first(), mask) {
            (Some((range, inner)), _) => self.range_loop(range, |lower| lower.concurrent_loops(inner, mask, body)),
            (None, Some(mask)) => {
                let holds = self.condition(mask);
                self.both_branches(holds, body, |_| {});
            }
            (None, None) => body(self),
        }
    }

    fn concurrent_local(&mut self, local: SymbolId, initial: Option<&Expr>) {
        let symbol = &self.program[local];
        let Some(outside) = initial.filter(|_| symbol.as_object().is_some()) else {
            return self.declare_local(local, &mut Vec::new());
        };
        let storage = match self.handle(outside) {
            Some(original) => {
                let (copy, size) = (self.temporary_handle(&original), self.b.i64(original.size() as i64));
                self.b.copy(copy.address, original.address, size, false);
                Designated::Handle(copy)
            }
            None => {
                let original = self.place(outside);
                let copy = self.copy_of(&crate::array::ArrayValue::in_memory(original.clone()));
                Designated::Place(copy.with_bounds_of(&original))
            }
        };
        self.frame.variables.insert(local, crate::unit::Variable { storage, presence: None });
    }
}
