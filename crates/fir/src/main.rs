//! `rflang-fir`, which `rflang -fc1` runs for input in flang's dialects. Its `main` is in `translate.cpp`.
//!
//! Cargo cannot leave a program out for want of a library, so without flang's this one only says that.

#![cfg_attr(has_flang, no_main)]

#[cfg(not(has_flang))]
fn main() -> std::process::ExitCode {
    eprintln!("rflang-fir was built without flang's libraries");
    std::process::ExitCode::from(69)
}
