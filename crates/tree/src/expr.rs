//! Expressions, designators and procedure references.

use source::Span;

use super::{CharacteristicsId, Constant, DeclaredType, Label, Scalar, SymbolId, Type};
use crate::intrinsic::Intrinsic;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    /// [`ASSUMED_RANK`] for an assumed-rank variable.
    pub rank: usize,
    pub span: Span,
}

pub const MAX_RANK: usize = abi::descriptor::MAX_RANK;
pub const ASSUMED_RANK: usize = usize::MAX;

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Also a named constant, which keeps its lower bounds, and a Hollerith actual argument, as characters.
    Constant(Constant),
    /// A variable, or a part of a constant. With the type `Procedure`: a procedure, a procedure pointer or a procedure
    /// pointer component.
    Designator(Designator),
    /// A value, even if the operand is a variable.
    Parentheses(Box<Expr>),
    /// To the expression's type: between numeric types, between kinds of logical or character, and between logical
    /// and integer.
    Convert(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    /// The operands have one type and kind, except that an integer exponent stays as it is.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    Intrinsic(IntrinsicCall),
    ArrayConstructor(Box<ArrayConstructor>),
    /// A value for each component, the parent component first as a structure of its own. Each has been converted to
    /// its component's type and kind; a pointer component has its target, or `Null`. None stands for the default
    /// initialization, or for an unallocated component. The values of the length parameters follow.
    StructureConstructor(Vec<Option<Expr>>),
    /// `NULL()`, with the type and rank of its mold or context where there is one. It keeps a mold whose type has length
    /// parameters, which a dummy argument may assume.
    Null(Option<Box<Expr>>),
    /// `(condition ? a : b)`.
    Conditional(Box<[Expr; 3]>),
    /// The length type parameter with this index, of an entity or, in a type's definition, of the type itself.
    LengthParameter(Option<Box<Expr>>, usize),
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Concatenate,
    Compare(Relation),
    And,
    Or,
    Eqv,
    Neqv,
}

#[derive(Clone, Debug)]
pub struct Designator {
    pub base: Base,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub enum Base {
    Symbol(SymbolId),
    /// A constant whose subscripts or substring range are not constant.
    Constant(Constant),
}

#[derive(Clone, Debug)]
pub enum Part {
    /// A component that the type itself declares: an inherited one is reached through each parent component in turn.
    Component(SymbolId),
    /// Of the base or the component just before, one for each of its dimensions.
    Subscripts(Vec<Subscript>),
    Substring {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
    },
    Re,
    Im,
    ImageSelector {
        cosubscripts: Vec<Expr>,
        /// TEAM=, or the integer of TEAM_NUMBER=.
        team: Option<Box<Expr>>,
        stat: Option<Box<Expr>>,
        /// Only in the variable of an intrinsic assignment.
        notify: Option<Box<Expr>>,
    },
}

/// The expressions are integers of any kind.
#[derive(Clone, Debug)]
pub enum Subscript {
    Scalar(Expr),
    Triplet { lower: Option<Box<Expr>>, upper: Option<Box<Expr>>, stride: Option<Box<Expr>> },
    Vector(Expr),
}

/// A reference to a function or a subroutine.
#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub characteristics: CharacteristicsId,
    /// With an explicit interface, one for each dummy argument, the passed object included. Otherwise as written.
    /// A reference is elemental if the procedure is and any of these is an array.
    pub args: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub enum Callee {
    /// An expression of the type `Procedure`. A binding of an object that is not polymorphic is resolved to this.
    Procedure(Expr),
    /// The binding with this index, of the dynamic type of an object.
    Binding { object: DispatchObject, index: usize },
}

#[derive(Clone, Debug)]
pub enum DispatchObject {
    /// The argument in this position.
    Passed(usize),
    /// The object of a NOPASS binding.
    Unpassed(Expr),
}

#[derive(Clone, Debug)]
pub enum Argument {
    Expr(Expr),
    /// `%VAL(x)`.
    ByValue(Expr),
    /// `%REF(x)`, or a Hollerith constant: an address with no hidden length.
    ByReference(Expr),
    AlternateReturn(Label),
    Absent,
}

#[derive(Clone, Debug)]
pub struct IntrinsicCall {
    pub id: Intrinsic,
    /// One for each dummy argument of the intrinsic's row, in order; for MAX and the like, as many as were given.
    pub args: Vec<Option<Expr>>,
}

#[derive(Clone, Debug)]
pub struct ArrayConstructor {
    /// The character length of the type specification, if it has one.
    pub length: Option<Expr>,
    /// The length parameters of the type specification, if it has any.
    pub length_parameters: Vec<Expr>,
    /// Converted to the constructor's type and kind.
    pub items: Vec<ListItem<Expr>>,
}

/// An item of an array constructor or of an input/output list.
#[derive(Clone, Debug)]
pub enum ListItem<T> {
    Single(T),
    ImpliedDo(Box<LoopControl>, Vec<ListItem<T>>),
}

/// `variable = start, end, step`, all converted to the type of the variable.
///
/// In an array constructor, FORALL and DO CONCURRENT, the variable is a symbol of a `Construct` scope.
#[derive(Clone, Debug)]
pub struct LoopControl {
    pub variable: SymbolId,
    pub start: Expr,
    pub end: Expr,
    pub step: Option<Expr>,
}

/// A type specification in ALLOCATE or a type guard.
pub type TypeSpec = DeclaredType;

impl Expr {
    pub fn error(span: Span) -> Expr {
        Expr { kind: ExprKind::Error, ty: Type::Error, rank: 0, span }
    }

