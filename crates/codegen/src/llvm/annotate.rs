//! Records the options in a module that has just come from MLIR, where the back end and the linker will find them.

use std::ffi::CStr;

use abi::check::Reach;
use inkwell::GlobalVisibility;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::{FlagBehavior, Linkage};
use inkwell::values::{AsValueRef, GlobalValue};
use rustc_hash::FxHashSet;

use super::machine::large_data_threshold;
use super::{Llvm, Machine};
use crate::platform::{Architecture, System};
use crate::{CodeModel, DebugLevel, FramePointer, OptLevel, Options, RelocationModel, Visibility, shim};

/// How the linker reconciles the flags of two modules: values of `llvm::Module::ModFlagBehavior`.
#[derive(Clone, Copy)]
pub(super) enum Merge {
    Error = 1,
    Max = 7,
    Min = 8,
}

impl Llvm {
    pub(super) fn annotate(&self, machine: &Machine, options: &Options) {
        let attributes = self.function_attributes(machine, options);
        let nounwind = (!options.may_unwind).then(|| self.enum_attribute("nounwind", 0));
        let never_inline = self.enum_attribute("noinline", 0);
        let always_inline = self.enum_attribute("alwaysinline", 0);
        let bind_early = self.enum_attribute("nonlazybind", 0);
        let is_executable = self.is_for_executable(options);
        for function in self.module.get_functions() {
            let is_defined = function.count_basic_blocks() > 0;
            for &attribute in if is_defined { &attributes[..] } else { &[] }.iter().chain(&nounwind) {
                function.add_attribute(AttributeLoc::Function, attribute);
            }
            if options.tuning.no_inlining
                && is_defined
                && function.get_enum_attribute(AttributeLoc::Function, always_inline.get_enum_kind_id()).is_none()
            {
                function.add_attribute(AttributeLoc::Function, never_inline);
            }
            if options.target.no_plt && !is_defined && function.get_intrinsic_id() == 0 {
                function.add_attribute(AttributeLoc::Function, bind_early);
            }
            // The linker makes the calls direct in a position-independent program.
            self.settle_linkage(
                function.as_global_value(),
                options.target.relocation_model == RelocationModel::Static,
                machine,
            );
        }
        self.module.get_globals().for_each(|global| self.settle_linkage(global, is_executable, machine));
        self.describe_checks();
        if machine.platform.system == System::Windows {
            self.spell_openmp_for_windows();
        }
        self.set_flags(is_executable, machine, options);
        self.name_libraries(machine, options);
    }

    /// libomp has `OMP_GET_WTIME` there for `omp_get_wtime_`. OpenMP reserves such names, and a definition follows suit.
    fn spell_openmp_for_windows(&self) {
        for function in self.module.get_functions() {
            let name = function.get_name().to_string_lossy().into_owned();
            if let Some(name) = name.strip_suffix('_').filter(|it| it.starts_with("omp_") || it.starts_with("kmp_")) {
                function.as_global_value().set_name(&name.to_uppercase());
            }
        }
    }

    fn describe_checks(&self) {
        // The attribute has two bits, to read and to write, for the arguments' memory, and then two for what is out of sight.
        const READ: u64 = 1;
        const BOTH: u64 = 3;
        for (function, reach) in abi::check::REACHES {
            let Some(function) = self.module.get_function(function.symbol) else { continue };
            let (arguments, own) = match reach {
                Reach::OnlyLooks => (READ, READ),
                Reach::Nothing => (0, BOTH),
                Reach::Arguments => (BOTH, BOTH),
            };
            for (name, value) in [("memory", own << 2 | arguments), ("willreturn", 0), ("nounwind", 0)] {
                function.add_attribute(AttributeLoc::Function, self.enum_attribute(name, value));
            }
        }
    }

    /// `-fPIE` is the default, and CMake 3.25 and fpm link such objects into shared libraries too, as flang lets them.
    fn is_for_executable(&self, options: &Options) -> bool {
        let has_main = self.module.get_function("main").is_some_and(|main| main.count_basic_blocks() > 0);
        (options.target.pic_is_pie && has_main) || options.target.relocation_model == RelocationModel::Static
    }

