//! Says what a fault means, and gives each thread a stack on which to do so.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::{mem, ptr};

use super::pages;

const STACK_BYTES: usize = 256 << 10;

/// Where a thread runs the handler, so that it can do so after a stack overflow.
struct SpareStack(*mut c_void);

impl SpareStack {
    /// None if the thread has one already, as under a sanitizer.
    fn install() -> Option<SpareStack> {
        // SAFETY: the structure is plain data, and only the kernel touches the new mapping.
        unsafe {
            let mut stack: libc::stack_t = mem::zeroed();
            if libc::sigaltstack(ptr::null(), &mut stack) != 0 || stack.ss_flags & libc::SS_DISABLE == 0 {
                return None;
            }
            let memory = pages::map(STACK_BYTES).ok()?.cast();
            stack = libc::stack_t { ss_sp: memory, ss_flags: 0, ss_size: STACK_BYTES };
            (libc::sigaltstack(&stack, ptr::null_mut()) == 0).then(|| SpareStack(memory))
        }
    }
}

impl Drop for SpareStack {
    fn drop(&mut self) {
        let none = libc::stack_t { ss_sp: ptr::null_mut(), ss_flags: libc::SS_DISABLE, ss_size: STACK_BYTES };
        // SAFETY: the mapping goes only once the kernel has let go of it.
        unsafe {
            if libc::sigaltstack(&none, ptr::null_mut()) == 0 {
                libc::munmap(self.0, STACK_BYTES);
            }
        }
    }
}

thread_local! {
    static SPARE_STACK: Option<SpareStack> = SpareStack::install();
    /// An address on the thread's stack, above the frames that may overflow it. Zero if there is none yet.
    static STACK_TOP: Cell<usize> = const { Cell::new(0) };
}

/// Lets the calling thread report a fault even if its stack is full.
pub fn prepare_for_stack_overflow() {
    if STACK_TOP.get() == 0 {
        let mark = 0_u8;
        STACK_TOP.set((&raw const mark).addr());
        let _ = SPARE_STACK.try_with(|_| ());
    }
}

/// The stack pointer of the code that was interrupted.
fn stack_pointer(context: &libc::ucontext_t) -> Option<usize> {
    cfg_select! {
        all(target_os = "linux", target_arch = "x86_64") => {
            Some(context.uc_mcontext.gregs[libc::REG_RSP as usize] as usize)
        }
        all(target_os = "linux", target_arch = "aarch64") => { Some(context.uc_mcontext.sp as usize) }
        // SAFETY: the kernel has filled in the registers that the context points to.
        all(target_os = "macos", target_arch = "x86_64") => { Some(unsafe { (*context.uc_mcontext).__ss.__rsp } as usize) }
        // SAFETY: as above.
        all(target_os = "macos", target_arch = "aarch64") => { Some(unsafe { (*context.uc_mcontext).__ss.__sp } as usize) }
        _ => { None }
    }
}

/// Every address from the stack pointer up is the thread's stack, so a fault there means that it cannot grow.
fn is_stack_overflow(address: usize, context: &libc::ucontext_t) -> bool {
    const BELOW_POINTER: usize = 64 << 10;
    let stack = stack_pointer(context).map(|low| low.saturating_sub(BELOW_POINTER)..STACK_TOP.get());
    stack.is_some_and(|stack| stack.contains(&address))
}

/// By the `si_code` that Linux gives SIGFPE.
fn arithmetic_fault(code: c_int) -> &'static str {
    match code {
        _ if !cfg!(target_os = "linux") => "erroneous arithmetic operation (SIGFPE)",
        1 => "integer division by zero, or overflow in a division (SIGFPE)",
        3 => "floating-point division by zero (SIGFPE)",
        4 => "floating-point overflow (SIGFPE)",
        5 => "floating-point underflow (SIGFPE)",
        6 => "inexact floating-point result (SIGFPE)",
        7 => "invalid floating-point operation (SIGFPE)",
        _ => "erroneous arithmetic operation (SIGFPE)",
    }
}

/// None for a signal that is sent on purpose, which needs no explanation.
pub fn explanation(info: &libc::siginfo_t, context: &libc::ucontext_t) -> Option<&'static str> {
    const FIRST_PAGES: usize = 64 << 10;
    // SAFETY: the field is plain data, whatever the signal.
    let address = unsafe { info.si_addr() }.addr();
    // A fault that the kernel reports with a code of its own has no address.
    let is_unmapped = info.si_code == 1;
    Some(match info.si_signo {
        // macOS sends SIGBUS for the guard page of a thread.
        libc::SIGSEGV | libc::SIGBUS if is_stack_overflow(address, context) => {
            "stack overflow: runaway recursion, or more local data than `ulimit -s` or OMP_STACKSIZE allows (SIGSEGV)"
        }
        libc::SIGSEGV if is_unmapped && address < FIRST_PAGES => {
            "invalid memory reference: something is disassociated, unallocated or absent (SIGSEGV)"
        }
        libc::SIGSEGV => "invalid memory reference (SIGSEGV)",
        libc::SIGBUS => "invalid memory reference (SIGBUS)",
        libc::SIGFPE => arithmetic_fault(info.si_code),
        libc::SIGILL => "illegal instruction (SIGILL)",
        libc::SIGTRAP => "trap instruction (SIGTRAP)",
        libc::SIGSYS => "forbidden system call (SIGSYS)",
        libc::SIGABRT => "the program was aborted (SIGABRT)",
        _ => return None,
    })
}
