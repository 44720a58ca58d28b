//! MAXLOC, MINLOC and FINDLOC. The state starts with the subscripts so far, which are zero until there is a match.

use ir::{Comparison, Value};
use tree::intrinsic::Intrinsic;
use tree::{BinaryOp, Relation, Type};

use super::argument::number_or_default;
use super::operands::Operands;
use super::traversal::{Reducer, Traversal};
use super::{Reference, converted};
use crate::emit::Control;
use crate::memory::{ElementType, Place, Scalar};
use crate::query::stored_type;
use crate::value::{ArrayValue, Values};

enum Goal {
    Equal(Scalar),
    /// An element that has this relation to the best so far is worse. The best ends the state: a number, or the
    /// address of a string.
    Extreme(Relation),
}

struct Search {
    goal: Goal,
    element: ElementType,
    result: Type,
    subscripts: usize,
    back: Value,
}

impl Search {
    fn has_none(&self, lower: &mut Values, state: &[Value]) -> Value {
        let first = lower.b.load(ir::Type::I64, state[0]);
        lower.b.is_zero(first)
    }

    fn record(&self, lower: &mut Values, state: &[Value], position: &[Value]) {
        for (&variable, &index) in state.iter().zip(position) {
            let subscript = lower.b.add_int(index, 1);
            lower.b.store(variable, subscript);
        }
    }

    fn holds(&self, lower: &mut Values, relation: Relation, left: &Scalar, right: &Scalar) -> Value {
        let op = if let Type::Logical(_) = self.element.base { BinaryOp::Eqv } else { BinaryOp::Compare(relation) };
        let answer = lower.binary(op, self.element.base, left, right);
        lower.load(&answer)
    }

    fn step_extreme(&self, lower: &mut Values, worse: Relation, state: &[Value], element: &Scalar, position: &[Value]) {
        let variable = state[self.subscripts];
        let (stored, element, best) = match stored_type(self.element.base) {
            Some(ty) => {
                let value = lower.load(element);
                (value, Scalar::Number(value), Scalar::Number(lower.b.load(ty, variable)))
            }
            None => {
                let best = Place::scalar(self.element, lower.b.load(ir::Type::Ptr, variable));
                (element.place().address, element.clone(), Scalar::Memory(best))
            }
        };
        let take = |lower: &mut Values| {
            lower.b.store(variable, stored);
            self.record(lower, state, position);
        };
        let unless_worse = |lower: &mut Values| {
            let differs = self.holds(lower, Relation::Ne, &element, &best);
            let mut is_due = lower.b.or(differs, self.back);
            if let Type::Real(_) = self.element.base {
                let is_number = lower.b.compare(Comparison::Eq, stored, stored);
                is_due = lower.b.and(is_due, is_number);
            }
            lower.if_then(is_due, take);
        };
        let has_none = self.has_none(lower, state);
        lower.if_else(has_none, take, |lower| {
            let is_worse = self.holds(lower, worse, &element, &best);
            lower.if_else(is_worse, |_| {}, unless_worse);
        });
    }
}

impl Reducer for Search {
    fn initial(&self, lower: &mut Values) -> Vec<Value> {
        let mut state = vec![lower.b.i64(0); self.subscripts];
        if let Goal::Extreme(_) = self.goal {
            state.push(lower.b.zero(stored_type(self.element.base).unwrap_or(ir::Type::Ptr)));
        }
        state
    }

    fn step(&self, lower: &mut Values, state: &[Value], element: &Scalar, position: &[Value]) {
        let value = match &self.goal {
            &Goal::Extreme(worse) => return self.step_extreme(lower, worse, state, element, position),
            Goal::Equal(value) => value,
        };
        let matches = self.holds(lower, Relation::Eq, element, value);
        let has_none = self.has_none(lower, state);
        let is_due = lower.b.and(matches, has_none);
        lower.if_then(is_due, |lower| self.record(lower, state, position));
    }

    fn may_settle(&self) -> bool {
        matches!(self.goal, Goal::Equal(_))
    }

    fn is_settled(&self, lower: &mut Values, state: &[Value]) -> Value {
        if !self.may_settle() {
            return lower.b.bool(false);
        }
        let has_none = self.has_none(lower, state);
        lower.b.not(has_none)
    }

    fn finish(&self, lower: &mut Values, state: &[Value]) -> Scalar {
        let subscript = lower.b.load(ir::Type::I64, state[0]);
        converted(lower, self.result, subscript)
    }
}

pub(super) fn locate(lower: &mut dyn Operands, reference: &Reference) -> ArrayValue {
    let (goal, dim_position) = match reference.id {
        Intrinsic::Findloc => (Goal::Equal(lower.scalar_now(reference.arg(1))), 2),
        Intrinsic::Maxloc => (Goal::Extreme(Relation::Lt), 1),
        _ => (Goal::Extreme(Relation::Gt), 1),
    };
    let mut traversal = Traversal::masked(lower, reference, dim_position);
    let no = lower.b.bool(false);
    let back = number_or_default(lower, reference.optional(dim_position + 3), no);
    if let Goal::Equal(_) = goal {
        traversal.backwards = back;
    }
    let subscripts = if traversal.dim.is_some() { 1 } else { traversal.array.rank() };
    let search = Search { goal, element: traversal.array.ty, result: reference.ty, subscripts, back };
    if traversal.dim.is_some() {
        return traversal.reduce(lower, reference.element_type(), search);
    }
    let state = traversal.accumulate(lower, &search, &[]);
    let found: Vec<Value> = state[..subscripts].iter().map(|&variable| lower.b.load(ir::Type::I64, variable)).collect();
    reference.vector(lower, &found)
}
