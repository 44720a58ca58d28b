//! Compiles the C++ shim against the LLVM that `mlir-sys` links.

use std::path::PathBuf;
use std::process::Command;

const PREFIX: &str = "MLIR_SYS_220_PREFIX";
const SOURCES: &[&str] = &[
    "addressing",
    "base_cases",
    "complex_pairs",
    "conditional_loads",
    "debug",
    "floating/back_end",
    "floating/conditional_loops",
    "floating/environment",
    "floating/forms",
    "floating/freezes",
    "floating/idle_lanes",
    "floating/simplify",
    "floating/spare_lanes",
    "iteration_order",
    "loop_hints",
    "mingw_quadruple",
    "mlir",
    "module",
    "nest",
    "pipeline",
    "predicates",
    "prefetch",
    "rare_branches",
    "records",
    "recurrences",
    "target",
    "vector_math",
    "wide_vectors",
];

fn main() {
    println!("cargo::rerun-if-changed=shim");
    println!("cargo::rerun-if-env-changed={PREFIX}");
    // Linting links nothing.
    if cfg!(clippy) {
        return;
    }
    let mut build = cc::Build::new();
    // It follows the profile's optimisation level, as its copies of LLVM's inline functions may replace LLVM's own.
    build.cpp(true).debug(false).warnings(false).define("NDEBUG", None);
    for flag in llvm_config("--cxxflags").split_whitespace() {
        build.flag(flag);
    }
    build.files(SOURCES.iter().map(|name| format!("shim/{name}.cpp")));
    if std::env::var_os("CARGO_FEATURE_MLIR_INPUT").is_some() {
        build.file("shim/mlir_input.cpp");
    }
    build.compile("rflang_shim");
}

fn llvm_config(argument: &str) -> String {
    let folder = std::env::var_os(PREFIX).map(|prefix| PathBuf::from(prefix).join("bin")).unwrap_or_default();
    match Command::new(folder.join("llvm-config")).arg(argument).output() {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout).into_owned(),
        _ => panic!("cannot run llvm-config: set {PREFIX} to the folder in which LLVM 22 is installed"),
    }
}
