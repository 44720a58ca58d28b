//! Blocks that one thread runs at a time.

use ir::openmp::Directive;
use ir::{Linkage, Value};
use tree::layout::Layout;

use crate::construct::Constructs;
use crate::emit::Control;
use crate::openmp::libomp;

/// Of a `kmp_critical_name`, which libomp takes the lock of a named CRITICAL construct to be.
const LOCK: Layout = Layout { size: 32, align: 8 };

impl Constructs<'_> {
    /// The compiler's own locks have names that a program cannot spell.
    pub(super) fn with_lock(&mut self, name: &str, block: impl FnOnce(&mut Self)) {
        self.directive_with_block(Directive::Critical(format!("critical.{name}")), Vec::new(), block);
    }

    /// Constructs of one name exclude each other in the whole program. rflang's objects, those of clang and flang, and
    /// those of GCC each have a lock of their own for that name, so this takes all three.
    pub(super) fn critical(&mut self, name: &str, block: impl FnOnce(&mut Self)) {
        self.with_lock(name, |lower| {
            lower.hold_llvm_lock(name);
            if lower.options.has_gnu_openmp {
                lower.hold_gnu_lock(name);
            }
            lower.scoped(block);
        });
    }

    /// Until the end of the innermost cleanup scope. A directive would not do: MLIR makes a symbol of its name, which
    /// may be empty or that of a procedure.
    fn hold_llvm_lock(&mut self, name: &str) {
        let lock = self.lock(&format!(".gomp_critical_user_{name}.var"));
        let args = self.libomp_arguments(&[lock]);
        self.runtime(&libomp::CRITICAL, &args);
        self.defer(move |lower| _ = lower.runtime(&libomp::END_CRITICAL, &args));
    }

    /// Until the end of the innermost cleanup scope.
    fn hold_gnu_lock(&mut self, name: &str) {
        let (start, end, args) = match name {
            "" => (libomp::GNU_CRITICAL_START, libomp::GNU_CRITICAL_END, Vec::new()),
            _ => {
                let lock = self.lock(&format!(".gomp_critical_user_{name}"));
                (libomp::GNU_CRITICAL_NAME_START, libomp::GNU_CRITICAL_NAME_END, vec![lock])
            }
        };
        self.runtime(&start, &args);
        self.defer(move |lower| _ = lower.runtime(&end, &args));
    }

    fn lock(&mut self, name: &str) -> Value {
        let symbol = self.zeroed_static(name, Linkage::Common, LOCK);
        self.b.symbol(symbol)
    }

    /// For a block that may wait for other threads, and so must keep out only those that work on the same variable. A
    /// parallel region within it has a deeper level, and may in turn reduce a part that has the same address.
    pub(super) fn with_variable_locked(&mut self, address: Value, block: impl FnOnce(&mut Self)) {
        let args = [address, self.ask_libomp(&libomp::LEVEL)];
        self.runtime(&abi::program::LOCK_VARIABLE, &args);
        self.scoped(block);
        self.runtime(&abi::program::UNLOCK_VARIABLE, &args);
    }
}
