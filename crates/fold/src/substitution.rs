//! Folding a whole expression again, when some of its variables have become known.

use source::Diagnostics;
use tree::{Base, Constant, Expr, ExprKind, Program, Scalar, SymbolId, Type};

use super::{Context, DefaultKinds, fold};

type Values<'a> = &'a [(SymbolId, Constant)];

/// Folds a whole expression again, with values for some of its variables.
pub fn substitute(context: &mut Context, expr: &Expr, values: Values) -> Expr {
    let mut result = expr.clone();
    refold(context, &mut result, values);
    result
}

/// Folds a bound or a length of a component, with the values of its type's length parameters that are known.
pub fn with_parameters(context: &mut Context, expr: &Expr, parameters: &[Option<i64>]) -> Expr {
    fn replace(expr: &mut Expr, parameters: &[Option<i64>]) {
        if let ExprKind::LengthParameter(None, index) = expr.kind
            && let Some(&Some(value)) = parameters.get(index)
        {
            expr.kind = ExprKind::Constant(Constant::scalar(expr.ty, Scalar::Integer(value.into())));
        }
        expr.for_each_operand_mut(&mut |operand| replace(operand, parameters));
    }
    let mut result = expr.clone();
    replace(&mut result, parameters);
    let was_required = std::mem::replace(&mut context.is_required, true);
    refold(context, &mut result, &[]);
    context.is_required = was_required;
    result
}

/// A [`tree::measures::Evaluation`]. An error counts as zero here: the type specification has reported it.
pub fn specification_value(program: &Program, expr: &Expr, parameters: &[Option<i64>]) -> Option<i64> {
    let mut ignored = Diagnostics::default();
    let value = with_parameters(&mut Context::new(program, DefaultKinds::default(), &mut ignored), expr, parameters);
    if value.is_error() { Some(0) } else { value.as_i64() }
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
