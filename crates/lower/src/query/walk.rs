//! Traversal of expressions and statements.

use tree::{Block, Expr, Stmt, StmtKind};

/// Calls `visit` on an expression and on every part of it.
pub(crate) fn each(expr: &Expr, visit: &mut dyn FnMut(&Expr)) {
    visit(expr);
    expr.for_each_operand(&mut |operand| each(operand, visit));
}

/// Whether `test` holds of the expression or of any part of it.
pub(crate) fn any(expr: &Expr, mut test: impl FnMut(&Expr) -> bool) -> bool {
    expr.find(&mut test).is_some()
}

/// Whether `test` holds of any statement of a block, at any depth.
pub(crate) fn any_statement(block: &Block, test: &dyn Fn(&Stmt) -> bool) -> bool {
    block.iter().any(|statement| {
        test(statement)
            || matches!(&statement.kind, StmtKind::Construct(_, construct)
                if construct.blocks().into_iter().any(|block| any_statement(block, test)))
    })
}
