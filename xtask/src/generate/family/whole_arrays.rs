//! Array assignments, WHERE and reductions, on arrays of any numeric type.

use super::scalars::{assignment, new_assignment, two_branches, update};
use super::{Table, some};
use crate::generate::choices::Choose;
use crate::generate::estimate::Estimate;
use crate::generate::expression::{LARGEST_VALUE, made_positive};
use crate::generate::join;
use crate::generate::kernel::{Access, Axis, Kernel, Order, Scope};
use crate::generate::value::{Category, Type, Value};

const STATEMENTS: Table = &[
    (10, assignment),
    (2, update),
    (3, where_statement),
    (2, where_construct),
    (2, alternatives),
    (3, stored_reduction),
    (2, normalisation),
    (2, temporary),
];

pub fn construct(kernel: &mut Kernel) {
    let axes = kernel.weighted(&[(5, Axis::N.alone()), (1, Axis::N.by(Axis::M))]);
    let mut accesses = vec![Access::new(axes, "")];
    if kernel.optional(|kernel| kernel.one_in(8)) == Some(true) {
        accesses.push(Access::new(axes, if axes.len() == 1 { "(n:1:-1)" } else { "(:, m:1:-1)" }));
    }
    let scope = Scope { accesses, is_scalar: false, ..kernel.scope.clone() };
    kernel.within(scope, statement);
}

fn statement(kernel: &mut Kernel) {
    kernel.weighted(STATEMENTS)(kernel);
}

fn where_statement(kernel: &mut Kernel) {
    let guard = kernel.guard();
    let text = kernel.block(|kernel| {
        kernel.scope.known.push(guard.protected);
        new_assignment(kernel)
    });
    kernel.line(format!("where ({}) {text}", guard.condition));
}

fn where_construct(kernel: &mut Kernel) {
    let masked = |kernel: &mut Kernel, keyword: &str| {
        let guard = kernel.guard();
        kernel.line(format!("{keyword} ({})", guard.condition));
        kernel.block(|kernel| {
            kernel.scope.known.push(guard.protected);
            some(kernel, 2, |kernel| kernel.pick(&[assignment, assignment, update, where_statement])(kernel));
        });
    };
    masked(kernel, "where");
    if kernel.one_in(2) {
        kernel.optional(|kernel| masked(kernel, "elsewhere"));
    }
    kernel.line("end where");
}

fn alternatives(kernel: &mut Kernel) {
    two_branches(kernel, |mask| format!("where ({mask})"), "elsewhere", "end where");
}

/// An automatic array, or a local one of constant shape.
fn temporary(kernel: &mut Kernel) {
    let value = kernel.any_value();
    let name = kernel.fresh_name("t");
    let shape = join(kernel.scope.accesses[0].axes.iter().map(|axis| axis.name()));
    kernel.declarations.push(format!("{} :: {name}({shape})", value.ty));
    // WORKSHARE allows only elemental functions.
    if kernel.scope.accesses[0].axes.len() == 1 && kernel.scope.order == Order::Sequential && kernel.one_in(2) {
        let function = reversal(kernel, value.ty);
        kernel.line(format!("{name} = {function}({value})"));
        kernel.optional(|kernel| kernel.line(format!("{name} = {function}({name})")));
    } else {
        kernel.line(format!("{name} = {value}"));
    }
    kernel.scope.known.push(Value::primary(name, value.ty, value.estimate));
    kernel.optional(statement);
}

/// Names a new function whose result may be written straight into a variable, unless that is also its argument.
fn reversal(kernel: &mut Kernel, ty: Type) -> String {
    let name = kernel.fresh_name("f");
    kernel.procedures.push(format!(
        "function {name}(a)\n  {ty}, intent(in) :: a(:)\n  {ty} :: {name}(size(a))\n  {name} = a(size(a):1:-1)\nend function"
    ));
    name
}

fn stored_reduction(kernel: &mut Kernel) {
    let (dim, axes) = match kernel.scope.accesses[0].axes {
        [rows, columns] => kernel.pick(&[(", dim=1", columns.alone()), (", dim=2", rows.alone()), ("", &[])]),
        _ => ("", &[][..]),
    };
    let category = kernel.weighted(&[(5, Category::Real), (2, Category::Integer), (1, Category::Complex)]);
    let value = reduction(kernel, category, dim);
    let output = kernel.output(value.ty, axes);
    kernel.expect(output, value.estimate);
    kernel.line(format!("{} = {value}", kernel.read(output, "")));
}

/// An array is scaled by a reduction.
fn normalisation(kernel: &mut Kernel) {
    let array = kernel.some_value(Category::Real);
    let scale = made_positive(&reduction(kernel, Category::Real, "").limited(LARGEST_VALUE));
    let least = scale.estimate.least();
    let value = if least > 0.0 { array.over(&scale, least) } else { array.times(&scale) };
    let output = kernel.output_for(&value);
    let text = kernel.assignment(output, &value);
    kernel.line(text);
}

/// `dim` is the text of that argument, or empty.
fn reduction(kernel: &mut Kernel, category: Category, dim: &str) -> Value {
    let guard = if kernel.one_in(2) { kernel.optional(Kernel::mask) } else { None };
    let mask = guard.as_ref().map_or(String::new(), |guard| format!(", mask={}", guard.condition));
    let mut array = kernel.block(|kernel| {
        kernel.scope.known.extend(guard.map(|guard| guard.protected));
        kernel.some_value(category)
    });
    if category == Category::Integer {
        array = array.converted(Type::integer(array.ty.kind.max(4)));
    }
    let axes = kernel.scope.accesses[0].axes;
    let size = axes.iter().map(|&axis| kernel.extent(axis)).product();
    let sum_of = |term: Estimate| term.summed(size, array.ty.epsilon()).undetermined();
    match kernel.rng().u32(..5) {
        0 if category != Category::Complex => {
            // The result for no elements would be too large to go on with.
            let limit = Value::constant(2.0, array.ty);
            let name = kernel.pick(&["max", "min"]);
            Value::primary(
                format!("{name}({limit}, {name}val({array}{dim}{mask}))"),
                array.ty,
                array.estimate.or(limit.estimate),
            )
        }
        1 if axes.len() == 1 && mask.is_empty() => {
            let other = kernel.expression(category, 0);
            let product = array.times(&other);
            Value::primary(format!("dot_product({array}, {other})"), product.ty, sum_of(product.estimate))
        }
        2 if category == Category::Real && mask.is_empty() => {
            Value::primary(format!("norm2({array}{dim})"), array.ty, sum_of(array.estimate.absolute()))
        }
        _ => Value::primary(format!("sum({array}{dim}{mask})"), array.ty, sum_of(array.estimate)),
    }
}
