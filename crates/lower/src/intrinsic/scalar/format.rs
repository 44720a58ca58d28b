//! The formats of reals: their constants, and their bits.

use ir::{BinaryOp, Builder, Comparison, Float, Type, Value};

#[derive(Clone, Copy)]
pub struct Format {
    pub float: Float,
    /// DIGITS.
    pub precision: i32,
    /// MAXEXPONENT.
    pub max_exponent: i32,
}

/// A real taken apart. The order of magnitudes as integers is that of absolute values, with the NaNs last.
#[derive(Clone, Copy)]
pub struct Parts {
    pub format: Format,
    pub negative: Value,
    /// The biased exponent, and then the significand without its leading bit, even where the format stores that.
    pub magnitude: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

impl Sign {
    pub fn minus_if(is_negative: bool) -> Sign {
        if is_negative { Sign::Minus } else { Sign::Plus }
    }
}

impl Format {
    pub fn new(float: Float) -> Format {
        let model = float.format().model();
        Format { float, precision: model.digits, max_exponent: model.max_exponent }
    }

    pub fn of_type(ty: Type) -> Format {
        match ty {
            Type::Float(float) | Type::Complex(float) => Format::new(float),
            _ => unreachable!("{ty:?} is not real"),
        }
    }

    pub fn of(b: &Builder, value: Value) -> Format {
        Format::of_type(b.ty(value))
    }

    pub fn ty(self) -> Type {
        Type::Float(self.float)
    }

    /// The integer type of the same size.
    pub fn integer(self) -> Type {
        Type::Int(8 * self.float.size() as u8)
    }

    /// MINEXPONENT.
    pub fn min_exponent(self) -> i32 {
        3 - self.max_exponent
    }

    pub fn fraction_bits(self) -> i32 {
        self.precision - 1
    }

    pub fn tiny_magnitude(self) -> i128 {
        1 << self.fraction_bits()
    }

    pub fn infinite_magnitude(self) -> i128 {
        i128::from(2 * self.max_exponent - 1) << self.fraction_bits()
    }

    /// The least magnitude of a quiet NaN.
    pub fn quiet_magnitude(self) -> i128 {
        self.infinite_magnitude() | self.tiny_magnitude() >> 1
    }

    fn sign_bit(self) -> u128 {
        if self.float == Float::F80 { 1 << 79 } else { 1 << (8 * self.float.size() - 1) }
    }

    pub fn constant(self, b: &mut Builder, sign: Sign, magnitude: i128) -> Value {
        let is_negative = sign == Sign::Minus;
        let mut bits = magnitude.cast_unsigned();
        if self.float == Float::F80 {
            let exponent = bits >> 63;
            bits = exponent << 64 | u128::from(exponent != 0) << 63 | bits & ((1 << 63) - 1);
        }
        b.float_bits(self.float, if is_negative { bits | self.sign_bit() } else { bits })
    }

    /// The magnitude nearest to `significand * 2^exponent`, which is zero or in the normal range.
    pub fn magnitude(self, significand: u128, exponent: i32) -> i128 {
        let Some(top) = significand.checked_ilog2() else { return 0 };
        let doubled = (significand << (127 - top)) >> (127 - self.precision);
        // The leading bit of the significand adds one to the exponent.
        let biased = exponent + top as i32 + self.max_exponent - 2;
        (i128::from(biased) << self.fraction_bits()) + doubled.div_ceil(2).cast_signed()
    }

    pub fn scaled(self, b: &mut Builder, significand: u128, exponent: i32) -> Value {
        self.constant(b, Sign::Plus, self.magnitude(significand, exponent))
    }

    pub fn whole(self, b: &mut Builder, value: i32) -> Value {
        self.constant(b, Sign::minus_if(value < 0), self.magnitude(value.unsigned_abs().into(), 0))
    }

    pub fn huge(self, b: &mut Builder, sign: Sign) -> Value {
        self.constant(b, sign, self.infinite_magnitude() - 1)
    }

    pub fn infinity(self, b: &mut Builder, sign: Sign) -> Value {
        self.constant(b, sign, self.infinite_magnitude())
    }

    pub fn nan(self, b: &mut Builder) -> Value {
        self.constant(b, Sign::Plus, self.quiet_magnitude())
    }
}

impl Parts {
    pub fn of(b: &mut Builder, x: Value) -> Parts {
        let format = Format::of(b, x);
        let bits = b.bitcast(format.integer(), x);
        let sign = b.binary_int(BinaryOp::And, bits, format.sign_bit().cast_signed());
        let mut magnitude = b.binary_int(BinaryOp::And, bits, (format.sign_bit() - 1).cast_signed());
        if format.float == Float::F80 {
            let exponent = b.binary_int(BinaryOp::ShiftRightLogical, magnitude, 64);
            let exponent = b.binary_int(BinaryOp::ShiftLeft, exponent, 63);
            let fraction = b.binary_int(BinaryOp::And, magnitude, i64::MAX.into());
            magnitude = b.or(exponent, fraction);
        }
        Parts { format, negative: b.is_nonzero(sign), magnitude }
    }

    pub fn assemble(self, b: &mut Builder) -> Value {
        let Parts { format, negative, magnitude: mut bits } = self;
        if format.float == Float::F80 {
            let exponent = b.binary_int(BinaryOp::ShiftRightLogical, bits, 63);
            let is_normal = b.is_nonzero(exponent);
            let leading = b.convert(format.integer(), is_normal);
            let high = b.binary_int(BinaryOp::ShiftLeft, exponent, 1);
            let high = b.or(high, leading);
            let high = b.binary_int(BinaryOp::ShiftLeft, high, 63);
            let fraction = b.binary_int(BinaryOp::And, bits, i64::MAX.into());
            bits = b.or(high, fraction);
        }
        let signed = b.binary_int(BinaryOp::Or, bits, format.sign_bit().cast_signed());
        let bits = b.select(negative, signed, bits);
        b.bitcast(format.ty(), bits)
    }

    /// An integer that orders numbers as their values do.
    pub fn rank(self, b: &mut Builder) -> Value {
        let negated = b.unary(ir::UnaryOp::Neg, self.magnitude);
        b.select(self.negative, negated, self.magnitude)
    }

    pub fn is_zero(self, b: &mut Builder) -> Value {
        b.is_zero(self.magnitude)
    }

    /// Zero or subnormal.
    pub fn is_below_tiny(self, b: &mut Builder) -> Value {
        b.compare_int(Comparison::Lt, self.magnitude, self.format.tiny_magnitude())
    }

    pub fn is_finite(self, b: &mut Builder) -> Value {
        b.compare_int(Comparison::Lt, self.magnitude, self.format.infinite_magnitude())
    }

    pub fn is_nan(self, b: &mut Builder) -> Value {
        b.compare_int(Comparison::Gt, self.magnitude, self.format.infinite_magnitude())
    }
}
