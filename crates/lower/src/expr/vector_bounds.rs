//! A vector, or a scalar, that gives a bound or a subscript for several dimensions. The tree has it once for each of
//! them, but a function in it must be called only once.

use ir::Value;
use source::Span;
use tree::intrinsic::Intrinsic;
use tree::{Bounds, Expr, ExprKind, Subscript};

use super::Evaluator;
use crate::value::ArrayValue;

/// Those of the lists that are being evaluated, by their places in the source.
pub(super) type SharedVectors = Vec<(Span, ArrayValue)>;

/// The vector and the position in it.
fn as_element(expr: &Expr) -> Option<(&Expr, i64)> {
    let ExprKind::Intrinsic(call) = &expr.kind else { return None };
    let (Intrinsic::ForDimension, [Some(vector), Some(position)]) = (call.id, &call.args[..]) else { return None };
    Some((vector, position.as_i64()?))
}

impl Evaluator<'_> {
    pub fn with_vectors_of_bounds<T>(&mut self, bounds: &[Bounds], evaluate: impl FnOnce(&mut Self) -> T) -> T {
        self.with_vectors(bounds.iter().flat_map(|it| [&it.lower].into_iter().chain(&it.upper)), evaluate)
    }

    pub(super) fn with_vectors_of_subscripts<T>(
        &mut self,
        list: &[Subscript],
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let parts = list.iter().flat_map(|subscript| match subscript {
            Subscript::Scalar(index) => [Some(index), None, None],
            Subscript::Triplet { lower, upper, stride } => [lower, upper, stride].map(Option::as_deref),
            Subscript::Vector(_) => [None; 3],
        });
        self.with_vectors(parts.flatten(), evaluate)
    }

    fn with_vectors<'e, T>(
        &mut self,
        parts: impl Iterator<Item = &'e Expr>,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.shared_vectors.len();
        for (vector, _) in parts.filter_map(as_element).filter(|&(_, position)| position == 0) {
            let value = self.array(vector);
            self.shared_vectors.push((vector.span, value));
        }
        let result = evaluate(self);
        self.shared_vectors.truncate(outer);
        result
    }

    /// The value of a bound or a subscript that is an element of one of those vectors.
    pub(super) fn shared_element(&mut self, expr: &Expr) -> Option<Value> {
        let (vector, position) = as_element(expr)?;
        let (_, value) = self.shared_vectors.iter().rfind(|(span, _)| *span == vector.span)?.clone();
        let indexes = vec![self.b.i64(position); value.rank()];
        Some(value.number(self, &indexes))
    }
}
