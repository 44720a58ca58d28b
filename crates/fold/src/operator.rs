//! The intrinsic operations.

use std::cmp::Ordering;

use source::Span;
use tree::{BinaryOp, Constant, Expr, Kind, Relation, Scalar, Type, UnaryOp};

use super::real::complex::Complex;
use super::real::{Float, elementary};
use super::{Context, text, unsigned};

/// The low bits of a value, as an integer of this kind.
pub(super) fn wrap(value: i128, kind: Kind) -> i128 {
    let unused = 128 - 8 * u32::from(kind);
    (value << unused) >> unused
}

pub(super) fn huge(kind: Kind) -> i128 {
    i128::MAX >> (128 - 8 * u32::from(kind))
}

/// A constant as an operand of floating-point arithmetic.
pub(crate) trait Operand {
    fn float(&self, kind: Kind) -> Option<Float>;

    /// Of a real too.
    fn complex(&self, kind: Kind) -> Option<Complex>;
}

impl Operand for Scalar {
    fn float(&self, kind: Kind) -> Option<Float> {
        if let Scalar::Real(value) = self { Some(Float::new(kind, *value)) } else { None }
    }

    fn complex(&self, kind: Kind) -> Option<Complex> {
        match self {
            Scalar::Complex(re, im) => Some(Complex { re: Float::new(kind, *re), im: Float::new(kind, *im) }),
            _ => self.float(kind).map(Complex::from_real),
        }
    }
}

impl Context<'_> {
    /// An integer result, with a warning if it does not fit its kind.
    pub(super) fn integer_result(&mut self, result: (i128, bool), kind: Kind, what: &str, span: Span) -> Scalar {
        let (value, overflowed) = result;
        let wrapped = wrap(value, kind);
        if overflowed || wrapped != value {
            self.warn(span, format!("{what} overflows INTEGER({kind})"));
        }
        Scalar::Integer(wrapped)
    }

    /// Warns if an infinity or a NaN has come from operands that were neither.
    pub(super) fn check_reals(&mut self, results: &[Float], operands: &[Float], ty: Type, what: &str, span: Span) {
        if results.iter().all(|result| result.is_finite()) || operands.iter().any(|operand| !operand.is_finite()) {
            return;
        }
        let problem = match results.iter().any(|result| result.is_nan()) {
            true => "is not a number".to_owned(),
            false => format!("overflows {}", text::type_name(self.program, ty)),
        };
        self.warn(span, format!("{what} {problem}"));
    }
}

pub(super) fn unary(context: &mut Context, op: UnaryOp, operand: &Expr, span: Span) -> Option<Constant> {
    let operand = operand.as_constant()?;
    let kind = operand.ty.kind()?;
    operand.try_map(operand.ty, |value| match (op, value) {
        (UnaryOp::Not, _) => Some(Scalar::logical(!value.as_logical()?)),
        (_, Scalar::Integer(value)) => Some(context.integer_result(value.overflowing_neg(), kind, "negation", span)),
        (_, Scalar::Unsigned(value)) => Some(Scalar::unsigned(value.wrapping_neg(), kind)),
        (_, Scalar::Real(_)) => Some((-value.float(kind)?).into()),
        _ => Some((-value.complex(kind)?).into()),
    })
}

pub(super) fn binary(
    context: &mut Context,
    op: BinaryOp,
    left: &Expr,
    right: &Expr,
    ty: Type,
    span: Span,
) -> Option<Constant> {
    let left = left.as_constant()?;
    let right = right.as_constant()?;
    let shaped = if left.dimensions.is_empty() { right } else { left };
    if !right.dimensions.is_empty() && !right.dimensions.iter().map(|d| d.extent).eq(shaped.extents()) {
        return None;
    }
    let length = if op == BinaryOp::Concatenate { left.length + right.length } else { 0 };
    context.allow_size(&[length], span)?;
    let elements = (0..shaped.elements.len())
        .map(|index| apply(context, op, left.ty, left.broadcast(index)?, right.broadcast(index)?, span))
        .collect::<Option<Vec<_>>>()?;
    Some(Constant::array(ty, length, &shaped.extents(), elements))
}

