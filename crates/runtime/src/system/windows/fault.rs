//! Says what an exception means, and keeps room on each thread's stack in which to do so.

use std::cell::Cell;
use std::ptr;

use windows_sys::Win32::Foundation as code;
use windows_sys::Win32::System::Diagnostics::Debug::EXCEPTION_RECORD;
use windows_sys::Win32::System::Memory::{PAGE_GUARD, PAGE_READWRITE, VirtualProtect};
use windows_sys::Win32::System::Threading::{GetCurrentThreadStackLimits, SetThreadStackGuarantee};

const STACK_BYTES: u32 = 128 << 10;

thread_local! {
    /// The instruction that has failed.
    pub(super) static ADDRESS: Cell<Option<usize>> = const { Cell::new(None) };
    static IS_PREPARED: Cell<bool> = const { Cell::new(false) };
}

/// Lets the calling thread report a fault even if its stack is full.
pub fn prepare_for_stack_overflow() {
    if !IS_PREPARED.replace(true) {
        let (mut low, mut high) = (0, 0);
        // SAFETY: the first two only set and get limits. The guard page lies far below the frames that are in use.
        unsafe {
            SetThreadStackGuarantee(&mut { STACK_BYTES });
            GetCurrentThreadStackLimits(&mut low, &mut high);
            // A stack that is all committed, as under Wine, has its guard at the very end. In any other, this fails.
            let guard = low + STACK_BYTES as usize;
            if guard + (STACK_BYTES as usize) < (&raw const low).addr() {
                VirtualProtect(ptr::without_provenance(guard), 1, PAGE_READWRITE | PAGE_GUARD, &mut 0);
            }
        }
    }
}

/// The hardware gives one code for all exceptions of SSE, whose flags then tell them apart.
fn unmasked_exception(sse_control: u32) -> i32 {
    let signaling = sse_control & !(sse_control >> 7);
    let codes = [
        (1, code::STATUS_FLOAT_INVALID_OPERATION),
        (4, code::STATUS_FLOAT_DIVIDE_BY_ZERO),
        (8, code::STATUS_FLOAT_OVERFLOW),
        (16, code::STATUS_FLOAT_UNDERFLOW),
        (32, code::STATUS_FLOAT_INEXACT_RESULT),
    ];
    codes.into_iter().find(|(flag, _)| signaling & flag != 0).map_or(code::STATUS_FLOAT_DENORMAL_OPERAND, |it| it.1)
}

/// The messages end with the names that C gives to these exceptions.
pub(super) fn explanation(record: &EXCEPTION_RECORD, sse_control: u32) -> &'static str {
    const FIRST_PAGES: usize = 64 << 10;
    let exception = match record.ExceptionCode {
        code::STATUS_FLOAT_MULTIPLE_TRAPS | code::STATUS_FLOAT_MULTIPLE_FAULTS => unmasked_exception(sse_control),
        exception => exception,
    };
    match exception {
        code::STATUS_STACK_OVERFLOW => {
            "stack overflow: runaway recursion, or more local data than the linker's `--stack` or OMP_STACKSIZE allows \
             (SIGSEGV)"
        }
        code::STATUS_ACCESS_VIOLATION if record.ExceptionInformation[1] < FIRST_PAGES => {
            "invalid memory reference: something is disassociated, unallocated or absent (SIGSEGV)"
        }
        code::STATUS_ACCESS_VIOLATION | code::STATUS_IN_PAGE_ERROR => "invalid memory reference (SIGSEGV)",
        code::STATUS_INTEGER_DIVIDE_BY_ZERO | code::STATUS_INTEGER_OVERFLOW => {
            "integer division by zero, or overflow in a division (SIGFPE)"
        }
        code::STATUS_FLOAT_DIVIDE_BY_ZERO => "floating-point division by zero (SIGFPE)",
        code::STATUS_FLOAT_OVERFLOW => "floating-point overflow (SIGFPE)",
        code::STATUS_FLOAT_UNDERFLOW => "floating-point underflow (SIGFPE)",
        code::STATUS_FLOAT_INEXACT_RESULT => "inexact floating-point result (SIGFPE)",
        code::STATUS_FLOAT_INVALID_OPERATION => "invalid floating-point operation (SIGFPE)",
        code::STATUS_FLOAT_DENORMAL_OPERAND | code::STATUS_FLOAT_STACK_CHECK => {
            "erroneous arithmetic operation (SIGFPE)"
        }
        code::STATUS_ILLEGAL_INSTRUCTION | code::STATUS_PRIVILEGED_INSTRUCTION => "illegal instruction (SIGILL)",
        code::STATUS_BREAKPOINT => "trap instruction (SIGTRAP)",
        _ => "an exception that nothing handles",
    }
}
