//! Implied DOs that are array sections in disguise, which go to the runtime in one call.

use tree::io::IoFormat;
use tree::{Attributes, Expr, ExprKind, Facts, ListItem, LoopControl, Part, Subscript, SymbolId, Type};

use super::Transfer;
use crate::emit::Control;
use crate::query;

fn whole_variable(expr: &Expr) -> Option<SymbolId> {
    expr.as_designator().filter(|designator| designator.parts.is_empty())?.whole_symbol()
}

impl Transfer<'_, '_> {
    /// `a(l:u:s, j)` for `(a(i, j), i = l, u, s)`.
    pub(super) fn implied_section(&self, control: &LoopControl, items: &[ListItem<Expr>]) -> Option<Expr> {
        let [ListItem::Single(item)] = items else { return None };
        let mut designator = item.as_designator().filter(|_| item.rank == 0 && item.ty.derived().is_none())?.clone();
        // Old programs count the values before the end of a file by the value that the variable is left with.
        let is_counted =
            self.is_input() && self.handles_conditions() && !matches!(self.statement.format, IoFormat::None);
        let is_variable = query::is_variable(self.program, item);
        let is_steady = |expr: &Expr| self.is_steady(expr, control.variable);
        let bounds_are_steady = [&control.start, &control.end].into_iter().chain(&control.step).all(is_steady);
        let has_variable_format = matches!(self.statement.format, IoFormat::Variable(..));
        if is_counted
            || has_variable_format
            || !is_variable
            || !bounds_are_steady
            || !self.is_unshared(control.variable)
        {
            return None;
        }
        let (Part::Subscripts(subscripts), path) = designator.parts.split_last_mut()? else { return None };
        let mut triplets = 0;
        for subscript in subscripts {
            match subscript {
                Subscript::Scalar(index) if whole_variable(index) == Some(control.variable) => {
                    let lower = Some(control.start.clone().into());
                    let upper = Some(control.end.clone().into());
                    *subscript = Subscript::Triplet { lower, upper, stride: control.step.clone().map(Box::new) };
                    triplets += 1;
                }
                Subscript::Scalar(index) if is_steady(index) => {}
                _ => return None,
            }
        }
        let is_section = triplets == 1 && path.iter().all(|part| matches!(part, Part::Component(_)));
        is_section.then_some(Expr { kind: ExprKind::Designator(designator), ty: item.ty, rank: 1, span: item.span })
    }

    /// The variable gets the value that the loop would have left in it.
    pub(super) fn transfer_implied_section(&mut self, control: &LoopControl, section: &Expr) {
        let start = self.index(&control.start);
        let end = self.index(&control.end);
        let step = match &control.step {
            Some(step) => self.index(step),
            None => self.b.i64(1),
        };
        let written = [&control.start, &control.end].into_iter().chain(&control.step);
        let count = self.index_count([start, end, step], written);
        let count = self.at_least_zero(count);
        // With no iterations, the array need not exist and the other subscripts need not be valid.
        self.if_nonzero(count, |lower| lower.io_item(section));
        let distance = self.b.mul(count, step);
        let last = self.b.add(start, distance);
        let variable = self.symbol_place(control.variable);
        self.store(&variable, last);
    }

    /// Whether an integer expression cannot fail, and has the same value before, in and after the loop.
    fn is_steady(&self, expr: &Expr, variable: SymbolId) -> bool {
        use tree::BinaryOp::{Add, Multiply, Subtract};
        matches!(expr.ty, Type::Integer(..=8))
            && match &expr.kind {
                ExprKind::Constant(_) => true,
                ExprKind::Designator(_) => {
                    whole_variable(expr).is_some_and(|id| id != variable && self.is_unshared(id))
                }
                ExprKind::Parentheses(operand) | ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => {
                    self.is_steady(operand, variable)
                }
                ExprKind::Binary(Add | Subtract | Multiply, left, right) => {
                    self.is_steady(left, variable) && self.is_steady(right, variable)
                }
                _ => false,
            }
    }

    /// Whether a scalar is always there, and no other name reaches it.
    fn is_unshared(&self, id: SymbolId) -> bool {
        let symbol = &self.program[id];
        let shared = Attributes::POINTER | Attributes::ALLOCATABLE | Attributes::TARGET | Attributes::OPTIONAL;
        let is_alias = symbol.cray_pointer.is_some() || symbol.as_object().is_none_or(|object| object.is_associate);
        !symbol.attributes.intersects(shared) && !symbol.is(Facts::IN_EQUIVALENCE) && !is_alias
    }
}
