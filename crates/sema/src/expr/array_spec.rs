//! Array and coarray specifications.

use source::Span;
use syntax::ast::{self, UpperBound};
use tree::{Bounds, MAX_RANK, Shape};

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
            let lower = match &dimension.lower {
                Some(lower) => self.specification_expr(lower, "a bound"),
                None => self.env.bound_constant(1, Span::NONE),
            };
            let upper = match &dimension.upper {
                UpperBound::Explicit(upper) => Some(self.specification_expr(upper, "a bound")),
                UpperBound::Star => None,
                UpperBound::Colon => Some(lower.clone()),
            };
            bounds.push(Bounds { lower, upper });
        }
        if colons == dimensions.len() {
            return Shape::Assumed(bounds.into_iter().map(|bounds| bounds.lower).collect());
        }
        if colons > 0 {
            self.env.error(spec.span, "either every dimension must have an upper bound, or none");
        }
        Shape::Explicit(bounds)
    }
}
