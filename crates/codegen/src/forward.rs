//! `-mllvm` and `-mmlir`.

#![allow(unsafe_code, reason = "calls LLVM's option parser")]

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Result, shim, target};

static HAS_MLIR_OPTIONS: AtomicBool = AtomicBool::new(false);

/// Hands the `-mllvm` and `-mmlir` arguments to LLVM's option parser, for the whole process, before any session.
/// Later calls do nothing. `--help` prints the options and exits.
pub fn forward_options(program: &str, llvm: &[String], mlir: &[String]) -> Result<()> {
    static FORWARDED: Once = Once::new();
    let mut result = Ok(());
    FORWARDED.call_once(|| {
        result = parse(program, "LLVM", llvm).and_then(|()| {
            if !mlir.is_empty() {
                shim::rflang_register_mlir_options();
                HAS_MLIR_OPTIONS.store(true, Ordering::Relaxed);
            }
            parse(program, "MLIR", mlir)
        });
    });
    result
}

pub(crate) fn has_mlir_options() -> bool {
    HAS_MLIR_OPTIONS.load(Ordering::Relaxed)
}

fn parse(program: &str, library: &str, arguments: &[String]) -> Result<()> {
    if arguments.is_empty() {
        return Ok(());
    }
    target::register_all();
    let name = format!("{program} ({library} option parsing)");
    let words: Vec<_> = std::iter::once(&name).chain(arguments).map(|word| shim::c_string(word)).collect();
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).collect();
    // SAFETY: the words outlive the call, and no session is reading the options yet.
    let (parsed, errors) = shim::collect_text(|sink| unsafe {
        shim::rflang_parse_options(pointers.len() as i32, pointers.as_ptr(), sink)
    });
    // Some options keep referring to their text.
    std::mem::forget(words);
    match errors.concat().trim_end() {
        _ if parsed => Ok(()),
        "" => Err(Error::new(format!("invalid {library} option"))),
        text => Err(Error::new(text)),
    }
}
