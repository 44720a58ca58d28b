//! Type specifications.

use fold::text::category_name;
use source::{Diagnostic, Span};
use syntax::ast::{self, TypeSpecKind};
use tree::intrinsic::Intrinsic;
use tree::{DeclaredType, Expr, ExprKind, IntrinsicCall, Kind, Length, SymbolKind, Type};

use super::Expressions;

impl Expressions<'_> {
    /// The base is `Error` after an error. Lengths need not be constant or specification expressions.
    pub fn type_spec(&mut self, spec: &ast::TypeSpec) -> DeclaredType {
        let kinds = self.env.kinds();
        DeclaredType::plain(match &spec.kind {
            TypeSpecKind::Integer(selector) => self.intrinsic_type(Type::Integer, selector.as_ref(), kinds.integer),
            TypeSpecKind::Unsigned(_) if !self.allows_unsigned(spec.span) => Type::Error,
            TypeSpecKind::Unsigned(selector) => self.intrinsic_type(Type::Unsigned, selector.as_ref(), kinds.integer),
            TypeSpecKind::Real(selector) => self.intrinsic_type(Type::Real, selector.as_ref(), kinds.real),
            TypeSpecKind::Complex(selector) => self.intrinsic_type(Type::Complex, selector.as_ref(), kinds.real),
            TypeSpecKind::Logical(selector) => self.intrinsic_type(Type::Logical, selector.as_ref(), kinds.logical),
            TypeSpecKind::DoublePrecision => Type::Real(kinds.double),
            TypeSpecKind::DoubleComplex => Type::Complex(kinds.double),
            TypeSpecKind::Byte => Type::Integer(1),
            TypeSpecKind::ClassStar => Type::Unlimited,
            TypeSpecKind::TypeStar => Type::Assumed,
            TypeSpecKind::Character { length, kind } => {
                let base = kind.as_ref().map_or(Type::Character(1), |kind| self.type_with_kind(Type::Character, kind));
                let length = match length {
                    Some(length) => self.length_value(length),
                    None => self.env.constant_length(1, spec.span),
                };
                return DeclaredType { length: base.is_character().then_some(length), ..DeclaredType::plain(base) };
            }
            TypeSpecKind::Derived(derived) => return self.derived_type_spec(derived, spec.span),
            TypeSpecKind::Class(derived) => {
                let ty = self.derived_type_spec(derived, spec.span);
                return self.polymorphic(ty, spec.span);
            }
            TypeSpecKind::TypeOf(entity) => return self.type_of(entity),
            TypeSpecKind::ClassOf(entity) => {
                let ty = self.type_of(entity);
                return self.polymorphic(ty, spec.span);
            }
        })
    }

    fn intrinsic_type(&mut self, make: fn(Kind) -> Type, selector: Option<&ast::KindSelector>, default: Kind) -> Type {
        match selector {
            None => make(default),
            Some(ast::KindSelector::Kind(kind)) => self.type_with_kind(make, kind),
            Some(ast::KindSelector::Bytes(size, span)) => self.type_with_size(make(default), (*size).into(), *span),
        }
    }

    fn type_with_kind(&mut self, make: fn(Kind) -> Type, kind: &ast::Expr) -> Type {
        // No implicit variable could be a kind, so the mistake is in the name.
        if let Some(name) = kind.as_name().filter(|name| self.env.find(name.as_str()).is_none()) {
            let diagnostic = Diagnostic::error(name.span, format!("the kind '{name}' is not declared"));
            self.env
                .report(self.env.suggestion(name.as_str(), |_| true).into_iter().fold(diagnostic, Diagnostic::help));
            let symbol = self.env.at(self.env.unit_scope()).add_untyped(name);
            self.env.invalidate(symbol);
            return Type::Error;
        }
        let Some(value) = self.constant_integer(kind, "a kind") else { return Type::Error };
        let conventions = self.env.kinds().conventions;
        let ty = Kind::try_from(value)
            .ok()
            .map(|kind| conventions.promoted(make(kind)))
            .filter(|&ty| ty.exists_on(&self.env.program.target));
        ty.unwrap_or_else(|| {
            let kinds: Vec<_> = (1..=16).filter(|&it| make(it).exists_on(&self.env.program.target)).collect();
            let kinds = kinds.iter().map(Kind::to_string).collect::<Vec<_>>().join(", ");
            let message = format!("{}(KIND={value}) is not a type of this target", category_name(make(0)));
            self.env.report(Diagnostic::error(kind.span, message).help(format!("the kinds are {kinds}")));
            Type::Error
        })
    }

    /// As `real*8` gives it.
    fn type_with_size(&mut self, like: Type, size: i64, span: Span) -> Type {
        let kind = Kind::try_from(size).unwrap_or(0);
        let ty = match like {
            Type::Integer(_) => Type::Integer(kind),
            Type::Unsigned(_) => Type::Unsigned(kind),
            Type::Real(_) => Type::Real(kind),
            Type::Logical(_) => Type::Logical(kind),
            Type::Complex(_) => Type::Complex(if kind % 2 == 0 { kind / 2 } else { 0 }),
            Type::Error => return like,
            _ => {
                self.env.error(span, "only an entity of an intrinsic type may have a length after '*'");
                return Type::Error;
            }
        };
        let ty = self.env.kinds().conventions.promoted(ty);
        if ty.exists_on(&self.env.program.target) {
            return ty;
        }
        self.env.error(span, format!("{}*{size} is not a supported type", category_name(ty)));
        Type::Error
    }

    /// The type of one entity of a declaration, which may have a `*length` of its own.
    pub fn entity_type(&mut self, ty: &DeclaredType, entity: &ast::Entity) -> DeclaredType {
        match &entity.length {
            None => ty.clone(),
            Some(length) if ty.base.is_character() => {
                DeclaredType { length: Some(self.length_value(length)), ..DeclaredType::plain(ty.base) }
            }
            Some(length) => {
                let size = match length {
                    ast::ParamValue::Expr(size) => self.constant_integer(size, "a size"),
                    _ => Some(0),
                };
                DeclaredType::plain(size.map_or(Type::Error, |it| self.type_with_size(ty.base, it, entity.name.span)))
            }
        }
    }

    pub(super) fn length_value(&mut self, value: &ast::ParamValue) -> Length {
        match value {
            ast::ParamValue::Assumed(_) => Length::Assumed,
            ast::ParamValue::Deferred(_) => Length::Deferred,
            ast::ParamValue::Expr(length) => Length::Explicit(Box::new(self.specification_expr(length, "a length"))),
        }
    }

    /// After an error it is 1, so that nothing else is found wrong with the declaration.
    pub(super) fn specification_expr(&mut self, expr: &ast::Expr, what: &str) -> Expr {
        let value = self.integer_expr(expr, what);
        if value.is_error() { self.env.bound_constant(1, expr.span) } else { value }
    }

    fn derived_type_spec(&mut self, spec: &ast::DerivedTypeSpec, span: Span) -> DeclaredType {
        if let Some(ty) = self.unsigned_by_name(spec) {
            return DeclaredType::plain(ty);
        }
        match self.resolver().type_symbol(&spec.name) {
            Some(symbol) => self.instantiate(symbol, &spec.parameters, span),
            None => DeclaredType::plain(Type::Error),
        }
    }

    /// Where a derived type may stand, UNSIGNED is parsed as one, since a program may define a type of that name.
    fn unsigned_by_name(&mut self, spec: &ast::DerivedTypeSpec) -> Option<Type> {
        if spec.name.as_str() != "unsigned" || !self.env.kinds().conventions.unsigned {
            return None;
        }
        let declared = self.resolver().lookup(&spec.name);
        if declared.is_some_and(|symbol| !matches!(self.env.program[symbol].kind, SymbolKind::Intrinsic(_))) {
            return None;
        }
        match &spec.parameters[..] {
            [] => Some(Type::Unsigned(self.env.kinds().integer)),
            [(keyword, ast::ParamValue::Expr(kind))] if keyword.as_ref().is_none_or(|it| it.as_str() == "kind") => {
                Some(self.type_with_kind(Type::Unsigned, kind))
            }
            _ => None,
        }
    }

    /// Reports a use of UNSIGNED, which is an error without its option.
    pub(super) fn allows_unsigned(&mut self, span: Span) -> bool {
        let is_allowed = self.env.kinds().conventions.unsigned;
        self.env.report(match is_allowed {
            true => Diagnostic::portability("unsigned", span, "UNSIGNED is an extension"),
            false => Diagnostic::error(span, "UNSIGNED is not a type here").help("compile with -funsigned"),
        });
        is_allowed
    }

    fn polymorphic(&mut self, ty: DeclaredType, span: Span) -> DeclaredType {
        match ty.base {
            Type::Derived(id) => {
                if !self.env.program[id].is_extensible() {
                    let name = &self.env.program[id].name;
                    let reason = if self.env.program[id].enumeration.is_some() {
                        "is an enumeration"
                    } else {
                        "has SEQUENCE or BIND(C)"
                    };
                    self.env.error(span, format!("CLASS needs an extensible type, but '{name}' {reason}"));
                }
                DeclaredType { base: Type::Class(id), ..ty }
            }
            Type::Assumed => DeclaredType::plain(Type::Unlimited),
            Type::Error => ty,
            _ => {
                self.env.error(span, "CLASSOF needs an entity of an extensible type");
                DeclaredType::plain(Type::Error)
            }
        }
    }

    fn type_of(&mut self, entity: &ast::Expr) -> DeclaredType {
        let value = self.any_expr(entity);
        let base = match value.ty {
            Type::Class(id) => Type::Derived(id),
            Type::Unlimited => Type::Assumed,
            Type::Boz | Type::Procedure | Type::None => {
                self.env.error(entity.span, "TYPEOF and CLASSOF need a data object");
                Type::Error
            }
            other => other,
        };
        let symbol = value.as_designator().and_then(|designator| designator.whole_symbol());
        let declared = symbol.and_then(|symbol| self.env.program[symbol].as_object()).map(|object| object.ty.clone());
        let inquire = |kind| {
            let inquiry = Expr { kind, ty: Type::Integer(8), rank: 0, span: entity.span };
            Length::Explicit(Box::new(inquiry))
        };
        let is_kept = |length: &&Length| match length {
            Length::Explicit(length) => length.as_constant().is_some(),
            Length::Assumed => false,
            Length::Deferred => true,
        };
        let mut ty = DeclaredType::plain(base);
        if base.is_character() {
            let kept = declared.as_ref().and_then(|ty| ty.length.as_ref()).filter(is_kept).cloned();
            let known =
                tree::shape::length(self.env.program, &value).map(|it| self.env.constant_length(it, entity.span));
            let call = IntrinsicCall { id: Intrinsic::Len, args: vec![Some(value.clone()), None] };
            ty.length = Some(kept.or(known).unwrap_or_else(|| inquire(ExprKind::Intrinsic(call))));
        }
        for index in 0..base.derived().map_or(0, |id| self.env.program[id].length_parameters.len()) {
            let kept = declared.as_ref().and_then(|ty| ty.length_parameters.get(index)).filter(is_kept).cloned();
            let inquiry = ExprKind::LengthParameter(Some(Box::new(value.clone())), index);
            ty.length_parameters.push(kept.unwrap_or_else(|| inquire(inquiry)));
        }
        ty
    }
}
