//! Context selectors, which say when a variant of a procedure or of a directive applies.

use super::{Clause, Leaf};
use crate::ast::{Expr, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraitSet {
    Construct,
    Device,
    TargetDevice,
    Implementation,
    User,
}

/// `set = {name(score(score): properties)}`. Those of one set are next to each other.
#[derive(Clone, Debug)]
pub struct Trait {
    pub set: TraitSet,
    pub name: Name,
    pub score: Option<Expr>,
    pub properties: Vec<Expr>,
    /// The properties of SIMD.
    pub clauses: Vec<Clause>,
}

impl TraitSet {
    pub const ALL: [TraitSet; 5] =
        [TraitSet::Construct, TraitSet::Device, TraitSet::TargetDevice, TraitSet::Implementation, TraitSet::User];

    pub fn name(self) -> &'static str {
        ["construct", "device", "target_device", "implementation", "user"][self as usize]
    }

    /// The traits that OpenMP defines, but for constructs.
    pub fn traits(self) -> &'static [&'static str] {
        match self {
            TraitSet::Construct => &[],
            TraitSet::Device => &["kind", "arch", "isa"],
            TraitSet::TargetDevice => &["kind", "arch", "isa", "device_num"],
            TraitSet::Implementation => &["vendor", "extension", "requires", "atomic_default_mem_order"],
            TraitSet::User => &["condition"],
        }
    }
}

impl Trait {
    pub fn construct(&self) -> Option<Leaf> {
        let row = Leaf::ROWS.iter().find(|row| row.name == self.name.as_str());
        row.filter(|_| self.set == TraitSet::Construct).map(|row| row.leaf)
    }
}
