//! The families of kernels. A new one is a function that adds statements to a kernel, and a row in the table.

mod aliases;
mod growth;
mod loops;
mod matrices;
mod nests;
mod openmp;
mod recurrences;
mod recursion;
mod scalars;
mod sections;
mod stencils;
mod structures;
mod whole_arrays;

use super::choices::Choose;
use super::kernel::Kernel;

/// Ways to add statements, with their weights.
type Table = &'static [(usize, fn(&mut Kernel))];

const FAMILIES: Table = &[
    (12, |kernel| some(kernel, 3, whole_arrays::construct)),
    (7, |kernel| some(kernel, 2, loops::single)),
    (4, loops::nest),
    (14, nests::kernel),
    (2, |kernel| some(kernel, 6, scalars::statement)),
    (2, recurrences::along_array),
    (1, recurrences::substitution),
    (1, recurrences::compression),
    (2, stencils::kernel),
    (1, matrices::product),
    (1, recursion::kernel),
    (3, openmp::kernel),
    (2, aliases::kernel),
    (1, growth::kernel),
    (1, structures::kernel),
    (3, sections::kernel),
];

pub fn fill(kernel: &mut Kernel) {
    kernel.weighted(FAMILIES)(kernel);
}

/// Adds from one to `most` statements.
fn some(kernel: &mut Kernel, most: u32, add: impl Fn(&mut Kernel)) {
    for _ in 0..kernel.rng().u32(1..=most) {
        kernel.optional(&add);
    }
}
