//! Texts for strings of deferred length, which the program then assigns.

use std::ptr::NonNull;

use abi::descriptor::ReceivedText;

use crate::program::storage::{rflang2_allocate, rflang2_free};

#[derive(Clone, Copy)]
pub struct Receiver(NonNull<ReceivedText>);

impl Receiver {
    /// # Safety
    /// `slot` is null, or is definable while the receiver is in use. Its address is null or that of an earlier text.
    pub unsafe fn new(slot: *mut ReceivedText) -> Option<Receiver> {
        NonNull::new(slot).map(Receiver)
    }

    /// Gives the storage for a text of `length` characters, which the caller must fill.
    pub fn reserve(self, length: usize, character_size: usize) -> *mut u8 {
        // SAFETY: the promise made to `new`. There is a byte more, so that an empty text has an address too.
        unsafe {
            let address = rflang2_allocate((length * character_size + 1) as i64, std::ptr::null()).cast();
            rflang2_free(self.0.replace(ReceivedText { address, length }).address.cast());
            address
        }
    }

    pub fn set_text(self, text: &[u8]) {
        // SAFETY: the storage is new, and has that size.
        unsafe { self.reserve(text.len(), 1).copy_from_nonoverlapping(text.as_ptr(), text.len()) }
    }
}
