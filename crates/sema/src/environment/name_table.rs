//! The names of one scope. Those of a module that many scopes use are shared, or the cost would be quadratic.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tree::{Name, ScopeId, SymbolId};

pub(super) type NameMap = IndexMap<Name, SymbolId, FxBuildHasher>;

/// Sharing slows each search a little, so it waits until a module's names have been copied this often.
const COPIES_BEFORE_SHARING: usize = 8;

const FEWEST_SHARED_NAMES: usize = 32;

#[derive(Default)]
pub(crate) struct NameTable {
    own: NameMap,
    /// The public names of modules. `own` hides them, and each hides those after it.
    shared: Vec<(ScopeId, Rc<NameMap>)>,
}

impl NameTable {
    pub fn get(&self, name: &str) -> Option<&SymbolId> {
        self.own.get(name).or_else(|| self.shared.iter().find_map(|(_, names)| names.get(name)))
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn insert(&mut self, name: Name, symbol: SymbolId) {
        self.own.insert(name, symbol);
    }

    /// What the name stands for afterwards.
    pub fn insert_if_new(&mut self, name: Name, symbol: SymbolId) -> SymbolId {
        self.get(&name).copied().unwrap_or_else(|| *self.own.entry(name).or_insert(symbol))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &SymbolId)> {
        let is_visible =
            |&(name, symbol): &(&Name, &SymbolId)| self.get(name).is_some_and(|it| std::ptr::eq(it, symbol));
        self.own.iter().chain(self.shared.iter().flat_map(|(_, names)| names.iter()).filter(is_visible))
    }

    pub fn keys(&self) -> impl Iterator<Item = &Name> {
        self.iter().map(|(name, _)| name)
    }
}

/// The public names of the modules that have been used without ONLY.
#[derive(Default)]
pub(crate) struct Exports {
    /// Each with the number of its uses.
    modules: FxHashMap<ScopeId, (Rc<NameMap>, usize)>,
    /// The names of the second module that mean something else in the first.
    clashes: FxHashMap<(ScopeId, ScopeId), Vec<Name>>,
}

impl Exports {
    pub fn has(&self, module: ScopeId) -> bool {
        self.modules.contains_key(&module)
    }

    /// Counts a use of the module.
    pub fn names(&mut self, module: ScopeId, list: impl FnOnce() -> NameMap) -> Rc<NameMap> {
        let (names, uses) = self.modules.entry(module).or_insert_with(|| (Rc::new(list()), 0));
        *uses += 1;
        names.clone()
    }

    /// Gives a table all names of a module, if that pays. The caller must still merge those that are returned.
    pub fn share(&mut self, module: ScopeId, table: &mut NameTable) -> Option<Vec<Name>> {
        let (names, uses) = self.modules.get(&module)?;
        if *uses <= COPIES_BEFORE_SHARING || names.len() < FEWEST_SHARED_NAMES {
            return None;
        }
        let mut found: Vec<Name> = table.own.keys().filter(|&name| names.contains_key(name)).cloned().collect();
        for (earlier, others) in &table.shared {
            let clashes = self.clashes.entry((*earlier, module)).or_insert_with(|| {
                let differs = |&(name, symbol): &(&Name, &SymbolId)| others.get(name).is_some_and(|it| it != symbol);
                names.iter().filter(differs).map(|(name, _)| name.clone()).collect()
            });
            found.extend(clashes.iter().cloned());
        }
        table.shared.push((module, names.clone()));
        found.sort();
        found.dedup();
        Some(found)
    }
}
