//! Folding a whole expression again, when some of its variables have become known.

use super::{Context, error_expr, fold};
use crate::tree::{
    Argument, Base, Callee, Constant, Designator, DispatchObject, Expr, ExprKind, ListItem, Part, Subscript, SymbolId,
    Type,
};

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
    for_each_operand(expr, &mut |operand| {
        refold(context, operand, values);
        has_error |= operand.ty == Type::Error;
    });
    let node = std::mem::replace(expr, error_expr(expr.span));
    if !has_error {
        *expr = fold(context, node);
    }
}

pub(crate) fn for_each_operand(expr: &mut Expr, visit: &mut dyn FnMut(&mut Expr)) {
    match &mut expr.kind {
        ExprKind::Constant(_) | ExprKind::Null | ExprKind::Error | ExprKind::LengthParameter(None, _) => {}
        ExprKind::Designator(designator) => for_each_subscript(designator, visit),
        ExprKind::Parentheses(operand)
        | ExprKind::Convert(operand)
        | ExprKind::Unary(_, operand)
        | ExprKind::LengthParameter(Some(operand), _) => visit(operand),
        ExprKind::Binary(_, left, right) => {
            visit(left);
            visit(right);
        }
        ExprKind::Call(call) => {
            if let Callee::Procedure(operand) | Callee::Binding { object: DispatchObject::Unpassed(operand), .. } =
                &mut call.callee
            {
                visit(operand);
            }
            for argument in &mut call.args {
                if let Argument::Expr(operand) | Argument::ByValue(operand) | Argument::ByReference(operand) = argument
                {
                    visit(operand);
                }
            }
        }
        ExprKind::Intrinsic(call) => call.args.iter_mut().flatten().for_each(visit),
        ExprKind::ArrayConstructor(array) => {
            array.length.iter_mut().for_each(&mut *visit);
            for_each_item(&mut array.items, visit);
        }
        ExprKind::StructureConstructor(values) => values.iter_mut().flatten().for_each(visit),
        ExprKind::Conditional(parts) => parts.iter_mut().for_each(visit),
    }
}

fn for_each_item(items: &mut [ListItem<Expr>], visit: &mut dyn FnMut(&mut Expr)) {
    for item in items {
        match item {
            ListItem::Single(value) => visit(value),
            ListItem::ImpliedDo(control, body) => {
                [&mut control.start, &mut control.end].into_iter().chain(&mut control.step).for_each(&mut *visit);
                for_each_item(body, visit);
            }
        }
    }
}

fn for_each_subscript(designator: &mut Designator, visit: &mut dyn FnMut(&mut Expr)) {
    for part in &mut designator.parts {
        match part {
            Part::Subscripts(subscripts) => {
                for subscript in subscripts {
                    match subscript {
                        Subscript::Scalar(index) | Subscript::Vector(index) => visit(index),
                        Subscript::Triplet { lower, upper, stride } => {
                            [lower, upper, stride].into_iter().flatten().for_each(|bound| visit(bound));
                        }
                    }
                }
            }
            Part::Substring { start, end } => [start, end].into_iter().flatten().for_each(|bound| visit(bound)),
            Part::ImageSelector { cosubscripts, .. } => cosubscripts.iter_mut().for_each(&mut *visit),
            Part::Component(_) | Part::Re | Part::Im => {}
        }
    }
}
