//! What happens to dummy arguments on entry to their procedure.

use ir::{Comparison, ParamAttributes, Value};
use tree::{Attributes, Characteristics, Convention, Dummy, Shape, SymbolId};

use super::subprogram::Subprogram;
use crate::emit::Control;
use crate::expr::{Designated, Variable};
use crate::memory::{Handle, Naming, Place, Strides};
use crate::plan::{Mechanism, Passed};
use crate::query;
use crate::value::{ArrayValue, Received};

impl Subprogram<'_> {
    /// What VALUE and INTENT(OUT) do on entry. `is_passed` is false for a dummy argument of another ENTRY.
    pub(super) fn enter_dummy(
        &mut self,
        id: SymbolId,
        convention: Convention,
        is_passed: Value,
        variable: &mut Variable,
    ) {
        let symbol = &self.program[id];
        let presence = self.is_present(variable.presence);
        let presence = self.b.and(presence, is_passed);
        let is_copied = self.mechanism(id, convention).is_by_value();
        let is_assumed_size = symbol.as_object().is_some_and(|object| object.shape.is_assumed_size());
        // Other images may define a coarray, and an assumed type may stand for more or less than its descriptor says.
        let is_watched = !query::is_coarray(self.program, id) && !symbol.is(tree::Facts::IGNORES_TYPE);
        self.keep_descriptor_flags(id, convention, &variable.storage, presence);
        match &mut variable.storage {
            Designated::Place(place) if symbol.has(Attributes::VALUE) && !is_copied => {
                let copy = self.temporary(place.ty, &place.shape()).with_bounds_of(place);
                self.if_then(presence, |lower| lower.construct_all(&copy, &ArrayValue::in_memory(place.clone())));
                let owned = copy.clone();
                let null = self.b.null();
                self.defer(move |lower| lower.if_then(presence, |lower| lower.discard(&owned)));
                *place = Place { address: self.b.select(presence, copy.address, null), ..copy };
            }
            Designated::Place(place) if symbol.is_intent_out() && !is_assumed_size => self.if_then(presence, |lower| {
                if place.watch.is_read_only.is_some() {
                    let bytes = lower.byte_count(place);
                    lower.check_definable(place, bytes);
                }
                lower.destroy(place);
                match is_watched {
                    true => lower.initialize_as_undefined(place),
                    false => lower.initialize(place),
                }
            }),
            Designated::Place(place) if is_copied => self.if_then(presence, |lower| lower.take_as_defined(place)),
            Designated::Handle(handle) if symbol.is_intent_out() && handle.is_allocatable => {
                self.if_then(presence, |lower| lower.deallocate_if_allocated(handle));
            }
            // The pointer of a procedure for C is C's to begin with.
            &mut (Designated::Handle(Handle { address, .. }) | Designated::ProcedurePointer(address))
                if symbol.is_intent_out() && convention != Convention::C =>
            {
                self.if_then(presence, |lower| lower.undefine_association(address));
            }
            _ => {}
        }
        if let Designated::Place(place) = &mut variable.storage {
            self.repack(id, place);
        }
    }

    /// Under `-fcheck=calls`, what the caller has said of an argument.
    pub(super) fn take_details(
        &mut self,
        received: Received,
        own: &Characteristics,
        id: SymbolId,
        variable: &mut Variable,
    ) {
        let symbol = &self.program[id];
        let position = own.dummies.iter().position(|dummy| matches!(*dummy, Dummy::Entity(it) if it == id));
        let (Designated::Place(place), Some(position), Some(object)) =
            (&mut variable.storage, position, symbol.as_object())
        else {
            return;
        };
        if !symbol.has(Attributes::VALUE) {
            place.watch.is_read_only = Some(self.is_given_read_only(received, position));
            place.watch.name = Some(Naming::of(&symbol.name).into());
        }
        if matches!(object.shape, Shape::Explicit(_)) && object.ty.base != tree::Type::Assumed {
            let subject = format!("argument '{}' of '{}'", symbol.name, self.b.function.source_name);
            self.take_room(received, position, place, &subject);
        }
    }

    /// Under `-fcheck=bounds`, a scalar string must not be longer than what was passed for it.
    pub(super) fn check_dummy_length(&mut self, id: SymbolId, passed: Passed, is_passed: Value, variable: &Variable) {
        let (Designated::Place(place), Some(given), true) =
            (&variable.storage, passed.length, self.options.checks.bounds || self.options.checks.calls)
        else {
            return;
        };
        let Some(declared) = place.ty.length.filter(|_| place.dims.is_empty() && place.assumed_rank.is_none()) else {
            return;
        };
        let presence = self.is_present(variable.presence);
        let presence = self.b.and(presence, is_passed);
        let is_short = self.b.compare(Comparison::Lt, given, declared);
        let is_wrong = self.b.and(presence, is_short);
        let name = &self.program[id].name;
        self.trap_if(is_wrong, |_| {
            let message = format!("the dummy argument '{name}' has the length {{}}, but its actual argument only {{}}");
            (message, vec![declared, given])
        });
    }

    /// What Fortran's rules on argument association let the optimiser assume.
    pub(super) fn dummy_attributes(&self, id: SymbolId, convention: Convention) -> ParamAttributes {
        let symbol = &self.program[id];
        let is_exclusive = self.is_exclusive(id);
        let readable = |bytes: u64, align: u64| match bytes > 0
            && !symbol.has(Attributes::OPTIONAL)
            && convention != Convention::C
        {
            true => ParamAttributes { dereferenceable: bytes, align, ..ParamAttributes::default() },
            false => ParamAttributes::default(),
        };
        let descriptor = |rank: Option<usize>| readable(abi::descriptor::dimension_offset(rank.unwrap_or(0)) as u64, 8);
        match (self.mechanism(id, convention), symbol.as_object()) {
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

    /// C may describe any section, so it is the callee that copies in and out: for a contiguous dummy argument, and
    /// for strides that are no whole number of elements. Gives the descriptor to work with, which lasts
    /// until the end of the innermost cleanup scope.
    pub(super) fn adapted_c_descriptor(&mut self, dummy: SymbolId, descriptor: Value) -> Value {
        let symbol = &self.program[dummy];
        let object = symbol.as_object().filter(|_| self.mechanism(dummy, Convention::C) == Mechanism::Descriptor);
        let Some(object) = object.filter(|_| !symbol.is_allocatable_or_pointer()) else { return descriptor };
        let is_contiguous = symbol.has(Attributes::CONTIGUOUS) || matches!(object.shape, Shape::Explicit(_));
        let scale = self.stride_scale(object.ty.base);
        if !is_contiguous && scale == 1 {
            return descriptor;
        }
        let presence = symbol.has(Attributes::OPTIONAL).then(|| self.b.is_nonzero(descriptor));
        let mut readable = self.or_zeros(descriptor, presence);
        if !is_contiguous {
            let unit = self.b.i64(scale as i64);
            let is_uneven = self.has_uneven_stride(readable, None, unit);
            readable = self.or_zeros(readable, Some(is_uneven));
        }
        // By sequence association, the rank may be another than that of the dummy argument.
        let actual = self.read_descriptor(readable, object.ty.base, None, None, Strides::Any);
        let (packed, Some((is_copy, _))) = self.pack(&actual) else { return descriptor };
        if !symbol.is_intent_in() {
            self.defer(move |lower| lower.if_then(is_copy, |lower| lower.unpack(&actual, packed.address)));
        }
        self.b.select(is_copy, packed.assumed_rank.expect("it is like its original"), descriptor)
    }
}
