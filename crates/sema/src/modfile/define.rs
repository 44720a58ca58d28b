//! Makes a module of the source available to the rest of it, and prepares its file.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use syntax::ast::{self, AttributeKind, Declaration, Ident};
use tree::{Facts, ScopeId, Symbol};

use super::association::Uses;
use super::catalogue::{Directory, Form, Key, Known, ModuleId, Version};
use super::exports::{Exports, Origin};
use super::header::checksum;
use super::interface::Writer;
use super::load::interface_sum;
use super::openmp::is_kept;
use super::pieces::Cutter;
use super::section::Section;
use super::stored::Stored;
use super::{Loader, ModuleFile, ModuleUnit, inlinable};
use crate::environment::Names;

/// What the exports of a module take from its section.
struct Declared {
    names: FxHashSet<Ident>,
    imports: Vec<Ident>,
    is_ambient: bool,
}

impl Loader<'_, '_> {
    pub fn module_defined(&mut self, scope: ScopeId, unit: ModuleUnit) {
        let (stem, span, body) = match unit {
            ModuleUnit::Module(it) => (it.name.text.clone(), it.name.span, &it.body),
            ModuleUnit::Submodule(it) => (format!("{}-{}", it.ancestor, it.name).into(), it.name.span, &it.body),
        };
        let writer = self.writer();
        let uses = writer.uses_in(&body.specification);
        let (section, declared) = writer.section_of(scope, body, &uses, self.parent_version(scope));
        let catalogue = &self.pending.modules.catalogue;
        let text = section.compose(catalogue);
        let imported = section.imports.values().flatten().map(|origin| origin.module);
        let needs = catalogue.sorted(imported.chain(section.used));
        let key = Key { stem: stem.clone(), is_intrinsic: false };
        let version = Version { key: key.clone(), sum: checksum(&text) };
        let home = Some(Directory::new(&self.env.options.module_output_directory));
        let known = Known { needs, home, ..Known::new(version.clone(), Form::Pieces, Stored::plain(text), None, span) };
        // A conflict has been reported, and the rest of the source should still find the module.
        _ = self.admit(known);
        let Some(module) = self.pending.modules.catalogue.find(&version) else { return };
        // A copy of it may have been opened. Its names now come from the source.
        self.pending.modules.catalogue[module].index = None;
        self.pending.modules.give_scope(module, scope);
        self.pending.modules.by_name.insert(key, module);

        let exports = self.writer().exports_of(module, scope, &uses, &declared);
        let catalogue = &mut self.pending.modules.catalogue;
        let exports_text = exports.compose(catalogue);
        let roots = exports.modules().chain(catalogue[module].needs.iter().copied()).filter(|&it| it != module);
        let roots = catalogue.sorted(roots);
        catalogue[module].interface_sum = Some(interface_sum(&version, &exports_text));
        self.env.tables.scopes[scope].offered = exports.public.keys().cloned().collect();
        catalogue[module].exports = Some(Rc::new(exports));
        let mut copies = Vec::new();
        self.add_copies(&roots, &mut FxHashSet::from_iter([module]), &mut copies);
        let inlinable = match unit {
            ModuleUnit::Module(module) => inlinable::survey(module),
            ModuleUnit::Submodule(_) => None,
        };
        let name = format!("{stem}{}", self.env.options.module_suffix);
        let file = ModuleFile { name, stem: stem.into(), inlinable, module, exports: exports_text, copies };
        self.pending.modules.files_to_write.push(file);
    }

    fn writer(&self) -> Writer<'_> {
        Writer {
            program: self.env.program,
            reductions: &self.env.tables.reductions,
            modules: &self.pending.modules.by_scope,
            scopes: &self.env.tables.scopes,
            catalogue: &self.pending.modules.catalogue,
            found: &self.pending.modules.found,
            keeps_private_entities: self.env.options.whole_module_files,
        }
    }

    fn parent_version(&self, scope: ScopeId) -> Option<Version> {
        let parent = *self.pending.modules.by_scope.get(&self.env.program[scope].parent?)?;
        let known = &self.pending.modules.catalogue[parent];
        Some(Version { key: known.version.key.clone(), sum: known.interface_sum? })
    }

    /// Lists modules and all that they need, each after its needs.
    fn add_copies(&mut self, modules: &[ModuleId], seen: &mut FxHashSet<ModuleId>, copies: &mut Vec<ModuleId>) {
        for &module in modules {
            if !seen.insert(module) {
                continue;
            }
            // Only its procedures may need some of these, which then have not been read.
            if let Some(header) = self.pending.modules.catalogue[module].header.clone() {
                let found: Vec<_> = header.needs.iter().filter_map(|it| self.needed_module(module, &it.key)).collect();
                self.pending.modules.catalogue[module].needs = self.pending.modules.catalogue.sorted(found);
            }
            self.add_copies(&self.pending.modules.catalogue[module].needs.clone(), seen, copies);
            copies.push(module);
        }
    }
}

