//! The one reader of target triples. LLVM has normalised them, so each part has its place.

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

/// The family of a target's operating system, which decides the format of objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Darwin,
    Windows,
    Cuda,
    Elf,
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

    pub fn is_big_endian(&self) -> bool {
        let name = self.arch_name();
        match self.arch() {
            Arch::PowerPc | Arch::PowerPc64 => !name.ends_with("le"),
            Arch::AArch64 => name.ends_with("_be"),
            Arch::Arm => name.contains("eb"),
            _ => name == "s390x",
        }
    }

    /// False too for x32 and ILP32, which use a 64-bit architecture.
    pub fn has_64_bit_addresses(&self) -> bool {
        let is_narrowed = self.environment().ends_with("x32") || self.environment().ends_with("ilp32");
        match self.arch() {
            Arch::X86_64 | Arch::AArch64 | Arch::PowerPc64 | Arch::RiscV64 => !is_narrowed,
            Arch::Nvptx => self.arch_name().ends_with("64"),
            Arch::X86 | Arch::Arm | Arch::PowerPc | Arch::RiscV32 | Arch::Other => false,
        }
    }

    pub fn system(&self) -> System {
        match self.os() {
            _ if self.arch() == Arch::Nvptx => System::Cuda,
            name if ["darwin", "macos", "ios"].iter().any(|prefix| name.starts_with(prefix)) => System::Darwin,
            name if name.starts_with("windows") => System::Windows,
            _ => System::Elf,
        }
    }

    pub fn is_linux(&self) -> bool {
        self.os().starts_with("linux")
    }

    pub fn is_macos(&self) -> bool {
        self.system() == System::Darwin && !self.os().starts_with("ios")
    }

    pub fn is_windows(&self) -> bool {
        self.system() == System::Windows
    }

    pub fn is_msvc(&self) -> bool {
        self.is_windows() && self.environment().starts_with("msvc")
    }

    pub fn is_mingw(&self) -> bool {
        self.is_windows() && self.environment().starts_with("gnu")
    }

    /// The name under which Debian keeps a target's libraries and tools, such as `x86_64-linux-gnu`.
    pub fn multiarch(&self) -> String {
        let arch = match self.arch() {
            _ if self.is_mingw() => return format!("{}-w64-mingw32", self.arch_name()),
            Arch::X86 => "i386",
            Arch::Arm => "arm",
            Arch::PowerPc64 if self.is_big_endian() => "powerpc64",
            Arch::PowerPc64 => "powerpc64le",
            _ => return self.library_name(),
        };
        self.with_arch_name(arch).library_name()
    }

    /// A name shared by the triples that can use the same libraries: no vendor, no versions.
    pub fn library_name(&self) -> String {
        let arch = match self.arch() {
            Arch::X86_64 => "x86_64",
            Arch::AArch64 if !self.is_big_endian() => "aarch64",
            _ => self.arch_name(),
        };
        if self.is_macos() {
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
