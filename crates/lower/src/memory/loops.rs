//! Loops over the elements of places.

use std::ops::DerefMut;

use ir::{BinaryOp, Value};

use super::Memory;
use super::descriptor::DimField;
use super::place::Place;
use crate::emit::{Columns, Control};

/// For [`Memory`] and any layer above it: a body gets the same layer that its caller has.
pub(crate) trait ElementLoops<'a>: Control<'a> {
    fn memory(&mut self) -> &mut Memory<'a>;

    /// Runs `body` on each element, for any rank, in array element order.
    fn for_each_element(&mut self, place: &Place, body: impl FnOnce(&mut Self, &Place)) {
        let Some(descriptor) = place.assumed_rank else {
            let columns = if place.is_contiguous { Columns::Contiguous } else { Columns::Anywhere };
            return self.for_each_index_in(&place.shape(), columns, |lower, indexes| {
                let element = lower.memory().element_at(place, indexes);
                body(lower, &element);
            });
        };
        let count = self.memory().element_count(place);
        let rank = self.memory().descriptor_rank(descriptor);
        self.repeat(count, |lower, position| {
            let offset = lower.memory().described_offset(descriptor, rank, position);
            let element = place.part(place.ty, lower.memory().b.offset(place.address, offset, 1));
            body(lower, &element);
        });
    }

    /// Runs `body` on the corresponding elements of two entities of one shape.
    fn for_each_pair(&mut self, a: &Place, b: &Place, body: impl FnOnce(&mut Self, &Place, &Place)) {
        self.for_each_index(&a.shape(), |lower, indexes| {
            let a = lower.memory().element_at(a, indexes);
            let b = lower.memory().element_at(b, indexes);
            body(lower, &a, &b);
        });
    }
}

impl<'a> ElementLoops<'a> for Memory<'a> {
    fn memory(&mut self) -> &mut Memory<'a> {
        self
    }
}

impl<'a, L: Control<'a> + DerefMut<Target: ElementLoops<'a>> + ?Sized> ElementLoops<'a> for L {
    fn memory(&mut self) -> &mut Memory<'a> {
        (**self).memory()
    }
}

impl Memory<'_> {
    /// The bytes from the first element of a described array to the one at this position in array element order.
    fn described_offset(&mut self, descriptor: Value, rank: Value, position: Value) -> Value {
        let rest = self.b.variable(position);
        let offset = self.counter();
        self.repeat(rank, |lower, dim| {
            let extent = lower.load_dim(descriptor, dim, DimField::Extent);
            let stride = lower.load_dim(descriptor, dim, DimField::Stride);
            let position = lower.b.load(ir::Type::I64, rest);
            let index = lower.b.binary(BinaryOp::Rem, position, extent);
            let quotient = lower.b.div(position, extent);
            lower.b.store(rest, quotient);
            let term = lower.b.mul(index, stride);
            lower.advance(offset, term);
        });
        self.b.load(ir::Type::I64, offset)
    }
}
