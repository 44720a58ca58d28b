//! Records of one size that are gathered at run time and then gone through in order.

use ir::{BinaryOp, Value};

use crate::Lower;
use crate::array::Buffer;

#[derive(Clone, Copy)]
pub(super) struct Log {
    buffer: Buffer,
    record_size: u64,
}

impl Log {
    pub fn new(lower: &mut Lower, record_size: u64) -> Log {
        Log { buffer: Buffer::new(lower), record_size }
    }

    /// Adds a record, and gives its storage. That is valid until the next one is added.
    pub fn push(&self, lower: &mut Lower) -> Value {
        let size = lower.b.i64(self.record_size as i64);
        self.buffer.extend(lower, size)
    }

    /// Runs `apply` on the address of each record.
    pub fn replay<'a>(&self, lower: &mut Lower<'a>, apply: impl FnOnce(&mut Lower<'a>, Value)) {
        let (start, size) = (self.buffer.start(lower), self.buffer.size(lower));
        let count = lower.b.binary_int(BinaryOp::Div, size, self.record_size.into());
        lower.repeat(count, |lower, position| {
            let record = lower.b.offset(start, position, self.record_size);
            apply(lower, record);
        });
    }
}
