//! References to intrinsic procedures, and the context in which their arguments are evaluated.

use std::ops::{Deref, DerefMut};

use ir::Value;
use tree::intrinsic::Intrinsic;
use tree::{CharacteristicsId, Expr, ExprKind, IntrinsicCall, Status};

use super::{Context, Evaluator};
use crate::intrinsic::{self, Operands};
use crate::memory::{Handle, Place, Scalar};
use crate::value::{ArrayValue, Receiver, ResultSpec, Values};

/// Whether the arguments may be variables that have no data.
fn needs_no_data(call: &IntrinsicCall) -> bool {
    use Intrinsic::{CFunloc, CLoc, Lbound, Loc, Shape, Size, Ubound};
    let needs_bounds = matches!(call.id, Lbound | Shape | Size | Ubound);
    let is_mold = |(position, arg): (usize, &Option<Expr>)| {
        call.id.is_mold(position) && arg.as_ref().is_some_and(|arg| matches!(arg.kind, ExprKind::Designator(_)))
    };
    !needs_bounds
        && (call.id.is_inquiry()
            || matches!(call.id, CFunloc | CLoc | Loc)
            || call.args.iter().enumerate().any(is_mold))
}

impl Evaluator<'_> {
    pub(super) fn intrinsic_function(&mut self, call: &IntrinsicCall, expr: &Expr, outer: Context) -> ArrayValue {
        let context = match outer {
            _ if needs_no_data(call) => Context::Inquiry,
            Context::Inquiry => outer,
            // WHERE does not reach into the arguments of a function that is not elemental.
            Context::Masked if call.id.is_elemental() => outer,
            Context::Assigned if call.id.is_pure() && !call.id.is_inquiry() => outer,
            // The product in `table(1 + modulo(key * factor, n))` is meant to wrap.
            _ => Context::Ordinary,
        };
        let inquired =
            call.args.first().and_then(|first| first.as_ref()?.as_designator()).filter(|_| call.id.is_inquiry());
        self.inquiring(inquired, |evaluator| {
            intrinsic::function(&mut InContext { evaluator, context, call: Some(call) }, call, expr)
        })
    }

    pub fn intrinsic_subroutine(&mut self, call: &IntrinsicCall) {
        intrinsic::subroutine(&mut InContext { evaluator: self, context: Context::Ordinary, call: Some(call) }, call);
    }

    /// A scalar that may be left out or absent, converted to the type of `default`.
    pub fn number_or_default(&mut self, expr: Option<&Expr>, default: Value) -> Value {
        intrinsic::number_or_default(
            &mut InContext { evaluator: self, context: Context::Ordinary, call: None },
            expr,
            default,
        )
    }
}

struct InContext<'e, 'a> {
    evaluator: &'e mut Evaluator<'a>,
    context: Context,
    call: Option<&'e IntrinsicCall>,
}

impl InContext<'_, '_> {
    /// The runtime defines most arguments, out of sight of the checks.
    fn note_if_defined(&mut self, expr: &Expr, place: Option<&Place>) {
        let Some((call, place)) = self.call.zip(place) else { return };
        let position = call.args.iter().position(|arg| arg.as_ref().is_some_and(|arg| std::ptr::eq(arg, expr)));
        if position.is_some_and(|position| call.id.defines(position)) {
            self.expect_definition(place);
        }
    }
}

impl<'a> Deref for InContext<'_, 'a> {
    type Target = Values<'a>;

    fn deref(&self) -> &Values<'a> {
        self.evaluator
    }
}

impl DerefMut for InContext<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.evaluator
    }
}

impl<'a> Operands<'a> for InContext<'_, 'a> {
    fn array(&mut self, expr: &Expr) -> ArrayValue {
        self.evaluator.array_in(expr, self.context)
    }

    fn array_unread(&mut self, expr: &Expr) -> ArrayValue {
        let array = self.evaluator.array_unread_in(expr, self.context);
        self.note_if_defined(expr, array.place.as_ref());
        array
    }

    fn place(&mut self, expr: &Expr) -> Place {
        let place = self.evaluator.place_in(expr, self.context);
        self.note_if_defined(expr, Some(&place));
        place
    }

    fn scalar(&mut self, expr: &Expr) -> Scalar {
        self.evaluator.scalar_in(expr, self.context)
    }

    fn scalar_now(&mut self, expr: &Expr) -> Scalar {
        self.evaluator.scalar_now_in(expr, self.context)
    }

    fn number(&mut self, expr: &Expr) -> Value {
        self.evaluator.number_in(expr, self.context)
    }

    fn handle(&mut self, expr: &Expr) -> Option<Handle> {
        self.evaluator.handle_in(expr, self.context)
    }

    fn optional_argument(&mut self, expr: &Expr) -> (ArrayValue, Option<Value>) {
        let (array, presence) = self.evaluator.optional_argument_in(expr, self.context);
        self.note_if_defined(expr, array.place.as_ref());
        (array, presence)
    }

    fn index(&mut self, expr: &Expr) -> Value {
        self.evaluator.index(expr)
    }

    fn dummy_presence(&mut self, expr: &Expr) -> Option<Value> {
        self.evaluator.dummy_presence(expr)
    }

    fn procedure_address(&mut self, expr: &Expr) -> Value {
        self.evaluator.procedure_value(expr, self.context).0
    }

    fn procedure_pointer(&mut self, expr: &Expr) -> Option<Value> {
        self.evaluator.procedure_pointer(expr)
    }

    fn cobounds(&mut self, expr: &Expr) -> Vec<(Value, Value)> {
        self.evaluator.cobounds(expr)
    }

    fn image_and_place(&mut self, variable: &Expr) -> (Value, Place) {
        self.evaluator.image_and_place(variable)
    }

    fn receiver_for(&mut self, variable: &Expr) -> Option<Receiver> {
        self.evaluator.receiver_for(variable)
    }

    fn team(&mut self, team: Option<&Expr>) -> Value {
        self.evaluator.team(team)
    }

    fn image_status(&mut self, status: &Status, code: Value, statement: &str) {
        self.evaluator.image_status(status, code, statement);
    }

    fn operation_result(&mut self, operation: CharacteristicsId, array: &ArrayValue) -> ResultSpec {
        let operand = Some((array.clone(), None));
        self.evaluator.specify_element_result(operation, &[operand.clone(), operand])
    }
}
