//! MPI's one-sided calls, on memory that is named by its address.

use std::ffi::c_int;
use std::ops::Range;

use super::{Communicator, Handle, Library, NewHandle, check};
use crate::images::Rank;
use crate::images::transport::{Blocks, Change};

/// It is open to every image for as long as it exists.
pub struct Window {
    library: &'static Library,
    handle: Handle,
    held: NewHandle,
}

impl Window {
    /// Every image calls it. None unless MPI can make a window that holds these ranges on each.
    pub fn open(all: &Communicator, ranges: &[Range<usize>]) -> Option<Window> {
        let library @ Library { functions, constants, .. } = all.library;
        // SAFETY: here and below, the arguments are what MPI's standard asks for.
        let made =
            library.handle_from(|new| unsafe { (functions.Win_create_dynamic)(constants.no_info, all.handle, new) });
        let (handle, held) = all.all_agree(made.is_ok()).then_some(made)?.ok()?;
        let mut window = Window { library, handle, held };
        // SAFETY: as above.
        check(unsafe { (functions.Win_set_errhandler)(handle, constants.errors_return) });
        if !all.all_agree(ranges.iter().all(|range| window.attach(range.clone()))) {
            // SAFETY: as above.
            check(unsafe { (functions.Win_free)(&mut window.held) });
            return None;
        }
        // SAFETY: as above.
        check(unsafe { (functions.Win_lock_all)(constants.no_check, handle) });
        Some(window)
    }

    /// Every image calls it.
    pub fn close(mut self) {
        // SAFETY: as above.
        unsafe {
            check((self.library.functions.Win_unlock_all)(self.handle));
            check((self.library.functions.Win_free)(&mut self.held));
        }
    }

    /// Whether that succeeds.
    pub fn attach(&self, range: Range<usize>) -> bool {
        // SAFETY: as above. The memory is never unmapped.
        unsafe { (self.library.functions.Win_attach)(self.handle, range.start, range.len()) == 0 }
    }

    /// # Safety
    /// The buffer has room for the blocks, which are in the window.
    pub unsafe fn get(&self, rank: Rank, blocks: Blocks, buffer: *mut u8) {
        let (bytes, byte) = (blocks.bytes() as c_int, self.library.constants.byte);
        // SAFETY: the caller's promise.
        self.transfer(rank, blocks, |start, count, ty| unsafe {
            (self.library.functions.Get)(buffer, bytes, byte, rank as c_int, start, count, ty, self.handle)
        });
    }

    /// The data may arrive as late as the next [`Window::flush`].
    ///
    /// # Safety
    /// As for [`Window::get`].
    pub unsafe fn put(&self, rank: Rank, blocks: Blocks, buffer: *const u8) {
        let (bytes, byte) = (blocks.bytes() as c_int, self.library.constants.byte);
        // SAFETY: the caller's promise.
        self.transfer(rank, blocks, |start, count, ty| unsafe {
            (self.library.functions.Put)(buffer, bytes, byte, rank as c_int, start, count, ty, self.handle)
        });
    }

    /// `call` gets the start, the count and the datatype of the blocks. It has done with its buffer afterwards.
    fn transfer(&self, rank: Rank, blocks: Blocks, call: impl FnOnce(usize, c_int, Handle) -> c_int) {
        let Library { functions, constants, .. } = self.library;
        let (start, length) = (blocks.span().start, blocks.length as c_int);
        // SAFETY: as above.
        unsafe {
            if blocks.starts.len() == 1 {
                check(call(start, length, constants.byte));
            } else {
                let offsets: Vec<usize> = blocks.starts.iter().map(|address| address - start).collect();
                let count = offsets.len() as c_int;
                let make =
                    |new| (functions.Type_create_hindexed_block)(count, length, offsets.as_ptr(), constants.byte, new);
                let (ty, mut held) = self.library.required_handle(make);
                check((functions.Type_commit)(&mut held));
                check(call(start, 1, ty));
                check((functions.Type_free)(&mut held));
            }
            check((functions.Win_flush_local)(rank as c_int, self.handle));
        }
    }

    /// Gives what the atom was. Only atoms of this size work in every library.
    pub fn update(&self, rank: Rank, address: usize, change: Change) -> u32 {
        let Library { functions, constants, .. } = self.library;
        let (target, mut old) = (rank as c_int, 0);
        let (operation, value) = match change {
            Change::None => (constants.no_op, 0),
            Change::Define(value) | Change::Swap { new: value, .. } => (constants.replace, value as u32),
            Change::Add(value) => (constants.sum, value as u32),
            Change::And(value) => (constants.and, value as u32),
            Change::Or(value) => (constants.or, value as u32),
            Change::Xor(value) => (constants.xor, value as u32),
        };
        let expected = if let Change::Swap { expected, .. } = change { Some(expected as u32) } else { None };
        // SAFETY: as above. The variables last until the flush.
        check(unsafe {
            match &expected {
                Some(expected) => (functions.Compare_and_swap)(
                    &value,
                    expected,
                    &raw mut old,
                    constants.int,
                    target,
                    address,
                    self.handle,
                ),
                None => (functions.Fetch_and_op)(
                    &value,
                    &raw mut old,
                    constants.int,
                    target,
                    address,
                    operation,
                    self.handle,
                ),
            }
        });
        self.flush(rank);
        old
    }

    pub fn flush(&self, rank: Rank) {
        // SAFETY: as above.
        check(unsafe { (self.library.functions.Win_flush)(rank as c_int, self.handle) });
    }

    /// Makes this image's own loads and stores agree with what the others see.
    pub fn synchronize(&self) {
        // SAFETY: as above.
        check(unsafe { (self.library.functions.Win_sync)(self.handle) });
    }
}
