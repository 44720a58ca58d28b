//! The unit tests and the lit tests.

use std::process::Command;

use crate::{Result, build_compiler, cargo, execute, llvm, packages, root, target_directory};

/// These have no unit tests, and would make Cargo build melior and inkwell once more.
const LINKED_WITH_LLVM: [&str; 3] = ["rflang", "rflang-frontend", "rflang-codegen"];

pub fn run(tests: &[String], minimal: bool, compiler: Option<&String>) -> Result<()> {
    let is_everything = tests.is_empty() && !minimal && compiler.is_none();
    packages::install(&[packages::BUILD, packages::TEST].concat())?;
    let compiler = compiler.map_or_else(|| build_compiler(minimal), |path| Ok(path.into()))?;

    let unit_tests = if is_everything { unit_tests() } else { Ok(()) };
    let mut lit = Command::new(llvm().join("bin/lit"));
    lit.args(["--succinct", "--verbose", "--no-progress-bar"]);
    lit.arg(format!("-Drflang={}", compiler.display()));
    lit.arg(format!("-Doutput={}", target_directory().join("lit").display()));
    execute(lit.args(tests).args(tests.is_empty().then(|| root().join("test")))).and(unit_tests)
}

fn unit_tests() -> Result<()> {
    let excluded = LINKED_WITH_LLVM.iter().flat_map(|name| ["--exclude", name]);
    execute(cargo().args(["test", "--quiet", "--no-fail-fast", "--workspace"]).args(excluded))
}
