//! The functions of the maths library, for every format, and powers with an integer exponent.

use ir::{BinaryOp, Float, MathFn, Type};
use melior::ir::ValueLike;

use super::builder::{FloatPredicate, IntPredicate};
use super::function::{Body, Lowered};
use super::vocabulary::float_width;
use super::{Value, mingw};
use crate::OptLevel;
use crate::platform::{Architecture, System};

/// Those that every back end has as instructions or can call. LLVM folds and vectorises its intrinsics.
const EXACT_INTRINSICS: &[&str] = &["sqrt", "floor", "ceil", "trunc", "round", "rint", "copysign", "fma"];
const LIBRARY_INTRINSICS: &[&str] =
    &["exp", "log", "log10", "pow", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh"];

/// C's name for the function of doubles.
fn c_name(function: MathFn) -> &'static str {
    match function {
        MathFn::Sqrt => "sqrt",
        MathFn::Exp => "exp",
        MathFn::Log => "log",
        MathFn::Log10 => "log10",
        MathFn::Pow | MathFn::PowInt => "pow",
        MathFn::Sin => "sin",
        MathFn::Cos => "cos",
        MathFn::Tan => "tan",
        MathFn::Asin => "asin",
        MathFn::Acos => "acos",
        MathFn::Atan => "atan",
        MathFn::Atan2 => "atan2",
        MathFn::Sinh => "sinh",
        MathFn::Cosh => "cosh",
        MathFn::Tanh => "tanh",
        MathFn::Asinh => "asinh",
        MathFn::Acosh => "acosh",
        MathFn::Atanh => "atanh",
        MathFn::Hypot => "hypot",
        MathFn::Erf => "erf",
        MathFn::Erfc => "erfc",
        MathFn::Gamma => "tgamma",
        MathFn::LogGamma => "lgamma",
        MathFn::BesselJ0 => "j0",
        MathFn::BesselJ1 => "j1",
        MathFn::BesselY0 => "y0",
        MathFn::BesselY1 => "y1",
        MathFn::BesselJn => "jn",
        MathFn::BesselYn => "yn",
        MathFn::Scale => "scalbn",
        MathFn::Floor => "floor",
        MathFn::Ceil => "ceil",
        MathFn::Trunc => "trunc",
        MathFn::Round => "round",
        MathFn::Rint => "rint",
        MathFn::CopySign => "copysign",
        MathFn::NextAfter => "nextafter",
        MathFn::Remainder => "remainder",
        MathFn::Fma => "fma",
    }
}

fn is_bessel(name: &str) -> bool {
    matches!(name, "j0" | "j1" | "jn" | "y0" | "y1" | "yn")
}

