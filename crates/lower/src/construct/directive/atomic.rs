//! ATOMIC: one instruction where there is one, otherwise a loop around a compare-and-exchange, otherwise a lock.

use ir::{AtomicOp, Comparison, UnaryOp, Value};
use tree::openmp::Atomic;
use tree::{Assignment, BinaryOp, Block, Designator, Expr, ExprKind, StmtKind, SymbolId, Type};

use crate::construct::Constructs;
use crate::emit::Control;
use crate::memory::{Place, Scalar};
use crate::query::{stored_type, walk};

fn is_name(expr: &Expr, id: SymbolId) -> bool {
    expr.as_designator().and_then(Designator::whole_symbol) == Some(id)
}

/// Whether one instruction can read and write it.
pub(super) fn is_atomic(ty: ir::Type) -> bool {
    ty.size() <= 8 && ty.align() >= ty.size()
}

pub(super) fn has_atomic_addition(ty: ir::Type) -> bool {
    matches!(ty, ir::Type::Int(..=64) | ir::Type::Float(ir::Float::F32 | ir::Float::F64))
}

/// What the body adds to a number, and whether that is negated, if it does nothing else to it.
fn addend(body: &Block, current: SymbolId) -> Option<(&Expr, bool)> {
    let mut values = Vec::new();
    for statement in body {
        let StmtKind::Assignment(assignment) = &statement.kind else { return None };
        let Assignment::Intrinsic { variable, value } = &**assignment else { return None };
        values.extend(is_name(variable, current).then_some(value));
    }
    let [Expr { kind: ExprKind::Binary(op, left, right), .. }] = values[..] else { return None };
    let (other, is_negated) = match op {
        BinaryOp::Add | BinaryOp::Subtract if is_name(left, current) => (right, *op == BinaryOp::Subtract),
        BinaryOp::Add if is_name(right, current) => (left, false),
        _ => return None,
    };
    (!walk::any(other, |part| is_name(part, current))).then_some((other, is_negated))
}

impl Constructs<'_> {
    pub fn atomic(&mut self, atomic: &Atomic, body: &Block) {
        for (name, expr) in &atomic.operands {
            let value = self.scalar_now(expr);
            let operand = self.symbol_place(*name);
            self.construct(&operand, &value);
        }
        let shared = self.place(&atomic.variable);
        if atomic.reads {
            self.check_defined(&shared);
        }
        // Beforehand, so that no other thread finds the new value while it is still watched.
        if atomic.writes {
            self.expect_definition(&shared);
        }
        let current = self.symbol_place(atomic.current);
        let ty = stored_type(shared.ty.base).expect("the variable is numeric or logical");
        if !is_atomic(ty) || shared.access.unaligned {
            return self.locked(atomic, &shared, &current, body);
        }
        let bits = ir::Type::Int(8 * ty.size() as u8);
        let access = |lower: &mut Self, op, values: &[Value]| {
            lower.b.atomic(op, bits, [&[shared.address], values].concat(), atomic.is_ordered)
        };
        let run = |lower: &mut Self, old: Value| {
            let old = lower.b.bitcast(ty, old);
            lower.store(&current, old);
            lower.block(body);
            let new = lower.load_stored(&current);
            lower.b.bitcast(bits, new)
        };
        // Only a GPU has an instruction for reals.
        let is_for_device = self.options.offloading.is_some() && matches!(shared.ty.base, Type::Real(_));
        let adds_at_once = has_atomic_addition(ty) && (is_for_device || matches!(shared.ty.base, Type::Integer(_)));
        if !atomic.reads {
            let unknown = self.b.zero(bits);
            let new = run(self, unknown);
            access(self, AtomicOp::Exchange, &[new]);
        } else if !atomic.writes {
            let old = access(self, AtomicOp::Load, &[]);
            run(self, old);
        } else if let Some((addend, is_negated)) = addend(body, atomic.current).filter(|_| adds_at_once) {
            let addend = self.number(addend);
            let addend = if is_negated { self.b.unary(UnaryOp::Neg, addend) } else { addend };
            let old = self.b.atomic(AtomicOp::Add, ty, vec![shared.address, addend], atomic.is_ordered);
            run(self, old);
        } else {
            self.update_by_exchange(&shared, &current, atomic.is_ordered, |lower| lower.block(body));
        }
    }

    /// `update` takes `current` from the old value of `shared` to the new one, and may have to start again.
    pub(super) fn update_by_exchange(
        &mut self,
        shared: &Place,
        current: &Place,
        is_ordered: bool,
        update: impl FnOnce(&mut Self),
    ) {
        let ty = stored_type(shared.ty.base).expect("the variable is numeric or logical");
        let bits = ir::Type::Int(8 * ty.size() as u8);
        let first = self.b.atomic(AtomicOp::Load, bits, vec![shared.address], is_ordered);
        let expected = self.b.variable(first);
        let fails = |lower: &mut Self| {
            let old = lower.b.load(bits, expected);
            let value = lower.b.bitcast(ty, old);
            lower.store(current, value);
            update(lower);
            let new = lower.load_stored(current);
            let new = lower.b.bitcast(bits, new);
            // Most threads leave a maximum as it is, and need not wait for their turn to say so.
            let must_store = if is_ordered { lower.b.bool(true) } else { lower.b.compare(Comparison::Ne, new, old) };
            let exchange = |it: &mut Self| {
                it.b.atomic(AtomicOp::CompareExchange, bits, vec![shared.address, old, new], is_ordered)
            };
            let found = lower.choose(must_store, bits, exchange, |_| old);
            lower.b.store(expected, found);
            lower.b.compare(Comparison::Ne, found, old)
        };
        self.repeat_while(fails, |_| {});
    }

    fn locked(&mut self, atomic: &Atomic, shared: &Place, current: &Place, body: &Block) {
        self.with_lock(".atomic", |lower| {
            lower.construct(current, &Scalar::Memory(shared.clone()));
            lower.block(body);
            if atomic.writes {
                lower.construct(shared, &Scalar::Memory(current.clone()));
            }
        });
    }
}
