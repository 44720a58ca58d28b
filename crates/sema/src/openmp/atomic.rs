//! The ATOMIC construct: which variable is accessed atomically, and what is evaluated beforehand.

use std::rc::Rc;

use source::Span;
use syntax::ast::openmp::{self as ast, ClauseKind, Leaf};
use tree::intrinsic::Intrinsic;
use tree::openmp::{self, Atomic, ConstructKind as Kind};
use tree::{
    Assignment, Base, BinaryOp, Block, Constant, Construct, DeclaredType, Expr, ExprKind, Part, Scalar, ScopeKind,
    Stmt, StmtKind, Subscript, Type,
};

use super::OpenMp;
use super::region::Region;

type Problem = (Span, &'static str);

fn as_assignment(statement: &Stmt) -> Result<(&Expr, &Expr), Problem> {
    match &statement.kind {
        StmtKind::Assignment(it) if let Assignment::Intrinsic { variable, value } = &**it => Ok((variable, value)),
        _ => Err((statement.span, "this statement of ATOMIC must be an intrinsic assignment")),
    }
}

fn unconverted(expr: &Expr) -> &Expr {
    if let ExprKind::Convert(operand) = &expr.kind { unconverted(operand) } else { expr }
}

fn operands(expr: &Expr) -> Vec<&Expr> {
    let mut operands = Vec::new();
    expr.for_each_operand(&mut |operand| operands.push(operand));
    operands
}

fn is_same_constant(one: &Constant, other: &Constant) -> bool {
    let is_equal = |pair: (&Scalar, &Scalar)| match pair {
        (Scalar::Integer(one), Scalar::Integer(other)) | (Scalar::Logical(one), Scalar::Logical(other)) => one == other,
        (Scalar::Real(one), Scalar::Real(other)) => one == other,
        (Scalar::Character(one), Scalar::Character(other)) => one == other,
        _ => false,
    };
    one.dimensions == other.dimensions
        && (Rc::ptr_eq(&one.elements, &other.elements) || one.elements.iter().zip(&*other.elements).all(is_equal))
}

/// Whether two expressions are written alike.
fn is_same(one: &Expr, other: &Expr) -> bool {
    let is_same_part = |pair: (&Part, &Part)| match pair {
        (Part::Component(one), Part::Component(other)) => one == other,
        (Part::Subscripts(one), Part::Subscripts(other)) => {
            one.iter().map(std::mem::discriminant::<Subscript>).eq(other.iter().map(std::mem::discriminant))
        }
        (one, other) => std::mem::discriminant(one) == std::mem::discriminant(other),
    };
    let is_alike = match (&one.kind, &other.kind) {
        (ExprKind::Designator(one), ExprKind::Designator(other)) => {
            let is_same_base = match (&one.base, &other.base) {
                (Base::Symbol(one), Base::Symbol(other)) => one == other,
                (Base::Constant(one), Base::Constant(other)) => is_same_constant(one, other),
                _ => false,
            };
            is_same_base && one.parts.len() == other.parts.len() && one.parts.iter().zip(&other.parts).all(is_same_part)
        }
        (ExprKind::Constant(one), ExprKind::Constant(other)) => is_same_constant(one, other),
        (ExprKind::Binary(one, ..), ExprKind::Binary(other, ..)) => one == other,
        (ExprKind::Intrinsic(one), ExprKind::Intrinsic(other)) => one.id == other.id,
        (one, other) => std::mem::discriminant(one) == std::mem::discriminant(other),
    };
    let one = operands(one);
    let other = operands(other);
    is_alike && one.len() == other.len() && one.into_iter().zip(other).all(|(one, other)| is_same(one, other))
}

fn occurrences(variable: &Expr, expr: &Expr) -> usize {
    if is_same(variable, expr) { 1 } else { operands(expr).into_iter().map(|it| occurrences(variable, it)).sum() }
}

/// Whether an expression is an operation that an update may apply.
fn is_operation(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Parentheses(operand) | ExprKind::Convert(operand) => is_operation(operand),
        ExprKind::Binary(op, ..) => !matches!(op, BinaryOp::Power | BinaryOp::Concatenate | BinaryOp::Compare(_)),
        ExprKind::Intrinsic(call) => {
            matches!(call.id, Intrinsic::Max | Intrinsic::Min | Intrinsic::Iand | Intrinsic::Ior | Intrinsic::Ieor)
        }
        _ => false,
    }
}

