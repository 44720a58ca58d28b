//! Fortran 2023's integer vectors that give a bound or a subscript for each of several dimensions.

use source::Span;
use tree::intrinsic::Intrinsic;
use tree::{Bounds, Constant, Expr, ExprKind, IntrinsicCall, ListItem, MAX_RANK, Type, shape};

use super::Expressions;

impl Expressions<'_> {
    /// An integer that is a scalar or, if that is allowed here, a vector.
    pub fn scalar_or_vector(&mut self, value: Expr, may_be_vector: bool, what: &str) -> Expr {
        let fits = matches!(value.ty, Type::Integer(_));
        if fits && may_be_vector && value.rank == 1 {
            value
        } else {
            self.env.require_scalar(value, fits, what, "integer")
        }
    }

    /// The parts of a range, for each dimension that their vectors stand for. A scalar serves for all of them, and
    /// scalars alone stand for one dimension.
    pub fn for_each_dimension<const N: usize>(&mut self, parts: [Option<Expr>; N]) -> Option<Vec<[Option<Expr>; N]>> {
        let mut count = None;
        for vector in parts.iter().flatten().filter(|part| part.rank == 1) {
            self.env.revision().note_revision(Some((2023, "a vector of bounds or subscripts")), vector.span);
            let problem = match (shape::size(self.env.program, vector), count) {
                (None, _) => "the size of this vector must be a constant".to_owned(),
                (Some(size), _) if size > MAX_RANK as i64 => format!("an array may have at most {MAX_RANK} dimensions"),
                (Some(size), Some(other)) if size != other => {
                    format!("this vector has size {size}, but the other has {other}")
                }
                (size, _) => {
                    count = size;
                    continue;
                }
            };
            self.env.error(vector.span, problem);
            return None;
        }
        let Some(count) = count else { return Some(vec![parts]) };
        let mut dimension =
            |index| parts.each_ref().map(|part| part.as_ref().map(|part| self.for_dimension(part, index)));
        Some((0..count as usize).map(&mut dimension).collect())
    }

    pub fn bounds_for_each_dimension(&mut self, lower: Expr, upper: Option<Expr>) -> Option<Vec<Bounds>> {
        let dimensions = self.for_each_dimension([Some(lower), upper])?;
        dimensions.into_iter().map(|[lower, upper]| Some(Bounds { lower: lower?, upper })).collect()
    }

    fn for_dimension(&mut self, part: &Expr, index: usize) -> Expr {
        let is_plain = |item: &ListItem<Expr>| matches!(item, ListItem::Single(value) if value.rank == 0);
        match &part.kind {
            ExprKind::Constant(_) if part.rank == 0 => part.clone(),
            ExprKind::Constant(vector) => {
                Expr::constant(Constant::scalar(part.ty, vector.elements[index].clone()), part.span)
            }
            ExprKind::ArrayConstructor(vector)
                if vector.items.iter().all(is_plain)
                    && let ListItem::Single(value) = &vector.items[index] =>
            {
                value.clone()
            }
            _ => {
                let position = self.env.default_integer(index as i64, Span::NONE);
                let call =
                    IntrinsicCall { id: Intrinsic::ForDimension, args: vec![Some(part.clone()), Some(position)] };
                Expr { kind: ExprKind::Intrinsic(call), rank: 0, ..*part }
            }
        }
    }
}
