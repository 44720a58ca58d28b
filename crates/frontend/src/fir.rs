//! Input in flang's dialects of MLIR, which the program `rflang-fir` turns into bitcode.
//!
//! It is a process of its own, since flang's libraries need the shared LLVM and abort on some inputs.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use codegen::{ComplexArithmetic, DebugLevel, Message, Place, Severity};

use crate::instance::CompilerInstance;
use crate::{Reported, output};

const PROGRAM: &str = "rflang-fir";
const HOW_TO_GET_IT: &str = "install flang's libraries (on Debian and Ubuntu: apt-get install libflang-22-dev), and keep \
    'rflang-fir' beside 'rflang'; in the source tree, 'cargo build --release' then builds it";

/// Those of the program that are not just failure.
mod status {
    pub const NOT_PARSED: i32 = 2;
    pub const LACKS_LIBRARIES: i32 = 69;
    /// The loader's, for a shared library that is missing.
    pub const NOT_LOADED: i32 = 127;
}

fn program() -> PathBuf {
    std::env::current_exe().unwrap_or_default().with_file_name(format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX))
}

pub fn has_fir_input() -> bool {
    Command::new(program()).arg("--version").output().is_ok_and(|output| output.status.success())
}

/// Whether an input in MLIR is for `rflang-fir`.
pub(crate) fn is_flangs(path: &str, text: &[u8]) -> bool {
    mentions_flangs_names(&String::from_utf8_lossy(text)) || path.ends_with(".fir") && has_fir_input()
}

/// One of flang's dialects, or a function whose name flang's passes would change.
fn mentions_flangs_names(text: &str) -> bool {
    text.lines().any(|line| {
        let code = without_strings_and_comment(line);
        let mut words =
            code.split(|it: char| !(it.is_ascii_alphanumeric() || "._@%^$".contains(it))).filter(|it| !it.is_empty());
        let is_function = words.clone().next() == Some("func.func");
        words.any(|word| {
            let dialect = word.split_once('.').map(|(dialect, _)| dialect);
            is_function && word.starts_with("@_Q")
                || matches!(dialect, Some("fir" | "hlfir" | "fircg" | "cuf" | "mif" | "acc"))
        })
    })
}

/// The name of an operation in the generic form is kept.
fn without_strings_and_comment(line: &str) -> String {
    let line = line.replace("\\\\", "").replace("\\\"", "");
    let mut pieces = line.split('"');
    let mut code = String::new();
    let mut string = "";
    while let Some(piece) = pieces.next() {
        code.extend([if piece.starts_with('(') { string } else { "" }, " "]);
        let (before, comment) = piece.split_once("//").map_or((piece, None), |(before, rest)| (before, Some(rest)));
        code.extend([before, " "]);
        match pieces.next().filter(|_| comment.is_none()) {
            Some(next) => string = next,
            None => break,
        }
    }
    code
}

/// Gives bitcode.
pub(crate) fn translate(
    instance: &mut CompilerInstance<'_>,
    text: &[u8],
    options: &codegen::Options,
) -> Result<Vec<u8>, Reported> {
    let arguments = arguments(instance, options).map_err(|error| instance.reporter.backend_error(error))?;
    let name = &instance.input.path;
    let absent =
        |reason: &str| format!("'{name}' is FIR, which this installation cannot read ({reason}); {HOW_TO_GET_IT}");
    let output = run(&arguments, text).map_err(|error| {
        instance.reporter.error(absent(&format!("{}: {}", program().display(), output::reason(&error))))
    })?;
    let log = String::from_utf8_lossy(&output.stderr);
    if matches!(output.status.code(), Some(status::LACKS_LIBRARIES | status::NOT_LOADED)) {
        return Err(instance.reporter.error(absent(log.trim_end())));
    }
    let mut messages = Vec::new();
    let mut lines: Vec<_> = log.lines().collect();
    lines.dedup();
    for line in lines {
        match message(line) {
            Some(message) => messages.push(message),
            // Such as what `-mmlir` has asked for.
            None => output::to_standard_error(&format!("{line}\n")),
        }
    }
    let reported = instance.reporter.backend_messages(messages);
    match output.status.code() {
        Some(0) => reported.map(|()| output.stdout),
        Some(status::NOT_PARSED) => Err(instance.reporter.error("Could not parse FIR")),
        Some(_) => Err(instance.reporter.error("Lowering to LLVM IR failed")),
        None => Err(instance.reporter.error(format!("{PROGRAM} failed on '{name}': {}", output.status))),
    }
}

fn arguments(instance: &CompilerInstance<'_>, options: &codegen::Options) -> codegen::Result<Vec<String>> {
    let given = &instance.invocation.options;
    let code = &given.codegen;
    let machine = codegen::Machine::new(options)?;
    let complex_range = match options.complex_arithmetic {
        ComplexArithmetic::Full => "full",
        ComplexArithmetic::Improved => "improved",
        ComplexArithmetic::Basic => "basic",
    };
    let mut settings = vec![
        format!("name={}", instance.input.path),
        format!("triple={}", machine.triple),
        format!("data-layout={}", machine.data_layout),
        format!("cpu={}", machine.cpu),
        format!("features={}", machine.features.join(",")),
        format!("level={}", options.level as u8),
        format!("underscoring={}", !code.no_underscoring),
        format!("stack-arrays={}", code.stack_arrays),
        format!("loop-versioning={}", code.version_loops == Some(true)),
        format!("openmp={}", given.language.openmp),
        format!("wraps={}", code.wrapping_integers),
        format!("complex-range={complex_range}"),
        format!("dwarf-version={}", code.dwarf_version.unwrap_or(0)),
        format!("split-dwarf-file={}", given.insight.split_dwarf_file.as_deref().unwrap_or_default()),
    ];
    settings.extend(match options.debug.level {
        DebugLevel::None => None,
        DebugLevel::LineDirectivesOnly | DebugLevel::LineTablesOnly => Some("debug=lines".to_owned()),
        DebugLevel::Full => Some("debug=full".to_owned()),
    });
    let crays = given.language.unsafe_cray_pointers.then(|| "-unsafe-cray-pointers".to_owned());
    Ok(settings
        .iter()
        .map(|setting| format!("--input-{setting}"))
        .chain(crays)
        .chain(code.mlir_arguments.iter().cloned())
        .collect())
}

fn run(arguments: &[String], text: &[u8]) -> std::io::Result<Output> {
    let mut command = Command::new(program());
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // It reads all before it writes, or else it has ended, and its status says why.
    _ = child.stdin.take().map(|mut pipe| pipe.write_all(text));
    child.wait_with_output()
}

/// `FILE:LINE:COLUMN: LEVEL: TEXT` or `LEVEL: TEXT`.
fn message(line: &str) -> Option<Message> {
    let levels = [
        ("error", Severity::Error),
        ("warning", Severity::Warning),
        ("note", Severity::Note),
        ("remark", Severity::Remark),
    ];
    let found =
        levels.into_iter().filter_map(|(level, severity)| Some((line.split_once(&format!("{level}: "))?, severity)));
    let ((head, text), severity) = found.min_by_key(|((head, _), _)| head.len())?;
    let place = || {
        let [column, line, file] = head.strip_suffix(": ")?.rsplitn(3, ':').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Place { file: file.to_owned(), line: line.parse().ok()?, column: column.parse().ok()? })
    };
    let place = if head.is_empty() { None } else { Some(place()?) };
    Some(Message { severity, place, text: text.to_owned() })
}
