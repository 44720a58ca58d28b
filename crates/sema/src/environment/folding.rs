//! Making typed expressions, which are folded as they are made.

use fold::reference;
use source::Span;
use tree::{BinaryOp, Constant, Expr, ExprKind, Kind, Length, Scalar, Type};

use super::{Compiler, Environment};

impl Environment<'_> {
    pub fn fold_context(&mut self) -> fold::Context<'_> {
        let names = &self.tables.scopes[self.scope];
        let Compiler { options, version } = &*names.compiler;
        fold::Context::new(self.program, names.kinds, self.diagnostics).with_compiler(options, version)
    }

    pub fn folded(&mut self, kind: ExprKind, ty: Type, rank: usize, span: Span) -> Expr {
        fold::fold(&mut self.fold_context(), Expr { kind, ty, rank, span })
    }

    pub fn converted(&mut self, expr: Expr, ty: Type) -> Expr {
        if expr.ty == ty || expr.is_error() { expr } else { fold::convert(&mut self.fold_context(), expr, ty) }
    }

    pub fn parenthesize(&mut self, operand: Expr, span: Span) -> Expr {
        let ty = operand.ty;
        let rank = operand.rank;
        if operand.is_error() { operand } else { self.folded(ExprKind::Parentheses(Box::new(operand)), ty, rank, span) }
    }

    /// A reference to an intrinsic function that the source only implies.
    pub fn inquire(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        let Some(named) = reference::lookup(name) else { return Expr::error(span) };
        let arguments = arguments.into_iter().map(|value| reference::Actual { keyword: None, value }).collect();
        reference::function(&mut self.fold_context(), named, arguments, span)
    }

    /// An operation on two scalars of one type, which its result has too.
    pub fn operation(&mut self, op: BinaryOp, left: Expr, right: Expr) -> Expr {
        let ty = left.ty;
        let span = left.span;
        self.folded(ExprKind::Binary(op, Box::new(left), Box::new(right)), ty, 0, span)
    }

    pub fn constant_value(&mut self, value: &Expr, what: &str) -> Option<Constant> {
        if value.is_error() { None } else { fold::require(&mut self.fold_context(), value, what) }
    }

    pub fn default_integer(&self, value: i64, span: Span) -> Expr {
        integer_constant(value, self.kinds().integer, span)
    }

    pub fn logical_constant(&self, value: bool, ty: Type, span: Span) -> Expr {
        Expr::constant(Constant::scalar(ty, Scalar::Logical(value.into())), span)
    }

    pub fn bound_constant(&self, value: i64, span: Span) -> Expr {
        let kind = if i32::try_from(value).is_ok() { self.kinds().integer } else { 8 };
        Expr::constant(Constant::scalar(Type::Integer(kind), Scalar::Integer(value.into())), span)
    }

    pub fn constant_length(&self, length: i64, span: Span) -> Length {
        Length::Explicit(Box::new(self.bound_constant(length, span)))
    }
}

pub(crate) fn integer_constant(value: i64, kind: Kind, span: Span) -> Expr {
    Expr::constant(Constant::scalar(Type::Integer(kind), Scalar::Integer(value.into())), span)
}
