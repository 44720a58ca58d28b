//! Type declaration statements, attribute statements and enumerations.

use source::{Diagnostic, Span};
use syntax::ast::{self, AttributeKind};
use tree::{
    Attributes, DeclaredType, Facts, MAX_RANK, ProcedureKind, Program, Scalar, Shape, SymbolId, SymbolKind, Type,
};

use super::Declarations;
use super::shape::Axes;

/// The DIMENSION and CODIMENSION of a statement, which its entities may override.
#[derive(Default)]
pub(super) struct StatementShapes {
    shape: Option<Shape>,
    coshape: Option<Shape>,
}

impl Declarations<'_, '_> {
    /// The entity that a declaration in the current scope is about. It is made if it is new.
    pub(super) fn local_entity(&mut self, name: &ast::Name) -> SymbolId {
        let Some(&symbol) = self.env.names().table.get(name.as_str()) else { return self.env.add_untyped(name) };
        let entity = &self.env.program[symbol];
        if entity.scope == self.env.scope && !matches!(entity.kind, SymbolKind::Ambiguous(..)) {
            self.env.record_reference(name.span, symbol);
            return symbol;
        }
        self.env.already_declared(name.as_str(), name.span, symbol);
        self.env.erroneous_symbol(name)
    }

    pub(super) fn type_declaration(&mut self, declaration: &ast::TypeDeclaration) {
        let ty = self.exprs().type_spec(&declaration.type_spec);
        let shapes = self.statement_shapes(&declaration.attributes);
        for entity in &declaration.entities {
            if !self.pending.declared_early.remove(&entity.name.span) {
                self.declare_entity(declaration, entity, &ty, &shapes);
            }
        }
    }

    /// Takes the type declaration of an entity out of turn, if that has not been reached.
    pub fn declare_early(&mut self, symbol: SymbolId) {
        let Some((declaration, entity)) = self.pending.later_declarations.remove(&symbol) else { return };
        self.pending.declared_early.insert(entity.name.span);
        let mut this = self.at(self.env.program[symbol].scope);
        let ty = this.exprs().type_spec(&declaration.type_spec);
        let shapes = this.statement_shapes(&declaration.attributes);
        this.declare_entity(declaration, entity, &ty, &shapes);
    }

