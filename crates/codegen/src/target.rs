//! What LLVM knows of targets.

#![allow(unsafe_code, reason = "registers and queries LLVM's back ends")]

use std::sync::Once;

use inkwell::llvm_sys::target as llvm;
use inkwell::targets::{Target, TargetMachine, TargetTriple};
use target::Arch;

use crate::{Error, Result, shim};

pub(crate) struct BackEnd {
    pub(crate) name: &'static str,
    initializers: &'static [unsafe extern "C" fn()],
}

/// Naming a back end's initialisers is what links it in. The host's is always there.
macro_rules! back_ends {
    ($($name:literal on $($host:literal)|*: $($initializer:ident),*;)*) => {
        pub(crate) const BACK_ENDS: &[BackEnd] = &[$(
            #[cfg(any(feature = "all-targets" $(, target_arch = $host)*))]
            BackEnd { name: $name, initializers: &[$(llvm::$initializer),*] },
        )*];
    };
}

back_ends! {
    "x86" on "x86_64": LLVMInitializeX86TargetInfo, LLVMInitializeX86Target, LLVMInitializeX86TargetMC,
        LLVMInitializeX86AsmPrinter, LLVMInitializeX86AsmParser;
    "aarch64" on "aarch64": LLVMInitializeAArch64TargetInfo, LLVMInitializeAArch64Target,
        LLVMInitializeAArch64TargetMC, LLVMInitializeAArch64AsmPrinter, LLVMInitializeAArch64AsmParser;
    "arm" on "arm": LLVMInitializeARMTargetInfo, LLVMInitializeARMTarget, LLVMInitializeARMTargetMC,
        LLVMInitializeARMAsmPrinter, LLVMInitializeARMAsmParser;
    "riscv" on "riscv64": LLVMInitializeRISCVTargetInfo, LLVMInitializeRISCVTarget, LLVMInitializeRISCVTargetMC,
        LLVMInitializeRISCVAsmPrinter, LLVMInitializeRISCVAsmParser;
    "powerpc" on "powerpc64": LLVMInitializePowerPCTargetInfo, LLVMInitializePowerPCTarget,
        LLVMInitializePowerPCTargetMC, LLVMInitializePowerPCAsmPrinter, LLVMInitializePowerPCAsmParser;
    "nvptx" on: LLVMInitializeNVPTXTargetInfo, LLVMInitializeNVPTXTarget, LLVMInitializeNVPTXTargetMC,
        LLVMInitializeNVPTXAsmPrinter;
}

pub(crate) fn register_all() {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        for initialize in BACK_ENDS.iter().flat_map(|back_end| back_end.initializers) {
            // SAFETY: nothing reads LLVM's registry of targets until this has finished.
            unsafe { initialize() }
        }
    });
}

pub(crate) fn find(triple: &str) -> Result<Target> {
    register_all();
    Target::from_triple(&TargetTriple::create(&normalize_triple(triple))).map_err(|_| {
        Error::new(format!("unable to create target: 'No available targets are compatible with triple \"{triple}\"'"))
    })
}

pub fn host_triple() -> String {
    TargetMachine::get_default_triple().as_str().to_string_lossy().into_owned()
}

pub fn normalize_triple(triple: &str) -> String {
    TargetMachine::normalize_triple(&TargetTriple::create(triple)).as_str().to_string_lossy().into_owned()
}

/// Fails, naming the triple, if this build has no back end for it.
pub fn check_triple(triple: &str) -> Result<()> {
    find(triple).map(drop)
}

pub fn host_cpu() -> String {
    TargetMachine::get_host_cpu_name().to_string()
}

/// Each starts with `+` or `-`.
pub fn host_features() -> Vec<String> {
    let features = TargetMachine::get_host_cpu_features().to_string();
    let mut features: Vec<_> = features.split_terminator(',').map(str::to_owned).collect();
    // Taking a feature away also takes those that build on it, so the additions come last.
    features.sort_by(|a, b| (a.starts_with('+'), a).cmp(&(b.starts_with('+'), b)));
    features
}

pub fn supported_cpus(triple: &str) -> Result<Vec<String>> {
    list_subtargets(triple, false)
}

/// Without their signs.
pub(crate) fn supported_features(triple: &str) -> Result<Vec<String>> {
    list_subtargets(triple, true)
}

fn list_subtargets(triple: &str, features: bool) -> Result<Vec<String>> {
    let target = find(triple)?.as_mut_ptr();
    let triple = shim::c_string(&normalize_triple(triple));
    // SAFETY: the target is registered, and the triple is one of its own.
    Ok(shim::collect_text(|sink| unsafe { shim::rflang_list_subtargets(target, triple.as_ptr(), features, sink) }).1)
}

/// The features of an architecture that `-march=` names on AArch64 (`armv8.2-a+sve`) or RISC-V (`rv64gc`).
pub fn architecture_features(arch: Arch, architecture: &str) -> Option<Vec<String>> {
    let parse = match arch {
        Arch::AArch64 => shim::rflang_aarch64_features,
        Arch::RiscV32 | Arch::RiscV64 => shim::rflang_riscv_features,
        _ => return None,
    };
    let architecture = shim::c_string(architecture);
    // SAFETY: the name outlives the call.
    let (is_known, features) = shim::collect_text(|sink| unsafe { parse(architecture.as_ptr(), sink) });
    is_known.then_some(features)
}

pub fn llvm_version() -> String {
    let (major, minor, patch) = inkwell::support::get_llvm_version();
    format!("{major}.{minor}.{patch}")
}
