//! What to suggest for a name that is not declared.

use tree::{ScopeId, ScopeKind};

use super::Environment;
use crate::modfile::builtin_module_with;
use crate::wording::closest;

impl Environment<'_> {
    /// A missing IMPORT or USE, or else a visible name that is spelt much the same and passes a test.
    pub fn suggestion(&self, name: &str, fits: impl Fn(&str) -> bool) -> Option<String> {
        let offers = |scope: ScopeId| self.tables.scopes[scope].offered.iter().any(|it| it == name);
        let has = |scope: ScopeId| self.tables.scopes[scope].table.contains_key(name) || offers(scope);
        let is_public = |scope: ScopeId| self.tables.scopes[scope].is_public(name) || offers(scope);
        let is_in_interface = self.program[self.unit_scope()].kind == ScopeKind::InterfaceBody;
        if is_in_interface && self.program.enclosing(self.unit_scope()).skip(1).any(has) {
            return Some(format!("to reach the one in the host, add 'import :: {name}'"));
        }
        let mut used =
            self.program.enclosing(self.scope).flat_map(|scope| &self.tables.scopes[scope].used_modules).map(|it| it.1);
        if let Some(module) = used.find(|&module| has(module)) {
            let reason =
                if is_public(module) { "the USE statement leaves it out or renames it" } else { "it is PRIVATE there" };
            return Some(format!("module '{}' has that name, but {reason}", self.program[module].name));
        }
        let exports = |&(id, scope): &(ScopeId, &tree::Scope)| {
            scope.kind == ScopeKind::Module && !self.is_within(id) && has(id) && is_public(id)
        };
        let known = self.program.scopes.iter().find(exports).map(|(_, scope)| &*scope.name);
        let wholly_used = self.program.enclosing(self.scope).flat_map(|scope| &self.tables.scopes[scope].wholly_used);
        let offered = wholly_used.flat_map(|&module| &self.tables.scopes[module].offered).map(|it| it.as_str());
        let unread = offered.filter(|&other| self.find(other).is_none());
        let visible = self.visible_names().filter(|&other| fits(other)).chain(unread);
        let similar = closest(name, visible.filter(|&other| other != name));
        match (known.or_else(|| builtin_module_with(name)), similar) {
            (Some(module), _) => Some(format!("module '{module}' has it: add 'use {module}, only: {name}'")),
            (None, similar) => similar.map(|similar| format!("did you mean '{similar}'?")),
        }
    }
}
