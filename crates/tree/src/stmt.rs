//! Executable statements and constructs.

use source::Span;

use super::intrinsic::Intrinsic;
use super::io::IoStmt;
use super::{
    BinaryOp, Bounds, Call, Constant, Expr, IntrinsicCall, LoopControl, ScopeId, SymbolId, Type, TypeSpec, openmp,
};

/// A statement label, as written. It is unique within a subprogram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub u32);

/// Identifies a construct within a subprogram, for EXIT and CYCLE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConstructId(pub u32);

pub type Block = Vec<Stmt>;

/// The label of END DO is on a `Continue` at the end of the loop's body; that of END IF, END SELECT and the like on a
/// `Continue` after the construct. A statement that ends several label DO loops is in the innermost.
#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub label: Option<Label>,
    /// Of a construct, its first statement.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Continue,
    Assignment(Box<Assignment>),
    Call(Box<Call>),
    IntrinsicCall(IntrinsicCall),
    Construct(ConstructId, Box<Construct>),
    Exit(ConstructId),
    Cycle(ConstructId),
    GoTo(Label),
    ComputedGoTo {
        selector: Box<Expr>,
        labels: Vec<Label>,
    },
    /// The labels for a negative, zero and positive value.
    ArithmeticIf {
        value: Box<Expr>,
        labels: [Label; 3],
    },
    /// ASSIGN: the variable gets the label's number.
    AssignLabel {
        variable: Box<Expr>,
        label: Label,
    },
    /// Without a list in the source, `labels` has every branch target that the subprogram assigns.
    AssignedGoTo {
        variable: Box<Expr>,
        labels: Vec<Label>,
    },
    /// With the number of an alternate return. In a main program, the end of the program.
    Return(Option<Box<Expr>>),
    /// The code is an integer or default character scalar. FAIL IMAGE is an error stop.
    Stop {
        is_error: bool,
        code: Option<Box<Expr>>,
        quiet: Option<Box<Expr>>,
    },
    Pause(Option<Box<Expr>>),
    /// Where the procedure with this symbol starts. Only in the outermost block.
    Entry(SymbolId),
    Allocate(Box<Allocate>),
    Deallocate {
        objects: Vec<Expr>,
        status: Box<Status>,
    },
    Nullify(Vec<Expr>),
    Io(Box<IoStmt>),
    ImageControl(Box<ImageControl>),
    OpenMp(Box<openmp::Standalone>),
}

/// A "variable" here and elsewhere is a designator or a reference to a function with a pointer result.
#[derive(Clone, Debug)]
pub enum Assignment {
    /// The value has been converted to the type and kind of the variable, if those are intrinsic.
    Intrinsic { variable: Expr, value: Expr },
    /// The first argument is the variable, the second the value in parentheses.
    Defined(Call),
    /// For data and procedure pointers. With upper bounds it remaps; without, it gives lower bounds.
    Pointer { pointer: Expr, bounds: Vec<Bounds>, target: Expr },
}

#[derive(Clone, Debug)]
pub enum Construct {
    /// Also the IF statement.
    If {
        arms: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    /// A branch from outside into `body`, which old programs make, is marked by `is_entered`.
    Do {
        control: DoControl,
        body: Block,
        is_entered: bool,
    },
    SelectCase {
        selector: Expr,
        cases: Vec<(Vec<CaseRange>, Block)>,
        default: Block,
    },
    SelectType {
        selector: Expr,
        guards: Vec<Guarded<TypeGuard>>,
    },
    SelectRank {
        selector: Expr,
        cases: Vec<Guarded<RankGuard>>,
    },
    Associate {
        associations: Vec<(SymbolId, Expr)>,
        body: Block,
    },
    Block {
        scope: ScopeId,
        body: Block,
    },
    /// Also the WHERE statement. ELSEWHERE with no mask is a last arm without one. The blocks hold assignments and
    /// WHERE constructs.
    Where {
        arms: Vec<(Option<Expr>, Block)>,
    },
    /// Also the FORALL statement. The body holds assignments, and WHERE and FORALL constructs.
    Forall {
        header: ConcurrentHeader,
        body: Block,
    },
    Critical {
        status: Status,
        body: Block,
    },
    OpenMp(openmp::Construct),
}

#[derive(Clone, Debug)]
pub enum DoControl {
    Forever,
    While(Expr),
    /// The variable is an integer or a real.
    Counted(LoopControl),
    /// LOCAL and LOCAL_INIT variables are new symbols, the latter paired with the variable outside.
    Concurrent {
        header: ConcurrentHeader,
        locals: Vec<(SymbolId, Option<Expr>)>,
        shared: Vec<SymbolId>,
        /// Each is a whole variable.
        reductions: Vec<(ReduceOperation, Expr)>,
    },
}

/// What REDUCE, or an OpenMP reduction that is not declared, combines values with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReduceOperation {
    Operator(BinaryOp),
    /// MAX, MIN, IAND, IOR or IEOR.
    Function(Intrinsic),
}

