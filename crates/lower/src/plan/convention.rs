//! The calling convention, derived from a procedure's characteristics for callers and definitions alike.
//!
//! The order of the arguments is: storage for the result and its length, the dummy arguments, their hidden
//! arguments, and the host's frame. It is gfortran's, for all that can be called through an implicit interface.

use ir::{Aggregate, Param, Passing, Returns, Signature, Value};
use tree::{
    Attributes, Characteristics, Convention, Dummy, Kind, Length, Object, Shape, SymbolId, Type, layout, measures,
};

use super::Plan;
use crate::query::{self, entities, stored_type};

/// How an integer fills a register that is wider.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extension {
    Sign,
    Zero,
}

impl Extension {
    pub fn of(ty: Type) -> Extension {
        if ty.is_unsigned() { Extension::Zero } else { Extension::Sign }
    }
}

/// How an argument travels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mechanism {
    /// The address of contiguous data.
    Reference,
    Value(ir::Type, Extension),
    /// A structure by value.
    Structure(Type),
    /// A string of several characters by value, as a structure of them would travel.
    Text {
        kind: Kind,
        length: u64,
    },
    Descriptor,
    /// The address of a pointer's or an allocatable's handle.
    Handle,
    Procedure,
    ProcedurePointer,
}

impl Mechanism {
    pub fn is_by_value(self) -> bool {
        matches!(self, Mechanism::Value(..) | Mechanism::Structure(_) | Mechanism::Text { .. })
    }
}

/// How a result travels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Delivery {
    Nothing,
    /// The `I32` number of the alternate return.
    AlternateReturn,
    /// A number, a single character of C's, a procedure pointer or a plain handle.
    Value(ir::Type, Extension),
    Structure(Type),
    /// Into storage of the caller's, which is followed by the length if it is for characters.
    Buffer {
        has_length: bool,
    },
    /// Into a descriptor of the caller's.
    Handle,
}

/// One argument as it travels.
#[derive(Clone, Copy)]
pub(crate) struct Passed {
    pub value: Value,
    pub length: Option<Value>,
    /// The `I8` that says whether an optional argument that travels by value is present.
    pub presence: Option<Value>,
}

impl Passed {
    pub fn alone(value: Value) -> Passed {
        Passed { value, length: None, presence: None }
    }

    pub fn hidden(&self, which: Hidden) -> Option<Value> {
        match which {
            Hidden::Presence => self.presence,
            Hidden::Length => self.length,
        }
    }

    pub fn set_hidden(&mut self, which: Hidden, value: Value) {
        match which {
            Hidden::Presence => self.presence = Some(value),
            Hidden::Length => self.length = Some(value),
        }
    }
}

/// What may follow the dummy arguments, on behalf of one of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Hidden {
    Presence,
    Length,
}

impl Hidden {
    /// All of one kind come before any of the next.
    pub const IN_ORDER: [Hidden; 2] = [Hidden::Presence, Hidden::Length];

    pub fn ty(self) -> ir::Type {
        match self {
            Hidden::Presence => ir::Type::I8,
            Hidden::Length => ir::Type::I64,
        }
    }
}

fn is_scalar(object: &Object) -> bool {
    matches!(object.shape, Shape::Scalar)
}

