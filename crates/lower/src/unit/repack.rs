//! `-frepack-arrays`: a procedure works on a contiguous copy of an assumed-shape argument that has gaps.
//!
//! It is sound where the standard already lets a caller pass a copy (F2023 15.5.2.14): nothing else may read or define
//! the argument while the procedure runs, and no pointer to it outlasts the call.

use ir::Comparison;
use tree::{Attributes, Shape, SymbolId};

use super::subprogram::Subprogram;
use crate::Repacking;
use crate::emit::Control;
use crate::memory::Place;

impl Subprogram<'_> {
    /// The copy lasts until the procedure returns.
    pub(super) fn repack(&mut self, dummy: SymbolId, place: &mut Place) {
        let Some(repacking) = self.options.repacking.filter(|_| self.may_be_repacked(dummy)) else { return };
        let size = self.element_size(&place.ty);
        let original = place.clone();
        let keeps_outer_gaps = repacking == Repacking::InFirstDimension && place.dims.len() > 1;
        let mut candidate = place.clone();
        if keeps_outer_gaps {
            let stride = self.byte_stride(place, 0);
            let has_gaps = self.b.compare(Comparison::Ne, stride, size);
            let null = self.b.null();
            candidate.address = self.b.select(has_gaps, place.address, null);
        }
        let (packed, Some((is_copy, _))) = self.pack(&candidate) else { return };
        let buffer = packed.address;
        *place = Place { access: original.access, ..packed };
        if keeps_outer_gaps {
            let mut dims = place.dims.clone();
            for (index, dim) in dims.iter_mut().enumerate() {
                let (of_copy, of_original) = (self.byte_stride(place, index), self.byte_stride(&original, index));
                dim.stride = if index == 0 { size } else { self.b.select(is_copy, of_copy, of_original) };
            }
            let address = self.b.select(is_copy, buffer, original.address);
            *place = Place { address, dims, scale: 1, is_contiguous: false, ..original.clone() };
        }
        if !self.program[dummy].is_intent_in() {
            self.defer(move |lower| lower.if_then(is_copy, |lower| lower.unpack(&original, buffer)));
        }
    }

    fn may_be_repacked(&self, dummy: SymbolId) -> bool {
        let symbol = &self.program[dummy];
        let is_plain = |it: &tree::Object| matches!(it.shape, Shape::Assumed(_)) && !it.ty.base.is_polymorphic();
        // Threads that define different elements would undo each other's work when they copy back.
        let may_race = self.options.openmp && !symbol.is_intent_in();
        symbol.as_object().is_some_and(is_plain)
            && !symbol.attributes.intersects(Attributes::VALUE | Attributes::CONTIGUOUS)
            && self.may_be_copied(dummy)
            && !may_race
    }
}
