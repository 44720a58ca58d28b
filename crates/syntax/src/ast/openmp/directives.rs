//! The table of directives.

use super::ClauseKind;

/// What a directive applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Association {
    /// It stands alone among executable statements.
    None,
    /// It stands among declarations.
    Declaration,
    /// It stands among either.
    Utility,
    Block,
    Loop,
    /// One or two statements.
    Atomic,
    /// An ALLOCATE statement.
    Allocation,
    /// One statement or construct, with no END directive.
    Statement,
    /// The directive is known, but not yet implemented.
    Unsupported,
}

/// What a directive has in parentheses after its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parentheses {
    Never,
    OptionalName,
    OptionalList,
    List,
    Reduction,
    Mapper,
    Variant,
}

pub struct LeafRow {
    pub leaf: Leaf,
    /// Each blank is optional.
    pub name: &'static str,
    pub association: Association,
    pub parentheses: Parentheses,
    pub clauses: &'static [ClauseKind],
    /// It needs one of these clauses.
    pub required: &'static [ClauseKind],
    /// What may follow it in the name of a combined or composite construct.
    pub inner: &'static [Leaf],
}

macro_rules! directives {
    ($($leaf:ident $name:literal $association:ident $parentheses:ident [$($clause:ident)*]
        $(needs [$($required:ident)*])? $(then [$($inner:ident)*])?;)*) => {
        /// A directive that is neither combined nor composite.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Leaf {
            $($leaf),*
        }

        impl Leaf {
            pub const ROWS: &[LeafRow] = &[$(LeafRow {
                leaf: Leaf::$leaf,
                name: $name,
                association: Association::$association,
                parentheses: Parentheses::$parentheses,
                clauses: &[$(ClauseKind::$clause),*],
                required: &[$($(ClauseKind::$required),*)?],
                inner: &[$($(Leaf::$inner),*)?],
            }),*];
        }
    };
}

