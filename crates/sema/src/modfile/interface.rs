//! What a module file keeps of a module: the declarations that its users need, and of its procedures only what gives
//! their characteristics. So a change to anything else leaves the file as it was.

use la_arena::ArenaMap;
use rustc_hash::FxHashMap;
use source::Span;
use syntax::ast::{self, AttributeKind, Declaration};
use tree::{Attributes, Facts, Program, ScopeId, ScopeKind, Symbol, SymbolId};

use super::catalogue::{Catalogue, ModuleId};
use super::mentions::Mentions;
use super::openmp::is_kept;
use crate::decl::{headings, names_with_attribute, unchecked_dummies};
use crate::environment::{DeclaredReduction, Names};

pub(super) fn statement(kind: Declaration) -> ast::Stmt<Declaration> {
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

fn retain<T>(list: &mut Vec<T>, keep: impl FnMut(&T) -> bool) -> bool {
    list.retain(keep);
    !list.is_empty()
}

/// Stands among the needed names once one of them shares storage, since its place depends on all the others that do.
const SHARED_STORAGE: &str = "/storage/";

/// The part of a declaration that is about the needed names. USE, ENTRY and access statements are dealt with apart.
fn needed_part(declaration: &Declaration, needed: &Mentions) -> Option<Declaration> {
    let has_storage = needed.contains(SHARED_STORAGE);
    let mut copy = match declaration {
        Declaration::Directive(directive)
            if unchecked_dummies(directive).is_some() || names_with_attribute(directive, "weak").is_some() =>
        {
            declaration.clone()
        }
        Declaration::OpenMp(directive) if is_kept(directive) => declaration.clone(),
        Declaration::Use(_)
        | Declaration::OpenMp(_)
        | Declaration::Access(..)
        | Declaration::Data(_)
        | Declaration::StatementFunction(_)
        | Declaration::Format(_)
        | Declaration::Entry(_)
        | Declaration::Directive(_) => return None,
        _ => without_initial_values(declaration),
    };
    let is_kept = match &mut copy {
        Declaration::Parameter(constants) => retain(constants, |(name, _)| needed.has(name)),
        Declaration::Attribute(statement) => {
            retain(&mut statement.common_blocks, |_| has_storage)
                | retain(&mut statement.entities, |entity| needed.has(&entity.name))
        }
        Declaration::Type(ast::TypeDeclaration { entities, .. })
        | Declaration::Dimension(entities)
        | Declaration::Codimension(entities) => retain(entities, |entity| needed.has(&entity.name)),
        Declaration::Procedure(declaration) => retain(&mut declaration.entities, |(name, _)| needed.has(name)),
        Declaration::CrayPointer(pairs) => retain(pairs, |(pointer, it)| needed.has(pointer) || needed.has(&it.name)),
        Declaration::Namelist(groups) => retain(groups, |group| needed.has(&group.name)),
        Declaration::DerivedType(definition) => needed.has(&definition.name),
        Declaration::Enum(definition) => definition.names().any(|name| needed.has(name)),
        Declaration::Generic(generic) => needed.has_generic(&generic.spec),
        Declaration::Interface(block) if !block.generic.as_ref().is_some_and(|spec| needed.has_generic(spec)) => {
            block.generic = None;
            retain(
                &mut block.items,
                |item| matches!(item, ast::InterfaceItem::Body(it) if needed.has(&it.heading.name)),
            )
        }
        Declaration::Common(_) | Declaration::Equivalence(_) => has_storage,
        _ => true,
    };
    is_kept.then_some(copy)
}

/// Prepares the file of a module. It changes nothing in the tree.
pub(super) struct Writer<'c> {
    pub program: &'c Program,
    pub scopes: &'c ArenaMap<ScopeId, Names>,
    pub reductions: &'c [DeclaredReduction],
    pub catalogue: &'c Catalogue,
    pub modules: &'c FxHashMap<ScopeId, ModuleId>,
    /// The module that each USE statement found, by the span of its name.
    pub found: &'c FxHashMap<Span, ModuleId>,
    pub keeps_private_entities: bool,
}

