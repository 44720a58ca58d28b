//! Compiles `translate.cpp` where flang's libraries are installed beside LLVM's.

use std::path::PathBuf;

const PREFIX: &str = "MLIR_SYS_220_PREFIX";
const HEADER: &str = "flang/Optimizer/Passes/Pipelines.h";
/// Each before those that it needs.
const STATIC_LIBRARIES: &str = "flangPasses FIRCodeGen FIRTransforms HLFIRTransforms FlangOpenMPTransforms FIROpenACCSupport \
    FIROpenACCAnalysis FIROpenMPSupport FIRAnalysis FIRBuilder FIRCodeGenDialect HLFIRDialect CUFDialect CUFAttrs MIFDialect \
    FIRDialect FIRDialectSupport FIRSupport FortranUtils FortranSupport FortranEvaluate FortranParser FortranDecimal";

fn main() {
    println!("cargo::rustc-check-cfg=cfg(has_flang)");
    println!("cargo::rerun-if-changed=src/translate.cpp");
    println!("cargo::rerun-if-env-changed={PREFIX}");
    let Some(prefix) = std::env::var_os(PREFIX).map(PathBuf::from) else { return };
    let (include, lib) = (prefix.join("include"), prefix.join("lib"));
    let has_flang = include.join(HEADER).exists() && lib.join("libflangPasses.a").exists();
    println!("cargo::rerun-if-changed={}", if has_flang { include.join(HEADER) } else { include.clone() }.display());
    // Linting links nothing.
    if !has_flang || cfg!(clippy) {
        return;
    }
    let is_little_endian = std::env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|order| order == "little");
    let mut build = cc::Build::new();
    // All the work is done in the libraries, and their headers take long to optimise.
    build.cpp(true).std("c++17").opt_level(0).debug(false).warnings(false).include(include).flag("-fno-exceptions");
    build.define("NDEBUG", None).define(if is_little_endian { "FLANG_LITTLE_ENDIAN" } else { "FLANG_BIG_ENDIAN" }, "1");
    build.file("src/translate.cpp").compile("translate");

    println!("cargo::rustc-cfg=has_flang");
    println!("cargo::rustc-link-search=native={}", lib.display());
    STATIC_LIBRARIES.split_whitespace().for_each(|name| println!("cargo::rustc-link-lib=static={name}"));
    ["MLIR", "LLVM"].iter().for_each(|name| println!("cargo::rustc-link-lib=dylib={name}"));
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}", lib.display());
}
