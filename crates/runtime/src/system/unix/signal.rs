//! Signals. All but [`watch`] may be called in a handler.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::{mem, ptr};

use super::{fault, outcome};

/// Its number, which is positive.
pub type Signal = c_int;
pub type Handler = extern "C" fn(Signal);

/// Gets the meaning of a fault, unless the signal was sent on purpose. The process ends when it returns.
pub type FaultHandler = fn(Option<&'static str>);

/// The thread that gets one of these cannot go on.
const FAULTS: [Signal; 7] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS, libc::SIGABRT];

/// These ask the process to end, which can wait a little.
const REQUESTS: [Signal; 10] = [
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

/// Programs have little use for it, and by default it does nothing.
const INTERRUPTION: Signal = libc::SIGURG;

static ON_FAULT: OnceLock<FaultHandler> = OnceLock::new();

/// Leaves alone each signal that is ignored or already has a handler, as under `nohup` or a sanitizer.
pub fn watch(on_fault: FaultHandler, on_request: Handler) {
    ON_FAULT.get_or_init(|| on_fault);
    for signal in FAULTS.into_iter().filter(|&signal| has_default_action(signal)) {
        install(signal, handle_fault as extern "C" fn(_, _, _) as usize, libc::SA_SIGINFO);
    }
    for signal in REQUESTS.into_iter().filter(|&signal| has_default_action(signal)) {
        install(signal, on_request as usize, 0);
    }
}

/// Runs `action`, and puts back the handlers that it has replaced. Some libraries take signals as they are loaded.
pub fn keeping_handlers<T>(action: impl FnOnce() -> T) -> T {
    let all = FAULTS.into_iter().chain(REQUESTS).filter(|&signal| !has_default_action(signal));
    let kept: Vec<_> = all.filter_map(|signal| Some((signal, action_of(signal)?))).collect();
    let result = action();
    for (signal, action) in kept {
        // SAFETY: it is what the system gave.
        unsafe { libc::sigaction(signal, &action, ptr::null_mut()) };
    }
    result
}

extern "C" fn handle_fault(signal: Signal, info: &libc::siginfo_t, context: &libc::ucontext_t) {
    if let Some(on_fault) = ON_FAULT.get() {
        on_fault(fault::explanation(info, context));
    }
    // It is blocked until the handler returns, so that a core file shows the faulting code on top.
    raise_with_default_action(signal);
}

pub fn call_after(seconds: u32, handler: Handler) {
    install(libc::SIGALRM, handler as usize, 0);
    // SAFETY: it has no conditions.
    unsafe { libc::alarm(seconds) };
}

/// Ends the process then, whatever it is waiting for. It replaces a [`call_after`].
pub fn end_after(seconds: u32) {
    // SAFETY: these have no conditions.
    unsafe {
        libc::alarm(seconds);
        libc::signal(libc::SIGALRM, libc::SIG_DFL);
    }
    unblock(libc::SIGALRM);
}

/// Ends the process as the signal would have without a handler.
pub fn end_by(signal: Signal) -> ! {
    raise_with_default_action(signal);
    unblock(signal);
    // SAFETY: it has no conditions. The first process of a container is not ended by a signal's default action.
    unsafe { libc::_exit(128 + signal) }
}

/// Has another thread call `handler`, wherever it is.
///
/// # Safety
/// `thread` is what `this_thread` gave on a thread that is still running.
pub unsafe fn interrupt(thread: usize, handler: Handler) {
    // SAFETY: the handler has the right type, and the caller vouches for the thread.
    unsafe {
        libc::signal(INTERRUPTION, handler as libc::sighandler_t);
        libc::pthread_kill(thread as libc::pthread_t, INTERRUPTION);
    }
}

/// C's `signal`: gives the handler that there was.
///
/// # Safety
/// `handler` is a [`Handler`], or one of C's special values.
pub unsafe fn replace_handler(signal: Signal, handler: *const c_void) -> usize {
    // SAFETY: the caller's promise.
    unsafe { libc::signal(signal, handler.expose_provenance()) }
}

pub fn send(process: i32, signal: Signal) -> std::io::Result<()> {
    // SAFETY: it takes any numbers.
    outcome(unsafe { libc::kill(process, signal) })
}

fn raise_with_default_action(signal: Signal) {
    // SAFETY: these have no conditions.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

fn unblock(signal: Signal) {
    // SAFETY: the set is plain data.
    unsafe {
        let mut set: libc::sigset_t = mem::zeroed();
        libc::sigaddset(&mut set, signal);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, ptr::null_mut());
    }
}

/// The handler stays installed, since several threads may fault, and a signal is often sent twice.
fn install(signal: Signal, handler: libc::sighandler_t, flags: c_int) {
    // SAFETY: the structure is plain data, and each caller's handler has the type that its flags promise.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler;
        action.sa_flags = libc::SA_ONSTACK | flags;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

fn action_of(signal: Signal) -> Option<libc::sigaction> {
    // SAFETY: the structure is plain data.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        (libc::sigaction(signal, ptr::null(), &mut action) == 0).then_some(action)
    }
}

fn has_default_action(signal: Signal) -> bool {
    action_of(signal).is_some_and(|action| action.sa_sigaction == libc::SIG_DFL)
}
