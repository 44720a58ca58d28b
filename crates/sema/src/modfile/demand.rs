//! Declares the entities of a module file as they are needed.
//!
//! A USE statement needs the names that occur in the source, and a piece needs those that it mentions. The pieces that are
//! needed together are analysed as one specification part, in their first order, so they mean what they meant then.
//!
//! A pointer component or a dummy argument needs no more of its type than which one it is, and a binding or a generic no more
//! of its procedures. Those get a symbol with [`Facts::UNREAD`], which [`Loader::read`] fills in before any expression has
//! that type or calls that procedure.

use std::rc::Rc;

use source::Span;
use syntax::ast::{self, Declaration, Ident};
use tree::{Facts, ScopeId, SymbolId};

use super::Loader;
use super::catalogue::ModuleId;
use super::exports::{Exports, Origin};
use super::failure::Failure;
use super::mentions::{Depth, Mentions};
use super::section::{Index, Kind};
use crate::decl::Unread;

/// A piece with its position in the section.
type Numbered<T> = (usize, T);

/// The pieces of one module that are to be analysed together.
struct Batch {
    module: ModuleId,
    scope: ScopeId,
    unparsed: Vec<usize>,
    /// The unread entities that the pieces must declare.
    awaited: Vec<SymbolId>,
    statements: Vec<Numbered<ast::Stmt<Declaration>>>,
    subprograms: Vec<Numbered<ast::Subprogram>>,
}

impl Batch {
    fn new(module: ModuleId, scope: ScopeId, unparsed: Vec<usize>) -> Batch {
        Batch { module, scope, unparsed, awaited: Vec::new(), statements: Vec::new(), subprograms: Vec::new() }
    }
}

