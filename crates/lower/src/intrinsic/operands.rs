//! All that an intrinsic procedure can ask of the layer that evaluates expressions.

use std::any::Any;
use std::ops::DerefMut;

use ir::Value;
use tree::{CharacteristicsId, Expr, Status};

use crate::emit::{Control, Emitter};
use crate::memory::{Handle, Place, Scalar};
use crate::value::{ArrayValue, Receiver, ResultSpec, Values};

/// Evaluates the arguments of one reference, each in the form that is asked for. They are not evaluated beforehand,
/// since some are needed only under a condition, and others only for their properties.
///
/// Each method is that of the same name in `expr`.
pub(crate) trait Operands<'a>: DerefMut<Target = Values<'a>> {
    fn array(&mut self, expr: &Expr) -> ArrayValue;
    fn array_unread(&mut self, expr: &Expr) -> ArrayValue;
    fn place(&mut self, expr: &Expr) -> Place;
    fn scalar(&mut self, expr: &Expr) -> Scalar;
    fn scalar_now(&mut self, expr: &Expr) -> Scalar;
    fn number(&mut self, expr: &Expr) -> Value;
    fn handle(&mut self, expr: &Expr) -> Option<Handle>;
    fn optional_argument(&mut self, expr: &Expr) -> (ArrayValue, Option<Value>);
    fn index(&mut self, expr: &Expr) -> Value;
    fn dummy_presence(&mut self, expr: &Expr) -> Option<Value>;
    fn procedure_address(&mut self, expr: &Expr) -> Value;
    fn procedure_pointer(&mut self, expr: &Expr) -> Option<Value>;
    fn cobounds(&mut self, expr: &Expr) -> Vec<(Value, Value)>;
    fn image_and_place(&mut self, variable: &Expr) -> (Value, Place);
    fn receiver_for(&mut self, variable: &Expr) -> Option<Receiver>;
    fn team(&mut self, team: Option<&Expr>) -> Value;
    fn image_status(&mut self, status: &Status, code: Value, statement: &str);

    /// Of REDUCE's operation, for any two elements of an array.
    fn operation_result(&mut self, operation: CharacteristicsId, array: &ArrayValue) -> ResultSpec;
}

impl<'a> Control<'a> for dyn Operands<'a> + '_ {
    fn emitter(&mut self) -> &mut Emitter<'a> {
        (**self).emitter()
    }

    fn run_cleanup(&mut self, action: &dyn Any) {
        (**self).run_cleanup(action);
    }
}
