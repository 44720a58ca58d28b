//! DATA statements.
//!
//! Objects and values are consumed in step, as runs of equal scalars, so `1000000*0` for a whole array is one run.

use rustc_hash::FxHashSet;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::shape::trip_count;
use tree::{
    Attributes, Constant, DataRun, Designator, Expr, ExprKind, Facts, ListItem, LoopControl, Object, Scalar, ScopeKind,
    Shape, SymbolId, Type,
};

use super::Declarations;
use super::subobject::{Subobject, scalar_size};

struct Value {
    /// How many more times it is to be used.
    repeat: u64,
    expr: Expr,
    is_hollerith: bool,
    /// What it was last converted to. The last run of the variable that was initialized then has this value.
    converted: Option<(SymbolId, Constant)>,
}

/// The values of one set that are still to be used, the next last.
struct Values {
    list: Vec<Value>,
    span: Span,
}

impl Declarations<'_, '_> {
    pub fn data_statement(&mut self, sets: &[ast::DataSet]) {
        sets.iter().for_each(|set| _ = self.data_set(&set.objects, &set.values, set.span));
    }

    /// `integer i /1/`
    pub(super) fn slashed_initial_values(&mut self, declaration: &ast::TypeDeclaration) {
        for entity in &declaration.entities {
            if let Some(ast::Initializer::Data(values)) = &entity.initializer {
                let name = entity.name.clone();
                let span = entity.name.span;
                let kind = ast::ExprKind::Reference(ast::Reference { name, parts: Vec::new() });
                self.data_set(&[ast::ListItem::Expr(ast::Expr { kind, span })], values, span);
            }
        }
    }

    /// None after an error.
    fn data_set(&mut self, objects: &[ast::ListItem], values: &[ast::DataValue], span: Span) -> Option<()> {
        let objects = self.data_objects(objects);
        let list: Vec<_> = values.iter().map(|value| self.data_value(value)).collect();
        let mut list = list.into_iter().rev().collect::<Option<Vec<_>>>()?;
        list.retain(|value| value.repeat > 0);
        let mut values = Values { list, span };
        self.initialize_items(&objects?, &mut values, &mut Vec::new())?;
        if let Some(extra) = values.list.last() {
            self.env.report(Diagnostic::warning(
                "data-values",
                extra.expr.span,
                "there are more values than objects in DATA",
            ));
        }
        Some(())
    }

    fn data_value(&mut self, value: &ast::DataValue) -> Option<Value> {
        let mut repeat = 1;
        if let Some(given) = &value.repeat {
            repeat = self.exprs().constant_integer(given, "a repeat count")?;
            if repeat < 0 {
                self.env.error(given.span, "a repeat count cannot be negative");
                return None;
            }
        }
        let expr = self.exprs().any_expr(&value.value);
        let is_hollerith = matches!(value.value.kind, ast::ExprKind::Hollerith(_));
        (!expr.is_error()).then_some(Value { repeat: repeat as u64, expr, is_hollerith, converted: None })
    }

    fn data_objects(&mut self, objects: &[ast::ListItem]) -> Option<Vec<ListItem<(Designator, Span)>>> {
        let items: Vec<_> = objects
            .iter()
            .map(|object| match object {
                ast::ListItem::Expr(object) => self.data_object(object).map(|it| ListItem::Single((it, object.span))),
                ast::ListItem::ImpliedDo(implied) => self.data_implied_do(implied),
            })
            .collect();
        items.into_iter().collect()
    }

    fn data_object(&mut self, object: &ast::Expr) -> Option<Designator> {
        let ast::ExprKind::Reference(ast::Reference { name, parts }) = &object.kind else {
            self.env.error(object.span, "only a variable can be initialized by DATA");
            return None;
        };
        // A name in DATA hides an entity of the host.
        let unit = self.env.unit_scope();
        let inner = self
            .env
            .program
            .enclosing(self.env.scope)
            .take_while(|&scope| Some(scope) != self.env.program[unit].parent);
        let is_local = { inner }.any(|scope| self.env.tables.scopes[scope].table.contains_key(name.as_str()));
        if !is_local {
            self.env.at(unit).add_untyped(name);
        }
        let symbol = self.resolver().lookup_or_declare(name);
        if parts.is_empty() {
            self.drop_scalar_initialization(symbol, name.span);
        }
        if !self.check(|it| it.check_data_variable(symbol, name.span)) {
            return None;
        }
        let entity = &mut self.env.program[symbol];
        entity.facts |= Facts::IN_DATA;
        if !entity.is(Facts::IN_COMMON) {
            entity.attributes |= Attributes::SAVE;
        }
        let value =
            if entity.as_object().is_some() { self.exprs().designator(object) } else { self.exprs().any_expr(object) };
        match value.kind {
            ExprKind::Designator(designator) => return Some(designator),
            _ if value.is_error() => {}
            _ => self.env.error(object.span, "only a variable can be initialized by DATA"),
        }
        None
    }

