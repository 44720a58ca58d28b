//! The intrinsic procedures.

use sema::tree::{Expr, IntrinsicCall};

use crate::Lower;
use crate::array::ArrayValue;
use crate::value::Scalar;

impl Lower<'_> {
    pub fn intrinsic_scalar(&mut self, call: &IntrinsicCall, expr: &Expr) -> Scalar {
        self.not_yet_implemented(call.id.name());
        self.placeholder(expr.ty)
    }

    pub fn intrinsic_array(&mut self, call: &IntrinsicCall, expr: &Expr) -> ArrayValue {
        let ty = self.intrinsic_scalar(call, expr).place().ty;
        let (zero, null) = (self.b.i64(0), self.b.null());
        ArrayValue::in_memory(self.contiguous_at(ty, null, &vec![zero; expr.rank]))
    }

    pub fn intrinsic_subroutine(&mut self, call: &IntrinsicCall) {
        self.not_yet_implemented(call.id.name());
    }
}
