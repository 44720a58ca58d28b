//! The values that a type specification or a constructor gives the parameters of a derived type.

use source::Span;
use syntax::ast;
use tree::measures::specified_length;
use tree::{DeclaredType, Expr, Length, SymbolId, SymbolKind, Type};

use super::Expressions;
use crate::resolve::Parameter;

fn check_specifications(context: &mut fold::Context, ty: Type, parameters: &[Option<i64>]) {
    let program = context.program;
    for &component in ty.derived().map_or(&[][..], |id| &program[id].components) {
        let Some(object) = program[component].as_object() else { continue };
        for expr in object.specification_expressions() {
            fold::with_parameters(context, expr, parameters);
        }
        let own: Vec<_> =
            object.ty.length_parameters.iter().map(|it| specified_length(program, it, parameters)).collect();
        if !own.is_empty() && !program[component].is_allocatable_or_pointer() {
            check_specifications(context, object.ty.base, &own);
        }
    }
}

impl Expressions<'_> {
    /// `name(parameters)` as `Type::Derived`, where `symbol` is a type. A structure constructor may need it too.
    pub(super) fn instantiate(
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
        let parameters = self.pending.type_parameters(symbol)?.to_vec();
        if let (SymbolKind::DerivedType(id), [], []) = (&self.env.program[symbol].kind, &parameters[..], given) {
            return Some(DeclaredType::plain(Type::Derived(*id)));
        }
        let values = self.match_parameters(symbol, &parameters, given, span)?;
        let mut kinds = Vec::new();
        let mut lengths = Vec::new();
        for (parameter, value) in parameters.iter().zip(values) {
            match (parameter.is_kind, value) {
                (false, value) => lengths.push(value.map(|value| self.length_value(value))),
                (true, None) => {}
                (true, Some(ast::ParamValue::Expr(value))) => {
                    kinds.push((parameter.name.clone(), self.constant_integer(value, "a kind parameter")?));
                }
                (true, Some(ast::ParamValue::Assumed(span) | ast::ParamValue::Deferred(span))) => {
                    self.env
                        .error(*span, format!("the kind parameter '{}' cannot be assumed or deferred", parameter.name));
                    return None;
                }
            }
        }
        let id = self.pending.instance(self.env.reborrow(), symbol, &kinds, span)?;
        let mut ty = DeclaredType::plain(Type::Derived(id));
        for (length, parameter) in lengths.into_iter().zip(self.env.program[id].length_parameters.clone()) {
            let default = self.env.program[parameter].as_object().and_then(|object| object.init.clone());
            let length = length.or(default.map(|value| Length::Explicit(Box::new(Expr::constant(value, span)))));
            if length.is_none() {
                self.env.missing_parameter(symbol, &self.env.program[parameter].name.clone(), span);
            }
            ty.length_parameters.push(length?);
        }
        self.check_component_sizes(&ty);
        Some(ty)
    }

    /// Reports what goes wrong, such as a division by zero, in the bounds and lengths that constant parameters decide.
    fn check_component_sizes(&mut self, ty: &DeclaredType) {
        let values: Vec<_> =
            ty.length_parameters.iter().map(|it| specified_length(self.env.program, it, &[])).collect();
        if values.iter().any(Option::is_some) {
            check_specifications(&mut self.env.fold_context(), ty.base, &values);
        }
    }

    /// The value that is given for each parameter.
    fn match_parameters<'v>(
        &mut self,
        ty: SymbolId,
        parameters: &[Parameter],
        given: &'v [(Option<ast::Name>, ast::ParamValue)],
        span: Span,
    ) -> Option<Vec<Option<&'v ast::ParamValue>>> {
        let type_name = self.env.program[ty].name.clone();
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
            self.env.error(keyword.as_ref().map_or(span, |keyword| keyword.span), problem);
            return None;
        }
        Some(values)
    }
}
