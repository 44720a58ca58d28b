//! Parses the files that are named on the command line, and prints their errors. It needs no LLVM.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rflang_syntax::{Form, Options, parse, prescan};
use source::{Diagnostics, Severity, SourceMap};

fn options_for(path: &Path) -> Options {
    let suffix = path.extension().unwrap_or_default().to_string_lossy();
    let is_fixed = matches!(suffix.to_ascii_lowercase().as_str(), "f" | "for" | "fpp");
    let form = if is_fixed { Form::Fixed } else { Form::Free };
    Options { form, preprocess: suffix.starts_with('F'), ..Options::default() }
}

fn check(path: &Path) -> Result<(), String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (options, mut sources, mut diagnostics) = (options_for(path), SourceMap::new(), Diagnostics::default());
    let cooked = prescan(path, bytes, &options, &mut sources, &mut diagnostics);
    if !diagnostics.has_errors() {
        parse(&cooked, &options, &mut diagnostics);
    }
    let errors = diagnostics.as_slice().iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let lines = errors.map(|error| match sources.locate(error.primary.span) {
        Some(place) => format!("{place}: {}", error.message),
        None => format!("{}: {}", path.display(), error.message),
    });
    if diagnostics.has_errors() { Err(lines.collect::<Vec<_>>().join("\n")) } else { Ok(()) }
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        if let Err(message) = check(&path) {
            eprintln!("{message}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
