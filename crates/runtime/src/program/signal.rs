//! Saves buffered output when a signal ends the program, and says what crashed and where.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{mem, ptr};

use super::{backtrace, deferral, ending, fault};
use crate::system::write_to_standard_error;

/// The thread that gets one of these cannot go on.
const FAULTS: [c_int; 7] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS, libc::SIGABRT];

/// These can wait for the end of a statement.
const REQUESTS: [c_int; 10] = [
    libc::SIGTERM,
    libc::SIGINT,
    libc::SIGQUIT,
    libc::SIGHUP,
    libc::SIGPIPE,
    libc::SIGALRM,
    libc::SIGUSR1,
    libc::SIGUSR2,
    libc::SIGXCPU,
    libc::SIGXFSZ,
];

/// How long a statement may put off a request.
const DEFERRAL_SECONDS: u32 = 1;

/// How long it may take to end the program.
const PATIENCE_SECONDS: u32 = 5;

static IS_ENDING: AtomicBool = AtomicBool::new(false);

type Handler = extern "C" fn(c_int, &libc::siginfo_t, &libc::ucontext_t);

extern "C" fn handle_fault(signal: c_int, info: &libc::siginfo_t, context: &libc::ucontext_t) {
    save_output();
    if let Some(message) = fault::explanation(info, context) {
        for piece in ["runtime error: ", message, "\n"] {
            write_to_standard_error(piece.as_bytes());
        }
        backtrace::show_after_failure(false);
    }
    // It is blocked until the handler returns, so that a core file shows the faulting code on top.
    raise_with_default_action(signal);
}

extern "C" fn handle_request(signal: c_int, _: &libc::siginfo_t, _: &libc::ucontext_t) {
    if IS_ENDING.load(Ordering::Relaxed) {
        return;
    }
    if !deferral::is_active() {
        end_by(signal);
    }
    if deferral::put_off(signal) {
        install(libc::SIGALRM, handle_end_of_deferral);
        // SAFETY: it has no conditions.
        unsafe { libc::alarm(DEFERRAL_SECONDS) };
    }
}

extern "C" fn handle_end_of_deferral(_: c_int, _: &libc::siginfo_t, _: &libc::ucontext_t) {
    deferral::obey_pending_signal();
}

/// Ends the program as the signal would have, with its output written.
#[cold]
pub fn end_by(signal: c_int) -> ! {
    save_output();
    raise_with_default_action(signal);
    unblock(signal);
    // SAFETY: it has no conditions. The first process of a container is not ended by a signal's default action.
    unsafe { libc::_exit(128 + signal) }
}

fn save_output() {
    IS_ENDING.store(true, Ordering::Relaxed);
    // Flushing and unwinding may need a lock that the interrupted code holds. The alarm then ends the program.
    // SAFETY: these are safe in a handler.
    unsafe {
        libc::alarm(PATIENCE_SECONDS);
        libc::signal(libc::SIGALRM, libc::SIG_DFL);
    }
    unblock(libc::SIGALRM);
    ending::begin();
}

fn raise_with_default_action(signal: c_int) {
    // SAFETY: these are safe in a handler.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

fn unblock(signal: c_int) {
    // SAFETY: the set is plain data.
    unsafe {
        let mut set: libc::sigset_t = mem::zeroed();
        libc::sigaddset(&mut set, signal);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, ptr::null_mut());
    }
}

/// The handler stays installed, since several threads may fault, and a signal is often sent twice.
fn install(signal: c_int, handler: Handler) {
    // SAFETY: the structure is plain data, and the handler has the type that its flags promise.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_ONSTACK | libc::SA_SIGINFO;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

fn has_default_action(signal: c_int) -> bool {
    // SAFETY: the structure is plain data.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_DFL
    }
}

/// Leaves alone each signal that is ignored or already has a handler, as under `nohup` or a sanitizer.
pub fn install_handlers() {
    fault::rflang_enter_thread();
    for (signals, handler) in [(&FAULTS[..], handle_fault as Handler), (&REQUESTS[..], handle_request)] {
        for &signal in signals.iter().filter(|&&signal| has_default_action(signal)) {
            install(signal, handler);
        }
    }
}
