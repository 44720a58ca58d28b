//! `-fcheck=pointer` and `-fcheck=mem`: references to what is absent, unallocated, disassociated or freed.

use abi::check::death;
use ir::Value;
use tree::Expr;

use super::Memory;
use super::handle::Handle;
use super::place::Place;
use crate::emit::Control;
use crate::query::{self, Subject};

impl Memory<'_> {
    /// `presence` is that of the base of the designator.
    pub fn check_present(&mut self, subject: Subject, presence: Option<Value>) {
        if let Some(presence) = presence.filter(|_| self.options.checks.pointer) {
            let is_absent = self.b.not(presence);
            self.trap_if(is_absent, |lower| {
                (
                    format!(
                        "the optional argument {} is not present",
                        query::quoted(lower.program, Subject { parts: 0, ..subject })
                    ),
                    Vec::new(),
                )
            });
        }
    }

    pub fn check_data(&mut self, subject: Subject, handle: &Handle, data: &Place) {
        self.check_handle_defined(subject, handle, data);
        if self.options.checks.pointer {
            self.require_data(subject, handle, data);
        }
        self.check_not_dangling(subject, handle, data);
    }

    /// Whatever the options are.
    pub fn require_data(&mut self, subject: Subject, handle: &Handle, data: &Place) {
        let is_null = self.b.is_zero(data.address);
        self.trap_if(is_null, |lower| match query::quoted(lower.program, subject) {
            name if handle.is_allocatable => (format!("{name} is not allocated"), Vec::new()),
            name => (format!("the pointer {name} is not associated"), Vec::new()),
        });
    }

    pub fn check_result(&mut self, handle: &Handle, data: &Place) {
        if self.options.checks.pointer && handle.is_allocatable {
            let is_null = self.b.is_zero(data.address);
            self.trap_if(is_null, |_| ("the result of a function is not allocated".to_owned(), Vec::new()));
        }
    }

    pub fn check_not_dangling(&mut self, subject: Subject, handle: &Handle, data: &Place) {
        if self.options.checks.memory && !handle.is_allocatable {
            self.check_target_lives(subject, data);
        }
    }

    pub fn check_target_lives(&mut self, subject: Subject, data: &Place) {
        let bytes = self.byte_count(data);
        let death = self.runtime_value(&abi::check::DEATH_OF, &[data.address, bytes]);
        self.if_nonzero(death, |lower| {
            let target = format!("the target of the pointer {}", query::quoted(lower.program, subject));
            let was_local = lower.b.compare_int(ir::Comparison::Eq, death, death::SCOPE_ENDED.into());
            lower.trap_if(was_local, |_| {
                (format!("{target} belongs to a procedure or BLOCK that has ended"), Vec::new())
            });
            let always = lower.b.bool(true);
            lower.trap_if(always, |_| (format!("{target} has been deallocated"), Vec::new()));
        });
    }

    pub fn check_callee(&mut self, callee: &Expr, address: Value) {
        callee.as_designator().inspect(|it| self.check_association(Subject::whole(it), address));
        if let Some(designator) = callee.as_designator().filter(|_| self.options.checks.pointer) {
            let is_null = self.b.is_zero(address);
            self.trap_if(is_null, |lower| {
                (
                    format!(
                        "the procedure {} is absent or not associated",
                        query::quoted(lower.program, Subject::whole(designator))
                    ),
                    Vec::new(),
                )
            });
        }
    }

    pub fn quarantine(&mut self, address: Value, bytes: Value, death: i32) {
        let death = self.b.i32(death);
        self.runtime(&abi::check::QUARANTINE, &[address, bytes, death]);
    }

    /// Frees the data of a handle, or sets it aside so that pointers to it can be recognised.
    pub fn free_data(&mut self, handle: &Handle) {
        if self.options.checks.memory && handle.may_be_target {
            let data = self.dereference(handle);
            let bytes = self.byte_count(&data);
            self.quarantine(data.address, bytes, death::DEALLOCATED);
        } else if handle.is_allocatable {
            // The length that it was allocated with, which a declaration elsewhere may have given.
            let length = handle.length.filter(|_| handle.is_plain);
            let data = self.dereference(&Handle { length, ..*handle });
            let bytes = self.byte_count(&data);
            self.free_sized(data.address, bytes);
        } else {
            // A pointer may have been given other bounds.
            let address = self.data_address(handle);
            self.free(address);
        }
    }
}
