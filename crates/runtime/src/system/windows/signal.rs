//! Exceptions and the events of the console, as signals. The handler of a request runs on a thread of its own.

use std::ffi::{c_int, c_void};
use std::io::Result;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    EXCEPTION_EXECUTE_HANDLER, EXCEPTION_POINTERS, SetUnhandledExceptionFilter,
};
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleHandleExW,
};
use windows_sys::Win32::System::Threading::{
    CreateThread, GetCurrentProcess, OpenProcess, PROCESS_TERMINATE, Sleep, TerminateProcess,
};

use super::errors::error_of;
use super::{fault, outcome};

/// Its number, which is positive.
pub type Signal = c_int;
pub type Handler = extern "C" fn(Signal);

/// Gets the meaning of a fault, unless the signal was sent on purpose. The process ends when it returns.
pub type FaultHandler = fn(Option<&'static str>);

/// All that the C library knows. It may end the program for any other.
const KNOWN: [Signal; 7] = [libc::SIGINT, libc::SIGILL, libc::SIGFPE, libc::SIGSEGV, libc::SIGTERM, 21, libc::SIGABRT];

static HANDLERS: OnceLock<(FaultHandler, Handler)> = OnceLock::new();

/// A handler that the program sets with C's `signal` comes first.
pub fn watch(on_fault: FaultHandler, on_request: Handler) {
    HANDLERS.get_or_init(|| (on_fault, on_request));
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    // SAFETY: the handlers have the right types, and the first call keeps their module loaded.
    unsafe {
        GetModuleHandleExW(flags, (&raw const HANDLERS).cast(), &mut ptr::null_mut());
        SetUnhandledExceptionFilter(Some(handle_exception));
        SetConsoleCtrlHandler(Some(handle_event), 1);
        let before = libc::signal(libc::SIGABRT, handle_abort as Handler as usize);
        if before != libc::SIG_DFL {
            libc::signal(libc::SIGABRT, before);
        }
    }
}

/// Only the libraries of MPI need it, and none is loaded here.
pub fn keeping_handlers<T>(action: impl FnOnce() -> T) -> T {
    action()
}

unsafe extern "system" fn handle_exception(exception: *const EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system describes the exception.
    let (record, context) = unsafe { (&*(*exception).ExceptionRecord, &*(*exception).ContextRecord) };
    let sse_control = cfg_select! {
        target_arch = "x86_64" => context.MxCsr,
        _ => 0,
    };
    fault::ADDRESS.set(Some(record.ExceptionAddress.addr()));
    HANDLERS.get().inspect(|(on_fault, _)| on_fault(Some(fault::explanation(record, sse_control))));
    // The process ends, with the code of the exception for its status.
    EXCEPTION_EXECUTE_HANDLER
}

extern "C" fn handle_abort(_: Signal) {
    HANDLERS.get().inspect(|(on_fault, _)| on_fault(Some("the program was aborted (SIGABRT)")));
}

/// Ctrl-C, Ctrl-Break, or the end of the console.
extern "system" fn handle_event(_event: u32) -> i32 {
    HANDLERS.get().inspect(|(_, on_request)| on_request(libc::SIGINT));
    1
}

/// The standard library's threads would need the heap, which may be damaged.
pub fn call_after(seconds: u32, handler: Handler) {
    unsafe extern "system" fn wait_and_call(packed: *mut c_void) -> u32 {
        // SAFETY: it is the word that is made below.
        unsafe {
            Sleep(1000 * (packed.addr() >> 48) as u32);
            std::mem::transmute::<usize, Handler>(packed.addr() % (1 << 48))(libc::SIGTERM);
        }
        0
    }
    // An address has no more than 48 bits.
    let packed = ptr::without_provenance(handler as usize | (seconds as usize) << 48);
    // SAFETY: the function has the right type.
    unsafe { CreateThread(ptr::null(), 0, Some(wait_and_call), packed, 0, ptr::null_mut()) };
}

/// Ends the process then, whatever it is waiting for.
pub fn end_after(seconds: u32) {
    extern "C" fn end(signal: Signal) {
        end_by(signal)
    }
    call_after(seconds, end);
}

/// Ends the process as Ctrl-C would have without a handler.
pub fn end_by(_: Signal) -> ! {
    loop {
        // SAFETY: it has no conditions.
        unsafe { TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT as u32) };
    }
}

/// No thread can be made to call a function here. Its unit then keeps only what has been written already.
pub unsafe fn interrupt(_thread: usize, _: Handler) {}

/// C's `signal`: gives the handler that there was.
///
/// # Safety
/// `handler` is a [`Handler`], or one of C's special values.
pub unsafe fn replace_handler(signal: Signal, handler: *const c_void) -> usize {
    // SAFETY: the caller's promise.
    if KNOWN.contains(&signal) { unsafe { libc::signal(signal, handler.expose_provenance()) } } else { usize::MAX }
}

/// Another process can only be ended.
pub fn send(process: i32, signal: Signal) -> Result<()> {
    if process as u32 == std::process::id() && KNOWN.contains(&signal) {
        crate::system::common::flush_c_streams();
        // SAFETY: it is a signal of the C library.
        unsafe { libc::raise(signal) };
        return Ok(());
    }
    // SAFETY: it takes any number, and the handle is new.
    let found = unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_TERMINATE, 0, process as u32)) };
    let found = OwnedHandle::try_from(found).map_err(|_| error_of(libc::ESRCH))?;
    // SAFETY: the handle is open.
    if signal == 0 { Ok(()) } else { outcome(unsafe { TerminateProcess(found.as_raw_handle(), 128 + signal as u32) }) }
}
