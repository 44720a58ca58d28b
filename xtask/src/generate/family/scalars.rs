//! Statements on scalars and array elements, in a loop or outside one.

use super::{Table, some};
use crate::generate::choices::Choose;
use crate::generate::kernel::{Contents, Kernel, Order};
use crate::generate::value::{Category, Precedence, Type, Value};

const INDEPENDENT: Table = &[(5, assignment), (2, update), (2, temporary), (3, guarded_block), (3, alternatives)];
const REDUCING: Table = &[(2, accumulation), (1, extreme)];
const ORDERED: Table = &[(1, smoothing), (1, search)];

pub fn statement(kernel: &mut Kernel) {
    let table = match kernel.scope.order {
        Order::Sequential => [INDEPENDENT, REDUCING, ORDERED].concat(),
        Order::Shared => [INDEPENDENT, REDUCING].concat(),
        Order::Concurrent => INDEPENDENT.to_vec(),
    };
    kernel.weighted(&table)(kernel);
}

/// It serves for whole arrays too.
pub fn assignment(kernel: &mut Kernel) {
    let text = new_assignment(kernel);
    kernel.line(text);
}

/// The text of an assignment to a new output.
pub fn new_assignment(kernel: &mut Kernel) -> String {
    let value = kernel.any_value();
    let output = kernel.output_for(&value);
    kernel.assignment(output, &value)
}

/// It serves for whole arrays too.
pub fn update(kernel: &mut Kernel) {
    let value = kernel.some_value(Category::Real);
    let output = kernel.output_for(&value);
    let old = kernel.read(output, &kernel.scope.accesses[0].subscripts);
    let new = kernel.pick(&[Value::plus, Value::minus, Value::times])(&old, &value);
    let text = kernel.assignment(output, &new);
    kernel.line(text);
}

fn temporary(kernel: &mut Kernel) {
    let value = kernel.any_value();
    let name = kernel.temporary(value.ty);
    kernel.line(format!("{name} = {value}"));
    kernel.scope.known.push(Value::primary(name, value.ty, value.estimate));
    kernel.optional(statement);
}

fn guarded_block(kernel: &mut Kernel) {
    let guard = kernel.guard();
    kernel.line(format!("if ({}) then", guard.condition));
    kernel.block(|kernel| {
        kernel.scope.known.push(guard.protected);
        some(kernel, 2, statement);
    });
    kernel.line("end if");
}

/// Both branches define one variable, so that a selection can take their place.
fn alternatives(kernel: &mut Kernel) {
    two_branches(kernel, |condition| format!("if ({condition}) then"), "else", "end if");
}

pub fn two_branches(kernel: &mut Kernel, opening: fn(&str) -> String, otherwise: &str, end: &str) {
    let guard = kernel.guard();
    let guarded = kernel.block(|kernel| {
        kernel.scope.known.push(guard.protected.clone());
        kernel.any_value()
    });
    let other = kernel.operand(guarded.ty.category, 1);
    let output = kernel.output_for(&guarded);
    let (condition, values) = match kernel.one_in(3) {
        true => (guard.opposite(), [other, guarded]),
        false => (guard.condition, [guarded, other]),
    };
    for (heading, value) in [opening(&condition), otherwise.to_owned()].into_iter().zip(values) {
        kernel.line(heading);
        let text = kernel.assignment(output, &value);
        kernel.line(format!("  {text}"));
    }
    kernel.line(end);
}

fn accumulation(kernel: &mut Kernel) {
    let value = kernel.any_value();
    let kind = if value.ty.category == Category::Integer { kernel.pick(&[4, 8]) } else { kernel.pick(&[4, 8, 8]) };
    let ty = Type { kind, ..value.ty };
    let output = kernel.output(ty, &[]);
    let total = kernel.read(output, "");
    let mut estimate = value.estimate.or(total.estimate).summed(kernel.scope.trips + 1, ty.epsilon());
    if kernel.scope.order == Order::Shared {
        estimate = estimate.undetermined();
        if ty.category != Category::Complex && kernel.one_in(4) {
            kernel.line("!$omp atomic");
        } else {
            kernel.clauses.push(format!("reduction(+: {total})"));
        }
    }
    kernel.expect(output, estimate);
    let sign = kernel.pick(&['+', '+', '-']);
    kernel.line(format!("{total} = {total} {sign} {}", value.binding(Precedence::Product)));
}

fn extreme(kernel: &mut Kernel) {
    let category = kernel.pick(&[Category::Real, Category::Real, Category::Integer]);
    let value = kernel.some_value(category);
    let output = kernel.output(value.ty, &[]);
    let best = kernel.read(output, "");
    let name = kernel.pick(&["max", "min"]);
    kernel.clauses.push(format!("reduction({name}: {best})"));
    kernel.expect(output, value.estimate);
    kernel.line(format!("{best} = {name}({best}, {value})"));
}

/// A scalar that each iteration takes from the one before.
fn smoothing(kernel: &mut Kernel) {
    let value = kernel.some_value(Category::Real);
    let output = kernel.output(value.ty, &[]);
    let state = kernel.read(output, "");
    let estimate = value.estimate.or(state.estimate).fed_back(2, value.ty.epsilon());
    kernel.expect(output, estimate);
    kernel.line(format!("{state} = 0.3 * {state} + {}", value.binding(Precedence::Product)));
    kernel.scope.known.push(kernel.read(output, "").limited(10.0));
    kernel.optional(assignment);
}

/// An extreme that is spelled out, and something that belongs to the place where it is found.
fn search(kernel: &mut Kernel) {
    let ty = kernel.some_type(Category::Real);
    let candidate = kernel.input(ty, Contents::Signed);
    let output = kernel.output(ty, &[]);
    let best = kernel.read(output, "");
    let relation = kernel.pick(&["<", "<=", ">", ">="]);
    kernel.line(format!("if ({candidate} {relation} {best}) then"));
    kernel.line(format!("  {best} = {candidate}"));
    kernel.optional(|kernel| {
        let value = kernel.any_value();
        let output = kernel.output(value.ty, &[]);
        kernel.expect(output, value.estimate);
        kernel.line(format!("  {} = {value}", kernel.read(output, "")));
    });
    kernel.line("end if");
}
