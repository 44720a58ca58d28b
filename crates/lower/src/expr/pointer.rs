//! Associating a data pointer with a target (F2023 10.2.2.3).

use tree::{Bounds, Expr, ExprKind};

use super::Evaluator;
use crate::emit::Control;
use crate::memory::{Dim, Handle, Place};

impl Evaluator<'_> {
    pub fn point_at(&mut self, pointer: &Handle, bounds: &[Bounds], target: &Expr) {
        if matches!(target.kind, ExprKind::Null(_)) {
            return self.nullify(pointer);
        }
        let place = match self.handle(target) {
            Some(handle) => self.dereference(&handle),
            None => self.place(target),
        };
        if self.options.checks.bounds {
            let is_associated = self.b.is_nonzero(place.address);
            let message = || "the pointer has the length {}, but its target has {}".to_owned();
            self.if_then(is_associated, |lower| lower.check_equal([pointer.length, place.ty.length], message));
        }
        let place = self.with_vectors_of_bounds(bounds, |lower| lower.with_pointer_bounds(place, bounds));
        self.associate(pointer, &place);
    }

    fn with_pointer_bounds(&mut self, mut place: Place, bounds: &[Bounds]) -> Place {
        if bounds.iter().any(|bounds| bounds.upper.is_some()) {
            let remapped = self.remapped(place.clone(), bounds);
            self.check_remapping(&remapped, &place);
            return remapped;
        }
        for (index, dim) in place.dims.iter_mut().enumerate() {
            dim.lower = match bounds.get(index) {
                Some(bounds) => self.index(&bounds.lower),
                None => self.lower_bound(dim),
            };
        }
        place
    }

    /// The target has rank one or is contiguous, so one stride leads through all its elements.
    fn remapped(&mut self, target: Place, bounds: &[Bounds]) -> Place {
        let flat = if target.dims.len() == 1 {
            target
        } else {
            let unknown = self.b.i64(-1);
            self.contiguous_at(target.ty, target.address, &[unknown])
        };
        let mut stride = flat.dims[0].stride;
        let dims = bounds.iter().map(|bounds| {
            let (lower, extent) = self.dimension(bounds);
            let dim = Dim { lower, extent, stride };
            stride = self.b.mul(stride, extent);
            dim
        });
        Place { dims: dims.collect(), ..flat }
    }
}
