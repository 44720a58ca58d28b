//! The intrinsic procedures.
#![allow(unused_variables)]

use source::Span;

use crate::fold::{Context, DefaultKinds};
use crate::tree::{Expr, IntrinsicCall, Name, Program, Relation, ScopeId, SymbolId, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    Abs,
    Aimag,
    Aint,
    Anint,
    Ceiling,
    Cmplx,
    Conjg,
    Dim,
    Floor,
    Max,
    Merge,
    Min,
    Mod,
    Modulo,
    Nint,
    OutOfRange,
    Sign,
    Acos,
    Acosd,
    Acosh,
    Acospi,
    Asin,
    Asind,
    Asinh,
    Asinpi,
    Atan,
    Atan2,
    Atan2d,
    Atan2pi,
    Atand,
    Atanh,
    Atanpi,
    BesselJ0,
    BesselJ1,
    BesselJn,
    BesselJnRange,
    BesselY0,
    BesselY1,
    BesselYn,
    BesselYnRange,
    Cos,
    Cosd,
    Cosh,
    Cospi,
    Erf,
    Erfc,
    ErfcScaled,
    Exp,
    Gamma,
    Hypot,
    Log,
    Log10,
    LogGamma,
    Sin,
    Sind,
    Sinh,
    Sinpi,
    Sqrt,
    Tan,
    Tand,
    Tanh,
    Tanpi,
    Exponent,
    Fraction,
    Nearest,
    Rrspacing,
    Scale,
    SetExponent,
    Spacing,
    SelectedCharKind,
    SelectedIntKind,
    SelectedLogicalKind,
    SelectedRealKind,
    Bge,
    Bgt,
    Ble,
    Blt,
    Btest,
    Dshiftl,
    Dshiftr,
    Iand,
    Ibclr,
    Ibits,
    Ibset,
    Ieor,
    Ior,
    Ishft,
    Ishftc,
    Leadz,
    Maskl,
    Maskr,
    MergeBits,
    Mvbits,
    Not,
    Popcnt,
    Poppar,
    Shifta,
    Shiftl,
    Shiftr,
    Trailz,
    Adjustl,
    Adjustr,
    Char,
    Ichar,
    Index,
    Len,
    LenTrim,
    Repeat,
    Scan,
    Split,
    Tokenize,
    TokenizePositions,
    Trim,
    Verify,
    All,
    Any,
    Count,
    DotProduct,
    Findloc,
    Iall,
    Iany,
    Iparity,
    Matmul,
    Maxloc,
    Maxval,
    Minloc,
    Minval,
    Norm2,
    Parity,
    Product,
    Reduce,
    Sum,
    Cshift,
    Eoshift,
    Pack,
    Reshape,
    Spread,
    Transfer,
    Transpose,
    Unpack,
    Allocated,
    Associated,
    ExtendsTypeOf,
    IsContiguous,
    Lbound,
    Present,
    Rank,
    SameTypeAs,
    Shape,
    Size,
    Sizeof,
    StorageSize,
    Ubound,
    CommandArgumentCount,
    CpuTime,
    DateAndTime,
    ExecuteCommandLine,
    GetCommand,
    GetCommandArgument,
    GetEnvironmentVariable,
    MoveAlloc,
    RandomInit,
    RandomNumber,
    RandomSeed,
    SystemClock,
    Coshape,
    FailedImages,
    GetTeam,
    ImageIndex,
    ImageStatus,
    Lcobound,
    NumImages,
    StoppedImages,
    TeamNumber,
    ThisImage,
    ThisImageCosubscripts,
    Ucobound,
    AtomicAdd,
    AtomicAnd,
    AtomicCas,
    AtomicDefine,
    AtomicFetchAdd,
    AtomicFetchAnd,
    AtomicFetchOr,
    AtomicFetchXor,
    AtomicOr,
    AtomicRef,
    AtomicXor,
    CoBroadcast,
    CoMax,
    CoMin,
    CoReduce,
    CoSum,
    EventQuery,
    CAssociated,
    CFPointer,
    CFProcpointer,
    CFunloc,
    CLoc,
    Ordinal,
    IeeeClass,
    IeeeFma,
    IeeeGetRoundingMode,
    IeeeGetUnderflowMode,
    IeeeInt,
    IeeeIsFinite,
    IeeeIsNan,
    IeeeIsNegative,
    IeeeIsNormal,
    IeeeLogb,
    IeeeMax,
    IeeeMaxMag,
    IeeeMaxNum,
    IeeeMaxNumMag,
    IeeeMin,
    IeeeMinMag,
    IeeeMinNum,
    IeeeMinNumMag,
    IeeeNextAfter,
    IeeeNextDown,
    IeeeNextUp,
    IeeeQuietEq,
    IeeeQuietGe,
    IeeeQuietGt,
    IeeeQuietLe,
    IeeeQuietLt,
    IeeeQuietNe,
    IeeeRem,
    IeeeRint,
    IeeeSetRoundingMode,
    IeeeSetUnderflowMode,
    IeeeSignalingEq,
    IeeeSignalingGe,
    IeeeSignalingGt,
    IeeeSignalingLe,
    IeeeSignalingLt,
    IeeeSignalingNe,
    IeeeSignbit,
    IeeeSupportRounding,
    IeeeUnordered,
    IeeeValue,
    IeeeGetFlag,
    IeeeGetHaltingMode,
    IeeeGetModes,
    IeeeGetStatus,
    IeeeSetFlag,
    IeeeSetHaltingMode,
    IeeeSetModes,
    IeeeSetStatus,
    Abort,
    Access,
    Chdir,
    Etime,
    Exit,
    Fdate,
    Flush,
    Free,
    Fseek,
    Ftell,
    Getcwd,
    Getgid,
    Getlog,
    Getpid,
    Getuid,
    Hostnm,
    Ierrno,
    Irand,
    Loc,
    Malloc,
    Perror,
    Rand,
    Rename,
    Secnds,
    Second,
    Signal,
    Sleep,
    Srand,
    System,
    Time,
    Unlink,
}

