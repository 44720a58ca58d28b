//! Expressions and designators. After an error, every method gives an expression of the type `Error`.

mod array_constructor;
mod compatibility;
mod definable;
mod designator;
mod literal;
mod operator;
mod structure_constructor;
mod subscript;

pub(crate) use definable::Definition;
use source::{Diagnostic, Span};
use syntax::ast;

use crate::checker::Checker;
pub(crate) use crate::stmt::LabelUse;
use tree::{ASSUMED_RANK, Expr, ExprKind, SymbolId, Type};

impl Checker<'_> {
    /// A folded data value or variable: no procedure, NULL(), BOZ, assumed-rank or whole assumed-size array.
    pub(crate) fn expr(&mut self, expr: &ast::Expr) -> Expr {
        let expr = self.any_expr(expr);
        self.require_value(expr)
    }

    /// Anything that may be an actual argument, a pointer target or a DATA value. Hollerith comes as characters.
    pub(crate) fn any_expr(&mut self, expr: &ast::Expr) -> Expr {
        let span = expr.span;
        self.check_revision_of_expr(expr);
        match &expr.kind {
            ast::ExprKind::Reference(reference) => {
                let expr = self.reference(&reference.name, &reference.parts, span);
                self.fold_designator(expr)
            }
            ast::ExprKind::ArrayConstructor { type_spec, items } => {
                self.array_constructor(type_spec.as_deref(), items, span)
            }
            ast::ExprKind::Parentheses(operand) => {
                let operand = self.any_expr(operand);
                let operand = self.value_or_integer(operand);
                self.parenthesize(operand, span)
            }
            ast::ExprKind::Unary(op, operand) => self.unary_operation(*op, operand, span),
            ast::ExprKind::Binary(op, left, right) => self.binary_operation(*op, left, right, span),
            ast::ExprKind::DefinedUnary(name, operand) => self.named_operation(name, &[operand], span),
            ast::ExprKind::DefinedBinary(name, left, right) => self.named_operation(name, &[left, right], span),
            ast::ExprKind::Conditional { branches, otherwise } => self.conditional(branches, otherwise, span),
            ast::ExprKind::Nil => self.invalid(span, ".NIL. can only be chosen by a conditional argument"),
            ast::ExprKind::Integer { digits, kind } => self.integer_literal(digits, kind.as_ref(), false, span),
            ast::ExprKind::Real { text, kind } => self.real_literal(text, kind.as_ref(), span),
            ast::ExprKind::Complex(re, im) => self.complex_literal(re, im, span),
            ast::ExprKind::Logical { value, kind } => self.logical_literal(*value, kind.as_ref(), span),
            ast::ExprKind::Character { bytes, kind } => self.character_literal(bytes, kind.as_ref(), span),
            ast::ExprKind::Hollerith(bytes) => self.character_literal(bytes, None, span),
            ast::ExprKind::Boz { radix, digits } => fold::literal::boz(&mut self.fold_context(), *radix, digits, span),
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
    pub(crate) fn require_value(&mut self, expr: Expr) -> Expr {
        let span = expr.span;
        let problem = match expr.ty {
            Type::Error => return expr,
            Type::Boz => {
                let diagnostic = Diagnostic::error(span, "a BOZ literal has no type, so it cannot be used here");
                self.report(diagnostic.help("convert it with INT or REAL"));
                return Expr::error(span);
            }
            _ if matches!(expr.kind, ExprKind::Null) => "is a disassociated pointer and has no value",
            Type::Procedure => "is a procedure and has no value; a function reference needs an argument list",
            Type::Assumed => "has an assumed type and can only be an actual argument",
            _ if expr.rank == ASSUMED_RANK => "has an assumed rank and can only be an actual argument or a selector",
            _ if self.program.is_whole_assumed_size(&expr) => "is an assumed-size array and needs subscripts here",
            _ => return expr,
        };
        self.reject(&expr, problem)
    }

    /// As [`Self::require_value`], but as an extension a BOZ literal becomes an integer, of the default kind if it fits.
    fn value_or_integer(&mut self, expr: Expr) -> Expr {
        if expr.ty != Type::Boz {
            return self.require_value(expr);
        }
        self.report(Diagnostic::portability("boz-as-default-integer", expr.span, "a BOZ literal has no type here"));
        let kind = fold::reference::kind_for_boz(&expr).unwrap_or_default().max(self.kinds.integer);
        self.converted(expr, Type::Integer(kind))
    }

    /// A scalar integer of any kind. `what` starts the message: "a bound".
    pub(crate) fn integer_expr(&mut self, expr: &ast::Expr, what: &str) -> Expr {
        let expr = self.expr(expr);
        let fits = matches!(expr.ty, Type::Integer(_));
        self.require_scalar(expr, fits, what, "integer")
    }

    pub(crate) fn logical_expr(&mut self, expr: &ast::Expr, what: &str) -> Expr {
        let expr = self.expr(expr);
        let fits = matches!(expr.ty, Type::Logical(_));
        self.require_scalar(expr, fits, what, "logical")
    }

    /// `fits` says whether the expression has the type that `expected` names.
    pub(crate) fn require_scalar(&mut self, expr: Expr, fits: bool, what: &str, expected: &str) -> Expr {
        if expr.is_error() || (fits && expr.rank == 0) {
            return expr;
        }
        let message = format!("{what} must be a scalar {expected}, not {}", self.describe(&expr));
        let diagnostic = self.with_declaration_of(Diagnostic::error(expr.span, message), &expr);
        self.report(diagnostic);
        Expr::error(expr.span)
    }

    pub(crate) fn constant_integer(&mut self, expr: &ast::Expr, what: &str) -> Option<i64> {
        let expr = self.integer_expr(expr, what);
        if expr.is_error() {
            return None;
        }
        let constant = fold::require(&mut self.fold_context(), &expr, what)?;
        let value = Expr::constant(constant, expr.span).as_i64();
        if value.is_none() {
            self.error(expr.span, format!("{what} is too large"));
        }
        value
    }

    /// A value converted to `ty` as intrinsic assignment does, BOZ and Hollerith included. Its length is unchanged.
    pub(crate) fn expr_as(&mut self, expr: &ast::Expr, ty: Type) -> Expr {
        let value = self.hollerith_as(expr, ty).unwrap_or_else(|| self.any_expr(expr));
        self.warn_of_widened_literal(expr, ty);
        self.assignment_conversion(value, ty)
    }

    /// A designator that is left unfolded, for DATA, EQUIVALENCE and initial targets. It may turn out to be a
    /// function reference, or any other expression.
    pub(crate) fn designator(&mut self, expr: &ast::Expr) -> Expr {
        match &expr.kind {
            ast::ExprKind::Reference(reference) => self.reference(&reference.name, &reference.parts, expr.span),
            _ => self.any_expr(expr),
        }
    }

    /// A variable that the statement defines, checked to be definable.
    pub(crate) fn variable(&mut self, expr: &ast::Expr) -> Expr {
        let variable = self.designator(expr);
        if self.check_definable(&variable) { self.require_value(variable) } else { Expr::error(expr.span) }
    }

    fn conditional(&mut self, branches: &[(ast::Expr, ast::Expr)], otherwise: &ast::Expr, span: Span) -> Expr {
        let Some(((condition, value), rest)) = branches.split_first() else { return self.expr(otherwise) };
        let condition = self.logical_expr(condition, "a condition");
        let (value, other) = (self.expr(value), self.conditional(rest, otherwise, span));
        let (ty, rank) = (self.conditional_type(&value, &other, span), value.rank);
        if condition.is_error() || ty == Type::Error {
            return Expr::error(span);
        }
        self.folded(ExprKind::Conditional(Box::new([condition, value, other])), ty, rank, span)
    }

    /// The type of a choice between two values.
    pub(crate) fn conditional_type(&mut self, value: &Expr, other: &Expr, span: Span) -> Type {
        if value.is_error() || other.is_error() {
            return Type::Error;
        }
        if !self.program.is_same_type(value.ty, other.ty) || value.rank != other.rank {
            let (first, second) = (self.describe(value), self.describe(other));
            let message = format!("the values of a conditional expression must be alike, not {first} and {second}");
            return self.invalid(span, message).ty;
        }
        if other.ty.is_polymorphic() { other.ty } else { value.ty }
    }

    pub(crate) fn parenthesize(&mut self, operand: Expr, span: Span) -> Expr {
        let (ty, rank) = (operand.ty, operand.rank);
        if operand.is_error() { operand } else { self.folded(ExprKind::Parentheses(Box::new(operand)), ty, rank, span) }
    }

    pub(crate) fn folded(&mut self, kind: ExprKind, ty: Type, rank: usize, span: Span) -> Expr {
        fold::fold(&mut self.fold_context(), Expr { kind, ty, rank, span })
    }

    pub(crate) fn converted(&mut self, expr: Expr, ty: Type) -> Expr {
        if expr.ty == ty || expr.is_error() { expr } else { fold::convert(&mut self.fold_context(), expr, ty) }
    }

    /// Reports an error, and gives the expression that stands in for the faulty one.
    pub(crate) fn invalid(&mut self, span: Span, message: impl Into<String>) -> Expr {
        self.error(span, message);
        Expr::error(span)
    }

    /// Reports "'x' `problem`", with the declaration of x.
    pub(crate) fn reject(&mut self, expr: &Expr, problem: &str) -> Expr {
        let diagnostic = Diagnostic::error(expr.span, format!("{} {problem}", self.subject(expr)));
        let diagnostic = self.with_declaration_of(diagnostic, expr);
        self.report(diagnostic);
        Expr::error(expr.span)
    }

    /// How a message refers to an expression.
    pub(crate) fn subject(&self, expr: &Expr) -> String {
        match (&expr.kind, self.program.last_symbol(expr)) {
            (_, Some(symbol)) => format!("'{}'", self.program[symbol].name),
            (ExprKind::Null, _) => "NULL()".to_owned(),
            (ExprKind::Call(_) | ExprKind::Intrinsic(_), _) => "the result of this function".to_owned(),
            _ => "this expression".to_owned(),
        }
    }

    pub(crate) fn with_declaration_of(&self, diagnostic: Diagnostic, expr: &Expr) -> Diagnostic {
        match self.program.last_symbol(expr) {
            Some(symbol) => self.with_declaration(diagnostic, symbol),
            None => diagnostic,
        }
    }

    /// Shows where an entity is declared, unless that is in a module file or at the fault itself.
    pub(crate) fn with_declaration(&self, diagnostic: Diagnostic, symbol: SymbolId) -> Diagnostic {
        let (entity, fault) = (&self.program[symbol], diagnostic.primary.span);
        let is_compiled = self.decl.scopes.get(entity.scope).is_some_and(|names| names.is_compiled);
        if is_compiled || entity.span.is_none() || fault.to(entity.span) == fault {
            return diagnostic;
        }
        diagnostic.secondary(entity.span, format!("'{}' is declared here", entity.name))
    }

    /// The type and rank of an expression, in words.
    pub(crate) fn describe(&self, expr: &Expr) -> String {
        self.describe_type_and_rank(expr.ty, expr.rank)
    }

    pub(crate) fn describe_type_and_rank(&self, ty: Type, rank: usize) -> String {
        with_rank(self.describe_type(ty), rank)
    }

    /// Two types that a message contrasts, with their ranks.
    pub(crate) fn contrast(&self, first: (Type, usize), second: (Type, usize)) -> [String; 2] {
        let [one, other] = self.contrast_types(first.0, second.0);
        [with_rank(one, first.1), with_rank(other, second.1)]
    }

    pub(crate) fn contrast_types(&self, first: Type, second: Type) -> [String; 2] {
        match first.derived().and(second.derived()) {
            Some(_) => fold::text::type_names(&self.program, [first, second]),
            None => [first, second].map(|ty| self.describe_type(ty)),
        }
    }

    pub(crate) fn describe_type(&self, ty: Type) -> String {
        match ty {
            Type::Boz => "a BOZ literal".to_owned(),
            Type::Procedure => "a procedure".to_owned(),
            Type::None => "NULL()".to_owned(),
            _ => fold::text::type_name(&self.program, ty),
        }
    }
}

fn with_rank(type_name: String, rank: usize) -> String {
    match rank {
        0 => type_name,
        ASSUMED_RANK => format!("an assumed-rank array of {type_name}"),
        _ => format!("a rank-{rank} array of {type_name}"),
    }
}

/// "1 subscript", "2 subscripts".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
