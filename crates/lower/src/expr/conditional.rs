//! Conditional expressions.

use ir::Access;
use tree::{Expr, layout};

use super::{Context, Evaluator};
use crate::emit::Control;
use crate::memory::{ElementType, Format, Handle, Scalar};
use crate::query::{number_type, stored_type};
use crate::value::ArrayValue;

impl Evaluator<'_> {
    pub(super) fn conditional(
        &mut self,
        expr: &Expr,
        [condition, first, second]: &[Expr; 3],
        context: Context,
    ) -> ArrayValue {
        if let Some(pointer) = self.handle_in(expr, context) {
            let target = self.dereference(&pointer);
            return ArrayValue::in_memory(self.rebased(target));
        }
        let condition = self.scoped(|lower| lower.number_in(condition, context));
        if expr.rank == 0 && stored_type(expr.ty).is_some() {
            let ty = number_type(expr.ty);
            let value = self.choose(
                condition,
                ty,
                |lower| lower.number_in(first, context),
                |lower| lower.number_in(second, context),
            );
            return ArrayValue::scalar(ElementType::plain(expr.ty), Scalar::Number(value));
        }
        let result = self.handle_for_choice(expr, true);
        let keep = |lower: &mut Self, value: &Expr| {
            let value = lower.array_in(value, context);
            let one = lower.b.i64(1);
            let bounds: Vec<_> = value.shape.iter().map(|&extent| (one, extent)).collect();
            let copy = lower.allocate(&result, value.ty, &bounds);
            lower.construct_all(&copy, &value);
        };
        self.if_else(condition, |lower| keep(lower, first), |lower| keep(lower, second));
        let place = self.dereference(&result);
        let address = place.address;
        self.defer(move |lower| lower.free(address));
        self.own(&place);
        ArrayValue::in_memory(place)
    }

    /// The result of one of several references to a function with a pointer result.
    pub(super) fn chosen_pointer(&mut self, expr: &Expr, [condition, first, second]: &[Expr; 3]) -> Handle {
        let condition = self.scoped(|lower| lower.number(condition));
        let result = self.handle_for_choice(expr, false);
        self.if_else(
            condition,
            |lower| lower.point_at(&result, &[], first),
            |lower| lower.point_at(&result, &[], second),
        );
        result
    }

    /// The choices may differ in shape, length and dynamic type.
    fn handle_for_choice(&mut self, expr: &Expr, is_allocatable: bool) -> Handle {
        let (null, has_addendum) = (self.b.null(), layout::has_addendum(self.program, expr.ty));
        self.temporary_handle(&Handle {
            address: null,
            base: expr.ty,
            length: None,
            parameters: None,
            rank: Some(expr.rank),
            is_plain: false,
            format: Format::Ours,
            has_addendum,
            is_allocatable,
            is_coarray: false,
            may_be_target: true,
            is_contiguous: is_allocatable,
            access: Access::default(),
        })
    }
}
