//! The intrinsic operations on scalars.

use ir::{Comparison, MathFn, Value};
use tree::{BinaryOp, Expr, ExprKind, Relation, Type, UnaryOp};

use crate::Lower;
use crate::value::{Scalar, number_type};

pub(crate) fn comparison(relation: Relation) -> Comparison {
    match relation {
        Relation::Eq => Comparison::Eq,
        Relation::Ne => Comparison::Ne,
        Relation::Lt => Comparison::Lt,
        Relation::Le => Comparison::Le,
        Relation::Gt => Comparison::Gt,
        Relation::Ge => Comparison::Ge,
    }
}

/// Whether a complex expression is known to have no imaginary part.
pub(super) fn is_real_valued(expr: &Expr) -> bool {
    matches!(expr.ty, Type::Complex(_))
        && match &expr.kind {
            ExprKind::Convert(operand) => !matches!(operand.ty, Type::Complex(_)),
            ExprKind::Constant(constant) => {
                matches!(&*constant.elements, [tree::Scalar::Complex(_, tree::Real(0))])
            }
            _ => false,
        }
}

/// The largest constant exponent of an integer that is multiplied out in line.
const LARGEST_EXPANDED_EXPONENT: i128 = 128;

impl Lower<'_> {
    pub fn convert(&mut self, ty: Type, value: &Scalar) -> Scalar {
        if let Type::Character(kind) = ty {
            return Scalar::Memory(self.convert_character(kind, value.place()));
        }
        let value = self.load(value);
        Scalar::Number(self.convert_number(number_type(ty), value))
    }

    pub fn unary(&mut self, op: UnaryOp, value: Value) -> Value {
        if let (UnaryOp::Negate, ty @ ir::Type::Int(_), true) = (op, self.b.ty(value), self.checks_overflow()) {
            let zero = self.b.zero(ty);
            return self.checked(ir::BinaryOp::WrappingSub, zero, value);
        }
        self.b.unary(if op == UnaryOp::Negate { ir::UnaryOp::Neg } else { ir::UnaryOp::Not }, value)
    }

    /// `ty` is the type of the left operand.
    pub fn binary(&mut self, op: BinaryOp, ty: Type, left: &Scalar, right: &Scalar) -> Scalar {
        use ir::BinaryOp as Ir;
        match (op, ty) {
            (BinaryOp::Concatenate, _) => {
                return Scalar::Memory(self.concatenate(&[left.place().clone(), right.place().clone()]));
            }
            (BinaryOp::Compare(relation), Type::Character(_)) => {
                return Scalar::Number(self.compare_characters(relation, left.place(), right.place()));
            }
            _ => {}
        }
        let (a, b) = (self.load(left), self.load(right));
        let is_integer = matches!(ty, Type::Integer(_));
        let wraps = is_integer && (self.options.wrapv || self.checks_overflow());
        Scalar::Number(match op {
            BinaryOp::Add if wraps => self.checked(Ir::WrappingAdd, a, b),
            BinaryOp::Add => self.b.add(a, b),
            BinaryOp::Subtract if wraps => self.checked(Ir::WrappingSub, a, b),
            BinaryOp::Subtract => self.b.sub(a, b),
            // Hash functions and random number generators count on products that wrap; subscripts never do.
            BinaryOp::Multiply if wraps || (is_integer && !self.frame.in_subscript) => {
                self.checked(Ir::WrappingMul, a, b)
            }
            BinaryOp::Multiply => self.b.mul(a, b),
            BinaryOp::Divide => {
                self.check_division(a, b);
                self.b.div(a, b)
            }
            BinaryOp::Power => self.power(a, b),
            BinaryOp::Compare(relation) => self.b.compare(comparison(relation), a, b),
            BinaryOp::And => self.b.and(a, b),
            BinaryOp::Or => self.b.or(a, b),
            BinaryOp::Neqv => self.b.binary(Ir::Xor, a, b),
            BinaryOp::Eqv => {
                let differs = self.b.binary(Ir::Xor, a, b);
                self.b.not(differs)
            }
            BinaryOp::Concatenate => unreachable!("handled above"),
        })
    }

    /// A complex value over a real one. The products with zero give zeros the signs that complex division does.
    pub fn divide_by_real(&mut self, dividend: &Scalar, divisor: &Scalar) -> Scalar {
        let (dividend, divisor) = (self.load(dividend), self.load(divisor));
        let b = &mut self.b;
        let [re, im, divisor] = [(ir::UnaryOp::Re, dividend), (ir::UnaryOp::Im, dividend), (ir::UnaryOp::Re, divisor)]
            .map(|(part, value)| b.unary(part, value));
        let zero = b.zero(b.ty(re));
        let ratio = b.math(MathFn::CopySign, &[zero, divisor]);
        let [re_zero, im_zero] = [re, im].map(|part| b.mul(part, ratio));
        let [re, im] = [b.add(im_zero, re), b.sub(im, re_zero)].map(|part| b.div(part, divisor));
        Scalar::Number(b.complex(re, im))
    }

    fn power(&mut self, base: Value, exponent: Value) -> Value {
        match (self.b.ty(base), self.b.ty(exponent), self.b.as_int(exponent)) {
            (_, _, Some(exponent @ 1..=LARGEST_EXPANDED_EXPONENT)) => self.multiply_out(base, exponent),
            (ir::Type::Int(_), ..) => self.integer_power(base, exponent),
            (_, ir::Type::Int(_), _) => self.b.math(MathFn::PowInt, &[base, exponent]),
            _ => self.b.math(MathFn::Pow, &[base, exponent]),
        }
    }

    /// One multiplication of a power.
    fn factor(&mut self, a: Value, b: Value) -> Value {
        match self.b.ty(a) {
            ir::Type::Int(_) => self.checked(ir::BinaryOp::WrappingMul, a, b),
            _ => self.b.mul(a, b),
        }
    }

    /// By squaring from the lowest bit, in the order in which a variable exponent is used.
    fn multiply_out(&mut self, base: Value, exponent: i128) -> Value {
        let (mut square, mut result) = (base, None);
        for bit in 0..=exponent.ilog2() {
            if bit > 0 {
                square = self.factor(square, square);
            }
            if exponent >> bit & 1 == 1 {
                result = Some(result.map_or(square, |result| self.factor(result, square)));
            }
        }
        result.expect("the exponent is positive")
    }

    fn integer_power(&mut self, base: Value, exponent: Value) -> Value {
        use ir::BinaryOp::{And, ShiftRightLogical};
        let (ty, exponent_type) = (self.b.ty(base), self.b.ty(exponent));
        let (zero, one) = (self.b.int(ty, 0), self.b.int(ty, 1));
        // A negative power is zero unless the base is 1 or -1, and then only its lowest bit counts.
        let is_negative = self.b.compare_int(Comparison::Lt, exponent, 0);
        let magnitude = self.b.unary(ir::UnaryOp::Abs, base);
        let is_large = self.b.compare(Comparison::Ne, magnitude, one);
        let vanishes = self.b.and(is_negative, is_large);
        let (first, parity) = (self.b.select(vanishes, zero, one), self.b.binary_int(And, exponent, 1));
        let bits = self.b.select(is_negative, parity, exponent);
        let [result, square, rest] = [first, base, bits].map(|value| self.b.variable(value));
        let has_bits = |lower: &mut Self| {
            let bits = lower.b.load(exponent_type, rest);
            lower.b.is_nonzero(bits)
        };
        self.repeat_while(has_bits, |lower| {
            let b = &mut lower.b;
            let (product, factor, bits) = (b.load(ty, result), b.load(ty, square), b.load(exponent_type, rest));
            let lowest = b.binary_int(And, bits, 1);
            let is_set = b.is_nonzero(lowest);
            let multiplier = b.select(is_set, factor, one);
            // The last square is not needed, and might overflow.
            let bits = b.binary_int(ShiftRightLogical, bits, 1);
            let is_last = b.is_zero(bits);
            let factor = b.select(is_last, one, factor);
            let next =
                [(result, lower.factor(product, multiplier)), (square, lower.factor(factor, factor)), (rest, bits)];
            next.into_iter().for_each(|(slot, value)| lower.b.store(slot, value));
        });
        self.b.load(ty, result)
    }
}
