//! GNU/Linux: links by running `ld` with the start-up files of the C library and of GCC.

use std::cell::OnceCell;
use std::path::PathBuf;

use options::table::codegen::{Lto, OptLevel};
use options::table::link::{LinkItem, SupportLibrary};
use target::{Arch, Triple};

use super::{Libgfortran, Link, Toolchain, find_in, find_program, gcc, in_sysroot, llvm};
use crate::job::{Arguments, Job};
use crate::{Driver, Result};

/// libgfortran refers to these weakly, and calls them all once a program has any, as ours do.
const THREAD_FUNCTIONS: &str = "cond_broadcast cond_destroy cond_init cond_wait create getspecific join key_create key_delete \
    mutex_destroy mutex_init mutex_lock mutex_trylock mutex_unlock rwlock_rdlock rwlock_unlock rwlock_wrlock self setspecific";

pub struct Gnu<'a> {
    driver: &'a Driver,
    /// Looked for only when linking.
    gcc: OnceCell<Option<gcc::Installation>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Product {
    Object,
    SharedLibrary,
    Program { is_static: bool, is_pie: bool },
}

impl<'a> Gnu<'a> {
    pub fn new(driver: &'a Driver) -> Gnu<'a> {
        Gnu { driver, gcc: OnceCell::new() }
    }

    fn gcc(&self) -> Option<&gcc::Installation> {
        self.gcc.get_or_init(|| gcc::Installation::find(self.driver)).as_ref()
    }

    fn product(&self) -> Product {
        let link = &self.driver.options.link;
        let pic = self.driver.options.target.pic;
        // Code for a fixed address cannot go into a position-independent program.
        let pie_by_default = !link.is_static && pic.is_none_or(|pic| pic.level > 0);
        match () {
            () if link.relocatable => Product::Object,
            () if link.shared => Product::SharedLibrary,
            () if link.static_pie => Product::Program { is_static: true, is_pie: true },
            () => Product::Program { is_static: link.is_static, is_pie: link.pie.unwrap_or(pie_by_default) },
        }
    }

    fn linker(&self) -> Result<PathBuf> {
        let requested = super::requested_linker(self.driver, |name| self.tool(&format!("ld.{name}")))?;
        Ok(requested.or_else(|| self.tool("ld")).unwrap_or("ld".into()))
    }

    /// The files that go before and after everything else.
    fn start_files(&self, product: Product) -> (Vec<&'static str>, Vec<&'static str>) {
        let options = &self.driver.options;
        let (entry, begin, end) = match product {
            _ if options.link.no_start_files => return Default::default(),
            Product::Object => return Default::default(),
            Product::SharedLibrary => (None, "crtbeginS.o", "crtendS.o"),
            Product::Program { is_static: true, is_pie: true } => (Some("rcrt1.o"), "crtbeginS.o", "crtendS.o"),
            Product::Program { is_static: false, is_pie: true } => (Some("Scrt1.o"), "crtbeginS.o", "crtendS.o"),
            Product::Program { is_static: true, is_pie: false } => (Some("crt1.o"), "crtbeginT.o", "crtend.o"),
            Product::Program { is_static: false, is_pie: false } => (Some("crt1.o"), "crtbegin.o", "crtend.o"),
        };
        let entry = match entry {
            Some("rcrt1.o") if options.codegen.gprof => Some("grcrt1.o"),
            Some(_) if options.codegen.gprof => Some("gcrt1.o"),
            _ => entry,
        };
        // It makes the processor flush subnormal numbers to zero, which a library must not impose on its users.
        let has_fast_math = self.gcc().is_some_and(|gcc| gcc.directory.join("crtfastmath.o").exists());
        let fast_math = (entry.is_some() && options.float.is_fast() && has_fast_math).then_some("crtfastmath.o");
        (entry.into_iter().chain(["crti.o", begin]).collect(), fast_math.into_iter().chain([end, "crtn.o"]).collect())
    }

    fn add_mode(&self, product: Product, arguments: &mut Arguments) {
        let options = &self.driver.options;
        let triple = &self.driver.target.triple;
        arguments.extend(options.toolchain.sysroot.iter().map(|root| format!("--sysroot={root}")));
        arguments.extend(["--hash-style=gnu", "--build-id", "--eh-frame-hdr"]);
        let (emulation, loader) = emulation_and_loader(triple).unzip();
        emulation.inspect(|name| arguments.extend(["-m", name]));
        match product {
            Product::Object => arguments.push("-r"),
            Product::SharedLibrary => arguments.push("-shared"),
            Product::Program { is_static: true, is_pie: false } => arguments.push("-static"),
            Product::Program { is_static: true, is_pie: true } => {
                arguments.extend(["-static", "-pie", "--no-dynamic-linker", "-z", "text"]);
            }
            Product::Program { is_static: false, is_pie } => {
                arguments.push_if(is_pie, "-pie");
                loader.inspect(|path| arguments.extend(["-dynamic-linker", path]));
            }
        }
        arguments.push_if(options.link.export_dynamic, "--export-dynamic");
        arguments.push_if(options.link.strip, "-s");
        // GNU ld would shorten references to common blocks that are out of reach.
        arguments.push_if(triple.arch() == Arch::X86_64 && crate::target::has_large_data(options), "--no-relax");
    }

    fn add_lto(&self, mode: Lto, is_lld: bool, arguments: &mut Arguments) -> Result<()> {
        let code = &self.driver.options.codegen;
        match llvm::linker_plugin(self.driver) {
            _ if is_lld => arguments.push_if(code.fat_objects, "--fat-lto-objects"),
            // Such objects link as they are.
            Err(_) if code.fat_objects => return Ok(()),
            plugin => {
                arguments.push("-plugin");
                arguments.push_path("", plugin?);
            }
        }
        let level = match code.level {
            Some(OptLevel::O0) => 0,
            Some(OptLevel::O1) => 1,
            Some(OptLevel::O3) => 3,
            _ => 2,
        };
        arguments.push(format!("-plugin-opt=O{level}"));
        // As without LTO, where `codegen` allows for much THREADPRIVATE data.
        arguments.push_if(self.driver.target.triple.arch() == Arch::AArch64, "-plugin-opt=-tls-size=32");
        arguments.push_if(mode == Lto::Thin, "-plugin-opt=thinlto");
        arguments.extend(code.lto_partitions.map(|count| format!("-plugin-opt=lto-partitions={count}")));
        Ok(())
    }

    /// It replaces `malloc`, so it comes first. A shared library finds it in the program.
    fn add_sanitizer(
        &self,
        (option, library): (&str, &str),
        product: Product,
        arguments: &mut Arguments,
    ) -> Result<()> {
        match product {
            Product::Program { is_static: true, .. } => {
                return Err(format!("'-fsanitize={option}' cannot link statically"));
            }
            Product::Program { .. } => arguments.extend(["--export-dynamic", "--whole-archive"]),
            Product::SharedLibrary | Product::Object => return Ok(()),
        }
        arguments.push_path("", llvm::compiler_rt(self.driver, library)?);
        arguments.extend(["--no-whole-archive", "-lrt", "-lresolv"]);
        Ok(())
    }

    fn add_libgfortran(
        &self,
        product: Product,
        wants: Libgfortran,
        directories: &[PathBuf],
        arguments: &mut Arguments,
    ) {
        let has = |name: &str| find_in(directories.iter().cloned(), name).is_some();
        let is_static = matches!(product, Product::Program { is_static: true, .. });
        // Without gfortran itself, a system has only the versioned files.
        let library = |name: &str, version: u8| match format!("lib{name}.so.{version}") {
            file if !is_static && !has(&format!("lib{name}.so")) && has(&file) => format!("-l:{file}"),
            _ => format!("-l{name}"),
        };
        if wants.is_linked && is_static {
            arguments.extend(abi::gfortran::WEAKLY_LINKED.map(|name| format!("-u_gfortran_{name}")));
            arguments.extend(THREAD_FUNCTIONS.split_whitespace().map(|name| format!("-upthread_{name}")));
        }
        arguments.push_if(wants.is_linked, &library("gfortran", 5));
        let has_libquadmath = has(if is_static { "libquadmath.a" } else { "libquadmath.so.0" });
        if has_libquadmath && (wants.may_call_libquadmath || wants.is_linked && is_static) {
            arguments.extend(["--as-needed", &library("quadmath", 0), "--no-as-needed"]);
        }
    }

    /// The runtime sees gfortran's statements first, and then finds libgfortran's functions among the shared libraries.
    /// It goes before the inputs: a shared library may hold it too, and `--defsym` cannot name a symbol in one.
    fn add_interception(&self, product: Product, arguments: &mut Arguments) {
        if !matches!(product, Product::Program { is_static: false, .. }) || self.driver.options.link.shared_runtime {
            return;
        }
        for name in abi::gfortran::INTERCEPTED {
            let own = format!("{}{name}", abi::gfortran::INTERCEPTOR);
            arguments.extend([format!("-u{own}"), format!("--defsym=_gfortran_{name}={own}")]);
        }
        arguments.push(format!("-l{}", crate::resources::RUNTIME));
    }

    /// The images need the runtime to see some calls of MPI and of C first, and the search for leaks those of C. As above,
    /// it goes before the inputs.
    fn add_interposition(&self, product: Product, arguments: &mut Arguments) {
        use abi::images::{HEAP_INTERCEPTED, MANY_IMAGES, MPI_INTERCEPTED};
        let options = &self.driver.options;
        let Product::Program { is_static, .. } = product else { return };
        let many_images = options.language.many_images;
        if many_images {
            arguments.extend([format!("--defsym={MANY_IMAGES}=1"), format!("--export-dynamic-symbol={MANY_IMAGES}")]);
        }
        if is_static || options.link.shared_runtime || options.link.no_default_libraries {
            return;
        }
        // A sanitizer has the heap to itself.
        let of_heap = HEAP_INTERCEPTED.into_iter().filter(|_| !options.checks.addresses && !options.checks.threads);
        let of_mpi = MPI_INTERCEPTED.into_iter().filter(|_| many_images);
        let of_mpi = of_mpi.flat_map(|(name, own)| [(name.to_owned(), own), (format!("P{name}"), own)]);
        for (name, own) in of_mpi.chain(of_heap.map(|(name, own)| (name.to_owned(), own))) {
            arguments.extend([
                format!("-u{own}"),
                format!("--defsym={name}={own}"),
                format!("--export-dynamic-symbol={name}"),
            ]);
        }
        // Libraries then use the program's copy of the runtime, even if they are loaded later.
        arguments.extend([
            format!("--export-dynamic-symbol={}*", abi::version::PREFIX),
            format!("-l{}", crate::resources::RUNTIME),
        ]);
    }

    fn add_default_libraries(&self, product: Product, has_fir: bool, arguments: &mut Arguments) -> Result<()> {
        let options = &self.driver.options;
        let directories = self.library_directories();
        super::add_unix_runtimes(self.driver, &directories, arguments)?;
        // After ours, whose `CFI_` functions then serve both, unless the user has named it.
        let is_named = |item: &LinkItem| matches!(item, LinkItem::Library(name) if name.contains("flang_rt"));
        if has_fir && !options.link.items.iter().any(is_named) {
            arguments.push_path("", llvm::flang_runtime(self.driver)?);
        }
        // An atomic update of a value wider than a register is a call, of libatomic or of compiler-rt.
        let has_libatomic =
            find_in(directories, "libatomic.a").is_some() || options.actions.dry_run && self.gcc().is_none();
        if options.language.has_threads()
            && has_libatomic
            && options.link.support_library != Some(SupportLibrary::CompilerRt)
        {
            arguments.extend(["--as-needed", "-latomic", "--no-as-needed"]);
        }
        if options.codegen.profile_generate.is_some() {
            arguments.push("-u__llvm_profile_runtime");
        }
        if options.codegen.profile_generate.is_some() || options.codegen.coverage {
            arguments.push_path("", llvm::compiler_rt(self.driver, "profile")?);
        }
        arguments.push("-lm");
        let is_static = matches!(product, Product::Program { is_static: true, .. });
        let mut support = Arguments::default();
        match options.link.support_library {
            Some(SupportLibrary::CompilerRt) => support.push_path("", llvm::compiler_rt(self.driver, "builtins")?),
            Some(SupportLibrary::Libgcc) | None => support.push("-lgcc"),
        }
        // The runtime unwinds the stack for backtraces.
        match is_static || options.link.static_libgcc {
            true => support.push("-lgcc_eh"),
            false => support.extend(["--as-needed", "-lgcc_s", "--no-as-needed"]),
        }
        arguments.push_if(is_static, "--start-group");
        arguments.extend(&support.0);
        // Before glibc 2.34, the runtime needs these beside libc.
        arguments.extend(["-lpthread", "-ldl", "-lc"]);
        arguments.extend(if is_static { vec!["--end-group".to_owned()] } else { support.0 });
        Ok(())
    }
}

impl Toolchain for Gnu<'_> {
    fn library_directories(&self) -> Vec<PathBuf> {
        let multiarch = self.driver.target.triple.multiarch();
        let of_gcc = self.gcc().into_iter().flat_map(|gcc| {
            let for_target = gcc.target_directory().into_iter().flat_map(|it| [it.join("lib64"), it.join("lib")]);
            std::iter::once(gcc.directory.clone()).chain(for_target).chain(gcc.own_libraries(self.driver))
        });
        let is_32_bits =
            matches!(self.driver.target.triple.arch(), Arch::X86 | Arch::Arm | Arch::PowerPc | Arch::RiscV32);
        let sized = if is_32_bits { "lib32" } else { "lib64" };
        let mut system = vec![format!("lib/{multiarch}"), format!("usr/lib/{multiarch}")];
        // The host's own libraries are of no use to another target.
        if self.driver.target.is_host() || self.driver.options.toolchain.sysroot.is_some() {
            system.extend([sized.to_owned(), format!("usr/{sized}"), "lib".to_owned(), "usr/lib".to_owned()]);
        }
        of_gcc.chain(system.iter().map(|path| in_sysroot(self.driver, path))).filter(|it| it.is_dir()).collect()
    }

