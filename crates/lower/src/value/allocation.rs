//! Deallocation, and assignment that may allocate its variable anew (F2023 9.7.3, 10.2.1.3).

use abi::images as prif;
use ir::{Access, Linkage, Param, Returns, Signature, Value};

use super::Values;
use super::array::ArrayValue;
use super::assignment::Source;
use crate::emit::{Control, Emitter};
use crate::memory::{Extents, Handle, Place};

impl Values<'_> {
    /// Finalizes and frees the data of a handle that has some. `finalize` is an `I32`.
    pub fn deallocate(&mut self, handle: &Handle, finalize: Value) {
        self.await_other_images(handle);
        self.deallocate_at_once(handle, finalize);
    }

    /// What comes before the deallocation of a coarray. It gives the value for STAT=, and none for any other handle.
    pub fn await_other_images(&mut self, handle: &Handle) -> Option<Value> {
        let address = handle.is_coarray.then(|| self.data_address(handle))?;
        Some(self.runtime_value(&prif::BEGIN_DEALLOCATION, &[address]))
    }

    pub fn deallocate_at_once(&mut self, handle: &Handle, finalize: Value) {
        if self.needs_destruction(handle.base) {
            let data = self.dereference(handle);
            self.destroy_with(&data, finalize);
        }
        if handle.is_coarray {
            let address = self.data_address(handle);
            self.runtime(&prif::DEALLOCATE_COARRAY, &[address]);
        } else {
            self.free_data(handle);
        }
        self.nullify(handle);
    }

    pub fn deallocate_if_allocated(&mut self, handle: &Handle) {
        let is_allocated = self.has_data(handle);
        let finalize = self.b.i32(1);
        self.if_then(is_allocated, |lower| lower.deallocate(handle, finalize));
    }

    pub fn reallocate_and_assign(&mut self, handle: &Handle, from: &ArrayValue, bounds: &Extents, source: Source) {
        let old = self.dereference(handle);
        let ty = self.type_to_allocate(handle, &from.ty);
        let kept: Vec<_> = old.dims.iter().map(|dim| (dim.lower, dim.extent)).collect();
        let bounds = if from.rank() == 0 { &kept } else { bounds };
        let shape: Vec<Value> = bounds.iter().map(|&(_, extent)| extent).collect();
        let fits = self.fits(&old, &ty, &shape);
        // A scalar can only be given to an array that is allocated, so only a new type or length needs new storage.
        let is_fixed = from.rank() < old.dims.len() && !handle.has_addendum && old.ty.length == ty.length;
        let fits = if is_fixed { self.b.bool(true) } else { fits };
        let reallocate = |lower: &mut Self| {
            lower.deallocate_if_allocated(handle);
            let new = lower.allocate(handle, ty, bounds);
            if !lower.is_plain_data(ty.base) {
                lower.initialize(&new);
            }
        };
        self.if_else(fits, |lower| lower.finalize(&old), reallocate);
        let address = self.data_address(handle);
        let to = Place { access: handle.access, ..self.contiguous_at(ty, address, &shape) };
        self.assign_elements(&ArrayValue::in_memory(to), from, source);
    }

    pub fn take_result(&mut self, handle: &Handle, result: &Handle) {
        let old = self.dereference(handle);
        let mut new = self.dereference(result);
        let fits = self.fits(&old, &new.ty, &new.shape());
        let one = self.b.i64(1);
        for (dim, old) in new.dims.iter_mut().zip(&old.dims) {
            dim.lower = self.b.select(fits, old.lower, one);
        }
        self.deallocate_if_allocated(handle);
        self.associate(handle, &new);
        self.nullify(result);
    }

    /// Tells the library that a handle has got new data, if it is a coarray's, so that END TEAM can deallocate it.
    pub fn hold_coarray(&mut self, handle: &Handle) {
        if !handle.is_coarray {
            return;
        }
        let name =
            format!("{}.deallocate.{}", self.module.symbol_name(self.b.function.symbol), self.module.functions.len());
        let signature = Signature { params: vec![Param::scalar(ir::Type::Ptr)], returns: Returns::Nothing };
        let mut lower = Values::new(Emitter::new(self.share(), &name, signature, Linkage::Internal));
        // The values of this function do not exist there, and deallocation does without the length.
        let length = handle.length.map(|_| lower.b.i64(0));
        let held = Handle { address: lower.b.params()[0], length, access: Access::default(), ..*handle };
        lower.deallocate_if_allocated(&held);
        let symbol = lower.finish(None);
        let deallocate = self.b.symbol(symbol);
        self.runtime(&prif::HOLD_COARRAY, &[handle.address, deallocate]);
    }
}
