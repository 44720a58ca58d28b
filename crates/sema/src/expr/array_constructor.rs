//! Array constructors.

use source::{Diagnostic, Span};
use syntax::ast;
use tree::{
    ArrayConstructor, Attributes, Constant, DeclaredType, Expr, ExprKind, Length, ListItem, LoopControl, Object,
    Scalar, ScopeKind, Shape, Type,
};

use super::Expressions;
use crate::wording::contrast_types;

/// What the items so far have settled.
#[derive(Clone, Copy)]
struct Elements {
    ty: Option<Type>,
    has_type_spec: bool,
    /// The shortest and the longest constant length.
    lengths: Option<(i64, i64)>,
    is_erroneous: bool,
}

/// Bounds on a second analysis of implied DO loops, which a mere error also leads to.
const MOST_UNROLLED_LOOPS: usize = 3;
const MOST_UNROLLED_TRIPS: i64 = 64;

fn constant_indexes(control: &LoopControl) -> Option<impl Iterator<Item = i64> + use<>> {
    let (first, step) = (control.start.as_i64()?, control.step.as_ref().map_or(Some(1), Expr::as_i64)?);
    let count = tree::shape::trip_count(first, control.end.as_i64()?, step);
    (1..=MOST_UNROLLED_TRIPS).contains(&count).then(|| (0..count).map(move |trip| first + trip * step))
}

