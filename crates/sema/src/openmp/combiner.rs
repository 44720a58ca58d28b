//! The statements that initialize and combine the copies of a variable, for the operations that the language gives.

use fold::Float;
use source::Span;
use syntax::ast::{self, GenericKind};
use tree::intrinsic::Intrinsic;
use tree::openmp::Reduction;
use tree::{
    Assignment, BinaryOp, Constant, DeclaredType, Expr, ReduceOperation, Scalar, ScopeKind, StmtKind, SymbolId, Type,
};

use super::unlabelled;
use crate::environment::Environment;

/// The operation that the language gives an identifier for a type, if it does.
pub(crate) fn reduce_operation(identifier: &GenericKind, ty: Type) -> Option<ReduceOperation> {
    use ast::BinaryOp as Written;
    let operator = match (identifier, ty) {
        (GenericKind::Operator(Written::Add | Written::Subtract), _) if ty.is_arithmetic() => BinaryOp::Add,
        (GenericKind::Operator(Written::Multiply), _) if ty.is_arithmetic() => BinaryOp::Multiply,
        (GenericKind::Operator(Written::And), Type::Logical(_)) => BinaryOp::And,
        (GenericKind::Operator(Written::Or), Type::Logical(_)) => BinaryOp::Or,
        (GenericKind::Operator(Written::Eqv), Type::Logical(_)) => BinaryOp::Eqv,
        (GenericKind::Operator(Written::Neqv), Type::Logical(_)) => BinaryOp::Neqv,
        (GenericKind::Name(name), Type::Integer(_) | Type::Unsigned(_) | Type::Real(_)) => {
            let count = if matches!(ty, Type::Real(_)) { 2 } else { 5 };
            let functions = [Intrinsic::Max, Intrinsic::Min, Intrinsic::Iand, Intrinsic::Ior, Intrinsic::Ieor];
            return functions.into_iter().take(count).find(|it| it.name() == name).map(ReduceOperation::Function);
        }
        _ => return None,
    };
    Some(ReduceOperation::Operator(operator))
}

pub(super) fn assignment(variable: Expr, value: Expr) -> tree::Stmt {
    let span = variable.span;
    unlabelled(StmtKind::Assignment(Box::new(Assignment::Intrinsic { variable, value })), span)
}

/// Declares two of the four variables of a reduction in a scope of their own, where `analyse` runs.
pub(super) fn with_pair<T>(
    env: &mut Environment,
    names: [&str; 2],
    ty: &DeclaredType,
    span: Span,
    analyse: impl FnOnce(&mut Environment, [Expr; 2]) -> T,
) -> ([SymbolId; 2], T) {
    env.push_scope(ScopeKind::Construct);
    let symbols = names.map(|name| env.implied_variable(name, ty.clone(), span));
    let variables = symbols.map(|symbol| env.program.whole_entity(symbol, span));
    let result = analyse(env, variables);
    env.pop_scope();
    (symbols, result)
}

pub(crate) fn intrinsic_reduction(env: &mut Environment, operation: ReduceOperation, variable: Expr) -> Reduction {
    let ty = DeclaredType::plain(variable.ty);
    let span = variable.span;
    let ([omp_priv, omp_orig], initializer) = with_pair(env, ["omp_priv", "omp_orig"], &ty, span, |env, [own, _]| {
        vec![assignment(own.clone(), identity(env, operation, own))]
    });
    let ([omp_out, omp_in], combiner) = with_pair(env, ["omp_out", "omp_in"], &ty, span, |env, [out, other]| {
        let value = match operation {
            ReduceOperation::Function(function) => env.inquire(function.name(), vec![out.clone(), other], span),
            ReduceOperation::Operator(op) => env.operation(op, out.clone(), other),
        };
        vec![assignment(out, value)]
    });
    Reduction {
        variable,
        omp_priv,
        omp_orig,
        initializer,
        omp_out,
        omp_in,
        combiner,
        has_tasks: false,
        is_declared: false,
    }
}

/// The value that an operation leaves its other operand alone with.
fn identity(env: &mut Environment, operation: ReduceOperation, variable: Expr) -> Expr {
    let ty = variable.ty;
    let span = variable.span;
    let number = match (operation, ty) {
        (ReduceOperation::Operator(op), Type::Logical(_)) => {
            return env.logical_constant(matches!(op, BinaryOp::And | BinaryOp::Eqv), ty, span);
        }
        (ReduceOperation::Function(Intrinsic::Max), Type::Integer(kind)) => {
            let least = i128::MIN >> (128 - 8 * u32::from(kind));
            return Expr::constant(Constant::scalar(ty, Scalar::Integer(least)), span);
        }
        (ReduceOperation::Function(function @ (Intrinsic::Max | Intrinsic::Min)), Type::Real(kind)) => {
            let greatest = if env.options.no_infinities { Float::huge(kind) } else { Float::infinity(kind) };
            let extreme = greatest.with_sign(function == Intrinsic::Max);
            return Expr::constant(Constant::scalar(ty, Scalar::Real(extreme.real())), span);
        }
        (ReduceOperation::Function(Intrinsic::Min), _) => return env.inquire("huge", vec![variable], span),
        (ReduceOperation::Function(Intrinsic::Iand), _) => -1,
        (ReduceOperation::Operator(BinaryOp::Multiply), _) => 1,
        _ => 0,
    };
    env.converted(env.default_integer(number, span), ty)
}
