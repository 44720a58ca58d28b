//! Shows where the program is, when it fails or asks. Files and lines need `-g`.

use std::backtrace::Backtrace;
use std::sync::atomic::{AtomicBool, Ordering};

use super::stop::report;

crate::implements! { abi::program: DISABLE_BACKTRACE = rflang_disable_backtrace(); }
crate::implements! { abi::intrinsics::described: BACKTRACE = rflang_backtrace(); }

static IS_ENABLED: AtomicBool = AtomicBool::new(true);

/// Runaway recursion would otherwise bury the message, so only this many lines are shown from each end.
const LINES_AT_EACH_END: usize = 12;

#[derive(PartialEq)]
struct Frame<'a> {
    symbol: &'a str,
    /// `FILE:LINE`.
    place: Option<&'a str>,
}

impl Frame<'_> {
    fn belongs_to_runtime(&self) -> bool {
        let is_rust = self.symbol.contains("::") || self.place.is_some_and(|place| place.contains(".rs:"));
        is_rust || self.symbol.starts_with("rflang_") || matches!(self.symbol, "<unknown>" | "__restore_rt")
    }

    /// `_QMsolverPstep` as `solver::step`, and `step_` as `step`.
    fn source_name(&self) -> String {
        // The optimiser gives its copies of a function a suffix.
        let symbol = self.symbol.split('.').next().unwrap_or_default();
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
}

/// The program's own frames, out of the standard library's listing: `N: SYMBOL`, then perhaps `at FILE:LINE:COLUMN`.
fn program_frames(listing: &str) -> Vec<Frame<'_>> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let mut frames: Vec<Frame> = Vec::new();
    for line in listing.lines().map(str::trim) {
        match (line.strip_prefix("at "), frames.last_mut()) {
            (Some(place), Some(frame)) => {
                let place = place.strip_prefix("./").unwrap_or(place);
                let short = place.rsplit_once(':').map(|(short, _)| short);
                frame.place = short.filter(|short| short.rsplit(':').next().is_some_and(is_number)).or(Some(place));
            }
            _ => frames.push(Frame { symbol: line.split_once(": ").map_or(line, |(_, symbol)| symbol), place: None }),
        }
    }
    let is_start_up = |frame: &Frame| frame.symbol == "main" || frame.symbol.starts_with("__libc_start");
    frames.into_iter().take_while(|frame| !is_start_up(frame)).filter(|frame| !frame.belongs_to_runtime()).collect()
}

fn describe(frames: &[Frame]) -> String {
    let line = |calls: &[Frame]| {
        let place = calls[0].place.map_or(String::new(), |place| format!(" at {place}"));
        let times = if calls.len() > 1 { format!(" ({} times)", calls.len()) } else { String::new() };
        format!("  in {}{place}{times}\n", calls[0].source_name())
    };
    let mut lines: Vec<String> = frames.chunk_by(Frame::eq).map(line).collect();
    if let Some(hidden @ 2..) = lines.len().checked_sub(2 * LINES_AT_EACH_END) {
        lines.splice(LINES_AT_EACH_END..LINES_AT_EACH_END + hidden, [format!("  ... {hidden} more ...\n")]);
    }
    lines.concat()
}

fn show(fewest_frames: usize) {
    let listing = Backtrace::force_capture().to_string();
    let frames = program_frames(&listing);
    if frames.len() >= fewest_frames {
        report(&[describe(&frames).as_bytes()]);
    }
}

/// If the message has named the statement, a single frame would add nothing to it.
pub fn show_after_failure(place_is_known: bool) {
    if IS_ENABLED.load(Ordering::Relaxed) {
        show(if place_is_known { 2 } else { 1 });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_backtrace() {
    show(1);
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_disable_backtrace() {
    IS_ENABLED.store(false, Ordering::Relaxed);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_frames_of_the_program_are_shown() {
        let listing = "0: rflang_runtime::program::signal::handle\n1: <unknown>\n2: _QMsolverPstep\nat ./solver.f90:12:3\n\
                       3: outer_\n4: outer_\n5: _QQmain\nat main.f:7\n6: main\n7: _start\n";
        let expected = "  in solver::step at solver.f90:12\n  in outer (2 times)\n  in the main program at main.f:7\n";
        assert_eq!(describe(&program_frames(listing)), expected);
    }

    #[test]
    fn mutual_recursion_is_cut_short() {
        let text = describe(&program_frames(&"0: ping_\n1: pong_\n".repeat(50)));
        assert_eq!(text.lines().nth(LINES_AT_EACH_END), Some("  ... 76 more ..."));
        assert_eq!(text.lines().count(), 2 * LINES_AT_EACH_END + 1);
    }
}
