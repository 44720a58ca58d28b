//! OpenMP directives.
//!
//! A combined construct is a nest of [`Construct`]s, each the only statement of the one around it. Some directives are
//! expressed by others: `loop` is the loop construct that its binding gives; `taskwait depend` is an empty task whose
//! condition is false; a loop with `scan` is a `Single` around the plain loop.
//!
//! A private variable keeps its symbol. Every clause expression is a scalar, evaluated outside its construct.

mod device;

pub use self::device::{Category, DefaultMap, Device, DeviceDirective, Map, MapKind, Mapper};
use super::{Block, Expr, Name, SymbolId};

#[derive(Clone, Debug)]
pub struct Construct {
    pub kind: ConstructKind,
    /// Each variable that is not shared, once, whether a clause or a rule says so. A common block is its members.
    /// Threadprivate variables and those declared inside the construct are not here.
    pub privates: Vec<Private>,
    pub reductions: Vec<Reduction>,
    /// For the copies of the variables in an ALLOCATE clause.
    pub allocators: Vec<(SymbolId, Allocator)>,
    /// No branch enters or leaves it.
    pub body: Block,
}

#[derive(Clone, Debug)]
pub enum ConstructKind {
    Parallel {
        condition: Option<Expr>,
        num_threads: Option<Expr>,
        proc_bind: Option<ProcBind>,
        copyin: Vec<SymbolId>,
    },
    Teams(Teams),
    Device(Box<Device>),
    /// The body is one DO construct with a counted control, and perhaps CONTINUE statements. The first `collapse`
    /// loops are nested in the same way, and the controls of the inner ones do not depend on the outer variables.
    /// Their variables are among the privates.
    Loop {
        sharing: LoopSharing,
        collapse: usize,
        /// It is also a SIMD construct, with no `safelen`, `ordered` or `if` to limit that.
        is_simd: bool,
    },
    /// Each statement of the body is a `Section`.
    Sections {
        nowait: bool,
    },
    Section,
    Single {
        copyprivate: Vec<SymbolId>,
        nowait: bool,
    },
    Workshare {
        nowait: bool,
    },
    /// Only a data environment, with a barrier at its end unless `nowait`.
    Scope {
        nowait: bool,
    },
    /// MASTER has no filter.
    Masked {
        filter: Option<Expr>,
    },
    Critical {
        name: Option<Name>,
    },
    /// Also for `ordered threads`. `ordered simd` is a `Scope`.
    Ordered,
    Task(Task),
    /// `task_reduction` needs no record, since each task combines its own result with the original.
    Taskgroup,
    Atomic(Atomic),
}

#[derive(Clone, Debug)]
pub struct Teams {
    pub condition: Option<Expr>,
    /// The lower bound of `num_teams`, if it has both.
    pub least_teams: Option<Expr>,
    pub num_teams: Option<Expr>,
    pub thread_limit: Option<Expr>,
    /// It only shares out a loop that calls no subroutine, so that the number of teams decides nothing but the speed.
    pub is_plain_loop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcBind {
    Primary,
    Close,
    Spread,
}

/// Who runs the iterations of a loop.
#[derive(Clone, Debug)]
pub enum LoopSharing {
    /// The thread that meets it: a SIMD construct on its own.
    None,
    /// The threads of a team: a DO directive. After `distribute parallel`, `distribution` gives each team a part of
    /// the iterations; there is then no `Teams` loop around it.
    Threads { schedule: Schedule, ordered: Ordered, nowait: bool, distribution: Option<Distribution> },
    /// DISTRIBUTE.
    Teams(Distribution),
    /// TASKLOOP. Each task has the privates and reductions.
    Tasks { task: Box<Task>, division: Division, nogroup: bool },
}

#[derive(Clone, Debug, Default)]
pub struct Distribution {
    /// There is a `dist_schedule`.
    pub is_written: bool,
    pub chunk: Option<Expr>,
}

/// How TASKLOOP divides its iterations among tasks.
#[derive(Clone, Debug)]
pub enum Division {
    Unspecified,
    Grainsize(Expr),
    /// Each task but the last has just so many iterations.
    StrictGrainsize(Expr),
    NumTasks(Expr),
}

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    pub kind: ScheduleKind,
    pub chunk: Option<Expr>,
    pub is_monotonic: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScheduleKind {
    /// Also where there is no clause.
    #[default]
    Auto,
    Static,
    Dynamic,
    Guided,
    Runtime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordered {
    No,
    Regions,
    /// `ordered(n)`: this many loops, nested as the collapsed ones are, have dependences between iterations.
    Doacross(usize),
}

/// `untied`, `mergeable` and `affinity` only permit or advise, and need no record.
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub condition: Option<Expr>,
    pub is_final: Option<Expr>,
    pub priority: Option<Expr>,
    /// Each is a variable, of any rank.
    pub dependences: Vec<(Dependence, Expr)>,
    /// For DETACH, a variable among the privates. Both it and its original get the event when the task is made.
    pub event: Option<SymbolId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependence {
    In,
    /// Also `inout`, which means the same.
    Out,
    MutexInOutSet,
    InOutSet,
}

#[derive(Clone, Debug)]
pub struct Private {
    /// A variable or a procedure pointer.
    pub variable: SymbolId,
    pub is_first: bool,
    pub last: Last,
    /// The step of a linear variable other than a loop's own. It is first and `Last::Iteration` too.
    pub linear_step: Option<Expr>,
}

impl Private {
    /// One that neither takes a value from its original nor gives it one.
    pub fn new(variable: SymbolId) -> Private {
        Private { variable, is_first: false, last: Last::None, linear_step: None }
    }
}

/// What an ALLOCATE directive or clause asks of some storage.
#[derive(Clone, Debug, Default)]
pub struct Allocator {
    /// None for a predefined one, which gives ordinary memory. The constant zero stands for the thread's default.
    pub handle: Option<Expr>,
    /// Zero if there is no ALIGN.
    pub alignment: u64,
}

/// Which value of a private variable the original gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Last {
    None,
    /// That of the last iteration or section.
    Iteration,
    /// `conditional:` that of the last one that assigns to it. It is a scalar of intrinsic type.
    Assigned,
    /// Likewise, where it does not matter which of those that assign to it.
    AnyAssigned,
}

/// Also `in_reduction`. The two blocks work on one element at a time, through four scalar variables of a `Construct`
/// scope that have the type of the variable. Intrinsic operators are spelt out in the same way.
#[derive(Clone, Debug)]
pub struct Reduction {
    /// A whole variable, or an element or a section of one.
    pub variable: Expr,
    pub omp_priv: SymbolId,
    pub omp_orig: SymbolId,
    /// Runs after default initialization.
    pub initializer: Block,
    pub omp_out: SymbolId,
    pub omp_in: SymbolId,
    pub combiner: Block,
    /// It has the `task` modifier.
    pub has_tasks: bool,
    /// By DECLARE REDUCTION, so its combiner may do anything.
    pub is_declared: bool,
}

/// The body of its construct is the statements as written, with `current` in place of the variable and `operands` in
/// place of the expressions that are evaluated only once. It may be run several times.
#[derive(Clone, Debug)]
pub struct Atomic {
    /// A scalar of numeric or logical type.
    pub variable: Expr,
    /// Like the operands, a scalar variable of a `Construct` scope.
    pub current: SymbolId,
    pub operands: Vec<(SymbolId, Expr)>,
    pub reads: bool,
    pub writes: bool,
    /// It has a memory order other than `relaxed`.
    pub is_ordered: bool,
}

/// A directive with no block.
#[derive(Clone, Debug)]
pub enum Standalone {
    Barrier,
    Flush,
    Taskwait,
    Taskyield,
    /// Of the closest construct around it, which is of that sort; for `Taskgroup`, a task or a taskloop.
    Cancel {
        construct: Cancelled,
        condition: Option<Expr>,
    },
    CancellationPoint(Cancelled),
    /// `ordered depend(source)`.
    Source,
    /// `ordered depend(sink: ...)`, with one for each clause.
    Sink(Vec<Sink>),
}

/// The iteration to wait for.
#[derive(Clone, Debug)]
pub enum Sink {
    /// What is added to the variable of each loop.
    Offsets(Vec<i64>),
    /// `omp_cur_iteration - 1`.
    Previous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cancelled {
    Parallel,
    Do,
    Sections,
    Taskgroup,
}

impl Construct {
    /// One whose variables are all shared.
    pub fn new(kind: ConstructKind, body: Block) -> Construct {
        Construct { kind, privates: Vec::new(), reductions: Vec::new(), allocators: Vec::new(), body }
    }

