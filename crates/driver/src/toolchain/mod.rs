//! What differs between systems: where their tools and libraries are, and how they link.

pub mod cuda;
mod darwin;
mod gcc;
mod generic;
mod gnu;
mod llvm;
mod mingw;
mod msvc;

use std::env;
use std::path::{Path, PathBuf};

use target::Arch;

use crate::job::{Arguments, Job};
use crate::{Driver, Result, resources};

pub struct Link<'a> {
    pub output: &'a str,
    /// In the order of the command line.
    pub inputs: Vec<LinkInput<'a>>,
    pub wants: Wants,
}

/// What the inputs of a link need of other compilers' runtimes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Wants {
    pub libgfortran: Libgfortran,
    /// One of them was compiled from FIR.
    pub flang_runtime: bool,
}

impl std::ops::BitOrAssign for Wants {
    fn bitor_assign(&mut self, other: Wants) {
        self.libgfortran.is_linked |= other.libgfortran.is_linked;
        self.libgfortran.is_intercepted |= other.libgfortran.is_intercepted;
        self.libgfortran.may_call_libquadmath |= other.libgfortran.may_call_libquadmath;
        self.flang_runtime |= other.flang_runtime;
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Libgfortran {
    pub is_linked: bool,
    /// It does input or output, or draws random numbers.
    pub is_intercepted: bool,
    /// gfortran's code calls libquadmath itself for the functions of `real(16)`, such as `sinq`.
    pub may_call_libquadmath: bool,
}

pub enum LinkInput<'a> {
    File(&'a str),
    /// For the linker itself.
    Argument(&'a str),
    Library(&'a str),
}

impl Link<'_> {
    /// The inputs as Unix linkers take them.
    fn unix_inputs(&self) -> impl Iterator<Item = String> {
        self.inputs.iter().map(|input| match input {
            LinkInput::File(text) | LinkInput::Argument(text) => (*text).to_owned(),
            LinkInput::Library(name) => format!("-l{name}"),
        })
    }
}

pub trait Toolchain {
    /// What the system adds to each `-fc1` job.
    fn compile_arguments(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Where the system's libraries are.
    fn library_directories(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// What was found, for `-v`.
    fn description(&self) -> Option<String> {
        None
    }

    /// A program of the target's binutils, such as `as`. None leaves it to `PATH`.
    fn tool(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    fn link(&self, link: &Link<'_>) -> Result<Job>;

    /// Makes the library that libomptarget's host plugin loads.
    fn link_image(&self, _object: &str, _output: &str) -> Result<Job> {
        Err("not yet implemented: offloading from this target".to_owned())
    }
}

pub fn for_target(driver: &Driver) -> Box<dyn Toolchain + '_> {
    let triple = &driver.target.triple;
    match () {
        () if triple.arch() == Arch::Nvptx => Box::new(cuda::Cuda(driver)),
        () if triple.is_macos() => Box::new(darwin::Darwin(driver)),
        () if triple.is_msvc() => Box::new(msvc::Msvc::new(driver)),
        () if triple.is_mingw() => Box::new(mingw::Mingw::new(driver)),
        () if triple.is_linux() => Box::new(gnu::Gnu::new(driver)),
        () => Box::new(generic::Generic(driver)),
    }
}

/// The lines of `-v` about installations.
pub fn describe(driver: &Driver, toolchain: &dyn Toolchain) -> Vec<String> {
    let cuda = cuda::Installation::find(driver).map(|found| found.description());
    toolchain.description().into_iter().chain(cuda).collect()
}

/// The directories in a variable such as `PATH`.
fn directories_in(variable: &str) -> Vec<PathBuf> {
    let value = env::var_os(variable).unwrap_or_default();
    env::split_paths(&value).filter(|directory| !directory.as_os_str().is_empty()).collect()
}

fn subdirectories(directory: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
}

/// An absolute path of the target's file system.
fn in_sysroot(driver: &Driver, path: &str) -> PathBuf {
    let sysroot = driver.options.toolchain.sysroot.as_deref().filter(|root| !root.is_empty());
    Path::new(sysroot.unwrap_or("/")).join(path)
}

pub fn find_in(directories: impl IntoIterator<Item = PathBuf>, name: &str) -> Option<PathBuf> {
    directories.into_iter().map(|directory| directory.join(name)).find(|path| path.exists())
}

pub fn program_directories(driver: &Driver) -> impl Iterator<Item = PathBuf> {
    let prefixes = driver.options.toolchain.prefixes.iter().map(PathBuf::from);
    prefixes.chain(directories_in("PATH")).chain([llvm::prefix().join("bin")])
}

pub fn find_program(driver: &Driver, name: &str) -> Option<PathBuf> {
    find_by_prefix(driver, name)
        .or_else(|| find_in(program_directories(driver), &format!("{name}{}", env::consts::EXE_SUFFIX)))
}

/// By `-B`, which names a directory or else the start of a path.
fn find_by_prefix(driver: &Driver, name: &str) -> Option<PathBuf> {
    let name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let path = |prefix: &String| {
        if Path::new(prefix).is_dir() { Path::new(prefix).join(&name) } else { (prefix.clone() + &name).into() }
    };
    driver.options.toolchain.prefixes.iter().map(path).find(|path| path.is_file())
}

/// The linker that `--ld-path=` or `-fuse-ld=` asks for. `program` gives the file name for a word such as `lld`.
fn requested_linker(driver: &Driver, program: impl Fn(&str) -> Option<PathBuf>) -> Result<Option<PathBuf>> {
    let link = &driver.options.link;
    let by_path = |path: &str| match path.contains(std::path::is_separator) {
        true => Some(PathBuf::from(path)).filter(|path| path.is_file()),
        false => find_program(driver, path),
    };
    let (found, written) = match (&link.linker_path, link.linker.as_deref()) {
        (Some(path), _) => (by_path(path), format!("--ld-path={path}")),
        (None, None | Some("" | "ld")) => return Ok(None),
        (None, Some(path)) if Path::new(path).is_absolute() => (by_path(path), format!("-fuse-ld={path}")),
        (None, Some(name)) => (program(name), format!("-fuse-ld={name}")),
    };
    found.map(Some).ok_or(format!("invalid linker name in argument '{written}'"))
}

/// The directories of `-L`, and then of `LIBRARY_PATH` unless the target is foreign.
pub fn user_library_directories(driver: &Driver) -> impl Iterator<Item = PathBuf> {
    let from_environment = if driver.target.is_host() { directories_in("LIBRARY_PATH") } else { Vec::new() };
    driver.options.link.library_directories.iter().map(PathBuf::from).chain(from_environment)
}

/// The directory that has the Fortran runtime for the target: the compiler's own, or else one of `-L`.
fn runtime_directory(driver: &Driver) -> Result<PathBuf> {
    let triple = &driver.target.triple;
    let shared = driver.options.link.shared_runtime;
    if shared && triple.is_mingw() {
        return Err(format!("not yet implemented: the runtime as a shared library for target '{triple}'"));
    }
    let own = driver.resources.runtime_directory(triple, shared);
    let file = resources::runtime_file(triple, shared);
    let mut candidates = own.iter().cloned().chain(user_library_directories(driver));
    match candidates.find(|directory| directory.join(&file).exists()) {
        Some(directory) => Ok(directory),
        None if driver.options.actions.dry_run || own.is_err() => own,
        None => Err(format!(
            "no runtime library ({file}) for target '{triple}'; build it in rflang's source tree with \
             'cargo xtask runtime {triple}', or name its directory with -L"
        )),
    }
}

/// Adds the Fortran runtime, and OpenMP's if it is wanted, as Unix linkers take them. `system` are the directories
/// that the linker searches anyway.
fn add_unix_runtimes(driver: &Driver, system: &[PathBuf], arguments: &mut Arguments) -> Result<()> {
    let link = &driver.options.link;
    let add_directory = |arguments: &mut Arguments, directory: &Path, by_default: bool| {
        arguments.push_path("-L", directory);
        if link.add_rpath.unwrap_or(by_default) {
            arguments.push("-rpath");
            arguments.push_path("", directory);
        }
    };
    add_directory(arguments, &runtime_directory(driver)?, link.shared_runtime);
    arguments.push(format!("-l{}", resources::RUNTIME));
    if driver.options.language.has_threads() {
        let library = llvm::openmp(driver, system)?;
        library.directory.inspect(|directory| add_directory(arguments, directory, library.needs_rpath));
        arguments.push(library.option);
    }
    // It crashes if no image has been handed to it.
    if crate::offload::adds_images(driver) {
        llvm::offloading(driver, system)?.inspect(|directory| add_directory(arguments, directory, true));
        arguments.push("-lomptarget");
    }
    Ok(())
}
