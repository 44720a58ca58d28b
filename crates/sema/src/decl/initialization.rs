//! The values of named constants, and explicit and default initialization.

use std::rc::Rc;

use source::{Diagnostic, Span};
use syntax::ast::{self, Declaration};
use tree::{
    Attributes, Base, Bounds, Constant, Expr, ExprKind, Facts, Length, ProcedureKind, Scalar, Shape, SymbolId,
    SymbolKind, Type,
};

use super::Declarations;

const MOST_SLASHED_VALUES: usize = 1 << 20;

/// What becomes of a scalar value for an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ScalarValue {
    Expanded,
    Kept,
}

impl Declarations<'_, '_> {
    pub(super) fn define_constant(&mut self, symbol: SymbolId, value: &ast::Expr) {
        self.env.program[symbol].facts |= Facts::VARIABLE;
        let what = format!("the value of the named constant '{}'", self.env.program[symbol].name);
        if !self.check(|it| it.check_new_attribute(symbol, Attributes::PARAMETER, value.span)) {
            return self.env.invalidate(symbol);
        }
        let Some(constant) = self.converted_constant(symbol, value, &what) else { return self.env.invalidate(symbol) };
        self.imply_shape_and_length(symbol, &constant, value.span);
        let Some(constant) = self.fitted_constant(symbol, &constant, ScalarValue::Expanded, value.span) else {
            return self.env.invalidate(symbol);
        };
        self.env.program[symbol].attributes |= Attributes::PARAMETER;
        self.set_initial_value(symbol, Some(constant));
    }

    pub(super) fn imply_rank(&mut self, symbol: SymbolId, value: &ast::Expr) {
        let reported = self.env.diagnostics.as_slice().len();
        let rank = self.exprs().any_expr(value).rank;
        self.env.diagnostics.split_off(reported);
        let bounds = Bounds { lower: self.env.default_integer(1, value.span), upper: None };
        if let Some(object) = self.env.program[symbol].as_object_mut().filter(|_| (1..=tree::MAX_RANK).contains(&rank))
        {
            object.shape = Shape::Explicit(vec![bounds; rank]);
        }
    }

    fn converted_constant(&mut self, symbol: SymbolId, value: &ast::Expr, what: &str) -> Option<Constant> {
        let ty = self.env.program[symbol].as_object()?.ty.base;
        if ty == Type::Error {
            return None;
        }
        let is_hollerith = matches!(value.kind, ast::ExprKind::Hollerith(_));
        let value = self.exprs().expr_as(value, ty);
        let constant = self.env.constant_value(&value, what)?;
        if !is_hollerith || !ty.is_character() {
            return Some(constant);
        }
        // A Hollerith constant fills whole storage units, which shows in an assumed length.
        let length = (constant.length as usize).next_multiple_of(self.env.kinds().integer.into());
        Some(Constant::scalar(ty, constant.as_scalar()?.with_length(length)))
    }

    fn imply_shape_and_length(&mut self, symbol: SymbolId, value: &Constant, span: Span) {
        let Some(mut object) = self.env.program[symbol].as_object().cloned() else { return };
        if matches!(object.ty.length, Some(Length::Assumed)) {
            object.ty.length = Some(self.env.constant_length(value.length, span));
        }
        for (length, &given) in object.ty.length_parameters.iter_mut().zip(&value.parameters) {
            if matches!(length, Length::Assumed) {
                *length = self.env.constant_length(given, span);
            }
        }
        if let Shape::Explicit(bounds) = &mut object.shape
            && bounds.iter().all(|bounds| bounds.upper.is_none())
            && bounds.len() == value.dimensions.len()
        {
            for (Bounds { lower, upper }, dimension) in bounds.iter_mut().zip(&value.dimensions) {
                let last = lower.as_i64().and_then(|lower| lower.checked_add(dimension.extent - 1));
                *upper = last.map(|last| self.env.bound_constant(last, span));
            }
        }
        self.env.program[symbol].kind = SymbolKind::Object(object);
    }

