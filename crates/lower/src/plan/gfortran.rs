//! Where gfortran's calling convention differs from ours.
//!
//! The convention belongs to the entity that holds a procedure, not to its interface: whatever comes from a module file of
//! gfortran's holds procedures that are called its way, and whatever is ours holds those that are called our way. A
//! bridge stands in for a procedure that passes from one side to the other.

use ir::{Param, Returns, Signature};
use tree::{
    Attributes, Characteristics, CharacteristicsId, Convention, DerivedTypeId, Length, Object, SymbolId, Type, layout,
};

use super::{Delivery, Hidden, Mechanism, Plan};
use crate::query::{self, entities};

/// How gfortran takes an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Same,
    /// Where we have a descriptor, the address of what `abi::gfortran` describes.
    Described,
    CDescriptor,
    /// By value, though it has allocatable parts.
    Structure(Type),
    /// One that needs a bridge.
    Procedure(CharacteristicsId),
    ProcedurePointer(CharacteristicsId),
}

/// How gfortran delivers a result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ResultForm {
    Same,
    /// As C would, though it has allocatable parts.
    Structure(Type),
    /// Through a descriptor, a pointer or an allocatable, whose address is the first argument. A length follows.
    Described,
    /// What [`Form::Described`] has the address of, as C would return a structure.
    Polymorphic,
}

/// The hidden length of a string, or of a function's result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LengthForm {
    Value,
    /// That of a deferred length.
    Address,
}

impl LengthForm {
    pub fn of(object: &Object) -> Option<LengthForm> {
        let is_deferred = matches!(object.ty.length, Some(Length::Deferred));
        object.ty.base.is_character().then_some(if is_deferred { LengthForm::Address } else { LengthForm::Value })
    }

    fn param(self) -> Param {
        Param::scalar(if self == LengthForm::Address { ir::Type::Ptr } else { ir::Type::I64 })
    }
}

