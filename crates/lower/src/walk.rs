//! Traversal of expressions and statements.

use sema::tree::{Block, Callee, DispatchObject, Expr, ExprKind, ListItem, Part, Stmt, StmtKind, Subscript};

/// Calls `visit` on an expression, and on the operands of each for which it returns true.
pub(crate) fn walk<'e>(expr: &'e Expr, visit: &mut dyn FnMut(&'e Expr) -> bool) {
    if visit(expr) {
        for_each_operand(expr, &mut |operand| walk(operand, visit));
    }
}

/// Whether `test` holds of the expression or of any part of it.
pub(crate) fn any<'e>(expr: &'e Expr, mut test: impl FnMut(&'e Expr) -> bool) -> bool {
    let mut found = false;
    walk(expr, &mut |part| {
        found = found || test(part);
        !found
    });
    found
}

/// Operands include subscripts and arguments.
pub(crate) fn for_each_operand<'e>(expr: &'e Expr, visit: &mut dyn FnMut(&'e Expr)) {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Null | ExprKind::Error => {}
        ExprKind::Designator(designator) => designator.parts.iter().for_each(|part| part_operands(part, visit)),
        ExprKind::Parentheses(operand) | ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => visit(operand),
        ExprKind::Binary(_, left, right) => [left, right].into_iter().for_each(|operand| visit(operand)),
        ExprKind::Call(call) => {
            match &call.callee {
                Callee::Procedure(callee) | Callee::Binding { object: DispatchObject::Unpassed(callee), .. } => {
                    visit(callee);
                }
                Callee::Binding { .. } => {}
            }
            call.args.iter().filter_map(|arg| arg.as_expr()).for_each(visit);
        }
        ExprKind::Intrinsic(call) => call.args.iter().flatten().for_each(visit),
        ExprKind::ArrayConstructor(constructor) => {
            constructor.length.iter().for_each(&mut *visit);
            item_operands(&constructor.items, visit);
        }
        ExprKind::StructureConstructor(values) => values.iter().flatten().for_each(visit),
        ExprKind::Conditional(parts) => parts.iter().for_each(visit),
        ExprKind::LengthParameter(entity, _) => entity.iter().for_each(|entity| visit(entity)),
    }
}

fn part_operands<'e>(part: &'e Part, visit: &mut dyn FnMut(&'e Expr)) {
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
        Part::ImageSelector { cosubscripts, .. } => cosubscripts.iter().for_each(visit),
        Part::Component(_) | Part::Re | Part::Im => {}
    }
}

fn item_operands<'e>(items: &'e [ListItem<Expr>], visit: &mut dyn FnMut(&'e Expr)) {
    for item in items {
        match item {
            ListItem::Single(value) => visit(value),
            ListItem::ImpliedDo(control, items) => {
                [&control.start, &control.end].into_iter().chain(&control.step).for_each(&mut *visit);
                item_operands(items, visit);
            }
        }
    }
}

/// Whether `test` holds of any statement of a block, at any depth.
pub(crate) fn any_statement(block: &Block, test: &dyn Fn(&Stmt) -> bool) -> bool {
    block.iter().any(|statement| {
        test(statement)
            || matches!(&statement.kind, StmtKind::Construct(_, construct)
                if construct.blocks().into_iter().any(|block| any_statement(block, test)))
    })
}
