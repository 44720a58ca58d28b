//! The names that a declaration refers to. It errs towards too many.
//!
//! This walks the syntax, since name resolution does not see all that a module file must keep: a type with kind parameters
//! is resolved only for its instances, which may be in files that are compiled later.

use rustc_hash::FxHashMap;
use syntax::ast::{self, ArgumentValue, AttributeKind, Declaration, ExprKind, GenericKind, Ident, TypeSpecKind};

use crate::decl::names_with_attribute;

/// How much of a type or a procedure is needed where it is mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    /// Only which one it is.
    Name,
    Definition,
}

/// Names, and operators as their generic specifications are spelt.
#[derive(Default)]
pub(super) struct Mentions(FxHashMap<Ident, Depth>);

impl IntoIterator for Mentions {
    type Item = (Ident, Depth);
    type IntoIter = std::collections::hash_map::IntoIter<Ident, Depth>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Mentions {
    pub fn names(&self) -> impl ExactSizeIterator<Item = &Ident> {
        self.0.keys()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn has(&self, name: &ast::Name) -> bool {
        self.contains(&name.text)
    }

    pub fn has_generic(&self, spec: &ast::GenericSpec) -> bool {
        self.contains(&spec.kind.to_string())
    }

    pub fn depth(&self, name: &str) -> Depth {
        self.0.get(name).copied().unwrap_or(Depth::Name)
    }

    pub fn insert(&mut self, name: impl Into<Ident>) {
        self.0.insert(name.into(), Depth::Definition);
    }

    pub fn name(&mut self, name: &ast::Name) {
        self.insert(name.text.clone());
    }

    fn name_to_depth(&mut self, name: &ast::Name, depth: Depth) {
        let known = self.0.entry(name.text.clone()).or_insert(depth);
        *known = depth.max(*known);
    }

    fn operation(&mut self, operator: GenericKind, operands: &[&ast::Expr]) {
        self.insert(operator.to_string());
        operands.iter().for_each(|operand| self.expr(operand));
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e ast::Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    pub fn expr(&mut self, expr: &ast::Expr) {
        match &expr.kind {
            ExprKind::Integer { kind, .. }
            | ExprKind::Unsigned { kind, .. }
            | ExprKind::Real { kind, .. }
            | ExprKind::Logical { kind, .. }
            | ExprKind::Character { kind, .. } => {
                if let Some(ast::KindParam::Name(name)) = kind {
                    self.name(name);
                }
            }
            ExprKind::Hollerith(_) | ExprKind::Boz { .. } | ExprKind::Nil => {}
            ExprKind::Complex(re, im) => self.exprs([&**re, &**im]),
            ExprKind::Reference(reference) => {
                self.name(&reference.name);
                for part in &reference.parts {
                    if let ast::Part::Arguments(arguments, _) | ast::Part::ImageSelector(arguments, _) = part {
                        arguments.iter().for_each(|argument| self.argument(&argument.value));
                    }
                }
            }
            ExprKind::LiteralSubstring { literal, lower, upper } => {
                self.exprs([literal].into_iter().chain(lower).chain(upper).map(|it| &**it));
            }
            ExprKind::LiteralInquiry { literal: inner, .. } | ExprKind::Parentheses(inner) => self.expr(inner),
            ExprKind::ArrayConstructor { type_spec, items } => {
                type_spec.iter().for_each(|spec| self.type_spec(spec));
                self.items(items);
            }
            ExprKind::Sequence(limits) => {
                [&limits.0, &limits.1].into_iter().chain(&limits.2).for_each(|it| self.expr(it))
            }
            ExprKind::Unary(ast::UnaryOp::Not, operand) => self.operation(GenericKind::Not, &[operand]),
            ExprKind::Unary(ast::UnaryOp::Plus, it) => self.operation(GenericKind::Operator(ast::BinaryOp::Add), &[it]),
            ExprKind::Unary(_, it) => self.operation(GenericKind::Operator(ast::BinaryOp::Subtract), &[it]),
            ExprKind::Binary(op, left, right) => self.operation(GenericKind::Operator(*op), &[left, right]),
            ExprKind::DefinedUnary(op, it) => self.operation(GenericKind::DefinedOperator(op.text.clone()), &[it]),
            ExprKind::DefinedBinary(op, left, right) => {
                self.operation(GenericKind::DefinedOperator(op.text.clone()), &[left, right]);
            }
            ExprKind::Conditional { branches, otherwise } => {
                self.exprs(branches.iter().flat_map(|(condition, value)| [condition, value]).chain([&**otherwise]));
            }
        }
    }

    fn argument(&mut self, value: &ArgumentValue) {
        match value {
            ArgumentValue::Expr(it)
            | ArgumentValue::ToStar(it)
            | ArgumentValue::PercentVal(it)
            | ArgumentValue::PercentRef(it) => {
                self.expr(it);
            }
            ArgumentValue::Triplet(it) => self.exprs([&it.lower, &it.upper, &it.stride].into_iter().flatten()),
            ArgumentValue::Multiple(it) => self.argument(it),
            ArgumentValue::Star | ArgumentValue::Label(_) => {}
        }
    }

    fn items(&mut self, items: &[ast::ListItem]) {
        for item in items {
            match item {
                ast::ListItem::Expr(expr) => self.expr(expr),
                ast::ListItem::ImpliedDo(implied) => {
                    let bounds = &implied.bounds;
                    self.items(&implied.items);
                    implied.type_spec.iter().for_each(|spec| self.type_spec(spec));
                    self.name(&bounds.variable);
                    self.exprs([&bounds.start, &bounds.end].into_iter().chain(&bounds.step));
                }
            }
        }
    }

    fn parameter_value(&mut self, value: &ast::ParamValue) {
        if let ast::ParamValue::Expr(expr) = value {
            self.expr(expr);
        }
    }

    pub fn type_spec(&mut self, spec: &ast::TypeSpec) {
        match &spec.kind {
            TypeSpecKind::Integer(kind)
            | TypeSpecKind::Unsigned(kind)
            | TypeSpecKind::Real(kind)
            | TypeSpecKind::Complex(kind)
            | TypeSpecKind::Logical(kind) => {
                if let Some(ast::KindSelector::Kind(kind)) = kind {
                    self.expr(kind);
                }
            }
            TypeSpecKind::Character { length, kind } => {
                length.iter().for_each(|length| self.parameter_value(length));
                self.exprs(kind.as_deref());
            }
            TypeSpecKind::Derived(derived) | TypeSpecKind::Class(derived) => {
                self.name(&derived.name);
                derived.parameters.iter().for_each(|(_, value)| self.parameter_value(value));
            }
            TypeSpecKind::TypeOf(entity) | TypeSpecKind::ClassOf(entity) => self.expr(entity),
            TypeSpecKind::DoublePrecision
            | TypeSpecKind::DoubleComplex
            | TypeSpecKind::Byte
            | TypeSpecKind::ClassStar
            | TypeSpecKind::TypeStar => {}
        }
    }

    fn array_spec(&mut self, spec: &ast::ArraySpec) {
        for dimension in &spec.dimensions {
            self.exprs(&dimension.lower);
            if let ast::UpperBound::Explicit(upper) = &dimension.upper {
                self.expr(upper);
            }
        }
    }

    fn attributes(&mut self, attributes: &[ast::Attribute]) {
        for attribute in attributes {
            match &attribute.kind {
                AttributeKind::Bind(bind) => self.exprs(bind.name.as_deref()),
                AttributeKind::Dimension(spec) | AttributeKind::Codimension(spec) => self.array_spec(spec),
                AttributeKind::Extends(name) => self.name(name),
                AttributeKind::Rank(rank) => self.expr(rank),
                _ => {}
            }
        }
    }

    fn entities(&mut self, entities: &[ast::Entity]) {
        for entity in entities {
            self.name(&entity.name);
            entity.shape.iter().chain(&entity.coshape).for_each(|spec| self.array_spec(spec));
            entity.length.iter().for_each(|length| self.parameter_value(length));
            match &entity.initializer {
                Some(ast::Initializer::Value(value) | ast::Initializer::Pointer(value)) => self.expr(value),
                Some(ast::Initializer::Data(values)) => {
                    self.exprs(values.iter().flat_map(|it| it.repeat.iter().chain([&it.value])));
                }
                None => {}
            }
        }
    }

    fn named_values(&mut self, list: &[(ast::Name, Option<ast::Expr>)]) {
        for (name, value) in list {
            self.name(name);
            self.exprs(value);
        }
    }

    /// `depth` is for a derived type.
    fn type_declaration(&mut self, declaration: &ast::TypeDeclaration, depth: Depth) {
        match &declaration.type_spec.kind {
            TypeSpecKind::Derived(ty) | TypeSpecKind::Class(ty) if ty.parameters.is_empty() => {
                self.name_to_depth(&ty.name, depth);
            }
            _ => self.type_spec(&declaration.type_spec),
        }
        self.attributes(&declaration.attributes);
        self.entities(&declaration.entities);
    }

    fn procedure_declaration(&mut self, declaration: &ast::ProcedureDeclaration) {
        match &declaration.interface {
            Some(ast::ProcedureInterface::Name(name)) => self.name(name),
            Some(ast::ProcedureInterface::Type(spec)) => self.type_spec(spec),
            None => {}
        }
        self.attributes(&declaration.attributes);
        self.named_values(&declaration.entities);
    }

    fn derived_type(&mut self, definition: &ast::DerivedTypeDef) {
        self.attributes(&definition.attributes);
        for statement in &definition.parameters {
            self.type_spec(&statement.kind.type_spec);
            self.named_values(&statement.kind.parameters);
        }
        for statement in &definition.components {
            match &statement.kind {
                ast::ComponentDef::Data(declaration) => {
                    let is_pointer = declaration.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Pointer));
                    self.type_declaration(declaration, if is_pointer { Depth::Name } else { Depth::Definition });
                }
                ast::ComponentDef::Procedure(declaration) => self.procedure_declaration(declaration),
            }
        }
        for statement in &definition.bindings {
            match &statement.kind {
                ast::Binding::Specific { interface, bindings, .. } => {
                    let targets = bindings.iter().map(|(name, target)| target.as_ref().unwrap_or(name));
                    interface.iter().chain(targets).for_each(|name| self.name_to_depth(name, Depth::Name));
                }
                ast::Binding::Final(names) => names.iter().for_each(|name| self.name(name)),
                ast::Binding::Generic(_) => {}
            }
        }
    }

    pub fn heading(&mut self, heading: &ast::Heading) {
        self.exprs(heading.bind.iter().filter_map(|bind| bind.name.as_deref()));
        self.dummies_and_result(heading);
    }

    pub fn dummies_and_result(&mut self, heading: &ast::Heading) {
        self.name(heading.result.as_ref().unwrap_or(&heading.name));
        for dummy in &heading.dummies {
            if let ast::Dummy::Name(name) = dummy {
                self.name(name);
            }
        }
    }

    /// All but its execution part.
    pub fn subprogram(&mut self, subprogram: &ast::Subprogram) {
        self.heading(&subprogram.heading);
        subprogram.result_type.iter().for_each(|spec| self.type_spec(spec));
        let is_by_reference = passes_all_by_reference(subprogram);
        let result = subprogram.heading.result.as_ref().unwrap_or(&subprogram.heading.name);
        let mut own = Mentions::default();
        let mut is_dummy = |entity: &ast::Entity| {
            if own.0.is_empty() {
                own.dummies_and_result(&subprogram.heading);
            }
            own.has(&entity.name) && entity.name.text != result.text
        };
        for statement in &subprogram.body.specification {
            match &statement.kind {
                Declaration::Type(it)
                    if is_by_reference
                        && matches!(it.type_spec.kind, TypeSpecKind::Derived(_) | TypeSpecKind::Class(_))
                        && it.entities.iter().all(&mut is_dummy) =>
                {
                    self.type_declaration(it, Depth::Name);
                }
                other => self.declaration(other),
            }
        }
        subprogram.body.subprograms.iter().for_each(|internal| self.subprogram(internal));
    }

    pub fn declaration(&mut self, declaration: &Declaration) {
        match declaration {
            Declaration::Import(ast::Import::Names(names) | ast::Import::Only(names)) => {
                names.iter().for_each(|name| self.name_to_depth(name, Depth::Name));
            }
            Declaration::Implicit(specs) => specs.iter().for_each(|spec| self.type_spec(&spec.type_spec)),
            Declaration::Parameter(constants) => {
                for (name, value) in constants {
                    self.name(name);
                    self.expr(value);
                }
            }
            Declaration::Type(declaration) => self.type_declaration(declaration, Depth::Definition),
            Declaration::Procedure(declaration) => self.procedure_declaration(declaration),
            Declaration::Attribute(statement) => {
                self.attributes(std::slice::from_ref(&statement.attribute));
                self.entities(&statement.entities);
            }
            Declaration::Dimension(entities) | Declaration::Codimension(entities) => self.entities(entities),
            Declaration::Common(blocks) => blocks.iter().for_each(|block| self.entities(&block.objects)),
            Declaration::Equivalence(sets) => self.exprs(sets.iter().flatten()),
            Declaration::CrayPointer(pairs) => {
                for (pointer, pointee) in pairs {
                    self.name(pointer);
                    self.entities(std::slice::from_ref(pointee));
                }
            }
            Declaration::DerivedType(definition) => self.derived_type(definition),
            Declaration::Enum(definition) => self.named_values(&definition.enumerators),
            Declaration::Interface(block) => {
                for item in &block.items {
                    match item {
                        ast::InterfaceItem::Body(body) => self.subprogram(body),
                        ast::InterfaceItem::Procedures { names, .. } => {
                            names.kind.iter().for_each(|it| self.name_to_depth(it, Depth::Name))
                        }
                    }
                }
            }
            Declaration::Generic(generic) => generic.names.iter().for_each(|it| self.name_to_depth(it, Depth::Name)),
            Declaration::OpenMp(directive) => self.directive(directive),
            Declaration::Entry(heading) => self.heading(heading),
            Declaration::Namelist(groups) => groups.iter().flat_map(|it| &it.objects).for_each(|name| self.name(name)),
            Declaration::Directive(directive) => {
                let names = names_with_attribute(directive, "weak");
                names.iter().flat_map(|names| names.split(',')).for_each(|name| self.insert(name));
            }
            Declaration::Import(ast::Import::All | ast::Import::None) | Declaration::ImplicitNone { .. } => {}
            // A module file has none of these, or has them written anew.
            Declaration::Use(_)
            | Declaration::Access(..)
            | Declaration::Data(_)
            | Declaration::StatementFunction(_)
            | Declaration::Format(_) => {}
        }
    }
}

/// If not, even the signature of a procedure may depend on the layout of a type.
fn passes_all_by_reference(subprogram: &ast::Subprogram) -> bool {
    let is_value = |attribute: &ast::Attribute| matches!(attribute.kind, AttributeKind::Value);
    subprogram.heading.bind.is_none()
        && !subprogram.body.specification.iter().any(|statement| match &statement.kind {
            Declaration::Type(declaration) => declaration.attributes.iter().any(is_value),
            Declaration::Attribute(statement) => is_value(&statement.attribute),
            _ => false,
        })
}