    fn declare_entity(
        &mut self,
        declaration: &ast::TypeDeclaration,
        entity: &ast::Entity,
        ty: &DeclaredType,
        shapes: &StatementShapes,
    ) {
        let symbol = self.local_entity(&entity.name);
        self.pending.later_declarations.remove(&symbol);
        let ty = self.exprs().entity_type(ty, entity);
        if !self.set_type(symbol, ty, entity.name.span) {
            return;
        }
        declaration.attributes.iter().for_each(|attribute| self.add_attribute(symbol, attribute));
        self.apply_shapes(symbol, entity, shapes);
        self.check_type_is_defined(symbol, declaration.type_spec.span);
        let is_constant = declaration.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Parameter));
        match &entity.initializer {
            Some(ast::Initializer::Value(value)) if is_constant => {
                // PARAMETER without parentheses takes the shape of the value with its type.
                if matches!(&declaration.type_spec.kind, ast::TypeSpecKind::TypeOf(of) if of.span == value.span) {
                    self.imply_rank(symbol, value);
                }
                self.define_constant(symbol, value);
            }
            _ if is_constant => {
                self.env.error(entity.name.span, format!("the named constant '{}' needs a value", entity.name));
                self.env.invalidate(symbol);
            }
            Some(_) => {
                self.check(|it| it.warn_of_implied_save(symbol));
                self.env.program[symbol].attributes |= Attributes::SAVE;
            }
            None => {}
        }
    }

    pub(super) fn statement_shapes(&mut self, attributes: &[ast::Attribute]) -> StatementShapes {
        let mut shapes = StatementShapes::default();
        for attribute in attributes {
            match &attribute.kind {
                AttributeKind::Dimension(spec) => shapes.shape = Some(self.exprs().array_spec(spec)),
                AttributeKind::Codimension(spec) => shapes.coshape = Some(self.exprs().array_spec(spec)),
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
            self.env.error(second.span, "a declaration may have only one of RANK and DIMENSION");
        }
        let value = self.exprs().constant_integer(rank, "a rank")?;
        let count = usize::try_from(value).ok().filter(|&count| count <= MAX_RANK);
        if count.is_none() {
            self.env.error(rank.span, format!("a rank must be between 0 and {MAX_RANK}, not {value}"));
        }
        count.filter(|&count| count > 0).map(Shape::Deferred)
    }

    pub(super) fn apply_shapes(&mut self, symbol: SymbolId, entity: &ast::Entity, shapes: &StatementShapes) {
        for (own, shared, axes) in
            [(&entity.shape, &shapes.shape, Axes::Dimensions), (&entity.coshape, &shapes.coshape, Axes::Codimensions)]
        {
            if let Some(shape) = own.as_ref().map(|spec| self.exprs().array_spec(spec)).or_else(|| shared.clone()) {
                self.set_shape(symbol, shape, axes, entity.name.span);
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
        let is_prefixed = self.pending.prefix_types.contains_key(&symbol);
        let entity = &self.env.program[symbol];
        match &entity.kind {
            SymbolKind::Object(object) if entity.is(Facts::IMPLICITLY_TYPED) && object.ty.base != Type::Error => {
                if object.ty.base != ty.base && ty.base != Type::Error {
                    let used = fold::text::type_name(self.env.program, object.ty.base);
                    self.env.error(span, format!("'{}' was already used with its implicit type, {used}", entity.name));
                    return false;
                }
                self.env.program[symbol].facts -= Facts::IMPLICITLY_TYPED;
            }
            SymbolKind::Object(object) if !is_prefixed && matches!(object.ty.base, Type::None | Type::Error) => {}

            SymbolKind::Object(object) if entity.is(Facts::CRAY_POINTER) && matches!(ty.base, Type::Integer(_)) => {
                return object.ty.base == ty.base || self.check_cray_pointer_type(symbol, ty.base, span);
            }
            SymbolKind::Procedure(procedure) if is_untyped_procedure(self.env.program, symbol) => {
                let characteristics = procedure.characteristics;
                self.env.program[characteristics].result = Some(self.env.implicit_result(symbol, ty));
                return true;
            }
            SymbolKind::Intrinsic(_) => return true,
            _ => {
                self.env.already_declared(&entity.name.clone(), span, symbol);
                return false;
            }
        }
        // Of the statements that name it, this is the one that a message should show.
        self.env.program[symbol].span = span;
        if let Some(object) = self.env.program[symbol].as_object_mut() {
            object.ty = ty;
        }
        true
    }

    pub(super) fn attribute_statement(&mut self, statement: &ast::AttributeStatement) {
        let attribute = &statement.attribute;
        if statement.entities.is_empty() && statement.common_blocks.is_empty() {
            self.env.names_mut().saves_all = true;
        }
        for entity in &statement.entities {
            let name = entity.name.as_str();
            let is_volatile = matches!(attribute.kind, AttributeKind::Volatile);
            let outer = self.env.find(name).filter(|&symbol| self.env.program[symbol].scope != self.env.scope);
            match (&attribute.kind, outer.map(|symbol| (symbol, &self.env.program[symbol].kind))) {
                // These hold only here, but the code is right too if the variable has them everywhere.
                (AttributeKind::Volatile | AttributeKind::Asynchronous, Some((symbol, SymbolKind::Object(_)))) => {
                    let given = if is_volatile { Attributes::VOLATILE } else { Attributes::ASYNCHRONOUS };
                    let variable = &mut self.env.program[symbol];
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
                return self.set_access(&self.env.program[symbol].name.clone(), *access, attribute.span);
            }
            AttributeKind::Bind(bind) => return self.bind(symbol, bind),
            AttributeKind::Intrinsic => return self.declare_intrinsic(symbol, attribute.span),
            AttributeKind::Automatic => return self.env.program[symbol].facts |= Facts::NEVER_SAVED,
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
        if !self.check(|it| it.check_new_attribute(symbol, flags, attribute.span)) {
            return;
        }
        if flags == Attributes::SAVE {
            self.env.program[symbol].facts |= Facts::EXPLICIT_SAVE;
        }
        if flags == Attributes::EXTERNAL {
            self.env.make_procedure(symbol);
        }
        self.add_flags(symbol, flags);
    }

    pub(super) fn add_flags(&mut self, symbol: SymbolId, flags: Attributes) {
        let entity = &mut self.env.program[symbol];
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
        let name = self.env.program[symbol].name.clone();
        let Some(named) = self.env.intrinsic_named(&name) else {
            self.env.error(span, format!("there is no intrinsic procedure named '{name}'"));
            return self.env.invalidate(symbol);
        };
        let is_plain =
            self.env.program.may_become_procedure(symbol) && !self.env.program[symbol].has(Attributes::DUMMY);
        match &mut self.env.program[symbol].kind {
            SymbolKind::Generic(generic) => generic.intrinsic = Some(named),
            SymbolKind::Intrinsic(_) => {}
            _ if is_plain => self.env.make_intrinsic(symbol, named),
            _ => self.env.error(span, format!("'{name}' is declared as something else, so it cannot be INTRINSIC")),
        }
    }

    /// Gives BIND(C) to a variable or a procedure.
    pub(super) fn bind(&mut self, symbol: SymbolId, bind: &ast::Bind) {
        let name = self.env.program[symbol].name.clone();
        if self.env.program[symbol].has(Attributes::BIND_C) {
            return self.env.error(bind.span, format!("'{name}' already has BIND(C)"));
        }
        let label = self.binding_label(&name, bind);
        let entity = &mut self.env.program[symbol];
        entity.attributes |= Attributes::BIND_C;
        entity.facts.set(Facts::EXPLICIT_LABEL, bind.name.is_some());
        entity.facts.set(Facts::DEFINED_IN_C, bind.is_defined_in_c);
        let kind = entity.as_procedure().map(|procedure| &procedure.kind);
        let is_internal = matches!(kind, Some(ProcedureKind::Internal));
        if matches!(kind, None | Some(ProcedureKind::External | ProcedureKind::Module { .. })) {
            entity.binding_label = label;
        } else if bind.name.is_some() && (label.is_some() || is_internal) {
            let message = format!("'{name}' is not an external or a module procedure, so it cannot have NAME=");
            // gfortran takes it for a function.
            let is_function = self.env.program[symbol]
                .as_procedure()
                .is_some_and(|it| self.env.program[it.characteristics].result.is_some());
            self.env.report(match (is_internal, is_function || self.env.options.legacy) {
                (true, true) => Diagnostic::warning("ignored-binding-label", bind.span, message),
                (true, false) => self.env.unless_legacy(bind.span, message),
                (false, _) => Diagnostic::error(bind.span, message),
            });
        }
    }

    pub(super) fn binding_label(&mut self, name: &str, bind: &ast::Bind) -> Option<String> {
        let Some(given) = &bind.name else { return Some(name.to_owned()) };
        let value = self.exprs().expr(given);
        let value = self.env.constant_value(&value, "a binding label")?;
        let (Type::Character(1), Some(Scalar::Character(text))) = (value.ty, value.as_scalar()) else {
            self.env.error(given.span, "a binding label must be a default character scalar");
            return None;
        };
        let text: String = text.iter().map(|&code| char::from(code as u8)).collect();
        let label = text.trim_matches(' ');
        let is_valid = |character: char| character.is_ascii_alphanumeric() || "_$@.".contains(character);
        if !label.chars().all(is_valid) || label.starts_with(|first: char| first.is_ascii_digit()) {
            self.env.error(given.span, format!("the binding label '{}' is not a C identifier", label.escape_default()));
        }
        (!label.is_empty()).then(|| label.to_owned())
    }

    pub(super) fn parameter_statement(&mut self, constants: &[(ast::Name, ast::Expr)]) {
        for (name, value) in constants {
            let symbol = self.local_entity(name);
            if self.env.program[symbol].as_object().is_none_or(|object| object.init.is_some()) {
                self.env.already_declared(name.as_str(), name.span, symbol);
                continue;
            }
            self.resolver().require_type(symbol, name.span);
            self.define_constant(symbol, value);
        }
    }
}

fn is_untyped_procedure(program: &Program, symbol: SymbolId) -> bool {
    let characteristics = program[symbol].as_procedure().map(|it| &program[it.characteristics]);
    characteristics.is_some_and(|it| !it.is_explicit && it.result.is_none())
}
