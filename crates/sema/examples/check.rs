//! Parses and checks Fortran files without LLVM, and prints each error on one line.
//!
//! `cargo run -p rflang-sema --example check -- [-J DIR] [--symbols] FILE...`. Module files are written only with `-J`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rflang_sema as sema;
use source::{Diagnostics, Severity, SourceMap};

#[derive(Default)]
struct Settings {
    module_directory: Option<PathBuf>,
    dumps_symbols: bool,
}

fn check(path: &Path, settings: &Settings, sources: &mut SourceMap) -> Result<bool, Box<dyn std::error::Error>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_fixed = matches!(extension.to_lowercase().as_str(), "f" | "for");
    let form = if is_fixed { syntax::Form::Fixed } else { syntax::Form::Free };
    let reading = syntax::Options { form, preprocess: extension.starts_with('F'), ..syntax::Options::default() };
    let mut diagnostics = Diagnostics::default();
    let cooked = syntax::prescan(path, std::fs::read(path)?, &reading, sources, &mut diagnostics);
    let tree = syntax::parse(&cooked, &reading, &mut diagnostics);
    if !diagnostics.has_errors() {
        let mut options = sema::Options::default();
        options.module_directories.extend(settings.module_directory.clone());
        let mut analysis = sema::analyze(&tree, &options, sources, &mut diagnostics);
        if let Some(directory) = &settings.module_directory {
            options.module_output_directory = directory.clone();
            sema::write_module_files(&mut analysis, &options, |_| None)?;
        }
        if settings.dumps_symbols {
            print!("{}", sema::dump_symbols(&analysis.program));
        }
    }
    for diagnostic in diagnostics.as_slice().iter().filter(|it| it.severity == Severity::Error) {
        let place = sources.locate(diagnostic.primary.span).map_or(path.display().to_string(), |it| it.to_string());
        println!("{place}: error: {}", diagnostic.message);
    }
    Ok(!diagnostics.has_errors())
}

fn check_all() -> bool {
    let mut settings = Settings::default();
    let mut arguments = std::env::args_os().skip(1);
    let mut are_valid = true;
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("-J") => settings.module_directory = arguments.next().map(PathBuf::from),
            Some("--symbols") => settings.dumps_symbols = true,
            _ => {
                let (path, mut sources) = (PathBuf::from(argument), SourceMap::new());
                let attempt = std::panic::AssertUnwindSafe(|| check(&path, &settings, &mut sources));
                let result = std::panic::catch_unwind(attempt).unwrap_or_else(|_| Err("internal error".into()));
                are_valid &=
                    result.inspect_err(|error| println!("{}: error: {error}", path.display())).unwrap_or(false);
            }
        }
    }
    are_valid
}

fn main() -> ExitCode {
    // Expressions are analysed recursively, and may be deep.
    let thread = std::thread::Builder::new().stack_size(1 << 28).spawn(check_all);
    if thread.is_ok_and(|thread| thread.join().unwrap_or(false)) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
