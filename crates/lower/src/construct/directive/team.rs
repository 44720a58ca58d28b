//! PARALLEL and SINGLE, and the values that they pass between threads.

use ir::Value;
use ir::openmp::{Clause, Directive};
use tree::openmp::{Cancelled, Construct, ProcBind};
use tree::{Block, Program, SymbolId};

use super::cancel::is_cancelled;
use crate::construct::Constructs;
use crate::emit::Control;
use crate::openmp::{Clauses, libomp};
use crate::query::{as_openmp, walk};

fn makes_tasks(body: &Block) -> bool {
    walk::any_statement(body, &|statement| as_openmp(statement).and_then(Construct::task).is_some())
}

/// Whether a procedure may hand a private variable to a task, and count on a barrier to finish that task.
fn may_lend_privates(program: &Program, construct: &Construct) -> bool {
    !(construct.privates.is_empty() && construct.reductions.is_empty())
        && analysis::accesses(program, &construct.body).calls.iter().any(|call| !program[call.characteristics].is_pure)
}

impl Constructs<'_> {
    pub(super) fn parallel(
        &mut self,
        construct: &Construct,
        clauses: Clauses,
        bind: Option<ProcBind>,
        copyin: &[SymbolId],
    ) {
        let bind = bind.map(|bind| match bind {
            ProcBind::Primary => ir::openmp::ProcBind::Master,
            ProcBind::Close => ir::openmp::ProcBind::Close,
            ProcBind::Spread => ir::openmp::ProcBind::Spread,
        });
        let clauses = self.condition_as_team_size(clauses);
        let primary = (!copyin.is_empty()).then(|| self.instance_table(copyin));
        self.directive_with_block(Directive::Parallel(bind), clauses, |lower| {
            lower.runtime(&abi::program::ENTER_THREAD, &[]);
            lower.enclosing = std::mem::take(&mut lower.enclosing).for_team();
            if let Some(primary) = primary {
                lower.copy_instances(copyin, primary);
                lower.barrier();
            }
            let is_cancellable = is_cancelled(&construct.body, Cancelled::Parallel);
            lower.with_data_environment(construct, |lower| {
                // Tasks may use the private variables, which must therefore outlast them.
                let needs_barrier = is_cancellable || makes_tasks(&construct.body);
                lower.enclosing.is_cancellable = is_cancellable;
                lower.enclosing.ends_region = !needs_barrier
                    && !may_lend_privates(lower.program, construct)
                    && matches!(&construct.body[..], [only] if as_openmp(only).is_some());
                lower.with_cancellation(|lower| {
                    lower.block(&construct.body);
                    lower.barrier_unless(!needs_barrier);
                });
            });
        });
    }

    /// A false IF means a team of one, and libomp before 16 has no entry point for the clause. It takes a size of 0 for none.
    fn condition_as_team_size(&mut self, mut clauses: Clauses) -> Clauses {
        let mut take = |wanted| clauses.iter().position(|it| it.0 == wanted).map(|index| clauses.remove(index).1);
        let Some(condition) = take(Clause::If) else { return clauses };
        let (size, one) = (take(Clause::NumThreads).unwrap_or_else(|| self.b.i64(0)), self.b.i64(1));
        clauses.push((Clause::NumThreads, self.b.select(condition, size, one)));
        clauses
    }

    pub(super) fn single(&mut self, copyprivate: &[SymbolId], nowait: bool, block: impl FnOnce(&mut Self)) {
        if copyprivate.is_empty() {
            self.directive_with_block(Directive::Single, Vec::new(), block);
            return self.barrier_unless(nowait);
        }
        let own = self.instance_table(copyprivate);
        let source = self.broadcast(own, block);
        self.copy_instances(copyprivate, source);
        self.barrier();
    }

    /// One thread runs `block`, and all get its value of `address`.
    pub(super) fn broadcast(&mut self, address: Value, block: impl FnOnce(&mut Self)) -> Value {
        let null = self.b.null();
        let (offer, no) = (self.b.variable(null), self.b.i32(0));
        let has_run = self.b.variable(no);
        self.directive_with_block(Directive::Single, Vec::new(), |lower| {
            lower.scoped(block);
            let yes = lower.b.i32(1);
            lower.b.store(offer, address);
            lower.b.store(has_run, yes);
        });
        self.barrier_unless(!self.enclosing.is_cancellable);
        let has_run = self.b.load(ir::Type::I32, has_run);
        let args = [self.b.i64(8), offer, self.runtime_address(&abi::program::COPY_ADDRESS), has_run];
        self.libomp(&libomp::COPYPRIVATE, &args);
        self.b.load(ir::Type::Ptr, offer)
    }
}
