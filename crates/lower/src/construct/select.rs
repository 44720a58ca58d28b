//! SELECT CASE.

use ir::{Comparison, Op, Value};
use tree::{Block, CaseRange, Constant, Expr, Relation, Type};

use super::Constructs;
use crate::emit::Control;
use crate::memory::Scalar;

/// The widest range of integers that becomes single cases of a switch.
const WIDEST_LISTED_RANGE: i128 = 64;

fn code(constant: Option<&Constant>) -> Option<i128> {
    match constant?.as_scalar()? {
        tree::Scalar::Integer(value) => Some(*value),
        tree::Scalar::Character(text) if text.len() == 1 => Some(text[0].into()),
        _ => None,
    }
}

fn listed(range: &CaseRange) -> Option<std::ops::RangeInclusive<i128>> {
    let low = code(range.low.as_ref())?;
    let high = code(range.high.as_ref())?;
    (high.checked_sub(low)? < WIDEST_LISTED_RANGE).then_some(low..=high)
}

impl Constructs<'_> {
    pub(super) fn select_case(&mut self, selector: &Expr, cases: &[(Vec<CaseRange>, Block)], default: &Block) {
        let labels: Vec<ir::Label> = cases.iter().map(|_| self.b.label()).collect();
        let otherwise = self.b.label();
        let end = self.b.label();
        // The choice is made first, so that the selector's temporaries are gone before any block runs.
        let chosen = self.b.slot(4, 4);
        let mut switch = Vec::new();
        let (key, has_tests) = self.scoped(|lower| {
            let value = lower.scalar_now(selector);
            let key = lower.switch_key(selector.ty, &value);
            let mut choice = lower.b.i32(-1);
            let mut has_tests = false;
            for (position, (ranges, _)) in cases.iter().enumerate() {
                for range in ranges {
                    if let Some(values) = listed(range).filter(|_| key.is_some()) {
                        switch.extend(values.map(|value| (value, labels[position])));
                        continue;
                    }
                    let matches = lower.is_in_range(selector.ty, &value, range);
                    let position = lower.b.i32(position as i32);
                    (choice, has_tests) = (lower.b.select(matches, position, choice), true);
                }
            }
            lower.b.store(chosen, choice);
            (key, has_tests)
        });
        if let Some(value) = key {
            let unlisted = self.b.label();
            self.b.push(Op::Switch { value, cases: switch, default: unlisted });
            self.b.place_label(unlisted);
        }
        if has_tests {
            let value = self.b.load(ir::Type::I32, chosen);
            self.b.push(Op::Switch { value, cases: (0..).zip(labels.iter().copied()).collect(), default: otherwise });
        }
        for (label, block) in
            [(otherwise, default)].into_iter().chain(labels.into_iter().zip(cases.iter().map(|case| &case.1)))
        {
            self.b.place_label(label);
            self.block(block);
            self.b.goto(end);
        }
        self.b.place_label(end);
    }

    /// The selector as an integer to switch on, if it is an integer or a single character.
    fn switch_key(&mut self, ty: Type, value: &Scalar) -> Option<Value> {
        match ty {
            Type::Integer(kind) => {
                let value = self.load(value);
                Some(self.b.convert(ir::Type::Int(8 * kind.max(8)), value))
            }
            Type::Character(_) if self.b.as_int(value.place().length()) == Some(1) => {
                let code = self.load_used(value.place());
                Some(self.b.zero_extend(ir::Type::I64, code))
            }
            _ => None,
        }
    }

    fn is_in_range(&mut self, ty: Type, value: &Scalar, range: &CaseRange) -> Value {
        let mut test = |relation: Relation, bound: &Option<Constant>| {
            let Some(bound) = bound else { return self.b.bool(true) };
            let bound = self.scalar_constant(bound);
            if let Type::Logical(_) = ty {
                let value = self.load(value);
                let bound = self.load(&bound);
                return self.b.compare(Comparison::Eq, value, bound);
            }
            let holds = self.binary(tree::BinaryOp::Compare(relation), ty, value, &bound);
            self.load(&holds)
        };
        let text = |bound: &Option<Constant>| match bound.as_ref()?.as_scalar()? {
            tree::Scalar::Character(text) => Some(text.clone()),
            _ => None,
        };
        if text(&range.low).is_some() && text(&range.low) == text(&range.high) {
            return test(Relation::Eq, &range.low);
        }
        let from_low = test(Relation::Ge, &range.low);
        let to_high = test(Relation::Le, &range.high);
        self.b.and(from_low, to_high)
    }
}
