//! The unit tests and the lit tests.

use std::path::Path;
use std::process::Command;

use crate::{Result, cargo, execute, llvm, root, target_directory};

pub fn lit(compiler: &Path, tests: &[&str]) -> Result<()> {
    execute(&mut lit_command(compiler, &target_directory().join("lit"), tests))
}

pub fn lit_command(compiler: &Path, output: &Path, tests: &[&str]) -> Command {
    let mut lit = Command::new(llvm().join("bin/lit"));
    lit.args(["--succinct", "--verbose", "--no-progress-bar"]);
    lit.arg(format!("-Drflang={}", compiler.display()));
    lit.arg(format!("-Doutput={}", output.display()));
    lit.args(tests).args(tests.is_empty().then(|| root().join("test")));
    lit
}

/// Unoptimised, which builds them soonest. The crates that link LLVM have none, and so are not built again.
pub fn unit_tests() -> Result<()> {
    execute(cargo().args(["test", "--quiet", "--no-fail-fast", "--workspace", "--tests"]))
}
