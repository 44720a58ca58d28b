//! NVIDIA GPUs: finds a CUDA installation, whose libdevice gives PTX code its mathematical functions, and whose
//! ptxas assembles it.

use std::path::{Path, PathBuf};

use frontend::offload::Device;
use options::table::actions::Phase;

use super::{Link, Toolchain, directories_in, in_sysroot, subdirectories};
use crate::job::{Arguments, Job};
use crate::{Driver, Result};

/// The libdevice of CUDA 9 and later. Earlier releases have one for each kind of GPU.
const UNIFIED_LIBDEVICE: &str = "libdevice.10.bc";
const OLD_VERSIONS: [&str; 3] = ["8.0", "7.5", "7.0"];

pub struct Installation {
    directory: PathBuf,
    libdevice: Option<PathBuf>,
}

impl Installation {
    pub fn find(driver: &Driver) -> Option<Installation> {
        let needs_libdevice = !driver.options.toolchain.no_gpu_library;
        candidates(driver).into_iter().find_map(|directory| {
            let libdevice = libdevice(&directory);
            let is_complete = ["bin", "include"].iter().all(|part| directory.join(part).is_dir());
            (is_complete && (libdevice.is_some() || !needs_libdevice)).then_some(Installation { directory, libdevice })
        })
    }

    fn version(&self) -> String {
        let header = std::fs::read(self.directory.join("include/cuda.h")).unwrap_or_default();
        let number = String::from_utf8_lossy(&header).lines().find_map(|line| {
            match line.trim_start().strip_prefix('#')?.split_whitespace().collect::<Vec<_>>()[..] {
                ["define", "CUDA_VERSION", number, ..] => number.parse::<u32>().ok(),
                _ => None,
            }
        });
        match number {
            Some(number) => format!("{}.{}", number / 1000, number % 1000 / 10),
            None if self.libdevice.as_ref().is_some_and(|file| file.ends_with(UNIFIED_LIBDEVICE)) => "unknown".into(),
            None => "7.0".into(),
        }
    }

    pub fn description(&self) -> String {
        format!("Found CUDA installation: {}, version {}", self.directory.display(), self.version())
    }
}

fn candidates(driver: &Driver) -> Vec<PathBuf> {
    let options = &driver.options.toolchain;
    if let Some(directory) = &options.cuda_path {
        return vec![directory.into()];
    }
    if driver.target.triple.is_windows() {
        let toolkit = in_sysroot(driver, "Program Files/NVIDIA GPU Computing Toolkit/CUDA");
        return OLD_VERSIONS.iter().map(|version| toolkit.join(format!("v{version}"))).collect();
    }
    let mut found = Vec::new();
    if !options.cuda_ignore_environment {
        // Distributions put `ptxas` in `/usr/bin`, and `/usr` is no installation for having `bin` and `include`.
        found.extend(around_ptxas().filter(|directory| directory.join("nvvm/libdevice").is_dir()));
    }
    found.push(in_sysroot(driver, "usr/local/cuda"));
    found.extend(OLD_VERSIONS.iter().map(|version| in_sysroot(driver, &format!("usr/local/cuda-{version}"))));
    if ["/".as_ref(), in_sysroot(driver, "").as_path()]
        .iter()
        .any(|root: &&Path| root.join("etc/debian_version").exists())
    {
        found.push(in_sysroot(driver, "usr/lib/cuda"));
    }
    found
}

fn around_ptxas() -> Option<PathBuf> {
    let name = format!("ptxas{}", std::env::consts::EXE_SUFFIX);
    let program = super::find_in(directories_in("PATH"), &name)?.canonicalize().ok()?;
    program.parent().filter(|directory| directory.ends_with("bin"))?.parent().map(Path::to_owned)
}

fn libdevice(installation: &Path) -> Option<PathBuf> {
    let is_old = |name: &str| name.starts_with("libdevice.compute_") && name.ends_with(".bc");
    let files = subdirectories(&installation.join("nvvm/libdevice"));
    let files = files.filter(|(name, _)| name == UNIFIED_LIBDEVICE || is_old(name));
    files.max_by_key(|(name, _)| (name == UNIFIED_LIBDEVICE, name.clone())).map(|(_, path)| path)
}

/// None if the options say to do without.
pub fn libdevice_to_link(driver: &Driver) -> Result<Option<PathBuf>> {
    match Installation::find(driver).and_then(|installation| installation.libdevice) {
        _ if driver.options.toolchain.no_gpu_library => Ok(None),
        Some(file) => Ok(Some(file)),
        None => Err("cannot find libdevice; name a CUDA installation with '--cuda-path=', or pass '-nogpulib' to \
                     build without it"
            .to_owned()),
    }
}

/// For an `-fc1` job that writes a GPU's code.
pub fn libdevice_arguments(driver: &Driver) -> Result<Vec<String>> {
    let file = if driver.options.actions.phase < Phase::Assembly { None } else { libdevice_to_link(driver)? };
    Ok(file.into_iter().flat_map(|file| ["-mlink-builtin-bitcode".to_owned(), file.display().to_string()]).collect())
}

/// The job that makes a GPU's own code of PTX. Unless the driver links, other files may define some of its symbols.
pub fn assembler(driver: &Driver, gpu: &Device, ptx: &str, output: &str) -> Result<Job> {
    let own = Installation::find(driver).map(|it| it.directory.join("bin/ptxas")).filter(|path| path.is_file());
    let program = own.or_else(|| super::find_program(driver, "ptxas"));
    let program = program.or_else(|| driver.options.actions.dry_run.then(|| "ptxas".into()));
    let program = program.ok_or("cannot find ptxas; name a CUDA installation with '--cuda-path='")?;
    let mut arguments = Arguments::default();
    arguments.extend(["-m64", "--gpu-name", &gpu.processor, "--output-file", output, ptx]);
    arguments.push_if(driver.options.actions.phase != Phase::Link, "--compile-only");
    Ok(Job::new(program, arguments))
}

pub struct Cuda<'a>(pub &'a Driver);

const ONLY_ASSEMBLY: &str = "code for NVIDIA GPUs ends as PTX: compile with '-S', and assemble that with ptxas";

impl Toolchain for Cuda<'_> {
    fn compile_arguments(&self) -> Result<Vec<String>> {
        let options = &self.0.options;
        if options.actions.phase >= Phase::Object && !options.actions.emit_llvm {
            return Err(ONLY_ASSEMBLY.to_owned());
        }
        libdevice_arguments(self.0)
    }

    fn link(&self, _: &Link<'_>) -> Result<Job> {
        Err(ONLY_ASSEMBLY.to_owned())
    }
}
