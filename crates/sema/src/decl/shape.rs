//! Giving an entity its shape and its coshape.

use source::Span;
use tree::intrinsic::Intrinsic;
use tree::{Attributes, Constant, Expr, ExprKind, IntrinsicCall, Length, Scalar, Shape, SymbolId};

use super::Declarations;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axes {
    Dimensions,
    Codimensions,
}

impl Declarations<'_, '_> {
    pub(super) fn set_shape(&mut self, symbol: SymbolId, mut shape: Shape, axes: Axes, span: Span) {
        if let (Shape::Explicit(bounds), Some(Length::Explicit(length))) =
            (&mut shape, self.env.program[symbol].as_object().and_then(|object| object.ty.length.as_ref()))
        {
            bounds
                .iter_mut()
                .flat_map(|it| [&mut it.lower].into_iter().chain(&mut it.upper))
                .for_each(|bound| replace_own_length(bound, symbol, length));
        }
        let name = self.env.program[symbol].name.clone();
        let what = if axes == Axes::Codimensions { "codimensions" } else { "dimensions" };
        let Some(object) = self.env.program[symbol].as_object_mut() else {
            return self.env.error(span, format!("'{name}' is not a data object, so it cannot have {what}"));
        };
        let has_value = object.init.is_some();
        let slot = if axes == Axes::Codimensions { &mut object.coshape } else { &mut object.shape };
        if !matches!(slot, Shape::Scalar) {
            return self.env.error(span, format!("the {what} of '{name}' are already declared"));
        }
        if has_value {
            return self.env.error(span, format!("the {what} of '{name}' must be declared before its value"));
        }
        *slot = shape;
        self.fit_shape(symbol);
    }

    /// Chooses between assumed and deferred shape by the attributes so far.
    pub(super) fn fit_shape(&mut self, symbol: SymbolId) {
        let one = self.env.bound_constant(1, Span::NONE);
        let entity = &mut self.env.program[symbol];
        let is_assumed = entity.has(Attributes::DUMMY) && !entity.is_allocatable_or_pointer();
        let Some(object) = entity.as_object_mut() else { return };
        match &object.shape {
            Shape::Deferred(rank) if is_assumed => object.shape = Shape::Assumed(vec![one; *rank]),
            Shape::Assumed(lower) if !is_assumed && lower.iter().all(|bound| bound.span.is_none()) => {
                object.shape = Shape::Deferred(lower.len());
            }
            _ => {}
        }
    }
}

/// A bound may ask for the length of its own array, which does not exist yet when the bound is evaluated.
fn replace_own_length(expr: &mut Expr, array: SymbolId, length: &Expr) {
    let ExprKind::Intrinsic(IntrinsicCall { id: Intrinsic::Len, args }) = &expr.kind else {
        return expr.for_each_operand_mut(&mut |operand| replace_own_length(operand, array, length));
    };
    if args.first().and_then(|string| string.as_ref()?.as_designator()?.whole_symbol()) == Some(array) {
        let converted = if length.ty == expr.ty {
            length.clone()
        } else {
            Expr { kind: ExprKind::Convert(Box::new(length.clone())), ..*expr }
        };
        let zero = Expr::constant(Constant::scalar(expr.ty, Scalar::Integer(0)), expr.span);
        expr.kind = ExprKind::Intrinsic(IntrinsicCall { id: Intrinsic::Max, args: vec![Some(converted), Some(zero)] });
    }
}