    pub fn is_error(&self) -> bool {
        self.ty == Type::Error
    }

    pub fn constant(constant: Constant, span: Span) -> Expr {
        Expr { ty: constant.ty, rank: constant.dimensions.len(), kind: ExprKind::Constant(constant), span }
    }

    pub fn as_constant(&self) -> Option<&Constant> {
        match &self.kind {
            ExprKind::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// The value of a scalar integer constant.
    pub fn as_i64(&self) -> Option<i64> {
        match self.as_constant()?.as_scalar()? {
            Scalar::Integer(value) => i64::try_from(*value).ok(),
            _ => None,
        }
    }

    pub fn as_designator(&self) -> Option<&Designator> {
        match &self.kind {
            ExprKind::Designator(designator) => Some(designator),
            _ => None,
        }
    }
}

impl Designator {
    /// The variable or component that it names whole, with no subscripts or substring range after it.
    pub fn whole_symbol(&self) -> Option<SymbolId> {
        match (self.parts.iter().rfind(|part| !matches!(part, Part::ImageSelector { .. })), &self.base) {
            (Some(Part::Component(symbol)), _) | (None, Base::Symbol(symbol)) => Some(*symbol),
            _ => None,
        }
    }

    /// Whether constants alone say where it lies in its base, as they must for an initial target.
    pub fn has_constant_place(&self) -> bool {
        let is_constant = |bound: &Option<Box<Expr>>| bound.as_ref().is_none_or(|bound| bound.as_i64().is_some());
        self.parts.iter().all(|part| match part {
            Part::Subscripts(subscripts) => subscripts.iter().all(|subscript| match subscript {
                Subscript::Scalar(index) => index.as_i64().is_some(),
                Subscript::Triplet { lower, upper, stride } => [lower, upper, stride].into_iter().all(is_constant),
                Subscript::Vector(_) => false,
            }),
            Part::Substring { start, end } => is_constant(start) && is_constant(end),
            Part::ImageSelector { .. } => false,
            Part::Component(_) | Part::Re | Part::Im => true,
        })
    }

    pub fn has_vector_subscript(&self) -> bool {
        let is_vector = |subscript: &Subscript| matches!(subscript, Subscript::Vector(_));
        self.parts.iter().any(|part| matches!(part, Part::Subscripts(subscripts) if subscripts.iter().any(is_vector)))
    }

    /// The base, if it is a symbol, and then the components.
    pub fn symbols(&self) -> impl DoubleEndedIterator<Item = SymbolId> {
        let base = if let Base::Symbol(symbol) = self.base { Some(symbol) } else { None };
        let components = self.parts.iter().filter_map(|part| match part {
            Part::Component(symbol) => Some(*symbol),
            _ => None,
        });
        base.into_iter().chain(components)
    }
}

impl Argument {
    pub fn as_expr(&self) -> Option<&Expr> {
        match self {
            Argument::Expr(expr) | Argument::ByValue(expr) | Argument::ByReference(expr) => Some(expr),
            Argument::AlternateReturn(_) | Argument::Absent => None,
        }
    }
}
