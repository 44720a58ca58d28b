//! Operations with an integer result. None overflows.

use super::{Operation, called, merged};
use crate::generate::choices::Choose;
use crate::generate::estimate::Estimate;
use crate::generate::kernel::{Contents, Kernel};
use crate::generate::value::{Category, Precedence, Type, Value};

pub const OPERATIONS: &[(usize, Operation)] = &[
    (3, |kernel, a, depth| arithmetic(kernel, a, depth, Value::plus)),
    (2, |kernel, a, depth| arithmetic(kernel, a, depth, Value::minus)),
    (3, |kernel, a, depth| arithmetic(kernel, a, depth, Value::times)),
    (3, by_constant),
    (1, |_, a, _| a.absolute()),
    (1, |_, a, _| a.negated()),
    (2, extreme),
    (2, bitwise),
    (1, shifted),
    (3, plus_rounded),
    (2, merged),
    (1, called),
];

/// Small kinds are kept as long as the result fits.
fn fitting(a: &Value, operation: impl Fn(&Value) -> Value) -> Value {
    let result = operation(a);
    let fits = result.estimate.magnitude() < 2_f64.powi(8 * i32::from(result.ty.kind) - 1);
    if fits { result } else { operation(&a.converted(Type::integer(4))) }
}

fn arithmetic(kernel: &mut Kernel, a: &Value, depth: u32, operation: fn(&Value, &Value) -> Value) -> Value {
    let b = kernel.operand(Category::Integer, depth);
    fitting(a, |a| operation(a, &b))
}

fn by_constant(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    let divisor = Value::constant(kernel.pick(&[2.0, 3.0, 4.0, 7.0]), a.ty);
    divided(kernel, a, &divisor)
}

/// A quotient or remainder. The divisor is not zero.
pub fn divided(kernel: &mut Kernel, a: &Value, divisor: &Value) -> Value {
    let name = kernel.pick(&["/", "/", "mod", "modulo"]);
    let either = a.either(divisor, |a, b| format!("{name}({a}, {b})"));
    let estimate = either.estimate.symmetric();
    if name == "/" {
        let text = format!("{} / {divisor}", a.binding(Precedence::Product));
        return Value::new(text, Precedence::Product, either.ty, estimate);
    }
    either.between(estimate.low, estimate.high)
}

fn extreme(kernel: &mut Kernel, a: &Value, depth: u32) -> Value {
    let name = kernel.pick(&["max", "min"]);
    a.either(&kernel.operand(Category::Integer, depth), |a, b| format!("{name}({a}, {b})"))
}

/// The operands are not negative, since the standard leaves the bits of negative numbers open.
fn bitwise(kernel: &mut Kernel, a: &Value, depth: u32) -> Value {
    let name = kernel.pick(&["iand", "ior", "ieor"]);
    let b = kernel.operand(Category::Integer, depth).absolute();
    fitting(a, |a| {
        let result = a.absolute().either(&b, |a, b| format!("{name}({a}, {b})"));
        result.between(0.0, 2.0 * result.estimate.high)
    })
}

fn shifted(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    let count = kernel.input(Type::integer(4), Contents::Signed);
    let estimate = Estimate::exact(0.0, a.estimate.magnitude() * count.estimate.high.exp2());
    fitting(a, |a| Value::primary(format!("ishft({}, {count})", a.absolute()), a.ty, estimate))
}

fn plus_rounded(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    let ty = kernel.some_type(Category::Real);
    let real = kernel.input(ty, Contents::Signed);
    let whole = rounded(kernel, &real);
    fitting(a, |a| a.plus(&whole))
}

/// Of an exact real whose range has whole bounds.
pub fn rounded(kernel: &mut Kernel, real: &Value) -> Value {
    let name = kernel.pick(&["int", "nint", "floor", "ceiling"]);
    let ty = kernel.some_type(Category::Integer);
    Value::primary(format!("{name}({real}, {})", ty.kind), ty, real.estimate)
}