directives! {
    Parallel "parallel" Block Never
        [If NumThreads Default Private Firstprivate Shared Copyin Reduction ProcBind Allocate]
        then [Do Loop Sections Single Workshare Master Masked];
    Teams "teams" Block Never [If NumTeams ThreadLimit Default Private Firstprivate Shared Reduction Allocate]
        then [Distribute Loop];
    Masked "masked" Block Never [Filter] then [Taskloop];
    Master "master" Block Never [] then [Taskloop];
    Scope "scope" Block Never [Private Firstprivate Reduction Nowait Allocate];
    Single "single" Block Never [Private Firstprivate Copyprivate Nowait Allocate];
    Sections "sections" Block Never [Private Firstprivate Lastprivate Reduction Nowait Allocate];
    Section "section" None Never [];
    Workshare "workshare" Block Never [Nowait];

    Do "do" Loop Never
        [Private Firstprivate Lastprivate Linear Reduction Induction Schedule Collapse Ordered Order Nowait Allocate]
        then [Simd];
    Simd "simd" Loop Never
        [If Safelen Simdlen Linear Aligned Nontemporal Private Lastprivate Reduction Induction Collapse Order];
    Distribute "distribute" Loop Never [Private Firstprivate Lastprivate Collapse DistSchedule Order Allocate]
        then [Parallel Simd];
    Loop "loop" Loop Never [Bind Collapse Order Private Lastprivate Reduction];
    Scan "scan" None Never [Inclusive Exclusive] needs [Inclusive Exclusive];
    Tile "tile" Loop Never [Sizes Apply] needs [Sizes];
    Unroll "unroll" Loop Never [Full Partial Apply];

    Task "task" Block Never
        [If Final Untied Default Mergeable Private Firstprivate Shared InReduction Depend Priority Affinity Detach
            Allocate];
    Taskloop "taskloop" Loop Never
        [If Final Untied Default Mergeable Private Firstprivate Lastprivate Shared Reduction InReduction Grainsize
            NumTasks Collapse Priority Nogroup Allocate]
        then [Simd];
    Taskgroup "taskgroup" Block Never [TaskReduction Allocate];
    Taskwait "taskwait" None Never [Depend Nowait];
    Depobj "depobj" None List [Depend Destroy Update] needs [Depend Destroy Update];
    Taskyield "taskyield" None Never [];

    Critical "critical" Block OptionalName [Hint];
    Barrier "barrier" None Never [];
    Atomic "atomic" Atomic Never [Read Write Update Capture Compare Weak Fail SeqCst AcqRel Acquire Release Relaxed Hint];
    Flush "flush" None OptionalList [SeqCst AcqRel Acquire Release];
    Ordered "ordered" Block Never [Threads Simd Depend Doacross];
    Cancel "cancel" None Never [Parallel Do Sections Taskgroup If] needs [Parallel Do Sections Taskgroup];
    CancellationPoint "cancellation point" None Never [Parallel Do Sections Taskgroup]
        needs [Parallel Do Sections Taskgroup];

    Target "target" Block Never
        [If Device DeviceType ThreadLimit Private Firstprivate InReduction Map IsDevicePtr HasDeviceAddr Defaultmap
            Nowait Depend UsesAllocators Allocate]
        then [Teams Parallel Simd Loop];
    TargetData "target data" Block Never [If Device Map UseDevicePtr UseDeviceAddr]
        needs [Map UseDevicePtr UseDeviceAddr];
    TargetEnterData "target enter data" None Never [If Device Map Depend Nowait] needs [Map];
    TargetExitData "target exit data" None Never [If Device Map Depend Nowait] needs [Map];
    TargetUpdate "target update" None Never [If Device To From Depend Nowait] needs [To From];

    Threadprivate "threadprivate" Declaration List [];
    DeclareReduction "declare reduction" Declaration Reduction [Combiner Initializer];
    DeclareSimd "declare simd" Declaration OptionalName [Simdlen Linear Aligned Uniform Inbranch Notinbranch];
    DeclareTarget "declare target" Declaration OptionalList [To Enter Link DeviceType Indirect];
    DeclareMapper "declare mapper" Declaration Mapper [Map] needs [Map];
    Requires "requires" Declaration Never
        [ReverseOffload UnifiedAddress UnifiedSharedMemory AtomicDefaultMemOrder DynamicAllocators]
        needs [ReverseOffload UnifiedAddress UnifiedSharedMemory AtomicDefaultMemOrder DynamicAllocators];
    Assumes "assumes" Declaration Never [Absent Contains Holds NoOpenmp NoOpenmpRoutines NoParallelism]
        needs [Absent Contains Holds NoOpenmp NoOpenmpRoutines NoParallelism];
    Assume "assume" Block Never [Absent Contains Holds NoOpenmp NoOpenmpRoutines NoParallelism]
        needs [Absent Contains Holds NoOpenmp NoOpenmpRoutines NoParallelism];
    Allocate "allocate" Utility OptionalList [Allocator Align];
    Allocators "allocators" Allocation Never [Allocate];
    Nothing "nothing" Utility Never [];
    Error "error" Utility Never [At Severity Message];

    DeclareVariant "declare variant" Declaration Variant [Match AdjustArgs AppendArgs] needs [Match];
    Dispatch "dispatch" Statement Never [Device Depend Nowait Novariants Nocontext IsDevicePtr HasDeviceAddr];
    Interop "interop" None Never [Init Use Destroy Depend Device Nowait] needs [Init Use Destroy];
    Metadirective "metadirective" None Never [When Otherwise];
    BeginMetadirective "begin metadirective" Block Never [When Otherwise];

    DeclareInduction "declare induction" Unsupported Never [];
    Fuse "fuse" Unsupported Never [];
    Groupprivate "groupprivate" Unsupported Never [];
    Interchange "interchange" Unsupported Never [];
    Reverse "reverse" Unsupported Never [];
    Split "split" Unsupported Never [];
    Stripe "stripe" Unsupported Never [];
    Taskgraph "taskgraph" Unsupported Never [];
    Workdistribute "workdistribute" Unsupported Never [];
}

impl Leaf {
    pub fn row(self) -> &'static LeafRow {
        &Leaf::ROWS[self as usize]
    }

    pub fn allows(self, clause: ClauseKind) -> bool {
        self.row().clauses.contains(&clause)
    }

    pub fn is_metadirective(self) -> bool {
        matches!(self, Leaf::Metadirective | Leaf::BeginMetadirective)
    }

    /// Whether it replaces a loop nest with another.
    pub fn transforms_loops(self) -> bool {
        matches!(self, Leaf::Tile | Leaf::Unroll)
    }
}

impl std::fmt::Display for Leaf {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.row().name.to_ascii_uppercase())
    }
}
