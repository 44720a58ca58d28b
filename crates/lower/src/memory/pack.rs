//! Contiguous copies of arrays that turn out not to be contiguous.

use abi::descriptor::ASSUMED_SIZE_EXTENT;
use ir::Value;
use tree::Type;

use super::Memory;
use super::descriptor::DimField;
use super::loops::ElementLoops;
use super::place::Place;
use crate::emit::Control;

const MOST_IN_LINE: i128 = 128;

impl Memory<'_> {
    /// The same elements in contiguous memory, to be read only. They are copied only if they have to be.
    pub fn packed(&mut self, place: &Place) -> Place {
        self.pack(place).0
    }

    /// Gives also, if there might be a copy, whether there is one and the original.
    pub fn pack(&mut self, place: &Place) -> (Place, Option<(Value, Place)>) {
        let is_contiguous = self.is_contiguous(place);
        // Nothing says how much of an assumed-size array there would be to copy.
        let last_extent = place.dims.last().and_then(|dim| self.b.as_int(dim.extent));
        if self.b.as_bool(is_contiguous) == Some(true) || last_extent == Some(ASSUMED_SIZE_EXTENT.into()) {
            return (Place { is_contiguous: true, ..place.clone() }, None);
        }
        let is_scattered = self.b.not(is_contiguous);
        if self.b.as_bool(is_scattered) == Some(true) && self.is_copied_in_line(place) {
            return self.pack_in_line(place);
        }
        let exists = self.b.is_nonzero(place.address);
        let is_copy = self.b.and(is_scattered, exists);
        let gather = |lower: &mut Self| {
            let bytes = lower.byte_count(place);
            let descriptor = lower.descriptor(place);
            let buffer = lower.allocate_bytes(bytes);
            lower.runtime(&abi::program::GATHER, &[descriptor, buffer]);
            buffer
        };
        let address = self.choose(is_copy, ir::Type::Ptr, gather, |_| place.address);
        self.defer(move |lower| lower.if_then(is_copy, |lower| lower.free(address)));
        let mut packed = self.contiguous_at(place.ty, address, &place.shape()).with_bounds_of(place);
        if place.assumed_rank.is_some() {
            packed.assumed_rank = Some(self.contiguous_descriptor(&Place { address, ..place.clone() }));
        }
        (packed, Some((is_copy, place.clone())))
    }

    /// Whether it is a few numbers or logicals, for which the runtime and the heap would take longer than the copying.
    fn is_copied_in_line(&mut self, place: &Place) -> bool {
        let is_plain =
            matches!(place.ty.base, Type::Integer(_) | Type::Real(..=8) | Type::Complex(..=8) | Type::Logical(_));
        if !self.choices.packs_small_arrays_in_line
            || !is_plain
            || place.assumed_rank.is_some()
            || place.access.volatile
        {
            return false;
        }
        let count = self.element_count(place);
        self.b.as_int(count).is_some_and(|count| count <= MOST_IN_LINE)
    }

    fn pack_in_line(&mut self, place: &Place) -> (Place, Option<(Value, Place)>) {
        let bytes = self.byte_count(place);
        let align = self.type_alignment(place.ty.base);
        let buffer = self.temporary_bytes(bytes, align);
        let packed = self.contiguous_at(place.ty, buffer, &place.shape()).with_bounds_of(place);
        self.for_each_pair(&packed, place, |lower, to, from| {
            let value = lower.load_stored(from);
            lower.store_bits(to, value);
        });
        (packed, Some((self.b.bool(true), place.clone())))
    }

    /// Gives an array what has been done to its packed copy.
    pub fn unpack(&mut self, original: &Place, buffer: Value) {
        let descriptor = self.descriptor(original);
        self.runtime(&abi::program::SCATTER, &[descriptor, buffer]);
    }

    /// A descriptor of an assumed-rank entity whose elements follow each other from its address.
    fn contiguous_descriptor(&mut self, place: &Place) -> Value {
        let descriptor = self.descriptor(place);
        let size = self.element_size(&place.ty);
        let rank = self.descriptor_rank(descriptor);
        let next = self.b.variable(size);
        self.repeat(rank, |lower, dim| {
            let stride = lower.b.load(ir::Type::I64, next);
            let extent = lower.load_dim(descriptor, dim, DimField::Extent);
            lower.store_dim(descriptor, dim, DimField::Stride, stride);
            let stride = lower.b.mul(stride, extent);
            lower.b.store(next, stride);
        });
        descriptor
    }
}
