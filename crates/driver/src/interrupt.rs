//! Cleaning up when the process is told to stop, or LLVM ends it.

pub extern "C" fn remove_temporary_files() {
    frontend::output::abandon();
}

/// Makes the signals that ask the process to stop remove the temporary files first. One that is ignored, as in a
/// script's background job or under `nohup`, stays so.
#[cfg(unix)]
pub fn watch() {
    use std::sync::Arc;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // With any handler, passing the limit on file sizes is a failed write, which is reported, and not sudden death.
    if !codegen::is_signal_ignored(SIGXFSZ) {
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    }
    let mut watched = vec![SIGINT, SIGTERM, SIGHUP];
    watched.retain(|&signal| !codegen::is_signal_ignored(signal));
    let _ = std::thread::Builder::new().spawn(|| {
        let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else { return };
        if let Some(signal) = signals.forever().next() {
            remove_temporary_files();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
pub fn watch() {}
