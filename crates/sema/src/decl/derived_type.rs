//! Derived type definitions and their components.
//!
//! A type is named before it is defined, so that pointers can refer to it. It is `incomplete` until all its components are
//! known, and nothing may ask for its layout until then. Initial targets, the interfaces of procedure components and the
//! checks wait for the end of the specification part, since they may name what comes later.

use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Span};
use syntax::ast::{self, AttributeKind};
use tree::{
    Attributes, Constant, Convention, DeclaredType, DerivedType, DerivedTypeId, Expr, ExprKind, Facts, Length, Object,
    Procedure, ProcedureKind, Scalar, ScopeId, ScopeKind, Shape, SymbolId, SymbolKind, Type,
};

use super::Declarations;
use super::binding::passed_object;
use crate::resolve::Parameter;

/// A definition, which makes one type for each set of values of its kind parameters.
pub(super) struct Definition<'a> {
    pub syntax: &'a ast::DerivedTypeDef,
    pub parent: Option<SymbolId>,
    /// Inherited ones first.
    pub parameters: Vec<Parameter>,
    pub instances: Vec<DerivedTypeId>,
}

#[derive(Default)]
pub(super) struct Definitions<'a> {
    pub by_symbol: FxHashMap<SymbolId, Definition<'a>>,
    /// The enum and enumeration types, which have no such definition.
    pub enumerations: FxHashSet<SymbolId>,
    /// The types whose components are not all known.
    pub incomplete: FxHashSet<DerivedTypeId>,
    /// Those of them whose definitions have not been reached.
    pub unreached: FxHashSet<DerivedTypeId>,
    /// The types that wait for the end of their specification part, each with its own scope.
    pub unfinished: Vec<(DerivedTypeId, ScopeId)>,
    /// The instances that wait for the one that they were made for, which they may contain.
    pub inner_instances: Vec<(DerivedTypeId, ScopeId)>,
    /// How many instances are being made, each for the sake of the one before.
    pub nested_instances: usize,
    /// Whether they have passed the limit. Then none is begun until all that are under way have ended.
    pub is_endless: bool,
}

pub(super) fn has_attribute(attributes: &[ast::Attribute], test: fn(&AttributeKind) -> bool) -> bool {
    attributes.iter().any(|attribute| test(&attribute.kind))
}

/// Whether the attributes say PRIVATE, if they give an accessibility at all.
pub(super) fn says_private(attributes: &[ast::Attribute]) -> Option<bool> {
    attributes.iter().find_map(|attribute| match attribute.kind {
        AttributeKind::Access(access) => Some(access == ast::Access::Private),
        _ => None,
    })
}

pub(crate) fn parent_name(definition: &ast::DerivedTypeDef) -> Option<&ast::Name> {
    definition.attributes.iter().find_map(|attribute| match &attribute.kind {
        AttributeKind::Extends(name) => Some(name),
        _ => None,
    })
}

