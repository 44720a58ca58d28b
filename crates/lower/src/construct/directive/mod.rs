//! OpenMP. The block of each construct becomes a function, which a directive of the IR runs.
//!
//! Private copies and reductions are ordinary code around and in those functions, so every kind of variable works
//! with every construct.

mod atomic;
mod cancel;
mod device;
mod environment;
mod exclusion;
mod grid;
mod launch;
mod league;
mod loops;
mod reduction;
mod region;
mod simd;
mod task;
mod team;
mod workshare;

use ir::openmp::{Clause, Directive};
use tree::openmp::{Construct, ConstructKind, Standalone};

use super::Constructs;

impl Constructs<'_> {
    pub(super) fn openmp_construct(&mut self, construct: &Construct) {
        let ends_region = std::mem::take(&mut self.enclosing.ends_region);
        let block = |lower: &mut Self| lower.with_data_environment(construct, |lower| lower.block(&construct.body));
        let is_of_grid = self.enclosing.kernel.is_some_and(|kernel| kernel.has_in_grid(construct));
        match &construct.kind {
            ConstructKind::Teams(_) if is_of_grid => block(self),
            ConstructKind::Parallel { .. } if is_of_grid => self.threads_of_grid(block),
            ConstructKind::Parallel { condition, num_threads, proc_bind, copyin } => {
                let clauses = self.clauses([(Clause::If, condition), (Clause::NumThreads, num_threads)]);
                self.parallel(construct, clauses, *proc_bind, copyin);
            }
            ConstructKind::Teams(teams) => self.teams(teams, block),
            ConstructKind::Device(device) => self.device_construct(construct, device),
            ConstructKind::Loop { sharing, collapse, is_simd } => {
                self.loop_construct(construct, sharing, *collapse, *is_simd, ends_region)
            }
            ConstructKind::Sections { nowait } => self.sections(construct, *nowait || ends_region),
            ConstructKind::Section => block(self),
            ConstructKind::Single { copyprivate, nowait } => self.single(copyprivate, *nowait, block),
            ConstructKind::Workshare { nowait } => {
                self.with_data_environment(construct, |lower| lower.workshare(&construct.body));
                self.barrier_unless(*nowait);
            }
            ConstructKind::Scope { nowait } => {
                block(self);
                self.barrier_unless(*nowait);
            }
            ConstructKind::Masked { filter } => {
                let clauses = self.clauses([(Clause::Filter, filter)]);
                self.directive_with_block(Directive::Masked, clauses, block);
            }
            ConstructKind::Critical { name } => self.critical(name.as_deref().unwrap_or_default(), block),
            ConstructKind::Ordered => self.directive_with_block(Directive::Ordered, Vec::new(), block),
            ConstructKind::Task(task) => self.task(construct, task),
            ConstructKind::Taskgroup => self.taskgroup(block),
            ConstructKind::Atomic(atomic) => self.atomic(atomic, &construct.body),
        }
    }

    pub(super) fn standalone_directive(&mut self, directive: &Standalone) {
        match directive {
            Standalone::Barrier => self.barrier(),
            Standalone::Flush => self.directive(Directive::Flush, Vec::new(), None),
            Standalone::Taskwait => self.directive(Directive::Taskwait, Vec::new(), None),
            Standalone::Taskyield => self.directive(Directive::Taskyield, Vec::new(), None),
            Standalone::Cancel { construct, condition } => {
                let activates = condition.as_ref().map_or(self.b.bool(true), |it| self.condition(it));
                self.cancel(*construct, activates);
            }
            Standalone::CancellationPoint(construct) => {
                let activates = self.b.bool(false);
                self.cancel(*construct, activates);
            }
            Standalone::Source => self.doacross_source(),
            Standalone::Sink(sinks) => sinks.iter().for_each(|sink| self.doacross_sink(sink)),
        }
    }
}
