//! The table of clauses.

/// What a clause has in parentheses, after any modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// No parentheses.
    Bare,
    Expr,
    /// An expression, or no parentheses.
    OptionalExpr,
    /// Expressions, variables or common blocks.
    List,
    /// A list, then perhaps a colon and expressions.
    ListAndTrailing,
    /// A reduction identifier, a colon and a list.
    Reduction,
    /// A modifier, a colon and a list; or SOURCE.
    Dependence,
    Keyword(&'static [&'static str]),
    /// A keyword, then perhaps a comma and an expression.
    KeywordAndExpr(&'static [&'static str]),
    /// A keyword, then perhaps a colon and the category of variables that it is about.
    KeywordAndCategory(&'static [&'static str]),
    Statement,
    Directives,
    /// A context selector.
    Selector,
    /// A directive for METADIRECTIVE to choose, or nothing. In WHEN, a context selector and a colon come first.
    Variant,
    /// The clause is known, but not yet implemented.
    Unsupported,
}

pub struct ClauseRow {
    pub kind: ClauseKind,
    pub name: &'static str,
    pub form: Form,
    /// A directive may have it more than once.
    pub repeats: bool,
    /// What may come before a colon. One that ends in `(` takes an argument; `(` alone is any expression.
    pub modifiers: &'static [&'static str],
}

const ONCE: bool = false;
const MANY: bool = true;

const MEMORY_ORDERS: &[&str] = &["seq_cst", "acq_rel", "acquire", "release", "relaxed"];
const MOTION: &[&str] = &["present", "mapper(", "iterator("];
const DEPENDENCES: &[&str] =
    &["in", "out", "inout", "mutexinoutset", "inoutset", "depobj", "source", "sink", "iterator("];
const MAP_TYPES: &[&str] =
    &["to", "from", "tofrom", "alloc", "release", "delete", "always", "close", "present", "mapper(", "iterator("];
const DEFAULT_MAPS: &[&str] = &["alloc", "to", "from", "tofrom", "firstprivate", "none", "default", "present"];

