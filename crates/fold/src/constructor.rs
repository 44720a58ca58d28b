//! Array and structure constructors.

use source::Span;
use tree::shape::trip_count;
use tree::{
    ArrayConstructor, Attributes, Base, Constant, DerivedTypeId, Designator, Expr, ExprKind, ListItem, ProcedureKind,
    Program, Scalar, ScopeKind, SymbolId, SymbolKind, Type, measures,
};

use super::{Context, conversion, convert_constant, shape, substitute};

struct Expansion<'a, 'b> {
    context: &'a mut Context<'b>,
    ty: Type,
    span: Span,
    /// The variables of the implied DOs that are active.
    variables: Vec<(SymbolId, Constant)>,
    elements: Vec<Scalar>,
    /// Of the longest value.
    length: Option<i64>,
    /// Of a derived type, once the type specification or a value has given them.
    parameters: Option<Box<[i64]>>,
    iterations: i64,
}

impl Expansion<'_, '_> {
    fn evaluate(&mut self, expr: &Expr) -> Option<Constant> {
        match &expr.kind {
            ExprKind::Constant(value) => Some(value.clone()),
            _ if self.variables.is_empty() => None,
            _ => substitute(self.context, expr, &self.variables).as_constant().cloned(),
        }
    }

    fn integer(&mut self, expr: &Expr) -> Option<i64> {
        self.evaluate(expr)?.as_scalar()?.as_integer()?.try_into().ok()
    }

    fn items(&mut self, items: &[ListItem<Expr>]) -> Option<()> {
        for item in items {
            match item {
                ListItem::Single(expr) => {
                    let mut value = self.evaluate(expr)?;
                    if value.ty != self.ty {
                        value = conversion::value(self.context, &value, self.ty, expr.span)?;
                    }
                    // What the source spells out is always worth folding.
                    if !self.variables.is_empty() || expr.rank > 0 {
                        self.context.allow_size(&[(self.elements.len() + value.elements.len()) as i64], self.span)?;
                    }
                    if *self.parameters.get_or_insert_with(|| value.parameters.clone()) != value.parameters {
                        let message = "the values of an array constructor must have the same type parameters";
                        return self.context.error(expr.span, message);
                    }
                    self.length = self.length.max(Some(value.length));
                    self.elements.extend_from_slice(&value.elements);
                }
                ListItem::ImpliedDo(control, body) => {
                    let start = self.integer(&control.start)?;
                    let end = self.integer(&control.end)?;
                    let step = control.step.as_ref().map_or(Some(1), |step| self.integer(step))?;
                    if step == 0 {
                        return self.context.error(self.span, "the step of an implied DO must not be zero");
                    }
                    let count = trip_count(start, end, step);
                    self.iterations = self.iterations.saturating_add(count);
                    self.context.allow_size(&[count.max(self.iterations / 4)], self.span)?;
                    for iteration in 0..count {
                        let index = Scalar::Integer(i128::from(start) + i128::from(iteration) * i128::from(step));
                        self.variables.push((control.variable, Constant::scalar(control.start.ty, index)));
                        self.items(body)?;
                        self.variables.pop();
                    }
                }
            }
        }
        Some(())
    }
}

pub(super) fn array(context: &mut Context, array: &ArrayConstructor, ty: Type, span: Span) -> Option<Constant> {
    let given_length = match &array.length {
        Some(length) => Some(length.as_i64()?.max(0)),
        None => None,
    };
    let parameters = match &array.length_parameters[..] {
        [] => None,
        given => Some(given.iter().map(Expr::as_i64).collect::<Option<_>>()?),
    };
    let (variables, elements) = (Vec::new(), Vec::new());
    let mut expansion = Expansion { context, ty, span, variables, elements, length: None, parameters, iterations: 0 };
    expansion.items(&array.items)?;
    let Expansion { mut elements, length, parameters, .. } = expansion;
    let has_parameters = ty.derived().is_some_and(|id| !context.program[id].length_parameters.is_empty());
    let parameters = if has_parameters { parameters? } else { Box::default() };
    let length = match ty {
        Type::Character(_) => {
            given_length.or(length).or_else(|| shape::item_length(context.program, &array.items)).unwrap_or(0)
        }
        _ => 0,
    };
    if ty.is_character() {
        context.allow_size(&[length], span)?;
        elements.iter_mut().for_each(|element| *element = element.with_length(length as usize));
    }
    Some(Constant { parameters, ..Constant::array(ty, length, &[elements.len() as i64], elements) })
}

