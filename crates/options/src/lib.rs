//! The option table of `rflang` and `rflang -fc1`, and the typed options that it fills.
//!
//! Each module of [`table`] holds one group: a struct of settings and the rows that change it. A row drives
//! parsing, forwarding from the driver to `-fc1`, `--help` and `docs/options.md`.

pub mod completions;
mod error;
mod help;
mod intel;
mod parse;
mod response;
mod row;
pub mod table;

pub use error::Error;
pub use help::{help, manual_page, reference};
pub use parse::{Parsed, all_spellings, parse, spellings_of};
pub use response::{expand_response_files, read_config_file};
pub use row::{Keyword, Tool};
pub use table::Options;

/// This compiler's own version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The release of flang whose command line and macros this compiler matches.
pub const FLANG_VERSION: &str = "22.1.0";

/// The first line of `--version`. Meson takes the first dotted number in it for flang's version.
pub fn banner() -> String {
    format!("rflang (flang {FLANG_VERSION} compatible) version {VERSION}")
}