    fn description(&self) -> Option<String> {
        self.gcc().map(gcc::Installation::description)
    }

    fn tool(&self, name: &str) -> Option<PathBuf> {
        let driver = self.driver;
        let options = &driver.options.toolchain;
        let is_foreign = !driver.target.is_host();
        let has_own_gcc = is_foreign || options.gcc_toolchain.is_some() || options.gcc_install_directory.is_some();
        let in_gcc = || find_in(self.gcc()?.target_directory().map(|directory| directory.join("bin")), name);
        let for_target = || find_program(driver, &format!("{}-{name}", driver.target.triple.multiarch()));
        super::find_by_prefix(driver, name)
            .or_else(|| has_own_gcc.then(in_gcc).flatten())
            .or_else(|| is_foreign.then(for_target).flatten())
            // The host's linker may know other targets, but its assembler does not.
            .or_else(|| (is_foreign && name == "as").then(|| format!("{}-as", driver.target.triple.multiarch()).into()))
            .or_else(|| find_program(driver, name))
    }

    fn link_image(&self, object: &str, output: &str) -> Result<Job> {
        let mut arguments = Arguments::default();
        self.add_mode(Product::SharedLibrary, &mut arguments);
        arguments.extend(["-Bsymbolic", "--no-undefined", "-o", output, object]);
        self.library_directories().iter().for_each(|directory| arguments.push_path("-L", directory));
        arguments.extend(["-lm", "-lc", "-lgcc"]);
        Ok(Job::new(self.linker()?, arguments))
    }

