//! The parts of an LLVM installation that some links need: libomp, compiler-rt and the linker plugin.

use std::path::{Path, PathBuf};

use crate::{Driver, Result};

/// Where LLVM was when the compiler was built. `RFLANG_LLVM_PREFIX` names another place.
pub fn prefix() -> PathBuf {
    std::env::var_os("RFLANG_LLVM_PREFIX").map_or(env!("LLVM_PREFIX").into(), PathBuf::from)
}

/// The directory to add for libomp, if any, and the option that links it.
pub fn openmp(driver: &Driver) -> (Option<PathBuf>, &'static str) {
    if !driver.target.is_host() || driver.options.toolchain.sysroot.is_some() {
        return (None, "-lomp");
    }
    let directory = prefix().join("lib");
    if ["libomp.so", "libomp.dylib"].iter().any(|name| directory.join(name).exists()) {
        return (Some(directory), "-lomp");
    }
    // Debian's run-time package has no link named `libomp.so`.
    let is_versioned = Path::new("/usr/lib").join(driver.target.triple.library_name()).join("libomp.so.5").exists();
    (None, if is_versioned { "-l:libomp.so.5" } else { "-lomp" })
}

/// One of compiler-rt's archives, such as `profile`.
pub fn compiler_rt(driver: &Driver, name: &str) -> Result<PathBuf> {
    let triple = &driver.target.triple;
    let major = codegen::target::llvm_version().split('.').next().unwrap_or_default().to_owned();
    let root = prefix().join("lib/clang").join(&major).join("lib");
    let arch = triple.arch_name();
    let by_system = root.join(match () {
        () if triple.is_darwin() => format!("darwin/libclang_rt.{name}_osx.a"),
        () if triple.is_msvc() => format!("windows/clang_rt.{name}-{arch}.lib"),
        () => format!("linux/libclang_rt.{name}-{arch}.a"),
    });
    let by_triple = root.join(triple.as_str()).join(format!("libclang_rt.{name}.a"));
    required(driver, if by_triple.exists() { by_triple } else { by_system }, &format!("libclang-rt-{major}-dev"))
}

/// What lets GNU linkers read bitcode.
pub fn linker_plugin(driver: &Driver) -> Result<PathBuf> {
    required(driver, prefix().join("lib/LLVMgold.so"), "llvm-22-linker-tools")
}

fn required(driver: &Driver, path: PathBuf, package: &str) -> Result<PathBuf> {
    if path.exists() || driver.options.actions.dry_run {
        return Ok(path);
    }
    Err(format!(
        "cannot find '{}'; install it (on Debian and Ubuntu: apt-get install {package}), or set RFLANG_LLVM_PREFIX",
        path.display()
    ))
}
