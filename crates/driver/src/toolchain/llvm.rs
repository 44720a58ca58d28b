//! The parts of an LLVM installation that some links need: libomp, libomptarget, compiler-rt, flang's runtime and the linker plugin.

use std::path::PathBuf;

use frontend::output::is_same_file;
use options::table::language::OpenMpLibrary;
use target::Triple;

use super::{find_in, subdirectories, user_library_directories};
use crate::{Driver, Result};

/// Where LLVM was when the compiler was built. `RFLANG_LLVM_PREFIX` names another place.
pub fn prefix() -> PathBuf {
    std::env::var_os("RFLANG_LLVM_PREFIX").map_or(env!("LLVM_PREFIX").into(), PathBuf::from)
}

/// How to link libomp.
pub struct OpenMp {
    /// None if the linker searches it anyway.
    pub directory: Option<PathBuf>,
    /// The loader would not find the library by itself.
    pub needs_rpath: bool,
    pub option: &'static str,
}

pub fn openmp_option(driver: &Driver) -> &'static str {
    match driver.options.language.openmp_library {
        OpenMpLibrary::Llvm => "-lomp",
        OpenMpLibrary::Intel => "-liomp5",
    }
}

/// `system` are the directories that the linker and the loader search anyway.
pub fn openmp(driver: &Driver, system: &[PathBuf]) -> Result<OpenMp> {
    const LOADED: &str = "libomp.so.5";
    let options = &driver.options;
    let plain = OpenMp { directory: None, needs_rpath: false, option: openmp_option(driver) };
    if !driver.target.is_host()
        || options.toolchain.sysroot.is_some()
        || options.language.openmp_library == OpenMpLibrary::Intel
    {
        return Ok(plain);
    }
    let is_static = options.link.is_static || options.link.static_pie;
    let names: &[&str] = if is_static { &["libomp.a"] } else { &["libomp.so", "libomp.dylib", "libomp.a"] };
    let has_it = |directory: &PathBuf| names.iter().any(|name| directory.join(name).exists());
    let loadable = find_in(system.iter().cloned(), LOADED);

    let own = [prefix().join("lib"), prefix().join("lib").join(driver.target.triple.as_str())];
    if let Some(directory) = own.into_iter().find(has_it) {
        let is_the_systems =
            loadable.is_some_and(|it| is_same_file(&it.to_string_lossy(), &directory.join(names[0]).to_string_lossy()));
        let needs_rpath = !is_static && !is_the_systems;
        return Ok(OpenMp { directory: Some(directory), needs_rpath, ..plain });
    }
    if user_library_directories(driver).chain(system.iter().cloned()).any(|directory| has_it(&directory)) {
        return Ok(plain);
    }
    let remedy = match is_static {
        true => "has no static library here; link without '-static', or name the directory of 'libomp.a' with -L",
        // Debian's run-time package has no link named `libomp.so`.
        false if loadable.is_some() => return Ok(OpenMp { option: "-l:libomp.so.5", ..plain }),
        false => {
            "is missing; install it (on Debian and Ubuntu: apt-get install libomp-dev), or name its directory with -L"
        }
    };
    if options.actions.dry_run { Ok(plain) } else { Err(format!("OpenMP's runtime, libomp, {remedy}")) }
}

/// The directory of libomptarget. None if the linker searches it anyway.
pub fn offloading(driver: &Driver, system: &[PathBuf]) -> Result<Option<PathBuf>> {
    const FILE: &str = "libomptarget.so";
    let link = &driver.options.link;
    if link.is_static || link.static_pie {
        return Err("a program that offloads cannot be linked statically".to_owned());
    }
    let own = [prefix().join("lib"), prefix().join("lib").join(driver.target.triple.as_str())];
    let own = find_in(own.into_iter().filter(|_| driver.target.is_host()), FILE);
    if own.is_none() && find_in(user_library_directories(driver).chain(system.iter().cloned()), FILE).is_some() {
        return Ok(None);
    }
    let file = own.unwrap_or_else(|| prefix().join("lib").join(FILE));
    Ok(required(driver, file, &format!("liboffload-{}-dev", major_version()))?.parent().map(Into::into))
}

fn major_version() -> String {
    codegen::target::llvm_version().split('.').next().unwrap_or_default().to_owned()
}

fn runtimes() -> PathBuf {
    prefix().join("lib/clang").join(major_version()).join("lib")
}

/// What code that was compiled from FIR calls.
pub fn flang_runtime(driver: &Driver) -> Result<PathBuf> {
    const FILE: &str = "libflang_rt.runtime.a";
    let triple = &driver.target.triple;
    let serves = |name: &str| Triple::new(name.to_owned()).library_name() == triple.library_name();
    let installed = subdirectories(&runtimes()).filter(|(name, _)| serves(name)).map(|(_, directory)| directory);
    let found = find_in(user_library_directories(driver).chain(installed), FILE);
    let usual = || runtimes().join(triple.as_str()).join(FILE);
    required(driver, found.unwrap_or_else(usual), &format!("libflang-{}-dev", major_version()))
}

/// One of compiler-rt's archives, such as `profile`.
pub fn compiler_rt(driver: &Driver, name: &str) -> Result<PathBuf> {
    let triple = &driver.target.triple;
    let (major, root) = (major_version(), runtimes());
    let arch = triple.arch_name();
    let by_system = root.join(match () {
        () if triple.is_macos() => format!("darwin/libclang_rt.{name}_osx.a"),
        () if triple.is_msvc() => format!("windows/clang_rt.{name}-{arch}.lib"),
        () if triple.is_mingw() => format!("windows/libclang_rt.{name}-{arch}.a"),
        () => format!("linux/libclang_rt.{name}-{arch}.a"),
    });
    let by_triple = root.join(triple.as_str()).join(format!("libclang_rt.{name}.a"));
    let path = if by_triple.exists() { by_triple } else { by_system };
    if !driver.target.is_host() && !path.exists() && !driver.options.actions.dry_run {
        return Err(format!("cannot find '{}'; it is part of LLVM's compiler-rt for '{triple}'", path.display()));
    }
    required(driver, path, &format!("libclang-rt-{major}-dev"))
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
