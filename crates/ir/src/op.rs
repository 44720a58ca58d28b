//! The operations and what they mean.

use strum::{Display, EnumString};

use crate::{Block, Inlining, Label, Loop, SignatureId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum UnaryOp {
    /// Of an integer (wrapping), a float or a complex value.
    Neg,
    /// Of a `Bool`, or of each bit of an integer.
    Not,
    /// Of an integer (wrapping) or a float; of a complex value, a float.
    Abs,
    Re,
    Im,
    /// The three bit counts have the type of the operand, and are defined for zero.
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    /// The value itself, with no reassociation across it even under fast math.
    Parentheses,
    /// Of a `Bool`: itself, or either value if it is undefined. A branch on an undefined value may do anything.
    Freeze,
    /// Of a `Bool`: itself, which is seldom true.
    Unlikely,
}

/// Both operands have the type of the result, except as noted. Integers are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum BinaryOp {
    /// These four take integers, which must not overflow, floats and complex values.
    Add,
    Sub,
    Mul,
    Div,
    /// `Add` in a sum whose terms may be added in any order.
    UnorderedAdd,
    WrappingAdd,
    WrappingSub,
    WrappingMul,
    /// Of integers taken as unsigned.
    UnsignedDiv,
    /// Of integers or floats, with the sign of the dividend.
    Rem,
    /// Of integers or floats. With a NaN, either operand.
    Min,
    Max,
    /// These three take `Bool` or integers.
    And,
    Or,
    Xor,
    /// A shift by the width or more gives a value that may only be discarded, as by `Select`.
    ShiftLeft,
    ShiftRightLogical,
    ShiftRightArithmetic,
    /// Makes a complex value of two floats.
    Complex,
    /// Whether the product of two integers overflows: a `Bool`.
    MulOverflows,
}

/// Floats compare false with a NaN, except under `Ne`. Complex values, `Bool` and pointers have `Eq` and `Ne`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    /// Of integers taken as unsigned.
    UnsignedLt,
    UnsignedLe,
}

/// Functions of floats of any format, and of complex values where C has them. The result has the type of the first
/// argument, and so do the others, except as noted. They read and write no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum MathFn {
    Sqrt,
    Exp,
    Log,
    Log10,
    Pow,
    /// A float or a complex value to the power of an integer of any width.
    PowInt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Hypot,
    Erf,
    Erfc,
    Gamma,
    LogGamma,
    BesselJ0,
    BesselJ1,
    BesselY0,
    BesselY1,
    /// The second argument of these three is an `I32`: the order, or the power of two.
    BesselJn,
    BesselYn,
    Scale,
    Floor,
    Ceil,
    Trunc,
    /// To the nearest, halves away from zero.
    Round,
    /// To an integer in the current rounding mode.
    Rint,
    CopySign,
    NextAfter,
    /// The IEEE remainder.
    Remainder,
    Fma,
}

/// Within one function, accesses in two different sets never overlap, unless one of them is [`AliasSet::ANY`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AliasSet(pub u32);

impl AliasSet {
    pub const ANY: AliasSet = AliasSet(0);
}

/// What is known of a load or a store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub alias: AliasSet,
    pub volatile: bool,
    /// The address need not be a multiple of the type's alignment.
    pub unaligned: bool,
}

/// An indivisible access to an aligned integer, whose result is what the memory held before. The first operand is
/// the address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum AtomicOp {
    Load,
    Exchange,
    /// Wrapping. It also takes a float.
    Add,
    /// Stores the third operand if the memory holds the second.
    CompareExchange,
}

/// Both are `I64`.
#[derive(Clone, Copy, Debug)]
pub struct Subscript {
    /// From zero.
    pub index: Value,
    /// In units of the element's scale.
    pub stride: Value,
}

#[derive(Clone, Debug)]
pub enum Op {
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    Compare(Comparison, Value, Value),
    Math(MathFn, Vec<Value>),
    /// The same number in the result's type: between integers (wrapping), floats (towards zero, into an integer) and
    /// from `Bool` to an integer (0 or 1); from one complex type to another.
    Convert(Value),
    /// An integer, widened as unsigned.
    ZeroExtend(Value),
    /// The same bits: between a float and the integer of its size in memory, or a pointer and `I64`.
    Bitcast(Value),
    Select {
        condition: Value,
        if_true: Value,
        if_false: Value,
    },