impl Writer<'_> {
    fn section_of(
        &self,
        scope: ScopeId,
        source: &ast::Body,
        uses: &Uses,
        parent: Option<Version>,
    ) -> (Section, Declared) {
        let (body, needed) = self.interface_of(scope, source);
        let mut cutter = Cutter::new(self, scope);
        let mut is_ambient = false;
        for (home, statement) in self.renamed_reductions(scope) {
            cutter.used.push(home);
            cutter.declaration(statement.kind);
            is_ambient = true;
        }
        for statement in body.specification {
            is_ambient |= matches!(&statement.kind, Declaration::Common(_))
                || matches!(&statement.kind, Declaration::OpenMp(directive) if is_kept(directive));
            cutter.declaration(statement.kind);
        }
        let mut names: FxHashSet<Ident> = cutter.pieces.iter().flat_map(|it| it.names.iter().cloned()).collect();
        // Only a statement that is left out declares these, such as DATA or PUBLIC.
        let lacks_piece =
            |it: &Symbol| it.is(Facts::IMPLICITLY_TYPED) && needed.contains(&it.name) && !names.contains(&*it.name);
        let count = cutter.pieces.len();
        self.attribute_for(scope, AttributeKind::Save, lacks_piece)
            .into_iter()
            .for_each(|it| cutter.declaration(it.kind));
        body.subprograms.into_iter().for_each(|subprogram| cutter.subprogram(subprogram));
        names.extend(cutter.pieces[count..].iter().flat_map(|it| it.names.iter().cloned()));
        let Cutter { pieces, mentions, used, .. } = cutter;
        let mentioned = mentions.into_iter().map(|(name, _)| name).chain(names.iter().cloned());
        let origins = mentioned.map(|name| (self.origins(uses, &name), name));
        let imports =
            origins.filter(|(origins, _)| !origins.is_empty()).map(|(origins, name)| (name, origins)).collect();
        let Names { kinds, compiler, .. } = &self.scopes[scope];
        let section = Section { kinds: *kinds, compiler: compiler.clone(), parent, imports, used, pieces };
        let imports = section.imports.keys().cloned().collect();
        (section, Declared { names, imports, is_ambient })
    }

    fn exports_of(&self, module: ModuleId, scope: ScopeId, uses: &Uses, declared: &Declared) -> Exports {
        let names = &self.scopes[scope];
        let is_partial = self.omits_private_entities(scope);
        let mut exports = Exports { uses_ieee: self.program[scope].uses_ieee, is_partial, ..Exports::default() };
        let mut all = self.names_of(uses);
        all.extend(declared.names.iter().cloned());
        // A module may export an operator that only its types bind.
        let is_bound = |name: &str| name.ends_with(')') && names.access.contains_key(name);
        all.extend(names.access.keys().filter(|name| is_bound(name)).map(Ident::new));
        // A USE statement that only the execution parts need must leave the file alone.
        let mut relevant: FxHashSet<ModuleId> = FxHashSet::default();
        relevant.extend(uses.modules.iter().filter(|_| !is_partial || !names.is_private_by_default));
        relevant.extend(declared.imports.iter().flat_map(|name| self.providers(uses, name)).map(|it| it.0));
        for name in all {
            let is_public = self.is_public(scope, uses, &name);
            if !is_public && is_partial {
                continue;
            }
            let mut origins = self.origins(uses, &name);
            if declared.names.contains(&name) || origins.is_empty() && is_bound(&name) {
                origins = [Origin { module, name: name.clone() }].into();
            } else if relevant.len() < uses.modules.len() {
                relevant.extend(self.providers(uses, &name).map(|it| it.0));
            }
            let table = if is_public { &mut exports.public } else { &mut exports.private };
            table.extend((!origins.is_empty()).then_some((name, origins)));
        }
        let inherited = relevant.into_iter().flat_map(|used| match &self.catalogue[used] {
            Known { exports: Some(exports), .. } => exports.ambient.clone(),
            known => Vec::from_iter((known.form == Form::Whole).then_some(used)),
        });
        exports.ambient = self.catalogue.sorted(inherited.chain(declared.is_ambient.then_some(module)));
        exports
    }

    /// An access statement that names a module also holds for those of its names that are not in the scope.
    fn is_public(&self, scope: ScopeId, uses: &Uses, name: &Ident) -> bool {
        let names = &self.scopes[scope];
        let provides = |used: ScopeId| self.providers(uses, name).any(|it| self.catalogue[it.0].scope == Some(used));
        match names.module_access.iter().find(|(used, _)| !names.access.contains_key(name.as_str()) && provides(*used))
        {
            Some(&(_, access)) => access == ast::Access::Public,
            None => names.is_public(name),
        }
    }
}
