//! Operations with a real result.

use super::{Operation, called, complex, elementary, merged};
use crate::generate::choices::Choose;
use crate::generate::kernel::{Contents, Kernel};
use crate::generate::value::{Category, Precedence, Type, Value};

pub const OPERATIONS: &[(usize, Operation)] = &[
    (4, |kernel, a, depth| a.plus(&second(kernel, depth))),
    (3, |kernel, a, depth| a.minus(&second(kernel, depth))),
    (5, |kernel, a, depth| a.times(&second(kernel, depth))),
    (4, quotient),
    (10, elementary::function),
    (2, elementary::power),
    (2, whole_power),
    (1, |_, a, _| a.negated()),
    (1, |_, a, _| a.absolute()),
    (2, |kernel, a, _| a.converted(kernel.some_type(Category::Real))),
    (2, extreme),
    (1, with_sign),
    (1, rounded),
    (2, merged),
    (1, called),
    (1, unseen),
];

/// The other operand of an arithmetic operator, now and then from another type.
fn second(kernel: &mut Kernel, depth: u32) -> Value {
    match kernel.rng().u32(..16) {
        0 | 1 => kernel.operand(Category::Integer, depth),
        2 => {
            let whole = kernel.expression(Category::Complex, depth);
            complex::part(kernel, &whole)
        }
        _ => kernel.operand(Category::Real, depth),
    }
}

fn quotient(kernel: &mut Kernel, a: &Value, depth: u32) -> Value {
    let divisor = match kernel.one_in(2) {
        true => kernel.input(a.ty, Contents::Positive),
        false => elementary::made_positive(&kernel.operand(Category::Real, depth)),
    };
    let least = divisor.estimate.least();
    if least > 0.0 { a.over(&divisor, least) } else { a.clone() }
}

fn whole_power(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    let base = a.limited(10.0);
    let exponent = kernel.pick(&[2, 2, 3, 4, 5]);
    let product = (1..exponent).fold(base.estimate, |product, _| product.times(base.estimate, a.ty.epsilon()));
    // Higher powers can be multiplied out in several ways.
    let estimate = if exponent == 2 { product.between(0.0, product.high) } else { product.undetermined() };
    Value::new(format!("{}**{exponent}", base.binding(Precedence::Primary)), Precedence::Power, a.ty, estimate)
}

fn extreme(kernel: &mut Kernel, a: &Value, depth: u32) -> Value {
    let name = kernel.pick(&["max", "min"]);
    a.either(&kernel.operand(Category::Real, depth), |a, b| format!("{name}({a}, {b})"))
}

fn with_sign(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    let sign = kernel.input(a.ty, Contents::Signed);
    Value::primary(format!("sign({a}, {sign})"), a.ty, a.estimate.symmetric())
}

fn rounded(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    if !a.estimate.is_exact() {
        return a.clone();
    }
    let estimate = a.estimate.between(a.estimate.low.floor(), a.estimate.high.ceil());
    Value::primary(format!("{}({a})", kernel.pick(&["aint", "anint"])), a.ty, estimate)
}

/// Through a function in another file.
fn unseen(_: &mut Kernel, a: &Value, _: u32) -> Value {
    let argument = a.converted(Type::real(8));
    Value::primary(format!("unseen({argument})"), argument.ty, argument.estimate)
}
