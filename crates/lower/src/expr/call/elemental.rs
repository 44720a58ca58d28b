//! References to elemental procedures with array arguments.

use ir::Value;
use tree::{Attributes, Call, CharacteristicsId, Expr};

use crate::emit::Control;
use crate::expr::{Context, Evaluator};
use crate::memory::{ElementType, Scalar};
use crate::plan::Order;
use crate::query::{self, entities, number_type, stored_type};
use crate::value::{Actual, ArrayValue, ResultSpec, Returned, Target, Values};

/// An argument that is given, and whether it is present if it might not be.
pub(crate) type Operand = Option<(ArrayValue, Option<Value>)>;

struct Reference {
    target: Target,
    characteristics: CharacteristicsId,
    operands: Vec<Operand>,
    shape: Vec<Value>,
}

impl Reference {
    fn call(&self, lower: &mut Values, indexes: &[Value], result: &ResultSpec) -> Returned {
        let actuals = self.operands.iter().map(|operand| {
            let (array, presence) = operand.as_ref()?;
            let element = array.element(lower, indexes);
            Some(Actual { place: lower.spill(array.ty.base, element), presence: *presence, is_variable: true })
        });
        let actuals = actuals.collect();
        let arguments = lower.data_arguments(self.characteristics, actuals);
        lower.emit_call(&self.target, self.characteristics, arguments, result)
    }
}

impl Evaluator<'_> {
    fn elemental_reference(&mut self, call: &Call, context: Context) -> Reference {
        let program = self.program;
        let pairs: Vec<_> = entities(&program[call.characteristics]).zip(&call.args).collect();
        let is_defined = |dummy: tree::SymbolId| program[dummy].has(Attributes::INTENT_OUT);
        let defined: Vec<&Expr> =
            pairs.iter().filter(|pair| is_defined(pair.0)).filter_map(|pair| pair.1.as_expr()).collect();
        let mut operands = Vec::new();
        for &(dummy, argument) in &pairs {
            operands.push(argument.as_expr().map(|expr| {
                let is_variable = query::is_variable(self.program, expr);
                // Only a target has an address that the callee can compare, and it may then read the data anyway.
                let stays_in_place =
                    is_defined(dummy) || (program[dummy].has(Attributes::TARGET) && self.overlaps().is_target(expr));
                let (array, presence) = match () {
                    () if program[dummy].has(Attributes::OPTIONAL) && is_variable => {
                        let (argument, presence) = self.optional_argument_in(expr, context);
                        (if stays_in_place { argument } else { self.read_if_number(argument, presence) }, presence)
                    }
                    () if stays_in_place => (self.array_unread_in(expr, context), None),
                    () => (self.array_in(expr, context), None),
                };
                let order = if is_variable { Order::InStep } else { Order::Any };
                let is_at_risk = !is_defined(dummy)
                    && defined.iter().any(|variable| self.overlaps().conflicts(variable, expr, order));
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

    /// A numeric or logical scalar is read before the first element is defined, as `conflicts` assumes.
    fn read_if_number(&mut self, argument: ArrayValue, presence: Option<Value>) -> ArrayValue {
        if argument.rank() > 0 || stored_type(argument.ty.base).is_none() {
            return argument;
        }
        let ty = number_type(argument.ty.base);
        let is_present = self.is_present(presence);
        let value = self.choose(is_present, ty, |lower| argument.number(lower, &[]), |lower| lower.b.zero(ty));
        ArrayValue::scalar(argument.ty, Scalar::Number(value))
    }

    pub(super) fn elemental_subroutine(&mut self, call: &Call) {
        let reference = self.elemental_reference(call, Context::Ordinary);
        self.for_each_index(&reference.shape, |lower, indexes| {
            reference.call(lower, indexes, &ResultSpec::None);
        });
    }

    pub fn elemental_function(&mut self, call: &Call, ty: tree::Type, context: Context) -> ArrayValue {
        let may_define = !self.program[call.characteristics].is_pure;
        let context = if may_define && context == Context::Assigned { Context::Ordinary } else { context };
        let reference = self.elemental_reference(call, context);
        let result = self.specify_element_result(call.characteristics, &reference.operands);
        let ty = if let ResultSpec::Data(ty, _) = result { ty } else { ElementType::plain(ty) };
        let coindexed = call.args.iter().zip(&reference.operands).filter(|(argument, _)| {
            may_define && argument.as_expr().is_some_and(|expr| self.program.is_coindexed(expr))
        });
        let coindexed: Vec<_> =
            coindexed.filter_map(|(_, operand)| Some(operand.as_ref()?.0.place.as_ref()?.address)).collect();
        let array = ArrayValue::new(ty, reference.shape.clone(), move |lower, indexes| {
            let returned = reference.call(lower, indexes, &result);
            lower.returned_scalar(returned)
        });
        // An impure function is called exactly once for each element, in order.
        if self.program[call.characteristics].is_pure || context == Context::Masked {
            array
        } else {
            let results = self.copy_of(&array);
            coindexed.into_iter().for_each(|address| self.write_back(address));
            ArrayValue::in_memory(results)
        }
    }
}
