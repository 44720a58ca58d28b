//! Strings of deferred length that a statement or an intrinsic subroutine assigns as if by intrinsic assignment (F2023).

use abi::descriptor::{RECEIVES_TEXT, ReceivedText};
use ir::Value;

use super::{ArrayValue, Source, Values};
use crate::emit::Control;
use crate::memory::{ElementType, Field, Handle, Place};

/// An allocatable scalar of deferred length, for which the runtime has a text.
pub(crate) struct Receiver {
    handle: Handle,
    /// Whether it takes the length of the text. One that is allocated keeps its own in older programs, which rely on that.
    pub takes_length: Value,
    /// The string as it is now, for when it does not. It may have no storage.
    pub current: Place,
    /// The address of a [`ReceivedText`].
    slot: Value,
}

impl Values<'_> {
    /// `presence` is that of an optional dummy argument.
    pub fn receiver(&mut self, mut handle: Handle, presence: Option<Value>) -> Receiver {
        if let Some(is_present) = presence {
            let unallocated = self.temporary_handle(&handle);
            handle.address = self.b.select(is_present, handle.address, unallocated.address);
        }
        let mut current = self.dereference(&handle);
        let is_unallocated = self.b.is_zero(current.address);
        let zero = self.b.i64(0);
        current.ty.length = current.ty.length.map(|length| self.b.select(is_unallocated, zero, length));
        let takes_length = if self.options.reallocates_strings { self.b.bool(true) } else { is_unallocated };
        let takes_length = presence.map_or(takes_length, |is_present| self.b.and(is_present, takes_length));
        let (slot, null) = (self.scoped_slot(size_of::<ReceivedText>() as u64, 8), self.b.null());
        self.b.store(slot, null);
        Receiver { handle, takes_length, current, slot }
    }

    /// Where the runtime is to leave the text, or null if it is to define the string as it is.
    pub fn receiving_address(&mut self, receiver: &Receiver) -> Value {
        let null = self.b.null();
        self.b.select(receiver.takes_length, receiver.slot, null)
    }

    /// The argument for an intrinsic subroutine. It is null if the variable is absent.
    pub fn receiving_descriptor(&mut self, receiver: &Receiver) -> Value {
        let (length, flags, null) = (self.b.i64(0), self.b.int(ir::Type::I8, RECEIVES_TEXT.into()), self.b.null());
        let receiving = self.descriptor(&Place::scalar(ElementType::character(1, length), receiver.slot));
        self.store_field(receiving, Field::Flags, flags);
        let (current, is_allocated) = (self.descriptor(&receiver.current), self.b.is_nonzero(receiver.current.address));
        let current = self.b.select(is_allocated, current, null);
        self.b.select(receiver.takes_length, receiving, current)
    }

    /// Assigns what the runtime has left, if anything.
    pub fn assign_received(&mut self, receiver: &Receiver) {
        let address = self.b.load(ir::Type::Ptr, receiver.slot);
        let has_text = self.b.is_nonzero(address);
        self.if_then(has_text, |lower| {
            let length = lower.b.field(receiver.slot, std::mem::offset_of!(ReceivedText, length) as u64);
            let length = Some(lower.b.load(ir::Type::I64, length));
            let text = Place::scalar(ElementType { length, ..receiver.current.ty }, address);
            lower.take_as_defined(&text);
            lower.assign_with_length(receiver, text);
            lower.free(address);
        });
    }

    pub fn assign_with_length(&mut self, receiver: &Receiver, text: Place) {
        self.reallocate_and_assign(&receiver.handle, &ArrayValue::in_memory(text), &[], Source::Shared);
    }
}
