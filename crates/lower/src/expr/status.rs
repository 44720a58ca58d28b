//! STAT= and ERRMSG=.

use ir::Value;
use tree::{Expr, Status};

use super::Evaluator;
use crate::emit::Control;
use crate::memory::{ElementType, Place, Scalar};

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
        self.store_if_present(status.errmsg.as_ref(), |lower, errmsg| {
            let text = lower.c_string(message);
            let length = lower.b.i64(message.len() as i64);
            lower.construct(errmsg, &Scalar::Memory(Place::scalar(ElementType::character(1, length), text)));
        });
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