    /// The value with the length and the bounds of an object.
    fn fitted_constant(
        &mut self,
        symbol: SymbolId,
        value: &Constant,
        scalar: ScalarValue,
        span: Span,
    ) -> Option<Constant> {
        let entity = &self.env.program[symbol];
        let name = entity.name.clone();
        let object = entity.as_object()?;
        let ty = object.ty.base;
        let length = object.ty.constant_length();
        let rank = object.shape.rank();
        let dimensions = object.shape.constant_dimensions();
        let given: Vec<_> = value.dimensions.iter().map(|dimension| dimension.extent).collect();
        let is_implied = matches!(&object.shape, Shape::Explicit(all) if all.iter().all(|it| it.upper.is_none()));
        let parameters = object.ty.constant_parameters();
        let problem = match &dimensions {
            _ if parameters.is_none() => {
                format!("the type parameters of '{name}' must be constant, since it has a value")
            }
            _ if parameters.as_ref() != Some(&value.parameters) => {
                format!("'{name}' has other type parameters than its value")
            }
            _ if (!given.is_empty() || is_implied) && Some(given.len()) != rank => {
                format!("'{name}' has rank {}, but its value has rank {}", rank.unwrap_or(0), given.len())
            }
            _ if scalar == ScalarValue::Expanded && ty.is_character() && length.is_none() => {
                format!("the length of '{name}' must be constant")
            }
            _ if given.is_empty() && scalar == ScalarValue::Kept => {
                return fold::convert_constant(&mut self.env.fold_context(), value, ty, length, None, span);
            }
            None => format!("the bounds of '{name}' must be constant, since it has a value"),
            Some(dimensions)
                if !given.is_empty() && dimensions.iter().map(|it| it.extent).ne(given.iter().copied()) =>
            {
                let extents: Vec<_> = dimensions.iter().map(|dimension| dimension.extent).collect();
                format!("'{name}' has the shape {extents:?}, but its value has the shape {given:?}")
            }
            Some(dimensions) => {
                let dimensions = (!dimensions.is_empty()).then_some(dimensions.as_slice());
                return fold::convert_constant(&mut self.env.fold_context(), value, ty, length, dimensions, span);
            }
        };
        self.env.error(span, problem);
        None
    }

    pub(super) fn set_initial_value(&mut self, symbol: SymbolId, value: Option<Constant>) {
        match &mut self.env.program[symbol].kind {
            SymbolKind::Object(object) => object.init = value,
            SymbolKind::Procedure(procedure) => procedure.init = value,
            _ => {}
        }
    }

