//! Integers as a constant plus multiples of values.

use ir::Value;
use smallvec::{SmallVec, smallvec};

/// Larger numbers are left as they are computed, so that no arithmetic on a few of them overflows.
const LARGEST: u64 = 1 << 40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub constant: i64,
    /// In the order of the values. No factor is zero.
    pub terms: SmallVec<[(Value, i64); 3]>,
}

impl Linear {
    pub fn constant(constant: i64) -> Option<Linear> {
        (constant.unsigned_abs() <= LARGEST).then(|| Linear { constant, terms: SmallVec::new() })
    }

    pub fn of(value: Value) -> Linear {
        Linear { constant: 0, terms: smallvec![(value, 1)] }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn factor_of(&self, value: Value) -> i64 {
        self.terms.iter().find(|term| term.0 == value).map_or(0, |term| term.1)
    }

    pub fn without(&self, value: Value) -> Linear {
        Linear { constant: self.constant, terms: self.terms.iter().copied().filter(|term| term.0 != value).collect() }
    }

    /// `self + factor * other`
    pub fn plus(&self, factor: i64, other: &Linear) -> Option<Linear> {
        let combine = |own: i64, theirs: i64| {
            own.checked_add(theirs.checked_mul(factor)?).filter(|sum| sum.unsigned_abs() <= LARGEST)
        };
        let mut sum = Linear { constant: combine(self.constant, other.constant)?, terms: self.terms.clone() };
        for &(value, theirs) in &other.terms {
            match sum.terms.binary_search_by_key(&value, |term| term.0) {
                Ok(at) => sum.terms[at].1 = combine(sum.terms[at].1, theirs)?,
                Err(at) => sum.terms.insert(at, (value, combine(0, theirs)?)),
            }
        }
        sum.terms.retain(|term| term.1 != 0);
        Some(sum)
    }

    pub fn times(&self, factor: i64) -> Option<Linear> {
        Linear::default().plus(factor, self)
    }
}
