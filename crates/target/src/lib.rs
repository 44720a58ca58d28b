//! The kinds that a target has, and their sizes.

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
    /// Whether every processor of the target can halt on a floating-point exception.
    pub can_halt: bool,
    /// Whether subnormal results of kinds 4 and 8 can be flushed to zero.
    pub has_underflow_control: bool,
}

impl Default for Target {
    fn default() -> Target {
        Target::from_triple("x86_64-unknown-linux-gnu")
    }
}

impl Target {
    pub const INTEGER_KINDS: [Kind; 5] = [1, 2, 4, 8, 16];
    pub const LOGICAL_KINDS: [Kind; 5] = [1, 2, 4, 8, 16];
    pub const CHARACTER_KINDS: [Kind; 2] = [1, 4];
    pub const ADDRESS_SIZE: u64 = 8;

    pub fn from_triple(triple: &str) -> Target {
        let arch = triple.split('-').next().unwrap_or_default();
        let is_x86_64 = matches!(arch, "x86_64" | "amd64");
        let is_apple = triple.contains("apple");
        let long_double_kind = match () {
            _ if triple.contains("msvc") || arch.starts_with("nvptx") || (is_apple && !is_x86_64) => 8,
            _ if is_x86_64 => 10,
            _ => 16,
        };
        Target {
            real_kinds: if is_x86_64 { vec![4, 8, 10, 16] } else { vec![4, 8, 16] },
            big_endian: matches!(arch, "powerpc" | "powerpc64" | "ppc64" | "aarch64_be" | "s390x"),
            long_double_kind,
            long_kind: if triple.contains("windows") { 4 } else { 8 },
            can_halt: is_x86_64,
            has_underflow_control: is_x86_64 || matches!(arch, "aarch64" | "arm64"),
        }
    }

    /// Bytes in memory of a real of this kind.
    pub fn real_size(kind: Kind) -> u64 {
        match kind {
            10 => 16,
            _ => kind.into(),
        }
    }
}