macro_rules! clauses {
    ($($kind:ident $name:literal $form:expr, $repeats:ident $(, $modifiers:expr)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ClauseKind {
            $($kind),*
        }

        impl ClauseKind {
            pub const ROWS: &[ClauseRow] = {
                use Form::*;
                &[$(ClauseRow {
                    kind: ClauseKind::$kind,
                    name: $name,
                    form: $form,
                    repeats: $repeats,
                    modifiers: clauses!(@modifiers $($modifiers)?),
                }),*]
            };
        }
    };
    (@modifiers) => { &[] };
    (@modifiers $modifiers:expr) => { $modifiers };
}

clauses! {
    Absent "absent" Directives, MANY;
    AcqRel "acq_rel" Bare, ONCE;
    Acquire "acquire" Bare, ONCE;
    AdjustArgs "adjust_args" List, MANY, &["nothing", "need_device_ptr", "need_device_addr"];
    Affinity "affinity" List, MANY, &["iterator("];
    Align "align" Expr, ONCE;
    Aligned "aligned" ListAndTrailing, MANY;
    Allocate "allocate" List, MANY, &["("];
    Allocator "allocator" Expr, ONCE;
    AppendArgs "append_args" List, ONCE;
    Apply "apply" Unsupported, MANY;
    At "at" Keyword(&["compilation", "execution"]), ONCE;
    AtomicDefaultMemOrder "atomic_default_mem_order" Keyword(MEMORY_ORDERS), ONCE;
    Bind "bind" Keyword(&["teams", "parallel", "thread"]), ONCE;
    Capture "capture" Bare, ONCE;
    Collapse "collapse" Expr, ONCE;
    Combiner "combiner" Statement, ONCE;
    Compare "compare" Bare, ONCE;
    Contains "contains" Directives, MANY;
    Copyin "copyin" List, MANY;
    Copyprivate "copyprivate" List, MANY;
    Default "default" Keyword(&["shared", "private", "firstprivate", "none"]), ONCE;
    Defaultmap "defaultmap" KeywordAndCategory(DEFAULT_MAPS), MANY;
    Depend "depend" Dependence, MANY, DEPENDENCES;
    Destroy "destroy" OptionalExpr, MANY;
    Detach "detach" Expr, ONCE;
    Device "device" Expr, ONCE, &["device_num", "ancestor"];
    DeviceType "device_type" Keyword(&["host", "nohost", "any"]), ONCE;
    DistSchedule "dist_schedule" KeywordAndExpr(&["static"]), ONCE;
    Do "do" Bare, ONCE;
    Doacross "doacross" Dependence, MANY, &["source", "sink"];
    DynamicAllocators "dynamic_allocators" Bare, ONCE;
    Enter "enter" List, MANY;
    Exclusive "exclusive" List, ONCE;
    Fail "fail" Keyword(&["seq_cst", "acquire", "relaxed"]), ONCE;
    Filter "filter" Expr, ONCE;
    Final "final" Expr, ONCE;
    Firstprivate "firstprivate" List, MANY;
    From "from" List, MANY, MOTION;
    Full "full" Bare, ONCE;
    Grainsize "grainsize" Expr, ONCE, &["strict"];
    HasDeviceAddr "has_device_addr" List, MANY;
    Hint "hint" Expr, ONCE;
    Holds "holds" Expr, MANY;
    If "if" Expr, MANY;
    InReduction "in_reduction" Reduction, MANY;
    Inbranch "inbranch" Bare, ONCE;
    Inclusive "inclusive" List, ONCE;
    Indirect "indirect" OptionalExpr, ONCE;
    Induction "induction" Unsupported, MANY;
    Init "init" Expr, MANY, &["target", "targetsync", "prefer_type("];
    Initializer "initializer" Statement, ONCE;
    IsDevicePtr "is_device_ptr" List, MANY;
    Lastprivate "lastprivate" List, MANY, &["conditional"];
    Linear "linear" ListAndTrailing, MANY;
    Link "link" List, MANY;
    Map "map" List, MANY, MAP_TYPES;
    Match "match" Selector, ONCE;
    Mergeable "mergeable" Bare, ONCE;
    Message "message" Expr, ONCE;
    NoOpenmp "no_openmp" Bare, ONCE;
    NoOpenmpRoutines "no_openmp_routines" Bare, ONCE;
    NoParallelism "no_parallelism" Bare, ONCE;
    Nocontext "nocontext" Expr, ONCE;
    Nogroup "nogroup" Bare, ONCE;
    Nontemporal "nontemporal" List, MANY;
    Notinbranch "notinbranch" Bare, ONCE;
    Novariants "novariants" Expr, ONCE;
    Nowait "nowait" Bare, ONCE;
    NumTasks "num_tasks" Expr, ONCE, &["strict"];
    NumTeams "num_teams" Expr, ONCE, &["("];
    NumThreads "num_threads" Expr, ONCE;
    Order "order" Keyword(&["concurrent"]), ONCE, &["reproducible", "unconstrained"];
    Ordered "ordered" OptionalExpr, ONCE;
    Otherwise "otherwise" Variant, ONCE;
    Parallel "parallel" Bare, ONCE;
    Partial "partial" OptionalExpr, ONCE;
    Priority "priority" Expr, ONCE;
    Private "private" List, MANY;
    ProcBind "proc_bind" Keyword(&["master", "primary", "close", "spread"]), ONCE;
    Read "read" Bare, ONCE;
    Reduction "reduction" Reduction, MANY, &["default", "inscan", "task"];
    Relaxed "relaxed" Bare, ONCE;
    Release "release" Bare, ONCE;
    ReverseOffload "reverse_offload" Bare, ONCE;
    Safelen "safelen" Expr, ONCE;
    Schedule "schedule" KeywordAndExpr(&["static", "dynamic", "guided", "auto", "runtime"]), ONCE,
        &["monotonic", "nonmonotonic", "simd"];
    Sections "sections" Bare, ONCE;
    SeqCst "seq_cst" Bare, ONCE;
    Severity "severity" Keyword(&["fatal", "warning"]), ONCE;
    Shared "shared" List, MANY;
    Simd "simd" Bare, ONCE;
    Simdlen "simdlen" Expr, ONCE;
    Sizes "sizes" List, ONCE;
    TaskReduction "task_reduction" Reduction, MANY;
    Taskgroup "taskgroup" Bare, ONCE;
    ThreadLimit "thread_limit" Expr, ONCE;
    Threads "threads" Bare, ONCE;
    To "to" List, MANY, MOTION;
    UnifiedAddress "unified_address" Bare, ONCE;
    UnifiedSharedMemory "unified_shared_memory" Bare, ONCE;
    Uniform "uniform" List, MANY;
    Untied "untied" Bare, ONCE;
    Update "update" OptionalExpr, ONCE;
    Use "use" Expr, MANY;
    UseDeviceAddr "use_device_addr" List, MANY;
    UseDevicePtr "use_device_ptr" List, MANY;
    UsesAllocators "uses_allocators" List, MANY, &["memspace(", "traits("];
    Weak "weak" Bare, ONCE;
    When "when" Variant, MANY;
    Write "write" Bare, ONCE;
}

impl ClauseKind {
    /// Sets of clauses of which a directive may have only one.
    pub const EXCLUSIVE: &[&[ClauseKind]] = {
        use ClauseKind::*;
        &[
            &[SeqCst, AcqRel, Acquire, Release, Relaxed],
            &[Read, Write, Update],
            &[Read, Write, Capture],
            &[Read, Write, Compare],
            &[Parallel, Do, Sections, Taskgroup],
            &[Grainsize, NumTasks],
            &[Inbranch, Notinbranch],
            &[Inclusive, Exclusive],
            &[Full, Partial],
            &[Nowait, Copyprivate],
            &[Detach, Mergeable],
            &[Order, Ordered],
            &[Reduction, Nogroup],
            &[Threads, Depend, Doacross],
            &[Simd, Depend, Doacross],
        ]
    };

    pub fn row(self) -> &'static ClauseRow {
        &ClauseKind::ROWS[self as usize]
    }
}

impl std::fmt::Display for ClauseKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.row().name.to_ascii_uppercase())
    }
}
