//! Shows where the program is, when it crashes or asks.

use std::backtrace::Backtrace;

use super::stop::report;

crate::implements! { abi::intrinsics::described: BACKTRACE = rflang_backtrace(); }

/// Runaway recursion would otherwise bury the message.
const MAX_FRAMES: usize = 40;

/// `_QMsolverPstep` as `solver::step`, and `step_` as `step`.
fn source_name(symbol: &str) -> String {
    let Some(mangled) = symbol.strip_prefix("_Q") else { return symbol.strip_suffix('_').unwrap_or(symbol).to_owned() };
    let names: Vec<_> =
        mangled.split(|letter: char| letter.is_ascii_uppercase()).filter(|name| !name.is_empty()).collect();
    names.join("::")
}

/// The program's own frames, out of the standard library's listing: `N: SYMBOL`, then perhaps `at FILE:LINE`.
fn program_frames(listing: &str) -> Vec<String> {
    let mut frames: Vec<(&str, Option<&str>)> = Vec::new();
    for line in listing.lines().map(str::trim) {
        match (line.strip_prefix("at "), frames.last_mut()) {
            (Some(place), Some(frame)) => frame.1 = Some(place),
            _ => frames.push((line.split_once(": ").map_or(line, |(_, symbol)| symbol), None)),
        }
    }
    let is_hidden = |symbol: &str| symbol.contains("::") || symbol.starts_with("rflang_") || symbol == "<unknown>";
    let frames = frames.into_iter().take_while(|&(symbol, _)| symbol != "main" && !symbol.starts_with("__libc_start"));
    let describe = |(symbol, place): (&str, Option<&str>)| match place {
        Some(place) => format!("  in {} at {place}\n", source_name(symbol)),
        None => format!("  in {}\n", source_name(symbol)),
    };
    frames.filter(|&(symbol, _)| !is_hidden(symbol)).map(describe).collect()
}

#[unsafe(no_mangle)]
pub extern "C" fn rflang_backtrace() {
    let frames = program_frames(&Backtrace::force_capture().to_string());
    let (shown, rest) = frames.split_at(frames.len().min(MAX_FRAMES));
    let more = if rest.is_empty() { String::new() } else { format!("  and {} more\n", rest.len()) };
    report(&[shown.concat().as_bytes(), more.as_bytes()]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_frames_of_the_program_are_shown() {
        let listing = "   0: rflang_runtime::program::signal::handle\n   1: <unknown>\n   2: _QMsolverPstep\n             \
                       at ./solver.f90:12:3\n   3: outer_\n   4: main\n   5: _start\n";
        assert_eq!(program_frames(listing), ["  in solver::step at ./solver.f90:12:3\n", "  in outer\n"]);
    }
}
