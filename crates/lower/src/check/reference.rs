//! `-fcheck=pointer` and `-fcheck=mem`: references to what is absent, unallocated, disassociated or freed.

use ir::Value;
use tree::intrinsic::Intrinsic;
use tree::{Expr, ExprKind, IntrinsicCall};

use super::Subject;
use crate::Lower;
use crate::value::{Handle, Place};

impl Lower<'_> {
    /// Runs `evaluate` where variables may be named that have no data.
    pub fn inquiring<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame.is_inquiring, true);
        let result = evaluate(self);
        self.frame.is_inquiring = outer;
        result
    }

    /// Runs `evaluate` on a reference to an intrinsic function.
    pub fn referencing_intrinsic<T>(&mut self, call: &IntrinsicCall, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        use Intrinsic::{CFunloc, CLoc, Lbound, Loc, Shape, Size, Ubound};
        let needs_bounds = matches!(call.id, Lbound | Shape | Size | Ubound);
        let is_mold = |(position, arg): (usize, &Option<Expr>)| {
            call.id.is_mold(position) && arg.as_ref().is_some_and(|arg| matches!(arg.kind, ExprKind::Designator(_)))
        };
        let needs_no_data = call.id.is_inquiry()
            || matches!(call.id, CFunloc | CLoc | Loc)
            || call.args.iter().enumerate().any(is_mold);
        if needs_no_data && !needs_bounds { self.inquiring(evaluate) } else { evaluate(self) }
    }

    fn checks_references(&self) -> bool {
        self.options.checks.pointer && !self.frame.is_inquiring
    }

    /// `presence` is that of the base of the designator.
    pub fn check_present(&mut self, subject: Subject, presence: Option<Value>) {
        if let Some(presence) = presence.filter(|_| self.checks_references()) {
            let is_absent = self.b.not(presence);
            self.trap_if(is_absent, |lower| {
                (
                    format!("the optional argument {} is not present", lower.quoted(Subject { parts: 0, ..subject })),
                    Vec::new(),
                )
            });
        }
    }

    pub fn check_data(&mut self, subject: Subject, handle: &Handle, data: &Place) {
        if self.checks_references() {
            let is_null = self.b.is_zero(data.address);
            self.trap_if(is_null, |lower| match lower.quoted(subject) {
                name if handle.is_allocatable => (format!("{name} is not allocated"), Vec::new()),
                name => (format!("the pointer {name} is not associated"), Vec::new()),
            });
        }
        if !self.frame.is_inquiring {
            self.check_not_dangling(subject, handle, data);
        }
    }

    pub fn check_not_dangling(&mut self, subject: Subject, handle: &Handle, data: &Place) {
        if !self.options.checks.memory || handle.is_allocatable {
            return;
        }
        let bytes = self.byte_count(data);
        let is_freed = self.runtime_value(&abi::check::IS_FREED, &[data.address, bytes]);
        let is_freed = self.b.is_nonzero(is_freed);
        self.trap_if(is_freed, |lower| {
            (format!("the target of the pointer {} has been deallocated", lower.quoted(subject)), Vec::new())
        });
    }

    pub fn check_callee(&mut self, callee: &Expr, address: Value) {
        if let Some(designator) = callee.as_designator().filter(|_| self.options.checks.pointer) {
            let is_null = self.b.is_zero(address);
            self.trap_if(is_null, |lower| {
                (
                    format!("the procedure {} is absent or not associated", lower.quoted(Subject::whole(designator))),
                    Vec::new(),
                )
            });
        }
    }

    /// Frees the data of a handle, or sets it aside so that pointers to it can be recognised.
    pub fn free_data(&mut self, handle: &Handle) {
        if !self.options.checks.memory {
            let address = self.data_address(handle);
            return self.free(address);
        }
        let data = self.dereference(handle);
        let bytes = self.byte_count(&data);
        self.runtime(&abi::check::QUARANTINE, &[data.address, bytes]);
    }
}
