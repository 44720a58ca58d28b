//! Multiplication, division and modulus of complex values.

use ir::{Float, Type};

use super::Value;
use super::builder::FloatPredicate;
use super::function::{Body, Lowered};
use crate::ComplexArithmetic;
use crate::platform::{Architecture, System};

type Pair<'c> = [Value<'c>; 2];

impl<'c> Body<'c, '_> {
    pub fn complex_product(&self, [xr, xi]: Pair<'c>, [yr, yi]: Pair<'c>) -> Pair<'c> {
        let b = &self.b;
        [b.fsub(b.fmul(xr, yr), b.fmul(xi, yi)), b.fadd(b.fmul(xr, yi), b.fmul(xi, yr))]
    }

    pub fn complex_quotient(&self, float: Float, x: Pair<'c>, y: Pair<'c>) -> Pair<'c> {
        let platform = &self.unit.machine.platform;
        match self.unit.options.complex_arithmetic {
            ComplexArithmetic::Basic => self.schoolbook_quotient(x, y),
            ComplexArithmetic::Improved => self.smith_quotient(x, y),
            // In double precision nothing can overflow or underflow on the way.
            ComplexArithmetic::Full if float.size() < 8 => {
                let [x, y] = [x, y].map(|pair| pair.map(|part| self.resize(part, float, Float::F64)));
                self.schoolbook_quotient(x, y).map(|part| self.resize(part, Float::F64, float))
            }
            ComplexArithmetic::Full if platform.system == System::Cuda => self.smith_quotient(x, y),
            ComplexArithmetic::Full => {
                let name = match float {
                    Float::F80 => "__divxc3",
                    Float::F128 if platform.architecture == Architecture::PowerPc64Le => "__divkc3",
                    Float::F128 => "__divtc3",
                    _ => "__divdc3",
                };
                let args = [x[0], x[1], y[0], y[1]].map(|part| (Type::Float(float), Lowered::Scalar(part)));
                let quotient = self.call_pure(name, Type::Complex(float), &args);
                [quotient.parts()[0], quotient.parts()[1]]
            }
        }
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
        self.real_function("hypot", float, &[re, im])
    }
}
