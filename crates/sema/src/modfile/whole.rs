//! The modules that are analysed whole, as one specification part: those of format `v1`, and those that are built in.

use std::rc::Rc;

use fold::reference;
use source::Span;
use syntax::ast::{self, Ident};
use tree::{Attributes, Generic, ScopeId, Symbol, SymbolKind, Type};

use super::catalogue::{File, Form, ModuleId};
use super::failure::Failure;
use super::header::{self, Fault};
use super::load::parent_key;
use super::stored::Stored;
use super::{Loader, builtin};
use crate::DefaultKinds;

impl<'a> Loader<'_, 'a> {
    /// A hermetic file has further modules after its own.
    pub(super) fn read_first_format(&mut self, file: Rc<File>, text: &Stored, span: Span) -> Result<ModuleId, Failure> {
        let faulty = |fault| Failure::Faulty(file.path.clone(), fault);
        let (header, own_length) = header::parse(text.bytes()).map_err(faulty)?;
        let mut start = own_length;
        while start < text.bytes().len() {
            let (_, length) = header::parse(&text.bytes()[start..])
                .map_err(|it| faulty(if it == Fault::Truncated { it } else { Fault::Damaged }))?;
            let copy = text.part(start..start + length, false);
            let stem = self.parse(&file.path, copy.bytes()).as_ref().and_then(stem_of);
            let stem = stem.ok_or_else(|| faulty(Fault::Damaged))?;
            self.pending.modules.embedded.entry(stem).or_insert_with(|| (file.path.clone(), copy));
            start += length;
        }
        self.admit_whole_file(file, Form::Whole, header.sum, text.part(0..own_length, false), span)
    }

    pub(super) fn open_first_format(&mut self, module: ModuleId) -> Result<ScopeId, Failure> {
        let text = self.pending.modules.catalogue[module].text.unpacked().ok_or_else(|| self.damage_to(module))?;
        let (header, _) = header::parse(text.bytes()).map_err(|_| self.damage_to(module))?;
        let kinds = header.kinds;
        self.pending.modules.catalogue[module].header = Some(header);
        self.declare_whole(module, text.bytes(), kinds)
    }

    pub(super) fn open_built_in(&mut self, module: ModuleId) -> Result<ScopeId, Failure> {
        let name = self.pending.modules.catalogue[module].version.key.stem.clone();
        let text = builtin::source(&name, self.env.options).ok_or(Failure::Missing)?;
        let scope = self.declare_whole(module, text.as_bytes(), builtin::kinds(self.env.options.kinds))?;
        for named in reference::module_procedures(&name) {
            // Older programs define these themselves, and a generic can share its name with their procedure.
            let kind = match named.name() {
                "c_f_strpointer" | "f_c_string" => {
                    SymbolKind::Generic(Generic { intrinsic: Some(named), ..Generic::default() })
                }
                _ => SymbolKind::Intrinsic(named),
            };
            let symbol = self.env.at(scope).add_symbol(named.name(), Span::NONE, kind);
            self.env.program[symbol].attributes |= Attributes::INTRINSIC;
        }
        Ok(scope)
    }

    /// The scope in which the section of `user` finds the names of a module. The integer constants of a built-in one depend
    /// on the default kinds of `user`; its types and procedures are the same for all.
    pub(super) fn as_seen_from(&mut self, user: ModuleId, scope: ScopeId) -> Option<ScopeId> {
        let modules = &self.pending.modules;
        let module = *modules.by_scope.get(&scope)?;
        let kinds = modules.catalogue[user].index.as_ref().map_or(self.env.options.kinds, |index| index.kinds);
        if modules.catalogue[module].form != Form::BuiltIn || kinds.integer == self.env.options.kinds.integer {
            return Some(scope);
        }
        if let Some(&variant) = modules.built_in_variants.get(&(module, kinds.integer)) {
            return Some(variant);
        }
        let text = builtin::source(&self.env.program[scope].name, self.env.options)?;
        let variant = self.declare_whole(module, text.as_bytes(), builtin::kinds(kinds)).ok()?;
        self.pending.modules.give_scope(module, scope);
        self.pending.modules.built_in_variants.insert((module, kinds.integer), variant);
        let is_integer = |it: &Symbol| it.as_object().is_some_and(|it| matches!(it.ty.base, Type::Integer(_)));
        let shared = self.env.tables.scopes[scope].table.iter().filter(|it| !is_integer(&self.env.program[*it.1]));
        for (name, symbol) in shared.map(|(name, &symbol)| (name.clone(), symbol)).collect::<Vec<_>>() {
            self.env.tables.scopes[variant].table.insert(name, symbol);
        }
        Some(variant)
    }

    fn declare_whole(&mut self, module: ModuleId, text: &[u8], kinds: DefaultKinds) -> Result<ScopeId, Failure> {
        let key = self.pending.modules.catalogue[module].version.key.clone();
        let unit = self.parse_and_keep(&self.path_of(module), text).filter(|it| stem_of(it) == Some(key.stem.clone()));
        let (body, parent) = match unit {
            Some(ast::ProgramUnit::Module(it)) => (&it.body, None),
            Some(ast::ProgramUnit::Submodule(it)) => (&it.body, Some(parent_key(it))),
            _ => return Err(self.damage_to(module)),
        };
        let scope = self.new_scope(module, kinds);
        self.pending.modules.loading.insert(key.clone());
        let host = match parent {
            Some(parent) => self.needed_module(module, &parent).and_then(|parent| self.opened(parent)),
            None => Some(self.env.tables.global),
        };
        if host.is_some() {
            self.env.program[scope].parent = host;
            self.declarations().turn_to(scope, |it| it.specification_part(&body.specification, &body.subprograms));
        }
        self.pending.modules.loading.remove(&key);
        host.map(|_| scope).ok_or(Failure::Reported)
    }
}

fn stem_of(unit: &ast::ProgramUnit) -> Option<Ident> {
    match unit {
        ast::ProgramUnit::Module(module) => Some(module.name.text.clone()),
        ast::ProgramUnit::Submodule(submodule) => Some(format!("{}-{}", submodule.ancestor, submodule.name).into()),
        _ => None,
    }
}
