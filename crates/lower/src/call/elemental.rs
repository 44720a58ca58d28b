//! References to elemental procedures with array arguments.

use ir::Value;
use tree::{Argument, Attributes, Call, CharacteristicsId, Expr};

use super::procedure::Target;
use super::{Actual, Passed, entities};
use crate::Lower;
use crate::array::ArrayValue;
use crate::array::overlap::Order;
use crate::value::{ElementType, Place, Scalar, number_type, stored_type};

/// An argument that is given, and whether it is present if it might not be.
type Operand = Option<(ArrayValue, Option<Value>)>;

struct Reference {
    target: Target,
    characteristics: CharacteristicsId,
    operands: Vec<Operand>,
    shape: Vec<Value>,
}

impl Reference {
    fn call(&self, lower: &mut Lower, indexes: &[Value]) -> Option<Scalar> {
        let actuals = self.operands.iter().map(|operand| {
            let (array, presence) = operand.as_ref()?;
            let element = array.element(lower, indexes);
            Some(Actual { place: lower.spill(array.ty.base, element), presence: *presence, is_variable: true })
        });
        let actuals = actuals.collect();
        lower.call_with_actuals(&self.target, self.characteristics, actuals)
    }
}

impl Lower<'_> {
    pub fn is_elemental_reference(&self, call: &Call) -> bool {
        self.program[call.characteristics].is_elemental
            && call.args.iter().filter_map(Argument::as_expr).any(|arg| arg.rank > 0)
    }

    fn elemental_reference(&mut self, call: &Call) -> Reference {
        let program = self.program;
        let pairs: Vec<_> = entities(&program[call.characteristics]).zip(&call.args).collect();
        let is_defined = |dummy: tree::SymbolId| program[dummy].has(Attributes::INTENT_OUT);
        let defined: Vec<&Expr> =
            pairs.iter().filter(|pair| is_defined(pair.0)).filter_map(|pair| pair.1.as_expr()).collect();
        let mut operands = Vec::new();
        for &(dummy, argument) in &pairs {
            operands.push(argument.as_expr().map(|expr| {
                let is_variable = self.is_variable(expr);
                // Only a target has an address that the callee can compare, and it may then read the data anyway.
                let stays_in_place =
                    is_defined(dummy) || (program[dummy].has(Attributes::TARGET) && self.is_target(expr));
                let (array, presence) = match () {
                    () if program[dummy].has(Attributes::OPTIONAL) && is_variable => {
                        let (argument, presence) = self.optional_argument(expr);
                        (if stays_in_place { argument } else { self.read_if_number(argument, presence) }, presence)
                    }
                    () if stays_in_place => (self.array_unread(expr), None),
                    () => (self.array(expr), None),
                };
                let order = if is_variable { Order::InStep } else { Order::Any };
                let is_at_risk =
                    !is_defined(dummy) && defined.iter().any(|variable| self.conflicts(variable, expr, order));
                if is_at_risk && presence.is_none() {
                    (ArrayValue::in_memory(self.copy_of(&array)), None)
                } else {
                    (array, presence)
                }
            }));
        }
        let given = || operands.iter().flatten();
        self.check_conformable(given().map(|(array, _)| array));
        let mut shape = self.common_shape(given().filter(|(_, presence)| presence.is_none()).map(|(array, _)| array));
        if shape.is_empty() {
            shape = self.common_shape(given().map(|(array, _)| array));
        }
        let target = self.callee(call, &|position| operands[position].as_ref().expect("the passed object").0.ty);
        Reference { target, characteristics: call.characteristics, operands, shape }
    }

    /// A numeric or logical scalar is read before the first element is defined, as [`Lower::conflicts`] assumes.
    fn read_if_number(&mut self, argument: ArrayValue, presence: Option<Value>) -> ArrayValue {
        if argument.rank() > 0 || stored_type(argument.ty.base).is_none() {
            return argument;
        }
        let (ty, is_present) = (number_type(argument.ty.base), self.is_present(presence));
        let value = self.choose(is_present, ty, |lower| argument.number(lower, &[]), |lower| lower.b.zero(ty));
        ArrayValue::scalar(argument.ty, Scalar::Number(value))
    }

    pub(super) fn elemental_subroutine(&mut self, call: &Call) {
        let reference = self.elemental_reference(call);
        self.for_each_index(&reference.shape, |lower, indexes| {
            reference.call(lower, indexes);
        });
    }

    pub fn elemental_function(&mut self, call: &Call) -> ArrayValue {
        let reference = self.elemental_reference(call);
        let ty = self.elemental_result_type(&reference);
        let array = ArrayValue::new(ty, reference.shape.clone(), move |lower, indexes| {
            reference.call(lower, indexes).expect("a function has a result")
        });
        // An impure function is called exactly once for each element, in order.
        if self.program[call.characteristics].is_pure || self.frame.is_masked {
            array
        } else {
            ArrayValue::in_memory(self.copy_of(&array))
        }
    }

    /// The length of the result may depend on the types of the arguments, but not on their values.
    fn elemental_result_type(&mut self, reference: &Reference) -> ElementType {
        let characteristics = &self.program[reference.characteristics];
        let mut passed: Vec<Passed> = Vec::new();
        if characteristics.result.is_some_and(|result| self.has_computed_length(result)) {
            let actuals = reference.operands.iter().map(|operand| {
                let (array, presence) = operand.as_ref()?;
                let place =
                    if array.rank() == 0 { self.materialize(array) } else { Place::scalar(array.ty, self.zeros()) };
                Some(Actual { place, presence: *presence, is_variable: false })
            });
            let actuals = actuals.collect();
            passed = self
                .data_arguments(reference.characteristics, actuals)
                .passed
                .into_iter()
                .map(|(passed, _)| passed)
                .collect();
        }
        self.result_type(characteristics, &passed)
    }
}