impl Plan<'_> {
    /// The version of the module file of gfortran's that an entity comes from.
    pub fn gfortran_version(&self, id: SymbolId) -> Option<u8> {
        self.program[self.program[id].scope].gfortran_version
    }

    pub fn is_gfortrans(&self, id: SymbolId) -> bool {
        self.gfortran_version(id).is_some()
    }

    pub fn gfortran_form(&self, dummy: SymbolId, convention: Convention) -> Form {
        let symbol = &self.program[dummy];
        let Some(object) = symbol.as_object() else {
            let id = query::characteristics_of(self.program, dummy);
            return match symbol.has(Attributes::POINTER) {
                _ if !self.needs_bridge(id) => Form::Same,
                true => Form::ProcedurePointer(id),
                false => Form::Procedure(id),
            };
        };
        match self.mechanism(dummy, convention) {
            Mechanism::Descriptor | Mechanism::Handle if convention == Convention::C => Form::CDescriptor,
            Mechanism::Handle if layout::is_plain_handle(object) => Form::Same,
            Mechanism::Descriptor | Mechanism::Handle => Form::Described,
            Mechanism::Reference if symbol.has(Attributes::VALUE) && object.ty.base.derived().is_some() => {
                Form::Structure(object.ty.base)
            }
            _ => Form::Same,
        }
    }

    pub fn gfortran_length(&self, dummy: SymbolId, convention: Convention) -> Option<LengthForm> {
        let symbol = &self.program[dummy];
        let result = || self.program[self.program[symbol.as_procedure()?.characteristics].result?].as_object();
        LengthForm::of(symbol.as_object().or_else(result)?).filter(|_| convention != Convention::C)
    }

    pub fn gfortran_result(&self, characteristics: &Characteristics) -> ResultForm {
        let Some(object) = characteristics.result.and_then(|id| self.program[id].as_object()) else {
            return ResultForm::Same;
        };
        let ty = object.ty.base;
        let is_handle = characteristics.result.is_some_and(|id| self.program[id].is_allocatable_or_pointer());
        match self.delivery(characteristics) {
            _ if ty.is_polymorphic() => ResultForm::Polymorphic,
            _ if object.shape.rank() != Some(0) || is_handle && ty.is_character() => ResultForm::Described,
            Delivery::Buffer { has_length: false } => ResultForm::Structure(ty),
            _ => ResultForm::Same,
        }
    }

    /// Whether the two conventions differ for a procedure.
    pub fn needs_bridge(&self, id: CharacteristicsId) -> bool {
        // An interface may be that of its own dummy procedure.
        if self.being_compared.borrow().contains(&id) {
            return false;
        }
        self.being_compared.borrow_mut().push(id);
        let characteristics = &self.program[id];
        let convention = characteristics.convention;
        let differs = |dummy: SymbolId| {
            let symbol = &self.program[dummy];
            self.gfortran_form(dummy, convention) != Form::Same
                || self.gfortran_length(dummy, convention).is_some() != self.has_hidden_length(dummy, convention)
                || symbol.has(Attributes::ALLOCATABLE) && symbol.is_intent_out()
        };
        let answer =
            self.gfortran_result(characteristics) != ResultForm::Same || entities(characteristics).any(differs);
        self.being_compared.borrow_mut().pop();
        answer
    }

    /// The parameters that come before the dummy arguments, and what is returned.
    pub fn gfortran_result_signature(&self, characteristics: &Characteristics, delivery: Delivery) -> Signature {
        let result = || characteristics.result.and_then(|id| self.program[id].as_object()).expect("a data result");
        let returns = match self.gfortran_result(characteristics) {
            ResultForm::Same => return self.result_signature(delivery),
            ResultForm::Structure(ty) => return self.result_signature(Delivery::Structure(ty)),
            ResultForm::Described => {
                let length = LengthForm::of(result()).map(LengthForm::param);
                let params = [Param::scalar(ir::Type::Ptr)].into_iter().chain(length).collect();
                return Signature { params, returns: Returns::Nothing };
            }
            ResultForm::Polymorphic => {
                let size = layout::gfortran_handle_size(result().ty.base, result().shape.rank());
                let words = (0..size).step_by(8).take_while(|_| size <= ir::Aggregate::MAX_SIZE_IN_REGISTERS);
                Returns::Aggregate(ir::Aggregate {
                    size,
                    align: 8,
                    fields: words.map(|at| (at, ir::Type::I64)).collect(),
                })
            }
        };
        Signature { params: Vec::new(), returns }
    }

    pub fn gfortran_signature(&self, characteristics: &Characteristics) -> Signature {
        let convention = characteristics.convention;
        let mut signature = self.gfortran_result_signature(characteristics, self.delivery(characteristics));
        signature.params.extend(entities(characteristics).map(|dummy| match self.gfortran_form(dummy, convention) {
            Form::Structure(ty) => self.param(Mechanism::Structure(ty)),
            _ => self.param(self.mechanism(dummy, convention)),
        }));
        let presences = entities(characteristics).filter(|&dummy| self.has_hidden_presence(dummy, convention));
        signature.params.extend(presences.map(|_| Param::scalar(Hidden::Presence.ty())));
        let lengths = entities(characteristics).filter_map(|dummy| self.gfortran_length(dummy, convention));
        signature.params.extend(lengths.map(LengthForm::param));
        signature
    }

    /// Why no call can pass between the two sides, if none can.
    pub fn gfortran_obstacle(
        &self,
        characteristics: &Characteristics,
        callee_version: Option<u8>,
    ) -> Option<&'static str> {
        let convention = characteristics.convention;
        let mut has_string = false;
        for dummy in entities(characteristics) {
            let symbol = &self.program[dummy];
            let is_indirect = matches!(self.mechanism(dummy, convention), Mechanism::Descriptor | Mechanism::Reference);
            let is_structure = matches!(self.gfortran_form(dummy, convention), Form::Structure(_));
            if symbol.has(Attributes::VALUE) && is_indirect && (!is_structure || symbol.has(Attributes::OPTIONAL)) {
                return Some("this sort of VALUE argument");
            }
            // gfortran 12 expects these in another order than it passes them in, and its file is like that of 8 to 14.
            if callee_version == Some(15) && has_string && self.has_hidden_presence(dummy, convention) {
                return Some(
                    "a string before an OPTIONAL, VALUE argument, which gfortran 14 and earlier may miscompile",
                );
            }
            has_string |= self.gfortran_length(dummy, convention).is_some();
        }
        None
    }

    /// The bindings that gfortran's code can call in an object of this type, by their indexes, in the order of its table.
    pub fn gfortran_bindings(&self, id: DerivedTypeId) -> Vec<Option<usize>> {
        let program = self.program;
        let Some(owner) = program.ancestors(id).map(|id| &program[id]).find(|it| it.gfortran_table.is_some()) else {
            return Vec::new();
        };
        let names = owner.gfortran_table.iter().flat_map(|table| &table.bindings);
        names.map(|name| owner.bindings.iter().position(|binding| binding.name == *name)).collect()
    }
}
