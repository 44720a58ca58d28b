//! Common blocks for whose storage one scope can have two names.

use rustc_hash::{FxHashMap, FxHashSet};
use tree::{Program, ScopeKind, StorageId};

use super::names::common_name;
use crate::options::Options;

/// The declarations whose symbol is the binding label of a variable, and those that meet another with their symbol by
/// host association, or may do so by use association.
pub(super) fn redeclared_commons(program: &Program, options: &Options) -> FxHashSet<StorageId> {
    let named = program.storage.iter().filter_map(|(id, it)| Some((id, common_name(it, options)?, it.scope)));
    let named: Vec<_> = named.collect();
    let commons = || named.iter().map(|(id, name, scope)| (*id, name, *scope));
    let variables = program.symbols.values().filter(|symbol| symbol.as_object().is_some());
    let labels: FxHashSet<_> = variables.filter_map(|symbol| symbol.binding_label.as_ref()).collect();
    let (mut in_scope, mut in_modules) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    for (id, name, scope) in commons() {
        in_scope.insert((name, scope), id);
        if matches!(program[scope].kind, ScopeKind::Module | ScopeKind::Submodule) {
            in_modules.entry(name).or_default().push(id);
        }
    }
    let mut redeclared = FxHashSet::default();
    for (id, name, scope) in commons() {
        redeclared.extend(labels.contains(name).then_some(id));
        let hosts = std::iter::successors(program[scope].parent, |&host| program[host].parent);
        let others = hosts.filter_map(|host| in_scope.get(&(name, host)));
        for &other in others.chain(in_modules.get(name).into_iter().flatten()).filter(|&&other| other != id) {
            redeclared.extend([id, other]);
        }
    }
    redeclared
}
