//! Conversions between types, kinds, lengths and shapes.

use source::Span;
use tree::{Constant, ConstantDimension, Expr, ExprKind, Kind, Scalar, Type};

use super::operator::wrap;
use super::real::complex::Complex;
use super::real::{Float, Round};
use super::{Context, SIZE_LIMIT, fold, text, unsigned};
use crate::operator::Operand;

/// Whether intrinsic assignment is defined between two intrinsic types.
pub fn is_convertible(from: Type, to: Type) -> bool {
    matches!((from, to), (Type::Logical(_), Type::Logical(_)) | (Type::Character(_), Type::Character(_)))
        || (from.is_unsigned() && to.is_unsigned())
        || (from.is_numeric() && to.is_numeric())
}

/// The expression as a value of an intrinsic type, folded. It is unchanged if it has the type already.
pub fn convert(context: &mut Context, expr: Expr, ty: Type) -> Expr {
    if expr.ty == ty || expr.ty == Type::Error || ty.kind().is_none() {
        return expr;
    }
    let rank = expr.rank;
    let span = expr.span;
    let dimensions = expr.as_constant().map(|value| value.dimensions.clone());
    let mut result = fold(context, Expr { kind: ExprKind::Convert(Box::new(expr)), ty, rank, span });
    // Assignment gives an allocatable the bounds of the value as it was written.
    if let (ExprKind::Constant(value), Some(dimensions)) = (&mut result.kind, dimensions) {
        value.dimensions = dimensions;
    }
    result
}

/// Converts as intrinsic assignment does. A scalar stays scalar unless `dimensions` are given; an array must
/// have their extents.
pub fn convert_constant(
    context: &mut Context,
    constant: &Constant,
    ty: Type,
    length: Option<i64>,
    dimensions: Option<&[ConstantDimension]>,
    span: Span,
) -> Option<Constant> {
    if ty == Type::Error || constant.ty == Type::Error {
        return None;
    }
    let mixes_signs = constant.ty != Type::Boz && constant.ty.is_unsigned() != ty.is_unsigned();
    let mut result = match value(context, constant, ty, span).filter(|_| !mixes_signs) {
        Some(converted) => Constant { dimensions: constant.dimensions.clone(), ..converted },
        None => {
            let [from, to] = [constant.ty, ty].map(|ty| text::type_name(context.program, ty));
            return context.error(span, format!("cannot convert {from} to {to}"));
        }
    };
    if let Some(length) = length.map(|length| length.max(0))
        && ty.is_character()
        && length != result.length
    {
        if length > SIZE_LIMIT || length.saturating_mul(result.elements.len() as i64) > 8 * SIZE_LIMIT {
            return context.too_large(span);
        }
        result = result.with_length(length);
    }
    let Some(dimensions) = dimensions else { return Some(result) };
    let extents: Vec<i64> = dimensions.iter().map(|dimension| dimension.extent).collect();
    if let Some(element) = result.as_scalar() {
        let size = extents.iter().fold(1_i64, |size, &extent| size.saturating_mul(extent));
        if size > SIZE_LIMIT {
            return context.too_large(span);
        }
        result.elements = std::iter::repeat_n(element.clone(), size as usize).collect();
    }
    result.dimensions = dimensions.to_vec();
    Some(result)
}

/// None if there is no such conversion.
pub(super) fn value(context: &mut Context, constant: &Constant, ty: Type, span: Span) -> Option<Constant> {
    if context.program.is_same_type(constant.ty, ty) {
        return Some(Constant { ty, ..constant.with_unit_bounds() });
    }
    let is_possible = match (constant.ty, ty) {
        (Type::Boz, _) => ty.is_arithmetic() || matches!(ty, Type::Logical(_)),
        (Type::Logical(_), Type::Integer(_)) | (Type::Integer(_), Type::Logical(_)) => true,
        (from, _) => is_convertible(from, ty) || (from.is_arithmetic() && ty.is_arithmetic()),
    };
    if !is_possible {
        return None;
    }
    constant.try_map(ty, |element| scalar(context, element, constant.ty, ty, span))
}

pub(super) fn scalar(context: &mut Context, value: &Scalar, from: Type, to: Type, span: Span) -> Option<Scalar> {
    if from == to {
        return Some(value.clone());
    }
    let kind = to.kind()?;
    let number = match (value, to) {
        (Scalar::Unsigned(value), _) => return unsigned::convert_from(*value, to),
        (_, Type::Unsigned(_)) => return unsigned::convert_to(context, value, from, kind, span),
        (Scalar::Character(text), _) => {
            // A character that the kind lacks has no constant value.
            return text
                .iter()
                .all(|&code| u64::from(code) >> (8 * kind) == 0)
                .then(|| Scalar::Character(text.clone()));
        }
        (Scalar::Logical(value), Type::Integer(_)) => return Some(Scalar::Integer((*value != 0).into())),
        (Scalar::Logical(value) | Scalar::Integer(value), Type::Logical(_)) => {
            return Some(Scalar::logical(*value != 0));
        }
        (Scalar::Integer(bits), _) if from == Type::Boz => {
            let kept = if kind == 16 { *bits } else { bits & ((1 << (8 * kind)) - 1) };
            if kept != *bits {
                context.warn(span, format!("the BOZ literal has more than {} bits", 8 * kind));
            }
            match to {
                Type::Integer(_) => return Some(Scalar::Integer(wrap(kept, kind))),
                _ => Complex::from_real(Float { kind, bits: kept as u128 }),
            }
        }
        (Scalar::Integer(value), Type::Integer(_)) => {
            return Some(context.integer_result((*value, false), kind, "conversion", span));
        }
        (Scalar::Integer(value), _) => Complex::from_real(Float::from_integer(kind, *value)),
        (_, Type::Integer(_)) => {
            return Some(to_integer(context, value.complex(from.kind()?)?.re, kind, Round::TowardZero, span));
        }
        _ => {
            let mut source = value.complex(from.kind()?)?;
            if matches!(to, Type::Real(_)) {
                source = Complex::from_real(source.re);
            }
            let number = Complex { re: source.re.convert(kind), im: source.im.convert(kind) };
            context.check_reals(&[number.re, number.im], &[source.re, source.im], to, "conversion", span);
            number
        }
    };
    Some(if matches!(to, Type::Real(_)) { number.re.into() } else { number.into() })
}

pub(super) fn to_integer(context: &mut Context, value: Float, kind: Kind, round: Round, span: Span) -> Scalar {
    let (value, fits) = value.to_integer(kind, round);
    context.integer_result((value, !fits), kind, "conversion", span)
}
