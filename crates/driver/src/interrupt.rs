//! Cleaning up when the process is told to stop, or LLVM ends it.

pub extern "C" fn remove_temporary_files() {
    frontend::output::abandon();
}

/// Makes Ctrl-C and SIGTERM remove the temporary files before they end the process.
#[cfg(unix)]
pub fn watch() {
    use std::sync::Arc;

    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    // With any handler, passing the limit on file sizes is a failed write, which is reported, and not sudden death.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    let _ = std::thread::Builder::new().spawn(|| {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        if let Some(signal) = signals.forever().next() {
            remove_temporary_files();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
pub fn watch() {}
