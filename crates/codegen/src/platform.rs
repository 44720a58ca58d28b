//! The targets for which Fortran can be compiled: those with a calling convention here.

pub use target::System;
use target::{Arch, Triple};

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

#[derive(Clone, Debug)]
pub struct Platform {
    pub architecture: Architecture,
    pub system: System,
    /// Windows with the conventions and the libraries of GCC.
    pub is_mingw: bool,
}

impl Platform {
    /// `triple` is normalised.
    pub fn new(triple: &str) -> Platform {
        let triple = Triple::new(triple.to_owned());
        let architecture = match triple.arch() {
            _ if triple.is_big_endian() || !triple.has_64_bit_addresses() => Architecture::Other,
            Arch::X86_64 => Architecture::X86_64,
            Arch::AArch64 => Architecture::AArch64,
            Arch::RiscV64 => Architecture::RiscV64,
            Arch::PowerPc64 => Architecture::PowerPc64Le,
            Arch::Nvptx => Architecture::Nvptx64,
            Arch::X86 | Arch::Arm | Arch::PowerPc | Arch::RiscV32 | Arch::Other => Architecture::Other,
        };
        Platform { architecture, system: triple.system(), is_mingw: triple.is_mingw() }
    }
}
