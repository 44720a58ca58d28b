//! What is known of a value without running the program: its range, and how far a right compiler may be from it.
//!
//! The range keeps operands within their domains. The error is the tolerance of comparisons. It is absolute, and grows
//! with the magnitudes of the operands rather than that of the result, so that it holds for any order of a sum.

/// What one operation may lose, in units in the last place: enough for any rounding mode, and for a complex product.
const UNITS_PER_OPERATION: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Estimate {
    /// The result without any rounding lies between these. For a complex value they bound the modulus.
    pub low: f64,
    pub high: f64,
    /// A bound on the distance of a computed result from that one.
    pub error: f64,
    /// Whether IEEE arithmetic in the written order leaves only one result.
    pub is_determined: bool,
}

impl Estimate {
    pub fn exact(low: f64, high: f64) -> Estimate {
        Estimate { low, high, error: 0.0, is_determined: true }
    }

    /// Only such a value may decide a branch or be rounded to a whole number, where a small error has a large effect.
    pub fn is_exact(self) -> bool {
        self.error == 0.0
    }

    pub fn least(self) -> f64 {
        self.low - self.error
    }

    pub fn greatest(self) -> f64 {
        self.high + self.error
    }

    pub fn magnitude(self) -> f64 {
        self.greatest().max(-self.least())
    }

    pub fn between(self, low: f64, high: f64) -> Estimate {
        Estimate { low, high, ..self }
    }

    pub fn symmetric(self) -> Estimate {
        let bound = self.high.max(-self.low);
        self.between(-bound, bound)
    }

    pub fn negated(self) -> Estimate {
        self.between(-self.high, -self.low)
    }

    pub fn absolute(self) -> Estimate {
        self.between(self.low.max(-self.high).max(0.0), self.high.max(-self.low))
    }

    pub fn undetermined(self) -> Estimate {
        Estimate { is_determined: false, ..self }
    }

    pub fn rounded(self, epsilon: f64) -> Estimate {
        Estimate { error: self.error + UNITS_PER_OPERATION * epsilon * self.magnitude(), ..self }
    }

    /// Either of two values.
    pub fn or(self, other: Estimate) -> Estimate {
        Estimate {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            error: self.error.max(other.error),
            is_determined: self.is_determined && other.is_determined,
        }
    }

    pub fn plus(self, other: Estimate, epsilon: f64) -> Estimate {
        Estimate {
            low: self.low + other.low,
            high: self.high + other.high,
            error: self.rounded(epsilon).error + other.rounded(epsilon).error,
            ..self.or(other)
        }
    }

    pub fn times(self, other: Estimate, epsilon: f64) -> Estimate {
        let corners = [self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high];
        let error = self.error * other.magnitude() + other.error * self.magnitude();
        Estimate { error, ..self.or(other) }.spanning(&corners).rounded(epsilon)
    }

    /// Of a value whose magnitude is never below `least`.
    pub fn reciprocal(self, least: f64, epsilon: f64) -> Estimate {
        let low = if self.low > 0.0 { 1.0 / self.high } else { -1.0 / least };
        Estimate { low, high: 1.0 / least, error: self.error / (least * least), ..self }.rounded(epsilon)
    }

    /// The sum of at most `count` such values.
    pub fn summed(self, count: u32, epsilon: f64) -> Estimate {
        let count = f64::from(count);
        let total = Estimate { error: self.error * count, ..self };
        total.between(self.low.min(0.0) * count, self.high.max(0.0) * count).rounded(epsilon * count)
    }

    /// Any term of a recurrence that adds this value to at most half of earlier terms, in so many operations.
    pub fn fed_back(self, operations: u32, epsilon: f64) -> Estimate {
        let bound = 2.0 * self.magnitude();
        let step = self.between(-bound, bound).rounded(epsilon * f64::from(operations));
        Estimate { error: 2.0 * step.error, ..step }
    }

    /// With the least range that holds all the values.
    pub fn spanning(self, values: &[f64]) -> Estimate {
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        self.between(low, high)
    }
}
