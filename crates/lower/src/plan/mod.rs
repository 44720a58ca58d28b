//! What is decided about a file before any code is emitted: strategies, storage, names and conventions.
//!
//! A plan never changes, so no answer depends on the order in which procedures are lowered.

mod captures;
mod choices;
mod common;
mod convention;
mod fill;
mod gfortran;
mod names;
mod overlap;
mod profile;
mod storage;
mod traits;

use std::cell::RefCell;

use analysis::{Effects, Summaries};
use rustc_hash::{FxHashMap, FxHashSet};
use tree::{DerivedTypeId, Program, ScopeId, StorageId, Type, layout};

use self::captures::Captures;
use self::choices::Choices;
use self::common::redeclared_commons;
pub(crate) use self::convention::{Delivery, Extension, Hidden, Mechanism, Passed};
pub(crate) use self::gfortran::{Form, LengthForm, ResultForm};
pub(crate) use self::names::MAIN_PROGRAM;
use self::names::namesakes;
pub(crate) use self::overlap::{Order, Overlaps, shift_between};
pub use self::profile::{ExternalReference, Externals, externals};
use self::traits::Traits;
use crate::options::Options;

pub(crate) struct Plan<'a> {
    pub program: &'a Program,
    pub options: &'a Options,
    pub choices: Choices,
    pub effects: Summaries,
    /// What any statement of the file does.
    pub effects_anywhere: Effects,
    pub captures: Captures,
    pub redeclared_commons: FxHashSet<StorageId>,
    /// Under `-fcheck=mem`, the variables that are passed to a dummy argument which is a target.
    pub lent_as_targets: FxHashSet<tree::SymbolId>,
    namesakes: FxHashSet<ScopeId>,
    /// Only a cache.
    traits: RefCell<FxHashMap<DerivedTypeId, Traits>>,
    /// The interfaces for which the two calling conventions are being compared.
    being_compared: RefCell<Vec<tree::CharacteristicsId>>,
}

impl<'a> Plan<'a> {
    pub fn new(program: &'a Program, options: &'a Options) -> Plan<'a> {
        let effects = Summaries::of_file(program);
        Plan {
            program,
            options,
            choices: Choices::new(options),
            effects_anywhere: effects.anywhere(),
            effects,
            captures: Captures::of_file(program),
            redeclared_commons: redeclared_commons(program, options),
            lent_as_targets: if options.checks.memory {
                storage::lent_as_targets(program)
            } else {
                FxHashSet::default()
            },
            namesakes: namesakes(program),
            traits: RefCell::default(),
            being_compared: RefCell::default(),
        }
    }

    /// For a type whose size is constant.
    pub fn layout(&self, ty: Type) -> layout::Layout {
        assert!(!self.has_varying_size(ty), "the size depends on length parameters");
        layout::of_type(self.program, ty)
    }

    pub fn type_alignment(&self, ty: Type) -> u64 {
        layout::of_type(self.program, ty).align
    }

    pub fn has_varying_size(&self, ty: Type) -> bool {
        layout::has_varying_size(self.program, ty)
    }
}
