//! The cleanup stack: what must be undone on every way out of a statement, a construct or a procedure.
//!
//! An action works on the layer that deferred it, which this one does not know. So it is kept as `Any`, and whoever
//! unwinds hands it down through [`Control::run_cleanup`] until its layer recognises it. That is always found: the body
//! of a scope gets only the layer that opened it, and branches are made by the highest layer that defers.

use std::any::Any;
use std::rc::Rc;

use ir::Value;

use super::Emitter;

pub(super) type Deferred = Box<dyn Fn(&mut Emitter)>;

enum Cleanup {
    Run(Rc<dyn Any>),
    /// A slot of this size that later statements may use again.
    Recycle(u64, Value),
}

#[derive(Default)]
pub(super) struct Cleanups {
    entries: Vec<Cleanup>,
    free_slots: Vec<(u64, Value)>,
}

impl Cleanups {
    pub fn action_at(&self, index: usize) -> Option<Rc<dyn Any>> {
        match &self.entries[index] {
            Cleanup::Run(action) => Some(action.clone()),
            Cleanup::Recycle(..) => None,
        }
    }

    /// Ends the scope that began at `depth`.
    pub fn pop_to(&mut self, depth: usize) {
        for cleanup in self.entries.drain(depth..) {
            if let Cleanup::Recycle(size, slot) = cleanup {
                self.free_slots.push((size, slot));
            }
        }
    }
}

/// Smaller slots are not shared, so that each may still end up in registers.
const SMALLEST_SHARED_SLOT: u64 = 256;

impl Emitter<'_> {
    /// Has `action` emitted on each way out of the innermost scope.
    pub fn defer(&mut self, action: impl Fn(&mut Emitter) + 'static) {
        self.push_cleanup(Rc::new(Box::new(action) as Deferred));
    }

    /// For the `defer` of a higher layer.
    pub fn push_cleanup(&mut self, action: Rc<dyn Any>) {
        self.region.cleanups.entries.push(Cleanup::Run(action));
    }

    pub fn cleanup_depth(&self) -> usize {
        self.region.cleanups.entries.len()
    }

    /// Stack storage until the end of the innermost scope.
    pub fn scoped_slot(&mut self, size: u64, align: u64) -> Value {
        if size < SMALLEST_SHARED_SLOT {
            return self.b.slot(size, align);
        }
        let size = size.next_power_of_two().min(size.next_multiple_of(4096));
        let free = &mut self.region.cleanups.free_slots;
        let slot = match free.iter().rposition(|&(known, _)| known == size) {
            Some(index) => free.swap_remove(index).1,
            None => self.b.slot(size, 16),
        };
        self.region.cleanups.entries.push(Cleanup::Recycle(size, slot));
        slot
    }
}
