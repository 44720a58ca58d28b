//! Rust's name for a target, and its standard library.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use target::{Arch, Triple};

use crate::{Result, find_on_path, runtime, target_directory};

const LIBRARY_SOURCE: &str = "lib/rustlib/src/rust/library";

fn ask_rustc(arguments: &[&str]) -> Result<String> {
    Ok(runtime::run(Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).args(arguments))?.trim().to_owned())
}

pub fn host() -> Result<String> {
    ask_rustc(&["--print", "host-tuple"])
}

pub fn name_of(triple: &Triple) -> Result<String> {
    let name = triple.library_name();
    let (arch, system) = name.split_once('-').unwrap_or_default();
    let arch = if triple.arch() == Arch::RiscV64 { "riscv64gc" } else { arch };
    let is_it =
        |known: &&str| ["unknown", "pc", "apple"].iter().any(|vendor| *known == format!("{arch}-{vendor}-{system}"));
    let found = ask_rustc(&["--print", "target-list"])?.lines().find(is_it).map(str::to_owned);
    found.ok_or_else(|| format!("Rust has no target like '{triple}'").into())
}

/// None if the target's standard library is there, or rustup can add it. Otherwise the source to build it from.
pub fn library_source(target: &str) -> Result<Option<PathBuf>> {
    let is_built =
        || ask_rustc(&["--print", "target-libdir", "--target", target]).is_ok_and(|it| PathBuf::from(it).is_dir());
    let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    let version = ask_rustc(&["--version"])?.split(' ').nth(1).unwrap_or_default().to_owned();
    let prefix = target_directory().join(format!("cross/rust-src-{version}"));
    let sources =
        [PathBuf::from(ask_rustc(&["--print", "sysroot"])?), prefix.clone()].map(|it| it.join(LIBRARY_SOURCE));
    let source = || sources.iter().find(|source| source.join("Cargo.lock").is_file()).cloned();

    // A source of our own means that rustup has been tried.
    if is_built() || !prefix.is_dir() && succeeds(Command::new("rustup").args(["target", "add", target])) {
        return Ok(None);
    }
    if source().is_none()
        && !succeeds(Command::new("rustup").args(["component", "add", "rust-src"]))
        && let Some(micromamba) = find_on_path("micromamba")
    {
        let package = format!("rust-src={version}");
        let create = ["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge", &package, "--prefix"];
        runtime::run(Command::new(micromamba).args(create).arg(&prefix))?;
    }
    let advice = || format!("Rust's library for {target} is missing; install it, or rust-src {version}").into();
    source().map(Some).ok_or_else(advice)
}
