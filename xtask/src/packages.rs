//! The Debian and Ubuntu packages that building and testing need.

use std::io::IsTerminal;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Result, execute, find_on_path, runtime};

pub const LLVM_PREFIX: &str = "/usr/lib/llvm-22";

pub const BUILD: &[&str] = &[
    "g++",
    "llvm-22-dev",
    "libmlir-22-dev",
    "mlir-22-tools",
    "libpolly-22-dev",
    "libclang-22-dev",
    "clang-22",
    "libomp-22-dev",
    "libzstd-dev",
    "zlib1g-dev",
];

pub const TEST: &[&str] = &[
    "python3",
    "llvm-22-tools",
    "llvm-22-linker-tools",
    "libclang-rt-22-dev",
    "lld-22",
    "liboffload-22-dev",
    "liblapack-dev",
];

/// Installs those that are missing, or says how to.
pub fn install(packages: &[&str]) -> Result<()> {
    // Whoever names an LLVM of their own manages it too.
    if crate::llvm() != Path::new(LLVM_PREFIX) {
        return Ok(());
    }
    if find_on_path("apt-get").is_none() {
        return match Path::new(LLVM_PREFIX).is_dir() {
            true => Ok(()),
            false => {
                Err("install LLVM 22 with MLIR and libclang, and set LLVM_SYS_221_PREFIX, MLIR_SYS_220_PREFIX and \
                          TABLEGEN_220_PREFIX to its prefix"
                    .into())
            }
        };
    }
    let missing: Vec<_> = packages.iter().copied().filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let list = missing.join(" ");
    let Some(prefix) = as_root() else {
        let command = format!("sudo apt-get update && sudo apt-get install --no-install-recommends {list}");
        return Err(format!("some packages are missing. Install them, and try again:\n\n    {command}\n").into());
    };
    eprintln!("Installing {list}");
    let apt = |arguments: &[&str]| {
        let words = [prefix, &["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"], arguments].concat();
        execute(Command::new(words[0]).args(&words[1..]))
    };
    // One source that cannot be reached need not be one that these packages come from.
    if let Err(error) = apt(&["update"]) {
        eprintln!("warning: {error}");
    }
    apt(&[&["install", "--yes", "--no-install-recommends"], &missing[..]].concat()).map_err(|error| {
        format!("{error}. If this release has no LLVM 22, add the LLVM project's apt repository, and try again").into()
    })
}

fn is_installed(package: &str) -> bool {
    let output = Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}", package]).output();
    output.is_ok_and(|output| output.stdout.starts_with(b"installed"))
}

/// The words that run a command as root, if there is a way.
fn as_root() -> Option<&'static [&'static str]> {
    if runtime::run(Command::new("id").arg("-u")).is_ok_and(|user| user.trim() == "0") {
        return Some(&[]);
    }
    let may_ask = std::io::stdin().is_terminal();
    let probe = Command::new("sudo").args((!may_ask).then_some("-n")).arg("true").stderr(Stdio::null()).status();
    probe.is_ok_and(|status| status.success()).then_some(&["sudo"])
}
