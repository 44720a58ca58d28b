//! WORKSHARE. The threads share the last dimension of an elemental array assignment; one thread does anything else.

use ir::openmp::Directive;
use tree::openmp::{Ordered, Schedule};
use tree::{Assignment, Block, Expr, ExprKind, Stmt, StmtKind};

use crate::construct::Constructs;
use crate::emit::Control;
use crate::openmp::Strip;
use crate::plan::Order;
use crate::query::{stored_type, walk};
use crate::value::ArrayValue;

impl Constructs<'_> {
    pub(super) fn workshare(&mut self, body: &Block) {
        let mut rest = &body[..];
        while let Some(first) = rest.first() {
            if let Some((variable, value)) = self.divisible(first) {
                self.locate(first.span);
                self.scoped(|lower| lower.shared_assignment(first, variable, value));
                rest = &rest[1..];
            } else {
                let (whole, after) = rest.split_at(rest.iter().take_while(|it| self.divisible(it).is_none()).count());
                self.on_one_thread(whole);
                rest = after;
            }
            self.barrier_unless(rest.is_empty());
        }
    }

    fn on_one_thread(&mut self, statements: &[Stmt]) {
        let block = |lower: &mut Self| statements.iter().for_each(|statement| lower.statement(statement));
        self.directive_with_block(Directive::Single, Vec::new(), block);
    }

    /// The variable and the value of an assignment for whose elements each thread needs no more than cheap scalars.
    fn divisible<'t>(&self, statement: &'t Stmt) -> Option<(&'t Expr, &'t Expr)> {
        let StmtKind::Assignment(assignment) = &statement.kind else { return None };
        let Assignment::Intrinsic { variable, value } = &**assignment else { return None };
        let is_costly = |part: &Expr| match &part.kind {
            ExprKind::Intrinsic(call) => !call.id.is_elemental() && !call.id.is_inquiry(),
            ExprKind::Call(call) => {
                let callee = &self.program[call.characteristics];
                !callee.is_elemental || !callee.is_pure
            }
            ExprKind::ArrayConstructor(_) => true,
            _ => false,
        };
        let is_divisible = variable.rank > 0
            && stored_type(variable.ty).is_some()
            && ![variable, value].into_iter().any(|expr| walk::any(expr, is_costly))
            && !self.overlaps().conflicts(variable, value, Order::InStep);
        is_divisible.then_some((variable, value))
    }

    fn shared_assignment(&mut self, statement: &Stmt, variable: &Expr, value: &Expr) {
        let from = self.array(value);
        let fits = match self.handle(variable).filter(|handle| handle.is_allocatable && value.rank > 0) {
            Some(handle) => {
                let old = self.dereference(&handle);
                self.fits(&old, &old.ty, &from.shape)
            }
            None => self.b.bool(true),
        };
        let divide = |lower: &mut Self| {
            let to = lower.array_unread(variable);
            lower.check_assigned_shape(variable, &to, &from);
            // Every thread must have read the scalars and the subscripts before any element changes.
            let is_read =
                [variable, value].iter().any(|expr| lower.overlaps().reads_other_part(variable, expr, Order::InStep));
            lower.barrier_unless(!is_read);
            lower.divided_assignment(&to, &from);
        };
        self.if_else(fits, divide, |lower| {
            lower.barrier();
            lower.on_one_thread(std::slice::from_ref(statement));
        });
    }

    fn divided_assignment(&mut self, to: &ArrayValue, from: &ArrayValue) {
        let mut shape = self.common_shape([to, from]);
        let last = shape.len() - 1;
        let all = Strip { first: self.b.i64(0), count: shape[last] };
        self.share_strips(all, &Schedule::default(), None, Ordered::No, |lower, strip| {
            shape[last] = strip.count;
            lower.for_each_index(&shape, |lower, indexes| {
                let mut indexes = indexes.to_vec();
                indexes[last] = lower.b.add(indexes[last], strip.first);
                let value = from.element(lower, &indexes);
                let element = to.element(lower, &indexes);
                lower.construct(element.place(), &value);
            });
        });
    }
}
