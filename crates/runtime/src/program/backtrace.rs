//! Shows where the program is, when it fails or asks. Files and lines need `-g`.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::stop::report;
use crate::system::file;
use crate::system::loader::{self, Frame};

crate::implements! { abi::program: DISABLE_BACKTRACE = rflang2_disable_backtrace(); }
crate::implements! { abi::intrinsics::described: BACKTRACE = rflang2_backtrace(); }

static IS_ENABLED: AtomicBool = AtomicBool::new(true);

/// Runaway recursion would otherwise bury the message, so only this many lines are shown from each end.
const LINES_AT_EACH_END: usize = 12;

/// Whether the message before a backtrace has named the statement that failed.
#[derive(Clone, Copy)]
pub enum Statement {
    Named,
    Unnamed,
}

fn belongs_to_runtime(frame: &Frame) -> bool {
    let is_rust = frame.symbol.starts_with("_R")
        || frame.symbol.starts_with("_ZN") && frame.symbol.contains("17h")
        || frame.place.as_ref().is_some_and(|(file, _)| file.extension().is_some_and(|suffix| suffix == "rs"));
    is_rust || frame.symbol.starts_with(abi::version::PREFIX) || frame.symbol == "__restore_rt"
}

fn is_start_up(frame: &Frame) -> bool {
    frame.symbol == "main" || frame.symbol.starts_with("__libc_start")
}

/// `_QMsolverPstep` as `solver::step`, and `step_` as `step`.
fn source_name(symbol: &str) -> String {
    // The optimiser gives its copies of a function a suffix.
    let symbol = symbol.split('.').next().unwrap_or_default();
    match symbol.strip_prefix("_Q") {
        Some("Qmain") => "the main program".to_owned(),
        Some(mangled) => {
            // A BLOCK construct has a number for a name.
            let is_name = |name: &&str| name.starts_with(|first: char| !first.is_ascii_digit());
            let names = mangled.split(|letter: char| letter.is_ascii_uppercase()).filter(is_name);
            names.collect::<Vec<_>>().join("::")
        }
        None => symbol.strip_suffix('_').unwrap_or(symbol).to_owned(),
    }
}

fn program_frames(frames: Vec<Frame>) -> Vec<Frame> {
    frames.into_iter().take_while(|frame| !is_start_up(frame)).filter(|frame| !belongs_to_runtime(frame)).collect()
}

/// Files in `folder` are named relative to it.
fn describe(frames: &[Frame], folder: &Path) -> String {
    let line = |calls: &[Frame]| {
        let place = match &calls[0].place {
            Some((file, line)) => format!(" at {}:{line}", file.strip_prefix(folder).unwrap_or(file).display()),
            None => String::new(),
        };
        let times = if calls.len() > 1 { format!(" ({} times)", calls.len()) } else { String::new() };
        format!("  in {}{place}{times}\n", source_name(&calls[0].symbol))
    };
    let mut lines: Vec<String> = frames.chunk_by(Frame::eq).map(line).collect();
    if let Some(hidden @ 2..) = lines.len().checked_sub(2 * LINES_AT_EACH_END) {
        lines.splice(LINES_AT_EACH_END..LINES_AT_EACH_END + hidden, [format!("  ... {hidden} more ...\n")]);
    }
    lines.concat()
}

fn show(fewest_frames: usize) {
    let frames = program_frames(loader::frames());
    if frames.len() >= fewest_frames {
        report(&[describe(&frames, &file::current_dir().unwrap_or_default()).as_bytes()]);
    }
}

pub fn show_after_failure(statement: Statement) {
    if IS_ENABLED.load(Ordering::Relaxed) {
        // A single frame would add nothing to the statement's place.
        show(match statement {
            Statement::Named => 2,
            Statement::Unnamed => 1,
        });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_backtrace() {
    show(1);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang2_disable_backtrace() {
    IS_ENABLED.store(false, Ordering::Relaxed);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(symbol: &str, place: Option<(&str, u32)>) -> Frame {
        Frame { symbol: symbol.to_owned(), place: place.map(|(file, line)| (file.into(), line)) }
    }

    #[test]
    fn only_the_frames_of_the_program_are_shown() {
        let frames = vec![
            frame("_ZN14rflang_runtime6handle17h0123456789abcdefE", None),
            frame("_QMsolverPstep", Some(("/work/solver.f90", 12))),
            frame("outer_", None),
            frame("outer_", None),
            frame("_QQmain", Some(("/else/main.f", 7))),
            frame("main", None),
            frame("_start", None),
        ];
        let expected =
            "  in solver::step at solver.f90:12\n  in outer (2 times)\n  in the main program at /else/main.f:7\n";
        assert_eq!(describe(&program_frames(frames), Path::new("/work")), expected);
    }

    #[test]
    fn mutual_recursion_is_cut_short() {
        let frames: Vec<_> = (0..50).flat_map(|_| [frame("ping_", None), frame("pong_", None)]).collect();
        let text = describe(&frames, Path::new("/"));
        assert_eq!(text.lines().nth(LINES_AT_EACH_END), Some("  ... 76 more ..."));
        assert_eq!(text.lines().count(), 2 * LINES_AT_EACH_END + 1);
    }
}
