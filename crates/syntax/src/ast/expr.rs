//! Expressions, designators and argument lists.

use source::Span;

use super::{Ident, Label, Name, TypeSpec};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Literals have no sign: `-1` is `Unary(Negate, 1)`, also in DATA statements and complex literals.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Integer {
        digits: Ident,
        kind: Option<KindParam>,
    },
    /// `5u`.
    Unsigned {
        digits: Ident,
        kind: Option<KindParam>,
    },
    /// `text` is in lower case with its exponent letter, which is `e`, `d` or `q`: `1.5d-3`, `.5`, `2.`, `1e3`.
    Real {
        text: Ident,
        kind: Option<KindParam>,
    },
    /// `(re, im)`. The parts may be any expressions; the standard allows only signed literals and named constants.
    Complex(Box<Expr>, Box<Expr>),
    Logical {
        value: bool,
        kind: Option<KindParam>,
    },
    /// `bytes` has no quotes or escapes left. Source text is UTF-8, or whatever bytes the file held.
    Character {
        bytes: Vec<u8>,
        kind: Option<KindParam>,
    },
    Hollerith(Vec<u8>),
    /// `radix` is 2, 8 or 16, and the digits are valid for it.
    Boz {
        radix: u32,
        digits: Ident,
    },
    Reference(Reference),
    /// `'abc'(lower:upper)`
    LiteralSubstring {
        literal: Box<Expr>,
        lower: Option<Box<Expr>>,
        upper: Option<Box<Expr>>,
    },
    /// `'abc'%len`, `'abc'(1:2)%kind`: an inquiry on a literal or a substring of one.
    LiteralInquiry {
        literal: Box<Expr>,
        parameter: Name,
    },
    ArrayConstructor {
        type_spec: Option<Box<TypeSpec>>,
        items: Vec<ListItem>,
    },
    /// `first:last:step` as a value of an array constructor.
    Sequence(Box<(Expr, Expr, Option<Expr>)>),
    Parentheses(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// The operator's name has no dots. `.xor.` comes as a defined operator, since a program may define it.
    DefinedUnary(Name, Box<Expr>),
    DefinedBinary(Name, Box<Expr>, Box<Expr>),
    /// `(c1 ? v1 : c2 ? v2 : otherwise)`, as a conditional expression or a conditional argument.
    Conditional {
        branches: Vec<(Expr, Expr)>,
        otherwise: Box<Expr>,
    },
    /// `.nil.`, only as a value of a `Conditional`.
    Nil,
}

impl Expr {
    /// The name, if the expression is nothing more.
    pub fn as_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Reference(reference) if reference.parts.is_empty() => Some(&reference.name),
            _ => None,
        }
    }
}

/// The `_8` or `_dp` of a literal.
#[derive(Clone, Debug)]
pub enum KindParam {
    Number(u32, Span),
    Name(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BinaryOp {
    Power,
    Multiply,
    Divide,
    Add,
    Subtract,
    Concat,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
    Eqv,
    Neqv,
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            UnaryOp::Plus => "+",
            UnaryOp::Negate => "-",
            UnaryOp::Not => ".not.",
        }
    }
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            BinaryOp::Power => "**",
            BinaryOp::Multiply => "*",
            BinaryOp::Divide => "/",
            BinaryOp::Add => "+",
            BinaryOp::Subtract => "-",
            BinaryOp::Concat => "//",
            BinaryOp::Eq => "==",
            BinaryOp::Ne => "/=",
            BinaryOp::Lt => "<",
            BinaryOp::Le => "<=",
            BinaryOp::Gt => ">",
            BinaryOp::Ge => ">=",
            BinaryOp::And => ".and.",
            BinaryOp::Or => ".or.",
            BinaryOp::Eqv => ".eqv.",
            BinaryOp::Neqv => ".neqv.",
        }
    }
}

/// A name and what follows it: a designator, a function reference or a structure constructor.
///
/// `a(i)%b[2]%c(1:3)` has the parts `(i)`, `%b`, `[2]`, `%c` and `(1:3)`. `%loc(x)` is a reference to `loc`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name: Name,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub enum Part {
    /// `%name`
    Component(Name),
    /// Subscripts, a substring range, actual arguments, type parameters or components. The span has the parentheses.
    Arguments(Vec<Argument>, Span),
    /// Cosubscripts and `stat=`, `team=` or `team_number=`; in ALLOCATE, cobounds.
    ImageSelector(Vec<Argument>, Span),
}

/// An item of a parenthesised list, which is also the form of specifiers: `stat=s`, `unit=*`, `err=10`.
#[derive(Clone, Debug)]
pub struct Argument {
    pub keyword: Option<Name>,
    pub value: ArgumentValue,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ArgumentValue {
    Expr(Expr),
    /// `lower:upper:stride`. A lone `:` is also a deferred type parameter.
    Triplet(Box<Triplet>),
    /// `@vector` or `@lower:upper:stride`, the subscripts of several dimensions.
    Multiple(Box<ArgumentValue>),
    /// `*`: an assumed type parameter, the default unit, list-directed format, all images, or a last cobound.
    Star,
    /// `lower:*`, the last cobound in ALLOCATE.
    ToStar(Expr),
    /// An alternate return `*10`, or in an I/O statement the label of a format or of `err=`, `end=` or `eor=`.
    Label(Label),
    /// `%val(x)`
    PercentVal(Expr),
    /// `%ref(x)`
    PercentRef(Expr),
}

#[derive(Clone, Debug)]
pub struct Triplet {
    pub lower: Option<Expr>,
    pub upper: Option<Expr>,
    pub stride: Option<Expr>,
}

impl Argument {
    pub fn as_expr(&self) -> Option<&Expr> {
        match &self.value {
            ArgumentValue::Expr(expr) => Some(expr),
            _ => None,
        }
    }
}

/// An item of an array constructor, an I/O list or the objects of a DATA statement.
#[derive(Clone, Debug)]
pub enum ListItem {
    Expr(Expr),
    ImpliedDo(Box<ImpliedDo>),
}

/// `(items, [integer-type-spec ::] variable = start, end [, step])`
#[derive(Clone, Debug)]
pub struct ImpliedDo {
    pub items: Vec<ListItem>,
    pub type_spec: Option<TypeSpec>,
    pub bounds: LoopBounds,
    pub span: Span,
}

/// `variable = start, end [, step]`
#[derive(Clone, Debug)]
pub struct LoopBounds {
    pub variable: Name,
    pub start: Expr,
    pub end: Expr,
    pub step: Option<Expr>,
}
