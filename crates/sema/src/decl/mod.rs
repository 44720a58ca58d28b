//! Program units, scopes and everything in a specification part.

mod implicit;
pub mod listing;
mod members;
mod names;
mod pending;

use la_arena::ArenaMap;
pub(crate) use members::Member;
use rustc_hash::FxHashMap;
use source::Span;
use syntax::ast;

use crate::Options;
use crate::tree::{DerivedTypeId, Kind, Name, ScopeId, SymbolId};

/// What only declarations need to remember.
pub(crate) struct State<'a> {
    pub global: ScopeId,
    pub scopes: ArenaMap<ScopeId, names::Names>,
    /// Subprograms whose specification parts have not been analysed yet.
    waiting: FxHashMap<ScopeId, &'a ast::Subprogram>,
    /// Types that later statements give, for a name that a specification expression uses before its declaration.
    later_types: FxHashMap<SymbolId, ast::TypeSpec>,
    /// The kind of each kind parameter's integer.
    parameter_kinds: FxHashMap<(DerivedTypeId, Name), Kind>,
    in_specification_expression: bool,
    references: Option<Vec<(Span, SymbolId)>>,
}

impl State<'_> {
    pub fn new(global: ScopeId, options: &Options) -> Self {
        let mut scopes = ArenaMap::new();
        scopes.insert(global, names::Names::default());
        State {
            global,
            scopes,
            waiting: FxHashMap::default(),
            later_types: FxHashMap::default(),
            parameter_kinds: FxHashMap::default(),
            in_specification_expression: false,
            references: options.record_references.then(Vec::new),
        }
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn closest<'n>(name: &str, candidates: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let distances = candidates.map(|candidate| (strsim::osa_distance(name, candidate), candidate));
    distances.filter(|&(distance, _)| distance <= name.len() / 3).min().map(|(_, candidate)| candidate)
}
