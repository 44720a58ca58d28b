//! Conditions, each with a value that may be computed only where it holds.
//!
//! A condition tests exact values only, so it holds for the same elements with every compiler.

use super::{LARGEST_VALUE, elementary, integer};
use crate::generate::choices::Choose;
use crate::generate::kernel::{Access, Axis, Contents, Kernel, LARGEST_SAMPLE, Order, SMALLEST_SAMPLE};
use crate::generate::value::{Category, Type, Value};

pub struct Guard {
    pub condition: String,
    pub protected: Value,
}

impl Guard {
    fn new(condition: String, protected: Value) -> Guard {
        Guard { condition, protected: protected.limited(LARGEST_VALUE) }
    }

    pub fn opposite(&self) -> String {
        format!(".not. ({})", self.condition)
    }
}

type Table = &'static [(usize, fn(&mut Kernel) -> Guard)];

/// Without its guard, the value would be harmless.
const PLAIN: Table = &[(2, comparison)];
/// It would raise an exception.
const SIGNALING: Table = &[(4, nonzero_divisor), (3, positive_argument), (2, root), (1, cosine), (4, gap)];
/// It would crash.
const TRAPPING: Table = &[(2, nonzero_integer)];
/// It would crash, and the guard cannot be an array.
const SCALAR: Table = &[(1, subscript_in_bounds), (1, present), (3, short_circuit)];

impl Kernel<'_> {
    /// For IF and WHERE, which evaluate nothing where the condition is false.
    pub fn guard(&mut self) -> Guard {
        let scalar = if self.scope.is_scalar { SCALAR } else { &[] };
        self.weighted(&[PLAIN, SIGNALING, TRAPPING, scalar].concat())(self)
    }

    /// For MERGE and the MASK of a reduction, which may evaluate everything.
    pub fn mask(&mut self) -> Guard {
        // Flags belong to a thread, so an exception that is allowed could seem to come and go with the schedule.
        let signaling = if self.scope.order == Order::Shared { &[] } else { SIGNALING };
        self.weighted(&[PLAIN, signaling].concat())(self)
    }

    fn signed(&mut self, category: Category) -> Value {
        let ty = self.some_type(category);
        self.input(ty, Contents::Signed)
    }
}

fn comparison(kernel: &mut Kernel) -> Guard {
    let category = kernel.pick(&[Category::Real, Category::Real, Category::Integer]);
    let a = kernel.signed(category);
    let b = kernel.signed(category);
    Guard::new(format!("{a} {} {b}", kernel.pick(&["<", "<=", ">", ">=", "==", "/="])), a)
}

fn nonzero_divisor(kernel: &mut Kernel) -> Guard {
    let category = kernel.weighted(&[(6, Category::Real), (1, Category::Integer), (1, Category::Complex)]);
    let divisor = kernel.signed(category);
    let dividend = kernel.operand(Category::Real, 0);
    let condition = if kernel.one_in(2) { format!("{divisor} /= 0") } else { format!("abs({divisor}) > 0.01") };
    Guard::new(condition, dividend.over(&divisor, SMALLEST_SAMPLE))
}

fn positive_argument(kernel: &mut Kernel) -> Guard {
    let a = kernel.signed(Category::Real).between(SMALLEST_SAMPLE, LARGEST_SAMPLE);
    let protected = match kernel.rng().u32(..4) {
        0 => elementary::raised(kernel, &a),
        1 => kernel.operand(Category::Real, 0).over(&elementary::SQRT.of(&a), SMALLEST_SAMPLE),
        _ => elementary::LOG.of(&a),
    };
    Guard::new(format!("{a} > 0"), protected)
}

fn root(kernel: &mut Kernel) -> Guard {
    let a = kernel.signed(Category::Real).between(0.0, LARGEST_SAMPLE);
    let protected = if kernel.one_in(4) { elementary::raised(kernel, &a) } else { elementary::SQRT.of(&a) };
    Guard::new(format!("{a} >= 0"), protected)
}

fn cosine(kernel: &mut Kernel) -> Guard {
    let a = kernel.signed(Category::Real).between(-1.0, 1.0);
    Guard::new(format!("abs({a}) <= 1"), elementary::ACOS.of(&a))
}

/// Data with huge numbers for missing values.
fn gap(kernel: &mut Kernel) -> Guard {
    let access = kernel.pick(&kernel.scope.accesses.clone());
    let ty = kernel.some_type(Category::Real);
    let a = kernel.input_at(&access, ty, Contents::Gappy);
    let condition = match kernel.one_in(2) {
        true => kernel.input_at(&access, Type::LOGICAL, Contents::Valid).to_string(),
        false => format!("abs({a}) < 100"),
    };
    let protected = match kernel.rng().u32(..5) {
        0 => integer::rounded(kernel, &a),
        1 => elementary::EXP.of(&a),
        2 => a.times(&a),
        3 => a.converted(Type::real(4)),
        _ => a,
    };
    Guard::new(condition, protected)
}

fn nonzero_integer(kernel: &mut Kernel) -> Guard {
    let divisor = kernel.signed(Category::Integer);
    let dividend = kernel.operand(Category::Integer, 0);
    Guard::new(format!("{divisor} /= 0"), integer::divided(kernel, &dividend, &divisor))
}

fn subscript_in_bounds(kernel: &mut Kernel) -> Guard {
    let index = kernel.input(Type::integer(4), Contents::Gappy);
    let ty = kernel.some_type(Category::Real);
    let element = kernel.input_at(&Access::new(&[Axis::N], &format!("({index})")), ty, Contents::Signed);
    Guard::new(format!("{index} >= 1 .and. {index} <= n"), element)
}

fn present(kernel: &mut Kernel) -> Guard {
    let ty = kernel.some_type(Category::Real);
    let argument = kernel.optional_argument(ty);
    Guard::new(format!("present({argument})"), argument)
}

/// A guard that protects the other operand of `.and.` or `.or.`.
fn short_circuit(kernel: &mut Kernel) -> Guard {
    kernel.needs_short_circuits = true;
    let first = kernel.guard();
    let value = &first.protected;
    // An inexact value is compared with what it is certainly below.
    let test = match value.estimate.is_exact() {
        true => format!("{value} /= 1"),
        false => format!("abs({value}) < {}", (2.0 * value.estimate.magnitude()).ceil() + 1.0),
    };
    let condition = match kernel.one_in(2) {
        true => format!("{} .and. {test}", first.condition),
        false => format!(".not. ({} .or. .not. {test})", first.opposite()),
    };
    Guard { condition, ..first }
}