impl<'a> Loader<'_, 'a> {
    pub(super) fn open_section(&mut self, module: ModuleId) -> Result<ScopeId, Failure> {
        let known = &self.pending.modules.catalogue[module];
        let key = known.version.key.clone();
        let mut index =
            Index::parse(&known.text, &self.pending.modules.catalogue).ok_or_else(|| self.damage_to(module))?;
        let mut host = Some(self.env.tables.global);
        if let Some(parent) = &index.parent {
            self.pending.modules.loading.insert(key.clone());
            let parent = self.find_needed_file(module, &parent.key, Some(parent.sum));
            self.pending.modules.loading.remove(&key);
            host = parent.and_then(|parent| self.pending.modules.catalogue[parent].scope);
        }
        let host = host.ok_or(Failure::Reported)?;
        let scope = self.new_scope(module, index.kinds);
        self.env.program[scope].parent = Some(host);
        self.env.tables.scopes[scope].is_private_by_default = true;
        self.env.tables.scopes[scope].compiler = Rc::new(std::mem::take(&mut index.compiler));
        let always = (0..index.pieces.len()).filter(|&piece| index.pieces[piece].kind == Kind::Always).collect();
        self.pending.modules.catalogue[module].index = Some(index);
        self.analyse(Batch::new(module, scope, always));
        Ok(scope)
    }

    /// Gives the scope of a module what its users get without naming it.
    pub(super) fn offer_exports(&mut self, module: ModuleId) {
        let known = &self.pending.modules.catalogue[module];
        let (Some(scope), Some(exports)) = (known.scope, known.exports.clone()) else { return };
        self.env.program[scope].uses_ieee = exports.uses_ieee;
        self.env.tables.scopes[scope].offered = exports.public.keys().cloned().collect();
        for &ambient in exports.ambient.iter().filter(|&&it| it != module) {
            let opened = self.opened(ambient).map(|it| (Span::NONE, it));
            self.env.tables.scopes[scope].used_modules.extend(opened);
        }
    }

    /// For a USE statement with no ONLY.
    pub fn declare_for_whole_use(&mut self, scope: ScopeId) {
        if let Some((module, exports)) = self.exports_of(scope) {
            self.declare_for_source(module, &exports, self.occurring(exports.public.keys()));
        }
    }

    /// For the names in the list of a USE statement.
    pub fn declare_for_items(&mut self, scope: ScopeId, items: &[ast::UseItem]) {
        if let Some((module, exports)) = self.exports_of(scope) {
            self.declare_for_source(module, &exports, items.iter().map(|it| spelling(&it.remote)).collect());
        }
    }

    /// A submodule has all names of its ancestors.
    pub(super) fn declare_for_submodule(&mut self, parent: ScopeId) {
        for scope in self.env.program.enclosing(parent).collect::<Vec<_>>() {
            if let Some((module, exports)) = self.exports_of(scope) {
                let names = self.occurring(exports.public.keys().chain(exports.private.keys()));
                self.declare_for_source(module, &exports, names);
            }
        }
    }

    /// None if the scope already has all names that the source can refer to.
    fn exports_of(&self, scope: ScopeId) -> Option<(ModuleId, Rc<Exports>)> {
        let module = *self.pending.modules.by_scope.get(&scope).filter(|_| self.env.program[scope].is_compiled)?;
        Some((module, self.pending.modules.catalogue[module].exports.clone()?))
    }

    /// Those that the source may refer to. It need not spell out an operator, an assignment or defined input/output.
    fn occurring<'n>(&self, names: impl Iterator<Item = &'n Ident>) -> Vec<Ident> {
        let occurs = |name: &&Ident| name.ends_with(')') || self.pending.modules.source_names.contains(*name);
        let mut list: Vec<_> = names.filter(occurs).cloned().collect();
        list.sort_unstable();
        list
    }

    fn declare_for_source(&mut self, module: ModuleId, exports: &Exports, names: Vec<Ident>) {
        let Some(scope) = self.pending.modules.catalogue[module].scope else { return };
        let public = names.iter().filter(|&name| exports.public.contains_key(name));
        self.env.tables.scopes[scope].access.extend(public.map(|name| (name.as_str().into(), ast::Access::Public)));
        self.declare(module, names.into_iter().map(|name| (name, Depth::Definition)));
    }

    /// Declares what the specification part of a procedure in a module file mentions. `scope` is the procedure's.
    pub fn declare_for_procedure(&mut self, scope: ScopeId, subprogram: &ast::Subprogram) {
        let module = self.enclosing_module(scope).and_then(|it| self.pending.modules.by_scope.get(&it).copied());
        let Some(module) = module.filter(|&it| self.pending.modules.catalogue[it].index.is_some()) else { return };
        let mut mentions = Mentions::default();
        mentions.subprogram(subprogram);
        for statement in &subprogram.body.specification {
            let Declaration::Use(statement) = &statement.kind else { continue };
            let key = super::key_of(statement);
            let Some(used) = self.needed_module(module, &key) else { continue };
            let depth = |item: &ast::UseItem| mentions.depth(&spelling(item.local.as_ref().unwrap_or(&item.remote)));
            self.declare(used, statement.items.iter().map(|item| (spelling(&item.remote), depth(item))));
        }
        let table = &self.env.tables.scopes[scope].table;
        let others: Vec<_> = mentions.into_iter().filter(|(name, _)| !table.contains_key(name)).collect();
        self.declare(module, others);
    }

    /// Fills in a type or a procedure that is so far only a name.
    pub fn read(&mut self, symbol: SymbolId) {
        if let Some((module, piece)) = self.pending.modules.unread.remove(&symbol) {
            let batch = Batch::new(module, self.env.program[symbol].scope, vec![piece]);
            self.analyse(Batch { awaited: vec![symbol], ..batch });
        }
    }

    /// Reads every type, for debug information, which follows pointers. Bridges to gfortran's code need procedures too.
    pub fn read_for_lowering(&mut self) {
        let has_bridges = self.env.program.scopes.values().any(|scope| scope.gfortran_version.is_some());
        if !has_bridges && !self.env.options.describes_types {
            return;
        }
        let mut next = 0;
        while next < self.env.program.symbols.len() {
            let symbol = SymbolId::from_raw((next as u32).into());
            next += 1;
            if self.env.program[symbol].is(Facts::UNREAD) && (has_bridges || self.env.program[symbol].is_derived_type())
            {
                self.declarations().complete(symbol);
            }
        }
    }

    fn declare(&mut self, module: ModuleId, names: impl IntoIterator<Item = (Ident, Depth)>) {
        let Some(scope) = self.opened(module) else { return };
        let mut batch = Batch::new(module, scope, Vec::new());
        names.into_iter().for_each(|(name, depth)| self.add_name(&mut batch, &name, depth));
        self.analyse(batch);
    }

    /// Declares a name, or adds the pieces that do.
    fn add_name(&mut self, batch: &mut Batch, name: &Ident, depth: Depth) {
        let host = self.env.program[batch.scope].parent;
        if let Some(&host) = host.and_then(|host| self.pending.modules.by_scope.get(&host)) {
            self.declare(host, [(name.clone(), depth)]);
        }
        let known = &mut self.pending.modules.catalogue[batch.module];
        if let Some(entry) = known.index.as_mut().and_then(|index| index.entries.remove(name)) {
            let place = |piece: usize| known.index.as_ref().map(|index| &index.pieces[piece]);
            match entry.pieces[..] {
                [piece]
                    if depth == Depth::Name
                        && entry.origins.is_empty()
                        && let Some(unread) =
                            place(piece).filter(|it| it.is_deferrable).and_then(|it| unread(it.kind)) =>
                {
                    let symbol = self.declarations().at(batch.scope).declare_unread(name, unread);
                    self.pending.modules.unread.insert(symbol, (batch.module, piece));
                }
                _ => {
                    self.import(batch, name, &entry.origins);
                    batch.unparsed.extend(entry.pieces);
                }
            }
        } else if let Some(exports) = known.exports.clone()
            && let Some(origins) = exports.origins(name)
            && !self.env.tables.scopes[batch.scope].table.contains_key(name)
            && self.pending.modules.imported.insert((batch.module, name.clone()))
        {
            self.import(batch, name, origins);
        }
        if depth == Depth::Definition
            && let Some(&symbol) = self.env.tables.scopes[batch.scope].table.get(name)
        {
            let symbol = self.env.program[symbol].as_generic().and_then(|it| it.homonym).unwrap_or(symbol);
            if self.env.program[symbol].scope != batch.scope {
                return self.read(symbol);
            }
            if let Some((_, piece)) = self.pending.modules.unread.remove(&symbol) {
                batch.unparsed.push(piece);
                batch.awaited.push(symbol);
            }
        }
    }

    fn import(&mut self, batch: &Batch, name: &Ident, origins: &[Origin]) {
        for origin in origins.iter().filter(|origin| origin.module != batch.module) {
            self.declare(origin.module, [(origin.name.clone(), Depth::Name)]);
            let home = self.pending.modules.catalogue[origin.module].scope;
            let home = home.and_then(|home| self.as_seen_from(batch.module, home));
            if let Some(&symbol) = home.and_then(|home| self.env.tables.scopes[home].table.get(&origin.name)) {
                _ = self.declarations().at(batch.scope).use_name(name.as_str().into(), symbol, Span::NONE);
            }
        }
    }

    fn analyse(&mut self, mut batch: Batch) {
        let mut is_intact = self.try_to_analyse(&mut batch).is_some();
        for &symbol in &batch.awaited {
            let facts = &mut self.env.program[symbol].facts;
            if facts.contains(Facts::UNREAD) {
                facts.toggle(Facts::UNREAD | Facts::ERRONEOUS);
                is_intact = false;
            }
        }
        if !is_intact {
            self.report_late_failure(self.damage_to(batch.module), batch.module);
        }
    }

    /// None if the pieces are not what their section says.
    fn try_to_analyse(&mut self, batch: &mut Batch) -> Option<()> {
        while !batch.unparsed.is_empty() {
            let mentions = self.parse_pieces(batch)?;
            mentions.into_iter().for_each(|(name, depth)| self.add_name(batch, &name, depth));
        }
        if !batch.statements.is_empty() || !batch.subprograms.is_empty() {
            let (specification, subprograms) = (in_order(&mut batch.statements), in_order(&mut batch.subprograms));
            let body = ast::Body { specification, subprograms, ..ast::Body::default() };
            let body = &*self.pending.modules.trees.bodies.alloc(body);
            self.declarations()
                .turn_to(batch.scope, |it| it.further_declarations(&body.specification, &body.subprograms));
        }
        Some(())
    }

    /// Gives the names that the pieces need at once. Those in a procedure wait until its characteristics are needed.
    fn parse_pieces(&mut self, batch: &mut Batch) -> Option<Mentions> {
        let index = self.pending.modules.catalogue[batch.module].index.as_mut()?;
        let mut pieces = std::mem::take(&mut batch.unparsed);
        pieces.sort_unstable();
        pieces.retain(|&piece| !std::mem::replace(&mut index.pieces[piece].is_read, true));
        let mut mentions = Mentions::default();
        if pieces.is_empty() {
            return Some(mentions);
        }
        let (subprograms, statements): (Vec<_>, Vec<_>) =
            pieces.into_iter().partition(|&piece| index.pieces[piece].kind == Kind::Subprogram);
        let mut text = b"MODULE m\n".to_vec();
        statements.iter().for_each(|&piece| text.extend_from_slice(index.text_of(piece)));
        text.extend_from_slice(b"CONTAINS\n");
        subprograms.iter().for_each(|&piece| text.extend_from_slice(index.text_of(piece)));
        text.extend_from_slice(b"END\n");
        // Its lines are not those of the file.
        let path = format!("<module {}>", self.env.program[batch.scope].name);
        let ast::ProgramUnit::Module(ast::Module { body, .. }) = self.parse(path.as_ref(), &text)? else {
            return None;
        };
        if body.specification.len() != statements.len() || body.subprograms.len() != subprograms.len() {
            return None;
        }
        for statement in &body.specification {
            if !matches!(&statement.kind, Declaration::Interface(block) if block.generic.is_none()) {
                mentions.declaration(&statement.kind);
            }
        }
        batch.statements.extend(statements.into_iter().zip(body.specification));
        batch.subprograms.extend(subprograms.into_iter().zip(body.subprograms));
        Some(mentions)
    }
}

fn unread(kind: Kind) -> Option<Unread> {
    match kind {
        Kind::Type => Some(Unread::Type),
        Kind::Subprogram | Kind::Separate => Some(Unread::ModuleProcedure),
        Kind::External => Some(Unread::ExternalProcedure),
        Kind::Abstract => Some(Unread::AbstractInterface),
        Kind::Always | Kind::Variable | Kind::Other => None,
    }
}

fn in_order<T>(pieces: &mut Vec<Numbered<T>>) -> Vec<T> {
    pieces.sort_by_key(|&(position, _)| position);
    pieces.drain(..).map(|(_, piece)| piece).collect()
}

pub(super) fn spelling(spec: &ast::GenericSpec) -> Ident {
    match &spec.kind {
        ast::GenericKind::Name(name) => name.clone(),
        other => other.to_string().into(),
    }
}
