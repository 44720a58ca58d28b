//! The version of the binary interface, which is part of the name of every symbol of the runtime.
//!
//! Raise it whenever an object from an earlier release would no longer work with today's objects or runtime.

/// What the runtime's symbols start with.
pub const PREFIX: &str = "rflang2_";

/// The runtime defines this symbol, and every ELF object refers to it. The reference is weak, so that an object that calls
/// nothing in the runtime links without it.
pub const MARK: &str = "rflang2_interface";

/// The first interface had no mark. Its runtime defined these, and nearly all code that needed the runtime called one.
const SIGNS_OF_THE_FIRST: [&str; 5] =
    ["rflang_start", "rflang_io_begin", "rflang_allocate", "rflang_fail", "rflang_stop"];

/// Whether a file that has this symbol was made for another interface.
pub fn is_of_another_interface(symbol: &str) -> bool {
    let version = symbol.strip_prefix("rflang").and_then(|rest| rest.strip_suffix("_interface"));
    let is_mark = version.is_some_and(|version| version.parse::<u32>().is_ok());
    (is_mark && symbol != MARK) || SIGNS_OF_THE_FIRST.contains(&symbol)
}

pub const fn has_prefix(symbol: &str) -> bool {
    matches!(symbol.split_at_checked(PREFIX.len()), Some((start, _)) if start.eq_ignore_ascii_case(PREFIX))
}

const _: () = assert!(has_prefix(MARK));
