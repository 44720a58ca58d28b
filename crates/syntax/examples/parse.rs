//! Parses the files that are named on the command line, and prints their errors. It needs no LLVM.
//!
//! It also checks that what the unparser writes for each file gives the same tree again.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rflang_syntax::{Form, Options, dump_parse_tree, parse, parse_text, prescan, unparse};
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
        let program = parse(&cooked, &options, &mut diagnostics);
        if !diagnostics.has_errors() {
            let text = unparse(&program, &mut |_| Vec::new());
            let again = parse_text(&path.with_extension("unparsed"), &text, &mut sources, &mut diagnostics);
            if !diagnostics.has_errors() && dump_parse_tree(&again) != dump_parse_tree(&program) {
                return Err(format!("{}: the unparsed source gives another tree", path.display()));
            }
        }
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
