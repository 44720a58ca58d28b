//! The target machine that the options describe.

use std::ffi::{CStr, c_char};
use std::sync::Once;

use ::target::{Arch, Triple};
use inkwell::llvm_sys::error_handling::LLVMInstallFatalErrorHandler;
use inkwell::llvm_sys::target_machine::{self as sys, LLVMCodeGenOptLevel, LLVMRelocMode};
use inkwell::targets::TargetMachine;

use crate::message::Inbox;
use crate::platform::{Architecture, Platform, System};
use crate::{
    CodeModel, Error, Message, OptLevel, Options, RelocationModel, Result, Severity, TargetOptions, VectorLibrary,
    shim, target,
};

pub struct Machine {
    pub(super) llvm: TargetMachine,
    /// As the user wrote it.
    pub triple: String,
    pub data_layout: String,
    pub(crate) platform: Platform,
    pub cpu: String,
    pub features: Vec<String>,
    /// Empty where LLVM knows only one.
    pub abi: String,
}

impl Machine {
    pub fn new(options: &Options) -> Result<Machine> {
        exit_on_fatal_errors();
        let wanted = &options.target;
        let triple = if wanted.triple.is_empty() { target::host_triple() } else { wanted.triple.clone() };
        let back_end = target::find(&triple)?;
        let normalized = target::normalize_triple(&triple);
        let platform = Platform::new(&normalized);
        check_names(&triple, options)?;
        let cpu = if wanted.cpu.is_empty() { baseline_cpu(&platform) } else { &wanted.cpu }.to_owned();
        let mut features = wanted.features.clone();
        if platform.architecture == Architecture::RiscV64 && wanted.cpu.is_empty() && features.is_empty() {
            features = ["+m", "+a", "+f", "+d", "+c"].map(String::from).to_vec();
        }

        check_for_target(&Triple::new(normalized.clone()), options)?;
        let abi = choose_abi(&normalized, &platform, &features, &wanted.abi)?;

        let [c_triple, c_cpu, c_features, c_abi] =
            [&normalized, &cpu, &features.join(","), &abi].map(|text| shim::c_string(text));
        // SAFETY: the strings outlive the calls, which copy them. inkwell has no spelling for ROPI and RWPI.
        let llvm = unsafe {
            let settings = sys::LLVMCreateTargetMachineOptions();
            sys::LLVMTargetMachineOptionsSetCPU(settings, c_cpu.as_ptr());
            sys::LLVMTargetMachineOptionsSetFeatures(settings, c_features.as_ptr());
            sys::LLVMTargetMachineOptionsSetABI(settings, c_abi.as_ptr());
            sys::LLVMTargetMachineOptionsSetCodeGenOptLevel(settings, back_end_level(options.level));
            sys::LLVMTargetMachineOptionsSetRelocMode(settings, relocation_mode(wanted.relocation_model));
            let raw = sys::LLVMCreateTargetMachineWithOptions(back_end.as_mut_ptr(), c_triple.as_ptr(), settings);
            sys::LLVMDisposeTargetMachineOptions(settings);
            if raw.is_null() {
                return Err(Error::new(format!("cannot generate code for the target '{triple}'")));
            }
            shim::rflang_configure_machine(raw, vector_library_number(options.tuning.vector_library));
            shim::rflang_configure_layout(
                raw,
                wanted.code_model as i32,
                wanted.function_sections,
                wanted.data_sections,
                large_data_threshold(wanted).unwrap_or(0).into(),
            );
            if let Some(split) = &options.debug.split {
                shim::rflang_split_dwarf(raw, shim::c_string(&options.debug.remap(&split.file)).as_ptr());
            }
            TargetMachine::new(raw)
        };
        llvm.set_asm_verbosity(options.verbose_asm);
        let data_layout = llvm.get_target_data().get_data_layout().as_str().to_string_lossy().into_owned();
        Ok(Machine { llvm, triple, data_layout, platform, cpu, features, abi })
    }

    /// `triple` is the one that an input names.
    pub(crate) fn warn_if_overriding(&self, triple: &str, inbox: &Inbox) {
        if triple != self.triple {
            let text = format!("overriding the module target triple with {}", self.triple);
            inbox.borrow_mut().push(Message::new(Severity::Warning, text));
        }
    }
}

pub(super) fn large_data_threshold(wanted: &TargetOptions) -> Option<u32> {
    // The x86-64 ABI's default, so that small variables stay within reach of code of the small model.
    const OF_MEDIUM_MODEL: u32 = 65535;
    wanted.large_data_threshold.or((wanted.code_model == CodeModel::Medium).then_some(OF_MEDIUM_MODEL))
}

/// What LLVM would abort on, or leave out without a word.
fn check_for_target(triple: &Triple, options: &Options) -> Result<()> {
    let (arch, wanted) = (triple.arch(), &options.target);
    let has_model = match wanted.code_model {
        CodeModel::Small => true,
        CodeModel::Tiny => arch == Arch::AArch64 && triple.system() == System::Elf,
        CodeModel::Kernel => arch == Arch::X86_64,
        CodeModel::Medium => matches!(arch, Arch::X86_64 | Arch::PowerPc64 | Arch::RiscV32 | Arch::RiscV64),
        CodeModel::Large => matches!(arch, Arch::X86_64 | Arch::AArch64 | Arch::PowerPc64 | Arch::RiscV64),
    };
    let is_elf = triple.system() == System::Elf;
    let refused = |option: &str| Err(Error::new(format!("unsupported option '{option}' for target '{triple}'")));
    match () {
        () if !has_model => refused(&format!("-mcmodel={:?}", wanted.code_model).to_lowercase()),
        () if options.fat_objects && !is_elf => refused("-ffat-lto-objects"),
        () if options.debug.split.is_some() && !is_elf => refused("-split-dwarf-file"),
        () => Ok(()),
    }
}

