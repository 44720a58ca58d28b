//! How many values a loop control, a subscript triplet or a pair of bounds has.
//!
//! A count is an `I64`, and one that is not positive means none. More than `i64::MAX` values count as that many: no
//! loop runs them all, and no array has them.

use ir::{BinaryOp, Comparison, Type, Value};
use tree::Expr;

use super::Emitter;

/// A power of two, so that every real format holds it exactly.
const MOST_REAL_TRIPS: i64 = 1 << 62;

impl Emitter<'_> {
    /// The number of values from `start` to `end`. The three have one integer or real type.
    pub fn trip_count(&mut self, start: Value, end: Value, step: Value) -> Value {
        match self.b.ty(start) {
            Type::Int(..64) => {
                let limits = [start, end, step].map(|limit| self.b.convert(Type::I64, limit));
                self.narrow_trip_count(limits)
            }
            Type::Int(_) => self.wide_trip_count([start, end, step]),
            _ => self.real_trip_count([start, end, step]),
        }
    }

    /// The same for three `I64` values, which `written` has the expressions of, as far as the source gives them.
    pub fn index_count<'e>(&mut self, limits: [Value; 3], written: impl IntoIterator<Item = &'e Expr>) -> Value {
        let is_narrow = |expr: &Expr| {
            matches!(expr.ty, tree::Type::Integer(..8)) || expr.as_i64().is_some_and(|it| i32::try_from(it).is_ok())
        };
        if written.into_iter().all(is_narrow) { self.narrow_trip_count(limits) } else { self.wide_trip_count(limits) }
    }

    /// The limits lie so far within the range of `I64` that the standard's formula cannot overflow.
    fn narrow_trip_count(&mut self, [start, end, step]: [Value; 3]) -> Value {
        match self.b.as_int(step) {
            Some(1) => {
                let before = self.b.add_int(start, -1);
                self.b.sub(end, before)
            }
            Some(-1) => {
                let before = self.b.add_int(end, -1);
                self.b.sub(start, before)
            }
            _ => self.standard_trip_count([start, end, step]),
        }
    }

    /// F2018 11.1.7.4.1.
    fn standard_trip_count(&mut self, [start, end, step]: [Value; 3]) -> Value {
        let distance = self.b.sub(end, start);
        let distance = self.b.add(distance, step);
        self.b.div(distance, step)
    }

    /// The distance between the limits may fit their type only as an unsigned number.
    fn wide_trip_count(&mut self, [start, end, step]: [Value; 3]) -> Value {
        let b = &mut self.b;
        let ty = b.ty(start);
        let ascends = b.compare_int(Comparison::Gt, step, 0);
        let low = b.select(ascends, start, end);
        let high = b.select(ascends, end, start);
        let zero = b.zero(ty);
        let negated = b.binary(BinaryOp::WrappingSub, zero, step);
        let stride = b.select(ascends, step, negated);
        if ty == Type::I64 && b.as_int(low) == Some(1) && b.as_int(stride) == Some(1) {
            return high;
        }
        let distance = b.binary(BinaryOp::WrappingSub, high, low);
        let steps = b.binary(BinaryOp::UnsignedDiv, distance, stride);
        let most = b.int(ty, (i64::MAX - 1).into());
        let fits = b.compare(Comparison::UnsignedLt, steps, most);
        let steps = b.select(fits, steps, most);
        let count = b.add_int(steps, 1);
        let runs = b.compare(Comparison::Le, low, high);
        let count = b.select(runs, count, zero);
        b.convert(Type::I64, count)
    }

    fn real_trip_count(&mut self, limits: [Value; 3]) -> Value {
        let count = self.standard_trip_count(limits);
        let ty = self.b.ty(count);
        let most = self.b.i64(MOST_REAL_TRIPS);
        let most = self.b.convert(ty, most);
        let none = self.b.zero(ty);
        let count = self.b.min(count, most);
        let count = self.b.max(count, none);
        self.b.convert(Type::I64, count)
    }
}