    /// `base + index * scale` bytes, without overflow and within the same object. `index` is an `I64`.
    Offset {
        base: Value,
        index: Value,
        scale: u64,
    },
    /// The same as an `Offset` whose index is the sum of the subscripts' products. There is one subscript for each
    /// dimension of the array, in order.
    Element {
        base: Value,
        subscripts: Vec<Subscript>,
        scale: u64,
    },
    Load {
        address: Value,
        access: Access,
    },
    Store {
        address: Value,
        value: Value,
        access: Access,
    },
    /// Unless `may_overlap`, the two ranges are disjoint or identical. `bytes` is an `I64`, not negative.
    Copy {
        to: Value,
        from: Value,
        bytes: Value,
        may_overlap: bool,
    },
    /// `byte` is an `I8`.
    Fill {
        to: Value,
        byte: Value,
        bytes: Value,
    },
    /// If `is_ordered`, it is sequentially consistent; otherwise it orders no other access.
    Atomic {
        op: AtomicOp,
        operands: Vec<Value>,
        is_ordered: bool,
    },
    /// Says where one of the function's [`locals`](crate::debug::Procedure::locals) is, once.
    Describe {
        address: Value,
        local: usize,
    },

    Call {
        callee: Value,
        signature: SignatureId,
        args: Vec<Value>,
        inlining: Inlining,
    },
    OpenMp(Box<crate::openmp::Construct>),

    If {
        condition: Value,
        then_block: Block,
        else_block: Block,
    },
    Loop(Loop),
    Label(Label),
    Goto(Label),
    Switch {
        value: Value,
        cases: Vec<(i128, Label)>,
        default: Label,
    },
    Return(Option<Value>),
    Unreachable,
}

/// Calls `$visit` on a reference to each operand, shared or mutable as `$op` is.
macro_rules! visit_operands {
    ($op:expr, $visit:ident, $operands:ident) => {
        match $op {
            Op::Unary(_, a)
            | Op::Convert(a)
            | Op::ZeroExtend(a)
            | Op::Bitcast(a)
            | Op::Load { address: a, .. }
            | Op::Describe { address: a, .. }
            | Op::If { condition: a, .. }
            | Op::Loop(Loop { count: a, .. })
            | Op::Switch { value: a, .. }
            | Op::Return(Some(a)) => $visit(a),
            Op::Binary(_, a, b)
            | Op::Compare(_, a, b)
            | Op::Offset { base: a, index: b, .. }
            | Op::Store { address: a, value: b, .. } => [a, b].into_iter().for_each($visit),
            Op::Select { condition: a, if_true: b, if_false: c }
            | Op::Copy { to: a, from: b, bytes: c, .. }
            | Op::Fill { to: a, byte: b, bytes: c } => [a, b, c].into_iter().for_each($visit),
            Op::Element { base, subscripts, .. } => {
                let terms = subscripts.into_iter().flat_map(|Subscript { index, stride }| [index, stride]);
                std::iter::once(base).chain(terms).for_each($visit)
            }
            Op::Math(_, args) | Op::Atomic { operands: args, .. } => args.into_iter().for_each($visit),
            Op::OpenMp(construct) => construct.$operands().for_each($visit),
            Op::Call { callee, args, .. } => std::iter::once(callee).chain(args).for_each($visit),
            Op::Label(_) | Op::Goto(_) | Op::Return(None) | Op::Unreachable => {}
        }
    };
}

impl Op {
    /// Visits the operands, but not those of nested blocks.
    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        let mut visit = |value: &Value| visit(*value);
        visit_operands!(self, visit, operands);
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        visit_operands!(self, visit, operands_mut);
    }

    /// The blocks that are nested in it.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let (first, second) = match self {
            Op::If { then_block, else_block, .. } => (Some(then_block), Some(else_block)),
            Op::Loop(this) => (Some(&this.body), None),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let (first, second) = match self {
            Op::If { then_block, else_block, .. } => (Some(then_block), Some(else_block)),
            Op::Loop(this) => (Some(&mut this.body), None),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// Whether it has to run even if its result is not used.
    pub fn has_effect(&self) -> bool {
        match self {
            Op::Unary(..)
            | Op::Binary(..)
            | Op::Compare(..)
            | Op::Math(..)
            | Op::Convert(_)
            | Op::ZeroExtend(_)
            | Op::Bitcast(_)
            | Op::Select { .. }
            | Op::Offset { .. }
            | Op::Element { .. } => false,
            Op::Load { access, .. } => access.volatile,
            _ => true,
        }
    }
}
