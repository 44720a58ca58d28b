//! The options with which a program is optimised, and what they allow to change.

use super::choices::{Choices, Choose};

const LEVELS: &[(usize, &str)] = &[(1, "-O1"), (6, "-O2"), (4, "-O3"), (1, "-Os"), (1, "-Ofast")];

#[derive(Clone)]
pub struct Level {
    pub options: Vec<&'static str>,
    /// Whether the program is made to run the versions of procedures for processors without AVX2.
    pub is_older_processor: bool,
}

impl Level {
    pub fn unoptimised() -> Level {
        Level { options: vec!["-O0"], is_older_processor: false }
    }

    /// What this level is compared with. `-frounding-math` also keeps the operations whose results are not used,
    /// and AArch64 fuses operations even at `-O0`.
    pub fn reference(&self) -> Level {
        let mut reference = Level::unoptimised();
        reference
            .options
            .extend(self.options.iter().filter(|option| ["-frounding-math", "-ffp-contract=off"].contains(option)));
        reference
    }

    pub fn of(seed: u64) -> Level {
        let mut choices = Choices::new(!seed, &[]);
        let mut options = vec![choices.weighted(LEVELS)];
        let is_native = choices.one_in(3);
        options.extend(is_native.then_some("-march=native"));
        options.extend((is_native && choices.one_in(3)).then_some("-ffp-contract=off"));
        options.extend(choices.one_in(6).then_some("-flto"));
        options.extend(choices.one_in(12).then_some("-frounding-math"));
        let has_versions = cfg!(target_arch = "x86_64") && !is_native && options[0] != "-O1";
        Level { options, is_older_processor: has_versions && choices.one_in(4) }
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.contains(&option)
    }

    pub fn is_fast_math(&self) -> bool {
        self.has("-Ofast")
    }

    /// Whether each operation must be rounded as it is at `-O0`.
    pub fn keeps_roundings(&self, has_directed_rounding: bool) -> bool {
        let may_fuse = self.has("-march=native") || !cfg!(target_arch = "x86_64");
        let is_fused = may_fuse && !self.has("-ffp-contract=off");
        !self.is_fast_math() && !is_fused && (!has_directed_rounding || self.has("-frounding-math"))
    }
}