    /// Initializes the variables and procedure pointers of the current scope, whose declarations are now complete.
    pub(super) fn initial_values(&mut self, part: &ast::SpecificationPart) {
        for statement in part {
            source::set_current(statement.span);
            match &statement.kind {
                Declaration::Type(declaration) => {
                    for entity in &declaration.entities {
                        match (&entity.initializer, self.initialized_entity(&entity.name)) {
                            (Some(ast::Initializer::Value(value)), Some(symbol)) => self.initialize(symbol, value),
                            (Some(ast::Initializer::Pointer(target)), Some(symbol)) => self.point_at(symbol, target),
                            _ => {}
                        }
                    }
                }
                Declaration::Procedure(declaration) => {
                    for (name, target) in &declaration.entities {
                        if let (Some(target), Some(symbol)) = (target, self.initialized_entity(name)) {
                            self.point_at(symbol, target);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn initialized_entity(&self, name: &ast::Name) -> Option<SymbolId> {
        let is_variable = |&id: &SymbolId| !self.env.program[id].has(Attributes::PARAMETER);
        self.env.find_local(name.as_str()).filter(is_variable).filter(|&id| !self.env.program[id].is(Facts::ERRONEOUS))
    }

    /// `= value`, for a variable or a component.
    pub(super) fn initialize(&mut self, symbol: SymbolId, value: &ast::Expr) {
        let name = self.env.program[symbol].name.clone();
        if !self.check(|it| it.check_may_be_initialized(symbol, value.span)) {
            return;
        }
        if self.env.program[symbol].has(Attributes::POINTER) {
            return self.env.error(value.span, format!("'{name}' is a pointer, so its initialization needs '=>'"));
        }
        let constant = self.converted_constant(symbol, value, &format!("the initial value of '{name}'"));
        let constant =
            constant.and_then(|constant| self.fitted_constant(symbol, &constant, ScalarValue::Kept, value.span));
        self.set_initial_value(symbol, constant);
    }

    /// `/values/`, for a component: one for all its elements, or one for each in array element order.
    pub(super) fn slashed_default_value(&mut self, symbol: SymbolId, values: &[ast::DataValue], span: Span) {
        let object = self.env.program[symbol].as_object();
        let extents = object.and_then(|it| it.shape.constant_extents()).filter(|it| !it.is_empty());
        let name = self.env.program[symbol].name.clone();
        let extents = match (values, extents) {
            ([only], _) => return self.initialize(symbol, &only.value),
            (_, Some(extents)) => extents,
            (_, None) => return self.env.error(span, format!("'{name}' takes only one value")),
        };
        if !self.check(|it| it.check_may_be_initialized(symbol, span)) {
            return;
        }
        let mut runs = Vec::new();
        for ast::DataValue { repeat, value, .. } in values {
            let count = repeat.as_ref().map_or(Some(1), |it| self.exprs().constant_integer(it, "a repeat count"));
            let constant = self.converted_constant(symbol, value, &format!("the initial value of '{name}'"));
            let constant = constant.and_then(|it| self.fitted_constant(symbol, &it, ScalarValue::Kept, value.span));
            let (Some(count), Some(constant)) = (count, constant) else { return };
            runs.push((count.max(0) as usize, constant));
        }
        let given =
            runs.iter().fold(0usize, |sum, (count, it)| sum.saturating_add(count.saturating_mul(it.elements.len())));
        let size = extents.iter().fold(1usize, |size, &extent| size.saturating_mul(extent as usize));
        if given != size {
            return self.env.error(span, format!("'{name}' has {size} elements, but {given} values"));
        }
        if size > MOST_SLASHED_VALUES {
            return self
                .env
                .error(span, format!("a component can have at most {MOST_SLASHED_VALUES} values between slashes"));
        }
        let elements = runs.iter().flat_map(|(count, it)| std::iter::repeat_n(&it.elements[..], *count).flatten());
        let Constant { ty, length, .. } = runs[0].1;
        let value = Constant::array(ty, length, &extents, elements.cloned().collect::<Vec<_>>());
        let value = self.fitted_constant(symbol, &value, ScalarValue::Kept, span);
        self.set_initial_value(symbol, value);
    }

    /// `=> target`, for a pointer or a pointer component.
    pub(super) fn point_at(&mut self, symbol: SymbolId, target: &ast::Expr) {
        if !self.env.program[symbol].has(Attributes::POINTER) {
            let name = &self.env.program[symbol].name;
            return self
                .env
                .error(target.span, format!("'{name}' is not a pointer, so it cannot be initialized with '=>'"));
        }
        if self.check(|it| it.check_may_be_initialized(symbol, target.span)) {
            let has_arguments = |part: &ast::Part| matches!(part, ast::Part::Arguments(list, _) if !list.is_empty());
            if let ast::ExprKind::Reference(it) = &target.kind
                && it.name.as_str() == "null"
                && it.parts.iter().any(has_arguments)
            {
                self.env.report(Diagnostic::portability(
                    "null-mold",
                    target.span,
                    "NULL has an argument in an initialization",
                ));
            }
            if self.env.program[symbol].as_procedure().is_some() {
                self.complete(symbol);
                if let ast::ExprKind::Reference(it) = &target.kind
                    && it.parts.is_empty()
                    && self.env.intrinsic_named(it.name.as_str()).is_some()
                {
                    self.resolver().imply_procedure(&it.name);
                }
            }
            let target = self.exprs().any_expr(target);
            let value = self.initial_target(symbol, &target);
            self.set_initial_value(symbol, value);
        }
    }

    pub(super) fn initial_target(&mut self, pointer: SymbolId, target: &Expr) -> Option<Constant> {
        let ty = self.env.program[pointer].as_object().map_or(Type::Procedure, |object| object.ty.base);
        if target.is_error() || ty == Type::Error || !self.exprs().check_pointer_target(pointer, target) {
            return None;
        }
        let problem = match &target.kind {
            ExprKind::Null(_) => return Some(Constant::scalar(ty, Scalar::Null)),
            ExprKind::Designator(designator) => match designator.base {
                Base::Symbol(base) if ty == Type::Procedure => {
                    match self.env.program[base].as_procedure().map(|it| &it.kind) {
                        Some(ProcedureKind::Internal) => "an initial target cannot be an internal procedure",
                        None | Some(ProcedureKind::Indirect) => {
                            "an initial target cannot be a pointer or a dummy procedure"
                        }
                        _ => return Some(Constant::scalar(ty, Scalar::Procedure(base))),
                    }
                }
                _ if designator.symbols().any(|symbol| self.env.program[symbol].is_allocatable_or_pointer()) => {
                    "an initial target cannot be a pointer, an allocatable or a part of either"
                }
                Base::Symbol(base) if !self.env.has_static_storage(base) && !self.will_be_saved(base) => {
                    "an initial target must have the SAVE attribute"
                }
                _ if !designator.has_constant_place() => {
                    "the subscripts and substring range of an initial target must be constant"
                }
                _ => return Some(Constant::scalar(ty, Scalar::Target(Rc::new(designator.clone())))),
            },
            _ => "an initial target must be NULL(), a variable or a procedure",
        };
        self.env.error(target.span, problem);
        None
    }
}
