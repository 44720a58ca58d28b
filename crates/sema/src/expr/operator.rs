//! Intrinsic and defined operations.

use fold::literal::Sign;
use fold::reference;
use source::{Diagnostic, Span};
use syntax::ast;
use target::Target;
use tree::{ASSUMED_RANK, BinaryOp, Expr, ExprKind, Program, Relation, Type, UnaryOp};

use super::Expressions;
use super::compatibility::UNSIGNED_CONVERSIONS;
use super::literal::hollerith_as;
use crate::wording::describe;

fn typed_operator(op: ast::BinaryOp) -> BinaryOp {
    match op {
        ast::BinaryOp::Power => BinaryOp::Power,
        ast::BinaryOp::Multiply => BinaryOp::Multiply,
        ast::BinaryOp::Divide => BinaryOp::Divide,
        ast::BinaryOp::Add => BinaryOp::Add,
        ast::BinaryOp::Subtract => BinaryOp::Subtract,
        ast::BinaryOp::Concat => BinaryOp::Concatenate,
        ast::BinaryOp::Eq => BinaryOp::Compare(Relation::Eq),
        ast::BinaryOp::Ne => BinaryOp::Compare(Relation::Ne),
        ast::BinaryOp::Lt => BinaryOp::Compare(Relation::Lt),
        ast::BinaryOp::Le => BinaryOp::Compare(Relation::Le),
        ast::BinaryOp::Gt => BinaryOp::Compare(Relation::Gt),
        ast::BinaryOp::Ge => BinaryOp::Compare(Relation::Ge),
        ast::BinaryOp::And => BinaryOp::And,
        ast::BinaryOp::Or => BinaryOp::Or,
        ast::BinaryOp::Eqv => BinaryOp::Eqv,
        ast::BinaryOp::Neqv => BinaryOp::Neqv,
    }
}

/// The type that both operands of a numeric operation are converted to.
fn common_numeric_type(left: Type, right: Type) -> Option<Type> {
    reference::common_type(left, right).filter(|ty| ty.is_arithmetic())
}

/// The type in which an intrinsic operation is done, if there is one for these operands.
fn operand_type(op: BinaryOp, left: Type, right: Type) -> Option<Type> {
    match (op, left, right) {
        (BinaryOp::Concatenate | BinaryOp::Compare(_), Type::Character(_), _) => (left == right).then_some(left),
        (BinaryOp::And | BinaryOp::Or | BinaryOp::Eqv | BinaryOp::Neqv, Type::Logical(left), Type::Logical(right)) => {
            Some(Type::Logical(left.max(right)))
        }
        (BinaryOp::And | BinaryOp::Or | BinaryOp::Eqv | BinaryOp::Neqv | BinaryOp::Concatenate, ..) => None,
        (BinaryOp::Compare(Relation::Lt | Relation::Le | Relation::Gt | Relation::Ge), ..) => {
            common_numeric_type(left, right).filter(|ty| !matches!(ty, Type::Complex(_)))
        }
        _ => common_numeric_type(left, right),
    }
}

fn ranks_conform(left: &Expr, right: &Expr) -> bool {
    left.rank.max(right.rank) != ASSUMED_RANK && (left.rank == right.rank || left.rank == 0 || right.rank == 0)
}

