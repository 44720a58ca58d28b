//! A name and what follows it: finds out whether that is a designator, a function reference or a constructor.

use fold::reference;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{
    ASSUMED_RANK, Attributes, Base, Constant, Designator, Expr, ExprKind, Part, ProcedureKind, Program, Shape,
    SymbolId, SymbolKind, Type,
};

use super::Expressions;
use crate::environment::{Member, integer_constant};
use crate::wording::{describe_type, with_declaration};

impl Expressions<'_> {
    /// A designator comes back unfolded, so that a named constant still has its name.
    pub fn reference(&mut self, name: &ast::Name, parts: &[ast::Part], span: Span) -> Expr {
        if let [ast::Part::Arguments(arguments, list), rest @ ..] = parts
            && !self.takes_subscripts(name, arguments)
        {
            if let Some(constructor) = self.parameterized_constructor(name, arguments, rest, span) {
                return constructor;
            }
            let result = self.function_reference(name, arguments, name.span.to(*list));
            return self.end_of_reference(result, rest, span);
        }
        let symbol = self.resolver().lookup_or_declare(name);
        self.surroundings.check_locality(&mut self.env, symbol, name.span);
        if self.surroundings.comes_before_its_entry(symbol) {
            self.env.error_unless_legacy(
                name.span,
                format!("'{name}' is used before the ENTRY statement whose argument it is"),
            );
        }
        let start = self.symbol_expr_unfolded(symbol, name.span);
        self.apply_parts(start, parts, span)
    }

    /// Whether a list after this name holds subscripts or a substring range.
    fn takes_subscripts(&self, name: &ast::Name, arguments: &[ast::Argument]) -> bool {
        let is_range = matches!(
            arguments,
            [ast::Argument {
                keyword: None,
                value: ast::ArgumentValue::Triplet(_) | ast::ArgumentValue::Multiple(_),
                ..
            }]
        );
        match self.env.find(name.as_str()) {
            Some(symbol) => {
                self.env.program[symbol].as_object().is_some()
                    && (is_range || !self.env.program.may_become_procedure(symbol))
            }
            None => is_range && self.env.intrinsic_named(name.as_str()).is_none(),
        }
    }

    /// Nothing may follow a function reference or an inquiry.
    fn end_of_reference(&mut self, expr: Expr, rest: &[ast::Part], span: Span) -> Expr {
        if rest.is_empty() || expr.is_error() {
            return expr;
        }
        let diagnostic = Diagnostic::error(span, "a part can be selected only from a variable or a named constant");
        self.env.report(diagnostic.help("assign the value to a variable, or name it with ASSOCIATE"));
        Expr::error(span)
    }

    /// The whole of an object or a procedure; the value of a named constant.
    pub fn symbol_expr(&mut self, symbol: SymbolId, span: Span) -> Expr {
        let expr = self.symbol_expr_unfolded(symbol, span);
        self.fold_designator(expr)
    }

    fn symbol_expr_unfolded(&mut self, symbol: SymbolId, span: Span) -> Expr {
        let symbol = self.resolver().specific_of_name(symbol);
        self.env.tables.referenced.insert(symbol);
        self.surroundings.note_reference(self.env.program, symbol, span);
        let entity = &self.env.program[symbol];
        let problem = match &entity.kind {
            SymbolKind::Object(object) if object.ty.base == Type::Error => return Expr::error(span),
            SymbolKind::Object(object) => {
                return match self.env.program.length_parameter_index(symbol) {
                    Some(index) => {
                        Expr { kind: ExprKind::LengthParameter(None, index), ty: object.ty.base, rank: 0, span }
                    }
                    None => self.env.program.whole_entity(symbol, span),
                };
            }
            SymbolKind::Procedure(procedure) => match procedure.kind {
                ProcedureKind::AbstractInterface => "is an abstract interface, not a procedure",
                ProcedureKind::StatementFunction(_) => "is a statement function and needs an argument list",
                _ => return self.env.program.whole_entity(symbol, span),
            },
            SymbolKind::Intrinsic(named) | SymbolKind::Generic(tree::Generic { intrinsic: Some(named), .. }) => {
                let named = *named;
                let scope = self.env.unit_scope();
                match reference::specific_procedure(self.env.program, self.env.kinds(), named, scope, span) {
                    Some(specific) => return self.env.program.whole_entity(specific, span),
                    None => "is an intrinsic that can only be called, not passed or pointed at",
                }
            }
            SymbolKind::Generic(_) => "is a generic name and needs an argument list",
            SymbolKind::DerivedType(_) | SymbolKind::ParameterizedType(_) => "is a type, not a variable",
            SymbolKind::Namelist(_) => "is a namelist group, not a variable",
            SymbolKind::Ambiguous(..) => return Expr::error(span),
        };
        let diagnostic = Diagnostic::error(span, format!("'{}' {problem}", self.env.program[symbol].name));
        self.env.report(with_declaration(self.env.program, diagnostic, symbol));
        Expr::error(span)
    }

    /// Replaces a named constant with its value, and selects the parts of that which are known.
    pub(super) fn fold_designator(&mut self, expr: Expr) -> Expr {
        let Some(Designator { base: Base::Symbol(symbol), .. }) = expr.as_designator() else { return expr };
        let Some(value) = self.named_constant(*symbol, expr.span) else { return expr };
        match expr.kind {
            ExprKind::Designator(Designator { parts, .. }) if !parts.is_empty() => {
                let designator = Designator { base: Base::Constant(value), parts };
                self.env.folded(ExprKind::Designator(designator), expr.ty, expr.rank, expr.span)
            }
            _ => Expr::constant(value, expr.span),
        }
    }

    fn named_constant(&mut self, symbol: SymbolId, span: Span) -> Option<Constant> {
        let entity = &self.env.program[symbol];
        let object = entity.as_object().filter(|_| entity.has(Attributes::PARAMETER))?;
        let value = object.init.clone()?;
        if !matches!(object.shape, Shape::Explicit(_)) || !value.dimensions.is_empty() {
            return Some(value);
        }
        let dimensions = object.shape.constant_dimensions()?;
        fold::convert_constant(&mut self.env.fold_context(), &value, value.ty, None, Some(&dimensions), span)
    }

    fn apply_parts(&mut self, mut expr: Expr, mut parts: &[ast::Part], span: Span) -> Expr {
        // The rank of the part references before the last one.
        let mut outer_rank = 0;
        while let Some((part, rest)) = parts.split_first() {
            parts = rest;
            if expr.is_error() {
                return expr;
            }
            let is_kind_inquiry = matches!(part, ast::Part::Component(name) if name.as_str() == "kind");
            if expr.as_designator().is_none() && !is_kind_inquiry {
                return self.end_of_reference(expr, std::slice::from_ref(part), span);
            }
            expr = match part {
                ast::Part::Arguments(arguments, list) => {
                    self.subscripts_or_substring(expr, outer_rank, arguments, *list)
                }
                ast::Part::ImageSelector(arguments, list) => self.image_selector(expr, arguments, *list),
                ast::Part::Component(name) => {
                    let Some(ty) = expr.ty.derived() else {
                        expr = self.intrinsic_type_part(expr, name);
                        continue;
                    };
                    let Some(member) = self.resolver().member(ty, name) else { return Expr::error(span) };
                    if let [ast::Part::Arguments(arguments, list), rest @ ..] = rest
                        && is_procedure_member(self.env.program, &member)
                    {
                        let call_span = expr.span.to(*list);
                        let result = self.member_function_reference(expr, name, &member, arguments, call_span);
                        return self.end_of_reference(result, rest, span);
                    }
                    outer_rank = expr.rank;

                    self.select_member(expr, name, &member, rest)
                }
            };
        }
        if let (Type::Derived(ty), Some(Part::Component(_))) =
            (expr.ty, expr.as_designator().and_then(|it| it.parts.last()))
            && self.env.program[ty].is_abstract
        {
            return self.env.reject(&expr, "is of an abstract type, so only its components can be referred to");
        }
        expr
    }

    /// `rest` has the parts that follow it.
    pub(super) fn select_member(
        &mut self,
        object: Expr,
        name: &ast::Name,
        member: &Member,
        rest: &[ast::Part],
    ) -> Expr {
        let span = object.span.to(name.span);
        match member {
            Member::Component(path) => self.select_component(object, path, rest, span),
            Member::Binding(index) if let Type::Derived(ty) = object.ty => {
                let message = format!("the binding '{name}' stands for its procedure");
                self.env.report(Diagnostic::portability("binding-as-procedure", span, message));
                self.env.program.whole_entity(self.env.program[ty].bindings[*index].procedure, span)
            }
            Member::Binding(_) | Member::Generic(_) => {
                self.env.invalid(span, format!("'{name}' is a type-bound procedure and needs an argument list"))
            }
            Member::KindParameter(value, kind) => integer_constant(*value, *kind, span),
            Member::LengthParameter(index) => {
                let parameter = object.ty.derived().map(|ty| self.env.program[ty].length_parameters[*index]);
                let ty = parameter.map_or(Type::Error, |parameter| self.env.program.type_and_rank(parameter).0);
                self.env.folded(ExprKind::LengthParameter(Some(Box::new(object)), *index), ty, 0, span)
            }
        }
    }

    fn select_component(&mut self, mut object: Expr, path: &[SymbolId], rest: &[ast::Part], span: Span) -> Expr {
        let Some(&component) = path.last() else { return object };
        let (ty, rank) = self.env.program.type_and_rank(component);
        let name = &self.env.program[component].name;
        if ty == Type::Error {
            return Expr::error(span);
        }
        if object.rank == ASSUMED_RANK || self.env.program.is_whole_assumed_size(&object) {
            return self.require_value(object);
        }
        if object.rank > 0 && self.env.program[component].is_allocatable_or_pointer() {
            return self
                .env
                .invalid(span, format!("the allocatable or pointer component '{name}' cannot be taken of an array"));
        }
        let is_subscripted = matches!(rest.first(), Some(ast::Part::Arguments(..)));
        if object.rank > 0 && rank > 0 && !is_subscripted {
            return self.env.invalid(span, "only one part of a designator may be an array");
        }
        if let ExprKind::Designator(designator) = &mut object.kind {
            designator.parts.extend(path.iter().copied().map(Part::Component));
        }
        Expr { kind: object.kind, ty, rank: object.rank.max(rank), span }
    }

    /// `%re`, `%im`, `%kind` or `%len`.
    fn intrinsic_type_part(&mut self, object: Expr, name: &ast::Name) -> Expr {
        let span = object.span.to(name.span);
        let (Type::Complex(kind), "re" | "im") = (object.ty, name.as_str()) else {
            return self.intrinsic_parameter_inquiry(object, name, span);
        };
        let mut object = self.require_value(object);
        let ExprKind::Designator(designator) = &mut object.kind else { return object };
        designator.parts.push(if name.as_str() == "re" { Part::Re } else { Part::Im });
        Expr { ty: Type::Real(kind), span, ..object }
    }

    pub(super) fn intrinsic_parameter_inquiry(&mut self, object: Expr, name: &ast::Name, span: Span) -> Expr {
        match (name.as_str(), object.ty.kind()) {
            _ if object.is_error() => object,
            ("kind", Some(kind)) => integer_constant(kind.into(), self.env.kinds().integer, span),
            ("len", _) if object.ty.is_character() => {
                let object = self.fold_designator(object);
                self.env.inquire("len", vec![object], span)
            }
            _ => {
                let problem =
                    format!("is {}, which has no component '{name}'", describe_type(self.env.program, object.ty));
                self.env.reject(&Expr { span, ..object }, &problem)
            }
        }
    }
}

pub(super) fn is_procedure_member(program: &Program, member: &Member) -> bool {
    match member {
        Member::Component(path) => path.last().is_some_and(|&last| program[last].as_procedure().is_some()),
        Member::Binding(_) | Member::Generic(_) => true,
        Member::KindParameter(..) | Member::LengthParameter(_) => false,
    }
}
