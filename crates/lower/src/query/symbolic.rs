//! What the form of two expressions proves about their values.

use tree::{Base, BinaryOp, Expr, ExprKind, Part, Subscript};

/// Whether two expressions certainly have the same value in one statement.
pub(crate) fn is_same(a: &Expr, b: &Expr) -> bool {
    match (&a.kind, &b.kind) {
        (ExprKind::Constant(_), ExprKind::Constant(_)) => a.as_i64().is_some() && a.as_i64() == b.as_i64(),
        (ExprKind::Designator(a), ExprKind::Designator(b)) => {
            matches!((&a.base, &b.base), (Base::Symbol(a), Base::Symbol(b)) if a == b)
                && a.parts.len() == b.parts.len()
                && a.parts.iter().zip(&b.parts).all(|(a, b)| is_same_part(a, b))
        }
        (ExprKind::Parentheses(x), ExprKind::Parentheses(y)) | (ExprKind::Convert(x), ExprKind::Convert(y)) => {
            a.ty == b.ty && is_same(x, y)
        }
        (ExprKind::Unary(op, x), ExprKind::Unary(other, y)) => op == other && is_same(x, y),
        (ExprKind::Binary(op, x1, x2), ExprKind::Binary(other, y1, y2)) => {
            op == other && is_same(x1, y1) && is_same(x2, y2)
        }
        (ExprKind::Intrinsic(x), ExprKind::Intrinsic(y)) => {
            x.id == y.id
                && x.id.is_pure()
                && x.args.len() == y.args.len()
                && x.args.iter().zip(&y.args).all(|(x, y)| is_same_optional(x.as_ref(), y.as_ref()))
        }
        _ => false,
    }
}

pub(crate) fn is_same_optional(a: Option<&Expr>, b: Option<&Expr>) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| is_same(a, b))
}

pub(crate) fn is_same_part(a: &Part, b: &Part) -> bool {
    match (a, b) {
        (Part::Component(a), Part::Component(b)) => a == b,
        (Part::Subscripts(a), Part::Subscripts(b)) => a.iter().zip(b).all(|(a, b)| is_same_subscript(a, b)),
        (Part::Substring { start, end }, Part::Substring { start: other_start, end: other_end }) => {
            is_same_optional(start.as_deref(), other_start.as_deref())
                && is_same_optional(end.as_deref(), other_end.as_deref())
        }
        (Part::Re, Part::Re) | (Part::Im, Part::Im) => true,
        _ => false,
    }
}

pub(crate) fn is_same_subscript(a: &Subscript, b: &Subscript) -> bool {
    match (a, b) {
        (Subscript::Scalar(a), Subscript::Scalar(b)) => is_same(a, b),
        (Subscript::Triplet { lower, upper, stride }, Subscript::Triplet { lower: l, upper: u, stride: s }) => {
            [(lower, l), (upper, u), (stride, s)].into_iter().all(|(a, b)| is_same_optional(a.as_deref(), b.as_deref()))
        }
        _ => false,
    }
}

/// An integer expression as another one, or none, plus a constant.
pub(crate) fn split_offset(expr: &Expr) -> (Option<&Expr>, i64) {
    match (&expr.kind, expr.as_i64()) {
        (_, Some(value)) => (None, value),
        (ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), left, right), _) => match right.as_i64() {
            Some(offset) => (Some(left), if *op == BinaryOp::Add { offset } else { offset.saturating_neg() }),
            None => (Some(expr), 0),
        },
        _ => (Some(expr), 0),
    }
}

/// Whether both are given, and the first is certainly the smaller.
pub(crate) fn is_less(a: Option<&Expr>, b: Option<&Expr>) -> bool {
    a.zip(b).is_some_and(|(a, b)| {
        let (a, a_offset) = split_offset(a);
        let (b, b_offset) = split_offset(b);
        is_same_optional(a, b) && a_offset < b_offset
    })
}

/// How much greater the second is than the first, if that is a small constant, as in `a(i - 1:i + 1)`.
pub(crate) fn constant_distance(a: Option<&Expr>, b: Option<&Expr>) -> Option<i64> {
    let (a, a_offset) = split_offset(a?);
    let (b, b_offset) = split_offset(b?);
    let distance = i32::try_from(b_offset.checked_sub(a_offset)?).ok()?;
    is_same_optional(a, b).then_some(distance.into())
}
