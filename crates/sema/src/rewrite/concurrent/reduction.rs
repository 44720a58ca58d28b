//! The assignments of a loop that only accumulate, as they had to before there was REDUCE.

use tree::intrinsic::Intrinsic;
use tree::{Assignment, BinaryOp, Block, Expr, ExprKind, Program, ReduceOperation, StmtKind, SymbolId};

/// The variable and the value of each intrinsic assignment to some variable or its parts, at any depth.
pub(super) fn assignments_to<'t>(program: &Program, block: &'t Block, symbol: SymbolId) -> Vec<(&'t Expr, &'t Expr)> {
    let of_statement = |statement: &'t tree::Stmt| match &statement.kind {
        StmtKind::Construct(_, it) => {
            it.blocks().into_iter().flat_map(|it| assignments_to(program, it, symbol)).collect()
        }
        StmtKind::Assignment(assignment) => match &**assignment {
            Assignment::Intrinsic { variable, value } if program.base_symbol(variable) == Some(symbol) => {
                vec![(variable, value)]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    block.iter().flat_map(of_statement).collect()
}

/// The operation, if a value is what `is_own` accepts combined with other things.
pub(super) fn accumulation(value: &Expr, is_own: &dyn Fn(&Expr) -> bool) -> Option<ReduceOperation> {
    let (operation, operands): (_, Vec<&Expr>) = match &value.kind {
        ExprKind::Binary(BinaryOp::Subtract, left, _) => (ReduceOperation::Operator(BinaryOp::Add), vec![left]),
        ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Multiply | BinaryOp::And | BinaryOp::Or), left, right) => {
            (ReduceOperation::Operator(*op), vec![left, right])
        }
        ExprKind::Intrinsic(call) if matches!(call.id, Intrinsic::Max | Intrinsic::Min) => {
            (ReduceOperation::Function(call.id), call.args.iter().flatten().collect())
        }
        _ => return None,
    };
    operands.into_iter().any(|it| is_own(it) || accumulation(it, is_own) == Some(operation)).then_some(operation)
}

/// Whether a variable is named only to be assigned, and once more in each of the values that `accumulates` counts.
pub(super) fn is_only_assigned(
    program: &Program,
    body: &Block,
    symbol: SymbolId,
    assignments: usize,
    accumulates: usize,
) -> bool {
    let mut named = 0;
    analysis::walk(program, body, &mut |event| {
        named += usize::from(matches!(event, analysis::Event::Designator(it) if it.symbols().next() == Some(symbol)));
    });
    named == assignments + accumulates
}

/// What a scalar is a reduction by, if a loop does nothing else with it.
pub(super) fn inferred_reduction(program: &Program, body: &Block, symbol: SymbolId) -> Option<ReduceOperation> {
    let is_own = |expr: &Expr| {
        expr.as_designator().is_some_and(|it| it.parts.is_empty()) && program.base_symbol(expr) == Some(symbol)
    };
    let assignments = assignments_to(program, body, symbol);
    let operation = accumulation(assignments.first()?.1, &is_own)?;
    let are_alike =
        assignments.iter().all(|(variable, value)| is_own(variable) && accumulation(value, &is_own) == Some(operation));
    (are_alike && is_only_assigned(program, body, symbol, assignments.len(), assignments.len())).then_some(operation)
}