/// What the name of an intrinsic stands for, before the arguments choose among its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Named(u16);

/// An analysed actual argument.
#[derive(Clone, Debug)]
pub struct Actual {
    pub keyword: Option<Name>,
    pub value: Expr,
}

pub fn lookup(name: &str) -> Option<Named> {
    None
}

/// A procedure that only this intrinsic module provides.
pub fn lookup_in_module(module: &str, name: &str) -> Option<Named> {
    None
}

pub fn module_procedures(module: &str) -> Vec<Named> {
    Vec::new()
}

impl Named {
    pub fn name(self) -> &'static str {
        todo!()
    }

    pub fn module(self) -> Option<&'static str> {
        todo!()
    }

    /// A few extensions are both functions and subroutines.
    pub fn is_function(self) -> bool {
        todo!()
    }

    pub fn is_subroutine(self) -> bool {
        todo!()
    }

    /// Whether the standard does not have it.
    pub fn is_extension(self) -> bool {
        todo!()
    }

    /// The result type of a specific name.
    pub fn specific_type(self, kinds: DefaultKinds) -> Option<Type> {
        todo!()
    }
}

/// Checks a function reference and folds it. After an error the type is `Error`.
pub fn function(context: &mut Context, named: Named, args: Vec<Actual>, span: Span) -> Expr {
    todo!()
}

pub fn subroutine(context: &mut Context, named: Named, args: Vec<Actual>, span: Span) -> Option<IntrinsicCall> {
    todo!()
}

/// Whether the arguments fit, with no diagnostics: for a generic that extends an intrinsic.
pub fn accepts(context: &Context, named: Named, args: &[Actual], is_subroutine: bool) -> bool {
    todo!()
}

/// Makes the procedure that a specific name stands for as an actual argument, an interface or a pointer target.
/// None if the name may not be used so. The symbol belongs to `scope` and is added to its list.
pub fn specific_procedure(
    program: &mut Program,
    kinds: DefaultKinds,
    named: Named,
    scope: ScopeId,
    span: Span,
) -> Option<SymbolId> {
    todo!()
}

/// `==` and `/=` between the enumerations of the IEEE modules; none for other operands.
pub fn compare_enumerations(context: &mut Context, relation: Relation, left: &Expr, right: &Expr) -> Option<Expr> {
    todo!()
}

impl Intrinsic {
    pub fn name(self) -> &'static str {
        todo!()
    }

    pub fn module(self) -> Option<&'static str> {
        todo!()
    }

    /// The keyword of the argument in this position.
    pub fn keyword(self, position: usize) -> String {
        todo!()
    }

    pub fn is_elemental(self) -> bool {
        todo!()
    }

    pub fn is_inquiry(self) -> bool {
        todo!()
    }

    pub fn is_pure(self) -> bool {
        todo!()
    }

    /// Whether a reference may define the argument in this position.
    pub fn defines(self, position: usize) -> bool {
        todo!()
    }
}
