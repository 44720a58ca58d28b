//! Visiting the parts of an expression.

use crate::{Argument, Call, Callee, DispatchObject, Expr, ExprKind, ListItem, Part, Subscript};

/// Defines a module of functions that visit operands, by shared reference or, with `mut`, by mutable reference.
macro_rules! walker {
    ($name:ident $($mutable:tt)?) => {
        mod $name {
            use super::*;

            type Visit<'v, 'e> = &'v mut dyn FnMut(&'e $($mutable)? Expr);

            pub fn expr<'e>(expr: &'e $($mutable)? Expr, visit: Visit<'_, 'e>) {
                match &$($mutable)? expr.kind {
                    ExprKind::Constant(_) | ExprKind::Null(None) | ExprKind::Error | ExprKind::LengthParameter(None, _) => {}
                    ExprKind::Designator(it) => (&$($mutable)? it.parts).into_iter().for_each(|it| part(it, visit)),
                    ExprKind::Parentheses(operand)
                    | ExprKind::Convert(operand)
                    | ExprKind::Unary(_, operand)
                    | ExprKind::Null(Some(operand))
                    | ExprKind::LengthParameter(Some(operand), _) => visit(operand),
                    ExprKind::Binary(_, left, right) => {
                        visit(left);
                        visit(right);
                    }
                    ExprKind::Call(it) => call(it, visit),
                    ExprKind::Intrinsic(it) => (&$($mutable)? it.args).into_iter().flatten().for_each(visit),
                    ExprKind::ArrayConstructor(it) => {
                        (&$($mutable)? it.length).into_iter().for_each(&mut *visit);
                        (&$($mutable)? it.length_parameters).into_iter().for_each(&mut *visit);
                        items(&$($mutable)? it.items, visit);
                    }
                    ExprKind::StructureConstructor(values) => values.into_iter().flatten().for_each(visit),
                    ExprKind::Conditional(operands) => (&$($mutable)? operands[..]).into_iter().for_each(visit),
                }
            }

            pub fn call<'e>(call: &'e $($mutable)? Call, visit: Visit<'_, 'e>) {
                match &$($mutable)? call.callee {
                    Callee::Procedure(it) | Callee::Binding { object: DispatchObject::Unpassed(it), .. } => visit(it),
                    Callee::Binding { .. } => {}
                }
                for argument in &$($mutable)? call.args {
                    match argument {
                        Argument::Expr(it) | Argument::ByValue(it) | Argument::ByReference(it) => visit(it),
                        Argument::AlternateReturn(_) | Argument::Absent => {}
                    }
                }
            }

            fn part<'e>(part: &'e $($mutable)? Part, visit: Visit<'_, 'e>) {
                match part {
                    Part::Component(_) | Part::Re | Part::Im => {}
                    Part::Subscripts(subscripts) => {
                        for subscript in subscripts {
                            match subscript {
                                Subscript::Scalar(it) | Subscript::Vector(it) => visit(it),
                                Subscript::Triplet { lower, upper, stride } => {
                                    [lower, upper, stride].into_iter().flatten().for_each(|it| visit(it));
                                }
                            }
                        }
                    }
                    Part::Substring { start, end } => [start, end].into_iter().flatten().for_each(|it| visit(it)),
                    Part::ImageSelector { cosubscripts, team, stat, notify } => {
                        cosubscripts.into_iter().for_each(&mut *visit);
                        [team, stat, notify].into_iter().flatten().for_each(|it| visit(it));
                    }
                }
            }

            fn items<'e>(list: &'e $($mutable)? [ListItem<Expr>], visit: Visit<'_, 'e>) {
                for item in list {
                    match item {
                        ListItem::Single(it) => visit(it),
                        ListItem::ImpliedDo(control, body) => {
                            let limits = [&$($mutable)? control.start, &$($mutable)? control.end];
                            limits.into_iter().chain(&$($mutable)? control.step).for_each(&mut *visit);
                            items(body, visit);
                        }
                    }
                }
            }
        }
    };
}

walker!(shared);
walker!(mutable mut);

impl Expr {
    /// Calls `visit` with each expression directly inside this one, subscripts and arguments included.
    pub fn for_each_operand<'e>(&'e self, visit: &mut dyn FnMut(&'e Expr)) {
        shared::expr(self, visit);
    }

    pub fn for_each_operand_mut<'e>(&'e mut self, visit: &mut dyn FnMut(&'e mut Expr)) {
        mutable::expr(self, visit);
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
        shared::call(self, visit);
    }
}