impl Expressions<'_> {
    pub(super) fn unary_operation(&mut self, op: ast::UnaryOp, operand: &ast::Expr, span: Span) -> Expr {
        if let (ast::UnaryOp::Negate, ast::ExprKind::Integer { digits, kind }) = (op, &operand.kind) {
            return self.integer_literal(digits, kind.as_ref(), Sign::Minus, span);
        }
        let operand = self.any_expr(operand);
        let fits = |ty: Type| if op == ast::UnaryOp::Not { matches!(ty, Type::Logical(_)) } else { ty.is_arithmetic() };
        let generic = match op {
            ast::UnaryOp::Plus => ast::GenericKind::Operator(ast::BinaryOp::Add),
            ast::UnaryOp::Negate => ast::GenericKind::Operator(ast::BinaryOp::Subtract),
            ast::UnaryOp::Not => ast::GenericKind::Not,
        };
        if !operand.is_error()
            && (!fits(operand.ty) || operand.rank == ASSUMED_RANK)
            && let Some(result) = self.defined_operation(&generic, std::slice::from_ref(&operand), span)
        {
            return result;
        }
        let operand = self.value_or_integer(operand);
        let ty = operand.ty;
        let rank = operand.rank;
        match op {
            _ if operand.is_error() => operand,
            ast::UnaryOp::Not if matches!(ty, Type::Integer(_)) && self.env.options.logical_operators_on_bits => {
                self.note_operation_on_bits(span);
                self.env.inquire("not", vec![operand], span)
            }
            _ if !fits(ty) => self.undefined_operation(&generic, op.spelling(), &[operand], span),
            ast::UnaryOp::Plus => self.env.parenthesize(operand, span),
            ast::UnaryOp::Negate => {
                self.env.folded(ExprKind::Unary(UnaryOp::Negate, Box::new(operand)), ty, rank, span)
            }
            ast::UnaryOp::Not => self.env.folded(ExprKind::Unary(UnaryOp::Not, Box::new(operand)), ty, rank, span),
        }
    }

    pub(super) fn binary_operation(
        &mut self,
        op: ast::BinaryOp,
        left: &ast::Expr,
        right: &ast::Expr,
        span: Span,
    ) -> Expr {
        let first = self.any_expr(left);
        let second = self.any_expr(right);
        let is_hollerith = |it: &ast::Expr| matches!(it.kind, ast::ExprKind::Hollerith(_));
        if matches!(typed_operator(op), BinaryOp::Compare(_)) && (is_hollerith(left) || is_hollerith(right)) {
            self.env.error_unless_legacy(span, "a Hollerith constant cannot be compared");
        }
        let first = hollerith_as(&self.env, left, second.ty).unwrap_or(first);
        let second = hollerith_as(&self.env, right, first.ty).unwrap_or(second);
        self.warn_of_widened_literal(left, second.ty);
        self.warn_of_widened_literal(right, first.ty);
        self.apply_binary(op, [first, second], span)
    }

    fn apply_binary(&mut self, written: ast::BinaryOp, operands: [Expr; 2], span: Span) -> Expr {
        let op = typed_operator(written);
        let generic = ast::GenericKind::Operator(written);
        let [left, right] = &operands;
        if left.is_error() || right.is_error() {
            return Expr::error(span);
        }
        if operand_type(op, left.ty, right.ty).is_none() || !ranks_conform(left, right) {
            if let Some(result) = self.defined_operation(&generic, &operands, span) {
                return result;
            }
            if let BinaryOp::Compare(relation) = op
                && let Some(result) =
                    reference::compare_enumerations(&mut self.env.fold_context(), relation, left, right)
            {
                return result;
            }
            if matches!(op, BinaryOp::Compare(_))
                && (self.goes_with_enumeration(left.ty, right.ty) || self.goes_with_enumeration(right.ty, left.ty))
            {
                let ordinals = operands.map(|operand| self.ordinal(operand));
                return self.apply_binary(written, ordinals, span);
            }
            if matches!(op, BinaryOp::Compare(Relation::Eq | Relation::Ne))
                && are_c_addresses(self.env.program, left, right)
            {
                return self.compare_c_addresses(written, operands, span);
            }
            if let Some(result) = self.operation_on_bits(op, &operands, span) {
                return result;
            }
        }
        let left_type = left.ty;
        let right_type = right.ty;
        let [left, right] = operands;
        let left = self.operand_value(left, right_type);
        let right = self.operand_value(right, left_type);
        if left.is_error() || right.is_error() {
            return Expr::error(span);
        }
        let Some(ty) = operand_type(op, left.ty, right.ty) else {
            return self.undefined_operation(&generic, written.spelling(), &[left, right], span);
        };
        if !self.check_conformable(&left, &right, span, format_args!("the operands of '{}'", written.spelling())) {
            return Expr::error(span);
        }
        let rank = left.rank.max(right.rank);
        let keeps_exponent = op == BinaryOp::Power && matches!(right.ty, Type::Integer(_));
        let left = self.env.converted(left, ty);
        let right = if keeps_exponent { right } else { self.env.converted(right, ty) };
        if matches!(op, BinaryOp::Compare(Relation::Eq | Relation::Ne)) {
            self.warn_of_real_equality([&left, &right], span);
        }
        let result = if matches!(op, BinaryOp::Compare(_)) { Type::Logical(self.env.kinds().logical) } else { ty };
        self.env.folded(ExprKind::Binary(op, Box::new(left), Box::new(right)), result, rank, span)
    }

    /// DEC's logical operators work on each bit of integers. A logical operand counts as 1 or 0.
    fn operation_on_bits(&mut self, op: BinaryOp, operands: &[Expr; 2], span: Span) -> Option<Expr> {
        let name = match op {
            BinaryOp::And => "iand",
            BinaryOp::Or => "ior",
            BinaryOp::Eqv | BinaryOp::Neqv => "ieor",
            _ => return None,
        };
        let kind = match operands.each_ref().map(|it| it.ty) {
            _ if !self.env.options.logical_operators_on_bits => return None,
            [Type::Integer(one), Type::Integer(other)] => one.max(other),
            [Type::Integer(kind), Type::Logical(_) | Type::Boz]
            | [Type::Logical(_) | Type::Boz, Type::Integer(kind)] => kind,
            _ => return None,
        };
        self.note_operation_on_bits(span);
        let operands = operands.iter().map(|it| match it.ty {
            Type::Boz => it.clone(),
            _ => self.env.converted(it.clone(), Type::Integer(kind)),
        });
        let operands = operands.collect();
        let result = self.env.inquire(name, operands, span);
        Some(if op == BinaryOp::Eqv { self.env.inquire("not", vec![result], span) } else { result })
    }

    fn note_operation_on_bits(&mut self, span: Span) {
        self.env.report(Diagnostic::portability(
            "bitwise-operator",
            span,
            "a logical operator on integers is an extension",
        ));
    }

    fn compare_c_addresses(&mut self, written: ast::BinaryOp, operands: [Expr; 2], span: Span) -> Expr {
        let message = format!("'{}' between C addresses is an extension", written.spelling());
        self.env.report(Diagnostic::portability("c-address-comparison", span, message).help("use C_ASSOCIATED"));
        let mold = self.env.converted(self.env.default_integer(0, span), Type::Integer(Target::ADDRESS_SIZE as u8));
        let addresses = operands.map(|operand| self.env.inquire("transfer", vec![operand, mold.clone()], span));
        self.apply_binary(written, addresses, span)
    }

    /// As an extension, a BOZ operand takes the type of the other.
    fn operand_value(&mut self, operand: Expr, other: Type) -> Expr {
        match (operand.ty, other) {
            (Type::Boz, Type::Integer(_) | Type::Unsigned(_) | Type::Real(_)) => {
                self.assignment_conversion(operand, other)
            }
            _ => self.value_or_integer(operand),
        }
    }

    /// `.name. a` or `a .name. b`.
    pub(super) fn named_operation(&mut self, name: &ast::Name, operands: &[&ast::Expr], span: Span) -> Expr {
        let operands: Vec<Expr> = operands.iter().map(|operand| self.any_expr(operand)).collect();
        if operands.iter().any(Expr::is_error) {
            return Expr::error(span);
        }
        let generic = ast::GenericKind::DefinedOperator(name.text.clone());
        if let Some(result) = self.defined_operation(&generic, &operands, span) {
            return result;
        }
        if let ("xor", [left, right]) = (name.as_str(), operands.as_slice())
            && (operand_type(BinaryOp::Neqv, left.ty, right.ty).is_some() || self.env.options.logical_operators_on_bits)
        {
            self.env
                .report(Diagnostic::portability("xor-operator", name.span, ".XOR. is an extension").help("use .NEQV."));
            return self.apply_binary(ast::BinaryOp::Neqv, [left.clone(), right.clone()], span);
        }
        self.undefined_operation(&generic, &format!(".{name}."), &operands, span)
    }

    fn undefined_operation(
        &mut self,
        generic: &ast::GenericKind,
        spelling: &str,
        operands: &[Expr],
        span: Span,
    ) -> Expr {
        let types: Vec<String> = operands.iter().map(|operand| describe(self.env.program, operand)).collect();
        let mut diagnostic =
            Diagnostic::error(span, format!("'{spelling}' is not defined for {}", types.join(" and ")));
        match (spelling, operands[0].ty, operands[operands.len() - 1].ty) {
            ("==" | "/=", Type::Logical(_), Type::Logical(_)) => {
                diagnostic = diagnostic.help("compare logical values with .EQV. or .NEQV.");
            }
            (_, left, right)
                if left.is_arithmetic() && right.is_arithmetic() && left.is_unsigned() != right.is_unsigned() =>
            {
                diagnostic = diagnostic.help(UNSIGNED_CONVERSIONS);
            }
            ("+", Type::Character(_), Type::Character(_)) => diagnostic = diagnostic.help("join strings with //"),
            _ => diagnostic = self.explain_operation(diagnostic, generic, operands),
        }
        self.env.report(diagnostic);
        Expr::error(span)
    }

    /// Reports two arrays that are known to differ in shape. `what` names both.
    pub fn check_conformable(&mut self, left: &Expr, right: &Expr, span: Span, what: impl std::fmt::Display) -> bool {
        if left.rank == 0 || right.rank == 0 {
            return true;
        }
        if left.rank != right.rank {
            self.env.error(span, format!("{what} have different ranks, {} and {}", left.rank, right.rank));
            return false;
        }
        let extents = [left, right].map(|expr| tree::shape::extents(self.env.program, expr));
        for (dimension, pair) in extents[0].iter().zip(&extents[1]).enumerate() {
            if let (Some(first), Some(second)) = pair
                && first != second
            {
                let place = if left.rank > 1 { format!(" in dimension {}", dimension + 1) } else { String::new() };
                self.env.error(span, format!("{what} have different extents{place}, {first} and {second}"));
                return false;
            }
        }
        true
    }
}

fn are_c_addresses(program: &Program, left: &Expr, right: &Expr) -> bool {
    let is_address = ["c_ptr", "c_funptr"].into_iter().any(|name| program.is_intrinsic_module_type(left.ty, name));
    is_address && left.ty == right.ty && left.rank == 0 && right.rank == 0
}
