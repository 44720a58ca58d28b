//! Dummy arguments, as their procedure sees them, and its caller where it evaluates a specification.

use ir::Value;
use tree::{Attributes, Length, Object, Shape, SymbolId};

use super::Evaluator;
use super::designator::Designated;
use super::variable::Variable;
use crate::emit::Control;
use crate::memory::{Field, Handle, Place};
use crate::plan::{Mechanism, Passed};

impl Evaluator<'_> {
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
}