#[derive(Clone, Debug)]
pub struct ConcurrentHeader {
    pub controls: Vec<LoopControl>,
    pub mask: Option<Expr>,
}

/// A single value is a range from itself to itself. The values have the selector's type and kind.
#[derive(Clone, Debug)]
pub struct CaseRange {
    pub low: Option<Constant>,
    pub high: Option<Constant>,
}

/// A block of SELECT TYPE or SELECT RANK, with the associate name as it is declared there.
#[derive(Clone, Debug)]
pub struct Guarded<G> {
    pub guard: G,
    pub associate: SymbolId,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeGuard {
    TypeIs(Type),
    ClassIs(super::DerivedTypeId),
    Default,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankGuard {
    Rank(usize),
    AssumedSize,
    Default,
}

/// The variables of STAT= and ERRMSG=.
#[derive(Clone, Debug, Default)]
pub struct Status {
    pub stat: Option<Expr>,
    pub errmsg: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Allocate {
    pub allocations: Vec<Allocation>,
    pub type_spec: Option<TypeSpec>,
    /// SOURCE=, or MOLD= if `is_mold`.
    pub source: Option<Expr>,
    pub is_mold: bool,
    pub status: Status,
}

#[derive(Clone, Debug)]
pub struct Allocation {
    pub object: Expr,
    /// Empty for a scalar, and for an array that takes its bounds from the source.
    pub bounds: Vec<Bounds>,
    pub cobounds: Vec<Bounds>,
    pub allocator: openmp::Allocator,
}

#[derive(Clone, Debug)]
pub struct ImageControl {
    pub kind: ImageControlKind,
    pub status: Status,
}

#[derive(Clone, Debug)]
pub enum ImageControlKind {
    SyncAll,
    SyncMemory,
    /// None for `*`.
    SyncImages(Option<Expr>),
    Lock {
        variable: Expr,
        acquired: Option<Expr>,
    },
    Unlock(Expr),
    EventPost(Expr),
    EventWait {
        variable: Expr,
        until_count: Option<Expr>,
    },
    SyncTeam(Expr),
    FormTeam {
        number: Expr,
        team: Expr,
        new_index: Option<Expr>,
    },
    /// The first statement in an ASSOCIATE construct, whose names are `coarrays` and have cobounds of their own.
    ChangeTeam {
        team: Expr,
        coarrays: Vec<SymbolId>,
    },
    /// The last statement there. It deallocates the coarrays that were allocated since, in any procedure.
    EndTeam,
    FailImage,
}

impl Construct {
    /// Its blocks, in order.
    pub fn blocks(&self) -> Vec<&Block> {
        match self {
            Construct::If { arms, otherwise } => arms.iter().map(|(_, block)| block).chain([otherwise]).collect(),
            Construct::SelectCase { cases, default, .. } => {
                cases.iter().map(|(_, block)| block).chain([default]).collect()
            }
            Construct::SelectType { guards, .. } => guards.iter().map(|guarded| &guarded.body).collect(),
            Construct::SelectRank { cases, .. } => cases.iter().map(|guarded| &guarded.body).collect(),
            Construct::Where { arms } => arms.iter().map(|(_, block)| block).collect(),
            Construct::Do { body, .. }
            | Construct::Associate { body, .. }
            | Construct::Block { body, .. }
            | Construct::Forall { body, .. }
            | Construct::Critical { body, .. }
            | Construct::OpenMp(openmp::Construct { body, .. }) => vec![body],
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match self {
            Construct::If { arms, otherwise } => arms.iter_mut().map(|(_, block)| block).chain([otherwise]).collect(),
            Construct::SelectCase { cases, default, .. } => {
                cases.iter_mut().map(|(_, block)| block).chain([default]).collect()
            }
            Construct::SelectType { guards, .. } => guards.iter_mut().map(|guarded| &mut guarded.body).collect(),
            Construct::SelectRank { cases, .. } => cases.iter_mut().map(|guarded| &mut guarded.body).collect(),
            Construct::Where { arms } => arms.iter_mut().map(|(_, block)| block).collect(),
            Construct::Do { body, .. }
            | Construct::Associate { body, .. }
            | Construct::Block { body, .. }
            | Construct::Forall { body, .. }
            | Construct::Critical { body, .. }
            | Construct::OpenMp(openmp::Construct { body, .. }) => vec![body],
        }
    }
}
