//! Random numeric expressions with the shape of the scope.
//!
//! An expression is a leaf to which operations are applied in turn. A new operation is a function, and a row in the
//! table of its type. It must keep its operands within their domains, and give a sound estimate.

mod complex;
mod elementary;
mod guard;
mod integer;
mod real;

pub use elementary::made_positive;

use super::choices::Choose;
use super::kernel::{Access, Contents, Kernel, Scope};
use super::value::{Category, Type, Value};

/// No expression has a larger magnitude. The product of two fits a default integer, and each fits `integer(2)`.
pub const LARGEST_VALUE: f64 = 1000.0;

/// Applies an operation to a value. Further operands have at most the given depth.
type Operation = fn(&mut Kernel, &Value, u32) -> Value;

impl Kernel<'_> {
    pub fn real_kind(&mut self) -> u8 {
        let extended = if cfg!(target_arch = "x86_64") { 10 } else { 16 };
        self.weighted(&[(70, self.usual_kind), (14, 4), (14, 8), (1, extended), (1, 16)])
    }

    pub fn some_type(&mut self, category: Category) -> Type {
        let kind = if category == Category::Integer { self.pick(&[1, 2, 4, 4, 4, 8]) } else { self.real_kind() };
        Type { category, kind }
    }

    /// A value of any type and depth, as a statement needs it.
    pub fn any_value(&mut self) -> Value {
        let category = self.weighted(&[(7, Category::Real), (2, Category::Integer), (1, Category::Complex)]);
        self.some_value(category)
    }

    pub fn some_value(&mut self, category: Category) -> Value {
        let depth = self.pick(&[1, 1, 1, 2, 2, 3]);
        self.expression(category, depth)
    }

    pub fn expression(&mut self, category: Category, depth: u32) -> Value {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(category) };
        let first = match self.optional(|kernel| kernel.expression(category, depth)) {
            Some(first) => first,
            None => self.plain_leaf(category),
        };
        let operations = match category {
            Category::Real => real::OPERATIONS,
            Category::Complex => complex::OPERATIONS,
            Category::Integer | Category::Logical => integer::OPERATIONS,
        };
        let applied = self.optional(|kernel| kernel.weighted(operations)(kernel, &first, depth));
        applied.unwrap_or(first).limited(LARGEST_VALUE)
    }

    /// An operand that conforms with the scope, and may be a scalar.
    pub fn operand(&mut self, category: Category, depth: u32) -> Value {
        let made = self.optional(|kernel| match kernel.rng().u32(..6) {
            0 => kernel.constant(category),
            1 => {
                let ty = kernel.some_type(category);
                kernel.input_at(&Access::new(&[], ""), ty, Contents::Signed)
            }
            _ => {
                let depth = kernel.rng().u32(..=depth);
                kernel.expression(category, depth)
            }
        });
        made.unwrap_or(Value::constant(2.0, Type { category, kind: 4 }))
    }

    fn constant(&mut self, category: Category) -> Value {
        let numbers: &[f64] = match category {
            Category::Integer => &[0.0, 1.0, 2.0, 3.0, 7.0, 8.0],
            _ => &[0.0, 0.1, 0.5, 1.0, 2.0, 3.0, 7.3],
        };
        Value::constant(self.pick(numbers), self.some_type(category))
    }

    /// Often what is known in the scope, converted if need be.
    fn leaf(&mut self, category: Category) -> Value {
        let Some(known) = self.scope.known.last().cloned().filter(|_| !self.one_in(3)) else {
            return self.plain_leaf(category);
        };
        let known = if self.one_in(3) { self.pick(&self.scope.known.clone()) } else { known };
        match known.ty.category {
            same if same == category => known,
            Category::Complex if category == Category::Real => complex::part(self, &known),
            lower if lower < category => known.converted(self.some_type(category)),
            _ => self.plain_leaf(category),
        }
    }

    fn plain_leaf(&mut self, category: Category) -> Value {
        let ty = self.some_type(category);
        let contents = if category == Category::Real && self.one_in(4) { Contents::Positive } else { Contents::Signed };
        self.input(ty, contents)
    }
}

/// MERGE, whose mask is a guard for one of its values.
fn merged(kernel: &mut Kernel, other: &Value, depth: u32) -> Value {
    let guard = kernel.mask();
    let mut scope = kernel.scope.clone();
    scope.known.push(guard.protected.clone());
    let guarded = kernel.within(scope, |kernel| kernel.expression(other.ty.category, depth));
    match kernel.one_in(3) {
        true => other.either(&guarded, |a, b| format!("merge({a}, {b}, {})", guard.opposite())),
        false => guarded.either(other, |a, b| format!("merge({a}, {b}, {})", guard.condition)),
    }
}

/// A call of a new elemental function.
fn called(kernel: &mut Kernel, argument: &Value, depth: u32) -> Value {
    let name = kernel.fresh_name("f");
    let dummy = Value::primary("a".to_owned(), argument.ty, argument.estimate);
    let scope = Scope { known: vec![dummy], order: kernel.scope.order, ..Scope::scalar() };
    let result = kernel.within(scope, |kernel| kernel.expression(argument.ty.category, depth.max(1)));
    let attribute = kernel.pick(&["intent(in)", "value"]);
    kernel.internals.push(format!(
        "elemental {} function {name}(a)\n  {}, {attribute} :: a\n  {name} = {result}\nend function",
        result.ty, argument.ty
    ));
    Value::primary(format!("{name}({argument})"), result.ty, result.estimate)
}
