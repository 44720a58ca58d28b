//! Folding a whole expression again, when some of its variables have become known.

use tree::{Base, Constant, Expr, ExprKind, SymbolId, Type};

use super::{Context, fold};

type Values<'a> = &'a [(SymbolId, Constant)];

/// Folds a whole expression again, with values for some of its variables.
pub fn substitute(context: &mut Context, expr: &Expr, values: Values) -> Expr {
    let mut result = expr.clone();
    refold(context, &mut result, values);
    result
}

fn refold(context: &mut Context, expr: &mut Expr, values: Values) {
    if let ExprKind::Designator(designator) = &mut expr.kind
        && let Base::Symbol(id) = designator.base
        && let Some((_, value)) = values.iter().rfind(|(variable, _)| *variable == id)
    {
        designator.base = Base::Constant(value.clone());
    }
    let mut has_error = false;
    expr.for_each_operand_mut(&mut |operand| {
        refold(context, operand, values);
        has_error |= operand.ty == Type::Error;
    });
    let node = std::mem::replace(expr, Expr::error(expr.span));
    if !has_error {
        *expr = fold(context, node);
    }
}
