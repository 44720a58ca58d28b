//! Dummy arguments, as their procedure sees them.

use ir::{ParamAttributes, Value};
use tree::{Attributes, Length, Object, Shape, SymbolId};

use super::Variable;
use crate::Lower;
use crate::array::ArrayValue;
use crate::call::{Mechanism, Passed};
use crate::expr::Designated;
use crate::value::{Field, Handle, Place};

impl Lower<'_> {
    /// A dummy argument, given what was passed for it. `is_callee` is false where a caller only evaluates the
    /// specification of a result.
    pub fn dummy_variable(&mut self, id: SymbolId, passed: Passed, is_bind_c: bool, is_callee: bool) -> Variable {
        let symbol = &self.program[id];
        let presence = symbol.has(Attributes::OPTIONAL).then(|| self.b.is_nonzero(passed.value));
        let mut storage = match (self.mechanism(id, is_bind_c), symbol.as_object()) {
            (Mechanism::ProcedurePointer, _) => Designated::ProcedurePointer(passed.value),
            (Mechanism::Procedure, _) | (_, None) => Designated::Procedure(passed.value, passed.length),
            (Mechanism::Handle, Some(object)) => {
                let mut handle = Handle { access: self.variable_access(id, true), ..self.handle_at(id, passed.value) };
                if let (Some(Length::Assumed), Some(kind)) = (&object.ty.length, object.ty.base.kind()) {
                    let descriptor = self.or_zeros(passed.value, presence);
                    let size = self.load_field(descriptor, Field::ElementSize);
                    handle.length = Some(self.b.binary_int(ir::BinaryOp::Div, size, kind.into()));
                }
                Designated::Handle(handle)
            }
            (Mechanism::Descriptor, Some(object)) => {
                let descriptor = self.or_zeros(passed.value, presence);
                Designated::Place(self.described_dummy(id, object, descriptor, is_callee))
            }
            (mechanism, Some(object)) => {
                let is_in_register = matches!(mechanism, Mechanism::Value(_));
                let address = if is_in_register { self.b.variable(passed.value) } else { passed.value };
                let ty = self.declared_type(object, passed.length);
                Designated::Place(self.declared_place(id, ty, address, is_callee))
            }
        };
        // The caller knows the same data by another name.
        if let (Designated::Place(Place { access, .. }) | Designated::Handle(Handle { access, .. }), false) =
            (&mut storage, is_callee)
        {
            access.alias = ir::AliasSet::ANY;
        }
        Variable { storage, presence }
    }

    /// A descriptor that may be read even if its argument is absent.
    pub fn or_zeros(&mut self, descriptor: Value, presence: Option<Value>) -> Value {
        let Some(presence) = presence else { return descriptor };
        let nothing = self.zeros();
        self.b.select(presence, descriptor, nothing)
    }

    fn described_dummy(&mut self, id: SymbolId, object: &Object, descriptor: Value, is_callee: bool) -> Place {
        let is_contiguous = self.program[id].has(Attributes::CONTIGUOUS);
        let length = match &object.ty.length {
            Some(Length::Explicit(length)) => Some(self.character_length(length)),
            _ => None,
        };
        let base = object.ty.base;
        let mut place = match &object.shape {
            Shape::Assumed(bounds) => {
                let mut place = self.read_descriptor(descriptor, base, length, Some(bounds.len()), is_contiguous);
                for (dim, bound) in place.dims.iter_mut().zip(bounds) {
                    dim.lower = self.scoped(|lower| lower.index(bound));
                }
                place
            }
            Shape::AssumedRank => {
                let actual = self.read_descriptor(descriptor, base, length, None, is_contiguous);
                let own = self.descriptor(&actual);
                self.set_lower_bounds(own, 1);
                Place { assumed_rank: Some(own), ..actual }
            }
            _ => {
                let first = self.read_descriptor(descriptor, base, length, Some(0), true);
                self.declared_place(id, first.ty, first.address, is_callee)
            }
        };
        place.access = self.variable_access(id, is_callee);
        place
    }

    /// What VALUE and INTENT(OUT) do on entry. `is_passed` is false for a dummy argument of another ENTRY.
    pub(super) fn enter_dummy(&mut self, id: SymbolId, is_bind_c: bool, is_passed: Value, variable: &mut Variable) {
        let symbol = &self.program[id];
        let presence = self.is_present(variable.presence);
        let presence = self.b.and(presence, is_passed);
        let is_copied = matches!(self.mechanism(id, is_bind_c), Mechanism::Value(_) | Mechanism::Structure(_));
        let is_assumed_size = symbol.as_object().is_some_and(|object| object.shape.is_assumed_size());
        match &mut variable.storage {
            Designated::Place(place) if symbol.has(Attributes::VALUE) && !is_copied => {
                let copy = self.temporary(place.ty, &place.shape()).with_bounds_of(place);
                self.if_then(presence, |lower| lower.construct_all(&copy, &ArrayValue::in_memory(place.clone())));
                let (owned, null) = (copy.clone(), self.b.null());
                self.defer(move |lower| lower.if_then(presence, |lower| lower.destroy(&owned, false)));
                *place = Place { address: self.b.select(presence, copy.address, null), ..copy };
            }
            Designated::Place(place) if symbol.is_intent_out() && !is_assumed_size => self.if_then(presence, |lower| {
                lower.destroy(place, true);
                lower.initialize(place);
            }),
            Designated::Handle(handle) if symbol.is_intent_out() && handle.is_allocatable => {
                self.if_then(presence, |lower| lower.deallocate_if_allocated(handle));
            }
            _ => {}
        }
    }

    /// What Fortran's rules on argument association let the optimiser assume.
    pub(super) fn dummy_attributes(&self, id: SymbolId, is_bind_c: bool) -> ParamAttributes {
        let symbol = &self.program[id];
        let is_exclusive = self.is_exclusive(id);
        let readable = |bytes: u64, align: u64| match bytes > 0 && !symbol.has(Attributes::OPTIONAL) && !is_bind_c {
            true => ParamAttributes { dereferenceable: bytes, align, ..ParamAttributes::default() },
            false => ParamAttributes::default(),
        };
        let descriptor = |rank: Option<usize>| readable(abi::descriptor::size(rank.unwrap_or(0), false) as u64, 8);
        match (self.mechanism(id, is_bind_c), symbol.as_object()) {
            (Mechanism::Reference, _) => ParamAttributes { no_alias: is_exclusive, ..ParamAttributes::default() },
            (Mechanism::Handle, Some(object)) if !tree::layout::is_plain_handle(object) => {
                ParamAttributes { no_alias: is_exclusive, ..descriptor(object.shape.rank()) }
            }
            (Mechanism::Handle, _) => ParamAttributes { no_alias: is_exclusive, ..ParamAttributes::default() },
            (Mechanism::Descriptor, object) => {
                let rank = object.filter(|it| matches!(it.shape, Shape::Assumed(_))).and_then(|it| it.shape.rank());
                ParamAttributes { no_alias: true, no_capture: true, read_only: true, ..descriptor(rank) }
            }
            _ => ParamAttributes::default(),
        }
    }
}
