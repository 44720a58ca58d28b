//! Cuts what a module file keeps of a module into the pieces of its section.

use source::Span;
use syntax::ast::{self, AttributeKind, Declaration, Ident, InterfaceItem};
use tree::{Attributes, ScopeId};

use super::catalogue::ModuleId;
use super::demand::spelling;
use super::interface::{Writer, statement};
use super::mentions::Mentions;
use super::section::{Kind, Piece};
use crate::decl::{headings, is_separate};

pub(super) struct Cutter<'c> {
    writer: &'c Writer<'c>,
    scope: ScopeId,
    pub pieces: Vec<Piece>,
    pub mentions: Mentions,
    /// The modules that the USE statements in the pieces name.
    pub used: Vec<ModuleId>,
}

impl<'c> Cutter<'c> {
    pub fn new(writer: &'c Writer<'c>, scope: ScopeId) -> Self {
        Cutter { writer, scope, pieces: Vec::new(), mentions: Mentions::default(), used: Vec::new() }
    }

    pub fn declaration(&mut self, declaration: Declaration) {
        match declaration {
            // The text has been checked, so it needs no such restriction.
            Declaration::ImplicitNone { .. } => {}
            Declaration::Interface(block) => self.interface_block(block),
            Declaration::DerivedType(definition) => {
                // The others are compared or laid out even behind a pointer.
                let is_deferrable = definition.sequence.is_none()
                    && !definition.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Bind(_)))
                    && self.has_no_type_parameters(&definition.name);
                let names = vec![definition.name.text.clone()];
                self.add(Kind::Type, is_deferrable.then(Vec::new), names, Declaration::DerivedType(definition));
            }
            other => {
                let names = declared_names(&other);
                let kind = match &other {
                    _ if bears_on_others(&other) => Kind::Always,
                    _ if names.iter().any(|name| self.is_variable(name)) => Kind::Variable,
                    _ => Kind::Other,
                };
                self.add(kind, None, names, other);
            }
        }
    }

    pub fn subprogram(&mut self, mut subprogram: ast::Subprogram) {
        self.writer.narrow_uses(&mut subprogram, &mut self.used);
        self.mentions.subprogram(&subprogram);
        self.pieces.push(Piece {
            kind: Kind::Subprogram,
            outline: outline(&subprogram),
            names: headings(&subprogram).map(|heading| heading.name.text.clone()).collect(),
            text: syntax::unparse_unit(&ast::ProgramUnit::Subprogram(subprogram)),
        });
    }

    /// Each body gets a block of its own, and a generic lists their names.
    fn interface_block(&mut self, block: ast::InterfaceBlock) {
        let ast::InterfaceBlock { is_abstract, generic, items, end } = block;
        let mut specifics = Vec::new();
        for item in items {
            let mut body = match item {
                InterfaceItem::Body(body) => body,
                InterfaceItem::Procedures { names, .. } => {
                    specifics.extend(names.kind);
                    continue;
                }
            };
            self.writer.narrow_uses(&mut body, &mut self.used);
            specifics.push(body.heading.name.clone());
            let kind = match (is_abstract, is_separate(&body)) {
                (true, _) => Kind::Abstract,
                (false, true) => Kind::Separate,
                (false, false) => Kind::External,
            };
            let (outline, names) = (outline(&body), vec![body.heading.name.text.clone()]);
            let block = ast::InterfaceBlock { is_abstract, generic: None, items: vec![InterfaceItem::Body(body)], end };
            self.add(kind, outline, names, Declaration::Interface(block));
        }
        if let Some(spec) = generic {
            let list = ast::Stmt { label: None, span: Span::NONE, kind: specifics };
            let list = (!list.kind.is_empty()).then_some(InterfaceItem::Procedures { module: false, names: list });
            let names = vec![spelling(&spec)];
            let block = ast::InterfaceBlock { is_abstract, generic: Some(spec), items: Vec::from_iter(list), end };
            self.add(Kind::Other, None, names, Declaration::Interface(block));
        }
    }

    fn add(&mut self, kind: Kind, outline: Option<Vec<Ident>>, names: Vec<Ident>, declaration: Declaration) {
        self.mentions.declaration(&declaration);
        self.pieces.push(Piece { kind, outline, names, text: syntax::unparse_declaration(&statement(declaration)) });
    }

    /// The entity of a name, which a generic does not hide.
    fn entity(&self, name: &str) -> Option<&tree::Symbol> {
        let symbol = &self.writer.program[*self.writer.scopes[self.scope].table.get(name)?];
        symbol.as_generic().map_or(Some(symbol), |generic| Some(&self.writer.program[generic.homonym?]))
    }

    fn is_variable(&self, name: &str) -> bool {
        self.entity(name)
            .is_some_and(|it| it.has(Attributes::POINTER) || it.as_object().is_some() && !it.has(Attributes::PARAMETER))
    }

    fn has_no_type_parameters(&self, name: &ast::Name) -> bool {
        let kind = self.entity(name.as_str()).map(|it| &it.kind);
        matches!(kind, Some(&tree::SymbolKind::DerivedType(id)) if self.writer.program[id].length_parameters.is_empty())
    }
}

/// None unless the table of a type can refer to the procedure by its name and its module alone.
fn outline(subprogram: &ast::Subprogram) -> Option<Vec<Ident>> {
    let bears_on_symbol =
        |it: &ast::Stmt<Declaration>| matches!(it.kind, Declaration::Directive(_) | Declaration::Entry(_));
    let is_plain = subprogram.heading.bind.is_none() && !subprogram.body.specification.iter().any(bears_on_symbol);
    let name = |dummy: &ast::Dummy| if let ast::Dummy::Name(name) = dummy { name.text.clone() } else { "*".into() };
    is_plain.then(|| subprogram.heading.dummies.iter().map(name).collect())
}

fn bears_on_others(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::Attribute(statement) => !statement.common_blocks.is_empty(),
        Declaration::Use(_)
        | Declaration::Import(_)
        | Declaration::Implicit(_)
        | Declaration::Common(_)
        | Declaration::Equivalence(_)
        | Declaration::Directive(_)
        | Declaration::OpenMp(_) => true,
        _ => false,
    }
}

fn declared_names(declaration: &Declaration) -> Vec<Ident> {
    fn base(object: &ast::Expr) -> Option<&ast::Name> {
        if let ast::ExprKind::Reference(reference) = &object.kind { Some(&reference.name) } else { None }
    }
    let names: Vec<&ast::Name> = match declaration {
        Declaration::Generic(generic) => return vec![spelling(&generic.spec)],
        Declaration::Parameter(constants) => constants.iter().map(|(name, _)| name).collect(),
        Declaration::Type(ast::TypeDeclaration { entities, .. })
        | Declaration::Attribute(ast::AttributeStatement { entities, .. })
        | Declaration::Dimension(entities)
        | Declaration::Codimension(entities) => entities.iter().map(|entity| &entity.name).collect(),
        Declaration::Procedure(declaration) => declaration.entities.iter().map(|(name, _)| name).collect(),
        Declaration::Enum(definition) => definition.names().collect(),
        Declaration::Common(blocks) => blocks.iter().flat_map(|it| &it.objects).map(|entity| &entity.name).collect(),
        Declaration::Equivalence(sets) => sets.iter().flatten().filter_map(base).collect(),
        Declaration::Namelist(groups) => groups.iter().map(|group| &group.name).collect(),
        Declaration::CrayPointer(pairs) => pairs.iter().flat_map(|(pointer, it)| [pointer, &it.name]).collect(),
        _ => Vec::new(),
    };
    names.into_iter().map(|name| name.text.clone()).collect()
}
