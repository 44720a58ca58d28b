//! Intrinsic functions that are other expressions in disguise, so that lowering never sees them.

use tree::{BinaryOp, Constant, Expr, ExprKind, IntrinsicCall, Relation, Scalar, Type};

use super::Intrinsic;
use super::matcher::{Reference, common_type};
use crate::{Context, shape};

impl Reference {
    /// An argument that the row requires.
    fn take(&mut self, position: usize) -> Expr {
        self.args[position].take().unwrap_or_else(|| Expr::error(self.span))
    }

    fn take_as(&mut self, context: &mut Context, position: usize, ty: Type) -> Expr {
        crate::convert(context, self.take(position), ty)
    }

    /// An expression with the type and rank of the result.
    fn result(&self, context: &mut Context, kind: ExprKind) -> Expr {
        crate::fold(context, Expr { kind, ty: self.ty, rank: self.rank, span: self.span })
    }

    fn binary(&self, context: &mut Context, op: BinaryOp, left: Expr, right: Expr) -> Expr {
        self.result(context, ExprKind::Binary(op, Box::new(left), Box::new(right)))
    }

    fn call(&self, context: &mut Context, id: Intrinsic, args: Vec<Option<Expr>>) -> Expr {
        self.result(context, ExprKind::Intrinsic(IntrinsicCall { id, args }))
    }

    fn constant(&self, ty: Type, value: Scalar) -> Expr {
        Expr::constant(Constant::scalar(ty, value), self.span)
    }
}

/// The first argument as a value of the result's type.
pub(super) fn convert(context: &mut Context, mut call: Reference) -> Expr {
    let operand = call.take(0);
    // Parentheses make a value of a variable, and set the lower bounds that a bare conversion would keep.
    let is_bare = operand.ty != call.ty
        && operand.as_constant().is_none()
        && shape::whole_array(context.program, &operand).is_none();
    let converted = Expr { span: call.span, ..crate::convert(context, operand, call.ty) };
    if is_bare || converted.ty == Type::Error {
        converted
    } else {
        call.result(context, ExprKind::Parentheses(Box::new(converted)))
    }
}

pub(super) fn cmplx(context: &mut Context, mut call: Reference) -> Expr {
    if call.arg(1).is_none() {
        return convert(context, call);
    }
    let part = Type::Real(call.ty.kind().unwrap_or(0));
    let args = vec![Some(call.take_as(context, 0, part)), Some(call.take_as(context, 1, part)), None];
    call.call(context, Intrinsic::Cmplx, args)
}

/// COMPLEX, whose kind is that of its real arguments. A BOZ literal takes the type of the other.
pub(super) fn complex(context: &mut Context, mut call: Reference) -> Expr {
    for position in 0..2 {
        if call.type_of(position) == Type::Boz {
            call.convert(context, position, call.type_of(1 - position));
        }
    }
    if let Some(Type::Real(kind)) = common_type(call.type_of(0), call.type_of(1)) {
        call.ty = Type::Complex(kind);
    }
    cmplx(context, call)
}

pub(super) fn dprod(context: &mut Context, mut call: Reference) -> Expr {
    let x = call.take_as(context, 0, call.ty);
    let y = call.take_as(context, 1, call.ty);
    call.binary(context, BinaryOp::Multiply, x, y)
}

pub(super) fn cotan(context: &mut Context, mut call: Reference) -> Expr {
    let one = crate::convert(context, call.constant(Type::Integer(4), Scalar::Integer(1)), call.ty);
    let args = vec![Some(call.take(0))];
    let tangent = call.call(context, if call.row.name == "cotand" { Intrinsic::Tand } else { Intrinsic::Tan }, args);
    call.binary(context, BinaryOp::Divide, one, tangent)
}

/// LGE, LGT, LLE and LLT: the collating sequence is ASCII.
pub(super) fn lexical(context: &mut Context, mut call: Reference) -> Expr {
    let relation = match call.row.name {
        "lge" => Relation::Ge,
        "lgt" => Relation::Gt,
        "lle" => Relation::Le,
        _ => Relation::Lt,
    };
    let left = call.take(0);
    let right = call.take(1);
    call.binary(context, BinaryOp::Compare(relation), left, right)
}

pub(super) fn is_iostat(context: &mut Context, mut call: Reference) -> Expr {
    let code = if call.row.name == "is_iostat_end" { abi::io::IOSTAT_END } else { abi::io::IOSTAT_EOR };
    let status = call.take(0);
    let code = call.constant(status.ty, Scalar::Integer(code.into()));
    call.binary(context, BinaryOp::Compare(Relation::Eq), status, code)
}

/// AND, OR and XOR of logical values.
pub(super) fn logical_operation(context: &mut Context, mut call: Reference) -> Expr {
    let op = match call.row.name {
        "and" => BinaryOp::And,
        "or" => BinaryOp::Or,
        _ => BinaryOp::Neqv,
    };
    let left = call.take(0);
    let right = call.take(1);
    call.binary(context, op, left, right)
}

pub(super) fn null(context: &mut Context, mut call: Reference) -> Expr {
    let ty = call.type_of(0);
    let rank = call.rank_of(0);
    let has_lengths =
        ty.is_character() || ty.derived().is_some_and(|id| !context.program[id].length_parameters.is_empty());
    let mold = has_lengths.then(|| call.take(0)).filter(|mold| mold.as_designator().is_some());
    Expr { kind: ExprKind::Null(mold.map(Box::new)), ty, rank, span: call.span }
}

pub(super) fn f_c_string(context: &mut Context, mut call: Reference) -> Expr {
    let whole = call.take(0);
    let trimmed = call.call(context, Intrinsic::Trim, vec![Some(whole.clone())]);
    let text = match call.args[1].take() {
        Some(as_is) if shape::may_be_absent(context.program, Some(&as_is)) => {
            let logical = Type::Logical(context.kinds.logical);
            let node = |kind, ty| Expr { kind, ty, rank: 0, span: call.span };
            let present = IntrinsicCall { id: Intrinsic::Present, args: vec![Some(as_is.clone())] };
            let given = call.result(context, ExprKind::Conditional(Box::new([as_is, whole, trimmed.clone()])));
            node(
                ExprKind::Conditional(Box::new([node(ExprKind::Intrinsic(present), logical), given, trimmed])),
                call.ty,
            )
        }
        Some(as_is) => call.result(context, ExprKind::Conditional(Box::new([as_is, whole, trimmed]))),
        None => trimmed,
    };
    call.binary(context, BinaryOp::Concatenate, text, call.constant(call.ty, Scalar::Character([0].into())))
}
