//! The intrinsic operations on scalars.

use ir::{BinaryOp as Ir, Comparison, MathFn, Value};
use tree::{BinaryOp, Relation, Type, UnaryOp};

use super::Memory;
use super::access::Scalar;
use crate::query::number_type;

pub(super) fn comparison(relation: Relation) -> Comparison {
    match relation {
        Relation::Eq => Comparison::Eq,
        Relation::Ne => Comparison::Ne,
        Relation::Lt => Comparison::Lt,
        Relation::Le => Comparison::Le,
        Relation::Gt => Comparison::Gt,
        Relation::Ge => Comparison::Ge,
    }
}

impl Memory<'_> {
    pub fn convert(&mut self, from: Type, to: Type, value: &Scalar) -> Scalar {
        if let Type::Character(kind) = to {
            return Scalar::Memory(self.convert_character(kind, value.place()));
        }
        let value = self.load(value);
        Scalar::Number(match (from, to) {
            (Type::Unsigned(_), _) => self.convert_from_unsigned(number_type(to), value),
            (_, Type::Unsigned(_)) => self.convert_to_unsigned(number_type(to), value),
            _ => self.convert_number(number_type(to), value),
        })
    }

    /// `ty` is the type of the operand.
    pub fn unary_operation(&mut self, op: UnaryOp, ty: Type, value: Value) -> Value {
        match op {
            // It wraps around, so there is no overflow to check or to assume away.
            UnaryOp::Negate if ty.is_unsigned() => self.b.unary(ir::UnaryOp::Neg, value),
            _ => self.unary(op, value),
        }
    }

    /// `ty` is the type of the left operand.
    pub fn binary(&mut self, op: BinaryOp, ty: Type, left: &Scalar, right: &Scalar) -> Scalar {
        match (op, ty) {
            (BinaryOp::Concatenate, _) => {
                return Scalar::Memory(self.concatenate(&[left.place().clone(), right.place().clone()]));
            }
            (BinaryOp::Compare(relation), Type::Character(_)) => {
                return Scalar::Number(self.compare_characters(relation, left.place(), right.place()));
            }
            _ => {}
        }
        let a = self.load(left);
        let b = self.load(right);
        if ty.is_unsigned() {
            return Scalar::Number(self.unsigned_operation(op, a, b));
        }
        let is_integer = matches!(ty, Type::Integer(_));
        let wraps = is_integer && (self.options.wrapv || self.checks_overflow());
        Scalar::Number(match op {
            BinaryOp::Add if wraps => self.checked(Ir::WrappingAdd, a, b),
            BinaryOp::Add => self.b.add(a, b),
            BinaryOp::Subtract if wraps => self.checked(Ir::WrappingSub, a, b),
            BinaryOp::Subtract => self.b.sub(a, b),
            // Hash functions and random number generators count on products that wrap.
            BinaryOp::Multiply if is_integer => self.checked(Ir::WrappingMul, a, b),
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
        let dividend = self.load(dividend);
        let divisor = self.load(divisor);
        let b = &mut self.b;
        let [re, im, divisor] = [(ir::UnaryOp::Re, dividend), (ir::UnaryOp::Im, dividend), (ir::UnaryOp::Re, divisor)]
            .map(|(part, value)| b.unary(part, value));
        let zero = b.zero(b.ty(re));
        let ratio = b.math(MathFn::CopySign, &[zero, divisor]);
        let [re_zero, im_zero] = [re, im].map(|part| b.mul(part, ratio));
        let [re, im] = [b.add(im_zero, re), b.sub(im, re_zero)].map(|part| b.div(part, divisor));
        Scalar::Number(b.complex(re, im))
    }

    /// A product of integers in a subscript, which no program means to wrap.
    pub fn index_product(&mut self, a: Value, b: Value) -> Value {
        if self.options.wrapv || self.checks_overflow() {
            self.checked(ir::BinaryOp::WrappingMul, a, b)
        } else {
            self.b.mul(a, b)
        }
    }
}