impl Plan<'_> {
    pub fn mechanism(&self, dummy: SymbolId, convention: Convention) -> Mechanism {
        let symbol = &self.program[dummy];
        let Some(object) = symbol.as_object() else {
            return if symbol.has(Attributes::POINTER) { Mechanism::ProcedurePointer } else { Mechanism::Procedure };
        };
        let ty = object.ty.base;
        let by_value = symbol.has(Attributes::VALUE) && is_scalar(object);
        match (ty, stored_type(ty)) {
            _ if symbol.is_allocatable_or_pointer() => Mechanism::Handle,
            _ if ty.is_polymorphic() || !matches!(object.shape, Shape::Scalar | Shape::Explicit(_)) => {
                Mechanism::Descriptor
            }
            _ if object.ty.assumes_length_parameter() => Mechanism::Descriptor,
            _ if convention == Convention::C && matches!(object.ty.length, Some(Length::Assumed)) => {
                Mechanism::Descriptor
            }
            (_, Some(stored)) if by_value => Mechanism::Value(stored, Extension::of(ty)),
            (Type::Character(kind), _) if by_value && object.ty.constant_length() == Some(1) => {
                Mechanism::Value(ir::Type::Int(8 * kind), Extension::Sign)
            }
            (Type::Character(kind), _) if by_value && let Some(length @ 2..) = object.ty.constant_length() => {
                Mechanism::Text { kind, length: length as u64 }
            }
            (Type::Derived(_), _) if by_value && !self.has_allocatable_parts(ty) && !self.has_varying_size(ty) => {
                Mechanism::Structure(ty)
            }
            _ => Mechanism::Reference,
        }
    }

    /// The result of a function, if it is a character scalar or array that its caller provides.
    pub fn character_result(&self, procedure: SymbolId) -> Option<&Object> {
        let characteristics = &self.program[self.program[procedure].as_procedure()?.characteristics];
        let result = self.program[characteristics.result?].as_object()?;
        (self.delivery(characteristics) == Delivery::Buffer { has_length: true }).then_some(result)
    }

    pub fn has_hidden_length(&self, dummy: SymbolId, convention: Convention) -> bool {
        convention != Convention::C
            && match self.mechanism(dummy, convention) {
                Mechanism::Reference | Mechanism::Value(..) | Mechanism::Text { .. } => {
                    self.program[dummy].as_object().is_some_and(|object| object.ty.base.is_character())
                }
                Mechanism::Procedure => self.character_result(dummy).is_some(),
                _ => false,
            }
    }

    pub fn has_hidden_presence(&self, dummy: SymbolId, convention: Convention) -> bool {
        self.program[dummy].has(Attributes::OPTIONAL) && self.mechanism(dummy, convention).is_by_value()
    }

    /// In the order in which they travel, each with its dummy argument.
    pub fn hidden_arguments(&self, characteristics: &Characteristics) -> Vec<(SymbolId, Hidden)> {
        let convention = characteristics.convention;
        let all = Hidden::IN_ORDER.into_iter().flat_map(|which| entities(characteristics).map(move |id| (id, which)));
        let is_passed = |&(dummy, which): &(SymbolId, Hidden)| match which {
            Hidden::Presence => self.has_hidden_presence(dummy, convention),
            Hidden::Length => self.has_hidden_length(dummy, convention),
        };
        all.filter(is_passed).collect()
    }

    pub fn delivery(&self, characteristics: &Characteristics) -> Delivery {
        let Some(result) = characteristics.result.map(|id| &self.program[id]) else {
            let has_alternate_return = characteristics.dummies.contains(&Dummy::AlternateReturn);
            return if has_alternate_return { Delivery::AlternateReturn } else { Delivery::Nothing };
        };
        let Some(object) = result.as_object() else { return Delivery::Value(ir::Type::Ptr, Extension::Sign) };
        let is_f2c = self.program[result.scope].has_f2c_results && characteristics.convention != Convention::C;
        match (object.ty.base, stored_type(object.ty.base)) {
            _ if result.is_allocatable_or_pointer() && layout::is_plain_handle(object) => {
                Delivery::Value(ir::Type::Ptr, Extension::Sign)
            }
            _ if result.is_allocatable_or_pointer() => Delivery::Handle,
            (ty, _) if !is_scalar(object) => Delivery::Buffer { has_length: ty.is_character() },
            (Type::Real(4), _) if is_f2c => Delivery::Value(ir::Type::Float(ir::Float::F64), Extension::Sign),
            (Type::Complex(_), _) if is_f2c => Delivery::Buffer { has_length: false },
            (ty, Some(stored)) => Delivery::Value(stored, Extension::of(ty)),
            (Type::Character(1), _) if characteristics.convention == Convention::C => {
                Delivery::Value(ir::Type::I8, Extension::Sign)
            }
            (ty @ Type::Derived(_), _) if self.is_plain_data(ty) && !self.has_varying_size(ty) => {
                Delivery::Structure(ty)
            }
            (ty, _) => Delivery::Buffer { has_length: ty.is_character() },
        }
    }

    /// The parameters that come before the dummy arguments, and what is returned.
    pub fn result_signature(&self, delivery: Delivery) -> Signature {
        let (params, returns): (&[ir::Type], _) = match delivery {
            Delivery::Nothing => (&[], Returns::Nothing),
            Delivery::AlternateReturn => (&[], Returns::Scalar(ir::Type::I32)),
            Delivery::Value(ty, Extension::Sign) => (&[], Returns::Scalar(ty)),
            Delivery::Value(ty, Extension::Zero) => (&[], Returns::Unsigned(ty)),
            Delivery::Structure(ty) => (&[], Returns::Aggregate(self.aggregate(ty))),
            Delivery::Buffer { has_length: true } => (&[ir::Type::Ptr, ir::Type::I64], Returns::Nothing),
            Delivery::Buffer { has_length: false } | Delivery::Handle => (&[ir::Type::Ptr], Returns::Nothing),
        };
        Signature { params: params.iter().map(|&ty| Param::scalar(ty)).collect(), returns }
    }

    /// What travels by value, if it is copied from memory.
    pub fn passed_aggregate(&self, mechanism: Mechanism) -> Option<Aggregate> {
        match mechanism {
            Mechanism::Structure(ty) => Some(self.aggregate(ty)),
            Mechanism::Text { kind, length } => {
                let align = u64::from(kind);
                let size = length * align;
                let offsets = (0..size).step_by(kind.into()).take_while(|_| size <= Aggregate::MAX_SIZE_IN_REGISTERS);
                Some(Aggregate { size, align, fields: offsets.map(|at| (at, ir::Type::Int(8 * kind))).collect() })
            }
            _ => None,
        }
    }

    pub fn param(&self, mechanism: Mechanism) -> Param {
        match (mechanism, self.passed_aggregate(mechanism)) {
            (_, Some(aggregate)) => Param { passing: Passing::Aggregate(aggregate) },
            (Mechanism::Value(ty, Extension::Sign), _) => Param::scalar(ty),
            (Mechanism::Value(ty, Extension::Zero), _) => Param { passing: Passing::Unsigned(ty) },
            _ => Param::scalar(ir::Type::Ptr),
        }
    }

    pub fn signature(&self, characteristics: &Characteristics) -> Signature {
        let convention = characteristics.convention;
        let mut signature = self.result_signature(self.delivery(characteristics));
        signature.params.extend(entities(characteristics).map(|dummy| self.param(self.mechanism(dummy, convention))));
        let hidden = self.hidden_arguments(characteristics);
        signature.params.extend(hidden.into_iter().map(|(_, which)| Param::scalar(which.ty())));
        signature
    }

    /// With the host's frame, if the procedure takes it.
    pub fn procedure_signature(&self, procedure: SymbolId) -> Signature {
        let characteristics = &self.program[query::characteristics_of(self.program, procedure)];
        if self.is_gfortrans(procedure) {
            return self.gfortran_signature(characteristics);
        }
        let mut signature = self.signature(characteristics);
        let takes_frame = query::takes_frame(self.program, procedure);
        signature.params.extend(takes_frame.then_some(Param { passing: Passing::StaticChain }));
        signature
    }

    fn aggregate(&self, ty: Type) -> Aggregate {
        let layout = self.layout(ty);
        let mut fields = Vec::new();
        if layout.size <= Aggregate::MAX_SIZE_IN_REGISTERS {
            self.list_fields(ty, &[], 0, &mut fields);
        }
        Aggregate { size: layout.size, align: layout.align, fields }
    }

    fn list_fields(&self, ty: Type, parameters: &[i64], offset: u64, fields: &mut Vec<(u64, ir::Type)>) {
        let Type::Derived(id) = ty else {
            return fields.push((offset, stored_type(ty).unwrap_or(ir::Type::Int(8 * self.layout(ty).size as u8))));
        };
        let record = layout::of_instance(self.program, id, parameters);
        for (&component, start) in self.program[id].components.iter().zip(&record.offsets) {
            let symbol = &self.program[component];
            let data = symbol.as_object().filter(|_| !symbol.is_allocatable_or_pointer());
            let element = data.map_or(Type::Integer(8), |object| object.ty.base);
            let own = measures::of_symbol(self.program, component, parameters).unwrap_or_default().parameters;
            let size = layout::of_component(self.program, component, parameters).map_or(0, |layout| layout.size);
            for within in (0..size).step_by(layout::of_element(self.program, element, 1, &own).size.max(1) as usize) {
                self.list_fields(element, &own, offset + start + within, fields);
            }
        }
        fields.extend(record.lengths.iter().map(|it| (offset + it.1, ir::Type::I64)));
    }
}
