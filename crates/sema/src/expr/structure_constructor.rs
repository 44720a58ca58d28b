//! Structure constructors.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Argument, Attributes, DerivedTypeId, Expr, ExprKind, Length, Program, SymbolId, Type, measures, shape};

use super::Expressions;
use super::call::Actual;
use super::literal::hollerith_as;
use crate::environment::Member;
use crate::wording::with_declaration;

type TypeParameters = [(Option<ast::Name>, ast::ParamValue)];

fn has_default(component: &tree::Symbol) -> bool {
    component.has(Attributes::ALLOCATABLE)
        || component.as_object().is_some_and(|object| object.init.is_some() || object.ty.base == Type::Error)
        || component.as_procedure().is_some_and(|procedure| procedure.init.is_some())
}

impl Expressions<'_> {
    /// `name(parameters)(components)`, if the name is that of a type.
    pub(super) fn parameterized_constructor(
        &mut self,
        name: &ast::Name,
        parameters: &[ast::Argument],
        rest: &[ast::Part],
        span: Span,
    ) -> Option<Expr> {
        let [ast::Part::Arguments(components, _)] = rest else { return None };
        let symbol = self.env.find_type(name.as_str())?;
        let parameter = |argument: &ast::Argument| {
            Some((argument.keyword.clone(), ast::ParamValue::Expr(Box::new(argument.as_expr()?.clone()))))
        };
        let Some(parameters) = parameters.iter().map(parameter).collect::<Option<Vec<_>>>() else {
            return Some(self.env.invalid(span, "the type parameters of a structure constructor must be expressions"));
        };
        let Some(actuals) = self.actuals(components) else { return Some(Expr::error(span)) };
        Some(self.structure_constructor(symbol, &parameters, actuals, span))
    }

    pub(super) fn structure_constructor(
        &mut self,
        symbol: SymbolId,
        parameters: &TypeParameters,
        actuals: Vec<Actual>,
        span: Span,
    ) -> Expr {
        let declared = self.instantiate(symbol, parameters, span);
        let Some(ty) = declared.base.derived() else { return Expr::error(span) };
        if self.env.program[ty].enumeration.is_some() {
            return self.enumeration_constructor(declared.base, actuals, span);
        }
        if self.env.program[ty].is_abstract {
            return self
                .env
                .invalid(span, format!("type '{}' is abstract and has no constructor", self.env.program[ty].name));
        }
        let explicit = |length| if let Length::Explicit(value) = length { Some(*value) } else { None };
        let Some(lengths) = declared.length_parameters.into_iter().map(explicit).collect::<Option<Vec<_>>>() else {
            return Expr::error(span);
        };
        match self.given_components(ty, actuals) {
            Some(mut given) if self.fit_parameters(&given, &lengths) => {
                self.assemble_structure(ty, &lengths, &mut given, span)
            }
            _ => Expr::error(span),
        }
    }

    /// Whether each value has the shape and the type parameters that `lengths` give its component, as far as is known.
    fn fit_parameters(&mut self, given: &[(SymbolId, Expr)], lengths: &[Expr]) -> bool {
        let program = &*self.env.program;
        let Some(enclosing) = lengths.iter().map(Expr::as_i64).collect::<Option<Vec<_>>>() else { return true };
        let problem = given.iter().find_map(|(component, value)| {
            let wanted = measures::of_symbol(program, *component, &enclosing)?;
            let differs = |known: Option<i64>, wanted: i64| known.is_some_and(|known| known != wanted);
            let mut extents = shape::extents(program, value).into_iter().zip(wanted.extents());
            let mut parameters = wanted.parameters.iter().enumerate();
            let what = match () {
                () if extents.any(|(known, wanted)| differs(known, wanted)) => "shape",
                () if parameters.any(|(index, &it)| differs(shape::length_parameter(program, value, index), it)) => {
                    "type parameters"
                }
                () => return None,
            };
            Some((value.span, format!("component '{}' and its value differ in their {what}", program[*component].name)))
        });
        problem.map(|(span, message)| self.env.error(span, message)).is_none()
    }

    fn given_components(&mut self, ty: DerivedTypeId, actuals: Vec<Actual>) -> Option<Vec<(SymbolId, Expr)>> {
        let order = self.env.program.component_order(ty);
        let type_name = self.env.program[ty].name.clone();
        let mut given: Vec<(SymbolId, Expr)> = Vec::new();
        let mut position = 0;
        for actual in actuals {
            let Argument::Expr(value) = &actual.value else {
                self.env.error(actual.span, "this is not a value for a component");
                return None;
            };
            let component = if let Some(keyword) = &actual.keyword {
                let Member::Component(path) = self.resolver().member(ty, keyword)? else {
                    self.env.error(keyword.span, format!("'{keyword}' is not a component of type '{type_name}'"));
                    return None;
                };
                *path.last()?
            } else if let Some((parent, count)) =
                unnamed_parent(self.env.program, ty, value).filter(|_| given.is_empty())
            {
                let message = "a value for the parent component needs its keyword in standard Fortran";
                self.env.report(Diagnostic::portability("anonymous-parents", actual.span, message));
                position = count;
                parent
            } else {
                let Some(&component) = order.get(position) else {
                    self.env.error(actual.span, format!("too many values for the components of type '{type_name}'"));
                    return None;
                };
                position += 1;
                if !self.env.is_component_accessible(component) {
                    let name = &self.env.program[component].name;
                    self.env.error(actual.span, format!("'{name}' is a PRIVATE member of type '{type_name}'"));
                    return None;
                }
                component
            };
            if given.iter().any(|(earlier, _)| *earlier == component) {
                self.env.error(actual.span, format!("component '{}' is given twice", self.env.program[component].name));
                return None;
            }
            let ty = self.env.program.type_and_rank(component).0;
            let value =
                actual.hollerith.and_then(|written| hollerith_as(&self.env, written, ty)).or(actual.into_expr())?;
            let value = self.chosen_value(value);
            given.push((component, self.component_value(component, value)));
        }
        given.iter().all(|(_, value)| !value.is_error()).then_some(given)
    }

    fn component_value(&mut self, component: SymbolId, value: Expr) -> Expr {
        let span = value.span;
        let entity = &self.env.program[component];
        let name = entity.name.clone();
        let is_allocatable = entity.has(Attributes::ALLOCATABLE);
        let (ty, rank) = self.env.program.type_and_rank(component);
        let is_null = matches!(value.kind, ExprKind::Null(_));
        if entity.has(Attributes::POINTER) || (is_allocatable && is_null) {
            if !self.check_pointer_target(component, &value) {
                return Expr::error(span);
            }
            self.resolver().lend_type_to_null(component);
            return if is_null { Expr { ty, rank, ..value } } else { value };
        }
        let value = self.assignment_conversion(value, ty);
        if value.is_error() || !self.check_pure_copy(&value) {
            return Expr::error(span);
        }
        if value.rank != rank && (value.rank > 0 || is_allocatable) {
            return self
                .env
                .invalid(span, format!("component '{name}' has rank {rank}, but its value has rank {}", value.rank));
        }
        let whole = self.env.program.whole_entity(component, span);
        let conforms = self.check_conformable(&whole, &value, span, format_args!("component '{name}' and its value"));
        if conforms { value } else { Expr::error(span) }
    }

    /// Takes from `given` the values of one type's components.
    fn assemble_structure(
        &mut self,
        ty: DerivedTypeId,
        lengths: &[Expr],
        given: &mut Vec<(SymbolId, Expr)>,
        span: Span,
    ) -> Expr {
        if !self.env.program[ty].overlays.is_empty() {
            if given.is_empty() {
                return Expr::constant(fold::default_value(self.env.program, ty, Box::default()), span);
            }
            self.env
                .report(Diagnostic::not_yet_implemented(span, "a structure constructor for a type that has a UNION"));
            return Expr::error(span);
        }
        let mut values = Vec::new();
        for (index, component) in self.env.program[ty].components.clone().into_iter().enumerate() {
            let parent = self.env.program[ty].parent.filter(|_| index == 0);
            let value = given.iter().position(|(symbol, _)| *symbol == component).map(|at| given.swap_remove(at).1);
            let entity = &self.env.program[component];
            values.push(match (value, parent) {
                (Some(value), Some(parent)) => {
                    let is_inherited = |symbol| {
                        self.env.program.ancestors(parent).any(|id| self.env.program[id].components.contains(symbol))
                    };
                    if let Some((symbol, other)) = given.iter().find(|(symbol, _)| is_inherited(symbol)) {
                        let message = format!(
                            "component '{}' is already given by '{}'",
                            self.env.program[*symbol].name, entity.name
                        );
                        return self.env.invalid(other.span, message);
                    }
                    Some(value)
                }
                (Some(Expr { kind: ExprKind::Null(_), .. }), _) if entity.has(Attributes::ALLOCATABLE) => None,
                (Some(value), None) => Some(value),
                (None, Some(parent)) => Some(self.assemble_structure(parent, lengths, given, span)),
                (None, None) if has_default(entity) => None,
                (None, None) if has_initialized_type(self.env.program, component) => None,
                (None, None) if entity.has(Attributes::POINTER) => {
                    let message = format!("the structure constructor has no value for the pointer '{}'", entity.name);
                    self.env.report(Diagnostic::portability("default-struct-constructor-null-pointer", span, message));
                    self.resolver().lend_type_to_null(component);
                    let (ty, rank) = self.env.program.type_and_rank(component);
                    Some(Expr { kind: ExprKind::Null(None), ty, rank, span })
                }
                (None, None) => {
                    let message = format!("the structure constructor has no value for component '{}'", entity.name);
                    self.env.report(with_declaration(self.env.program, Diagnostic::error(span, message), component));
                    return Expr::error(span);
                }
            });
        }
        if values.iter().flatten().any(Expr::is_error) {
            return Expr::error(span);
        }
        values.extend(lengths[..self.env.program[ty].length_parameters.len()].iter().cloned().map(Some));
        self.env.folded(ExprKind::StructureConstructor(values), Type::Derived(ty), 0, span)
    }
}

/// The parent component that a first value can only be meant for, and how many components that covers.
fn unnamed_parent(program: &Program, ty: DerivedTypeId, value: &Expr) -> Option<(SymbolId, usize)> {
    let parent = value.ty.derived()?;
    let child = program.ancestors(ty).find(|&id| program[id].parent == Some(parent))?;
    let first = program.component_order(ty).first().map(|&first| program.type_and_rank(first).0);
    let fits_first = first.is_some_and(|first| program.is_type_compatible(first, value.ty));
    (!fits_first).then(|| (program[child].components[0], program.component_order(parent).len()))
}

/// Whether a component has default initialization because all of its own components have (F2018 7.5.4.6).
fn has_initialized_type(program: &Program, component: SymbolId) -> bool {
    let entity = &program[component];
    let Some(Type::Derived(id)) = entity.as_object().map(|object| object.ty.base) else { return false };
    let is_initialized = |&inner: &SymbolId| has_default(&program[inner]) || has_initialized_type(program, inner);
    let components = &program[id].components;
    !entity.is_allocatable_or_pointer() && !components.is_empty() && components.iter().all(is_initialized)
}
