//! STAT= and ERRMSG=.

use ir::Value;
use tree::{Expr, Status};

use super::Evaluator;
use crate::emit::Control;
use crate::memory::{ElementType, Place, Scalar};
use crate::value::Receiver;

impl Evaluator<'_> {
    /// What a statement that succeeds does to STAT=.
    pub fn clear_status(&mut self, status: &Status) {
        let success = self.b.i32(0);
        self.store_if_present(status.stat.as_ref(), |lower, stat| lower.store(stat, success));
    }

    /// Reports an error condition: through STAT= and ERRMSG=, or else by error termination.
    pub fn set_status(&mut self, status: &Status, code: Value, message: &str) {
        if status.stat.is_none() {
            return self.fail(message);
        }
        self.store_if_present(status.stat.as_ref(), |lower, stat| lower.store(stat, code));
        let Some(errmsg) = &status.errmsg else { return };
        let (address, length) = (self.c_string(message), self.b.i64(message.len() as i64));
        let text = Place::scalar(ElementType::character(1, length), address);
        let store = |lower: &mut Self, errmsg: &Place| lower.construct(errmsg, &Scalar::Memory(text.clone()));
        match self.receiver_for(errmsg) {
            Some(receiver) => self.if_else(
                receiver.takes_length,
                |lower| lower.assign_with_length(&receiver, text.clone()),
                |lower| store(lower, &receiver.current),
            ),
            None => self.store_if_present(Some(errmsg), store),
        }
    }

    /// None unless the variable is an allocatable scalar of deferred length.
    pub fn receiver_for(&mut self, variable: &Expr) -> Option<Receiver> {
        let program = self.program;
        let is_string = variable.rank == 0 && variable.ty.is_character() && !program.is_coindexed(variable);
        if !(is_string && program.is_allocatable(variable) && program.has_deferred_length(variable)) {
            return None;
        }
        let (handle, presence) = (self.handle(variable)?, self.dummy_presence(variable));
        Some(self.receiver(handle, presence))
    }

    fn store_if_present(&mut self, variable: Option<&Expr>, store: impl FnOnce(&mut Self, &Place)) {
        let Some(variable) = variable else { return };
        let (variable, presence) = self.optional_argument(variable);
        let place = self.materialize(&variable);
        let presence = self.is_present(presence);
        self.if_then(presence, |lower| store(lower, &place));
    }

    /// Defines STAT= with what the library gave. `failure` is the message if that is not zero.
    pub fn image_status(&mut self, status: &Status, code: Value, failure: &str) {
        let failed = self.b.is_nonzero(code);
        self.if_else(failed, |lower| lower.set_status(status, code, failure), |lower| lower.clear_status(status));
    }
}
