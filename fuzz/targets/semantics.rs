#![no_main]

use rflang_fuzz::{Case, with_deep_stack};

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_deep_stack(|| {
    let mut case = Case::new(input);
    case.analyze(None);
    case.locate_diagnostics();
}));

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    rflang_fuzz::mutate_fortran(buffer, size, max_size, seed)
});
