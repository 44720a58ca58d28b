//! An input is the text of a module file of gfortran's, which need not be packed.

#![no_main]

use std::sync::LazyLock;

use rflang_fuzz::{Case, with_deep_stack};
use tempfile::TempDir;

static DIRECTORY: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_deep_stack(|| {
    std::fs::write(DIRECTORY.path().join("m.mod"), input).unwrap();
    // A procedure is analysed only when something names it, and the last list has the names.
    let text = String::from_utf8_lossy(input);
    let names = text.rsplit('(').next().unwrap_or_default().split('\'').skip(1).step_by(2);
    let names = names.filter(|name| name.starts_with(char::is_alphabetic));
    let calls: String = names.map(|name| format!("call take({name})\n")).collect();
    let source = format!("\0use m\n{calls}end\n");
    let mut case = Case::new(source.as_bytes());
    case.analyze(Some(DIRECTORY.path()));
    case.locate_diagnostics();
}));
