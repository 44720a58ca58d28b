//! The unit tests and the lit tests.

use std::path::Path;
use std::process::Command;

use crate::{Result, cargo, execute, llvm, root, target_directory};

/// These have no unit tests, and would make Cargo build melior and inkwell once more.
const LINKED_WITH_LLVM: [&str; 3] = ["rflang", "rflang-frontend", "rflang-codegen"];

pub fn lit(compiler: &Path, tests: &[&str]) -> Result<()> {
    let mut lit = Command::new(llvm().join("bin/lit"));
    lit.args(["--succinct", "--verbose", "--no-progress-bar"]);
    lit.arg(format!("-Drflang={}", compiler.display()));
    lit.arg(format!("-Doutput={}", target_directory().join("lit").display()));
    execute(lit.args(tests).args(tests.is_empty().then(|| root().join("test"))))
}

pub fn unit_tests() -> Result<()> {
    let excluded = LINKED_WITH_LLVM.iter().flat_map(|name| ["--exclude", name]);
    execute(cargo().args(["test", "--quiet", "--no-fail-fast", "--workspace"]).args(excluded))
}