    fn link(&self, link: &Link<'_>) -> Result<Job> {
        let options = &self.driver.options;
        let product = self.product();
        let linker = self.linker()?;
        let directories = self.library_directories();
        let mut libraries = Arguments::default();
        if product != Product::Object && !options.link.no_default_libraries {
            self.add_libgfortran(product, link.wants.libgfortran, &directories, &mut libraries);
            self.add_default_libraries(product, link.wants.flang_runtime, &mut libraries)?;
        }
        let (before, after) = self.start_files(product);
        let find_all = |names: Vec<&str>| -> Result<Vec<_>> {
            names.into_iter().map(|name| gcc::start_file(self.driver, name, &directories)).collect()
        };

        let mut arguments = Arguments::default();
        self.add_mode(product, &mut arguments);
        arguments.extend(["-o", link.output]);
        arguments.extend(find_all(before)?);
        // A system directory may have another libomp than the chosen one.
        let has_libomp = options.language.has_threads() && !options.link.no_default_libraries;
        let of_libomp = has_libomp.then(|| llvm::openmp(self.driver, &directories).ok()?.directory).flatten();
        let searched = super::user_library_directories(self.driver).chain(of_libomp).chain(directories.iter().cloned());
        searched.for_each(|directory| arguments.push_path("-L", directory));
        if let Some(mode) = options.codegen.lto {
            self.add_lto(mode, linker.to_string_lossy().contains("lld"), &mut arguments)?;
        }
        if options.checks.addresses {
            self.add_sanitizer(("address", "asan"), product, &mut arguments)?;
        } else if options.checks.threads {
            self.add_sanitizer(("thread", "tsan"), product, &mut arguments)?;
        }
        if link.wants.libgfortran.is_intercepted && !options.link.no_default_libraries {
            self.add_interception(product, &mut arguments);
        }
        if options.language.many_images || options.checks.leaks {
            self.add_interposition(product, &mut arguments);
        }
        arguments.extend(link.unix_inputs());
        arguments.extend(libraries.0);
        arguments.extend(find_all(after)?);
        Ok(Job::new(linker, arguments))
    }
}

