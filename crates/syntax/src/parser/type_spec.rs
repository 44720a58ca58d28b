//! Type specifiers and their parameters.

use super::{Parsed, Parser, fail};
use crate::ast::{DerivedTypeSpec, ExprKind, KindSelector, ParamValue, TypeSpec, TypeSpecKind};
use crate::characters::continues_name;

const INTRINSIC_TYPES: [&str; 9] =
    ["integer", "real", "character", "logical", "complex", "double precision", "double complex", "byte", "unsigned"];

impl Parser<'_> {
    /// Where the token after any `*8` or `*(n)` at an index starts.
    pub(super) fn after_length(&self, index: usize) -> usize {
        if self.byte(index) != b'*' {
            return index;
        }
        let value = self.after_blank(index + 1);
        self.after_group(value).unwrap_or_else(|| self.after_blank(self.digits_end(value)))
    }

    fn after_parameters(&self, index: usize) -> usize {
        self.after_group(index).filter(|_| self.byte(index) == b'(').unwrap_or_else(|| self.after_length(index))
    }

    /// Where the token after the type of a declaration at an index starts.
    pub(super) fn after_declared_type(&self, index: usize) -> Option<usize> {
        let mut keywords = INTRINSIC_TYPES.iter().chain(&["typeof", "classof", "type", "class"]);
        keywords.find_map(|keyword| self.after_keyword(index, keyword)).map(|next| self.after_parameters(next))
    }

    /// Reads `type-spec ::` if it is there.
    pub(super) fn leading_type_spec(&mut self) -> Parsed<Option<TypeSpec>> {
        let Some(next) = self.after_name(self.position) else { return Ok(None) };
        let second_word = self.after_name(next).filter(|_| self.at("double "));
        if !self.text[self.after_parameters(second_word.unwrap_or(next))..].starts_with(b"::") {
            return Ok(None);
        }
        let type_spec = self.type_spec()?;
        self.expect("::")?;
        Ok(Some(type_spec))
    }

    /// An intrinsic type, or a derived type without `type(...)` around it.
    pub(super) fn type_spec(&mut self) -> Parsed<TypeSpec> {
        let start = self.position;
        // A derived type may have the name of an extension.
        let reserved = INTRINSIC_TYPES.iter().filter(|it| !["byte", "unsigned"].contains(it));
        let mut ends = reserved.filter_map(|it| self.keyword_end(start, it));
        let kind = match ends.any(|end| !continues_name(self.byte(end))) {
            true => self.intrinsic_type(false)?,
            false => TypeSpecKind::Derived(self.derived_type_spec()?),
        };
        Ok(TypeSpec { kind, span: self.span_from(start) })
    }

    /// In an IMPLICIT statement, the last parentheses hold letters and not a kind.
    pub(super) fn declared_type(&mut self, before_letters: bool) -> Parsed<TypeSpec> {
        let start = self.position;
        let kind = if self.keyword("typeof") {
            // A module file has `parameter n = 1` in the form that `typeless_constant` gives it.
            let operand = if self.options.alternative_parameter_statement { Self::expr } else { Self::variable };
            TypeSpecKind::TypeOf(Box::new(self.parenthesized(operand)?))
        } else if self.keyword("classof") {
            TypeSpecKind::ClassOf(Box::new(self.parenthesized(Self::variable)?))
        } else if self.keyword("type") {
            self.parenthesized(|parser| {
                Ok(if parser.eat("*") { TypeSpecKind::TypeStar } else { parser.type_spec()?.kind })
            })?
        } else if self.keyword("class") {
            self.parenthesized(|parser| match parser.eat("*") {
                true => Ok(TypeSpecKind::ClassStar),
                false => match parser.type_spec()? {
                    TypeSpec { kind: TypeSpecKind::Derived(derived), .. } => Ok(TypeSpecKind::Class(derived)),
                    TypeSpec { span, .. } => fail(span, "CLASS needs a derived type or '*'"),
                },
            })?
        } else {
            self.intrinsic_type(before_letters)?
        };
        Ok(TypeSpec { kind, span: self.span_from(start) })
    }

    fn intrinsic_type(&mut self, before_letters: bool) -> Parsed<TypeSpecKind> {
        let start = self.position;
        let Some(&keyword) = INTRINSIC_TYPES.iter().find(|keyword| self.keyword(keyword)) else {
            return self.expected("a type");
        };
        let has_selector = self.at("(")
            && (!before_letters || self.after_group(self.position).is_some_and(|next| self.byte(next) == b'('));
        Ok(match keyword {
            "integer" => TypeSpecKind::Integer(self.kind_selector(start, has_selector)?),
            "unsigned" => TypeSpecKind::Unsigned(self.kind_selector(start, has_selector)?),
            "real" => TypeSpecKind::Real(self.kind_selector(start, has_selector)?),
            "complex" => TypeSpecKind::Complex(self.kind_selector(start, has_selector)?),
            "logical" => TypeSpecKind::Logical(self.kind_selector(start, has_selector)?),
            "character" if has_selector => self.parenthesized(Self::character_selector)?,
            "character" => TypeSpecKind::Character { length: self.after("*", Self::star_length)?, kind: None },
            "double precision" => TypeSpecKind::DoublePrecision,
            "double complex" => {
                self.extension("double-complex", self.span_from(start), "DOUBLE COMPLEX");
                TypeSpecKind::DoubleComplex
            }
            _ => {
                self.extension("byte", self.span_from(start), "BYTE");
                TypeSpecKind::Byte
            }
        })
    }

    fn kind_selector(&mut self, start: usize, has_selector: bool) -> Parsed<Option<KindSelector>> {
        if has_selector {
            let kind = self.parenthesized(|parser| {
                parser.keyword_before("kind", b'=');
                parser.boxed_expr()
            })?;
            return Ok(Some(KindSelector::Kind(kind)));
        }
        self.after("*", |parser| {
            let (bytes, span) = parser.unsigned("a size in bytes")?;
            parser.extension("star-kind", parser.span_from(start), "a size after '*' in place of a kind");
            Ok(KindSelector::Bytes(bytes, span))
        })
    }

    fn character_selector(&mut self) -> Parsed<TypeSpecKind> {
        let (mut length, mut kind, mut has_keyword) = (None, None, false);
        loop {
            let span = self.next_token_span();
            let keyword = self.argument_keyword();
            let is_length = match keyword.as_ref().map(|keyword| keyword.as_str()) {
                Some("len") => true,
                Some("kind") => false,
                Some(other) => return fail(span, format!("CHARACTER has no parameter '{other}'")),
                None if has_keyword => return self.expected("'len=' or 'kind='"),
                None => length.is_none(),
            };
            has_keyword = keyword.is_some();
            let is_repeated = match is_length {
                true => length.replace(self.parameter_value()?).is_some(),
                false => kind.replace(self.boxed_expr()?).is_some(),
            };
            if is_repeated {
                return fail(span, format!("the {} is given twice", if is_length { "length" } else { "kind" }));
            } else if !self.eat(",") {
                return Ok(TypeSpecKind::Character { length, kind });
            }
        }
    }

    /// What follows the `*` of `character*8` or `name*(n)`.
    pub(super) fn star_length(&mut self) -> Parsed<ParamValue> {
        if self.at("(") {
            return self.parenthesized(Self::parameter_value);
        }
        let start = self.position;
        self.unsigned("a length")?;
        let digits = self.ident(start, self.token_end);
        Ok(ParamValue::Expr(Box::new(self.finish_expr(start, ExprKind::Integer { digits, kind: None }))))
    }

    fn parameter_value(&mut self) -> Parsed<ParamValue> {
        let start = self.position;
        if self.eat("*") {
            Ok(ParamValue::Assumed(self.span_from(start)))
        } else if self.eat(":") {
            Ok(ParamValue::Deferred(self.span_from(start)))
        } else {
            self.boxed_expr().map(ParamValue::Expr)
        }
    }

    pub(super) fn derived_type_spec(&mut self) -> Parsed<DerivedTypeSpec> {
        let name = self.name()?;
        let parameter = |parser: &mut Self| Ok((parser.argument_keyword(), parser.parameter_value()?));
        let parameters = self.if_at("(", |parser| parser.parenthesized(|parser| parser.list(parameter)))?;
        Ok(DerivedTypeSpec { name, parameters: parameters.unwrap_or_default() })
    }
}
