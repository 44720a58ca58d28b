//! Visiting the parts of an expression.

use crate::tree::{Call, Callee, DispatchObject, Expr, ExprKind, ListItem, Part, Subscript};

impl Expr {
    /// Calls `visit` with each expression directly inside this one, subscripts and arguments included.
    pub fn for_each_operand<'e>(&'e self, visit: &mut dyn FnMut(&'e Expr)) {
        match &self.kind {
            ExprKind::Constant(_) | ExprKind::Null | ExprKind::Error => {}
            ExprKind::Designator(designator) => designator.parts.iter().for_each(|part| visit_part(part, visit)),
            ExprKind::Parentheses(operand) | ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => visit(operand),
            ExprKind::Binary(_, left, right) => {
                visit(left);
                visit(right);
            }
            ExprKind::Call(call) => call.for_each_operand(visit),
            ExprKind::Intrinsic(call) => call.args.iter().flatten().for_each(visit),
            ExprKind::ArrayConstructor(constructor) => {
                constructor.length.iter().for_each(&mut *visit);
                visit_items(&constructor.items, visit);
            }
            ExprKind::StructureConstructor(values) => values.iter().flatten().for_each(visit),
            ExprKind::Conditional(operands) => operands.iter().for_each(visit),
            ExprKind::LengthParameter(object, _) => object.as_deref().into_iter().for_each(visit),
        }
    }

    /// The first expression that passes a test: this one, or one at any depth inside it.
    pub fn find<'e>(&'e self, test: &mut dyn FnMut(&Expr) -> bool) -> Option<&'e Expr> {
        let mut found = test(self).then_some(self);
        self.for_each_operand(&mut |operand| {
            if found.is_none() {
                found = operand.find(test);
            }
        });
        found
    }
}

impl Call {
    pub fn for_each_operand<'e>(&'e self, visit: &mut dyn FnMut(&'e Expr)) {
        match &self.callee {
            Callee::Procedure(expr) | Callee::Binding { object: DispatchObject::Unpassed(expr), .. } => visit(expr),
            Callee::Binding { .. } => {}
        }
        self.args.iter().filter_map(|argument| argument.as_expr()).for_each(visit);
    }
}

fn visit_part<'e>(part: &'e Part, visit: &mut dyn FnMut(&'e Expr)) {
    match part {
        Part::Component(_) | Part::Re | Part::Im => {}
        Part::Subscripts(subscripts) => {
            for subscript in subscripts {
                match subscript {
                    Subscript::Scalar(expr) | Subscript::Vector(expr) => visit(expr),
                    Subscript::Triplet { lower, upper, stride } => {
                        [lower, upper, stride].into_iter().flatten().for_each(|expr| visit(expr));
                    }
                }
            }
        }
        Part::Substring { start, end } => [start, end].into_iter().flatten().for_each(|expr| visit(expr)),
        Part::ImageSelector { cosubscripts, stat } => cosubscripts.iter().chain(stat.as_deref()).for_each(visit),
    }
}

fn visit_items<'e>(items: &'e [ListItem<Expr>], visit: &mut dyn FnMut(&'e Expr)) {
    for item in items {
        match item {
            ListItem::Single(expr) => visit(expr),
            ListItem::ImpliedDo(control, items) => {
                [&control.start, &control.end].into_iter().chain(&control.step).for_each(&mut *visit);
                visit_items(items, visit);
            }
        }
    }
}