/// One operation on scalars. `ty` is the type of the left operand.
pub(super) fn apply(
    context: &mut Context,
    op: BinaryOp,
    ty: Type,
    left: &Scalar,
    right: &Scalar,
    span: Span,
) -> Option<Scalar> {
    let what = match op {
        BinaryOp::Compare(relation) => return Some(Scalar::logical(holds(relation, compare(ty, left, right)))),
        BinaryOp::And => return Some(Scalar::logical(left.as_logical()? & right.as_logical()?)),
        BinaryOp::Or => return Some(Scalar::logical(left.as_logical()? | right.as_logical()?)),
        BinaryOp::Eqv => return Some(Scalar::logical(left.as_logical()? == right.as_logical()?)),
        BinaryOp::Neqv => return Some(Scalar::logical(left.as_logical()? != right.as_logical()?)),
        BinaryOp::Concatenate => return Some(Scalar::Character([left.as_text()?, right.as_text()?].concat().into())),
        BinaryOp::Add => "addition",
        BinaryOp::Subtract => "subtraction",
        BinaryOp::Multiply => "multiplication",
        BinaryOp::Divide => "division",
        BinaryOp::Power => "exponentiation",
    };
    let kind = ty.kind()?;
    if let (Scalar::Integer(left), Scalar::Integer(right)) = (left, right) {
        let Some(result) = integer_arithmetic(op, *left, *right) else {
            context.warn(span, if op == BinaryOp::Divide { "division by zero" } else { "zero to a negative power" });
            return None;
        };
        return Some(context.integer_result(result, kind, what, span));
    }
    if let (Scalar::Unsigned(left), Scalar::Unsigned(right)) = (left, right) {
        let result = unsigned::arithmetic(op, *left, *right);
        if result.is_none() {
            context.warn(span, "division by zero");
        }
        return Some(Scalar::unsigned(result?, kind));
    }
    let x = left.complex(kind)?;
    let exponent = right.as_integer();
    let y = if exponent.is_some() { x } else { right.complex(kind)? };
    if op == BinaryOp::Power && exponent.is_none() {
        context.allow_evaluation()?;
    }
    let is_real = matches!(ty, Type::Real(_));
    let result = match (op, exponent) {
        (BinaryOp::Power, Some(exponent)) if is_real => Complex::from_real(elementary::integer_power(x.re, exponent)),
        (BinaryOp::Power, None) if is_real => Complex::from_real(elementary::power(x.re, y.re)),
        (BinaryOp::Power, Some(exponent)) => x.integer_power(exponent)?,
        (BinaryOp::Power, None) => x.power(y)?,
        _ if is_real => Complex::from_real(arithmetic(op, x.re, y.re)),
        _ => arithmetic(op, x, y),
    };
    if op == BinaryOp::Divide && y.is_zero() {
        context.warn(span, "division by zero");
    } else {
        context.check_reals(&[result.re, result.im], &[x.re, x.im, y.re, y.im], ty, what, span);
    }
    Some(if is_real { result.re.into() } else { result.into() })
}

fn arithmetic<T>(op: BinaryOp, x: T, y: T) -> T
where
    T: std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<Output = T> + std::ops::Div<Output = T>,
{
    match op {
        BinaryOp::Add => x + y,
        BinaryOp::Subtract => x - y,
        BinaryOp::Multiply => x * y,
        _ => x / y,
    }
}

/// The wrapped result and whether it overflowed. None for a division by zero.
fn integer_arithmetic(op: BinaryOp, left: i128, right: i128) -> Option<(i128, bool)> {
    Some(match op {
        BinaryOp::Add => left.overflowing_add(right),
        BinaryOp::Subtract => left.overflowing_sub(right),
        BinaryOp::Multiply => left.overflowing_mul(right),
        BinaryOp::Divide if right == 0 => return None,
        BinaryOp::Divide => left.overflowing_div(right),
        _ => match (left, right) {
            (0, ..0) => return None,
            (_, 0) | (1, _) => (1, false),
            (-1, _) => (if right % 2 == 0 { 1 } else { -1 }, false),
            (0, _) | (_, ..0) => (0, false),
            _ => left.overflowing_pow(u32::try_from(right).unwrap_or(u32::MAX)),
        },
    })
}

/// None if the values are unordered: a NaN, or complex or logical values that differ.
pub fn compare(ty: Type, left: &Scalar, right: &Scalar) -> Option<Ordering> {
    let kind = ty.kind()?;
    match (left, right) {
        (Scalar::Integer(left), Scalar::Integer(right)) => Some(left.cmp(right)),
        (Scalar::Unsigned(left), Scalar::Unsigned(right)) => Some(left.cmp(right)),
        (Scalar::Real(_), _) => left.float(kind)?.partial_cmp(&right.float(kind)?),
        (Scalar::Character(left), Scalar::Character(right)) => {
            let at = |text: &[u32], index: usize| text.get(index).copied().unwrap_or(Scalar::BLANK);
            let mut orders = (0..left.len().max(right.len())).map(|index| at(left, index).cmp(&at(right, index)));
            Some(orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal))
        }
        (Scalar::Logical(_), _) => (left.as_logical()? == right.as_logical()?).then_some(Ordering::Equal),
        _ => (left.complex(kind)? == right.complex(kind)?).then_some(Ordering::Equal),
    }
}

fn holds(relation: Relation, order: Option<Ordering>) -> bool {
    let Some(order) = order else { return relation == Relation::Ne };
    match relation {
        Relation::Eq => order.is_eq(),
        Relation::Ne => order.is_ne(),
        Relation::Lt => order.is_lt(),
        Relation::Le => order.is_le(),
        Relation::Gt => order.is_gt(),
        Relation::Ge => order.is_ge(),
    }
}
