//! Saves buffered output when a signal ends the program, and says what crashed and where.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{mem, ptr};

const FATAL_SIGNALS: [c_int; 9] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGILL,
    libc::SIGABRT,
    libc::SIGTERM,
    libc::SIGINT,
    libc::SIGHUP,
    libc::SIGXCPU,
];

const STACK_BYTES: usize = 256 << 10;

/// How long the handler may take.
const PATIENCE_SECONDS: u32 = 5;

/// Where the main thread runs the handler, so that it can do so after a stack overflow.
static mut STACK: [u8; STACK_BYTES] = [0; STACK_BYTES];

/// An address on the main thread's stack, above every frame of the program.
static STACK_TOP: AtomicUsize = AtomicUsize::new(0);

/// The stack pointer of the code that was interrupted.
fn stack_pointer(context: &libc::ucontext_t) -> Option<usize> {
    cfg_select! {
        all(target_os = "linux", target_arch = "x86_64") => {
            Some(context.uc_mcontext.gregs[libc::REG_RSP as usize] as usize)
        }
        all(target_os = "linux", target_arch = "aarch64") => { Some(context.uc_mcontext.sp as usize) }
        _ => { None }
    }
}

/// Every address from the stack pointer up is the main thread's stack, so a fault there means that it cannot grow.
fn is_stack_overflow(address: usize, context: &libc::ucontext_t) -> bool {
    const BELOW_POINTER: usize = 64 << 10;
    let is_main_thread = (&raw const address).addr().wrapping_sub((&raw const STACK).addr()) < STACK_BYTES;
    let stack = stack_pointer(context).map(|low| low.saturating_sub(BELOW_POINTER)..STACK_TOP.load(Ordering::Relaxed));
    is_main_thread && stack.is_some_and(|stack| stack.contains(&address))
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
fn explanation(info: &libc::siginfo_t, context: &libc::ucontext_t) -> Option<&'static str> {
    const FIRST_PAGES: usize = 64 << 10;
    // SAFETY: the field is plain data, whatever the signal.
    let address = unsafe { info.si_addr() }.addr();
    // A fault that the kernel reports with a code of its own has no address.
    let is_unmapped = info.si_code == 1;
    Some(match info.si_signo {
        libc::SIGSEGV if is_stack_overflow(address, context) => {
            "stack overflow: runaway recursion, or more local data than `ulimit -s` allows (SIGSEGV)"
        }
        libc::SIGSEGV if is_unmapped && address < FIRST_PAGES => {
            "invalid memory reference: something is disassociated, unallocated or absent (SIGSEGV)"
        }
        libc::SIGSEGV => "invalid memory reference (SIGSEGV)",
        libc::SIGBUS => "invalid memory reference (SIGBUS)",
        libc::SIGFPE => arithmetic_fault(info.si_code),
        libc::SIGILL => "illegal instruction (SIGILL)",
        libc::SIGABRT => "the program was aborted (SIGABRT)",
        _ => return None,
    })
}

extern "C" fn handle(signal: c_int, info: &libc::siginfo_t, context: &libc::ucontext_t) {
    // Flushing and unwinding may need a lock that the interrupted code holds. The alarm then ends the program.
    // SAFETY: these are safe in a handler.
    unsafe {
        libc::signal(libc::SIGALRM, libc::SIG_DFL);
        libc::alarm(PATIENCE_SECONDS);
    }
    crate::io::flush_all();
    if let Some(message) = explanation(info, context) {
        for piece in ["runtime error: ", message, "\n"] {
            // SAFETY: the piece has this many bytes.
            unsafe { libc::write(libc::STDERR_FILENO, piece.as_ptr().cast(), piece.len()) };
        }
        super::backtrace::show_after_failure(false);
    }
    // SAFETY: the default action is back in place, and ends the program on return.
    unsafe { libc::raise(signal) };
}

/// Leaves alone each signal that is ignored or already has a handler, as under `nohup` or a sanitizer.
pub fn install_handlers() {
    // SAFETY: the structures are plain data, and only the kernel touches `STACK`.
    unsafe {
        let mut stack: libc::stack_t = mem::zeroed();
        STACK_TOP.store((&raw const stack).addr(), Ordering::Relaxed);
        if libc::sigaltstack(ptr::null(), &mut stack) == 0 && stack.ss_flags & libc::SS_DISABLE != 0 {
            stack = libc::stack_t { ss_sp: (&raw mut STACK).cast::<c_void>(), ss_flags: 0, ss_size: STACK_BYTES };
            libc::sigaltstack(&stack, ptr::null_mut());
        }
        for signal in FATAL_SIGNALS {
            let mut action: libc::sigaction = mem::zeroed();
            if libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_DFL {
                action.sa_sigaction = handle as extern "C" fn(_, _, _) as usize;
                action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND | libc::SA_SIGINFO;
                libc::sigaction(signal, &action, ptr::null_mut());
            }
        }
    }
}
