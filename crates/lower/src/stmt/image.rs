//! Image control statements and image selectors, for a program that runs as one image.

use ir::Comparison;
use sema::tree::{Expr, ImageControl, ImageControlKind, Status, Type};

use crate::Lower;
use crate::value::{ElementType, Place};

/// The values of STAT_LOCKED and STAT_UNLOCKED in ISO_FORTRAN_ENV.
const STAT_LOCKED: i32 = 1;
const STAT_UNLOCKED: i32 = 3;

impl Lower<'_> {
    /// Every valid selector names this image.
    pub fn image_selector(&mut self, cosubscripts: &[Expr], stat: Option<&Expr>) {
        for cosubscript in cosubscripts {
            self.index(cosubscript);
        }
        self.clear_status(&Status { stat: stat.cloned(), errmsg: None });
    }

    /// The integer inside a lock or an event variable.
    fn counter_in(&mut self, variable: &Expr) -> Place {
        let place = self.place(variable);
        Place::scalar(ElementType::plain(Type::Integer(self.layout(variable.ty).size.min(8) as u8)), place.address)
    }

    pub(super) fn image_control(&mut self, ImageControl { kind, status }: &ImageControl) {
        self.clear_status(status);
        match kind {
            ImageControlKind::SyncAll | ImageControlKind::SyncMemory | ImageControlKind::SyncImages(_) => {}
            ImageControlKind::Lock { variable, acquired } => {
                let lock = self.counter_in(variable);
                let (state, one) = (self.load_stored(&lock), self.b.i32(1));
                let is_free = self.b.is_zero(state);
                self.store(&lock, one);
                if let Some(acquired) = acquired {
                    let acquired = self.place(acquired);
                    return self.store(&acquired, is_free);
                }
                let code = self.b.i32(STAT_LOCKED);
                self.if_nonzero(state, |lower| lower.set_status(status, code, "the lock variable is already locked"));
            }
            ImageControlKind::Unlock(variable) => {
                let lock = self.counter_in(variable);
                let (state, zero, code) = (self.load_stored(&lock), self.b.i32(0), self.b.i32(STAT_UNLOCKED));
                let is_free = self.b.is_zero(state);
                self.store(&lock, zero);
                self.if_then(is_free, |lower| lower.set_status(status, code, "the lock variable is not locked"));
            }
            ImageControlKind::EventPost(variable) => {
                let event = self.counter_in(variable);
                let count = self.load_stored(&event);
                let count = self.b.add_int(count, 1);
                self.store(&event, count);
            }
            ImageControlKind::EventWait { variable, until_count } => {
                let event = self.counter_in(variable);
                let count = self.load_stored(&event);
                let one = self.b.int(self.b.ty(count), 1);
                let threshold = self.number_or(until_count.as_ref(), one);
                let threshold = self.b.max(threshold, one);
                let is_short = self.b.compare(Comparison::Lt, count, threshold);
                self.if_then(is_short, |lower| lower.fail("EVENT WAIT would never end, since there is no other image"));
                let rest = self.b.sub(count, threshold);
                self.store(&event, rest);
            }
        }
    }
}
