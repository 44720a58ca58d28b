//! Which of the procedures that share a function has been called (F2023 15.6.2.6).

use ir::{Builder, Comparison, Value};
use rustc_hash::FxHashMap;
use tree::{Program, SymbolId};

use crate::query::{self, entities};

/// The procedures that the current function has the body for.
pub(crate) struct Entries {
    pub procedures: Vec<SymbolId>,
    /// The position of the one that was called, as an `I32`.
    pub called: Value,
    /// The positions of those that have each dummy argument and result.
    owners: FxHashMap<SymbolId, Vec<i128>>,
}

impl Entries {
    pub fn new(program: &Program, procedures: &[SymbolId], called: Value) -> Entries {
        let mut owners = FxHashMap::<_, Vec<_>>::default();
        for (position, &procedure) in (0..).zip(procedures) {
            let characteristics = &program[query::characteristics_of(program, procedure)];
            for id in entities(characteristics).chain(characteristics.result) {
                owners.entry(id).or_default().push(position);
            }
        }
        Entries { procedures: procedures.to_vec(), called, owners }
    }

    /// A `Bool`: whether a variable is a dummy argument or the result of the procedure that was called.
    pub fn belongs_to_called(&self, b: &mut Builder, id: SymbolId) -> Value {
        let owners = self.owners.get(&id).map_or(&[][..], Vec::as_slice);
        let of_all = b.bool(owners.len() == self.procedures.len());
        owners.iter().fold(of_all, |others, &position| {
            let is_called = b.compare_int(Comparison::Eq, self.called, position);
            b.or(others, is_called)
        })
    }
}
