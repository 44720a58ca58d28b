//! Function results, as their caller sees them.

use ir::{Access, Value};
use tree::{Characteristics, Length, Shape, SymbolId, Type};

use super::{Delivery, Passed, entities};
use crate::Lower;
use crate::value::{ElementType, Field, Handle, Place, Scalar};

pub(crate) enum Returned {
    Nothing,
    /// A number, or data of any rank in memory.
    Scalar(Scalar),
    Handle(Handle),
    Procedure(Value),
}

/// Where a result will be.
pub(super) enum Storage {
    None,
    Data(Place),
    Handle(Handle),
}

impl Storage {
    /// What is passed before the actual arguments.
    pub fn arguments(&self, delivery: Delivery) -> Vec<Value> {
        match (self, delivery) {
            (Storage::None, _) | (_, Delivery::Value(_)) => Vec::new(),
            (Storage::Data(place), _) => [place.address].into_iter().chain(place.ty.length).collect(),
            (Storage::Handle(handle), _) => vec![handle.address],
        }
    }
}

impl Lower<'_> {
    pub fn returned_scalar(&mut self, returned: Returned) -> Scalar {
        match returned {
            Returned::Scalar(scalar) => scalar,
            Returned::Handle(handle) => Scalar::Memory(self.dereference(&handle)),
            Returned::Nothing | Returned::Procedure(_) => unreachable!("the result is not data"),
        }
    }

    /// `length` is that of a dummy function, for a result of assumed length.
    pub(super) fn result_storage(
        &mut self,
        characteristics: &Characteristics,
        delivery: Delivery,
        passed: &[Passed],
        length: Option<Value>,
    ) -> Storage {
        let Some(id) = characteristics.result else { return Storage::None };
        let symbol = &self.program[id];
        let Some(object) = symbol.as_object() else { return Storage::None };
        let null = self.b.null();
        if symbol.is_allocatable_or_pointer() {
            let handle =
                self.with_dummies(characteristics, passed, characteristics.result, |lower| lower.handle_at(id, null));
            return Storage::Handle(Handle { address: self.scoped_slot(handle.size(), 8), ..handle });
        }
        if matches!(delivery, Delivery::Value(_)) && !object.ty.base.is_character() {
            return Storage::None;
        }
        let declared = self.with_dummies(characteristics, passed, characteristics.result, |lower| {
            let ty = lower.declared_type(object, length);
            match &object.shape {
                Shape::Explicit(bounds) => lower.explicit_shape(ty, null, bounds),
                _ => Place::scalar(ty, null),
            }
        });
        Storage::Data(self.temporary(declared.ty, &declared.shape()))
    }

    /// The type of the elements of an elemental function's result.
    pub(super) fn result_type(&mut self, characteristics: &Characteristics, passed: &[Passed]) -> ElementType {
        let result = self.program[characteristics.result.expect("a function")].as_object().expect("a data result");
        self.with_dummies(characteristics, passed, characteristics.result, |lower| lower.declared_type(result, None))
    }

    /// Whether the caller needs the arguments to know the length of the result.
    pub(super) fn has_computed_length(&self, result: SymbolId) -> bool {
        let length = self.program[result].as_object().and_then(|result| result.ty.length.as_ref());
        matches!(length, Some(Length::Explicit(length)) if length.as_i64().is_none())
    }

    /// Runs `evaluate` with the names that the specification of `specified` uses standing for what they will in the
    /// callee.
    pub(super) fn with_dummies<T>(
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
        let saved: Vec<_> = needed.iter().map(|&id| (id, self.frame.variables.remove(&id))).collect();
        for &id in &needed {
            let variable = match entities(characteristics).position(|dummy| dummy == id) {
                Some(position) => self.dummy_variable(id, passed[position], characteristics.is_bind_c, false),
                None => {
                    let nothing = self.zeros();
                    self.variable_at(id, nothing, false)
                }
            };
            self.frame.variables.insert(id, variable);
        }
        let result = evaluate(self);
        for (id, variable) in saved {
            self.frame.variables.remove(&id);
            self.frame.variables.extend(variable.map(|variable| (id, variable)));
        }
        result
    }

    /// Takes charge of the result once the call has given `value`.
    pub(super) fn receive(
        &mut self,
        characteristics: &Characteristics,
        storage: Storage,
        value: Option<Value>,
    ) -> Returned {
        match (storage, value) {
            (Storage::None, None) => Returned::Nothing,
            (Storage::None, Some(value)) => match characteristics.result.map(|id| self.program[id].as_object()) {
                Some(None) => Returned::Procedure(value),
                Some(Some(result)) if matches!(result.ty.base, Type::Logical(_)) => {
                    Returned::Scalar(Scalar::Number(self.b.is_nonzero(value)))
                }
                _ => Returned::Scalar(Scalar::Number(value)),
            },
            (Storage::Data(place), value) => {
                if let Some(character) = value {
                    self.b.store_with(place.address, character, Access::default());
                }
                if self.needs_destruction(place.ty.base) {
                    let result = place.clone();
                    self.defer(move |lower| lower.destroy(&result, true));
                }
                Returned::Scalar(Scalar::Memory(place))
            }
            (Storage::Handle(handle), value) => {
                if let Some(address) = value {
                    self.store_field(handle.address, Field::Address, address);
                }
                if handle.is_allocatable {
                    self.defer(move |lower| lower.deallocate_if_allocated(&handle));
                }
                Returned::Handle(handle)
            }
        }
    }
}
