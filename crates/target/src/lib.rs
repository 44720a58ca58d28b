//! The facts about a target: its triple, the kinds that it has, and the formats of reals.

mod real;
mod triple;

pub use real::{Model, RealFormat, Sign};
pub use triple::{Arch, System, Triple};

/// A kind type parameter.
pub type Kind = u8;

/// What analysis needs to know of the machine. Addresses have 64 bits on every target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// In ascending order of precision.
    pub real_kinds: Vec<Kind>,
    pub big_endian: bool,
    /// The kind of C's `long double`.
    pub long_double_kind: Kind,
    /// The kind of C's `long`.
    pub long_kind: Kind,
    /// Those of C's `int_fast16_t` and `int_fast32_t`.
    pub fast_kinds: [Kind; 2],
    /// Whether the loader lets a program and its shared libraries have one copy of what each of them defines.
    pub merges_definitions: bool,
    /// Whether the address of a procedure of a DLL is, outside it, that of an x86-64 jump through the import table.
    pub has_import_stubs: bool,
    /// Whether C's `free` takes a block that has more than the usual alignment.
    pub has_aligned_heap: bool,
    /// Whether every processor of the target can halt on a floating-point exception.
    pub can_halt: bool,
    /// Whether subnormal results of kinds 4 and 8 can be flushed to zero.
    pub has_underflow_control: bool,
}

impl Default for Target {
    fn default() -> Target {
        Target::new(&Triple::new("x86_64-unknown-linux-gnu".to_owned()))
    }
}

impl Target {
    pub const INTEGER_KINDS: [Kind; 5] = [1, 2, 4, 8, 16];
    pub const LOGICAL_KINDS: [Kind; 5] = [1, 2, 4, 8, 16];
    pub const CHARACTER_KINDS: [Kind; 2] = [1, 4];
    /// flang's further kinds. The lists leave them out, since programs pick from those by position and by precision.
    pub const HALF_KINDS: [Kind; 2] = [2, 3];
    pub const UCS_2_KIND: Kind = 2;
    pub const ADDRESS_SIZE: u64 = 8;

    pub fn new(triple: &Triple) -> Target {
        let arch = triple.arch();
        let is_x86_64 = arch == Arch::X86_64;
        let long_double_kind = match (arch, triple.system()) {
            _ if triple.is_msvc() => 8,
            (Arch::X86_64, _) => 10,
            (_, System::Darwin | System::Cuda) => 8,
            _ => 16,
        };
        Target {
            real_kinds: if is_x86_64 { vec![4, 8, 10, 16] } else { vec![4, 8, 16] },
            big_endian: triple.is_big_endian(),
            long_double_kind,
            long_kind: if triple.is_windows() { 4 } else { 8 },
            fast_kinds: match triple.system() {
                _ if triple.is_msvc() || triple.environment().starts_with("musl") => [4, 4],
                System::Darwin | System::Windows => [2, 4],
                System::Elf | System::Cuda => [8, 8],
            },
            merges_definitions: !triple.is_windows(),
            has_import_stubs: triple.is_windows() && is_x86_64,
            has_aligned_heap: !triple.is_windows(),
            can_halt: is_x86_64,
            has_underflow_control: matches!(arch, Arch::X86_64 | Arch::AArch64),
        }
    }

    /// Bytes in memory of a real of this kind.
    pub fn real_size(kind: Kind) -> u64 {
        RealFormat::of_kind(kind).size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(triple: &str) -> Target {
        Target::new(&Triple::new(triple.to_owned()))
    }

    #[test]
    fn the_names_of_one_architecture_give_one_target() {
        assert_eq!(target("x86_64h-apple-macosx14.0.0"), target("x86_64-apple-darwin"));
        assert_eq!(target("arm64e-apple-macosx14.0.0"), target("aarch64-apple-darwin"));
        assert_eq!(target("amd64-unknown-linux-gnu"), Target::default());
    }

    #[test]
    fn long_double_follows_the_system() {
        assert_eq!(target("x86_64h-apple-darwin").long_double_kind, 10);
        assert_eq!(target("x86_64-pc-windows-msvc19.33.0").long_double_kind, 8);
        assert_eq!(target("x86_64-pc-windows-gnu").long_double_kind, 10);
        assert_eq!(target("arm64-apple-ios").long_double_kind, 8);
        assert_eq!(target("aarch64-unknown-linux-gnu").long_double_kind, 16);
        assert_eq!(target("nvptx64-nvidia-cuda").long_double_kind, 8);
    }
}
