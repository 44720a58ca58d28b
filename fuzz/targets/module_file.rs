//! An input is a module file. One that lacks the first line is given a right one, to get past the checksum.

#![no_main]

use std::sync::LazyLock;

use rflang_fuzz::{Case, with_deep_stack};
use tempfile::TempDir;

static DIRECTORY: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn module_name(file: &[u8]) -> String {
    let text = String::from_utf8_lossy(file).to_ascii_lowercase();
    let rest = text.lines().find_map(|line| line.strip_prefix("module ")).unwrap_or_default();
    let name: String = rest.chars().take_while(|&it| it.is_ascii_alphanumeric() || it == '_').take(63).collect();
    if name.is_empty() { "m".to_owned() } else { name }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_deep_stack(|| {
    let name = module_name(input);
    let path = DIRECTORY.path().join(format!("{name}.mod"));
    let file = if input.starts_with(b"!rflang") { input.to_vec() } else { sema::with_first_line("v1", input) };
    std::fs::write(&path, file).unwrap();
    let source = format!("\0module user\nuse {name}\nend\n");
    let mut case = Case::new(source.as_bytes());
    case.analyze(Some(DIRECTORY.path()));
    case.locate_diagnostics();
    std::fs::remove_file(path).unwrap();
}));

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    rflang_fuzz::mutate_fortran(buffer, size, max_size, seed)
});
