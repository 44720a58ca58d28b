//! Which constructs of a target region become the teams and threads of its grid.
//!
//! No thread of a grid can wait for another. So a team has several only for a loop that is all it runs, and each of them
//! has copies of its own of the team's private variables. Any other parallel region in a kernel has one thread.

use abi::device::Kind;
use analysis::needs;
use tree::intrinsic::Intrinsic;
use tree::openmp::{Construct, ConstructKind, Last, LoopSharing, Ordered, Teams};
use tree::{BinaryOp, Block, DoControl, Expr, ExprKind, Program, Relation, StmtKind};

use crate::query::{as_openmp, is_data_entity, walk};

/// Each is all that the one before it holds.
#[derive(Default)]
pub(crate) struct Levels<'t> {
    pub teams: Option<(&'t Construct, &'t Teams)>,
    /// A loop that the teams share, and their threads do not.
    pub distribute: Option<&'t Construct>,
    /// A parallel region, and the loop that its threads share.
    pub threads: Option<[&'t Construct; 2]>,
    /// Why a parallel region in that place has only one.
    pub obstacle: Option<&'static str>,
}

/// The constructs of [`Levels`] that are lowered in a way of their own, by their identity.
#[derive(Clone, Copy)]
pub(crate) struct InKernel([Option<*const Construct>; 3]);

impl InKernel {
    pub fn has_in_grid(&self, construct: &Construct) -> bool {
        self.0.contains(&Some(construct))
    }
}

/// The value in any kernel of a condition that only asks whether the host runs it, as that of a METADIRECTIVE may.
fn value_on_devices(condition: &Expr) -> Option<bool> {
    let ExprKind::Binary(BinaryOp::Compare(relation @ (Relation::Eq | Relation::Ne)), kind, other) = &condition.kind
    else {
        return None;
    };
    let is_kind = matches!(&kind.kind, ExprKind::Intrinsic(call) if call.id == Intrinsic::DeviceKind);
    (is_kind && other.as_i64() == Some(Kind::Host as i64)).then_some(*relation == Relation::Ne)
}

/// The only construct of a block that does anything.
fn sole<'t>(program: &Program, block: &'t Block) -> Option<&'t tree::Construct> {
    let mut statements = block.iter().filter(|statement| !matches!(statement.kind, StmtKind::Continue));
    let StmtKind::Construct(_, construct) = &statements.next().filter(|_| statements.next().is_none())?.kind else {
        return None;
    };
    match &**construct {
        tree::Construct::Associate { associations, body } if associations.is_empty() => sole(program, body),
        tree::Construct::Block { scope, body }
            if !program[*scope].symbols.iter().any(|&id| is_data_entity(&program[id])) =>
        {
            sole(program, body)
        }
        tree::Construct::If { arms, otherwise } => {
            match arms.iter().find(|arm| value_on_devices(&arm.0) != Some(false)) {
                Some((condition, chosen)) => value_on_devices(condition).and_then(|_| sole(program, chosen)),
                None => sole(program, otherwise),
            }
        }
        other => Some(other),
    }
}

fn sole_directive<'t>(program: &Program, block: &'t Block) -> Option<&'t Construct> {
    if let tree::Construct::OpenMp(construct) = sole(program, block)? { Some(construct) } else { None }
}

/// What the collapsed loops of a construct hold.
fn iteration<'t>(program: &Program, construct: &'t Construct) -> Option<&'t Block> {
    let ConstructKind::Loop { collapse, .. } = construct.kind else { return None };
    (0..collapse).try_fold(&construct.body, |block, _| match sole(program, block)? {
        tree::Construct::Do { control: DoControl::Counted(_), body, .. } => Some(body),
        _ => None,
    })
}

impl<'t> Levels<'t> {
    pub fn of(program: &Program, region: &'t Block) -> Levels<'t> {
        let mut levels = Levels::default();
        let mut next = sole_directive(program, region);
        if let Some(construct @ Construct { kind: ConstructKind::Teams(teams), .. }) = next {
            levels.teams = Some((construct, teams));
            next = sole_directive(program, &construct.body);
        }
        if let Some(construct @ Construct { kind: ConstructKind::Loop { sharing: LoopSharing::Teams(_), .. }, .. }) =
            next
        {
            levels.distribute = Some(construct);
            next = iteration(program, construct).and_then(|block| sole_directive(program, block));
        }
        match next
            .filter(|it| matches!(it.kind, ConstructKind::Parallel { .. }))
            .map(|it| levels.shared_loop(program, region, it))
        {
            Some(Ok(threads)) => levels.threads = Some(threads),
            Some(Err(obstacle)) => levels.obstacle = Some(obstacle),
            None => {
                let is_parallel = |it: &Construct| matches!(it.kind, ConstructKind::Parallel { .. });
                let has_parallel = walk::any_statement(region, &|it| as_openmp(it).is_some_and(is_parallel));
                levels.obstacle = has_parallel.then_some("it is not all that its team runs");
            }
        }
        levels
    }

    fn shared_loop(
        &self,
        program: &Program,
        region: &Block,
        parallel: &'t Construct,
    ) -> Result<[&'t Construct; 2], &'static str> {
        let ConstructKind::Parallel { condition, num_threads, copyin, .. } = &parallel.kind else {
            unreachable!("it is parallel")
        };
        let Some(
            the_loop @ Construct {
                kind: ConstructKind::Loop { sharing: LoopSharing::Threads { ordered, .. }, .. }, ..
            },
        ) = sole_directive(program, &parallel.body)
        else {
            return Err("it holds something else than one loop");
        };
        let is_ordering =
            |it: &tree::openmp::Private| it.last == Last::Assigned || it.is_first && it.last == Last::Iteration;
        if *ordered != Ordered::No || !copyin.is_empty() || the_loop.privates.iter().any(is_ordering) {
            return Err("its threads would have to wait for each other");
        }
        let definitions = analysis::accesses(program, region).definitions;
        let changes = |expr: &Expr| definitions.iter().any(|&(id, _)| analysis::reads_value(program, expr, id));
        if condition.iter().chain(num_threads).any(changes) {
            return Err("its number of threads is not known before the kernel starts");
        }
        for outer in self.teams.iter().map(|it| it.0).chain(self.distribute) {
            let inside = needs(program, iteration(program, outer).unwrap_or(&outer.body));
            if outer.privates.iter().any(|private| inside.defines(private.variable)) {
                return Err("its threads define a variable that is private to their team");
            // With the number of their team, they could hand data from one iteration to the next.
            } else if self.distribute.is_some() && inside.calls_impure_procedure {
                return Err("it is inside DISTRIBUTE, and calls a procedure that is not pure");
            }
        }
        Ok([parallel, the_loop])
    }

    pub fn in_kernel(&self) -> InKernel {
        let [parallel, the_loop] = self.threads.map_or([None; 2], |threads| threads.map(Some));
        InKernel([self.teams.map(|it| it.0), parallel, the_loop].map(|level| level.map(std::ptr::from_ref)))
    }

    /// Outermost first.
    pub fn constructs(&self) -> impl Iterator<Item = &'t Construct> + use<'t> {
        self.teams.map(|it| it.0).into_iter().chain(self.distribute).chain(self.threads.into_iter().flatten())
    }

    /// Its teams share that loop too.
    pub fn is_composite(&self) -> bool {
        self.threads.is_some_and(|[_, the_loop]| the_loop.is_distributed())
    }
}
