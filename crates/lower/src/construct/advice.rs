//! Hands what directives ask for a statement on to its loops and calls.

use ir::{Inlining, Inst, LoopTraits, Op, Unroll};
use tree::{Advice, Construct, DoControl, Stmt, StmtKind, Unrolling};

use super::Constructs;

impl Constructs<'_> {
    /// Runs `emit`, which lowers the statement.
    pub(super) fn with_advice(&mut self, statement: &Stmt, emit: impl FnOnce(&mut Self)) {
        let Some(&advice) = self.program.advice.get(&statement.span).filter(|_| self.choices.follows_advice) else {
            return emit(self);
        };
        self.b.open_block();
        emit(self);
        let mut code = self.b.close_block();
        if let Some(is_wanted) = advice.inline {
            advise_calls(&mut code, if is_wanted { Inlining::Always } else { Inlining::Never });
        }
        match &statement.kind {
            StmtKind::Assignment(_) => advise_innermost(&mut code, advice),
            StmtKind::Construct(_, construct) => match &**construct {
                Construct::Do { control: DoControl::Counted(_), is_entered: false, .. } => {
                    advise_last(&mut code, 1, advice)
                }
                Construct::Do { control: DoControl::Concurrent { header, .. }, .. } => {
                    advise_last(&mut code, header.controls.len(), advice);
                }
                Construct::Where { .. } | Construct::Forall { .. } => advise_innermost(&mut code, advice),
                _ => {}
            },
            _ => {}
        }
        self.b.append(code);
    }
}

/// A directive within a construct has been applied already, and prevails.
fn advise_calls(code: &mut [Inst], wanted: Inlining) {
    ir::for_each_inst(code, &mut |inst| {
        if let Op::Call { inlining: inlining @ Inlining::Default, .. } = &mut inst.op {
            *inlining = wanted;
        }
    });
}

/// The loop that is `depth` deep. Any before it on each level evaluate its bounds.
fn advise_last(code: &mut [Inst], depth: usize, advice: Advice) {
    let last = code.iter_mut().rev().find_map(|inst| if let Op::Loop(this) = &mut inst.op { Some(this) } else { None });
    match last {
        Some(this) if depth > 1 => advise_last(&mut this.body, depth - 1, advice),
        Some(this) => advise(&mut this.traits, advice),
        None => {}
    }
}

/// An array statement has had its dependences dealt with, so IVDEP has nothing to add.
fn advise_innermost(code: &mut [Inst], advice: Advice) {
    ir::for_each_inst(code, &mut |inst| {
        if let Op::Loop(this) = &mut inst.op
            && !ir::any_inst(&this.body, &mut |inner| matches!(inner.op, Op::Loop(_)))
        {
            advise(&mut this.traits, Advice { ivdep: false, ..advice });
        }
    });
}

fn advise(traits: &mut LoopTraits, advice: Advice) {
    traits.ivdep = advice.ivdep;
    traits.settled = advice.keeps_nest;
    traits.vectorize = advice.vectorize;
    traits.unroll = advice.unroll.map(|unrolling| match unrolling {
        Unrolling::Freely => Unroll::Freely,
        Unrolling::By(factor) => Unroll::By(factor),
    });
}