fn check_update(variable: &Expr, value: &Expr) -> Result<(), Problem> {
    match occurrences(variable, value) {
        1 if is_operation(value) => Ok(()),
        1 => Err((value.span, "an atomic update needs +, -, *, /, a logical operator, MAX, MIN, IAND, IOR or IEOR")),
        _ => Err((value.span, "an atomic update must use its variable exactly once in the expression")),
    }
}

/// The variable that the statements access atomically, if they have a form that the clauses allow.
fn atomic_variable<'t>(directive: &ast::Directive, body: &'t Block) -> Result<&'t Expr, Problem> {
    let span = directive.span;
    if directive.has(ClauseKind::Compare) {
        let conditional = body.iter().find_map(|statement| match &statement.kind {
            StmtKind::Construct(_, it) if let Construct::If { arms, .. } = &**it => Some(&arms[..]),
            _ => None,
        });
        let Some([(condition, block)]) = conditional else {
            return Err((span, "ATOMIC COMPARE needs an IF with one condition"));
        };
        let [update] = &block[..] else { return Err((condition.span, "this condition must guard one assignment")) };
        let (variable, _) = as_assignment(update)?;
        return match &condition.kind {
            ExprKind::Binary(BinaryOp::Compare(_) | BinaryOp::Eqv, ..) if occurrences(variable, condition) == 1 => {
                Ok(variable)
            }
            _ => Err((condition.span, "this condition must compare the variable that it guards")),
        };
    }
    let assignments = body.iter().map(as_assignment).collect::<Result<Vec<_>, _>>()?;
    let (variable, value) = match assignments[..] {
        [(captured, value)] if directive.has(ClauseKind::Read) => {
            return match unconverted(value) {
                variable if is_same(variable, captured) => {
                    Err((span, "ATOMIC READ cannot assign a variable to itself"))
                }
                variable @ Expr { kind: ExprKind::Designator(_), .. } => Ok(variable),
                other => Err((other.span, "ATOMIC READ must assign a variable")),
            };
        }
        [(variable, value)] if directive.has(ClauseKind::Write) => {
            let problem = (value.span, "the value of ATOMIC WRITE cannot depend on its variable");
            return if occurrences(variable, value) == 0 { Ok(variable) } else { Err(problem) };
        }
        [update] => update,
        [(_, read), (variable, value)] if is_same(unconverted(read), variable) && occurrences(variable, value) == 0 => {
            return Ok(variable);
        }
        [(_, read), update] | [update, (_, read)] if is_same(unconverted(read), update.0) => update,
        _ => return Err((span, "ATOMIC CAPTURE needs one statement that changes a variable, and one that reads it")),
    };
    check_update(variable, value).map(|()| variable)
}

impl OpenMp<'_, '_> {
    pub(super) fn atomic(&mut self, written: &ast::Construct) -> Option<StmtKind> {
        let directive = &written.directive;
        self.check_atomic_clauses(directive);
        let region = Region::new(vec![Leaf::Atomic], directive.span, self.env.scope);
        let statement = self.in_region(region, |this| {
            let mut body = this.statements().block(&written.body);
            let is_faulty = body.iter().any(|statement| matches!(statement.kind, StmtKind::Continue));
            let atomic = if is_faulty { None } else { this.atomic_access(directive, &mut body) };
            let kind = atomic.map_or(Kind::Scope { nowait: true }, Kind::Atomic);
            openmp::Construct::new(kind, body)
        });
        Some(statement.kind)
    }

    fn check_atomic_clauses(&mut self, directive: &ast::Directive) {
        use ClauseKind::{Acquire, Compare, Read, Release, Weak, Write};
        for clause in &directive.clauses {
            let problem = match clause.kind {
                Release if directive.has(Read) => "ATOMIC READ cannot have RELEASE",
                Acquire if directive.has(Write) => "ATOMIC WRITE cannot have ACQUIRE",
                Weak if !directive.has(Compare) => "WEAK needs COMPARE",
                _ => continue,
            };
            self.env.error(clause.span, problem);
        }
    }

