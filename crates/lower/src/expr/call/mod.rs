//! References to procedures.

mod argument;
mod elemental;
mod inline;
mod procedure;
mod result;

use ir::Value;
use tree::{
    Argument, Attributes, Call, Callee, CharacteristicsId, Convention, DispatchObject, Dummy, Expr, Facts,
    ProcedureKind, Type,
};

use super::{Designated, Evaluator, Variable};
use crate::memory::{ElementType, Handle, Place, Scalar, Strides};
use crate::plan::{Extension, Mechanism, Passed};
use crate::query::{self, stored_type};
use crate::value::{Actual, Arguments, ArrayValue, Detail, Notes, ResultSpec, Returned, Target, Use};

impl Evaluator<'_> {
    /// A reference that is not elemental over arrays.
    pub(super) fn function_reference(&mut self, call: &Call) -> Returned {
        match self.inline_body(call) {
            Some(body) => {
                let args: Vec<_> = call.args.iter().filter_map(Argument::as_expr).map(|arg| self.array(arg)).collect();
                Returned::Scalar(self.inline_call(call.characteristics, body, &args))
            }
            None => self.reference(call, None),
        }
    }

    pub fn reference(&mut self, call: &Call, destination: Option<Place>) -> Returned {
        let characteristics = &self.program[call.characteristics];
        let is_pure_function = characteristics.is_pure && characteristics.result.is_some();
        let usage = if is_pure_function { Use::OnlyReads } else { Use::MayDefine };
        let mut arguments = Arguments::default();
        let mut types = vec![ElementType::plain(Type::None); call.args.len()];
        let convention = characteristics.convention;
        for (position, argument) in call.args.iter().enumerate() {
            let dummy = match characteristics.dummies.get(position) {
                Some(Dummy::Entity(dummy)) if characteristics.is_explicit => Some(*dummy),
                _ => None,
            };
            arguments.notes.details.push(Detail::default());
            let after = &mut arguments.after;
            let (passed, mechanism) = match (argument, dummy) {
                (Argument::AlternateReturn(_), _) => {
                    arguments.has_alternate_return = true;
                    continue;
                }
                (Argument::Absent, Some(dummy)) => {
                    (self.pass_absent(dummy, convention), self.mechanism(dummy, convention))
                }
                (Argument::Absent, None) => continue,
                (Argument::ByValue(expr), _) => self.pass_by_value(expr),
                (Argument::ByReference(expr), None) => {
                    (Passed { length: None, ..self.pass_implicitly(expr, &mut arguments) }, Mechanism::Reference)
                }
                (Argument::Expr(expr), None) => {
                    let passed = self.pass_implicitly(expr, &mut arguments);
                    (
                        Passed { length: passed.length.filter(|_| convention != Convention::C), ..passed },
                        Mechanism::Reference,
                    )
                }
                (Argument::Expr(expr) | Argument::ByReference(expr), Some(dummy)) => {
                    let mechanism = self.mechanism(dummy, convention);
                    let passed = match mechanism {
                        Mechanism::Procedure | Mechanism::ProcedurePointer => {
                            self.pass_procedure(dummy, convention, expr, after)
                        }
                        Mechanism::Handle => {
                            let handle = self.pass_handle(dummy, convention, expr, after);
                            // A passed object may be a pointer, whose descriptor has the dynamic type.
                            if matches!(call.callee, Callee::Binding { object: DispatchObject::Passed(at), .. } if at == position)
                            {
                                let base = self.program.type_and_rank(dummy).0;
                                types[position] = self.read_descriptor(handle, base, None, Some(0), Strides::Any).ty;
                            }
                            // The callee may read a descriptor that it turns out not to need.
                            let is_required = !self.program[dummy].has(Attributes::OPTIONAL);
                            let presence = self.dummy_presence(expr).filter(|_| is_required);
                            Passed::alone(self.or_zeros(handle, presence))
                        }
                        _ => {
                            let actual = self.noted_actual(expr, Some(dummy), usage, &mut arguments.notes);
                            types[position] = actual.place.ty;
                            self.pass_data(dummy, convention, actual, &mut arguments)
                        }
                    };
                    (passed, mechanism)
                }
            };
            arguments.push(passed, mechanism);
        }
        let target = self.callee(call, &|position| types[position]);
        self.note_callee(call, &mut arguments.notes);
        let coindexed = std::mem::take(&mut arguments.notes.coindexed);
        let returned = self.complete_call(&target, call.characteristics, arguments, destination);
        coindexed.into_iter().for_each(|address| self.write_back(address));
        returned
    }

    fn note_callee(&self, call: &Call, notes: &mut Notes) {
        let program = self.program;
        let is_here = |id: tree::SymbolId| match program[id].as_procedure().map(|it| &it.kind) {
            Some(ProcedureKind::Internal) => true,
            Some(ProcedureKind::Module { .. }) => {
                query::is_defined_here(program, program[id].scope) && !program[id].is(Facts::SEPARATE)
            }
            _ => false,
        };
        notes.is_checked = matches!(&call.callee, Callee::Procedure(callee) if query::named_procedure(program, callee).is_some_and(is_here));
        notes.profile = self.options.checks.calls.then(|| self.reference_profile(call)).flatten();
    }

    /// `%VAL`.
    fn pass_by_value(&mut self, expr: &Expr) -> (Passed, Mechanism) {
        let value = if expr.ty == Type::Procedure {
            self.procedure_address(expr)
        } else if stored_type(expr.ty).is_some() || expr.ty.is_character() {
            let place = self.place(expr);
            self.load_stored(&place)
        } else {
            return (Passed::alone(self.place(expr).address), Mechanism::Structure(expr.ty));
        };
        (Passed::alone(value), Mechanism::Value(self.b.ty(value), Extension::of(expr.ty)))
    }

    /// Calls a subroutine with operands that have been evaluated, such as those of a defined assignment.
    pub fn call_with_operands(&mut self, call: &Call, operands: &[ArrayValue]) {
        let target = self.callee(call, &|position| operands[position].ty);
        let arguments = self.array_arguments(call.characteristics, operands);
        self.complete_call(&target, call.characteristics, arguments, None);
    }

    /// The same for a defined assignment whose first dummy argument is a pointer or an allocatable.
    pub fn assign_to_handle(&mut self, call: &Call, handle: Handle, value: ArrayValue) {
        let characteristics = &self.program[call.characteristics];
        let dummy = query::entities(characteristics).next().expect("an assignment has two arguments");
        let operands = [ArrayValue::in_memory(self.dereference(&handle)), value];
        let target = self.callee(call, &|position| operands[position].ty);
        let given = Actual { place: self.materialize(&operands[1]), presence: None, is_variable: false };
        let mut arguments = self.data_arguments(call.characteristics, vec![None, Some(given)]);
        // The dummy argument lends the handle a name.
        let outer = self.bind(dummy, Variable { storage: Designated::Handle(handle), presence: None });
        let name = Expr { ty: handle.base, ..self.program.whole_entity(dummy, self.span()) };
        arguments.passed[0].value = self.pass_handle(dummy, characteristics.convention, &name, &mut arguments.after);
        self.rebind(dummy, outer);
        self.complete_call(&target, call.characteristics, arguments, None);
    }

    /// Gives the number of the alternate return, if there may be one.
    pub fn subroutine_reference(&mut self, call: &Call) -> Option<Value> {
        if query::is_elemental_reference(self.program, call) {
            self.elemental_subroutine(call);
            return None;
        }
        match self.reference(call, None) {
            Returned::Scalar(Scalar::Number(choice)) => Some(choice),
            _ => None,
        }
    }

    /// Evaluates what the callee's specification leaves to its caller, and calls it.
    fn complete_call(
        &mut self,
        target: &Target,
        id: CharacteristicsId,
        mut arguments: Arguments,
        destination: Option<Place>,
    ) -> Returned {
        let characteristics = &self.program[id];
        if characteristics.convention == Convention::C {
            self.describe_sequences(characteristics, &mut arguments.passed);
        }
        let result = match destination {
            Some(place) => ResultSpec::Destination(place),
            None => self.specify_result(characteristics, &arguments.passed, target.length),
        };
        self.emit_call(target, id, arguments, &result)
    }
}
