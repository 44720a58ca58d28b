//! Expressions, designators, procedure references and type specifications.
//!
//! Each result is folded. After an error it has the type `Error`, and nothing more is reported about it.

mod array_constructor;
mod array_spec;
mod call;
mod compatibility;
mod definable;
mod designator;
mod enumeration;
mod index;
mod literal;
mod operator;
mod pointer_target;
mod precision;
mod specifiers;
mod structure_constructor;
mod subscript;
mod type_parameter;
mod type_spec;
mod vector_bounds;

use fold::literal::Sign;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{ASSUMED_RANK, Expr, ExprKind, SymbolId, Type};

use crate::dump::Printer;
use crate::environment::Environment;
use crate::resolve::{OnDemand, Resolver};
use crate::stmt::Surroundings;
use crate::wording::describe;

pub(crate) use self::call::Chosen;
pub(crate) use self::definable::Definition;
pub(crate) use self::literal::hollerith_as;
pub(crate) use self::pointer_target::TargetRank;

pub(crate) struct Expressions<'c> {
    env: Environment<'c>,
    pending: &'c mut dyn OnDemand,
    surroundings: Surroundings<'c>,
    /// The variables of the array constructors being analysed.
    implied_do_indexes: Vec<SymbolId>,
    /// An expression is being analysed whose text will be recorded, with that of its operands.
    is_within_recorded: bool,
}

impl<'c> Expressions<'c> {
    pub fn new(env: Environment<'c>, pending: &'c mut dyn OnDemand, surroundings: Surroundings<'c>) -> Self {
        Expressions { env, pending, surroundings, implied_do_indexes: Vec::new(), is_within_recorded: false }
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver::new(self.env.reborrow(), self.pending)
    }
}