    fn atomic_access(&mut self, directive: &ast::Directive, body: &mut Block) -> Option<Atomic> {
        use ClauseKind::{AcqRel, Acquire, Read, Relaxed, Release, SeqCst, Write};
        let variable = atomic_variable(directive, body).map_err(|(span, it)| self.env.error(span, it)).ok()?.clone();
        if variable.rank > 0 || !(variable.ty.is_arithmetic() || matches!(variable.ty, Type::Logical(_))) {
            self.env.reject(&variable, "is not a numeric or logical scalar, so it cannot be accessed atomically");
            return None;
        }
        self.env.push_scope(ScopeKind::Construct);
        let mut atomic = Atomic {
            current: self.env.implied_variable("atomic.variable", DeclaredType::plain(variable.ty), variable.span),
            variable,
            operands: Vec::new(),
            reads: !directive.has(Write),
            writes: !directive.has(Read),
            is_ordered: [SeqCst, AcqRel, Acquire, Release].into_iter().any(|kind| directive.has(kind))
                || self.env.tables.requirements.memory_order().is_some_and(|order| order != "relaxed")
                    && !directive.has(Relaxed),
        };
        self.isolate_statements(body, &mut atomic);
        self.env.pop_scope();
        Some(atomic)
    }

    fn isolate_statements(&mut self, block: &mut Block, atomic: &mut Atomic) {
        for statement in block {
            match &mut statement.kind {
                StmtKind::Assignment(it) if matches!(**it, Assignment::Intrinsic { .. }) => {
                    let Assignment::Intrinsic { variable, value } = &mut **it else { continue };
                    if is_same(variable, &atomic.variable) {
                        self.isolate(variable, atomic);
                    } else if variable.rank > 0 || occurrences(&atomic.variable, variable) > 0 {
                        self.env.reject(variable, "must be a scalar that does not depend on the atomic variable");
                    }
                    self.isolate(value, atomic);
                }
                StmtKind::Construct(_, it) if matches!(**it, Construct::If { .. }) => {
                    let Construct::If { arms, otherwise } = &mut **it else { continue };
                    for (condition, block) in arms {
                        self.isolate(condition, atomic);
                        self.isolate_statements(block, atomic);
                    }
                    self.isolate_statements(otherwise, atomic);
                }
                StmtKind::Continue => {}
                _ => self.env.error(statement.span, "this statement of ATOMIC must be an intrinsic assignment"),
            }
        }
    }

    /// Replaces the atomic variable, and each operand that does not depend on it, with a variable of its own.
    fn isolate(&mut self, expr: &mut Expr, atomic: &mut Atomic) {
        let span = expr.span;
        if is_same(expr, &atomic.variable) {
            *expr = self.env.program.whole_entity(atomic.current, span);
        } else if occurrences(&atomic.variable, expr) > 0 {
            match &mut expr.kind {
                ExprKind::Parentheses(it) | ExprKind::Convert(it) | ExprKind::Unary(_, it) => self.isolate(it, atomic),
                ExprKind::Binary(_, left, right) => [left, right].into_iter().for_each(|it| self.isolate(it, atomic)),
                ExprKind::Intrinsic(call)
                    if call.args.iter().flatten().all(|it| it.rank == 0 && !it.ty.is_character()) =>
                {
                    call.args.iter_mut().flatten().for_each(|it| self.isolate(it, atomic));
                }
                _ => self.env.error(span, "this operand of ATOMIC cannot depend on the atomic variable"),
            }
        } else if expr.as_constant().is_none() {
            let name = format!("atomic.operand{}", atomic.operands.len());
            let operand = self.env.implied_variable(&name, DeclaredType::plain(expr.ty), span);
            atomic.operands.push((operand, std::mem::replace(expr, self.env.program.whole_entity(operand, span))));
        }
    }
}
