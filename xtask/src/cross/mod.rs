//! Other targets than the host: their runtimes, and the tests under an emulator.

mod emulator;
mod libraries;
mod rust;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use target::Triple;

use self::emulator::Emulator;
use crate::{Result, cargo, execute, llvm, root, runtime, target_directory, test};

pub struct Target {
    triple: Triple,
    rust_name: String,
}

impl Target {
    /// `name` is as the compiler or as Rust takes it.
    pub fn new(name: &str, compiler: &Path) -> Result<Target> {
        // Rust's name has the extensions of the architecture.
        let option = format!("--target={}", name.replace("riscv64gc", "riscv64"));
        let triple = runtime::run(Command::new(compiler).args([&option, "-print-target-triple"]))?;
        let triple = Triple::new(triple.trim().to_owned());
        Ok(Target { rust_name: rust::name_of(&triple)?, triple })
    }

    /// Gives the archive, which is in `directory`.
    pub fn build_runtime(&self, directory: &Path) -> Result<PathBuf> {
        let library_source = rust::library_source(&self.rust_name)?;
        if self.triple.is_mingw() {
            // rustc has its `dlltool` make the imports, and the recipe needs its `objcopy`.
            crate::packages::install(&["binutils-mingw-w64-x86-64"])?;
        }
        let recipe = runtime::Recipe {
            workspace: root(),
            build_directory: &target_directory().join("cross/runtime"),
            target: &self.rust_name,
            optimize: true,
            flags: &[],
            llvm: &llvm(),
            library_source: library_source.as_deref(),
        };
        let archive = directory.join(if self.triple.is_msvc() { "rflang_rt.lib" } else { "librflang_rt.a" });
        fs::create_dir_all(directory)?;
        recipe.build(&archive).map(|()| archive)
    }

    /// Where a compiler with these resources looks for the runtime.
    pub fn runtime_directory(&self, resources: &Path) -> PathBuf {
        resources.join("lib").join(self.triple.library_name())
    }

    /// Runs lit tests, by default those of `test/run`.
    pub fn test(&self, compiler: &Path, tests: &[&str]) -> Result<()> {
        let folder = target_directory().join("cross").join(self.triple.library_name());
        let emulator = Emulator::start(&self.triple, &folder)?;
        let libraries = folder.join("lib");
        self.build_runtime(&libraries)?;
        if let Err(error) = libraries::fetch(&self.triple, &libraries) {
            eprintln!("warning: the tests that need more libraries for {} are left out: {error}", self.triple);
        }
        let mut lit = test::lit_command(compiler, &folder.join("lit"), tests);
        lit.arg(format!("-Dtarget={}", self.triple.multiarch())).arg(format!("-Dlibraries={}", libraries.display()));
        execute(emulator.configure(&mut lit))
    }

    /// Lints the runtime for the target, and the driver for that host. It needs no SDK.
    pub fn check(&self) -> Result<()> {
        let mut clippy = cargo();
        clippy.args(["clippy", "--quiet", "--package", "rflang-runtime", "--package", "rflang", "--target"]);
        clippy.arg(&self.rust_name).arg("--target-dir").arg(target_directory().join("cross/check"));
        rust::library_source(&self.rust_name)?.inspect(|source| runtime::build_standard_library(&mut clippy, source));
        // This stands in for the build script of llvm-sys, which would compile C for the target.
        clippy.arg(format!("--config=target.{}.llvm-22.rustc-link-lib=[]", self.rust_name));
        // MLIR's bindings are made from its C headers. They need those of a C library with integers like the target's.
        let headers = if self.triple.is_windows() { "x86_64-w64-mingw32".to_owned() } else { rust::host()? };
        if self.triple.is_windows() {
            crate::packages::install(&["gcc-mingw-w64-x86-64-win32"])?;
        }
        clippy.env(format!("BINDGEN_EXTRA_CLANG_ARGS_{}", self.rust_name), format!("--target={headers}"));
        execute(clippy.args(["--", "--deny", "warnings"]))
    }
}
