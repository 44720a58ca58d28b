//! Windows with Microsoft's libraries, from any host.

mod toolset;

use std::env;
use std::path::PathBuf;

use options::table::link::MsRuntime;
use target::Arch;
use toolset::Toolset;

use super::{Link, LinkInput, Toolchain, directories_in, find_program, llvm};
use crate::job::{Arguments, Job};
use crate::{Driver, Result, resources};

/// `_MSC_VER` where no compiler can be asked.
const ASSUMED_VERSION: u32 = 1933;
/// What Rust's standard library, and so the runtime, imports.
const SYSTEM_LIBRARIES: [&str; 6] =
    ["advapi32.lib", "kernel32.lib", "ntdll.lib", "userenv.lib", "ws2_32.lib", "dbghelp.lib"];

pub struct Msvc<'a> {
    driver: &'a Driver,
    arch: Arch,
    toolset: Option<Toolset>,
}

impl<'a> Msvc<'a> {
    pub fn new(driver: &'a Driver) -> Msvc<'a> {
        let arch = driver.target.triple.arch();
        Msvc { driver, arch, toolset: Toolset::find(arch) }
    }

    fn linker(&self) -> Result<PathBuf> {
        let driver = self.driver;
        let microsoft = || {
            if self.toolset.is_none() {
                driver.console.warning("unable to find a Visual Studio installation; try a developer command prompt");
            }
            // Never plain `link`, which on Unix makes hard links.
            let in_toolset = self.toolset.as_ref().map(|toolset| toolset.programs(self.arch).join("link.exe"));
            in_toolset.filter(|path| path.exists()).unwrap_or("link.exe".into())
        };
        let requested = super::requested_linker(driver, |name| match name {
            "link" => Some(microsoft()),
            "lld" | "lld-link" => Some(find_program(driver, "lld-link").unwrap_or("lld-link".into())),
            other => find_program(driver, other),
        })?;
        Ok(requested.unwrap_or_else(microsoft))
    }

    /// The C library that `-fms-runtime-lib=` selects, and its macros.
    fn c_runtime(&self) -> (&'static str, &'static [&'static str]) {
        match self.driver.options.link.ms_runtime {
            MsRuntime::Static => ("libcmt", &["_MT"]),
            MsRuntime::StaticDebug => ("libcmtd", &["_MT", "_DEBUG"]),
            MsRuntime::Dll => ("msvcrt", &["_MT", "_DLL"]),
            MsRuntime::DllDebug => ("msvcrtd", &["_MT", "_DLL", "_DEBUG"]),
        }
    }
}

impl Toolchain for Msvc<'_> {
    fn compile_arguments(&self) -> Result<Vec<String>> {
        let (library, macros) = self.c_runtime();
        let installed = self.toolset.as_ref().filter(|_| cfg!(windows)).and_then(Toolset::compiler_version);
        let version = installed.unwrap_or(ASSUMED_VERSION);
        let mut arguments = Arguments::default();
        arguments.push(format!("--dependent-lib={library}"));
        arguments.extend(macros.iter().chain(&["_WIN32"]).map(|name| format!("-D{name}")));
        arguments.extend([format!("-D_MSC_VER={version}"), format!("-D_MSC_FULL_VER={version}00000")]);
        arguments.push_if(self.arch == Arch::X86_64, "-D_M_X64=100");
        arguments.push_if(self.arch == Arch::X86, "-D_M_IX86=600");
        arguments.push_if(self.arch == Arch::AArch64, "-D_M_ARM64=1");

        let named = env::var("INCLUDE").unwrap_or_default();
        let mut headers: Vec<_> = named.split(';').filter(|it| !it.is_empty()).map(PathBuf::from).collect();
        if headers.is_empty() {
            headers.extend(self.toolset.as_ref().map(Toolset::headers));
        }
        for directory in headers {
            arguments.push("-internal-isystem");
            arguments.push_path("", directory);
        }
        Ok(arguments.0)
    }

    fn library_directories(&self) -> Vec<PathBuf> {
        self.toolset.as_ref().map(|toolset| toolset.libraries(self.arch)).unwrap_or_default()
    }

    fn description(&self) -> Option<String> {
        self.toolset.as_ref().map(|toolset| format!("Selected MSVC toolset: {}", toolset.root.display()))
    }

    fn link(&self, link: &Link<'_>) -> Result<Job> {
        let driver = self.driver;
        let options = &self.driver.options;
        let linker = self.linker()?;
        let mut arguments = Arguments::default();
        arguments.extend([&format!("-out:{}", link.output), "-nologo"]);
        arguments.push(if options.link.shared { "-dll" } else { "-subsystem:console" });
        arguments.push_if(options.codegen.debug_info != Default::default(), "-debug");
        // The linker reads `LIB` itself.
        let system = if env::var_os("LIB").is_some() { Vec::new() } else { self.library_directories() };
        super::user_library_directories(driver).chain(system).for_each(|it| arguments.push_path("-libpath:", it));
        arguments.extend(link.inputs.iter().map(|input| match *input {
            LinkInput::Library(name) if !name.ends_with(".lib") => format!("{name}.lib"),
            LinkInput::Library(text) | LinkInput::File(text) | LinkInput::Argument(text) => text.to_owned(),
        }));
        if !options.link.no_default_libraries {
            arguments.push_path("-libpath:", super::runtime_directory(driver)?);
            arguments.push(resources::runtime_file(&driver.target.triple, false));
            arguments.push_if(options.language.has_threads(), "libomp.lib");
            if options.codegen.profile_generate.is_some() {
                arguments.push_path("", llvm::compiler_rt(driver, "profile")?);
            }
            arguments.push(format!("-defaultlib:{}", self.c_runtime().0));
            arguments.extend(SYSTEM_LIBRARIES);
        }

        let mut job = Job::new(linker, arguments);
        if let Some(toolset) = self.toolset.as_ref().filter(|_| cfg!(windows)) {
            let first = toolset.cross_programs(self.arch, crate::target::host().arch());
            job.search_path = env::join_paths(first.into_iter().chain(directories_in("PATH"))).ok();
        }
        Ok(job)
    }
}
