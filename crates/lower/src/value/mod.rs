//! Values of any type and rank: how they are made, copied, assigned, passed and destroyed.
//!
//! Operands come here evaluated. This layer has no way to reach a variable by its name, so the code for an element of an
//! array or for a cleanup means the same wherever it is emitted.

mod allocation;
mod argument;
mod array;
mod assignment;
mod call;
mod call_record;
mod cosubscripts;
mod gfortran;
mod lifetime;
mod received;
mod remote;

use ir::Value;

pub(crate) use self::argument::{Actual, Arguments, CopyOut, Use};
pub(crate) use self::array::ArrayValue;
pub(crate) use self::assignment::Source;
pub(crate) use self::call::{ResultSpec, Returned, Storage, Target};
pub(crate) use self::call_record::{Detail, Notes, Received};
pub(crate) use self::received::Receiver;
use crate::emit::{Emitter, layer};
use crate::memory::Memory;

/// Its only state is in the cleanups that it defers.
pub(crate) struct Values<'a> {
    memory: Memory<'a>,
}

layer!(Values defers, memory: Memory<'a>);

impl<'a> Values<'a> {
    pub fn new(emitter: Emitter<'a>) -> Values<'a> {
        Values { memory: Memory::new(emitter) }
    }

    /// Returns from the function, and adds it to the module.
    pub fn finish(self, result: Option<Value>) -> ir::SymbolId {
        self.memory.finish(result)
    }
}