impl<'c> Body<'c, '_> {
    pub fn math(&self, function: MathFn, ty: Type, args: &[ir::Value]) -> Lowered<'c> {
        let mut typed: Vec<_> = args.iter().map(|&arg| (self.ty(arg), self.operand(arg, ty))).collect();
        match function {
            MathFn::PowInt => {
                return match self.as_int(args[1]) {
                    Some(exponent) => self.constant_power(ty, typed[0].1, exponent),
                    None => self.variable_power(ty, typed[0].1, typed[1].1.scalar()),
                };
            }
            MathFn::BesselJn | MathFn::BesselYn => typed.reverse(),
            _ => {}
        }
        self.library_function(c_name(function), ty, &typed)
    }

    pub fn real_function(&self, name: &str, float: Float, args: &[Value<'c>]) -> Value<'c> {
        let args: Vec<_> = args.iter().map(|&arg| (Type::Float(float), Lowered::Scalar(arg))).collect();
        self.library_function(name, Type::Float(float), &args).scalar()
    }

    /// Compares two reals that are not negative without signaling. They have the order of their bits, with NaNs last.
    pub fn is_smaller(&self, float: Float, x: Value<'c>, y: Value<'c>) -> Value<'c> {
        let bits = |real| self.b.cast("llvm.bitcast", real, self.b.words.int_type(float_width(float)));
        self.b.icmp(IntPredicate::Lt, bits(x), bits(y))
    }

    /// `fmod` takes a step for each bit of the quotient. A quotient of zero is usual, and so are whole numbers.
    pub fn real_remainder(&self, float: Float, x: Value<'c>, y: Value<'c>) -> Value<'c> {
        if self.unit.options.level == OptLevel::O0 || !matches!(float, Float::F32 | Float::F64) {
            return self.real_function("fmod", float, &[x, y]);
        }
        let b = &self.b;
        let ty = x.r#type();
        let int = self.b.words.int_type(64);
        let (done, result) = b.new_block(&[ty]);
        let [general, whole, in_range, not_less] = [(); 4].map(|()| b.new_block(&[]).0);
        let dividend = b.fabs(x);
        let divisor = b.fabs(y);
        let is_below = |left, right| self.is_smaller(float, left, right);
        let is_finite = is_below(divisor, b.float(float, f64::INFINITY));
        b.branch(b.binary("llvm.and", is_below(dividend, divisor), is_finite), (done, &[x]), (not_less, &[]), &[]);

        b.block.set(not_less);
        let is_small = b.binary("llvm.and", is_below(dividend, b.float(float, 2f64.powi(63))), is_finite);
        let fits = b.binary("llvm.and", is_small, is_below(b.float(float, 0.5), divisor));
        b.branch(fits, (in_range, &[]), (general, &[]), &[]);

        b.block.set(in_range);
        let [(n, is_n), (d, is_d)] = [dividend, divisor].map(|real| {
            let integer = b.cast("llvm.fptosi", real, int);
            (integer, b.fcmp(FloatPredicate::Eq, b.cast("llvm.sitofp", integer, ty), real))
        });
        b.branch(b.binary("llvm.and", is_n, is_d), (whole, &[]), (general, &[]), &[]);

        b.block.set(whole);
        let rest = b.cast("llvm.sitofp", b.binary("llvm.urem", n, d), ty);
        b.jump((done, &[b.float_intrinsic("copysign", &[rest, x])]));
        b.block.set(general);
        b.jump((done, &[self.real_function("fmod", float, &[x, y])]));
        b.block.set(done);
        result[0]
    }

    fn library_function(&self, name: &str, ty: Type, args: &[(Type, Lowered<'c>)]) -> Lowered<'c> {
        let platform = &self.unit.machine.platform;
        let (float, prefix) = match ty {
            Type::Complex(float) => (float, "c"),
            Type::Float(float) => (float, ""),
            _ => unreachable!("{name} does not give {ty}"),
        };
        // These C libraries have Bessel functions only for doubles.
        let lacks_single = is_bessel(name) && matches!(platform.system, System::Darwin | System::Windows);
        let wider = match float {
            Float::F32 if lacks_single => Some(Float::F64),
            _ => mingw::wider_format(name, ty).filter(|_| platform.is_mingw),
        };
        if let Some(wider) = wider {
            let wide = if prefix.is_empty() { Type::Float(wider) } else { Type::Complex(wider) };
            let widen = |&(from, arg): &(Type, Lowered<'c>)| match from == ty {
                true => (wide, arg.map(|part| self.resize(part, float, wider))),
                false => (from, arg),
            };
            let args: Vec<_> = args.iter().map(widen).collect();
            return self.library_function(name, wide, &args).map(|part| self.resize(part, wider, float));
        }
        if let Some(own) = mingw::replacement(name, ty).filter(|_| platform.is_mingw) {
            return self.call_pure(&own, ty, args);
        }

        let is_intrinsic =
            EXACT_INTRINSICS.contains(&name) || (LIBRARY_INTRINSICS.contains(&name) && platform.system != System::Cuda);
        if prefix.is_empty() && is_intrinsic && (float != Float::F128 || name == "copysign") {
            let args: Vec<_> = args.iter().map(|(_, arg)| arg.scalar()).collect();
            return Lowered::Scalar(self.b.float_intrinsic(name, &args));
        }
        let suffix = match (float, platform.architecture) {
            (Float::F32, _) => "f",
            // libquadmath has them.
            (Float::F128, _) if platform.is_mingw => "q",
            (Float::F128, Architecture::X86_64 | Architecture::PowerPc64Le) => "f128",
            (Float::F80 | Float::F128, _) => "l",
            _ => "",
        };
        let name = match platform.system {
            System::Cuda if prefix.is_empty() => format!("__nv_{name}{suffix}"),
            System::Windows if is_bessel(name) && float == Float::F64 || (name, suffix) == ("hypot", "f") => {
                format!("_{name}{suffix}")
            }
            _ => format!("{prefix}{name}{suffix}"),
        };
        self.call_pure(&name, ty, args)
    }

    fn unity(&self, ty: Type) -> Lowered<'c> {
        let (Type::Float(float) | Type::Complex(float)) = ty else { unreachable!("{ty} has no powers") };
        Lowered::build(ty, |part| self.b.float(float, [1.0, 0.0][part]))
    }

    fn constant_power(&self, ty: Type, base: Lowered<'c>, exponent: i128) -> Lowered<'c> {
        let mut square = base;
        let mut rest = exponent.unsigned_abs();
        let mut power = None;
        while rest != 0 {
            if rest % 2 == 1 {
                power = Some(power.map_or(square, |power| self.binary(BinaryOp::Mul, ty, power, square)));
            }
            rest /= 2;
            if rest != 0 {
                square = self.binary(BinaryOp::Mul, ty, square, square);
            }
        }
        match power {
            None => self.unity(ty),
            Some(power) if exponent < 0 => self.binary(BinaryOp::Div, ty, self.unity(ty), power),
            Some(power) => power,
        }
    }

    /// The same multiplications as [`Body::constant_power`] does, in a loop over the bits of the exponent.
    fn variable_power(&self, ty: Type, base: Lowered<'c>, exponent: Value<'c>) -> Lowered<'c> {
        let b = &self.b;
        let types: Vec<_> = base.parts().iter().map(ValueLike::r#type).collect();
        let gather = |parts: &[Value<'c>]| Lowered::build(ty, |part| parts[part]);
        let (done, result) = b.new_block(&types);
        let (invert, _) = b.new_block(&[]);
        let (finish, power) = b.new_block(&types);
        let (step, state) = b.new_block(&[&types[..], &types, &[exponent.r#type()]].concat());

        let is_odd = |rest| b.cast("llvm.trunc", rest, b.words.int_type(1));
        let next = |power: Lowered<'c>, square: Lowered<'c>, rest| {
            let rest = b.binary_int("llvm.lshr", rest, 1);
            let state = [power.parts(), square.parts(), &[rest]].concat();
            b.branch(b.icmp_zero(IntPredicate::Ne, rest), (step, &state), (finish, power.parts()), &[]);
        };
        let magnitude = self.unary(ir::UnaryOp::Abs, Type::I64, Lowered::Scalar(exponent)).scalar();
        next(self.select(ty, is_odd(magnitude), base, self.unity(ty)), base, magnitude);

        b.block.set(step);
        let so_far = gather(&state);
        let square = gather(&state[types.len()..]);
        let rest = state[2 * types.len()];
        let square = self.binary(BinaryOp::Mul, ty, square, square);
        next(self.select(ty, is_odd(rest), self.binary(BinaryOp::Mul, ty, so_far, square), so_far), square, rest);

        b.block.set(finish);
        b.branch(b.icmp_zero(IntPredicate::Lt, exponent), (invert, &[]), (done, &power), &[]);
        b.block.set(invert);
        b.jump((done, self.binary(BinaryOp::Div, ty, self.unity(ty), gather(&power)).parts()));
        b.block.set(done);
        gather(&result)
    }
}
