//! References to procedures.

mod argument;
mod c_descriptor;
mod convention;
mod destination;
mod elemental;
mod inline;
mod procedure;
mod result;

use argument::{Actual, CopyOut};
pub(crate) use convention::{Delivery, Mechanism, Passed, entities};
use ir::{Param, Passing, Value};
use procedure::Target;
pub(crate) use result::Returned;
use tree::{Argument, Attributes, Call, CharacteristicsId, Dummy, Expr, Type};

use crate::Lower;
use crate::array::ArrayValue;
use crate::value::{ElementType, Place, Scalar, stored_type};

/// The arguments of one call, ready to travel.
#[derive(Default)]
struct Arguments {
    /// Without the alternate returns.
    passed: Vec<(Passed, Mechanism)>,
    after: CopyOut,
    has_alternate_return: bool,
    /// Where an array result goes, in place of a temporary.
    destination: Option<Place>,
}

impl Lower<'_> {
    pub fn call_statement(&mut self, call: &Call) {
        if self.is_elemental_reference(call) {
            return self.elemental_subroutine(call);
        }
        let Returned::Scalar(Scalar::Number(choice)) = self.reference(call, None) else { return };
        let labels = call.args.iter().filter_map(|arg| match arg {
            Argument::AlternateReturn(label) => Some(*label),
            _ => None,
        });
        self.branch_on(choice, &labels.zip(1..).map(|(label, number)| (number, label)).collect::<Vec<_>>());
    }

    /// A reference that is not elemental over arrays.
    pub fn function_reference(&mut self, call: &Call) -> Returned {
        let outer = std::mem::take(&mut self.frame.is_masked);
        let in_subscript = std::mem::take(&mut self.frame.in_subscript);
        let result = match self.inline_body(call) {
            Some(body) => {
                let args: Vec<_> = call.args.iter().filter_map(Argument::as_expr).map(|arg| self.array(arg)).collect();
                Returned::Scalar(self.inline_call(call.characteristics, body, &args))
            }
            None => self.reference(call, None),
        };
        (self.frame.is_masked, self.frame.in_subscript) = (outer, in_subscript);
        result
    }

    fn reference(&mut self, call: &Call, destination: Option<Place>) -> Returned {
        let characteristics = &self.program[call.characteristics];
        let may_change = !characteristics.is_pure || characteristics.result.is_none();
        let (mut arguments, mut types) =
            (Arguments { destination, ..Arguments::default() }, vec![ElementType::plain(Type::None); call.args.len()]);
        let is_bind_c = characteristics.is_bind_c;
        for (position, argument) in call.args.iter().enumerate() {
            let dummy = match characteristics.dummies.get(position) {
                Some(Dummy::Entity(dummy)) if characteristics.is_explicit => Some(*dummy),
                _ => None,
            };
            let after = &mut arguments.after;
            let passed = match (argument, dummy) {
                (Argument::AlternateReturn(_), _) => {
                    arguments.has_alternate_return = true;
                    continue;
                }
                (Argument::Absent, Some(dummy)) => (self.pass_absent(dummy, is_bind_c), Mechanism::Reference),
                (Argument::Absent, None) => continue,
                (Argument::ByValue(expr), _) => self.pass_by_value(expr),
                (Argument::ByReference(expr), None) => {
                    (Passed { length: None, ..self.pass_implicitly(expr, after) }, Mechanism::Reference)
                }
                (Argument::Expr(expr), None) => {
                    let passed = self.pass_implicitly(expr, after);
                    (Passed { length: passed.length.filter(|_| !is_bind_c), ..passed }, Mechanism::Reference)
                }
                (Argument::Expr(expr) | Argument::ByReference(expr), Some(dummy)) => {
                    let mechanism = self.mechanism(dummy, is_bind_c);
                    let passed = match mechanism {
                        Mechanism::Procedure | Mechanism::ProcedurePointer => {
                            self.pass_procedure(dummy, is_bind_c, expr)
                        }
                        Mechanism::Handle => {
                            let handle = self.pass_handle(dummy, is_bind_c, expr, after);
                            // The callee may read a descriptor that it turns out not to need.
                            let is_required = !self.program[dummy].has(Attributes::OPTIONAL);
                            let presence = self.dummy_presence(expr).filter(|_| is_required);
                            Passed { value: self.or_zeros(handle, presence), length: None }
                        }
                        _ => {
                            let actual = self.actual(expr, self.program[dummy].has(Attributes::OPTIONAL), may_change);
                            types[position] = actual.place.ty;
                            self.pass_data(dummy, is_bind_c, actual, after)
                        }
                    };
                    (passed, mechanism)
                }
            };
            arguments.passed.push(passed);
        }
        let target = self.callee(call, &|position| types[position]);
        self.emit_call(&target, call.characteristics, arguments)
    }

    /// `%VAL`.
    fn pass_by_value(&mut self, expr: &Expr) -> (Passed, Mechanism) {
        let value = if expr.ty == Type::Procedure {
            self.procedure_address(expr)
        } else if stored_type(expr.ty).is_some() || expr.ty.is_character() {
            let place = self.place(expr);
            self.load_stored(&place)
        } else {
            return (Passed { value: self.place(expr).address, length: None }, Mechanism::Structure(expr.ty));
        };
        (Passed { value, length: None }, Mechanism::Value(self.b.ty(value)))
    }

    /// Calls a procedure whose dummy arguments are all data objects, and neither pointers nor allocatables.
    pub fn call_with(
        &mut self,
        callee: Value,
        characteristics: CharacteristicsId,
        args: Vec<ArrayValue>,
    ) -> Option<Scalar> {
        self.call_target(&Target::at(callee), characteristics, args)
    }

    pub fn call_target(&mut self, target: &Target, id: CharacteristicsId, args: Vec<ArrayValue>) -> Option<Scalar> {
        let actual =
            |arg: &ArrayValue| Some(Actual { place: self.materialize(arg), presence: None, is_variable: true });
        let actuals = args.iter().map(actual).collect();
        self.call_with_actuals(target, id, actuals)
    }

    fn data_arguments(&mut self, id: CharacteristicsId, actuals: Vec<Option<Actual>>) -> Arguments {
        let (characteristics, mut arguments) = (&self.program[id], Arguments::default());
        let is_bind_c = characteristics.is_bind_c;
        for (dummy, actual) in entities(characteristics).zip(actuals) {
            let passed = match actual {
                Some(actual) => self.pass_data(dummy, is_bind_c, actual, &mut arguments.after),
                None => self.pass_absent(dummy, is_bind_c),
            };
            arguments.passed.push((passed, self.mechanism(dummy, is_bind_c)));
        }
        arguments
    }

    fn call_with_actuals(
        &mut self,
        target: &Target,
        id: CharacteristicsId,
        actuals: Vec<Option<Actual>>,
    ) -> Option<Scalar> {
        let arguments = self.data_arguments(id, actuals);
        match self.emit_call(target, id, arguments) {
            Returned::Nothing => None,
            result => Some(self.returned_scalar(result)),
        }
    }

    fn emit_call(&mut self, target: &Target, id: CharacteristicsId, arguments: Arguments) -> Returned {
        let characteristics = &self.program[id];
        let delivery = match self.delivery(characteristics) {
            Delivery::Nothing if arguments.has_alternate_return => Delivery::AlternateReturn,
            delivery => delivery,
        };
        let mut passed: Vec<Passed> = arguments.passed.iter().map(|&(passed, _)| passed).collect();
        if characteristics.is_bind_c {
            self.describe_sequences(characteristics, &mut passed);
        }
        let storage = match arguments.destination {
            Some(place) => result::Storage::Data(place),
            None => self.result_storage(characteristics, delivery, &passed, target.length),
        };
        let (mut signature, mut values) = (self.result_signature(delivery), storage.arguments(delivery));
        signature.params.extend(arguments.passed.iter().map(|&(_, mechanism)| self.param(mechanism)));
        values.extend(passed.iter().map(|passed| passed.value));
        for length in passed.iter().filter_map(|passed| passed.length) {
            signature.params.push(Param::scalar(ir::Type::I64));
            values.push(length);
        }
        signature.params.extend(target.frame.map(|_| Param { passing: Passing::StaticChain }));
        values.extend(target.frame);
        let signature = self.module.intern_signature(signature);
        let value = self.b.call(&self.module, target.address, signature, values);
        arguments.after.into_iter().for_each(|copy_out| copy_out(self));
        self.receive(characteristics, storage, value)
    }
}
