//! Argument association for a data object that has been evaluated (F2023 15.5.2).

use ir::Value;
use tree::{Attributes, CharacteristicsId, Convention, Facts, Shape, SymbolId};

use super::Values;
use super::array::ArrayValue;
use super::call_record::Notes;
use crate::emit::Control;
use crate::memory::Place;
use crate::module::Temporary;
use crate::plan::{Hidden, Mechanism, Passed};
use crate::query::entities;

/// A data object as an actual argument.
pub(crate) struct Actual {
    pub place: Place,
    /// Whether it is present, if it might not be.
    pub presence: Option<Value>,
    /// What the callee does to a copy of it must reach it.
    pub is_variable: bool,
}

/// What a callee may do to its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    OnlyReads,
    MayDefine,
}

/// What must follow the call at once.
pub(crate) type CopyOut = Vec<Box<dyn FnOnce(&mut Values)>>;

/// The arguments of one call, ready to travel.
#[derive(Default)]
pub(crate) struct Arguments {
    /// Without the alternate returns.
    pub passed: Vec<Passed>,
    pub(super) mechanisms: Vec<Mechanism>,
    pub after: CopyOut,
    pub has_alternate_return: bool,
    pub notes: Notes,
}

impl Arguments {
    pub fn push(&mut self, passed: Passed, mechanism: Mechanism) {
        self.passed.push(passed);
        self.mechanisms.push(mechanism);
    }
}

impl Values<'_> {
    pub fn pass_data(
        &mut self,
        dummy: SymbolId,
        convention: Convention,
        actual: Actual,
        Arguments { after, notes, .. }: &mut Arguments,
    ) -> Passed {
        let symbol = &self.program[dummy];
        let object = symbol.as_object().expect("a dummy data object");
        let mechanism = self.mechanism(dummy, convention);
        let is_buffer = symbol.is(Facts::IGNORES_TYPE) && !object.ty.base.is_polymorphic();
        let place = if is_buffer { actual.place } else { self.view_as(&actual.place, object.ty.base) };
        let ty = if symbol.has(Attributes::TARGET) { self.outlasting(place.ty) } else { place.ty };
        let actual = Actual { place: Place { ty, ..place }, ..actual };
        let usage =
            if symbol.is_intent_in() || symbol.has(Attributes::VALUE) { Use::OnlyReads } else { Use::MayDefine };
        let is_sequence = matches!(object.shape, Shape::Explicit(_));
        // Under IGNORE_TKR, a scalar too may be given an array, of which the callee gets only the address.
        let needs_contiguity = is_sequence || mechanism == Mechanism::Reference || symbol.has(Attributes::CONTIGUOUS);
        let mut place = if needs_contiguity && !symbol.is(Facts::IGNORES_CONTIGUITY) {
            self.contiguous_actual(&actual, usage, after, || format!("the argument '{}'", symbol.name))
        } else {
            actual.place.clone()
        };
        if usage == Use::MayDefine && actual.is_variable {
            notes.definable.push(place.clone());
        }
        let mut value = match mechanism {
            Mechanism::Value(..) => {
                let address = self.or_zeros(place.address, actual.presence);
                self.load_stored(&Place { address, ..place.clone() })
            }
            Mechanism::Descriptor => {
                // The ranks may differ by sequence association, so only the first element is described.
                if is_sequence {
                    place = place.part(place.ty, place.address);
                }
                let descriptor = self.descriptor(&place);
                if convention == Convention::C {
                    self.set_lower_bounds(descriptor, 0);
                }
                descriptor
            }
            _ => place.address,
        };
        if let Some(presence) = actual.presence {
            let absent = self.absent_value(mechanism);
            value = self.b.select(presence, value, absent);
        }
        let length = self.has_hidden_length(dummy, convention).then(|| match place.ty.length {
            Some(length) => length,
            None => self.element_size(&place.ty),
        });
        let presence = self.has_hidden_presence(dummy, convention).then(|| {
            let is_present = self.is_present(actual.presence);
            self.b.convert(Hidden::Presence.ty(), is_present)
        });
        Passed { value, length, presence }
    }

    /// What travels for an argument that is absent.
    pub fn absent_value(&mut self, mechanism: Mechanism) -> Value {
        match (mechanism, self.passed_aggregate(mechanism)) {
            (_, Some(aggregate)) => self.zeros_of_size(aggregate.size),
            (Mechanism::Value(ty, _), _) => self.b.zero(ty),
            _ => self.b.null(),
        }
    }

    /// Copy-in and copy-out, where the argument turns out not to be contiguous.
    pub fn contiguous_actual(
        &mut self,
        actual: &Actual,
        usage: Use,
        after: &mut CopyOut,
        describe: impl FnOnce() -> String,
    ) -> Place {
        let (packed, copied) = self.pack(&actual.place);
        if copied.is_some() && self.reports_temporaries() {
            let is_contiguous = actual.place.assumed_rank.is_none().then(|| self.is_contiguous(&actual.place));
            let is_certain = is_contiguous.is_some_and(|it| self.b.as_bool(it).is_some());
            self.note_temporary(if is_certain {
                Temporary::CopyIn(describe())
            } else {
                Temporary::PossibleCopyIn(describe())
            });
        }
        if let Some((is_copy, original)) = copied.filter(|_| usage == Use::MayDefine && actual.is_variable) {
            let buffer = packed.address;
            after.push(Box::new(move |lower| lower.if_then(is_copy, |lower| lower.unpack(&original, buffer))));
        }
        packed
    }

    pub fn pass_absent(&mut self, dummy: SymbolId, convention: Convention) -> Passed {
        let mechanism = self.mechanism(dummy, convention);
        Passed {
            value: self.absent_value(mechanism),
            length: self.has_hidden_length(dummy, convention).then(|| self.b.i64(0)),
            presence: self.has_hidden_presence(dummy, convention).then(|| self.b.zero(Hidden::Presence.ty())),
        }
    }

    pub fn data_arguments(&mut self, id: CharacteristicsId, actuals: Vec<Option<Actual>>) -> Arguments {
        let characteristics = &self.program[id];
        let mut arguments = Arguments::default();
        let convention = characteristics.convention;
        for (dummy, actual) in entities(characteristics).zip(actuals) {
            let passed = match actual {
                Some(actual) => self.pass_data(dummy, convention, actual, &mut arguments),
                None => self.pass_absent(dummy, convention),
            };
            arguments.push(passed, self.mechanism(dummy, convention));
        }
        arguments
    }

    /// For a procedure whose dummy arguments are all data objects, and neither pointers nor allocatables.
    pub fn array_arguments(&mut self, id: CharacteristicsId, operands: &[ArrayValue]) -> Arguments {
        let actual =
            |operand: &ArrayValue| Some(Actual { place: self.materialize(operand), presence: None, is_variable: true });
        let actuals = operands.iter().map(actual).collect();
        self.data_arguments(id, actuals)
    }
}
