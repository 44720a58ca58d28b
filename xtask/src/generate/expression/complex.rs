//! Operations with a complex result, and the parts of one.

use super::{Operation, called, elementary, merged};
use crate::generate::choices::Choose;
use crate::generate::estimate::Estimate;
use crate::generate::kernel::{Contents, Kernel, SMALLEST_SAMPLE};
use crate::generate::value::{Category, Type, Value};

pub const OPERATIONS: &[(usize, Operation)] = &[
    (2, |kernel, a, depth| a.plus(&second(kernel, depth))),
    (2, |kernel, a, depth| a.minus(&second(kernel, depth))),
    (5, |kernel, a, depth| a.times(&second(kernel, depth))),
    (3, |kernel, a, _| a.over(&kernel.input(a.ty, Contents::Positive), SMALLEST_SAMPLE)),
    (2, |_, a, _| Value::primary(format!("conjg({a})"), a.ty, a.estimate)),
    (1, |kernel, a, _| a.converted(kernel.some_type(Category::Complex))),
    (2, times_assembled),
    (2, function),
    (1, merged),
    (1, called),
];

fn second(kernel: &mut Kernel, depth: u32) -> Value {
    let category = kernel.pick(&[Category::Complex, Category::Complex, Category::Real]);
    kernel.operand(category, depth)
}

fn times_assembled(kernel: &mut Kernel, a: &Value, depth: u32) -> Value {
    let re = kernel.operand(Category::Real, depth);
    let im = kernel.operand(Category::Real, depth);
    let estimate = re.estimate.absolute().plus(im.estimate.absolute(), a.ty.epsilon());
    a.times(&Value::primary(format!("cmplx({re}, {im}, {})", a.ty.kind), a.ty, estimate))
}

/// These have no branch cut, and neither they nor their derivatives exceed EXP of the modulus.
fn function(kernel: &mut Kernel, a: &Value, _: u32) -> Value {
    let argument = a.limited(6.0);
    let bound = argument.estimate.magnitude().exp();
    let image = Estimate { error: bound * argument.estimate.error, ..Estimate::exact(-bound, bound) };
    let name = kernel.pick(&["exp", "sin", "cos"]);
    Value::primary(format!("{name}({argument})"), a.ty, elementary::from_library(image, a.ty))
}

pub fn part(kernel: &mut Kernel, whole: &Value) -> Value {
    let ty = Type::real(whole.ty.kind);
    let name = kernel.pick(&["real", "aimag", "abs"]);
    let estimate = if name == "abs" { elementary::from_library(whole.estimate.absolute(), ty) } else { whole.estimate };
    Value::primary(format!("{name}({whole})"), ty, estimate)
}
