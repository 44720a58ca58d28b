//! Saves buffered output when a signal ends the program, and says where a crash happened.

use std::ffi::{c_int, c_void};
use std::{mem, ptr};

/// With what to say of each. Those that are sent on purpose need no explanation.
const FATAL_SIGNALS: [(c_int, &str); 9] = [
    (libc::SIGSEGV, "runtime error: invalid memory reference or stack overflow (SIGSEGV)\n"),
    (libc::SIGBUS, "runtime error: invalid memory reference (SIGBUS)\n"),
    (libc::SIGFPE, "runtime error: erroneous arithmetic operation (SIGFPE)\n"),
    (libc::SIGILL, "runtime error: illegal instruction (SIGILL)\n"),
    (libc::SIGABRT, ""),
    (libc::SIGTERM, ""),
    (libc::SIGINT, ""),
    (libc::SIGHUP, ""),
    (libc::SIGXCPU, ""),
];

const STACK_BYTES: usize = 256 << 10;

/// How long the handler may take.
const PATIENCE_SECONDS: u32 = 3;

/// Where the main thread runs the handler, so that it can do so after a stack overflow.
static mut STACK: [u8; STACK_BYTES] = [0; STACK_BYTES];

extern "C" fn handle(signal: c_int) {
    let message = FATAL_SIGNALS.iter().find(|&&(known, _)| known == signal).map_or("", |&(_, message)| message);
    // Flushing and unwinding may need a lock that the interrupted code holds. The alarm then ends the program.
    // SAFETY: these are safe in a handler.
    unsafe {
        libc::signal(libc::SIGALRM, libc::SIG_DFL);
        libc::alarm(PATIENCE_SECONDS);
    }
    crate::io::flush_all();
    if !message.is_empty() {
        // SAFETY: the message has this many bytes.
        unsafe { libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len()) };
        super::backtrace::rflang_backtrace();
    }
    // SAFETY: the default action is back in place, and ends the program on return.
    unsafe { libc::raise(signal) };
}

/// Leaves alone each signal that is ignored or already has a handler, as under `nohup` or a sanitizer.
pub fn install_handlers() {
    // SAFETY: the structures are plain data, and only the kernel touches `STACK`.
    unsafe {
        let mut stack: libc::stack_t = mem::zeroed();
        if libc::sigaltstack(ptr::null(), &mut stack) == 0 && stack.ss_flags & libc::SS_DISABLE != 0 {
            stack = libc::stack_t { ss_sp: (&raw mut STACK).cast::<c_void>(), ss_flags: 0, ss_size: STACK_BYTES };
            libc::sigaltstack(&stack, ptr::null_mut());
        }
        for (signal, _) in FATAL_SIGNALS {
            let mut action: libc::sigaction = mem::zeroed();
            if libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_DFL {
                action.sa_sigaction = handle as extern "C" fn(c_int) as usize;
                action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND;
                libc::sigaction(signal, &action, ptr::null_mut());
            }
        }
    }
}
