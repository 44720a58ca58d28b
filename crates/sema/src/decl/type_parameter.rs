//! Kind and length parameters of derived types.
//!
//! A definition with kind parameters is analysed anew for each set of their values, and equal values give the same type.
//! One that is never instantiated is never analysed.

use source::Span;
use syntax::ast;
use tree::{
    Attributes, Constant, DeclaredType, DerivedTypeId, Facts, Name, Object, Scalar, ScopeKind, Shape, SymbolId,
    SymbolKind, Type,
};

use super::Declarations;
use crate::resolve::Parameter;

/// A limit on instances that need each other, as those of a type whose component has the kind `k + 1` do.
const MAX_NESTED_INSTANCES: usize = 200;

fn declarations(
    syntax: &ast::DerivedTypeDef,
) -> impl Iterator<Item = (&ast::TypeParamDef, &ast::Name, Option<&ast::Expr>)> {
    let definitions = syntax.parameters.iter().map(|statement| &statement.kind);
    definitions.flat_map(|it| it.parameters.iter().map(move |(name, default)| (it, name, default.as_ref())))
}

impl Declarations<'_, '_> {
    pub(super) fn type_parameter_list(
        &mut self,
        syntax: &ast::DerivedTypeDef,
        parent: Option<SymbolId>,
    ) -> Vec<Parameter> {
        let mut list =
            parent.map(|parent| self.pending.types.by_symbol[&parent].parameters.clone()).unwrap_or_default();
        for name in &syntax.parameter_names {
            let mut found = declarations(syntax).filter(|(_, declared, _)| declared.text == name.text);
            match (found.next(), found.next()) {
                _ if list.iter().any(|other| *other.name == *name.text) => {
                    self.env.error(name.span, format!("type '{}' already has a parameter named '{name}'", syntax.name));
                }
                (None, _) => {
                    self.env.error(name.span, format!("the type parameter '{name}' is not declared as KIND or LEN"))
                }
                (_, Some((_, again, _))) => self.env.error(again.span, format!("'{name}' is already declared")),
                (Some((definition, ..)), None) => {
                    list.push(Parameter {
                        name: name.as_str().into(),
                        is_kind: definition.kind == ast::TypeParamKind::Kind,
                    });
                }
            }
        }
        for (_, name, _) in declarations(syntax) {
            if !syntax.parameter_names.iter().any(|listed| listed.text == name.text) {
                self.env.error(name.span, format!("'{name}' is not in the parameter list of type '{}'", syntax.name));
            }
        }
        list
    }

    /// The type that a definition makes with these values of kind parameters, and the defaults of the others.
    pub fn instance(&mut self, symbol: SymbolId, kinds: &[(Name, i64)], span: Span) -> Option<DerivedTypeId> {
        if let SymbolKind::DerivedType(id) = self.env.program[symbol].kind {
            self.define_if_unreached(id);
            return Some(id);
        }
        if let Some(id) = self.known_instance(symbol, kinds) {
            return Some(id);
        }
        let definition = &self.pending.types.by_symbol[&symbol];
        let syntax = definition.syntax;
        let parent = definition.parent;
        if self.pending.types.is_endless {
            self.env.error(span, format!("type '{}' needs ever more instances of itself", syntax.name));
            return None;
        }
        let parent = match parent {
            Some(parent) => {
                let inherited = &self.pending.types.by_symbol[&parent].parameters;
                let is_inherited = |(name, _): &&(Name, i64)| inherited.iter().any(|it| it.name == *name);
                let kinds: Vec<_> = kinds.iter().filter(is_inherited).cloned().collect();
                Some(self.instance(parent, &kinds, span)?)
            }
            None => None,
        };
        self.pending.types.nested_instances += 1;
        self.pending.types.is_endless |= self.pending.types.nested_instances > MAX_NESTED_INSTANCES;
        let id = self.turn_to(self.env.program[symbol].scope, |this| {
            this.env.scope = this.env.new_scope(ScopeKind::DerivedType, syntax.name.as_str());
            let values = this.declare_kind_parameters(symbol, parent, kinds, span)?;
            this.known_instance(symbol, &values).or_else(|| {
                let id = this.new_derived_type(symbol);
                this.begin_definition(id);
                for (name, _) in &values {
                    let parameter = this.env.program[this.env.find_local(name)?].as_object()?;
                    this.env.tables.parameter_kinds.insert((id, name.clone()), parameter.ty.base.kind()?);
                }
                this.env.program[id].kind_parameters = values;
                this.pending.types.by_symbol.get_mut(&symbol)?.instances.push(id);
                this.define_type(id, parent);
                Some(id)
            })
        });
        self.pending.types.nested_instances -= 1;
        self.pending.types.is_endless &= self.pending.types.nested_instances > 0;
        id
    }

