//! Variables as a device has them.
//!
//! Only the address of its data changes. Bounds, strides and lengths go to a kernel as numbers, and it makes the descriptor
//! of a pointer or an allocatable anew, so none is mapped and each thread has them at hand.

use ir::Value;
use tree::SymbolId;

use super::Threads;
use crate::emit::Control;
use crate::expr::{Designated, Variable};
use crate::memory::{Handle, Place};

/// What the host has worked out for a variable.
pub(crate) enum Carried {
    /// The value of a scalar, of which each thread gets a copy.
    Value(Place, Value),
    Data {
        data: Place,
        handle: Option<Box<Handle>>,
        presence: Option<Value>,
    },
}

impl Carried {
    /// The values that it holds and that mean the same on the device, or are never followed there.
    pub fn addresses(&self) -> Vec<Value> {
        let Carried::Data { data, .. } = self else { return Vec::new() };
        let of_type = data.ty.dynamic.iter().flat_map(|it| [Some(it.info), data.ty.parameters.map(|it| it.address)]);
        of_type.flatten().chain([data.address]).collect()
    }
}

impl Threads<'_> {
    /// `translate` gets the host's address of the data.
    pub fn carry(&mut self, id: SymbolId, translate: impl FnOnce(&mut Self, Value) -> Value) -> Option<Carried> {
        let Variable { storage, presence } = self.variable(id);
        let (data, handle) = match storage {
            Designated::Place(place) => (place, None),
            Designated::Handle(handle) => {
                let address = self.or_zeros(handle.address, presence);
                (self.dereference(&Handle { address, ..handle }), Some(Box::new(handle)))
            }
            Designated::Procedure(..) | Designated::ProcedurePointer(_) | Designated::Scattered(_) => return None,
        };
        let address = translate(self, data.address);
        Some(Carried::Data { data: Place { address, watch: Default::default(), ..data }, handle, presence })
    }

    /// Makes a name stand for what has been carried, until the end of the innermost cleanup scope at most.
    pub fn bind_carried(&mut self, id: SymbolId, carried: &Carried) {
        let variable = match carried {
            Carried::Value(like, value) => {
                let copy = Place { address: self.b.variable(*value), watch: Default::default(), ..like.clone() };
                Variable { storage: Designated::Place(copy), presence: None }
            }
            Carried::Data { data, handle: None, presence } => {
                Variable { storage: Designated::Place(data.clone()), presence: *presence }
            }
            Carried::Data { data, handle: Some(like), presence } => {
                let mut handle = self.temporary_handle(like);
                self.if_nonzero(data.address, |lower| lower.associate(&handle, data));
                let (is_present, null) = (self.is_present(*presence), self.b.null());
                handle.address = self.b.select(is_present, handle.address, null);
                Variable { storage: Designated::Handle(handle), presence: *presence }
            }
        };
        self.bind(id, variable);
    }
}
