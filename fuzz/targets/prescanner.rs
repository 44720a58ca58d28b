#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut case = rflang_fuzz::Case::new(input);
    case.prescan();
    case.locate_diagnostics();
});
