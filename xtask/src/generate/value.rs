//! Expressions as text, with their types and estimates, and the arithmetic on them.

use std::fmt;

use super::estimate::Estimate;

/// In the order in which mixed operands are promoted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    Logical,
    Integer,
    Real,
    Complex,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type {
    pub category: Category,
    pub kind: u8,
}

impl Type {
    pub const LOGICAL: Type = Type { category: Category::Logical, kind: 4 };

    pub fn integer(kind: u8) -> Type {
        Type { category: Category::Integer, kind }
    }

    pub fn real(kind: u8) -> Type {
        Type { category: Category::Real, kind }
    }

    /// Wider kinds count as double precision, in which differences are measured.
    pub fn epsilon(self) -> f64 {
        match (self.category, self.kind) {
            (Category::Logical | Category::Integer, _) => 0.0,
            (_, 4) => f32::EPSILON.into(),
            _ => f64::EPSILON,
        }
    }

    /// The type of an operation on both.
    pub fn common(self, other: Type) -> Type {
        match (self.category, other.category) {
            (Category::Integer, Category::Real | Category::Complex) => other,
            (Category::Real | Category::Complex, Category::Integer) => self,
            _ => Type { category: self.category.max(other.category), kind: self.kind.max(other.kind) },
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match self.category {
            Category::Logical => "logical",
            Category::Integer => "integer",
            Category::Real => "real",
            Category::Complex => "complex",
        };
        write!(f, "{name}({})", self.kind)
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Precedence {
    Sum,
    Product,
    Power,
    Primary,
}

#[derive(Clone)]
pub struct Value {
    text: String,
    precedence: Precedence,
    pub ty: Type,
    pub estimate: Estimate,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Value {
    pub fn new(text: String, precedence: Precedence, ty: Type, estimate: Estimate) -> Value {
        let estimate = if ty.category == Category::Complex { estimate.symmetric() } else { estimate };
        Value { text, precedence, ty, estimate }
    }

    pub fn primary(text: String, ty: Type, estimate: Estimate) -> Value {
        Value::new(text, Precedence::Primary, ty, estimate)
    }

    /// An integer or real literal that is not negative.
    pub fn constant(number: f64, ty: Type) -> Value {
        let digits = if ty.category == Category::Integer { format!("{number}") } else { format!("{number:?}") };
        let text = if ty.kind == 4 { digits } else { format!("{digits}_{}", ty.kind) };
        let category = ty.category.min(Category::Real);
        Value::primary(text, Type { category, ..ty }, Estimate::exact(number, number))
    }

    /// The same value, where more is known of it.
    pub fn between(&self, low: f64, high: f64) -> Value {
        Value { estimate: self.estimate.between(low, high), ..self.clone() }
    }

    /// The text, in parentheses if it binds less tightly than this.
    pub fn binding(&self, least: Precedence) -> String {
        if self.precedence >= least { self.text.clone() } else { format!("({self})") }
    }

    /// The estimate for a variable of this type that is given the value.
    pub fn stored_as(&self, ty: Type) -> Estimate {
        let is_narrowed = self.ty.category != Category::Integer && ty.kind < self.ty.kind;
        if is_narrowed { self.estimate.rounded(ty.epsilon()) } else { self.estimate }
    }

    /// An integer can come only from an integer or from an exact value, and must fit.
    pub fn converted(&self, ty: Type) -> Value {
        let text = match (ty.category, ty.kind) {
            _ if ty == self.ty => return self.clone(),
            (Category::Real, 8) => format!("dble({self})"),
            (Category::Real, kind) => format!("real({self}, {kind})"),
            (Category::Complex, kind) => format!("cmplx({self}, kind={kind})"),
            (_, kind) => format!("int({self}, {kind})"),
        };
        Value::primary(text, ty, self.stored_as(ty))
    }

    pub fn negated(&self) -> Value {
        let text = format!("-{}", self.binding(Precedence::Product));
        Value::new(text, Precedence::Sum, self.ty, self.estimate.negated())
    }

    /// Of an integer or a real.
    pub fn absolute(&self) -> Value {
        Value::primary(format!("abs({self})"), self.ty, self.estimate.absolute())
    }

    pub fn plus(&self, other: &Value) -> Value {
        self.sum("+", other, other.estimate)
    }

    pub fn minus(&self, other: &Value) -> Value {
        self.sum("-", other, other.estimate.negated())
    }

    fn sum(&self, operator: &str, other: &Value, term: Estimate) -> Value {
        let ty = self.ty.common(other.ty);
        let text = format!("{self} {operator} {}", other.binding(Precedence::Product));
        Value::new(text, Precedence::Sum, ty, self.estimate.plus(term, ty.epsilon()))
    }

    pub fn times(&self, other: &Value) -> Value {
        self.product("*", other, other.estimate)
    }

    /// A real or complex quotient. The divisor's magnitude is never below `least`.
    pub fn over(&self, divisor: &Value, least: f64) -> Value {
        self.product("/", divisor, divisor.estimate.reciprocal(least, self.ty.common(divisor.ty).epsilon()))
    }

    fn product(&self, operator: &str, other: &Value, factor: Estimate) -> Value {
        let ty = self.ty.common(other.ty);
        let text = format!("{} {operator} {}", self.binding(Precedence::Product), other.binding(Precedence::Power));
        Value::new(text, Precedence::Product, ty, self.estimate.times(factor, ty.epsilon()))
    }

    /// A call that gives one of two values, which get the same type.
    pub fn either(&self, other: &Value, call: impl FnOnce(Value, Value) -> String) -> Value {
        let ty = self.ty.common(other.ty);
        Value::primary(call(self.converted(ty), other.converted(ty)), ty, self.estimate.or(other.estimate))
    }

    /// The value, made smaller if its magnitude could exceed the limit.
    pub fn limited(&self, limit: f64) -> Value {
        let excess = self.estimate.magnitude() / limit;
        if excess <= 1.0 {
            return self.clone();
        }
        if self.ty.category == Category::Integer {
            let text = format!("mod({self}, {})", Value::constant(limit, self.ty));
            return Value::primary(text, self.ty, Estimate::exact(-limit, limit));
        }
        let divisor = (2.0 * excess).ceil();
        self.over(&Value::constant(divisor, self.ty), divisor)
    }
}
