//! A panic becomes the report of an internal error, with the source line that was being compiled.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use source::{Diagnostic, Span};

use crate::instance::CompilerInstance;
use crate::{Reported, Status};

thread_local! {
    /// `Some` while this thread runs under [`guard`].
    static PANIC_MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

fn install_hook() {
    let standard = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let is_guarded = PANIC_MESSAGE.with_borrow_mut(|message| {
            let place = info.location().map(|place| format!(" (at {place})")).unwrap_or_default();
            let text = format!("{}{place}", info.payload_as_str().unwrap_or("panic"));
            message.as_mut().map(|message| *message = text).is_some()
        });
        if !is_guarded || std::env::var_os("RUST_BACKTRACE").is_some() {
            standard(info);
        }
    }));
}

pub(crate) fn guard(
    instance: &mut CompilerInstance<'_>,
    work: impl FnOnce(&mut CompilerInstance<'_>) -> Result<(), Reported>,
) -> Status {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    source::set_current(Span::NONE);
    PANIC_MESSAGE.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(instance)));
    let message = PANIC_MESSAGE.take().unwrap_or_default();
    match outcome {
        Ok(Ok(())) => Status::Success,
        Ok(Err(Reported)) => Status::Failure,
        Err(_) => {
            let report = Diagnostic::error(source::current(), format!("internal compiler error: {message}"))
                .help(format!("this is a bug in rflang; please report it, with '{}'", instance.input.path));
            instance.reporter.diagnostics(vec![report], &instance.sources);
            instance.remove_output();
            Status::InternalError
        }
    }
}
