//! An array assignment that reads its own variable, a constant distance away.

use crate::generate::choices::Choose;
use crate::generate::join;
use crate::generate::kernel::{Access, Axis, Kernel, Scope};
use crate::generate::value::{Category, Value};

/// The interior of a dimension: so many elements are left out at each end.
struct Interior {
    axis: Axis,
    below: i32,
    above: i32,
}

impl Interior {
    fn shifted(&self, shift: i32) -> String {
        format!("{}:{}{:+}", 1 + self.below + shift, self.axis.name(), shift - self.above)
    }
}

pub fn kernel(kernel: &mut Kernel) {
    let axes = kernel.pick(&[Axis::N.alone(), Axis::N.by(Axis::M), Axis::M.by(Axis::N)]);
    let interior = |&axis: &Axis| Interior { axis, below: kernel.rng().i32(0..=2), above: kernel.rng().i32(0..=2) };
    let interiors: Vec<Interior> = axes.iter().map(interior).collect();
    let centre = format!("({})", join(interiors.iter().map(|interior| interior.shifted(0))));
    let ty = kernel.some_type(Category::Real);
    let output = kernel.output(ty, axes);
    let neighbour = |kernel: &mut Kernel| {
        let section = |interior: &Interior| interior.shifted(kernel.rng().i32(-interior.below..=interior.above));
        let subscripts = format!("({})", join(interiors.iter().map(section)));
        kernel.read(output, &subscripts)
    };
    let mut value = neighbour(kernel);
    for _ in 0..kernel.rng().u32(..4) {
        let combined = kernel.optional(|kernel| kernel.pick(&[Value::plus, Value::minus])(&value, &neighbour(kernel)));
        value = combined.unwrap_or(value);
    }
    let known = vec![neighbour(kernel)];
    let scope = Scope { accesses: vec![Access::new(axes, &centre)], known, is_scalar: false, ..Scope::scalar() };
    kernel.within(scope, |kernel| {
        let value = value.plus(&kernel.operand(Category::Real, 2));
        let text = kernel.assignment(output, &value);
        kernel.line(text);
    });
}
