//! The libraries of another target that only some tests need. They are unpacked, and never installed.

use std::fs;
use std::path::Path;
use std::process::Command;

use target::Triple;

use crate::{Result, runtime};

/// Each package, and the start of the names of the libraries that are taken from it.
const OF_DEBIAN: [(&str, &str); 2] = [("libomp5-19", "libomp.so"), ("libsleef3", "libsleefgnuabi.so")];

/// Does nothing the second time.
pub fn fetch(triple: &Triple, libraries: &Path) -> Result<()> {
    let (scratch, done) = (libraries.join("packages"), libraries.join("fetched"));
    if done.exists() {
        return Ok(());
    }
    match triple.multiarch().as_str() {
        "x86_64-w64-mingw32" => from_conda_forge(&scratch, libraries)?,
        "aarch64-linux-gnu" => from_debian(&scratch, libraries)?,
        _ => return Err("no source of them is known".into()),
    }
    fs::remove_dir_all(scratch)?;
    Ok(fs::write(done, "")?)
}

fn from_conda_forge(prefix: &Path, libraries: &Path) -> Result<()> {
    let create = ["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge", "--platform", "win-64"];
    runtime::run(Command::new("micromamba").args(create).args(["llvm-openmp=22", "--prefix"]).arg(prefix))?;
    Ok(fs::copy(prefix.join("Library/bin/libomp.dll"), libraries.join("libomp.dll")).map(drop)?)
}

/// With lists of its own, so that the system learns of no other architecture.
fn from_debian(scratch: &Path, libraries: &Path) -> Result<()> {
    fs::create_dir_all(scratch.join("lists/partial"))?;
    let apt = |arguments: &[&str]| {
        let places = [("Dir::State::Lists", "lists"), ("Dir::Cache", ".")];
        let mut apt = Command::new("apt-get");
        apt.args(places.map(|(name, folder)| format!("-o{name}={}", scratch.join(folder).display())));
        apt.args(["-oDir::State::status=/dev/null", "-oAPT::Architecture=arm64", "-oAPT::Architectures=arm64"]);
        runtime::run(apt.args(arguments).current_dir(scratch))
    };
    // One source that cannot be reached need not be one that these packages come from.
    _ = apt(&["update"]);
    for (package, library) in OF_DEBIAN {
        apt(&["download", package])?;
        let find =
            |pattern: &str| runtime::run(Command::new("find").arg(scratch).args(["-type", "f", "-name", pattern]));
        runtime::run(
            Command::new("dpkg-deb").arg("--extract").arg(find(&format!("{package}_*.deb"))?.trim()).arg(scratch),
        )?;
        let file = find(&format!("{library}.*"))?;
        let version =
            file.rsplit(".so.").next().and_then(|numbers| numbers.trim().split('.').next()).unwrap_or_default();
        // One name for the linker, and one for the loader.
        for name in [library.to_owned(), format!("{library}.{version}")] {
            fs::copy(file.trim(), libraries.join(name))?;
        }
    }
    Ok(())
}
