//! Storage that grows, for results whose size is known only once they have been computed.

use ir::{Comparison, Type, Value};

use super::Emitter;
use super::control::Control;

/// Three slots. The storage is freed at the end of the scope that made it.
#[derive(Clone, Copy)]
pub(crate) struct Buffer {
    address: Value,
    used: Value,
    capacity: Value,
}

impl Buffer {
    pub fn new(lower: &mut Emitter) -> Buffer {
        const INITIAL_BYTES: i64 = 256;
        let capacity = lower.b.i64(INITIAL_BYTES);
        let storage = lower.allocate_bytes(capacity);
        let buffer =
            Buffer { address: lower.b.variable(storage), used: lower.counter(), capacity: lower.b.variable(capacity) };
        lower.defer(move |lower| {
            let storage = buffer.start(lower);
            lower.free(storage);
        });
        buffer
    }

    /// Valid until it next grows.
    pub fn start(&self, lower: &mut Emitter) -> Value {
        lower.b.load(Type::Ptr, self.address)
    }

    /// The bytes in use.
    pub fn size(&self, lower: &mut Emitter) -> Value {
        lower.b.load(Type::I64, self.used)
    }

    /// Adds `bytes` at the end, and gives their address.
    pub fn extend(&self, lower: &mut Emitter, bytes: Value) -> Value {
        let offset = lower.advance(self.used, bytes);
        let needed = lower.b.add(offset, bytes);
        let capacity = lower.b.load(Type::I64, self.capacity);
        let is_full = lower.b.compare(Comparison::Gt, needed, capacity);
        lower.if_then(is_full, |lower| {
            let doubled = lower.b.mul_int(capacity, 2);
            let capacity = lower.b.max(doubled, needed);
            let args = [self.start(lower), capacity, lower.source_place()];
            let storage = lower.runtime_value(&abi::program::REALLOCATE, &args);
            lower.b.store(self.address, storage);
            lower.b.store(self.capacity, capacity);
        });
        let start = self.start(lower);
        lower.b.offset(start, offset, 1)
    }
}