    /// As in gfortran, DATA replaces the value that the declaration of a scalar of an intrinsic type gave.
    fn drop_scalar_initialization(&mut self, symbol: SymbolId, span: Span) {
        let entity = &self.env.program[symbol];
        let (ty, rank) = self.env.program.type_and_rank(symbol);
        let is_variable = entity.scope == self.env.scope
            && !entity.attributes.intersects(Attributes::PARAMETER | Attributes::POINTER);
        let object =
            self.env.program[symbol].as_object_mut().filter(|_| is_variable && rank == 0 && ty.kind().is_some());
        if object.and_then(|object| object.init.take()).is_some() {
            let message =
                format!("DATA replaces the value that the declaration of '{}' gives", self.env.program[symbol].name);
            self.env.report(Diagnostic::warning("repeated-initialization", span, message));
        }
    }

    fn data_implied_do(&mut self, implied: &ast::ImpliedDo) -> Option<ListItem<(Designator, Span)>> {
        let bounds = &implied.bounds;
        let ty = match &implied.type_spec {
            Some(spec) => self.exprs().type_spec(spec),
            None => self.resolver().type_of_name(&bounds.variable),
        };
        if !matches!(ty.base, Type::Integer(_) | Type::Error) {
            self.env.error(bounds.variable.span, "the variable of an implied DO in DATA must be an integer");
            return None;
        }
        let [start, end] = [&bounds.start, &bounds.end].map(|bound| self.exprs().integer_expr(bound, "a loop bound"));
        let step = bounds.step.as_ref().map(|step| self.exprs().integer_expr(step, "a step"));
        let is_valid = ty.base != Type::Error;
        self.env.push_scope(ScopeKind::Construct);
        let variable =
            self.env.declare_construct_entity(&bounds.variable, Object::new(ty, Shape::Scalar), Attributes::empty());
        let items = self.data_objects(&implied.items);
        self.env.pop_scope();
        Some(ListItem::ImpliedDo(Box::new(LoopControl { variable, start, end, step }), items.filter(|_| is_valid)?))
    }

    fn initialize_items(
        &mut self,
        items: &[ListItem<(Designator, Span)>],
        values: &mut Values,
        indexes: &mut Vec<(SymbolId, Constant)>,
    ) -> Option<()> {
        for item in items {
            match item {
                ListItem::Single((designator, span)) => {
                    let subobject = self.subobject(designator, indexes, *span)?;
                    self.check_data_subobject(&subobject, *span);
                    for &offset in &subobject.offsets {
                        self.initialize_run(&subobject, offset, values)?;
                    }
                }
                ListItem::ImpliedDo(control, items) => {
                    let first = self.constant_index(&control.start, indexes)?;
                    let last = self.constant_index(&control.end, indexes)?;
                    let step = control.step.as_ref().map_or(Some(1), |step| self.constant_index(step, indexes))?;
                    if step == 0 {
                        self.env.error(control.step.as_ref()?.span, "the step of an implied DO cannot be zero");
                        return None;
                    }
                    let ty = self.env.program[control.variable].as_object()?.ty.base;
                    for trip in 0..trip_count(first, last, step) {
                        indexes.push((
                            control.variable,
                            Constant::scalar(ty, Scalar::Integer((first + trip * step).into())),
                        ));
                        self.initialize_items(items, values, indexes)?;
                        indexes.pop();
                    }
                }
            }
        }
        Some(())
    }

    fn check_data_subobject(&mut self, subobject: &Subobject, span: Span) {
        let variable = &self.env.program[subobject.variable];
        let runs = variable.as_object().map_or(&[][..], |object| &object.data);
        let has_value = |pointer: SymbolId| match variable.as_procedure() {
            Some(procedure) => procedure.init.is_some(),
            None => {
                runs.last().is_some_and(|run| run.pointer == Some(pointer) && subobject.offsets.contains(&run.offset))
            }
        };
        let message = match subobject.pointer {
            Some(pointer) if has_value(pointer) => "this pointer is initialized more than once",
            None if self.env.program.has_default_initialization(subobject.ty) => {
                "an object that has default initialization cannot be in DATA"
            }
            _ => return,
        };
        let diagnostic = self.env.unless_legacy(span, message);
        if self.env.diagnostics.as_slice().last() != Some(&diagnostic) {
            self.env.report(diagnostic);
        }
    }

