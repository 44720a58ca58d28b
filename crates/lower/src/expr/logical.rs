//! `.AND.` and `.OR.`, where one operand may guard the other.
//!
//! The standard lets both be evaluated. Everyday code counts on `n > 0 .and. mod(i, n) == 0`, so an operand that
//! could fault or signal is evaluated only if it is needed.

use ir::Value;
use tree::intrinsic::Intrinsic;
use tree::{Attributes, Base, BinaryOp, Expr, ExprKind, SymbolId, Type};

use super::{Context, Evaluator};
use crate::emit::Control;
use crate::memory::{ElementType, Scalar};
use crate::query::walk;
use crate::value::{ArrayValue, Values};

/// Whether an expression only compares and combines integers and logicals, given which of its leaves are harmless.
fn cannot_fault(expr: &Expr, is_harmless: &impl Fn(&Expr) -> bool) -> bool {
    let is_exact = |operand: &Expr| matches!(operand.ty, Type::Integer(_) | Type::Logical(_));
    match &expr.kind {
        ExprKind::Constant(_) => true,
        ExprKind::Parentheses(operand) | ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => {
            is_exact(operand) && cannot_fault(operand, is_harmless)
        }
        ExprKind::Binary(op, left, right) => {
            !matches!(op, BinaryOp::Divide | BinaryOp::Power)
                && [right, left].into_iter().all(|operand| is_exact(operand) && cannot_fault(operand, is_harmless))
        }
        _ => is_harmless(expr),
    }
}

fn base_of(expr: &Expr) -> Option<SymbolId> {
    expr.as_designator()?.symbols().next()
}

fn unless_decided<'a, L: Control<'a>>(
    lower: &mut L,
    op: BinaryOp,
    first: Value,
    second: impl FnOnce(&mut L) -> Value,
) -> Value {
    // It may be undefined where the second decides, as in `x /= previous .or. is_first`.
    let first = lower.emitter().b.unary(ir::UnaryOp::Freeze, first);
    let decided = |lower: &mut L| lower.emitter().b.bool(op == BinaryOp::Or);
    match op {
        BinaryOp::Or => lower.choose(first, ir::Type::Bool, decided, second),
        _ => lower.choose(first, ir::Type::Bool, second, decided),
    }
}

impl Evaluator<'_> {
    /// Whether a scalar looks like the guard in `a(j) > x .and. j >= 1`, and needs no guard itself.
    fn is_guard(&self, expr: &Expr) -> bool {
        let indirect = Attributes::POINTER | Attributes::ALLOCATABLE | Attributes::OPTIONAL;
        let name = |expr: &Expr| match expr.as_designator().map(|it| (&it.base, it.parts.is_empty())) {
            Some((Base::Symbol(id), true)) => Some(&self.program[*id]),
            _ => None,
        };
        let is_variable = |expr: &Expr| {
            name(expr).is_some_and(|symbol| {
                !symbol.attributes.intersects(indirect) && symbol.as_object().is_some() && symbol.cray_pointer.is_none()
            })
        };
        cannot_fault(expr, &|leaf| match &leaf.kind {
            ExprKind::Intrinsic(call) => {
                let mut arguments = call.args.iter().flatten();
                match call.id {
                    Intrinsic::Present => true,
                    Intrinsic::Allocated | Intrinsic::Associated => {
                        arguments.all(|it| name(it).is_some_and(|symbol| !symbol.has(Attributes::OPTIONAL)))
                    }
                    Intrinsic::Size | Intrinsic::Len => arguments.all(is_variable),
                    _ => false,
                }
            }
            _ => is_variable(leaf),
        })
    }

    /// Whether the operand on the right of another guards it, and is not itself the one that is guarded.
    fn guards_from_right(&self, left: &Expr, right: &Expr) -> bool {
        let is_call = |part: &Expr| match &part.kind {
            ExprKind::Call(_) => true,
            ExprKind::Intrinsic(call) => !call.id.is_pure(),
            _ => false,
        };
        // A chain keeps its order, which also keeps the time for a long one linear.
        let is_chain = matches!(left.kind, ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..));
        if is_chain || !self.is_guard(right) || self.is_guard(left) || walk::any(left, is_call) {
            return false;
        }
        // An argument or an associate name may stand for what is not there, as in `c%is_on .and. n > 0`.
        let may_be_missing = |part: &Expr| {
            base_of(part).map(|id| &self.program[id]).is_some_and(|symbol| {
                let is_reference = symbol.has(Attributes::DUMMY) && !symbol.has(Attributes::VALUE);
                is_reference || symbol.as_object().is_some_and(|object| object.is_associate)
            })
        };
        let is_named_on_left =
            |part: &Expr| base_of(part).is_some() && walk::any(left, |it| base_of(it) == base_of(part));
        !walk::any(right, may_be_missing) || walk::any(right, is_named_on_left)
    }

    pub(super) fn scalar_connective(&mut self, op: BinaryOp, left: &Expr, right: &Expr, context: Context) -> Scalar {
        let (first, second) = if self.guards_from_right(left, right) { (right, left) } else { (left, right) };
        let first = self.number_in(first, context);
        Scalar::Number(unless_decided(self, op, first, |lower| lower.number_in(second, context)))
    }

    pub(super) fn array_connective(
        &mut self,
        op: BinaryOp,
        ty: Type,
        left: &Expr,
        right: &Expr,
        context: Context,
    ) -> ArrayValue {
        let operands = [self.array_in(left, context), self.array_in(right, context)];
        self.check_conformable(&operands);
        // Every element of a regular section exists, and reading them all vectorises better.
        let is_regular = |leaf: &Expr| leaf.as_designator().is_some_and(|it| !it.has_vector_subscript());
        let is_eager = self.choices.reads_ahead && cannot_fault(right, &|leaf| leaf.rank == 0 || is_regular(leaf));
        let shape = self.common_shape(&operands);
        let is_linear = operands.iter().all(|operand| operand.is_linear);
        let mut array = ArrayValue::new(ElementType::plain(ty), shape, move |lower, indexes| {
            let first = operands[0].number(lower, indexes);
            let eager = is_eager.then(|| operands[1].number(lower, indexes));
            let second = |lower: &mut Values| eager.unwrap_or_else(|| operands[1].number(lower, indexes));
            Scalar::Number(unless_decided(lower, op, first, second))
        });
        array.is_linear = is_linear;
        array
    }
}
