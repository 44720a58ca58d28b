//! An input is a module file. One that lacks the first line is given a right one, and right lengths, to get past those checks.

#![no_main]

use std::sync::LazyLock;

use rflang_fuzz::{Case, with_deep_stack};
use tempfile::TempDir;

static DIRECTORY: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

const PARTS: [&str; 4] = ["!module ", "!exports ", "!copy ", "!bodies "];

fn module_name(file: &[u8]) -> String {
    let text = String::from_utf8_lossy(file).to_ascii_lowercase();
    let after_length = |line| str::strip_prefix(line, PARTS[0])?.split_once(' ').map(|it| it.1);
    let rest = text.lines().find_map(|line| after_length(line).or(line.strip_prefix("module "))).unwrap_or_default();
    let name: String = rest.chars().take_while(|&it| it.is_ascii_alphanumeric() || it == '_').take(63).collect();
    if name.is_empty() { "m".to_owned() } else { name }
}

/// Each part ends where the line of another starts.
fn with_right_lengths(mut rest: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    while let Some(line_end) = rest.iter().position(|&byte| byte == b'\n') {
        let (line, after) = rest.split_at(line_end + 1);
        let starts_part = |&at: &usize| PARTS.iter().any(|part| after[at..].starts_with(part.as_bytes()));
        let length = (0..after.len()).find(starts_part).unwrap_or(after.len());
        let line = String::from_utf8_lossy(line);
        let (kind, details) = line.split_once(' ').unwrap_or_default();
        file.extend(format!("{kind} {length}{}", details.trim_start_matches(|it: char| it.is_ascii_digit())).bytes());
        file.extend(&after[..length]);
        rest = &after[length..];
    }
    file
}

fn sealed(input: &[u8]) -> Vec<u8> {
    match input {
        _ if input.starts_with(b"!rflang") => input.to_vec(),
        _ if input.starts_with(PARTS[0].as_bytes()) => sema::with_first_line("v2", &with_right_lengths(input)),
        _ => sema::with_first_line("v1", input),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_deep_stack(|| {
    let name = module_name(input);
    let path = DIRECTORY.path().join(format!("{name}.mod"));
    std::fs::write(&path, sealed(input)).unwrap();
    let source = format!("\0module user\nuse {name}\nend\n");
    let mut case = Case::new(source.as_bytes());
    case.analyze(Some(DIRECTORY.path()));
    case.locate_diagnostics();
    std::fs::remove_file(path).unwrap();
}));

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    rflang_fuzz::mutate_fortran(buffer, size, max_size, seed)
});
