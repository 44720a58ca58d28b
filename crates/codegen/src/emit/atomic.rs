//! Atomic accesses.

use ir::AtomicOp;
use melior::ir::ValueLike;

use super::Value;
use super::function::Body;

/// Values of `LLVM::AtomicOrdering`.
const MONOTONIC: u64 = 2;
const SEQUENTIALLY_CONSISTENT: u64 = 7;
/// Values of `LLVM::AtomicBinOp`.
const EXCHANGE: u64 = 0;
const ADD: u64 = 1;
const FLOAT_ADD: u64 = 11;

impl<'c> Body<'c, '_> {
    /// Gives what the memory held before.
    pub fn atomic(&self, op: AtomicOp, ty: ir::Type, operands: &[ir::Value], is_ordered: bool) -> Value<'c> {
        let b = &self.b;
        let words = self.b.words;
        let operands: Vec<_> = operands.iter().map(|&operand| self.scalar(operand)).collect();
        let order = words.i64(if is_ordered { SEQUENTIALLY_CONSISTENT } else { MONOTONIC });
        let alignment = ("alignment", words.i64(ty.size()));
        let update = |kind| {
            let attributes = [("bin_op", words.i64(kind)), ("ordering", order), alignment];
            b.compute("llvm.atomicrmw", &operands, words.ty(ty), &attributes)
        };
        match op {
            AtomicOp::Load => b.compute("llvm.load", &operands, words.ty(ty), &[("ordering", order), alignment]),
            AtomicOp::Exchange => update(EXCHANGE),
            AtomicOp::Add if matches!(ty, ir::Type::Float(_)) => update(FLOAT_ADD),
            AtomicOp::Add => update(ADD),
            AtomicOp::CompareExchange => {
                let members = [operands[1].r#type(), words.int_type(1)];
                let pair = melior::dialect::llvm::r#type::r#struct(words.context, &members, false);
                let attributes = [("success_ordering", order), ("failure_ordering", order), alignment];
                b.extract(b.compute("llvm.cmpxchg", &operands, pair, &attributes), 0, members[0])
            }
        }
    }
}
