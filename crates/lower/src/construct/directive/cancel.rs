//! Cancellation, and the barriers that look for it.

use ir::Value;
use ir::openmp::Directive;
use tree::openmp::{Cancelled, Standalone};
use tree::{Block, StmtKind};

use crate::construct::Constructs;
use crate::emit::Control;
use crate::openmp::libomp;
use crate::query::walk;

/// Whether a block may cancel a construct of this sort, or see that it is cancelled.
pub(super) fn is_cancelled(body: &Block, sort: Cancelled) -> bool {
    walk::any_statement(body, &|statement| {
        matches!(&statement.kind, StmtKind::OpenMp(directive)
            if matches!(**directive, Standalone::Cancel { construct, .. } | Standalone::CancellationPoint(construct)
                if construct == sort))
    })
}

impl Constructs<'_> {
    pub(super) fn barrier(&mut self) {
        if !self.enclosing.is_cancellable {
            return self.directive(Directive::Barrier, Vec::new(), None);
        }
        let is_cancelled = self.libomp(&libomp::CANCEL_BARRIER, &[]).expect("it has a result");
        self.if_nonzero(is_cancelled, Self::leave_cancelled);
    }

    pub(super) fn barrier_unless(&mut self, nowait: bool) {
        if !nowait {
            self.barrier();
        }
    }

    /// Unlike the other constructs with a function of their own, it may hold a barrier that finds the region cancelled.
    pub(super) fn taskgroup(&mut self, block: impl FnOnce(&mut Self)) {
        if !self.enclosing.is_cancellable {
            return self.directive_with_block(Directive::Taskgroup, Vec::new(), block);
        }
        let yes = self.b.bool(true);
        let was_left = self.b.variable(yes);
        self.directive_with_block(Directive::Taskgroup, Vec::new(), |lower| {
            lower.with_cancellation(|lower| {
                lower.scoped(block);
                let no = lower.b.bool(false);
                lower.b.store(was_left, no);
            })
        });
        let was_left = self.b.load(ir::Type::Bool, was_left);
        self.if_then(was_left, Self::leave_cancelled);
    }

    /// A cancellation point, which first cancels the construct if `activates`.
    pub(super) fn cancel(&mut self, construct: Cancelled, activates: Value) {
        // libomp's `kmp_cancel_kind_t`.
        let kind = self.b.i32(match construct {
            Cancelled::Parallel => 1,
            Cancelled::Do => 2,
            Cancelled::Sections => 3,
            Cancelled::Taskgroup => 4,
        });
        let ask = |function| move |lower: &mut Self| lower.libomp(function, &[kind]).expect("it has a result");
        let is_cancelled =
            self.choose(activates, ir::Type::I32, ask(&libomp::CANCEL), ask(&libomp::CANCELLATION_POINT));
        self.if_nonzero(is_cancelled, |lower| {
            match (construct, lower.enclosing.loop_cancelled) {
                // The other threads find out at their next barrier, which this one must therefore meet.
                (Cancelled::Parallel, _) => _ = lower.libomp(&libomp::CANCEL_BARRIER, &[]),
                (Cancelled::Do | Cancelled::Sections, Some(flag)) => {
                    let yes = lower.b.bool(true);
                    lower.b.store(flag, yes);
                }
                _ => {}
            }
            lower.leave_cancelled();
        });
    }
}