impl Expressions<'_> {
    /// A folded data value or variable: no procedure, NULL(), BOZ, assumed-rank or whole assumed-size array.
    pub fn expr(&mut self, expr: &ast::Expr) -> Expr {
        let expr = self.any_expr(expr);
        self.require_value(expr)
    }

    /// Anything that may be an actual argument, a pointer target or a DATA value. Hollerith comes as characters.
    pub fn any_expr(&mut self, expr: &ast::Expr) -> Expr {
        if self.env.tables.expression_texts.is_none() || self.is_within_recorded {
            return self.expr_of_any_kind(expr);
        }
        self.is_within_recorded = true;
        let analysed = self.expr_of_any_kind(expr);
        self.is_within_recorded = false;
        // The type of a Hollerith constant depends on where it stands.
        if !matches!(expr.kind, ast::ExprKind::Hollerith(_)) {
            self.record_text(expr.span, |printer| printer.expr(&analysed));
        }
        analysed
    }

    fn record_text(&mut self, span: Span, text: impl FnOnce(Printer<'_>) -> String) {
        if let Some(texts) = &mut self.env.tables.expression_texts {
            texts.insert(span, text(Printer(self.env.program)));
        }
    }

    fn expr_of_any_kind(&mut self, expr: &ast::Expr) -> Expr {
        let span = expr.span;
        self.env.revision().check_revision_of_expr(expr);
        match &expr.kind {
            ast::ExprKind::Reference(reference) => {
                let expr = self.reference(&reference.name, &reference.parts, span);
                self.fold_designator(expr)
            }
            ast::ExprKind::ArrayConstructor { type_spec, items } => {
                self.array_constructor(type_spec.as_deref(), items, span)
            }
            ast::ExprKind::Sequence(limits) => self.sequence(limits, span),
            ast::ExprKind::Parentheses(operand) => {
                let operand = self.any_expr(operand);
                let operand = self.value_or_integer(operand);
                self.env.parenthesize(operand, span)
            }
            ast::ExprKind::Unary(op, operand) => self.unary_operation(*op, operand, span),
            ast::ExprKind::Binary(op, left, right) => self.binary_operation(*op, left, right, span),
            ast::ExprKind::DefinedUnary(name, operand) => self.named_operation(name, &[operand], span),
            ast::ExprKind::DefinedBinary(name, left, right) => self.named_operation(name, &[left, right], span),
            ast::ExprKind::Conditional { branches, otherwise } => self.conditional(branches, otherwise, span),
            ast::ExprKind::Nil => self.env.invalid(span, ".NIL. can only be chosen by a conditional argument"),
            ast::ExprKind::Integer { digits, kind } => self.integer_literal(digits, kind.as_ref(), Sign::Plus, span),
            ast::ExprKind::Unsigned { digits, kind } => self.unsigned_literal(digits, kind.as_ref(), span),
            ast::ExprKind::Real { text, kind } => self.real_literal(text, kind.as_ref(), span),
            ast::ExprKind::Complex(re, im) => self.complex_literal(re, im, span),
            ast::ExprKind::Logical { value, kind } => self.logical_literal(*value, kind.as_ref(), span),
            ast::ExprKind::Character { bytes, kind } => self.character_literal(bytes, kind.as_ref(), span),
            ast::ExprKind::Hollerith(bytes) => self.character_literal(bytes, None, span),
            ast::ExprKind::Boz { radix, digits } => {
                fold::literal::boz(&mut self.env.fold_context(), *radix, digits, span)
            }
            ast::ExprKind::LiteralSubstring { literal, lower, upper } => {
                self.literal_substring(literal, lower.as_deref(), upper.as_deref(), span)
            }
            ast::ExprKind::LiteralInquiry { literal, parameter } => {
                let literal = self.expr(literal);
                self.intrinsic_parameter_inquiry(literal, parameter, span)
            }
        }
    }

    /// Refuses what has no value of its own.
    pub fn require_value(&mut self, expr: Expr) -> Expr {
        let span = expr.span;
        let problem = match expr.ty {
            Type::Error => return expr,
            Type::Boz => {
                let diagnostic = Diagnostic::error(span, "a BOZ literal has no type, so it cannot be used here");
                self.env.report(diagnostic.help("convert it with INT or REAL"));
                return Expr::error(span);
            }
            _ if matches!(expr.kind, ExprKind::Null(_)) => "is a disassociated pointer and has no value",
            Type::Procedure => "is a procedure and has no value; a function reference needs an argument list",
            Type::Assumed => "has an assumed type and can only be an actual argument",
            _ if expr.rank == ASSUMED_RANK => "has an assumed rank and can only be an actual argument or a selector",
            _ if self.env.program.is_whole_assumed_size(&expr) => "is an assumed-size array and needs subscripts here",
            _ => return expr,
        };
        self.env.reject(&expr, problem)
    }

    /// As [`Self::require_value`], but as an extension a BOZ literal becomes an integer, of the default kind if it fits.
    fn value_or_integer(&mut self, expr: Expr) -> Expr {
        if expr.ty != Type::Boz {
            return self.require_value(expr);
        }
        self.env.report(Diagnostic::portability("boz-as-default-integer", expr.span, "a BOZ literal has no type here"));
        let kind = fold::reference::kind_for_boz(&expr).unwrap_or_default().max(self.env.kinds().integer);
        self.env.converted(expr, Type::Integer(kind))
    }

    /// A scalar integer of any kind. `what` starts the message: "a bound".
    pub fn integer_expr(&mut self, expr: &ast::Expr, what: &str) -> Expr {
        let expr = self.expr(expr);
        let fits = matches!(expr.ty, Type::Integer(_));
        self.env.require_scalar(expr, fits, what, "integer")
    }

    pub fn logical_expr(&mut self, expr: &ast::Expr, what: &str) -> Expr {
        let expr = self.expr(expr);
        let fits = matches!(expr.ty, Type::Logical(_));
        self.env.require_scalar(expr, fits, what, "logical")
    }

    pub fn constant_integer(&mut self, expr: &ast::Expr, what: &str) -> Option<i64> {
        let expr = self.integer_expr(expr, what);
        if expr.is_error() {
            return None;
        }
        let constant = fold::require(&mut self.env.fold_context(), &expr, what)?;
        let value = Expr::constant(constant, expr.span).as_i64();
        if value.is_none() {
            self.env.error(expr.span, format!("{what} is too large"));
        }
        value
    }

    /// A value converted to `ty` as intrinsic assignment does, BOZ and Hollerith included. Its length is unchanged.
    pub fn expr_as(&mut self, expr: &ast::Expr, ty: Type) -> Expr {
        let value = hollerith_as(&self.env, expr, ty).unwrap_or_else(|| self.any_expr(expr));
        self.warn_of_widened_literal(expr, ty);
        self.assignment_conversion(value, ty)
    }

    /// A designator that is left unfolded, for DATA, EQUIVALENCE and initial targets. It may turn out to be a
    /// function reference, or any other expression.
    pub fn designator(&mut self, expr: &ast::Expr) -> Expr {
        match &expr.kind {
            ast::ExprKind::Reference(reference) => self.reference(&reference.name, &reference.parts, expr.span),
            _ => self.any_expr(expr),
        }
    }

    /// A variable that the statement defines, checked to be definable.
    pub fn variable(&mut self, expr: &ast::Expr) -> Expr {
        let variable = self.designator(expr);
        if self.check_definable(&variable) { self.require_value(variable) } else { Expr::error(expr.span) }
    }

    fn conditional(&mut self, branches: &[(ast::Expr, ast::Expr)], otherwise: &ast::Expr, span: Span) -> Expr {
        let Some(((condition, value), rest)) = branches.split_first() else { return self.expr(otherwise) };
        let condition = self.logical_expr(condition, "a condition");
        let value = self.expr(value);
        let value = self.value_of_choice(value);
        let other = self.conditional(rest, otherwise, span);
        let ty = self.conditional_type(&value, &other, span);
        let rank = value.rank;
        if condition.is_error() || ty == Type::Error {
            return Expr::error(span);
        }
        self.env.folded(ExprKind::Conditional(Box::new([condition, value, other])), ty, rank, span)
    }

    /// The type of a choice between two values.
    fn conditional_type(&mut self, value: &Expr, other: &Expr, span: Span) -> Type {
        if value.is_error() || other.is_error() {
            return Type::Error;
        }
        if !self.env.program.is_same_type(value.ty, other.ty) || value.rank != other.rank {
            let first = describe(self.env.program, value);
            let second = describe(self.env.program, other);
            let message = format!("the values of a conditional expression must be alike, not {first} and {second}");
            return self.env.invalid(span, message).ty;
        }
        if other.ty.is_polymorphic() { other.ty } else { value.ty }
    }
}
