//! Links the built-in libraries and runs LLVM's optimisation pipeline.

use std::ffi::CStr;
use std::path::{Path, PathBuf};

use abi::program::{ALLOCATE, FREE, FREE_SIZED, TRY_ALLOCATE};
use inkwell::llvm_sys::linker::LLVMLinkModules2;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;

use super::machine::vector_library_number;
use super::{Llvm, Machine, bitcode_of, read_module, retarget};
use crate::platform::System;
use crate::remarks::OwnRemark;
use crate::{Error, FloatEnvironment, Lto, OptLevel, Options, Profile, Result, Sanitizer, VectorLibrary, shim};

impl Llvm {
    /// Does nothing the second time.
    pub fn optimize(&mut self, machine: &Machine, options: &Options, remarks: &[OwnRemark]) -> Result<()> {
        if std::mem::replace(&mut self.is_optimized, true) {
            return Ok(());
        }
        options.record.iter().try_for_each(|record| self.start_record(record, remarks))?;
        options.linked_bitcode.iter().try_for_each(|path| self.link_whole(path, machine))?;
        options.builtin_bitcode.iter().try_for_each(|path| self.link_library(path, &read(path)?, machine))?;
        options
            .device_primitives
            .iter()
            .try_for_each(|text| self.link_library(Path::new("primitives"), text.as_bytes(), machine))?;

        let profile = options.profile.as_ref().map(profile_path).transpose()?;
        let profile = profile.map(|path| shim::c_string(&path.to_string_lossy()));
        let plugins: Vec<_> = options.plugins.iter().map(|plugin| plugin.entry).collect();
        let level = options.level;
        let tuning = &options.tuning;
        let is_thorough = matches!(level, OptLevel::O2 | OptLevel::O3 | OptLevel::Os);
        let allocator = [&ALLOCATE, &TRY_ALLOCATE, &FREE, &FREE_SIZED].map(|function| shim::c_string(function.symbol));
        let pipeline = shim::Pipeline {
            level: level as i32,
            lto: match options.lto {
                None => 0,
                Some(Lto::Full) => 1,
                Some(Lto::Thin) => 2,
            },
            vectorize_loops: tuning.vectorize_loops.unwrap_or(is_thorough),
            vectorize_slp: tuning.vectorize_slp.unwrap_or(is_thorough || level == OptLevel::Oz),
            unroll_loops: tuning.unroll_loops.unwrap_or(is_thorough),
            interchange_loops: tuning.interchange_loops,
            fuse_loops: tuning.fuse_loops,
            version_loops: tuning.version_loops.unwrap_or(true),
            prefetch: tuning.prefetch.unwrap_or(true),
            keeps_exceptions: options.environment != FloatEnvironment::Ignored,
            vector_library: vector_library_number(tuning.vector_library),
            is_library_portable: tuning.vector_library == VectorLibrary::Glibc,
            log_passes: options.debug_pass_manager,
            generate_profile: matches!(options.profile, Some(Profile::Generate(_))),
            profile: profile.as_deref().map_or(std::ptr::null(), CStr::as_ptr),
            plugins: plugins.as_ptr(),
            plugin_count: plugins.len(),
            allocator: allocator.each_ref().map(|name| name.as_ptr()),
        };
        // SAFETY: everything that the pipeline points to outlives the call.
        unsafe { shim::rflang_optimize(self.module.as_mut_ptr(), machine.llvm.as_mut_ptr(), &pipeline) };
        options.sanitizer.iter().try_for_each(|&sanitizer| self.sanitize(sanitizer, machine))?;
        if options.fat_objects {
            let for_linker = self.module.clone();
            finish(&for_linker, machine, options, true);
            let bitcode = bitcode_of(&for_linker, options);
            // SAFETY: the module is alive, and the bytes are copied.
            unsafe { shim::rflang_embed_bitcode(self.module.as_mut_ptr(), bitcode.as_ptr(), bitcode.len()) };
        } else if options.lto.is_some() {
            finish(&self.module, machine, options, true);
        }
        self.check("Could not optimize the module")
    }

    fn sanitize(&self, sanitizer: Sanitizer, machine: &Machine) -> Result<()> {
        let (name, passes) = match sanitizer {
            Sanitizer::Address => ("address", "asan"),
            Sanitizer::Thread => ("thread", "tsan-module,function(tsan)"),
        };
        if machine.platform.system != System::Elf {
            return Err(Error::not_yet_implemented(&format!("-fsanitize={name} for the target '{}'", machine.triple)));
        }
        self.module
            .run_passes(passes, &machine.llvm, PassBuilderOptions::create())
            .map_err(|text| Error::new(text.to_string()))
    }

    fn read_library(&self, path: &Path, bytes: &[u8], machine: &Machine) -> Result<Module<'static>> {
        let name = path.to_string_lossy();
        // SAFETY: the callers consume it while the context is alive.
        let library = unsafe { read_module(&self.context, &name, bytes) }
            .map_err(|message| Error::new(link_failure(path)).with_details(vec![message]))?;
        let invalid = |text: String| {
            Error::new(link_failure(path))
                .with_details(vec![crate::Message::new(crate::Severity::Error, text.trim_end())])
        };
        library.verify().map_err(|text| invalid(text.to_string()))?;
        retarget(&library, machine);
        Ok(library)
    }

    fn link_whole(&self, path: &Path, machine: &Machine) -> Result<()> {
        let library = std::mem::ManuallyDrop::new(self.read_library(path, &read(path)?, machine)?);
        // SAFETY: both are in the same context, and the library is taken over. A failure is reported as a diagnostic.
        unsafe { LLVMLinkModules2(self.module.as_mut_ptr(), library.as_mut_ptr()) };
        self.check(&link_failure(path))
    }

    fn link_library(&self, path: &Path, bytes: &[u8], machine: &Machine) -> Result<()> {
        let library = std::mem::ManuallyDrop::new(self.read_library(path, bytes, machine)?);
        // SAFETY: both are in the same context, and the shim takes the library over.
        unsafe { shim::rflang_link_what_is_used(self.module.as_mut_ptr(), library.as_mut_ptr()) };
        self.check(&link_failure(path))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| Error::new(format!("could not open '{}': {error}", path.display())))
}

fn link_failure(path: &Path) -> String {
    format!("cannot link the bitcode library '{}'", path.display())
}

/// Verifies the calls that pass vectors, and keeps the back end or the linker from raising false exceptions.
pub(super) fn finish(module: &Module<'_>, machine: &Machine, options: &Options, is_for_linker: bool) {
    let keeps_exceptions = options.environment != FloatEnvironment::Ignored;
    // SAFETY: both are alive.
    unsafe { shim::rflang_finish(module.as_mut_ptr(), machine.llvm.as_mut_ptr(), keeps_exceptions, is_for_linker) };
}

fn profile_path(profile: &Profile) -> Result<PathBuf> {
    match profile {
        Profile::Generate(folder) => Ok(folder.clone().unwrap_or_default().join("default_%m.profraw")),
        Profile::Use(path) => {
            let path = if path.is_dir() { path.join("default.profdata") } else { path.clone() };
            match std::fs::File::open(&path) {
                Ok(_) => Ok(path),
                Err(error) => Err(Error::new(format!("cannot read the profile '{}': {error}", path.display()))),
            }
        }
    }
}
