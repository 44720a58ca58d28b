//! Raw storage from the heap, or for the innermost cleanup scope.

use ir::{Comparison, Value};

use super::Emitter;
use super::control::Control;

/// The most stack that one temporary of constant size takes.
const LARGEST_ON_STACK: u64 = 16 * 1024;

/// The stack that is set aside for a temporary whose size is not constant, in case it turns out to be small.
const SMALL_BUFFER: u64 = 256;

/// An [`Allocator`](tree::openmp::Allocator) whose handle has been evaluated.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub handle: Option<Value>,
    pub alignment: u64,
}

impl Placement {
    pub fn is_ordinary(self) -> bool {
        self.handle.is_none() && self.alignment <= abi::program::HEAP_ALIGNMENT
    }
}

impl Emitter<'_> {
    /// The arguments of [`abi::program::TRY_ALLOCATE_ALIGNED`].
    pub fn aligned_request(&mut self, bytes: Value, placement: Placement) -> [Value; 3] {
        if !self.program.target.has_aligned_heap {
            self.not_yet_implemented("on Windows, an OpenMP allocator or an ALIGN of more than 16 bytes for the heap");
        }
        [
            bytes,
            self.b.i64(placement.alignment as i64),
            placement.handle.unwrap_or(self.b.i64(abi::program::PLAIN_ALLOCATOR)),
        ]
    }

    pub fn allocate_placed_bytes(&mut self, bytes: Value, placement: Placement) -> Value {
        if placement.is_ordinary() {
            return self.allocate_bytes(bytes);
        }
        let [bytes, alignment, handle] = self.aligned_request(bytes, placement);
        let place = self.source_place();
        self.runtime_value(&abi::program::ALLOCATE_ALIGNED, &[bytes, alignment, handle, place])
    }

    /// `natural` is the alignment of its type.
    pub fn placed_temporary(&mut self, bytes: Value, natural: u64, placement: Placement) -> Value {
        let is_small = self.b.as_int(bytes).is_some_and(|bytes| bytes <= LARGEST_ON_STACK.into());
        if placement.is_ordinary() || is_small && placement.handle.is_none() {
            return self.temporary_bytes(bytes, natural.max(placement.alignment));
        }
        let address = self.allocate_placed_bytes(bytes, placement);
        self.defer(move |lower| lower.free(address));
        address
    }

    /// Storage from the heap, which the caller frees.
    pub fn allocate_bytes(&mut self, bytes: Value) -> Value {
        let place = self.source_place();
        self.runtime_value(&abi::program::ALLOCATE, &[bytes, place])
    }

    /// Null is ignored.
    pub fn free(&mut self, address: Value) {
        self.runtime(&abi::program::FREE, &[address]);
    }

    /// Frees storage that is not null, and was allocated with at least this size.
    pub fn free_sized(&mut self, address: Value, bytes: Value) {
        self.runtime(&abi::program::FREE_SIZED, &[address, bytes]);
    }

    /// How much of the heap a temporary of this size takes.
    pub fn heap_bytes_of_temporary(&mut self, bytes: Value) -> Value {
        let most_on_stack = match self.b.as_int(bytes) {
            Some(_) if self.options.stack_arrays => i64::MAX as u64,
            Some(_) => LARGEST_ON_STACK,
            None if self.choices.small_temporaries_on_stack => SMALL_BUFFER,
            None => 0,
        };
        let (is_large, none) = (self.b.compare_int(Comparison::Gt, bytes, most_on_stack.into()), self.b.i64(0));
        self.b.select(is_large, bytes, none)
    }

    pub fn temporary_bytes(&mut self, bytes: Value, align: u64) -> Value {
        if let Some(bytes) = self.b.as_int(bytes).map(|bytes| bytes.max(0) as u64)
            && (bytes <= LARGEST_ON_STACK || self.options.stack_arrays)
        {
            return self.scoped_slot(bytes, align);
        }
        if self.b.as_int(bytes).is_some() || !self.choices.small_temporaries_on_stack {
            let address = self.allocate_bytes(bytes);
            self.defer(move |lower| lower.free_sized(address, bytes));
            return address;
        }
        let buffer = self.scoped_slot(SMALL_BUFFER, 16);
        let is_large = self.b.compare_int(Comparison::Gt, bytes, SMALL_BUFFER.into());
        let address = self.choose(is_large, ir::Type::Ptr, |lower| lower.allocate_bytes(bytes), |_| buffer);
        self.defer(move |lower| lower.if_then(is_large, |lower| lower.free_sized(address, bytes)));
        address
    }
}
