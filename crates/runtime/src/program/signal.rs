//! Saves buffered output when a signal ends the program, and says what crashed and where.

use std::io::{Cursor, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use super::stop::ERROR_STATUS;
use super::{backtrace, deferral, ending};
use crate::images;
use crate::system::signal::{self, Signal};
use crate::system::streams::write_to_standard_error;
use crate::system::thread;

crate::implements! { abi::program: ENTER_THREAD = rflang2_enter_thread(); }

/// How long a statement may put off a request.
const DEFERRAL_SECONDS: u32 = 1;

/// How long it may take to end the program.
const PATIENCE_SECONDS: u32 = 5;

static IS_ENDING: AtomicBool = AtomicBool::new(false);

pub fn install_handlers() {
    thread::prepare_for_stack_overflow();
    signal::watch(handle_fault, handle_request);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_enter_thread() {
    thread::prepare_for_stack_overflow();
}

fn handle_fault(explanation: Option<&'static str>) {
    save_output();
    if let Some(message) = explanation {
        // On the stack, since the heap may be what is damaged.
        let mut line = Cursor::new([0; 256]);
        _ = images::index_among_many().map(|index| write!(line, "image {index}: "));
        _ = writeln!(line, "runtime error: {message}");
        write_to_standard_error(&line.get_ref()[..line.position() as usize]);
        backtrace::show_after_failure(backtrace::Statement::Unnamed);
    }
    images::ending::warn_others(ERROR_STATUS);
}

extern "C" fn handle_request(request: Signal) {
    if IS_ENDING.load(Ordering::Relaxed) {
        return;
    }
    if !deferral::is_active() {
        end_by(request);
    }
    if deferral::put_off(request) {
        signal::call_after(DEFERRAL_SECONDS, handle_end_of_deferral);
    }
}

extern "C" fn handle_end_of_deferral(_: Signal) {
    deferral::obey_pending_signal();
}

/// Ends the program as the signal would have, with its output written.
#[cold]
pub fn end_by(request: Signal) -> ! {
    save_output();
    images::ending::warn_others(ERROR_STATUS);
    signal::end_by(request)
}

fn save_output() {
    IS_ENDING.store(true, Ordering::Relaxed);
    // Flushing and unwinding may need a lock that the interrupted code holds.
    signal::end_after(PATIENCE_SECONDS);
    ending::begin();
}