impl Expressions<'_> {
    pub(super) fn array_constructor(
        &mut self,
        spec: Option<&ast::TypeSpec>,
        items: &[ast::ListItem],
        span: Span,
    ) -> Expr {
        let declared = spec.map(|spec| self.type_spec(spec));
        let ty = declared.as_ref().map(|declared| declared.base);
        let mut length_parameters = Vec::new();
        for parameter in declared.iter().flat_map(|declared| &declared.length_parameters) {
            let Length::Explicit(value) = parameter else {
                return self.env.invalid(span, "a type parameter in an array constructor cannot be '*' or ':'");
            };
            length_parameters.push((**value).clone());
        }
        let mut length = match declared.and_then(|declared| declared.length) {
            Some(Length::Explicit(length)) => Some(*length),
            Some(_) => return self.env.invalid(span, "the length in an array constructor cannot be '*' or ':'"),
            None => None,
        };
        let mut elements = Elements { ty, has_type_spec: ty.is_some(), lengths: None, is_erroneous: false };
        let items = self.constructor_items(items, &mut elements);
        let ty = match elements.ty {
            _ if elements.is_erroneous => return Expr::error(span),
            Some(Type::Error) | None => return Expr::error(span),
            Some(Type::Derived(ty)) if self.env.program[ty].is_abstract => {
                return self.env.invalid(
                    span,
                    format!("an array constructor cannot be of the abstract type '{}'", self.env.program[ty].name),
                );
            }
            Some(ty) => ty,
        };
        if let Some((shortest, longest)) = elements.lengths.filter(|(shortest, longest)| shortest != longest) {
            let message =
                format!("the strings of this array constructor differ in length, from {shortest} to {longest}");
            let diagnostic = Diagnostic::portability("distinct-array-constructor-lengths", span, message);
            self.env.report(diagnostic.help(format!("begin it with 'character({longest}) ::'")));
            length = Some(self.env.default_integer(longest, span));
        }
        let constructor = ArrayConstructor { length, length_parameters, items };
        self.env.folded(ExprKind::ArrayConstructor(Box::new(constructor)), ty, 1, span)
    }

    fn constructor_items(&mut self, items: &[ast::ListItem], elements: &mut Elements) -> Vec<ListItem<Expr>> {
        let item = |item: &ast::ListItem| match item {
            ast::ListItem::Expr(expr) => {
                let value = self.constructor_value(expr, elements);
                elements.is_erroneous |= value.is_error();
                vec![ListItem::Single(value)]
            }
            ast::ListItem::ImpliedDo(implied_do) => self.loop_or_its_values(implied_do, elements),
        };
        items.iter().flat_map(item).collect()
    }

    /// `first:last:step`, whose kind is the largest of the three.
    pub(super) fn sequence(
        &mut self,
        (first, last, step): &(ast::Expr, ast::Expr, Option<ast::Expr>),
        span: Span,
    ) -> Expr {
        let limits =
            [Some(first), Some(last), step.as_ref()].map(|it| Some(self.integer_expr(it?, "a limit of a triplet")));
        if limits.iter().flatten().any(Expr::is_error) {
            return Expr::error(span);
        }
        let ty = Type::Integer(limits.iter().flatten().filter_map(|it| it.ty.kind()).max().unwrap_or_default());
        let [Some(start), Some(end), step] = limits.map(|it| Some(self.env.converted(it?, ty))) else {
            return Expr::error(span);
        };
        if let Some(step) = step.as_ref().filter(|step| step.as_i64() == Some(0)) {
            return self.env.invalid(step.span, "a step cannot be zero");
        }
        self.env.push_scope(ScopeKind::Construct);
        let control = self.declare_index(&ast::Name { text: "index".into(), span }, ty, (start, end, step));
        self.env.pop_scope();
        let value = ListItem::Single(self.env.program.whole_entity(control.variable, span));
        let items = vec![ListItem::ImpliedDo(Box::new(control), vec![value])];
        let constructor = ArrayConstructor { length: None, length_parameters: Vec::new(), items };
        self.env.folded(ExprKind::ArrayConstructor(Box::new(constructor)), ty, 1, span)
    }

    /// The index of a loop with constant limits is a constant (F2023 10.1.12), which may decide a kind. The values then
    /// differ in their types, so each is analysed by itself.
    fn loop_or_its_values(&mut self, implied_do: &ast::ImpliedDo, elements: &mut Elements) -> Vec<ListItem<Expr>> {
        let (before, reported) = (*elements, self.env.diagnostics.as_slice().len());
        let whole = self.constructor_loop(implied_do, elements);
        let may_unroll =
            elements.is_erroneous && !before.is_erroneous && self.implied_do_indexes.len() < MOST_UNROLLED_LOOPS;
        let ListItem::ImpliedDo(control, _) = &whole else { return vec![whole] };
        let Some(values) = constant_indexes(control).filter(|_| may_unroll) else { return vec![whole] };
        let complaints = self.env.diagnostics.split_off(reported);
        let mut items = Vec::new();
        *elements = before;
        for value in values {
            let mut index = Object::new(DeclaredType::plain(control.start.ty), Shape::Scalar);
            index.init = Some(Constant::scalar(control.start.ty, Scalar::Integer(value.into())));
            self.env.push_scope(ScopeKind::Construct);
            let index = self.env.declare_construct_entity(&implied_do.bounds.variable, index, Attributes::PARAMETER);
            self.implied_do_indexes.push(index);
            items.extend(self.constructor_items(&implied_do.items, elements));
            self.implied_do_indexes.pop();
            self.env.pop_scope();
            if elements.is_erroneous {
                self.env.diagnostics.split_off(reported);
                complaints.into_iter().for_each(|diagnostic| self.env.diagnostics.push(diagnostic));
                break;
            }
        }
        items
    }

    fn constructor_value(&mut self, expr: &ast::Expr, elements: &mut Elements) -> Expr {
        if let (Some(ty), true) = (elements.ty, elements.has_type_spec) {
            return self.expr_as(expr, ty);
        }
        let value = self.any_expr(expr);
        let value = self.value_or_integer(value);
        let ty = match value.ty {
            Type::Error => return value,
            Type::Unlimited => return self.env.reject(&value, "is CLASS(*) and cannot be in an array constructor"),
            Type::Class(ty) => Type::Derived(ty),
            ty => ty,
        };
        let first = *elements.ty.get_or_insert(ty);
        if !self.env.program.is_same_type(first, ty) {
            if !elements.is_erroneous {
                let [first, this] = contrast_types(self.env.program, first, ty);
                let message = format!("this value is {this}, but the first in the array constructor is {first}");
                self.env
                    .report(Diagnostic::error(value.span, message).help("begin the constructor with a type and '::'"));
            }
            return Expr::error(value.span);
        }
        if ty.is_character()
            && let Some(length) = tree::shape::length(self.env.program, &value)
        {
            let (shortest, longest) = elements.lengths.unwrap_or((length, length));
            elements.lengths = Some((shortest.min(length), longest.max(length)));
        }
        value
    }

    fn constructor_loop(&mut self, implied_do: &ast::ImpliedDo, elements: &mut Elements) -> ListItem<Expr> {
        let bounds = &implied_do.bounds;
        let ty = self.index_type(implied_do.type_spec.as_ref(), &bounds.variable);
        let limits = self.index_limits(bounds, ty);
        if self.env.find(bounds.variable.as_str()).is_some_and(|outer| self.implied_do_indexes.contains(&outer)) {
            let message = format!("'{}' is already the variable of an enclosing implied DO", bounds.variable);
            self.env.error(bounds.variable.span, message);
        }
        self.env.push_scope(ScopeKind::Construct);
        let control = self.declare_index(&bounds.variable, ty, limits);
        self.implied_do_indexes.push(control.variable);
        let items = self.constructor_items(&implied_do.items, elements);
        self.implied_do_indexes.pop();
        self.env.pop_scope();
        elements.is_erroneous |= [&control.start, &control.end].into_iter().chain(&control.step).any(Expr::is_error);
        ListItem::ImpliedDo(Box::new(control), items)
    }
}
