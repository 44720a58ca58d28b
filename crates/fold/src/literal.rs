//! Literal constants.

use source::{Diagnostic, Span};
use target::Target;
use tree::intrinsic::Intrinsic;
use tree::{Constant, Expr, ExprKind, IntrinsicCall, Kind, Program, Scalar, Type, layout};

use super::operator::huge;
use super::real::Float;
use super::{Context, bytes, convert, fold};

/// A minus sign belongs to an integer literal, so that the most negative value can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

fn constant(ty: Type, value: Scalar, span: Span) -> Expr {
    Expr::constant(Constant::scalar(ty, value), span)
}

fn invalid(context: &mut Context, span: Span, message: String) -> Expr {
    context.error::<()>(span, message);
    Expr::error(span)
}

fn integer_value(digits: &str, kind: Kind, sign: Sign) -> Option<i128> {
    let magnitude = digits.parse::<u128>().ok()?;
    (magnitude <= huge(kind) as u128 + u128::from(sign == Sign::Minus))
        .then(|| if sign == Sign::Minus { (magnitude as i128).wrapping_neg() } else { magnitude as i128 })
}

pub fn integer(context: &mut Context, digits: &str, kind: Kind, sign: Sign, span: Span) -> Expr {
    match integer_value(digits, kind, sign) {
        Some(value) => constant(Type::Integer(kind), Scalar::Integer(value), span),
        None => invalid(context, span, format!("integer literal is too large for INTEGER({kind})")),
    }
}

/// An integer with no kind parameter. As an extension, one that is too large for the default kind gets a larger one.
pub fn default_integer(context: &mut Context, digits: &str, sign: Sign, span: Span) -> Expr {
    let default = context.kinds.integer;
    let fits = |&kind: &Kind| kind >= default && integer_value(digits, kind, sign).is_some();
    let kind = Target::INTEGER_KINDS.into_iter().find(fits).unwrap_or(default);
    if kind != default {
        let message = format!("integer literal is too large for INTEGER({default}), so it is INTEGER({kind})");
        context.report(Diagnostic::portability("big-int-literals", span, message));
    }
    integer(context, digits, kind, sign, span)
}

/// With no `kind` it has the first that holds it, from the default up.
pub fn unsigned(context: &mut Context, digits: &str, kind: Option<Kind>, span: Span) -> Expr {
    let least = kind.unwrap_or(context.kinds.integer);
    let mut kinds = Target::INTEGER_KINDS.into_iter().filter(|&it| it == least || (kind.is_none() && it > least));
    let value = digits.parse::<u128>().ok();
    match value.and_then(|value| kinds.find(|&kind| value <= tree::largest_unsigned(kind))).zip(value) {
        Some((kind, value)) => constant(Type::Unsigned(kind), Scalar::Unsigned(value), span),
        None => invalid(context, span, format!("unsigned literal is too large for UNSIGNED({least})")),
    }
}

/// The exponent letter may be `e`, `d` or `q`; the caller has chosen the kind.
pub fn real(context: &mut Context, text: &str, kind: Kind, span: Span) -> Expr {
    let (significand, exponent) = text.split_once(|c: char| c.is_ascii_alphabetic()).unwrap_or((text, "0"));
    let Some(value) = Float::parse(kind, &format!("{significand}e{exponent}")) else {
        return invalid(context, span, format!("'{text}' is not a real literal"));
    };
    if value.is_infinite() {
        context.warn(span, format!("real literal overflows REAL({kind})"));
    } else if value.is_zero() && significand.contains(|digit| ('1'..='9').contains(&digit)) {
        context.warn(span, format!("real literal underflows REAL({kind})"));
    }
    constant(Type::Real(kind), value.into(), span)
}

/// `(re, im)` of integer or real values, which need not be constant or scalar.
pub fn complex(context: &mut Context, re: Expr, im: Expr, span: Span) -> Expr {
    let real_kind = |part: &Expr| if let Type::Real(kind) = part.ty { Some(kind) } else { None };
    let kind = real_kind(&re)
        .into_iter()
        .chain(real_kind(&im))
        .reduce(crate::reference::more_precise)
        .unwrap_or(context.kinds.real);
    let rank = re.rank.max(im.rank);
    let [re, im] = [re, im].map(|part| Some(convert(context, part, Type::Real(kind))));
    let call = IntrinsicCall { id: Intrinsic::Cmplx, args: vec![re, im, None] };
    fold(context, Expr { kind: ExprKind::Intrinsic(call), ty: Type::Complex(kind), rank, span })
}

/// The parser has checked the digits.
pub fn boz(context: &mut Context, radix: u32, digits: &str, span: Span) -> Expr {
    match u128::from_str_radix(digits, radix) {
        Ok(bits) => constant(Type::Boz, Scalar::Integer(bits as i128), span),
        Err(_) => invalid(context, span, "a BOZ literal may have at most 128 bits".into()),
    }
}

pub fn logical(value: bool, kind: Kind, span: Span) -> Expr {
    constant(Type::Logical(kind), Scalar::logical(value), span)
}

pub fn character(codes: impl IntoIterator<Item = impl Into<u32>>, kind: Kind, span: Span) -> Expr {
    constant(Type::Character(kind), Scalar::Character(codes.into_iter().map(Into::into).collect()), span)
}

/// A Hollerith constant as a value of any intrinsic type, padded with blanks or cut short.
pub fn hollerith(program: &Program, text: &[u8], ty: Type) -> Option<Constant> {
    if let Type::Character(kind) = ty {
        return character(text.iter().copied(), kind, Span::NONE).as_constant().cloned();
    }
    ty.kind()?;
    let mut padded = text.to_vec();
    padded.resize(layout::of_type(program, ty).size as usize, b' ');
    bytes::decode(program, &padded, ty, 0, None)
}
