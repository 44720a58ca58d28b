//! Kind and length parameters of derived types.

use source::Span;
use syntax::ast;
use tree::{
    Attributes, Constant, DeclaredType, DerivedTypeId, Expr, Facts, Length, Name, Object, Scalar, ScopeKind, Shape,
    SymbolId, SymbolKind, Type,
};

use crate::checker::Checker;

/// A limit on instances that need each other, as those of a type whose component has the kind `k + 1` do.
const MAX_NESTED_INSTANCES: usize = 200;

#[derive(Clone)]
pub(super) struct Parameter {
    pub name: Name,
    pub is_kind: bool,
}

fn declarations(
    syntax: &ast::DerivedTypeDef,
) -> impl Iterator<Item = (&ast::TypeParamDef, &ast::Name, Option<&ast::Expr>)> {
    let definitions = syntax.parameters.iter().map(|statement| &statement.kind);
    definitions.flat_map(|it| it.parameters.iter().map(move |(name, default)| (it, name, default.as_ref())))
}

impl Checker<'_> {
    pub(super) fn type_parameter_list(
        &mut self,
        syntax: &ast::DerivedTypeDef,
        parent: Option<SymbolId>,
    ) -> Vec<Parameter> {
        let mut list = parent.map(|parent| self.decl.types.by_symbol[&parent].parameters.clone()).unwrap_or_default();
        for name in &syntax.parameter_names {
            let mut found = declarations(syntax).filter(|(_, declared, _)| declared.text == name.text);
            match (found.next(), found.next()) {
                _ if list.iter().any(|other| *other.name == *name.text) => {
                    self.error(name.span, format!("type '{}' already has a parameter named '{name}'", syntax.name));
                }
                (None, _) => {
                    self.error(name.span, format!("the type parameter '{name}' is not declared as KIND or LEN"))
                }
                (_, Some((_, again, _))) => self.error(again.span, format!("'{name}' is already declared")),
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
                self.error(name.span, format!("'{name}' is not in the parameter list of type '{}'", syntax.name));
            }
        }
        list
    }

    /// `name(parameters)` as `Type::Derived`, where `symbol` is a type. A structure constructor may need it too.
    pub(crate) fn instantiate(
        &mut self,
        symbol: SymbolId,
        parameters: &[(Option<ast::Name>, ast::ParamValue)],
        span: Span,
    ) -> DeclaredType {
        self.try_instantiate(symbol, parameters, span).unwrap_or_else(|| DeclaredType::plain(Type::Error))
    }

    fn try_instantiate(
        &mut self,
        symbol: SymbolId,
        given: &[(Option<ast::Name>, ast::ParamValue)],
        span: Span,
    ) -> Option<DeclaredType> {
        let parameters = self.decl.types.by_symbol.get(&symbol)?.parameters.clone();
        if let (SymbolKind::DerivedType(id), [], []) = (&self.program[symbol].kind, &parameters[..], given) {
            return Some(DeclaredType::plain(Type::Derived(*id)));
        }
        let values = self.match_parameters(symbol, &parameters, given, span)?;
        let (mut kinds, mut lengths) = (Vec::new(), Vec::new());
        for (parameter, value) in parameters.iter().zip(values) {
            match (parameter.is_kind, value) {
                (false, value) => lengths.push(value.map(|value| self.length_value(value))),
                (true, None) => {}
                (true, Some(ast::ParamValue::Expr(value))) => {
                    kinds.push((parameter.name.clone(), self.constant_integer(value, "a kind parameter")?));
                }
                (true, Some(ast::ParamValue::Assumed(span) | ast::ParamValue::Deferred(span))) => {
                    self.error(*span, format!("the kind parameter '{}' cannot be assumed or deferred", parameter.name));
                    return None;
                }
            }
        }
        let id = self.instance(symbol, &kinds, span)?;
        let mut ty = DeclaredType::plain(Type::Derived(id));
        for (length, parameter) in lengths.into_iter().zip(self.program[id].length_parameters.clone()) {
            let default = self.program[parameter].as_object().and_then(|object| object.init.clone());
            let length = length.or(default.map(|value| Length::Explicit(Box::new(Expr::constant(value, span)))));
            if length.is_none() {
                self.missing_parameter(symbol, &self.program[parameter].name.clone(), span);
            }
            ty.length_parameters.push(length?);
        }
        Some(ty)
    }

    fn missing_parameter(&mut self, ty: SymbolId, name: &str, span: Span) {
        self.error(span, format!("the parameter '{name}' of type '{}' needs a value", self.program[ty].name));
    }

    /// The value that is given for each parameter.
    fn match_parameters<'v>(
        &mut self,
        ty: SymbolId,
        parameters: &[Parameter],
        given: &'v [(Option<ast::Name>, ast::ParamValue)],
        span: Span,
    ) -> Option<Vec<Option<&'v ast::ParamValue>>> {
        let type_name = self.program[ty].name.clone();
        let mut values = vec![None; parameters.len()];
        for (position, (keyword, value)) in given.iter().enumerate() {
            let index = match keyword {
                Some(keyword) => parameters.iter().position(|parameter| *parameter.name == *keyword.text),
                None => Some(position).filter(|&position| position < parameters.len()),
            };
            let problem = match (index, keyword) {
                (Some(index), _) if values[index].replace(value).is_none() => continue,
                (Some(index), _) => format!("the parameter '{}' has two values", parameters[index].name),
                (None, Some(keyword)) => format!("type '{type_name}' has no parameter named '{keyword}'"),
                (None, None) => format!("too many parameters for type '{type_name}'"),
            };
            self.error(keyword.as_ref().map_or(span, |keyword| keyword.span), problem);
            return None;
        }
        Some(values)
    }

    /// The type that a definition makes with these values of kind parameters, and the defaults of the others.
    pub(super) fn instance(&mut self, symbol: SymbolId, kinds: &[(Name, i64)], span: Span) -> Option<DerivedTypeId> {
        if let SymbolKind::DerivedType(id) = self.program[symbol].kind {
            self.define_if_unreached(id);
            return Some(id);
        }
        if let Some(id) = self.known_instance(symbol, kinds) {
            return Some(id);
        }
        let definition = &self.decl.types.by_symbol[&symbol];
        let (syntax, parent) = (definition.syntax, definition.parent);
        if self.decl.types.nested_instances > MAX_NESTED_INSTANCES {
            self.error(span, format!("type '{}' needs ever more instances of itself", syntax.name));
            return None;
        }
        let parent = match parent {
            Some(parent) => {
                let inherited = &self.decl.types.by_symbol[&parent].parameters;
                let is_inherited = |(name, _): &&(Name, i64)| inherited.iter().any(|it| it.name == *name);
                let kinds: Vec<_> = kinds.iter().filter(is_inherited).cloned().collect();
                Some(self.instance(parent, &kinds, span)?)
            }
            None => None,
        };
        self.decl.types.nested_instances += 1;
        let id = self.in_context(self.program[symbol].scope, |checker| {
            checker.scope = checker.new_scope(ScopeKind::DerivedType, syntax.name.as_str());
            let values = checker.declare_kind_parameters(symbol, parent, kinds, span)?;
            checker.known_instance(symbol, &values).or_else(|| {
                let id = checker.new_derived_type(symbol);
                for (name, _) in &values {
                    let parameter = checker.program[checker.find_local(name)?].as_object()?;
                    checker.decl.types.parameter_kinds.insert((id, name.clone()), parameter.ty.base.kind()?);
                }
                checker.program[id].kind_parameters = values;
                checker.decl.types.by_symbol.get_mut(&symbol)?.instances.push(id);
                checker.define_type(id, parent);
                Some(id)
            })
        });
        // Past the limit the count stays, so that those under way fail at once.
        if self.decl.types.nested_instances <= MAX_NESTED_INSTANCES {
            self.decl.types.nested_instances -= 1;
        }
        id
    }

    fn known_instance(&self, symbol: SymbolId, kinds: &[(Name, i64)]) -> Option<DerivedTypeId> {
        let instances = &self.decl.types.by_symbol[&symbol].instances;
        instances.iter().copied().find(|&id| self.program[id].kind_parameters == kinds)
    }

    /// Declares them as named constants in the current scope, and gives the values of all.
    fn declare_kind_parameters(
        &mut self,
        symbol: SymbolId,
        parent: Option<DerivedTypeId>,
        given: &[(Name, i64)],
        span: Span,
    ) -> Option<Vec<(Name, i64)>> {
        let mut values = parent.map(|parent| self.program[parent].kind_parameters.clone()).unwrap_or_default();
        for (name, value) in &values {
            let ty = Type::Integer(self.decl.types.parameter_kinds[&(parent?, name.clone())]);
            self.declare_type_parameter(name, Span::NONE, ty, Some(*value), Attributes::PARAMETER);
        }
        let definition = &self.decl.types.by_symbol[&symbol];
        let (syntax, order) = (definition.syntax, definition.parameters.clone());
        let is_listed = |name: &ast::Name| order.iter().any(|it| it.is_kind && *it.name == *name.text);
        for (definition, name, default) in declarations(syntax).filter(|(_, name, _)| is_listed(name)) {
            let ty = self.type_spec(&definition.type_spec).base;
            let value = match (given.iter().find(|(other, _)| **other == *name.text), default) {
                (Some((_, value)), _) => *value,
                (None, Some(default)) => self.constant_integer(default, "the default of a type parameter")?,
                (None, None) => {
                    self.missing_parameter(symbol, name.as_str(), span);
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
            let ty = self.type_spec(&definition.type_spec).base;
            let default = default.and_then(|value| self.constant_integer(value, "the default of a type parameter"));
            let symbol = self.declare_type_parameter(name.as_str(), name.span, ty, default, Attributes::empty());
            self.program[id].length_parameters.push(symbol);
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
        let symbol = self.add_symbol(name, span, SymbolKind::Object(object));
        self.program[symbol].attributes = attributes;
        self.program[symbol].facts = Facts::TYPE_PARAMETER | Facts::VARIABLE;
        symbol
    }
}