    fn known_instance(&self, symbol: SymbolId, kinds: &[(Name, i64)]) -> Option<DerivedTypeId> {
        let instances = &self.pending.types.by_symbol[&symbol].instances;
        instances.iter().copied().find(|&id| self.env.program[id].kind_parameters == kinds)
    }

    /// Declares them as named constants in the current scope, and gives the values of all.
    fn declare_kind_parameters(
        &mut self,
        symbol: SymbolId,
        parent: Option<DerivedTypeId>,
        given: &[(Name, i64)],
        span: Span,
    ) -> Option<Vec<(Name, i64)>> {
        let mut values = parent.map(|parent| self.env.program[parent].kind_parameters.clone()).unwrap_or_default();
        for (name, value) in &values {
            let ty = Type::Integer(self.env.tables.parameter_kinds[&(parent?, name.clone())]);
            self.declare_type_parameter(name, Span::NONE, ty, Some(*value), Attributes::PARAMETER);
        }
        let definition = &self.pending.types.by_symbol[&symbol];
        let syntax = definition.syntax;
        let order = definition.parameters.clone();
        let is_listed = |name: &ast::Name| order.iter().any(|it| it.is_kind && *it.name == *name.text);
        for (definition, name, default) in declarations(syntax).filter(|(_, name, _)| is_listed(name)) {
            let ty = self.exprs().type_spec(&definition.type_spec).base;
            let value = match (given.iter().find(|(other, _)| **other == *name.text), default) {
                (Some((_, value)), _) => *value,
                (None, Some(default)) => self.exprs().constant_integer(default, "the default of a type parameter")?,
                (None, None) => {
                    self.env.missing_parameter(symbol, name.as_str(), span);
                    return None;
                }
            };
            self.declare_type_parameter(name.as_str(), name.span, ty, Some(value), Attributes::PARAMETER);
            values.push((name.as_str().into(), value));
        }
        values.sort_by_key(|(name, _)| order.iter().position(|parameter| parameter.name == *name));
        Some(values)
    }

    pub(super) fn declare_length_parameters(&mut self, id: DerivedTypeId, syntax: &ast::DerivedTypeDef) {
        for name in &syntax.parameter_names {
            let found = declarations(syntax).find(|(_, declared, _)| declared.text == name.text);
            let Some((definition, name, default)) = found.filter(|(it, ..)| it.kind == ast::TypeParamKind::Len) else {
                continue;
            };
            let ty = self.exprs().type_spec(&definition.type_spec).base;
            let default =
                default.and_then(|value| self.exprs().constant_integer(value, "the default of a type parameter"));
            let symbol = self.declare_type_parameter(name.as_str(), name.span, ty, default, Attributes::empty());
            self.env.program[id].length_parameters.push(symbol);
        }
    }

    fn declare_type_parameter(
        &mut self,
        name: &str,
        span: Span,
        ty: Type,
        value: Option<i64>,
        attributes: Attributes,
    ) -> SymbolId {
        let mut object = Object::new(DeclaredType::plain(ty), Shape::Scalar);
        object.init = value.map(|value| Constant::scalar(ty, Scalar::Integer(value.into())));
        let symbol = self.env.add_symbol(name, span, SymbolKind::Object(object));
        self.env.program[symbol].attributes = attributes;
        self.env.program[symbol].facts = Facts::TYPE_PARAMETER | Facts::VARIABLE;
        symbol
    }
}
