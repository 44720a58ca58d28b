//! Builds the runtime library that the executable embeds, and sets the executable's link flags.

mod runtime;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use runtime::{Recipe, Result};

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let crates = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let llvm = PathBuf::from(env::var("LLVM_SYS_221_PREFIX").or_else(|_| llvm_prefix())?);
    let is_linux = env::var("CARGO_CFG_TARGET_OS")? == "linux";
    let (archive, shared) = (out.join("runtime.a"), out.join("runtime.so"));

    fs::write(&shared, "")?;
    if cfg!(clippy) {
        fs::write(&archive, "")?;
    } else {
        for name in ["runtime", "abi", "format", "target"] {
            println!("cargo::rerun-if-changed={}", crates.join(name).display());
        }
        let recipe = Recipe {
            workspace: &crates.join(".."),
            // Outside `out`, so that builds with different features share it.
            build_directory: &out.ancestors().nth(3).unwrap_or(&out).join("runtime"),
            target: &env::var("TARGET")?,
            optimize: env::var("PROFILE")? == "release",
            flags: &[],
            llvm: &llvm,
            library_source: None,
        };
        recipe.build(&archive)?;
        if is_linux {
            link_shared(&archive, &shared)?;
        }
    }

    let mut hasher = DefaultHasher::new();
    (fs::read(&archive)?, fs::read(&shared)?).hash(&mut hasher);
    println!("cargo::rustc-env=RUNTIME_HASH={:x}", hasher.finish());
    println!("cargo::rustc-env=LLVM_PREFIX={}", llvm.display());
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-env-changed=LLVM_SYS_221_PREFIX");

    if is_linux {
        spare_relocations(&out)?;
    }

    // A pass plugin takes LLVM's symbols from the executable.
    if is_linux && env::var_os("CARGO_FEATURE_PLUGINS").is_some() {
        let cxx = ["_ZN4llvm*", "_ZNK4llvm*", "_ZT?N4llvm*"];
        // All but `LLVMInitialize*`, which would bring in every back end.
        let c = ["LLVM[A-HJ-Z]*", "LLVMI[!n]*", "LLVMIn[!i]*"];
        for pattern in cxx.iter().chain(&c) {
            println!("cargo::rustc-link-arg-bins=-Wl,--export-dynamic-symbol={pattern}");
        }
        // The compiler itself calls few of them, and the linker takes only what is asked for.
        let requests: String = c_interface(&llvm)?.iter().map(|name| format!("--undefined={name}\n")).collect();
        fs::write(out.join("c_interface"), requests)?;
        println!("cargo::rustc-link-arg-bins=-Wl,@{}", out.join("c_interface").display());
    }
    Ok(())
}

/// The functions that LLVM's C headers declare without the help of a macro. The others are in the same objects.
fn c_interface(llvm: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for directory in ["include/llvm-c", "include/llvm-c/Transforms"] {
        for entry in fs::read_dir(llvm.join(directory))? {
            let text = fs::read_to_string(entry?.path()).unwrap_or_default();
            let heads = text.split("LLVM_C_ABI").skip(1).filter_map(|declaration| Some(declaration.split_once('(')?.0));
            names.extend(heads.filter_map(|head| head.split([' ', '\n', '*']).next_back()).map(str::to_owned));
        }
    }
    names.retain(|name| name.starts_with("LLVM") && !name.contains('#'));
    Ok(names)
}

/// Relocating LLVM's tables, and binding them to the C++ library, would take a quarter of the compiler's start-up.
fn spare_relocations(out: &Path) -> Result<()> {
    println!("cargo::rustc-link-arg-bins=-no-pie");
    let linker = env::var("RUSTC_LINKER").unwrap_or("cc".into());
    let archive = PathBuf::from(runtime::run(Command::new(linker).arg("-print-file-name=libstdc++.a"))?.trim());
    if archive.is_absolute() {
        // The linker takes the archive when the first folder that has the library has no shared one.
        fs::copy(archive, out.join("libstdc++.a"))?;
        println!("cargo::rustc-link-search=native={}", out.display());
    }
    Ok(())
}

fn llvm_prefix() -> Result<String> {
    let ask = |program| runtime::run(Command::new(program).arg("--prefix"));
    Ok(ask("llvm-config-22").or_else(|_| ask("llvm-config"))?.trim().to_owned())
}

fn link_shared(archive: &Path, library: &Path) -> Result<()> {
    let script = library.with_extension("map");
    fs::write(&script, "{ local: _ZN*; _R*; rust_*; __rust*; };")?;
    let mut command = Command::new(env::var("RUSTC_LINKER").as_deref().unwrap_or("cc"));
    command.args(["-shared", "-s", "-Wl,-soname,librflang_rt.so,--gc-sections,-Bsymbolic", "-o"]).arg(library);
    command.arg(format!("-Wl,--version-script={}", script.display()));
    command.arg("-Wl,--whole-archive").arg(archive).args(["-Wl,--no-whole-archive", "-lm"]);
    runtime::run(&mut command).map(drop)
}