    pub(super) fn enum_attribute(&self, name: &str, value: u64) -> Attribute {
        self.context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), value)
    }

    fn function_attributes(&self, machine: &Machine, options: &Options) -> Vec<Attribute> {
        let frame_pointer = match options.target.frame_pointer {
            FramePointer::None => "",
            FramePointer::Reserved => "reserved",
            FramePointer::NonLeaf => "non-leaf",
            FramePointer::NonLeafNoReserve => "non-leaf-no-reserve",
            FramePointer::All => "all",
        };
        let is_x86_baseline = machine.platform.architecture == Architecture::X86_64 && machine.cpu == "x86-64";
        let tune_cpu =
            if options.target.tune_cpu.is_empty() && is_x86_baseline { "generic" } else { &options.target.tune_cpu };
        let fast = options.fast_math;
        let when = |is_so: bool| if is_so { "true" } else { "" };
        let texts = [
            ("frame-pointer", frame_pointer),
            ("disable-tail-calls", when(options.tuning.no_tail_calls)),
            ("no-infs-fp-math", when(fast.no_infinities)),
            ("no-nans-fp-math", when(fast.no_nans)),
            ("no-signed-zeros-fp-math", when(fast.no_signed_zeros)),
            ("reciprocal-estimates", options.tuning.reciprocal_estimates.as_deref().unwrap_or_default()),
            ("target-cpu", &machine.cpu),
            ("tune-cpu", tune_cpu),
            ("target-features", &machine.features.join(",")),
            ("prefer-vector-width", options.tuning.prefer_vector_width.as_deref().unwrap_or_default()),
        ];
        // Asynchronous unwind tables let debuggers and profilers walk the stack from any instruction.
        let scale = options.target.vector_scale.map(|(least, greatest)| u64::from(least) << 32 | u64::from(greatest));
        let switches = [
            ("vscale_range", scale.unwrap_or(0), scale.is_some()),
            ("uwtable", 2, machine.platform.system != System::Cuda),
            ("optsize", 0, matches!(options.level, OptLevel::Os | OptLevel::Oz)),
            ("sanitize_address", 0, options.sanitizer == Some(crate::Sanitizer::Address)),
            ("sanitize_thread", 0, options.sanitizer == Some(crate::Sanitizer::Thread)),
            ("minsize", 0, options.level == OptLevel::Oz),
        ];
        let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
        let switches = switches.into_iter().filter(|&(.., wanted)| wanted);
        (texts.map(|(name, text)| self.context.create_string_attribute(name, text)))
            .chain(switches.map(|(name, value, _)| self.enum_attribute(name, value)))
            .chain(self.instrumentation_attributes(options))
            .collect()
    }

    pub(super) fn set_visibility(&self, visibility: Visibility, exported: &FxHashSet<String>) {
        let visibility = match visibility {
            Visibility::Default => return,
            Visibility::Hidden => GlobalVisibility::Hidden,
            Visibility::Protected => GlobalVisibility::Protected,
        };
        let functions = self.module.get_functions().map(|function| function.as_global_value());
        for global in functions.chain(self.module.get_globals()).filter(|global| !global.is_declaration()) {
            let is_exempt = matches!(global.get_linkage(), Linkage::Internal | Linkage::Private | Linkage::Common)
                || self.stands_for_common(global);
            if !is_exempt && !exported.contains(&*global.get_name().to_string_lossy()) {
                global.set_visibility(visibility);
            }
        }
    }

    /// Thread-local storage has no common symbols, and a weak one takes their place.
    fn stands_for_common(&self, global: GlobalValue<'_>) -> bool {
        let variable = || self.module.get_global(&global.get_name().to_string_lossy());
        global.get_linkage() == Linkage::WeakAny && variable().is_some_and(|it| it.is_thread_local())
    }

    fn settle_linkage(&self, global: GlobalValue<'_>, is_executable: bool, machine: &Machine) {
        if global.is_declaration() {
            return;
        }
        let linkage = global.get_linkage();
        let system = machine.platform.system;
        // MinGW's linker takes a wrong offset for a weak symbol in thread-local storage.
        let is_weak_on_windows = system == System::Windows && self.stands_for_common(global);
        if (linkage == Linkage::LinkOnceODR || is_weak_on_windows)
            && matches!(system, System::Elf | System::Windows)
            && global.get_comdat().is_none()
        {
            global.set_comdat(self.module.get_or_insert_comdat(&global.get_name().to_string_lossy()));
        }
        // Nothing can take the place of a definition in an executable, so it needs no indirection.
        if system == System::Elf && is_executable && matches!(linkage, Linkage::External | Linkage::LinkOnceODR) {
            // SAFETY: the value is a global of the module.
            unsafe { shim::rflang_set_dso_local(global.as_value_ref()) };
        }
    }

    pub(super) fn set_flag(&self, merge: Merge, key: &CStr, value: u8) {
        // SAFETY: the module is alive, and the key is copied.
        unsafe { shim::rflang_set_module_flag(self.module.as_mut_ptr(), merge as i32, key.as_ptr(), value.into()) };
    }

    fn set_flags(&self, is_executable: bool, machine: &Machine, options: &Options) {
        let target = &options.target;
        if target.pic_level > 0 {
            self.set_flag(Merge::Min, c"PIC Level", target.pic_level);
            // The flag would give these an address that only an executable can have.
            let has_thread_locals = self.module.get_globals().any(|global| global.is_thread_local());
            if target.pic_is_pie && (is_executable || !has_thread_locals) {
                self.set_flag(Merge::Max, c"PIE Level", target.pic_level);
            }
        }
        if target.code_model != CodeModel::Small {
            self.set_flag(Merge::Error, c"Code Model", target.code_model as u8);
        }
        if let Some(bytes) =
            large_data_threshold(target).filter(|_| machine.platform.architecture == Architecture::X86_64)
        {
            let value = self.module.get_context().i64_type().const_int(bytes.into(), false);
            self.module.add_basic_value_flag("Large Data Threshold", FlagBehavior::Error, value);
        }
        if let Some(text) = &options.command_line {
            self.add_text("llvm.commandline", text);
        }
        if target.no_plt {
            self.set_flag(Merge::Max, c"RtLibUseGOT", 1);
        }
        if options.debug.level != DebugLevel::None {
            let usual = match machine.platform.system {
                // Valgrind 3.19 cannot read what LLVM writes for version 5.
                System::Elf | System::Darwin => Some(4),
                System::Cuda => Some(2),
                System::Windows if machine.platform.is_mingw => Some(4),
                // Translation has asked for CodeView.
                System::Windows => None,
            };
            if let Some(version) = options.debug.dwarf_version.or(usual) {
                self.set_flag(Merge::Max, c"Dwarf Version", version);
            }
        }
    }

    fn name_libraries(&self, machine: &Machine, options: &Options) {
        for library in &options.dependent_libraries {
            let (key, text) = match machine.platform.system {
                System::Windows if library.contains(' ') => {
                    ("llvm.linker.options", format!("/DEFAULTLIB:\"{library}\""))
                }
                System::Windows => ("llvm.linker.options", format!("/DEFAULTLIB:{library}")),
                System::Darwin => ("llvm.linker.options", format!("-l{library}")),
                System::Elf | System::Cuda => ("llvm.dependent-libraries", library.clone()),
            };
            self.add_text(key, &text);
        }
    }

    /// Adds to a list in the module's metadata.
    pub(super) fn add_text(&self, list: &str, text: &str) {
        let context = self.module.get_context();
        let node = context.metadata_node(&[context.metadata_string(text).into()]);
        self.module.add_global_metadata(list, &node).expect("the metadata is a node");
    }
}
