//! Dummy arguments, as their procedure sees them, and its caller where it evaluates a specification.

use ir::Value;
use tree::{Attributes, Convention, Length, Object, Shape, SymbolId};

use super::Evaluator;
use super::designator::Designated;
use super::variable::Variable;
use crate::emit::Control;
use crate::memory::{ElementType, Field, Handle, Place, Reach, Strides};
use crate::plan::{Mechanism, Passed};

/// Who looks at a dummy argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Callee,
    /// It only evaluates a specification.
    Caller,
}

impl Side {
    fn reach(self) -> Reach {
        match self {
            Side::Callee => Reach::OwnName,
            Side::Caller => Reach::AnyName,
        }
    }
}

impl Evaluator<'_> {
    /// A caller that flang compiled needs its descriptor of a derived type back with the flag for its own addendum.
    pub fn keep_descriptor_flags(
        &mut self,
        id: SymbolId,
        convention: Convention,
        storage: &Designated,
        presence: Value,
    ) {
        let &Designated::Handle(Handle { address, base: tree::Type::Derived(_), .. }) = storage else { return };
        if convention != Convention::C || self.program[id].is_intent_in() {
            return;
        }
        let descriptor = self.or_zeros(address, Some(presence));
        let flags = self.load_field(descriptor, Field::Flags);
        self.defer(move |lower| lower.if_then(presence, |lower| lower.store_field(address, Field::Flags, flags)));
    }

    /// A dummy argument, given what was passed for it.
    pub fn dummy_variable(&mut self, id: SymbolId, passed: Passed, convention: Convention, side: Side) -> Variable {
        let symbol = &self.program[id];
        let witness = passed.presence.unwrap_or(passed.value);
        let presence = symbol.has(Attributes::OPTIONAL).then(|| self.b.is_nonzero(witness));
        let mut storage = match (self.mechanism(id, convention), symbol.as_object()) {
            (Mechanism::ProcedurePointer, _) => Designated::ProcedurePointer(passed.value),
            (Mechanism::Procedure, _) | (_, None) => Designated::Procedure(passed.value, passed.length),
            (Mechanism::Handle, Some(object)) => {
                let mut handle =
                    Handle { access: self.variable_access(id, Reach::OwnName), ..self.handle_at(id, passed.value) };
                if let (Some(Length::Assumed), Some(kind)) = (&object.ty.length, object.ty.base.kind()) {
                    let descriptor = self.or_zeros(passed.value, presence);
                    let size = self.load_field(descriptor, Field::ElementSize);
                    handle.length = Some(self.b.binary_int(ir::BinaryOp::Div, size, kind.into()));
                }
                if object.ty.assumes_length_parameter() {
                    let descriptor = self.or_zeros(passed.value, presence);
                    // The procedure may free the data, and its list with it.
                    let own = self.blank_parameters(handle.base);
                    let parameters = Some(self.described_parameters(descriptor, handle.rank));
                    self.copy_parameters(own, &ElementType { parameters, ..ElementType::plain(handle.base) });
                    handle.parameters = Some(own);
                }
                Designated::Handle(handle)
            }
            (Mechanism::Descriptor, Some(object)) => {
                let descriptor = self.or_zeros(passed.value, presence);
                Designated::Place(self.described_dummy(id, object, descriptor, side))
            }
            (mechanism, Some(object)) => {
                let is_in_register = matches!(mechanism, Mechanism::Value(..));
                let mut address = if is_in_register { self.b.variable(passed.value) } else { passed.value };
                if let Some(presence) = presence.filter(|_| passed.presence.is_some()) {
                    let null = self.b.null();
                    address = self.b.select(presence, address, null);
                }
                let ty = self.declared_type(object, passed.length);
                Designated::Place(self.declared_place(id, ty, address, side.reach()))
            }
        };
        // The caller knows the same data by another name.
        if let Designated::Place(Place { access, .. }) | Designated::Handle(Handle { access, .. }) = &mut storage
            && side == Side::Caller
        {
            access.alias = ir::AliasSet::ANY;
        }
        Variable { storage, presence }
    }

    fn described_dummy(&mut self, id: SymbolId, object: &Object, descriptor: Value, side: Side) -> Place {
        let strides = Strides::contiguous_if(self.program[id].has(Attributes::CONTIGUOUS));
        let length = self.explicit_length(&object.ty);
        let base = object.ty.base;
        let mut place = match &object.shape {
            Shape::Assumed(bounds) => {
                let mut place = self.read_descriptor(descriptor, base, length, Some(bounds.len()), strides);
                for (dim, bound) in place.dims.iter_mut().zip(bounds) {
                    dim.lower = self.scoped(|lower| lower.index(bound));
                }
                place
            }
            Shape::AssumedRank => {
                let actual = self.read_descriptor(descriptor, base, length, None, strides);
                let own = self.descriptor(&actual);
                self.set_lower_bounds(own, 1);
                Place { assumed_rank: Some(own), ..actual }
            }
            _ => {
                let first = self.read_descriptor(descriptor, base, length, Some(0), Strides::Contiguous);
                self.declared_place(id, first.ty, first.address, side.reach())
            }
        };
        place.access = self.variable_access(id, side.reach());
        place
    }
}
