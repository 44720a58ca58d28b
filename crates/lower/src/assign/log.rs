//! Assignments that are put off until all their values have been computed.

use ir::{BinaryOp, Comparison, Type, Value};

use crate::Lower;
use crate::array::Buffer;

/// A sequence of records: a destination, its length, the size of a value, and the value.
pub(super) struct Log(Buffer);

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub destination: Value,
    /// Of a character destination.
    pub length: Value,
    /// The bytes of the value.
    pub size: Value,
}

/// It keeps every value aligned.
const HEADER_SIZE: u64 = 32;

fn record_size(lower: &mut Lower, value_size: Value) -> Value {
    let size = lower.b.add_int(value_size, i128::from(HEADER_SIZE) + 15);
    lower.b.binary_int(BinaryOp::And, size, -16)
}

impl Log {
    pub fn new(lower: &mut Lower) -> Log {
        Log(Buffer::new(lower))
    }

    /// Adds a record, and gives the storage for its value.
    pub fn push(&self, lower: &mut Lower, record: Record) -> Value {
        let size = record_size(lower, record.size);
        let start = self.0.extend(lower, size);
        for (offset, value) in [(0, record.destination), (8, record.length), (16, record.size)] {
            let field = lower.b.field(start, offset);
            lower.b.store(field, value);
        }
        lower.b.field(start, HEADER_SIZE)
    }

    /// Runs `apply` on each record and the address of its value.
    pub fn replay<'a>(&self, lower: &mut Lower<'a>, apply: impl FnOnce(&mut Lower<'a>, Record, Value)) {
        let (start, end, position) = (self.0.start(lower), self.0.size(lower), lower.counter());
        let has_more = |lower: &mut Lower| {
            let position = lower.b.load(Type::I64, position);
            lower.b.compare(Comparison::Lt, position, end)
        };
        lower.repeat_while(has_more, |lower| {
            let offset = lower.b.load(Type::I64, position);
            let header = lower.b.offset(start, offset, 1);
            let [destination, length, size] = [(0, Type::Ptr), (8, Type::I64), (16, Type::I64)].map(|(offset, ty)| {
                let field = lower.b.field(header, offset);
                lower.b.load(ty, field)
            });
            let (value, step) = (lower.b.field(header, HEADER_SIZE), record_size(lower, size));
            lower.advance(position, step);
            apply(lower, Record { destination, length, size }, value);
        });
    }
}
