//! LLVM's errors, warnings and remarks.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::rc::Rc;

use inkwell::context::Context;

use crate::message::Inbox;
use crate::{Error, Message, Place, Remarks, Result, Severity, shim};

/// A context that reports to `inbox`, which has to outlive it.
pub(super) fn new_context(remarks: &Remarks, inbox: &Inbox) -> Result<Context> {
    let patterns = [
        checked_pattern("-Rpass", &remarks.passed)?,
        checked_pattern("-Rpass-missed", &remarks.missed)?,
        checked_pattern("-Rpass-analysis", &remarks.analysis)?,
    ];
    let [passed, missed, analysis] =
        patterns.each_ref().map(|text| text.as_deref().map_or(std::ptr::null(), CStr::as_ptr));
    let context = Context::create();
    // SAFETY: the patterns are compiled during the call, and the owner of the context keeps the inbox alive.
    unsafe {
        shim::rflang_handle_diagnostics(context.raw(), Rc::as_ptr(inbox).cast(), report, passed, missed, analysis)
    };
    Ok(context)
}

fn checked_pattern(option: &str, pattern: &Option<String>) -> Result<Option<CString>> {
    let Some(pattern) = pattern else { return Ok(None) };
    let text = shim::c_string(pattern);
    // SAFETY: the text outlives the call.
    match shim::collect_text(|sink| unsafe { shim::rflang_explain_bad_pattern(text.as_ptr(), sink) }).1.first() {
        Some(reason) => Err(Error::new(format!("in pattern '{option}={pattern}': {reason}"))),
        None => Ok(Some(text)),
    }
}

unsafe extern "C" fn report(
    inbox: *const c_void,
    severity: c_int,
    file: *const c_char,
    line: c_uint,
    column: c_uint,
    text: *const c_char,
) {
    // SAFETY: `inbox` is what `new_context` passed, and the shim passes C strings.
    let (inbox, file, text) =
        unsafe { (&*inbox.cast::<RefCell<Vec<Message>>>(), CStr::from_ptr(file), CStr::from_ptr(text)) };
    let severity = match severity {
        0 => Severity::Error,
        1 => Severity::Warning,
        2 => Severity::Remark,
        _ => Severity::Note,
    };
    let place = (line != 0).then(|| Place { file: file.to_string_lossy().into_owned(), line, column });
    inbox.borrow_mut().push(Message { severity, place, text: text.to_string_lossy().trim_end().to_owned() });
}
