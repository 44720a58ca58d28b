//! Where the names that the USE statements of a scope bring are declared.
//!
//! This goes by what the modules export, since the scope itself has only those names that occur in the source.

use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
use syntax::ast::{self, Declaration, Ident};

use super::catalogue::ModuleId;
use super::demand::spelling;
use super::exports::{Origin, Origins};
use super::interface::Writer;
use super::mentions::Mentions;
use crate::decl::headings;

/// The USE statements of one scope.
#[derive(Default)]
pub(super) struct Uses {
    /// What each local name in a list stands for: a module, and its name there.
    listed: FxHashMap<Ident, Vec<(ModuleId, Ident)>>,
    /// The modules that are used with no ONLY.
    pub whole: Vec<ModuleId>,
    renamed: FxHashSet<(ModuleId, Ident)>,
    pub modules: Vec<ModuleId>,
}

impl Writer<'_> {
    pub(super) fn uses_in(&self, part: &ast::SpecificationPart) -> Uses {
        let mut uses = Uses::default();
        for statement in part {
            let Declaration::Use(statement) = &statement.kind else { continue };
            let Some(&module) = self.found.get(&statement.module.span) else { continue };
            uses.modules.push(module);
            uses.whole.extend((!statement.only).then_some(module));
            for item in &statement.items {
                let remote = spelling(&item.remote);
                uses.renamed.extend(item.local.is_some().then(|| (module, remote.clone())));
                let local = item.local.as_ref().map_or(remote.clone(), spelling);
                uses.listed.entry(local).or_default().push((module, remote));
            }
        }
        uses
    }

    /// The modules from which a local name comes, each with the name that it has there.
    pub(super) fn providers<'u>(&self, uses: &'u Uses, name: &'u Ident) -> impl Iterator<Item = (ModuleId, &'u Ident)> {
        let listed = uses.listed.get(name).into_iter().flatten().map(|(module, remote)| (*module, remote));
        let is_kept = |&&module: &&ModuleId| uses.renamed.is_empty() || !uses.renamed.contains(&(module, name.clone()));
        let whole = uses.whole.iter().filter(is_kept).map(move |&module| (module, name));
        listed.chain(whole).filter(|&(module, remote)| self.offers(module, remote))
    }

    fn offers(&self, module: ModuleId, name: &str) -> bool {
        match (&self.catalogue[module].exports, self.catalogue[module].scope) {
            (Some(exports), _) => exports.public.contains_key(name),
            (None, scope) => {
                scope.is_some_and(|it| self.scopes[it].table.contains_key(name) && self.scopes[it].is_public(name))
            }
        }
    }

    pub(super) fn origins(&self, uses: &Uses, name: &Ident) -> Origins {
        let mut origins = Origins::new();
        for (module, remote) in self.providers(uses, name) {
            let itself = [Origin { module, name: remote.clone() }];
            let found = self.catalogue[module].exports.as_ref().map_or(&itself[..], |it| &it.public[remote]);
            for origin in found {
                if !origins.contains(origin) {
                    origins.push(origin.clone());
                }
            }
        }
        origins
    }

    /// All names that the statements may bring.
    pub(super) fn names_of(&self, uses: &Uses) -> FxHashSet<Ident> {
        let mut names: FxHashSet<Ident> = uses.listed.keys().cloned().collect();
        for known in uses.whole.iter().map(|&module| &self.catalogue[module]) {
            match &known.exports {
                Some(exports) => names.extend(exports.public.keys().cloned()),
                None => names.extend(known.scope.iter().flat_map(|&it| self.scopes[it].table.keys()).map(Ident::new)),
            }
        }
        names
    }

    /// Makes the USE statements of a procedure, and of the interface bodies in it, list just the names that it mentions, and
    /// take each from its origin. Adds those modules to `used`.
    pub(super) fn narrow_uses(&self, subprogram: &mut ast::Subprogram, used: &mut Vec<ModuleId>) {
        let uses = self.uses_in(&subprogram.body.specification);
        subprogram.body.specification.retain(|it| !matches!(it.kind, Declaration::Use(_)));
        if !uses.modules.is_empty() {
            let mut mentions = Mentions::default();
            mentions.subprogram(subprogram);
            let mut own = Mentions::default();
            headings(subprogram).for_each(|heading| own.dummies_and_result(heading));
            let mut names: Vec<_> = mentions.into_iter().map(|it| it.0).filter(|it| !own.contains(it)).collect();
            names.sort_unstable();
            let mut lists: indexmap::IndexMap<ModuleId, Vec<ast::UseItem>> = indexmap::IndexMap::new();
            for name in &names {
                for origin in self.origins(&uses, name) {
                    lists.entry(origin.module).or_default().push(use_item(name, &origin.name));
                }
            }
            used.extend(lists.keys());
            let statements = lists.into_iter().map(|(module, items)| self.use_statement(module, items));
            subprogram.body.specification.splice(0..0, statements);
        }
        for statement in &mut subprogram.body.specification {
            let Declaration::Interface(block) = &mut statement.kind else { continue };
            for item in &mut block.items {
                if let ast::InterfaceItem::Body(inner) = item {
                    self.narrow_uses(inner, used);
                }
            }
        }
    }

    pub(super) fn use_statement(&self, module: ModuleId, items: Vec<ast::UseItem>) -> ast::Stmt<Declaration> {
        let version = &self.catalogue[module].version;
        let is_alone = self.catalogue.versions_of(&version.key).len() == 1;
        let text = if is_alone { version.key.stem.clone() } else { version.unique_name().into() };
        let nature =
            if version.key.is_intrinsic { ast::ModuleNature::Intrinsic } else { ast::ModuleNature::NonIntrinsic };
        let module = ast::Name { text, span: Span::NONE };
        super::interface::statement(Declaration::Use(ast::Use { nature: Some(nature), module, only: true, items }))
    }
}

/// An operator is printed as it is spelt here, so it can stand as a name.
pub(super) fn use_item(local: &str, remote: &str) -> ast::UseItem {
    let spec = |name: &str| ast::GenericSpec { kind: ast::GenericKind::Name(name.into()), span: Span::NONE };
    ast::UseItem { local: (local != remote).then(|| spec(local)), remote: spec(remote) }
}
