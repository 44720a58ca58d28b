//! Function results, as their caller sees them.

use ir::Value;
use tree::{Characteristics, CharacteristicsId, Convention, Object, Shape, SymbolId};

use super::elemental::Operand;
use crate::expr::{Evaluator, Side};
use crate::memory::{Place, Reach, Strides};
use crate::plan::{Delivery, Mechanism, Passed};
use crate::query::entities;
use crate::value::{Actual, ResultSpec};

impl Evaluator<'_> {
    /// `length` is that of a dummy function, for a result of assumed length.
    pub fn specify_result(
        &mut self,
        characteristics: &Characteristics,
        passed: &[Passed],
        length: Option<Value>,
    ) -> ResultSpec {
        let Some(id) = characteristics.result else { return ResultSpec::None };
        let symbol = &self.program[id];
        let Some(object) = symbol.as_object() else { return ResultSpec::None };
        let null = self.b.null();
        if symbol.is_allocatable_or_pointer() {
            let handle =
                self.with_dummies(characteristics, passed, characteristics.result, |lower| lower.handle_at(id, null));
            return ResultSpec::Handle(handle);
        }
        if matches!(self.delivery(characteristics), Delivery::Value(..)) && !object.ty.base.is_character() {
            return ResultSpec::None;
        }
        let declared = self.with_dummies(characteristics, passed, characteristics.result, |lower| {
            let ty = lower.declared_type(object, length);
            match &object.shape {
                Shape::Explicit(bounds) => lower.explicit_shape(ty, null, bounds),
                _ => Place::scalar(ty, null),
            }
        });
        ResultSpec::Data(declared.ty, declared.shape())
    }

    /// The result of a function that is called for each element of its operands. Its specification may ask for their
    /// types, but not for their values (F2023 15.9.1), so it is evaluated once.
    pub fn specify_element_result(&mut self, id: CharacteristicsId, operands: &[Operand]) -> ResultSpec {
        let program = self.program;
        let characteristics = &program[id];
        let result = characteristics.result.and_then(|result| program[result].as_object());
        let specification = result.map(Object::specification_expressions).unwrap_or_default();
        if specification.iter().all(|expr| expr.as_i64().is_some()) {
            return self.specify_result(characteristics, &[], None);
        }
        let mut actuals = Vec::new();
        for (dummy, operand) in entities(characteristics).zip(operands) {
            actuals.push(operand.as_ref().map(|(array, presence)| {
                if array.rank() > 0 && specification.iter().any(|expr| analysis::reads_value(program, expr, dummy)) {
                    self.not_yet_implemented(
                        "a result whose length depends on the value of each element of an argument",
                    );
                }
                let place =
                    if array.rank() == 0 { self.materialize(array) } else { Place::scalar(array.ty, self.zeros()) };
                Actual { place, presence: *presence, is_variable: false }
            }));
        }
        let arguments = self.data_arguments(id, actuals);
        self.specify_result(characteristics, &arguments.passed, None)
    }

    /// Runs `evaluate` with the names that the specification of `specified` uses standing for what they will in the
    /// callee.
    fn with_dummies<T>(
        &mut self,
        characteristics: &Characteristics,
        passed: &[Passed],
        specified: Option<SymbolId>,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut needed = Vec::new();
        if let Some(specified) = specified.filter(|_| characteristics.is_explicit) {
            self.order_by_specification(specified, &mut Default::default(), &mut needed);
            needed.pop();
        }
        let saved: Vec<_> = needed.iter().map(|&id| (id, self.rebind(id, None))).collect();
        for &id in &needed {
            let variable = match entities(characteristics).position(|dummy| dummy == id) {
                Some(position) => self.dummy_variable(id, passed[position], characteristics.convention, Side::Caller),
                None => {
                    let nothing = self.zeros();
                    self.variable_at(id, nothing, Reach::AnyName)
                }
            };
            self.bind(id, variable);
        }
        let result = evaluate(self);
        for (id, variable) in saved {
            self.rebind(id, variable);
        }
        result
    }

    /// The descriptor for an array of explicit shape or assumed size has the shape of the dummy argument, which the
    /// other arguments may decide.
    pub(super) fn describe_sequences(&mut self, characteristics: &Characteristics, passed: &mut [Passed]) {
        for (position, dummy) in entities(characteristics).enumerate() {
            let Some(object) = self.program[dummy].as_object() else { continue };
            let (Shape::Explicit(bounds), Mechanism::Descriptor) =
                (&object.shape, self.mechanism(dummy, Convention::C))
            else {
                continue;
            };
            let given = passed[position].value;
            let is_present = self.b.is_nonzero(given);
            let readable = self.or_zeros(given, Some(is_present));
            let first = self.read_descriptor(readable, object.ty.base, None, Some(0), Strides::Contiguous);
            let sequence = self.with_dummies(characteristics, passed, Some(dummy), |lower| {
                lower.explicit_shape(first.ty, first.address, bounds)
            });
            let descriptor = self.descriptor(&sequence);
            self.set_lower_bounds(descriptor, 0);
            passed[position].value = self.b.select(is_present, descriptor, given);
        }
    }
}
