//! The key under which equal computations are found.

use ir::{Access, BinaryOp, Comparison, Op, Type, UnaryOp, Value};
use smallvec::SmallVec;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Expression {
    kind: Kind,
    ty: Type,
    operands: SmallVec<[Value; 4]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Compare(Comparison),
    Convert,
    Select,
    Offset(u64),
    Element(u64),
    Load(Access),
}

impl Expression {
    /// Two loads have one key, so the caller must know that memory is the same for both.
    pub fn new(op: &Op, ty: Type, mut name: impl FnMut(Value) -> Value) -> Option<Expression> {
        let kind = match *op {
            Op::Unary(op, _) => Kind::Unary(op),
            Op::Binary(op, ..) => Kind::Binary(op),
            Op::Compare(comparison, ..) => Kind::Compare(comparison),
            Op::Convert(_) => Kind::Convert,
            Op::Select { .. } => Kind::Select,
            Op::Offset { scale, .. } => Kind::Offset(scale),
            Op::Element { scale, .. } => Kind::Element(scale),
            Op::Load { access, .. } if !access.volatile => Kind::Load(access),
            _ => return None,
        };
        let mut operands = SmallVec::new();
        op.for_each_operand(|operand| operands.push(name(operand)));
        Some(Expression { kind, ty, operands })
    }
}
