//! Finds the GCC installation whose start-up files and support libraries a GNU link uses.

use std::path::{Path, PathBuf};

use target::Triple;

use super::{find_in, find_program, in_sysroot, subdirectories};
use crate::{Driver, Result};

/// A directory `PREFIX/lib/gcc/TRIPLE/VERSION`.
pub struct Installation {
    pub directory: PathBuf,
    /// Those among which it was chosen, itself included.
    pub candidates: Vec<PathBuf>,
}

impl Installation {
    pub fn find(driver: &Driver) -> Option<Installation> {
        let options = &driver.options.toolchain;
        if let Some(directory) = &options.gcc_install_directory {
            return Some(Installation { directory: directory.into(), candidates: Vec::new() });
        }
        let prefixes = match &options.gcc_toolchain {
            Some(prefix) => vec![PathBuf::from(prefix)],
            None => [in_sysroot(driver, "usr"), in_sysroot(driver, "")]
                .into_iter()
                .chain(mingw_on_path(driver))
                .chain(["/usr".into()])
                .collect(),
        };
        let serves = |name: &str| match &options.gcc_triple {
            Some(wanted) => name == wanted,
            None => serves(name, &driver.target.triple),
        };
        prefixes.iter().find_map(|prefix| {
            let triples = ["lib/gcc", "lib64/gcc", "lib/gcc-cross"].map(|it| prefix.join(it));
            let triples = triples.iter().flat_map(|it| subdirectories(it)).filter(|(name, _)| serves(name));
            let versions = triples.flat_map(|(_, directory)| subdirectories(&directory));
            let complete = versions.filter(|(_, directory)| directory.join("crtbegin.o").exists());
            let mut found: Vec<_> = complete.collect();
            found.sort_by(|one, other| one.1.cmp(&other.1));
            // Of equal versions, the first.
            let directory = found.iter().rev().max_by_key(|(name, _)| version(name))?.1.clone();
            Some(Installation { directory, candidates: found.into_iter().map(|(_, directory)| directory).collect() })
        })
    }

    /// For `-v`.
    pub fn description(&self) -> String {
        let found = self.candidates.iter().map(|it| format!("Found candidate GCC installation: {}\n", it.display()));
        format!("{}Selected GCC installation: {}", found.collect::<String>(), self.directory.display())
    }

    /// The triple as this GCC spells it, which also names its binutils.
    pub fn triple(&self) -> Option<&str> {
        self.directory.parent()?.file_name()?.to_str()
    }

    /// `PREFIX/lib64` and `PREFIX/lib`, where a GCC that is not the system's has libgcc_s and its other libraries.
    pub fn own_libraries(&self, driver: &Driver) -> Vec<PathBuf> {
        let prefix = self.directory.ancestors().nth(4).filter(|_| driver.target.is_host());
        let is_the_systems = |prefix: &Path| {
            [in_sysroot(driver, "usr"), in_sysroot(driver, ""), "/usr".into()].iter().any(|it| it == prefix)
        };
        prefix.filter(|it| !is_the_systems(it)).into_iter().flat_map(|it| [it.join("lib64"), it.join("lib")]).collect()
    }

    /// `PREFIX/TRIPLE`, where a cross compiler has the target's C library and its own tools.
    pub fn target_directory(&self) -> Option<PathBuf> {
        Some(self.directory.join("../../../..").join(self.triple()?))
    }
}

/// MinGW has no usual place on Windows or macOS.
fn mingw_on_path(driver: &Driver) -> Option<PathBuf> {
    let triple = Some(&driver.target.triple).filter(|triple| triple.is_mingw())?;
    Some(find_program(driver, &format!("{}-gcc", triple.multiarch()))?.ancestors().nth(2)?.to_owned())
}

/// One of the objects that start a program, such as `crtbegin.o`.
pub fn start_file(driver: &Driver, name: &str, directories: &[PathBuf]) -> Result<String> {
    let triple = &driver.target.triple;
    let prefixes = driver.options.toolchain.prefixes.iter().map(PathBuf::from);
    let packages = match () {
        () if driver.target.is_host() => "gcc libc6-dev".to_owned(),
        () if triple.is_mingw() => "gcc-mingw-w64".to_owned(),
        () => format!("gcc-{}", triple.multiarch().replace('_', "-")),
    };
    match find_in(prefixes.chain(directories.iter().cloned()), name) {
        Some(path) => Ok(path.display().to_string()),
        None if driver.options.actions.dry_run => Ok(name.to_owned()),
        None => Err(format!(
            "cannot find '{name}' for target '{triple}'; install a C toolchain for it (on Debian and Ubuntu: apt-get \
             install {packages}), or name one with '--sysroot=' or '--gcc-toolchain='"
        )),
    }
}

/// Whether a GCC named `x86_64-linux-gnu` or `x86_64-redhat-linux` is for the target.
fn serves(name: &str, target: &Triple) -> bool {
    let Some((arch, _)) = name.split_once('-') else { return false };
    let same_arch = target.with_arch_name(arch).multiarch() == target.multiarch();
    if target.is_mingw() {
        return same_arch && name.contains("mingw");
    }
    let environment = target.environment();
    same_arch
        && name.contains("linux")
        && name.contains("musl") == environment.starts_with("musl")
        && name.ends_with("hf") == environment.ends_with("hf")
        && !name.ends_with("x32")
}

fn version(name: &str) -> Vec<u32> {
    name.split(|c: char| !c.is_ascii_digit()).map_while(|part| part.parse().ok()).collect()
}
