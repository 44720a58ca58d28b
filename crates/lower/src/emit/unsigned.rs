//! The operations of UNSIGNED. Its values are the IR's integers, whose highest bit is then no sign.

use ir::{BinaryOp as Ir, Comparison, Type, Value};
use tree::{BinaryOp, Relation};

use super::Emitter;

impl Emitter<'_> {
    pub fn unsigned_operation(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        match op {
            BinaryOp::Add => self.b.binary(Ir::WrappingAdd, a, b),
            BinaryOp::Subtract => self.b.binary(Ir::WrappingSub, a, b),
            BinaryOp::Multiply => self.b.binary(Ir::WrappingMul, a, b),
            BinaryOp::Divide => {
                self.check_divisor(a, b);
                self.b.binary(Ir::UnsignedDiv, a, b)
            }
            BinaryOp::Power => {
                let one = self.b.int(self.b.ty(a), 1);
                self.power_by_squaring([one, a, b], |lower, a, b| lower.b.binary(Ir::WrappingMul, a, b))
            }
            BinaryOp::Compare(Relation::Eq) => self.b.compare(Comparison::Eq, a, b),
            BinaryOp::Compare(Relation::Ne) => self.b.compare(Comparison::Ne, a, b),
            BinaryOp::Compare(Relation::Lt) => self.b.compare(Comparison::UnsignedLt, a, b),
            BinaryOp::Compare(Relation::Le) => self.b.compare(Comparison::UnsignedLe, a, b),
            BinaryOp::Compare(Relation::Gt) => self.b.compare(Comparison::UnsignedLt, b, a),
            BinaryOp::Compare(Relation::Ge) => self.b.compare(Comparison::UnsignedLe, b, a),
            _ => unreachable!("not an operation on numbers"),
        }
    }

    pub fn unsigned_remainder(&mut self, a: Value, p: Value) -> Value {
        let quotient = self.unsigned_operation(BinaryOp::Divide, a, p);
        let multiple = self.b.binary(Ir::WrappingMul, quotient, p);
        self.b.binary(Ir::WrappingSub, a, multiple)
    }

    /// `next` if it has the relation to `best`, which is otherwise kept.
    pub fn unsigned_extreme(&mut self, better: Relation, best: Value, next: Value) -> Value {
        let is_better = self.unsigned_operation(BinaryOp::Compare(better), next, best);
        self.b.select(is_better, next, best)
    }

    pub fn convert_from_unsigned(&mut self, to: Type, value: Value) -> Value {
        let Type::Int(bits) = self.b.ty(value) else { unreachable!("an unsigned value") };
        match to {
            Type::Int(wanted) if wanted > bits => self.b.zero_extend(to, value),
            Type::Int(_) => self.b.convert(to, value),
            Type::Complex(float) => {
                let re = self.convert_from_unsigned(Type::Float(float), value);
                self.convert_number(to, re)
            }
            _ if bits < 128 => {
                let wide = self.b.zero_extend(Type::Int(2 * bits), value);
                self.b.convert(to, wide)
            }
            // Half of a large value is rounded as the whole is, if it shows whether the lost bit was set.
            _ => {
                let is_large = self.b.compare_int(Comparison::Lt, value, 0);
                let half = self.b.binary_int(Ir::ShiftRightLogical, value, 1);
                let lowest = self.b.binary_int(Ir::And, value, 1);
                let half = self.b.or(half, lowest);
                let signed = self.b.select(is_large, half, value);
                let real = self.b.convert(to, signed);
                let zero = self.b.zero(to);
                let other_half = self.b.select(is_large, real, zero);
                self.b.add(real, other_half)
            }
        }
    }

    pub fn convert_to_unsigned(&mut self, to: Type, value: Value) -> Value {
        match (self.b.ty(value), to) {
            (Type::Complex(float), _) => {
                let re = self.convert_number(Type::Float(float), value);
                self.convert_to_unsigned(to, re)
            }
            (Type::Float(_), Type::Int(bits @ ..128)) => {
                let wide = self.b.convert(Type::Int(2 * bits), value);
                self.b.convert(to, wide)
            }
            // The highest bit is taken off before the conversion, and put back after it.
            (from @ Type::Float(_), _) => {
                let highest = self.b.int(to, i128::MIN);
                let negated = self.b.convert(from, highest);
                let limit = self.b.unary(ir::UnaryOp::Neg, negated);
                let is_large = self.b.compare(Comparison::Ge, value, limit);
                let [no_real, no_bits] = [from, to].map(|ty| self.b.zero(ty));
                let offset = self.b.select(is_large, negated, no_real);
                let rest = self.b.add(value, offset);
                let rest = self.b.convert(to, rest);
                let highest = self.b.select(is_large, highest, no_bits);
                self.b.or(rest, highest)
            }
            _ => self.b.convert(to, value),
        }
    }
}
