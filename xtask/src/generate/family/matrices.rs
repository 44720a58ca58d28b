//! MATMUL, from sizes that are unrolled to those that go to the blocked kernel.

use crate::generate::choices::Choose;
use crate::generate::kernel::{Access, Axis, Kernel, Scope};
use crate::generate::value::{Category, Type, Value};

pub fn product(kernel: &mut Kernel) {
    let category = kernel.weighted(&[(5, Category::Real), (1, Category::Integer), (1, Category::Complex)]);
    let matrix = Axis::N.by(Axis::M);
    let (left, right, result) = kernel.weighted(&[
        (3, (matrix, Axis::M.by(Axis::M), matrix)),
        (1, (matrix, Axis::M.alone(), Axis::N.alone())),
        (1, (Axis::N.alone(), matrix, Axis::M.alone())),
    ]);
    let count = kernel.extent(right[0]);
    let left = factor(kernel, category, left);
    let right = factor(kernel, category, right);
    let term = left.times(&right);
    let output = kernel.output(term.ty, result);
    kernel.expect(output, term.estimate.summed(count, term.ty.epsilon()).undetermined());
    kernel.line(format!("{} = matmul({left}, {right})", kernel.read(output, "")));
}

fn factor(kernel: &mut Kernel, category: Category, axes: &'static [Axis]) -> Value {
    let is_transposed = axes.len() == 2 && kernel.one_in(3);
    let stored = if is_transposed { axes[1].by(axes[0]) } else { axes };
    let scope = Scope { accesses: vec![Access::new(stored, "")], is_scalar: false, ..Scope::scalar() };
    let depth = kernel.pick(&[0, 0, 1]);
    let mut value = kernel.within(scope, |kernel| kernel.expression(category, depth));
    if category == Category::Integer {
        value = value.converted(Type::integer(4));
    }
    if is_transposed { Value::primary(format!("transpose({value})"), value.ty, value.estimate) } else { value }
}
