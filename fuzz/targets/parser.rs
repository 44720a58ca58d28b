//! What is accepted must also be accepted once it is unparsed, since module files are made that way.

#![no_main]

use std::path::Path;

use rflang_fuzz::{Case, with_deep_stack};

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_deep_stack(|| {
    let mut case = Case::new(input);
    if let Some(program) = case.parse() {
        let text = syntax::unparse(&program, &mut |_| Vec::new());
        syntax::parse_text(Path::new("unparsed"), &text, &mut case.sources, &mut case.diagnostics);
        assert!(!case.diagnostics.has_errors(), "{}{:?}", String::from_utf8_lossy(&text), case.diagnostics.as_slice());
    }
    case.locate_diagnostics();
}));

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    rflang_fuzz::mutate_fortran(buffer, size, max_size, seed)
});
