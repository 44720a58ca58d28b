//! DO constructs.

use ir::Comparison;
use tree::{Block, ConstructId, DoControl, LoopControl};

use super::Constructs;
use crate::emit::Control;
use crate::expr::CountedLoops;

impl Constructs<'_> {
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
        let remaining = self.b.variable(range.count);
        let step = self.b.variable(range.step);
        let goes_on = |lower: &mut Self| {
            let less = lower.b.i64(-1);
            let remaining = lower.advance(remaining, less);
            lower.b.compare_int(Comparison::Gt, remaining, 0)
        };
        self.repeat_while(goes_on, |lower| {
            body(lower);
            let ty = lower.b.ty(range.step);
            let variable = lower.symbol_place(range.variable);
            let step = lower.b.load(ty, step);
            lower.step(&variable, step);
        });
    }
}
