//! Directives in MLIR's `omp` dialect. Each region holds one call, so translation has little to outline.

use ir::openmp::{self, Clause, Construct, Directive};
use melior::ir::{Block, BlockLike, BlockRef, Region, RegionLike};

use super::function::{Body, Lowered};
use super::symbols::Declared;
use super::vocabulary::Named;
use super::{Unit, Value};

type Selector = fn(Clause) -> bool;

const UNUSED: Selector = |_| false;

/// The operation's name, and which clauses go in each of its groups of operands.
fn operation(directive: &Directive) -> (&'static str, &'static [Selector]) {
    const IF: Selector = |clause| clause == Clause::If;
    match directive {
        Directive::Parallel(_) => {
            ("omp.parallel", &[UNUSED, UNUSED, IF, |clause| clause == Clause::NumThreads, UNUSED, UNUSED])
        }
        Directive::Teams => {
            const COUNT: Selector = |clause| clause == Clause::NumTeams;
            const LIMIT: Selector = |clause| clause == Clause::ThreadLimit;
            ("omp.teams", &[UNUSED, UNUSED, UNUSED, UNUSED, COUNT, UNUSED, UNUSED, LIMIT])
        }
        Directive::Loop { .. } => {
            ("omp.wsloop", &[UNUSED, UNUSED, UNUSED, UNUSED, UNUSED, UNUSED, |clause| clause == Clause::Chunk])
        }
        Directive::Task => {
            const DEPEND: Selector = |clause| matches!(clause, Clause::Depend(_));
            const FINAL: Selector = |clause| clause == Clause::Final;
            const PRIORITY: Selector = |clause| clause == Clause::Priority;
            const EVENT: Selector = |clause| clause == Clause::Event;
            ("omp.task", &[UNUSED, UNUSED, DEPEND, FINAL, IF, UNUSED, PRIORITY, UNUSED, EVENT])
        }
        Directive::Single => ("omp.single", &[UNUSED; 4]),
        Directive::Taskgroup => ("omp.taskgroup", &[UNUSED; 3]),
        Directive::Masked => ("omp.masked", &[|clause| clause == Clause::Filter]),
        Directive::Critical(_) => ("omp.critical", &[]),
        Directive::Ordered => ("omp.ordered.region", &[]),
        Directive::Barrier => ("omp.barrier", &[]),
        Directive::Flush => ("omp.flush", &[]),
        Directive::Taskwait => ("omp.taskwait", &[]),
        Directive::Taskyield => ("omp.taskyield", &[]),
    }
}

/// The IR's names for kinds are the dialect's, but for their case.
fn spelling(kind: impl std::fmt::Debug) -> String {
    format!("{kind:?}").to_lowercase()
}

impl<'c> Unit<'c, '_> {
    fn declare_critical(&self, name: &str) {
        self.declare(name, || {
            self.top_level().effect("omp.critical.declare", &[], &[("sym_name", self.words.string(name))]);
            Declared::Data
        });
    }
}

impl<'c> Body<'c, '_> {
    pub fn openmp(&self, construct: &Construct) {
        let b = &self.b;
        let words = self.b.words;
        words.context.get_or_load_dialect("omp");
        let (name, groups) = operation(&construct.directive);
        let groups: Vec<_> = groups.iter().map(|&selector| self.clause_operands(construct, selector)).collect();
        let mut attributes = self.directive_attributes(construct);
        if groups.len() > 1 {
            let sizes: Vec<_> = groups.iter().map(|group| group.len() as i32).collect();
            attributes.push(("operandSegmentSizes", words.i32_array(&sizes)));
        }
        let mut operation = b.start(name, &attributes).add_operands(&groups.concat());
        if let Some(body) = &construct.body {
            // Constants and slots are made on first use, and belong to the function.
            body.args.iter().for_each(|&arg| _ = self.get(arg));
            let region = match self.clause_operands(construct, |clause| clause == Clause::Count)[..] {
                [count] => self.loop_nest(count, body),
                _ => self.region(|_| {
                    self.call_value(body.callee, body.signature, &body.args, ir::Inlining::Default);
                    b.effect("omp.terminator", &[], &[]);
                }),
            };
            operation = operation.add_regions([region]);
        }
        b.finish(operation);
    }

    fn clause_operands(&self, construct: &Construct, selector: Selector) -> Vec<Value<'c>> {
        construct.clauses.iter().filter(|(clause, _)| selector(*clause)).map(|&(_, value)| self.scalar(value)).collect()
    }

    fn directive_attributes(&self, construct: &Construct) -> Vec<Named<'c>> {
        let words = self.b.words;
        let kind = |sort: &str, kind: String| words.spelled(&format!("#omp<{sort} {kind}>"));
        match &construct.directive {
            Directive::Parallel(Some(bind)) => vec![("proc_bind_kind", kind("procbindkind", spelling(bind)))],
            Directive::Loop { schedule, is_monotonic, is_ordered } => {
                let mut attributes =
                    vec![("nowait", words.unit), ("schedule_kind", kind("schedulekind", spelling(schedule)))];
                attributes.extend(is_monotonic.then(|| ("schedule_mod", kind("sched_mod", "monotonic".into()))));
                attributes.extend(is_ordered.then(|| ("ordered", words.i64(0))));
                attributes
            }
            Directive::Single => vec![("nowait", words.unit)],
            Directive::Critical(name) => {
                self.unit.declare_critical(name);
                vec![("name", words.symbol(name))]
            }
            Directive::Task => {
                let kinds = construct.clauses.iter().filter_map(|(clause, _)| match clause {
                    Clause::Depend(kind) => Some(format!("#omp<clause_task_depend(taskdepend{})>", spelling(kind))),
                    _ => None,
                });
                let kinds: Vec<_> = kinds.map(|kind| words.spelled(&kind)).collect();
                Vec::from_iter((!kinds.is_empty()).then(|| ("depend_kinds", words.array(&kinds))))
            }
            _ => Vec::new(),
        }
    }

    /// A region of one block, which `fill` writes.
    fn region(&self, fill: impl FnOnce(BlockRef<'c, 'c>)) -> Region<'c> {
        let region = Region::new();
        let block = region.append_block(Block::new(&[]));
        let outside = self.b.block.replace(block);
        fill(block);
        self.b.block.set(outside);
        region
    }

    fn loop_nest(&self, count: Value<'c>, body: &openmp::Body) -> Region<'c> {
        let b = &self.b;
        let bounds = [self.size(0), count, self.size(1)];
        let iteration = self.region(|block| {
            let index = Lowered::Scalar(block.add_argument(b.words.int_type(64), b.location.get()));
            let args: Vec<_> = [index].into_iter().chain(body.args.iter().map(|&arg| self.get(arg))).collect();
            self.call_with(body.callee, body.signature, &args, ir::Inlining::Default);
            b.effect("omp.yield", &[], &[]);
        });
        self.region(|_| _ = b.finish(b.start("omp.loop_nest", &[]).add_operands(&bounds).add_regions([iteration])))
    }
}