impl<'a> Declarations<'_, 'a> {
    /// Declares the name, so that pointers to the type can be declared ahead of its definition.
    pub(super) fn declare_derived_type(&mut self, syntax: &'a ast::DerivedTypeDef) {
        let mut parent = parent_name(syntax).and_then(|name| self.resolver().type_symbol(name));
        if parent.take_if(|it| self.pending.types.enumerations.contains(it)).is_some() {
            self.env.error(syntax.name.span, "an enum type or an enumeration type cannot be extended");
        }
        let parameters = self.type_parameter_list(syntax, parent);
        let kinds: Vec<_> = parameters.iter().filter(|it| it.is_kind).map(|it| it.name.clone()).collect();
        let has_kinds = !kinds.is_empty();
        let unread = self.unread_symbol(&syntax.name).and_then(|symbol| match self.env.program[symbol].kind {
            SymbolKind::DerivedType(id) => Some(id),
            _ => None,
        });
        let symbol = self.declare_beside_generic(&syntax.name, SymbolKind::ParameterizedType(kinds));
        if parent.is_none() && parent_name(syntax).is_some() {
            self.env.program[symbol].facts |= Facts::ERRONEOUS;
        }
        self.pending.types.by_symbol.insert(symbol, Definition { syntax, parent, parameters, instances: Vec::new() });
        if !has_kinds {
            let id = unread.unwrap_or_else(|| self.new_derived_type(symbol));
            self.begin_definition(id);
            self.pending.types.unreached.insert(id);
            self.env.program[symbol].kind = SymbolKind::DerivedType(id);
        }
    }

    pub(super) fn new_derived_type(&mut self, symbol: SymbolId) -> DerivedTypeId {
        let entity = &self.env.program[symbol];
        self.env.program.derived_types.alloc(DerivedType::new(entity.name.clone(), entity.scope, symbol))
    }

    /// Gives a type what its TYPE and SEQUENCE statements say.
    pub(super) fn begin_definition(&mut self, id: DerivedTypeId) {
        let ty = &mut self.env.program[id];
        let syntax = self.pending.types.by_symbol[&ty.symbol].syntax;
        ty.is_sequence = syntax.sequence.is_some();
        ty.is_abstract = has_attribute(&syntax.attributes, |kind| matches!(kind, AttributeKind::Abstract));
        if has_attribute(&syntax.attributes, |kind| matches!(kind, AttributeKind::Bind(_))) {
            ty.convention = Convention::C;
        }
        self.pending.types.incomplete.insert(id);
    }

    pub(super) fn derived_type_definition(&mut self, syntax: &ast::DerivedTypeDef) {
        for attribute in &syntax.attributes {
            if let AttributeKind::Access(access) = attribute.kind {
                self.set_access(syntax.name.as_str(), access, attribute.span);
            }
        }
        let symbol =
            self.env.find_type(syntax.name.as_str()).filter(|&id| self.env.program[id].span == syntax.name.span);
        if let Some(SymbolKind::DerivedType(id)) = symbol.map(|symbol| &self.env.program[symbol].kind) {
            self.define_if_unreached(*id);
        }
    }

    /// Defines a type that has no kind parameters.
    pub(super) fn define_if_unreached(&mut self, id: DerivedTypeId) {
        if !self.pending.types.unreached.remove(&id) {
            return;
        }
        let parent = self.pending.types.by_symbol[&self.env.program[id].symbol].parent;
        let parent = parent.and_then(|parent| self.instance(parent, &[], Span::NONE));
        let name = self.env.program[id].name.clone();
        let scope = self.env.at(self.env.program[id].scope).new_scope(ScopeKind::DerivedType, &name);
        self.at(scope).define_type(id, parent);
    }

    /// Fills in a type. The current scope is its own, and holds its kind parameters.
    pub(super) fn define_type(&mut self, id: DerivedTypeId, parent: Option<DerivedTypeId>) {
        let syntax = self.pending.types.by_symbol[&self.env.program[id].symbol].syntax;
        if let (Some(parent), Some(name)) = (parent, parent_name(syntax)) {
            self.inherit(id, parent, name);
        }
        self.declare_length_parameters(id, syntax);
        let mut starts = Vec::new();
        for statement in &syntax.components {
            let first = self.env.program[id].components.len();
            starts.push(first);
            let attributes = component_attributes(&statement.kind);
            match &statement.kind {
                ast::ComponentDef::Data(declaration) => self.data_components(id, declaration),
                ast::ComponentDef::Procedure(declaration) => self.procedure_components(id, declaration),
            }
            if says_private(attributes).unwrap_or(syntax.private_components.is_some()) {
                for &component in &self.env.program.derived_types[id].components[first..] {
                    self.env.program.symbols[component].attributes |= Attributes::PRIVATE;
                }
            }
        }
        self.overlay_components(id, &syntax.overlays, &starts);
        self.pending.types.incomplete.remove(&id);
        self.type_bound_procedures(id, syntax);
        if self.env.tables.scopes[self.env.program[id].scope].is_open {
            self.pending.types.unfinished.push((id, self.env.scope));
        } else if self.pending.types.nested_instances > 1 {
            self.pending.types.inner_instances.push((id, self.env.scope));
        } else {
            for (inner, scope) in std::mem::take(&mut self.pending.types.inner_instances) {
                self.at(scope).finish_derived_type(inner);
            }
            self.finish_derived_type(id);
        }
    }

    /// `starts` has the index of the first component of each statement.
    fn overlay_components(&mut self, id: DerivedTypeId, overlays: &[(usize, ast::Overlay)], starts: &[usize]) {
        let (mut depth, mut previous) = (0, 0);
        for &(statement, overlay) in overlays {
            let index = starts.get(statement).copied().unwrap_or(self.env.program[id].components.len());
            let fields = if depth > 0 { self.env.program[id].components[previous..index].to_vec() } else { Vec::new() };
            for component in fields {
                self.env.program[component].facts |= Facts::IN_UNION;
                if !is_plain_storage(self.env.program, component) {
                    let message = "a field of a UNION cannot be allocatable, or of a type that could not be in COMMON";
                    self.env.error(self.env.program[component].span, message);
                }
            }
            let (overlay, change) = match overlay {
                ast::Overlay::Union => (tree::Overlay::Union, 1),
                ast::Overlay::Map => (tree::Overlay::Map, 0),
                ast::Overlay::EndUnion => (tree::Overlay::EndUnion, -1),
            };
            self.env.program[id].overlays.push((index, overlay));
            (depth, previous) = (depth + change, index);
        }
    }

    fn inherit(&mut self, id: DerivedTypeId, parent: DerivedTypeId, name: &ast::Name) {
        let mut ty = DeclaredType::plain(Type::Derived(parent));
        for (index, symbol) in self.env.program[parent].length_parameters.clone().into_iter().enumerate() {
            let entity = &self.env.program[symbol];
            let name = entity.name.clone();
            let base = entity.as_object().map_or(Type::Error, |object| object.ty.base);
            let value = Expr { kind: ExprKind::LengthParameter(None, index), ty: base, rank: 0, span: entity.span };
            ty.length_parameters.push(Length::Explicit(Box::new(value)));
            self.env.program[id].length_parameters.push(symbol);
            self.env.names_mut().table.insert(name, symbol);
        }
        self.add_component(id, name, SymbolKind::Object(Object::new(ty, Shape::Scalar)));
        let bindings = self.env.program[parent].bindings.clone();
        let generics = self.env.program[parent].generics.clone();
        let ty = &mut self.env.program[id];
        ty.parent = Some(parent);
        ty.bindings = bindings;
        ty.generics = generics;
    }

    /// The name is not entered in the type's scope, where it would hide an entity of the host.
    fn add_component(&mut self, id: DerivedTypeId, name: &ast::Name, kind: SymbolKind) -> SymbolId {
        let symbol = self.env.hidden_symbol(name.as_str(), name.span, kind);
        self.env.program[self.env.scope].symbols.push(symbol);
        self.env.program[id].components.push(symbol);
        self.env
            .tables
            .components
            .entry(id)
            .or_default()
            .entry(self.env.program[symbol].name.clone())
            .or_insert(symbol);
        self.env.record_reference(name.span, symbol);
        symbol
    }

    fn add_component_attributes(&mut self, symbol: SymbolId, attributes: &[ast::Attribute]) {
        let others = attributes.iter().filter(|attribute| !matches!(attribute.kind, AttributeKind::Access(_)));
        others.for_each(|attribute| self.add_attribute(symbol, attribute));
    }

    fn data_components(&mut self, id: DerivedTypeId, declaration: &ast::TypeDeclaration) {
        let ty = self.exprs().type_spec(&declaration.type_spec);
        let shapes = self.statement_shapes(&declaration.attributes);
        for entity in &declaration.entities {
            let object = Object::new(self.exprs().entity_type(&ty, entity), Shape::Scalar);
            let symbol = self.add_component(id, &entity.name, SymbolKind::Object(object));
            self.env.program[symbol].facts |= Facts::VARIABLE;
            self.add_component_attributes(symbol, &declaration.attributes);
            self.apply_shapes(symbol, entity, &shapes);
            self.check_type_is_defined(symbol, declaration.type_spec.span);
            match &entity.initializer {
                Some(ast::Initializer::Value(value)) => self.initialize(symbol, value),
                Some(ast::Initializer::Pointer(target)) => self.early_initial_target(symbol, target),
                Some(ast::Initializer::Data(values)) => self.slashed_default_value(symbol, values, entity.name.span),
                None => {}
            }
        }
    }

    /// A structure constructor may need the initial target before it is checked, at the end of the specification part.
    fn early_initial_target(&mut self, symbol: SymbolId, target: &ast::Expr) {
        let ast::ExprKind::Reference(reference) = &target.kind else { return };
        let is_target = |it: SymbolId| self.env.program[it].has(Attributes::TARGET) && self.env.has_static_storage(it);
        if self.env.find(reference.name.as_str()).is_some_and(is_target) {
            return self.point_at(symbol, target);
        }
        let value = match self.env.find_procedure(reference.name.as_str()) {
            Some(procedure) => Scalar::Procedure(procedure),
            None => Scalar::Null,
        };
        let ty = self.env.program[symbol].as_object().map_or(Type::Procedure, |object| object.ty.base);
        self.set_initial_value(symbol, Some(Constant::scalar(ty, value)));
    }

    fn procedure_components(&mut self, id: DerivedTypeId, declaration: &ast::ProcedureDeclaration) {
        for (name, target) in &declaration.entities {
            let untyped = Object::new(DeclaredType::plain(Type::None), Shape::Scalar);
            let symbol = self.add_component(id, name, SymbolKind::Object(untyped));
            let characteristics = self.declared_interface(symbol, declaration.interface.as_ref());
            let mut procedure = Procedure::new(ProcedureKind::Indirect, characteristics);
            procedure.pass =
                passed_object(self.env.program, &declaration.attributes, characteristics).unwrap_or(Some(0));
            self.env.program[symbol].kind = SymbolKind::Procedure(procedure);
            self.env.program[symbol].attributes |= Attributes::EXTERNAL | Attributes::POINTER;
            if !has_attribute(&declaration.attributes, |kind| matches!(kind, AttributeKind::Pointer)) {
                self.env.error(name.span, format!("the procedure component '{name}' must have the POINTER attribute"));
            }
            target.iter().for_each(|target| self.early_initial_target(symbol, target));
        }
    }

    /// Only a pointer or an allocatable may have a type whose definition is not finished.
    pub(super) fn check_type_is_defined(&mut self, symbol: SymbolId, span: Span) {
        let entity = &self.env.program[symbol];
        let Some(id) = entity.as_object().and_then(|object| object.ty.base.derived()) else { return };
        let is_dummy = entity.has(Attributes::DUMMY);
        // An instance is made on demand, so it may be under way though its definition has ended.
        let has_ended =
            |definition: &Definition| self.env.is_compiled() || definition.syntax.end.span.start < span.start;
        let is_instance = !self.env.program[id].kind_parameters.is_empty()
            && self.pending.types.by_symbol.get(&self.env.program[id].symbol).is_some_and(has_ended);
        if self.pending.types.incomplete.contains(&id)
            && !is_instance
            && !entity.is_allocatable_or_pointer()
            && !is_dummy
        {
            let message = format!("type '{}' is used before its definition is complete", self.env.program[id].name);
            self.env
                .report(Diagnostic::error(span, message).help("only a pointer or an allocatable may have such a type"));
            self.env.invalidate(symbol);
        }
    }

    /// Does what had to wait for the end of the current specification part.
    pub(super) fn finish_derived_types(&mut self) {
        let unfinished = std::mem::take(&mut self.pending.types.unfinished);
        let (own, others): (Vec<_>, _) =
            unfinished.into_iter().partition(|&(id, _)| self.env.program[id].scope == self.env.scope);
        self.pending.types.unfinished = others;
        own.into_iter().for_each(|(id, scope)| self.at(scope).finish_derived_type(id));
    }

    fn finish_derived_type(&mut self, id: DerivedTypeId) {
        let syntax = self.pending.types.by_symbol[&self.env.program[id].symbol].syntax;
        let inherited = usize::from(self.env.program[id].parent.is_some());
        let mut components = self.env.program[id].components.clone().into_iter().skip(inherited);
        for statement in &syntax.components {
            match &statement.kind {
                ast::ComponentDef::Data(declaration) => {
                    for (entity, symbol) in declaration.entities.iter().zip(&mut components) {
                        if let Some(ast::Initializer::Pointer(target)) = &entity.initializer {
                            self.point_at(symbol, target);
                        }
                    }
                }
                ast::ComponentDef::Procedure(declaration) => {
                    for ((_, target), symbol) in declaration.entities.iter().zip(&mut components) {
                        self.finish_procedure_component(symbol, declaration);
                        target.iter().for_each(|target| self.point_at(symbol, target));
                    }
                }
            }
        }
        self.finish_bindings(id);
        if !self.env.is_compiled() {
            self.complete_compared_bindings(id, syntax);
            self.check(|it| it.check_derived_type(id, syntax));
        }
    }

    fn finish_procedure_component(&mut self, symbol: SymbolId, declaration: &ast::ProcedureDeclaration) {
        let Some(ast::ProcedureInterface::Name(name)) = &declaration.interface else { return };
        let Some(characteristics) = self.required_interface(name) else {
            return self.env.program[symbol].facts |= Facts::ERRONEOUS;
        };
        let pass = self.required_passed_object(&declaration.attributes, characteristics);
        if let Some(procedure) = self.env.program[symbol].as_procedure_mut() {
            procedure.characteristics = characteristics;
            procedure.pass = pass;
        }
        self.complete(symbol);
    }
}

fn component_attributes(definition: &ast::ComponentDef) -> &[ast::Attribute] {
    match definition {
        ast::ComponentDef::Data(declaration) => &declaration.attributes,
        ast::ComponentDef::Procedure(declaration) => &declaration.attributes,
    }
}

/// Whether a component is mere bytes, which nothing has to free or finalize.
fn is_plain_storage(program: &tree::Program, component: SymbolId) -> bool {
    let symbol = &program[component];
    let is_plain =
        |ty: &DerivedType| !ty.is_extensible() && ty.components.iter().all(|&it| is_plain_storage(program, it));
    let ty = symbol.as_object().and_then(|object| object.ty.base.derived());
    !symbol.has(Attributes::ALLOCATABLE)
        && (symbol.has(Attributes::POINTER) || ty.is_none_or(|id| is_plain(&program[id])))
}
