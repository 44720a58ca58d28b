//! What a module file keeps of a module: its declarations, and of its procedures only what gives their characteristics.
//! So a change to anything else leaves the file as it was.

use source::Span;
use syntax::ast::{self, AttributeKind, Declaration};

use super::ModuleUnit;
use super::mentions::Mentions;
use crate::checker::Checker;
use crate::decl::headings;
use crate::tree::{Attributes, Facts, ScopeId, Symbol, SymbolId};

fn statement(kind: Declaration) -> ast::Stmt<Declaration> {
    ast::Stmt { label: None, span: Span::NONE, kind }
}

fn name(text: &str) -> ast::Name {
    ast::Name { text: text.into(), span: Span::NONE }
}

/// A copy of a declaration without the initial values of variables, which only the defining object file needs.
fn without_initial_values(declaration: &Declaration) -> Declaration {
    let mut copy = declaration.clone();
    match &mut copy {
        Declaration::Type(it) if !it.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Parameter)) => {
            it.entities.iter_mut().for_each(|entity| entity.initializer = None);
        }
        Declaration::Procedure(it) => it.entities.iter_mut().for_each(|(_, target)| *target = None),
        _ => {}
    }
    copy
}

/// The part of a procedure's declaration that is about the needed names.
fn needed_part(declaration: &Declaration, needed: &Mentions) -> Option<Declaration> {
    let mut copy = match declaration {
        Declaration::Import(_) | Declaration::ImplicitNone { .. } | Declaration::Implicit(_) => declaration.clone(),
        Declaration::Use(_)
        | Declaration::Access(..)
        | Declaration::Data(_)
        | Declaration::Namelist(_)
        | Declaration::StatementFunction(_)
        | Declaration::Format(_)
        | Declaration::Entry(_)
        | Declaration::Directive(_) => return None,
        _ => without_initial_values(declaration),
    };
    fn retain<T>(list: &mut Vec<T>, keep: impl FnMut(&T) -> bool) -> bool {
        list.retain(keep);
        !list.is_empty()
    }
    let mentions_needed = |declaration: &Declaration| {
        let mut own = Mentions::default();
        own.declaration(declaration);
        !own.0.is_disjoint(&needed.0)
    };
    let is_kept = match &mut copy {
        Declaration::Parameter(constants) => retain(constants, |(name, _)| needed.has(name)),
        Declaration::Attribute(statement) => {
            statement.common_blocks.clear();
            retain(&mut statement.entities, |entity| needed.has(&entity.name))
        }
        Declaration::Type(ast::TypeDeclaration { entities, .. })
        | Declaration::Dimension(entities)
        | Declaration::Codimension(entities) => retain(entities, |entity| needed.has(&entity.name)),
        Declaration::Procedure(declaration) => retain(&mut declaration.entities, |(name, _)| needed.has(name)),
        Declaration::CrayPointer(pairs) => retain(pairs, |(pointer, it)| needed.has(pointer) || needed.has(&it.name)),
        Declaration::DerivedType(definition) => needed.has(&definition.name),
        Declaration::Enum(definition) => definition.enumerators.iter().any(|(name, _)| needed.has(name)),
        Declaration::Generic(generic) => needed.has_generic(&generic.spec),
        Declaration::Interface(block) if !block.generic.as_ref().is_some_and(|spec| needed.has_generic(spec)) => {
            block.generic = None;
            retain(
                &mut block.items,
                |item| matches!(item, ast::InterfaceItem::Body(it) if needed.has(&it.heading.name)),
            )
        }
        Declaration::Common(_) => needed.0.contains(ALL_COMMON),
        Declaration::Equivalence(_) => mentions_needed(declaration),
        _ => true,
    };
    is_kept.then_some(copy)
}

/// Stands among the needed names once one of them is in COMMON, whose place depends on all the others there.
const ALL_COMMON: &str = "/common/";

