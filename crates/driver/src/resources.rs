//! The runtime library and the headers: installed beside the executable, or else unpacked from it into a cache.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use target::Triple;

use crate::Result;

/// The runtime's name, as `-l` takes it.
pub const RUNTIME: &str = "rflang_rt";

static ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.a"));
/// Empty except on Linux.
static SHARED_LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.so"));
const HEADERS: [(&str, &str); 2] = [
    ("omp_lib.h", frontend::OMP_LIB_HEADER),
    ("ISO_Fortran_binding.h", include_str!("../../runtime/include/ISO_Fortran_binding.h")),
];

/// Meson has `cc` or `c++` link a program with Fortran in it. It passes our library directories, but not our runtime. Those
/// compilers end every dynamic link with `-lgcc_s`, so this linker script of that name brings the runtime in if it is needed.
const FOR_C_LINKS: &str = "GROUP ( -lrflang_rt AS_NEEDED ( -lm ) libgcc_s.so.1 -lgcc )\n";

/// With `-fopenmp` they add `-lgomp`. libomp has its entry points too, and one program must have one such library.
const FOR_C_LINKS_WITH_OPENMP: &str = "INPUT ( libomp.so.5 )\n";

pub struct Resources {
    directory: OnceCell<Result<PathBuf>>,
}

impl Resources {
    /// `named` is the value of `-resource-dir`.
    pub fn find(named: Option<&str>) -> Resources {
        Resources { directory: named.map_or_else(OnceCell::new, |named| OnceCell::from(Ok(named.into()))) }
    }

    pub fn directory(&self) -> Result<&Path> {
        self.directory.get_or_init(|| installed().map_or_else(unpacked, Ok)).as_deref().map_err(Clone::clone)
    }

    /// Where a target's runtime is, if there is one. The shared library lies apart, or `-l` would prefer it.
    pub fn runtime_directory(&self, triple: &Triple, shared: bool) -> Result<PathBuf> {
        Ok(runtime_directory(self.directory()?, triple, shared))
    }
}

/// Where [`FOR_C_LINKS`] and [`FOR_C_LINKS_WITH_OPENMP`] are.
pub fn directories_for_c_links(resources: &Path, triple: &Triple) -> [PathBuf; 2] {
    ["for-c-links", "for-c-links-with-openmp"].map(|name| runtime_directory(resources, triple, false).join(name))
}

fn runtime_directory(resources: &Path, triple: &Triple, shared: bool) -> PathBuf {
    let directory = resources.join("lib").join(triple.library_name());
    if shared { directory.join("shared") } else { directory }
}

pub fn runtime_file(triple: &Triple, shared: bool) -> String {
    match (triple.is_msvc(), shared) {
        (true, _) => format!("{RUNTIME}.lib"),
        (false, false) => format!("lib{RUNTIME}.a"),
        (false, true) => format!("lib{RUNTIME}.{}", if triple.is_macos() { "dylib" } else { "so" }),
    }
}

pub fn executable() -> PathBuf {
    env::current_exe().unwrap_or_else(|_| "rflang".into())
}

pub fn executable_directory() -> PathBuf {
    executable().parent().map(Path::to_owned).unwrap_or_default()
}

fn installed() -> Option<PathBuf> {
    Some(executable_directory().parent()?.join("lib/rflang")).filter(|directory| directory.is_dir())
}

fn unpacked() -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (env!("RUNTIME_HASH"), HEADERS, FOR_C_LINKS, FOR_C_LINKS_WITH_OPENMP).hash(&mut hasher);
    let name = format!("{}-{:016x}", options::VERSION, hasher.finish());
    let unpack_in = |cache: PathBuf| {
        let directory = cache.join(&name);
        if directory.is_dir() { Ok(directory) } else { unpack(&cache, &directory).map(|()| directory) }
    };
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = named.or_else(|| Some(env::home_dir()?.join(".cache")));
    let found = usual.and_then(|cache| unpack_in(cache.join("rflang")).ok());
    found.map_or_else(|| private_temporary_directory().and_then(unpack_in), Ok).map_err(|error| {
        let reason = frontend::output::reason(&error);
        format!("cannot unpack the runtime library: {reason}; set XDG_CACHE_HOME to a writable directory")
    })
}

/// Fills a directory of another name first, so that no compiler sees half of it.
fn unpack(cache: &Path, directory: &Path) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    let staging = frontend::output::temporary_directory(cache)?;
    let root = staging.path().join("resources");
    let write = |folder: PathBuf, name: &str, bytes: &[u8]| {
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), bytes))
    };
    for (name, text) in HEADERS {
        write(root.join("include"), name, text.as_bytes())?;
    }
    let host = crate::target::host();
    for (shared, bytes) in [(false, ARCHIVE), (true, SHARED_LIBRARY)].into_iter().filter(|(_, it)| !it.is_empty()) {
        write(runtime_directory(&root, &host, shared), &runtime_file(&host, shared), bytes)?;
    }
    if host.is_linux() {
        let [plain, with_openmp] = directories_for_c_links(&root, &host);
        write(plain, "libgcc_s.so", FOR_C_LINKS.as_bytes())?;
        write(with_openmp, "libgomp.so", FOR_C_LINKS_WITH_OPENMP.as_bytes())?;
    }
    // Another compiler may have been quicker.
    fs::rename(root, directory).or_else(|error| if directory.is_dir() { Ok(()) } else { Err(error) })
}

/// For a user with no writable home. What is in it gets linked into programs, so nobody else may own it.
#[cfg(unix)]
fn private_temporary_directory() -> io::Result<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};

    let user = rustix::process::geteuid().as_raw();
    let directory = env::temp_dir().join(format!("rflang-cache-{user}"));
    fs::DirBuilder::new().recursive(true).mode(0o700).create(&directory)?;
    let metadata = fs::symlink_metadata(&directory)?;
    if !metadata.is_dir() || metadata.uid() != user || metadata.mode() & 0o022 != 0 {
        return Err(io::Error::other(format!("'{}' is not private", directory.display())));
    }
    Ok(directory)
}

#[cfg(not(unix))]
fn private_temporary_directory() -> io::Result<PathBuf> {
    Ok(env::temp_dir().join("rflang-cache"))
}
