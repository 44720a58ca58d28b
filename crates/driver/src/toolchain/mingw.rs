//! Windows with MinGW-w64: links by running `ld` with the start-up files and the libraries of its GCC.

use std::cell::OnceCell;
use std::path::PathBuf;

use target::Arch;

use super::{Link, Toolchain, find_program, gcc, in_sysroot, llvm};
use crate::job::{Arguments, Job};
use crate::{Driver, Result, resources};

/// The default is 2 MiB, where programs count on the 8 MiB of Linux, and frames are larger here.
const STACK_BYTES: u32 = 16 << 20;
/// What Rust's standard library, and so the runtime, imports.
const SYSTEM_LIBRARIES: [&str; 6] = ["advapi32", "shell32", "user32", "userenv", "ws2_32", "ntdll"];
const C_LIBRARIES: [&str; 7] = ["mingw32", "gcc", "gcc_eh", "moldname", "mingwex", "msvcrt", "kernel32"];

pub struct Mingw<'a> {
    driver: &'a Driver,
    /// Looked for only when linking.
    gcc: OnceCell<Option<gcc::Installation>>,
}

impl<'a> Mingw<'a> {
    pub fn new(driver: &'a Driver) -> Mingw<'a> {
        Mingw { driver, gcc: OnceCell::new() }
    }

    fn gcc(&self) -> Option<&gcc::Installation> {
        self.gcc.get_or_init(|| gcc::Installation::find(self.driver)).as_ref()
    }

    fn linker(&self) -> Result<PathBuf> {
        let requested = super::requested_linker(self.driver, |name| self.tool(&format!("ld.{name}")))?;
        // MinGW's own linker reads no bitcode.
        let usual = if self.driver.options.codegen.lto.is_some() { "ld.lld" } else { "ld" };
        Ok(requested.or_else(|| self.tool(usual)).unwrap_or(usual.into()))
    }

    fn add_mode(&self, output: &str, arguments: &mut Arguments) {
        let link = &self.driver.options.link;
        let emulation = match self.driver.target.triple.arch() {
            Arch::X86 => "i386pe",
            Arch::AArch64 => "arm64pe",
            _ => "i386pep",
        };
        arguments.extend(["-m", emulation, if link.is_static || link.static_pie { "-Bstatic" } else { "-Bdynamic" }]);
        arguments.push_if(link.strip, "-s");
        if link.relocatable {
            arguments.push("-r");
        } else if link.shared {
            arguments.extend(["--shared", "-e", "DllMainCRTStartup", "--enable-auto-image-base"]);
        } else {
            arguments.push(format!("--stack={STACK_BYTES}"));
            arguments.push_if(link.export_dynamic, "--export-all-symbols");
        }
        arguments.extend(["-o", output]);
    }

    fn add_default_libraries(&self, directories: &[PathBuf], arguments: &mut Arguments) -> Result<()> {
        let options = &self.driver.options;
        let has = |name| super::find_in(directories.iter().cloned(), name).is_some();
        arguments.push_path("-L", super::runtime_directory(self.driver)?);
        // libquadmath needs the runtime's functions for the floating-point environment, and must not get MinGW's.
        arguments.push_if(has("libquadmath.a"), "-l:libquadmath.a");
        arguments.push(format!("-l{}", resources::RUNTIME));
        arguments.push_if(options.language.has_threads(), llvm::openmp_option(self.driver));
        // The archives, so that the program needs no DLL of GCC's.
        arguments.push_if(options.language.has_threads() && has("libatomic.a"), "-l:libatomic.a");
        arguments.push_if(options.hardening.stack_protector.is_some() && has("libssp.a"), "-l:libssp.a");
        if options.codegen.profile_generate.is_some() || options.codegen.coverage {
            arguments.push_path("", llvm::compiler_rt(self.driver, "profile")?);
        }
        arguments.push("--start-group");
        arguments.extend(C_LIBRARIES.iter().chain(&SYSTEM_LIBRARIES).map(|name| format!("-l{name}")));
        arguments.push("--end-group");
        Ok(())
    }
}

impl Toolchain for Mingw<'_> {
    fn compile_arguments(&self) -> Result<Vec<String>> {
        let is_wide = self.driver.target.triple.has_64_bit_addresses();
        let macros = ["_WIN32", "__MINGW32__", "_WIN64", "__MINGW64__"].into_iter().take(if is_wide { 4 } else { 2 });
        Ok(macros.map(|name| format!("-D{name}")).collect())
    }

    fn library_directories(&self) -> Vec<PathBuf> {
        let of_gcc = self.gcc().into_iter().flat_map(|gcc| {
            let for_target =
                gcc.target_directory().into_iter().flat_map(|it| [it.join("lib"), it.join("sys-root/mingw/lib")]);
            std::iter::once(gcc.directory.clone()).chain(for_target).chain(gcc.own_libraries(self.driver))
        });
        let has_sysroot = self.driver.options.toolchain.sysroot.is_some();
        of_gcc.chain(has_sysroot.then(|| in_sysroot(self.driver, "lib"))).filter(|it| it.is_dir()).collect()
    }

    fn description(&self) -> Option<String> {
        self.gcc().map(gcc::Installation::description)
    }

    fn tool(&self, name: &str) -> Option<PathBuf> {
        let driver = self.driver;
        let is_for_any_target = driver.target.is_host() || name == "ld.lld";
        super::find_by_prefix(driver, name)
            .or_else(|| find_program(driver, &format!("{}-{name}", driver.target.triple.multiarch())))
            .or_else(|| super::find_in(self.gcc()?.target_directory().map(|directory| directory.join("bin")), name))
            .or_else(|| is_for_any_target.then(|| find_program(driver, name)).flatten())
    }

    fn link(&self, link: &Link<'_>) -> Result<Job> {
        let (driver, options) = (self.driver, &self.driver.options.link);
        let directories = self.library_directories();
        let mut libraries = Arguments::default();
        if !options.no_default_libraries && !options.relocatable {
            self.add_default_libraries(&directories, &mut libraries)?;
        }
        let add_start_files = |names: &[&str], arguments: &mut Arguments| {
            let mut wanted = names.iter().filter(|_| !options.no_start_files && !options.relocatable);
            wanted.try_for_each(|name| gcc::start_file(driver, name, &directories).map(|path| arguments.push(path)))
        };

        let mut arguments = Arguments::default();
        self.add_mode(link.output, &mut arguments);
        add_start_files(&[if options.shared { "dllcrt2.o" } else { "crt2.o" }, "crtbegin.o"], &mut arguments)?;
        let searched = super::user_library_directories(driver).chain(directories.iter().cloned());
        searched.for_each(|directory| arguments.push_path("-L", directory));
        arguments.extend(link.unix_inputs());
        arguments.extend(libraries.0);
        // It makes the processor flush subnormal numbers to zero, which a library must not impose on its users.
        let is_fast = !options.shared && driver.options.float.is_fast();
        add_start_files(if is_fast { &["crtfastmath.o", "crtend.o"] } else { &["crtend.o"] }, &mut arguments)?;
        Ok(Job::new(self.linker()?, arguments))
    }
}
