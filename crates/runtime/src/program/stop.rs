//! STOP, ERROR STOP, PAUSE and error termination.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::sync::atomic::{AtomicI32, Ordering};

use abi::intrinsics::ieee::flag;

use super::backtrace::{self, Statement};
use crate::images;
use crate::intrinsic::character::characters;
use crate::intrinsic::floating::rflang2_ieee_flags;
use crate::io::end_output;
use crate::system::process;
use crate::system::streams::{self, Stream};

crate::implements! { abi::program:
    STOP = rflang2_stop(_, _, _, _, _);
    STOP_TEXT = rflang2_stop_text(_, _, _, _, _);
    SET_EXCEPTION_SUMMARY = rflang2_set_exception_summary(_);
    PAUSE = rflang2_pause(_, _);
    FAIL = rflang2_fail(_, _);
}

/// The exit status after an error that the runtime detects.
pub const ERROR_STATUS: i32 = 2;

/// Writes to standard error in one piece, so that the lines of several threads or processes do not mix.
pub fn report(pieces: &[&[u8]]) {
    streams::write_to_standard_error(&pieces.concat());
}

/// Ends the program, with its output written.
pub fn terminate(status: i32) -> ! {
    end_output();
    process::exit(status)
}

/// The same for every image.
pub fn terminate_in_error(status: i32) -> ! {
    end_output();
    crate::check::leaks::cancel_report();
    images::ending::abort_all(status);
    process::exit(status)
}

/// What a message starts with: the image if there are several, and the statement if it is known.
pub fn origin(place: Option<&CStr>) -> String {
    let image = images::index_among_many().map_or(String::new(), |index| format!("image {index}: "));
    place.into_iter().fold(image, |image, place| format!("{image}{}: ", place.to_string_lossy()))
}

/// Error termination, naming the statement if its `place` is known.
#[cold]
pub fn fail(place: Option<&CStr>, message: impl Display) -> ! {
    end_output();
    report(&[format!("{}runtime error: {message}\n", origin(place)).as_bytes()]);
    backtrace::show_after_failure(if place.is_some() { Statement::Named } else { Statement::Unnamed });
    terminate_in_error(ERROR_STATUS)
}

/// # Safety
/// `text` is null or a C string that is never freed.
pub unsafe fn optional_c_string(text: *const c_char) -> Option<&'static CStr> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
}

/// The exceptions that STOP names. Nearly every program is inexact, so that one is left out.
static SUMMARY: AtomicI32 = AtomicI32::new(flag::INVALID | flag::DIVIDE_BY_ZERO | flag::OVERFLOW | flag::UNDERFLOW);

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_set_exception_summary(exceptions: i32) {
    SUMMARY.store(exceptions, Ordering::Relaxed);
}

/// The warning that F2018 11.4 asks for.
fn signaling_exceptions(flags: i32) -> String {
    let names = [
        (flag::INVALID, " IEEE_INVALID_FLAG"),
        (flag::DIVIDE_BY_ZERO, " IEEE_DIVIDE_BY_ZERO"),
        (flag::OVERFLOW, " IEEE_OVERFLOW_FLAG"),
        (flag::UNDERFLOW, " IEEE_UNDERFLOW_FLAG"),
        (flag::DENORM, " IEEE_DENORMAL"),
        (flag::INEXACT, " IEEE_INEXACT_FLAG"),
    ];
    let list: String = names.iter().filter(|(flag, _)| flags & flag != 0).map(|&(_, name)| name).collect();
    if list.is_empty() { list } else { format!("Note: these floating-point exceptions are signaling:{list}\n") }
}

/// A STOP or ERROR STOP statement.
struct Stop {
    is_error: bool,
    is_quiet: bool,
    place: Option<&'static CStr>,
}

impl Stop {
    fn execute(self, code: Option<&[u8]>, status: i32) -> ! {
        crate::check::leaks::wipe_free_stack();
        let note = signaling_exceptions(rflang2_ieee_flags() & SUMMARY.load(Ordering::Relaxed));
        end_output();
        if !self.is_error {
            crate::io::libgfortran::refuse_shared_units();
        }
        if !self.is_quiet {
            let keyword: &[u8] = if self.is_error { b"ERROR STOP" } else { b"STOP" };
            let origin = origin(self.place.filter(|_| self.is_error && images::index_among_many().is_some()));
            match code {
                Some(code) => report(&[note.as_bytes(), origin.as_bytes(), keyword, b" ", code, b"\n"]),
                None if self.is_error => report(&[note.as_bytes(), origin.as_bytes(), keyword, b"\n"]),
                None => report(&[note.as_bytes()]),
            }
        }
        if self.is_error { terminate_in_error(status) } else { terminate(status) }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_stop(is_error: i32, has_code: i32, code: i32, quiet: i32, place: *const c_char) -> ! {
    // SAFETY: `place` is a constant of the program.
    let stop = Stop { is_error: is_error != 0, is_quiet: quiet != 0, place: unsafe { optional_c_string(place) } };
    match has_code {
        0 => stop.execute(None, (is_error != 0).into()),
        _ => stop.execute(Some(code.to_string().as_bytes()), code),
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_stop_text(
    is_error: i32,
    text: *const u8,
    length: usize,
    quiet: i32,
    place: *const c_char,
) -> ! {
    // SAFETY: `place` is a constant of the program.
    let stop = Stop { is_error: is_error != 0, is_quiet: quiet != 0, place: unsafe { optional_c_string(place) } };
    // SAFETY: `text` has `length` characters.
    stop.execute(Some(unsafe { characters(text, length) }), (is_error != 0).into())
}

/// Waits only if there is a person to wait for: redirected input is the program's data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_pause(text: *const u8, length: usize) {
    crate::io::flush_all();
    // SAFETY: `text` has `length` characters.
    let text = unsafe { characters(text, length) };
    report(&[b"PAUSE", if text.is_empty() { b"" } else { b" " }, text, b"\n"]);
    if Stream::Input.is_terminal() {
        report(&[b"Press Enter to continue.\n"]);
        if !streams::wait_for_line() {
            terminate(0);
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_fail(place: *const c_char, message: *const c_char) -> ! {
    // SAFETY: both are constants of the program.
    unsafe { fail(optional_c_string(place), CStr::from_ptr(message).to_string_lossy()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_note_names_each_exception() {
        assert_eq!(signaling_exceptions(0), "");
        assert!(
            signaling_exceptions(flag::INVALID | flag::OVERFLOW).ends_with(": IEEE_INVALID_FLAG IEEE_OVERFLOW_FLAG\n")
        );
    }
}