impl Checker<'_> {
    /// The tree to be written, and the modules that it uses.
    pub(super) fn interface_of(&self, scope: ScopeId, unit: ModuleUnit) -> (ast::Program, Vec<ScopeId>) {
        let source = match unit {
            ModuleUnit::Module(module) => &module.body,
            ModuleUnit::Submodule(submodule) => &submodule.body,
        };
        let kept = source
            .specification
            .iter()
            .filter(|it| !matches!(it.kind, Declaration::Data(_) | Declaration::Directive(_)));
        let mut specification: Vec<_> = kept.map(|it| statement(without_initial_values(&it.kind))).collect();
        let is_declared_by_data =
            |symbol: &Symbol| symbol.is(Facts::IN_DATA | Facts::IMPLICITLY_TYPED) && !symbol.is(Facts::IN_COMMON);
        specification.extend(self.attribute_for(scope, AttributeKind::Save, is_declared_by_data));
        let subprograms = self.reduced_subprograms(scope, source, |_| true);
        let contains = (!subprograms.is_empty()).then(ast::Marker::default);
        let mut body = ast::Body { specification, contains, subprograms, ..ast::Body::default() };
        let mut used = Vec::new();
        self.fix_natures(&mut body, &mut used);
        let unit = match unit {
            ModuleUnit::Module(it) => {
                ast::ProgramUnit::Module(ast::Module { name: it.name.clone(), span: it.span, body })
            }
            ModuleUnit::Submodule(it) => {
                let (ancestor, parent, name) = (it.ancestor.clone(), it.parent.clone(), it.name.clone());
                ast::ProgramUnit::Submodule(ast::Submodule { ancestor, parent, name, span: it.span, body })
            }
        };
        (ast::Program { units: vec![unit] }, used)
    }

    /// A statement that gives an attribute to those entities of a scope that pass a test, if any do.
    fn attribute_for(
        &self,
        scope: ScopeId,
        kind: AttributeKind,
        test: impl Fn(&Symbol) -> bool,
    ) -> Option<ast::Stmt<Declaration>> {
        let symbols = self.program[scope].symbols.iter().map(|&symbol| &self.program[symbol]).filter(|it| test(it));
        let entity = |symbol: &Symbol| ast::Entity {
            name: name(&symbol.name),
            shape: None,
            coshape: None,
            length: None,
            initializer: None,
        };
        let entities: Vec<_> = symbols.map(entity).collect();
        let attribute = ast::Attribute { kind, span: Span::NONE };
        (!entities.is_empty()).then(|| {
            statement(Declaration::Attribute(ast::AttributeStatement {
                attribute,
                entities,
                common_blocks: Vec::new(),
            }))
        })
    }

    /// Separate module procedures are left out, since their interfaces say all.
    fn reduced_subprograms(
        &self,
        host: ScopeId,
        body: &ast::Body,
        keep: impl Fn(&ast::Name) -> bool,
    ) -> Vec<ast::Subprogram> {
        let pairs =
            body.subprograms.iter().zip(&self.decl.scopes[host].contained).filter(|(it, _)| keep(&it.heading.name));
        pairs.filter_map(|(subprogram, scope)| Some(self.reduced_subprogram((*scope)?, subprogram))).collect()
    }

    fn reduced_subprogram(&self, scope: ScopeId, source: &ast::Subprogram) -> ast::Subprogram {
        let mut reduced = ast::Subprogram {
            kind: source.kind,
            prefixes: source.prefixes.clone(),
            result_type: source.result_type.clone(),
            heading: source.heading.clone(),
            span: source.span,
            body: ast::Body::default(),
        };
        let table = &self.decl.scopes[scope].table;
        let mut needed = Mentions::default();
        needed.subprogram(&reduced);
        headings(source).for_each(|heading| needed.heading(heading));
        loop {
            let count = needed.0.len();
            let kept = source.body.specification.iter().filter_map(|it| needed_part(&it.kind, &needed));
            reduced.body.specification = kept.map(statement).collect();
            reduced.body.subprograms = self.reduced_subprograms(scope, &source.body, |name| needed.has(name));
            needed.subprogram(&reduced);
            reduced.body.subprograms.iter().for_each(|internal| needed.subprogram(internal));
            if needed.0.iter().filter_map(|it| table.get(it.as_str())).any(|&it| self.program[it].is(Facts::IN_COMMON))
            {
                needed.0.insert(ALL_COMMON.into());
            }
            if needed.0.len() == count {
                break;
            }
        }
        let body = &mut reduced.body;
        body.contains = (!body.subprograms.is_empty()).then(ast::Marker::default);
        body.specification.splice(0..0, self.needed_uses(scope, &source.body.specification, &needed));
        // Only the execution part may have shown that these are procedures.
        let is_implicit_dummy = |symbol: &Symbol| {
            symbol.has(Attributes::DUMMY)
                && symbol.as_procedure().is_some_and(|it| !self.program[it.characteristics].is_explicit)
        };
        body.specification.extend(self.attribute_for(scope, AttributeKind::External, is_implicit_dummy));
        body.specification
            .extend(headings(source).skip(1).map(|heading| statement(Declaration::Entry(heading.clone()))));
        reduced
    }

    /// The USE statements of a procedure, each with an ONLY list of the needed names that it brings.
    fn needed_uses(
        &self,
        scope: ScopeId,
        part: &ast::SpecificationPart,
        needed: &Mentions,
    ) -> Vec<ast::Stmt<Declaration>> {
        let uses = || part.iter().filter_map(|it| if let Declaration::Use(it) = &it.kind { Some(it) } else { None });
        let narrow = |source: &ast::Use| {
            let is_needed = |item: &&ast::UseItem| needed.has_generic(item.local.as_ref().unwrap_or(&item.remote));
            let mut items: Vec<_> = source.items.iter().filter(is_needed).cloned().collect();
            let module = &self.decl.scopes[*self.modules.found.get(&source.module.span)?];
            let same_module =
                || uses().filter(|other| other.module.text == source.module.text).flat_map(|it| &it.items);
            for text in needed.0.iter().filter(|_| !source.only) {
                let is_own = |&symbol: &SymbolId| {
                    self.program[symbol].scope == scope
                        && self.program[symbol].attributes.intersects(Attributes::DUMMY | Attributes::RESULT)
                };
                if module.table.contains_key(text.as_str())
                    && module.is_public(text)
                    && !self.decl.scopes[scope].table.get(text.as_str()).is_some_and(is_own)
                    && !same_module().any(|item| item.local.is_some() && item.remote.kind.to_string() == *text)
                {
                    // An operator is printed as it is spelt here, so it can stand as a name.
                    let remote = ast::GenericSpec { kind: ast::GenericKind::Name(text.clone()), span: Span::NONE };
                    items.push(ast::UseItem { local: None, remote });
                }
            }
            (!items.is_empty()).then(|| ast::Use {
                nature: source.nature,
                module: source.module.clone(),
                only: true,
                items,
            })
        };
        uses().filter_map(narrow).map(|it| statement(Declaration::Use(it))).collect()
    }

    /// Makes each USE statement say which nature of module it found, and lists those modules.
    fn fix_natures(&self, body: &mut ast::Body, used: &mut Vec<ScopeId>) {
        for statement in &mut body.specification {
            match &mut statement.kind {
                Declaration::Use(statement) => {
                    let Some(&module) = self.modules.found.get(&statement.module.span) else { continue };
                    let is_intrinsic = self.program[module].is_intrinsic;
                    statement.nature =
                        Some(if is_intrinsic { ast::ModuleNature::Intrinsic } else { ast::ModuleNature::NonIntrinsic });
                    used.push(module);
                }
                Declaration::Interface(block) => {
                    for item in &mut block.items {
                        if let ast::InterfaceItem::Body(inner) = item {
                            self.fix_natures(&mut inner.body, used);
                        }
                    }
                }
                _ => {}
            }
        }
        body.subprograms.iter_mut().for_each(|subprogram| self.fix_natures(&mut subprogram.body, used));
    }
}
