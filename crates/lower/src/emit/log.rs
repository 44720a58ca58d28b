//! Records of one size that are gathered at run time and then gone through in order.

use ir::{BinaryOp, Value};

use super::Emitter;
use super::buffer::Buffer;
use super::control::Control;

#[derive(Clone, Copy)]
pub(crate) struct Log {
    buffer: Buffer,
    record_size: u64,
}

impl Log {
    pub fn new(lower: &mut Emitter, record_size: u64) -> Log {
        Log { buffer: Buffer::new(lower), record_size }
    }

    /// Adds a record, and gives its storage. That is valid until the next one is added.
    pub fn push(&self, lower: &mut Emitter) -> Value {
        let size = lower.b.i64(self.record_size as i64);
        self.buffer.extend(lower, size)
    }

    /// Runs `apply` on the address of each record.
    pub fn replay<'a, L: Control<'a>>(&self, lower: &mut L, apply: impl FnOnce(&mut L, Value)) {
        let start = self.buffer.start(lower.emitter());
        let size = self.buffer.size(lower.emitter());
        let count = lower.emitter().b.binary_int(BinaryOp::Div, size, self.record_size.into());
        lower.repeat(count, |lower, position| {
            let record = lower.emitter().b.offset(start, position, self.record_size);
            apply(lower, record);
        });
    }
}
