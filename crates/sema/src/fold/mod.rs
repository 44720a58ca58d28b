//! Folding: the values of expressions at compile time, in the target's arithmetic.
#![allow(unused_variables, clippy::todo)]

use source::{Diagnostics, Span};

use crate::tree::{Constant, Expr, Kind, Program, SymbolId, Type};

/// The kinds that options may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefaultKinds {
    pub integer: Kind,
    pub real: Kind,
    pub double: Kind,
    pub logical: Kind,
    /// Of the results of SIZE, LEN and the like.
    pub size: Kind,
}

impl Default for DefaultKinds {
    fn default() -> DefaultKinds {
        DefaultKinds { integer: 4, real: 4, double: 8, logical: 4, size: 4 }
    }
}

pub struct Context<'a> {
    pub program: &'a Program,
    pub kinds: DefaultKinds,
    pub diagnostics: &'a mut Diagnostics,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a Program, kinds: DefaultKinds, diagnostics: &'a mut Diagnostics) -> Context<'a> {
        Context { program, kinds, diagnostics }
    }
}

/// Folds one node, whose operands are already folded. What cannot be folded comes back as it is.
pub fn fold(context: &mut Context, expr: Expr) -> Expr {
    expr
}

/// Folds a whole expression again, with values for some of its variables.
pub fn substitute(context: &mut Context, expr: &Expr, values: &[(SymbolId, Constant)]) -> Expr {
    todo!()
}

/// The value of an expression that must be constant, or an error that starts with `what`.
pub fn require(context: &mut Context, expr: &Expr, what: &str) -> Option<Constant> {
    todo!()
}

/// The expression as a value of an intrinsic type, folded. It is unchanged if it has the type already.
pub fn convert(context: &mut Context, expr: Expr, ty: Type) -> Expr {
    todo!()
}

/// Converts as intrinsic assignment does. A scalar stays scalar unless `dimensions` are given.
pub fn convert_constant(
    context: &mut Context,
    value: &Constant,
    ty: Type,
    length: Option<i64>,
    dimensions: Option<&[crate::tree::ConstantDimension]>,
    span: Span,
) -> Option<Constant> {
    todo!()
}

pub mod literal {
    use super::*;

    /// `negated` allows the magnitude of the most negative value, and gives the negative value.
    pub fn integer(context: &mut Context, digits: &str, kind: Kind, negated: bool, span: Span) -> Expr {
        todo!()
    }

    /// The exponent letter may be `e`, `d` or `q`; the caller has chosen the kind.
    pub fn real(context: &mut Context, text: &str, kind: Kind, span: Span) -> Expr {
        todo!()
    }

    /// `(re, im)` of integer or real parts, which need not be constant.
    pub fn complex(context: &mut Context, re: Expr, im: Expr, span: Span) -> Expr {
        todo!()
    }

    pub fn boz(context: &mut Context, radix: u32, digits: &str, span: Span) -> Expr {
        todo!()
    }

    pub fn logical(value: bool, kind: Kind, span: Span) -> Expr {
        todo!()
    }

    /// Kind 1 keeps the bytes; kind 4 decodes UTF-8.
    pub fn character(bytes: &[u8], kind: Kind, span: Span) -> Expr {
        todo!()
    }

    /// A Hollerith constant as a value of any intrinsic type, padded with blanks or cut short.
    pub fn hollerith(program: &Program, bytes: &[u8], ty: Type) -> Option<Constant> {
        todo!()
    }
}

pub mod shape {
    use super::*;

    /// One for each dimension; none at all for an assumed rank.
    pub fn extents(program: &Program, expr: &Expr) -> Vec<Option<i64>> {
        todo!()
    }

    pub fn constant_extents(program: &Program, expr: &Expr) -> Option<Vec<i64>> {
        todo!()
    }

    pub fn size(program: &Program, expr: &Expr) -> Option<i64> {
        todo!()
    }

    /// As LBOUND gives them.
    pub fn lower_bounds(program: &Program, expr: &Expr) -> Vec<Option<i64>> {
        todo!()
    }

    /// Of a character expression.
    pub fn length(program: &Program, expr: &Expr) -> Option<i64> {
        todo!()
    }
}

pub mod bytes {
    use super::*;

    /// None if it holds an address.
    pub fn encode(program: &Program, constant: &Constant) -> Option<Vec<u8>> {
        todo!()
    }

    /// A scalar, or an array of `count` elements. Missing bytes are zero.
    pub fn decode(program: &Program, bytes: &[u8], ty: Type, length: i64, count: Option<i64>) -> Option<Constant> {
        todo!()
    }
}

pub mod text {
    use super::*;
    use crate::tree::Scalar;

    /// A constant expression with exactly this value, of an intrinsic type. It may stand as an operand.
    pub fn scalar(ty: Type, value: &Scalar) -> String {
        todo!()
    }

    /// A type as a type specification spells it.
    pub fn type_name(program: &Program, ty: Type) -> String {
        todo!()
    }
}
