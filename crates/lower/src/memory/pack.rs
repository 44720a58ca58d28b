//! Contiguous copies of arrays that turn out not to be contiguous.

use abi::descriptor::ASSUMED_SIZE_EXTENT;
use ir::Value;

use super::Memory;
use super::descriptor::DimField;
use super::place::Place;
use crate::emit::Control;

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
