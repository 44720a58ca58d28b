//! Literal constants and their kind parameters.

use fold::literal::{self, Sign};
use fold::text::category_name;
use source::{Diagnostic, Span};
use syntax::ast;
use tree::{Base, Constant, Designator, Expr, ExprKind, Kind, Type};

use super::Expressions;
use crate::environment::Environment;

impl Expressions<'_> {
    /// The kind of a literal of the type that `make` gives.
    fn literal_kind(&mut self, given: Option<&ast::KindParam>, default: Kind, make: fn(Kind) -> Type) -> Option<Kind> {
        let (value, span) = match given {
            None => return Some(default),
            Some(ast::KindParam::Number(value, span)) => (i64::from(*value), *span),
            Some(ast::KindParam::Name(name)) => {
                let reference = ast::Reference { name: name.clone(), parts: Vec::new() };
                let expr = ast::Expr { kind: ast::ExprKind::Reference(reference), span: name.span };
                (self.constant_integer(&expr, "a kind parameter")?, name.span)
            }
        };
        let promoted = Kind::try_from(value).ok().map(|kind| self.env.kinds().conventions.promoted(make(kind)));
        let kind = promoted.filter(|ty| ty.exists_on(&self.env.program.target)).and_then(Type::kind);
        if kind.is_none() {
            let name = category_name(make(default));
            self.env.error(span, format!("{value} is not a kind of {name} on this target"));
        }
        kind
    }

    pub(super) fn integer_literal(
        &mut self,
        digits: &str,
        kind: Option<&ast::KindParam>,
        sign: Sign,
        span: Span,
    ) -> Expr {
        if kind.is_none() {
            return literal::default_integer(&mut self.env.fold_context(), digits, sign, span);
        }
        let Some(kind) = self.literal_kind(kind, self.env.kinds().integer, Type::Integer) else {
            return Expr::error(span);
        };
        literal::integer(&mut self.env.fold_context(), digits, kind, sign, span)
    }

    pub(super) fn unsigned_literal(&mut self, digits: &str, given: Option<&ast::KindParam>, span: Span) -> Expr {
        match self.literal_kind(given, self.env.kinds().integer, Type::Unsigned) {
            Some(kind) if self.allows_unsigned(span) => {
                literal::unsigned(&mut self.env.fold_context(), digits, given.and(Some(kind)), span)
            }
            _ => Expr::error(span),
        }
    }

    pub(super) fn real_literal(&mut self, text: &str, given: Option<&ast::KindParam>, span: Span) -> Expr {
        let by_letter = match text.bytes().find(u8::is_ascii_alphabetic) {
            Some(b'd') => Some(self.env.kinds().double),
            Some(b'q') => Some(16),
            _ => None,
        };
        let default = by_letter.unwrap_or(self.env.kinds().real);
        let Some(kind) = self.literal_kind(given, default, Type::Real) else { return Expr::error(span) };
        if by_letter.is_some_and(|by_letter| by_letter != kind) {
            let message = "the kind parameter of this literal overrides its exponent letter";
            self.env.report(Diagnostic::warning("portability", span, message).help("use the letter E"));
        }
        literal::real(&mut self.env.fold_context(), text, kind, span)
    }

    pub(super) fn complex_literal(&mut self, re: &ast::Expr, im: &ast::Expr, span: Span) -> Expr {
        let [re, im] = [re, im].map(|part| {
            let part = self.expr(part);
            let fits = matches!(part.ty, Type::Integer(_) | Type::Unsigned(_) | Type::Real(_));
            if fits {
                part
            } else {
                self.env.require_scalar(part, fits, "a part of a complex literal", "integer or real")
            }
        });
        if re.is_error() || im.is_error() || !self.check_conformable(&re, &im, span, "the parts of the complex literal")
        {
            return Expr::error(span);
        }
        if [&re, &im].iter().any(|part| part.as_constant().is_none() || part.rank > 0) {
            let message = "a complex literal with parts that are not scalar constants is an extension";
            self.env.report(Diagnostic::portability("complex-constructor", span, message).help("use CMPLX"));
        }
        literal::complex(&mut self.env.fold_context(), re, im, span)
    }

    pub(super) fn logical_literal(&mut self, value: bool, kind: Option<&ast::KindParam>, span: Span) -> Expr {
        let kind = self.literal_kind(kind, self.env.kinds().logical, Type::Logical);
        kind.map_or(Expr::error(span), |kind| literal::logical(value, kind, span))
    }

    pub(super) fn character_literal(&mut self, bytes: &[u8], kind: Option<&ast::KindParam>, span: Span) -> Expr {
        match self.literal_kind(kind, 1, Type::Character) {
            None => Expr::error(span),
            Some(1) => literal::character(bytes.iter().copied(), 1, span),
            Some(kind) => literal::character(syntax::wide_characters(bytes), kind, span),
        }
    }

    pub(super) fn literal_substring(
        &mut self,
        literal: &ast::Expr,
        lower: Option<&ast::Expr>,
        upper: Option<&ast::Expr>,
        span: Span,
    ) -> Expr {
        let literal = self.expr(literal);
        let (Some(range), ExprKind::Constant(text)) = (self.substring_range(lower, upper), literal.kind) else {
            return Expr::error(span);
        };
        let designator = Designator { base: Base::Constant(text), parts: vec![range] };
        self.env.folded(ExprKind::Designator(designator), literal.ty, 0, span)
    }
}

/// A Hollerith constant for a dummy argument whose size is not known. Blanks fill its last element, whatever the type.
pub(crate) fn hollerith_in_whole_elements(text: Expr) -> Expr {
    const LARGEST_ELEMENT: usize = 32;
    let Some(value) = text.as_constant().and_then(Constant::as_scalar) else { return text };
    let length = value.as_text().map_or(0, <[u32]>::len).next_multiple_of(LARGEST_ELEMENT);
    Expr::constant(Constant::scalar(text.ty, value.with_length(length)), text.span)
}

/// If the expression is a Hollerith constant and the type is numeric or logical, its bytes as such a value.
pub(crate) fn hollerith_as(env: &Environment<'_>, expr: &ast::Expr, ty: Type) -> Option<Expr> {
    let bytes = match &expr.kind {
        ast::ExprKind::Hollerith(bytes) => bytes,
        ast::ExprKind::Character { bytes, kind: None } if env.options.characters_as_hollerith => bytes,
        _ => return None,
    };
    if ty.kind().is_none() || ty.is_character() {
        return None;
    }
    literal::hollerith(env.program, bytes, ty).map(|value| Expr::constant(value, expr.span))
}