    /// An array in DATA has had its bounds declared (F2023 8.6.7).
    pub(super) fn check_order_of_data(&mut self, part: &ast::SpecificationPart) {
        let mut initialized = FxHashSet::default();
        for statement in part {
            match &statement.kind {
                ast::Declaration::Data(sets) => {
                    initialized.extend(sets.iter().flat_map(|set| &set.objects).filter_map(|object| match object {
                        ast::ListItem::Expr(ast::Expr { kind: ast::ExprKind::Reference(it), .. }) => {
                            Some(it.name.as_str())
                        }
                        _ => None,
                    }));
                }
                ast::Declaration::Type(ast::TypeDeclaration { entities, .. })
                | ast::Declaration::Dimension(entities) => {
                    for entity in
                        entities.iter().filter(|it| it.shape.is_some() && initialized.contains(it.name.as_str()))
                    {
                        let message = format!("the bounds of '{}' must be declared before its DATA", entity.name);
                        self.env.error_unless_legacy(entity.name.span, message);
                    }
                }
                _ => {}
            }
        }
    }

    fn initialize_run(&mut self, subobject: &Subobject, mut offset: u64, values: &mut Values) -> Option<()> {
        let variable = subobject.variable;
        let pointer = subobject.pointer;
        let size = scalar_size(self.env.program, subobject);
        let mut remaining = subobject.count;
        while remaining > 0 {
            let Some(value) = values.list.last_mut() else {
                self.env.error(values.span, "there are more objects than values in DATA");
                return None;
            };
            let fits = |(last, converted): &(SymbolId, Constant)| {
                *last == variable
                    && converted.ty == subobject.ty
                    && converted.length == subobject.length.unwrap_or(0)
                    && converted.parameters == subobject.parameters
            };
            let earlier = value.converted.take().filter(fits).filter(|_| pointer.is_none()).map(|(_, it)| it);
            let is_repeated = earlier.is_some();
            let constant = match (earlier, pointer) {
                (Some(earlier), _) => earlier,
                (None, Some(pointer)) => self.initial_target(pointer, &value.expr)?,
                (None, None) => self.data_constant(value, subobject)?,
            };
            let count = remaining.min(value.repeat);
            value.converted = pointer.is_none().then(|| (variable, constant.clone()));
            value.repeat -= count;
            if value.repeat == 0 {
                values.list.pop();
            }
            match self.env.program[variable].as_object_mut().filter(|_| pointer != Some(variable)) {
                None => self.set_initial_value(variable, Some(constant)),
                Some(object) => match object.data.last_mut() {
                    Some(run) if is_repeated && run.offset + run.count * size == offset => run.count += count,
                    _ => object.data.push(DataRun { offset, value: constant, count, pointer }),
                },
            }
            offset += count * size;
            remaining -= count;
        }
        Some(())
    }

    fn data_constant(&mut self, given: &Value, subobject: &Subobject) -> Option<Constant> {
        let value = &given.expr;
        let Subobject { ty, length, .. } = *subobject;
        if value.rank != 0 {
            self.env.error(value.span, "a value in DATA must be a scalar");
            return None;
        }
        let constant = self.env.constant_value(value, "a value in DATA")?;
        if let (Type::Character(1), Some(Scalar::Character(text))) = (constant.ty, constant.as_scalar())
            && (ty.is_numeric() || matches!(ty, Type::Logical(_)))
        {
            let message = "characters initialize a variable that is not of a character type";
            let is_hollerith = given.is_hollerith || self.env.options.characters_as_hollerith;
            self.env.report(match ty {
                Type::Complex(_) if !is_hollerith => self.env.unless_legacy(value.span, message),
                _ => Diagnostic::portability("data-characters", value.span, message),
            });
            let bytes: Vec<_> = text.iter().map(|&code| code as u8).collect();
            return fold::literal::hollerith(self.env.program, &bytes, ty);
        }
        let converted = self.exprs().assignment_conversion(value.clone(), ty);
        let constant = self.env.constant_value(&converted, "a value in DATA")?;
        if constant.parameters != subobject.parameters {
            self.env.error(value.span, "this value has other type parameters than the object that it initializes");
            return None;
        }
        fold::convert_constant(&mut self.env.fold_context(), &constant, ty, length, None, value.span)
    }
}