/// The linker's name for the target, and the program that loads its executables.
fn emulation_and_loader(triple: &Triple) -> Option<(&'static str, String)> {
    let hard_float = triple.environment().ends_with("hf");
    let little_endian = !triple.is_big_endian();
    let (emulation, glibc, musl) = match triple.arch() {
        Arch::X86_64 => ("elf_x86_64", "/lib64/ld-linux-x86-64.so.2", "x86_64"),
        Arch::X86 => ("elf_i386", "/lib/ld-linux.so.2", "i386"),
        Arch::AArch64 if triple.is_big_endian() => ("aarch64linuxb", "/lib/ld-linux-aarch64_be.so.1", "aarch64_be"),
        Arch::AArch64 => ("aarch64linux", "/lib/ld-linux-aarch64.so.1", "aarch64"),
        Arch::Arm if hard_float => ("armelf_linux_eabi", "/lib/ld-linux-armhf.so.3", "armhf"),
        Arch::Arm => ("armelf_linux_eabi", "/lib/ld-linux.so.3", "arm"),
        Arch::PowerPc64 if little_endian => ("elf64lppc", "/lib64/ld64.so.2", "powerpc64le"),
        Arch::PowerPc64 => ("elf64ppc", "/lib64/ld64.so.1", "powerpc64"),
        Arch::PowerPc => ("elf32ppclinux", "/lib/ld.so.1", "powerpc"),
        Arch::RiscV32 => ("elf32lriscv", "/lib/ld-linux-riscv32-ilp32d.so.1", "riscv32"),
        Arch::RiscV64 => ("elf64lriscv", "/lib/ld-linux-riscv64-lp64d.so.1", "riscv64"),
        Arch::Nvptx | Arch::Other => return None,
    };
    let is_musl = triple.environment().starts_with("musl");
    Some((emulation, if is_musl { format!("/lib/ld-musl-{musl}.so.1") } else { glibc.to_owned() }))
}
