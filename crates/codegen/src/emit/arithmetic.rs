//! Operations on integers and floats, comparisons and conversions.

use std::cmp::Ordering;

use ir::{BinaryOp, Comparison, Float, Type, UnaryOp};
use melior::dialect::llvm::r#type::r#struct;
use melior::ir::ValueLike;

use super::Value;
use super::builder::{FloatPredicate, IntPredicate};
use super::function::{Body, Lowered};
use super::vocabulary::float_width;
use crate::OptLevel;

impl<'c> Body<'c, '_> {
    pub fn unary(&self, op: UnaryOp, ty: Type, value: Lowered<'c>) -> Lowered<'c> {
        let b = &self.b;
        let a = value.scalar();
        let is_floating = matches!(ty, Type::Float(_) | Type::Complex(_));
        let zero_is_defined = || [("is_zero_poison", b.words.integer(b.words.int_type(1), 0))];
        let negate = || b.binary("llvm.sub", b.int(a.r#type(), 0), a);
        Lowered::Scalar(match (op, ty) {
            (UnaryOp::Parentheses, _) if is_floating && self.unit.options.fast_math.reassociate => {
                return value.map(|part| b.float_intrinsic("arithmetic.fence", &[part]));
            }
            (UnaryOp::Parentheses, _) => return value,
            (UnaryOp::Neg, _) if is_floating => return value.map(|part| b.fneg(part)),
            (UnaryOp::Neg, _) => negate(),
            (UnaryOp::Freeze, _) => b.cast("llvm.freeze", a, a.r#type()),
            (UnaryOp::Unlikely, _) => b.compute("llvm.intr.expect", &[a, b.int(a.r#type(), 0)], a.r#type(), &[]),
            (UnaryOp::Not, _) => b.binary_int("llvm.xor", a, -1),
            (UnaryOp::Abs, Type::Complex(float)) => self.modulus(float, a, value.parts()[1]),
            (UnaryOp::Abs, Type::Float(_)) => b.fabs(a),
            (UnaryOp::Abs, _) => b.select(b.icmp_zero(IntPredicate::Lt, a), negate(), a),
            (UnaryOp::Re, _) => a,
            (UnaryOp::Im, _) => value.parts()[1],
            (UnaryOp::LeadingZeros, _) => b.compute("llvm.intr.ctlz", &[a], a.r#type(), &zero_is_defined()),
            (UnaryOp::TrailingZeros, _) => b.compute("llvm.intr.cttz", &[a], a.r#type(), &zero_is_defined()),
            (UnaryOp::CountOnes, _) => b.compute("llvm.intr.ctpop", &[a], a.r#type(), &[]),
        })
    }

    pub fn binary(&self, op: BinaryOp, ty: Type, x: Lowered<'c>, y: Lowered<'c>) -> Lowered<'c> {
        match (op, ty, x, y) {
            (BinaryOp::Complex, ..) => Lowered::Complex([x.scalar(), y.scalar()]),
            (BinaryOp::Mul, _, Lowered::Complex(x), Lowered::Complex(y)) => {
                Lowered::Complex(self.complex_product(x, y))
            }
            (BinaryOp::Div, Type::Complex(float), Lowered::Complex(x), Lowered::Complex(y)) => {
                Lowered::Complex(self.complex_quotient(float, x, y))
            }
            (_, Type::Float(float) | Type::Complex(float), ..) => {
                Lowered::build(ty, |part| self.float_binary(op, float, x.parts()[part], y.parts()[part]))
            }
            _ => Lowered::Scalar(self.int_binary(op, x.scalar(), y.scalar())),
        }
    }

    fn float_binary(&self, op: BinaryOp, float: Float, x: Value<'c>, y: Value<'c>) -> Value<'c> {
        let b = &self.b;
        match op {
            BinaryOp::Add => b.fadd(x, y),
            BinaryOp::UnorderedAdd => b.fadd_in_any_order(x, y),
            BinaryOp::Sub => b.fsub(x, y),
            BinaryOp::Mul => b.fmul(x, y),
            BinaryOp::Div => b.fdiv(x, y),
            BinaryOp::Rem => self.real_remainder(float, x, y),
            BinaryOp::Min => b.extreme(FloatPredicate::Lt, x, y),
            BinaryOp::Max => b.extreme(FloatPredicate::Gt, x, y),
            _ => unreachable!("{op:?} does not take floats"),
        }
    }

    fn int_binary(&self, op: BinaryOp, x: Value<'c>, y: Value<'c>) -> Value<'c> {
        let b = &self.b;
        let name = match op {
            BinaryOp::Add | BinaryOp::UnorderedAdd | BinaryOp::WrappingAdd => "llvm.add",
            BinaryOp::Sub | BinaryOp::WrappingSub => "llvm.sub",
            BinaryOp::Mul | BinaryOp::WrappingMul => "llvm.mul",
            BinaryOp::Div => "llvm.sdiv",
            BinaryOp::UnsignedDiv => "llvm.udiv",
            BinaryOp::Rem => "llvm.srem",
            BinaryOp::And => "llvm.and",
            BinaryOp::Or => "llvm.or",
            BinaryOp::Xor => "llvm.xor",
            BinaryOp::ShiftLeft => "llvm.shl",
            BinaryOp::ShiftRightLogical => "llvm.lshr",
            BinaryOp::ShiftRightArithmetic => "llvm.ashr",
            BinaryOp::Min => return b.select(b.icmp(IntPredicate::Lt, x, y), x, y),
            BinaryOp::Max => return b.select(b.icmp(IntPredicate::Gt, x, y), x, y),
            BinaryOp::MulOverflows => {
                let flag = b.words.int_type(1);
                let both = r#struct(b.words.context, &[x.r#type(), flag], false);
                return b.extract(b.compute("llvm.intr.smul.with.overflow", &[x, y], both, &[]), 1, flag);
            }
            BinaryOp::Complex => unreachable!("{op:?} does not take integers"),
        };
        if matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul) && !self.unit.options.wrap_integers {
            return b.binary_without_overflow(name, x, y);
        }
        b.binary(name, x, y)
    }

    pub fn compare(&self, comparison: Comparison, ty: Type, x: Lowered<'c>, y: Lowered<'c>) -> Value<'c> {
        let b = &self.b;
        let (int, float) = match comparison {
            Comparison::Eq => (IntPredicate::Eq, FloatPredicate::Eq),
            Comparison::Ne => (IntPredicate::Ne, FloatPredicate::Ne),
            Comparison::Lt => (IntPredicate::Lt, FloatPredicate::Lt),
            Comparison::Le => (IntPredicate::Le, FloatPredicate::Le),
            Comparison::Gt => (IntPredicate::Gt, FloatPredicate::Gt),
            Comparison::Ge => (IntPredicate::Ge, FloatPredicate::Ge),
            Comparison::UnsignedLt => (IntPredicate::UnsignedLt, FloatPredicate::Lt),
            Comparison::UnsignedLe => (IntPredicate::UnsignedLe, FloatPredicate::Le),
        };
        let part = |index: usize| b.fcmp(float, x.parts()[index], y.parts()[index]);
        match ty {
            Type::Complex(_) => {
                b.binary(if comparison == Comparison::Eq { "llvm.and" } else { "llvm.or" }, part(0), part(1))
            }
            Type::Float(_) => part(0),
            _ => b.icmp(int, x.scalar(), y.scalar()),
        }
    }

    pub fn select(&self, ty: Type, condition: Value<'c>, x: Lowered<'c>, y: Lowered<'c>) -> Lowered<'c> {
        Lowered::build(ty, |part| self.b.select(condition, x.parts()[part], y.parts()[part]))
    }

    /// For complex types, converts one part.
    pub fn convert(&self, value: Value<'c>, from: Type, to: Type) -> Value<'c> {
        let b = &self.b;
        let cast = |name| b.cast(name, value, b.words.ty(to));
        match (from, to) {
            _ if from == to => value,
            (Type::Bool, _) => cast("llvm.zext"),
            (Type::Int(from), Type::Int(to)) => cast(if from < to { "llvm.sext" } else { "llvm.trunc" }),
            (Type::Int(_), _) => cast("llvm.sitofp"),
            // Out of range the result is poison, which would spread further than a wrong number.
            (_, Type::Int(_)) if self.unit.options.level != OptLevel::O0 => {
                b.cast("llvm.freeze", cast("llvm.fptosi"), b.words.ty(to))
            }
            (_, Type::Int(_)) => cast("llvm.fptosi"),
            (Type::Float(from) | Type::Complex(from), Type::Float(to) | Type::Complex(to)) => {
                self.resize(value, from, to)
            }
            _ => unreachable!("{from} does not convert to {to}"),
        }
    }

    pub fn resize(&self, value: Value<'c>, from: Float, to: Float) -> Value<'c> {
        let cast = |name| self.b.cast(name, value, self.b.words.float_type(to));
        match float_width(from).cmp(&float_width(to)) {
            _ if from == to => value,
            // The other format is always single.
            _ if self.unit.machine.platform.is_mingw && [from, to].contains(&Float::F16) => {
                self.resize_half_for_mingw(value, from)
            }
            Ordering::Less => cast("llvm.fpext"),
            _ => cast("llvm.fptrunc"),
        }
    }

    pub fn bitcast(&self, value: Value<'c>, from: Type, to: Type) -> Value<'c> {
        let b = &self.b;
        let ty = self.b.words.ty(to);
        match (from, to) {
            (Type::Ptr, _) => b.cast("llvm.ptrtoint", value, ty),
            (_, Type::Ptr) => b.cast("llvm.inttoptr", value, ty),
            (Type::Float(Float::F80), _) => {
                b.cast("llvm.zext", b.cast("llvm.bitcast", value, b.words.int_type(80)), ty)
            }
            (_, Type::Float(Float::F80)) => {
                b.cast("llvm.bitcast", b.cast("llvm.trunc", value, b.words.int_type(80)), ty)
            }
            _ => b.cast("llvm.bitcast", value, ty),
        }
    }
}