pub(super) fn structure(context: &mut Context, values: &[Option<Expr>], ty: Type, span: Span) -> Option<Constant> {
    let program = context.program;
    let definition = &program[ty.derived()?];
    let parameters = values.get(definition.components.len()..)?.iter().map(|value| value.as_ref()?.as_i64());
    let parameters: Box<[i64]> = parameters.collect::<Option<_>>()?;
    let mut components = Vec::with_capacity(values.len());
    for (&id, value) in definition.components.iter().zip(values) {
        let symbol = &program[id];
        components.push(match (value, symbol.as_object()) {
            (None, _) => default_component(program, id, &parameters),
            (Some(Expr { kind: ExprKind::Null(_), .. }), _) => Some(handle(program, id, Scalar::Null)),
            (Some(_), _) if symbol.has(Attributes::ALLOCATABLE) => return None,
            (Some(value), Some(object)) if !symbol.has(Attributes::POINTER) => {
                let value = value.as_constant()?;
                let measures = measures::of_object(program, object, &parameters)?;
                if !value.dimensions.is_empty() && value.extents() != measures.extents() {
                    return None;
                }
                Some(convert_constant(context, value, object.ty.base, Some(measures.length), None, span)?)
            }
            // At run time, pointer assignment is the plainer way.
            (Some(_), _) if !context.is_required => return None,
            (Some(target), _) => Some(handle(program, id, initial_target(program, target.as_designator()?)?)),
        });
    }
    Some(Constant { parameters, ..Constant::scalar(ty, Scalar::Structure(components.into())) })
}

/// The value of a pointer or allocatable component.
fn handle(program: &Program, id: SymbolId, value: Scalar) -> Constant {
    Constant::scalar(program[id].as_object().map_or(Type::Procedure, |object| object.ty.base), value)
}

fn default_component(program: &Program, id: SymbolId, enclosing: &[i64]) -> Option<Constant> {
    let symbol = &program[id];
    match &symbol.kind {
        _ if symbol.has(Attributes::ALLOCATABLE) => Some(handle(program, id, Scalar::Null)),
        SymbolKind::Procedure(procedure) => procedure.init.clone(),
        SymbolKind::Object(object) if symbol.has(Attributes::POINTER) => object.init.clone(),
        SymbolKind::Object(object) => {
            let measures = measures::of_object(program, object, enclosing)?;
            match &object.init {
                Some(value) => Some(value.with_length(measures.length)),
                None => object.ty.base.derived().map(|id| default_value(program, id, measures.parameters)),
            }
        }
        _ => None,
    }
}

/// A structure with its default initialization, and its other components undefined.
pub fn default_value(program: &Program, id: DerivedTypeId, parameters: Box<[i64]>) -> Constant {
    let components = program[id].components.iter().map(|&it| default_component(program, it, &parameters)).collect();
    Constant { parameters, ..Constant::scalar(Type::Derived(id), Scalar::Structure(components)) }
}

/// A target whose address the linker knows.
fn initial_target(program: &Program, target: &Designator) -> Option<Scalar> {
    let Base::Symbol(base) = target.base else { return None };
    let symbol = &program[base];
    if target.symbols().any(|id| program[id].is_allocatable_or_pointer()) {
        return None;
    }
    if let Some(procedure) = symbol.as_procedure() {
        return (!matches!(procedure.kind, ProcedureKind::Indirect)).then_some(Scalar::Procedure(base));
    }
    let is_saved = symbol.has(Attributes::SAVE)
        || matches!(program[symbol.scope].kind, ScopeKind::Module | ScopeKind::Submodule | ScopeKind::MainProgram);
    (target.has_constant_place() && is_saved && symbol.has(Attributes::TARGET))
        .then(|| Scalar::Target(target.clone().into()))
}