    pub fn allocator_of(&self, variable: SymbolId) -> Option<&Allocator> {
        self.allocators.iter().find(|it| it.0 == variable).map(|it| &it.1)
    }

    /// The values of its clauses that the host evaluates, apart from the variables that they list.
    pub fn clause_expressions(&self) -> Vec<&Expr> {
        let mut values: Vec<&Expr> = Vec::new();
        match &self.kind {
            ConstructKind::Parallel { condition, num_threads, .. } => {
                values.extend(condition.iter().chain(num_threads))
            }
            ConstructKind::Teams(Teams { condition, least_teams, num_teams, thread_limit, .. }) => {
                values.extend([condition, least_teams, num_teams, thread_limit].into_iter().flatten());
            }
            ConstructKind::Device(device) => {
                values.extend([&device.condition, &device.number, &device.thread_limit].into_iter().flatten());
            }
            ConstructKind::Masked { filter } => values.extend(filter),
            ConstructKind::Loop { sharing: LoopSharing::Threads { schedule, distribution, .. }, .. } => {
                values.extend(schedule.chunk.iter().chain(distribution.iter().flat_map(|it| &it.chunk)));
            }
            ConstructKind::Loop { sharing: LoopSharing::Teams(distribution), .. } => values.extend(&distribution.chunk),
            ConstructKind::Loop { sharing: LoopSharing::Tasks { division, .. }, .. } => match division {
                Division::Unspecified => {}
                Division::Grainsize(it) | Division::StrictGrainsize(it) | Division::NumTasks(it) => values.push(it),
            },
            _ => {}
        }
        if let Some(task) = self.task() {
            values.extend([&task.condition, &task.is_final, &task.priority].into_iter().flatten());
        }
        values.extend(self.privates.iter().flat_map(|private| &private.linear_step));
        values.extend(self.allocators.iter().flat_map(|(_, allocator)| &allocator.handle));
        values
    }

    /// Whether it shares a loop among teams.
    pub fn is_distributed(&self) -> bool {
        use LoopSharing::{Teams, Threads};
        matches!(self.kind, ConstructKind::Loop { sharing: Teams(_) | Threads { distribution: Some(_), .. }, .. })
    }

    pub fn dependences(&self) -> &[(Dependence, Expr)] {
        self.task().map_or(&[], |task| &task.dependences)
    }

    /// The clauses of the explicit task or tasks that run its block.
    pub fn task(&self) -> Option<&Task> {
        match &self.kind {
            ConstructKind::Task(task) => Some(task),
            ConstructKind::Device(device) => device.task.as_ref(),
            ConstructKind::Loop { sharing: LoopSharing::Tasks { task, .. }, .. } => Some(task),
            _ => None,
        }
    }
}
