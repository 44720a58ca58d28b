//! STAT= and ERRMSG=.

use abi::images as prif;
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
        let (address, length) = (self.c_string(message), self.b.i64(message.len() as i64));
        self.set_status_with(status, code, address, length);
    }

    /// The message is a C string of this length.
    fn set_status_with(&mut self, status: &Status, code: Value, message: Value, length: Value) {
        if status.stat.is_none() {
            let place = self.source_place();
            self.runtime(&abi::program::FAIL, &[place, message]);
            return;
        }
        self.store_if_present(status.stat.as_ref(), |lower, stat| lower.store(stat, code));
        let Some(errmsg) = &status.errmsg else { return };
        let text = Place::scalar(ElementType::character(1, length), message);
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

    /// Defines STAT= with what the library of images gave for a statement, or ends the program if that is an error.
    pub fn image_status(&mut self, status: &Status, code: Value, statement: &str) {
        let failed = self.b.is_nonzero(code);
        self.if_else(failed, |lower| lower.image_failure(status, code, statement), |lower| lower.clear_status(status));
    }

    /// The same for a code that is not zero.
    pub fn image_failure(&mut self, status: &Status, code: Value, statement: &str) {
        let (statement, message) =
            (self.c_string(statement), self.scoped_slot(prif::EXPLANATION_SIZE.next_power_of_two() as u64, 1));
        let length = self.runtime_value(&prif::EXPLAIN, &[code, statement, message]);
        // An optional argument that is absent is no STAT.
        let presence = status.stat.as_ref().and_then(|stat| self.dummy_presence(stat));
        let is_given = self.is_present(presence);
        let set = |lower: &mut Self, status: &Status| lower.set_status_with(status, code, message, length);
        self.if_else(is_given, |lower| set(lower, status), |lower| set(lower, &Status::default()));
    }
}
