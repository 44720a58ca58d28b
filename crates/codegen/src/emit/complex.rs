//! Multiplication, division and modulus of complex values.

use ir::{Float, Type};

use super::Value;
use super::builder::FloatPredicate;
use super::function::{Body, Lowered};
use crate::platform::{Architecture, System};
use crate::{ComplexArithmetic, OptLevel};

type Pair<'c> = [Value<'c>; 2];

impl<'c> Body<'c, '_> {
    pub fn complex_product(&self, [xr, xi]: Pair<'c>, [yr, yi]: Pair<'c>) -> Pair<'c> {
        let b = &self.b;
        [b.fsub(b.fmul(xr, yr), b.fmul(xi, yi)), b.fadd(b.fmul(xr, yi), b.fmul(xi, yr))]
    }

    pub fn complex_quotient(&self, float: Float, x: Pair<'c>, y: Pair<'c>) -> Pair<'c> {
        let (platform, options) = (&self.unit.machine.platform, self.unit.options);
        match options.complex_arithmetic {
            ComplexArithmetic::Basic => self.schoolbook_quotient(x, y),
            ComplexArithmetic::Improved => self.smith_quotient(x, y),
            // In double precision nothing can overflow or underflow on the way.
            ComplexArithmetic::Full if float.size() < 8 => {
                let [x, y] = [x, y].map(|pair| pair.map(|part| self.resize(part, float, Float::F64)));
                self.schoolbook_quotient(x, y).map(|part| self.resize(part, Float::F64, float))
            }
            ComplexArithmetic::Full if platform.system == System::Cuda => self.smith_quotient(x, y),
            ComplexArithmetic::Full if float == Float::F64 && matches!(options.level, OptLevel::O2 | OptLevel::O3) => {
                let (usual, extreme) = (|| self.smith_quotient(x, y), || self.library_quotient(float, x, y));
                self.either(self.needs_no_scaling(x, y), usual, extreme)
            }
            ComplexArithmetic::Full => self.library_quotient(float, x, y),
        }
    }

    /// The support library's division: Smith's algorithm, with scaling at the ends of the range.
    fn library_quotient(&self, float: Float, x: Pair<'c>, y: Pair<'c>) -> Pair<'c> {
        let name = match float {
            Float::F80 => "__divxc3",
            Float::F128 if self.unit.machine.platform.architecture == Architecture::PowerPc64Le => "__divkc3",
            Float::F128 => "__divtc3",
            _ => "__divdc3",
        };
        let args = [x[0], x[1], y[0], y[1]].map(|part| (Type::Float(float), Lowered::Scalar(part)));
        let quotient = self.call_pure(name, Type::Complex(float), &args);
        [quotient.parts()[0], quotient.parts()[1]]
    }

    /// Whether every step of Smith's algorithm on these doubles stays far from overflow and underflow.
    fn needs_no_scaling(&self, x: Pair<'c>, y: Pair<'c>) -> Value<'c> {
        let b = &self.b;
        let [zero, least, greatest] = [0.0, 1e-70, 1e70].map(|limit| b.float(Float::F64, limit));
        let [xr, xi, yr, yi] = [x[0], x[1], y[0], y[1]].map(|part| b.fabs(part));
        let divisor = b.fadd(yr, yi);
        let is_not_tiny =
            |size| b.binary("llvm.or", b.fcmp(FloatPredicate::Gt, size, least), b.fcmp(FloatPredicate::Eq, size, zero));
        let is_not_huge = b.fcmp(FloatPredicate::Lt, b.fadd(b.fadd(xr, xi), divisor), greatest);
        let conditions =
            [xr, xi, yr, yi].map(is_not_tiny).into_iter().chain([b.fcmp(FloatPredicate::Gt, divisor, zero)]);
        conditions.fold(is_not_huge, |all, condition| b.binary("llvm.and", all, condition))
    }

    /// Computes only one of two values.
    fn either(&self, condition: Value<'c>, yes: impl Fn() -> Pair<'c>, no: impl Fn() -> Pair<'c>) -> Pair<'c> {
        let b = &self.b;
        let (join, result) = b.new_block(&[b.words.float_type(Float::F64); 2]);
        let ((no_block, _), (yes_block, _)) = (b.new_block(&[]), b.new_block(&[]));
        b.branch(condition, (yes_block, &[]), (no_block, &[]), &[]);
        b.block.set(yes_block);
        b.jump((join, &yes()));
        b.block.set(no_block);
        b.jump((join, &no()));
        b.block.set(join);
        [result[0], result[1]]
    }

    fn schoolbook_quotient(&self, [xr, xi]: Pair<'c>, [yr, yi]: Pair<'c>) -> Pair<'c> {
        let b = &self.b;
        let norm = b.fadd(b.fmul(yr, yr), b.fmul(yi, yi));
        [b.fadd(b.fmul(xr, yr), b.fmul(xi, yi)), b.fsub(b.fmul(xi, yr), b.fmul(xr, yi))].map(|part| b.fdiv(part, norm))
    }

    /// Divides through by the larger part of the divisor first.
    fn smith_quotient(&self, [xr, xi]: Pair<'c>, [yr, yi]: Pair<'c>) -> Pair<'c> {
        let b = &self.b;
        let swaps = b.fcmp(FloatPredicate::Lt, b.fabs(yr), b.fabs(yi));
        let order = |first, second| (b.select(swaps, second, first), b.select(swaps, first, second));
        let ((large, small), (p, q)) = (order(yr, yi), order(xr, xi));
        let ratio = b.fdiv(small, large);
        let divisor = b.fadd(b.fmul(small, ratio), large);
        let (minuend, subtrahend) = order(q, b.fmul(p, ratio));
        [b.fadd(b.fmul(q, ratio), p), b.fsub(minuend, subtrahend)].map(|part| b.fdiv(part, divisor))
    }

    pub fn modulus(&self, float: Float, re: Value<'c>, im: Value<'c>) -> Value<'c> {
        let (b, options) = (&self.b, self.unit.options);
        let root = |float, re, im| self.real_function("sqrt", float, &[b.fadd(b.fmul(re, re), b.fmul(im, im))]);
        if float.size() < 8 {
            let [re, im] = [re, im].map(|part| self.resize(part, float, Float::F64));
            self.resize(root(Float::F64, re, im), Float::F64, float)
        } else if options.complex_arithmetic == ComplexArithmetic::Basic {
            root(float, re, im)
        } else {
            self.real_function("hypot", float, &[re, im])
        }
    }
}
