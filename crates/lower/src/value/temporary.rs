//! Storage that lasts until the end of the innermost cleanup scope.

use ir::{Comparison, Value};

use super::{ElementType, Place, Scalar};
use crate::Lower;

/// The most stack that one temporary of constant size takes.
const LARGEST_ON_STACK: u64 = 16 * 1024;
/// The stack that is set aside for a temporary whose size is not constant, in case it turns out to be small.
const SMALL_BUFFER: u64 = 256;

impl Lower<'_> {
    /// Storage from the heap, which the caller frees.
    pub fn allocate_bytes(&mut self, bytes: Value) -> Value {
        let place = self.source_place();
        self.runtime_value(&abi::program::ALLOCATE, &[bytes, place])
    }

    /// Null is ignored.
    pub fn free(&mut self, address: Value) {
        self.runtime(&abi::program::FREE, &[address]);
    }

    pub fn temporary_bytes(&mut self, bytes: Value, align: u64) -> Value {
        if let Some(bytes) = self.b.as_int(bytes).map(|bytes| bytes.max(0) as u64)
            && (bytes <= LARGEST_ON_STACK || self.options.stack_arrays)
        {
            return self.scoped_slot(bytes, align);
        }
        if self.b.as_int(bytes).is_some() || !self.options.optimize {
            let address = self.allocate_bytes(bytes);
            self.defer(move |lower| lower.free(address));
            return address;
        }
        let buffer = self.scoped_slot(SMALL_BUFFER, 16);
        let is_large = self.b.compare_int(Comparison::Gt, bytes, SMALL_BUFFER.into());
        let address = self.choose(is_large, ir::Type::Ptr, |lower| lower.allocate_bytes(bytes), |_| buffer);
        self.defer(move |lower| lower.if_then(is_large, |lower| lower.free(address)));
        address
    }

    /// Raw contiguous storage. Fill it with [`Lower::construct`], and then call [`Lower::own`].
    pub fn temporary(&mut self, ty: ElementType, shape: &[Value]) -> Place {
        let (count, size) = (self.product(shape), self.element_size(&ty));
        let bytes = self.b.mul(count, size);
        let align = if ty.dynamic.is_some() { 16 } else { self.layout(ty.base).align };
        let address = self.temporary_bytes(bytes, align);
        self.contiguous_at(ty, address, shape)
    }

    /// Has the allocatable components of a temporary freed at the end of the scope, with no finalization.
    pub fn own(&mut self, place: &Place) {
        if self.has_allocatable_parts(place.ty.base) {
            let place = place.clone();
            self.defer(move |lower| lower.destroy(&place, false));
        }
    }

    /// A scalar of type `ty` in memory, where it may be already.
    pub fn spill(&mut self, ty: tree::Type, scalar: Scalar) -> Place {
        match scalar {
            Scalar::Memory(place) => place,
            Scalar::Number(value) => {
                let place = self.temporary(ElementType::plain(ty), &[]);
                self.store(&place, value);
                place
            }
        }
    }
}
