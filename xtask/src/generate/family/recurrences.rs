//! Loops that read what other iterations write.

use super::loops::{Index, body, do_loop};
use crate::generate::choices::Choose;
use crate::generate::kernel::{Axis, Contents, Kernel, LARGEST_SAMPLE};
use crate::generate::value::{Category, Precedence, Type};

/// Each element is computed from one a constant distance away, which the loop has already passed or has not.
pub fn along_array(kernel: &mut Kernel) {
    let index = Index::new(kernel, Axis::N);
    let name = &index.name;
    let distance = kernel.pick(&[1, 1, 2, 3, 4, 5, 8, 17]);
    let (first, last, other) = match kernel.one_in(2) {
        true => (format!("1 + {distance}"), "n".to_owned(), format!("({name} - {distance})")),
        false => ("1".to_owned(), format!("n - {distance}"), format!("({name} + {distance})")),
    };
    let bounds = if kernel.one_in(3) { format!("{last}, {first}, -1") } else { format!("{first}, {last}") };
    kernel.line(format!("do {name} = {bounds}"));
    body(kernel, &index, |kernel| {
        let category = kernel.weighted(&[(5, Category::Real), (1, Category::Complex)]);
        let value = kernel.some_value(category);
        let output = kernel.output(value.ty, &[Axis::N]);
        let element = kernel.read(output, &format!("({name})"));
        let neighbour = kernel.read(output, &other);
        kernel.expect(output, value.estimate.or(element.estimate).fed_back(2, value.ty.epsilon()));
        kernel.line(format!("{element} = 0.3 * {neighbour} + {}", value.binding(Precedence::Product)));
    });
}

/// As in a triangular solve or a Gauss-Seidel sweep, the inner loop reads the array that the outer one writes.
pub fn substitution(kernel: &mut Kernel) {
    let outer = Index::new(kernel, Axis::M);
    let inner = Index::new(kernel, Axis::M);
    let (i, j) = (&outer.name, &inner.name);
    let ty = kernel.some_type(Category::Real);
    let output = kernel.output(ty, &[Axis::M]);
    let total = kernel.temporary(ty);
    let count = kernel.extent(Axis::M) + 1;
    do_loop(kernel, &outer, |kernel| {
        let value = kernel.some_value(Category::Real);
        kernel.line(format!("{total} = 0"));
        let bounds =
            kernel.pick(&[format!("1, {i} - 1"), format!("{i} + 1, m"), "1, m".to_owned(), "1, m / 2".to_owned()]);
        kernel.line(format!("do {j} = {bounds}"));
        kernel.block(|kernel| {
            inner.enter_within(&outer, kernel);
            let factor = kernel.input(ty, Contents::Signed);
            kernel.line(format!("{total} = {total} + {factor} * {}", kernel.read(output, &format!("({j})"))));
        });
        kernel.line("end do");
        let element = kernel.read(output, &format!("({i})"));
        kernel.expect(output, value.estimate.or(element.estimate).fed_back(count + 2, ty.epsilon()));
        kernel.line(format!("{element} = {value} - {total} / {}", 2.0 * LARGEST_SAMPLE * f64::from(count)));
    });
}

/// The values for which a guard holds are stored one after the other.
pub fn compression(kernel: &mut Kernel) {
    let index = Index::new(kernel, Axis::N);
    let counter = kernel.output(Type::integer(4), &[]);
    let count = kernel.read(counter, "");
    kernel.line(format!("{count} = 0"));
    do_loop(kernel, &index, |kernel| {
        let guard = kernel.guard();
        kernel.scope.known.push(guard.protected);
        let value = kernel.any_value();
        let output = kernel.output(value.ty, &[Axis::N]);
        kernel.expect(output, value.estimate);
        kernel.line(format!("if ({}) then", guard.condition));
        kernel.line(format!("  {count} = {count} + 1"));
        kernel.line(format!("  {} = {value}", kernel.read(output, &format!("({count})"))));
        kernel.line("end if");
    });
}
