//! Common blocks of which one scope can see two declarations, and so two names for the same storage.

use rustc_hash::{FxHashMap, FxHashSet};
use sema::tree::{Program, ScopeKind, StorageId};

/// The declarations that meet another of their block by host association, or may do so by use association.
pub(crate) fn redeclared_commons(program: &Program) -> FxHashSet<StorageId> {
    let commons = || program.storage.iter().filter_map(|(id, it)| Some((id, it.common.as_ref()?, it.scope)));
    let (mut in_scope, mut in_modules) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    for (id, name, scope) in commons() {
        in_scope.insert((name, scope), id);
        if matches!(program[scope].kind, ScopeKind::Module | ScopeKind::Submodule) {
            in_modules.entry(name).or_default().push(id);
        }
    }
    let mut redeclared = FxHashSet::default();
    for (id, name, scope) in commons() {
        let hosts = std::iter::successors(program[scope].parent, |&host| program[host].parent);
        let others = hosts.filter_map(|host| in_scope.get(&(name, host)));
        for &other in others.chain(in_modules.get(name).into_iter().flatten()).filter(|&&other| other != id) {
            redeclared.extend([id, other]);
        }
    }
    redeclared
}
