//! Multiplication, division and modulus of complex values.

use ir::Float;

use super::Value;
use super::function::Body;
use crate::ComplexArithmetic;

type Pair<'c> = [Value<'c>; 2];

impl<'c> Body<'c, '_> {
    pub fn complex_product(&self, [xr, xi]: Pair<'c>, [yr, yi]: Pair<'c>) -> Pair<'c> {
        let b = &self.b;
        [b.fsub(b.fmul(xr, yr), b.fmul(xi, yi)), b.fadd(b.fmul(xr, yi), b.fmul(xi, yr))]
    }

    pub fn complex_quotient(&self, float: Float, x: Pair<'c>, y: Pair<'c>) -> Pair<'c> {
        match self.unit.options.complex_arithmetic {
            ComplexArithmetic::Basic => self.schoolbook_quotient(x, y),
            ComplexArithmetic::Improved => self.smith_quotient(float, x, y),
            // In double precision nothing can overflow or underflow on the way.
            ComplexArithmetic::Full if float.size() < 8 => {
                let [x, y] = [x, y].map(|pair| pair.map(|part| self.resize(part, float, Float::F64)));
                self.schoolbook_quotient(x, y).map(|part| self.resize(part, Float::F64, float))
            }
            // Support libraries differ in how much of the range their division covers, and some targets have none.
            ComplexArithmetic::Full => {
                let (x, _, undo_x) = self.scaled(float, x);
                let (y, undo_y, _) = self.scaled(float, y);
                let undo = self.b.fmul(undo_x, undo_y);
                self.smith_quotient(float, x, y).map(|part| self.b.fmul(part, undo))
            }
        }
    }

    /// Moves a value away from the ends of the range. Also gives the power of two that did it, and its reciprocal.
    fn scaled(&self, float: Float, z: Pair<'c>) -> (Pair<'c>, Value<'c>, Value<'c>) {
        let b = &self.b;
        let format = float.format();
        let place = format.stored_bits.cast_signed();
        let bias = format.bias();
        let power =
            |exponent: i32| b.constant(b.words.float_type(float), b.words.float_bits(float, format.exact(1, exponent)));
        let [re, im] = z.map(|part| b.fabs(part));
        let size = b.select_float(self.is_smaller(float, im, re), re, im);
        let is_huge = self.is_smaller(float, power(bias - 2), size);
        let is_tiny = self.is_smaller(float, size, power(2 * place - bias));
        let [factor, reciprocal] = [1, -1]
            .map(|sign| b.select(is_huge, power(-2 * sign), b.select(is_tiny, power(2 * place * sign), power(0))));
        (z.map(|part| b.fmul(part, factor)), factor, reciprocal)
    }

    fn schoolbook_quotient(&self, [xr, xi]: Pair<'c>, [yr, yi]: Pair<'c>) -> Pair<'c> {
        let b = &self.b;
        let norm = b.fadd(b.fmul(yr, yr), b.fmul(yi, yi));
        [b.fadd(b.fmul(xr, yr), b.fmul(xi, yi)), b.fsub(b.fmul(xi, yr), b.fmul(xr, yi))].map(|part| b.fdiv(part, norm))
    }

    /// Divides through by the larger part of the divisor first.
    fn smith_quotient(&self, float: Float, [xr, xi]: Pair<'c>, [yr, yi]: Pair<'c>) -> Pair<'c> {
        let b = &self.b;
        let swaps = self.is_smaller(float, b.fabs(yr), b.fabs(yi));
        let order = |first, second| (b.select(swaps, second, first), b.select(swaps, first, second));
        let (large, small) = order(yr, yi);
        let (p, q) = order(xr, xi);
        let ratio = b.fdiv(small, large);
        let divisor = b.fadd(b.fmul(small, ratio), large);
        let (minuend, subtrahend) = order(q, b.fmul(p, ratio));
        [b.fadd(b.fmul(q, ratio), p), b.fsub(minuend, subtrahend)].map(|part| b.fdiv(part, divisor))
    }

    pub fn modulus(&self, float: Float, re: Value<'c>, im: Value<'c>) -> Value<'c> {
        let b = &self.b;
        let options = self.unit.options;
        let root = |float, re, im| self.real_function("sqrt", float, &[b.fadd(b.fmul(re, re), b.fmul(im, im))]);
        if float.size() < 8 {
            let [re, im] = [re, im].map(|part| self.resize(part, float, Float::F64));
            self.resize(root(Float::F64, re, im), Float::F64, float)
        } else if options.complex_arithmetic == ComplexArithmetic::Basic {
            root(float, re, im)
        } else if float == Float::F64 {
            // A power of two keeps the squares in range, and changes no digit.
            let power = |exponent| b.float(float, 2f64.powi(exponent));
            let [x, y] = [re, im].map(|part| b.fabs(part));
            let size = b.select_float(self.is_smaller(float, y, x), x, y);
            let is_huge = self.is_smaller(float, power(500), size);
            let is_tiny = self.is_smaller(float, size, power(-450));
            let [factor, reciprocal] =
                [600, -600].map(|up| b.select(is_huge, power(-up), b.select(is_tiny, power(up), power(0))));
            b.fmul(root(float, b.fmul(x, factor), b.fmul(y, factor)), reciprocal)
        } else {
            self.real_function("hypot", float, &[re, im])
        }
    }
}
