//! DO loops and nests of them.

use super::{scalars, some};
use crate::generate::choices::Choose;
use crate::generate::expression::LARGEST_VALUE;
use crate::generate::kernel::{Access, Axis, Contents, Kernel, Order};
use crate::generate::value::{Category, Precedence, Type, Value};

/// A DO variable, and the extent that it runs over.
pub struct Index {
    pub name: String,
    pub axis: Axis,
}

impl Index {
    pub fn new(kernel: &mut Kernel, axis: Axis) -> Index {
        let name = kernel.fresh_name("i");
        let kind = kernel.pick(&[4, 4, 4, 8]);
        kernel.declarations.push(format!("integer({kind}) :: {name}"));
        Index { name, axis }
    }

    pub fn control(&self, kernel: &mut Kernel) -> String {
        let Index { name, axis } = self;
        let extent = axis.name();
        match kernel.optional(|kernel| kernel.rng().u32(..10)) {
            Some(0) => format!("do {name} = {extent}, 1, -1"),
            Some(1) => format!("do {name} = 1, {extent}, 2"),
            Some(2) => format!("do {name} = 2, {extent} - 1"),
            _ => format!("do {name} = 1, {extent}"),
        }
    }

    /// Makes the scope that of the loop's body.
    pub fn enter(&self, kernel: &mut Kernel) {
        let Index { name, axis } = self;
        let plain = Access::new(axis.alone(), &format!("({name})"));
        let other = kernel.optional(|kernel| match kernel.rng().u32(..8) {
            0 => Access::new(axis.alone(), &format!("({} + 1 - {name})", axis.name())),
            1 => {
                let position = kernel.input_at(&plain, Type::integer(4), Contents::Permutation);
                Access::new(axis.alone(), &format!("({position})"))
            }
            _ => plain.clone(),
        });
        kernel.scope.accesses = [plain].into_iter().chain(other).collect();
        if kernel.one_in(4) {
            kernel.scope.accesses.reverse();
        }
        kernel.scope.trips *= kernel.extent(*axis);
    }

    /// Makes the scope that of a loop within the outer one.
    pub fn enter_within(&self, outer: &Index, kernel: &mut Kernel) {
        let column = Access::new(self.axis.by(outer.axis), &format!("({}, {})", self.name, outer.name));
        let row = Access::new(outer.axis.by(self.axis), &format!("({}, {})", outer.name, self.name));
        let vector = Access::new(self.axis.alone(), &format!("({})", self.name));
        let matrix = kernel.pick(&[column.clone(), column, row]);
        kernel.scope.accesses.splice(0..0, [matrix, vector.clone(), vector]);
        kernel.scope.trips *= kernel.extent(self.axis);
    }
}

pub fn single(kernel: &mut Kernel) {
    let index = Index::new(kernel, Axis::N);
    let name = &index.name;
    match kernel.rng().u32(..10) {
        0 => concurrent(kernel, &index, "do concurrent", |kernel| some(kernel, 2, scalars::statement), "end do"),
        1 => concurrent(kernel, &index, "forall", scalars::assignment, "end forall"),
        2 => {
            kernel.line(format!("{name} = 0"));
            kernel.line(format!("do while ({name} < n)"));
            kernel.line(format!("  {name} = {name} + 1"));
            body(kernel, &index, statements);
        }
        _ => do_loop(kernel, &index, statements),
    }
}

pub fn do_loop(kernel: &mut Kernel, index: &Index, fill: impl FnOnce(&mut Kernel)) {
    let control = index.control(kernel);
    kernel.line(control);
    body(kernel, index, fill);
}

pub fn body(kernel: &mut Kernel, index: &Index, fill: impl FnOnce(&mut Kernel)) {
    kernel.block(|kernel| {
        index.enter(kernel);
        fill(kernel);
    });
    kernel.line("end do");
}

pub fn statements(kernel: &mut Kernel) {
    if kernel.one_in(6) {
        kernel.optional(jump);
    }
    some(kernel, 2, scalars::statement);
}

/// CYCLE or EXIT, as the guard of the rest of the body.
fn jump(kernel: &mut Kernel) {
    let guard = kernel.guard();
    let keyword = if kernel.scope.order == Order::Sequential && kernel.one_in(3) { "exit" } else { "cycle" };
    kernel.line(format!("if ({}) {keyword}", guard.opposite()));
    kernel.scope.known.push(guard.protected);
}

fn concurrent(kernel: &mut Kernel, index: &Index, keyword: &str, fill: fn(&mut Kernel), end: &str) {
    let outer = kernel.scope.clone();
    index.enter(kernel);
    kernel.scope.order = Order::Concurrent;
    let guard = kernel.optional(Kernel::guard).filter(|_| kernel.one_in(2));
    let mask = guard.as_ref().map_or(String::new(), |guard| format!(", {}", guard.condition));
    kernel.line(format!("{keyword} ({} = 1:n{mask})", index.name));
    kernel.scope.known.extend(guard.map(|guard| guard.protected));
    kernel.block(fill);
    kernel.line(end);
    kernel.scope = outer;
}

pub fn nest(kernel: &mut Kernel) {
    let axis = kernel.pick(&[Axis::N, Axis::M]);
    let outer = Index::new(kernel, axis);
    do_loop(kernel, &outer, |kernel| inner_loop(kernel, &outer));
}

/// A loop in the body of another. Most sum a value for each iteration of that one.
pub fn inner_loop(kernel: &mut Kernel, outer: &Index) {
    let axis = if outer.axis == Axis::M && kernel.one_in(2) { Axis::N } else { Axis::M };
    let inner = Index::new(kernel, axis);
    kernel.clauses.push(format!("private({})", inner.name));
    let control = match axis == outer.axis && kernel.one_in(3) {
        true => format!("do {} = 1, {}", inner.name, outer.name),
        false => inner.control(kernel),
    };
    if kernel.one_in(3) {
        kernel.line(control);
        kernel.block(|kernel| {
            inner.enter_within(outer, kernel);
            statements(kernel);
        });
        return kernel.line("end do");
    }
    let category = kernel.weighted(&[(6, Category::Real), (1, Category::Complex)]);
    let ty = kernel.some_type(category);
    let total = kernel.temporary(ty);
    kernel.line(format!("{total} = 0"));
    kernel.line(control);
    let term = kernel.block(|kernel| {
        inner.enter_within(outer, kernel);
        if kernel.one_in(2) {
            kernel.optional(jump);
        }
        let term = kernel.some_value(category);
        kernel.line(format!("{total} = {total} + {}", term.binding(Precedence::Product)));
        term
    });
    kernel.line("end do");
    let total = Value::primary(total, ty, term.estimate.summed(kernel.extent(axis), ty.epsilon()));
    let output = kernel.output_for(&total);
    let text = kernel.assignment(output, &total);
    kernel.line(text);
    kernel.scope.known.push(total.limited(LARGEST_VALUE));
    if kernel.one_in(3) {
        kernel.optional(scalars::statement);
    }
}
