//! Dummy arguments of BIND(C) procedures that travel as C descriptors (F2018 18.3.6).

use ir::{BinaryOp, Type, Value};
use tree::{Attributes, Characteristics, Shape, SymbolId};

use super::{Mechanism, Passed, entities};
use crate::Lower;
use crate::value::DimField;

impl Lower<'_> {
    /// C may describe any section, so it is the callee that copies in and out: for a contiguous dummy argument, and
    /// for strides that are no whole number of elements. Gives the descriptor to work with, which lasts
    /// until the end of the innermost cleanup scope.
    pub fn adapted_c_descriptor(&mut self, dummy: SymbolId, descriptor: Value) -> Value {
        let symbol = &self.program[dummy];
        let object = symbol.as_object().filter(|_| self.mechanism(dummy, true) == Mechanism::Descriptor);
        let Some(object) = object.filter(|_| !symbol.is_allocatable_or_pointer()) else { return descriptor };
        let is_contiguous = symbol.has(Attributes::CONTIGUOUS) || matches!(object.shape, Shape::Explicit(_));
        let scale = self.stride_scale(object.ty.base);
        if !is_contiguous && scale == 1 {
            return descriptor;
        }
        let presence = symbol.has(Attributes::OPTIONAL).then(|| self.b.is_nonzero(descriptor));
        let mut readable = self.or_zeros(descriptor, presence);
        if !is_contiguous {
            let is_uneven = self.has_uneven_stride(readable, scale);
            readable = self.or_zeros(readable, Some(is_uneven));
        }
        // By sequence association, the rank may be another than that of the dummy argument.
        let actual = self.read_descriptor(readable, object.ty.base, None, None, false);
        let (packed, Some((is_copy, _))) = self.pack(&actual) else { return descriptor };
        if !symbol.is_intent_in() {
            self.defer(move |lower| lower.if_then(is_copy, |lower| lower.unpack(&actual, packed.address)));
        }
        self.b.select(is_copy, packed.assumed_rank.expect("it is like its original"), descriptor)
    }

    /// Whether a stride is no multiple of `scale`, as that of a member of packed structures may not be.
    fn has_uneven_stride(&mut self, descriptor: Value, scale: u64) -> Value {
        let (rank, bits) = (self.descriptor_rank(descriptor), self.counter());
        self.repeat(rank, |lower, dim| {
            let (before, stride) = (lower.b.load(Type::I64, bits), lower.load_dim(descriptor, dim, DimField::Stride));
            let after = lower.b.binary(BinaryOp::Or, before, stride);
            lower.b.store(bits, after);
        });
        let bits = self.b.load(Type::I64, bits);
        let rest = self.b.binary_int(BinaryOp::And, bits, (scale - 1).into());
        self.b.is_nonzero(rest)
    }

    /// The descriptor for an array of explicit shape or assumed size has the shape of the dummy argument, which the
    /// other arguments may decide.
    pub(super) fn describe_sequences(&mut self, characteristics: &Characteristics, passed: &mut [Passed]) {
        for (position, dummy) in entities(characteristics).enumerate() {
            let Some(object) = self.program[dummy].as_object() else { continue };
            let (Shape::Explicit(bounds), Mechanism::Descriptor) = (&object.shape, self.mechanism(dummy, true)) else {
                continue;
            };
            let given = passed[position].value;
            let is_present = self.b.is_nonzero(given);
            let readable = self.or_zeros(given, Some(is_present));
            let first = self.read_descriptor(readable, object.ty.base, None, Some(0), true);
            let sequence = self.with_dummies(characteristics, passed, Some(dummy), |lower| {
                lower.explicit_shape(first.ty, first.address, bounds)
            });
            let descriptor = self.descriptor(&sequence);
            self.set_lower_bounds(descriptor, 0);
            passed[position].value = self.b.select(is_present, descriptor, given);
        }
    }
}
