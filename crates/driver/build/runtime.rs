//! How the runtime archive is made. The build script uses it for the host, and `cargo xtask runtime` for other targets.

use std::path::Path;
use std::process::Command;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Recipe<'a> {
    pub workspace: &'a Path,
    pub build_directory: &'a Path,
    /// As Rust names it.
    pub target: &'a str,
    pub optimize: bool,
    /// For rustc, on the runtime's own crate.
    pub flags: &'a [&'a str],
    /// LLVM's prefix.
    pub llvm: &'a Path,
    /// The source of Rust's standard library, if that has to be built too.
    pub library_source: Option<&'a Path>,
}

impl Recipe<'_> {
    /// A Cargo of its own is needed, since a profile cannot give one package `panic = "abort"` or LTO.
    pub fn build(&self, archive: &Path) -> Result<()> {
        let (profile, folder) = if self.optimize { ("release", "release") } else { ("dev", "debug") };
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["rustc", "--quiet", "--package", "rflang-runtime", "--crate-type", "staticlib"]);
        cargo.args(["--profile", profile, "--target", self.target]).current_dir(self.workspace);
        cargo.arg("--target-dir").arg(self.build_directory);
        let optimized: &[&str] = if self.optimize { &["opt-level=3", "lto=true", "codegen-units=1"] } else { &[] };
        for setting in ["panic='abort'", "debug=false"].iter().chain(optimized) {
            cargo.arg(format!("--config=profile.{profile}.{setting}"));
        }
        // Flags for the compiler's own build, such as `target-cpu=native`, are not for its users' programs.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "").env_remove("RUSTC_WORKSPACE_WRAPPER").env_remove("CARGO_INCREMENTAL");
        self.library_source.inspect(|source| build_standard_library(&mut cargo, source));
        run(cargo.arg("--").args(self.flags))?;

        let built = self.build_directory.join(self.target).join(folder);
        if self.target.ends_with("windows-gnu") {
            return self.trim_for_mingw(&built.join("librflang_runtime.a"), archive);
        }
        if !self.target.contains("linux") {
            let name = if self.target.ends_with("msvc") { "rflang_runtime.lib" } else { "librflang_runtime.a" };
            return Ok(std::fs::copy(built.join(name), archive).map(drop)?);
        }
        self.trim(&built.join("librflang_runtime.a"), archive)
    }

    /// Drops what only slows the linker, and hides Rust's weak copies of what the system has better: `sqrt`, `fmod`
    /// and others of libm, and libgcc's quadruple precision, which alone obeys the rounding mode and raises flags.
    fn trim(&self, built: &Path, archive: &Path) -> Result<()> {
        let symbols = self.symbols(built)?;
        let weak = symbols.lines().filter_map(|line| line.split_once(" W ")).map(|(name, _)| name);
        let mathematical = weak.filter(|name| (is_of_libm(name) || is_quadruple(name)) && !name.contains('.'));
        let mut objcopy = self.tool("llvm-objcopy");
        objcopy.args(["--strip-debug", "--remove-section=.llvmbc", "--remove-section=.llvmcmd"]);
        objcopy.args(mathematical.map(|name| format!("--localize-symbol={name}")));
        // A Rust program that links the archive has these too.
        objcopy.args(["--wildcard", "--localize-symbol=_RN*Cs*_3std*", "--localize-symbol=_ZN14rflang_runtime*"]);
        objcopy.args(
            ["rust_eh_personality", "DW.ref.rust_eh_personality"]
                .map(|name| format!("--redefine-sym={name}=rflang_{name}")),
        );
        run(objcopy.arg(built).arg(archive)).map(drop)
    }

    /// Rust's quadruple precision has another calling convention than libgcc's here. COFF can only rename a symbol.
    fn trim_for_mingw(&self, built: &Path, archive: &Path) -> Result<()> {
        let symbols = self.symbols(built)?;
        let functions = symbols.lines().filter_map(|line| line.split_once(" T ")).map(|(name, _)| name);
        let hidden = functions.filter(|name| is_quadruple(name) || *name == "rust_eh_personality");
        // Split debug information is among the members, and is no object.
        std::fs::copy(built, archive)?;
        let members = run(self.tool("llvm-ar").arg("t").arg(archive))?;
        run(self.tool("llvm-ar").arg("d").arg(archive).args(members.lines().filter(|it| it.ends_with(".dwo"))))?;
        // LLVM's gives `.bss` a place in the file. MinGW's linker then writes all the zeros of a program into it.
        let mut objcopy = Command::new(if cfg!(windows) { "objcopy" } else { "x86_64-w64-mingw32-objcopy" });
        objcopy.args(["--strip-debug", "--remove-section=.llvmbc", "--remove-section=.llvmcmd"]);
        objcopy.args(hidden.map(|name| format!("--redefine-sym={name}=rflang_{name}")));
        run(objcopy.arg(archive)).map(drop)
    }

    fn tool(&self, name: &str) -> Command {
        Command::new(self.llvm.join("bin").join(name))
    }

    fn symbols(&self, archive: &Path) -> Result<String> {
        run(self.tool("llvm-nm").args(["--defined-only", "--no-llvm-bc", "--format=posix"]).arg(archive))
    }
}

fn is_of_libm(symbol: &str) -> bool {
    !symbol.starts_with('_') && !symbol.ends_with('_')
}

fn is_quadruple(symbol: &str) -> bool {
    symbol.starts_with("__") && (symbol.contains("tf") || symbol.contains("kf"))
}

/// Only a nightly Cargo offers this, and only its own tests may name the source, hence the variables.
pub fn build_standard_library(cargo: &mut Command, source: &Path) {
    cargo.arg("-Zbuild-std=std,panic_abort").env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
}

/// Returns the command's standard output.
pub fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("cannot run {program}: {error}"))?;
    if !output.status.success() {
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        return Err(format!("{program} failed").into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
