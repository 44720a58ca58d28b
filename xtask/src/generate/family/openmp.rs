//! Loops and array statements under OpenMP directives.

use super::loops::{self, Index};
use super::{Table, some, whole_arrays};
use crate::generate::choices::Choose;
use crate::generate::kernel::{Axis, Kernel, Order};

const CONSTRUCTS: Table = &[(5, shared_loop), (2, collapsed_nest), (1, tasks), (1, workshare)];

const SCHEDULES: &[&str] = &["static", "static, 1", "static, 5", "dynamic", "dynamic, 9", "guided"];

pub fn kernel(kernel: &mut Kernel) {
    kernel.uses_openmp = true;
    kernel.scope.order = Order::Shared;
    kernel.weighted(CONSTRUCTS)(kernel);
}

/// Puts a directive before the statements that `fill` adds, with the clauses that they need.
fn directed(kernel: &mut Kernel, directive: &str, fill: impl FnOnce(&mut Kernel)) {
    let position = kernel.statements.len();
    fill(kernel);
    let clauses: String = kernel.clauses.drain(..).map(|clause| format!(" &\n!$omp {clause}")).collect();
    kernel.statements.insert(position, format!("!$omp {directive}{clauses}"));
}

fn loop_directive(kernel: &mut Kernel) -> String {
    match kernel.pick(&["parallel do", "parallel do", "parallel do simd", "simd"]) {
        "simd" => "simd".to_owned(),
        name => format!("{name} schedule({})", kernel.pick(SCHEDULES)),
    }
}

fn shared_loop(kernel: &mut Kernel) {
    let directive = loop_directive(kernel);
    let index = Index::new(kernel, Axis::N);
    directed(kernel, &directive, |kernel| match kernel.one_in(3) {
        true => loops::do_loop(kernel, &index, |kernel| loops::inner_loop(kernel, &index)),
        false => loops::do_loop(kernel, &index, loops::statements),
    });
}

fn collapsed_nest(kernel: &mut Kernel) {
    let directive = loop_directive(kernel) + " collapse(2)";
    let outer = Index::new(kernel, Axis::M);
    let inner = Index::new(kernel, Axis::N);
    directed(kernel, &directive, |kernel| {
        loops::do_loop(kernel, &outer, |kernel| {
            let control = inner.control(kernel);
            kernel.line(control);
            inner.enter_within(&outer, kernel);
            kernel.block(loops::statements);
            kernel.line("end do");
        });
    });
}

fn tasks(kernel: &mut Kernel) {
    let index = Index::new(kernel, Axis::N);
    let directive = format!("taskloop grainsize({})", kernel.pick(&[1, 4, 11]));
    kernel.line("!$omp parallel\n!$omp single");
    directed(kernel, &directive, |kernel| loops::do_loop(kernel, &index, loops::statements));
    kernel.line("!$omp end single\n!$omp end parallel");
}

fn workshare(kernel: &mut Kernel) {
    kernel.line("!$omp parallel workshare");
    some(kernel, 2, whole_arrays::construct);
    kernel.line("!$omp end parallel workshare");
}
