//! Type declaration statements, attribute statements and enumerations.

use fold::reference;
use source::{Diagnostic, Span};
use syntax::ast::{self, AttributeKind};
use tree::{
    Attributes, Constant, DeclaredType, Facts, MAX_RANK, Object, ProcedureKind, Scalar, Shape, SymbolId, SymbolKind,
    Type,
};

use crate::checker::Checker;

/// The DIMENSION and CODIMENSION of a statement, which its entities may override.
#[derive(Default)]
pub(super) struct StatementShapes {
    shape: Option<Shape>,
    coshape: Option<Shape>,
}

impl Checker<'_> {
    /// The entity that a declaration in the current scope is about. It is made if it is new.
    pub(super) fn local_entity(&mut self, name: &ast::Name) -> SymbolId {
        let Some(&symbol) = self.names().table.get(name.as_str()) else { return self.add_untyped(name) };
        let entity = &self.program[symbol];
        if entity.scope == self.scope && !matches!(entity.kind, SymbolKind::Ambiguous(..)) {
            self.record_reference(name.span, symbol);
            return symbol;
        }
        self.already_declared(name.as_str(), name.span, symbol);
        self.erroneous_symbol(name)
    }

    pub(super) fn type_declaration(&mut self, declaration: &ast::TypeDeclaration) {
        let ty = self.type_spec(&declaration.type_spec);
        let shapes = self.statement_shapes(&declaration.attributes);
        for entity in &declaration.entities {
            if !self.decl.declared_early.remove(&entity.name.span) {
                self.declare_entity(declaration, entity, &ty, &shapes);
            }
        }
    }

    /// Takes the type declaration of an entity out of turn, if that has not been reached.
    pub(super) fn declare_early(&mut self, symbol: SymbolId) {
        let Some((declaration, entity)) = self.decl.later_declarations.remove(&symbol) else { return };
        self.decl.declared_early.insert(entity.name.span);
        self.in_scope(self.program[symbol].scope, |checker| {
            let ty = checker.type_spec(&declaration.type_spec);
            let shapes = checker.statement_shapes(&declaration.attributes);
            checker.declare_entity(declaration, entity, &ty, &shapes);
        });
    }

    fn declare_entity(
        &mut self,
        declaration: &ast::TypeDeclaration,
        entity: &ast::Entity,
        ty: &DeclaredType,
        shapes: &StatementShapes,
    ) {
        let symbol = self.local_entity(&entity.name);
        self.decl.later_declarations.remove(&symbol);
        let ty = self.entity_type(ty, entity);
        if !self.set_type(symbol, ty, entity.name.span) {
            return;
        }
        declaration.attributes.iter().for_each(|attribute| self.add_attribute(symbol, attribute));
        self.apply_shapes(symbol, entity, shapes);
        self.check_type_is_defined(symbol, declaration.type_spec.span);
        let is_constant = declaration.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Parameter));
        match &entity.initializer {
            Some(ast::Initializer::Value(value)) if is_constant => self.define_constant(symbol, value),
            _ if is_constant => {
                self.error(entity.name.span, format!("the named constant '{}' needs a value", entity.name));
                self.invalidate(symbol);
            }
            Some(_) => {
                self.warn_of_implied_save(symbol);
                self.program[symbol].attributes |= Attributes::SAVE;
            }
            None => {}
        }
    }

    /// Keeps an entity whose declaration was wrong from causing more errors.
    pub(super) fn invalidate(&mut self, symbol: SymbolId) {
        let entity = &mut self.program[symbol];
        entity.facts |= Facts::ERRONEOUS;
        entity.attributes -= Attributes::PARAMETER;
        if let Some(object) = entity.as_object_mut() {
            object.ty = DeclaredType::plain(Type::Error);
        }
    }

    pub(super) fn statement_shapes(&mut self, attributes: &[ast::Attribute]) -> StatementShapes {
        let mut shapes = StatementShapes::default();
        for attribute in attributes {
            match &attribute.kind {
                AttributeKind::Dimension(spec) => shapes.shape = Some(self.array_spec(spec)),
                AttributeKind::Codimension(spec) => shapes.coshape = Some(self.array_spec(spec)),
                AttributeKind::Rank(rank) => shapes.shape = self.rank_clause(rank, attributes),
                _ => {}
            }
        }
        shapes
    }

    /// Stands for as many colons in DIMENSION. `None` for a scalar, and after an error.
    fn rank_clause(&mut self, rank: &ast::Expr, attributes: &[ast::Attribute]) -> Option<Shape> {
        let gives_shape =
            |it: &&ast::Attribute| matches!(it.kind, AttributeKind::Dimension(_) | AttributeKind::Rank(_));
        if let Some(second) = attributes.iter().filter(gives_shape).nth(1) {
            self.error(second.span, "a declaration may have only one of RANK and DIMENSION");
        }
        let value = self.constant_integer(rank, "a rank")?;
        let count = usize::try_from(value).ok().filter(|&count| count <= MAX_RANK);
        if count.is_none() {
            self.error(rank.span, format!("a rank must be between 0 and {MAX_RANK}, not {value}"));
        }
        count.filter(|&count| count > 0).map(Shape::Deferred)
    }

    pub(super) fn apply_shapes(&mut self, symbol: SymbolId, entity: &ast::Entity, shapes: &StatementShapes) {
        for (own, shared, is_coshape) in
            [(&entity.shape, &shapes.shape, false), (&entity.coshape, &shapes.coshape, true)]
        {
            if let Some(shape) = own.as_ref().map(|spec| self.array_spec(spec)).or_else(|| shared.clone()) {
                self.set_shape(symbol, shape, is_coshape, entity.name.span);
            }
        }
    }

    /// An entity of a statement that gives no type, with any shape that the statement gives it.
    pub(super) fn shaped_entity(&mut self, entity: &ast::Entity) -> SymbolId {
        let symbol = self.local_entity(&entity.name);
        self.apply_shapes(symbol, entity, &StatementShapes::default());
        symbol
    }

    /// False after an error.
    fn set_type(&mut self, symbol: SymbolId, ty: DeclaredType, span: Span) -> bool {
        let is_prefixed = self.decl.prefix_types.contains_key(&symbol);
        let entity = &self.program[symbol];
        match &entity.kind {
            SymbolKind::Object(object) if entity.is(Facts::IMPLICITLY_TYPED) && object.ty.base != Type::Error => {
                if object.ty.base != ty.base && ty.base != Type::Error {
                    let used = fold::text::type_name(&self.program, object.ty.base);
                    self.error(span, format!("'{}' was already used with its implicit type, {used}", entity.name));
                    return false;
                }
                self.program[symbol].facts -= Facts::IMPLICITLY_TYPED;
            }
            SymbolKind::Object(object) if !is_prefixed && matches!(object.ty.base, Type::None | Type::Error) => {}

            SymbolKind::Object(object) if entity.is(Facts::CRAY_POINTER) && matches!(ty.base, Type::Integer(_)) => {
                return object.ty.base == ty.base || self.check_cray_pointer_type(symbol, ty.base, span);
            }
            SymbolKind::Procedure(procedure) if self.is_untyped_procedure(symbol) => {
                let characteristics = procedure.characteristics;
                self.program[characteristics].result = Some(self.implicit_result(symbol, ty));
                return true;
            }
            SymbolKind::Intrinsic(_) => return true,
            _ => {
                self.already_declared(&entity.name.clone(), span, symbol);
                return false;
            }
        }
        // Of the statements that name it, this is the one that a message should show.
        self.program[symbol].span = span;
        if let Some(object) = self.program[symbol].as_object_mut() {
            object.ty = ty;
        }
        true
    }

    fn is_untyped_procedure(&self, symbol: SymbolId) -> bool {
        let characteristics = self.program[symbol].as_procedure().map(|it| &self.program[it.characteristics]);
        characteristics.is_some_and(|it| !it.is_explicit && it.result.is_none())
    }

    pub(super) fn attribute_statement(&mut self, statement: &ast::AttributeStatement) {
        let attribute = &statement.attribute;
        if statement.entities.is_empty() && statement.common_blocks.is_empty() {
            self.names_mut().saves_all = true;
        }
        for entity in &statement.entities {
            let name = entity.name.as_str();
            let is_volatile = matches!(attribute.kind, AttributeKind::Volatile);
            let outer = self.find(name).filter(|&symbol| self.program[symbol].scope != self.scope);
            match (&attribute.kind, outer.map(|symbol| (symbol, &self.program[symbol].kind))) {
                // These hold only here, but the code is right too if the variable has them everywhere.
                (AttributeKind::Volatile | AttributeKind::Asynchronous, Some((symbol, SymbolKind::Object(_)))) => {
                    let given = if is_volatile { Attributes::VOLATILE } else { Attributes::ASYNCHRONOUS };
                    let variable = &mut self.program[symbol];
                    variable.foreign_attributes |= given - variable.attributes;
                    variable.attributes |= given;
                }
                (AttributeKind::Intrinsic, Some((_, SymbolKind::Intrinsic(_)))) => {}
                _ => {
                    let symbol = self.shaped_entity(entity);
                    let kind = attribute.kind.clone();
                    self.add_attribute(symbol, &ast::Attribute { kind, span: entity.name.span });
                }
            }
        }
    }

    pub(super) fn add_attribute(&mut self, symbol: SymbolId, attribute: &ast::Attribute) {
        let flags = match &attribute.kind {
            AttributeKind::Access(access) => {
                return self.set_access(&self.program[symbol].name.clone(), *access, attribute.span);
            }
            AttributeKind::Bind(bind) => return self.bind(symbol, bind),
            AttributeKind::Intrinsic => return self.declare_intrinsic(symbol, attribute.span),
            AttributeKind::External => Attributes::EXTERNAL,
            AttributeKind::Allocatable => Attributes::ALLOCATABLE,
            AttributeKind::Asynchronous => Attributes::ASYNCHRONOUS,
            AttributeKind::Contiguous => Attributes::CONTIGUOUS,
            AttributeKind::Intent(ast::Intent::In) => Attributes::INTENT_IN,
            AttributeKind::Intent(ast::Intent::Out) => Attributes::INTENT_OUT,
            AttributeKind::Intent(ast::Intent::InOut) => Attributes::INTENT_IN | Attributes::INTENT_OUT,
            AttributeKind::Optional => Attributes::OPTIONAL,
            AttributeKind::Pointer => Attributes::POINTER,
            AttributeKind::Protected => Attributes::PROTECTED,
            AttributeKind::Save => Attributes::SAVE,
            AttributeKind::Target => Attributes::TARGET,
            AttributeKind::Value => Attributes::VALUE,
            AttributeKind::Volatile => Attributes::VOLATILE,
            _ => return,
        };
        if !self.check_new_attribute(symbol, flags, attribute.span) {
            return;
        }
        if flags == Attributes::SAVE {
            self.program[symbol].facts |= Facts::EXPLICIT_SAVE;
        }
        if flags == Attributes::EXTERNAL {
            self.make_procedure(symbol);
        }
        self.add_flags(symbol, flags);
    }

    pub(super) fn add_flags(&mut self, symbol: SymbolId, flags: Attributes) {
        let entity = &mut self.program[symbol];
        entity.attributes |= flags;
        if entity.attributes.intersects(Attributes::DUMMY | Attributes::POINTER)
            && let SymbolKind::Procedure(procedure) = &mut entity.kind
            && matches!(procedure.kind, ProcedureKind::External)
        {
            procedure.kind = ProcedureKind::Indirect;
            entity.binding_label = None;
        }
        if flags.intersects(Attributes::ALLOCATABLE | Attributes::POINTER) {
            self.fit_shape(symbol);
        }
    }

    fn declare_intrinsic(&mut self, symbol: SymbolId, span: Span) {
        let name = self.program[symbol].name.clone();
        let Some(named) = reference::lookup(&name) else {
            self.error(span, format!("there is no intrinsic procedure named '{name}'"));
            return self.invalidate(symbol);
        };
        let is_plain = self.may_become_procedure(symbol) && !self.program[symbol].has(Attributes::DUMMY);
        match &mut self.program[symbol].kind {
            SymbolKind::Generic(generic) => generic.intrinsic = Some(named),
            SymbolKind::Intrinsic(_) => {}
            _ if is_plain => self.make_intrinsic(symbol, named),
            _ => self.error(span, format!("'{name}' is declared as something else, so it cannot be INTRINSIC")),
        }
    }

    /// Gives BIND(C) to a variable or a procedure.
    pub(super) fn bind(&mut self, symbol: SymbolId, bind: &ast::Bind) {
        let name = self.program[symbol].name.clone();
        if self.program[symbol].has(Attributes::BIND_C) {
            return self.error(bind.span, format!("'{name}' already has BIND(C)"));
        }
        let label = self.binding_label(&name, bind);
        let entity = &mut self.program[symbol];
        entity.attributes |= Attributes::BIND_C;
        entity.facts.set(Facts::EXPLICIT_LABEL, bind.name.is_some());
        let kind = entity.as_procedure().map(|procedure| &procedure.kind);
        if matches!(kind, None | Some(ProcedureKind::External | ProcedureKind::Module { .. })) {
            entity.binding_label = label;
        } else if bind.name.is_some() && label.is_some() {
            let message =
                format!("'{}' is not an external or a module procedure, so it cannot have NAME=", entity.name);
            let is_internal = matches!(kind, Some(ProcedureKind::Internal));
            self.report(if is_internal {
                Diagnostic::warning("ignored-binding-label", bind.span, message)
            } else {
                Diagnostic::error(bind.span, message)
            });
        }
    }

    pub(super) fn binding_label(&mut self, name: &str, bind: &ast::Bind) -> Option<String> {
        let Some(given) = &bind.name else { return Some(name.to_owned()) };
        let value = self.expr(given);
        let value = self.constant_value(&value, "a binding label")?;
        let (Type::Character(1), Some(Scalar::Character(text))) = (value.ty, value.as_scalar()) else {
            self.error(given.span, "a binding label must be a default character scalar");
            return None;
        };
        let text: String = text.iter().map(|&code| char::from(code as u8)).collect();
        let label = text.trim_matches(' ');
        let is_valid = |character: char| character.is_ascii_alphanumeric() || "_$@.".contains(character);
        if !label.chars().all(is_valid) || label.starts_with(|first: char| first.is_ascii_digit()) {
            self.error(given.span, format!("the binding label '{}' is not a C identifier", label.escape_default()));
        }
        (!label.is_empty()).then(|| label.to_owned())
    }

    pub(super) fn parameter_statement(&mut self, constants: &[(ast::Name, ast::Expr)]) {
        for (name, value) in constants {
            let symbol = self.local_entity(name);
            if self.program[symbol].as_object().is_none_or(|object| object.init.is_some()) {
                self.already_declared(name.as_str(), name.span, symbol);
                continue;
            }
            self.require_type(symbol, name.span);
            self.define_constant(symbol, value);
        }
    }

    pub(super) fn enum_definition(&mut self, definition: &ast::EnumDef) {
        if definition.enumerators.is_empty() {
            self.error(definition.end.span, "an enumeration needs at least one enumerator");
        }
        let mut next = 0;
        for (name, value) in &definition.enumerators {
            let given = value.as_ref().and_then(|value| self.constant_integer(value, "the value of an enumerator"));
            let value = given.unwrap_or(next);
            if i32::try_from(value).is_err() {
                self.error(name.span, format!("the value of '{name}' does not fit in C's int"));
            }
            next = value.saturating_add(1);
            let ty = Type::Integer(4);
            let mut object = Object::new(DeclaredType::plain(ty), Shape::Scalar);
            object.init = Some(Constant::scalar(ty, Scalar::Integer(value.into())));
            self.declare_construct_entity(name, object, Attributes::PARAMETER);
        }
    }
}
