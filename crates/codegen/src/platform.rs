//! The facts about a target that decide what code is built for it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86_64,
    AArch64,
    RiscV64,
    PowerPc64Le,
    Nvptx64,
    /// LLVM IR and MLIR can be compiled for it, but not Fortran.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Darwin,
    Windows,
    Cuda,
    Elf,
}

#[derive(Clone, Debug)]
pub struct Platform {
    pub architecture: Architecture,
    pub system: System,
}

impl Platform {
    /// `triple` is normalised.
    pub fn new(triple: &str) -> Platform {
        let mut parts = triple.split('-');
        let architecture = match parts.next().unwrap_or_default() {
            _ if triple.ends_with("x32") || triple.ends_with("ilp32") => Architecture::Other,
            "x86_64" | "x86_64h" | "amd64" => Architecture::X86_64,
            "aarch64" | "arm64" | "arm64e" => Architecture::AArch64,
            "riscv64" => Architecture::RiscV64,
            "powerpc64le" | "ppc64le" => Architecture::PowerPc64Le,
            "nvptx64" => Architecture::Nvptx64,
            _ => Architecture::Other,
        };
        let system = match parts.nth(1).unwrap_or_default() {
            _ if triple.starts_with("nvptx") => System::Cuda,
            name if ["darwin", "macos", "ios"].iter().any(|prefix| name.starts_with(prefix)) => System::Darwin,
            name if name.starts_with("windows") => System::Windows,
            _ => System::Elf,
        };
        Platform { architecture, system }
    }
}
