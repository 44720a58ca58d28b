#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| runtime::io::fuzzing::namelist(input));
