//! The few questions that the drivers ask about a target.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    X86,
    X86_64,
    Arm,
    AArch64,
    PowerPc,
    PowerPc64,
    RiscV32,
    RiscV64,
    Nvptx,
    Other,
}

/// A target triple in LLVM's normal form, `ARCH-VENDOR-OS[-ENVIRONMENT]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triple(String);

impl Triple {
    pub fn new(normalized: String) -> Triple {
        Triple(normalized)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn part(&self, index: usize) -> &str {
        self.0.split('-').nth(index).unwrap_or("")
    }

    pub fn arch_name(&self) -> &str {
        self.part(0)
    }

    pub fn os(&self) -> &str {
        self.part(2)
    }

    pub fn environment(&self) -> &str {
        self.part(3)
    }

    fn with_part(&self, index: usize, text: &str) -> Triple {
        let parts = self.0.split('-').enumerate().map(|(at, part)| if at == index { text } else { part });
        Triple(parts.collect::<Vec<_>>().join("-"))
    }

    pub fn with_arch_name(&self, name: &str) -> Triple {
        self.with_part(0, name)
    }

    pub fn with_os(&self, os: &str) -> Triple {
        self.with_part(2, os)
    }

    pub fn arch(&self) -> Arch {
        match self.arch_name() {
            "x86_64" | "x86_64h" | "amd64" => Arch::X86_64,
            "i386" | "i486" | "i586" | "i686" => Arch::X86,
            "aarch64" | "aarch64_be" | "arm64" | "arm64e" => Arch::AArch64,
            "powerpc64" | "powerpc64le" | "ppc64" | "ppc64le" => Arch::PowerPc64,
            "powerpc" | "powerpcle" | "ppc" | "ppcle" => Arch::PowerPc,
            "riscv32" => Arch::RiscV32,
            "riscv64" => Arch::RiscV64,
            "nvptx" | "nvptx64" => Arch::Nvptx,
            name if name.starts_with("arm") || name.starts_with("thumb") => Arch::Arm,
            _ => Arch::Other,
        }
    }

    pub fn is_linux(&self) -> bool {
        self.os().starts_with("linux")
    }

    pub fn is_darwin(&self) -> bool {
        self.os().starts_with("darwin") || self.os().starts_with("macos")
    }

    pub fn is_windows(&self) -> bool {
        self.os() == "windows"
    }

    pub fn is_msvc(&self) -> bool {
        self.is_windows() && self.environment().starts_with("msvc")
    }

    /// The name under which Debian keeps a Linux target's libraries and tools, such as `x86_64-linux-gnu`.
    pub fn multiarch(&self) -> String {
        let arch = match (self.arch(), self.arch_name()) {
            (Arch::X86, _) => "i386",
            (Arch::Arm, _) => "arm",
            (Arch::PowerPc64, name) if name.ends_with("le") => "powerpc64le",
            (Arch::PowerPc64, _) => "powerpc64",
            _ => return self.library_name(),
        };
        self.with_arch_name(arch).library_name()
    }

    /// A name shared by the triples that can use the same libraries: no vendor, no versions.
    pub fn library_name(&self) -> String {
        let arch = match self.arch() {
            Arch::X86_64 => "x86_64",
            Arch::AArch64 if self.arch_name() != "aarch64_be" => "aarch64",
            _ => self.arch_name(),
        };
        if self.is_darwin() {
            format!("{arch}-darwin")
        } else if self.is_msvc() {
            format!("{arch}-windows-msvc")
        } else if self.is_linux() && self.environment().is_empty() {
            format!("{arch}-linux-gnu")
        } else {
            [arch, self.os(), self.environment()].join("-").trim_end_matches('-').to_owned()
        }
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
