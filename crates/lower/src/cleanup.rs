//! The cleanup stack: what must be undone on every way out of a statement, a construct or a procedure.

use std::rc::Rc;

use ir::Value;

use crate::Lower;

#[derive(Clone)]
enum Cleanup {
    Run(Rc<dyn Fn(&mut Lower)>),
    /// A slot of this size that later statements may use again.
    Recycle(u64, Value),
}

#[derive(Default)]
pub(crate) struct Stack {
    entries: Vec<Cleanup>,
    free_slots: Vec<(u64, Value)>,
}

/// Smaller slots are not shared, so that each may still end up in registers.
const SMALLEST_SHARED_SLOT: u64 = 256;

impl Lower<'_> {
    /// Has `action` emitted on each way out of the innermost scope.
    pub fn defer(&mut self, action: impl Fn(&mut Lower) + 'static) {
        self.frame.cleanups.entries.push(Cleanup::Run(Rc::new(action)));
    }

    pub fn cleanup_depth(&self) -> usize {
        self.frame.cleanups.entries.len()
    }

    /// Runs `body` as a scope. Its temporaries end with it, so its result must not refer to them.
    pub fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.cleanup_depth();
        let result = body(self);
        self.unwind_to(depth);
        let stack = &mut self.frame.cleanups;
        for cleanup in stack.entries.drain(depth..) {
            if let Cleanup::Recycle(size, slot) = cleanup {
                stack.free_slots.push((size, slot));
            }
        }
        result
    }

    /// Emits the cleanups above `depth`, for a branch. They stay on the stack for the other ways out.
    pub fn unwind_to(&mut self, depth: usize) {
        for index in (depth..self.cleanup_depth()).rev() {
            if let Cleanup::Run(action) = self.frame.cleanups.entries[index].clone() {
                self.scoped(|lower| action(lower));
            }
        }
    }

    /// Stack storage until the end of the innermost scope.
    pub fn scoped_slot(&mut self, size: u64, align: u64) -> Value {
        if size < SMALLEST_SHARED_SLOT {
            return self.b.slot(size, align);
        }
        let size = size.next_power_of_two().min(size.next_multiple_of(4096));
        let free = &mut self.frame.cleanups.free_slots;
        let slot = match free.iter().rposition(|&(known, _)| known == size) {
            Some(index) => free.swap_remove(index).1,
            None => self.b.slot(size, 16),
        };
        self.frame.cleanups.entries.push(Cleanup::Recycle(size, slot));
        slot
    }
}