/// LLVM would print a warning for each function and carry on with another processor.
fn check_names(triple: &str, options: &Options) -> Result<()> {
    let wanted = &options.target;
    for cpu in [&wanted.cpu, &wanted.tune_cpu] {
        if !matches!(cpu.as_str(), "" | "generic" | "x86-64") && !target::supported_cpus(triple)?.contains(cpu) {
            return Err(Error::new(format!("unknown target CPU '{cpu}'")));
        }
    }
    if !wanted.features.is_empty() {
        let known = target::supported_features(triple)?;
        let is_known =
            |feature: &str| feature.strip_prefix(['+', '-']).is_some_and(|name| known.iter().any(|k| k == name));
        if let Some(feature) = wanted.features.iter().find(|feature| !is_known(feature)) {
            return Err(Error::new(format!("unknown target feature '{feature}'")));
        }
    }
    Ok(())
}

/// The name under which LLVM knows the `wanted` variant of the calling convention.
fn choose_abi(triple: &str, platform: &Platform, features: &[String], wanted: &str) -> Result<String> {
    let lacks_doubles = features.iter().any(|feature| feature == "-d")
        || (features.iter().any(|feature| feature == "+i") && !features.iter().any(|feature| feature == "+d"));
    let arch = Triple::new(triple.to_owned()).arch();
    let name = match (platform.architecture, platform.system, wanted) {
        (Architecture::RiscV64, _, "" | "lp64d") if !lacks_doubles => "lp64d",
        (Architecture::RiscV64, _, "" | "lp64") => "lp64",
        (Architecture::RiscV64, _, "lp64f") => "lp64f",
        (_, _, "")
        | (Architecture::X86_64, System::Windows, "ms")
        | (Architecture::X86_64, System::Elf | System::Darwin, "sysv")
        | (Architecture::AArch64, System::Darwin, "darwinpcs")
        | (Architecture::AArch64, System::Elf | System::Windows, "aapcs" | "lp64")
        | (Architecture::PowerPc64Le, _, "elfv2") => "",
        (Architecture::Other, _, "ilp32" | "ilp32f" | "ilp32d" | "ilp32e") if arch == Arch::RiscV32 => wanted,
        (Architecture::Other, _, "aapcs" | "aapcs-linux" | "apcs-gnu") if arch == Arch::Arm => wanted,
        _ => return Err(Error::new(format!("the ABI '{wanted}' is not supported for the target '{triple}'"))),
    };
    Ok(name.to_owned())
}

/// Otherwise LLVM aborts, as on an instruction that the target lacks.
fn exit_on_fatal_errors() {
    extern "C" fn exit(reason: *const c_char) {
        // SAFETY: LLVM passes a C string.
        eprintln!("error: {}", unsafe { CStr::from_ptr(reason) }.to_string_lossy().trim_end());
        std::process::exit(1);
    }
    static INSTALLED: Once = Once::new();
    // SAFETY: the handler is installed once and does not return.
    INSTALLED.call_once(|| unsafe { LLVMInstallFatalErrorHandler(Some(exit)) });
}

fn baseline_cpu(platform: &Platform) -> &'static str {
    match (platform.architecture, platform.system) {
        (Architecture::X86_64, _) => "x86-64",
        (Architecture::AArch64, System::Darwin) => "apple-m1",
        (Architecture::AArch64, _) => "generic",
        (Architecture::RiscV64, _) => "generic-rv64",
        (Architecture::PowerPc64Le, _) => "ppc64le",
        (Architecture::Nvptx64, _) => "sm_75",
        (Architecture::Other, _) => "",
    }
}

fn back_end_level(level: OptLevel) -> LLVMCodeGenOptLevel {
    match level {
        OptLevel::O0 => LLVMCodeGenOptLevel::LLVMCodeGenLevelNone,
        OptLevel::O1 => LLVMCodeGenOptLevel::LLVMCodeGenLevelLess,
        OptLevel::O2 | OptLevel::Os | OptLevel::Oz => LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
        OptLevel::O3 => LLVMCodeGenOptLevel::LLVMCodeGenLevelAggressive,
    }
}

fn relocation_mode(model: RelocationModel) -> LLVMRelocMode {
    match model {
        RelocationModel::Static => LLVMRelocMode::LLVMRelocStatic,
        RelocationModel::Pic => LLVMRelocMode::LLVMRelocPIC,
        RelocationModel::DynamicNoPic => LLVMRelocMode::LLVMRelocDynamicNoPic,
        RelocationModel::Ropi => LLVMRelocMode::LLVMRelocROPI,
        RelocationModel::Rwpi => LLVMRelocMode::LLVMRelocRWPI,
        RelocationModel::RopiRwpi => LLVMRelocMode::LLVMRelocROPI_RWPI,
    }
}

/// The value of `llvm::VectorLibrary`.
pub(super) fn vector_library_number(library: VectorLibrary) -> i32 {
    match library {
        VectorLibrary::None => 0,
        VectorLibrary::Accelerate => 1,
        VectorLibrary::DarwinLibSystemM => 2,
        VectorLibrary::Glibc | VectorLibrary::Libmvec => 3,
        VectorLibrary::Massv => 4,
        VectorLibrary::Svml => 5,
        VectorLibrary::Sleef => 6,
        VectorLibrary::ArmPl => 7,
        VectorLibrary::AmdLibm => 8,
    }
}