impl Writer<'_> {
    /// Whether only the public entities of a module, and what they need, go into its file. A submodule may need all.
    pub(super) fn omits_private_entities(&self, scope: ScopeId) -> bool {
        let names = &self.scopes[scope];
        self.program[scope].kind == ScopeKind::Module
            && !self.keeps_private_entities
            && !self.program[scope].symbols.iter().any(|&symbol| self.program[symbol].is(Facts::SEPARATE))
            && (names.is_private_by_default && !names.wholly_used.is_empty()
                || names.module_access.iter().any(|&(_, access)| access == ast::Access::Private)
                || names.table.keys().any(|name| !names.is_public(name)))
    }

    /// The declarations to be written, and the names that they and the module's users need. The module's own USE and access
    /// statements are not among them.
    pub(super) fn interface_of(&self, scope: ScopeId, source: &ast::Body) -> (ast::Body, Mentions) {
        let names = &self.scopes[scope];
        let is_partial = self.omits_private_entities(scope);
        let mut needed = Mentions::default();
        names.table.keys().filter(|name| !is_partial || names.is_public(name)).for_each(|name| needed.insert(&**name));
        let mut body = self.needed_declarations(scope, source, &mut needed);
        body.specification.extend(self.variable_directives(scope, &needed).into_iter().map(statement));
        (body, needed)
    }

    /// A statement that gives an attribute to those entities of a scope that pass a test, if any do.
    pub(super) fn attribute_for(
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

    /// The declarations and subprograms that give the needed names their meanings. More names become needed on the way.
    fn needed_declarations(&self, scope: ScopeId, source: &ast::Body, needed: &mut Mentions) -> ast::Body {
        let names = &self.scopes[scope];
        let mut subprograms = vec![None; source.subprograms.len()];
        loop {
            let count = needed.names().len();
            // Separate module procedures have no scope here, and their interfaces say all.
            for ((subprogram, inner), slot) in source.subprograms.iter().zip(&names.contained).zip(&mut subprograms) {
                if let Some(inner) =
                    inner.filter(|_| slot.is_none() && headings(subprogram).any(|it| needed.has(&it.name)))
                {
                    needed.subprogram(slot.insert(self.reduced_subprogram(inner, subprogram)));
                }
            }
            let mut specification = Vec::new();
            // Backwards, since a declaration mostly refers to earlier ones.
            for original in source.specification.iter().rev() {
                let is_local_directive = matches!(&original.kind, Declaration::OpenMp(it) if it.outermost() != ast::openmp::Leaf::DeclareVariant)
                    && !names.procedures.is_empty();
                if let Some(part) = needed_part(&original.kind, needed).filter(|_| !is_local_directive) {
                    needed.declaration(&part);
                    specification.push(statement(part));
                }
            }
            let shares_storage =
                |&symbol: &SymbolId| self.program[symbol].facts.intersects(Facts::IN_COMMON | Facts::IN_EQUIVALENCE);
            if needed.names().filter_map(|name| names.table.get(name.as_str())).any(shares_storage) {
                needed.insert(SHARED_STORAGE);
            }
            if needed.names().len() == count {
                specification.reverse();
                let subprograms: Vec<_> = subprograms.into_iter().flatten().collect();
                let contains = (!subprograms.is_empty()).then(ast::Marker::default);
                return ast::Body { specification, contains, subprograms, ..ast::Body::default() };
            }
        }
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
        let mut needed = Mentions::default();
        needed.subprogram(&reduced);
        headings(source).for_each(|heading| needed.heading(heading));
        reduced.body = self.needed_declarations(scope, &source.body, &mut needed);
        let body = &mut reduced.body;
        let uses = source.body.specification.iter().filter(|it| matches!(it.kind, Declaration::Use(_)));
        body.specification.splice(0..0, uses.cloned());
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
}
