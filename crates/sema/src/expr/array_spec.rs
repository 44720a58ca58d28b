//! Array and coarray specifications.

use source::Span;
use syntax::ast::{self, UpperBound};
use tree::{Bounds, Expr, MAX_RANK, Shape};

use super::Expressions;

impl Expressions<'_> {
    /// Colons alone give a deferred shape, which [`Self::fit_shape`] may then make assumed.
    pub fn array_spec(&mut self, spec: &ast::ArraySpec) -> Shape {
        let mut dimensions = spec.dimensions.as_slice();
        if dimensions.is_empty() {
            return Shape::AssumedRank;
        }
        if dimensions.len() > MAX_RANK {
            self.env.error(spec.span, format!("an array may have at most {MAX_RANK} dimensions"));
            dimensions = &dimensions[..MAX_RANK];
        }
        let colons = dimensions.iter().filter(|dimension| matches!(dimension.upper, UpperBound::Colon)).count();
        if colons == dimensions.len() && dimensions.iter().all(|dimension| dimension.lower.is_none()) {
            return Shape::Deferred(colons);
        }
        let mut bounds = Vec::new();
        for dimension in dimensions {
            let may_be_vector = dimensions.len() == 1 && !matches!(dimension.upper, UpperBound::Star);
            let lower = match &dimension.lower {
                Some(lower) => self.declared_bound(lower, may_be_vector),
                None => self.env.bound_constant(1, Span::NONE),
            };
            let upper = match &dimension.upper {
                UpperBound::Explicit(upper) => Some(self.declared_bound(upper, may_be_vector)),
                UpperBound::Star => None,
                UpperBound::Colon => Some(lower.clone()),
            };
            let one = self.env.bound_constant(1, spec.span);
            bounds.extend(
                self.bounds_for_each_dimension(lower, upper)
                    .unwrap_or_else(|| vec![Bounds { lower: one.clone(), upper: Some(one) }]),
            );
        }
        if bounds.is_empty() {
            return Shape::Scalar;
        }
        if colons == dimensions.len() {
            return Shape::Assumed(bounds.into_iter().map(|bounds| bounds.lower).collect());
        }
        if colons > 0 {
            self.env.error(spec.span, "either every dimension must have an upper bound, or none");
        }
        Shape::Explicit(bounds)
    }

    /// It is 1 after an error, so that the entity keeps its rank.
    fn declared_bound(&mut self, written: &ast::Expr, may_be_vector: bool) -> Expr {
        let value = self.expr(written);
        let value = self.scalar_or_vector(value, may_be_vector, "a bound");
        if value.is_error() { self.env.bound_constant(1, written.span) } else { value }
    }
}
